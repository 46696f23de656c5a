"""Joins the controls, the dealer's news and the display."""

import asyncio
import gc

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.contract.methods import Declined

from .graphics.canvas import HEIGHT, Canvas
from .navigator import Navigator
from .screens.covers import cover_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.dealer.commands import Dealer
    from cardwheel_fw.dealer.types import News
    from cardwheel_fw.hardware.drivers.controls import Controls
    from cardwheel_fw.hardware.drivers.display import Display
    from cardwheel_fw.store.data import Store

    from .graphics.screen import Screen
    from .navigator import Builder

_BEEPS: "dict[News, int]" = {"asked": 1, "failed": 3, "counted": 1}
_PICTURES_PER_COLLECTION = 3


class Panel:
    def __init__(
        self, dealer: "Dealer", store: "Store", controls: "Controls", display: "Display"
    ) -> None:
        self._dealer = dealer
        self._store = store
        self._controls = controls
        self._display = display
        self._ui = Navigator(dealer, store, _borrow_games_menu, self._return_to_hand)
        self._canvas = Canvas(display.pixels)
        self._drawn: Screen | None = None
        self._repaint = asyncio.Event()
        self._sound = asyncio.Event()
        self._cover_is_stale = True
        self._job_finished = self._left_a_screen = self._is_preloading = False
        self._facing_deg: int | None = None
        dealer.listeners.append(self._on_news)
        store.listeners.append(self._on_store)
        store.games.listeners.append(self._on_game_changed)
        if dealer.state.evening and not dealer.state.job.chores:
            with Borrowing():
                from .screens.ready import offer_saved_evening

            offer_saved_evening(self._ui)
        if not store.is_calibrated:
            with Borrowing():
                from .screens.calibration import offer

            self._ui.open(offer)
        self._repaint.set()

    async def listen(self) -> None:
        controls = self._controls
        while True:
            await controls.touched()
            while controls.stop.take_press():
                self._on_stop()
                self._after_touch()
            if clicks := controls.knob.take_clicks():
                self._screen().turn(clicks)
                self._after_touch()
            for name, button in (("knob", controls.knob_push), ("deal", controls.deal)):
                while button.take_press():
                    self._press(name)
                    self._after_touch()

    async def paint(self) -> None:
        pictures = 0
        while True:
            await self._repaint.wait()
            self._repaint.clear()
            self._draw()
            self._display.choose_controller(self._store.settings["display"])
            for page in range(HEIGHT // 8):
                if self._display.show_page(page):
                    await asyncio.sleep_ms(0)  # cards come first
            if self._ui.beeps_due:
                self._sound.set()
            pictures += 1
            is_quiet = not (self._repaint.is_set() or self._dealer.is_busy())
            # A small board would collect by itself in the middle of a list's second picture.
            if is_quiet and (Borrowing.is_tight or pictures >= _PICTURES_PER_COLLECTION):
                pictures = 0
                gc.collect()  # now, rather than between a click and its picture

    async def beep(self) -> None:
        while True:
            await self._sound.wait()
            self._sound.clear()
            count, self._ui.beeps_due = self._ui.beeps_due, 0
            if self._store.settings["sound"] == "on":
                await self._controls.buzzer.beep(count)

    def tick(self) -> None:
        if self._screen().tick() | self._display.refresh():
            self._repaint.set()

    def _draw(self) -> None:
        if self._screen() is self._drawn:
            self._screen().redraw(self._canvas)
        else:
            self._drawn = self._screen()
            self._canvas.clear()
            self._drawn.draw(self._canvas)
            self._canvas.end_picture()

    def _on_stop(self) -> None:
        """When there is no job to stop, it is the Back button."""
        if self._dealer.back():
            return
        if self._screen().takes_stop:
            self._press("stop")
        else:
            self._ui.back()

    def _press(self, button: str) -> None:
        try:
            self._screen().press(button)
        except (Declined, Invalid) as refusal:
            self._explain(refusal)
        except MemoryError:
            self._give_up_screens()

    def _explain(self, refusal: "Declined | Invalid") -> None:
        with Borrowing():
            from .screens.refusals import explain

        explain(self._ui, refusal)

    def _give_up_screens(self) -> None:
        """They hold a profile that is too large for this board."""
        ui = self._ui
        ui.home()
        self._drawn = None
        ui.cover = cover_for(ui)
        if not self._dealer.is_busy():
            self._explain(Declined("no_memory", ""))

    def _return_to_hand(self) -> None:
        self._cover_is_stale = True
        if self._dealer.status()["phase"] == "dealt":
            with Borrowing(often=True):
                from .screens.dealt import dealt

            self._ui.open_hand(dealt)

    def _after_touch(self) -> None:
        self._repaint.set()
        if self._dealer.is_busy():  # its screen is built when it is drawn, after the work has begun
            return
        facing_deg = self._screen().facing_deg
        if facing_deg != self._facing_deg:
            self._facing_deg = facing_deg
            self._dealer.point(facing_deg)

    def _on_game_changed(self, _game_id: str) -> None:
        """The screens that lead to Deal hold the profile as it was."""
        if not self._ui.is_home():
            self._ui.home()
            self._return_to_hand()

    def _on_store(self) -> None:
        ui = self._ui
        if self._store.needs_room:
            self._left_a_screen = self._left_a_screen or not ui.is_home()
            ui.home()
            self._drawn, self._cover_is_stale = None, True
        elif self._left_a_screen:
            self._left_a_screen = False
            self._return_to_hand()
        ui.refresh()
        self._cover_is_stale = self._cover_is_stale or ui.cover is not None
        self._repaint.set()

    def _on_news(self, news: "News") -> None:
        """Only takes note: this runs inside the dealer, between two cards."""
        was_preloading = self._is_preloading
        self._is_preloading = self._dealer.state.is_preloading()
        if news == "changed" and was_preloading and self._is_preloading:
            return  # no screen shows that count, and building one would hold up the cards
        self._repaint.set()
        if news == "progress":
            return
        self._ui.refresh()
        if news == "changed":
            return
        status = self._dealer.status()
        self._cover_is_stale = True
        self._ui.beeps_due = _BEEPS.get(news, 0)
        if news == "finished":
            self._job_finished = True
            self._ui.beeps_due = int(status["phase"] == "dealt")
        elif news == "counted" and (pack := status["second_pack"]) and pack["state"] != "ready":
            self._ui.beeps_due = _BEEPS["failed"]
        elif news == "began":
            self._job_finished, self._facing_deg = False, None
            if status["job"] not in ("test_throw", "second_pack"):
                self._ui.home()  # the screens of the last hand no longer hold

    def _screen(self) -> "Screen":
        """The one to show, after any news."""
        ui = self._ui
        if self._job_finished:
            self._job_finished = False
            job = self._dealer.status()["job"]
            if job in ("deal", "withdrawn", "second_pack") and ui.is_home():
                self._return_to_hand()
            elif job == "self_test":
                with Borrowing():
                    from .screens.self_test import results

                ui.open(results)
            elif job == "calibrate":
                with Borrowing():
                    from .screens.calibration import outcome

                ui.open(outcome)
        if self._cover_is_stale:
            self._cover_is_stale = False
            ui.cover = cover_for(ui)
        # A deck that is put in for another game or a test must not be taken for the second pack.
        self._dealer.keeps_tray = not ui.is_at_hand()
        try:
            return ui.screen()
        except (Declined, Invalid):  # the link has taken away what this screen was about
            ui.home()
        except MemoryError:
            self._give_up_screens()
        return ui.screen()


def _borrow_games_menu() -> "Builder":
    with Borrowing():
        from .screens.games import games_menu

    return games_menu
