"""Chooses the speeds of the trial throws, and makes a throw curve of where they landed."""

from cardwheel_fw.game.layout import (
    LONGEST_THROW_MM,
    PILE_THROW_MM,
    SEAT_THROW_MM,
)
from cardwheel_fw.hardware.wiring import FASTEST_MM_S, MOST_THROWS, SLOWEST_MM_S

TYPE_CHECKING = False
if TYPE_CHECKING:
    Throws = list[list[int]]  # [length in mm, speed in mm/s]

# Each length, and how near to it a trial must land. The shortest comes first, so that a machine
# that throws far does not send its first card off the table.
# They are about a row's cards apart, since the curve bends between them.
_AIMS_MM = ((PILE_THROW_MM, 25), (180, 40), (260, 40), (SEAT_THROW_MM, 25), (430, 35), (510, 35))
_MOST_TRIALS = 8  # each takes a person about a quarter of a minute
_SLOPE_BASE_MM = 60  # over less, the slope between two trials is mostly the ruler's error
_SAME_SPEED_SHARE = 0.03
_OUT_OF_REACH_MM = 30


def next_trial(trials: "Throws", first_mm_s: int, full_mm_s: int) -> "list[int] | None":
    """The length that is meant and the speed to try, or None when there are enough."""
    if not trials:
        return [PILE_THROW_MM, first_mm_s]
    for length_mm, near_mm in _AIMS_MM if len(trials) < _MOST_TRIALS else ():
        speed = max(SLOWEST_MM_S, min(full_mm_s, _speed_for(_rising(trials), length_mm)))
        if not any(
            abs(mm - length_mm) <= near_mm or abs(tried - speed) <= speed * _SAME_SPEED_SHARE
            for mm, tried in trials
        ):
            return [length_mm, speed]
    return None


def curve_of(trials: "Throws") -> "Throws | None":
    """None if it reaches no seat, or cannot drop a card on a pile."""
    curve = _rising(trials)
    shortest_mm, longest_mm = curve[0][0], curve[-1][0]
    if shortest_mm > PILE_THROW_MM + _OUT_OF_REACH_MM:
        return None
    if longest_mm < SEAT_THROW_MM - _OUT_OF_REACH_MM:
        return None
    first = [PILE_THROW_MM, max(SLOWEST_MM_S, _speed_for(curve, PILE_THROW_MM))]
    last = [LONGEST_THROW_MM, min(FASTEST_MM_S, _speed_for(curve, LONGEST_THROW_MM))]
    between = [t for t in curve if first[0] < t[0] < last[0] and first[1] < t[1] < last[1]]
    return [first] + between[2 - MOST_THROWS :] + [last] if first[1] < last[1] else None


def _rising(trials: "Throws") -> "Throws":
    """Without those that were faster than another, and yet landed no further."""
    curve: Throws = []
    for length_mm, speed in sorted(trials, key=lambda trial: trial[1]):
        if not curve or length_mm > curve[-1][0]:
            curve.append([max(10, length_mm), speed])
    return curve


def _speed_for(curve: "Throws", length_mm: int) -> int:
    """On straight lines from rest through the trials. The last one goes on beyond them."""
    beyond = [trial for trial in curve if trial[0] >= length_mm]
    far, base_mm = (beyond[0], 1) if beyond else (curve[-1], _SLOPE_BASE_MM)
    near = max([[0, 0]] + [trial for trial in curve if trial[0] <= far[0] - base_mm])
    return near[1] + (length_mm - near[0]) * (far[1] - near[1]) // (far[0] - near[0])
