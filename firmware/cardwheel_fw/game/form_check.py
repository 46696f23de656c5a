"""Finds a compiled profile's tables, and checks what holds them together."""

from cardwheel_fw.contract.checks import Invalid, is_int, mapping, quoted, whole_number
from cardwheel_fw.contract.kinds import counted, items
from cardwheel_fw.contract.limits import MAX_OPTIONS, MAX_PLAYERS, NO_OPTION, check_id

from .key_paths import place_in_words
from .text_check import NAME_CHARS, check_line, check_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json, KeyPath

    Table = tuple[KeyPath, Json]

FORMAT = 1
MAX_ALIASES = 8

VARIANT_KEYS = (
    "name", "deck", "deal", "deck_note", "then", "about", "direction", "next_dealer",
    "dealer_question", "sit_out", "folds", "reshuffle_below", "piles", "spots", "rounds", "score",
    "stage", "first_hand",
)  # fmt: skip
SHARED_KEYS = ("players", "format", "aliases", "with", "option")
ALL_EVENING_KEYS = ("name", "about", "rounds", "score", "reshuffle_below", "first_hand")


def tables_of(profile: object) -> "list[Table]":
    """All of them, with their paths. Their values are left to the other checks."""
    if isinstance(profile, dict):
        _check_format(profile.get("format", FORMAT))
    required = ("id", "name", "players", "deck", "deal")
    keys = mapping((), "the profile", profile, VARIANT_KEYS + SHARED_KEYS + ("id",), required)
    check_id(keys["id"])
    _check_counts(("players",), keys["players"])
    for alias in items(("aliases",), "aliases", keys.get("aliases", []), 0, MAX_ALIASES):
        check_line(("aliases",), "an alias", alias, NAME_CHARS)
    tables: list[Table] = [((), keys)]
    tables += _variants((), keys, keys["players"]) + _options(keys)
    for path, table in list(tables):
        if "first_hand" in table:
            path += ("first_hand",)
            tables.append((path, _section(path, table["first_hand"], ALL_EVENING_KEYS)))
    return tables


def _check_format(version: "Any") -> None:
    if is_int(version) and version > FORMAT:
        cause = f"format {quoted(version)} needs a newer Cardwheel; update it"
        raise Invalid("newer_format", ("format",), cause)
    whole_number(("format",), "format", version, 1, FORMAT)


def _check_counts(path: "KeyPath", counts: "Any") -> None:
    for count in items(path, "players", counts, 1, MAX_PLAYERS):
        whole_number(path, "a player count", count, 1, MAX_PLAYERS)
    if counts != sorted(set(counts)):
        raise Invalid("out_of_order", path, "player counts must rise, each given once")


def _options(profile: "Json") -> "list[Table]":
    tables: list[Table] = []
    for entry in items(("option",), "option", profile.get("option", []), 0, MAX_OPTIONS):
        known = ("id", "name", "set", "with")
        option = mapping(("option",), "an option", entry, known, ("id", "set"))
        path = "option", str(option["id"])
        try:
            check_id(option["id"])
        except Invalid as error:
            error.path = ("option",)
            raise
        if option["id"] == NO_OPTION or any(path == other for other, _ in tables):
            raise Invalid(
                "repeated", path, f"the id {quoted(option['id'])} is taken; choose another"
            )
        mapping(path, "the option", option, known, ("name",))
        check_text(path + ("name",), "name", option["name"], NAME_CHARS)
        tables.append((path, _section(path, option["set"], ("name",))))
        tables += _variants(path, option, profile["players"])
    return tables


def _variants(holder_path: "KeyPath", holder: "Json", players: list[int]) -> "list[Table]":
    tables: list[Table] = []
    covered: dict[int, str] = {}
    with_path = holder_path + ("with",)
    for entry in items(with_path, "with", holder.get("with", []), 0, MAX_PLAYERS):
        variant = mapping(with_path, "a variant", entry, ("for", "set"), ("for", "set"))
        _check_counts(with_path, variant["for"])
        path = holder_path + _variant_path(variant["for"])
        for count in variant["for"]:
            if count not in players:
                raise Invalid("conflict", path, f"players does not allow {count}; add it there")
            if count in covered:
                cause = covered[count] + " covers " + counted(count, "player") + " too; keep one"
                raise Invalid("repeated", path, cause)
            covered[count] = place_in_words(path)
        tables.append((path, _section(path, variant["set"], ())))
    return tables


def _variant_path(counts: list[int]) -> "KeyPath":
    if len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1:
        return "with", f"{counts[0]}-{counts[-1]}"
    return "with", ",".join(str(count) for count in counts)


def _section(path: "KeyPath", value: object, barred: "tuple[str, ...]") -> "Json":
    keys = mapping(path, "this section", value, VARIANT_KEYS + SHARED_KEYS)
    for key in SHARED_KEYS + barred:
        if key in keys:
            cause = f"{key} is for the whole game; move it above this header"
            raise Invalid("misplaced_key", path, cause, key)
    return keys
