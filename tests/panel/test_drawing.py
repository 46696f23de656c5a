"""The screens on real MicroPython's `framebuf`, and in a language that is only a file."""

from pathlib import Path

import pytest

import transcripts
from cardwheel import firmware
from cardwheel.sim.people.person import Person
from cardwheel.sim.trial import Trial
from cardwheel_fw.text import words
from flash_support import current_bundle
from support import SMALL_GAME, on_micropython


@pytest.mark.slow
def test_the_stand_in_draws_what_micropython_draws(micropython):
    def screens(runtime):
        return [step["pixels"] for step in transcripts.transcript(2, 15, runtime)]

    assert screens("micropython") == screens("cpython")


_REDRAW = """
import gc
from cardwheel_fw.hardware.drivers.display import Display
from cardwheel_fw.panel.graphics.busy import Busy
from cardwheel_fw.panel.graphics.canvas import Canvas

class Bus:
    sent = 0
    def writeto(self, address, data):
        self.sent += len(data)
        return len(data)

bus = Bus()
display = Display(bus)
display.choose_controller("ssd1306")
canvas, screen = Canvas(display.pixels), Busy("UNO", "Dealing", lambda: done, 108, "# of 108", "")
done = 0
screen.draw(canvas)
gc.disable()
for done in range(101):
    if done == 1:
        bus.sent, before = 0, gc.mem_alloc()
    screen.redraw(canvas)
    for page in range(8):
        display.show_page(page)
print((gc.mem_alloc() - before) // 100, bus.sent // 100)
"""


def test_showing_progress_allocates_next_to_nothing(micropython):
    allocated_bytes, sent_bytes = map(int, on_micropython(micropython, _REDRAW).split())
    assert allocated_bytes < 400
    assert 20 < sent_bytes < 100


@pytest.mark.slow
def test_a_third_language_is_one_new_file(new_machine, micropython):
    machine = new_machine(runtime="micropython")
    current_bundle().write_to(machine.flash_dir)
    catalogue = Path(words.FOLDER, "en.txt").read_text("utf-8")
    for english, polish in (("English", "Polski"), ("Choose a game", "Wybierz grę")):
        catalogue = catalogue.replace(english, polish)
    folder = machine.flash_dir / "app" / Path(words.FOLDER).relative_to(firmware.PACKAGE_DIR.parent)
    (folder / "pl.txt").write_text(catalogue, "utf-8")
    client, person = Trial(machine).client, Person(machine)
    client.push(SMALL_GAME | {"id": "a", "name": {"en": "Ace", "pl": "As"}})
    person.choose("Settings", -1)
    for _ in ("Deutsch", "Polski"):
        person.press()
    assert person.highlighted() == "Language Polski"
    person.press("stop")
    person.turn_to("As")
    assert (person.lines()[0].text, person.highlighted()) == ("Wybierz grę", "As")
