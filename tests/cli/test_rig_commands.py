"""`cardwheel rig`, on simulated stands that lack the rest of the machine."""

import json
from dataclasses import replace

import click
import pytest

from cardwheel.device import Client, Refused
from cardwheel.sim.build import Build
from cardwheel.sim.parts import NOMINAL, RANGES, one_build
from cardwheel.sim.people.builder import people_at
from cardwheel.sim.protocol_sim import Serial
from cardwheel_fw.store import records
from support import SMALL_GAME, cli

CARDS = list(range(6))


@pytest.fixture
def stand(new_machine, monkeypatch):
    """Makes the machine that `--sim rig` gets."""

    def stand(part, wiring=None, runtime="cpython", faults=None, **parts):
        machine = new_machine(
            rig=part, runtime=runtime, faults=faults, build=Build(replace(NOMINAL, **parts))
        )
        if wiring:
            (machine.flash_dir / "cardwheel-wiring").write_bytes(records.pack("wiring", wiring))
        monkeypatch.setattr("cardwheel.sim.protocol_sim._machine_at", lambda _: machine)
        return machine

    return stand


def run(machine, *options):
    """The result, with the causes of failure."""
    done = cli("--sim", "--json", "rig", machine.rig, "--cards", len(CARDS), *options)
    result = json.loads(done.stdout)
    result["causes"] = [failure["code"] for failure in result["failures"]]
    expected = (1, "fail") if result["causes"] else (0, "pass")
    assert (done.exit_code, result["verdict"]) == expected
    return result


def landed(machine):
    return [landing.card for landing in machine.table.landings]


def misses_mm(machine, aim_mm):
    return max(abs(1000 * landing.throw_m - aim_mm) for landing in machine.table.landings)


def take_advice(wiring, result):
    for key, value in result["change"].items():
        wiring[key] = wiring.get(key, {}) | value if isinstance(value, dict) else value


def switched_on(machine):
    people_at(machine)
    machine.power_on()
    machine.run_until_still()
    return machine


def test_a_newcomer_runs_the_simulated_feeder():
    done = cli("--sim", "rig", "feeder", "--cards", 5, "--pack", 3)
    assert done.exit_code == 0
    for words in ("5 cards (simulated)", "followers 0", "PASS so far", "It takes 500 cards"):
        assert words in done.stdout


def test_a_good_feeder_passes_its_cards_singly_though_its_beam_flickers(stand):
    machine = stand("feeder", faults={"bounce": 1})
    result = run(machine)
    assert (result["causes"], result["cards"], result["proven"]) == ([], 6, False)
    assert (landed(machine), machine.mishaps) == (CARDS, [])
    assert len({landing.time_us for landing in machine.table.landings}) == len(CARDS)
    assert result["times_ms"]["entry"]["mean"] == pytest.approx(NOMINAL.entry_ms, rel=0.1)


def test_the_feeders_rhythm_is_a_little_quicker_than_a_real_loads(stand, trial):
    machine = stand("feeder")
    run(machine)
    first, *_, last = machine.table.landings
    slots, entered_us = trial.machine.mechanics.slots, []
    trial.players.load_fresh_deck(8)
    trial.client.start(SMALL_GAME, 2)
    for count in (1, len(CARDS)):
        assert trial.machine.run(20, lambda count=count: sum(map(len, slots.cards)) == count)
        entered_us.append(trial.machine.clock.now_us)
    assert 0.9 < (last.time_us - first.time_us) / (entered_us[1] - entered_us[0]) <= 1


def test_a_pickup_that_brakes_badly_fails_for_its_followers(stand, runtime):
    overrun_mm = NOMINAL.gate_to_nip_mm + 4
    machine = stand(
        "feeder", runtime=runtime, overrun_braked_mm=overrun_mm, overrun_coasting_mm=3 * overrun_mm
    )
    result = run(machine)
    assert result["causes"] == ["followers"]
    assert landed(machine) == CARDS
    followed = machine.mishaps.count("a second card followed into the entry nip")
    assert result["counts"]["followers"] == followed > 0


def test_a_card_that_stops_short_of_the_nip_is_no_follower(stand):
    machine = stand("feeder", overrun_braked_mm=NOMINAL.gate_to_nip_mm - 1)
    result = run(machine)
    assert "a second card followed into the entry nip" not in machine.mishaps
    assert (result["causes"], landed(machine)) == ([], CARDS)


def test_doubles_are_counted_whether_or_not_they_overlap_exactly(stand):
    machine = stand("feeder")
    machine.chance.forced["double"] = 3
    result = run(machine, "--cards", 12)
    assert (result["causes"], result["cards"]) == (["doubles"], 12)
    assert result["counts"] == {"misses": 0, "jams": 0, "followers": 0, "doubles": 3}
    assert len(landed(machine)) - len({x.time_us for x in machine.table.landings}) == 3


def test_a_slipping_pickup_fails_for_its_misses(stand):
    machine = stand("feeder")
    machine.chance.forced["misfeed"] = 2
    result = run(machine)
    assert (result["causes"], result["counts"]["misses"], landed(machine)) == (["misses"], 2, CARDS)


def in_the_tray(mechanics):
    return mechanics.intake.tray == CARDS and not mechanics.intake.in_beam


def in_the_chute(mechanics):
    return mechanics.outlet.cards == [0]


def in_the_slot(mechanics):
    return mechanics.slots.cards[0] == [0] and not mechanics.outlet.cards


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "plant", "cause", "card_lies"),
    [
        ("feeder", lambda m: m.mechanics.swapped_leads.add("pickup"), "feed_failed", in_the_tray),
        ("feeder", lambda m: m.chance.forced.update(jam=9), "entry_jam", lambda m: m.intake.jammed),
        ("feeder", lambda m: m.set_supply(False), "no_power", in_the_tray),
        ("exit", lambda m: m.mechanics.swapped_leads.add("exit"), "exit_jam", in_the_chute),
        ("exit", lambda m: m.chance.forced.update(jam=1), "exit_jam", in_the_chute),
        ("exit", lambda m: m.chance.forced.update(stuck=1), "card_stuck", in_the_slot),
        ("exit", lambda m: m.set_supply(False), "no_power", in_the_slot),
    ],
)
def test_a_rig_that_keeps_its_card_names_the_cause(stand, part, plant, cause, card_lies):
    plant(machine := stand(part))
    assert run(machine)["causes"] == [cause]
    assert card_lies(machine.mechanics)
    assert (landed(machine), machine.mechanics.outputs_on()) == ([], [])


def test_the_wrong_rigs_beam_is_missed_before_anything_moves(stand):
    machine, driven = stand("feeder"), []
    machine.mechanics.on_output.append(lambda _, level: driven.append(level))
    done = cli("--sim", "rig", "exit")
    assert (done.exit_code, any(driven)) == (1, False)
    assert "The beam is blocked" in done.stdout


def test_a_good_exit_throws_each_card_as_far_as_asked(stand, runtime):
    machine, outputs = stand("exit", runtime=runtime), []
    machine.mechanics.on_output.append(lambda *output: outputs.append(output))
    result = run(machine, "--throw", 200, "--pace", 1)
    assert (result["causes"], landed(machine), machine.mishaps) == ([], CARDS, [])
    assert misses_mm(machine, 200) < 40
    assert outputs.count(("latch", 1)) == 2 * len(CARDS)  # half of them to warm it up
    release_ms = NOMINAL.latch_opening_ms + NOMINAL.slide_ms
    assert result["times_ms"]["release"]["mean"] == pytest.approx(release_ms, rel=0.1)


@pytest.mark.parametrize(
    ("part", "slow", "cause"),
    [("feeder", {"entry_ms": 230}, "slow_entry"), ("exit", {"passage_ms": 230}, "slow_passage")],
)
def test_a_part_that_is_too_slow_to_calibrate_fails(stand, part, slow, cause):
    machine = stand(part, **slow)
    result = run(machine, "--cards", 2)
    assert (result["causes"], result["change"], landed(machine)) == ([cause], {}, [0, 1])


def test_the_advised_wiring_mends_a_short_throw(stand):
    slow = {"pitch_full_speed_mm_s": 0.75 * NOMINAL.pitch_full_speed_mm_s}
    machine = stand("exit", **slow)
    result = run(machine, "--pace", 1)
    assert result["causes"] == ["throw"]
    assert misses_mm(machine, 350) > 40
    machine = stand("exit", {"format": 2, **result["change"]}, **slow)
    assert (run(machine, "--pace", 1)["causes"], landed(machine)) == ([], CARDS)
    assert misses_mm(machine, 350) < 20


@pytest.mark.slow
@pytest.mark.parametrize("end", ["least", "most"])
def test_the_models_shortest_and_longest_throwers_pass_once_they_are_tuned(stand, end):
    build, wiring = one_build(RANGES, lambda quantity: getattr(quantity, end)), {"format": 2}
    pitch = {"throws": build.throws, "pitch_full_speed_mm_s": build.pitch_full_speed_mm_s}
    for aim_mm in (350, 100, 350):
        for _ in range(4):
            machine = stand("exit", wiring, **pitch)
            result = run(machine, "--cards", 1, "--throw", aim_mm)
            assert ("throw" in result["causes"]) == (misses_mm(machine, aim_mm) > 40.5)
            take_advice(wiring, result)
            if not result["causes"]:
                break
        assert (result["causes"], landed(machine)) == ([], [0])


@pytest.mark.parametrize("end", ["least", "most"])
@pytest.mark.parametrize("part", ["feeder", "exit"])
def test_the_models_quickest_and_slowest_parts_pass_with_the_reference_times(stand, part, end):
    build = vars(one_build(RANGES, lambda quantity: getattr(quantity, end)))
    of_the_throw = ("throws", "pitch_full_speed_mm_s")
    machine = stand(part, **{name: build[name] for name in build if name not in of_the_throw})
    assert run(machine)["causes"] == []
    assert (landed(machine), machine.mishaps) == (CARDS, [])


@pytest.fixture
def at_terminal(new_machine, plug_in, monkeypatch):
    """A rig on a serial port, and a keyboard. Time passes while a question is open."""

    def at_terminal(part):
        machine, prompt = plug_in(switched_on(new_machine(rig=part))), click.prompt
        monkeypatch.setattr("cardwheel.cli.rig_attendant.has_keyboard", lambda: True)
        monkeypatch.setattr("click.prompt", lambda *a, **k: machine.run(1.5) or prompt(*a, **k))
        return machine

    return at_terminal


def test_a_person_says_how_the_cards_lie(at_terminal):
    machine = at_terminal("exit")
    done = cli("rig", "exit", "--cards", 2, "--pace", 1, input="\n330\n365\n1\n")
    assert "drop one into the slot" in done.stderr
    assert "lay at 330 to 365 mm" in done.stdout
    assert "landed face up once" in done.stdout
    assert (done.exit_code, landed(machine), machine.mechanics.outputs_on()) == (1, [0, 1], [])


def test_answers_that_cannot_be_true_are_asked_for_again(at_terminal):
    machine = at_terminal("exit")
    done = cli("rig", "exit", "--cards", 2, "--pace", 1, input="\n33\n330\n365\n3\n0\n")
    assert "If you mean 33 cm, type 330." in done.stderr
    assert "lay at 330 to 365 mm" in done.stdout
    assert (done.exit_code, landed(machine)) == (0, [0, 1])


def test_flips_count_though_nobody_measures(at_terminal):
    at_terminal("exit")
    done = cli("rig", "exit", "--cards", 2, "--pace", 1, input="\n0\n2\n")
    assert (done.exit_code, "landed face up 2 times" in done.stdout) == (1, True)


def test_ctrl_c_keeps_the_results_of_the_finished_packs(at_terminal):
    machine = at_terminal("exit")
    done = cli("rig", "exit", "--cards", 4, "--pack", 2, "--pace", 1, input="\n330\n365\n0\n")
    assert "Exit rig: 2 cards of 4" in done.stdout
    assert "lay at 330 to 365 mm" in done.stdout
    assert (done.exit_code, machine.mechanics.outputs_on()) == (130, [])


def test_a_card_that_was_dropped_in_too_late_is_no_miss(at_terminal):
    machine = at_terminal("exit")
    drop_in, lost = machine.mechanics.slots.drop_in, [1]
    machine.mechanics.slots.drop_in = lambda card: lost.pop() if card in lost else drop_in(card)
    done = cli("rig", "exit", "--cards", 2, "--pace", 1, input="\nn\n350\n350\n0\n\n350\n350\n0\n")
    assert (done.exit_code, len(landed(machine))) == (0, 1)  # the first was gathered up
    assert "Exit rig: 2 cards\n" in done.stdout


def test_without_a_keyboard_nothing_counts_as_seen(new_machine, plug_in):
    machine = plug_in(switched_on(new_machine(rig="feeder")))
    done = cli("rig", "feeder", "--cards", 2)
    assert (done.exit_code, landed(machine)) == (0, [0, 1])
    assert "The tray was not seen to be empty" in done.stdout


def test_pulling_the_plug_ends_a_run_for_good(stand):
    machine = stand("feeder")
    put = machine.mechanics.slots.put
    machine.mechanics.slots.put = lambda *entry: put(*entry) or machine.set_supply(False)
    assert run(machine)["causes"] == ["no_power"]
    assert 0 < len(landed(machine)) < len(CARDS)
    assert machine.mechanics.outputs_on() == []


def test_stop_ends_a_run_even_at_its_last_card(new_machine):
    machine = switched_on(new_machine(rig="feeder"))
    client = Client(Serial.plugged_into(machine))
    for cards in (6, 1):
        client.rig("feeder", cards)
        client.wait()
        client.pause(1.5)
        client.answer()
        assert machine.run(2, lambda: machine.mechanics.intake.in_beam)
        client.stop()
        machine.run(1)
        assert (landed(machine), machine.mechanics.outputs_on()) == ([0], [])
        assert not client.status().busy


@pytest.mark.parametrize("is_homed", [True, False])
def test_a_whole_machine_is_refused_and_still_deals(trial, plug_in, is_homed):
    machine = plug_in(trial.machine)
    if not is_homed:
        trial.client.stop()
        machine.run(1)
    machine.mechanics.intake.load(CARDS)
    done = cli("--json", "rig", "feeder")
    assert (done.exit_code, json.loads(done.stdout)["error"]["code"]) == (1, "not_a_rig")
    assert machine.mechanics.intake.tray == CARDS
    trial.client = Client(Serial.plugged_into(machine))
    assert [len(hand) for hand in trial.deal(SMALL_GAME, 2).seats] == [2, 2]


def test_a_deal_that_was_tried_on_a_rig_needs_force(new_machine, plug_in):
    machine = plug_in(switched_on(new_machine(rig="feeder")))
    assert cli("deal", "durak", "--players", 2).exit_code == 1
    assert "add --force" in cli("rig", "feeder", "--cards", 2).stderr
    assert cli("rig", "feeder", "--cards", 2, "--force").exit_code == 0
    assert landed(machine) == [0, 1]


def test_bad_requests_are_refused(new_machine):
    client = Client(Serial.plugged_into(switched_on(new_machine(rig="exit"))))
    for name, value in {"part": "wheel", "cards": 0, "throw_mm": 601, "pace_ms": 1}.items():
        with pytest.raises(Refused, match=f"(?i){name}"):
            client.rig(**{"part": "exit", "cards": 1, name: value})
    assert client.rig_findings() is None
