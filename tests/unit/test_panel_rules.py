"""House rules, how to play, shoes, large decks and added cards, from the knob and the pixels."""

from pathlib import Path

import pytest

from cardwheel import firmware
from cardwheel.profiles import builtin_games
from cardwheel_fw.contract.limits import MAX_PILES
from cardwheel_fw.game.game import Game, in_language
from cardwheel_fw.panel.graphics import font
from cardwheel_fw.panel.screens.rules import _about
from cardwheel_fw.text.words import Words
from fake_panel import AtBench
from flash_support import write_files
from helpers_at_table import Helpers
from support import profile

STAGE = '[[stage]]\nname = "More"\ndeal = [{}]\n'
HOUSE = profile(
    "[{ cards = 1 }]",
    players="2",
    deck=6,
    more=f"""about = "{" ".join(f"word{n}" for n in range(40))}"
[option.long]
name = {{ en = "Long hands", de = "Lange Hände" }}
deck = 8
deal = [{{ cards = 3 }}]
about = "Play all three."
""",
)


def at_game(bench, game):
    bench.store.games.change("test", game)
    person = AtBench(bench)
    person.choose("Test")
    return person


def leaf_through(person):
    pages = []
    while not pages or person.highlighted() != pages[-1][0]:
        body = [line.text for line in person.lines()[1:] if not line.highlighted]
        pages.append((person.highlighted(), " ".join(body)))
        person.turn(1)
    return " ".join(body for _, body in pages)


def test_a_house_rule_is_dealt_remembered_and_dropped(bench):
    person = at_game(bench, HOUSE)
    person.choose("House rules")
    assert person.highlighted().startswith("Usual rules")
    person.choose("Long hands")
    assert "Long hands Put 8 cards" in person.sees()
    person.load(range(8))
    person.press()
    assert bench.sequence() == [1, 2] * 3
    person.choose("Menu", -1)
    person.choose("Empty the wheel", -1)
    bench.mechanism.landings.clear()
    person.cut_power()
    assert "Long hands" in person.reads_all()
    person.choose("House rules")
    assert person.highlighted().startswith("Long hands")
    person.choose("Usual rules")
    person.load(range(6))
    person.press()
    assert bench.sequence() == [2, 1]


def test_a_house_rule_that_was_never_dealt_is_forgotten(bench):
    person = at_game(bench, HOUSE)
    person.choose("House rules")
    person.choose("Long hands")
    person.choose("Other game")
    person.choose("Test")
    assert "Put 6 cards" in person.sees()


def test_how_to_play_is_whole_follows_the_option_and_is_there_in_play(bench):
    person = at_game(bench, HOUSE)
    person.choose("How to play")
    assert leaf_through(person) == HOUSE["about"]
    person.press()
    person.choose("House rules")
    person.choose("Long hands")
    person.load(range(8))
    person.press()
    person.choose("How to play")
    assert person.sees() == "Test Play all three. OK"
    assert "Play all three" not in str(bench.dealer.state.evening.record())


def test_a_game_without_a_text_says_so_and_offers_no_house_rules(bench):
    person = at_game(bench, profile("[{ cards = 1 }]", "2"))
    with pytest.raises(LookupError):
        person.turn_to("House rules")
    person.choose("How to play")
    assert "no how-to-play" in person.sees()


def test_every_built_in_game_comes_out_of_the_packed_file_with_its_text(bench):
    write_files(Path(firmware.GAMES_DIR), firmware.builtin_game_files())
    games = bench.store.games
    for game in builtin_games():
        assert games.load(game["id"]) == firmware.for_machine(game)
        texts = games.load_texts(game["id"])
        for option in ["", *(each["id"] for each in game.get("option", []))]:
            for players in game["players"]:
                rules = Game(game, players, option)
                assert _about(texts, rules) == rules.about
        for language in ("en", "de"):
            assert font.UNKNOWN not in font.legible(in_language(game["about"], language)), game[
                "id"
            ]
    assert (games.load("nothing"), games.is_builtin("nothing")) == (None, False)


def test_damage_to_one_packed_game_is_reported_and_spares_the_others(bench):
    files = firmware.builtin_game_files()
    files = {name: data.replace(b'"id":"durak"', b'"id":"dvrak"') for name, data in files.items()}
    write_files(Path(firmware.GAMES_DIR), files)
    assert bench.store.games.load("durak") is None
    assert [notice["code"] for notice in bench.store.notices] == ["file_damaged"]
    assert bench.store.games.load("whist")["id"] == "whist"


@pytest.mark.parametrize("folds", [True, False])
def test_only_a_folding_game_offers_fold(bench, folds):
    more = f"folds = {str(folds).lower()}\n" + STAGE.format("{ cards = 1 }")
    person = at_game(bench, profile("[{ cards = 1 }]", "2", more=more))
    person.load(range(12))
    person.press()
    person.turn(1)
    assert person.highlighted() == ("Fold" if folds else "Next hand")


def test_a_shoe_asks_for_no_cards_until_it_runs_low(bench):
    person = at_game(bench, profile("[{ cards = 2 }]", "2", more="reshuffle_below = 6"))
    person.load(range(12))
    person.press()
    assert "The shoe goes on" in person.sees()
    person.choose("Change dealer")
    person.press()
    assert "Load nothing: 8 cards" in person.sees()
    person.choose("Deal")
    assert len(bench.mechanism.landings) == 8
    assert "Last hand of this shoe" in person.sees()
    person.choose("Change dealer")
    person.press()
    assert "Put the 8 played cards" in person.sees()


def test_a_large_deck_is_asked_for_by_the_trayful_and_its_rest_is_named(bench):
    person = at_game(bench, profile("[{ cards = 2 }]", "2", 30, STAGE.format("{ cards = 1 }")))
    assert "Put about 16 of the 30 cards" in person.sees()
    person.press()
    helpers = Helpers(bench, range(30))
    helpers.follow()
    assert f"Keep the {len(helpers.aside)} set aside" in person.sees()
    person.choose("Change dealer")
    person.press()
    outside = len(helpers.aside) + len(helpers.on_table())
    assert f"{outside} cards" in person.reads_all()
    assert "set aside are among them" in person.reads_all()


def test_added_cards_are_kept_out_and_asked_for_in_the_games_words(bench):
    deal = '[{ cards = 1 }, { load = 2, say = "The bombs" }, { to = "stock", cards = "rest" }]'
    person = at_game(bench, profile(deal, "2", 6))
    assert "2 more are added later" in person.sees()
    person.load(range(6))
    person.press()
    assert "Put 2 added cards in the tray The bombs" in person.sees()
    person.load([6, 7])
    person.press()
    assert bench.sequence() == [1, 2] + ["stock"] * 6


def test_seats_with_no_room_for_their_spots_are_explained(bench):
    deal = '[{ spot = "a", cards = 3, spread = true }, { spot = "b", cards = 3, spread = true }]'
    bench.store.change_seats(4, {"seats": [[180 + 4 * n, 350] for n in range(4)], "piles": []})
    person = at_game(bench, profile(deal, "4", 24, 'spots = ["a", "b"]'))
    person.press()
    assert "Move the seats apart" in person.reads_all()


def test_the_last_pile_can_be_moved(bench):
    person = AtBench(bench)
    person.choose("Settings", -1)
    person.choose("Seats", -1)
    person.pick(10)
    person.choose(f"Pile {MAX_PILES}", -1)
    person.press()
    person.pick(45)
    person.choose("Save")
    assert bench.store.seats["10"]["piles"][MAX_PILES - 1][1] == 450


def test_each_word_of_a_piles_own_name_has_a_capital():
    assert Words("en").place("omas übriges töpfchen 2") == "Omas Übriges Töpfchen 2"


def test_a_numbered_pile_is_translated():
    assert [Words("de").place(name) for name in ("column 12", "musik 2", "7")] == [
        "Spalte 12",
        "Musik 2",
        "7",
    ]
