"""`cardwheel flash`, with the real mpremote against real MicroPython."""

import contextlib
import json
import shutil
import sys
import time
from dataclasses import replace

import pytest

from cardwheel import __version__
from cardwheel.device import Client
from cardwheel.flashing import FlashError, install, installer, takeover
from cardwheel.flashing.repl import Repl
from cardwheel.profiles import find_game
from cardwheel.sim.protocol_sim import Serial
from cardwheel.sim.trial import Trial
from cardwheel_fw.store import records
from flash_support import (
    current_bundle,
    installed_files,
    own_wiring,
    read_files,
    release,
    with_module,
    write_files,
)
from support import cli, cli_json

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from flash_board import USB_SERIAL, Board, boot

USER_DATA = {"data/notes": b"the user's own"}


@pytest.fixture
def new_board(micropython, tmp_path, monkeypatch):
    """Makes the one board that is plugged in."""
    monkeypatch.setattr("cardwheel.flashing.build_bundle", current_bundle)  # compiled only once
    monkeypatch.setattr(installer, "_RESET_S", 0.2)
    monkeypatch.setattr(installer, "_PROOF_S", 0.2)
    with contextlib.ExitStack() as stack:

        def make(files=None, **traits):
            write_files(tmp_path / "flash", files or {})
            board = Board(micropython, tmp_path / "flash", **traits)
            stack.callback(board.close)
            monkeypatch.setattr("serial.tools.list_ports.comports", board.comports)
            return board

        yield make


@pytest.fixture
def old_files(tmp_path):
    return installed_files(release("0.0.1")) | USER_DATA


def hello_after_power_on(board, tmp_path):
    copy = shutil.copytree(board.flash_dir, tmp_path / "copy")
    with boot(copy) as machine, Client(Serial.plugged_into(machine)) as client:
        return client.hello


def refusal(*arguments):
    result = cli("--json", *arguments)
    assert result.exit_code == 1, result.output
    return json.loads(result.stdout)["error"]


def wait_until(condition):
    deadline_s = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.01)


def test_a_first_install_finds_the_board_again_and_deals(new_board, new_machine, tmp_path):
    board = new_board(_machine="Raspberry Pi Pico with RP2040")
    board.watchdog_runs = True
    first_port = board.port
    bundle = release("9.9.9")
    installed = install(bundle)
    assert (installed.firmware, installed.wiring) == ("9.9.9", "reference")
    assert installed.port == board.port != first_port
    assert read_files(board.flash_dir).items() >= installed_files(bundle).items()

    flash_dir = shutil.copytree(board.flash_dir, tmp_path / "copy")
    trial = Trial(new_machine(runtime="micropython", flash_dir=flash_dir))
    hand = trial.deal(find_game("durak"), 2)
    assert (trial.client.hello.firmware, hand.outcome, hand.astray) == ("9.9.9", "dealt", [])


@pytest.mark.slow
def test_updates_keep_the_data_and_the_wiring_until_told(new_board, old_files, tmp_path):
    board = new_board(old_files | {"app/cardwheel_fw/gone.mpy": b"M"})
    board.watchdog_runs = True
    wiring_file = tmp_path / "wiring.json"
    wiring_file.write_text(json.dumps(own_wiring()))
    result = cli("--port", f"id:{USB_SERIAL}", "flash", "--wiring", wiring_file)
    assert f"Cardwheel {__version__} is running on {board.port}, with your own" in result.stdout
    assert "Verifying" in result.stderr

    result = cli_json("flash")
    assert (result["wiring"], result["set_aside"]) == ("own", [])
    assert hello_after_power_on(board, tmp_path).slots == 56

    wait_until(lambda: not (board.flash_dir / "app/unproven").exists())
    assert cli_json("flash", "--reference-wiring")["wiring"] == "reference"
    files = read_files(board.flash_dir)
    assert files.items() >= USER_DATA.items()
    outside_data = {name for name in files if not name.startswith("data/")}
    current = set(installed_files(current_bundle()))
    assert outside_data - {"app/unproven"} == current | {
        name.replace("app/", "app.old/") for name in current
    }


@pytest.mark.slow
def test_a_hung_foreign_program_is_replaced_and_kept(new_board):
    foreign = {"main.py": b"blink()", "boot.py": b"# mine", "app/blink.py": b"pass"}
    board = new_board(foreign | {"replaced/main.py": b"earlier"})
    board.is_hung = True
    kept = cli_json("flash")["set_aside"]
    assert kept == ["replaced/boot.py", "replaced/app", "replaced/main.py.2"]
    assert read_files(board.flash_dir / "replaced") == {
        "main.py": b"earlier",
        "main.py.2": b"blink()",
        "boot.py": b"# mine",
        "app/blink.py": b"pass",
    }


@pytest.mark.parametrize(
    ("traits", "code", "words"),
    [
        ({"version": (1, 27, 0, "")}, "micropython_too_old", "BOOTSEL"),
        ({"version": (1, 28, 0, "preview")}, "micropython_too_old", "1.28.0-preview"),
        ({"platform": "esp32", "_machine": "Generic ESP32"}, "wrong_board", "Generic ESP32"),
        ({"name": "circuitpython"}, "no_micropython", "BOOTSEL"),
        ({"version": (2, 0, 0, ""), "_mpy": 7}, "wrong_bytecode", "Update cardwheel"),
        ({"free_blocks": 20}, "no_space", "80 KiB free"),
        ({"free_blocks": -20}, "no_space", "has 0 KiB free"),
    ],
)
def test_an_unfit_board_is_handed_back_unchanged(new_board, traits, code, words):
    board = new_board({"main.py": b"blink()"}, **traits)
    with pytest.raises(FlashError, match=words) as caught:
        install(current_bundle())
    assert caught.value.code == code
    wait_until(lambda: board.main_runs)
    assert read_files(board.flash_dir) == {"main.py": b"blink()"}
    assert code == "no_space" or board.registers_written == []


def test_a_silent_board_is_told_to_install_micropython(new_board, monkeypatch):
    monkeypatch.setattr(takeover, "_PATIENCE_S", 0)
    monkeypatch.setattr("cardwheel.flashing.repl._PROMPT_TIMEOUT_S", 0.1)
    new_board().on_input = lambda _data: b""
    error = refusal("flash")
    assert error["code"] == "no_micropython"
    assert "micropython.org/download" in error["message"]


def test_a_damaged_stored_wiring_stops_an_update(new_board, old_files):
    new_board(old_files | {"cardwheel-wiring": records.pack("wiring", own_wiring())[:-9]})
    assert refusal("flash")["code"] == "bad_stored_wiring"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("last_step", "version"),
    [("append", "0.0.1"), ("verify", "0.0.1"), ("retire_app", "0.0.1"), ("adopt_app", "9.9.9")],
)
def test_pulling_the_cable_leaves_a_whole_firmware(
    new_board, old_files, tmp_path, monkeypatch, last_step, version
):
    board = new_board(old_files)
    evaluate = Repl.evaluate

    def pull_cable(_data):
        board.on_input = lambda data: data

    def evaluate_then_pull(repl, expression):
        result = evaluate(repl, expression)
        if expression.startswith(last_step):
            board.on_input = pull_cable
        return result

    bundle = release("9.9.9")
    with monkeypatch.context() as patch:
        patch.setattr(Repl, "evaluate", evaluate_then_pull)
        with pytest.raises(FlashError, match=r"connection .* was lost.*same command again"):
            install(bundle)
    wait_until(lambda: board.main_runs)
    assert hello_after_power_on(board, tmp_path).firmware == version
    assert read_files(board.flash_dir).items() >= USER_DATA.items()
    if last_step == "retire_app":
        assert install(bundle).firmware == "9.9.9"
        names = sorted(path.name for path in board.flash_dir.iterdir())
        assert names == ["app", "app.old", "data", "main.py"]


def test_a_bad_copy_is_never_switched_to(new_board, old_files):
    board = new_board(old_files)

    def spoil(stage):
        if stage == "Verifying":
            (board.flash_dir / "app.new/cardwheel_fw/modules").write_bytes(b"M")

    with pytest.raises(FlashError, match=r"modules does not match") as caught:
        install(current_bundle(), report=spoil)
    assert caught.value.code == "verify_failed"
    assert read_files(board.flash_dir).items() >= old_files.items()


def test_after_ctrl_c_the_old_firmware_runs_again(new_board, old_files):
    board = new_board(old_files)

    def press_ctrl_c(stage):
        if stage == "Copying":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install(current_bundle(), report=press_ctrl_c)
    wait_until(lambda: board.main_runs)
    with Client.open(board.port) as client:
        assert client.hello.firmware == "0.0.1"


def test_a_firmware_that_cannot_start_says_why(new_board, monkeypatch):
    monkeypatch.setattr(installer, "_RESTART_PATIENCE_S", 0)
    monkeypatch.setattr("cardwheel.device.link._PATIENCE_S", 0.1)
    board = new_board()
    files = {"cardwheel_fw/__init__.mpy": current_bundle().app_files["cardwheel_fw/__init__.mpy"]}

    def shake_hands(location, version, real=installer._shake_hands):
        wait_until(lambda: board.main_runs)
        return real(location, version)

    monkeypatch.setattr(installer, "_shake_hands", shake_hands)
    with pytest.raises(FlashError, match='stops with "ImportError') as caught:
        install(replace(current_bundle(), app_files=files))
    assert caught.value.code == "start_failed"


@pytest.mark.slow
def test_a_rollback_is_reported_even_between_equal_versions(new_board):
    new_board(installed_files(current_bundle()))
    with pytest.raises(
        FlashError, match=f"did not start.*previous firmware, {__version__}"
    ) as caught:
        install(with_module("borrowing", "1 // 0"))
    assert caught.value.code == "rolled_back"
    assert install(current_bundle()).firmware == __version__
