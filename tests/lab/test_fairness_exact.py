"""No statistics: the fairness cases deal as the real dealer does, and with exactly fair chances."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from cardwheel.lab.fairness.cases import Case, OtherPack, Play, standard_cases
from cardwheel.lab.fairness.dealing import Shuffler
from cardwheel.lab.fairness.flaws import FLAWS
from cardwheel.lab.fairness.of_code import positions_of
from cardwheel.lab.fairness.script import Script
from cardwheel.lab.fairness.wheel import EXIT_OFFSET_SLOTS
from cardwheel.profiles import compile_profile
from cardwheel_fw.cards.draw import Draw, Pool
from cardwheel_fw.cards.inventory import DECK, Inventory

CASES = {case.title: case for case in standard_cases(1000)}
POSSIBLE_DEALS = {
    "6 in 4 slots, traditional": 720,
    "6 in 4 slots, quick": 720 // (2 * 2),  # the wheel runs out within the second hand
    "4 in 3 slots, discard, traditional": 4 * 24,
    "4 cards + 2, traditional": 4 * 3 * 24,
    "4 cards + 2, quick": 4 * 3 * 24 // 2,
    "Shoe of 4, traditional": 24 * 24,
    "2 packs of 4, early Deal, quick": 12 * 12,
    "2 packs of 3, four hands, traditional": 6 * 3 * 3 * 6,
}


class People:
    """They do what the prompts say, and know nothing of the script."""

    def __init__(self, bench, power_fails_after=0):
        self._power_fails_after = power_fails_after  # cards that have gone in or out
        self.bench, self.mechanism = bench, bench.mechanism
        self.aside, self.waiting, self.dealt, self.prompts = [], [], [], []
        self._returned = self._known = 0
        self.mechanism.slot_at_entry_for = lambda at_exit: at_exit + EXIT_OFFSET_SLOTS
        for name in ("take_in", "rest"):
            setattr(self.mechanism, name, self._turning_the_wheel(getattr(self.mechanism, name)))

    def _turning_the_wheel(self, move):
        """A sweep begins near the exit, so the fake's wheel must stand where a real one would."""

        async def turn(slot, *arguments):
            self.mechanism.at_exit = (slot - EXIT_OFFSET_SLOTS) % self.mechanism.slots
            await move(slot, *arguments)

        return turn

    def play(self, case):
        play = case.play
        self.follow(self.bench.start(play.profile, play.players, cards=0, order=case.order))
        for request in play.requests:
            self.follow(self.bench.next(request))
        return self.dealt

    def follow(self, status):
        landings, slots = self.mechanism.landings, self.mechanism.slots
        while prompt := status["prompt"]:
            code, cards = prompt["code"], prompt.get("cards")
            self.prompts.append((code, cards))
            if code == "take_aside":
                self.aside += [card for card, _ in landings[-cards:]]
                del landings[-cards:]
            if code == "load_undealt":
                self.waiting = [landings.pop()[0] for _ in range(cards)]
            if code != "load_more":  # then the catch tray has cards to set aside
                self._pick_up()
            if code == "load_added" or not self._known:
                new = prompt.get("of", cards)
                self.waiting += range(self._known, self._known + new)
                self._known += new
            if code in ("load_aside", "load_discards"):
                self.waiting, self.aside = self.aside, []
            if code in ("load_deck", "load_played", "load_discards"):
                self.waiting += self.dealt[self._returned :]
                self._returned = len(self.dealt)
            if code.startswith("load_"):
                self.mechanism.tray += self.waiting[:slots]
                del self.waiting[:slots]
            status = self._answer()
        assert status["phase"] == "dealt", status["fault"]
        self._pick_up()

    def _answer(self):
        self.bench.dealer.answer()
        moves = max(0, self._power_fails_after - self.mechanism.moves)
        status = self.bench.settle(moves or None)
        if moves and self.mechanism.moves == self._power_fails_after:
            assert self.bench.cut_power()["fault"]["code"] == "interrupted"
            status = self.bench.do("resume")
        return status

    def _pick_up(self):
        self.dealt += [card for card, _ in self.mechanism.landings]
        self.mechanism.landings.clear()


class PeopleWithTwoPacks(People):
    """They put in the whole of the other pack, and may press before it has all gone in."""

    def play(self, case):
        bench, deck = self.bench, case.play.profile["deck"]
        bench.store.change_settings({"packs": "two"})
        bench.start(case.play.profile, case.play.players, order=case.order)
        other, began_at = list(range(deck, 2 * deck)), 0
        for request in case.play.requests:
            self._pick_up()
            if isinstance(request, OtherPack):
                self.drop(other, request.cards)
                other = []
                continue
            if request == "hand":
                other, began_at = self.dealt[began_at:], len(self.dealt)
            assert bench.next(request)["phase"] == "dealt"
        self._pick_up()
        return self.dealt

    def drop(self, cards, moves=None):
        self.mechanism.tray += cards
        for _ in range(3):  # until the machine begins by itself
            self.bench.dealer.tick()
        self.bench.settle(moves)


@pytest.mark.parametrize("title", CASES)
def test_a_case_deals_the_cards_that_the_real_dealer_does(new_bench, title):
    case = CASES[title]
    script = Script(case)
    for seed in range(3 if script.cards < 20 else 1):
        runs = Shuffler().play(script, Pool(random.Random(seed).randbytes))
        people = PeopleWithTwoPacks if case.play.has_two_packs else People
        dealt = people(new_bench(seed, case.play.slots)).play(case)
        assert dealt == [card for run in runs for card in run.thrown]


def test_the_prompts_of_a_large_deck_tell_nothing_of_the_draws(new_bench):
    deals, prompts = set(), set()
    for seed in range(3):
        people = People(new_bench(seed, 112))
        deals.add(tuple(people.play(CASES["324 cards, quick"])))
        prompts.add(tuple(people.prompts))
    assert (len(deals), len(prompts)) == (3, 1)


class EveryOutcome:
    """Stands for the pool, and takes each way through the draws once, like an odometer."""

    def __init__(self):
        self._draws, self._depth = [], 0  # each is [result, bound]

    def stir(self):
        pass

    def below(self, bound):
        if self._depth == len(self._draws):
            self._draws.append([0, bound])
        self._depth += 1
        return self._draws[self._depth - 1][0]

    def chances(self, deal):
        found, draws = Counter(), self._draws
        while True:
            self._depth = 0
            outcome = deal()
            found[outcome] += Fraction(1, math.prod(bound for _, bound in draws))
            while draws and draws[-1][0] + 1 == draws[-1][1]:
                draws.pop()
            if not draws:
                return found
            draws[-1][0] += 1


def chances_of(title, shuffler):
    case, pool = CASES[title], EveryOutcome()
    script = Script(case)
    groups = [positions_of(case, run).distinct for run in script.runs]

    def deal():
        orders = [run.order() for run in shuffler.play(script, pool)]
        return tuple(
            frozenset(order[position] for position in group)
            for order, of_run in zip(orders, groups, strict=True)
            for group in of_run
        )

    return pool.chances(deal)


@pytest.mark.parametrize(("title", "deals"), POSSIBLE_DEALS.items())
def test_every_deal_has_exactly_the_same_chance(title, deals):
    assert list(chances_of(title, Shuffler()).values()) == [Fraction(1, deals)] * deals


@pytest.mark.slow
def test_the_real_dealer_has_exactly_fair_chances_through_a_power_cut(new_bench):
    text = b'name = "Four"\nplayers = 2\ndeck = 4\ndeal = [{ cards = 2 }]'
    case = Case(Play("", compile_profile(text, "four.toml"), 2), "traditional", 1)
    pool = EveryOutcome()

    def deal():
        bench = new_bench(slots=3)
        bench._pool = bench.dealer.state.draw.pool = pool
        people = People(bench, power_fails_after=7)  # four in, two aside and one dealt
        dealt = tuple(people.play(case))
        assert ("load_undealt", 1) in people.prompts
        return dealt

    assert list(pool.chances(deal).values()) == [Fraction(1, 24)] * 24


def test_a_load_in_two_goes_is_fair_in_a_half_that_stop_left_untidy(new_bench):
    """Stop with the last card skips the rest, at which the vacant slots are put in order."""
    text = b'name = "Three"\nplayers = 1\ndeck = 3\ndeal = [{ cards = 2 }]'
    rules, pool = compile_profile(text, "three.toml"), EveryOutcome()

    def deal():
        bench = new_bench(slots=10)
        people = PeopleWithTwoPacks(bench)
        bench.store.change_settings({"packs": "two"})
        bench.start(rules, 1)
        people.drop([3, 4, 5])
        bench.dealer.starter().next("hand")
        bench.settle(2)
        bench.do("stop")
        first, second, *played = [card for card, _ in bench.mechanism.landings]
        bench.mechanism.tray += [first, second]
        bench.next("hand")
        bench.dealer.state.draw.pool = pool
        for card in played:
            people.drop([card])
        bench.next("hand")
        return tuple(card for card, _ in bench.mechanism.landings[-2:])

    assert pool.chances(deal) == dict.fromkeys(permutations((3, 4, 5), 2), Fraction(1, 6))


def test_a_plain_card_between_scattered_ones_leaves_the_chances_fair():
    pool = EveryOutcome()

    def deal():
        pack, draw, card_in, dealt = Inventory(3), Draw(pool, 3), {}, []
        for card in range(3):
            if card != 1:
                pack.scatter(3, pool)
            card_in[pack.next_vacant()] = card
            pack.filled(DECK) if card == 1 else pack.filled_scattered()
        while pack.count():
            slot = draw.slot_due(pack.packs[DECK], 1, 0, pack.batches)
            dealt.append(card_in[slot])
            pack.emptied(slot)
            draw.card_left()
        return tuple(dealt)

    assert list(pool.chances(deal).values()) == [Fraction(1, 6)] * 6


@pytest.mark.parametrize(
    ("flaw", "title"),
    [
        ("loads-as-they-come", "6 in 4 slots, traditional"),
        ("sift-off-by-one", "4 in 3 slots, discard, traditional"),
        ("added-last", "4 cards + 2, traditional"),
        ("scatter-off-by-one", "2 packs of 3, four hands, traditional"),
    ],
)
def test_a_planted_flaw_has_other_chances(flaw, title):
    fair = Fraction(1, POSSIBLE_DEALS[title])
    assert set(chances_of(title, FLAWS[flaw]).values()) != {fair}
