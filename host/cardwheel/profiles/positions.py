"""Finds the line on which a key or a list's entry was typed.

Neither tomllib nor tomlkit keeps positions. But the beginning of a file is valid TOML too, once its
open brackets are closed. So a bisection finds the shortest beginning that has the key.
"""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from cardwheel.profiles.normalise import is_typed_form
from cardwheel.profiles.outline import split

KeyPath = tuple[str | int, ...]

_CLOSERS = {"[": "]", "{": "}"}


def line_of(path: KeyPath, text: str) -> int:
    """The line of this key of the compiled profile, or else of the nearest table that holds it."""
    typed_path = _as_typed(path, tomllib.loads(text))
    cuts = list(_cuts(text))

    def is_within(cut: tuple[int, str]) -> bool:
        end, closers = cut
        return _has(tomllib.loads(text[:end] + closers), typed_path)

    first = bisect_left(cuts, True, key=is_within)
    return text.count("\n", 0, cuts[first - 1][0]) + 1 if first else 1


def lines_of_entry(path: KeyPath, text: str) -> slice:
    """All the lines of a list's entry, counted from 0, with the comments directly above it."""
    entry: Any = tomllib.loads(text)
    for key in _as_typed(path, entry):
        entry = entry[key]
    *_, (last_key, _) = paths_in(entry, path)
    start, last = line_of(path, text) - 1, line_of(last_key, text) - 1
    lines, depths, line, counted_to = text.split("\n"), {0: 0}, 0, 0
    for at, closers in _cuts(text):
        line, counted_to = line + text.count("\n", counted_to, at), at
        depths.setdefault(line, len(closers))
    stop = next((n for n in depths if n > last and depths[n] <= depths[start]), len(lines))
    while stop > start and not lines[stop - 1].strip():
        stop -= 1
    while start - 1 in depths and lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return slice(start, stop)


def paths_in(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Every table, list and value, with its path."""
    yield path, value
    if isinstance(value, dict | list):
        for key, entry in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(entry, (*path, key))


def _cuts(text: str) -> Iterator[tuple[int, str]]:
    """Each start of a line that is outside any text, and the brackets that are open there."""
    code, texts = split(text)
    start, closers = 0, ""
    for stretch, between in zip(code, [*texts, ""], strict=True):
        for mark in re.finditer(r"[][{}]|\n\s*", stretch):
            if mark[0] in _CLOSERS:
                closers = _CLOSERS[mark[0]] + closers
            elif mark[0] in "]}":
                closers = closers[1:]
            else:
                yield start + mark.end(), closers
        start += len(stretch) + len(between)
    yield len(text), ""


def _as_typed(path: KeyPath, value: Any, table: str | int = "") -> KeyPath:
    """As much of the path as the file has, in the file's own spelling and shape."""
    if not path:
        return ()
    key, *rest = path
    if isinstance(key, int) and isinstance(value, list):
        return (key, *_as_typed(tuple(rest), value[key])) if key < len(value) else ()
    if not isinstance(value, dict):
        return ()
    if isinstance(key, int):
        # One table stands for a list of one, and `then.en = [...]` for a list of texts.
        is_by_language = rest and table in ("then", "say")
        return _as_typed((rest[0], key) if is_by_language else tuple(rest), value)
    found = [
        (typed, *_as_typed(tuple(rest), entry, key))
        for typed, entry in value.items()
        if is_typed_form(typed, key, table)
    ]
    return max(reversed(found), key=len, default=())  # of two alike, the later is the mistake


def _has(value: Any, path: KeyPath) -> bool:
    for key in path:
        if key not in (range(len(value)) if isinstance(value, list) else value):
            return False
        value = value[key]
    return True
