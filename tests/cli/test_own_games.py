"""A house rule's way from a file to the menu, and back."""

import json
import os
from pathlib import Path

import click
import pytest

from cardwheel.cli import main
from cardwheel.device import Refused
from cardwheel.profiles import builtin_games, load_profile
from cardwheel.profiles.doubts import doubts
from cardwheel.sim.people.person import Person
from cardwheel.sim.trial import Trial
from support import SMALL_GAME, cli, cli_json, pile_sizes, sizes

HOUSE_RULE = """\
name = "Oma's Mogeln 🃏"
players = "2-3"
deck = 12
piles = ["pot"]
deal = [{ to = "each", cards = 3, packet = 3 }, { to = "pot", cards = 2 }]
"""


@pytest.fixture(autouse=True)
def house_rule(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mogeln.toml").write_text(HOUSE_RULE, "utf-8")


def own_games():
    return {game["id"]: game for game in cli_json("--sim", "games") if game["own"]}


def test_the_list_for_so_many_players_has_the_deck_that_they_need(monkeypatch):
    def decks(*arguments):
        deck_of = {game["id"]: game["deck"] for game in cli_json(*arguments)}
        return deck_of["hearts"], deck_of["mau-mau"]

    monkeypatch.setattr("cardwheel.device.finding.candidate_ports", list)
    assert decks("games") == (52, 32)
    assert decks("games", "--players", 6) == (48, 64)
    Path("hearts.toml").write_text(
        'name = "Hearts"\nplayers = "3-6"\ndeck = 52\ndeal = [{ cards = 2 }]\n[with.6]\ndeck = 12'
    )
    cli("--sim", "profile", "push", "hearts.toml")
    assert decks("--sim", "games", "--players", 6) == (12, 64)


def test_your_game_keeps_the_names_that_a_later_built_in_one_has():
    names = 'name = "Pinochle"\naliases = ["Palace", "Karma", "Durak"]\n'
    Path("ours.toml").write_text(names + HOUSE_RULE.split("\n", 1)[1])
    cli("--sim", "profile", "push", "ours.toml")
    assert cli_json("--sim", "deal", "pinochle", "-n", 2)["hand"]["game"] == "ours"
    assert cli_json("sim", "run", "karma", "-n", 2)["piles"].keys() >= {"pot"}
    for typed, meant in (("palace", "ours"), ("shed", "palace"), ("durak", "durak")):
        assert cli_json("--sim", "profile", "show", typed)["game"] == meant


def test_a_pushed_game_survives_a_power_cycle_and_is_dealt_from_the_panel(new_machine, runtime):
    flash_dir = Path(os.environ["CARDWHEEL_SIM_DIR"])
    port = f"sim://?runtime={runtime}&flash={flash_dir}"
    assert cli("--port", port, "profile", "push", "mogeln.toml").exit_code == 0
    assert cli("--port", port, "profile", "pull", "mogeln", "-o", "copy.toml").exit_code == 0
    assert load_profile("copy.toml") == {**load_profile("mogeln.toml"), "id": "copy"}

    person = Person(new_machine(runtime=runtime, flash_dir=flash_dir))
    person.switch_on()
    person.choose("mogeln")  # the font has no joker, so the id stands in for the name
    person.pick(3)
    person.machine.table.arrange(3, ["pot"])
    person.load(list(range(12)))
    person.press()
    person.wait()
    assert (sizes(person.machine), pile_sizes(person.machine)) == ([3, 3, 3], {"pot": 2})


def test_a_pushed_game_is_in_the_menu_at_once(trial):
    trial.client.push({**SMALL_GAME, "id": "0-first", "name": "Aardvark"})
    trial.machine.run(0.1)
    person = Person(trial.machine)
    person.turn(5)  # past the family games and the two tools
    assert person.highlighted() == "Aardvark"


def test_a_game_with_a_built_ins_id_overrides_it_until_it_is_removed():
    Path("mogeln.toml").rename("Whist.toml")
    assert "in place of the built-in" in cli("--sim", "profile", "push", "Whist.toml").stdout
    assert own_games()["whist"]["overrides"]
    assert cli_json("--sim", "deal", "whist", "-n", 2)["hand"]["seats"] == [3, 3]
    assert cli_json("--sim", "profile", "remove", "whist")["builtin_is_back"]
    assert cli_json("--sim", "profile", "show", "whist", "-n", 2)["deck"] == 52
    assert "is built in" in cli("--sim", "profile", "remove", "whist").stderr


def test_dealing_a_file_does_not_store_it():
    assert cli_json("--sim", "deal", "mogeln.toml", "-n", 2)["hand"]["seats"] == [3, 3]
    assert own_games() == {}


def test_one_bad_file_keeps_all_off_the_machine():
    Path("bad.toml").write_text(HOUSE_RULE.replace("12", "6"), "utf-8")
    result = cli("--sim", "profile", "push", "mogeln.toml", "bad.toml")
    assert (result.exit_code, "bad.toml, line 5, step 2" in result.stderr) == (1, True)
    assert own_games() == {}


@pytest.mark.parametrize("game_id", ["../main.py", "_index", "a/b", "", "A", 7])
def test_the_machine_refuses_an_id_that_could_name_a_path(trial, game_id):
    for call in (
        lambda: trial.client.push({**SMALL_GAME, "id": game_id}),
        lambda: trial.client.remove(game_id),
    ):
        with pytest.raises(Refused, match="An id is"):
            call()
    assert not (trial.machine.flash_dir / "data/games").exists()


@pytest.mark.slow
def test_the_machine_holds_200_profiles(new_machine):
    trial = Trial(new_machine())
    for number in range(200):
        trial.client.push({**SMALL_GAME, "id": f"g{number}"})
    with pytest.raises(Refused, match="200 profiles"):
        trial.client.push({**SMALL_GAME, "id": "more"})
    trial.client.push({**SMALL_GAME, "id": "g7", "name": "Changed"})
    games = trial.client.games()
    assert len({game["id"] for game in games}) == len(games) == len(builtin_games()) + 200


def test_a_profiles_text_stays_text_in_the_terminal():
    marked = HOUSE_RULE.replace("Oma's Mogeln", "[red]A[/]") + 'then = "[/x] :smile: {0}"\n'
    Path("mogeln.toml").write_text(marked, "utf-8")
    assert "[red]A[/]" in cli("profile", "show", "mogeln.toml").stdout
    assert "[/x] :smile: {0}" in cli("--sim", "deal", "mogeln.toml", "-n", 2).stdout
    assert "\x1b" not in cli("profile", "check", "\x1b[2Jmissing.toml").stderr


def test_new_asks_again_until_the_deal_works_and_overwrites_nothing():
    answers = "Kniffel Karten\n2-6\n20\n5\n\n\n\n32\n\n2\nn\n"
    assert "5 players x 5 cards needs 25" in cli("profile", "new", input=answers).stderr
    assert load_profile("kniffel-karten.toml")["deal"] == [{"to": "each", "cards": 5, "packet": 2}]
    assert "exists already" in cli("profile", "new", "mogeln.toml", "--from", "skat").stderr
    assert Path("mogeln.toml").read_text("utf-8") == HOUSE_RULE


def test_check_lists_what_each_count_overrides():
    cli("profile", "new", "mine", "--from", "tysiac")
    output = cli("profile", "check", "mine.toml").stdout
    assert "OK: Mine" in output
    assert "[with.2] overrides: piles, deal\n[with.4] overrides: sit_out" in output


def test_check_reports_on_every_file():
    Path("other").mkdir()
    Path("other/mogeln.toml").write_text(HOUSE_RULE.replace("12", "6"), "utf-8")
    Path("odd.toml").write_text(HOUSE_RULE + 'rounds = "1..2"', "utf-8")
    files = [str(Path("other/mogeln.toml")), "odd.toml", "missing.toml", "mogeln.toml"]
    result = cli("profile", "check", *files)
    assert result.exit_code == 1
    assert [line.split(": OK: ")[0] for line in result.stdout.splitlines()] == files[1::2]
    for words in (f"{files[0]}, line 5, step 2: ", "missing.toml", "2 of 4 files did not pass"):
        assert words in result.stderr
    report = json.loads(cli("--json", "profile", "check", *files).stdout)
    assert report["ok"] is False
    assert [(entry["file"], entry["ok"]) for entry in report["files"]] == list(
        zip(files, [False, True, False, True], strict=True)
    )
    assert report["files"][0]["error"]["reason"] == "not_enough_cards"
    assert [len(entry["warnings"]) for entry in report["files"][1::2]] == [1, 0]
    assert cli_json("profile", "check", *files[1::2])["ok"] is True
    assert list(cli_json("profile", "check", "mogeln.toml")) == ["ok", "profile", "warnings"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("deal = { cards = 1 }", "for 1 player, with"),
        ("deal = { cards = 9 }", "1 player x 9 cards"),
        ('deal = [{ cards = 3 }, { to = "first", cards = 2 }]', "1 player, 1 x 2 cards needs 2"),
        ("deal = [{ cards = 3 }, { cards = 2 }]", "only 1 of 4 is left"),
        ("deal = { cards = 1 }\nsit_out = 1", "the only player would sit out"),
        ("deal = { cards = 1 }\nsit_out = 2", "no place 2 with 1 player;"),
        ('deal = { cards = 1 }\n[with.1]\n[with."1-1"]', "covers 1 player too"),
    ],
)
def test_one_player_is_not_a_plural(rules, words):
    Path("alone.toml").write_text(f'name = "Alone"\nplayers = 1\ndeck = 4\n{rules}')
    assert words in cli("profile", "check", "alone.toml").output


def test_show_says_that_a_game_is_for_one_player():
    Path("alone.toml").write_text('name = "Alone"\nplayers = 1\ndeck = 4\ndeal = { cards = 1 }')
    assert "is for 1 player, not 2" in cli("profile", "show", "alone.toml", "-n", 2).stderr


def test_show_explains_questions_and_scores():
    belote = cli("profile", "show", "belote", "-n", 2, "--language", "de").stdout
    assert "Restkarten: Wer nimmt die Karte?\n  For the next dealer: Wer hat gewonnen?" in belote
    assert "new cards? (0 to 5, default 1)" in cli("profile", "show", "five-card-draw").stdout
    whist = cli("profile", "show", "whist").stdout
    assert "a total reaches 5.\n  Teams: seats 1 and 3; seats 2 and 4." in whist
    assert cli_json("profile", "show", "whist", "-n", 2)["score"]["target"] == 15


def test_a_backup_keeps_questions_and_scores(monkeypatch, tmp_path):
    cli("profile", "new", "club.toml", "--from", "belote")
    cli("--sim", "profile", "push", "club.toml")
    cli("--sim", "backup", "all.toml")
    monkeypatch.setenv("CARDWHEEL_SIM_DIR", str(tmp_path / "another machine"))
    cli("--sim", "restore", "all.toml")
    cli("--sim", "profile", "pull", "club", "-o", "copy.toml")
    assert load_profile("copy.toml") == {**load_profile("club.toml"), "id": "copy"}


def test_backup_and_restore(monkeypatch, tmp_path):
    cli("profile", "new", "poker.toml", "--from", "five-card-draw")
    cli("--sim", "profile", "push", "mogeln.toml", "poker.toml")
    cli("--sim", "settings", "language=de")
    cli("--sim", "seats", "-n", 3, "--pile", 2, "--angle", 100)
    assert cli_json("--sim", "backup", "first.toml")["profiles"] == ["mogeln", "poker"]

    monkeypatch.setenv("CARDWHEEL_SIM_DIR", str(tmp_path / "another machine"))
    text = Path("first.toml").read_text("utf-8")
    Path("bad.toml").write_text(text.replace("deck = 52", "deck = 5"), "utf-8")
    assert 'bad.toml, profile "poker", step 1' in cli("--sim", "restore", "bad.toml").stderr
    assert own_games() == {}
    assert cli("--sim", "restore", "first.toml").exit_code == 0
    cli("--sim", "backup", "second.toml")
    assert Path("second.toml").read_text("utf-8") == text
    assert cli_json("--sim", "seats", "-n", 3)["piles"] == [None, [100, 100]]
    assert cli_json("--sim", "settings")["language"] == "de"


def commands(group=main, path=()):
    for name, command in group.commands.items():
        yield (*path, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def test_every_help_has_an_example():
    for path in commands():
        assert (
            f"cardwheel {path[0]}"
            in cli(*path, "--help").stdout.replace("--json ", "").partition("Example")[2]
        )


def test_the_shell_completes_game_names(monkeypatch, capsys):
    monkeypatch.setenv("_CARDWHEEL_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "cardwheel deal du")
    monkeypatch.setenv("COMP_CWORD", "2")
    with pytest.raises(SystemExit):
        main(prog_name="cardwheel")
    assert capsys.readouterr().out == "plain,durak\n"


def test_doctor():
    assert {check["result"] for check in cli_json("--sim", "doctor")["checks"]} == {"ok"}


def test_doctor_names_the_first_part_that_fails(trial, monkeypatch):
    trial.machine.mechanics.turret.obstructed = True
    monkeypatch.setattr("cardwheel.cli.context.Context.connect", lambda _: trial.client)
    result = cli("--json", "doctor")
    assert (result.exit_code, "Turret: Remove whatever" in result.stderr) == (1, True)
    assert json.loads(result.stdout)["checks"][-1] == {"part": "turret", "result": "failed"}


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('deal = [{ cards = "rest" }, { to = "stock", cards = "rest" }]', "gets no cards"),
        ('rounds = "1..5"\ndeal = [{ cards = 5 }]', "every round deals the same"),
        (
            'deal = [{ cards = 5 }, { to = "stock", cards = "rest" }]\n'
            '[[stage]]\nname = "Hit"\nrepeat = true\ndeal = [{ to = "chosen", cards = 1 }]',
            'no cards in the wheel for "Hit"',
        ),
    ],
)
def test_a_rule_that_can_never_take_effect_gets_a_warning(rules, words):
    Path("odd.toml").write_text(f'name = "Odd"\nplayers = "2-4"\ndeck = 32\n{rules}')
    assert words in cli_json("profile", "check", "odd")["warnings"][0]
    assert words in cli("--sim", "profile", "push", "odd.toml").stderr


def test_no_built_in_game_gets_a_warning():
    assert {game["id"]: doubts(game) for game in builtin_games() if doubts(game)} == {}


def test_a_backup_is_not_taken_for_a_profile():
    cli("--sim", "backup", "all.toml")
    assert "cardwheel restore" in cli("--sim", "profile", "push", "all.toml").stderr
