"""Every card that is out of its box, and the heap that it lies in."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from cardwheel.sim.machine import Machine
from cardwheel.sim.physics.table import STOCK, Aim, Label, Landing, Place
from cardwheel.web.sim.packs import Pack

TRAY, CATCH, LOOSE = "tray", "catch", "loose"
UNCOUNTED, ASIDE, DISCARDS, LEFT_OUT = "uncounted", "aside", "discards", "left_out"
BESIDE = (UNCOUNTED, ASIDE, STOCK, DISCARDS, LEFT_OUT)  # as is each pack's own heap
OWN_PACK = "pack"  # as a goal: each card to the heap of its pack

_IDS_PER_PACK = 1000


def heap_at(place: Place | None) -> str:
    """Each spot is a heap by itself, and so is a whole row."""
    if place is None:
        return LOOSE
    if place.to == STOCK:
        return CATCH
    if isinstance(place.to, str):
        return f"row:{place.to}" if place.cell else f"pile:{place.to}"
    is_hand = not (place.spot or place.cell)
    return f"seat:{place.to}" if is_hand else f"spot:{place.to}:{place.spot}"


class Tabletop:
    """A card's id, and so its face, is for good. Only the two box methods change what is out."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._table = machine.table
        self._intake = machine.mechanics.intake
        self._beside: dict[str, list[int]] = defaultdict(list)
        self._places: dict[Landing, Place | None] = {}
        self.packs: list[Pack] = []  # in the order in which they first came out
        self.unused: set[int] = set()  # these have not left their pack since it left its box
        self.entered: list[int] = []  # the last few cards that went into the wheel
        machine.mechanics.slots.on_put.append(self._on_entered)

    def pack_of(self, card: int) -> Pack:
        return self.packs[card // _IDS_PER_PACK]

    def face_of(self, card: int) -> str:
        return self.pack_of(card).faces[card % _IDS_PER_PACK]

    def number_of_pack(self, card: int) -> int:
        return card // _IDS_PER_PACK

    def ids_of(self, pack: Pack | None) -> range:
        """It has none until it first comes out."""
        if pack is None or pack not in self.packs:
            return range(0)
        first = self.packs.index(pack) * _IDS_PER_PACK
        return range(first, first + len(pack.faces))

    def commonest_pack(self, cards: Iterable[int]) -> Pack | None:
        counts = Counter(map(self.number_of_pack, cards))
        return self.packs[counts.most_common(1)[0][0]] if counts else None

    def beside(self) -> list[int]:
        return [card for cards in self._beside.values() for card in cards]

    def out_of_box(self) -> list[int]:
        landed = [landing.card for landing in self._table.landings]
        return self._machine.mechanics.inside() + landed + self.beside()

    def landed(self) -> dict[Landing, Place | None]:
        """A card stays whose it was as it landed, even if the seats are moved later."""
        known, find = self._places, self._table.find
        self._places = {x: known[x] if x in known else find(x) for x in self._table.landings}
        return self._places

    def heaps(self) -> dict[str, list[int]]:
        """All that people can reach."""
        heaps: dict[str, list[int]] = {TRAY: list(self._intake.tray)}
        for landing, place in self.landed().items():
            heaps.setdefault(heap_at(place), []).append(landing.card)
        return {key: list(cards) for key, cards in (heaps | self._beside).items() if cards}

    def cards_in(self, *keys: str) -> list[int]:
        heaps = self.heaps()
        found = [k for key in keys for k in heaps if key in (k, k.partition(":")[0])]
        return [card for key in found for card in heaps[key]]

    def goals(self) -> dict[str, Label | None]:
        """Where a card can be put, with the seat or pile that this is."""
        places = {heap_at(Place(to)): to for to in (STOCK, *self._table.spots)}
        return {**dict.fromkeys((TRAY, OWN_PACK, LOOSE, *BESIDE)), **places}

    def mark_places(self, spots: dict[Label, Aim], places: dict[Place, Aim]) -> None:
        self.landed()
        self._table.spots, self._table.places = spots, places

    def take_from_box(self, pack: Pack) -> None:
        if pack not in self.packs:
            self.packs.append(pack)
        out = set(self.out_of_box())
        boxed = [card for card in self.ids_of(pack) if card not in out]
        self.unused.update(boxed)
        self._lay(boxed, OWN_PACK)

    def put_in_box(self, pack: Pack) -> None:
        """Those of its cards that people can reach."""
        ids = self.ids_of(pack)
        self._pick_up([card for cards in self.heaps().values() for card in cards if card in ids])

    def move(self, cards: Sequence[int], goal: str) -> None:
        self._pick_up(cards)
        self._lay(cards, goal)
        if goal != OWN_PACK:
            self.unused.difference_update(cards)

    def clear_chute(self, goal: str) -> None:
        self._lay(self._machine.mechanics.outlet.pull_out(), goal)

    def _pick_up(self, cards: Sequence[int]) -> None:
        taken = set(cards)
        if not taken.isdisjoint(self._intake.tray):
            self._intake.load([card for card in self._intake.unload() if card not in taken])
        self._table.pick_up([x for x in self._table.landings if x.card in taken])
        for heap in self._beside.values():
            heap[:] = [card for card in heap if card not in taken]

    def _lay(self, cards: Sequence[int], goal: str) -> None:
        now_us = self._machine.clock.now_us
        if not cards:
            return
        if goal == TRAY:
            self._intake.load(list(cards))
        elif goal == LOOSE:
            self._table.receive([Landing(card, now_us, 0, 0, steady=False) for card in cards])
        elif goal == OWN_PACK:
            for card in cards:
                key = f"{OWN_PACK}:{self.number_of_pack(card)}"
                self._beside[key] = sorted([*self._beside[key], card])
        elif place := self.goals()[goal]:
            self._table.hand_over(cards, place, now_us)
        else:
            self._beside[goal] += cards

    def _on_entered(self, _slot: int, cards: list[int]) -> None:
        self.entered = [*self.entered, *cards][-5:]  # enough to outvote a stranger
