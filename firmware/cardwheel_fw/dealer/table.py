"""Changes to who sits at the table, and to who is still in the hand."""

from cardwheel_fw.contract.checks import Invalid, is_control, quoted, whole_number
from cardwheel_fw.contract.kinds import items
from cardwheel_fw.contract.limits import MAX_NAME_CHARS, MAX_PLAYERS
from cardwheel_fw.contract.methods import Declined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.store.data import Store

    from .state import State


def change_table(state: "State", store: "Store", changes: "Json") -> None:
    """Takes the parameters of the request `table`. It makes all of the changes, or none."""
    table = store.table.values
    chairs, out = table["chairs"], table["out"]
    if "chairs" in changes:
        chairs = whole_number((), "chairs", changes["chairs"], 1, MAX_PLAYERS)
        out = [chair for chair in out if chair <= chairs]
    if not chairs:
        raise Declined("no_hand", "the table has no chairs yet: deal a game, or say how many")
    out = _changed(out, changes, "out", "in", chairs)
    if len(out) == chairs:
        raise Invalid("conflict", (), "that would leave nobody at the table")
    names = _named(table["names"], changes.get("names", {}), chairs)
    if "fold" in changes or "unfold" in changes:
        _fold(state, changes)
    store.table.change({"chairs": chairs, "out": out, "names": names})


def _fold(state: "State", changes: "Json") -> None:
    hand = state.evening.hand if state.evening else None
    if not hand or hand.state != "in_play":
        raise Declined("no_hand", "no hand is being played, so nobody can fold")
    if state.job.chores:
        raise Declined("unfinished", "this deal is not finished: fold before it, or after it")
    folded = _changed(hand.folded, changes, "fold", "unfold", hand.chairs)
    absent = hand.out + hand.seating().sitting_out
    for chair in folded:
        if chair in absent:
            raise Invalid("conflict", (), f"seat {chair} is not in this hand")
    if len(folded) + len(absent) == hand.chairs:
        raise Invalid("conflict", (), "that would leave nobody in the hand")
    hand.folded = folded


def _changed(before: list[int], changes: "Json", adds: str, removes: str, chairs: int) -> list[int]:
    added, removed = (
        [_chair(chair, chairs) for chair in items((), key, changes.get(key, []), 0, MAX_PLAYERS)]
        for key in (adds, removes)
    )
    return [c for c in range(1, chairs + 1) if (c in before or c in added) and c not in removed]


def _named(before: dict[str, str], names: object, chairs: int) -> dict[str, str]:
    """An empty name, or null, takes one away."""
    if not isinstance(names, dict):
        raise Invalid("wrong_type", (), 'give names by chair, as in {"1": "North"}')
    named = dict(before)
    for key in names:
        name = "" if names[key] is None else names[key]
        chair = str(_chair(int(key) if key.isdigit() and len(key) < 3 else key, chairs))
        if not isinstance(name, str) or any(is_control(char) for char in name):
            raise Invalid("wrong_type", (), f"a name is one line of text, not {quoted(name)}")
        if len(name.strip()) > MAX_NAME_CHARS:
            raise Invalid("too_long", (), f"a name has up to {MAX_NAME_CHARS} characters")
        named.pop(chair, None)
        if name.strip():
            named[chair] = name.strip()
    # People type a name where they could type a number or "random".
    spelt = [name.lower() for name in named.values()]
    for name in named.values():
        if spelt.count(name.lower()) > 1:
            raise Invalid("conflict", (), f"two players cannot both be called {quoted(name)}")
        if name.isdigit() or name.lower() == "random":
            cause = f"the name {quoted(name)} could be taken for another chair; choose another"
            raise Invalid("conflict", (), cause)
    return named


def _chair(value: object, chairs: int) -> int:
    return whole_number((), "the chair", value, 1, chairs)
