"""The Care tab's backups: making one, saying what one would change, and restoring it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cardwheel.backup import Backup, BackupError
from cardwheel.device import Client, Status
from cardwheel.profiles.normalise import normalise_values
from cardwheel.web.ui.calls import Part, from_base64
from cardwheel.web.ui.causes import in_plain_words, place_in_german

part = Part()


class BadBackup(BackupError):
    def __init__(self, message: str, german: str) -> None:
        super().__init__(message)
        self._german = german

    def details(self) -> dict[str, object]:
        return {"german": self._german}


@part.on_machine
def make_backup(client: Client) -> str:
    return Backup.from_machine(client).text()


@part.on_machine
def compare_backup(client: Client, file_name: str, content: str) -> dict[str, Any]:
    """What restoring it would do. Nothing is changed."""
    saved, now = _read(file_name, content), Backup.from_machine(client)
    is_foreign = bool(saved.calibration) and not saved.is_for(client)
    changes = list(_changes(saved, now))
    is_same = normalise_values(saved.calibration) == normalise_values(now.calibration)
    if saved.calibration and not (is_same or is_foreign):
        changes.append({"kind": "calibration", "replaces": bool(now.calibration)})
    return {
        "changes": changes,
        "kept": list(_kept(saved, now)),
        "has_foreign_calibration": is_foreign,
    }


@part.on_machine
def restore_backup(
    client: Client, file_name: str, content: str, same_mechanism: bool = False
) -> Status:
    _read(file_name, content).restore(client, same_mechanism)
    return client.status()


def _read(file_name: str, content: str) -> Backup:
    source = from_base64(content)
    try:
        return Backup.from_bytes(source, file_name)
    except BackupError as error:
        raise _refusal(file_name, source, str(error)) from None


def _refusal(file_name: str, source: bytes, message: str) -> BadBackup:
    """A mistake's place is of use only if the file was a backup at all."""
    letters = source.replace(b"\0", b"").lower()  # whatever its encoding
    if re.search(rb"backup.format|a cardwheel backup", letters):
        place, _, cause = message.removeprefix(file_name).partition(": ")
        german = f"{file_name}{place_in_german(place)}: {in_plain_words(cause, 'de')}"
        return BadBackup(message, german)
    if re.search(rb"(?m)^ *(deal *=|\[\[deal)", letters):
        return BadBackup(
            f"{file_name} is one game, not a backup. Open it in the editor, with “Open file”.",
            f"{file_name} ist ein Spiel und keine Sicherung. Nimm im Editor „Datei öffnen“.",
        )
    return BadBackup(
        f"{file_name} is not a backup. Choose a .toml file that “Save a backup” has made.",
        f"{file_name} ist keine Sicherung. Wähle eine .toml-Datei aus „Sicherung speichern“.",
    )


def _changes(saved: Backup, now: Backup) -> Iterator[dict[str, Any]]:
    theirs, ours = _contents(saved), _contents(now)
    for kind, entries in theirs.items():
        for key, new in entries.items():
            old = ours[kind].get(key)
            is_unknown_setting = kind == "setting" and old is None
            if (new or None) != old and not is_unknown_setting:
                yield {"kind": kind, "key": key, "old": old, "new": new, "replaces": bool(old)}


def _kept(saved: Backup, now: Backup) -> Iterator[dict[str, Any]]:
    """What the machine has gained since. Whoever restores may expect that to be undone."""
    theirs = _contents(saved)
    for kind, entries in _contents(now).items():
        for key, value in entries.items():
            if key not in theirs[kind] and kind != "setting":
                yield {"kind": kind, "key": key, "new": value, "replaces": False}


def _contents(backup: Backup) -> dict[str, Mapping[Any, Any]]:
    return {
        "game": {profile["id"]: profile for profile in backup.profiles},
        "seats": backup.seats,
        "name": backup.names,
        "setting": backup.meant_settings(),
        "option": backup.options,
        "hidden": dict.fromkeys(backup.hidden, True),
    }
