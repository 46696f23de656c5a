"""How much of anything there may be, and what a game's id looks like."""

from .checks import Invalid, quoted

MAX_PILES = 12
MAX_SPOTS = 6
MAX_OPTIONS = 8
MAX_PLAYERS = 10
MAX_ROUNDS = 64
MAX_DECK = 324  # six packs with their jokers
MAX_SLOTS = 250  # the largest wheel that a wiring file may describe
MAX_ID_CHARS = 32
MAX_OWN_GAMES = 200
MAX_NAME_CHARS = 16  # of a chair
MAX_POINTS = 99_999  # in one hand
MAX_SCORED_HANDS = 80  # so that a sheet fits one line of the link
LONG_JSON_BYTES = 2048  # a small board makes room for a longer text, and takes it in parts

NO_OPTION = "none"  # what people type for the usual rules, so no option has this id
_ID_CHARS = "abcdefghijklmnopqrstuvwxyz0123456789-"


def check_id(game_id: object) -> str:
    """An id becomes a file's name, so it has nothing that a path could use."""
    if (
        not isinstance(game_id, str)
        or not 0 < len(game_id) <= MAX_ID_CHARS
        or any(char not in _ID_CHARS for char in game_id)
        or game_id[0] == "-"
    ):
        cause = f"an id is 1 to {MAX_ID_CHARS} of a-z, 0-9 and hyphens, not {quoted(game_id)}"
        raise Invalid("bad_id", (), cause)
    return game_id
