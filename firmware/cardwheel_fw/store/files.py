"""Whole files or none: each is checksummed, written under a temporary name and renamed."""

import os
from binascii import crc32

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.limits import LONG_JSON_BYTES

from .records import pack, sealed, sealed_version, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from typing import Any

DATA_DIR = "data"
_DAMAGED_DIR = DATA_DIR + "/damaged"
STRANGE_SHAPE = (ValueError, TypeError, KeyError, IndexError, AttributeError)
_LONGEST_READ_BYTES = 2048
_TEMPORARY = DATA_DIR + "/writing"
# CPython on Windows renames over a file only with replace(); MicroPython has only rename().
rename = getattr(os, "replace", os.rename)


class Files:
    def __init__(self, on_damage: "Callable[[str], None]") -> None:
        self._on_damage = on_damage

    def read(
        self,
        kind: str,
        path: str,
        convert: "Callable[[Any], Any]" = dict,
        fetch: "Callable[[Any], bytes] | None" = None,
    ) -> "Any":
        """None if the file is missing or damaged. A damaged one of the user's is set aside.

        `fetch` takes the open file, if only a part of it is meant.
        """
        try:
            with open(path, "rb") as file:
                value = unpack(kind, fetch(file)) if fetch else _unpack_file(kind, path, file)
            return convert(value)
        except OSError:
            if not exists(path):
                return None
        except STRANGE_SHAPE:
            pass
        self._set_aside(path)
        return None

    def version_of_lines(self, kind: str, path: str) -> int:
        """0 if the file is missing or damaged."""
        if not exists(path):
            return 0
        checksum, last = 0, b""
        with open(path, "rb") as file:
            while line := file.readline(_LONGEST_READ_BYTES):
                checksum, last = crc32(last, checksum), line
        try:
            return sealed_version(kind, last, checksum)
        except ValueError:
            self._set_aside(path)
            return 0

    def _set_aside(self, path: str) -> None:
        if path.startswith(DATA_DIR + "/"):
            try:
                _make_dirs(_DAMAGED_DIR)
                rename(path, _DAMAGED_DIR + "/" + path[len(DATA_DIR) + 1 :].replace("/", "-"))
            except OSError:
                pass  # it is reported all the same
        self._on_damage(path)

    def write(self, kind: str, path: str, value: object) -> None:
        try:
            self.write_parts(path, [pack(kind, value)])
        except MemoryError:
            with Borrowing():
                from .long_records import pack_in_parts

            self.write_parts(path, pack_in_parts(kind, value))

    def write_lines(self, kind: str, path: str, lines: "Iterable[bytes]") -> None:
        self.write_parts(path, sealed(kind, lines))

    def write_parts(self, path: str, parts: "Iterable[bytes]") -> None:
        _make_dirs(path.rsplit("/", 1)[0])
        try:
            with open(_TEMPORARY, "wb") as file:
                for part in parts:
                    file.write(part)
            rename(_TEMPORARY, path)
        finally:
            remove(_TEMPORARY)  # on a full flash, half a file would keep it full


def _unpack_file(kind: str, path: str, file: "Any") -> "Any":
    try:
        if not (Borrowing.is_tight and is_long(path)):
            return unpack(kind, file.read())
    except MemoryError:
        pass
    with Borrowing():
        from .long_records import unpack_in_parts

    return unpack_in_parts(kind, file)


def is_long(path: str) -> bool:
    return exists(path) and os.stat(path)[6] > LONG_JSON_BYTES


def lines_of(path: str) -> "Generator[tuple[int, bytes]]":
    """Each line before the checksum, with its offset. None if there is no such file."""
    if path and exists(path):
        with open(path, "rb") as file:
            offset, line = 0, file.readline()
            while following := file.readline():
                yield offset, line
                offset, line = offset + len(line), following


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def remove(path: str) -> None:
    if exists(path):
        os.remove(path)


def _make_dirs(folder: str) -> None:
    if not exists(folder):
        if "/" in folder:
            _make_dirs(folder.rsplit("/", 1)[0])
        os.mkdir(folder)
