"""Following the screen by hand. `Visitor.act` checks that no card is made, changed or lost."""

from collections import Counter

import pytest

from cardwheel_fw.contract.checks import Invalid
from sim_table import Visitor, ranks_in_all_suits
from support import SMALL_GAME, profile

EIGHT = ranks_in_all_suits("A K")
DEALT = {"seat:1": 2, "seat:2": 2, "catch": 4}
FLOP = profile(
    "[{ cards = 2 }]",
    deck=12,
    more='piles = ["board"]\n[[stage]]\nname = "Flop"\n'
    'deal = [{ to = "board", cards = 3, face = "up", spread = true }]',
)
DRAW = profile(
    "[{ cards = 3 }]",
    players="2",
    deck=8,
    more='[[stage]]\nname = "Draw"\n'
    'deal = [{ to = "each", cards = "ask", min = 0, max = 3, default = 2 }]',
)


@pytest.fixture
def visitor(new_machine):
    return Visitor(new_machine())


def test_a_tests_card_leaves_the_hands_alone_and_never_joins_the_pack(visitor):
    for count in (7, 1):
        visitor.act("load", count)
    assert visitor.faces("tray") == EIGHT
    assert visitor.deal(SMALL_GAME, 2) == []
    visitor.deal({**SMALL_GAME, "deck_note": "The numbers 1 to 8"}, 2)
    visitor.act("put_back", 0)
    hands = visitor.heaps()
    visitor.act("load", 1)
    visitor.client.test_throw(180, 300)
    visitor.follow()
    assert hands.items() <= visitor.heaps().items()
    visitor.client.self_test()
    assert visitor.follow() == ["load_one"]
    visitor.act("gather")
    assert visitor.faces() == visitor.faces("tray") == Counter("12345678")


def test_the_screen_before_deal_says_which_pack_comes_out(visitor):
    visitor.deal(FLOP, 2)
    visitor.client.next("stage")
    visitor.follow()
    visitor.client.settings({"language": "de"})
    visitor.panel.press("stop")
    visitor.panel.choose("Euchre")
    visitor.panel.pick(4)
    visitor.wait(0.3)
    assert visitor.sees("asked") == {"action": "load", "cards": 24}
    assert [seat["name"] for seat in visitor.sees("seats")] == [f"Platz {n}" for n in (1, 2, 3, 4)]
    visitor.do_as_asked()
    assert visitor.sizes() == {"tray": 24, "pack:0": 7}
    assert visitor.sees("asked") == {"action": None, "cards": 0}
    visitor.panel.press()
    assert visitor.follow() == ["load_deck"]  # and to clear the catch tray
    assert visitor.faces() == ranks_in_all_suits("9 10 J Q K A")
    assert visitor.faces("pack:0") == ranks_in_all_suits("A K Q")


def test_loading_says_when_the_rest_of_the_pack_is_still_in_the_wheel(visitor):
    visitor.act("load", 52)  # this pack has Skat's cards too
    visitor.deal("texas-holdem", 4)
    visitor.panel.press("stop")
    visitor.panel.choose("Skat")
    visitor.panel.pick(3)
    visitor.wait(0.3)
    assert visitor.act("load", 32) == "rest_inside"
    assert 0 < visitor.sizes()["tray"] <= 8
    assert visitor.sees("why_none") == "rest_inside"
    visitor.panel.press()
    assert visitor.follow() == ["load_deck"]
    assert visitor.faces() == ranks_in_all_suits("7 8 9 10 J Q K A")


def test_one_short_and_one_extra_strike_in_later_hands_and_are_put_right(visitor):
    visitor.deal(SMALL_GAME, 2)
    visitor.act("fault_on", "short")
    visitor.act("gather")
    (left_out,) = visitor.ids("left_out")
    visitor.client.next("hand")
    assert visitor.settled().fault.code == "count_short"
    assert visitor.sees("asked") == {"action": "load", "cards": 1}
    assert visitor.act("load", 1) == "choose_added"
    assert visitor.ids("tray") == [left_out]
    with pytest.raises(Invalid, match="none of the cards"):
        visitor.act("load", 1)  # there is no spare
    visitor.follow()
    assert visitor.faces() == EIGHT

    visitor.act("fault_off", "short")
    visitor.act("fault_on", "extra")
    visitor.client.next("hand")
    assert visitor.follow() == ["load_deck", "count_over", "load_deck"]
    assert visitor.sizes() == DEALT | {"pack:1": 52}
    visitor.act("move", {"cards": visitor.ids("pack:1")[:2], "to": "tray"})
    visitor.act("gather")
    visitor.act("sort_out")
    assert visitor.faces("tray") == EIGHT
    assert visitor.sizes() == {"tray": 8, "pack:1": 52}


def test_with_stuck_cards_on_each_hand_asks_for_one_tap_which_frees_the_card(visitor):
    visitor.act("fault_on", "stuck")
    for _ in range(2):
        visitor.machine.chance.forced["stuck"] = 3
        assert visitor.deal(SMALL_GAME, 2) == ["load_deck", "card_stuck"]
        assert visitor.faces(*DEALT) == EIGHT


def test_a_tap_says_whether_it_freed_a_card(visitor):
    visitor.act("fault_on", "stuck")
    visitor.machine.chance.forced["stuck"] = 1
    visitor.act("load", 8)
    visitor.client.start(SMALL_GAME, 2)
    assert visitor.settled().fault.code == "card_stuck"
    assert [visitor.act("tap") for _ in range(2)] == ["tap_freed", "tap_idle"]


def test_going_on_without_the_tap_frees_nothing(visitor):
    visitor.act("fault_on", "stuck")
    visitor.machine.chance.forced["stuck"] = 1
    visitor.act("load", 8)
    visitor.client.start(SMALL_GAME, 2)
    for code in ("card_stuck", "card_missing"):
        assert visitor.settled().fault.code == code
        assert visitor.sizes().keys().isdisjoint(DEALT)
        visitor.client.resume()
    visitor.follow()
    assert visitor.faces(*DEALT) == EIGHT


def draw_two_each(visitor):
    visitor.client.next("stage")
    while (prompt := visitor.settled().prompt) and prompt.code == "card_count":
        meant = [seat["number"] for seat in visitor.sees("seats") if seat["is_meant"]]
        assert meant == [prompt.raw["to"]]
        assert visitor.sees("is_question")
        visitor.act("press", "deal")
        visitor.wait(0.5)


@pytest.mark.parametrize("helpers", [False, True])
def test_only_discards_are_reshuffled(visitor, helpers):
    visitor.deal(DRAW, 2)
    kept = [visitor.ids(seat)[2] for seat in ("seat:1", "seat:2")]
    for seat in ("seat:1", "seat:2")[helpers:]:  # the players discard for those who have not
        visitor.act("move", {"cards": visitor.ids(seat)[:2], "to": "discards"})
    visitor.act("helpers", helpers)
    draw_two_each(visitor)
    if visitor.settled().phase == "dealt":
        visitor.client.next("reshuffle")
    visitor.let_players_finish() if helpers else visitor.follow()
    assert visitor.sizes() == {"seat:1": 3, "seat:2": 3}
    assert [visitor.ids(seat)[0] for seat in ("seat:1", "seat:2")] == kept
    assert visitor.faces() == EIGHT


def test_players_without_discards_leave_the_flop_and_go_on_once_there_are_some(visitor):
    visitor.deal(FLOP, 2)
    visitor.client.next("stage")
    visitor.follow()
    before, discards = visitor.heaps(), visitor.ids("seat:2")
    assert visitor.sizes() == {"seat:1": 2, "seat:2": 2, "row:board": 3}
    visitor.act("helpers", True)
    visitor.client.next("reshuffle")
    visitor.wait(15)
    assert visitor.sees("players") == {"doing": "awaiting_discards", "did": []}
    assert (visitor.sees("asked")["cards"], visitor.sees("why_none")) == (0, "no_discards")
    with pytest.raises(Invalid, match="no discards"):
        visitor.act("load", 7)
    assert visitor.heaps() == before

    visitor.act("move", {"cards": discards, "to": "discards"})
    visitor.let_players_finish()
    assert {c["where"] for c in visitor.scene.cards() if c["id"] in discards} == {"wheel"}
    assert visitor.sizes() == {"seat:1": 2, "row:board": 3}
    players = visitor.sees("players")
    assert (players["doing"], [deed["cards"] for deed in players["did"]]) == (None, [2])
    visitor.wait(21)
    assert visitor.sees("players")["did"] == []


def test_what_the_players_did_is_not_told_into_the_next_deal(new_machine):
    visitor = Visitor(new_machine(), helpers=True)
    visitor.client.start(SMALL_GAME, 2)
    visitor.let_players_finish()
    assert [deed["action"] for deed in visitor.sees("players")["did"]] == ["load"]
    visitor.client.next("hand")
    visitor.settled()
    assert visitor.sees("players")["did"] == []


def test_loading_a_gathered_deck_again_brings_no_other_pack(visitor):
    visitor.deal(SMALL_GAME, 2)
    assert visitor.sees("asked")["cards"] == 8
    visitor.act("gather")
    assert visitor.sees("asked")["cards"] == 0
    assert visitor.act("load", 8) == "all_loaded"
    assert visitor.sizes() == {"tray": 8}
    visitor.act("move", {"cards": visitor.ids("tray")[:3], "to": "pack"})
    assert visitor.act("load", 8) is None
    assert visitor.sizes() == {"tray": 8}
    assert visitor.act("load", 9) == "loaded_old"
    assert visitor.sizes() == {"tray": 9, "pack:1": 51}


def test_the_screen_is_there_as_text_until_the_power_goes(visitor):
    visitor.client.start(SMALL_GAME, 2)
    visitor.settled()
    visitor.wait(0.5)
    words = visitor.sees("screen_words")
    assert "8 cards" in words["text"]
    assert words["choice"] in visitor.panel.sees()
    assert words["choice"]
    visitor.act("power", False)
    assert visitor.sees("screen_words")["text"] == ""


def test_mats_names_and_jammed_cards_follow_seats_that_were_moved(visitor):
    angles = [133, 167, 193, 227]
    visitor.client.set_seats(4, {"seats": [[angle, 350] for angle in angles], "piles": []})
    visitor.client.start(SMALL_GAME, 4)
    visitor.settled()
    visitor.do_as_asked()
    visitor.act("press", "deal")
    assert visitor.wait(20, lambda: visitor.machine.table.landings)
    visitor.machine.chance.forced["jam"] = 1
    assert visitor.follow() == ["exit_jam"]
    assert [seat["angle_deg"] for seat in visitor.sees("seats")] == angles
    lying = {h["name"]: [c["angle_deg"] for c in h["cards"]] for h in visitor.sees("heaps")}
    for seat, angle in enumerate(angles, 1):
        assert lying[f"Seat {seat}"] == pytest.approx([angle] * 2, abs=1)
    assert visitor.faces() == EIGHT


def test_players_leave_a_fault_time_to_be_read_and_say_what_they_did(new_machine):
    visitor = Visitor(new_machine(), helpers=True)
    visitor.act("load", 7)
    visitor.client.start(SMALL_GAME, 2)
    visitor.settled()
    visitor.wait(6)
    assert visitor.client.status().fault.code == "count_short"
    assert visitor.sees("players") == {"doing": "reading", "did": []}
    visitor.let_players_finish()
    (deed,) = visitor.sees("players")["did"]
    told = deed["fault"]["code"], deed["action"], deed["cards"], deed["pressed"]
    assert told == ("count_short", "load", 1, True)
    assert visitor.faces(*DEALT) == EIGHT


def test_a_face_up_card_is_a_heap_by_itself(visitor):
    visitor.deal(profile('[{ cards = 2 }, { to = "dealer", cards = 1, face = "up" }]', "2", 5), 2)
    heaps = [(heap["name"], len(heap["cards"])) for heap in visitor.sees("heaps")]
    assert heaps == [("Seat 1", 2), ("Seat 2", 2), ("Seat 2", 1)]


def test_a_hand_at_named_and_empty_chairs_is_finished_after_a_power_cut(new_machine):
    visitor = Visitor(new_machine(), helpers=True)
    visitor.client.table(chairs=3, out=[2], names={3: "North"})
    visitor.act("load", 8)
    visitor.client.start(SMALL_GAME, 3)
    assert visitor.wait(20, lambda: len(visitor.machine.table.landings) == 5)
    for on in (False, True):
        visitor.act("power", on)
        visitor.wait(3)
    visitor.act("press", "deal")
    visitor.wait(1)
    visitor.let_players_finish()
    seats = [(seat["name"], seat["angle_deg"], seat["is_out"]) for seat in visitor.sees("seats")]
    assert seats == [("Seat 1", 60, False), ("Seat 2", 180, True), ("North", 300, False)]
    assert visitor.sizes() == {"seat:1": 2, "seat:3": 2, "stock": 1, "catch": 3, "pack:0": 44}
    assert visitor.faces("seat:1", "seat:3", "stock", "catch") == EIGHT


def test_a_deck_larger_than_the_wheel(visitor):
    game = profile("[{ cards = 2 }]", deck=120)
    assert visitor.deal(game, 2) == ["load_part", "load_more", "take_aside"]
    assert visitor.sizes() == {"seat:1": 2, "seat:2": 2, "aside": 15}
    assert visitor.faces() + visitor.faces("aside") == ranks_in_all_suits("A K Q J 10 9 8 7 6 5", 3)


def test_added_cards_come_from_their_own_pack_and_go_back_to_it(visitor):
    stage = '[[stage]]\nname = "More"\ndeal = [{ load = 2 }, { cards = 3 }]'
    visitor.deal(profile("[{ cards = 2 }]", "2", 8, stage), 2)
    visitor.client.next("stage")
    assert visitor.follow() == ["load_added"]
    assert visitor.faces("seat:1", "seat:2") == EIGHT + Counter(["★1", "★2"])
    visitor.act("gather")
    assert visitor.faces("tray") == EIGHT


def test_a_shoes_played_cards_wait_until_it_is_used_up(new_machine):
    visitor = Visitor(new_machine(), helpers=True)
    visitor.client.start(profile("[{ cards = 1 }]", "2", 8, "reshuffle_below = 5"), 2)
    for played in (0, 2, 0):
        visitor.let_players_finish()
        assert visitor.sizes() == {"seat:1": 1, "seat:2": 1} | ({"discards": 2} if played else {})
        visitor.client.next("hand")
    assert Counter(card["face"] for card in visitor.scene.cards()) == EIGHT


@pytest.mark.parametrize("helpers", [False, True])
def test_two_packs_take_turns_and_never_mix(new_machine, helpers):
    visitor = Visitor(new_machine(), helpers)
    visitor.client.settings({"packs": "two"})
    visitor.client.start(SMALL_GAME, 2)
    for pack in (0, 1, 0):
        visitor.let_players_finish() if helpers else visitor.follow()
        assert {card["pack"] for key in DEALT for card in visitor.heaps()[key]} == {pack}
        assert visitor.faces(*DEALT) == EIGHT
        if not helpers:
            assert visitor.do_as_asked() == "load"
        visitor.wait(8)
        assert visitor.client.status().second_pack.state == "ready"
        if not helpers:
            visitor.act("clear_table")
        visitor.client.next("hand")


def test_a_game_that_is_chosen_after_a_fault_gets_its_own_pack(visitor):
    visitor.act("load", 7)
    visitor.client.start(SMALL_GAME, 2)
    assert visitor.settled().fault.code == "count_short"
    visitor.panel.press("stop")
    visitor.panel.choose("Arschloch")
    visitor.panel.pick(3)
    visitor.wait(0.3)
    visitor.do_as_asked()
    assert visitor.faces("tray") == ranks_in_all_suits("8 9 10 J Q K A") + Counter(["7♥", "7♦"])
