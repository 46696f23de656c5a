"""Mistakes and refusals in the page's words. The checks have only English, so it goes by that."""

import re
import tomllib
from pathlib import Path
from typing import Any

from cardwheel.errors import CardwheelError

_TABLES = tomllib.loads(Path(__file__).with_name("causes.toml").read_text("utf-8"))
PLAIN: dict[str, dict[str, str]] = _TABLES["plain"]
GERMAN: dict[str, str] = _TABLES["german"]

_FOR_CASE = {
    r"with the option (\S+), ": {
        "en": "With the house rule {0}: ",
        "de": "Mit der Hausregel {0}: ",
    },
    r"in the first hand, ": {"en": "In the first hand: ", "de": "Im ersten Spiel: "},
}
_GERMAN_PLACES = {
    "line": "Zeile", "profile": "Spiel", "stage": "Phase", "step": "Schritt", "seat": "Platz",
    "pile": "Stapel",
}  # fmt: skip


def in_plain_words(cause: str, language: str) -> str:
    """A cause that causes.toml lacks stays English."""
    language = "de" if language == "de" else "en"
    for pattern, words in _FOR_CASE.items():
        if found := re.match(pattern, cause):
            rest = in_plain_words(cause[found.end() :], language)
            return words[language].format(*found.groups()) + rest
    for pattern, words in PLAIN.items():
        if found := re.match(pattern, cause):
            return words[language].format(*found.groups())
    for pattern, german in GERMAN.items() if language == "de" else ():
        if found := re.match(pattern, cause):
            meant = re.search(r" Did you mean (.*)\?$", cause)
            return german.format(*found.groups()) + (f" Meinst du {meant[1]}?" if meant else "")
    return cause[:1].upper() + cause[1:] + ("" if cause.endswith((".", "?")) else ".")


def place_in_german(place: str) -> str:
    """Such as 'profile "pairs", step 1'. The file's own keys stay."""
    return re.sub(r'(?<!\S)\w+(?= [\d"])', lambda w: _GERMAN_PLACES.get(w[0], w[0]), place)


def described(error: CardwheelError) -> dict[str, Any]:
    """In both languages, since each tab has its own while there is no machine."""
    message = str(error)
    german = in_plain_words(message, "de")
    return {"code": error.code, "message": message, "german": german, **error.details()}
