"""Checks the form of a profile's steps and stages, each by itself."""

from cardwheel_fw.contract.checks import Invalid, mapping, whole_number
from cardwheel_fw.contract.kinds import flag, items, one_of
from cardwheel_fw.contract.limits import MAX_DECK, MAX_PILES

from .place import STOCK
from .seating import SEAT_WORDS, needs_chosen, targets
from .text_check import NAME_CHARS, PILE_CHARS, QUESTION_CHARS, check_hints, check_line, check_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json, KeyPath

    from .form_check import Table

MAX_STEPS = 64
MAX_STAGES = 16
STEP_KEYS = (
    "to", "spot", "cards", "load", "min", "max", "default", "packet", "face", "spread", "blind",
    "optional", "question", "say", "if_short",
)  # fmt: skip
LOAD_KEYS = ("load", "say")
STAGE_KEYS = ("name", "deal", "repeat")
CARD_WORDS = ("rest", "round", "ask")


def check_steps(tables: "list[Table]") -> None:
    steps = 0
    for path, keys in tables:
        if "deal" in keys:
            steps += _check_deal(path + ("deal",), keys["deal"])
        path += ("stage",)
        for index, stage in enumerate(items(path, "stage", keys.get("stage", []), 0, MAX_STAGES)):
            steps += _check_stage(path + (index,), stage)
    if steps > MAX_STEPS:
        raise Invalid("too_many", (), f"the profile has {steps} steps; the limit is {MAX_STEPS}")


def _check_stage(path: "KeyPath", value: object) -> int:
    """Returns the number of its steps."""
    stage = mapping(path, "the stage", value, STAGE_KEYS, ("name", "deal"))
    check_text(path + ("name",), "name", stage["name"], NAME_CHARS)
    repeats = flag(path + ("repeat",), "repeat", stage.get("repeat", False))
    steps = _check_deal(path + ("deal",), stage["deal"])
    if repeats and any("load" in step for step in stage["deal"]):
        cause = "a stage with a load cannot repeat; remove repeat, or load in a stage of its own"
        raise Invalid("conflict", path + ("repeat",), cause)
    return steps


def _check_deal(path: "KeyPath", value: object) -> int:
    """Returns the number of its steps."""
    steps = items(path, "deal", value, 1, MAX_STEPS)
    for index, step in enumerate(steps):
        is_load = isinstance(step, dict) and "load" in step
        (_check_load if is_load else _check_step)(path + (index,), step)
    return len(steps)


def _check_load(path: "KeyPath", value: object) -> None:
    step = mapping(path, "the step", value, STEP_KEYS)
    for key in STEP_KEYS:
        if key in step and key not in LOAD_KEYS:
            cause = f"a step that loads deals nothing; move {key} to a step of its own"
            raise Invalid("conflict", path + (key,), cause)
    whole_number(path + ("load",), "load", step["load"], 1, MAX_DECK)
    check_hints(path + ("say",), "say", step.get("say", ""))


def _check_step(path: "KeyPath", value: object) -> None:
    step: Any = mapping(path, "the step", value, STEP_KEYS, ("cards",))
    for word in items(path + ("to",), "to", targets(step), 1, len(SEAT_WORDS) + MAX_PILES + 1):
        check_line(path + ("to",), "to", word, NAME_CHARS)
    _check_cards(path + ("cards",), step["cards"])
    if (step["cards"] == "ask") != ("max" in step):
        raise Invalid("conflict", path, 'cards = "ask" and max go together; give both or neither')
    for key in ("max", "packet"):
        whole_number(path + (key,), key, step.get(key, 1), 1, MAX_DECK)
    one_of(path + ("face",), "face", step.get("face", "down"), ("down", "up"))
    for key in ("blind", "optional", "spread"):
        flag(path + (key,), key, step.get(key, False))
    check_hints(path + ("say",), "say", step.get("say", ""))
    if "min" in step or "default" in step:
        _check_answers(path, step)
    if "question" in step:
        check_text(path + ("question",), "question", step["question"], QUESTION_CHARS)
        if step["cards"] != "ask" and not needs_chosen(step):
            cause = 'this step asks nothing; question needs "chosen", "others" or cards = "ask"'
            raise Invalid("conflict", path + ("question",), cause)
    _check_where(path, step)
    if "if_short" in step:
        _check_if_short(path + ("if_short",), step)


def _check_where(path: "KeyPath", step: "Any") -> None:
    if "spot" in step:
        check_line(path + ("spot",), "spot", step["spot"], PILE_CHARS)
        if not any(word in SEAT_WORDS for word in targets(step)):
            cause = "only a seat has spots; remove spot, or deal this step to seats"
            raise Invalid("conflict", path + ("spot",), cause)
    if step.get("spread") and STOCK in targets(step):
        cause = "the stock lies in the catch tray, and cannot be spread; deal to a pile"
        raise Invalid("conflict", path + ("spread",), cause)
    if step.get("spread") and step["cards"] == "rest":
        cause = 'a row needs a known length; write the number of cards in place of "rest"'
        raise Invalid("conflict", path + ("cards",), cause)


def _check_if_short(path: "KeyPath", step: "Any") -> None:
    if step["cards"] == "rest":
        raise Invalid("conflict", path, 'cards = "rest" is never short; remove if_short')
    if step.get("optional"):
        raise Invalid(
            "conflict", path, "optional skips the step and if_short replaces it; keep one"
        )
    other: Any = mapping(path, "if_short", step["if_short"], STEP_KEYS)
    for key in ("load", "if_short", "question"):
        if key in other:
            raise Invalid("conflict", path + (key,), f"if_short cannot have {key}; remove it")
    _check_step(path, other)
    if other["cards"] == "ask":
        raise Invalid("conflict", path + ("cards",), "if_short cannot ask; write a number")
    if needs_chosen(other) and not needs_chosen(step):
        cause = "nobody is chosen for if_short, unless its own step is for chosen or others too"
        raise Invalid("conflict", path + ("to",), cause)


def _check_answers(path: "KeyPath", step: "Json") -> None:
    """Each limit is the next one's lowest value: 0, min, default."""
    lowest = 0
    for key in ("min", "default"):
        if key not in step:
            continue
        if step["cards"] != "ask":
            cause = f'{key} needs cards = "ask"; write that, or remove {key}'
            raise Invalid("conflict", path + (key,), cause)
        lowest = whole_number(path + (key,), key, step[key], lowest, step["max"])


def _check_cards(path: "KeyPath", cards: object) -> None:
    if not isinstance(cards, str):
        whole_number(path, "cards", cards, 1, MAX_DECK)
    elif one_of(path, "cards", cards, CARD_WORDS + ("a number",)) not in CARD_WORDS:
        raise Invalid("bad_choice", path, "cards needs the number itself, such as cards = 6")
