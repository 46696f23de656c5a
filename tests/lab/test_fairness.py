"""The fairness tests are tested both ways: they pass the firmware and catch planted flaws."""

import contextlib
import dataclasses
import itertools
import json
import random
import subprocess
import sys
from collections import Counter
from hashlib import sha256

import numpy as np
import pytest
from PIL import Image
from scipy.stats import kstest

from cardwheel.lab.fairness import checks, scores
from cardwheel.lab.fairness.batches import deal_cases
from cardwheel.lab.fairness.cases import standard_cases
from cardwheel.lab.fairness.dealing import Shuffler
from cardwheel.lab.fairness.filming import Scene
from cardwheel.lab.fairness.flaws import FLAWS
from cardwheel.lab.fairness.of_board import BadSample, examine_board
from cardwheel.lab.fairness.of_code import examine_code
from cardwheel.lab.fairness.riffles import riffled
from cardwheel.lab.fairness.script import Script
from cardwheel_fw.cards.draw import Pool
from cardwheel_fw.cards.sampling import Sample
from cardwheel_fw.game.place import label
from support import cli, cli_json

CASES = {case.title: case for case in standard_cases(1000)}

# Each flaw, where it shows, to which test, and after how many deals.
CAUGHT = [
    ("modulo-bias", "Whist, quick", "card by seat", 4000),
    ("modulo-bias", "324 cards, quick", "card by wheel-load", 100),
    ("swept-stock", "Durak, quick", "neighbours", 200),
    ("swept-snap", "Snap, quick", "neighbours", 200),
    ("three-riffles", "Whist, quick", "card by seat", 200),
    ("seven-riffles", "Whist, traditional", "rising sequences", 200),
    ("loads-as-they-come", "Skip-Bo, traditional", "card by wheel-load", 20),
    ("loads-as-they-come", "6 in 4 slots, quick", "all 180 orders", 200),
    ("sift-off-by-one", "6 in 4 slots, quick", "all 180 orders", 3000),
    ("added-last", "46 cards + 6, quick", "card by seat", 100),
    ("added-last", "Hold'em, hand 2, traditional", "card by seat", 20),
    ("added-last", "Shoe of 104, quick", "card by position", 20),
    ("half-in-slot-order", "Hold'em, two packs, quick", "card by position", 100),
    ("scatter-off-by-one", "Whist, second pack, quick", "card by position", 50),
]


def failed(report):
    return {check.test for check in report.failures()}


@pytest.mark.slow
def test_the_firmware_passes(monkeypatch):
    short = [
        dataclasses.replace(case, deals=min(case.deals, 8_000 // Script(case).cards))
        for case in CASES.values()
    ]
    monkeypatch.setattr("cardwheel.lab.fairness.cases.standard_cases", lambda _: short)
    scenes = [Scene("Stock", "one", rhythm, 10) for rhythm in ("fast", "steady")]
    monkeypatch.setattr("cardwheel.lab.fairness.of_rhythm.standard_scenes", lambda _: scenes)
    result = cli_json("fairness", "--deals", 1000, "--seed", 1, "--jobs", 1)
    assert (result["passed"], result["seed"]) == (True, 1)
    assert result["threshold"] * len(result["checks"]) == pytest.approx(result["false_alarm_rate"])
    fair = {(check["case"], check["test"]): check["expected"] for check in result["checks"]}
    assert fair["Snap, quick", "guessing game"] == pytest.approx(4.54, abs=0.005)
    assert fair["Snap, quick", "card by position"] == 51 * 51
    assert fair["Durak, quick", "card by position"] == 35 * 15  # 4 hands, the trump, 11 in stock
    assert fair["5 cards, traditional", "all 120 orders"] == 119
    assert fair["5 cards, quick", "all 30 orders"] == 29
    assert fair["324 cards, traditional", "card by wheel-load"] == 323 * 3  # 105, 105, 105 and 9
    assert fair["46 cards + 6, traditional", "card by position"] == 23 * 23  # 18 left, 6 added
    assert fair["Shoe of 104, quick", "card by position"] == 103 * 16  # 16 hands, and the rest
    assert fair["Shoe of 4, quick", "all 576 orders"] == 575
    assert fair["Stock, one pack, steady", "onlooker, throws"] == pytest.approx(8)  # of 408 guesses
    rates = {each["rhythm"]: each["rate"] / each["chance"] for each in result["onlooker"]}
    assert rates["fast"] > 6
    assert rates["steady"] < 2.5


def test_a_draw_is_exactly_uniform_over_all_bytes():
    """This is exact, because a bias of one byte in 256 would take very many deals to show."""
    pool = Pool(bytes)
    for bound in range(1, 257):
        pool.byte, drawn = iter(range(256)).__next__, Counter()
        with contextlib.suppress(StopIteration):
            while True:
                drawn[pool.below(bound)] += 1
        assert drawn == dict.fromkeys(range(bound), 256 // bound)


@pytest.mark.parametrize("bound", [257, 324])
def test_a_draw_from_two_bytes_is_exactly_uniform(bound):
    pool, drawn = Pool(bytes), Counter()
    pool.byte = itertools.chain.from_iterable(itertools.product(range(256), repeat=2)).__next__
    with contextlib.suppress(StopIteration):
        while True:
            drawn[pool.below(bound)] += 1
    assert drawn == dict.fromkeys(range(bound), 65_536 // bound)


def test_every_sample_counts_however_poor_the_others_are():
    def drawn(*samples):
        rest = iter(samples)
        pool = Pool(lambda _: next(rest))
        for _ in samples:
            pool.stir()
        return bytes(pool.byte() for _ in range(16))

    poor, good = bytes(32), random.Random(1).randbytes(32)
    assert len({drawn(poor, poor), drawn(good, poor), drawn(poor, good)}) == 3


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flaw_changes_only_the_chances(flaw):
    assert flaw in [name for name, *_ in CAUGHT]
    shuffler = FLAWS[flaw]
    for case in CASES.values():
        script = Script(case, shuffler.hand)
        runs = shuffler.play(script, shuffler.pool(random.Random(1).randbytes))
        assert [sorted(run.order()) for run in runs] == [[*range(r.cards)] for r in script.runs]


@pytest.mark.slow
@pytest.mark.parametrize(("flaw", "title", "test", "deals"), CAUGHT)
def test_a_planted_flaw_fails(flaw, title, test, deals):
    case = dataclasses.replace(CASES[title], deals=deals)
    assert test in failed(examine_code([case], seed=1, flaw=flaw))


def test_a_failure_exits_with_1(monkeypatch):
    monkeypatch.setattr(
        "cardwheel.lab.fairness.cases.standard_cases", lambda _: [CASES["Snap, quick"]]
    )
    result = cli("fairness", "--deals", 1000, "--seed", 1, "--jobs", 1, "--plant", "swept-snap")
    assert result.exit_code == 1
    assert "FAIL" in result.stdout
    assert "Not fair" in result.stderr


def test_workers_do_not_change_the_deals():
    case = dataclasses.replace(CASES["5 cards, quick"], deals=2500)
    alone, shared = ([*deal_cases(Shuffler(), [case], 1, jobs, int)] for jobs in (1, 2))
    assert alone == shared
    assert len(alone[0]) == 2500 * 5


def test_the_harness_deals_the_cards_that_the_physics_sees(trial):
    blocks = itertools.count(1)

    def urandom(size):
        """The stream of a simulator with seed 1, at its first boot."""
        return sha256(f"1/1/{next(blocks)}".encode()).digest()[:size]

    # The machine keeps one pool from hand to hand, whatever the game.
    pool = Pool(urandom)
    for title in ("Whist, quick", "Durak, traditional", "Durak, quick"):
        case, script = CASES[title], Script(CASES[title])
        seen = trial.deal(case.play.profile, case.play.players, case.order)
        [run], [throws] = Shuffler().play(script, pool), script.runs[0].wheel_loads
        places = [label(throw.packet.place) for throw in throws for _ in range(throw.cards)]
        landed = {}
        for place, card in zip(places, run.thrown, strict=True):
            landed.setdefault(place, []).append(card)
        assert landed == dict(enumerate(seen.seats, 1)) | seen.piles


@pytest.mark.parametrize("cards", [6, 4])
def test_fair_moments_are_those_of_all_orders(cards):
    orders = np.array(list(itertools.permutations(range(6), cards)), np.uint8)
    for score in (
        scores.neighbours(orders, 6),
        scores.rising_sequences(orders),
        scores.right_guesses(orders),
    ):
        assert score.values.mean() == pytest.approx(score.fair_mean)
        assert score.values.var() == pytest.approx(score.fair_variance)


@pytest.mark.parametrize("groups", [[[0], [1], [2], [3]], [[0, 1], [2], [3]]])
def test_p_values_of_fair_shuffles_are_uniform(groups):
    """With four cards, a statistic that is not scaled would be a third too large."""
    sorted_decks = np.tile(np.arange(4, dtype=np.uint8), (200, 300, 1))
    runs = np.random.default_rng(1).permuted(sorted_decks, axis=2)
    by_group = [checks.card_by_group("", orders, groups).p for orders in runs]
    by_order = [checks.all_orders(orders, groups).p for orders in runs]
    assert kstest(by_group, "uniform").pvalue > 0.01
    assert kstest(by_order, "uniform").pvalue > 0.01


def test_orders_that_never_come_count():
    half = [order for order in itertools.permutations(range(4)) if order[0] < order[1]]
    assert checks.all_orders(np.array(half * 20, np.uint8), [[0], [1], [2], [3]]).p < 1e-9


def test_runs_that_are_fair_alone_but_follow_each_other_fail():
    twice = np.array([order * 2 for order in itertools.permutations(range(3))] * 30)
    singly = [[0], [1], [2]]
    assert checks.all_orders(twice[:, 3:], singly).p == 1
    assert checks.all_orders(twice, singly, singly).p < 1e-9


def test_one_riffle_has_the_exact_chances():
    """Of the 8 ways to riffle three cards, 4 change nothing and none reverses them."""
    decks = sorted(riffled(1, bytes(bits)) for bits in itertools.product((0, 1), repeat=3))
    assert decks == [[0, 1, 2]] * 4 + [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1]]
    deck = np.array([riffled(3, random.Random(1).randbytes(52))], np.uint8)
    assert scores.rising_sequences(deck).values == [8]


def board_with(urandom):
    def sample(shuffles):
        result = Sample(urandom)
        for _ in range(shuffles):
            result.add_shuffle()
        return [list(bytes.fromhex(order)) for order in result.orders], result.byte_counts

    return examine_board(sample, "Board", 1010)


def test_a_stuck_source_fails():
    assert {"repeats", "raw bytes", "card by position"} <= failed(board_with(bytes))


def test_a_biased_source_fails_though_its_orders_look_fair():
    chance = random.Random(1)

    def urandom(size):
        return bytes(byte | (chance.random() < 0.15) for byte in chance.randbytes(size))

    assert failed(board_with(urandom)) == {"raw bytes"}


def test_a_source_that_is_too_even_fails():
    counter = itertools.cycle(range(256))
    report = board_with(lambda size: bytes(itertools.islice(counter, size)))
    assert {"repeats", "raw bytes"} <= failed(report)


def test_a_sample_that_is_no_deck_is_refused():
    with pytest.raises(BadSample):
        examine_board(lambda shuffles: ([[0] * 52] * shuffles, [1] * 256), "Board", 1000)


def test_a_simulated_board_passes_and_is_drawn(tmp_path):
    file = tmp_path / "board.png"
    options = "--device", "--deals", 1000, "--plots", file
    result = cli_json("--port", "sim://?seed=1", "fairness", *options)
    assert result["passed"]
    assert {"repeats", "raw bytes"} < {check["test"] for check in result["checks"]}
    with Image.open(file) as picture:
        assert picture.format == "PNG"
    assert "--force" in cli("--sim", "fairness", *options).stderr


@pytest.mark.parametrize(
    "options",
    [
        "--deals 999",
        "--device --seed 0",
        "--device --plant swept-snap",
        "--plots plots.txt",
        "--plots no-such-folder/plots.png",
    ],
)
def test_bad_options_are_refused_at_once(options):
    assert cli("--sim", "fairness", *options.split()).exit_code == 2


def test_without_the_extra_the_error_names_the_install_command():
    hide = "import sys; sys.modules.update(numpy=None, scipy=None, matplotlib=None)"
    program = f"{hide}; from cardwheel.cli import main; main(['--json', 'fairness'])"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 1
    assert json.loads(done.stdout)["error"]["code"] == "missing_extra"
    assert "pip install -e '.[fairness]'" in done.stderr
