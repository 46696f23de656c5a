"""Changing one key of a profile's text, as the editor's form does."""

import tomllib

import pytest

from cardwheel.profiles import compile_profile
from cardwheel.profiles.editing import (
    CannotEdit,
    with_default,
    with_entry,
    with_header,
    with_swapped,
    with_value,
)
from cardwheel.profiles.template import builtin_source

TEXT = """\
# Grandma's game
name = "Pairs"   # as she called it
players = "2-4"
deck = 32
then.en = "Go" # short
deal = [
  { to = "each", cards = 3 }, # hands
  { to = "dealer", cards = 1 }, # one more
]

[with.3-4] # crowded
deck = 52

[[with.3-4.stage]]
name = "Draw"
deal = [{ cards = 1 }]
"""


def compiled(text):
    return compile_profile(text.encode(), "pairs.toml")


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (("name",), 'Say "Pairs"', '"Pairs"', r'"Say \"Pairs\""'),
        (("deal", 0, "cards"), 5, "cards = 3", "cards = 5"),
        (("deal", 0, "face"), "up", "cards = 3", 'cards = 3, face = "up"'),
        (("deal", 0, "to"), None, 'to = "each", ', ""),
        (("then", "en"), "Now", '"Go"', '"Now"'),
        (("with", "3-4", "deck"), 36, "52", "36"),
        (("folds",), None, "", ""),
    ],
)
def test_nothing_changes_but_the_value(path, value, old, new):
    assert with_value(TEXT, path, value) == TEXT.replace(old, new)


def test_a_new_key_goes_above_the_first_header():
    assert compiled(with_value(TEXT, ("score", "target"), 50))["score"] == {"target": 50}


def test_a_step_takes_its_comment_along():
    assert '1 }, # one more\n  { to = "each", cards = 3 }, # hands' in with_swapped(
        TEXT, ("deal", 0), 1
    )


LAYOUTS = [
    ("deal = [\n{}{}]\n", "  # all\n  # first\n  { cards = 3 },\n", "  # more\n  { cards = 1 },\n"),
    ("deal = [\n{}\n{}  # end\n]\n", "  { cards = 3 }, # hands\n", "  # more\n  { cards = 1 },\n"),
    ("deal = [\n{}{}]", '  { cards = 3, say = """a\n# b""" },\n', '# c\n{ to = [\n"a",\n] },\n'),
    ("deck = 9\n\n{}\n{}\n# points\n[score]\n",
     "# hands\n[[deal]]\ncards = 3\n", "# more\n[[deal]]\ncards = 1\nface = 'up'\n"),
]  # fmt: skip


@pytest.mark.parametrize(("frame", "one", "two"), LAYOUTS)
def test_a_step_keeps_the_comments_above_it(frame, one, two):
    text = frame.format(one, two)
    assert with_swapped(text, ("deal", 0), 1) == frame.format(two, one)
    assert with_swapped(text, ("deal", 1), 0) == frame.format(two, one)
    longer = with_entry(text, ("deal", 1), {"cards": 7})
    assert longer.index(one) < longer.index("cards = 7") < longer.index(two)


def test_a_last_step_without_a_comma_takes_its_comments_along():
    text = "deal = [\n  { cards = 3 },\n  # more\n  { cards = 1 } # }\n]\n"
    assert with_swapped(text, ("deal", 1), 0) == (
        "deal = [\n  # more\n  { cards = 1 }, # }\n  { cards = 3 },\n]\n"
    )


@pytest.mark.parametrize("path", [("then",), ("deal", 1), ("with", "3-4"), ("name",)])
def test_comments_outlive_their_keys(path):
    text = with_value(TEXT, path, None)
    assert tomllib.loads(text) != tomllib.loads(TEXT)
    assert sorted(line.partition("#")[2] for line in text.splitlines() if "#" in line) == sorted(
        line.partition("#")[2] for line in TEXT.splitlines() if "#" in line
    )


def test_a_section_is_renamed_with_all_its_headers():
    assert with_header(TEXT, ("with", "3-4"), "2,4") == TEXT.replace("3-4", '"2,4"')


def test_a_section_is_not_renamed_over_another():
    with pytest.raises(CannotEdit):
        with_header(TEXT + "[with.2]\ndeck = 20\n", ("with", "3-4"), "2")


def test_a_default_leaves_what_is_there():
    assert with_default(TEXT, ("deck",), 99) == TEXT


def test_keys_are_found_however_they_were_spelt():
    text = 'Name = "X"\nplayers = 2\nDeck = 9\nNext-Dealer = "ask"\ndeal = { cards = 2 }\n'
    text = with_entry(with_value(text, ("next_dealer",), "same"), ("deal", 1), {"cards": 1})
    assert compiled(text)["next_dealer"] == "same"
    assert compiled(text)["deal"] == [{"cards": 2}, {"cards": 1}]


@pytest.mark.parametrize("path", [("deck", "more"), ("deal", 7, "cards"), ("name", 0, 0, "x")])
def test_a_path_that_does_not_fit_is_refused(path):
    with pytest.raises(CannotEdit):
        with_value(TEXT, path, 1)


@pytest.mark.parametrize("game", ["durak", "texas-holdem", "skat"])
def test_a_built_in_game_takes_a_stage_and_a_house_rule(game):
    before = compiled(text := builtin_source(game))
    stage = {"name": "More", "deal": [{"cards": 1, "optional": True}]}
    text = with_entry(text, ("stage", len(before.get("stage", []))), stage)
    after = compiled(with_value(text, ("option", "ours"), {"name": "Ours", "folds": True}))
    assert after.pop("stage") == [*before.pop("stage", []), stage]
    assert after.pop("option")[-1] == {"id": "ours", "name": "Ours", "set": {"folds": True}}
    assert after == {key: value for key, value in before.items() if key != "option"}
