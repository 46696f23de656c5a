"""What else must change with a change in the form, so that the game stays sound and tidy."""

from typing import Any

from cardwheel.profiles import ProfileError, syntax
from cardwheel.profiles.editing import with_entry, with_value
from cardwheel.profiles.normalise import normalise_profile
from cardwheel.profiles.positions import KeyPath, paths_in
from cardwheel.profiles.starving import starved_steps
from cardwheel.web.ui.games import compiled
from cardwheel.web.ui.sections import Json, pile_id, sections_of, within


def with_stage(text: str, path: KeyPath, stage: Any) -> str:
    """The stock's cards stay in the wheel for it. If they may still run short, it is optional."""
    text = with_entry(text, path, stage)
    if _mistake_in(text) not in (None, "not_enough_cards"):
        return text
    freed = _without_stock_before(text, path)
    optional = (*path, "deal", 0, "optional")
    if _mistake_in(freed) and not _mistake_in(patient := with_value(freed, optional, True)):
        return patient
    return freed


def _mistake_in(text: str) -> str | None:
    try:
        compiled(text)
    except ProfileError as error:
        return error.reason
    return None


def _without_stock_before(text: str, stage: KeyPath) -> str:
    """A special case that gets a stage changes its own copy of the deal, and not the usual one."""
    typed, home = syntax.parse(text)[0], stage[:-2]
    sections, rests = sections_of(typed), set()
    for starved, rest in starved_steps(normalise_profile(typed) | {"id": "game"}):
        index, path = within(starved, sections)
        if (*sections[index]["path"], *path[:2]) == stage:
            rests.add(within(rest, sections))
    for index, path in sorted(rests, reverse=True):
        section = sections[index]
        steps = dict(paths_in(section["keys"]))[path[:-1]]
        if len(steps) == 1 or steps[path[-1]].get("to") not in ("stock", ["stock"]):
            continue
        if section["path"][: len(home)] == home:
            text = with_value(text, (*section["path"], *path), None)
        elif home[: len(section["path"])] == section["path"]:
            others = [step for step in steps if step is not steps[path[-1]]]
            text = with_value(text, (*home, "deal"), others)
    return text


def without_deserted_piles(before: str, text: str) -> str:
    """Those that have just lost their last step. A pile that never had one is meant to be empty."""
    sections = sections_of(syntax.parse(text)[0])
    deserted = _receivers(sections_of(syntax.parse(before)[0])) - _receivers(sections)
    lists = {s["path"]: p for s in sections if isinstance(p := s["keys"].get("piles"), list)}
    kept = {path: [p for p in own if pile_id(p) not in deserted] for path, own in lists.items()}
    for path, piles in kept.items():
        would_inherit = path and any(kept.values())
        if piles != lists[path]:
            text = with_value(text, (*path, "piles"), piles if piles or would_inherit else None)
    return text


def _receivers(sections: list[Json]) -> set[str]:
    return {
        pile_id(value)
        for path, value in paths_in([section["keys"] for section in sections])
        if isinstance(value, str) and "to" in (str(key).lower() for key in path[-2:])
    }
