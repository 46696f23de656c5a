"""Decks larger than the wheel, which has 16 slots here, and cards that are added during a hand."""

from collections import Counter

import pytest

from helpers_at_table import Helpers
from support import profile

TO_STOCK = '[{ cards = 10 }, { to = "stock", cards = "rest" }]'
STAGED = profile(
    "[{ cards = 5 }]",
    deck=40,
    more='[[stage]]\nname = "More"\nrepeat = true\ndeal = [{ cards = 5 }]',
)
KITTENS = profile(
    '[{ cards = 2 }, { load = 3, say = "Add three" }, { to = "stock", cards = "rest" }]', deck=10
)
ADDED = [100, 101, 102]


def begin(bench, game, cards=None, order=None, added=()):
    bench.dealer.starter().start(game, 2, order)
    return Helpers(bench, range(cards or game["deck"]), added)


def assert_dealt(people, cards, each=10):
    seats = Counter(to for to in people.bench.sequence() if to != "stock")
    assert seats == {1: each, 2: each}
    assert sorted(people.on_table() + people.whole_stock()) == list(cards)


@pytest.mark.parametrize("order", ["traditional", "quick"])
@pytest.mark.parametrize("deck", [21, 31, 32, 40, 75])
def test_every_card_is_dealt_once_and_no_tray_spills(bench, deck, order):
    people = begin(bench, profile(TO_STOCK, "2", deck=deck), order=order)
    people.follow()
    assert_dealt(people, range(deck))
    assert (people.faults, people.aside, people.uncounted) == ([], [], [])
    assert people.most_in_catch_tray <= 16


def test_the_largest_deck_goes_through_the_real_wheels_slots(new_bench):
    people = begin(new_bench(slots=112), profile(TO_STOCK, "2", deck=324))
    people.follow()
    assert_dealt(people, range(324))
    assert people.asked[:4] == ["load_part", "load_more", "take_aside", "load_more"]


@pytest.mark.parametrize(("cards", "fault"), [(39, "count_short"), (41, "count_over")])
def test_the_whole_deck_is_counted_before_a_seat_gets_a_card(bench, cards, fault):
    people = begin(bench, profile(TO_STOCK, "2", deck=40), cards)
    while not (status := bench.settle())["fault"]:
        if status["prompt"]["code"] == "take_aside":
            bench.mechanism.landings.clear()
        else:
            bench.mechanism.tray += people.uncounted[:16]
            del people.uncounted[:16]
        bench.dealer.answer()
    assert status["fault"] == {"code": fault, "have": cards, "want": 40}
    assert people.on_table() == []


def test_cards_stay_aside_until_a_stage_needs_them(bench):
    people = begin(bench, STAGED)
    assert people.follow()["hand"]["aside"] == len(people.aside) == 25
    for _ in range(3):
        bench.dealer.starter().next()
        status = people.follow()
    assert_dealt(people, range(40), each=20)
    assert status["hand"]["next_stage"] is None


def test_the_next_hand_counts_the_cards_inside_too(bench):
    people = begin(bench, STAGED)
    people.follow()
    people.uncounted += people.on_table()
    bench.mechanism.landings.clear()
    bench.dealer.starter().next("hand")
    people.follow()
    assert sorted([*people.on_table(), *people.aside, *bench.mechanism.wheel.values()]) == [
        *range(40)
    ]
    assert (len(people.on_table()), people.faults) == (10, [])


def test_discards_are_shuffled_with_the_cards_set_aside(new_bench):
    came_next = set()
    for seed in range(8):
        bench = new_bench(seed)
        people = begin(bench, STAGED)
        people.follow()
        origins = dict.fromkeys(people.aside, "aside") | dict.fromkeys(people.on_table(), "discard")
        people.discards = people.on_table()
        bench.mechanism.landings.clear()
        for what in ("reshuffle", "stage"):
            bench.dealer.starter().next(what)
            people.follow()
        came_next |= {origins.get(card, "wheel") for card in people.on_table()}
        assert len(people.on_table() + people.aside) + len(bench.mechanism.wheel) == 40
    assert came_next == {"aside", "discard", "wheel"}


@pytest.mark.parametrize("order", ["traditional", "quick"])
def test_added_cards_reach_only_the_steps_after_their_load(bench, order):
    people = begin(bench, KITTENS, order=order, added=ADDED)
    people.follow()
    assert_dealt(people, [*range(10), *ADDED], each=2)
    assert not set(people.on_table()) & set(ADDED)
    assert set(people.whole_stock()[-3:]) != set(ADDED)


def test_added_cards_do_not_stay_in_the_wheel_for_the_next_hand(bench):
    people = begin(bench, profile("[{ cards = 2 }, { load = 3 }]", deck=10), added=ADDED)
    people.follow()
    assert bench.next("hand")["prompt"]["cards"] == 10
    assert bench.mechanism.wheel == {}


def test_a_miscount_of_added_cards_does_not_cost_the_hands(bench):
    people = begin(bench, KITTENS, added=[])
    people.follow(moves=14)
    hands = people.on_table()
    assert bench.settle()["prompt"]["note"] == "Add three"
    bench.mechanism.tray += [*ADDED, 103]
    assert bench.do("answer")["fault"]["code"] == "count_over"
    bench.do("resume")
    assert bench.do("answer")["prompt"]["code"] == "load_undealt"
    bench.mechanism.landings[:] = [x for x in bench.mechanism.landings if x[0] != 103]
    people.follow()
    assert people.on_table() == hands
    assert sorted(hands + people.whole_stock()) == [*range(10), *ADDED]


CASES = {
    "large": (profile(TO_STOCK, "2", deck=33), [], 10, 120),
    "load": (KITTENS, ADDED, 2, 26),
}


def interrupted_everywhere(new_bench, case, every=1):
    """Yields in the middle of each card's move, and checks the hand that comes of it."""
    game, added, each, moves = CASES[case]
    for at in range(1, moves, every):
        bench = new_bench(at)
        people = begin(bench, game, added=added)
        if people.follow(at)["phase"] == "dealt":
            return
        yield bench
        people.follow()
        assert_dealt(people, [*range(game["deck"]), *added], each)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_the_power_may_fail_after_any_card(new_bench, case):
    for bench in interrupted_everywhere(new_bench, case):
        bench.cut_power()


@pytest.mark.parametrize("case", CASES)
def test_stop_may_come_at_any_stage(new_bench, case):
    for bench in interrupted_everywhere(new_bench, case, every=2):
        bench.do("stop")
        bench.swap_dealer()


@pytest.mark.parametrize("card", ["moved", "stayed"])
def test_cards_may_jam_at_any_stage(new_bench, card):
    for bench in interrupted_everywhere(new_bench, "large", every=3):
        bench.mechanism.troubles = {"take_in": ("entry_jam", card), "deliver": ("exit_jam", card)}


@pytest.mark.parametrize("seed", range(4))
def test_a_card_that_is_set_aside_unseen_is_missed_at_the_second_try(new_bench, seed):
    bench = new_bench(seed, slots=112)
    people, mechanism = begin(bench, profile(TO_STOCK, "2", deck=250)), bench.mechanism
    people.follow(moves=112 + 7 + 7 + 3)  # three of the second seven have been sent on
    mechanism.troubles["deliver"], mechanism.trouble_says = ("card_stuck", "moved"), "stayed"
    assert bench.settle()["fault"]["code"] == "card_stuck"
    sent_on = people.catch_tray()
    mechanism.at_exit = 0  # the wheel finds its home position after a fault
    assert bench.do("resume")["fault"] == {"code": "card_missing"}
    assert people.catch_tray() == sent_on
    people.follow()
    assert_dealt(people, range(250))
