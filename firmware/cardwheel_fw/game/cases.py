"""Checks a well-formed profile in every way in which its tables combine."""

from cardwheel_fw.contract.checks import Invalid

from .game import Game, option_ids, tables_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from cardwheel_fw.contract.checks import Json, KeyPath

    from .form_check import Table

    Case = tuple[int, str, bool]  # the players, the option, and whether it is the first hand


def cases_of(profile: "Json") -> "Iterator[Case]":
    for option in [""] + option_ids(profile):
        for players in profile["players"]:
            yield players, option, False
            if any("first_hand" in table for table in tables_for(profile, players, option, False)):
                yield players, option, True


def checking_cases(
    profile: "Json", tables: "list[Table]", check: "Callable[[Game], None]"
) -> "Iterator[None]":
    """In parts, for a caller with other work to do in between."""
    if any("dealer_question" in keys or "teams" in keys.get("score", ()) for _, keys in tables):
        yield from _checking_in_use(profile, tables)
    for case in cases_of(profile):
        yield
        _check_case(profile, tables, case, check)


def _checking_in_use(profile: "Json", tables: "list[Table]") -> "Iterator[None]":
    """Checks the keys that depend on what the other tables replace."""
    asking: set[int] = set()  # the tables that are in use when the dealer is asked for
    scoring: dict[int, set[int]] = {}  # the player counts at which each table's score counts
    for case in cases_of(profile):
        yield
        if (_source_of("next_dealer", profile, case) or {}).get("next_dealer") == "ask":
            asking.update(map(id, tables_for(profile, *case)))
        scoring.setdefault(id(_source_of("score", profile, case)), set()).add(case[0])
    for path, keys in tables:
        if "dealer_question" in keys and id(keys) not in asking:
            cause = 'dealer_question needs next_dealer = "ask"; add that, or remove the question'
            raise Invalid("conflict", path + ("dealer_question",), cause)
        if "teams" in keys.get("score", ()):
            teams, using = keys["score"]["teams"], sorted(scoring.get(id(keys), ()))
            for count in using:
                _check_teams_fit(path + ("score", "teams"), teams, count, len(using) > 1)


def _check_case(
    profile: "Json", tables: "list[Table]", case: "Case", check: "Callable[[Game], None]"
) -> None:
    try:
        check(Game(profile, *case))
    except Invalid as error:
        source = _source_of(str(error.path[0]), profile, case)
        path = ([path for path, keys in tables if keys is source] + [()])[0]
        if case[2] and "first_hand" not in path:
            error.cause = "in the first hand, " + error.cause
        if case[1] and "option" not in path:
            error.cause = f"with the option {case[1]}, " + error.cause
        error.path = path + error.path
        raise


def _source_of(key: str, profile: "Json", case: "Case") -> "Json | None":
    """The table whose value counts."""
    having = [table for table in tables_for(profile, *case) if key in table]
    return having[-1] if having else None


def _check_teams_fit(path: "KeyPath", teams: list[list[int]], players: int, shared: bool) -> None:
    """Takes checked teams. They are `shared` if other player counts have the same table."""
    seats = [seat for team in teams for seat in team]
    if max(seats) > players:
        cause, remedy = f"there is no seat {max(seats)} at a table for {players}", "take it out"
    elif len(seats) < players:
        seat = min(seat for seat in range(1, players + 1) if seat not in seats)
        cause, remedy = f"seat {seat} is in no team at a table for {players}", "add it to one"
    else:
        return
    if shared:
        remedy = f"give that count its own table, [with.{players}.score]"
    raise Invalid("conflict", path, cause + "; " + remedy)
