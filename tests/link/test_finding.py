"""Finding the machine among the ports, and a hint for each way in which that fails."""

import contextlib
import errno
import json
import os
import pkgutil
import select
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import serial

from support import cli, cli_json

PICO = {"vid": 0x2E8A, "pid": 0x0005}

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


@pytest.fixture
def plug(monkeypatch):
    """Lists ports of our own making: loop:// echoes, sim:// is a Cardwheel."""
    ports = [SimpleNamespace(device="never opened", vid=0x1234, pid=5, serial_number=None)]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    monkeypatch.setattr("cardwheel.device.link._PATIENCE_S", 0.7)
    return lambda url, number="0": ports.append(
        SimpleNamespace(device=url, serial_number=number, **PICO)
    )


@pytest.mark.slow
def test_the_one_cardwheel_among_other_boards_is_found(plug):
    plug("loop://")
    plug("sim://")
    assert cli_json("status")["phase"] == "idle"
    assert [bool(port["hello"]) for port in cli_json("ports")] == [False, True]


def test_several_are_listed_and_one_is_chosen_by_serial_number(plug):
    plug("sim://?seed=1", "aa")
    plug("sim://?seed=2", "BB")
    assert "sim://?seed=1, sim://?seed=2" in cli("status").stderr
    assert cli_json("--port", "id:bb", "status")["phase"] == "idle"
    assert "No board has the id cc" in cli("--port", "id:cc", "status").stderr


def test_a_board_without_the_firmware(tmp_path):
    (tmp_path / "main.py").write_text("")
    assert "MicroPython is there" in cli("--port", f"sim://?flash={tmp_path}", "status").stderr


@pytest.mark.parametrize(("ours", "hint"), [(2, "cardwheel flash"), (0, "Update this program")])
def test_a_version_mismatch_says_which_side_to_update(monkeypatch, ours, hint):
    monkeypatch.setattr("cardwheel.device.handshake.PROTOCOL", ours)
    assert hint in cli("--sim", "status").stderr


@needs_pty
def test_a_busy_port(pty):
    with serial.Serial(pty.name, exclusive=True) as holder:
        assert "Another program is using" in cli("--port", holder.port, "status").stderr


def test_a_forbidden_port(monkeypatch):
    def refuse(*_, **__):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr("serial.serial_for_url", refuse)
    assert "dialout" in cli("--port", "ttyACM0", "status").stderr


@pytest.fixture
def pty():
    ours, theirs = os.openpty()
    yield SimpleNamespace(ours=ours, theirs=theirs, name=os.ttyname(theirs))
    for end in (ours, theirs):
        with contextlib.suppress(OSError):
            os.close(end)


@needs_pty
@pytest.mark.parametrize("call", ["termios.tcgetattr", "termios.tcsetattr", "termios.tcflush"])
def test_a_board_that_vanishes_while_its_port_is_opened(pty, monkeypatch, call):
    real_call = pkgutil.resolve_name(call)

    def vanish_first(*arguments):
        os.close(pty.ours)
        return real_call(*arguments)

    monkeypatch.setattr(call, vanish_first)
    assert "went away while it was being opened" in cli("--port", pty.name, "status").stderr


@needs_pty
def test_a_board_that_vanishes_just_after_leaves_no_port_open(pty, monkeypatch):
    port = serial.Serial(pty.name)
    os.close(pty.ours)
    monkeypatch.setattr("serial.serial_for_url", lambda *_, **__: port)
    said = cli("--port", pty.name, "status").stderr
    assert ("closed before anything answered" in said, "deal" in said) == (True, False)
    assert not port.is_open


@pytest.mark.parametrize("name", ["x.toml", "."])
def test_a_file_or_folder_is_no_port(tmp_path, name):
    (tmp_path / "x.toml").touch()
    assert "is not a serial port" in cli("--port", tmp_path / name, "status").stderr


def test_a_board_that_vanishes_while_the_ports_are_listed(monkeypatch):
    listings = [TypeError("int() can't convert non-string with explicit base"), []]
    monkeypatch.setattr("serial.tools.list_ports.comports", Mock(side_effect=listings))
    assert "No Cardwheel found" in cli("status").stderr


@needs_pty
@pytest.mark.usefixtures("plug")
def test_silence_may_be_another_program_that_reads_the_port(pty):
    assert "Another program may be reading the port" in cli("--port", pty.name, "status").stderr


@needs_pty
def test_an_answer_that_another_program_takes_first(pty, monkeypatch):
    def select_and_lose_the_race(readers, *others):
        if readers and not others[0]:
            os.write(pty.ours, b"an answer")
            ready = select.select(readers, *others)
            os.read(pty.theirs, 100)
            return ready
        return select.select(readers, *others)

    racing = SimpleNamespace(select=select_and_lose_the_race, error=OSError)
    monkeypatch.setattr("serial.serialposix.select", racing)
    error = json.loads(cli("--json", "--port", pty.name, "status").stdout)["error"]
    assert (error["code"], "Another program" in error["message"]) == ("port_busy", True)
