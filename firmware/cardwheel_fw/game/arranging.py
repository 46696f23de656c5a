"""Gives each of a game's places a part of the table to itself, as near as may be to its wish."""

from .gaps import between_seats, pile_angles, ring_for
from .layout import FACE_UP_SHORT_MM, LONGEST_THROW_MM, PILE_THROW_MM, SEAT_THROW_MM, Layout
from .place import IN_HAND, Place
from .rooms import deals_to_hands, rooms_of, seat_rooms
from .tabletop import CELL_MM, Tabletop, angles, half_width_deg, nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from cardwheel_fw.contract.checks import Json

    from .game import Game
    from .types import Aim

_SPARE_REPEATS = 2
_MOST_LANES = 4
_PLAINLY_NEARER_DEG = 3  # to a spot's own seat than to the next
# What to try in turn: a row's far end from its seat, and a pile's near end from its wish.
_SEAT_SHIFTS_MM = (-FACE_UP_SHORT_MM, 0, -80, -165, -185, -250, 85, 170, 255, 340, 425)
_PILE_SHIFTS_MM = (0, 85, -85, 170, -170, 255, -255, 340, -340, 420)


def arranged(
    chairs: int, game: "Game", saved: "Json | None" = None, out: "Sequence[int]" = ()
) -> Layout:
    """Its `crowded_out` says if something had to overlap."""
    tried = None
    for spare_repeats in (_SPARE_REPEATS, 0):
        rooms = rooms_of(game, spare_repeats)
        if rooms != tried:
            arranger, tried = Arranger(Layout(chairs, saved), out), rooms
            arranger.place_all(rooms, seat_rooms(game, rooms), game.piles)
        if not arranger.layout.crowded_out:
            break
    return arranger.layout


class Arranger:
    """Places what people have set themselves first, and then what has the least choice."""

    def __init__(self, layout: Layout, out: "Sequence[int]" = ()) -> None:
        self.layout = layout
        self._seats = [seat for seat in range(1, len(layout.seats) + 1) if seat not in out]
        self._top = Tabletop()
        self._anywhere = angles(0, 360)
        farthest_mm = max(throw_mm for _, throw_mm in layout.seats)
        self._usual_reach_mm = farthest_mm + CELL_MM
        self._reach_mm = max(farthest_mm, SEAT_THROW_MM) + 2 * CELL_MM

    def place_all(self, rooms: dict[Place, int], at_seats: list[Place], piles: list[str]) -> None:
        layout = self.layout
        for seat in self._seats if deals_to_hands(rooms) else ():
            self._place_near(Place(seat, IN_HAND, 0), 1, layout.seats[seat - 1], self._anywhere)
        hands = {seat: layout.aim(Place(seat, IN_HAND, 0)) for seat in self._seats}
        seat_angles = [hands[seat][0] for seat in self._seats]
        wishes = {name: aim for name, aim in zip(piles, layout.set_piles) if aim}
        at_piles = [Place(0, name, cell) for cell in (1, 0) for name in piles]
        at_piles = [room for room in at_piles if room in rooms]
        for room in at_piles:
            if aim := wishes.get(room.name):
                self._place_near(room, rooms[room], (aim[0], aim[1]), self._anywhere)
        for seat in self._seats if at_seats else ():
            self._place_at_seat(seat, hands[seat], seat_angles, rooms, at_seats)
        others = [name for name in piles if name not in wishes]
        if others:
            taken, gaps = [aim[0] for aim in wishes.values()], between_seats(seat_angles)
            wishes_deg = pile_angles(seat_angles, len(others), taken)
            for room in at_piles:
                if room.name in others:
                    wish = wishes_deg[others.index(room.name)], ring_for(wishes_deg)
                    self._place_near(room, rooms[room], wish, gaps)

    def _place_at_seat(
        self,
        seat: int,
        hand: "Aim",
        seat_angles: list[int],
        rooms: dict[Place, int],
        at_seats: list[Place],
    ) -> None:
        own_deg, throw_mm = hand
        others = list(seat_angles)
        others.remove(own_deg)
        others = [deg + turn for deg in others or [own_deg + 180] for turn in (-360, 0, 360)]
        before_deg = max(deg for deg in others if deg <= own_deg)
        after_deg = min(deg for deg in others if deg >= own_deg)
        sector = angles(own_deg, own_deg) | angles(
            (before_deg + own_deg) // 2 + _PLAINLY_NEARER_DEG,
            (own_deg + after_deg) // 2 - _PLAINLY_NEARER_DEG,
        )
        half_lane_deg = half_width_deg(max(PILE_THROW_MM, throw_mm - 2 * CELL_MM))
        for index, room in enumerate(at_seats):
            wish_deg = own_deg + (2 * index + 1 - len(at_seats)) * half_lane_deg
            place = Place(seat, room.name, room.cell)
            self._place(place, rooms[room], (wish_deg, throw_mm), (sector, sector), True)

    def _place_near(self, place: Place, cells: int, wish: "Aim", best_angles: int) -> None:
        self._place(place, cells, wish, (best_angles, self._anywhere), False)

    def _place(
        self, place: Place, cells: int, wish: "Aim", allowed: tuple[int, int], is_at_seat: bool
    ) -> None:
        """It tries the first set of angles within the usual reach, and then the second."""
        aims = self._find(cells, wish, allowed[0], self._usual_reach_mm, is_at_seat)
        aims = aims or self._find(cells, wish, allowed[1], self._reach_mm, is_at_seat)
        for aim in aims:
            self._top.take(aim)
        if not aims:
            self.layout.crowded_out = self.layout.crowded_out or place
            aims = [self.layout.seats[place.seat - 1] if is_at_seat else wish]
        self.layout.places[place] = aims

    def _find(
        self, cells: int, wish: "Aim", allowed: int, reach_mm: int, is_at_seat: bool
    ) -> "list[Aim]":
        """A lane is dealt from its far end, so that no card slides over another."""
        reach_mm = min(LONGEST_THROW_MM, max(reach_mm, wish[1]))
        for lanes in range(1, min(cells, _MOST_LANES) + 1):
            in_lane = -(-cells // lanes)
            length_mm = (in_lane - 1) * CELL_MM
            for shift_mm in _SEAT_SHIFTS_MM if is_at_seat else _PILE_SHIFTS_MM:
                far_mm = wish[1] + shift_mm + (0 if is_at_seat else length_mm)
                if far_mm - length_mm < PILE_THROW_MM or far_mm > reach_mm:
                    continue
                lane_deg = 2 * half_width_deg(far_mm - length_mm)
                shape = [
                    (n // in_lane * lane_deg, far_mm - n % in_lane * CELL_MM) for n in range(cells)
                ]
                starts = allowed
                for off_deg, throw_mm in shape:
                    starts = starts and starts & (self._top.free(throw_mm) & allowed) >> off_deg
                if starts:
                    first_deg = nearest(starts, max(0, wish[0] - shape[-1][0] // 2))
                    return [(first_deg + off_deg, throw_mm) for off_deg, throw_mm in shape]
        return []
