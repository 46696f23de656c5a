"""Two packs on the simulated machine: the people, the judge and the commands."""

import json

import pytest

from cardwheel.device import Client
from cardwheel.lab import soak
from cardwheel.sim.packs import first_card, pack_of
from cardwheel.sim.people.players import Players
from cardwheel.sim.physics.table import Landing
from cardwheel.sim.protocol_sim import Serial
from support import cli, profile

STAGE = '[[stage]]\nname = "More"\nrepeat = true\ndeal = [{ cards = 1 }]'
STAGED = profile("[{ cards = 2 }]", "2", 12, STAGE)
WITH_STOCK = profile('[{ cards = 2 }, { to = "stock", cards = "rest" }]', "2", 6) | {"id": "stock"}
BLUE = first_card(1)


def cards_of_second_pack_inside(machine):
    return sum(pack_of(card) for slot in machine.mechanics.slots.cards for card in slot)


def test_a_stage_interrupts_the_load_within_one_card(trial):
    machine = trial.machine
    trial.client.settings({"packs": "two"})
    trial.deal(STAGED, 2)
    trial.players.load_second_pack()
    while cards_of_second_pack_inside(machine) < 3:
        trial.client.pause(0.05)
    before = cards_of_second_pack_inside(machine)
    machine.controls.press("deal")
    assert machine.run(3, lambda: len(machine.table.landings) == 6)
    assert cards_of_second_pack_inside(machine) <= before + 1 < 12
    assert trial.judge.stage(trial.outcome(trial.settle())).verdict == "right"
    trial.client.pause(8)
    assert (cards_of_second_pack_inside(machine), machine.mishaps) == (12, [])


@pytest.mark.parametrize(
    ("place", "mix"),
    [
        ("the tray", lambda machine: machine.mechanics.intake.load([0])),
        ("a half of the wheel", lambda machine: machine.mechanics.slots.put(55, [BLUE])),
        ("the catch tray", lambda machine: machine.table.hand_over([0, BLUE], "stock", 0)),
        (
            "the cards on the table",
            lambda machine: machine.table.receive([Landing(BLUE, 0, 90, 1)]),
        ),
    ],
)
def test_the_judge_sees_packs_that_have_met_even_for_a_moment(trial, place, mix):
    machine = trial.machine
    trial.deal(profile("[{ cards = 1 }]", "2", 3), 2)
    landings = list(machine.table.landings)
    machine.mechanics.intake.load([BLUE])
    mix(machine)
    machine.mechanics.intake.unload()
    machine.mechanics.slots.take(55)
    machine.table.landings = landings
    ruling = trial.judge.pause(trial.outcome(trial.client.status()))
    assert (ruling.verdict, ruling.reason) == ("wrong", f"the two packs met in {place}")


def test_people_who_only_watch_the_machine_take_turns_with_the_packs(new_machine):
    machine = new_machine()
    Players(machine)
    machine.power_on()
    machine.run_until_idle()
    client, packs = Client(Serial.plugged_into(machine)), []
    client.settings({"packs": "two"})
    client.start(WITH_STOCK, 2)
    for _ in range(3):
        client.pause(14)
        packs.append([pack_of(landing.card) for landing in machine.table.landings])
        client.next("hand")
    assert packs == [[0] * 6, [1] * 6, [0] * 6]


@pytest.mark.slow
def test_a_slice_of_the_campaign_with_two_packs():
    rates = {name: 5 * rate for name, rate in soak.ALL_FAULTS.items()}
    settings = {"packs": ["two"], "rhythm": ["steady"]}
    findings = soak.soak_one_machine(
        rates, 1, hands=3, games=[STAGED, WITH_STOCK], power_cuts=0.5, settings=settings
    )
    assert findings.verdicts == {"right": 3}
    assert findings.played["second_packs"]
    assert findings.played["loads_interrupted"]


def test_sim_run_numbers_each_pack_from_0_and_counts_from_the_press(tmp_path):
    path = tmp_path / "small.toml"
    path.write_text('name = "Small"\nplayers = 2\ndeck = 12\ndeal = [{ cards = 1 }]\n')
    output = cli("--json", "sim", "run", path, "--two-packs", "--hands", 2, "--seed", 1).stdout
    hands = [json.loads(line) for line in output.splitlines()]
    assert len(hands) == 2
    for hand in hands:
        assert sorted(sum(hand["seats"], hand["inside"])) == list(range(12))
        assert hand["verdict"] == "right"
        assert hand["seconds"] < 2  # loading alone would take that long


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["short", "extra"])
def test_sim_run_mends_a_second_pack_that_was_loaded_carelessly(tmp_path, fault):
    path = tmp_path / "small.toml"
    path.write_text('name = "Small"\nplayers = 2\ndeck = 4\ndeal = [{ cards = 2 }]\n')
    result = cli("--json", "sim", "run", path, "--two-packs", "--fault", f"{fault}=1", "--seed", 1)
    hand = json.loads(result.stdout)
    assert sorted(hand["seats"][0] + hand["seats"][1]) == list(range(4))
    assert (hand["verdict"], hand["injected"], hand["helped"]) == ("right", {fault: 1}, 1)


def test_sim_run_says_when_two_packs_do_not_fit():
    result = cli("sim", "run", "uno", "--players", 3, "--two-packs")
    assert result.exit_code == 1
    assert "Two packs do not fit uno: it has 108 cards" in result.stderr
