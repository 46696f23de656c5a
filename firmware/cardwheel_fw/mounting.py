"""Serves the compiled modules out of one file, which `cardwheel flash` writes.

A file of its own for each would take a whole block of flash, and several searches to import.
The file has the length of its table; the table, with a row for each module; and the modules.
A row is the CRC-32 of a path, and where that module begins.
The built-in games are packed in the same way.
"""

import io
import sys
from binascii import crc32
from struct import pack

_MOUNT_POINT = "/fw"
_OFTEN_IMPORTED = ("array", "binascii", "io", "json", "machine", "os", "time")
_ROW_BYTES = 8
_NO_SUCH_FILE = 2
_IS_FILE = 0x8000


def mount(folder: str) -> str:
    """Returns the path under which the modules can be imported."""
    import vfs  # which only a board has

    for name in _OFTEN_IMPORTED:  # or each import would first search the flash for a replacement
        sys.modules[name] = __import__(name)
    vfs.mount(_Modules(folder + "/modules"), _MOUNT_POINT)
    return _MOUNT_POINT


def table_of(path: str) -> bytes:
    with open(path, "rb") as file:
        table: bytes = file.read(int.from_bytes(file.read(2), "big"))
    return table


def span_in(table: bytes, name: str) -> tuple[int, int]:
    """Where this part begins, and where the next does, or 0. Raises OSError if there is none."""
    mark, at = pack(">I", crc32(name.encode())), -1
    while (at := table.find(mark, at + 1)) >= 0:
        if at % _ROW_BYTES == 0:
            start, end = table[at + 4 : at + 8], table[at + 12 : at + 16]
            return int.from_bytes(start, "big"), int.from_bytes(end, "big")
    raise OSError(_NO_SUCH_FILE)


class _Modules:
    """As much of a file system as `import` needs."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._table = table_of(path)

    def mount(self, *_options: object) -> None:
        """There is nothing to prepare."""

    def ilistdir(self, _path: str) -> object:
        return iter(())

    def stat(self, path: str) -> tuple[int, ...]:
        span_in(self._table, path)
        return (_IS_FILE,) + (0,) * 9

    def open(self, path: str, _mode: str) -> object:
        """The loader reads one module and closes the file."""
        file = io.open(self._path, "rb")  # noqa: SIM115, UP020
        file.seek(span_in(self._table, path)[0])
        return file
