"""Simulated people. They do what the machine reports that it needs, and press Deal."""

import itertools
from typing import Any

from cardwheel.sim.build import TRAY_CARDS
from cardwheel.sim.clock import Event
from cardwheel.sim.judge.rules import Answer
from cardwheel.sim.machine import Machine
from cardwheel.sim.packs import first_card, number_in_pack, pack_of
from cardwheel.sim.people.heaps import Heaps
from cardwheel.sim.people.outage import Outage
from cardwheel.sim.people.places import Places
from cardwheel.sim.people.turns import Turns
from cardwheel.sim.physics.table import STOCK, Landing
from cardwheel_fw.contract.frame import Decoder

_REACTION_US = 1_000_000
_SECOND_PRESS_US = 10_000_000  # a press that falls wholly within a write to flash is lost
_MENDABLE = (
    "count_short", "count_over", "double_feed", "feed_failed", "entry_jam", "card_stuck",
    "card_missing", "exit_jam", "chute_blocked", "stray_card", "wheel_stalled", "turret_stalled",
    "card_bounced", "wheel_full",
)  # fmt: skip
_LOADS = (
    "load_deck", "load_played", "load_any", "load_one", "load_discards", "load_part", "load_other",
)  # fmt: skip
_CLEARING_TRAYS = ("clear_tray", "keep_apart", "take_pack")
_WITH_HEAPS = ("load_more", "load_rest", "take_aside", "load_aside", "load_added")
_CALIBRATING = ("load_pack", "load_back", "pull_back", "throw_length")
_RECOVERING = ("move_stock", "clear_catch_tray", "load_undealt", "count_check", *_CLEARING_TRAYS)
_QUESTIONS = ("choose_dealer", "choose_seat", "choose_extra", "card_count")
_DECK_FOR_ANY_COUNT = 52
_SPARE_CARD = 999


class Players:
    def __init__(self, machine: Machine, *, answer_questions: bool = False) -> None:
        self._machine = machine
        self._decoder = Decoder()
        self._action = Event()
        self._status: dict[str, Any] = {}
        self._concern: object = None
        self._served: object = None  # the open prompt, once they have done what it asks
        self._outage: Outage | None = None
        self._earlier: set[Landing] = set()  # what lay there as this deal or stage began
        self._is_between_deals = False
        self._seeks_stranger = False
        self._boots = machine.chip.boots or 1
        self._held_at_question: list[list[int]] = []  # by seat, when they were asked how many
        self._places = Places(machine)
        self.heaps = Heaps(machine)
        self.turns = Turns(machine)
        self.drops_second_pack = True  # unasked, whenever the machine waits for it
        self.deck = 0
        self.cards_to_add = 0  # by the game's `load` steps; their numbers follow the deck's
        self.cards_owned: list[int] = []  # the packs, those added, and any stranger that got in
        # Forgotten, played from a shoe, not yet added, a stranger, or of the resting pack.
        self.left_out: list[int] = []
        self.answer_questions = answer_questions
        self.answers: list[Answer] = []
        self.decks_asked_for = 0  # in the middle of a hand, that means a redeal
        self.keep_seats = False  # they sit where `machine.table.spots` says, not evenly
        self.is_helping = True
        self.help_left = 1 << 30
        self.helped = 0
        self.time_taken_us = 0
        machine.usb.taps.append(self._overhear)

    @property
    def second_pack_state(self) -> str | None:
        state: str | None = (self._status.get("second_pack") or {}).get("state")
        return state

    @property
    def phase(self) -> str:
        return str(self._status.get("phase", "idle"))

    def _stranger(self, pack: int) -> int:
        return first_card(pack) + self.deck + self.cards_to_add

    def leave(self) -> None:
        self._action.cancel()
        self._machine.usb.taps.remove(self._overhear)

    def will_mend(self, fault_code: str) -> bool:
        return fault_code in _MENDABLE and self.help_left > 0

    def will_serve(self, prompt_code: str) -> bool:
        return prompt_code in _LOADS + _WITH_HEAPS + _CALIBRATING + _RECOVERING or (
            self.answer_questions and prompt_code in _QUESTIONS
        )

    def load_fresh_deck(self, deck: int) -> None:
        """Cards 0 to deck - 1 in order, unless the deck is one short or has a stranger in it."""
        self._gather()
        # A power cut can leave some of the last game's second pack in its half of the wheel.
        resting = [card for card in self._machine.mechanics.inside() if pack_of(card)]
        self.deck, self.cards_owned, self.left_out = deck, [*range(deck), *resting], []
        self.turns.begin_again()
        self._load_carelessly(list(range(deck)))

    def load_played_cards(self) -> None:
        """All of the deck that is outside the wheel, with the same mistakes as a fresh deck."""
        self.clear_table()
        self._load_carelessly(self._take_cards_of(self.turns.playing))

    def load_second_pack(self, with_care: bool = False) -> bool:
        """All that they hold of the resting pack, with the same mistakes. False if that is none."""
        cards = self._take_cards_of(self.turns.resting)
        self.heaps.begin_load(cards, len(cards)) if with_care else self._load_carelessly(cards)
        return bool(cards)

    def clear_table(self) -> None:
        self.left_out += self._gather()

    def gather_hand(self) -> None:
        """The tray is left alone, since the second pack may be going in."""
        self.left_out += self._machine.table.gather() + self.heaps.take_all()

    def clear_tray(self) -> None:
        """Cards of the pack in play stay at hand, since they may be asked for again."""
        for card in self._machine.mechanics.intake.unload():
            is_own = pack_of(card) == self.turns.playing
            (self.heaps.uncounted if is_own else self.left_out).append(card)

    def load_discards(self, cards: list[int]) -> None:
        """With those that were set aside."""
        self.heaps.begin_load(cards)

    def set_helping(self, helping: bool) -> None:
        self.is_helping, self._concern = helping, None
        if self._status:
            self._notice(self._status)

    def load_cards(self, count: int) -> None:
        """A fresh deck in place of all cards outside, or more of the deck that is in the wheel."""
        mechanics = self._machine.mechanics
        if not any(mechanics.slots.cards) and not mechanics.outlet.cards:
            self.load_fresh_deck(count)
            self.heaps.load_more(count + 1)  # even if they are too many for the tray
            return
        self._gather()
        inside = mechanics.inside()
        if self.second_pack_state not in (None, "no_fit"):
            pack = self.turns.resting if self.phase == "dealt" else self.turns.playing
            own = range(first_card(pack), first_card(pack) + self.deck)
            cards = [card for card in own if card not in inside][:count]
            self.left_out = [card for card in self.left_out if card not in cards]
            self.cards_owned = sorted({*self.cards_owned, *cards})
            mechanics.intake.load(cards)
            return
        highest = max(map(number_in_pack, inside))
        self.deck, self.left_out = max(len(inside) + count, highest + 1), []
        mechanics.intake.load([card for card in range(self.deck) if card not in inside][:count])

    def _load_carelessly(self, cards: list[int]) -> None:
        chance, stranger = self._machine.chance, self._stranger(pack_of(max(cards, default=0)))
        is_at_hand = stranger in self.left_out or stranger not in self.cards_owned
        if cards and chance.strikes("short"):
            self.left_out.append(cards.pop(chance.stream("deck").randrange(len(cards))))
        elif cards and is_at_hand and chance.strikes("extra"):
            cards.insert(chance.stream("deck").randrange(len(cards)), stranger)
            self.cards_owned = sorted({*self.cards_owned, stranger})
            self.left_out = [card for card in self.left_out if card != stranger]
        self.heaps.begin_load(cards, TRAY_CARDS if self.deck > TRAY_CARDS else len(cards))

    def _gather(self) -> list[int]:
        return self._machine.table.gather() + self.heaps.gather()

    def _overhear(self, data: bytes) -> None:
        for message in self._decoder.feed(data):
            if message.get("method") == "status" and "id" not in message:  # not an echoed request
                self._notice(message["params"])

    def _notice(self, status: dict[str, Any]) -> None:
        hand, prompt, fault = status["hand"], status["prompt"], status["fault"]
        last, was_ready = self._status.get("hand") or {}, self.second_pack_state == "ready"
        self._status = status
        self.turns.notice(status)
        needs_no_load = last.get("shoe") or (was_ready and self.drops_second_pack)
        if hand and needs_no_load and self.is_helping and _is_new_hand(hand, last):
            self.gather_hand()  # no prompt will ask for these cards
        self._follow_deal(status)
        if (prompt or fault) and (prompt, fault) == self._concern:
            return
        self._concern = prompt, fault
        self._action.cancel()
        if not prompt:
            self._served = None
        if hand and not self.keep_seats:
            self._places.label_table(hand)
        if prompt and prompt["code"] == "load_added" and prompt != self._served:
            self._fetch_added(prompt["cards"])
        if prompt and prompt["code"] == "card_count":
            self._held_at_question = self._machine.table.seats()
        elif status["phase"] == "dealt" and not hand["short"]:
            self._held_at_question = []
        is_for_us = prompt and self.will_serve(prompt["code"])
        if self.is_helping and (is_for_us or (fault and self.will_mend(fault["code"]))):
            self._action = self._machine.clock.after(_REACTION_US, lambda: self._act(status))
        elif self.is_helping and self.drops_second_pack and self._awaits_second_pack():
            self._action = self._machine.clock.after(_REACTION_US, self.load_second_pack)

    def _awaits_second_pack(self) -> bool:
        is_waiting = self.phase == "dealt" and self.second_pack_state == "waiting"
        return is_waiting and not self._status["tray"] and self.deck == self._status["hand"]["deck"]

    def _follow_deal(self, status: dict[str, Any]) -> None:
        machine, phase = self._machine, status["phase"]
        if self._boots != machine.chip.boots:
            self._boots, self._outage = machine.chip.boots, self._outage or Outage(machine)
            self._concern = self._served = None  # prompts are numbered from power-on
            self._is_between_deals = False
        is_at_rest = phase in ("dealt", "idle")
        if self._is_between_deals and not is_at_rest:
            self._earlier = set(machine.table.landings)
        self._is_between_deals = is_at_rest or "owed" in (status["prompt"] or {})
        if is_at_rest or phase == "dealing":
            self._outage = None
        elif self._outage and phase == "emptying":
            self._outage.has_emptied = True
        elif self._outage and phase == "loading" and not self._outage.has_emptied:
            self._outage, self._earlier = None, set(machine.table.landings)  # nothing to take up

    def _act(self, status: dict[str, Any]) -> None:
        if not self._machine.chip.powered or self._boots != self._machine.chip.boots:
            return  # the screen that asked for it has gone dark
        self.time_taken_us += _REACTION_US
        self._concern = None
        if status["fault"]:
            self.helped += 1
            self.help_left -= 1
            self.mend(status["fault"])
        elif status["prompt"] != self._served:  # or the last press only dismissed a notice
            self._served = status["prompt"]
            self._serve(status["prompt"], status["hand"]["deck"] if status["hand"] else 0)
        self._press_deal()
        self._action = self._machine.clock.after(_SECOND_PRESS_US, self._press_deal)

    def _press_deal(self) -> None:
        if self._machine.chip.powered:
            self._machine.controls.press("deal")

    def _serve(self, prompt: dict[str, Any], deck: int) -> None:
        table, intake = self._machine.table, self._machine.mechanics.intake
        if prompt["code"] in _QUESTIONS:
            self.answers.append(Answer(prompt["code"], prompt["default"], prompt.get("to")))
        elif prompt["code"] in _RECOVERING:
            self.recover(prompt)
        elif prompt["code"] in _WITH_HEAPS:
            self._serve_from_heaps(prompt, deck)
        elif prompt["code"] == "throw_length":
            length_cm = round(100 * table.landings[-1].throw_m) if table.landings else 0
            self._machine.controls.turn(length_cm - prompt["default"])
        elif prompt["code"] == "load_pack":
            self._reload(_DECK_FOR_ANY_COUNT)
        elif prompt["code"] in ("load_back", "pull_back"):
            intake.load(intake.unload() + (table.gather() if prompt["code"] == "load_back" else []))
        elif prompt["code"] == "load_one":
            intake.load([_SPARE_CARD])
        elif prompt["code"] == "load_discards":
            piles = [place for place in table.spots if isinstance(place, str)]
            self.load_discards([] if intake.tray else self._discards(piles))
        elif prompt["code"] == "load_any" and deck:  # a reshuffle starts again, and hands are kept
            self.load_discards(table.pick_up(table.catch_tray()) + table.gather([None]))
        else:
            self.decks_asked_for += 1
            self.turns.choose(prompt["code"])
            self._reload(deck or self.deck or _DECK_FOR_ANY_COUNT)
            if prompt["code"] == "load_part":
                self.heaps.load_more(prompt["cards"])

    def _serve_from_heaps(self, prompt: dict[str, Any], deck: int) -> None:
        """Asked for the last of a heap, they take what it has, and do not count."""
        heaps, count = self.heaps, prompt["cards"]
        if deck > self.deck:  # someone else has loaded the first of them
            heaps.uncounted += range(self.deck, deck)
            self.deck, self.cards_owned = deck, list(range(deck))
        if count == prompt.get("of") and prompt["code"] != "take_aside":
            count = max(count, TRAY_CARDS)
        if prompt["code"] == "take_aside":
            heaps.take_aside(count)
        elif prompt["code"] in ("load_more", "load_rest"):
            heaps.load_more(count or TRAY_CARDS)
        else:
            heaps.begin_load([], count)

    def _fetch_added(self, count: int) -> None:
        """They stay at hand through Stop or a power cut, after which the machine asks again."""
        held = self.heaps.cards + self._machine.mechanics.intake.tray
        in_play = set(self.cards_owned) - set(self.left_out)
        first = first_card(self.turns.playing) + self.deck
        free = (card for card in itertools.count(first) if card not in in_play)
        cards = list(itertools.islice(free, max(0, count - len(held))))
        self.heaps.aside += cards
        self.cards_owned = sorted({*self.cards_owned, *cards})
        self.left_out = [card for card in self.left_out if card not in cards]

    def _discards(self, piles: list[str]) -> list[int]:
        table = self._machine.table
        return self._drawn_against() or table.gather(piles) or table.gather([1])

    def _drawn_against(self) -> list[int]:
        """In a draw that ran short, each seat gives up as many old cards as it asked for."""
        table, owed = self._machine.table, self._status["hand"]["short"]
        discards = []
        for seat, held in enumerate(self._held_at_question, 1):
            asked = len(table.cards_at(seat)) - len(held)
            asked += sum(entry["cards"] for entry in owed if entry["to"] == seat)
            discards += held[: max(0, asked)]
        self._held_at_question = []
        table.landings = [landing for landing in table.landings if landing.card not in discards]
        return discards

    def recover(self, prompt: dict[str, Any]) -> None:
        """Does what a prompt asks after a power cut, short of pressing Deal."""
        if prompt["code"] == "clear_tray":
            self.clear_tray()
        elif prompt["code"] == "take_pack":
            self._take_second_pack()
        elif prompt["code"] in ("move_stock", "keep_apart"):
            self._put_other_pack_away()
            self.heaps.move_stock()
        elif prompt["code"] == "clear_catch_tray":
            self.heaps.clear_catch_tray()
        else:
            self._take_hand_up(prompt)

    def _take_second_pack(self) -> None:
        """With those of its cards that fell short of the catch tray, or never left the tray."""
        table, tray = self._machine.table, self._machine.mechanics.intake.tray
        returned = table.pick_up(table.catch_tray())
        self.left_out += returned
        self._put_other_pack_away()
        if tray and pack_of(tray[0]) in map(pack_of, returned):
            self.left_out += self._machine.mechanics.intake.unload()

    def _put_other_pack_away(self) -> None:
        """A power cut may have come while it was being returned."""
        table = self._machine.table
        others = [x for x in table.landings if pack_of(x.card) != self.turns.playing]
        self.left_out += table.pick_up(others)

    def _take_hand_up(self, prompt: dict[str, Any]) -> None:
        outage = self._outage = self._outage or Outage(self._machine)
        if prompt["code"] == "load_undealt":
            intake, has_heaps = self._machine.mechanics.intake, "aside" in prompt
            cards = (self.heaps.gather() if has_heaps else intake.unload()) + outage.take_undealt()
            if self._seeks_stranger and (stranger := self._stranger(self.turns.playing)) in cards:
                cards.remove(stranger)
                self.left_out.append(stranger)
            self.heaps.begin_load(cards) if has_heaps else intake.load(cards)
        else:
            count = min(outage.count(prompt["to"], self._earlier), max(prompt["choices"]))
            self.answers.append(Answer("count_check", count, prompt["to"]))
            self._machine.controls.turn(count - prompt["default"])

    def _reload(self, deck: int) -> None:
        if deck != self.deck:
            self.load_fresh_deck(deck)
            return
        self.gather_hand()
        self.left_out += self.heaps.gather() if self._tray_is_of(self.turns.playing) else []
        self.heaps.begin_load(self._take_cards_of(self.turns.playing))

    def _tray_is_of(self, pack: int) -> bool:
        """People take another pack out of the tray only when they are told to."""
        return all(pack_of(card) == pack for card in self._machine.mechanics.intake.tray)

    def _take_cards_of(self, pack: int) -> list[int]:
        """The second pack comes out of its box when it is first needed."""
        cards = range(first_card(pack), first_card(pack) + self.deck)
        if pack and (boxed := [card for card in cards if card not in self.cards_owned]):
            self.cards_owned = sorted([*self.cards_owned, *boxed])
            self.left_out += boxed
        own = sorted(card for card in self.left_out if card in cards)
        self.left_out = [card for card in self.left_out if card not in own]
        return own

    def mend(self, fault: dict[str, Any]) -> None:
        mechanics = self._machine.mechanics
        self._seeks_stranger = fault["code"] in ("count_over", "wheel_full")
        if fault["code"] in ("exit_jam", "chute_blocked") and self._chute_has_other_pack(fault):
            self.left_out += mechanics.outlet.pull_out()
        elif fault["code"] == "chute_blocked" and self._outage:
            self._outage.clear_chute()
        elif fault["code"] == "count_short" and not self._is_in_mid_hand():
            mechanics.intake.load(self._take_cards_of(self.turns.playing))
        elif fault["code"] in ("feed_failed", "entry_jam", "card_bounced"):
            mechanics.intake.load(mechanics.intake.unload())
        elif fault["code"] in ("card_stuck", "card_missing"):
            mechanics.slots.loosen_all()
        elif fault["code"] in ("exit_jam", "chute_blocked"):
            now_us, place = self._machine.clock.now_us, fault.get("to", STOCK)
            mechanics.table.hand_over(mechanics.outlet.pull_out(), place, now_us)

    def _chute_has_other_pack(self, fault: dict[str, Any]) -> bool:
        on_table = {pack_of(x.card) for x in self._machine.table.dealt()}
        in_chute = set(map(pack_of, self._machine.mechanics.outlet.cards))
        return bool(fault.get("second_pack") or (on_table and in_chute - on_table))

    def _is_in_mid_hand(self) -> bool:
        """Then the cards that lie apart may be a shoe's played ones."""
        return bool(self._outage and self._outage.has_emptied)


def _is_new_hand(hand: dict[str, Any], last: dict[str, Any]) -> bool:
    """Or the same one, to be dealt again."""
    return bool(hand["number"] > last["number"] or (any(last["seats"]) and not any(hand["seats"])))
