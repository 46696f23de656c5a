"""The firmware on real MicroPython."""

import pytest

from cardwheel.flashing.bundle import board_sources
from cardwheel.flashing.one_folder import in_one_folder
from cardwheel.profiles import find_game
from cardwheel.sim.trial import Trial
from flash_support import current_bundle


@pytest.mark.usefixtures("micropython")
@pytest.mark.parametrize(
    ("game", "players", "order"), [("tysiac", 3, "traditional"), ("phom", 4, "quick")]
)
def test_both_runtimes_deal_the_same_cards(new_machine, game, players, order):
    def deal(**options):
        machine = new_machine(**options)
        hand = Trial(machine).deal(find_game(game), players, order)
        assert (hand.outcome, hand.astray, machine.mishaps) == ("dealt", [], [])
        return hand.seats, hand.piles

    assert deal(runtime="micropython", seed=7) == deal(seed=7) != deal(seed=8)


@pytest.mark.usefixtures("micropython")
def test_every_module_compiles_and_imports_as_bytecode(new_machine):
    machine = new_machine(runtime="micropython")
    current_bundle().write_to(machine.flash_dir)
    modules = [
        f"cardwheel_fw.{name}".removesuffix(".__init__") for name in in_one_folder(board_sources())
    ]
    assert len(modules) > 80
    (machine.flash_dir / "main.py").write_text(
        f"import sys\nsys.path[-1] = 'app'\nfor name in {modules}:\n    __import__(name)\n"
    )
    machine.power_on()
    machine.run(1)
    assert machine.chip.ended_with == ""


@pytest.mark.usefixtures("micropython")
def test_a_hard_interrupt_may_not_allocate(new_machine):
    machine = new_machine(runtime="micropython")
    (machine.flash_dir / "main.py").write_text(
        "import machine, time\n"
        "machine.Timer(-1).init(mode=0, period=1, callback=lambda t: [t], hard=True)\n"
        "time.sleep_ms(5)\n"
    )
    machine.power_on()
    machine.run(1)
    assert "MemoryError" in machine.chip.ended_with
