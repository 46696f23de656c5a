"""The wiring file and its check."""

import json
from dataclasses import replace

import pytest

from cardwheel import firmware
from cardwheel.sim.build import GPIO, Build
from cardwheel.sim.parts import NOMINAL
from cardwheel.sim.physics.throws import throw_mm
from cardwheel.sim.trial import Trial
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.hardware.spec import own_spec
from cardwheel_fw.hardware.wiring import check_spec
from cardwheel_fw.store import records
from support import ROOT, SMALL_GAME, sizes


@pytest.fixture
def wiring():
    return json.loads((firmware.PACKAGE_DIR / "hardware/wiring.json").read_text())


def test_the_reference_wiring_is_the_simulators(wiring):
    assert check_spec(wiring)["pins"] == GPIO


@pytest.mark.parametrize(
    ("section", "change", "words"),
    [
        ("pins", {"latch": 4}, "pitch and latch are both on GP4"),
        ("pins", {"latch": 25}, "GP0-22"),
        ("pins", {"supply_sense": 5, "latch": 26}, "analog"),
        ("pins", {"display_sda": 17, "display_scl": 16}, "one I2C bus"),
        ("pins", {"pitch": 18, "knob_a": 4}, "share a PWM channel"),
        ("pins", {"buzzer": 5, "latch": 22}, "share a PWM frequency"),
        ("pins", {"lach": 28}, "unknown key"),
        ("wheel", {"teeth": 108}, "whole number of steps"),
        ("wheel", {"motor_steps": 400}, "too few"),
        ("card_ms", {"pickup_least": 300}, "pickup_least must be less than pickup_most"),
        ("card_ms", {"release_most": 400}, "release_most .* 300"),
        ("pitch", {"leaving_ms": 101}, "leaving_ms .* 100"),
    ],
)
def test_impossible_wiring_is_refused(wiring, section, change, words):
    wiring[section].update(change)
    with pytest.raises(Invalid, match=words):
        check_spec(wiring)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slower", "card_ms"),
    [
        ({"entry_ms": 220}, {"entry_most": 260}),
        ({"seating_ms": 140}, {"seating": 170}),
        ({"passage_ms": 200}, {"passage_most": 240}),
        ({"latch_closing_ms": 120}, {"latch_closing": 130}),
    ],
)
def test_a_very_slow_machine_deals_only_with_its_own_times(wiring, new_machine, slower, card_ms):
    parts = replace(NOMINAL, **slower)
    assert not deals_unaided(new_machine(build=Build(parts)), wiring)
    wiring["card_ms"].update(card_ms)
    assert deals_unaided(new_machine(build=Build(parts)), wiring)


def test_the_reference_times_are_cautious_enough_for_a_slow_machine(wiring, new_machine):
    slow = {"pickup_ms": 240, "entry_ms": 160, "seating_ms": 90, "slide_ms": 200}
    parts = replace(NOMINAL, **slow, passage_ms=150, latch_closing_ms=80)
    assert deals_unaided(new_machine(build=Build(parts)), wiring)


def test_a_roller_that_holds_a_card_longer_needs_its_own_leaving_time(wiring, new_machine):
    throws = tuple(replace(row, leaving_ms=row.leaving_ms + 50) for row in NOMINAL.throws)
    parts = replace(NOMINAL, throws=throws)
    assert not deals_unaided(new_machine(build=Build(parts)), wiring)
    wiring["pitch"]["leaving_ms"] += 55
    assert deals_unaided(new_machine(build=Build(parts)), wiring)


def test_the_reference_wiring_throws_as_far_as_it_means_to(wiring):
    duty_per_mm_s = 1 / wiring["pitch_full_speed_mm_s"]
    for length_mm, speed_mm_s in wiring["pitch"]["throws"]:
        real_mm_s = min(1, speed_mm_s * duty_per_mm_s) * NOMINAL.pitch_full_speed_mm_s
        assert throw_mm(NOMINAL, real_mm_s) == pytest.approx(length_mm, abs=10)


@pytest.fixture
def released():
    return json.loads((ROOT / "tests/data/format-1-wiring.json").read_bytes())


def test_the_first_releases_wiring_deals_with_todays_times(released, new_machine, runtime):
    assert deals_unaided(new_machine(runtime=runtime, calibrated=False), released)


def test_an_old_throw_calibration_throws_too_far_until_it_is_deleted(released, new_machine):
    released["pitch_full_speed_mm_s"] = 2200
    machine = new_machine(calibrated=False)
    assert not deals_unaided(machine, released)
    assert min(landing.throw_m for landing in machine.table.landings) > 0.7
    del released["pitch_full_speed_mm_s"]
    assert deals_unaided(new_machine(calibrated=False), released)


def test_only_what_a_builder_changed_is_kept_of_the_first_releases_numbers(released, wiring):
    for each in (released, wiring):
        each["card_ms"]["seating"] = 55
        each["turret"]["settle_ms"] = 70
        each["turret"]["top_speed_rad_s"] = 5.9
        each["pins"]["latch"] = 28
    assert own_spec(released) == wiring | {"format": 1}


def test_a_changed_time_that_contradicts_a_new_default_still_starts(released):
    released["card_ms"].update(pickup_least=45, pickup_most=46, release_least=134)
    card_ms = own_spec(released)["card_ms"]
    assert (card_ms["pickup_most"], card_ms["release_least"]) == (46, 134)


@pytest.mark.parametrize("own", [{}, {"format": 2}])
def test_a_file_of_today_may_ask_for_an_old_default(own):
    assert own_spec(own | {"pitch_full_speed_mm_s": 2000})["pitch_full_speed_mm_s"] == 2000


def deals_unaided(machine, wiring):
    (machine.flash_dir / "cardwheel-wiring").write_bytes(records.pack("wiring", wiring))
    trial = Trial(machine)
    trial.players.load_fresh_deck(8)
    trial.client.start(SMALL_GAME, 4)
    machine.run(15)
    if sizes(machine) != [2, 2, 2, 2] or machine.mishaps or trial.players.helped:
        return False
    return not any(row["misfeeds"] for row in trial.client.log())  # retries inch a slow card in
