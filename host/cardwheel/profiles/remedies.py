"""What to write instead. The check's own words are short, since the machine has them too."""

from cardwheel.profiles.names import nearest, with_suggestion
from cardwheel_fw.contract.checks import Invalid, listed
from cardwheel_fw.game.form_check import SHARED_KEYS, VARIANT_KEYS
from cardwheel_fw.game.score_check import SCORE_KEYS
from cardwheel_fw.game.step_check import STAGE_KEYS, STEP_KEYS

_HOMES = {
    **dict.fromkeys(SCORE_KEYS, "below a [score] header"),
    **dict.fromkeys(STAGE_KEYS, "below a [[stage]] header"),
    **dict.fromkeys(STEP_KEYS, "inside a step's { braces }"),
    **dict.fromkeys(VARIANT_KEYS + SHARED_KEYS, "on a line of its own, above the first [header]"),
}
_OTHER_WORDS = {
    "shoe": "For a shoe, write reshuffle_below = 26, with the fewest cards that it may hold",
    "add": "To add cards to the wheel, write a step such as { load = 4 }",
}
_FIRST_HAND_LAST = {"with": "[with.4.first_hand]", "option": "[option.short.first_hand]"}


def with_remedy(error: Invalid) -> str:
    if error.path[-1:] == ("first_hand",) and error.word in _FIRST_HAND_LAST:
        return f"first_hand comes last in a header, as in {_FIRST_HAND_LAST[error.word]}"
    if error.path[-1:] == ("spot",) and error.word == "hand":
        return "a player's hand is not one of the spots; leave spot out to deal to it"
    remedy = _remedy(error)
    return f"{error.cause}. {remedy}" if remedy else with_suggestion(error)


def _remedy(error: Invalid) -> str:
    word, choices = error.word, error.choices
    match error.code, error.path:
        case "unknown_key", _ if word in _OTHER_WORDS:
            return _OTHER_WORDS[word]
        case "unknown_key", _ if word in _HOMES and not nearest(word, choices, cutoff=0.85):
            return f"It belongs {_HOMES[word]}"
        case "unknown_key", _ if not nearest(word, choices):
            return "The keys here are " + listed([key for key in choices if key != "id"], "and")
        case "unknown_place", (*_, "to") if not nearest(word, choices):
            return f"Add it to piles, or use {listed(choices, 'or')}"
        case "wrong_type", (*_, "if_short"):
            return 'Write one step, as in if_short = { to = "board", cards = 1 }'
        case "wrong_type", (*_, "deal", int()):
            return "Write it in braces, as in { cards = 5 }"
        case "wrong_type", (*_, "first_hand" | "score" as key):
            return f"Write its keys below a header, [{key}]"
        case "not_enough_cards", (*_, "stage", int(), "deal", int(), "cards"):
            return "If players drop out before this stage, write folds = true"
        case "too_many", _:
            return "Take some out"
        case "too_long", _:
            return "Shorten it"
        case "empty", (_, *_):
            return "Fill it in"
    return ""
