"""Takes cards from the tray into the wheel, one to a slot."""

import asyncio
from math import sqrt
from time import ticks_add, ticks_diff, ticks_ms

from cardwheel_fw.borrowing import Borrowing

from .trouble import Halt, Trouble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.hardware.drivers.card_path import CardPath
    from cardwheel_fw.hardware.types import CardTimes

    from .axis import Axis
    from .tally import Tally

_COASTING_MS = 400  # without power, a roller has no brake
_SPIN_UP_MS = 150  # a card's time in the beam tells its length only at the roller's full speed
_PAIR_SHARE = 1.18  # of this pack's usual time in the beam: no single card takes so long
_PAIR_DOUBT = 0.14  # more, while that usual time rests on one card


class Feeder:
    def __init__(
        self, path: "CardPath", wheel: "Axis", card_ms: "CardTimes", halt: Halt, tally: "Tally"
    ) -> None:
        self.pickup = path.pickup
        self.entry = path.entry
        self.beam = path.entry_beam
        self._wheel = wheel
        self.card_ms = card_ms
        self._halt = halt
        self._tally = tally
        self._in_rhythm = False  # the last card went in cleanly, so the next lies at the gate
        self.is_card_coming = False  # it cannot be stopped short of the wheel any more
        self.finds_pairs = True
        self._cards = self._total_ms = self._longest_ms = 0  # of this load, in the beam

    async def feed(self, slot: int) -> None:
        """Slot n is at the entry when the wheel is at tooth n."""
        if not await self.try_card(slot):
            with Borrowing():
                from .backing_out import feed_again

            await feed_again(self, slot, self._wheel, self._halt, self._tally)

    def stop(self) -> None:
        self.pickup.stop()
        self.entry.stop()
        self._in_rhythm = self.is_card_coming = False

    def end_load(self) -> None:
        """The next may be of another pack."""
        self.stop()
        self._cards = self._total_ms = self._longest_ms = 0

    async def try_card(self, slot: int) -> bool:
        beam, card_ms = self.beam, self.card_ms
        if beam.blocked():  # by a card that followed the last
            return False
        await self._get_ready(slot)
        self.is_card_coming = True
        started_ms, was_sent = ticks_ms(), not beam.broken
        if was_sent:
            self.pickup.forward()
        deadline_ms = ticks_add(started_ms, card_ms["pickup_most"])
        arrived = await self._wheel.finish() and await beam.arrival(deadline_ms)
        self.pickup.stop()
        self.is_card_coming = False
        if arrived and was_sent:
            pickup_ms = ticks_diff(beam.broken_at_ms, started_ms)
            self._tally.pickup.add(pickup_ms)
            card_ms["pickup_least"] = max(0, min(card_ms["pickup_least"], pickup_ms - 1))
        longest_ms = self._single_card_ms(self._cards, self._total_ms)
        deadline_ms = ticks_add(beam.broken_at_ms, longest_ms)
        if not (arrived and await beam.departure(deadline_ms) and beam.saw_card()):
            await self.stand()
            if self._halt.lost_power:
                await asyncio.sleep_ms(_COASTING_MS)
            if not beam.card_has_passed:
                return False
        else:
            self._wheel.hold(beam.edge_at_ms, card_ms["seating"])
            self._in_rhythm = self._were_all_single(beam.pulse_ms())
            if self._in_rhythm:
                return True
        # It was too slow for one card, but went in before it could be stopped.
        raise Trouble({"code": "no_power" if self._halt.lost_power else "double_feed"}, "moved")

    async def stand(self) -> None:
        self.stop()
        await self.pickup.stand()
        await self.entry.stand()

    async def _get_ready(self, slot: int) -> None:
        """Returns when a card that sets off will find its slot at rest."""
        wheel, beam = self._wheel, self.beam
        beam.arm()
        move_ms = wheel.begin_paced(slot)
        overlaps, self._in_rhythm = move_ms and self._in_rhythm, False
        if overlaps:  # the card travels while the last one settles and the wheel turns
            wait_ms = move_ms + wheel.settle_ms - self.card_ms["pickup_least"]
            await wheel.pause(ticks_add(ticks_ms(), wait_ms))
        if not (overlaps and self.entry.moving):  # it is cut if the loop is held up for long
            await wheel.reach(slot)
            await wheel.settled()
            if not self.entry.moving:
                self._halt.check()
                self.entry.forward()
                # The rest of it passes during the pickup. A card may lie in the nip already.
                wait_ms = max(_SPIN_UP_MS // 2, _SPIN_UP_MS - self.card_ms["pickup_least"])
                await beam.arrival(ticks_add(ticks_ms(), wait_ms))
        self._halt.check()

    def _single_card_ms(self, cards: int, total_ms: int) -> int:
        """The longest that one card blocks the beam, judged by so many others of its pack."""
        most_ms = self.card_ms["entry_most"]
        if not (cards and self.finds_pairs):
            return most_ms
        return min(most_ms, int(total_ms / cards * (_PAIR_SHARE + _PAIR_DOUBT / sqrt(cards))) + 2)

    def _were_all_single(self, pulse_ms: int) -> bool:
        """A pair among the first cards shows only once the others have been seen."""
        self._tally.entry.add(pulse_ms)
        self._longest_ms = longest_ms = max(self._longest_ms, pulse_ms)
        self._total_ms += pulse_ms
        self._cards += 1
        return longest_ms <= self._single_card_ms(self._cards - 1, self._total_ms - longest_ms)
