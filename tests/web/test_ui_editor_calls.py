"""What the editor and the list of games ask of the server, and the server's guards."""

import base64
import http.client
import json
import socket
import subprocess
import tomllib
from urllib.parse import urlsplit

import pytest

from cardwheel.profiles import builtin_games
from cardwheel.profiles.template import builtin_source
from cardwheel.web.ui import editor, games
from support import CARDWHEEL, cli
from ui_page import open_desk, text_with


def test_a_mistake_is_placed_in_its_section():
    text = text_with('[option.Big]\nname = "B"\n[option.Big.with."3, 4"]\ndeal.cards = 9')
    review = editor.review_text(text, "en")
    error = review["error"]
    assert review["sections"][error["section"]]["path"] == ("option", "big", "with", "3, 4")
    assert (error["path"], error["line"]) == (("deal", 0, "cards"), 8)


@pytest.mark.parametrize("value", ["nan", "1979-05-27", '"1..300..1"', "[[{}]]"])
def test_the_form_gets_its_keys_whatever_one_of_them_holds(value):
    review = editor.review_text(text_with(players=value), "en")
    assert json.loads(json.dumps(review, allow_nan=False))["sections"][0]["keys"]["deck"] == 20
    assert review["error"]["line"] == 2


def test_names_without_latin_letters_get_ids_of_their_own():
    ids = {editor.review_text(text_with(name=f'"{n}"'), "en")["id"] for n in ("Дурак", "Козёл")}
    assert len(ids) == 2
    assert all(games.compiled(text_with(), each) for each in ids)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_as_editors_save_it(encoding):
    text = text_with(name='"Für Oma"')
    content = base64.b64encode(text.replace("\n", "\r\n").encode(encoding)).decode()
    assert editor.read_profile_file(content, "Für Oma.toml.txt") == {
        "text": text,
        "id": "fur-oma",
        "is_guessed": encoding == "cp1252",
    }


def test_the_preview_takes_the_nearest_case_that_the_text_still_has():
    text = text_with(rounds="[1, 2]", deal='[{ cards = "round" }]')
    shown = games.preview_deal(text, 9, "gone", 30, "en")
    assert (shown["players"], shown["option"], shown["round"]) == (4, None, 2)


def test_the_preview_deals_to_the_seats_that_the_machine_has_for_so_many():
    layouts = {"2": {"seats": [[60, 450], [200, 300]], "piles": []}}

    def aims(players):
        [part] = games.preview_deal(text_with(), players, "", 1, "en", layouts)["parts"]
        return {throw["aim"] for throw in part["sequence"]}

    assert aims(2) == {(60, 450), (200, 300)}
    assert aims(3) == {(60, 350), (180, 350), (300, 350)}


def test_the_form_has_a_piles_name_as_it_was_typed():
    deal = '[{ to = "omas  stapel", cards = 1 }]'
    review = editor.review_text(
        text_with("[with.2]\ndeal.cards = 1", piles='"Omas Stapel"', deal=deal), "en"
    )
    keys = review["sections"][0]["keys"]
    assert (keys["piles"], keys["deal"][0]["to"]) == (["Omas Stapel"], "Omas Stapel")
    assert review["error"] is None


WITH_STOCK = '[\n{ cards = 3 },\n{ to = "stock", cards = "rest" },\n]'
DRAW = {"name": "Draw", "deal": [{"to": "each", "cards": 1}]}


def with_a_stage(text, *section):
    count = len(editor.review_text(text, "en")["sections"][0]["keys"].get("stage", []))
    return editor.change_text(text, [["stage", [*section, "stage", count], DRAW]])


@pytest.mark.parametrize("more", ["", "folds = true\n"])
def test_a_new_stage_gets_the_stocks_cards_in_every_case(more):
    text = with_a_stage(text_with(f"{more}[with.2]\ndeal = {WITH_STOCK}", deal=WITH_STOCK))
    keys, review = tomllib.loads(text), editor.review_text(text, "en")
    assert keys["deal"] == keys["with"]["2"]["deal"] == [{"cards": 3}]
    assert (keys["stage"], review["error"], review["doubts"]) == ([DRAW], None, [])


def test_a_special_cases_stage_leaves_the_usual_deal_alone():
    text = text_with('[option.big]\nname = "B"', deal=WITH_STOCK)
    keys = tomllib.loads(with_a_stage(text, "option", "big"))
    assert (len(keys["deal"]), keys["option"]["big"]["deal"]) == (2, [{"cards": 3}])


@pytest.mark.parametrize("deal", ["[{ cards = 5 }]", '[{ cards = "rest" }]'])
def test_a_stage_after_a_deal_of_all_cards_is_optional(deal):
    text = with_a_stage(text_with(deal=deal))
    assert text.startswith(text_with(deal=deal))
    assert games.compiled(text)["stage"][0]["deal"][0]["optional"]


@pytest.mark.slow
def test_every_built_in_game_can_be_dealt_with_a_new_stage():
    texts = {game["id"]: with_a_stage(builtin_source(game["id"])) for game in builtin_games()}
    errors = {game: editor.review_text(text, "en")["error"] for game, text in texts.items()}
    assert {game: error for game, error in errors.items() if error} == {}


@pytest.mark.parametrize("step", ["cards = 1", "cards = 1, optional = true"])
def test_a_step_without_cards_leads_to_the_one_that_deals_the_rest(step):
    stage = f'[{{ name = "A", deal = [{{ {step} }}] }}]'
    review = editor.review_text(text_with(f"[with.2]\nstage = {stage}", deal=WITH_STOCK), "en")
    remark = review["error"] or review["doubts"][0]
    assert remark["section"] == 1
    assert remark["rest"] == {"section": 0, "path": ("deal", 1, "cards"), "line": 6}
    assert editor.review_text(text_with(deck="9"), "en")["error"]["rest"] is None


@pytest.mark.parametrize(
    ("piles", "more", "left"),
    [
        ('"Discard"', "", None),
        ('["Crib", "Discard"]', "", ["Crib"]),
        ('["Discard"]', '[with.2]\ndeal = [{ to = ["each", "discard"], cards = 1 }]', ["Discard"]),
    ],
)
@pytest.mark.parametrize("change", [["set", ["deal", 1, "to"], "each"], ["set", ["deal", 1], None]])
def test_a_pile_goes_with_its_last_step(piles, more, left, change):
    text = text_with(more, piles=piles, deal='[{ cards = 1 }, { to = "discard", cards = 1 }]')
    assert tomllib.loads(editor.change_text(text, [change])).get("piles") == left


@pytest.fixture(scope="module")
def shared_desk():
    with open_desk(poll_s=0.002) as desk:
        yield desk


def test_a_file_that_is_not_text_is_named_in_a_sentence(shared_desk):
    content = base64.b64encode(b"\x89PNG\0\0\x01").decode()
    error = shared_desk.call("read_profile_file", content=content, name="cat.png")["error"]
    assert error["message"] == "cat.png is not a text file, so it is not a game's file."
    assert error["german"].startswith("cat.png ist keine Textdatei")


def test_no_game_is_replaced_unasked_and_its_comments_come_back(shared_desk):
    call, first, second = shared_desk.call, text_with("# ours\n"), text_with(deck="30")
    assert call("put_game", text=first, game="skat")["error"]["own"] is False
    assert call("put_game", text=first, game="ours")["result"]["replaces"] is None
    assert call("put_game", text=second, game="ours")["error"]["code"] == "name_taken"
    assert call("own_text", game="ours", remembered=first)["result"] == first
    assert "result" in call("put_game", text=second, game="ours", replace=True)
    assert "deck = 30" in call("own_text", game="ours", remembered=first)["result"]


@pytest.mark.parametrize(
    ("path", "headers", "body", "status"),
    [
        ("/api/hide_game", {"Host": "rebound.example"}, '{"game": "uno", "hidden": true}', 403),
        ("/api/hide_game", {"Origin": "http://other.example"}, "{}", 403),
        ("/api/hide_game", {"Content-Type": "text/plain"}, "{}", 415),
        ("/api/hide_game", {}, '{"game": "uno"}', 400),
        ("/api/hide_game", {}, '{"game": "uno", "hidden": "yes"}', 400),
        ("/api/hide_game", {}, "[]", 400),
        pytest.param("/api/review_text", {}, " " * 5_000_000, 413, id="huge"),
        ("/live", {"Origin": "null"}, None, 403),
        ("/ui/..%2F..%2Fhosting.py", {}, None, 404),
        ("/sim/main.js", {}, None, 404),
    ],
)
def test_only_sound_requests_of_its_own_page_are_served(shared_desk, path, headers, body, status):
    connection = http.client.HTTPConnection(urlsplit(shared_desk.page).netloc)
    connection.request("POST" if body else "GET", path, body, headers)
    response = connection.getresponse()
    assert response.status == status
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    connection.close()


def test_the_command_serves_the_page_while_it_waits_for_a_machine(tmp_path):
    command = [*CARDWHEEL, "--json", "--port", tmp_path / "unplugged", "ui", "--http-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            address = urlsplit(json.loads(server.stdout.readline())["page"])
            connection = http.client.HTTPConnection(address.netloc)
            connection.request("POST", "/api/list_own_games", "{}")
            assert json.load(connection.getresponse())["error"]["code"] == "no_machine"
            assert address.hostname == "127.0.0.1"
            connection.close()
        finally:
            server.terminate()


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("--sim", "ui", "--http-port", port)
    assert (result.exit_code, f"port {port}" in result.stderr) == (1, True)
