"""The one task that moves the mechanism: it works through the job's chores, then comes to rest."""

import asyncio
import gc

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.faults import LOOSE_CARD, POLICIES, SPOILS_COUNT
from cardwheel_fw.game.game import QUICK_DEAL_ID, SHUFFLE_ID
from cardwheel_fw.mechanism.trouble import Halted, Trouble

from .handler import Handler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.contract.types import Fault, Need
    from cardwheel_fw.mechanism.types import Mechanism
    from cardwheel_fw.store.data import Store

    from .state import State
    from .status import Reporter

_SKID_MS = 200  # an axis whose pulses were cut takes up to this long to stand


class Runner:
    def __init__(
        self, state: "State", mechanism: "Mechanism", store: "Store", reporter: "Reporter"
    ) -> None:
        self._state = state
        self._mechanism = mechanism
        self._store = store
        self._publish = reporter.publish
        self._wake = asyncio.Event()
        self._facing_deg: int | None = None
        self._goes_back = self._said_dirty = self.is_moving = False

    def wake(self, facing_deg: "int | None" = None) -> None:
        """It does what the job has left, and then faces this angle, or the panel."""
        self._facing_deg = facing_deg
        self._wake.set()

    def go_back(self) -> None:
        """Stop may have frozen the turret on its way to a seat, but the job goes on."""
        if self.is_moving:
            self._mechanism.halt()
            self._goes_back = True

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            self.is_moving = True
            had_job = self._state.job.is_busy() or self._state.preload == "due"
            try:
                await self._work()
            except Halted:
                while not self._mechanism.is_halting():  # the panel is about to pass Stop on
                    await asyncio.sleep_ms(1)
                await self._stand(None)
            except Trouble as trouble:
                await self._stand(trouble.fault)
            self.is_moving = False
            if had_job:  # and did not only turn to a seat
                self.remember()
            if not self._wake.is_set():  # or the next job would wait for it
                self._store.flush()
                gc.collect()  # now, rather than between two cards

    def remember(self) -> None:
        """Notes what must outlast a power cut."""
        state, store = self._state, self._store
        inventory, evening, job = state.inventory, state.evening, state.job
        if not job.chores:
            inventory.expect_no_more()
        other = state.other
        if other and not job.chores and other is not state.at_work:
            other.expect_no_more()
        inside = [inventory.may_hold_cards, bool(other and other.may_hold_cards)]
        store.bookmark.change({"cards_inside": any(inside)})
        if not evening:
            return
        record = evening.record()
        # Revisions are counted from power-on.
        record["revision"] = -(evening.revision != store.games.revision(evening.game.id))
        # The profile is most of the record, and people would wait for it at every press.
        if record["profile"] != state.saved_rules["profile"]:
            state.saved_rules = {"edition": state.saved_rules["edition"] + 1}
            store.write("game_in_play", state.saved_rules)
        state.saved_rules["profile"], record["profile"] = record["profile"], {}
        hand = {
            "evening": record,
            "edition": state.saved_rules["edition"],
            "is_dealing": job.name == "deal" and bool(job.chores),
            "is_under_way": state.is_under_way,
            "is_regathering": state.is_regathering,
            "halves": other and [inventory.own[0]] + inside,
        }
        store.write("hand", hand)
        if evening.game.id not in (SHUFFLE_ID, QUICK_DEAL_ID):
            store.remember_hand(evening.game.id, evening.hand.chairs, evening.next_due())

    async def _work(self) -> None:
        state, job = self._state, self._state.job
        state.at_work = None
        if job.state == "starting":
            state.join_halves()
        chore = job.chores[0] if job.chores else None
        if not (chore and chore["kind"] == "calibrate" and chore["step"]):  # it has its own numbers
            self._handler().configure()
        need = await self._do_chores() if job.state == "starting" else None
        if job.state == "stopping" or self._mechanism.is_halting():
            raise Halted
        if need:
            self._ask(need)
        elif job.is_busy():
            self._log("done")
            job.move("finish")
            self._publish("finished")
        if state.preload == "due" and state.is_dealt():
            await self._preload()
            # With a steady rhythm, the next job must not begin at the last card's slot.
            if self._wake.is_set() and state.settings["rhythm"] != "steady":
                return
        if job.keeps_still:
            self._mechanism.release()
        else:
            await self._handler().rest(*self._way_to_wait())

    def _handler(self) -> Handler:
        return Handler(self._mechanism, self._state.inventory, self._store)

    def _way_to_wait(self) -> "tuple[int | None, int | None]":
        """The angle to face, and the slot to have at the exit."""
        if self._facing_deg is not None or not self._state.is_dealt():
            return self._facing_deg, None
        with Borrowing(often=True):
            from .aiming import first_throw

        return first_throw(self._state, self._store)

    async def _preload(self) -> None:
        with Borrowing():
            from .preloading import preload

        state = self._state
        state.preload, state.job.keeps_still = "running", False
        self._publish("changed")
        is_counted = await preload(
            state, self._mechanism, self._store, self.remember, self._wake.is_set
        )
        if state.preload == "running":  # and not paused by Stop
            state.preload = None
        if not state.job.is_busy():
            self._publish("counted" if is_counted else "changed")

    async def _do_chores(self) -> "Need | None":
        with Borrowing(often=True):
            from .chores import Chores

        job = self._state.job
        chores = Chores(self._state, self._handler(), self._announce, self.remember)
        while job.chores:
            try:
                if need := await chores.do(job.chores[0]):
                    return need
            finally:  # after Stop too
                await self._mechanism.card_gone()
            if job.chores[0]["kind"].startswith("empty") and len(job.chores) > 1:
                self._log("done")  # or these cards would count as the hand's
            job.chores.pop(0)
            job.move("next_chore")
        return None

    def _announce(self) -> None:
        self._state.job.move("work")
        if self._state.job.state == "working":
            self._publish("working")

    def _ask(self, need: "Need") -> None:
        self._state.job.ask(need)
        number = need.get("to", need.get("default"))
        if isinstance(number, int) and self._state.job.name == "deal":
            layout = self._store.layout(self._state.hand().chairs)
            self._facing_deg = layout.seats[number - 1][0]
        self._publish("asked")

    async def _stand(self, fault: "Fault | None") -> None:
        job = self._state.job
        had_power = self._mechanism.has_power()
        self._mechanism.release()
        state, goes_back, self._goes_back = self._state, self._goes_back, False
        if goes_back and job.state == "starting" and not fault:
            await asyncio.sleep_ms(_SKID_MS)
            self._wake.set()
            return
        self._wake.clear()
        if state.is_preloading():
            state.preload = None
            if fault and not job.is_busy():
                job.name = "second_pack"
        if not any(chore["kind"] == "recover" for chore in job.chores):
            state.is_under_way = False  # the count of thrown cards is true again
        if job.takes_back and not fault and state.may_withdraw():
            state.withdraw(self._store)
        if fault:
            self._fail(fault, had_power)
        elif job.chores:
            self._log("stopped")
            job.move("stand")
            self._publish("halted")
        elif job.is_busy():
            if job.name != "withdrawn":  # Stop came with the last card
                self._log("done")
            elif self._mechanism.tray_has_cards() and state.takes_in_other():
                state.preload = "paused"  # they may be discards, and a hand may be on them
            job.move("finish")
            self._publish("finished")
        else:  # it was only coming to rest
            self._publish("changed")
        await asyncio.sleep_ms(_SKID_MS)

    def _fail(self, fault: "Fault", had_power: bool) -> None:
        inventory = self._state.at_work or self._state.inventory
        if fault["code"] == "card_stuck" and had_power:
            if inventory.was_stuck:  # and people have tapped the wheel since
                fault = {"code": "card_missing"}
            inventory.was_stuck = True
        if fault["code"] == "card_bounced":
            inventory.bounced()
        policy = POLICIES[fault["code"]]
        if not policy & LOOSE_CARD and not had_power:
            fault = {"code": "no_power"}  # without it, everything stalls
        if policy & SPOILS_COUNT:
            inventory.doubt()
        if inventory is self._state.other:
            fault["second_pack"] = True
        self._log(fault["code"])
        self._state.job.fail(fault)
        self._publish("failed")

    def _log(self, outcome: str) -> None:
        job, evening = self._state.job, self._state.evening
        name = "empty" if job.chores and job.chores[0]["kind"].startswith("empty") else job.name
        if name == "deal" and self._mechanism.follow_drift() and not self._said_dirty:
            self._said_dirty = True  # once an evening is enough
            self._store.notify({"code": "clean_rollers"})
        facts = dict(self._mechanism.take_tally(), job=name or "start_up", outcome=outcome)
        if evening and name == "deal":
            facts.update(game=evening.game.id, players=evening.game.players)
        self._store.log.add(facts)
