"""Hobby mechanics misfeed. The hand is right all the same, or the machine says that it is not."""

import json

import pytest

from cardwheel.profiles import find_game
from cardwheel.sim.build import NOMINAL_BUILD
from cardwheel.sim.parts import NOMINAL
from cardwheel.sim.people.person import Person
from cardwheel.sim.population import varied
from cardwheel.sim.trial import Trial
from cardwheel_fw.contract.frame import Decoder
from support import SMALL_GAME, all_cards, cli, cli_json, sizes

RIGHT_SEQUENCE = [1, 2, 1, 2] + ["stock"] * 4


def outcomes(trial):
    return [row["outcome"] for row in trial.client.log()]


def loaded(trial):
    return sum(map(len, trial.machine.mechanics.slots.cards))


def begin(trial, until=None):
    trial.players.load_fresh_deck(8)
    trial.client.start(SMALL_GAME, 2)
    if until:
        assert trial.machine.run(30, until)


@pytest.fixture
def rough(new_machine):
    """Like `trial`, but the physics may complain on the way."""
    return Trial(new_machine())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "rate"),
    [("misfeed", 0.3), ("stuck", 0.5), ("slip", 0.5), ("bounce", 1), ("jam", 0.5)],
)
def test_recovery_changes_nobodys_cards(new_machine, fault, rate):
    """With the same entropy the same cards land, so no retry can have biased the draw."""
    clean = Trial(new_machine()).deal(SMALL_GAME, 2)
    hand = Trial(new_machine(faults={fault: rate})).deal(SMALL_GAME, 2)
    assert hand.injected[fault] >= 2
    assert (hand.outcome, hand.seats, hand.piles) == ("dealt", clean.seats, clean.piles)
    assert hand.helped == 0 or fault == "jam"


def test_a_roller_that_never_grips_asks_for_help_and_goes_on(rough):
    rough.machine.chance.forced["misfeed"] = 7
    assert rough.deal(SMALL_GAME, 2).helped == 1
    assert outcomes(rough) == ["feed_failed", "done"]
    assert rough.machine.table.sequence() == RIGHT_SEQUENCE


@pytest.mark.slow
def test_the_last_two_cards_together_are_backed_out_or_caught_by_the_count(new_machine):
    seen = set()
    for seed in range(1, 6):
        trial = Trial(new_machine(seed=seed))
        begin(trial, lambda trial=trial: loaded(trial) == 6)
        trial.machine.chance.forced["double"] = 1
        trial.finish()
        assert trial.machine.table.sequence() == RIGHT_SEQUENCE
        first = trial.client.log()[0]
        seen.add((first["outcome"], first["backouts"], first["cards_out"]))
    assert seen == {("done", 1, 8), ("count_short", 0, 0)}


def test_slow_rollers_take_a_jammed_card_all_the_way_back(new_machine, monkeypatch):
    monkeypatch.setattr("cardwheel.sim.physics.intake.Intake._wedges", lambda _: False)
    trial = Trial(new_machine(build=varied(NOMINAL_BUILD, "pickup", 3.5), calibrated=False))
    trial.machine.chance.forced["jam"] = 1
    hand = trial.deal(SMALL_GAME, 2)
    assert (hand.injected, hand.helped) == ({"jam": 1}, 0)
    assert sizes(trial.machine) == [2, 2]


def test_a_short_deck_takes_its_missing_card(trial):
    trial.machine.chance.forced["short"] = 1
    trial.players.help_left = 0
    begin(trial)
    trial.players.mend(trial.client.wait().fault.raw)
    trial.client.resume()
    status = trial.finish()
    assert [(row["outcome"], row["cards_in"]) for row in trial.client.log()] == [
        ("count_short", 7),
        ("done", 1),
    ]
    assert (status.phase, all_cards(trial.machine)) == ("dealt", list(range(8)))


def test_a_deck_with_a_stranger_comes_back_whole(trial):
    trial.machine.chance.forced["extra"] = 1
    assert trial.deal(SMALL_GAME, 2).outcome == "dealt"
    assert (all_cards(trial.machine), trial.players.left_out) == (list(range(8)), [8])


def test_a_card_that_stays_in_its_slot_is_shaken_and_then_needs_a_person(rough, monkeypatch):
    monkeypatch.setattr("cardwheel.sim.physics.slots._LOOSENED_PER_MOVE", 0)
    rough.machine.chance.forced["stuck"] = 1
    rough.deal(SMALL_GAME, 2)
    first = rough.client.log()[0]
    assert (first["outcome"], first["shakes"]) == ("card_stuck", 3)
    assert rough.machine.table.sequence() == RIGHT_SEQUENCE


def test_a_belt_that_skips_a_whole_slot_is_noticed_on_that_move(rough):
    wheel = rough.machine.mechanics.wheel
    begin(rough, lambda: rough.machine.table.landings and wheel.moving)
    wheel._move.slips_at, wheel._move.lost = 0, 80
    rough.finish()
    assert (rough.client.log()[0]["slips"], rough.machine.table.sequence()) == (1, RIGHT_SEQUENCE)


def test_a_card_that_falls_out_by_itself_is_a_misdeal(rough):
    mechanics = rough.machine.mechanics
    begin(rough, lambda: rough.machine.table.landings and mechanics.turret.moving)
    rough.machine.run(0.3)
    beam = mechanics.outlet._beam
    beam.set(True)
    rough.machine.run(0.05)
    beam.set(False)
    rough.finish()
    assert outcomes(rough) == ["stray_card", "done", "done"]  # emptying, then the deal
    assert rough.machine.table.sequence() == RIGHT_SEQUENCE


def test_a_blocked_axis_stops_the_deal_in_the_same_words_everywhere(rough, monkeypatch):
    rough.players.help_left = 0
    rough.players.load_fresh_deck(24)
    rough.machine.mechanics.turret.obstructed = True
    monkeypatch.setattr("cardwheel.cli.context.Context.connect", lambda _: rough.client)
    result = cli("deal", "tysiac", "-n", 3)
    rough.machine.run(1)
    happened, remedy = "The turret is stuck", "Remove whatever blocks it. Check its belt"
    assert (result.exit_code, f"{happened}. {remedy}" in result.stderr) == (1, True)
    assert f"{happened} {remedy}" in Person(rough.machine).sees()
    assert rough.machine.mechanics.outputs_on() == []


def test_with_only_usb_nothing_moves_and_profiles_can_be_sent(new_machine):
    machine = new_machine()
    machine.set_supply(False)
    trial = Trial(machine)
    before = machine.mechanics.wheel.position_steps
    begin(trial)
    assert trial.client.wait().fault.code == "no_power"
    trial.client.push(SMALL_GAME)
    assert (machine.mechanics.wheel.position_steps, loaded(trial)) == (before, 0)
    machine.set_supply(True)
    trial.client.resume()
    trial.finish()
    assert machine.table.sequence() == RIGHT_SEQUENCE


@pytest.mark.slow
def test_losing_the_supply_at_any_moment_never_misdeals_in_silence(rough):
    machine = rough.machine
    for after_ms in range(100, 3000, 131):
        rough.clear_machine()
        begin(rough)
        machine.run(after_ms / 1000)
        machine.set_supply(False)
        machine.run(1.5)
        machine.set_supply(True)
        while (status := rough.finish()).fault:
            rough.client.resume()
        assert (status.phase, machine.table.sequence()) == ("dealt", RIGHT_SEQUENCE), after_ms


def test_faults_on_real_micropython(new_machine, micropython):
    rates = {"misfeed": 0.1, "stuck": 0.1, "slip": 0.1, "jam": 0.1, "bounce": 0.5, "double": 0.05}
    trial = Trial(new_machine(runtime="micropython", faults=rates))
    profile = find_game("tysiac")
    assert trial.deal(profile, 3, "quick").verdict == "right"


def test_sim_run_takes_faults():
    hand = cli_json("sim", "run", "tysiac", "-n", 3, "--seed", 1, "--fault", "short=1")
    assert (hand["injected"], hand["helped"], hand["outcome"]) == ({"short": 1}, 1, "dealt")
    for mistake in ("jam", "jam=2", "jam=nan", "gremlin=0.1"):
        assert cli("sim", "run", "tysiac", "-n", 3, "--fault", mistake).exit_code == 2


def test_nothing_in_flash_or_on_the_link_depends_on_which_slots_were_drawn(new_machine):
    def traces(entropy):
        machine, heard = new_machine(), bytearray()
        machine.chip._seed = entropy  # the physics keeps its own
        machine.usb.taps.append(heard.extend)
        hand = Trial(machine).deal(find_game("tysiac"), 3)
        machine.run_until_still()
        statuses = [m["params"] for m in Decoder().feed(heard) if m.get("method") == "status"]
        ticks = [m["params"] for m in Decoder().feed(heard) if m.get("method") == "progress"]
        assert {key for tick in ticks for key in tick} == {"done", "total"}
        files = {path.name: path.read_bytes() for path in machine.flash_dir.glob("data/*")}
        assert {"log", "evening"} <= files.keys()
        return hand.seats, files, [{**status, "progress": None} for status in statuses]

    (first_cards, *first), (second_cards, *second) = traces(1), traces(2)
    assert first_cards != second_cards
    assert first == second


def test_the_log_is_bounded(trial):
    for _ in range(45):
        trial.client.empty()
        trial.finish()
    trial.deal(SMALL_GAME, 2)
    rows = trial.client.log()
    assert [row["number"] for row in rows] == list(range(7, 47))
    last = rows[-1]
    release_ms = NOMINAL.latch_opening_ms + NOMINAL.slide_ms
    for name, nominal_ms in (("pickup", NOMINAL.pickup_ms), ("release", release_ms)):
        least, mean, most = (last[f"{name}_{figure}_ms"] for figure in ("min", "mean", "max"))
        assert 0.8 * nominal_ms <= least < mean < most <= 1.2 * nominal_ms
    assert sizes(trial.machine) == [2, 2]


def test_the_log_command():
    cli("--sim", "deal", "tysiac", "-n", 3)
    assert "tysiac, 3" in cli("--sim", "log").stdout
    heading, row = cli("--sim", "log", "--csv").stdout.splitlines()
    assert heading.startswith("number,job,game,")
    assert row.startswith("1,deal,tysiac,3,done,24,24,0,")
    assert json.loads(cli("--sim", "--json", "log").stdout)[0]["cards_out"] == 24


def test_a_card_left_in_the_chute_is_still_named_as_somebodys(rough):
    machine = rough.machine
    rough.players.help_left = 0
    rough.players.load_fresh_deck(8)
    rough.client.start(SMALL_GAME, 2)
    assert machine.run(30, lambda: machine.table.landings)
    machine.chance.rates = {"jam": 1}
    fault = rough.client.wait().fault
    assert fault.code == "exit_jam"
    rough.client.resume()
    assert rough.client.wait().fault.raw == fault.raw
