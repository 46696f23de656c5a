"""The directions between the seats, where piles lie best."""

from .layout import PILE_THROW_MM, TRAY_HALF_WIDTH_DEG
from .tabletop import CELL_MM, angles, half_width_deg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_LONE_SEAT_ARC_DEG = 115
_RINGS_MM = (PILE_THROW_MM, PILE_THROW_MM + CELL_MM, PILE_THROW_MM + 2 * CELL_MM)
_CLEAR_OF_SEAT_DEG = 14  # the cards that slide to it pass by


def between_seats(seat_angles: list[int]) -> int:
    """As a set of angles."""
    found = 0
    for start, end in _gaps(seat_angles):
        for turn_deg in (0, 360):
            found |= angles(
                start + turn_deg + _CLEAR_OF_SEAT_DEG, end + turn_deg - _CLEAR_OF_SEAT_DEG
            )
    return found


def pile_angles(seat_angles: list[int], piles: int, taken: "Sequence[int]" = ()) -> list[int]:
    """Spread evenly over the gaps, and clear of the catch tray and of the angles `taken`."""
    arcs = []
    for start, end in _gaps(seat_angles):
        bounds = [a for angle in taken for a in (angle, angle - 360) if start < a < end]
        if start < 0:
            bounds += [a for a in (-TRAY_HALF_WIDTH_DEG, TRAY_HALF_WIDTH_DEG) if start < a < end]
        bounds = sorted(bounds + [start, end])
        arcs += [arc for arc in zip(bounds, bounds[1:]) if not arc[0] < 0 < arc[1]]
    arcs = arcs or [(seat_angles[0], seat_angles[0] + _LONE_SEAT_ARC_DEG)]
    shares = [0] * len(arcs)
    for _ in range(piles):  # each goes where it has the most room; the first such place wins
        room = [(end - start) // 2 // (share + 1) for (start, end), share in zip(arcs, shares)]
        shares[room.index(max(room))] += 1
    return [
        (start + (end - start) * rank // (share + 1)) % 360
        for (start, end), share in zip(arcs, shares)
        for rank in range(1, share + 1)
    ]


def ring_for(piles_deg: list[int]) -> int:
    """The shortest throw at which piles in these directions lie in one ring, if there is one."""
    apart_deg = min([360] + [b - a for a, b in zip(sorted(piles_deg), sorted(piles_deg)[1:])])
    return ([mm for mm in _RINGS_MM if 2 * half_width_deg(mm) <= apart_deg] + [PILE_THROW_MM])[0]


def _gaps(seat_angles: list[int]) -> list[tuple[int, int]]:
    """Without the widest, which may be the table's edge."""
    if len(seat_angles) == 1:
        seat_angles = [(seat_angles[0] + way * _LONE_SEAT_ARC_DEG) % 360 for way in (-1, 0, 1)]
    ring = sorted(seat_angles)
    gaps = [(ring[-1] - 360, ring[0])] + list(zip(ring, ring[1:]))
    widest = max(end - start for start, end in gaps)
    gaps.remove(next(gap for gap in gaps if gap[1] - gap[0] >= widest - 1))
    return gaps
