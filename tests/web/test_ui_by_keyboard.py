"""All five tabs in Chromium, with no pointer. What counts is what the simulated machine did."""

import re

import pytest
from playwright.sync_api import expect

_MOST_STOPS = 90


class Keys:
    def __init__(self, page):
        self.page = page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def reach(self, control):
        expect(control).to_be_visible()
        for _ in range(_MOST_STOPS):
            if control.evaluate("element => element === document.activeElement"):
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def push(self, name):
        self.reach(self.page.get_by_role("button", name=name, exact=True))
        self.press("Enter")

    def type(self, label, text):
        self.reach(self.page.get_by_label(label, exact=True).first)
        self.press("Control+a")
        self.page.keyboard.type(text)

    def open_tab(self, name):
        chosen = self.page.get_by_role("tab", selected=True)
        self.reach(chosen)
        while chosen.inner_text() != name:
            self.press("ArrowRight")

    def are_somewhere(self):
        return self.page.evaluate("document.activeElement !== document.body")


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_whole_session(desk, open_page, tmp_path):
    page = open_page(desk.page, reduced_motion="reduce")
    keys = Keys(page)
    expect(page.locator("#connection")).to_have_text("Simulated machine")

    keys.push("Make your own game")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Ours")
    keys.type("Deck size", "12")
    keys.type("Number of cards", "1")
    keys.push("+ A pile")
    page.keyboard.type("Omas Stapel\n")
    expect(page.get_by_label("The file's text")).to_have_value(re.compile('to = "Omas Stapel"'))
    assert keys.are_somewhere()
    keys.push("Put on the machine")
    expect(page.locator("#toasts")).to_have_text("Ours is on the machine.")

    keys.open_tab("Seats")
    keys.reach(page.get_by_role("slider", name="Seat 1"))
    keys.press("Shift+ArrowRight", "Shift+ArrowRight", "ArrowUp")
    expect(page.get_by_text("Saved on the machine")).to_be_visible()
    keys.push("Test throw")
    expect(page.locator("#seats-part .card")).to_be_visible()
    assert keys.are_somewhere()

    keys.open_tab("Games")
    keys.type("Search games", "ours\n")
    expect(page.get_by_role("heading", name="Ours")).to_be_visible()
    expect(page.locator('#games-part .card[data-to="1"]')).to_have_attribute(
        "transform", re.compile(r"^rotate\(55\)")
    )
    keys.push("Deal for 4")
    expect(page.locator("#evening-part .deal")).to_have_text("Next hand")
    assert keys.are_somewhere()
    landed = desk.at_machine(lambda machine: list(machine.table.landings))
    for aim in [(55, 0.36), (135, 0.35), (225, 0.35), (315, 0.35)]:
        assert sum(landing.lies_at(aim) for landing in landed) == 1
    assert (len(landed), len(desk.at_machine(lambda m: m.table.catch_tray()))) == (12, 7)
    keys.type("Name at seat 2", "Nord\n")
    keys.type("Points for Nord", "7\n")
    expect(page.locator(".scores .series")).to_have_count(4)

    keys.open_tab("Care")
    with page.expect_download() as download:
        keys.push("Save a backup")
    download.value.save_as(saved := tmp_path / "saved.toml")
    desk.call("remove_game", game="ours")
    desk.call("space_evenly", chairs=4, shape="round")
    desk.call("name_chair", chair=2, name="Süd")
    keys.push("Calibrate")
    keys.press("Tab", "Enter")  # it ends the hand
    expect(page.locator(".calibration .outcome")).not_to_be_empty(timeout=200_000)
    expect(page.get_by_text(re.compile(r"The latch opens in [23]\d ms"))).to_be_visible()
    assert keys.are_somewhere()

    with page.expect_file_chooser() as chooser:
        keys.push("Restore a backup …")
    chooser.value.set_files(saved)
    listed = ["Seat 2: Süd → Nord", "The calibration", "The game Ours", "Seats for 4"]
    expect(page.locator("dialog li")).to_have_text(listed)
    keys.push("Restore")
    expect(page.locator("#toasts")).to_have_text("saved.toml is restored.")
    with page.expect_download() as download:
        keys.push("Save a backup")
    assert download.value.path().read_text("utf-8") == saved.read_text("utf-8")
