"""The onlooker succeeds where the rhythm tells something, and the steady one tells nothing."""

import dataclasses

import pytest

from cardwheel.lab.fairness import of_rhythm
from cardwheel.lab.fairness.filming import Scene, film
from cardwheel.lab.fairness.report import Report
from cardwheel.profiles import compile_profile
from cardwheel.sim.machine import Machine
from cardwheel.sim.trial import Trial

STAGED = b"""name = "Staged"
players = 1
deck = 12
deal = [{ cards = 2 }]
stage = [{ name = "More", deal = [{ cards = 1 }] }]
"""


def with_other_draws(machine, variant):
    """Shuffles of no hand use up random bytes, and leave the physics' own chances as they were."""
    trial = Trial(machine)
    trial.client.sample(variant)
    machine.run(2 - machine.clock.now_us / 1e6)
    trial.client.point(None)  # which ends in a collection, so their garbage is gone too
    machine.run(4 - machine.clock.now_us / 1e6)
    return trial


def filmed(scene, variant):
    with Machine(seed=1) as machine:
        return film(scene, with_other_draws(machine, variant))


def gaps(scene, variant):
    """In the last hand, each distance of the wheel, and the time between the two cards."""
    take = filmed(scene, variant)[-1]
    timed = take.coming_out + (take.going_in if scene.packs == "two" else [])
    distances = [abs(take.slot_of[gap.after] - take.slot_of[gap.before]) for gap in timed]
    return distances, [gap.us for gap in timed]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "packs", "hands"), [("Stock", "one", 1), ("Hold'em", "two", 2)])
def test_under_steady_two_shuffles_take_the_same_times(game, packs, hands):
    scene = Scene(game, packs, "steady", hands)
    (distances, times_us), (other_distances, other_times_us) = gaps(scene, 1), gaps(scene, 2)
    assert distances != other_distances
    assert times_us == pytest.approx(other_times_us, abs=100)


def test_a_press_during_a_steady_load_does_not_tell_the_last_cards_slot(new_machine):
    """The pack in play is one batch, so its own throws are not paced."""

    def wait_us(variant):
        machine = new_machine(seed=1)
        trial, intake, slots = with_other_draws(machine, variant), machine.mechanics.intake, []
        trial.client.settings({"packs": "two", "rhythm": "steady"})
        intake.load(list(range(12)))
        trial.client.start(compile_profile(STAGED, "staged.toml"), 1)
        trial.settle()
        intake.load(list(range(12, 24)))
        assert machine.run(30, lambda: not intake.tray)
        machine.run_until_still()
        played = machine.table.gather()
        trial.client.next("hand")
        trial.settle()
        machine.mechanics.slots.on_put.append(lambda slot, _: slots.append(slot))
        intake.load(played)
        assert machine.run(30, lambda: slots)
        pressed_us = machine.clock.now_us
        trial.client.next("stage")
        trial.finish()
        return tuple(slots), machine.table.landings[2].time_us - pressed_us

    slots, waits_us = zip(*map(wait_us, (1, 2)), strict=True)
    assert len(set(slots)) > 1
    assert max(waits_us) - min(waits_us) <= 100


@pytest.mark.slow
def test_a_steady_load_that_is_really_fast_fails(monkeypatch):
    """The throws of a scattered pack tell nothing in either rhythm."""

    def film_fast(scene, _):
        return filmed(dataclasses.replace(scene, rhythm="fast"), 1)

    monkeypatch.setattr(of_rhythm, "film", film_fast)
    _, results = of_rhythm.examine_rhythm([Scene("Stock", "two", "steady", 5)], seed=1)
    failures = Report("", results).failures()
    assert [check.test for check in failures] == ["onlooker, load and throws"]
