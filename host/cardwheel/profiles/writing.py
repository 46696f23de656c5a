"""A compiled profile as TOML again."""

from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import Table

from cardwheel_fw.game.form_check import VARIANT_KEYS
from cardwheel_fw.game.score_check import SCORE_KEYS
from cardwheel_fw.game.step_check import STEP_KEYS

# The device keeps no order of keys. Sections must come last.
_SECTIONS = ("stage", "first_hand", "with", "option")
_PLAIN_KEYS = ("format", "name", "aliases", "players", *VARIANT_KEYS, "repeat")
_ORDER = (*(key for key in dict.fromkeys(_PLAIN_KEYS) if key not in _SECTIONS), *_SECTIONS)


def profile_text(profile: dict[str, Any]) -> str:
    """Compiles to the same profile, given a file that is named after its id."""
    document = tomlkit.document()
    document.update(profile_table(profile))
    return tomlkit.dumps(document)


def profile_table(keys: dict[str, Any]) -> Table:
    table = tomlkit.table()
    present = [key for key in _ORDER if key in keys]
    for key in sorted(present, key=lambda key: key in _SECTIONS and keys[key] != []):
        table[key] = _written(key, keys[key])
    return table


def _written(key: str, value: Any) -> Any:
    if key == "first_hand":
        return profile_table(value)
    if key == "stage" and value:
        stages = tomlkit.aot()
        for stage in value:
            stages.append(profile_table(stage))
        return stages
    if key in ("with", "option"):
        sections = tomlkit.table(is_super_table=bool(value))
        for entry in value:
            header = entry["id"] if key == "option" else ",".join(map(str, entry["for"]))
            sections[header] = profile_table(entry | entry["set"])
        return sections
    written = _inline(value, SCORE_KEYS if key == "score" else STEP_KEYS)
    if key in ("deal", "then") and isinstance(value, list):
        written.multiline(len(value) > 1)
    return written


def _inline(value: Any, order: Sequence[str]) -> Any:
    """Keys that `order` lacks are languages, and follow the alphabet."""
    if isinstance(value, list):
        entries = tomlkit.array()
        entries.extend(_inline(entry, order) for entry in value)
        return entries
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    for key in [*filter(value.__contains__, order), *sorted(value.keys() - order)]:
        table[key] = _inline(value[key], order)
    return table
