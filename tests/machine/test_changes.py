"""A calibrated machine whose parts, pack or supply then change. It copes, or says what is wrong."""

from dataclasses import replace

import pytest

from cardwheel.profiles import find_game
from cardwheel.sim.build import NOMINAL_BUILD, Ring
from cardwheel.sim.people.person import Person
from cardwheel.sim.population import varied
from cardwheel.sim.trial import Trial
from support import SMALL_GAME, profile

TYSIAC = find_game("tysiac")


@pytest.fixture
def changed(new_machine):
    def make(name=None, factor=1, **options):
        build = varied(NOMINAL_BUILD, name, factor) if name else NOMINAL_BUILD
        return Trial(new_machine(**{"build": build, "calibrated": True, **options}))

    return make


def outcomes(trial):
    return [row["outcome"] for row in trial.client.log()]


def inside(trial):
    return sum(map(len, trial.machine.mechanics.slots.cards))


def begin(trial, game=SMALL_GAME, players=2):
    trial.players.help_left = 0
    trial.players.load_fresh_deck(game["deck"])
    trial.client.start(game, players)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_turret_whose_teeth_read_wide_still_finds_its_seats(changed, seed):
    trial = changed(build=replace(NOMINAL_BUILD, turret_ring=Ring(tooth_width=1.3)), seed=seed)
    assert trial.deal(SMALL_GAME, 2).verdict == "right"


@pytest.mark.parametrize(("name", "factor"), [("slide", 1.5), ("latch_closing", 1.7)])
def test_a_slower_exit_still_deals_right(changed, name, factor):
    trial = changed(name, factor)
    assert (trial.deal(TYSIAC, 3, "quick").verdict, trial.client.log()[0]["shakes"]) == ("right", 0)


@pytest.mark.parametrize("factor", [2.6, 3.2, 4])
def test_a_card_that_comes_too_late_is_named_and_the_belt_is_not_blamed(changed, factor):
    trial = changed("slide", factor)
    begin(trial)
    fault = trial.client.wait().fault
    seat_due = len(trial.machine.table.landings) % 2 + 1  # a quick card may come just in time
    assert (fault.code, fault.raw["to"]) == ("exit_jam", seat_due)


@pytest.mark.slow
def test_a_short_dip_of_the_supply_never_misdeals_in_silence(changed):
    trial, said = changed(), set()
    machine = trial.machine
    for after_ms in range(0, 230, 19):
        trial.clear_machine()
        begin(trial)
        assert machine.run(30, lambda: machine.mechanics.outlet.latch_on)
        machine.run(after_ms / 1000)
        machine.dip_supply(0.02)
        machine.run(0.5)
        status = trial.client.status()
        said.add(status.fault and status.fault.code)
        landed_m = [landing.throw_m for landing in machine.table.landings[:1]]
        assert status.fault or landed_m == [pytest.approx(0.35, abs=0.02)], after_ms
        trial.client.stop()
        trial.client.wait()
        machine.mechanics.outlet.pull_out()
    assert "stray_card" in said


@pytest.mark.parametrize("name", ["slide", "roller_speed"])
def test_stop_lets_a_slow_card_arrive(changed, name):
    trial = changed(name, {"slide": 2, "roller_speed": 0.5}[name], calibrated=False)
    machine = trial.machine
    begin(trial)
    assert machine.run(60, lambda: machine.mechanics.outlet.cards)
    trial.client.stop()
    assert trial.client.wait().phase == "stopped"
    assert [landing.throw_m for landing in machine.table.landings] == [
        pytest.approx(0.35, abs=0.02)
    ]


@pytest.mark.parametrize("place", [0, 1, 5])
def test_the_least_overlap_of_narrow_cards_does_not_pass_as_one(changed, monkeypatch, place):
    """The machine was calibrated with wide ones."""
    trial = changed("card_width", 56 / 63.5)
    machine = trial.machine
    monkeypatch.setattr(machine.chance.stream("overlap"), "random", lambda: 0.0)
    trial.players.help_left = 0
    machine.mechanics.intake.load(list(range(24)))
    machine.chance.forced["double"] = place == 0
    trial.client.shuffle()
    if place:
        assert machine.run(30, lambda: inside(trial) == place)
        machine.chance.forced["double"] = 1
    status = trial.client.wait()
    throws = {landing.time_us for landing in machine.table.landings}
    assert machine.chance.injected["double"] == 1
    assert status.fault.code == "double_feed" if status.fault else len(throws) == 24


def test_a_wider_pack_is_not_taken_for_pairs(changed):
    trial = changed("card_width", 56 / 63.5)
    trial.deal(TYSIAC, 3, "quick")
    trial.machine.rebuild(NOMINAL_BUILD)
    assert (trial.deal(TYSIAC, 3, "quick").verdict, outcomes(trial)) == ("right", ["done", "done"])


def test_dirty_rollers_are_followed_and_reported_and_clean_ones_followed_back(changed):
    trial, notices = changed(), []
    for factor in (1.15, 1.7, 2.6, 1):
        trial.machine.rebuild(varied(NOMINAL_BUILD, "pickup", factor))
        hand = trial.deal(TYSIAC, 3, "quick")
        assert (hand.verdict, hand.helped, trial.client.log()[-1]["misfeeds"]) == ("right", 0, 0)
        notices.append([notice.code for notice in trial.client.status().notices])
    assert notices[:2] == [[], ["clean_rollers"]]


def test_a_pack_that_settles_slowly_bounces_only_until_the_machine_has_learnt(changed):
    trial = changed("seating", 2)
    assert trial.deal(SMALL_GAME, 2).verdict == "right"
    assert outcomes(trial)[0] == "card_bounced"
    assert (trial.deal(SMALL_GAME, 2).helped, trial.client.status().notices) == (0, [])


def test_a_motor_that_has_weakened_is_driven_more_gently(changed):
    trial = changed("wheel_torque", 0.9)
    for _ in range(2):
        assert trial.deal(SMALL_GAME, 2).verdict == "right"
    first, *_, last = (row["slips"] for row in trial.client.log())  # a slip may cost a recount
    assert (first > 5, last) == (True, 0)


def test_a_throw_that_the_beam_missed_ends_in_a_redeal(changed):
    trial = changed()
    trial.machine.chance.forced["unseen"] = 1
    assert trial.deal(SMALL_GAME, 2).verdict == "right"
    assert outcomes(trial) == ["card_stuck", "card_missing", "done", "done"]


def test_opening_every_slot_gets_out_the_cards_that_stick(changed):
    trial = changed(faults={"stuck": 0.5})
    for card, slot in enumerate([*range(12), 110, 111]):
        trial.machine.mechanics.slots.put(slot, [card])
    trial.client.empty(every_slot=True)
    status = trial.finish()
    assert trial.machine.chance.injected["stuck"] > 3
    assert (status.uncounted_cards, trial.machine.mechanics.inside()) == (False, [])


def test_a_card_that_will_not_come_out_is_not_passed_over_in_silence(changed, monkeypatch):
    trial = changed()
    trial.deal(profile("[{ cards = 1 }]", deck=4), 2)
    monkeypatch.setattr("cardwheel.sim.physics.slots._LOOSENED_PER_MOVE", 0)
    trial.machine.chance.forced["stuck"] = 1
    trial.client.empty()
    assert [notice.code for notice in trial.finish().notices] == ["card_left"]
    assert inside(trial) == 1


def test_a_spare_card_cannot_hide_a_pair_from_someone_who_just_presses_deal(changed, monkeypatch):
    trial = changed()
    machine, person = trial.machine, Person(trial.machine)
    monkeypatch.setattr(machine.chance.stream("overlap"), "random", lambda: 0.9)
    machine.chance.forced["double"] = 1
    begin(trial)
    trial.client.wait()
    machine.run(1)
    assert "Only 7 of 8 cards Two may share a slot" in person.sees()
    assert "lay it in the tray and turn the knob" in person.reads_all()
    trial.players.leave()
    person.load([99])
    person.press()
    person.wait()
    assert (inside(trial), machine.table.seats()) == (0, [[], []])


@pytest.mark.parametrize("stall_s", [0, 0.05])
def test_a_turret_that_slips_as_the_latch_opens_sends_no_card_astray(changed, stall_s):
    trial = changed()
    machine, turret = trial.machine, trial.machine.mechanics.turret
    trial.players.load_fresh_deck(8)
    trial.client.start(SMALL_GAME, 2)
    assert machine.run(30, lambda: machine.mechanics.outlet.latch_on and turret.is_pulsed)
    turret._move.slips_at, turret._move.lost = 0, 640
    machine.chip.stall(stall_s)
    assert trial.finish().phase == "dealt"
    assert machine.table.sequence() == [1, 2, 1, 2] + ["stock"] * 4
    assert outcomes(trial)[0] == ("exit_jam" if stall_s else "done")
