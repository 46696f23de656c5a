"""The settings, and the ways to the seats, calibration and the self-test."""

from cardwheel_fw.borrowing import borrowed
from cardwheel_fw.panel.graphics.menu import Menu
from cardwheel_fw.store.settings import ON_PANEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.panel.graphics.screen import Screen
    from cardwheel_fw.panel.navigator import Navigator

# Each one's words, and the module and name of its first screen.
_TOOLS = (
    ("title.seats", ".panel.screens.seats", "seats_for_how_many"),
    ("title.calibrate", ".panel.screens.calibration", "offer"),
    ("title.self_test", ".panel.screens.self_test", "self_test"),
)


def settings_menu(ui: "Navigator") -> "Screen":
    values = ui.store.settings

    def row(index: int) -> tuple[str, str]:
        if index >= len(ON_PANEL):
            return ui.say(_TOOLS[index - len(ON_PANEL)][0]), "▶"
        name = ON_PANEL[index][0]
        choice = "language" if name == "language" else "choice." + values[name]
        return ui.say("setting." + name), ui.say(choice)

    def choose(index: int) -> None:
        if index >= len(ON_PANEL):
            ui.open(borrowed(*_TOOLS[index - len(ON_PANEL)][1:]))
            return
        name, choices = ON_PANEL[index]
        ui.store.change_settings({name: choices[(choices.index(values[name]) + 1) % len(choices)]})

    return Menu(ui.say("title.settings"), len(ON_PANEL) + len(_TOOLS), row, choose)
