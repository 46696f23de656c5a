"""People play one game for several hands, with whims of their own, and each deal is judged."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardwheel.device import ConnectionFailed, Prompt, Refused, Status
from cardwheel.lab.resting_pack import mind_resting_pack
from cardwheel.sim.build import TRAY_CARDS
from cardwheel.sim.errors import SimulatorError
from cardwheel.sim.judge.verdict import Judge, Outcome, Ruling
from cardwheel.sim.physics.table import STOCK, Landing
from cardwheel.sim.trial import Trial, fault_of, wants_discards

PLAYABLE = ("right", "wrong_length")  # after any other verdict, people give the evening up

_MOST_STEPS = 12  # in one hand
_MOST_DISCARDS = 15
# The weights of what people do next, when a stage is on offer and when none is.
_WITH_STAGE = {
    "stage": 15, "again": 8, "fold": 3, "extra": 1, "skip": 2, "reshuffle": 2, "redeal": 0.3,
    "end": 1,
}  # fmt: skip
_WITHOUT_STAGE = {"extra": 2, "reshuffle": 3, "redeal": 0.5, "end": 16}
_CHANCE_OF_EMPTY_CHAIRS = 0.4  # in an evening
_CHANCE_OF_MOVING = 0.4  # that someone comes or goes between two hands
_CHANCE_OF_A_DRAW = 0.2  # that a question for a seat is answered "at random"
_CHANCE_OF_THIS_DEAL = 0.6  # that a hand's power cut comes now, and not later
_CHANCE_OF_SECOND_CUT = 0.4
# The longest wait of each kind, so that every phase is hit.
_IN_OPENING_S, _IN_STAGE_S, _IN_RECOVERY_S = (3, 10, 25), (1, 2, 4), (5, 80, 100)
_POLL_S = 0.1
_MOST_CHAIRS = 10
_HARMLESS_FAULTS = ("misfeed", "stuck")  # they never call for a misdeal

Rule = Callable[[Outcome], Ruling]


@dataclass
class Hand:
    verdict: str = "right"  # the worst of its deals, or "hang"
    reason: str = ""
    helped: bool = False


class Evening:
    """It begins with whatever the evening before has left in the wheel and on the table."""

    def __init__(
        self,
        trial: Trial,
        profile: dict[str, Any],
        whims: random.Random,
        stored: bool = True,
        power_cuts: float = 0,
    ) -> None:
        """`power_cuts` is the share of hands that have one."""
        self._trial = trial
        self._whims = whims
        self._game = profile["id"] if stored else profile
        self._counts: list[int] = profile["players"]
        self._order = whims.choice(("traditional", "quick"))
        self._power_cuts, self._is_cut_due = power_cuts, False
        self._harms_before = 0  # the faults that struck before this hand
        chairs = players = whims.choice(self._counts)
        if whims.random() < _CHANCE_OF_EMPTY_CHAIRS:
            chairs = max(players, min(players + whims.randint(1, 2), _MOST_CHAIRS))
        dealer, *seats = whims.sample(range(1, chairs + 1), chairs)
        out = seats[: chairs - players]
        options = [option["id"] for option in profile.get("option", ())]
        self._option = whims.choice(["", *options]) if options else None
        self._judge = judge = Judge(
            profile,
            chairs,
            self._order,
            dealer=dealer,
            out=out,
            option=self._option or "",
            is_calibrated=trial.client.status().calibrated is not False,
        )
        judge.round_number = whims.randint(1, len(judge.rules.rounds) or 1)
        self.title = f"{profile['id']} at {chairs} chairs in {self._order} order"
        self.title += f" with {self._option}" if self._option else ""
        self.played: Counter[str] = Counter(evenings=1, options=bool(self._option))

    def hands(self, most: int) -> Iterator[Hand]:
        for number in range(most):
            hand, helped = Hand(), self._trial.players.helped
            try:
                self._play(hand, is_first=not number)
            except Refused as refusal:
                hand = Hand("wrong", f"the machine refused what the rules allow: {refusal}")
            except (SimulatorError, ConnectionFailed) as error:
                hand = Hand("hang", str(error))
            hand.helped = self._trial.players.helped > helped
            yield hand
            if hand.verdict not in PLAYABLE or self._judge.is_last_round:
                return

    def _play(self, hand: Hand, is_first: bool) -> None:
        judge = self._judge
        self._is_cut_due = self._whims.random() < self._power_cuts
        self._harms_before = self._harms()
        self._let_time_pass()
        if not is_first:
            judge.next_hand(self._chairs_out_next())
        self._seat_people()
        self._trial.players.cards_to_add = judge.rules.added_cards
        self.played["shoes"] += bool(judge.shoe)
        self.played["loads"] += bool(judge.rules.added_cards)
        self.played["large_decks"] += judge.rules.deck > TRAY_CARDS
        self._deal(hand, "opening", self._start if is_first else self._next_hand, judge.opening)
        steps: dict[str, tuple[Callable[[], object], Rule]] = {
            "stage": (self._stage, judge.stage),
            "again": (partial(self._trial.client.next, "again"), judge.again),
            "extra": (partial(self._trial.client.next, "extra"), judge.extra),
            "fold": (self._fold, judge.pause),
            "skip": (self._skip, judge.skip),
            "reshuffle": (self._reshuffle, judge.reshuffle),
            "debt": (self._reshuffle, judge.reshuffle),
            "redeal": (self._redeal, judge.opening),
        }
        for _ in range(_MOST_STEPS):
            if hand.verdict not in PLAYABLE or (step := self._choose_step()) == "end":
                break
            self._let_time_pass()
            self.played[step + "s"] += 1
            self._deal(hand, step, *steps[step])
        if hand.verdict in PLAYABLE and wants_discards(self._trial.client.status()):
            self._trial.client.stop()  # they give the hand up
            self._trial.settle()
        if hand.verdict in PLAYABLE and self._is_cut_due:
            self._let_time_pass()
            self._deal(hand, "pause", bool, judge.pause)

    def _let_time_pass(self) -> None:
        if self._trial.players.second_pack_state and not self._judge.owed:
            mind_resting_pack(self._trial, self._whims, self.played)

    def _choose_step(self) -> str:
        judge = self._judge
        if judge.owed:
            return "debt"
        is_possible = {
            "again": judge.seat_to_serve_again(),
            "fold": len(judge.playing) > 1,
            "extra": self._trial.own_cards_inside() + self._trial.players.heaps.aside,
            "reshuffle": self._cards_to_discard(),
        }
        weights = _WITHOUT_STAGE if judge.stage_on_offer() is None else _WITH_STAGE
        steps = [step for step in weights if is_possible.get(step, True)]
        return self._whims.choices(steps, [weights[step] for step in steps])[0]

    def _deal(self, hand: Hand, name: str, begin: Callable[[], object], rule: Rule) -> None:
        trial, people = self._trial, self._trial.players
        trial.begin_watching()
        helped, decks_asked_for = people.helped, people.decks_asked_for
        has_cut = self._is_cut_due and name not in ("fold", "skip")
        has_cut = has_cut and (name == "pause" or self._whims.random() < _CHANCE_OF_THIS_DEAL)
        held: set[Landing] = set()
        if has_cut:
            held = self._begin_and_cut(name, begin)
            name += " with a power cut"
        else:
            begin()
        status = trial.settle(self._choose, wants_discards)
        is_misdeal = people.helped > helped and people.decks_asked_for > decks_asked_for
        if is_misdeal:
            rule = self._judge.opening  # a fault has spoilt the hand, and it was dealt again
        if people.decks_asked_for > decks_asked_for and (has_cut or is_misdeal):
            self._judge.shoe = []  # the machine has lost count of it
        ruling = rule(trial.outcome(status))
        is_excused = is_misdeal and self._harms() > self._harms_before
        if ruling.verdict != "right":
            fault = fault_of(status)
            hand.verdict = ruling.verdict
            hand.reason = f"{name}: {ruling.reason}" + (f" ({fault['code']})" if fault else "")
        elif not (held <= set(trial.machine.table.landings) or is_excused):
            hand.verdict, hand.reason = "wrong", f"{name}: people had to give their cards back"

    def _begin_and_cut(self, name: str, begin: Callable[[], object]) -> set[Landing]:
        """People then tell the machine to go on. Returns the cards that they held at the cut."""
        trial, table = self._trial, self._trial.machine.table
        self._is_cut_due, shown = False, _shown(trial.client.status())
        lying, inside = set(table.landings), trial.own_cards_inside()
        begin()
        is_opening = name in ("opening", "redeal")
        if wants_discards(self._wait_for_cut(_IN_OPENING_S if is_opening else _IN_STAGE_S)):
            self._is_cut_due = True  # it comes in the rest of the hand
            return set()
        held = {x for x in table.landings if table.place_of(x) not in (STOCK, None)}
        if is_opening:
            held -= lying  # they are the last hand's
        has_moved = trial.own_cards_inside() != inside or set(table.landings) - lying
        status = trial.cut_power()
        self.played["power_cuts"] += 1
        # A press is saved only when cards are about to move, so people may have to repeat it.
        is_forgotten = name != "pause" and not has_moved and _shown(status) == shown
        if is_forgotten and is_opening:
            self._seat_people()  # a change that was made while the turret turned is gone too
            begin()
            return set()
        has_discards = is_forgotten and name in ("reshuffle", "debt")
        discards = trial.machine.mechanics.intake.unload() if has_discards else []
        if status.fault:
            trial.client.resume()
            if self._whims.random() < _CHANCE_OF_SECOND_CUT:
                self._cut_recovery()
        if is_forgotten:
            trial.settle(self._choose, wants_discards)
            if not set(table.dealt()) - lying:  # a stage that repeats looks the same once begun
                self._reshuffle(discards) if discards else begin()
        return held

    def _cut_recovery(self) -> None:
        if not wants_discards(self._wait_for_cut(_IN_RECOVERY_S)):
            self.played["power_cuts"] += 1
            if self._trial.cut_power().fault:
                self._trial.client.resume()

    def _wait_for_cut(self, longest_s: Sequence[float]) -> Status:
        """For a random time, or until the job has ended."""
        machine, whims = self._trial.machine, self._whims
        at_us = machine.clock.now_us + whims.uniform(0, whims.choice(longest_s)) * 1e6
        status = self._trial.finish(
            self._choose, lambda status: machine.clock.now_us >= at_us or wants_discards(status)
        )
        machine.run(whims.uniform(0, _POLL_S))
        return status

    def _harms(self) -> int:
        injected = self._trial.machine.chance.injected
        return sum(count for name, count in injected.items() if name not in _HARMLESS_FAULTS)

    def _choose(self, prompt: Prompt) -> int | str:
        if prompt.raw.get("random") and self._whims.random() < _CHANCE_OF_A_DRAW:
            self.played["draws"] += 1
            return "random"
        return self._whims.choice(prompt.choices or ())

    def _chairs_out_next(self) -> list[int]:
        rules, whims = self._judge.rules, self._whims
        if whims.random() >= _CHANCE_OF_MOVING:
            return rules.out
        players = whims.choice([count for count in self._counts if count <= rules.chairs])
        out = sorted(whims.sample(range(1, rules.chairs + 1), rules.chairs - players))
        self.played["seatings"] += out != rules.out
        return out

    def _seat_people(self) -> None:
        rules = self._judge.rules
        self._trial.client.table(chairs=rules.chairs, out=rules.out, back_in=rules.seats_after(1))

    def _bring_deck(self) -> None:
        """While some of the last deck is in the wheel, people wait to be asked for cards."""
        people, mechanics = self._trial.players, self._trial.machine.mechanics
        if people.second_pack_state or mechanics.intake.tray:  # the setting may have just changed
            if people.second_pack_state != "loading":
                people.clear_tray()  # what lies there may be the wrong deck for this game
            people.gather_hand()
        if not mechanics.inside():
            people.load_fresh_deck(self._judge.rules.deck)

    def _start(self) -> None:
        judge = self._judge
        self._bring_deck()
        self._trial.client.start(
            self._game,
            judge.rules.chairs,
            order=self._order,
            dealer=judge.dealer,
            round=judge.round_number,
            option=self._option,
        )

    def _next_hand(self) -> None:
        self._gather_played_cards()
        self._trial.client.next("hand")

    def _redeal(self) -> None:
        self._judge.redeal()
        self._gather_played_cards()
        self._trial.client.next("redeal")

    def _gather_played_cards(self) -> None:
        """The pack may change with the number of players."""
        people = self._trial.players
        if self._judge.shoe:
            people.clear_table()
        elif people.deck != self._judge.rules.deck:
            self._bring_deck()
        elif people.second_pack_state in (None, "no_fit"):
            people.load_played_cards()
        else:
            people.gather_hand()

    def _fold(self) -> None:
        seat = self._whims.choice(self._judge.playing)
        self._judge.fold(seat)
        self._trial.client.table(fold=[seat])

    def _stage(self) -> None:
        self._trial.client.next("stage")

    def _skip(self) -> None:
        self._trial.client.next("skip")

    def _reshuffle(self, discards: Sequence[int] = ()) -> None:
        """Also when the machine has asked for the discards."""
        machine, client = self._trial.machine, self._trial.client
        has_two_packs = self._trial.players.second_pack_state not in (None, "no_fit")
        if has_two_packs and not wants_discards(client.status()):
            self._trial.players.heaps.uncounted += discards
            if not self._be_asked_for_discards():
                return
            discards = self._trial.players.heaps.gather()
        if not discards:
            cards = self._cards_to_discard()
            count = self._whims.randint(1, min(len(cards), _MOST_DISCARDS))
            discards = self._whims.sample(cards, count)
        machine.table.landings = [x for x in machine.table.landings if x.card not in discards]
        self._trial.players.load_discards(list(discards))
        client.answer() if client.status().prompt else client.next("reshuffle")

    def _be_asked_for_discards(self) -> bool:
        """Until then, the machine would take them for the second pack."""
        self._trial.client.next("reshuffle")
        status = self._trial.finish(until=_asks_for_discards)
        return _asks_for_discards(status)

    def _cards_to_discard(self) -> list[int]:
        table = self._trial.machine.table
        return [landing.card for landing in table.landings if table.place_of(landing) != STOCK]


def _asks_for_discards(status: Status) -> bool:
    return bool(status.prompt and status.prompt.code in ("load_discards", "load_any"))


def _shown(status: Status) -> object:
    """The hand and its job, as far as a restart must leave them alone."""
    hand = status.raw["hand"] or {}
    return {
        key: hand[key] for key in hand if key not in ("next_stage", "again", "game_over", "shoe")
    }
