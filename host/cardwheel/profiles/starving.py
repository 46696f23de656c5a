"""Which steps get no cards, because an earlier one deals the rest."""

from collections.abc import Iterator
from typing import Any

from cardwheel.profiles.positions import KeyPath
from cardwheel_fw.game.cases import cases_of
from cardwheel_fw.game.form_check import tables_of
from cardwheel_fw.game.game import Game, tables_for
from cardwheel_fw.game.playable import located_steps


def starved_steps(profile: dict[str, Any]) -> Iterator[tuple[KeyPath, KeyPath]]:
    """The paths of such a step and of the earlier one. The profile need only be well formed."""
    tables = tables_of(profile)
    for case in cases_of(profile):
        used = tables_for(profile, *case)
        sources = {key: path for t in used for path, keys in tables if keys is t for key in keys}
        rest: KeyPath = ()
        for own, step in located_steps(Game(profile, *case)):
            path = (*sources[str(own[0])], *own)
            if "load" in step or own[-1] == "if_short":
                rest = ()
            elif rest:
                yield path, rest
            elif step["cards"] == "rest":
                rest = path
