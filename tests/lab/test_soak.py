"""The campaign's evenings, on small games so that they are quick."""

import random

import pytest

from cardwheel.lab import soak
from cardwheel.lab.evening import Evening
from cardwheel.sim.judge.rules import Answer
from cardwheel.sim.physics.table import Landing
from cardwheel.sim.recipe import Recipe
from cardwheel.sim.trial import Trial
from support import SMALL_GAME, all_cards, cli_json, profile

STAGES = """
piles = ["board"]
[[stage]]
name = "Flop"
deal = [{ to = "board", cards = 2, face = "up" }]
[[stage]]
name = "Draw"
repeat = true
deal = [{ to = "chosen", cards = "ask", max = 3 }, { to = "others", cards = 1, face = "up" }]
"""
STAGED = profile("[{ cards = 2 }]", deck=14, more=STAGES) | {"id": "staged"}
ROUNDS = profile(
    '[{ cards = "round" }, { to = "stock", cards = "rest" }]',
    deck=9,
    more='rounds = [1, 2, 1]\nnext_dealer = "ask"\ndirection = "counterclockwise"',
)


@pytest.mark.slow
def test_a_slice_of_the_long_campaign():
    rates = {name: 5 * rate for name, rate in soak.ALL_FAULTS.items()}
    rates |= {"unseen": 0.02, "short": 0.2, "extra": 0.2}
    findings = soak.soak_one_machine(rates, seed=5, hands=12, games=[STAGED, ROUNDS])
    assert (findings.failures, findings.stops) == ([], [])
    assert findings.verdicts["right"] + findings.verdicts["unseen_double"] == 12
    assert set(findings.injected) == set(soak.ALL_FAULTS)
    assert set(findings.played) >= {"evenings", "stages", "skips", "reshuffles"}


def test_a_hand_ends_right_after_a_power_cut():
    findings = soak.soak_one_machine({}, seed=2, hands=1, games=[STAGED], power_cuts=1)
    assert findings.verdicts == {"right": 1}
    assert findings.played["power_cuts"]


@pytest.mark.slow
def test_players_say_what_they_count_after_a_power_cut(trial):
    machine = trial.machine
    trial.players.load_fresh_deck(8)
    trial.client.start(SMALL_GAME, 2)
    assert machine.run(9, lambda: len(machine.table.landings) == 3)
    trial.cut_power()
    trial.players.left_out += next(filter(None, machine.mechanics.slots.cards))
    next(filter(None, machine.mechanics.slots.cards)).clear()  # so the machine takes it for dealt
    trial.client.resume()
    assert trial.finish(until=lambda status: status.fault).fault.code == "stray_card"
    assert trial.players.answers == [Answer("count_check", 1, 2)]


@pytest.mark.slow
def test_the_command_counts_hands_and_evenings():
    found = cli_json("sim", "soak", "--hands", 2, "--jobs", 1, "--fault", "misfeed=0.1")
    assert (found["right"], found["unaided"], found["evenings"]) == (2, 2, 1)


def in_first_stage(trial, mishap):
    """One hand, in which `mishap` strikes as its first stage begins."""
    ask, struck = trial.client.next, []

    def strike(what):
        if what == "stage" and not struck:
            struck.append(mishap())
        return ask(what)

    trial.client.next = strike
    [hand] = Evening(trial, STAGED, random.Random(1), stored=False).hands(1)
    assert struck
    return hand


def test_a_card_that_spills_as_a_stage_ends_fails_the_hand(trial):
    machine = trial.machine
    slots, table = machine.mechanics.slots, machine.table

    def spill_after_the_flop():
        if len(table.cards_at("board")) < 2:
            machine.clock.after(200_000, spill_after_the_flop)
        else:
            card = next(filter(None, slots.cards)).pop()
            table.landings.append(Landing(card, machine.clock.now_us, 0, 0, steady=False))

    hand = in_first_stage(trial, spill_after_the_flop)
    assert (hand.verdict, hand.reason) == ("wrong", "stage: 3 cards came out, and 2 were due")


@pytest.mark.slow
def test_a_misdeal_in_a_stage_is_judged_from_the_redeal(new_machine):
    trial = Trial(new_machine())
    machine, beam = trial.machine, trial.machine.mechanics.outlet._beam

    def flicker():
        machine.mechanics.turret.on_start.remove(flicker)
        machine.clock.after(20_000, lambda: beam.set(True))
        machine.clock.after(70_000, lambda: beam.set(False))

    def flicker_on_the_way():
        trial.client.point(0)  # or it would wait at the board, and not turn
        machine.run_until_still()
        machine.mechanics.turret.on_start.append(flicker)

    hand = in_first_stage(trial, flicker_on_the_way)
    assert (hand.verdict, hand.helped, all_cards(machine)) == ("right", True, list(range(14)))
    assert "stray_card" in [row["outcome"] for row in trial.client.log()]


def test_an_uncalibrated_machine_is_excused_its_lengths():
    recipe = Recipe(variations=(("throw", 0.75),))
    findings = soak.soak_one_machine({}, 1, 2, recipe=recipe, games=[SMALL_GAME])
    assert (findings.verdicts, findings.failures) == ({"wrong_length": 2}, [])


def test_a_machine_that_fails_its_calibration_deals_nothing():
    recipe = Recipe(variations=(("tooth_width", 2),), calibrates=True)
    findings = soak.soak_one_machine({}, 1, 2, recipe=recipe)
    assert (findings.verdicts, findings.played, findings.failures) == ({"stopped": 2}, {}, [])
    assert "calibration, ✗" in findings.stops[0]


def test_players_load_once_and_press_again_if_a_notice_took_their_press(trial, monkeypatch):
    machine, press, presses = trial.machine, trial.machine.controls.press, []

    def covered_once(button):
        presses.append(button)
        if len(presses) > 1:
            press(button)

    monkeypatch.setattr(machine.controls, "press", covered_once)
    trial.client.test_throw(90, 350)
    trial.finish()  # the card in the tray changes the status, as a dismissed notice does
    assert (len(presses), len(all_cards(machine)), len(machine.table.landings)) == (2, 1, 1)
