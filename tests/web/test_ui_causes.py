"""Mistakes and refusals in the page's words, which go by the checks' English."""

import base64
import errno
import re

import pytest

from cardwheel.backup import BackupError
from cardwheel.device import ports
from cardwheel.web.ui import backups, editor
from cardwheel.web.ui.causes import PLAIN, described
from cardwheel_fw.game.form_check import VARIANT_KEYS
from cardwheel_fw.game.step_check import STEP_KEYS
from ui_page import text_with

MISTAKES = [
    text_with(deal='[{ cards = "rest" }]', stage='[{ name = "A", deal.cards = 1 }]'),
    text_with(deck="9"),
    text_with(deal="[{ cards = 3 }, { cards = 3 }]"),
    text_with(deck="0"),
    text_with(name='""'),
    text_with(name=f'"{"x" * 41}"'),
    text_with(players="[]"),
    text_with("[with.5]"),
    text_with("[with.2]\n[with.2-3]"),
    text_with(deal='[{ to = "qqq", cards = 1 }]'),
    text_with(piles='["each"]'),
    text_with(deal='[{ cards = "round" }]'),
    text_with(deal='[{ to = "stock", cards = 2, spread = true }]'),
    text_with(deal='[{ cards = "rest", spread = true }]'),
    text_with(players="10", deck="200", deal="[{ cards = 20, spread = true }]"),
    text_with(players="1", sit_out='["dealer"]'),
    text_with(score="{ teams = [[1], [2]] }"),
    text_with(score='{ teams = "us" }'),
    text_with(about=f'"{"ä" * 1500}"'),
    text_with(deal='[{ cards = "rest" }, { cards = 1, optional = true }]'),
    text_with(deal='[{ cards = "rest" }]', stage='[{ name = "A", deal.cards = "rest" }]'),
    text_with(rounds='"1..3"'),
    text_with(folds="true"),
    text_with('[option.a]\nname = "A"'),
    text_with('[option.a]\nname = "A"\ndeck = 30', deck_note='"Red"'),
    text_with(name='"Ours'),
    text_with(deck=""),
    text_with(pils="[]"),
    text_with(shoe="1"),
    text_with(wins="1"),
    text_with(packet="1"),
    text_with(deal="[{ cards = 1, players = 2 }]"),
    text_with(qqq="1"),
    "backup_format = 1",
]


def remark_on(text, language="en"):
    review = editor.review_text(text, language)
    return review["error"] or review["doubts"][0]


@pytest.mark.parametrize(("text", "cause"), list(zip(MISTAKES, PLAIN.values(), strict=True)))
def test_each_plain_cause_still_fits_the_checks_words(text, cause):
    for language, words in cause.items():
        pattern = ".+".join(map(re.escape, re.split(r"{\d}", words)))
        assert re.fullmatch(pattern, remark_on(text, language)["text"])


ODD_VALUES = [
    "0",
    "3",
    '"x"',
    '"{frist}"',
    '"{youngest}"',
    "true",
    "[]",
    '["a", "a"]',
    "{ cards = 1 }",
    '"\\u0001"',
]
ODD_LINES = [
    "a: 1", "a = b", "a = 1-2", "a = 1,5", "a = 1;", "a = [", "a = {", "a = “b”", "A title",
    "deck = 1", "[with 4]", "[with.2,3]", "[option.a b]", "[option.none]", 'id = "a"', "format = 9",
]  # fmt: skip


def test_no_mistake_stays_english_on_a_german_page():
    texts = [text_with(**{key: value}) for key in VARIANT_KEYS for value in ODD_VALUES]
    texts += [
        text_with(f"[[stage]]\nname = 'A'\n[[stage.deal]]\n{key} = {value}\n{cards}")
        for key in STEP_KEYS
        for value in ODD_VALUES
        for cards in ["cards = 1" * (key != "cards")]
    ]
    texts += [*map(text_with, ODD_LINES), "", '{"name": "Ours"}']
    said = set()
    for text in texts:
        english, german = (editor.review_text(text, language) for language in ("en", "de"))
        remarks = ([each["error"], *each["doubts"]] for each in (english, german))
        said |= {(a["text"], b["text"]) for a, b in zip(*remarks, strict=True) if a}
    assert len(said) > 100
    assert [english for english, german in said if english == german] == []


@pytest.mark.parametrize(
    ("content", "english", "german"),
    [
        (text_with(), "a.toml is one game, not a backup", "a.toml ist ein Spiel und keine"),
        ('{"seats": 4}', "a.toml is not a backup", "a.toml ist keine Sicherung"),
        ("", "a.toml is not a backup", "a.toml ist keine Sicherung"),
        ("\x89PNG\0\0\x01", "a.toml is not a backup", "a.toml ist keine Sicherung"),
        ('{\n"backup_format": 1}', "a.toml, line 1: it is JSON", "a.toml, Zeile 1: Das ist JSON"),
        ("backup_format = 9", "a.toml: it was written by a newer", "a.toml: Das braucht ein neu"),
        (
            f"backup_format = 1\n[profiles.ours]\n{text_with(deck='9')}",
            'a.toml, profile "ours", step 1: 4 players x 3 cards',
            'a.toml, Spiel "ours", Schritt 1: Am Tisch für 4 braucht das 12 Karten',
        ),
    ],
)
def test_a_file_that_cannot_be_restored_is_called_what_it_is(content, english, german):
    with pytest.raises(BackupError) as caught:
        backups.restore_backup(None, "a.toml", base64.b64encode(content.encode()).decode())
    error = described(caught.value)
    assert error["message"].startswith(english)
    assert error["german"].startswith(german)


@pytest.mark.parametrize(
    ("number", "german"),
    [(errno.EBUSY, "Ein anderes Programm benutzt COM3."), (errno.EACCES, "Du darfst COM3 nicht")],
)
def test_trouble_with_the_port_is_told_in_german(number, german):
    assert described(ports._explain("COM3", OSError(number, "")))["german"].startswith(german)
