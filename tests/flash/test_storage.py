"""What users have stored survives power cuts, damage and later releases."""

import contextlib
import itertools
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from cardwheel.backup import Backup
from cardwheel.device import Refused
from cardwheel.profiles import load_profile
from cardwheel.sim.people.person import Person
from cardwheel.sim.trial import Trial
from flash_wear import FREE_BLOCKS, RATED_ERASES, erases_in_ten_years, record_writes, replay
from support import SMALL_GAME, on_micropython, pile_sizes, sizes

TESTS = Path(__file__).parents[1]
# Written by the first release. Never change these files: every later release must read them.
FORMAT_1 = TESTS / "data" / "format-1"


def test_every_power_cut_leaves_the_old_or_the_new_data_whole(micropython):
    printed = on_micropython(
        micropython, "import store_power_cuts", "-X", "heapsize=32M", cwd=TESTS / "harness"
    )
    old = [[["a", "old"]], "en", []]
    new = {
        "add": [[["a", "old"], ["b", "new"]], "en", []],
        "replace": [[["a", "new"]], "en", []],
        "remove": [[], "en", []],
        "setting": [[["a", "old"]], "de", []],
    }
    results = dict(map(json.loads, printed.splitlines()))
    assert results.keys() == new.keys()
    for change, states in results.items():
        assert len(states) > 4
        assert [state for state, _ in itertools.groupby(states)] == [old, new[change]]


@pytest.fixture
def used_flash(tmp_path):
    return shutil.copytree(FORMAT_1 / "flash", tmp_path / "flash")


def test_a_format_1_flash_opens_whole(new_machine, used_flash, runtime):
    trial = Trial(new_machine(flash_dir=used_flash, runtime=runtime, calibrated=False))
    machine, person = trial.machine, Person(trial.machine)
    saved = Backup.from_file(FORMAT_1 / "backup.toml")
    assert Backup.from_machine(trial.client) == replace(saved, settings=saved.meant_settings())
    assert trial.client.pull("oma") == load_profile(FORMAT_1 / "oma.toml")
    assert [row["game"] for row in trial.client.log()] == ["oma"]
    assert not trial.client.status().raw["calibrated"]
    assert person.sees().startswith("Noch nicht kalibriert")
    person.choose("Später")
    assert person.sees().startswith("Omas Rommé 3 Personen")

    trial.players.keep_seats = True
    machine.table.spots = {1: (60, 0.35), 2: (170, 0.5), 3: (300, 0.35), "pot": (100, 0.1)}
    person.load(list(range(12)))
    person.press()
    person.wait()
    assert machine.table.sequence()[0] == 2
    assert (sizes(machine), pile_sizes(machine)) == ([2, 2, 2], {"pot": 1, "stock": 5})


def test_next_takes_up_the_evening_of_a_format_1_flash(new_machine, used_flash):
    trial = Trial(new_machine(flash_dir=used_flash))
    table, trial.players.keep_seats = trial.machine.table, True
    table.spots = {1: (60, 0.35), 2: (170, 0.5), 3: (300, 0.35), "pot": (100, 0.1)}
    trial.client.next()
    assert trial.finish().hand.game == "oma"
    assert list(dict.fromkeys(table.sequence()))[:3] == [2, 3, 1]  # it is seat 1 who deals
    assert (sizes(trial.machine), pile_sizes(trial.machine)) == ([2, 2, 2], {"pot": 1, "stock": 5})


@pytest.mark.slow
@pytest.mark.parametrize("name", ["settings", "seats", "evening", "log", "games/oma", "index"])
def test_a_damaged_file_is_set_aside_and_reported_and_the_rest_load(new_machine, used_flash, name):
    Trial(new_machine(flash_dir=used_flash)).machine.power_off()  # which writes the index
    path = used_flash / "data" / name
    damaged = path.read_bytes()[:-3] + b"\xff\0\0"
    path.write_bytes(damaged)
    trial = Trial(new_machine(flash_dir=used_flash))
    client = trial.client
    client.log()
    with contextlib.suppress(Refused):  # the saved hand has its own copy, so nothing else reads it
        client.pull("oma")
    trial.machine.run(1)

    assert [notice.raw["file"] for notice in client.status().notices] == [f"data/{name}"]
    assert f"data/{name}" in Person(trial.machine).sees()
    assert (used_flash / "data/damaged" / name.replace("/", "-")).read_bytes() == damaged
    assert (client.settings()["language"] == "de") == (name != "settings")
    assert bool(client.seats()) == (name != "seats")
    own = [game["id"] for game in client.games() if game["own"]]
    assert sorted(own) == (["snap"] if name == "games/oma" else ["oma", "snap"])
    trial.machine.controls.press("deal")
    trial.machine.run(0.3)
    assert client.status().notices == []
    assert trial.deal(SMALL_GAME, 2).astray == []


@pytest.mark.slow
def test_ten_years_of_evenings_do_not_wear_out_a_nearly_full_flash(micropython):
    erases = replay(record_writes(), evenings=5, free_blocks=min(FREE_BLOCKS))
    assert 0 < erases_in_ten_years(erases, evenings=5) < RATED_ERASES / 2
