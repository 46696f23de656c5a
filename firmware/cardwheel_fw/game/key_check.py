"""Checks each of the keys that a section of a profile may replace, except for its steps."""

from cardwheel_fw.contract.checks import Invalid, quoted, whole_number
from cardwheel_fw.contract.kinds import flag, items, one_of
from cardwheel_fw.contract.limits import MAX_DECK, MAX_PILES, MAX_PLAYERS, MAX_ROUNDS, MAX_SPOTS

from .place import IN_FRONT, STOCK
from .score_check import check_score
from .seating import SEAT_WORDS
from .text_check import (
    ABOUT_CHARS,
    HINT_CHARS,
    NAME_CHARS,
    PILE_CHARS,
    QUESTION_CHARS,
    check_hints,
    check_line,
    check_text,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import KeyPath

    from .form_check import Table

TEXT_LIMITS = {
    "name": NAME_CHARS, "deck_note": HINT_CHARS, "about": ABOUT_CHARS,
    "dealer_question": QUESTION_CHARS,
}  # fmt: skip


def check_keys(tables: "list[Table]") -> None:
    for path, keys in tables:
        for key in sorted(keys):
            _check_key(path + (key,), key, keys[key])


def _check_key(path: "KeyPath", key: str, value: "Any") -> None:
    if key in TEXT_LIMITS:
        check_text(path, key, value, TEXT_LIMITS[key])
    elif key == "then":
        check_hints(path, key, value)
    elif key in ("deck", "reshuffle_below"):
        whole_number(path, key, value, 2 if key == "deck" else 0, MAX_DECK)
    elif key == "folds":
        flag(path, key, value)
    elif key == "direction":
        one_of(path, key, value, ("clockwise", "counterclockwise"))
    elif key == "next_dealer":
        one_of(path, key, value, ("next", "same", "ask"))
    elif key == "sit_out":
        for place in items(path, key, value, 0, MAX_PLAYERS):
            if isinstance(place, str):
                one_of(path, key, place, ("dealer",))
            else:
                whole_number(path, "a place", place, 1, MAX_PLAYERS)
    elif key == "piles":
        _check_names(path, "pile", value, MAX_PILES, SEAT_WORDS + (STOCK,))
    elif key == "spots":
        _check_names(path, "spot", value, MAX_SPOTS, (IN_FRONT,))
    elif key == "rounds":
        for size in items(path, key, value, 0, MAX_ROUNDS):
            whole_number(path, "a round's hand size", size, 1, MAX_DECK)
    elif key == "score":
        check_score(path, value)


def _check_names(
    path: "KeyPath", kind: str, names: "Any", most: int, taken: "tuple[str, ...]"
) -> None:
    for name in items(path, kind + "s", names, 0, most):
        check_line(path, f"a {kind}'s name", name, PILE_CHARS)
        if not name or name in taken:
            raise Invalid("bad_name", path, f"a {kind} cannot be called {quoted(name)}; rename it")
        if names.count(name) > 1:
            raise Invalid("repeated", path, f"two {kind}s are called {quoted(name)}; rename one")
