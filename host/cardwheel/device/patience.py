"""How long the slowest board may take over a profile. It reads nothing meanwhile."""

from cardwheel.device.status import Json
from cardwheel_fw.contract.ascii_json import dumps
from cardwheel_fw.contract.checks import Invalid

# More than an emulated first-generation Pico takes.
_BYTE_S = 0.001
_CASE_S = 0.04
_STEP_S = 0.005
_STEP_AND_HAND_SIZE_S = 0.001


def checking_s(profile: Json) -> float:
    """A profile that is not well formed is soon refused."""
    from cardwheel_fw.game.cases import cases_of
    from cardwheel_fw.game.game import Game
    from cardwheel_fw.game.playable import located_steps
    from cardwheel_fw.game.profile import well_formed_tables

    try:
        well_formed_tables(profile)
    except Invalid:
        return 0
    games = (Game(profile, *case) for case in cases_of(profile))
    return len(dumps(profile)) * _BYTE_S + sum(
        _CASE_S
        + len(located_steps(game)) * (_STEP_S + len(set(game.rounds)) * _STEP_AND_HAND_SIZE_S)
        for game in games
    )
