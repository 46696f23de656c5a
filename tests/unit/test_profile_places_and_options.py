"""Spots, rows, loads, shoes, texts by hand and options: how they are read, refused and shown."""

import json
import re
from pathlib import Path

import pytest

from cardwheel.profiles import ProfileError, compile_profile
from support import ROOT, cli, cli_json

GAME = """\
name = "Club"
players = "2-4"
deck = 52
folds = true
piles = ["board"]
spots = ["blind", "open"]
then = ["Pass left", "Pass right"]
deal = [
  { spot = "blind", cards = 2, blind = true },
  { spot = "open", cards = 3, face = "up", spread = true },
  { load = 4, say = "Add the jokers" },
  { cards = 3 },
]

[[stage]]
name = "Last"
deal = [{ cards = 7, if_short = { to = "board", cards = 1, face = "up" } }]

[first_hand]
then = "{first} leads"

[option.short]
name = { en = "Short deck", de = "Kurzes Blatt" }
deck = 40

[option.short.with.4]
deck = 44

[option.shoe]
name = "Shoe"
deck = 104
reshuffle_below = 26
deal = [{ spot = "open", cards = 2 }, { spot = "blind", cards = 1 }]
"""
THEN = '["Pass left", "Pass right"]'
IF_SHORT = '{ to = "board", cards = 1, face = "up" }'


@pytest.fixture(autouse=True)
def _club_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club.toml").write_text(GAME, "utf-8")


def compiled(text):
    return compile_profile(text.encode(), "club.toml")


def shown(*options):
    return cli_json("profile", "show", "club.toml", *options)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("folds = true", 'Folds = "yes"'),
        ('spot = "open"', 'Spot = " Open"'),
        ("spread = true", "spread = True"),
        ("load = 4", 'load = "4"'),
        ("if_short", "if short"),
        ("[first_hand]", "[First Hand]"),
        ("reshuffle_below = 26", "reshuffle-below = 26.0"),
        ("[option.shoe]", '[Option."Shoe"]'),
    ],
)
def test_typing_does_not_change_them(clean, typed):
    assert compiled(GAME.replace(clean, typed)) == compiled(GAME)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "words"),
    [
        ("folds = true", "fold = true", 4, 'Did you mean "folds"?'),
        ("folds = true", "shoe = true", 4, "For a shoe, write reshuffle_below"),
        ("load = 4", "add = 4", 11, "write a step such as { load = 4 }"),
        ("{ cards = 3 }", '{ cards = 3, spot = "hand" }', 12, "leave spot out"),
        ("folds = true", "spread = true", 4, "It belongs inside a step's { braces }"),
        ('"blind", "open"]', '"blind"]', 10, '"open" is not listed in spots; add it there'),
        ('"open"]', '"open", 1, 2, 3, 4, 5]', 6, "the limit is 6. Take some out"),
        ("{ cards = 3 }", '{ cards = 3, to = "open" }', 12, 'write spot = "open"'),
        ("{ cards = 3 }", '{ cards = 3, to = "pot" }', 12, "Add it to piles, or use each,"),
        ("{ cards = 3 }", "{ cards = 3, zzz = 1 }", 12, "The keys here are to, spot, cards,"),
        ("{ cards = 3 }", "3", 12, "Write it in braces"),
        ("{ cards = 3 }", "{ cards = 10 }", 12, "needs 40, only 36 of 56 are left"),
        ("cards = 3, face", 'cards = "rest", face', 10, "write the number of cards"),
        ("load = 4,", "load = 4, cards = 1,", 11, "move cards to a step of its own"),
        ("load = 4", "load = 70", 3, "52 with 70 added must fit the wheel's 112 slots"),
        (IF_SHORT, "1", 17, "Write one step, as in if_short = {"),
        ('to = "board"', 'to = "bord"', 17, 'Did you mean "board"?'),
        (THEN, '[\n"Left",\n3]', 9, "then must be text in quotes, not 3"),
        (THEN, '{ en = ["a", "b"], de = ["a"] }', 7, "give each language one for every hand"),
        ("[first_hand]", "[first_hand]\nrounds = 3", 20, "rounds is for the whole game"),
        ("[first_hand]", "[first_hand]\ndeck = 10", 12, "in the first hand, 2 players x 3"),
        ("[first_hand]", "[first_hand.with.2]", 19, "as in [with.4.first_hand]"),
        ("[option.shoe]", "[option.none]", 29, 'the id "none" is taken'),
        ("[option.shoe]", '[option."短"]', 29, "an id is 1 to 32 of a-z"),
        ('name = "Shoe"', "", 29, "the option has no name"),
        ("with.4]", "with.5]", 26, "players does not allow 5"),
        ("deck = 44", "deck = 20", 12, "with the option short, 4 players x 3"),
        ("deck = 104", "deck = 208", 31, "a shoe of 208 must fit the wheel's 112 slots"),
        ("= 26", "= 2", 32, "the deal needs 6 cards; write at least that"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_has_its_line_and_its_remedy(clean, typed, line, words):
    with pytest.raises(ProfileError, match=rf"^club\.toml, line {line}\b.*{re.escape(words)}"):
        compiled(GAME.replace(clean, typed, 1))


def test_a_stage_that_runs_short_suggests_folding():
    text = GAME.replace("folds = true", "").replace(f", if_short = {IF_SHORT}", "")
    with pytest.raises(ProfileError, match=r"line 17, stage 1 .* write folds = true"):
        compiled(text)


def test_rows_without_room_name_the_number_of_players():
    text = 'name = "A"\nplayers = "2-10"\ndeck = 112\ndeal = [\n{ cards = 11, spread = true }]'
    with pytest.raises(ProfileError, match=r"line 5, step 1: with \d+ players, .* no room"):
        compiled(text)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "words"),
    [
        ('"open"]', '"open", "spare"]', 6, 'Give one spot = "spare"'),
        ("cards = 7", "cards = 1", 17, "if_short is never dealt"),
        ('spot = "blind", cards = 2', "cards = 2", 9, "Give them a spot"),
        ("{first}", "{First}", 20, "Did you mean {first}?"),
        ("{first}", "{youngest}", 20, "Names go in place of {dealer}, {first},"),
        ("{first}", "{chosen}", 20, 'no step here goes to "chosen"'),
        ('"Last"', '"For {dealer}"', 16, "only then, say and questions take names"),
        ('"{first} leads"', THEN, 20, "only the first text"),
        ("folds = true", "rounds = [2]", 7, "more texts than rounds"),
        ("deck = 44", "stage = []\nfolds = true", 28, "Add a [[stage]]"),
        ("[option.shoe]", '[option.a]\nname = "A"\n[option.shoe]', 29, "changes nothing"),
        ('"Shoe"', '{ en = "Short deck", de = "Kurzes Blatt" }', 30, "the menu has it twice"),
        ("folds = true", 'deck_note = "No jokers"', 24, "the same deck_note"),
        ('then = "{first} leads"', "deck = 52", 22, "Add [option.short.first_hand]"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_probable_mistake_gets_a_warning_with_its_line(clean, typed, line, words):
    Path("club.toml").write_text(GAME.replace(clean, typed, 1), "utf-8")
    result = cli("--json", "profile", "check", "club.toml")
    assert re.search(rf"club\.toml, line {line}: .*{re.escape(words)}", result.stderr)
    assert any(words in warning for warning in json.loads(result.stdout)["warnings"])


def test_check_lists_every_section_and_has_no_doubts():
    result = cli("profile", "check", "club.toml")
    assert result.stderr == ""
    assert result.stdout.splitlines()[1:] == [
        "[option.short] overrides: deck",
        "[option.short.with.4] overrides: deck",
        "[option.shoe] overrides: deck, reshuffle_below, deal",
        "[first_hand] overrides: then",
    ]


@pytest.mark.parametrize(
    ("hand", "dealer", "note"), [(1, 4, "Seat 1 leads"), (2, 1, "Pass right"), (3, 2, "Pass left")]
)
def test_show_follows_the_hands(hand, dealer, note):
    data = shown("--hand", hand)
    assert (data["dealer"], data["parts"][0]["notes"]) == (dealer, [note])
    assert data["parts"][0]["sequence"][0]["to"] == dealer % 4 + 1


def test_show_takes_an_option_by_id_or_name():
    assert [shown("-n", n, "--option", "short")["deck"] for n in (3, 4)] == [40, 44]
    assert shown("--option", "kurzes blatt")["option"] == "short"
    assert "Did you mean shoe?" in cli("profile", "show", "club.toml", "--option", "shoo").stderr


def test_show_has_the_places_the_loads_and_what_is_dealt_if_short():
    data = shown("-n", 4)
    own = [(p["spot"], p["cell"], p["cards"], p["face_up"]) for p in data["places"] if p["to"] == 1]
    assert own == [(None, 0, 3, 0), ("blind", 0, 2, 0), *(("open", n, 1, 1) for n in (1, 2, 3))]
    opening, last = data["parts"]
    assert opening["loads"] == [{"after": 20, "cards": 4, "note": "Add the jokers"}]
    assert (opening["inside"], [throw["to"] for throw in last["sequence"]]) == (24, ["board"])
    text = cli("profile", "show", "club.toml", "-n", 4).stdout
    assert "(all up to open in a row)\n  Load 4 cards more: Add the jokers\n  3 times" in text
    assert "too few, it deals 1 card face up to the board instead" in text


def test_show_asks_for_the_next_dealer_in_the_next_hands_names():
    asking = 'next_dealer = "ask"\ndealer_question = "Does {dealer} deal?"\n'
    Path("club.toml").write_text(asking + GAME, "utf-8")
    assert shown("-n", 2)["questions"] == ["For the next dealer: Does Seat 1 deal?"]


def test_seats_are_drawn_clockwise_from_the_catch_tray():
    lines = cli("profile", "show", "club.toml", "-n", 4).stdout.splitlines()

    def position(word):
        row, line = next((row, line) for row, line in enumerate(lines) if word in line)
        return row, line.index(word)

    middle_row, middle_column = position("machine")
    found = [position(f"Seat {seat}") for seat in (1, 2, 3, 4)]
    assert [(row > middle_row, column < middle_column) for row, column in found] == [
        (True, True), (False, True), (False, False), (True, False),
    ]  # fmt: skip


def test_the_references_drawing_is_what_show_prints():
    page = (ROOT / "docs/profiles.md").read_text("utf-8")
    Path("any.toml").write_text(re.search(r'name = "Blind and open".*?\n]\n', page, re.S)[0])
    printed = cli("profile", "show", "any.toml", "-n", 2).stdout
    drawing = re.search(r"for two players:\n\n```text\n(.*?)\n```", page, re.S)[1]
    assert [line for line in drawing.splitlines() if f"│ {line}" not in printed] == []
