"""The machine as a Python object, with a method for each request."""

from collections.abc import Mapping, Sequence

from cardwheel.device.connection import Connection
from cardwheel.device.errors import ConnectionFailed, FirmwareLacks, Refused
from cardwheel.device.newer_rules import blaming_old_firmware
from cardwheel.device.status import Findings, Json, Scores, Status, from_json
from cardwheel_fw.contract.checks import Invalid
from cardwheel_fw.contract.limits import check_id
from cardwheel_fw.contract.methods import IMPLIED_SETTINGS


class Client(Connection):
    """Calls return as soon as the machine has taken them on; `wait` follows the work.

    Every method raises `Refused` if the machine declines, and `ConnectionFailed` if it is lost.
    """

    def start(
        self,
        game: Json | str,
        players: int,
        *,
        order: str | None = None,
        dealer: int | str | None = None,
        round: int | None = None,
        go_on: bool = False,
        new: bool = False,
        option: str | None = None,
    ) -> Status:
        """Deals a compiled profile, or the machine's game of this id, at so many chairs.

        The last seat deals round 1, unless `dealer` is another seat or "random". With `go_on`, a
        game of rounds is taken up where it was left. `new` also begins a new score sheet.
        `option` is a house rule's id, or "" for none. Without it, the game keeps the one it had.
        """
        if option is not None and not self.knows_options():
            if option:
                game_id = game if isinstance(game, str) else game.get("id", "")
                raise FirmwareLacks(game_id, f'the option "{option}"')
            option = None
        which = {"game": game} if isinstance(game, str) else {"profile": game}
        choices = {"order": order, "dealer": dealer, "round": round, "option": option}
        with blaming_old_firmware(game, self.hello.slots, self.knows_options):
            return self._act(
                "start", **which, players=players, **choices, go_on=go_on or None, new=new or None
            )

    def shuffle(self, *, players: int | None = None, cards: int | None = None) -> Status:
        """Shuffles whatever is in the tray into the catch tray, after `cards` to each player."""
        return self._act("shuffle", players=players, cards=cards)

    def answer(self, value: int | str | None = None, *, prompt: int | None = None) -> Status:
        """Answers the open prompt, by default as it suggests. `prompt` is the id that is meant.

        A question for a seat also takes "random".
        """
        return self._act("answer", value=value, prompt=prompt)

    def next(
        self, what: str | None = None, *, dealer: int | str | None = None, round: int | None = None
    ) -> Status:
        """The cards that are owed, else the next stage, else the next hand.

        Or "stage", "again", "skip", "hand", "redeal", "reshuffle", "extra" or "return_pack".
        """
        return self._act("next", what=what, dealer=dealer, round=round)

    def stop(self) -> Status:
        return self._act("stop")

    def back(self) -> Status:
        """As the Stop button: one question back, or else a stop that takes a stray press back."""
        return self._act("back")

    def table(
        self,
        *,
        chairs: int | None = None,
        out: Sequence[int] = (),
        back_in: Sequence[int] = (),
        fold: Sequence[int] = (),
        unfold: Sequence[int] = (),
        names: Mapping[int, str] | None = None,
    ) -> Status:
        """Chairs count from the next hand, and folds for this one. An empty name removes it."""
        seats = {"out": out, "in": back_in, "fold": fold, "unfold": unfold}
        changes = {key: list(numbers) for key, numbers in seats.items() if numbers}
        named = {str(chair): name for chair, name in names.items()} if names else None
        return self._act("table", chairs=chairs, names=named, **changes)

    def score(self, points: Mapping[int, int] | None = None, *, undo: bool = False) -> Scores:
        """The score sheet, after adding one hand's points by chair, or striking out the last."""
        params: Json = {"undo": True} if undo else {}
        if points is not None:
            params["add"] = {str(chair): each for chair, each in points.items()}
        return Scores.parse(self._link.call("score", params))

    def menu(
        self,
        *,
        players: int | None = None,
        hide: Sequence[str] = (),
        show: Sequence[str] = (),
        options: Mapping[str, str | None] | None = None,
    ) -> Json:
        """The panel lists the games for `players`, or for any number at 0, less the `hidden`.

        `options` has the house rule that each game is dealt by, with None for its usual rules.
        """
        changes: Json = {"players": players, "hide": list(hide) or None, "show": list(show) or None}
        if options and self.knows_options():
            changes["options"] = dict(options)
        elif chosen := [(game, option) for game, option in (options or {}).items() if option]:
            raise FirmwareLacks(chosen[0][0], f'the option "{chosen[0][1]}"')
        return dict(self._link.call("menu", {k: v for k, v in changes.items() if v is not None}))

    def knows_options(self) -> bool:
        """House rules came to the firmware together with spots, large decks and shoes."""
        try:
            return "options" in self.menu()
        except Refused as refusal:
            if refusal.code != "unknown_method":  # firmware 0.1 has no menu
                raise
            return False

    def resume(self) -> Status:
        return self._act("resume")

    def empty(self, *, every_slot: bool = False) -> Status:
        return self._act("empty", every_slot=every_slot)

    def point(self, angle_deg: int | None) -> Status:
        """Turns the turret clockwise from the catch tray, or with None back to the panel."""
        return self._act("point", angle=angle_deg)

    def test_throw(self, angle_deg: int, throw_mm: int) -> Status:
        return self._act("test_throw", angle=angle_deg, throw_mm=throw_mm)

    def self_test(self) -> Status:
        """Its results arrive in `Status.checks`."""
        return self._act("self_test")

    def calibrate(self) -> Status:
        """Ends the hand. A person must answer its prompts. A failed part is in `Status.checks`."""
        return self._act("calibrate")

    def calibration(self) -> Json | None:
        """What the machine has measured of itself, or None if it has not been calibrated."""
        try:
            found: Json | None = self._link.call("calibration", {})["calibration"]
        except Refused as refusal:
            if refusal.code != "unknown_method":  # firmware 0.1 has none
                raise
            return None
        return found

    def set_calibration(self, calibration: Json | None) -> None:
        """None makes the machine run cautiously again."""
        self._when_still("set_calibration", {"calibration": calibration})

    def rig(
        self,
        part: str,
        cards: int,
        *,
        throw_mm: int | None = None,
        pace_ms: int | None = None,
        force: bool = False,
    ) -> Status:
        """Runs cards through a "feeder" or an "exit" on a stand, once its prompt is answered."""
        options = {"throw_mm": throw_mm, "pace_ms": pace_ms, "force": force}
        given = {name: value for name, value in options.items() if value is not None}
        # A board that has just started may still be looking for its wheel.
        self._when_still("rig", {"part": part, "cards": cards, **given})
        return self.status()

    def rig_findings(self) -> Findings | None:
        """Those of the last `rig` since the board started."""
        found = self._link.call("rig_findings", {})["findings"]
        return from_json(Findings, found) if found else None

    def settings(self, change: dict[str, str] | None = None) -> dict[str, str]:
        """All settings, after any change."""
        stated = dict(self._link.call("settings", {"change": change} if change else {}))
        return (IMPLIED_SETTINGS if self.knows_options() else {}) | stated

    def seats(self) -> dict[int, Json]:
        """The saved layouts by player count: {"seats": [[deg, mm], ...], "piles": [...]}."""
        return {int(count): layout for count, layout in self._link.call("seats", {}).items()}

    def set_seats(self, players: int, layout: Json | None) -> None:
        """None spaces the seats evenly again."""
        self._link.call("seats", {"players": players, "layout": layout})

    def games(self) -> list[Json]:
        """Each has id, name, players, deck, aliases, and whether it is `own` and `overrides`.

        A game with house rules has their ids as `options`.
        """
        games: list[Json] = []
        while True:
            page = self._link.call("games", {"skip": len(games)})
            games += page["games"]
            if not page["more"]:
                return [{**game, "id": _checked_id(game["id"])} for game in games]

    def push(self, profile: Json) -> Json:
        """Stores a compiled profile. It is in flash when this returns."""
        with blaming_old_firmware(profile, self.hello.slots, self.knows_options):
            return self._when_still("push", {"profile": profile})

    def pull(self, game_id: str) -> Json:
        return {**self._link.call("pull", {"game": game_id}), "id": game_id}

    def remove(self, game_id: str) -> Json:
        return self._when_still("remove", {"game": game_id})

    def log(self) -> list[Json]:
        """Recent jobs and faults, oldest first."""
        result = self._link.call("log", {})
        return [dict(zip(result["columns"], row, strict=False)) for row in result["rows"]]

    def diagnosis(self) -> Json:
        """The `board`, its `interpreter` in words, the `wiring` in use and the last `crash`.

        `micropython` is that one's version, or None in a simulator that runs on CPython.
        """
        facts = dict(self._link.call("diagnosis", {}))
        version = facts.get("micropython")
        if facts.get("interpreter") == "cpython":
            return facts | {"interpreter": f"CPython {version}", "micropython": None}
        return facts | {"interpreter": f"MicroPython {version}"}

    def sample(self, shuffles: int) -> tuple[list[list[int]], list[int]]:
        """Up to 20 orders of 52 cards drawn by the board, and how often each raw byte came."""
        result = self._when_still("sample", {"shuffles": shuffles})
        return [list(bytes.fromhex(order)) for order in result["orders"]], result["byte_counts"]


def _checked_id(game_id: object) -> str:
    """An id may become a file's name on this computer too."""
    try:
        return check_id(game_id)
    except Invalid as error:
        raise ConnectionFailed("bad_reply", f"The machine lists a strange game: {error}.") from None
