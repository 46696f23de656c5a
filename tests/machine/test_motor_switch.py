"""The motor switch cuts the 12 V behind the firmware's back. The machine says so and goes on."""

from itertools import cycle

import pytest

from cardwheel.sim.people.person import Person
from cardwheel.sim.trial import Trial
from support import SMALL_GAME, all_cards, profile

RIGHT_SEQUENCE = [1, 2, 1, 2] + ["stock"] * 4
ONE_MORE = '[[stage]]\nname = "More"\ndeal = [{ cards = 1 }]'
FLICK_S = 0.06  # quicker than a hand


@pytest.fixture
def rough(new_machine):
    """Like `trial`, but the physics may complain on the way."""
    return Trial(new_machine())


def begin(trial, until):
    trial.players.load_fresh_deck(8)
    trial.client.start(SMALL_GAME, 2)
    assert trial.machine.run(30, until)


def loaded(trial):
    return sum(map(len, trial.machine.mechanics.slots.cards))


def switch_off(trial, seconds):
    """Off and on again. Returns the fault that the machine reports, having stayed still."""
    machine = trial.machine
    trial.players.set_helping(False)
    machine.set_supply(False)
    machine.run(seconds)
    machine.set_supply(True)
    machine.run(0.7)
    assert not machine.run(0.7, machine.mechanics.in_motion)
    assert machine.mechanics.outputs_on() in ([], ["buzzer"])
    return trial.client.status().fault.code


def go_on(trial):
    trial.players.set_helping(True)
    if trial.client.status().fault.code == "no_power":
        trial.client.resume()
    return trial.finish()


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "No motor power Switch the motors on"), ("de", "Kein Motorstrom Motorschalter an")],
)
def test_at_rest_it_says_so_unasked_and_then_deals_the_next_stage(trial, language, words):
    machine, person = trial.machine, Person(trial.machine)
    trial.client.settings({"language": language})
    trial.deal(profile("[{ cards = 1 }]", deck=8, more=ONE_MORE), 2)
    machine.run_until_still()
    before = person.sees()
    machine.set_supply(False)
    machine.run(1)
    assert (trial.client.status().fault.code, words in person.sees()) == ("no_power", True)
    person.press()
    assert words in person.sees()
    machine.mechanics.wheel.turn_by_hand(3 * 80)
    machine.mechanics.turret.turn_by_hand(-7 * 80)
    machine.set_supply(True)
    assert not machine.run(1, machine.mechanics.in_motion)
    person.press()
    person.wait()
    assert person.sees() == before
    person.press()
    person.wait()
    assert machine.table.sequence() == [1, 2, 1, 2]


def test_a_flick_at_rest_is_noticed_on_either_runtime(new_machine, runtime):
    """A driver that has been without power has forgotten its microstep."""
    assert switch_off(Trial(new_machine(runtime=runtime)), FLICK_S) == "no_power"


def test_an_open_question_comes_back(trial):
    trial.players.set_helping(False)
    trial.client.start(SMALL_GAME, 2)
    trial.machine.run_until_still()
    assert switch_off(trial, 1) == "no_power"
    assert go_on(trial).phase == "dealt"
    assert trial.machine.table.sequence() == RIGHT_SEQUENCE


@pytest.mark.slow
def test_in_a_load_it_keeps_the_count(rough):
    for after_ms, off_s in zip(range(0, 240, 20), cycle([FLICK_S, 1])):
        rough.clear_machine()
        begin(rough, lambda: loaded(rough) == 3)
        rough.machine.run(after_ms / 1000)
        assert switch_off(rough, off_s) == "no_power", after_ms
        helped = rough.players.helped
        assert (go_on(rough).phase, rough.players.helped) == ("dealt", helped), after_ms
        assert rough.machine.table.sequence() == RIGHT_SEQUENCE, after_ms
        assert all_cards(rough.machine) == list(range(8))


@pytest.mark.slow
def test_in_a_deal_only_a_card_on_its_way_can_make_a_misdeal(rough):
    machine, seen = rough.machine, set()
    table, outlet = machine.table, machine.mechanics.outlet
    moments = [(lambda: len(table.landings) == 1, ms) for ms in (60, 200)]
    moments += [(lambda: table.landings and outlet.latch_on, ms) for ms in range(0, 300, 25)]
    for (until, after_ms), off_s in zip(moments, cycle([FLICK_S, 1])):
        rough.clear_machine()
        begin(rough, until)
        machine.run(after_ms / 1000)
        first = table.landings[0]
        just_left = machine.clock.now_us - table.landings[-1].time_us < 50_000
        on_its_way = outlet.latch_on or outlet.cards or just_left
        code = switch_off(rough, off_s)
        assert code == "no_power" or on_its_way, (code, after_ms)
        assert (go_on(rough).phase, table.sequence()) == ("dealt", RIGHT_SEQUENCE), after_ms
        assert (table.landings[0] is first) == (code != "stray_card"), after_ms
        seen.add(code)
    assert {"no_power", "stray_card"} <= seen


def test_a_jammed_card_is_still_somebodys_after_the_motors_were_off(rough):
    machine, client = rough.machine, rough.client
    begin(rough, lambda: len(machine.table.landings) == 1)
    rough.players.set_helping(False)
    machine.chance.forced["jam"] = 1
    assert client.wait().fault.code == "exit_jam"
    machine.set_supply(False)
    client.resume()
    assert client.wait().fault.code == "no_power"
    machine.set_supply(True)
    client.resume()
    assert client.wait().fault.code == "exit_jam"
    assert (go_on(rough).phase, machine.table.sequence()) == ("dealt", RIGHT_SEQUENCE)


def test_the_self_test_blames_no_part(rough):
    machine = rough.machine
    rough.client.self_test()
    assert machine.run(5, lambda: machine.mechanics.wheel.moving)
    assert switch_off(rough, 1) == "no_power"
    checks = go_on(rough).checks
    assert [check.result for check in checks] == ["ok"] * 9
