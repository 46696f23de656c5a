"""Reads a profile's TOML and compiles it."""

import os
import re
from pathlib import Path
from typing import Any

from cardwheel import files
from cardwheel.errors import CardwheelError
from cardwheel.profiles import syntax
from cardwheel.profiles.names import as_id
from cardwheel.profiles.normalise import is_typed_form, normalise_profile
from cardwheel.profiles.outline import BadLine
from cardwheel.profiles.positions import KeyPath, line_of, paths_in
from cardwheel.profiles.remedies import with_remedy
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.game.form_check import FORMAT, SHARED_KEYS, VARIANT_KEYS
from cardwheel_fw.game.profile import REFERENCE_SLOTS, check_profile

MAX_FILE_BYTES = 64 * 1024


class ProfileError(CardwheelError):
    """`reason` is a stable word for the mistake, and `path` leads to the key at fault.

    `line` counts from 1. It is None if the fault is the file's name, size or encoding.
    """

    code = "bad_profile"

    def __init__(
        self,
        file_name: str,
        where: str,
        cause: str,
        *,
        reason: str = "invalid",
        path: tuple[str | int, ...] = (),
        line: int | None = None,
    ) -> None:
        place = ", ".join(filter(None, (file_name, f"line {line}" if line else "", where)))
        super().__init__(f"{place}: {cause}")
        self.cause = cause
        self.reason = reason
        self.path = path
        self.line = line

    def details(self) -> dict[str, object]:
        return {"reason": self.reason, "path": self.path, "line": self.line}


def load_profile(path: Path | str, slots: int = REFERENCE_SLOTS) -> dict[str, Any]:
    """The compiled and checked profile in a file, whose stem is the game's id."""
    path = _with_suffix(Path(path))
    return compile_profile(files.read_bytes(path, MAX_FILE_BYTES), path.name, slots)


def lines_of(keys: list[KeyPath], path: Path) -> list[int]:
    """Where these keys of the compiled profile are, in a file that `load_profile` has accepted."""
    if not keys:
        return []
    path = _with_suffix(path)
    text = syntax.parse(files.decode(files.read_bytes(path, MAX_FILE_BYTES), path.name))[1]
    return [line_of(key, text) for key in keys]


def _with_suffix(path: Path) -> Path:
    is_left_out = not os.path.isfile(path) and os.path.isfile(f"{path}.toml")
    return Path(f"{path}.toml") if is_left_out else path


def compile_profile(source: bytes, file_name: str, slots: int = REFERENCE_SLOTS) -> dict[str, Any]:
    try:
        if len(source) > MAX_FILE_BYTES:
            raise Invalid("too_large", (), "it is larger than the limit of 64 KiB")
        typed, text = syntax.parse(files.decode(source, file_name))
        id_ = game_id(file_name)
    except Invalid as error:
        line = error.line if isinstance(error, BadLine) else None
        raise ProfileError(file_name, "", error.cause, reason=error.code, line=line) from None
    try:
        return compile_keys(typed, id_, slots)
    except Invalid as error:
        raise _located(error, file_name, typed, text) from None


def compile_keys(typed: dict[str, Any], id_: str, slots: int = REFERENCE_SLOTS) -> dict[str, Any]:
    """Raises Invalid."""
    if not typed:
        raise Invalid("empty", (), "it has no keys; `cardwheel profile new` writes a first profile")
    if "backup_format" in typed:
        raise Invalid(
            "wrong_file", (), "this is a backup, not a profile; `cardwheel restore` takes it"
        )
    keys = normalise_profile(typed)
    if "id" in keys:
        raise Invalid("bad_id", ("id",), "the file's name is the game's id; remove this key")
    return check_profile({"format": FORMAT, **keys, "id": id_}, slots)


def game_id(file_name: str, fallback: str | None = None) -> str:
    stem = re.sub(r"(\.(toml|txt))+$", "", Path(file_name).name, flags=re.IGNORECASE)
    if found := as_id(stem):
        return found
    if fallback is not None:
        return fallback
    raise Invalid(
        "bad_id", (), "the file's name is the game's id, so it needs Latin letters or digits"
    )


def _located(error: Invalid, file_name: str, typed: dict[str, Any], text: str) -> ProfileError:
    # The key that is unknown, missing or otherwise at fault is the path's last part.
    path = (*error.path, error.word) if error.code.endswith("_key") else error.path
    reason, cause, culprit = error.code, with_remedy(error), _culprit(error, typed) or path
    if misplaced := _misplaced_at(error, typed):
        reason, culprit = "misplaced_key", misplaced
        cause = f"{error.word} belongs above the first [header]: a key below one is part of it"
    # The check names steps, stages and sections. For any other key, its line says it all.
    where = "" if error.where in path else error.where
    line = line_of(culprit, text)
    return ProfileError(file_name, where, cause, reason=reason, path=path, line=line)


def _culprit(error: Invalid, typed: dict[str, Any]) -> KeyPath:
    """Where to begin mending, if the check names no key: the last step, or the longest text."""
    if error.code == "bad_id" and error.path == ("option",):
        return next(
            (p for p, _ in paths_in(typed) if p[:-1] == error.path and not as_id(str(p[-1]))), ()
        )
    if error.path or error.code.endswith("_key"):
        return ()
    if error.code == "wrong_file":
        return ("backup_format",)
    if error.code == "too_many":
        steps = [path for path, _ in paths_in(typed) if path[-2:-1] == ("deal",)]
        return steps[-1] if steps else ()
    lengths = {path: len(text) for path, text in paths_in(typed) if isinstance(text, str)}
    return max(lengths, key=lengths.__getitem__, default=()) if error.code == "too_large" else ()


def _misplaced_at(error: Invalid, typed: dict[str, Any]) -> KeyPath:
    """The path of a key of the whole game that was typed below a header, which took it in."""
    match error.code, error.path:
        case "missing_key", ():
            for path, _ in paths_in(typed):
                if path and is_typed_form(str(path[-1]), error.word, "") and not _is_own(path):
                    return path
        case "unknown_key", (*_, "stage", int()) | (*_, "score"):
            if error.word in VARIANT_KEYS + SHARED_KEYS:
                return (*error.path, error.word)
    return ()


def _is_own(path: KeyPath) -> bool:
    """Whether its table needs this key for itself."""
    match path:
        case (*_, "stage", int(), "name" | "deal") | ("option", _, "name"):
            return True
    return False
