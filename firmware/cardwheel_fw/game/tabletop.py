"""Which parts of the table are still free. A set of angles is a number with a bit for each degree.

A card lies across its throw, so cards in one direction lie side by side: this is a lane.
"""

from .layout import TRAY_HALF_WIDTH_DEG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .types import Aim

CELL_MM = 85  # a card's width, and what two throws may be off by after a calibration
_CLEAR_MM = 80  # between places, so that three cards fit between the machine and the hands
NEAR_THROW_MM = 200  # a shorter one could strike the catch tray's wall
NEAR_CLEAR_OF_TRAY_DEG = 36

_NEAR_EDGE_MM = 88  # from the machine's centre to a card that is thrown no distance
_HALF_CARD_DEG_MM = 2607  # half a card's length, times the degrees in a radian
_PANEL_THROW_MM = 160  # a shorter one lies against the panel, or under the hand that works it
_CLEAR_OF_PANEL_DEG = 36


def angles(first_deg: int, last_deg: int) -> int:
    first_deg = max(0, first_deg)
    return ((1 << max(0, last_deg + 1 - first_deg)) - 1) << first_deg


def half_width_deg(throw_mm: int) -> int:
    """Of a card that lies there, with half a step of the turret added."""
    return (8 * _HALF_CARD_DEG_MM // (_NEAR_EDGE_MM + throw_mm) + 9 + 7) // 8


def overlap(here: "Aim", there: "Aim") -> bool:
    width_deg = half_width_deg(here[1]) + half_width_deg(there[1])
    return abs(here[1] - there[1]) < _CLEAR_MM and abs(here[0] - there[0]) < width_deg


def nearest(allowed: int, wish_deg: int) -> int:
    off_deg = 0
    while not allowed >> (wish_deg + off_deg) & 1:
        off_deg = -off_deg if 0 < off_deg <= wish_deg else abs(off_deg) + 1
    return wish_deg + off_deg


class Tabletop:
    def __init__(self) -> None:
        self._cards: list[Aim] = []
        self._free: dict[int, int] = {}  # by the throws that were asked about

    def free(self, throw_mm: int) -> int:
        """The angles at which such a throw touches neither the machine nor another place."""
        if throw_mm not in self._free:
            edge_deg = NEAR_CLEAR_OF_TRAY_DEG if throw_mm < NEAR_THROW_MM else TRAY_HALF_WIDTH_DEG
            self._free[throw_mm] = angles(edge_deg, 360 - edge_deg)
            if throw_mm < _PANEL_THROW_MM:
                self._block(throw_mm, 180, _CLEAR_OF_PANEL_DEG)
            for card in self._cards:
                self._avoid(throw_mm, card)
        return self._free[throw_mm]

    def take(self, card: "Aim") -> None:
        self._cards.append(card)
        for throw_mm in self._free:
            self._avoid(throw_mm, card)

    def _avoid(self, throw_mm: int, card: "Aim") -> None:
        if abs(throw_mm - card[1]) < _CLEAR_MM:
            self._block(throw_mm, card[0], half_width_deg(throw_mm) + half_width_deg(card[1]))

    def _block(self, throw_mm: int, angle_deg: int, clear_deg: int) -> None:
        self._free[throw_mm] &= ~angles(angle_deg - clear_deg + 1, angle_deg + clear_deg - 1)
