"""The machine measures itself. What it finds is held against the build that it cannot see."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from cardwheel.backup import Backup
from cardwheel.device import Refused
from cardwheel.lab.bench.par import par_s
from cardwheel.profiles import find_game
from cardwheel.sim.build import NOMINAL_BUILD, Ring
from cardwheel.sim.machine import NOMINAL_CALIBRATION
from cardwheel.sim.population import drawn_build, varied
from cardwheel.sim.trial import Trial
from cardwheel_fw.game.game import Game
from support import SMALL_GAME, cli, cli_json

NOMINAL = json.loads(NOMINAL_CALIBRATION.read_bytes())


def failed_parts(status):
    return [check.part for check in status.checks if check.result == "failed"]


@pytest.mark.slow
def test_an_awkward_build_is_measured_and_then_deals_near_its_par(new_machine, micropython):
    build = replace(
        drawn_build(18),
        wheel_ring=Ring(tooth_width=1.25, offset_steps=8.4),
        swapped_leads=frozenset({"wheel", "turret", "pickup"}),
    )
    machine = new_machine(build=build, runtime="micropython")
    trial = Trial(machine)
    trial.client.calibrate()
    assert failed_parts(trial.finish()) == []
    machine.run_until_still()
    machine.power_off()
    trial.players.leave()
    trial = Trial(machine)

    calibration, parts = trial.client.calibration(), build.effective_parts
    found, card_ms = calibration["found"], calibration["card_ms"]
    for name in (
        "entry_ms",
        "passage_ms",
        "latch_closing_ms",
        "wheel_ringing_hz",
        "turret_ringing_hz",
    ):
        assert found[name] == pytest.approx(getattr(parts, name), rel=0.08), name
    assert abs(calibration["wheel"]["offset_steps"]) == pytest.approx(8.4, abs=1)
    assert found["wheel_teeth_percent"] == pytest.approx(125, abs=3)
    assert 1 + build.card_spread < card_ms["seating"] / parts.seating_ms < 1.45
    assert 0.6 < card_ms["latch_opening"] / parts.latch_opening_ms < 1 - build.card_spread
    assert 0.75 < card_ms["latch_lag"] / parts.latch_closing_ms < 0.95
    for name, axis in (("wheel", build.wheel), ("turret", build.turret)):
        assert 0.85 < calibration[name]["acceleration_rad_s2"] / axis.top_acceleration_rad_s2 < 0.97
    trial.client.set_calibration(calibration)  # which checks it

    machine.mishaps.clear()
    durak = find_game("durak")
    hand = trial.deal(durak, 4, "quick", stored=True)
    assert (hand.verdict, machine.mishaps) == ("right", [])
    assert hand.seconds < 1.15 * par_s(Game(durak, 4), "quick", build)  # one deal's luck is 5%


@pytest.mark.parametrize(
    ("build", "part"),
    [
        (varied(NOMINAL_BUILD, "tooth_width", 1.5), "wheel_ring"),
        (varied(NOMINAL_BUILD, "card_width", 1.1), "slots"),
        (replace(NOMINAL_BUILD, wheel_ring=Ring(offset_steps=30)), "slots"),
        (replace(NOMINAL_BUILD, swapped_leads=frozenset({"exit"})), "pitch"),
    ],
)
def test_a_build_that_cannot_work_names_the_part_and_keeps_what_it_had(new_machine, build, part):
    trial = Trial(new_machine(build=build, calibrated=True))
    trial.client.calibrate()
    assert failed_parts(trial.finish()) == [part]
    trial.machine.run_until_still()
    assert (trial.client.calibration(), trial.machine.mechanics.outputs_on()) == (NOMINAL, [])


@pytest.mark.slow
def test_it_outlasts_stop_and_faults_at_every_step(new_machine):
    machine = new_machine(calibrated=False, faults={"misfeed": 0.05, "stuck": 0.02, "bounce": 0.1})
    trial = Trial(machine)
    trial.client.calibrate()
    stopped_in = set()
    while (status := trial.client.poll()).busy or status.prompt:
        if status.progress and status.progress.done not in stopped_in:
            stopped_in.add(status.progress.done)
            trial.client.pause(0.7)
            if not trial.client.status().prompt:
                trial.client.stop()
                if trial.client.wait().phase == "stopped":
                    trial.client.resume()
    assert len(stopped_in) > 10
    assert (status.calibrated, failed_parts(status), machine.mechanics.inside()) == (True, [], [])
    assert trial.deal(SMALL_GAME, 2).verdict == "right"


def test_a_deal_after_an_abandoned_calibration_runs_on_the_stored_one(trial):
    before_s = trial.deal(SMALL_GAME, 2).seconds
    trial.client.calibrate()
    assert trial.machine.run(60, lambda: sum(map(len, trial.machine.mechanics.slots.cards)) == 9)
    trial.client.stop()
    trial.client.wait()
    trial.machine.mishaps.clear()  # it has tried slots that were out of line
    hand = trial.deal(SMALL_GAME, 2)
    assert (hand.verdict, hand.seconds) == ("right", pytest.approx(before_s, rel=0.1))


def test_the_cards_of_an_abandoned_first_calibration_come_out_after_a_power_cut(new_machine):
    machine = new_machine(build=replace(NOMINAL_BUILD, wheel_ring=Ring(offset_steps=8)))
    trial = Trial(machine)
    trial.client.calibrate()
    assert machine.run(90, lambda: sum(map(len, machine.mechanics.slots.cards)) == 14)
    machine.power_off()
    machine.mechanics.intake.unload()
    machine.power_on()
    machine.run(2)
    trial.client.empty()
    assert (trial.finish().calibrated, machine.mechanics.inside()) == (False, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pins": {"latch": 3}}, 'Unknown key "pins"'),
        ({"wheel": {"teeth": 100}}, 'unknown key "teeth"'),
        ({"wheel": {"acceleration_rad_s2": 9999}}, "acceleration_rad_s2 must be"),
        ({"card_ms": None}, "card_ms must be a table"),
        ({"found": {"entry_ms": "\x1b[2J"}}, "each value must be a number"),
    ],
)
def test_a_calibration_from_outside_may_hold_only_what_can_be_measured(trial, change, cause):
    with pytest.raises(Refused, match=cause):
        trial.client.set_calibration(NOMINAL | change)
    assert trial.client.calibration() == NOMINAL


def test_the_command_calibrates_shows_and_forgets():
    assert cli_json("--sim", "calibrate", "--forget")["calibration"] is None
    result = cli("--sim", "calibrate")
    assert (result.exit_code, "How far did it land?" in result.stderr) == (0, True)
    assert "Wheel: rings at 47 Hz" in result.stdout
    assert cli("--sim", "calibrate", "--show").stdout == result.stdout
    measured = cli_json("--sim", "calibrate", "--show")["calibration"]
    stale = "if the change is meant, run tools/calibrate_nominal.py"
    for name in ("wheel", "turret", "card_ms"):
        for key, value in measured[name].items():
            noise = 10 if key == "settles_ms" else 3  # a tenth of the time in which ringing fades
            assert NOMINAL[name][key] == pytest.approx(value, rel=0.2, abs=noise), stale


def test_a_backup_gives_its_calibration_only_to_its_own_mechanism(tmp_path):
    path = Path(tmp_path, "backup.toml")
    cli("--sim", "backup", path)
    saved = Backup.from_file(path)
    assert saved.calibration == NOMINAL
    changed = NOMINAL | {"card_ms": NOMINAL["card_ms"] | {"seating": 77}}
    path.write_text(replace(saved, calibration=changed, serial="0123").text(), "utf-8")

    assert "--same-mechanism" in cli("--sim", "restore", path).stderr
    assert cli_json("--sim", "calibrate", "--show")["calibration"] == NOMINAL
    cli("--sim", "restore", path, "--same-mechanism")
    assert cli_json("--sim", "calibrate", "--show")["calibration"] == changed
