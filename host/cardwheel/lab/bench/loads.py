"""The most that people may ask a machine to store."""

from pathlib import Path
from typing import Any

from cardwheel.firmware import for_machine, index_file
from cardwheel.profiles import find_game
from cardwheel_fw.contract.ascii_json import dumps
from cardwheel_fw.contract.limits import (
    MAX_OPTIONS,
    MAX_OWN_GAMES,
    MAX_PILES,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SPOTS,
)
from cardwheel_fw.game.size_check import MAX_COMPILED_BYTES, MAX_LISTED_TEXTS
from cardwheel_fw.game.step_check import MAX_STAGES, MAX_STEPS
from cardwheel_fw.store import records

_SEAT_ROWS = 4  # ten seats have no room for more
_PILE_ROWS = 6


def fill_store(flash_dir: Path) -> list[str]:
    """Stores as many games as are allowed, first in the menu, and returns their ids.

    They are small: a file above 512 bytes takes a whole block, and a Pico has too few for that.
    """
    model, folder = for_machine(find_game("go-fish")), flash_dir / "data/games"
    model = {key: model[key] for key in model if key != "then"}  # or no long one would fit beside
    games = [
        {**model, "id": f"a-house-rule-{number}", "name": f"A house rule {number}", "aliases": []}
        for number in range(MAX_OWN_GAMES)
    ]
    folder.mkdir(parents=True)
    for game in games:
        (folder / game["id"]).write_bytes(records.pack("game", game))
    (flash_dir / "data/index").write_bytes(index_file(games))
    return [game["id"] for game in games]


def largest_profile(game_id: str) -> dict[str, Any]:
    """Every step, stage, place, option, player count and byte that is allowed, and rows.

    Small tables take far more RAM than long texts, so it has nearly as many as are allowed.
    """
    players = list(range(1, MAX_PLAYERS + 1))
    spots = [f"s{n}" for n in range(MAX_SPOTS)]
    piles = [f"p{n}" for n in range(MAX_PILES)]
    steps: list[dict[str, Any]] = [
        *({"cards": 1, "spot": spot, "spread": True} for spot in spots[:_SEAT_ROWS]),
        {"cards": 3, "to": piles[:_PILE_ROWS], "spread": True},
        {"cards": 1, "to": piles[_PILE_ROWS:]},
    ]
    steps += [{"cards": 1} for _ in range(MAX_STEPS - len(steps))]
    for step in steps[: MAX_LISTED_TEXTS // MAX_ROUNDS]:
        step["say"] = [{"en": "Q"} for _ in range(MAX_ROUNDS)]
    parts = [steps[first :: MAX_STAGES + 1] for first in range(MAX_STAGES + 1)]
    profile = {
        "id": game_id,
        "name": "The largest",
        "players": players,
        "deck": 108,
        "folds": True,
        "spots": spots,
        "piles": piles,
        "deal": parts[0],
        "stage": [{"name": f"S{n}", "deal": part} for n, part in enumerate(parts[1:], 1)],
        "first_hand": {"deck": 107},
        "option": [
            {
                "id": f"o{n}",
                "name": f"O{n}",
                "set": {"deck": 100 + n},
                "with": [{"for": [n, n + 1], "set": {}} for n in players[::2]],
            }
            for n in range(MAX_OPTIONS)
        ],
    }
    for step in steps:
        step.setdefault("say", "Q")
    short_hints = [step for step in steps if step["say"] == "Q"]
    for n in range(MAX_COMPILED_BYTES - len(dumps(profile))):
        short_hints[n % len(short_hints)]["say"] += "x"
    return profile
