"""The benchmark's instruments. A few short runs also catch a deal that has become slower."""

from math import pi, sqrt

import pytest

from cardwheel.lab.bench.cases import WAITS
from cardwheel.lab.bench.deals import Run, measure_nominal, motors_in_one_deal
from cardwheel.lab.bench.memory import measure_memory
from cardwheel.lab.bench.par import baseline_s, par_s
from cardwheel.lab.bench.recorder import ACTIVITIES, where_time_goes
from cardwheel.lab.bench.timeline import draw_timeline
from cardwheel.lab.soak import ALL_FAULTS
from cardwheel.profiles import find_game
from cardwheel.sim.parts import NOMINAL
from cardwheel.sim.physics.throws import leaving_ms, speed_for_mm_s
from cardwheel.sim.trial import Trial
from cardwheel_fw.game.game import Game

# On 64 bits; a board needs about two thirds. The target itself is held on the emulated Pico.
MOST_BYTES_AT_REST = 280_000
# Simulated seconds from the press, in the first hand that the benchmark times. That hand always
# has the same cards, so lower a bound when its deal gets quicker.
MOST_SECONDS = {
    Run("whist", 4, "quick"): {"last_card": 21.6},
    Run("whist", 4, "quick", "two"): {"last_card": 12.9},
    Run("texas-holdem", 6, "quick", "two"): {"last_card": 4.7, "stage_card_1": 0.55},
}


def test_par_for_whist_agrees_with_a_sum_by_hand():
    """Round the table, each quarter turn of the turret outlasts nearly any move of the wheel."""
    parts, game = NOMINAL, Game(find_game("whist"), 4)
    in_s = (parts.pickup_ms + parts.entry_ms + parts.seating_ms) / 1000
    out_s = (parts.latch_opening_ms + parts.slide_ms + parts.passage_ms) / 1000
    leaving_s = leaving_ms(parts, speed_for_mm_s(parts, 350)) / 1000
    turret_s = pi / 2 / 6 + 6 / 40
    card_s = in_s + out_s + leaving_s + turret_s
    assert par_s(game, "traditional") == pytest.approx(52 * card_s, rel=0.01)
    # The usual machine also turns half its wheel for a card going in, and two slots for one out.
    wheel_s = pi / 10 + 10 / 150 + 2 * sqrt(2 * 2 * pi / 112 / 150)
    assert baseline_s(game) == pytest.approx(52 * (card_s + wheel_s), rel=0.03)


def test_par_for_a_second_pack_agrees_with_a_sum_by_hand():
    """Nothing is loaded, and the machine waits at the first card."""
    parts = NOMINAL
    out_s = (parts.latch_opening_ms + parts.slide_ms + parts.passage_ms) / 1000
    turn_s = leaving_ms(parts, speed_for_mm_s(parts, 350)) / 1000 + pi / 2 / 6 + 6 / 40
    whist_s = WAITS["whist_traditional_second_pack"].par_s()
    assert whist_s == pytest.approx(52 * out_s + 51 * turn_s, rel=0.001)
    assert WAITS["flop_burn_card"].par_s() == pytest.approx(out_s)


@pytest.mark.slow
@pytest.mark.parametrize("run", MOST_SECONDS, ids=lambda run: f"{run.game}-{run.packs}")
def test_no_deal_has_become_slower(run, monkeypatch):
    monkeypatch.setattr("cardwheel.lab.bench.deals._HANDS_TO_STEADY_STATE", 0)
    measured = measure_nominal(run, hands=1)
    assert (measured.wrong_hands, measured.mishaps) == (0, 0)
    for until, most_s in MOST_SECONDS[run].items():
        assert 0 < measured.mean_s(until) <= most_s, until


def test_the_breakdown_accounts_for_the_whole_deal():
    measured = measure_nominal(Run("tysiac", 3, "quick"), hands=1)
    seconds = [measured.mean_s(activity) for activity in ACTIVITIES]
    assert sum(seconds) == pytest.approx(measured.mean_s("last_card"), abs=0.05)
    assert all(seconds)


def test_overlapping_motors_are_counted_once():
    spans = {"latch": [(5, 6)], "turret": [(1, 3)], "wheel": [(2, 4)]}
    spans |= {"pickup_forward": [], "entry_forward": [(1, 6)]}  # as the exit roller
    seconds = where_time_goes({k: [(a * 10**6, b * 10**6) for a, b in v] for k, v in spans.items()})
    assert seconds == {"load": 0, "wheel": 1, "turret": 2, "release": 1, "waiting": 2}


def test_the_timeline_has_a_release_for_each_card(tmp_path):
    spans = motors_in_one_deal("tysiac", 3, "quick")
    releases = [on for on, off in spans["latch"] if off - on > 50_000]  # not a slow card's catch
    assert len(releases) == len(spans["pickup_forward"]) == 24
    draw_timeline(spans, "Tysiąc", tmp_path / "motors.png")
    assert (tmp_path / "motors.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize("faults", [{}, {name: 5 * rate for name, rate in ALL_FAULTS.items()}])
def test_deals_stay_right_on_a_slow_interpreter(new_machine, runtime, faults):
    trial = Trial(new_machine(runtime=runtime, slow_interpreter=True, faults=faults))
    profile = find_game("tysiac")
    hand = trial.deal(profile, 2, "quick")
    assert hand.verdict == "right"
    assert faults or (hand.helped, trial.machine.mishaps) == (0, [])


def test_uno_with_a_full_store_fits_the_heap_and_boots_from_the_index(micropython, monkeypatch):
    monkeypatch.setattr("cardwheel.lab.bench.memory._bytecodes_per_card", int)
    monkeypatch.setattr("cardwheel.lab.bench.memory._most_live_bytes", lambda _: 0)
    figures = measure_memory(hands=1)  # which fails if the hand outgrows the heap
    assert figures["live_bytes_after_first_hand"] <= MOST_BYTES_AT_REST
    assert figures["files_read_at_boot_with_200_profiles"] < 20
