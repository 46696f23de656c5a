"""The simulator's page, in real Chromium, and its server's guards."""

import base64
import http.client
import json
import re
import socket
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardwheel.sim.people.screen_reader import read_lines
from support import run_json, served

_PIXELS = """() => {
  const { data } = document.getElementById("screen").getContext("2d").getImageData(0, 0, 128, 64);
  return Array.from({ length: 128 }, (_, x) =>
    Array.from({ length: 64 }, (_, y) => (data[4 * ((63 - y) * 128 + x) + 3] ? 1 : 0)).join(""));
}"""
_COUNT_TONES = """() => {
  const { start } = OscillatorNode.prototype;
  window.tones = 0;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""
_PATIENCE_S = 60


@pytest.fixture
def server():
    with served("--speed", "19.5", "--seed", "1", "--http-port", "0") as running:
        yield running


@pytest.fixture
def page(server, open_page):
    return open_page(server.page, has_touch=True)


def screen(page):
    lines = read_lines([int(column, 2) for column in page.evaluate(_PIXELS)])
    return " ".join(f"[{line.text}]" if line.highlighted else line.text for line in lines)


def sees(page, *texts):
    deadline_s = time.monotonic() + _PATIENCE_S
    while not any(text in (shown := screen(page)) for text in texts):
        assert time.monotonic() < deadline_s, shown
        page.wait_for_timeout(50)
    return shown


def cards_at(page, place):
    return page.locator(f'.card[data-place="{place}"]')


@pytest.mark.slow
def test_an_evening_in_the_browser(page, server, tmp_path):
    sees(page, "[UNO]")
    page.evaluate(_COUNT_TONES)
    page.get_by_label("Players load and unjam").uncheck()
    while "[Euchre]" not in (shown := screen(page)):
        page.keyboard.press("ArrowRight")
        while screen(page) == shown:
            page.wait_for_timeout(20)
    page.get_by_label("Turn the knob left").tap()
    sees(page, "[Durak]")
    page.get_by_label("Push the knob").click()
    sees(page, "4 How many players")
    page.keyboard.press("Enter")
    sees(page, "36 cards")
    expect(page.get_by_label("Cards to load")).to_have_value("36")
    page.get_by_role("button", name="Load cards").click()
    expect(page.get_by_label("Cards to load")).to_have_value("0")
    page.get_by_role("button", name="Load cards").click()
    expect(page.locator("#outcome")).to_have_text("The cards are in the tray already.")
    page.get_by_role("button", name="Tap the wheel").click()
    expect(page.locator("#outcome")).to_have_text("You tapped, but no card was stuck.")
    expect(page.locator("#screen-words")).to_have_text(re.compile("Durak.*Chosen: Deal"))
    page.get_by_label("Jams").check()
    page.get_by_label("Cards to load").press("d")

    jams = 0
    while "Card stuck" in sees(page, "Card stuck going", "Turn up"):
        jams += 1
        page.get_by_label("Jams").uncheck()
        page.get_by_role("button", name="Clear a jam").click()
        expect(page.locator("#wheel")).not_to_have_class("jammed")
        page.keyboard.press("d")
        sees(page, "Counting", "Dealing", "Turn up")
    assert jams
    assert page.evaluate("tones")
    page.reload()
    for place, count in {"Seat 1": 6, "Seat 2": 6, "Seat 3": 6, "Seat 4": 6, "Stock": 11}.items():
        expect(cards_at(page, place)).to_have_count(count)

    cards_at(page, "Trump").click()
    face = page.locator("#hand-cards button").inner_text()
    assert re.fullmatch(r"([6-9JQKA]|10)[♠♥♦♣]", face)
    page.get_by_role("button", name="Turn over").click()
    expect(page.locator(".card.up")).to_have_text(face)
    expect(page.locator(".card.up")).to_have_attribute("data-place", "Trump")
    page.keyboard.press("Escape")
    expect(page.locator("#hand")).to_be_hidden()
    page.get_by_label("Seat 2: 6 cards").press("Enter")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Discard", exact=True).click()
    expect(page.locator("#shelf")).to_have_text("Discards · 1")
    page.get_by_label("Put the cards down").click()

    (tmp_path / "aaa.toml").write_text(
        'name = "Alpha <b>"\nplayers = 2\ndeck = 4\npiles = ["<img src=x>"]\n'
        'deal = [{ to = "<img src=x>", cards = 4 }]'
    )
    page.keyboard.press("s")
    run_json(server.command, "profile", "push", tmp_path / "aaa.toml")
    for _ in range(8):  # past the recent games and the tools
        if "Alpha" not in (shown := sees(page, "Choose a game")):
            page.keyboard.press("ArrowRight")
            while screen(page) == shown:
                page.wait_for_timeout(50)
    sees(page, "Alpha <b>")
    page.get_by_label("Players load and unjam").check()
    run_json(server.command, "deal", "aaa")
    expect(page.locator(".place-label")).to_have_text("<img Src=x> · 4")

    expect(page.locator("#ruler")).to_have_text(re.compile(r"Last card landed at (9|10|11) cm"))
    page.get_by_role("button", name="Gather").click()
    expect(page.locator("#counts")).to_have_text("4 in the tray, 0 in the wheel")

    page.get_by_label("Power").uncheck()
    while screen(page):
        page.wait_for_timeout(50)
    page.get_by_label("Power").check()
    sees(page, "4 cards")


def test_a_phone_has_a_knob_to_drag_both_table_and_screen_in_sight_and_german(page, server):
    page.set_viewport_size({"width": 320, "height": 740})
    sees(page, "[UNO]")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.get_by_label("19.5×")).to_be_checked()
    knob = page.get_by_label("Push the knob")
    knob.hover(position={"x": 34, "y": 6})
    box = knob.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 62, box["y"] + 34, steps=5)
    page.mouse.up()
    sees(page, "[Shuffle only")
    page.mouse.wheel(0, -100)
    sees(page, "[Go Fish]")

    page.set_viewport_size({"width": 667, "height": 320})
    for part in ("#table", "#screen", "#deal"):
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    run_json(server.command, "settings", "language=de")
    expect(page.get_by_role("button", name="Einsammeln")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {}, 200),
        ("/", {"Host": "rebound.example"}, 403),
        ("/live", {"Origin": "http://other.example"}, 403),
        ("/live", {"Origin": "null"}, 403),
        ("/live", {"Origin": "http://127.0.0.1:1"}, 403),
        ("/", {"Host": "localhost.rebound.example"}, 403),
        ("/..%2Fserver.py", {}, 404),
    ],
)
def test_only_its_own_page_is_served(shared_server, path, headers, status):
    address = urlsplit(shared_server.page)
    assert address.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(address.netloc)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    assert response.status == status
    assert status != 200 or "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDWHEEL_SIM_DIR", str(tmp_path_factory.mktemp("flash")))
        with served("--speed", "20", "--http-port", "0") as running:
            yield running


def test_a_tab_that_sends_nonsense_and_never_reads_does_not_stall_the_machine(shared_server):
    address = urlsplit(shared_server.page)
    with socket.socket() as tab:
        tab.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        tab.connect((address.hostname, address.port))
        tab.sendall(
            f"GET /live HTTP/1.1\r\nHost: {address.netloc}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}\r\n\r\n".encode()
        )
        assert b" 101 " in tab.recv(20)
        for message in ("{", "7", json.dumps(["load", 10**9]), json.dumps(["press", []])):
            tab.sendall(bytes([0x81, 0x80 | len(message), 0, 0, 0, 0]) + message.encode())
        assert run_json(shared_server.command, "deal", "tysiac", "-n", "3")["phase"] == "dealt"
