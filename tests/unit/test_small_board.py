"""A board with little RAM turns a profile down before any card moves, and carries on."""

import pytest

from cardwheel.lab.bench.loads import largest_profile
from cardwheel.sim.trial import Trial
from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.methods import Declined
from cardwheel_fw.store import records
from fake_panel import AtBench
from support import SMALL_GAME


def test_only_a_large_profile_needs_room_to_spare(new_bench, monkeypatch):
    monkeypatch.setattr(Borrowing, "is_tight", True)
    monkeypatch.setattr("gc.mem_free", lambda: 20_000, raising=False)
    bench = new_bench(slots=112)
    with pytest.raises(Declined) as refusal:
        bench.dealer.starter().start(largest_profile("largest"), 4)
    assert (refusal.value.code, bench.status["hand"]) == ("no_memory", None)
    bench.start(SMALL_GAME)
    assert bench.sequence()[:4] == [1, 2, 1, 2]


def test_the_panel_says_so_when_a_game_finds_no_memory(bench, monkeypatch):
    def load(_game_id):
        raise MemoryError

    bench.store.games.change("test", SMALL_GAME)
    person = AtBench(bench)
    monkeypatch.setattr(bench.store.games, "load", load)
    person.choose("Test")
    assert "too little memory" in person.sees()
    person.press("knob")
    person.turn_to("Test")


def test_the_panel_deals_from_the_same_screen_after_a_refusal(new_bench, monkeypatch):
    monkeypatch.setattr(Borrowing, "is_tight", True)
    bench = new_bench(slots=24)
    rows = [{"spot": spot, "cards": 3, "spread": True} for spot in "ab"]
    game = SMALL_GAME | {"players": [4], "deck": 24, "spots": ["a", "b"], "deal": rows}
    bench.store.games.change("test", game)
    bench.store.change_seats(4, {"seats": [[180 + 4 * n, 350] for n in range(4)], "piles": []})
    person = AtBench(bench)
    person.choose("Test")
    person.load(list(range(24)))
    person.press()
    assert "Move the seats apart" in person.reads_all()
    person.press("knob")
    bench.store.change_seats(4, None)
    person.press()
    assert len({aim for _, aim in bench.mechanism.landings}) == 24


def test_a_long_profile_goes_in_and_out_in_parts_and_stays_whole(new_machine):
    machine, profile = new_machine(), largest_profile("largest")
    machine.chip.is_slow = True
    trial = Trial(machine)
    trial.client.push(profile)
    stored = (machine.flash_dir / "data/games/largest").read_bytes()
    assert records.unpack("game", stored) == trial.client.pull("largest") == profile
