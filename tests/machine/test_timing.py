"""Python takes time, and the loop can stall or hang. Motion does not depend on it being free."""

import json
from itertools import pairwise
from statistics import median

import pytest

from cardwheel.device import Refused
from cardwheel.lab.bench.loads import fill_store, largest_profile
from cardwheel.profiles import builtin_games, find_game
from cardwheel.sim.build import NOMINAL_BUILD
from cardwheel.sim.machine import NOMINAL_CALIBRATION
from cardwheel.sim.people.person import Person
from cardwheel.sim.population import varied
from cardwheel.sim.trial import Trial
from support import SMALL_GAME, all_cards, profile, sizes

# A seat, a slow throw to a pile, and the stock.
GAME = profile(
    '[{ to = ["first", "pile"], cards = 1 }, { to = "stock", cards = "rest" }]',
    deck=3,
    more='piles = ["pile"]',
)
LONG_HAND = profile('[{ to = "first", cards = 16 }]', deck=16)


def begin(trial, game, after_s):
    trial.players.load_fresh_deck(game["deck"])
    trial.client.start(game, 3)
    trial.machine.run(after_s)


def retries(trial):
    rows, names = trial.client.log(), ("misfeeds", "backouts", "shakes", "slips")
    return {name: total for name in names if (total := sum(row[name] for row in rows))}


def is_driven(machine):
    mechanics = machine.mechanics
    pulses = mechanics.wheel.is_pulsed or mechanics.turret.is_pulsed
    return pulses or bool(set(mechanics.outputs_on()) - {"stepper_enable", "buzzer"})


@pytest.mark.slow
@pytest.mark.parametrize("slow", [False, True])
def test_long_requests_while_cards_load_jam_none(new_machine, runtime, slow):
    machine = new_machine(runtime=runtime, slow_interpreter=slow)
    trial = Trial(machine)
    begin(trial, find_game("pinochle"), 0.5)
    assert len(trial.client.games()) == len(builtin_games())
    assert machine.mechanics.intake.tray
    with pytest.raises(Refused, match="busy"):
        trial.client.push(largest_profile("large"))
    trial.client.pull("wizard")
    assert trial.finish().phase == "dealt"
    assert (machine.mishaps, trial.players.helped, sizes(machine)) == ([], 0, [15, 15, 15])


def test_listing_a_full_store_lets_cards_go_in_meanwhile(new_machine):
    machine, starts_us = new_machine(), []
    fill_store(machine.flash_dir)
    trial = Trial(machine)
    begin(trial, find_game("snap"), 1)
    machine.mechanics.wheel.on_start.append(lambda: starts_us.append(machine.clock.now_us))
    assert len(trial.client.games()) == len(builtin_games()) + 200
    # A card takes 145 ms when it is quiet, and may meet two hold-ups of about 90 ms.
    assert max(b - a for a, b in pairwise(starts_us[:40])) < 360_000


def test_a_request_that_is_refused_while_busy_reads_and_checks_nothing(trial):
    begin(trial, SMALL_GAME, 0.3)
    for request in (
        lambda: trial.client.start("no-such-game", 2),
        lambda: trial.client.start({"unchecked": 1}, 2),
        lambda: trial.client.push({"unchecked": 1}),
        lambda: trial.client.remove("no-such-game"),
    ):
        with pytest.raises(Refused, match="busy"):
            request()


@pytest.mark.slow
@pytest.mark.parametrize(("stall_s", "first_ms"), [(0.12, 0), (0.4, 10), (0.49, 20), (1, 30)])
def test_a_stall_at_any_moment_loses_no_card_and_no_count(trial, stall_s, first_ms):
    machine = trial.machine
    for after_ms in range(first_ms, 2300, 41):
        begin(trial, GAME, after_ms / 1000)
        machine.chip.stall(stall_s)
        assert trial.finish().phase == "dealt"
        assert (machine.table.sequence(), all_cards(machine)) == ([1, "pile", "stock"], [0, 1, 2])
        assert (machine.mishaps, trial.players.helped) == ([], 0), after_ms
        machine.run_until_still()


def test_stall_after_stall_is_no_slip_and_no_stalled_motor(trial):
    machine, turret = trial.machine, trial.machine.mechanics.turret
    begin(trial, SMALL_GAME, 0)
    machine.run(9, until=lambda: machine.table.landings)
    for _ in range(8):  # the move to the next seat, and then each try at homing
        assert machine.run(2, until=lambda: turret.is_pulsed)
        machine.chip.stall(0.6)
        machine.run(0.59)
        assert not turret.is_pulsed
    trial.finish()
    assert (sizes(machine), trial.players.helped, retries(trial)) == ([2, 2, 2], 0, {})


def test_a_real_slip_during_a_stall_is_seen(trial):
    machine, wheel = trial.machine, trial.machine.mechanics.wheel
    begin(trial, SMALL_GAME, 0)
    assert machine.run(9, until=lambda: machine.table.landings and wheel.is_pulsed)
    wheel._move.slips_at, wheel._move.lost = 0, 80
    machine.chip.stall(1)
    trial.finish()
    assert (sizes(machine), retries(trial)) == ([2, 2, 2], {"slips": 1})


def test_a_deal_goes_on_while_a_status_that_is_too_long_is_asked_for(trial):
    name = {f"x{letter}": "Ж" * 40 for letter in "abcdefghijklmnopqr"} | {"en": "Ж" * 40}
    stage = {"name": name, "repeat": True, "deal": [{"cards": 1}]}
    trial.deal(profile("[{ cards = 1 }]", deck=9) | {"stage": [stage]}, 3)
    trial.machine.run_until_still()
    trial.client.next()
    assert any(trial.client.status().phase == "dealt" for _ in range(100))
    assert (sizes(trial.machine), trial.players.helped, retries(trial)) == ([2, 2, 2], 0, {})


@pytest.mark.parametrize("after_s", [0.2, 0.3, 0.55, 0.9, 1.15, 1.5, None])
def test_a_hung_loop_leaves_no_motor_running_for_half_a_second(new_machine, runtime, after_s):
    trial = Trial(new_machine(runtime=runtime))
    machine = trial.machine
    if after_s is None:  # the longest move of all is homing
        trial.client.stop()
        machine.run(0.5)
    begin(trial, GAME, after_s or 0.4)
    assert machine.run(0.3, until=lambda: is_driven(machine))
    machine.chip.stall(100)
    machine.run(0.5)
    assert not machine.run(7, until=lambda: is_driven(machine))
    assert machine.chip.boots == 1


def test_a_lost_wake_up_at_rest_does_not_end_in_a_reset(new_machine, runtime):
    machine = Trial(new_machine(runtime=runtime)).machine
    machine.run(1)
    machine.chip.lose_wake_up()
    machine.run(12)
    assert machine.chip.boots == 1


def test_a_lost_deadline_does_not_hang_a_deal(trial):
    machine = trial.machine
    machine.chance.forced["misfeed"] = 1  # so that only the deadline ends the wait for the card
    begin(trial, SMALL_GAME, 0)
    assert machine.run(1, until=lambda: "pickup_forward" in machine.mechanics.outputs_on())
    machine.run(0.03)
    machine.chip.lose_timers()
    machine.run(10)
    assert (sizes(machine), machine.chip.boots) == ([2, 2, 2], 1)


@pytest.mark.slow
@pytest.mark.parametrize("after_s", [0.2, 0.25, 0.3, 0.35, 0.75, 0.9, 1.3])
def test_stop_acts_at_once_in_a_stall_too(trial, after_s):
    machine, mechanics = trial.machine, trial.machine.mechanics
    begin(trial, GAME, after_s)
    machine.chip.stall(0.3)
    machine.controls.press("stop")
    is_card_coming = "pickup_forward" in mechanics.outputs_on()
    machine.run(0.002)
    assert not mechanics.turret.is_pulsed
    assert "pickup_forward" not in mechanics.outputs_on()
    machine.run(0.048 if is_card_coming else 0)  # the wheel brings that card's slot to the entry
    assert not machine.run(
        1,
        until=lambda: (
            mechanics.wheel.is_pulsed
            or mechanics.turret.is_pulsed
            or "pickup_forward" in mechanics.outputs_on()
        ),
    )
    assert Person(machine).sees().startswith("Stopped")
    trial.client.resume()
    trial.finish()
    assert machine.table.sequence() == [1, "pile", "stock"]


def test_stop_in_a_stall_takes_back_a_latch_that_has_set_off_before_the_turret_stands(trial):
    machine, mechanics = trial.machine, trial.machine.mechanics
    begin(trial, SMALL_GAME, 0)
    assert machine.run(9, until=lambda: mechanics.outlet.latch_on and mechanics.turret.is_pulsed)
    thrown = len(machine.table.landings)
    machine.chip.stall(0.3)
    machine.controls.press("stop")
    machine.run(1)
    assert (trial.client.status().phase, len(machine.table.landings)) == ("stopped", thrown)


def deal_a_long_hand(trial):
    """Returns the ms from each card's leaving the exit beam until the wheel next sets off."""
    outlet, clock, waits_ms = trial.machine.mechanics.outlet, trial.machine.clock, []
    cleared_us, pull_out = [], outlet.pull_out
    outlet.pull_out = lambda: cleared_us.append(clock.now_us) or pull_out()
    trial.machine.mechanics.wheel.on_start.append(
        lambda: cleared_us and waits_ms.append((clock.now_us - cleared_us.pop()) / 1000)
    )
    begin(trial, LONG_HAND, 0)
    assert trial.finish().phase == "dealt"
    assert (sizes(trial.machine), trial.machine.mishaps) == ([16, 0, 0], [])
    return waits_ms


def test_the_latch_closes_while_the_card_passes_and_the_wheel_follows_sooner(new_machine, runtime):
    waits_ms = deal_a_long_hand(Trial(new_machine(runtime=runtime)))
    assert median(waits_ms) < 0.7 * NOMINAL_BUILD.parts.latch_closing_ms


def test_a_calibration_from_before_the_early_latch_still_waits_for_it(trial):
    calibration = json.loads(NOMINAL_CALIBRATION.read_bytes())
    del calibration["card_ms"]["latch_lag"]
    trial.client.set_calibration(calibration)
    assert min(deal_a_long_hand(trial)) > NOMINAL_BUILD.parts.latch_closing_ms


def test_a_card_far_slower_than_those_before_is_not_caught_by_the_latch(new_machine, runtime):
    trial = Trial(new_machine(runtime=runtime))
    machine = trial.machine
    begin(trial, LONG_HAND, 0)
    assert machine.run(20, until=lambda: len(machine.table.landings) == 8)
    machine.rebuild(varied(NOMINAL_BUILD, "card_width", 1.6))
    machine.chip.stall(0.4)  # so that only interrupts can save it
    trial.finish()
    assert (sizes(machine), machine.mishaps, trial.players.helped) == ([16, 0, 0], [], 0)


def test_a_latch_that_has_become_much_quicker_jams_one_card_and_no_more(new_machine):
    trial = Trial(new_machine(build=varied(NOMINAL_BUILD, "latch_closing", 0.5), calibrated=True))
    begin(trial, LONG_HAND, 0)
    assert (trial.finish().phase, trial.players.helped) == ("dealt", 1)


def test_with_a_pace_other_draws_land_at_the_same_microseconds(new_machine):
    def deal(entropy_seed):
        machine = new_machine()
        machine.chip._seed = entropy_seed  # the cards' own times stay the same
        trial = Trial(machine)
        trial.client.settings({"rhythm": "steady"})
        trial.deal(LONG_HAND, 3)
        assert machine.mishaps == []
        return zip(*((each.card, each.time_us) for each in machine.table.landings), strict=True)

    (cards, times_us), (other_cards, other_times_us) = deal(1), deal(2)
    assert cards != other_cards
    assert times_us == other_times_us


def test_a_stall_while_the_wheel_seeks_a_far_slot_is_no_misfeed(trial):
    machine, intake = trial.machine, trial.machine.mechanics.intake
    trial.client.settings({"packs": "two", "rhythm": "steady"})
    trial.deal(LONG_HAND, 3)
    intake.load(list(range(16, 32)))
    assert machine.run(9, until=lambda: len(intake.tray) < 14 and machine.mechanics.wheel.is_pulsed)
    machine.chip.stall(0.6)

    def pushes_in_vain():
        on = machine.mechanics.outputs_on()
        return "pickup_forward" in on and "entry_forward" not in on

    assert not machine.run(15, until=pushes_in_vain)
    assert (intake.tray, machine.mishaps) == ([], [])


def test_a_press_that_comes_and_goes_during_a_stall_counts(trial):
    machine, person = trial.machine, Person(trial.machine)
    machine.chip.stall(0.5)
    person.press()
    machine.run(1)
    assert "How many players?" in person.sees()


@pytest.mark.parametrize("button", ["deal", "knob"])
def test_spikes_start_nothing(trial, button):
    machine = trial.machine
    begin(trial, SMALL_GAME, 0.5)
    machine.controls.spike("stop", 100)
    machine.run(0.05)
    assert not machine.run(1, until=lambda: "pickup_forward" in machine.mechanics.outputs_on())
    for gap_s in (0.3, 0.004, 0.008, 0.0002, 0.3):
        machine.controls.spike(button, 100)
        machine.run(gap_s)
    assert not machine.run(1, until=machine.mechanics.outputs_on)
    Person(machine).press(button)
    trial.finish()
    assert sizes(machine) == [2, 2, 2]


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("mishap", ["reset", "refused byte", "refused last byte"])
def test_the_display_comes_back_by_itself(new_machine, controller, mishap):
    trial = Trial(new_machine(display=controller))
    machine = trial.machine
    trial.client.settings({"display": controller})
    machine.run(1)
    before = machine.display.columns()
    for pause_s in (0, 0.13, 0.26):  # so that a picture is hit too, and not only a refresh
        Person(machine).turn(1)
        machine.run(pause_s)
        if mishap == "reset":
            machine.display.power_off()
        else:
            machine.chip.refuse_i2c_byte(3 if mishap == "refused byte" else 999)
        Person(machine).turn(-1)
        machine.run(2.6 if mishap == "reset" else 0.6)
        assert machine.display.columns() == before


def test_enabled_drivers_get_a_step_then_their_tuning_time_then_gentle_homing(new_machine):
    machine, moves = new_machine(), {"wheel": [], "turret": []}
    for name, axis in machine.mechanics.axes.items():
        axis.on_start.append(
            lambda n=name, a=axis: moves[n].append((machine.clock.now_us, a._move.pulses))
        )
    trial = Trial(machine)
    for _ in ("at power-on", "after Stop"):
        for name, ((step_us, step), (homing_us, homing), *_) in moves.items():
            model = machine.mechanics.axes[name].model
            assert (step.total, homing.total > model.steps_per_turn) == (1, True)
            assert homing_us - step_us - step.duration_us >= 130_000
            acceleration_rad_s2 = 2 * homing.done_by(100_000) / model.steps_per_rad / 0.1**2
            assert acceleration_rad_s2 < 0.4 * model.top_acceleration_rad_s2
            moves[name].clear()
        trial.client.stop()
        machine.run(0.5)
        trial.client.point(90)
        machine.run_until_still()
