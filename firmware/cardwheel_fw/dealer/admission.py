"""Turns a hand down before any card moves, if wheel, board or table has no room for it."""

import gc

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.methods import Declined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.game.evening import Evening
    from cardwheel_fw.game.hand import Hand
    from cardwheel_fw.store.data import Store

_MANY_TABLES = 160  # well above any built-in game
_ROOM_TO_DEAL_BYTES = 30 * 1024  # with less, a hand may find no block in which to open a file


def admit(evening: "Evening", store: "Store", slots: int) -> None:
    evening.game.require_slots(slots)
    _require_memory(evening.profile)
    _require_room(evening.hand, store)


def _require_room(hand: "Hand", store: "Store") -> None:
    """A profile is checked for even seats, but people may have moved closer together."""
    with Borrowing():
        from cardwheel_fw.game.rooms import may_lack_room

    if not may_lack_room(hand.game):  # its places are found once this code has left RAM
        return
    place = store.layout(hand.chairs, hand.game, hand.out).crowded_out
    if place and (place.cell or hand.game.spots):
        cause = "this game's cards would land on each other: move the seats apart"
        raise Declined("no_room", cause + (", or take empty chairs away" if hand.out else ""))


def _require_memory(profile: "Json") -> None:
    """A small board must turn a large profile down now, or the firmware would end in mid-deal."""
    if Borrowing.is_tight and _tables_in(profile) > _MANY_TABLES:
        gc.collect()
        if gc.mem_free() < _ROOM_TO_DEAL_BYTES:
            raise Declined("no_memory", "this board has too little memory to deal that profile")


def _tables_in(value: "Any") -> int:
    """Lists count too."""
    count, waiting = 0, [value]
    while waiting:
        holder, count = waiting.pop(), count + 1
        inside = holder.values() if isinstance(holder, dict) else holder
        waiting += [each for each in inside if isinstance(each, (list, dict))]
    return count
