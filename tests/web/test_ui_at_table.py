"""Seats, Evening and Care in Chromium. What counts is what the simulated machine then did."""

import base64
import tomllib

import pytest
from playwright.sync_api import expect

from cardwheel_fw.store import records
from support import sizes

NAME = "<b>Nörd</b>"
BACKUP = """
backup_format = 1
[profiles.tiny]
name = "<i>Tiny</i>"
players = "2-3"
deck = 9
folds = true
deal = [{ cards = 1 }]
score = { target = 10 }
stage = [{ name = "Draw", deal = [{ cards = "ask", min = 0, max = 3, default = 1 }] }]
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def stored(desk, kind):
    return desk.at_machine(
        lambda m: records.unpack(kind, (m.flash_dir / "data" / kind).read_bytes())
    )


def test_a_dragged_chair_gets_the_test_card(desk, open_page):
    page = open_page(desk.page + "#seats")
    mat = page.get_by_role("slider", name="Seat 1")
    expect(mat).to_have_attribute("aria-valuenow", "45")
    chair, table = (page.locator(s).first.bounding_box() for s in (".chair", "#seats-part .table"))
    page.mouse.move(chair["x"] + chair["width"] / 2, chair["y"] + chair["height"] / 2)
    page.mouse.down()
    page.mouse.move(table["x"] + 0.9 * table["width"], table["y"] + table["height"] / 2, steps=2)
    page.mouse.up()
    page.keyboard.press("Shift+ArrowUp")
    expect(mat).to_have_attribute("aria-valuetext", "90°, 40 cm")
    button(page, "Test throw").click()
    expect(page.locator("#seats-part .card")).to_be_visible()
    [landing] = desk.at_machine(lambda machine: machine.table.landings)
    assert landing.lies_at((90, 0.4))
    expect(page.get_by_text("Saved on the machine")).to_be_visible()
    assert stored(desk, "seats")["4"]["seats"][:2] == [[90, 400], [135, 350]]
    page.get_by_label("Oblong").check()
    expect(page.get_by_text("Only this browser knows that the table is oblong")).to_be_visible()

    button(page, "Undo").click()
    expect(mat).not_to_have_attribute("aria-valuetext", "90°, 40 cm")
    assert stored(desk, "seats").get("4", {}).get("seats", [0])[0] != [90, 400]


@pytest.mark.slow
def test_the_evenings_table_says_when_it_is_behind(desk, open_page):
    page = open_page(desk.page + "#evening", viewport={"width": 1280, "height": 800})
    table = page.locator("#evening-part .table")
    desk.call("new_game", game="whist", chairs=4)
    expect(page.get_by_text("The new cards show here")).to_be_visible(timeout=30_000)
    expect(table).to_have_css("opacity", "0.35")
    button(page, "Stop").click()
    expect(table).to_have_css("opacity", "1")
    shown = table.locator(".place-label").all_text_contents()
    assert [int(count) for count in shown if count] == [n for n in desk.at_machine(sizes) if n]


@pytest.mark.slow
def test_a_name_that_is_taken_is_refused_in_the_language_of_the_moment(desk, open_page):
    desk.call("set_chairs", chairs=2)
    desk.call("name_chair", chair=1, name="North")
    page = open_page(desk.page + "#evening")
    page.get_by_label("Name at seat 2").fill("North")
    page.keyboard.press("Enter")
    error = page.locator("#name-error-2")
    expect(error).to_have_text('Two players cannot both be called "North".')
    assert "result" in desk.call("change_setting", name="language", value="de")
    expect(error).to_have_text('Es können nicht zwei "North" heißen.')


@pytest.mark.slow
def test_an_evening_by_page_and_panel(desk, open_page):
    content = base64.b64encode(BACKUP.encode()).decode()
    assert "result" in desk.call("restore_backup", file_name="b.toml", content=content)
    desk.at_machine(lambda _: desk.players.set_helping(False))
    desk.call("new_game", game="tiny", chairs=3)
    page = open_page(desk.page + "#evening", viewport={"width": 320, "height": 640})
    message, deal = page.locator("#evening-part .message"), page.locator("#evening-part .deal")
    expect(message).to_have_text("Put 9 cards in the tray")
    page.get_by_label("Name at seat 1", exact=True).fill(NAME)
    desk.at_machine(lambda machine: machine.mechanics.intake.load(list(range(8))))
    deal.click()
    expect(message).to_contain_text("Only 8 of 9 cards")
    desk.at_machine(lambda machine: machine.mechanics.intake.load([8]))
    button(page, "Added its own card").click()
    button(page, "Seat 2 folds").click()
    expect(button(page, "Seat 2 folds")).to_have_attribute("aria-pressed", "true")

    # Stop at the first question takes the stage back.
    button(page, "Deal: Draw").click()
    expect(message).to_have_text(f"{NAME}: how many cards?")
    button(page, "Stop").click()
    button(page, "Deal: Draw").click()
    expect(page.get_by_role("radio", name="1")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(message).to_have_text("Seat 3: how many cards?")
    desk.at_machine(lambda machine: machine.controls.press("deal"))
    expect(deal).to_have_text("Next hand")
    assert desk.at_machine(sizes) == [4, 1, 2]

    page.get_by_label("Points for Seat 3").fill("-4")
    page.get_by_label(f"Points for {NAME}").fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"Game over. Winner: {NAME}")).to_be_visible()
    expect(deal).to_have_text("New game")
    assert page.locator(".scores .series").count() == 3
    assert desk.call("undo_points", hands=[[12, 0, -4]])["result"]["hands"] == []
    assert page.locator("main b, main i").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.slow
def test_a_name_typed_during_a_deal_is_saved_though_another_tab_is_open(desk, open_page):
    page = open_page(desk.page + "#evening")
    desk.call("new_game", game="uno", chairs=2)
    expect(page.locator("#connection")).to_have_text("Simulated: Counting")
    page.get_by_label("Name at seat 1", exact=True).fill("Nord")
    page.get_by_role("tab", name="Seats").click()
    expect(page.get_by_role("slider", name="Nord")).to_be_visible()


def test_a_restore_says_what_it_replaces_and_waits_for_a_yes(desk, open_page, tmp_path):
    page = open_page(desk.page + "#care")
    with page.expect_download() as download:
        button(page, "Save a backup").click()
    download.value.save_as(file := tmp_path / "saved.toml")
    assert tomllib.loads(file.read_text())["settings"]["language"] == "en"
    page.get_by_label("Deutsch").click()
    for answer in ("Abbrechen", "Einspielen"):
        with page.expect_file_chooser() as chooser:
            button(page, "Sicherung einspielen …").click()
        chooser.value.set_files(file)
        expect(page.locator("dialog li")).to_have_text(["Sprache: Deutsch → English"])
        assert stored(desk, "settings")["language"] == "de"
        button(page, answer).click()
    expect(button(page, "Save a backup")).to_be_visible()
    assert stored(desk, "settings").get("language", "en") == "en"
