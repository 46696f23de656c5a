"""A few answers must give a throw curve that holds between them."""

from itertools import pairwise

import pytest

from cardwheel_fw.dealer.calibration.throws import curve_of, next_trial
from cardwheel_fw.hardware.spec import own_spec

FULL_MM_S = 4060


def curve_for(length_mm):
    trials = []
    while trial := next_trial(trials, 500, FULL_MM_S):
        trials.append([10 * round(length_mm(trial[1]) / 10), trial[1]])
    return curve_of(trials), len(trials)


@pytest.mark.parametrize("power", [0.8, 1, 1.5])
@pytest.mark.parametrize("seat_mm_s", [1100, 1800, 3600])
def test_the_curve_reaches_pile_and_seat(seat_mm_s, power):
    def length_mm(speed_mm_s):
        return 350 * (speed_mm_s / seat_mm_s) ** power

    curve, trials = curve_for(length_mm)
    assert own_spec({"pitch": {"throws": curve}})
    assert trials <= 8
    for aim_mm in (100, 250, 350):
        (near, slow), (far, fast) = next(s for s in pairwise(curve) if aim_mm <= s[1][0])
        speed_mm_s = slow + (fast - slow) * (aim_mm - near) / (far - near)
        assert length_mm(speed_mm_s) == pytest.approx(aim_mm, abs=15)


@pytest.mark.parametrize("head_start_mm", [30, 60, 90])
def test_a_card_that_slides_far_at_any_speed_is_still_measured_far_out(head_start_mm):
    def length_mm(speed_mm_s):
        return head_start_mm + speed_mm_s / 7

    curve, _ = curve_for(length_mm)
    assert curve[-2][0] >= 475
    assert [length_mm(speed) for _, speed in curve[1:]] == pytest.approx(
        [mm for mm, _ in curve[1:]], abs=15
    )


@pytest.mark.parametrize(
    "length_mm",
    [lambda speed: speed / 20, lambda speed: 200 + speed / 5, lambda _: 0, lambda _: 350],
    ids=["too weak", "too strong", "always 0", "always the same"],
)
def test_throws_that_cannot_serve_give_no_curve(length_mm):
    assert curve_for(length_mm)[0] is None
