"""The requests that list, check, store and remove games.

Long work lets the other tasks run in between, so the dealer is asked again before anything is
written.
"""

import asyncio

from cardwheel_fw.borrowing import Borrowing, borrowed
from cardwheel_fw.contract.checks import Invalid, quoted, whole_number
from cardwheel_fw.contract.limits import check_id
from cardwheel_fw.contract.methods import Declined
from cardwheel_fw.store.files import is_long
from cardwheel_fw.store.games import OWN_DIR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.dealer.commands import Dealer
    from cardwheel_fw.store.data import Store
    from cardwheel_fw.store.games import Games

_PAGE_BYTES = 1000  # few enough to encode between two cards
_KEYS_BYTES = 80  # what a game's entry has more than its line in the index
_LINES_PER_TURN = 4


class Library:
    def __init__(self, dealer: "Dealer", store: "Store") -> None:
        self._dealer = dealer
        self._store = store
        self._games = store.games

    async def games(self, params: "Json") -> "Json":
        skip = whole_number((), "skip", params.get("skip", 0), 0, 9999)
        with Borrowing():
            from cardwheel_fw.store.index import describe
            from cardwheel_fw.store.listing import entries

        page: list[Json] = []
        size = 0
        for number, (_, which, _, line) in enumerate(entries(self._games.index_paths)):
            if number >= skip or number % _LINES_PER_TURN == 0:
                await asyncio.sleep_ms(0)
            if number < skip:
                continue
            size += len(line) + _KEYS_BYTES
            if page and size > _PAGE_BYTES:
                return {"games": page, "more": True}
            game = describe(line)
            game["own"] = which == 0
            game["overrides"] = game["own"] and self._games.is_builtin(game["id"])
            page.append(game)
        return {"games": page, "more": False}

    async def checked(self, profile: "Any") -> "Json":
        """As game/profile.py, but with one part in RAM at a time, and without the room check.

        That would take a board minutes, and is made for the real seats when a hand begins.
        """
        try:
            tables = borrowed(".game.form_check", "tables_of")(profile)
            for check in ((".game.key_check", "check_keys"), (".game.step_check", "check_steps")):
                await asyncio.sleep_ms(0)
                borrowed(*check)(tables)
            await asyncio.sleep_ms(0)
            borrowed(".game.size_check", "check_size")(profile)
            with Borrowing():
                from cardwheel_fw.game.cases import checking_cases
                from cardwheel_fw.game.playable import check_playable

            slots = self._dealer.slots
            fitting: set[object] = set()
            for _ in checking_cases(profile, tables, lambda g: check_playable(g, slots, fitting)):
                await asyncio.sleep_ms(0)
        except Invalid as error:
            error.where = borrowed(".game.key_paths", "place_in_words")(error.path)
            raise
        checked: Json = profile
        return checked

    async def pull(self, params: "Json") -> "Json":
        game_id, is_busy = check_id(params["game"]), self._dealer.is_busy()
        try:
            if is_busy or not (Borrowing.is_tight and is_long(OWN_DIR + "/" + game_id)):
                return self._stored(game_id)
        except MemoryError:
            if is_busy:
                raise
        await self._make_room()
        return self._stored(game_id)

    async def push(self, params: "Json") -> "Json":
        await self._make_room()
        profile = await self.checked(params["profile"])
        self._dealer.require_stillness()
        games, game_id = self._games, profile["id"]
        replaces = (
            "own" if games.is_own(game_id) else "builtin" if games.is_builtin(game_id) else None
        )
        change(games, game_id, profile)
        return {"game": game_id, "replaces": replaces}

    async def remove(self, params: "Json") -> "Json":
        games, game_id = self._games, check_id(params["game"])
        if not games.is_own(game_id):
            cause = "you have no game " + quoted(game_id) + " on the machine"
            raise Declined("unknown_game", cause)
        change(games, game_id, None)
        return {"game": game_id, "builtin_is_back": games.is_builtin(game_id)}

    def _stored(self, game_id: str) -> "Json":
        profile = self._games.load(game_id)
        if not profile:
            raise Declined("unknown_game", "the machine has no game " + quoted(game_id))
        return profile

    async def _make_room(self) -> None:
        """The server ends this when it has its answer."""
        self._store.make_room(True)
        await asyncio.sleep_ms(0)


def change(games: "Games", game_id: str, profile: "Json | None") -> None:
    try:
        games.change(game_id, profile)
    except OSError:
        raise Declined("flash_full", "the machine's memory is full, so nothing was changed")
