"""People carry real cards through the prompts of large decks, loads and shoes."""

import pytest

from cardwheel.lab import soak
from cardwheel.lab.made_up_games import made_up_games
from cardwheel.sim.people.owner import Owner
from cardwheel.sim.trial import Trial
from support import all_cards, cli_json, pile_sizes, profile, sizes

LARGE = profile('[{ cards = 2 }, { to = "stock", cards = "rest" }]', "2", 116) | {"name": "Large"}
ADDING = profile("[{ cards = 1 }, { load = 2 }, { cards = 2 }]", "2", 5) | {"name": "Adding"}


def owner_of(machine, game):
    trial = Trial(machine)
    trial.players.leave()
    trial.client.push(game)
    machine.table.arrange(2)
    return Owner(machine)


@pytest.mark.slow
def test_an_owner_deals_a_large_deck_by_the_screen_alone(new_machine):
    machine = new_machine()
    owner_of(machine, LARGE).deal("Large", 2)
    assert (sizes(machine), pile_sizes(machine)) == ([2, 2], {"stock": 112})
    assert all_cards(machine) == list(range(116))


def test_an_owner_adds_cards_and_goes_on_after_a_power_cut(new_machine):
    machine = new_machine()
    owner, intake = owner_of(machine, ADDING), machine.mechanics.intake

    def cut_as_they_go_in():
        if intake.tray == [6]:
            machine.power_off()
        else:
            machine.clock.after(50_000, cut_as_they_go_in)

    cut_as_they_go_in()
    owner.deal("Adding", 2)
    assert (machine.chip.boots, sizes(machine)) == (2, [3, 3])
    assert all_cards(machine) == list(range(7))
    assert max(cards[0] for cards in machine.table.seats()) < 5


def test_players_put_a_shoes_played_cards_away():
    game = made_up_games()["short-shoe"]
    findings = soak.soak_one_machine({}, seed=3, hands=2, games=[game])
    assert (findings.verdicts, findings.played["shoes"]) == ({"right": 2}, 1)


def test_sim_run_takes_an_option_and_reports_spots(tmp_path):
    (tmp_path / "own.toml").write_text(
        """name = "Own"
        players = 2
        deck = 6
        spots = ["open"]
        deal = [{ spot = "open", cards = 1 }]
        [option.more]
        name = "More"
        deal = [{ spot = "open", cards = 2, spread = true }, { load = 1 }, { cards = 1 }]"""
    )
    hand = cli_json("sim", "run", tmp_path / "own.toml", "--option", "more")
    assert (hand["verdict"], [len(cards) for cards in hand["seats"]]) == ("right", [3, 3])
    assert hand["spots"] == [{"open": cards[:2]} for cards in hand["seats"]]
