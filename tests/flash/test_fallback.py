"""A firmware that does not start gives way to the previous one, and never to a loop of resets."""

import ast
import io
import os
import shutil
import subprocess
import sys
import tarfile
from contextlib import nullcontext
from dataclasses import replace

import pytest

from cardwheel import __version__
from cardwheel.device import Client, Refused
from cardwheel.flashing import Bundle, first_release, on_board
from cardwheel.sim.people.person import Person
from cardwheel.sim.protocol_sim import Serial
from cardwheel.sim.trial import Trial
from cardwheel.words import words_in
from flash_support import current_bundle, release, update_steps, with_module
from support import ROOT, cli, served

FIRST_RELEASE = "73c1dc5"
HANG = "import time\ntime.sleep_ms(10**6)"
_PANEL = """
class Panel:
    def __init__(self, *_): {build}
    async def listen(self): pass
    async def beep(self): pass
    async def paint(self): {paint}
"""
FAULTS = {
    "the package": ("__init__", "1 // 0"),
    "an early import": ("hardware/rp2/outputs", "import missing"),
    "a late import": ("link/server", "raise MemoryError"),
    "building the parts": ("panel/controller", _PANEL.format(build="1 // 0", paint="pass")),
    "the first screen": ("panel/controller", _PANEL.format(build="pass", paint="1 // 0")),
    "an exit": ("borrowing", "raise SystemExit"),
    "a hang in an import": ("link/server", HANG),
    "a hang in the loop": (
        "panel/controller",
        _PANEL.format(build="pass", paint="import time; time.sleep_ms(10**6)"),
    ),
}


@pytest.fixture
def flash_dir(tmp_path, monkeypatch, micropython):
    (tmp_path / "flash").mkdir()
    monkeypatch.chdir(tmp_path / "flash")
    return tmp_path / "flash"


@pytest.fixture
def switch_on(new_machine, flash_dir):
    def run_for(seconds):
        machine = new_machine(runtime="micropython", flash_dir=flash_dir)
        machine.power_on()
        machine.run(seconds)
        return machine

    return run_for


def update(bundle):
    for step in update_steps(bundle, starts=False):
        exec(step, vars(on_board))


def version_and_notices(machine):
    with Client(Serial.plugged_into(machine)) as client:
        return client.hello.firmware, [notice.code for notice in client.status().notices]


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_the_previous_firmware_starts_and_says_so(switch_on, fault):
    update(release("0.1.9"))
    update(with_module(*FAULTS[fault]))
    machine = switch_on(30)
    assert Person(machine).sees().startswith("Previous firmware The newer one did not start")
    notices = ["rolled_back"] + ["restarted"] * (fault == "a hang in the loop")
    assert version_and_notices(machine) == ("0.1.9", notices)
    assert (machine.chip.boots, machine.mishaps) == (2, [])


def test_a_firmware_is_kept_by_the_next_update_only_while_it_starts(switch_on, flash_dir):
    faulty = with_module(*FAULTS["the package"])
    update(release("0.1.8"))
    update(release("0.1.9"))
    machine = switch_on(30)
    assert (version_and_notices(machine), machine.mishaps) == (("0.1.9", []), [])
    for _ in range(2):
        update(faulty)
        assert version_and_notices(switch_on(3))[0] == "0.1.9"

    update(current_bundle())
    assert version_and_notices(switch_on(5)) == (__version__, [])
    (flash_dir / "app/cardwheel_fw/modules").write_bytes(b"broken later")
    assert version_and_notices(switch_on(3)) == ("0.1.9", ["rolled_back"])
    update(faulty)
    assert version_and_notices(switch_on(3))[0] == "0.1.9"


def test_neither_a_power_cut_nor_ctrl_c_counts_as_a_failed_start(switch_on):
    update(release("0.1.9"))
    update(current_bundle())
    machine = switch_on(0.1)
    machine.power_off()
    machine.power_on()
    machine.run(0.1)
    machine.usb.send(b"\x03")
    machine.run(30)
    assert machine.chip.boots == 2
    machine.usb.send(b"\x04")
    machine.run(3)
    assert version_and_notices(machine) == (__version__, [])


@pytest.mark.parametrize("copies", [1, 2])
@pytest.mark.parametrize(
    ("module", "source", "words"),
    [
        ("app", "1 // 0", "ZeroDivisionError"),
        ("app", "raise SystemExit", "SystemExit"),
        ("link/server", HANG, "hung while it started"),
    ],
    ids=["error", "exit", "hang"],
)
def test_if_none_starts_the_screen_says_why_and_stays(switch_on, copies, module, source, words):
    update(with_module(module, source))
    if copies == 2:
        update(with_module(module, source))
    machine = switch_on(120)
    assert words in Person(machine).sees()
    assert machine.chip.boots == copies + (source == HANG)
    assert machine.usb.unread.endswith(b">>> ")


def test_a_damaged_wiring_is_not_held_against_the_firmware(switch_on, flash_dir):
    update(release("0.1.9"))
    update(current_bundle())
    (flash_dir / "cardwheel-wiring").write_bytes(b"damaged")
    machine = switch_on(60)
    assert "the stored wiring is damaged" in machine.chip.ended_with
    assert (machine.chip.boots, machine.mechanics.outputs_on()) == (2, [])
    (flash_dir / "cardwheel-wiring").unlink()
    assert version_and_notices(switch_on(3)) == (__version__, [])


def without_erratum(bundle):
    """The simulator insists on a precaution for the RP2350's DMA that the first release lacks."""
    lenient = b"import rp2\nrp2.DMA.active = lambda dma, _: dma._end()\n"
    return replace(bundle, main_script=lenient + bundle.main_script)


def first_release_env(scratch):
    """For a Python that runs the released program."""
    command = ["git", "-C", ROOT, "archive", FIRST_RELEASE, "firmware", "host"]
    archive = shutil.which("git") and subprocess.run(command, capture_output=True).stdout
    if not archive:
        pytest.skip("the first release is not in this checkout's history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(scratch, filter="data")
    path = os.pathsep.join(str(scratch / name) for name in ("firmware", "host"))
    return os.environ | {"PYTHONPATH": path}


def install_first_release(scratch, flash_dir):
    code, env = (
        "import cardwheel.flashing as f; print(vars(f.build_bundle()))",
        first_release_env(scratch),
    )
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    without_erratum(Bundle(**ast.literal_eval(printed))).write_to(flash_dir)


def test_the_released_program_backs_up_and_restores_todays_firmware(tmp_path):
    env, file = first_release_env(tmp_path / "release"), tmp_path / "backup.toml"
    with served("--speed", "20", "--http-port", "0") as (cardwheel, _):
        for command in ("backup", "restore"):
            subprocess.run([*cardwheel, command, file], env=env, check=True)
    assert 'order = "traditional"' in file.read_text(encoding="utf-8")


def test_the_first_release_says_so_too_and_moves(switch_on, flash_dir, tmp_path):
    install_first_release(tmp_path / "release", flash_dir)
    faulty = without_erratum(with_module(*FAULTS["an early import"]))
    for step in update_steps(faulty, starts=False):
        exec(step, vars(on_board))
        if step in ("adapt_first_release()", "adopt_main()", "retire_app()"):  # a power cut here
            assert version_and_notices(switch_on(1)) == ("0.1.0", [])
    machine = switch_on(30)
    assert Person(machine).sees().startswith("Previous firmware The newer one did not start")
    assert (version_and_notices(machine), machine.chip.boots) == (("0.1.0", ["rolled_back"]), 2)
    Trial(machine).client.point(90)  # it cannot deal: it knows neither brakes nor exit roller
    machine.run_until_still()
    assert machine.mechanics.turret.angle_deg == pytest.approx(90, abs=0.5)


@pytest.mark.parametrize("language", first_release.WORDS)
def test_the_first_release_is_lent_todays_words(language):
    assert first_release.WORDS[language] == words_in(language).fault({"code": "rolled_back"})


def test_a_key_that_the_first_release_lacks_points_to_flash(
    switch_on, flash_dir, tmp_path, monkeypatch
):
    install_first_release(tmp_path / "release", flash_dir)
    client = Trial(switch_on(30)).client
    game = {"id": "club", "name": "Club", "players": [2], "deck": 6, "deal": [{"cards": 2}]}
    asking = [{"to": "chosen", "cards": 1, "question": "Who?"}]
    for key, newer in ("score", game | {"score": {}}), ("question", game | {"deal": asking}):
        for send in (client.push, lambda profile: client.start(profile, 2)):
            with pytest.raises(Refused, match=f'club has the key "{key}".*Run `cardwheel flash`'):
                send(newer)
    with pytest.raises(Refused, match=r'^Unknown key "scores"\.$'):
        client.push(game | {"scores": {}})
    with pytest.raises(Refused, match=r"larger than the wheel.*Run `cardwheel flash`"):
        client.push(game | {"deck": 156})
    assert client.push(game)["game"] == "club"
    with pytest.raises(Refused, match=r'option "long".*Run `cardwheel flash`'):
        client.start("club", 2, option="long")

    # A built-in game is still dealt, from the board's own copy.
    monkeypatch.setattr("cardwheel.cli.context.Context.connect", lambda _: nullcontext(client))
    monkeypatch.setattr("cardwheel.cli.follow._put_to_people", lambda *_: client.stop())
    result = cli("deal", "whist", "-n", 4, "--option", "none")
    assert "deals its own version. Run `cardwheel flash`" in result.stderr
    assert (client.status().hand.game, client.status().phase) == ("whist", "stopped")
    for old in ("status", "games", "seats -n 3", "backup old.toml", "restore old.toml"):
        assert cli(*old.split()).exit_code == 0
    news = ("table", "score", "back", "next extra", "next --dealer 1", "games --hide skat")
    for new in (*news, "deal tysiac -n 3 --dealer random", "next --answer random"):
        result = cli(*new.split())
        assert (result.exit_code, "Run `cardwheel flash`" in result.stderr) == (1, True), new
