"""The simulated players at the page's table. They use its controls, and say what they did."""

from collections import Counter
from typing import Literal

from cardwheel.sim.clock import Event
from cardwheel.sim.people.hands import last_throw_m
from cardwheel.sim.people.outage import Outage
from cardwheel.sim.people.view import view_of
from cardwheel.sim.physics.table import STOCK, Place
from cardwheel.sim.serve import LiveMachine
from cardwheel.web.sim.handling import Handling
from cardwheel.web.sim.needs import Needs
from cardwheel.web.sim.onlooker import AT_REST, Onlooker
from cardwheel.web.sim.stored import Json
from cardwheel.web.sim.tabletop import DISCARDS, OWN_PACK, TRAY, Tabletop, heap_at
from cardwheel.words import words_in

_REACTION_S = 1
_READING_S = 7  # a fault's words turn their page once
_LEAST_REAL_READING_S = 2  # however fast the simulated time runs
_SECOND_PRESS_S = 10  # the first may only dismiss a notice, or fall within a write to flash
_DEEDS_KEPT = 3
_DEED_TOLD_REAL_S = 20
_NUMBERS_THEY_KNOW = ("throw_length", "count_check")
_ONLY_A_PRESS = (
    "count_over", "double_feed", "stray_card", "wheel_stalled", "turret_stalled", "wheel_full",
)  # fmt: skip


class TablePlayers:
    def __init__(
        self,
        live: LiveMachine,
        tabletop: Tabletop,
        onlooker: Onlooker,
        needs: Needs,
        handling: Handling,
    ) -> None:
        self._live = live
        self._machine = live.machine
        self._top = tabletop
        self._onlooker = onlooker
        self._needs = needs
        self._handling = handling
        self._next = Event()
        self._concern: object = None
        self._outage: Outage | None = None
        self._new_stock: set[int] = set()  # dealt just before the power failed
        self._cleared_for_us = self._rested_for_us = -1  # the beginnings of those deals
        self._hands_as_dealt: dict[int, list[int]] = {}
        self._hands_before_draw: dict[int, list[int]] = {}
        self.is_helping = True
        self.doing: Literal["reading", "awaiting_discards"] | None = None
        self._deeds: list[tuple[int, Json]] = []  # each with its time, the latest last
        onlooker.listeners.append(self._on_news)

    def set_helping(self, helping: bool) -> None:
        self.is_helping, self._concern = helping, None
        self._on_news()

    def recent_deeds(self) -> list[Json]:
        """They are told for a while, and never into the next deal."""
        told_us = _DEED_TOLD_REAL_S * self._live.speed * 1e6
        since_us = max(self._onlooker.began_us, self._machine.clock.now_us - told_us)
        self._deeds = [(at_us, deed) for at_us, deed in self._deeds if at_us >= since_us]
        return [deed for _, deed in self._deeds]

    def _on_news(self) -> None:
        status, machine = self._onlooker.status, self._machine
        self._follow_hands(status)
        second = (status.get("second_pack") or {}).get("state")
        asking = status["prompt"] or status["fault"]
        concern = machine.chip.boots, asking or (status["phase"], second)
        if concern == self._concern:
            return
        self._concern, self.doing = concern, None
        self._next.cancel()
        if not self.is_helping:
            return
        if not self._onlooker.is_resuming:
            self._outage = None
        elif not self._outage:
            self._outage, began_us = Outage(machine), self._onlooker.began_us
            self._new_stock = {x.card for x in machine.table.catch_tray() if x.time_us > began_us}
        if status["phase"] == "dealing":
            self._clear_last_hand()
        elif self._is_for_us(asking) if asking else status["phase"] == "dealt" and second:
            self.doing = "reading" if status["fault"] else None
            reading_s = max(_READING_S, _LEAST_REAL_READING_S * self._live.speed)
            wait_s = reading_s if self.doing else _REACTION_S
            self._next = machine.clock.after(wait_s * 1e6, lambda: self._act(asking or {}))

    def _is_for_us(self, asking: Json) -> bool:
        is_known = asking["code"] in _ONLY_A_PRESS + _NUMBERS_THEY_KNOW
        return asking["code"] != "too_few" and bool(
            is_known or self._needs.action() or self._needs.load()
        )

    def _act(self, asking: Json) -> None:
        self.doing, code = None, asking.get("code")
        self._onlooker.look()
        if not self._machine.chip.powered or self._onlooker.reading.proposal:
            return  # the screen that asked for it is gone
        if code == "load_discards":
            self._discard_what_was_drawn_against()
        action, in_tray = self._needs.action(), len(self._top.cards_in(TRAY))
        if not asking and action != "load":
            return  # unasked, they load only the second pack
        if action == "load":
            self._load()
        elif action:
            self._handling.simple[action]()
        elif code in _NUMBERS_THEY_KNOW:
            action = "answer"
            self._machine.controls.turn(self._number_for(asking) - asking["default"])
        if code == "load_discards" and not self._top.cards_in(TRAY):
            self.doing = "awaiting_discards"  # no news from the machine would tell of them
            self._next = self._machine.clock.after(_REACTION_S * 1e6, lambda: self._act(asking))
            return
        self._tell(action, bool(asking), len(self._top.cards_in(TRAY)) - in_tray)
        if code == "count_short" and self._top.cards_in(TRAY):
            self._turn_to("action.added")
        if asking:
            self._press_deal()
            self._next = self._machine.clock.after(_SECOND_PRESS_S * 1e6, self._press_deal)

    def _load(self) -> None:
        if (load := self._needs.load()) and load.pack and load.clears_table:
            faces = load.pack.faces
            self._handling.put_away(keep=tuple(p for p in self._top.packs if p.faces == faces))
        if load and load.pack:
            self._top.take_from_box(load.pack)
        if (load := self._needs.load()) and load.count:
            self._handling.load(load.count)

    def _number_for(self, prompt: Json) -> int:
        table = self._machine.table
        if prompt["code"] == "throw_length":
            return round(100 * (last_throw_m(table) or 0))
        earlier = {x for x in table.landings if x.time_us < self._onlooker.began_us}
        count = (self._outage or Outage(self._machine)).count(prompt["to"], earlier)
        if prompt["to"] == STOCK:
            count += len(self._new_stock.intersection(self._top.cards_in(STOCK)))
        return int(min(count, max(prompt["choices"])))

    def _turn_to(self, key: str) -> None:
        """It is the second of the screen's actions."""
        words = words_in(self._onlooker.stored.language()).say(key)
        if view_of(self._machine.display.columns()).choice != words:
            self._machine.controls.turn(1)

    def _press_deal(self) -> None:
        if self._machine.chip.powered:
            self._machine.controls.press("deal")

    def _tell(self, action: str | None, pressed: bool, cards: int = 0) -> None:
        deed = {
            "fault": self._onlooker.status["fault"],
            "action": action,
            "cards": cards,
            "pressed": pressed,
        }
        others = [(at_us, other) for at_us, other in self._deeds if other != deed]
        self._deeds = [*others, (self._machine.clock.now_us, deed)][-_DEEDS_KEPT:]

    def _clear_last_hand(self) -> None:
        """No prompt asks for that if the next hand is in the wheel already."""
        onlooker = self._onlooker
        if onlooker.has_dealt_nothing and self._cleared_for_us != onlooker.began_us:
            self._cleared_for_us, game = onlooker.began_us, onlooker.game_in_play()
            old = [x.card for x in self._machine.table.landings if x.time_us < onlooker.began_us]
            if game and game.reshuffle_below:
                self._top.move(old, DISCARDS)
            elif onlooker.hand["deck"] and not onlooker.hand["aside"]:
                self._top.move(old + self._top.cards_in(DISCARDS, STOCK), OWN_PACK)
            if old and not self._machine.table.landings:
                self._tell("clear_table", pressed=False)

    def _follow_hands(self, status: Json) -> None:
        if (status["prompt"] or {}).get("code") == "card_count":
            self._hands_before_draw = self._hands_as_dealt
        elif status["phase"] in AT_REST and self._onlooker.began_us != self._rested_for_us:
            self._rested_for_us = self._onlooker.began_us
            self._hands_as_dealt = {seat: self._hand_of(seat) for seat in self._seats()}
        elif self._onlooker.has_dealt_nothing:
            self._hands_as_dealt = self._hands_before_draw = {}

    def _discard_what_was_drawn_against(self) -> None:
        """Each seat gives up as many old cards as it asked for, unless it has done so."""
        owed: Counter[object] = Counter()
        for entry in self._onlooker.hand["short"]:
            owed[entry["to"]] += entry["cards"]
        for seat, before in self._hands_before_draw.items():
            hand = self._hand_of(seat)
            too_many = max(0, len(hand) + owed[seat] - len(before))
            self._top.move([card for card in hand if card in before][:too_many], DISCARDS)
        self._hands_before_draw = {}

    def _seats(self) -> range:
        return range(1, self._onlooker.hand.get("players", 0) + 1)

    def _hand_of(self, seat: int) -> list[int]:
        return self._top.cards_in(heap_at(Place(seat)))
