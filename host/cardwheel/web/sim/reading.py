"""What the screen asks for before Deal is pressed. No status tells of that."""

import contextlib
import re
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from cardwheel.sim.machine import Machine
from cardwheel.sim.people.view import Kind, View, view_of
from cardwheel.web.hosting import catalogues
from cardwheel.web.sim.stored import Stored, Text
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.game.game import Game, in_language

_STEADY_US = 100_000  # a picture arrives in strips
_LOADS = ("load_other", "load_played", "load_part", "load_deck", "load_any")
_NO_LOADS = ("text.from_shoe", "text.load_nothing", "text.load_later", "pack.loading")


@dataclass(frozen=True)
class Proposal:
    game: Game
    code: str | None  # of the prompt whose words it has; None if nothing is to be loaded
    cards: int


class Reading:
    def __init__(self, machine: Machine, stored: Stored) -> None:
        self._machine = machine
        self._stored = stored
        self._seen_at_us = -1
        self._view = View(Kind.DARK)
        self._read_view: View | None = None
        self._title = ""
        self._pages: dict[int, str] = {}
        self.proposal: Proposal | None = None
        self.offers_test_throw = False

    def forget(self) -> None:
        self.proposal, self.offers_test_throw, self._read_view = None, False, None

    def view(self) -> View:
        """The last picture that has stood still."""
        if not self._machine.chip.powered:
            self._view, self._seen_at_us = View(Kind.DARK), -1
        elif self._is_steady() and self._seen_at_us != self._machine.display.changed_at_us:
            self._seen_at_us = self._machine.display.changed_at_us
            self._view = view_of(self._machine.display.columns())
        return self._view

    def glance(self) -> None:
        if self._is_steady() and (view := self.view()) is not self._read_view:
            self._read_view = view
            self._read(view)

    def _is_steady(self) -> bool:
        return self._machine.display.changed_at_us < self._machine.clock.now_us - _STEADY_US

    def _read(self, view: View) -> None:
        if view.kind in (Kind.MENU, Kind.PICKER) and not self._find("title.games", view.title):
            self._pages = {}
            return  # such as who deals, or which rules: the game is still the same
        if view.title != self._title or self._pages.get(view.page, view.body) != view.body:
            self._title, self._pages = view.title, {}
        self._pages[view.page] = view.body
        text = " ".join(self._pages[page] for page in sorted(self._pages))
        self.offers_test_throw = bool(self._find("text.try_it", text))
        game = self._game(view.title, text) if view.kind == Kind.NOTICE else None
        self.proposal = self._proposal(game, text) if game else None

    def _game(self, title: str, text: str) -> Game | None:
        """A long name is clipped, or goes on below the title."""
        if not (corner := self._find("text.players", title, "$")):
            return None
        language = self._stored.language()
        name = _plain(title)[: corner.start()].strip()
        shown_name = name + _plain(text)

        def likeness(profile_name: Text) -> tuple[bool, int]:
            wanted = _plain(in_language(profile_name, language))
            return wanted == name, len(list(takewhile(bool, map(str.__eq__, wanted, shown_name))))

        profile = self._stored.profile_by_name(likeness)
        options = {_plain(in_language(o["name"], language)): o for o in profile.get("option", ())}
        shown = max((n for n in options if n in _plain(text)), key=len, default=None)
        with contextlib.suppress(Invalid):
            players = int(corner.groupdict().get("players", 1))
            return Game(profile, players, options[shown]["id"] if shown else "")
        return None

    def _proposal(self, game: Game, text: str) -> Proposal:
        if any(self._find(key, text) for key in _NO_LOADS):
            return Proposal(game, None, 0)
        for code in _LOADS:
            if found := self._find(f"prompt.{code}", text):
                return Proposal(game, code, int(found.groupdict().get("cards", 1)))
        return Proposal(game, "load_deck", game.deck)  # the words are on a page yet to come

    def _find(self, key: str, text: str, end: str = "") -> re.Match[str] | None:
        patterns = _patterns(self._stored.language(), key)
        return next(filter(None, (re.search(p + end, _plain(text)) for p in patterns)), None)


def _plain(text: str) -> str:
    """Letters and digits, since lines break anywhere. Two numbers keep a space between them."""
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    return re.sub(r"(?<!\d) | (?!\d)", "", words)


@cache
def _patterns(language: str, key: str) -> list[str]:
    """For the plural and the singular."""
    entries = catalogues()[language]
    forms = [re.split(r"\{(\w+)\}", entries[k]) for k in (key, f"{key}/one") if k in entries]
    return [
        "".join(rf"(?P<{part}>\d+)" if at % 2 else _plain(part) for at, part in enumerate(form))
        for form in forms
    ]
