"""The power fails while cards are in flight. The unit tests cut it after every card."""

import pytest

from cardwheel.profiles import find_game
from cardwheel.sim.trial import Trial
from cardwheel_fw.store import records
from support import all_cards, profile

GAME = profile('[{ cards = 2 }, { to = "stock", cards = "rest" }]', players="2", deck=6)
SEQUENCE = [1, 2, 1, 2, "stock", "stock"]


def cut_and_follow(trial):
    machine = trial.machine
    machine.power_off()
    machine.run(2)
    machine.power_on()
    machine.run(2)
    assert trial.client.status().fault.code == "interrupted"
    trial.client.resume()
    return trial.finish()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("card", "after_ms"),
    [(None, 70), (1, 60), (2, 175), (5, 400)],
    ids=["in the entry", "sliding out", "in the pitch roller", "just after the last"],
)
def test_the_same_hand_is_finished(new_machine, card, after_ms):
    trial = Trial(new_machine())
    machine, mechanics = trial.machine, trial.machine.mechanics
    trial.players.load_fresh_deck(6)
    trial.client.start(GAME, 2)
    if card is None:
        assert machine.run(9, lambda: len(mechanics.intake.tray) == 3)
    else:
        assert machine.run(9, lambda: len(machine.table.landings) == card)
        assert machine.run(9, lambda: mechanics.outlet.latch_on)
    machine.run(after_ms / 1000)
    held = list(machine.table.landings)
    assert cut_and_follow(trial).phase == "dealt"
    assert (machine.table.sequence(), all_cards(machine)) == (SEQUENCE, list(range(6)))
    assert machine.table.landings[: len(held)] == held
    assert [mishap for mishap in machine.mishaps if "flash" in mishap] == []


@pytest.mark.slow
def test_holdem_goes_on_to_the_flop_on_micropython(new_machine, micropython):
    trial = Trial(new_machine(runtime="micropython"))
    hand = trial.deal(find_game("texas-holdem"), 3, "quick", stored=True)
    trial.client.table(fold=[2], names={1: "Nörd"})
    saved = records.unpack("hand", (trial.machine.flash_dir / "data/hand").read_bytes())
    assert saved["evening"]["hand"]["part"]["thrown"] == 6
    status = cut_and_follow(trial)
    assert (status.inside, status.hand.folded, status.table.names) == (46, [2], {1: "Nörd"})
    trial.client.next()
    trial.finish()
    table = trial.machine.table
    assert (table.seats(), len(table.piles()["board"])) == (hand.seats, 3)
    assert all_cards(trial.machine) == list(range(52))
