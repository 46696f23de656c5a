"""The Editor tab. A game's text is all its state: the form shows that text, and changes it."""

import warnings
import zlib
from typing import Any

from cardwheel import files
from cardwheel.device import Client
from cardwheel.errors import CardwheelError, NotUnicodeWarning
from cardwheel.profiles import ProfileError, builtin_games, editing, syntax
from cardwheel.profiles.doubts import doubts
from cardwheel.profiles.names import as_id
from cardwheel.profiles.normalise import normalise_profile
from cardwheel.profiles.positions import KeyPath, line_of
from cardwheel.profiles.source import MAX_FILE_BYTES, game_id
from cardwheel.profiles.starving import starved_steps
from cardwheel.web.ui.calls import Part, from_base64
from cardwheel.web.ui.causes import in_plain_words
from cardwheel.web.ui.consequences import with_stage, without_deserted_piles
from cardwheel.web.ui.games import compiled
from cardwheel.web.ui.sections import sections_of, within
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.game.game import in_language
from cardwheel_fw.game.profile import REFERENCE_SLOTS

part = Part()

Json = dict[str, Any]

_CHANGES = {
    "set": editing.with_value,
    "ensure": editing.with_default,
    "insert": editing.with_entry,
    "stage": with_stage,
    "swap": editing.with_swapped,
    "rename": editing.with_header,
}


class NotText(CardwheelError):
    code = "not_text"


class NameTaken(CardwheelError):
    code = "name_taken"

    def __init__(self, game: Json) -> None:
        super().__init__(f"The machine has a game {game['id']} already.")
        self._game = game

    def details(self) -> dict[str, object]:
        return {"name": self._game["name"], "own": self._game.get("own", False)}


@part.on_laptop
def change_text(text: str, changes: list[list[Any]]) -> str:
    """Each change is [kind, path, value]. All are made, or none."""
    _check_size(text.encode(errors="replace"))
    before = text
    for change in changes:
        match change:
            case [str(kind), [str(), *_] as path, value] if kind in _CHANGES:
                text = _CHANGES[kind](text, tuple(path), value)
            case _:
                raise Invalid("wrong_type", (), "a change is [kind, path, value]")
    return without_deserted_piles(before, text) if changes else text


@part.on_laptop
def review_text(text: str, language: str, slots: int = REFERENCE_SLOTS) -> Json:
    """What the form shows, and what is wrong. It has no `sections` if the text is not TOML."""
    try:
        _check_size(text.encode(errors="replace"))
        typed, mended = syntax.parse(text)
        sections = sections_of(typed)
    except Invalid:
        typed, sections, mended = {}, [], ""

    def place(path: KeyPath, line: int | None) -> Json:
        index, inner = within(path, sections)
        return {"line": line, "section": index, "path": inner}

    def remark(cause: str, path: KeyPath, line: int | None, is_well_formed: bool = True) -> Json:
        rest = _rest_that_starves(path, typed) if is_well_formed else None
        starved_by = rest and place((*rest, "cards"), line_of(rest, mended))
        return {"text": in_plain_words(cause, language), **place(path, line), "rest": starved_by}

    error, doubted = None, []
    try:
        found = doubts(compiled(text, slots=slots))
        doubted = [remark(doubt.text, doubt.path, line_of(doubt.path, mended)) for doubt in found]
    except ProfileError as mistake:
        error = remark(
            mistake.cause, mistake.path, mistake.line, mistake.reason == "not_enough_cards"
        )
    name = sections[0]["keys"].get("name") if sections else None
    return {"sections": sections, "error": error, "doubts": doubted, "id": _id_for(name)}


@part.on_laptop
def line_of_key(text: str, path: list[str | int]) -> int:
    _check_size(text.encode(errors="replace"))
    return line_of(tuple(path), syntax.parse(text)[1])


@part.on_laptop
def read_profile_file(content: str, name: str) -> Json:
    """Takes its bytes in Base64. A file with mistakes opens too, so that they can be mended."""
    data = from_base64(content)
    _check_size(data)
    with warnings.catch_warnings(record=True, action="always", category=NotUnicodeWarning) as said:
        try:
            text = files.decode(data, name)
        except Invalid:
            raise NotText(f"{name} is not a text file, so it is not a game's file.") from None
    return {"text": text, "id": game_id(name, ""), "is_guessed": bool(said)}


@part.on_machine
def put_game(client: Client, text: str, game: str, replace: bool = False) -> Json:
    profile = compiled(text, game, client.hello.slots)
    there = {each["id"]: each for each in [*builtin_games(), *client.games()]}.get(game)
    if there and not replace and not (there.get("own") and client.pull(game) == profile):
        raise NameTaken(there)
    return client.push(profile)


def _rest_that_starves(path: KeyPath, typed: Json) -> KeyPath | None:
    """A remark on missing cards is at a step, at its number of cards, or at a stage's deal."""
    if "deal" not in path[-3:]:
        return None
    steps = starved_steps(normalise_profile(typed) | {"id": "game"})
    return next((rest for step, rest in steps if path in (step, (*step, "cards"), step[:-1])), None)


def _check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Invalid("too_large", (), "it is larger than the limit of 64 KiB")


def _id_for(name: object) -> str:
    """A name with no Latin letter gets a number, which tells it from other such names."""
    english = str(in_language(name, "en") if isinstance(name, dict) and name else name or "game")
    return as_id(english) or f"game-{zlib.crc32(english.encode(errors='replace'))}"
