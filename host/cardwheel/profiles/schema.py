"""A JSON Schema for a profile's TOML, so that editors complete and check it.

It knows the tidy spelling of each key and value. It cannot count cards: that is left to the check.
It keeps to keywords that draft 4 has too, since some TOML editors know no later ones.
"""

from typing import Any

from cardwheel_fw.contract import limits
from cardwheel_fw.game.form_check import (
    ALL_EVENING_KEYS,
    FORMAT,
    MAX_ALIASES,
    SHARED_KEYS,
    VARIANT_KEYS,
)
from cardwheel_fw.game.place import STOCK
from cardwheel_fw.game.score_check import MAX_STEP_POINTS, MAX_TARGET_POINTS
from cardwheel_fw.game.seating import SEAT_WORDS
from cardwheel_fw.game.step_check import CARD_WORDS, LOAD_KEYS, MAX_STAGES, MAX_STEPS
from cardwheel_fw.game.text_check import (
    ABOUT_CHARS,
    HINT_CHARS,
    NAME_CHARS,
    PILE_CHARS,
    QUESTION_CHARS,
)

Schema = dict[str, Any]

_COUNT = "([1-9]|10)"
_COUNTS = rf"^ *{_COUNT}( *(-|,|\.\.|to|or) *{_COUNT})* *$"
_RUN = r"^ *[1-9][0-9]*( *(-|,|\.\.\.?) *[1-9][0-9]*)* *$"
_NOT_IF_SHORT = ("load", "if_short", "question", "min", "max", "default")
_FLAG = {"type": "boolean"}
_NAMES = "{dealer}, {first}, {second}, {third} and {chosen} become a player's name."


def profile_schema() -> Schema:
    """Each key of a game is defined once, and the sections refer to those that they may have."""
    step_keys = _step_keys()
    # Which keys go together is for the check to say. This much gives editors one table to complete.
    needs: Schema = {key: ["cards"] for key in step_keys if key not in ("cards", *LOAD_KEYS)}
    needs["say"] = {"minProperties": 2}
    keys = _game_keys(_table(step_keys) | {"dependencies": needs, "minProperties": 1})

    def section(names: tuple[str, ...], *required: str) -> Schema:
        properties = {name: _described(keys[name]["description"], _ref(name)) for name in names}
        return _table(properties, *required)

    plain = {key: step_keys[key] for key in step_keys if key not in _NOT_IF_SHORT}
    plain["cards"] = plain["cards"] | _either(_number(1), _words("rest", "round"))
    definitions = keys | {
        "if_short": _table(plain, "cards"),
        "for_players": section(VARIANT_KEYS),
        "for_first_hand": section(tuple(k for k in VARIANT_KEYS if k not in ALL_EVENING_KEYS)),
        "for_option": section((*VARIANT_KEYS, "with"), "name"),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Cardwheel profile",
        "description": "How a card game is dealt. `cardwheel profile check` also counts its cards.",
        **section(VARIANT_KEYS + SHARED_KEYS, "name", "players", "deck", "deal"),
        "definitions": definitions,
    }


def _game_keys(step: Schema) -> dict[str, Schema]:
    seat = _number(1, limits.MAX_PLAYERS)
    name = _either(*_text(NAME_CHARS, 1)["anyOf"], {"type": "integer"})
    stage = {
        "name": ("What the screen calls this stage.", name),
        "deal": ("This stage's steps.", _ref("deal")),
        "repeat": ("Offer this stage again and again, until it is skipped.", _FLAG),
    }
    team = _either(_list(seat, 1, limits.MAX_PLAYERS), _matching("^[0-9]+( *[,+] *[0-9]+)+$"))
    score = {
        "target": ("The game ends when a total reaches this.", _number(1, MAX_TARGET_POINTS)),
        "wins": ("Whether the most or the fewest points win.", _words("most", "fewest")),
        "teams": (
            "Seats that score together: [[1, 3], [2, 4]].",
            _list(team, 1, limits.MAX_PLAYERS),
        ),
        "step": ("The points for each click of the knob.", _number(1, MAX_STEP_POINTS)),
    }
    keys = {
        "name": ("The name in the menu.", name),
        "players": (
            'How many can play: 4, [2, 4] or "2-6".',
            _one_or_more(_either(seat, _matching(_COUNTS)), 1, limits.MAX_PLAYERS),
        ),
        "deck": ("How many cards you load. They may be more than the wheel holds.", _number(2)),
        "deal": ("The steps of the opening deal.", _one_or_more(step, 1, MAX_STEPS)),
        "format": ("The version of this file format.", _number(1, FORMAT)),
        "aliases": (
            "Other names by which commands find the game.",
            _one_or_more(_label(NAME_CHARS, 0), 0, MAX_ALIASES),
        ),
        "deck_note": ("Tells the players which cards to load.", _text(HINT_CHARS)),
        "then": (f"Shown after the deal. A list goes round with the hands. {_NAMES}", _hints()),
        "about": ("How to play.", _text(ABOUT_CHARS)),
        "direction": (
            "Clockwise starts at the dealer's left.",
            _words("clockwise", "counterclockwise", "anticlockwise"),
        ),
        "next_dealer": ("Who deals the next hand.", _words("next", "same", "ask")),
        "dealer_question": ('The words of next_dealer = "ask".', _text(QUESTION_CHARS)),
        "sit_out": (
            'Who gets no cards: "dealer", or places in the direction of play from the dealer.',
            _one_or_more(_either(_words("dealer"), seat), 0, limits.MAX_PLAYERS),
        ),
        "folds": ("Seats may fold between stages. Only the opening deal must then fit.", _FLAG),
        "reshuffle_below": (
            "Deal hand after hand from the wheel, until fewer cards than this are left.",
            _number(0),
        ),
        "piles": (
            "The names of piles on the table. The stock always exists.",
            _one_or_more(_line(PILE_CHARS, 1), 0, limits.MAX_PILES),
        ),
        "spots": (
            "The names of places that each seat has beside its hand.",
            _one_or_more(_label(PILE_CHARS, 1), 0, limits.MAX_SPOTS),
        ),
        "rounds": (
            'Each round\'s hand size, for cards = "round": a list, or a run such as "10..1..10".',
            _one_or_more(_either(_number(1), _matching(_RUN)), 0, limits.MAX_ROUNDS),
        ),
        "score": ("How the game is scored.", _table(_all_described(score))),
        "stage": (
            "A later deal in the same hand, which waits for the Deal button.",
            _one_or_more(_table(_all_described(stage), "name", "deal"), 0, MAX_STAGES),
        ),
        "first_hand": ("Replaces keys for an evening's first hand.", _ref("for_first_hand")),
        "with": (
            'Replaces keys for some player counts: [with.6], [with.5-8] or [with."3,5"].',
            _named_tables(_COUNTS, "for_players", limits.MAX_PLAYERS),
        ),
        "option": (
            "A house rule that replaces keys when it is chosen: [option.no-jokers].",
            _named_tables("[A-Za-z0-9]", "for_option", limits.MAX_OPTIONS),
        ),
    }
    return _all_described(keys)


def _step_keys() -> dict[str, Schema]:
    to = _either(_words(*SEAT_WORDS, STOCK), _line(NAME_CHARS))
    keys = {
        "to": (
            "Who gets the cards: seats, a pile, or a list of these. By default, each player.",
            _one_or_more(to, 1, len(SEAT_WORDS) + limits.MAX_PILES + 1),
        ),
        "spot": ("Which of a seat's spots gets the cards.", _label(PILE_CHARS, 0)),
        "cards": (
            'How many each receiver gets: a number, the "rest", this "round"\'s, or "ask".',
            _either(_number(1), _words(*CARD_WORDS)),
        ),
        "load": ("Asks for so many more cards. Only say may go with it.", _number(1)),
        "min": ('The fewest that may be asked for with "ask".', _number(0)),
        "max": ('The most that may be asked for with "ask".', _number(1)),
        "default": ('The number at which the question of "ask" starts.', _number(0)),
        "packet": ("How many cards a receiver gets at a time.", _number(1)),
        "face": ("With up, the players are asked to turn these cards over.", _words("down", "up")),
        "spread": ("Lays the cards side by side. A later spread continues the row.", _FLAG),
        "blind": ("The cards are played unseen, so their order is always random.", _FLAG),
        "optional": ("Skips this step when too few cards are left.", _FLAG),
        "question": ('The words for "chosen", "others" or "ask".', _text(QUESTION_CHARS)),
        "say": (f"Shown when the deal ends. A list goes round with the hands. {_NAMES}", _hints()),
        "if_short": ("The step to deal instead when too few cards are left.", _ref("if_short")),
    }
    return _all_described(keys)


def _all_described(keys: dict[str, tuple[str, Schema]]) -> dict[str, Schema]:
    return {key: _described(*entry) for key, entry in keys.items()}


def _described(description: str, schema: Schema) -> Schema:
    return {"description": description, **schema}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _table(properties: dict[str, Schema], *required: str) -> Schema:
    table = {"type": "object", "properties": properties, "additionalProperties": False}
    return table | ({"required": list(required)} if required else {})


def _named_tables(pattern: str, definition: str, most: int) -> Schema:
    return {
        "type": "object",
        "patternProperties": {pattern: _ref(definition)},
        "additionalProperties": False,
        "maxProperties": most,
    }


def _either(*schemas: Schema) -> Schema:
    """A list or a table is one schema, since some editors blame all of an anyOf for one fault."""
    parts = [part for schema in schemas for part in schema.get("anyOf", [schema])]
    types = [part["type"] for part in parts]
    if types == ["array", "object"]:
        return {**parts[0], **parts[1], "type": types}
    return {"anyOf": parts}


def _list(entry: Schema, fewest: int, most: int) -> Schema:
    return {"type": "array", "items": entry, "minItems": fewest, "maxItems": most}


def _one_or_more(entry: Schema, fewest: int, most: int) -> Schema:
    return _either(_list(entry, fewest, most), entry)


def _number(lowest: int, highest: int = limits.MAX_DECK) -> Schema:
    return {"type": "integer", "minimum": lowest, "maximum": highest}


def _words(*words: str) -> Schema:
    return {"type": "string", "enum": list(words)}


def _matching(pattern: str) -> Schema:
    return {"type": "string", "pattern": pattern}


def _line(most_chars: int, fewest_chars: int = 0) -> Schema:
    return {"type": "string", "minLength": fewest_chars, "maxLength": most_chars}


def _label(most_chars: int, fewest_chars: int) -> Schema:
    return _either(_line(most_chars, fewest_chars), {"type": "integer"})


def _by_language(version: Schema) -> Schema:
    table = _table(
        {"en": _described("In English.", version), "de": _described("In German.", version)}
    )
    return table | {"patternProperties": {"^[a-z]{2}$": version}, "minProperties": 1}


def _text(most_chars: int, fewest_chars: int = 0) -> Schema:
    line = _line(most_chars, fewest_chars)
    return _either(line, _by_language(line))


def _hints() -> Schema:
    line = _line(HINT_CHARS)
    return _either(
        line,
        _list(_text(HINT_CHARS), 1, limits.MAX_ROUNDS),
        _by_language(_one_or_more(line, 1, limits.MAX_ROUNDS)),
    )
