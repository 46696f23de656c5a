"""Checks a profile's [score] table."""

from cardwheel_fw.contract.checks import Invalid, mapping, whole_number
from cardwheel_fw.contract.kinds import items, one_of
from cardwheel_fw.contract.limits import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.contract.checks import KeyPath

SCORE_KEYS = ("target", "wins", "teams", "step")
MAX_TARGET_POINTS = 99999
MAX_STEP_POINTS = 1000


def check_score(path: "KeyPath", value: object) -> None:
    score = mapping(path, "score", value, SCORE_KEYS)
    whole_number(path + ("target",), "target", score.get("target", 1), 1, MAX_TARGET_POINTS)
    one_of(path + ("wins",), "wins", score.get("wins", "most"), ("most", "fewest"))
    whole_number(path + ("step",), "step", score.get("step", 1), 1, MAX_STEP_POINTS)
    if "teams" in score:
        _check_teams(path + ("teams",), score["teams"])


def _check_teams(path: "KeyPath", teams: object) -> None:
    if not isinstance(teams, list) or not all(isinstance(team, list) for team in teams):
        cause = "teams needs a list of seats for each team, as in [[1, 3], [2, 4]]"
        raise Invalid("wrong_type", path, cause)
    seats = []
    for team in items(path, "teams", teams, 1, MAX_PLAYERS):
        for seat in items(path, "a team", team, 1, MAX_PLAYERS):
            if whole_number(path, "a seat", seat, 1, MAX_PLAYERS) in seats:
                raise Invalid("repeated", path, f"seat {seat} is listed twice; keep one")
            seats.append(seat)
