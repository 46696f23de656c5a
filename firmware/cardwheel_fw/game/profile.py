"""Checks a compiled profile, on the host. link/library.py runs these checks on the device."""

from cardwheel_fw.contract.checks import Invalid

from .cases import checking_cases
from .form_check import tables_of
from .key_check import check_keys
from .key_paths import place_in_words
from .playable import check_playable
from .room_check import check_room
from .size_check import check_size
from .step_check import check_steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json

    from .form_check import Table
    from .game import Game

REFERENCE_SLOTS = 112


def check_profile(profile: "Any", slots: int = REFERENCE_SLOTS) -> "Json":
    """Returns the profile if it deals in every case that it allows. Raises Invalid if not."""
    fitting: set[object] = set()

    def check(game: "Game") -> None:
        check_playable(game, slots, fitting)
        check_room(game)

    try:
        tables = well_formed_tables(profile)
        check_size(profile)
        for _ in checking_cases(profile, tables, check):
            pass
    except Invalid as error:
        error.where = place_in_words(error.path)
        raise
    checked: Json = profile
    return checked


def well_formed_tables(profile: object) -> "list[Table]":
    """Raises Invalid if any value is wrong by itself."""
    tables = tables_of(profile)
    check_keys(tables)
    check_steps(tables)
    return tables
