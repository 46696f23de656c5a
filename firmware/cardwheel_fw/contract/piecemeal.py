"""JSON in pieces, for a heap that has room for a long text, but not in one block."""

import io

from .ascii_json import dumps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_PIECE_CHARS = 64
_LEVELS_TO_SPLIT = 2  # a profile's keys, and then its steps, stages and options


def pieces(value: "Any", level: int = 0) -> "Iterator[bytes]":
    """Together they are `dumps(value)`. Deep down, it is split only if the heap demands it."""
    if level >= _LEVELS_TO_SPLIT or not (value and isinstance(value, (list, dict))):
        try:
            whole = dumps(value).encode()
        except MemoryError:
            if not (value and isinstance(value, (str, list, dict))):
                raise
        else:
            yield whole
            return
    if isinstance(value, str):
        yield b'"'
        for start in range(0, len(value), _PIECE_CHARS):
            yield dumps(value[start : start + _PIECE_CHARS])[1:-1].encode()
        yield b'"'
        return
    is_table = isinstance(value, dict)
    lead = "{" if is_table else "["
    for item in value:
        yield (lead + dumps(item) + ":" if is_table else lead).encode()
        yield from pieces(value[item] if is_table else item, level + 1)
        lead = ","
    yield b"}" if is_table else b"]"


class Joined(io.IOBase):
    """Pieces as one stream for `json.load`."""

    def __init__(self, parts: list[bytes]) -> None:
        self._bytes = (byte for part in parts for byte in part)

    def readinto(self, buffer: bytearray) -> int:
        """MicroPython's parser asks for a byte at a time."""
        for buffer[0] in self._bytes:
            return 1
        return 0

    def read(self) -> bytes:
        """CPython's asks for all."""
        return bytes(self._bytes)
