"""Profiles on real littlefs: every reply is true, and an update still fits."""

import json
from pathlib import Path

import pytest

from cardwheel.firmware import for_machine
from cardwheel.flashing import Wiring, on_board
from cardwheel.flashing.plan import Plan
from cardwheel.profiles import find_game
from flash_support import current_bundle, update_steps
from support import SMALL_GAME, on_micropython

PICO_BLOCKS = 352
HARNESS = Path(__file__).parents[1] / "harness"
PROFILES = {"small": SMALL_GAME, "usual": for_machine(find_game("durak"))}


@pytest.fixture
def on_littlefs(micropython, tmp_path):
    def run(function, blocks, firmwares, size):
        case = {
            "on_board": Path(on_board.__file__).read_text("utf-8"),
            "update": update_steps(current_bundle()),
            "blocks_needed": Plan(current_bundle(), Wiring.KEEP).blocks_needed(),
            "blocks": blocks,
            "firmwares": firmwares,
            "profile": PROFILES[size],
        }
        (tmp_path / "case.json").write_text(json.dumps(case), "utf-8")
        code = (
            f"import json, store_filling; case = json.load(open({str(tmp_path / 'case.json')!r}))\n"
            f"store_filling.{function}(case)"
        )
        return json.loads(on_micropython(micropython, code, "-X", "heapsize=32M", cwd=HARNESS))

    return run


@pytest.mark.slow
@pytest.mark.parametrize("firmwares", [1, 2])
def test_pushes_to_a_pico_leave_room_for_data_and_an_update(on_littlefs, firmwares):
    """Each block that the firmware grows by costs two profiles. docs/install.md has the number."""
    assert 100 <= on_littlefs("push_until_refused", PICO_BLOCKS, firmwares, "usual") < 200


@pytest.mark.slow
@pytest.mark.parametrize("size", PROFILES)
def test_on_a_full_flash_a_refusal_stores_nothing_and_removing_works(on_littlefs, size):
    accepted = on_littlefs("change_on_a_full_flash", 64, 0, size)
    assert accepted[0] == 0 < accepted[-1]
