"""What the server does with a line for which the heap has too little room."""

import json
from binascii import crc32

from cardwheel_fw.contract.frame import check_length, trailer_for
from cardwheel_fw.contract.piecemeal import Joined, pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.contract.checks import Json

_PART_BYTES = 128


def parse_in_parts(body: list[bytes]) -> "Json":
    """Takes a body that has passed `scan`. Empty if it is no message."""
    try:
        message = json.load(Joined(body))
    except ValueError:
        return {}
    return message if isinstance(message, dict) else {}


def encode_in_parts(message: "Json") -> list[bytes]:
    """Together they are what `encode` gives."""
    parts, checksum, size_bytes = [b"\n"], 0, 0
    for piece in pieces(message, -1):  # what it carries is split as finely as a file is
        checksum, size_bytes = crc32(piece, checksum), size_bytes + len(piece)
        check_length(size_bytes)
        if len(parts[-1]) + len(piece) < _PART_BYTES:
            parts[-1] += piece
        else:
            parts.append(piece)
    parts.append(trailer_for(checksum) + b"\n")
    return parts
