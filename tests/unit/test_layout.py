"""Where places lie. Overlaps are found with true rectangles, which the firmware does not use."""

from itertools import combinations
from math import cos, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwheel.profiles import builtin_games
from cardwheel_fw.contract.methods import Declined
from cardwheel_fw.game.arranging import arranged
from cardwheel_fw.game.cases import cases_of
from cardwheel_fw.game.game import Game
from cardwheel_fw.game.layout import TRAY_HALF_WIDTH_DEG
from cardwheel_fw.game.place import IN_FRONT, pile, seat
from support import profile

TURRET_TEETH = 160
PANEL = [(-194, -58), (-87, -58), (-87, 58), (-194, 58)]  # with 4 cm for a card that falls short
CATCH_TRAY = [(101, -50), (211, -50), (211, 50), (101, 50)]
PALACE = profile(
    '[{ spot = "a", cards = 3, spread = true }, { spot = "b", cards = 3, spread = true }, '
    "{ cards = 3 }]",
    deck=52,
    more='spots = ["a", "b"]',
)
AIMS = st.tuples(st.integers(TRAY_HALF_WIDTH_DEG, 360 - TRAY_HALF_WIDTH_DEG), st.integers(100, 600))


def outline(aim):
    angle = radians(round(aim[0] * TURRET_TEETH / 360) * 360 / TURRET_TEETH)
    corners = [
        (120 + aim[1] + x, y) for x, y in ((-32, -45.5), (32, -45.5), (32, 45.5), (-32, 45.5))
    ]
    return [(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)) for x, y in corners]


def touch(one, other):
    for (x0, y0), (x1, y1) in (one[:2], one[1:3], other[:2], other[1:3]):
        ours, theirs = ([x * (x1 - x0) + y * (y1 - y0) for x, y in box] for box in (one, other))
        if max(ours) < min(theirs) or max(theirs) < min(ours):
            return False
    return True


def assert_apart(layout):
    aims = [aim for row in layout.places.values() for aim in row]
    for one, other in combinations(aims, 2):
        is_near = abs(one[1] - other[1]) < 120 and abs((one[0] - other[0] + 180) % 360 - 180) < 45
        assert not (is_near and touch(outline(one), outline(other))), (one, other)
    for aim in aims:
        assert 100 <= aim[1] <= 600
        assert TRAY_HALF_WIDTH_DEG <= aim[0] <= 360 - TRAY_HALF_WIDTH_DEG
        assert not touch(outline(aim), PANEL)
        assert not touch(outline(aim), CATCH_TRAY)


def game_for(players, deal, **keys):
    keys |= {"id": "test", "name": "Test", "players": [players], "deck": 104, "deal": deal}
    return Game(keys, players)


def pile_aims(seat_angles, piles, set_piles=()):
    saved = {"seats": [[angle, 350] for angle in seat_angles], "piles": list(set_piles)}
    game = game_for(len(seat_angles), [{"cards": 1}], piles=list(piles))
    layout = arranged(len(seat_angles), game, saved)
    return [layout.aim(pile(name)) for name in piles]


def test_the_overlap_check_can_fail():
    assert touch(outline((90, 100)), outline((110, 100)))
    assert touch(outline((90, 350)), outline((90, 290)))
    assert touch(outline((180, 100)), PANEL)


def test_at_the_tables_edge_piles_stay_inside_the_seats_arc():
    assert all(100 < angle < 260 for angle, _ in pile_aims([100, 180, 260], "ab"))
    assert pile_aims([300, 60], "ab") == [(322, 100), (38, 100)]


def test_a_pile_that_was_set_is_kept_and_others_avoid_it():
    assert pile_aims([90, 270], "ab", [[180, 200]]) == [(180, 200), (135, 100)]


def test_many_piles_lie_in_their_order():
    aims = pile_aims([180], "abcdefg")
    assert aims == sorted(aims)
    assert len({throw_mm for _, throw_mm in aims}) == 1


def test_a_face_up_card_lies_in_front_of_its_hand():
    layout = arranged(4, game_for(4, [{"cards": 5}, {"cards": 1, "face": "up"}]))
    assert (layout.aim(seat(2)), layout.aim(seat(2, IN_FRONT))) == ((135, 350), (135, 250))


def test_no_built_in_game_has_places_that_touch():
    seen = []
    for keys in builtin_games():
        for case in cases_of(keys):
            layout = arranged(case[0], Game(keys, *case))
            assert not layout.crowded_out, (keys["id"], case)
            if layout.places not in seen:
                seen.append(layout.places)
                assert_apart(layout)


@pytest.mark.parametrize("players", range(1, 11))
def test_twelve_piles_and_face_up_cards_always_fit(players):
    deal = [{"cards": 1}, {"cards": 1, "face": "up"}]
    layout = arranged(players, game_for(players, deal, piles=list("abcdefghijkl")))
    assert not layout.crowded_out
    assert_apart(layout)


@given(
    st.lists(AIMS, min_size=1, max_size=10),
    st.lists(st.none() | AIMS, max_size=12),
    st.lists(st.integers(1, 4), max_size=2),
    st.integers(1, 7),
)
def test_with_moved_seats_places_are_apart_or_the_layout_says_so(seats, piles, rows, board):
    spots, names = [str(row) for row in range(len(rows))], list("abcdefghijkl"[: len(piles) or 1])
    deal = [{"cards": 1}, {"to": "a", "cards": board, "spread": True}]
    deal += [{"spot": s, "cards": n, "spread": True} for s, n in zip(spots, rows, strict=True)]
    game = game_for(len(seats), deal, spots=spots, piles=names)
    layout = arranged(len(seats), game, {"seats": seats, "piles": piles})
    if not layout.crowded_out:
        assert_apart(layout)
        assert len(layout.places[0, "a", 1]) == board


def test_seats_that_leave_no_room_are_refused_before_a_card_moves(new_bench):
    bench = new_bench(slots=60)
    seats = [[angle, 350] for angle in (150, 165, 180, 195)]
    bench.store.change_seats(4, {"seats": seats, "piles": []})
    with pytest.raises(Declined, match="move the seats apart"):
        bench.start(PALACE, 4)
    assert bench.mechanism.moves == 0
    bench.store.change_seats(4, None)
    bench.start(PALACE, 4, cards=0)
    assert len({aim for _, aim in bench.mechanism.landings}) == 4 * 7


@pytest.mark.parametrize("players", [2, 5, 9])
def test_a_repeating_stages_row_holds_three_whole_turns(players):
    stage = {"name": "New", "repeat": True, "deal": [{"to": "a", "cards": 3, "spread": True}]}
    layout = arranged(players, game_for(players, [{"cards": 3}], piles=["a"], stage=[stage]))
    assert len(layout.places[0, "a", 1]) == 9
    assert_apart(layout)
