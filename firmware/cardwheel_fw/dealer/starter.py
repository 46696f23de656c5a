"""The commands that begin a job. `Dealer.starter` hands this out, and only at rest."""

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.cards.inventory import DECK, SPARE
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.contract.kinds import one_of
from cardwheel_fw.contract.methods import Declined
from cardwheel_fw.game import impromptu
from cardwheel_fw.game.evening import Evening
from cardwheel_fw.game.game import SHUFFLE_ID
from cardwheel_fw.game.hand import EXTRA, RESHUFFLE
from cardwheel_fw.game.plan import ORDERS
from cardwheel_fw.text.words import Words, languages

from . import agenda
from .admission import admit
from .job import no_undo
from .outlook import Outlook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.contract.types import JobName
    from cardwheel_fw.store.data import Store

    from .state import State
    from .types import Chore, Undo

_NEXT_CHOICES = ("stage", "again", "skip", "hand", "redeal", "reshuffle", "extra", "return_pack")


class Starter:
    def __init__(self, state: "State", store: "Store", go_on: "Callable[[], None]") -> None:
        self._state = state
        self._store = store
        self._go_on = go_on
        self._outlook = Outlook(state, store)

    def start(
        self,
        profile: "Json",
        players: int,
        order: "str | None" = None,
        dealer: object = None,
        round_number: "int | None" = None,
        goes_on: bool = False,
        is_new: bool = False,
        option: "str | None" = None,
    ) -> None:
        """Deals a checked profile. The last seat deals round 1, unless others are named.

        With `goes_on`, a game of rounds is taken up where it was left, and the game in play keeps
        its dealer if only the number of chairs changes. The scores go on, unless it `is_new`.
        The option is the one that this game had last, unless another is named, or "" for none.
        """
        last = self._state.evening
        evening = self._outlook.evening_of(profile, players, is_new, option)
        hand, is_resized = (
            evening.hand,
            last and last.game.id == profile["id"] and last.hand.chairs != players,
        )
        if not goes_on and round_number is None and hand.round > 1:
            evening = self._outlook.evening_of(profile, players, True, option)
        if not (goes_on and (hand.round > 1 or is_resized)):
            evening = evening.anew(number=1)
            last_seat = max(evening.hand.seating().round_the_table)
            self._outlook.choose(evening, last_seat, None)
        self._outlook.choose(evening, dealer, round_number)
        if order is not None:
            evening.order = one_of((), "order", order, ORDERS)
        self.deal(evening)

    def deal(self, evening: Evening) -> None:
        """One that the outlook has proposed."""
        self._begin_hand(evening, self._undo())

    def shuffle(self) -> None:
        self.start(impromptu.shuffle_only(_in_every_language("action.shuffle_only")), 1)

    def quick_deal(self, players: int, cards: int) -> None:
        with Borrowing():
            from cardwheel_fw.store.menu import read_menu

        name, menu = _in_every_language("title.quick_deal"), read_menu(self._store)
        self.start(impromptu.quick_deal(players, cards, name, self._state.inventory.slots), players)
        if menu["quick_deal"] != [players, cards]:
            self._store.write("menu", dict(menu, quick_deal=[players, cards]))

    def next(
        self, what: "str | None" = None, dealer: object = None, round_number: "int | None" = None
    ) -> None:
        """What is owed, else the stage on offer, else the next hand; or one of _NEXT_CHOICES."""
        state, undo = self._state, self._undo()
        if not state.evening:
            raise Declined("no_hand", "no game has been dealt yet")
        hand, inside = state.hand(), len(state.inventory.packs[DECK])
        stage = hand.next_stage(inside)
        if what is None:
            is_owing = hand.state == "in_play" and hand.owed()
            what = "reshuffle" if is_owing else "hand" if stage is None else "stage"
            if state.job.chores:
                what = "stage"  # which is refused below
        one_of((), "what", what, _NEXT_CHOICES)
        if what in ("hand", "redeal"):
            undo["as_discards"] = what == "hand" and stage is not None
            self._next_hand(what == "redeal", dealer, round_number, undo)
        elif what == "reshuffle" and state.may_be_discards():
            state.restore_evening(state.job.undo["evening"])
            state.hand().begin_part(RESHUFFLE)
            self._begin("deal", [{"kind": "deal"}])
        elif state.job.chores:
            raise Declined("unfinished", "this deal is not finished: resume it, or redeal")
        elif (dealer, round_number) != (None, None):
            raise Invalid("conflict", (), 'dealer and round go with "hand" or "redeal"')
        elif what == "reshuffle":
            self._reshuffle(undo)
        elif what == "return_pack":
            self._return_pack()
        elif what == "extra":
            if hand.state != "in_play" or not (inside or hand.outside):
                raise Declined(
                    "no_cards", "the wheel has no card of this hand: take one from the stock"
                )
            hand.begin_part(EXTRA)
            self._begin("deal", agenda.for_stage(), undo)
        elif stage is None:
            raise Declined("no_stage", "this hand has no further stage")
        elif what == "skip":
            hand.skip_stage(stage)
            self._begin("deal", [])
        else:
            seat = hand.served_last(stage) if what == "again" else 0
            hand.begin_part(stage)
            hand.part["chosen"] = seat
            self._begin("deal", agenda.for_stage(), undo)

    def empty(self, every_slot: "bool | None" = False) -> None:
        """Ends the hand, and sends its cards to the catch tray.

        With None, it opens every slot if it knows of no card: people must have seen one.
        """
        inventory, other = self._state.inventory, self._state.other
        is_unknown = not (inventory.count() or (other and other.count()))
        if every_slot or (every_slot is None and is_unknown):
            inventory.doubt()
            if other:
                other.doubt()
        self._doubt_jammed_slot()
        first = agenda.for_other_pack(self._state) or self._before_emptying()
        if self._state.evening:
            self._state.hand().end()
        self._begin("empty", first + agenda.for_emptying(inventory))

    def test_throw(self, angle_deg: int, throw_mm: int) -> None:
        with Borrowing():
            from cardwheel_fw.game.layout_check import check_aim

        aim = list(check_aim((), [angle_deg, throw_mm]))
        inventory, undo = self._state.inventory, self._undo()
        if self._state.job.chores or inventory.is_full() or not inventory.is_sure():
            raise Declined("unfinished", "finish what was stopped, or empty the wheel first")
        undo["by_stop"] = True
        self._begin("test_throw", [{"kind": "test_throw", "aim": aim, "spares_before": None}], undo)

    def self_test(self) -> None:
        """A hand that has been dealt stays in play, but an unfinished deal ends."""
        state = self._state
        if state.inventory.is_full():
            raise Declined("unfinished", "the wheel is full: empty it first")
        if state.evening and state.job.name == "deal" and state.job.chores:
            state.evening = state.evening.anew()
        spares = len(state.inventory.packs[SPARE])
        self._begin(
            "self_test",
            [{"kind": "self_test", "has_asked": False, "spares_before": spares, "reversed": []}],
        )

    def calibrate(self) -> None:
        """Ends the hand, since it empties the wheel."""
        if self._state.evening:
            self._state.hand().end()
        self._doubt_jammed_slot()
        state = self._state
        whole = agenda.for_other_pack(state) + agenda.for_emptying(state.inventory)
        self._begin("calibrate", (whole if state.other else []) + agenda.for_calibration())

    def rig(self, params: "Json") -> None:
        with Borrowing():
            from .rig_run import prepare_rig

        self._begin("rig", [prepare_rig(params, self._state)])

    def recount(self) -> None:
        """After a miscount, gets all cards out. A deal then starts again with its load."""
        evening, job = self._state.evening, self._state.job
        if self._state.at_work and self._state.at_work is self._state.other:
            # Only the second pack is in doubt, so it comes out and the job goes on.
            if not (job.chores and job.chores[0]["kind"] == "empty_other"):
                job.chores = agenda.for_other_pack(self._state) + job.chores
            job.move("resume")
            self._go_on()
            return
        self._state.inventory.doubt()
        if self._state.job.name == "calibrate":
            self.calibrate()
        elif not (evening and self._state.job.name == "deal"):
            self.empty()
        elif self._state.is_regathering or self._is_topping_up():
            with Borrowing():
                from .recovery import chores_for

            self._state.job.begin("deal", chores_for(self._state), no_undo())
            self._go_on()
        elif evening.hand.part["index"] == RESHUFFLE and evening.hand.part["check"] != "failed":
            self._reshuffle(no_undo())
        else:
            self._begin_hand(evening.anew(), no_undo())

    def _doubt_jammed_slot(self) -> None:
        """A card may have settled there uncounted, and turned the next one away."""
        fault, inventory = self._state.job.fault, self._state.at_work or self._state.inventory
        if fault and fault["code"] == "entry_jam" and not inventory.is_full():
            inventory.lose_track(inventory.next_vacant())

    def _before_emptying(self) -> "list[Chore]":
        evening = self._state.evening
        return agenda.before_emptying(evening.game, self._state.inventory) if evening else []

    def _is_topping_up(self) -> bool:
        part = self._state.hand().part
        is_planned = part["cards_at_start"] is not None and part["check"] != "failed"
        return is_planned and self._state.awaits_top_up()

    def _undo(self) -> "Undo":
        return self._state.undo_point(self._store, by_stop=self._state.is_dealt())

    def _next_hand(
        self, again: bool, dealer: object, round_number: "int | None", undo: "Undo"
    ) -> None:
        evening, outlook = self._state.evening, self._outlook
        assert evening
        if not again and round_number is None and outlook.is_over():
            ending = (
                "that was the last round" if evening.is_in_last_round() else "the target is reached"
            )
            raise Declined("game_over", f"game over: {ending}. Start a new game")
        following = outlook.following(evening.this_due() if again else None)
        outlook.choose(following, dealer, round_number)
        self._begin_hand(following, undo)

    def _begin_hand(self, evening: Evening, undo: "Undo") -> None:
        state, last, hand = self._state, self._state.evening, evening.hand
        admit(evening, self._store, state.inventory.slots)
        chores = self._chores_for(evening, undo)
        self._remember_option(evening)
        if last and last.game.id not in (evening.game.id, SHUFFLE_ID):
            with Borrowing(often=True):
                from .sheets import Sheet

            Sheet(self._store, last).save()
        if evening.game.id != SHUFFLE_ID:
            self._store.table.change({"chairs": hand.chairs, "out": hand.out})
        hand.order = evening.order or self._store.settings["order"]
        state.evening = evening
        state.draw.begin_hand()
        self._begin("deal", chores, undo)

    def _chores_for(self, evening: Evening, undo: "Undo") -> "list[Chore]":
        """It also changes to the second pack, if that is due."""
        state, outlook, game = self._state, self._outlook, evening.game
        empties, changes_packs = outlook.must_empty_for(game), outlook.changes_packs_for(game)
        if empties or game.deck > state.inventory.slots or state.has_two_packs(game):
            undo["as_discards"] = False
        first: list[Chore] = []
        if changes_packs:
            state.change_packs()
            undo["moves"] = state.inventory.moves
            if empties:  # or it would come out onto the last hand's stock
                first = [agenda.ask("keep_apart")]
        elif outlook.guards_tray_for(game):
            first = agenda.guarding_tray(state)
        if not changes_packs and outlook.returns_other_for(game):
            first += agenda.for_other_pack(state)
        first += self._before_emptying() if empties else []
        is_ready = state.inventory.verdict == "ready" and not empties
        if is_ready or outlook.deals_from_shoe(evening):
            evening.hand.part["cards_before"] = state.inventory.count()
            return first + agenda.for_stage()
        return first + agenda.for_hand(game, state.inventory, empties, changes_packs)

    def _remember_option(self, evening: Evening) -> None:
        game = evening.game
        if game.option != self._outlook.option_for(evening.profile):
            with Borrowing():
                from cardwheel_fw.store.menu import read_menu, with_options

            menu = read_menu(self._store)
            options = with_options(menu["options"], {game.id: game.option})
            self._store.write("menu", dict(menu, options=options))

    def _reshuffle(self, undo: "Undo") -> None:
        hand = self._state.hand()
        if hand.state != "in_play":
            raise Declined("no_hand", "no hand is being played")
        hand.begin_part(RESHUFFLE)
        chores = agenda.for_reshuffle(hand, self._state.inventory)
        self._begin("deal", agenda.guarding_tray(self._state) + chores, undo)

    def _return_pack(self) -> None:
        if not (chores := agenda.for_other_pack(self._state)):
            raise Declined("no_cards", "the wheel holds no second pack")
        self._begin("second_pack", chores, self._undo())

    def _begin(self, name: "JobName", chores: "list[Chore]", undo: "Undo | None" = None) -> None:
        state = self._state
        state.draw.forget()
        state.is_under_way = state.is_regathering = False
        if state.preload != "running":
            state.preload = None
        state.job.begin(name, chores, undo or no_undo())
        self._go_on()


def _in_every_language(key: str) -> dict[str, str]:
    return {language: Words(language).say(key) for language in languages()}
