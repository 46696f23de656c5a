"""Where the firmware's files are, in a checkout or an installed wheel."""

import struct
import zlib
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import cardwheel_fw
from cardwheel.profiles import builtin_games
from cardwheel_fw.store import index, records
from cardwheel_fw.store.records import PACKED, TEXTS

PACKAGE_DIR = Path(cardwheel_fw.__file__).parent
GAMES_DIR = "app/games"  # in the machine's flash
_WINDOW_BITS = 11  # the board needs a buffer of 2 KiB to read a compressed text


def main_script() -> Path:
    in_wheel = PACKAGE_DIR / "main.py"
    return in_wheel if in_wheel.exists() else PACKAGE_DIR.parent / "main.py"


@cache
def builtin_game_files() -> dict[str, bytes]:
    """The built-in games as the machine stores them, by name within GAMES_DIR."""
    games, parts = builtin_games(), {}
    for game in games:
        parts[game["id"]] = records.pack("game", for_machine(game))
        texts = records.pack("game", _only_about(game))
        parts[game["id"] + TEXTS] = zlib.compress(texts, 9, _WINDOW_BITS)
    return {PACKED: packed(parts), index.FILE_NAME: index_file(games)}


def packed(parts: dict[str, bytes]) -> bytes:
    """One file, in the form that the firmware's mounting.py describes."""
    row = struct.Struct(">II")
    starts = accumulate(map(len, parts.values()), initial=2 + row.size * len(parts))
    table = b"".join(
        row.pack(zlib.crc32(name.encode()), start)
        for name, start in zip(parts, starts, strict=False)
    )
    return struct.pack(">H", len(table)) + table + b"".join(parts.values())


def index_file(games: list[dict[str, Any]]) -> bytes:
    return b"".join(records.sealed("index", sorted(map(index.line_for, games))))


def for_machine(profile: dict[str, Any]) -> dict[str, Any]:
    """Without the how-to-play, which no deal needs."""
    return _filtered(profile, lambda key: key != "about")


def _only_about(profile: dict[str, Any]) -> dict[str, Any]:
    return _filtered(profile, lambda key: key in ("about", "with", "for", "option", "id", "set"))


def _filtered(keys: dict[str, Any], is_kept: Callable[[str], bool]) -> dict[str, Any]:
    """Within its variants and options too."""
    kept = {key: value for key, value in keys.items() if is_kept(key)}
    for key in kept.keys() & {"with", "option"}:
        kept[key] = [_filtered(section, is_kept) for section in kept[key]]
    if "set" in kept:
        kept["set"] = _filtered(kept["set"], is_kept)
    return kept
