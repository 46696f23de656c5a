"""`cardwheel games`."""

from typing import TYPE_CHECKING, Any

import click

from cardwheel.cli.choosing import complete_game, counts_in_brief
from cardwheel.cli.context import Context, has_evenings, pass_context, require_evenings
from cardwheel.cli.own_games import remember_games
from cardwheel.cli.terminal import echo, plain
from cardwheel_fw.contract.limits import MAX_PLAYERS
from cardwheel_fw.game.game import Game, in_language, option_ids

if TYPE_CHECKING:
    from cardwheel.device import Client


@click.command()
@click.option(
    "-n",
    "--players",
    type=click.IntRange(1, MAX_PLAYERS),
    metavar="N",
    help="Only games for so many, with the deck that they need.",
)
@click.option(
    "--hide",
    multiple=True,
    metavar="GAME",
    shell_complete=complete_game,
    help="Take it off the panel's list.",
)
@click.option(
    "--show",
    multiple=True,
    metavar="GAME",
    shell_complete=complete_game,
    help="Put it back on the panel's list.",
)
@pass_context
def games(
    context: Context, players: int | None, hide: tuple[str, ...], show: tuple[str, ...]
) -> None:
    """List the machine's games, or the built-in ones if none is plugged in.

    \b
    Examples:
      cardwheel games --players 5
      cardwheel games --hide skat --hide wizard
    """
    from cardwheel.profiles.catalog import builtin_summaries

    with context.connect() if hide or show else context.connect_if_present() as client:
        listed = client.games() if client else builtin_summaries()
        hidden = _hidden(client, listed, hide, show) if client else []
        shown = _for_players(client, listed, players) if players else listed
    if client:
        remember_games(context, listed)
    rows = [
        {
            "id": game["id"],
            "name": in_language(game["name"], "en"),
            "players": game["players"],
            "deck": game["deck"],
            "options": game.get("options") or option_ids(game),
            "own": game.get("own", False),
            "overrides": game.get("overrides", False),
            "hidden": game["id"] in hidden,
        }
        for game in sorted(shown, key=lambda game: game["id"])
    ]

    def for_people() -> None:
        # Plain columns: importing rich would double this command's time.
        lines = [("Id", "Game", "Players", "Deck", "", "Options")]
        for row in rows:
            source = (
                "yours, overrides" if row["overrides"] else "yours" if row["own"] else "built in"
            )
            source += ", hidden" if row["hidden"] else ""
            counts = counts_in_brief(row["players"])
            name, options = plain(row["name"]), plain(", ".join(row["options"]))
            lines.append((row["id"], name, counts, str(row["deck"]), source, options))
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for number, line in enumerate(lines):
            text = "  ".join(map(str.ljust, line, widths)).rstrip()
            echo(text, bold=not number)

    summary = f"Hidden on the panel: {', '.join(hidden) or 'none'}."
    context.print(rows, (lambda: echo(summary)) if hide or show else for_people)


def _for_players(
    client: "Client | None", listed: list[dict[str, Any]], players: int
) -> list[dict[str, Any]]:
    """The list has only a game's usual deck, so the one for these players is in its profile."""
    from cardwheel.profiles import builtin_games

    builtin = {profile["id"]: profile for profile in builtin_games()}

    def profile_of(game: dict[str, Any]) -> dict[str, Any]:
        # Fetching them all would take a board many seconds. Other firmware may have other games.
        ours = builtin.get(game["id"], {})
        is_ours = not game.get("own") and all(ours.get(k) == game[k] for k in ("players", "deck"))
        return client.pull(game["id"]) if client and not is_ours else ours

    return [
        game | {"deck": Game(profile_of(game), players).deck}
        for game in listed
        if players in game["players"]
    ]


def _hidden(
    client: "Client", listed: list[dict[str, Any]], hide: tuple[str, ...], show: tuple[str, ...]
) -> list[str]:
    """After these changes."""
    from cardwheel.profiles import find_game

    now = client.status()
    if hide or show:
        require_evenings(now, "hiding games")
    hidden: list[str] = client.menu()["hidden"] if has_evenings(now) else []
    to_hide = {find_game(name, listed)["id"] for name in hide}
    # A hidden game may have been removed since.
    to_show = {name if name in hidden else find_game(name, listed)["id"] for name in show}
    if both := to_hide & to_show:
        raise click.UsageError(f"Give --hide or --show for {min(both)}, not both.")
    if hide or show:
        hidden = client.menu(hide=sorted(to_hide), show=sorted(to_show))["hidden"]
    return hidden
