"""What people do with the cards. The page's buttons and the simulated players both do these."""

from collections.abc import Callable

from cardwheel.sim.build import TRAY_CARDS
from cardwheel.sim.machine import Machine
from cardwheel.sim.people.hands import Hands
from cardwheel.sim.physics.table import STOCK, Place
from cardwheel.web.sim.needs import AT_HAND, PLAYED, Load, Needs
from cardwheel.web.sim.onlooker import Onlooker
from cardwheel.web.sim.packs import Pack, old_pack
from cardwheel.web.sim.tabletop import (
    ASIDE,
    CATCH,
    DISCARDS,
    LEFT_OUT,
    LOOSE,
    OWN_PACK,
    TRAY,
    UNCOUNTED,
    Tabletop,
    heap_at,
)
from cardwheel_fw.contract.checks import Invalid

Outcome = str | None  # the key of the page's words, if the table does not show what happened

_LACKS = {
    "no_cards": "none of the cards that the screen asks for lie outside",
    "no_discards": "there are no discards; discard some cards first",
    "all_loaded": "none of the cards that the screen asks for lie outside the tray",
    "rest_inside": "the pack's other cards are in the wheel; press Deal to get them out",
}


class Handling:
    def __init__(
        self, machine: Machine, tabletop: Tabletop, onlooker: Onlooker, needs: Needs
    ) -> None:
        self._machine = machine
        self._top = top = tabletop
        self._onlooker = onlooker
        self._needs = needs
        self.has_erred = False  # once a hand is enough, or no deck would ever be right
        self.simple: dict[str, Callable[[], Outcome]] = {
            "gather": self.gather,
            "clear_table": self.clear_table,
            "clear_catch": lambda: top.move(top.cards_in(CATCH), OWN_PACK),
            "set_aside": lambda: top.move(top.cards_in(CATCH), ASIDE),
            "move_stock": lambda: top.move(top.cards_in(CATCH), STOCK),
            "clear_tray": lambda: top.move(top.cards_in(TRAY), OWN_PACK),
            "sort_out": self.sort_out,
            "put_away": self.put_away,
            "clear_jam": self.clear_jam,
            "tap": self.tap,
            "open_hood": Hands(machine, bool).look_under_hood,
        }
        onlooker.listeners.append(self._on_news)

    def load(self, count: int) -> Outcome:
        """Adds to the tray. A single spare, or more than a whole deck, is from the old pack."""
        asked = self._needs.load()
        if asked and not (asked.count or asked.cards) and (count > 1 or not asked.deck):
            raise Invalid(lack := self._needs.why_none(), (), _LACKS[lack])
        if pack := (asked or self._needs.unasked(count)).pack:
            self._top.take_from_box(pack)
        load = self._needs.load() or self._needs.unasked(count)
        cards, rest = load.cards[:count], load.cards[count:]
        if asked and load.deck:
            self._top.move(self._strangers(load, TRAY), OWN_PACK)
        if load.clears_table:
            self.clear_table()
        if load.rest_to:
            self._top.move(rest, load.rest_to)
        too_many = count - max(len(cards), load.count, load.deck if count > 1 else 0)
        old = self._old_cards(too_many, cards) if load.deck or not asked else []
        self._put_in(cards + old, may_err=bool(load.deck))
        if old:
            return "loaded_old"
        if load.is_partly_inside or not cards:
            return self._needs.why_none()
        return "choose_added" if self._onlooker.asking.get("code") == "count_short" else None

    def tap(self) -> Outcome:
        slots = self._machine.mechanics.slots
        outcome = "tap_freed" if slots.stuck else "tap_idle"
        slots.loosen_all()
        return outcome

    def gather(self) -> None:
        """The cards of other packs go back to their own heaps."""
        top, load = self._top, self._deck_at_hand()
        own = top.ids_of(load.pack)[: load.deck or None]
        cards = [card for card in top.cards_in(*PLAYED, UNCOUNTED) if card in own]
        missing = load.deck - len(cards) - sum(c in own for c in self._machine.mechanics.inside())
        cards += [c for c in top.cards_in(LEFT_OUT, OWN_PACK) if c in own][: max(0, missing)]
        top.move(self._strangers(load, *PLAYED), OWN_PACK)
        room = max(0, TRAY_CARDS - len(top.cards_in(TRAY)))
        top.move(cards[room:], UNCOUNTED)
        self._put_in(cards[:room], may_err=bool(load.deck))

    def clear_table(self) -> None:
        """A shoe's played cards stay apart, until the whole shoe is loaded."""
        has_shoe = self._onlooker.hand.get("shoe") and not self._needs.load()
        self._top.move(self._top.cards_in(*PLAYED), DISCARDS if has_shoe else OWN_PACK)

    def sort_out(self) -> None:
        self._top.move(self._strangers(self._deck_at_hand(), TRAY, *PLAYED), OWN_PACK)

    def put_away(self, keep: tuple[Pack, ...] = ()) -> None:
        for pack in self._top.packs:
            if pack not in keep:
                self._top.put_in_box(pack)

    def clear_jam(self) -> None:
        """A card from the chute goes to whom the machine named."""
        mechanics, fault = self._machine.mechanics, self._onlooker.status["fault"] or {}
        if mechanics.outlet.jammed or fault.get("code") in ("exit_jam", "chute_blocked"):
            named = heap_at(Place(fault.get("to", STOCK)))
            if fault.get("second_pack"):
                named = OWN_PACK
            elif "to" not in fault and self._onlooker.is_resuming:
                named = LOOSE  # until the machine asks whose it is
            self._top.clear_chute(named if named in self._top.goals() else CATCH)
        if mechanics.intake.jammed or not mechanics.in_motion():
            mechanics.intake.load(mechanics.intake.unload())
        mechanics.slots.loosen_all()

    def _deck_at_hand(self) -> Load:
        """The one that the screen asks for, or else the one in use."""
        asked = self._needs.load()
        if asked and asked.clears_table:
            return asked
        if self._onlooker.status["job"] == "calibrate" and self._onlooker.status["prompt"]:
            return Load(0, pack=self._top.commonest_pack(self._top.entered) or old_pack())
        pack = self._needs.pack_in_use()
        deck = self._onlooker.hand.get("deck", 0) if pack == self._onlooker.pack_in_play else 0
        return Load(0, pack=pack, deck=deck)

    def _strangers(self, load: Load, *heaps: str) -> list[int]:
        own = self._top.ids_of(load.pack)[: load.deck or None]
        return [card for card in self._top.cards_in(*heaps) if card not in own]

    def _old_cards(self, count: int, taken: list[int]) -> list[int]:
        if count <= 0:
            return []
        self._top.take_from_box(old_pack())
        old = self._top.ids_of(old_pack())
        return [c for c in self._top.cards_in(*AT_HAND) if c in old and c not in taken][:count]

    def _put_in(self, cards: list[int], may_err: bool) -> None:
        chance, pick = self._machine.chance, self._machine.chance.stream("deck").randrange
        if may_err and len(cards) > 1 and not self.has_erred:
            if chance.strikes("short"):
                self.has_erred = True
                self._top.move([cards.pop(pick(len(cards)))], LEFT_OUT)
            elif chance.strikes("extra"):
                self.has_erred, at = True, pick(len(cards))
                cards[at:at] = self._old_cards(1, cards)
        self._top.move(cards, TRAY)

    def _on_news(self) -> None:
        if self._onlooker.status["phase"] == "dealing":
            self.has_erred = False
