"""What the machine wants of people just now, as one of the page's actions."""

from dataclasses import dataclass, field, replace

from cardwheel.sim.build import TRAY_CARDS
from cardwheel.sim.machine import Machine
from cardwheel.sim.physics.table import STOCK
from cardwheel.web.sim.onlooker import Onlooker
from cardwheel.web.sim.packs import POKER_CARDS, Pack, added_pack, faces_for, old_pack
from cardwheel.web.sim.stored import Json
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
)
from cardwheel_fw.game.game import Game, in_language

AT_HAND = (UNCOUNTED, OWN_PACK, LEFT_OUT)
PLAYED = (CATCH, LOOSE, STOCK, ASIDE, DISCARDS, "pile", "row", "spot", "seat")

_DISCARD_PILE = "pile:discard"
_ACTION_FOR = {
    "take_aside": "set_aside", "clear_catch_tray": "set_aside",
    "move_stock": "move_stock", "keep_apart": "move_stock",
    "take_pack": "clear_catch", "clear_tray": "clear_tray",
    "pull_back": "clear_jam", "feed_failed": "clear_jam", "entry_jam": "clear_jam",
    "card_bounced": "clear_jam", "exit_jam": "clear_jam", "chute_blocked": "clear_jam",
    "card_stuck": "tap", "card_missing": "tap",
}  # fmt: skip


@dataclass(frozen=True)
class Load:
    count: int  # still to go in the tray
    cards: list[int] = field(default_factory=list)  # those that are meant, the nearest first
    pack: Pack | None = None  # it comes out of its box for this
    deck: int = 0  # if these cards make up a deck, of so many of the pack's first cards
    rest_to: str | None = None  # for those of `cards` that do not go in
    clears_table: bool = False
    is_partly_inside: bool = False  # some that are asked for must first come out of the wheel


class Needs:
    def __init__(self, machine: Machine, tabletop: Tabletop, onlooker: Onlooker) -> None:
        self._machine = machine
        self._top = tabletop
        self._onlooker = onlooker

    def action(self) -> str | None:
        """None if only a press is left to do."""
        if action := _ACTION_FOR.get(self._onlooker.asking.get("code", "")):
            return action
        load = self.load()
        if load and load.count:
            return "load"
        is_for_new_hand = load.clears_table if load else self._onlooker.reading.proposal
        return "clear_table" if is_for_new_hand and self._machine.table.landings else None

    def load(self) -> Load | None:
        """None if the screen asks for no cards."""
        status, reading = self._onlooker.status, self._onlooker.reading
        if asking := self._onlooker.asking:
            return self._for_code(asking, self._onlooker.game_in_play())
        if reading.offers_test_throw:
            return self._test_card()
        if proposal := reading.proposal:
            asking = {"code": proposal.code, "cards": proposal.cards}
            return self._for_deck(asking, proposal.game) if proposal.code else None
        second, hand = status.get("second_pack"), self._onlooker.hand
        is_free = status["phase"] == "dealt" and not hand["short"]
        if is_free and second and second["state"] in ("waiting", "short"):
            asking = {"code": "load_other", "cards": second["of"] - second["cards"]}
            load = self._for_deck(asking, self._onlooker.game_in_play())
            return replace(load, clears_table=False)
        return None

    def likely_count(self) -> int | None:
        """For the next load. None if there is no telling."""
        status, hand = self._onlooker.status, self._onlooker.hand
        if load := self.load():
            return load.count
        if status["phase"] != "dealt" or hand["shoe"] or not hand["deck"]:
            return None
        outside: int = min(hand["deck"] - status["inside"], TRAY_CARDS)
        return max(0, outside - len(self._top.cards_in(TRAY)))

    def why_none(self) -> str:
        """The key of the page's words for a load that finds no card."""
        if (load := self.load()) and load.is_partly_inside:
            return "rest_inside"
        if self._top.cards_in(TRAY):
            return "all_loaded"
        return "no_discards" if self._onlooker.asking.get("code") == "load_discards" else "no_cards"

    def unasked(self, count: int) -> Load:
        """More of the pack that is in use. A single card is never taken from the game."""
        pack = self.pack_in_use() or Pack(faces_for(max(POKER_CARDS, count)), "any")
        is_out = not set(self._top.out_of_box()).isdisjoint(self._top.ids_of(pack))
        if count == 1 and is_out and not self._of(pack, *AT_HAND):
            return Load(1, self._of(old_pack(), *AT_HAND, *PLAYED), old_pack())
        sources = (*AT_HAND, *PLAYED) if count == 1 else (*PLAYED, *AT_HAND)
        is_large = count > 1 and len(pack.faces) > TRAY_CARDS
        cards, deck = self._of(pack, *sources), len(pack.faces) if count > 1 else 0
        return Load(0, cards, pack, deck, UNCOUNTED if is_large else None)

    def pack_in_use(self) -> Pack | None:
        """Of those that are out of their boxes. A test's card begins no game."""
        top, out = self._top, self._top.out_of_box()
        packs_out = [top.packs[n] for n in sorted({*map(top.number_of_pack, out)}, reverse=True)]
        likely = top.commonest_pack(top.cards_in(TRAY)), self._onlooker.pack_in_play, *packs_out
        return next((p for p in likely if p in packs_out and p.role not in ("old", "added")), None)

    def _for_code(self, asking: Json, game: Game | None) -> Load | None:
        top, code, count = self._top, asking["code"], asking.get("cards", 0)
        if code in ("load_one", "no_card"):
            return self._test_card()
        if code == "load_pack":
            return self._whole(old_pack(), POKER_CARDS, POKER_CARDS, is_deck=False)
        if code == "load_back":
            return self._all(self._of(top.commonest_pack(top.entered), *PLAYED))
        if code in ("count_short", "too_few"):
            return self._missing(asking["want"] - asking["have"])
        if code in ("load_more", "load_rest", "load_aside"):
            cards = (
                top.cards_in(UNCOUNTED, ASIDE) if code == "load_aside" else self._uncounted(code)
            )
            is_last = count == asking.get("of", count)  # then people take what there is
            return self._all(cards) if is_last else self._some(count, cards)
        if code == "load_added":
            pack = added_pack(game.cards_added() if game else count)
            return Load(max(0, count - len(top.cards_in(TRAY))), self._of(pack, *AT_HAND), pack)
        if code in ("load_discards", "load_undealt") or (code == "load_any" and game and game.deck):
            return self._in_mid_hand(asking, game)
        if code in ("load_deck", "load_played", "load_part", "load_other", "load_any"):
            return self._for_deck(asking, game)
        return None

    def _for_deck(self, asking: Json, game: Game | None) -> Load:
        code, deck = asking["code"], game.deck if game else self._onlooker.hand.get("deck", 0)
        if not deck:
            pack = self.pack_in_use() or Pack(faces_for(POKER_CARDS), "any")
            return self._whole(pack, len(pack.faces), len(pack.faces))
        note = game.deck_note if game else asking.get("note") or ""
        pack = self._pack_for(Pack(faces_for(deck, in_language(note, "en"))), code)
        load = self._whole(pack, deck, asking["cards"])
        return replace(load, rest_to=UNCOUNTED) if deck > TRAY_CARDS else load

    def _pack_for(self, first: Pack, code: str) -> Pack:
        """The game's first pack or its second, unless people have begun with an equal one."""
        top, mechanics = self._top, self._machine.mechanics
        second, in_play = replace(first, role="second"), self._onlooker.pack_in_play
        in_wheel = [card for cards in mechanics.slots.cards for card in cards]
        if code == "load_played":
            return top.commonest_pack(in_wheel) or first
        begun = top.commonest_pack(mechanics.intake.tray), top.commonest_pack(top.entered), in_play
        fitting = [
            pack
            for pack in (*begun, first, second)
            if pack in (first, second)
            or (pack and pack.role == "any" and pack.faces[: len(first.faces)] == first.faces)
        ]
        if code == "load_other":
            unfit = in_play
        else:
            has_other = (self._onlooker.status.get("second_pack") or {}).get("cards")
            unfit = top.commonest_pack(in_wheel) if has_other else None
        return next(pack for pack in fitting if pack and pack != unfit)

    def _whole(self, pack: Pack, size: int, asked: int, is_deck: bool = True) -> Load:
        top, own = self._top, self._top.ids_of(pack)[:size]
        inside = sum(card in own for card in self._machine.mechanics.inside())
        in_tray = sum(card in own for card in top.cards_in(TRAY))
        wanted, outside = min(asked, TRAY_CARDS) - in_tray, size - inside
        cards = [card for card in top.cards_in(*PLAYED, *AT_HAND) if card in own]
        count, deck = max(0, min(wanted, outside)), size if is_deck else 0
        return Load(count, cards, pack, deck, OWN_PACK, is_deck, is_partly_inside=wanted > outside)

    def _test_card(self) -> Load:
        count = 0 if self._top.cards_in(TRAY) else 1
        return Load(count, self._of(old_pack(), *PLAYED, *AT_HAND), old_pack())

    def _missing(self, count: int) -> Load:
        """Only the pack's own. If they share a slot, there are none to add."""
        top, is_opening = self._top, self._onlooker.has_dealt_nothing
        pack = top.commonest_pack(top.entered)
        is_large = self._onlooker.hand.get("deck", 0) > TRAY_CARDS
        forgotten = PLAYED if is_opening and not is_large else ()
        cards = self._of(pack, LEFT_OUT, UNCOUNTED, *forgotten, OWN_PACK)
        return Load(max(0, min(count - len(top.cards_in(TRAY)), len(cards))), cards, pack)

    def _uncounted(self, code: str) -> list[int]:
        top = self._top
        others = self._of(top.commonest_pack(top.entered), OWN_PACK) if code == "load_more" else []
        return top.cards_in(UNCOUNTED) or others

    def _in_mid_hand(self, asking: Json, game: Game | None) -> Load:
        """Live cards stay where they are."""
        top, onlooker = self._top, self._onlooker
        if asking["code"] == "load_discards":
            folded = [
                x.card for x, at in top.landed().items() if at and at.to in onlooker.hand["folded"]
            ]
            cards = top.cards_in(DISCARDS) + top.cards_in(_DISCARD_PILE)[:-1] + folded
        else:
            fallen = [
                x.card
                for x, at in top.landed().items()
                if not at and x.time_us > onlooker.emptied_us
            ]
            cards = top.cards_in(CATCH) + fallen
        if "aside" not in asking:
            return self._all(cards)
        added = added_pack(game.cards_added()) if game and game.cards_added() else None
        cards += top.cards_in(UNCOUNTED, ASIDE) + self._of(added, OWN_PACK)
        load = self._all(cards)
        is_boxed = added and added not in top.packs
        return replace(load, pack=added, count=load.count or int(bool(is_boxed)))

    def _all(self, cards: list[int]) -> Load:
        return self._some(TRAY_CARDS, cards)

    def _some(self, asked: int, cards: list[int]) -> Load:
        count = max(0, min(asked - len(self._top.cards_in(TRAY)), len(cards)))
        return Load(count, cards, rest_to=UNCOUNTED if len(cards) > count else None)

    def _of(self, pack: Pack | None, *heaps: str) -> list[int]:
        own = self._top.ids_of(pack)
        return [card for card in self._top.cards_in(*heaps) if card in own]
