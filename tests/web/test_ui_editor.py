"""The Games and Editor tabs, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from cardwheel.profiles import load_profile
from support import pile_sizes, sizes
from ui_page import open_desk, text_with

MARKUP = "<img src=x><b>&amp;"
COVERS_A_CARD = """labels => labels.map((label) => {
  const { x, y, width, height } = label.getBoundingClientRect();
  const shares = Array.from({ length: 21 }, (_, n) => n / 20);
  return shares.some((across) => [0.2, 0.5, 0.8].some((down) =>
    document.elementFromPoint(x + across * width, y + down * height).closest(".card")));
})"""


@pytest.fixture(scope="module")
def shared_desk():
    with open_desk(poll_s=0.025) as desk:
        yield desk


@pytest.fixture
def visit(open_page, shared_desk):
    return lambda tab, **how: open_page(f"{shared_desk.page}#{tab}", reduced_motion="reduce", **how)


def press(page, name):
    page.get_by_role("button", name=name).click()


def open_file(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Open file")
    chooser.value.set_files(file)


def drawn_at(page, place):
    return page.locator(f'.card[data-to="{place}"]:visible')


@pytest.mark.slow
def test_a_family_makes_its_game_in_the_form_and_the_machine_deals_it(visit, shared_desk):
    page = visit("editor")
    text, hand = page.get_by_label("The file's text"), page.get_by_label("Number of cards").first
    page.get_by_label("Name", exact=True).fill("")
    page.keyboard.type("Oma's game")
    page.get_by_label("Deck size").fill("12")
    expect(page.get_by_role("group", name="Step 1")).to_contain_text("takes 15 cards")
    expect(hand).to_have_attribute("aria-invalid", "true")
    hand.fill("1")
    press(page, "Turn up a card")
    expect(drawn_at(page, "stock")).to_have_count(12 - 4 - 1)

    text.fill(text.input_value().replace("deck = 12", "deck = 10 # short"))
    expect(page.get_by_label("Deck size")).to_have_value("10")
    press(page, "Special case")
    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="2 players")).to_be_checked()
    hand.fill("3")
    expect(drawn_at(page, 1)).to_have_count(3)
    typed = text.input_value()
    assert "deck = 10 # short" in typed

    shared_desk.is_plugged_in = False
    expect(page.get_by_role("button", name="Put on the machine")).to_be_disabled()
    page.reload()
    expect(text).to_have_value(typed)
    shared_desk.is_plugged_in = True
    page.get_by_role("radiogroup", name="Players").get_by_label("2").check()
    press(page, "Put on the machine")
    press(page, "Deal for 2")
    expect(page.get_by_role("tab", name="Evening")).to_have_attribute("aria-selected", "true")
    for _ in range(300):
        if shared_desk.at_machine(pile_sizes).get("stock") == 3:
            break
        page.wait_for_timeout(100)
    assert shared_desk.at_machine(sizes) == [3, 3]
    assert sorted(shared_desk.at_machine(pile_sizes).values()) == [1, 3]


@pytest.mark.slow
def test_the_form_tidies_up_after_a_new_pile_and_a_new_stage(visit):
    page = visit("editor")
    text = page.get_by_label("The file's text")
    press(page, "Turn up a card")
    expect(page.get_by_label("Who gets them")).to_have_count(3)
    page.get_by_label("Who gets them").nth(1).select_option(label="to a new pile…")
    page.get_by_label("What is it called?").fill("Omas Töpfchen")
    page.keyboard.press("Enter")
    expect(page.locator("#editor-part .place-label").first).to_contain_text("Omas Töpfchen")
    assert "discard" not in text.input_value()

    page.get_by_text("Later stages").click()
    press(page, "A stage")
    expect(page.locator("#toasts")).to_contain_text("“the rest to the stock” is gone")
    expect(page.locator(".soundness")).to_have_text("This game can be dealt.")
    press(page, "The rest as a stock")
    press(page, "Show the step that deals the rest")
    rest = page.get_by_role("group", name="Step 3")
    expect(rest).to_contain_text("leaves no card for a later one")
    expect(rest.get_by_label("How many")).to_be_focused()


@pytest.mark.slow
def test_the_first_change_to_the_next_game_can_be_undone(visit, tmp_path):
    (file := tmp_path / "next.toml").write_text(text_with(deal="[{ cards = 2 }]"), "utf-8")
    page = visit("editor")
    hand = page.get_by_label("Number of cards").first
    hand.fill("4")
    with page.expect_download():
        press(page, "Save file")
    open_file(page, file)
    expect(hand).to_have_value("2")
    hand.fill("3")
    press(page, "Undo")
    expect(hand).to_have_value("2")


@pytest.mark.slow
def test_the_table_plays_no_outdated_deal_while_the_text_has_a_mistake(visit):
    page = visit("editor")
    text, player = page.get_by_label("The file's text"), page.locator("#editor-part .player")
    text.fill(text_with())
    expect(drawn_at(page, 1)).to_have_count(3)
    text.fill(text_with(deck="9"))
    expect(player).to_contain_class("stale")
    player.get_by_label("2", exact=True).check()
    page.wait_for_timeout(500)
    expect(player).to_contain_class("stale")
    text.fill(text_with(deal="[{ cards = 4 }]"))
    expect(page.locator(".card:visible")).to_have_count(2 * 4)
    expect(player).not_to_contain_class("stale")


@pytest.mark.slow
def test_a_piles_label_covers_no_card(visit):
    page = visit("games")
    page.get_by_label("Search games").fill("Texas")
    page.get_by_label("River").check()
    for players in range(2, 11):
        page.get_by_role("radiogroup", name="Players").get_by_label(str(players)).check()
        expect(page.locator(".card")).to_have_count(2 * players + 8)
        assert page.locator(".place-label").evaluate_all(COVERS_A_CARD) == [False, False]


@pytest.mark.slow
def test_a_files_texts_stay_text_and_nothing_is_replaced_unasked(visit, tmp_path):
    (file := tmp_path / "skat.toml").write_text(
        f'name = "{MARKUP}" # {MARKUP}\nplayers = 2\ndeck = 8\npiles = ["<b>x"]\n'
        f'deck_note = "{MARKUP}"\nthen = "{MARKUP}"\nabout = "{MARKUP}"\n'
        f'deal = [{{ to = "<b>x", cards = 1 }}]\n'
        f'stage = [{{ name = "{MARKUP}", deal.cards = 1 }}]\n'
        f'[option.a]\nname = "{MARKUP}"\nfolds = true\n',
        "utf-16",
    )
    page = visit("editor")
    page.get_by_label("Deck size").fill("40")
    open_file(page, file)
    with page.expect_download() as saved:
        press(page, "Save a file first")
    saved.value.save_as(kept := tmp_path / saved.value.suggested_filename)
    assert (load_profile(kept)["id"], load_profile(kept)["deck"]) == ("our-game", 40)

    expect(page.locator(".hint")).to_have_text(MARKUP)
    press(page, "Put on the machine")
    expect(page.get_by_role("dialog")).to_contain_text("Replace Skat?")
    press(page, "Replace")
    expect(page.locator("#toasts")).to_have_text(f"{MARKUP} is on the machine.")
    page.get_by_role("tab", name="Games").click()
    press(page, MARKUP)
    expect(page.locator(".rules p")).to_have_text(MARKUP)
    expect(page.locator("#games-part .place-label")).to_have_text("<b>x: 1")
    assert page.locator("main img, main b, #toasts b").count() == 0
    press(page, "Remove")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("heading", name="Skat")).to_be_visible()


@pytest.mark.slow
def test_a_game_is_found_hidden_and_copied_in_a_narrow_window(visit, shared_desk):
    shared_desk.is_plugged_in = False
    while "result" in shared_desk.call("list_own_games"):
        pass
    page = visit("games", locale="de-AT", viewport={"width": 320, "height": 640})
    page.get_by_label("Anzahl der Personen").select_option("10")
    expect(page.get_by_role("button", name="Texas")).to_be_visible()
    expect(page.get_by_role("button", name="Durak")).to_have_count(0)

    shared_desk.is_plugged_in = True  # and it speaks English
    page.get_by_label("Search games").fill("TEXAS HOLD EM")
    expect(page.locator(".game-list button")).to_have_count(1)
    page.keyboard.press("Enter")
    page.get_by_label("Flop").check()
    expect(drawn_at(page, "board")).to_have_count(3)
    expect(page.locator(".chair")).to_have_count(10)
    page.get_by_label("In the machine's menu").click()
    expect(page.locator(".game-list")).to_contain_text("hidden")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    press(page, "Copy and change")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Our Texas Hold'em")
    text = page.get_by_label("The file's text")
    text.fill(text.input_value().replace('players = "2-10"', 'players = "2-10'))
    expect(page.get_by_label("Deck size")).to_be_disabled()
    expect(page.locator(".source .wrong")).to_have_text('players = "2-10')
    press(page, "Undo")
    expect(text).to_have_value(re.compile('players = "2-10"'))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
