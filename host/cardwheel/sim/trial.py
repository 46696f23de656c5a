"""The test bench: deals hands on a simulated machine and reports what the physics saw."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardwheel.device import Client, Prompt, Status
from cardwheel.sim.errors import SimulatorError
from cardwheel.sim.judge.mixing import MixingWatch
from cardwheel.sim.judge.rules import Answer
from cardwheel.sim.judge.verdict import Judge, Outcome, Verdict
from cardwheel.sim.machine import Machine
from cardwheel.sim.packs import number_in_pack, pack_of
from cardwheel.sim.people.players import Players
from cardwheel.sim.protocol_sim import Serial

Choose = Callable[[Prompt], int | str]  # a number, or "random"
Until = Callable[[Status], object]

_MOST_HELP = 100
_MOST_HELP_WITHOUT_FAULTS = 5  # then it is the build, and people stop trying
_LONGEST_HELP_US = 1800 * 10**6
_LONGEST_JOB_US = 3600 * 10**6


@dataclass(frozen=True)
class HandResult:
    outcome: str  # what the firmware claimed: "dealt" or "stopped"
    seconds: float  # from Deal to the last card, without the time that people took
    seats: list[list[int]]
    spots: list[dict[str, list[int]]]  # those of each seat's cards that lie at a named spot
    piles: dict[str, list[int]]
    inside: list[int]
    aside: list[int]  # of a large deck, and not needed yet
    astray: list[int]
    injected: dict[str, int]
    helped: int
    verdict: Verdict
    reason: str  # for any verdict but "right"
    fault: dict[str, str] | None  # the `code` and `words` of what stopped the hand


class Trial:
    """A machine, powered on if need be, with players who take defaults and follow instructions."""

    judge: Judge  # of the evening that `deal` began

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.players = Players(machine, answer_questions=True)
        self.players.drops_second_pack = False
        self._mixing = MixingWatch(machine.mechanics)
        # An emulated processor's time depends on every byte that it reads, so ids are not random.
        # A running machine may have had a client already, and would take its ids for repeats.
        id_prefix = f"{machine.clock.now_us % 16**8 if machine.chip.powered else 0:08x}"
        if not machine.chip.powered:
            machine.power_on()
        machine.run_until_idle()
        self.client = Client(Serial.plugged_into(machine), id_prefix=id_prefix)
        machine.run_until_still()

    def deal(
        self,
        profile: dict[str, Any],
        players: int,
        order: str = "traditional",
        stored: bool = False,
        option: str = "",
        dealer: int | None = None,
    ) -> HandResult:
        """An opening deal from an empty wheel and a sorted deck. By default, the last seat deals.

        With `stored`, the machine uses its own copy of the game, as it does from the panel.
        """
        machine, people = self.machine, self.players
        self.clear_machine()
        machine.chance.injected.clear()
        people.helped = people.time_taken_us = 0
        spots = machine.table.spots if people.keep_seats else None
        is_calibrated = self.client.status().calibrated is not False
        judge = self.judge = Judge(
            profile,
            players,
            order,
            dealer=dealer,
            spots=spots,
            option=option,
            is_calibrated=is_calibrated,
        )
        people.cards_to_add = judge.rules.added_cards
        self.begin_watching()
        people.load_fresh_deck(judge.rules.deck)
        started_us = machine.clock.now_us
        chosen = option if "option" in profile else None
        game = profile["id"] if stored else profile
        self.client.start(game, players, order=order, dealer=dealer, option=chosen)
        return self.see_deal_through(started_us)

    def see_deal_through(self, started_us: int) -> HandResult:
        """An opening deal that has begun, of the evening that `deal` began."""
        machine, people, players = self.machine, self.players, self.judge.rules.chairs
        status = self.settle()
        ruling, table = self.judge.opening(self.outcome(status)), machine.table
        ended_us = table.landings[-1].time_us if table.landings else machine.clock.now_us
        return HandResult(
            outcome="dealt" if status.phase == "dealt" else "stopped",
            seconds=round((ended_us - started_us - people.time_taken_us) / 1e6, 2),
            seats=[ruling.places.get(seat, []) for seat in range(1, players + 1)],
            spots=[ruling.spots.get(seat, {}) for seat in range(1, players + 1)],
            piles={to: cards for to, cards in ruling.places.items() if isinstance(to, str)},
            inside=[number_in_pack(card) for card in self.own_cards_inside()],
            aside=people.heaps.cards,
            astray=ruling.places.get(None, []),
            injected=dict(sorted(machine.chance.injected.items())),
            helped=people.helped,
            verdict=ruling.verdict,
            reason=ruling.reason,
            fault=fault_of(status),
        )

    def own_cards_inside(self) -> list[int]:
        """Those of the pack in play."""
        inside = self.machine.mechanics.inside()
        return [card for card in inside if pack_of(card) == self.players.turns.playing]

    def begin_watching(self) -> None:
        """The next outcome has what happens from now on."""
        self.players.answers.clear()
        self.players.heaps.taken.clear()
        self.machine.mechanics.intake.most_in_tray = self.machine.table.most_in_catch_tray = 0

    def outcome(self, status: Status) -> Outcome:
        """For the judge. Of the status, it gets only the claims that it is to test."""
        mechanics, people = self.machine.mechanics, self.players
        return Outcome(
            said_dealt=status.phase == "dealt" or wants_discards(status),
            wants_discards=wants_discards(status),
            landings=list(self.machine.table.landings),
            slots=[list(cards) for cards in mechanics.slots.cards],
            on_the_way=mechanics.intake.tray + mechanics.outlet.cards,
            out_of_play=people.left_out + people.heaps.uncounted,
            owned=list(people.cards_owned),
            answers=list(people.answers),
            aside=list(people.heaps.aside),
            taken_aside=list(people.heaps.taken),
            most_in_tray=mechanics.intake.most_in_tray,
            most_in_catch_tray=self.machine.table.most_in_catch_tray,
            mixed_in=list(self._mixing.places),
            pack=people.turns.playing,
        )

    def settle(self, choose: Choose | None = None, until: Until | None = None) -> Status:
        """Finishes, and lets the machine come to rest, since a card may fall even then."""
        status = self.finish(choose, until)
        if until and until(status):
            return status
        self.machine.run_until_still()
        return self._follow(choose, until)

    def finish(self, choose: Choose | None = None, until: Until | None = None) -> Status:
        """Waits until the job is done, or has stopped for something that people cannot mend.

        `choose` answers each of the game's questions at once, before the players can take its
        default. It returns early with a status for which `until` holds.
        """
        has_faults = any(self.machine.chance.rates.values())
        self.players.help_left = _MOST_HELP if has_faults else _MOST_HELP_WITHOUT_FAULTS
        return self._follow(choose, until)

    def cut_power(self, seconds: float = 2) -> Status:
        """Switches everything off for so long, and returns what the machine says afterwards."""
        self.machine.power_off()
        self.machine.run(seconds)
        self.machine.power_on()
        self.machine.run(0.2)
        self.machine.run_until_still()
        return self.client.status()

    def _answer(self, prompt: Prompt, value: int | str) -> None:
        hand = self.client.answer(value, prompt=prompt.id).hand
        if isinstance(value, str):  # people read the seat that was drawn
            value = (hand.drawn if hand else None) or 0
        self.players.answers.append(Answer(prompt.code, value, prompt.raw.get("to")))

    def _follow(self, choose: Choose | None, until: Until | None) -> Status:
        started_us = self.machine.clock.now_us
        while True:
            if self.machine.chip.ended_with:
                raise SimulatorError(f"The firmware crashed:\n{self.machine.chip.ended_with}")
            status = self.client.poll()
            if until and until(status):
                return status
            prompt = status.prompt
            if choose and prompt and prompt.choices and prompt.code != "count_check":
                self._answer(prompt, choose(prompt))
            mending = status.fault and (
                self.players.will_mend(status.fault.code) or self.machine.controls.busy
            )
            if not (status.busy or status.prompt or mending):
                return status
            taken_us = self.machine.clock.now_us - started_us
            if taken_us > _LONGEST_HELP_US:
                self.players.help_left = 0
            if taken_us > _LONGEST_JOB_US:
                raise SimulatorError(f"The machine hangs while {status.phase}.")

    def clear_machine(self) -> None:
        """Cards between hands are not under test, so they leave without faults."""
        machine = self.machine
        rates, machine.chance.rates = machine.chance.rates, {}
        if self.players.second_pack_state == "loading" or self.players.phase == "asking":
            self.client.stop()
            machine.run_until_still()
        machine.mechanics.intake.unload()
        machine.mechanics.slots.loosen_all()
        for every_slot in (False, True):
            if machine.mechanics.inside() or self.client.status().phase == "fault":
                self.client.empty(every_slot=every_slot)
                self.settle()
        machine.run_until_still()
        if self.client.status().phase == "fault":
            self._take_cards_out()
        machine.chance.rates = rates
        self._mixing.places.clear()

    def _take_cards_out(self) -> None:
        """By hand, from a build that has said that it cannot empty itself."""
        mechanics = self.machine.mechanics
        mechanics.intake.unload()
        mechanics.outlet.pull_out()
        mechanics.slots.loosen_all()
        for slot in range(len(mechanics.slots.cards)):
            mechanics.slots.take(slot)


def not_dealt(machine: Machine, players: int, words: str) -> HandResult:
    """The hand of a machine whose calibration has ended with these words."""
    return HandResult(
        outcome="stopped",
        seconds=0,
        seats=[[] for _ in range(players)],
        spots=[{} for _ in range(players)],
        piles={},
        inside=machine.mechanics.inside(),
        aside=[],
        astray=[],
        injected={},
        helped=0,
        verdict="stopped",
        reason="the calibration failed",
        fault={"code": "calibration_failed", "words": words},
    )


def wants_discards(status: Status) -> bool:
    return bool(status.prompt and status.prompt.raw.get("owed"))


def fault_of(status: Status) -> dict[str, str] | None:
    if not status.fault:
        return None
    return {"code": status.fault.code, "words": ". ".join(status.fault.words())}
