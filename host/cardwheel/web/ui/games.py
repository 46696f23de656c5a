"""The Games tab: what there is to play, how it is dealt, and dealing it."""

import contextlib
import dataclasses
from functools import lru_cache
from typing import Any

from cardwheel import firmware
from cardwheel.device import Client, Status
from cardwheel.profiles import ProfileError, builtin_games, compile_profile, find_game
from cardwheel.profiles.preview import preview
from cardwheel.profiles.template import builtin_source
from cardwheel.profiles.writing import profile_text
from cardwheel.web.ui.calls import Part
from cardwheel_fw.contract.limits import MAX_DECK, MAX_ROUNDS, check_id
from cardwheel_fw.game.game import Game, option_ids
from cardwheel_fw.game.layout_check import check_layout

part = Part()

_LISTED_KEYS = ("id", "name", "aliases", "players", "deck")


@lru_cache(maxsize=32)
def compiled(text: str, game_id: str = "game", slots: int = MAX_DECK) -> dict[str, Any]:
    # Half an emoji is no UTF-8, and becomes a question mark.
    return compile_profile(text.encode(errors="replace"), f"{check_id(game_id)}.toml", slots)


@part.watch
def menu(client: Client) -> dict[str, Any]:
    return client.menu()


@part.on_laptop
def list_builtin_games() -> list[dict[str, Any]]:
    return [{key: game.get(key, []) for key in _LISTED_KEYS} for game in builtin_games()]


@part.on_machine
def list_own_games(client: Client) -> list[dict[str, Any]]:
    return [game for game in client.games() if game["own"]]


@part.on_laptop
def builtin_text(game: str) -> str:
    return builtin_source(find_game(game)["id"])


@part.on_machine
def own_text(client: Client, game: str, remembered: str = "") -> str:
    """The machine keeps no comments, so the text that was sent is better while it still fits."""
    stored = client.pull(game)
    with contextlib.suppress(ProfileError):
        if compiled(remembered, game) == stored:
            return remembered
    return profile_text(stored)


@part.on_laptop
def preview_deal(
    text: str,
    players: int,
    option: str,
    hand: int,
    language: str,
    layouts: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """Of the case that is nearest to the one asked for, since the text may have changed since.

    `layouts` are the machine's, by their number of chairs.
    """
    profile = compiled(text)
    players = min(profile["players"], key=lambda count: abs(count - players))
    option = option if option in option_ids(profile) else ""
    last_hand = len(Game(profile, players, option).rounds) or MAX_ROUNDS
    number = max(1, min(hand, last_hand))
    saved = (layouts or {}).get(str(players))
    layout = check_layout(players, saved) if saved else None
    shown = preview(
        profile, players, option=option, number=number, language=language, saved_layout=layout
    )
    return dataclasses.asdict(shown) | {
        "player_counts": profile["players"],
        "has_own_seats": bool(layout),
    }


@part.on_machine
def hide_game(client: Client, game: str, hidden: bool) -> dict[str, Any]:
    return client.menu(hide=[game]) if hidden else client.menu(show=[game])


@part.on_machine
def remove_game(client: Client, game: str) -> dict[str, Any]:
    return client.remove(game)


@part.on_machine
def deal_game(client: Client, game: str, own: bool, players: int, option: str) -> Status:
    """The table stays as it is if so many are in. Otherwise it gets a chair for each."""
    before = client.status()
    table = before.table
    chairs = table.chairs if table.chairs - len(table.out) == players else players
    if chairs == players == table.chairs and table.out:
        client.table(back_in=table.out)
    # A built-in game is sent along, so it deals as the page has shown it.
    which = game if own else firmware.for_machine(find_game(game))
    return client.start(which, chairs, option=option, go_on="table" in before.raw)
