"""The requests that begin a job. Their code is borrowed, like that of the two other kinds."""

import asyncio

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.checks import whole_number
from cardwheel_fw.contract.kinds import flag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.dealer.commands import Dealer
    from cardwheel_fw.store.data import Store

    from .library import Library

_ABOUT_GAMES = ("games", "push", "pull", "remove")


class Errands:
    def __init__(self, dealer: "Dealer", store: "Store") -> None:
        self._dealer = dealer
        self._store = store

    def handler_for(self, method: str) -> "Any":
        """The other requests stay out of RAM, which is fullest when a deal starts."""
        if hasattr(self, method):
            return getattr(self, method)
        if method in _ABOUT_GAMES:
            return getattr(self._library(), method)
        with Borrowing():
            from .enquiries import Enquiries

        return getattr(Enquiries(self._dealer, self._store), method)

    async def start(self, params: "Json") -> None:
        if "profile" in params:
            profile = await self._library().checked(params["profile"])
        else:
            profile = await self._library().pull({"game": params.get("game")})
        if Borrowing.is_tight:  # the code that begins a hand and finds its places is large
            profile = self._shared(profile)
            self._store.make_room(True)
            await asyncio.sleep_ms(0)
        choices = params.get("order"), params.get("dealer"), params.get("round")
        option = params.get("option")
        goes_on, is_new = (flag((), name, params.get(name, False)) for name in ("go_on", "new"))
        self._dealer.starter().start(profile, params["players"], *choices, goes_on, is_new, option)

    async def shuffle(self, params: "Json") -> None:
        if params:
            self._dealer.starter().quick_deal(params.get("players", 0), params.get("cards", 0))
        else:
            self._dealer.starter().shuffle()

    async def next(self, params: "Json") -> None:
        self._dealer.starter().next(params.get("what"), params.get("dealer"), params.get("round"))

    async def empty(self, params: "Json") -> None:
        self._dealer.starter().empty(flag((), "every_slot", params.get("every_slot", False)))

    async def point(self, params: "Json") -> None:
        angle = params.get("angle")
        self._dealer.point(None if angle is None else whole_number((), "angle", angle, 0, 359))

    async def test_throw(self, params: "Json") -> None:
        self._dealer.starter().test_throw(params["angle"], params["throw_mm"])

    async def self_test(self, _params: "Json") -> None:
        self._dealer.starter().self_test()

    async def calibrate(self, _params: "Json") -> None:
        self._dealer.starter().calibrate()

    async def rig(self, params: "Json") -> None:
        self._dealer.starter().rig(params)

    def _shared(self, profile: "Json") -> "Json":
        """So that the game in play is not in RAM twice."""
        evening = self._dealer.state.evening
        return evening.profile if evening and evening.profile == profile else profile

    def _library(self) -> "Library":
        with Borrowing():
            from .library import Library

        return Library(self._dealer, self._store)
