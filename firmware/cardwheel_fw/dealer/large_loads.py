"""Counts in more cards than the wheel holds. Those that do not stay go on to the catch tray."""

from cardwheel_fw.cards.draw import sweep_order
from cardwheel_fw.cards.inventory import ASIDE, DECK
from cardwheel_fw.cards.sifting import kept_of, surplus
from cardwheel_fw.game.layout import CATCH_TRAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.cards.draw import Pool
    from cardwheel_fw.contract.types import Need

    from .handler import Handler
    from .types import Load

SET_ASIDE = "aside"  # whose a card is that jams on its way there


class LargeLoad:
    def __init__(self, chore: "Load", handler: "Handler", pool: "Pool") -> None:
        self._chore = chore
        self._handler = handler
        self._pool = pool
        self._held = handler.inventory.packs[DECK]
        self._leaving = handler.inventory.packs[ASIDE]

    async def run(self) -> "Need | None":
        """None once nothing more can be asked of people, whether or not the count is right."""
        chore, handler = self._chore, self._handler
        mechanism, inventory = handler.mechanism, handler.inventory
        if inventory.was_stuck:  # only the same slot can tell whether its card left unseen
            await self._send_on()
        while True:
            self._sift()
            if mechanism.tray_has_cards() and not inventory.is_full():
                await handler.take_in(DECK, self._pool)
                continue
            mechanism.end_intake()
            if not self._leaving:
                break
            if chore["aside"] - chore["taken"] > inventory.slots:  # the catch tray would spill
                return self._ask_to_take_aside()
            self._leaving[:] = sweep_order(self._leaving, mechanism.slot_at_exit(), inventory.slots)
            await self._send_on()
        counted, uncounted = self._counted(), chore["most"] - self._counted()
        if uncounted > 0 and counted != chore["asked_at"]:
            chore["asked_at"] = counted
            if chore["fewest"] < chore["most"]:  # only people know how many discards there are
                return self._ask({"code": "load_rest", "cards": 0})
            cards = min(uncounted, inventory.slots)
            return self._ask({"code": "load_more", "cards": cards, "of": uncounted})
        if chore["fewest"] <= counted <= chore["most"] and chore["aside"] > chore["taken"]:
            return self._ask_to_take_aside()
        return None

    async def _send_on(self) -> None:
        while self._leaving:
            await self._handler.throw(self._leaving[0], CATCH_TRAY, SET_ASIDE)
        await self._handler.mechanism.end_delivery()
        self._handler.inventory.tidy()

    def _counted(self) -> int:
        return len(self._held) + self._chore["aside"]

    def _sift(self) -> None:
        inventory = self._handler.inventory
        for slot in surplus(self._held, self._counted(), kept_of(inventory.slots), self._pool):
            inventory.set_aside(slot)
            self._chore["aside"] += 1

    def _ask_to_take_aside(self) -> "Need":
        chore = self._chore
        cards = chore["aside"] - len(self._leaving) - chore["taken"]
        chore["taken"] += cards
        uncounted = max(0, chore["fewest"] - self._counted())
        return self._ask({"code": "take_aside", "cards": cards, "of": uncounted})

    def _ask(self, need: "Need") -> "Need":
        """After Stop, it is asked again."""
        need["returned"] = False
        self._chore["need"], self._chore["must_ask"] = need, True
        return need.copy()
