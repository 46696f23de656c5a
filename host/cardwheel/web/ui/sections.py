"""A profile's keys as the editor's form shows them: by section, and even if some are wrong."""

import json
from collections.abc import Iterator
from typing import Any

from cardwheel.profiles.normalise import is_typed_form, normalise_profile
from cardwheel.profiles.positions import KeyPath
from cardwheel_fw.contract.checks import Invalid

Json = dict[str, Any]

_SECTION_KEYS = ("with", "option", "first_hand")


def sections_of(typed: Json) -> list[Json]:
    """Piles keep their capitals, since the form writes their names back into the text."""
    sections = list(_sections(typed, ()))
    spellings: dict[str, str] = {}
    for section in sections:
        piles = _at(typed, section["path"]).get("piles")
        for name in piles if isinstance(piles, list) else [piles]:
            if isinstance(name, str):
                spellings.setdefault(pile_id(name), name)
    return [section | {"keys": _respelt(section["keys"], spellings)} for section in sections]


def pile_id(name: object) -> str:
    """What all spellings of a pile's name have in common."""
    return str(_for_form("piles", [name])["piles"][0])


def _at(typed: Json, path: tuple[str, ...]) -> Json:
    return _at(typed[path[0]], path[1:]) if path else typed


def _respelt(value: Any, spellings: dict[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _respelt(entry, spellings, name) for name, entry in value.items()}
    if isinstance(value, list):
        return [_respelt(entry, spellings, key) for entry in value]
    return spellings.get(value, value) if key in ("piles", "to") else value


def _sections(typed: Json, path: tuple[str, ...]) -> Iterator[Json]:
    """The whole game first, then each table that replaces some of its keys."""
    keys: Json = {}
    for key, value in typed.items():
        if key not in _SECTION_KEYS:
            keys |= _for_form(key, value)
    is_variant = path[-2:-1] == ("with",)
    counts = _for_form("players", path[-1])["players"] if is_variant else None
    yield {"path": path, "keys": keys, "counts": counts}
    for key in _SECTION_KEYS:
        inner = typed.get(key)
        named = inner.items() if isinstance(inner, dict) else []
        tables = [((key,), inner)] if key == "first_hand" else [((key, n), t) for n, t in named]
        for own, table in tables:
            if isinstance(table, dict):
                yield from _sections(table, path + own)


def _for_form(key: str, value: Any) -> Json:
    """Each key by itself, so that one mistake leaves the others' fields working."""
    try:
        keys = {key: value} if key == "rounds" else normalise_profile({key: value})
    except Invalid:
        keys = {key: value}
    return dict(json.loads(json.dumps(keys, default=str), parse_constant=str))  # dates, and nan


def within(path: KeyPath, sections: list[Json]) -> tuple[int, KeyPath]:
    """The innermost section that has this key of the compiled profile, and the path from there."""

    def holds(own: KeyPath) -> bool:
        steps = zip(own, path, ("", *own), strict=False)
        return len(own) <= len(path) and all(is_typed_form(str(a), str(b), t) for a, b, t in steps)

    depths = {
        index: len(each["path"]) for index, each in enumerate(sections) if holds(each["path"])
    }
    index = max(depths, key=depths.__getitem__, default=0)
    return index, path[depths.get(index, 0) :]
