"""Two packs from the command line. The second has the cards from 100 up."""

from pathlib import Path

import pytest

from cardwheel.cli.context import Context
from cardwheel.cli.evening import Evening
from cardwheel.device import Client, SecondPack
from support import cli, cli_json

GAME = 'name = "Small"\nplayers = 2\ndeck = 4\ndeal = [{ cards = 2 }]\n'


@pytest.fixture
def machine(trial, plug_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.toml").write_text(GAME)
    plug_in(trial.machine)
    cli_json("settings", "packs=two")
    return trial.machine


def drop(machine, cards, seconds=6):
    machine.mechanics.intake.load(list(cards))
    machine.run(seconds)


def test_a_short_pack_is_reported_completed_and_dealt(machine):
    assert "Load the second pack." in cli("deal", "small.toml").stdout
    drop(machine, range(100, 103))
    assert "lacks 1 card" in cli("status").stdout
    assert cli_json("status")["second_pack"] == {"state": "short", "cards": 3, "of": 4}
    drop(machine, [103])
    machine.table.gather()
    cli_json("next")
    assert sorted(machine.table.gather()) == [100, 101, 102, 103]


def test_a_push_waits_for_the_load_and_a_stop_pauses_it(machine, monkeypatch):
    monkeypatch.setattr("cardwheel.device.connection._PARKING_S", 2.5)
    Path("larger.toml").write_text(GAME.replace("deck = 4", "deck = 24"))
    cli_json("deal", "larger.toml")
    drop(machine, range(100, 124), 2.5)
    assert cli_json("stop")["second_pack"]["state"] == "paused"
    machine.run(1)
    assert "Counting second pack: " in cli("resume").stdout
    cli_json("profile", "push", "small.toml")
    client = Client.open("ttyACM0")
    assert client.status().second_pack == SecondPack("ready", 24, 24)
    evening = Evening(Context(None, False, False), client, bool, goes_on=True)
    evening.press("p")
    assert client.wait().prompt.code == "keep_apart"


def test_the_newer_settings_raise_a_backups_format_only_when_they_are_changed(machine):
    cli_json("backup", "two.toml")
    cli_json("settings", "packs=one")
    cli_json("backup", "one.toml")
    assert "backup_format = 5" in Path("two.toml").read_text()
    assert "packs" not in Path("one.toml").read_text()
    for choice in ("two", "one"):
        cli_json("restore", f"{choice}.toml")
        assert cli_json("settings")["packs"] == choice
