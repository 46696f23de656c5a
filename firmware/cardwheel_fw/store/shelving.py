"""Writes the user's games and their index so that a power cut cannot set the two at odds."""

import os

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.contract.limits import MAX_OWN_GAMES, check_id
from cardwheel_fw.contract.methods import Declined

from . import index
from .files import DATA_DIR, exists, lines_of, remove, rename
from .migrations import version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.contract.types import Fault

    from .files import Files

OWN_INDEX = DATA_DIR + "/index"
_NEXT_INDEX = DATA_DIR + "/next-index"  # while it exists, the index may be out of date


def checked_indexes(
    files: "Files", own_dir: str, builtin_dir: str, notify: "Callable[[Fault], None]"
) -> tuple[str, str]:
    """The paths of the user's and of the built-in games'. The second is "" if it is damaged."""
    try:
        _mend_own_index(files, own_dir)
    except OSError:
        notify({"code": "flash_full"})
    builtin = builtin_dir + "/" + index.FILE_NAME
    return OWN_INDEX, builtin if files.version_of_lines("index", builtin) else ""


def _mend_own_index(files: "Files", folder: str) -> None:
    # Firmware 0.1 keeps one in two languages among the games, and writes it anew if it is missing.
    for sign_of_change in (_NEXT_INDEX, folder + "/" + index.FILE_NAME):
        if exists(sign_of_change):
            remove(OWN_INDEX)
            remove(sign_of_change)
    if files.version_of_lines("index", OWN_INDEX) != version_of("index") and exists(folder):
        files.write_lines("index", OWN_INDEX, _scan(files, folder))


def _check_room(path: str, profile: "Json") -> None:
    """A profile that takes no more blocks than the one it replaces is always welcome."""
    with Borrowing():  # start-up needs this file, but not that one
        from .long_records import pack_in_parts
        from .room import file_blocks, has_room_for

    size_bytes = sum(map(len, pack_in_parts("game", profile)))
    if exists(path):
        if file_blocks(size_bytes) <= file_blocks(os.stat(path)[6]):
            return
    elif sum(1 for _ in lines_of(OWN_INDEX)) >= MAX_OWN_GAMES:
        cause = f"the machine holds {MAX_OWN_GAMES} profiles, its limit; remove one"
        raise Invalid("too_many", (), cause)
    if not has_room_for(size_bytes):
        cause = "the rest of the machine's memory is kept for updates: remove a profile first"
        raise Declined("flash_full", cause)


def change_game(files: "Files", folder: str, game_id: str, profile: "Json | None") -> None:
    """The index is written first, so that nothing has changed if the flash turns out to be full."""
    path = folder + "/" + check_id(game_id)
    if profile:
        _check_room(path, profile)
    listed = lines_of(OWN_INDEX)
    old = (line for _, line in listed) if exists(OWN_INDEX) else _scan(files, folder)
    try:
        files.write_lines("index", _NEXT_INDEX, index.changed(old, game_id, profile))
        if profile:
            with Borrowing():
                from .long_records import pack_in_parts

            files.write_parts(path, pack_in_parts("game", profile))
        else:
            remove(path)
    except OSError:
        listed.close()  # an open file keeps its blocks, even after it is removed
        remove(_NEXT_INDEX)
        if profile:
            raise
        remove(OWN_INDEX)  # removing is the way out of a full flash, so it must need no room
        remove(path)
    else:
        rename(_NEXT_INDEX, OWN_INDEX)


def _scan(files: "Files", folder: str) -> "Iterator[bytes]":
    for name in sorted(os.listdir(folder)) if exists(folder) else ():
        if line := files.read("game", folder + "/" + name, index.line_for):
            yield line
