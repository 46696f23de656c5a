"""Stop, Ctrl-C, crashes, hangs and power cuts: motion ends, and every card can be got back."""

import pytest

from cardwheel import firmware
from cardwheel.sim.people.person import Person
from cardwheel.sim.trial import Trial
from support import SMALL_GAME, all_cards, profile

# The slowest throws, and every kind of recovery, so that Stop meets the machine in each state.
GAME = profile('[{ to = ["each", "pile"], cards = 1 }]', deck=5, more='piles = ["pile"]')
FAULTS = {"misfeed": 0.2, "stuck": 0.2, "slip": 0.1, "jam": 0.1}


def begin(trial, game, after_s):
    trial.players.load_fresh_deck(game["deck"])
    trial.client.start(game, 2)
    trial.machine.run(after_s)


def is_driven(machine):
    """Whether anything is being set going, as opposed to finishing a card that is on its way."""
    mechanics = machine.mechanics
    return (
        mechanics.wheel._move
        or mechanics.turret._move
        or "pickup_forward" in mechanics.outputs_on()
    )


@pytest.mark.slow
def test_stop_acts_within_50_ms_and_all_is_still_within_250(new_machine):
    trial = Trial(new_machine(faults=FAULTS, seed=5))
    machine = trial.machine
    for after_ms in range(5, 2900, 61):
        trial.clear_machine()
        begin(trial, GAME, after_ms / 1000)
        trial.players.help_left = 0
        machine.run(1, until=lambda: not machine.controls.busy)
        machine.controls.press("stop")
        machine.run(0.05)
        assert not machine.run(0.2, until=lambda: is_driven(machine)), after_ms
        assert not machine.run(0.6, until=machine.mechanics.in_motion), after_ms
        if trial.client.status().phase == "stopped":
            trial.client.resume()
        elif trial.client.status().phase == "fault":
            trial.players.mend(trial.client.status().fault.raw)
            trial.client.resume()
        assert trial.finish().phase == "dealt"
        assert machine.table.sequence() == [1, 2, "pile"], after_ms


def test_stop_does_not_wait_for_a_jammed_card_that_is_being_pulled_back(new_machine):
    trial = Trial(new_machine(calibrated=False))
    machine = trial.machine
    machine.chance.forced["jam"] = 1
    machine.mechanics.intake._wedges = lambda: True  # or the rollers might free it
    begin(trial, SMALL_GAME, 0)
    assert machine.run(10, lambda: "pickup_reverse" in machine.mechanics.outputs_on())
    machine.controls.press("stop")
    machine.run(0.1)
    assert not machine.run(0.6, until=machine.mechanics.in_motion)
    assert (machine.mechanics.intake.jammed, any(machine.mechanics.slots.cards)) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("after_s", [0.01, 0.15, 1.9, 2.1])
def test_ctrl_c_at_any_stage_on_either_runtime(new_machine, runtime, after_s):
    trial = Trial(new_machine(runtime=runtime))
    machine = trial.machine
    begin(trial, SMALL_GAME, after_s)
    assert machine.mechanics.outputs_on()
    machine.usb.send(b"\x03")
    machine.run(0.05)
    assert machine.mechanics.outputs_on() == []
    machine.run(20)
    assert (machine.chip.boots, machine.usb.unread.endswith(b">>> ")) == (1, True)
    machine.usb.send(b"\x04")
    machine.run(3)
    assert trial.client.status().notices == []


def sabotaged(new_machine, runtime, mischief):
    """The real firmware, but the first card to leave the wheel runs into `mischief`."""
    machine = new_machine(runtime=runtime)
    (machine.flash_dir / "main.py").write_text(
        "import time\n"
        "from cardwheel_fw.mechanism.thrower import Thrower\n"
        f"async def follow(self):\n    {mischief}\n"
        "Thrower.follow_card = follow\n" + firmware.main_script().read_text()
    )
    trial = Trial(machine)
    begin(trial, SMALL_GAME, 0)
    machine.usb.is_open = False  # nobody reads it, so it would fill
    assert machine.run(
        5, until=lambda: machine.mechanics.outlet.latch_on or machine.chip.ended_with
    )
    return trial


def test_a_crashed_task_ends_with_all_outputs_off_and_says_so(new_machine, runtime):
    machine = sabotaged(new_machine, runtime, "1 // 0").machine
    machine.run(10)
    assert (machine.mechanics.outputs_on(), machine.chip.boots) == ([], 1)
    assert Person(machine).sees().startswith("Firmware error Unplug it and plug it in")
    assert "ZeroDivisionError" in Person(machine).sees()
    assert machine.usb.unread.endswith(b">>> ")


def test_a_hung_loop_frees_the_latch_and_is_reset_by_the_watchdog(new_machine, runtime):
    trial = sabotaged(new_machine, runtime, "time.core.block(10**9)")
    machine = trial.machine
    machine.run(0.51)
    assert not machine.mechanics.outlet.latch_on
    machine.run(8)
    assert not machine.run(5, until=machine.mechanics.in_motion)
    assert (machine.mechanics.outputs_on(), machine.chip.boots, machine.mishaps) == ([], 2, [])
    assert Person(machine).sees().startswith("The machine restarted")
    machine.usb.is_open = True
    assert [row["outcome"] for row in trial.client.log()] == ["restarted"]


def test_a_requested_reboot_is_not_shown_as_a_crash(trial):
    machine = trial.machine
    machine.usb.send(b"\x03")
    machine.run(0.1)
    machine.chip.power_on(by_watchdog=True)  # what machine.reset() does
    machine.run(3)
    assert Person(machine).sees().startswith("Choose a game")


def test_a_broken_module_is_named_on_the_screen(new_machine):
    machine = new_machine()
    broken = "import sys\nsys.modules['cardwheel_fw.link.server'] = None\n"
    (machine.flash_dir / "main.py").write_text(broken + firmware.main_script().read_text())
    Person(machine).switch_on()
    assert "ModuleNotFoundError" in Person(machine).sees()
    assert machine.usb.unread.endswith(b">>> ")


@pytest.mark.slow
def test_after_a_power_cut_at_any_moment_every_card_comes_back(new_machine):
    trial = Trial(new_machine())
    machine = trial.machine
    for after_ms in (20, 130, 215, 1880, 1965, 2500):
        begin(trial, SMALL_GAME, after_ms / 1000)
        machine.power_off()
        machine.run(1)
        machine.power_on()
        machine.run(0.1)
        trial.finish()
        machine.run_until_still()
        trial.client.empty()
        trial.finish()
        assert machine.mechanics.inside() == machine.mechanics.intake.tray, after_ms
        assert all_cards(machine) == list(range(8))


def test_a_setting_changed_in_mid_deal_is_written_when_motion_stops(trial):
    machine = trial.machine
    begin(trial, SMALL_GAME, 0.5)
    trial.client.settings({"sound": "off"})
    assert not (machine.flash_dir / "data/settings").exists()
    trial.finish()
    machine.run_until_still()
    machine.power_on()
    assert trial.client.settings()["sound"] == "off"


def test_a_storm_of_knob_bounces_loses_no_card(trial):
    machine = trial.machine
    begin(trial, SMALL_GAME, 0)
    machine.controls.turn(150)
    assert trial.finish().phase == "dealt"
    assert machine.table.sequence() == [1, 2, 1, 2] + ["stock"] * 4


@pytest.mark.parametrize("idle_days", [6.21, 12.42])
def test_a_long_idle_has_no_effect(new_machine, idle_days):
    """Ticks wrap after 12.4 days, and their differences after half that."""
    machine = new_machine()
    jump = (
        "import time\nfrom cardwheel_fw.dealer.starter import Starter\nstart = Starter.start\n"
        "def later(*arguments):\n"
        f"    time.core.ticks_offset_ms += int({idle_days} * 86_400_000)\n"
        "    start(*arguments)\n"
        "Starter.start = later\n"
    )
    (machine.flash_dir / "main.py").write_text(jump + firmware.main_script().read_text())
    trial = Trial(machine)
    for _ in range(2):
        hand = trial.deal(SMALL_GAME, 2)
        assert (hand.outcome, hand.astray, hand.seconds < 6.5) == ("dealt", [], True)
