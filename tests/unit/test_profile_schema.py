"""The JSON Schema accepts what the check accepts, and refuses each fault of form that it does."""

import copy
import json
import random
import re
import tomllib
from functools import reduce
from operator import getitem

from jsonschema import Draft4Validator, Draft7Validator

from cardwheel.profiles.catalog import GAMES_DIR
from cardwheel.profiles.normalise import normalise_profile
from cardwheel.profiles.positions import paths_in
from cardwheel.profiles.schema import profile_schema
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.game.form_check import SHARED_KEYS, VARIANT_KEYS
from cardwheel_fw.game.profile import well_formed_tables
from cardwheel_fw.game.score_check import SCORE_KEYS
from cardwheel_fw.game.step_check import STAGE_KEYS, STEP_KEYS
from random_profiles import accepted_profiles
from support import ROOT, cli

SCHEMA = profile_schema()
VALIDATOR = Draft7Validator(SCHEMA)
KEYS = (*VARIANT_KEYS, *SHARED_KEYS, *STEP_KEYS, *STAGE_KEYS, *SCORE_KEYS)
EVERY_KEY = tomllib.loads("""
name = "Any"
format = 1
aliases = ["other"]
players = [2]
deck = 40
deck_note = { en = "A", de = "B" }
then = ["A"]
about = "A"
direction = "clockwise"
next_dealer = "ask"
dealer_question = "Who?"
sit_out = [1]
folds = true
reshuffle_below = 20
piles = ["a"]
spots = ["b"]
rounds = [1]
score = { target = 5, wins = "most", teams = [[1, 2]], step = 1 }
deal = [
  { to = ["each"], spot = "b", cards = 1, packet = 1, face = "up", spread = true, blind = true },
  { cards = "ask", min = 0, max = 324, default = 324, question = "How?", optional = true },
  { load = 1, say = "A" },
  { cards = 1, if_short = { cards = 1 } },
]
stage = [{ name = "A", repeat = true, deal = [{ cards = 1 }] }]
first_hand = { deck = 40 }
with.2 = { deck = 40 }
option.a = { name = "A" }
""")
# Each limit, and what lies just beyond it.
NUMBERS = [n + more for n in (-1, 1, 10, 324, 1000, 99999) for more in (0, 1)]
TEXTS = ["x" * (n + more) for n in (0, 16, 40, 60, 200, 2000) for more in (0, 1)]
VALUES = [*NUMBERS, *TEXTS, 1.5, True, [], {}, [[]], {"en": "x"}, {"english": "x"}, {"en": 1}]


def refusal(typed):
    """Of its form. A schema cannot count cards."""
    try:
        well_formed_tables({**normalise_profile(typed), "id": "any"})
    except Invalid as error:
        return error
    return None


def changed(typed, path, value):
    """None takes the key out."""
    typed = copy.deepcopy(typed)
    holder = reduce(getitem, path[:-1], typed)
    if value is None:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return typed


def mistakes():
    good_values = {path[-1]: value for path, value in paths_in(EVERY_KEY) if path}
    for path, value in paths_in(EVERY_KEY):
        if path:
            yield from ((path, other) for other in [*VALUES, None])
        if isinstance(value, dict):
            yield from (((*path, key), good_values[key]) for key in KEYS if key not in value)
        if isinstance(value, list) and path != ("players",):  # whose repeats count once
            yield from ((path, value[:1] * n) for n in (7, 9, 11, 13, 17, 20, 65))


def test_the_command_prints_a_schema_that_older_editors_can_read_too():
    assert json.loads(cli("profile", "schema").stdout) == SCHEMA
    Draft7Validator.check_schema(SCHEMA)
    Draft4Validator.check_schema(SCHEMA)


def test_it_describes_just_the_keys_that_there_are():
    tables = [keys for path, keys in paths_in(SCHEMA) if path[-1:] == ("properties",)]
    assert {key for keys in tables for key in keys} == {*KEYS, "en", "de"}
    assert all(schema["description"] for keys in tables for schema in keys.values())


def test_good_profiles_pass():
    pages = [(ROOT / "docs" / name).read_text("utf-8") for name in ("profiles.md", "tutorial.md")]
    texts = re.findall(r"^```toml\n(.*?)^```", "".join(pages), re.DOTALL | re.MULTILINE)
    texts = [text for text in texts if not text.startswith("# the end of")]
    texts += [path.read_text("utf-8") for path in GAMES_DIR.glob("*.toml")]
    for typed in [*map(tomllib.loads, texts), *(typed for typed, _ in accepted_profiles(30))]:
        VALIDATOR.validate(typed)


def test_schema_and_check_agree_on_profiles_with_one_change():
    assert refusal(EVERY_KEY) is None
    verdicts = []
    for path, value in random.Random(1).sample(list(mistakes()), 600):
        typed = changed(EVERY_KEY, path, value)
        error = refusal(typed)
        # These compare one key with another, or need the whole file's size.
        if error and (
            error.code in ("conflict", "repeated", "too_large") or "default" in error.path
        ):
            continue
        only_that_key = {key: typed[key] for key in {*SCHEMA["required"], path[0]} & typed.keys()}
        assert VALIDATOR.is_valid(only_that_key) == (error is None), (path, value, str(error))
        verdicts.append(error is None)
    assert 50 < sum(verdicts) < len(verdicts) - 50
