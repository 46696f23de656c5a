"""The steps that measure how cards come out."""

from cardwheel_fw.dealer.emptying import empty_wheel, open_slot
from cardwheel_fw.game.layout import CATCH_TRAY, PILE_THROW_MM
from cardwheel_fw.hardware.card_times import LONGEST_CARD_TIME_MS, latest_ms

from .throws import curve_of, next_trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .bench import Bench

_TIMED_CARDS = 4
_QUICKEST_RELEASE_SHARE = 0.8  # of the mean of so few
_HALVINGS = 6
_LONGEST_CLOSING_MS = 112
_CLOSING_MARGIN = 1.05
_QUICKEST_OPENING_SHARE = 0.78  # the card that was not freed may have been a slow one
_RELEASE_SPREAD = 0.18
_TRIAL_DEG = 90  # clear of the catch tray, the panel and the person at it
_LONGEST_ANSWER_CM = 120
_MOST_SHAKES_SHARE = 0.5


async def clear_wheel(bench: "Bench") -> None:
    await empty_wheel(bench.handler)


async def time_releases(bench: "Bench") -> None:
    await bench.have_cards(_TIMED_CARDS + 1)
    await bench.tester.throw(bench.cards[0])
    bench.mechanism.take_tally()
    passage_ms = 0
    for _ in range(_TIMED_CARDS):
        await bench.handler.throw(bench.cards[0], CATCH_TRAY)
        passage_ms += bench.gauges.passage_ms()
    release_ms, passage_ms = (
        bench.mechanism.take_tally()["release_mean_ms"],
        passage_ms // _TIMED_CARDS,
    )
    bench.found.update(release_ms=release_ms, passage_ms=passage_ms)
    bench.keep(
        "card_ms",
        {
            "release_least": int(release_ms * _QUICKEST_RELEASE_SHARE),
            # So long, too, that the latch does not close on a card which the beam fails to see.
            "release_most": min(
                LONGEST_CARD_TIME_MS, release_ms + max(release_ms, passage_ms * 3 // 2)
            ),
            "passage_most": latest_ms(passage_ms),
        },
    )


async def time_closing(bench: "Bench") -> None:
    """Turns a full slot up to the closing latch. If that is too soon, the card drops out."""
    await bench.have_cards(_HALVINGS)
    too_soon_ms, enough_ms = 0, _LONGEST_CLOSING_MS
    for _ in range(_HALVINGS):
        slot, lead_ms = min(bench.cards), (too_soon_ms + enough_ms) // 2
        bench.inventory.lose_track(slot)
        await bench.gauges.pass_closing_latch(slot, CATCH_TRAY, lead_ms)
        # A card that only sticks must not count as dropped, or the latch would seem slow.
        if await open_slot(bench.handler, slot, shakes=True):
            enough_ms = lead_ms
        else:
            too_soon_ms = lead_ms
    bench.tester.note("latch", enough_ms < _LONGEST_CLOSING_MS)
    bench.found["latch_closing_ms"] = enough_ms
    closing_ms = int(enough_ms * _CLOSING_MARGIN) + 2
    lag_ms = int(too_soon_ms / _CLOSING_MARGIN)
    bench.keep("card_ms", {"latch_closing": closing_ms, "latch_lag": lag_ms})


async def time_opening(bench: "Bench") -> None:
    """Breaks the latch's current for a moment. A card that was not yet free then comes late."""
    await bench.have_cards(_HALVINGS)
    usual_ms, break_ms = bench.found["release_ms"], bench.found["latch_closing_ms"] // 2
    too_short_ms, doubted_ms, enough_ms = 0, 0, usual_ms * 2 // 3
    spread_ms = usual_ms * _RELEASE_SPREAD
    bench.gauges.change("card_ms", {"release_most": LONGEST_CARD_TIME_MS})
    for _ in range(_HALVINGS - 1):
        slot, on_ms = bench.cards[0], (too_short_ms + enough_ms) // 2
        bench.inventory.lose_track(slot)
        bench.mechanism.take_tally()
        if await bench.gauges.throw_with_break(slot, CATCH_TRAY, on_ms, break_ms):
            bench.inventory.emptied(slot)
            late_ms = bench.mechanism.take_tally()["release_max_ms"] - usual_ms
            if late_ms > max(spread_ms, (on_ms + break_ms) / 2):
                too_short_ms = on_ms
            elif on_ms == doubted_ms or on_ms + break_ms > 2 * spread_ms:
                enough_ms = on_ms
            else:  # a quick card can hide so short a delay, so the next one tries it again
                doubted_ms = on_ms
    bench.found["latch_opening_ms"] = enough_ms
    bench.keep("card_ms", {"latch_opening": int(too_short_ms * _QUICKEST_OPENING_SHARE)})


async def find_throws(bench: "Bench") -> None:
    """No sensor sees a card land, so a person says where."""
    chore, gauges = bench.chore, bench.gauges
    trials = chore["trials"]
    if chore["answer"] is not None:
        trials.append([10 * chore["answer"], chore["thrown_mm_s"]])
        chore["answer"] = None
    first_mm_s = gauges.in_use("pitch")["throws"][0][1]
    if trial := next_trial(trials, first_mm_s, gauges.full_speed_mm_s()):
        await bench.have_cards(1)
        length_mm, chore["thrown_mm_s"] = trial
        gauges.change("pitch", {"throws": [[PILE_THROW_MM, trial[1]], [1000, trial[1] + 1]]})
        await bench.handler.throw(bench.cards[0], (_TRIAL_DEG, PILE_THROW_MM))
        choices = list(range(_LONGEST_ANSWER_CM + 1))
        raise bench.asking({"code": "throw_length", "choices": choices, "default": length_mm // 10})
    curve = curve_of(trials)
    bench.tester.note("throw", bool(curve))
    bench.found["longest_throw_cm"] = max(length_mm for length_mm, _ in trials) // 10
    bench.keep("pitch", {"throws": curve})


async def throw_all(bench: "Bench") -> None:
    """The second half of the rehearsal, in which the wheel makes moves of every length."""
    cards, count = bench.cards, len(bench.cards)
    while cards:
        await bench.handler.throw(cards[len(cards) ** 2 // 3 % len(cards)], CATCH_TRAY)
    await empty_wheel(bench.handler)
    bench.tester.note("slots", bench.gauges.shakes() <= count * _MOST_SHAKES_SHARE)
