"""What a profile may say, but probably does not mean."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cardwheel.profiles.names import nearest
from cardwheel.profiles.positions import KeyPath, paths_in
from cardwheel.profiles.summary import keys_for
from cardwheel_fw.contract.checks import listed, quoted
from cardwheel_fw.game.cases import cases_of
from cardwheel_fw.game.form_check import tables_of
from cardwheel_fw.game.game import Game, in_language, tables_for
from cardwheel_fw.game.naming import ROLES
from cardwheel_fw.game.place import IN_HAND, spot_of
from cardwheel_fw.game.seating import Seating, needs_chosen, targets
from cardwheel_fw.game.types import Step

_TAKING_NAMES = {"then", "say", "question", "dealer_question"}


class Doubt(NamedTuple):
    path: KeyPath
    text: str


def doubts(profile: dict[str, Any]) -> list[Doubt]:
    """A key is in doubt only if it is so wherever it applies: what one case needs is no mistake."""
    tables = tables_of(profile)
    by_key: dict[KeyPath, list[list[Doubt]]] = {}
    for case in cases_of(profile):
        found = list(_in_game(Game(profile, *case)))
        used = tables_for(profile, *case)
        sources = {key: path for t in used for path, keys in tables if keys is t for key in keys}
        for key, path in sources.items():
            own = [Doubt(path + doubt.path, doubt.text) for doubt in found if doubt.path[0] == key]
            by_key.setdefault((*path, key), []).append(own)
    always = [d for first, *others in by_key.values() for d in first if all(d in o for o in others)]
    in_texts = [doubt for table in tables for doubt in _in_texts(*table, profile)]
    return list(dict.fromkeys([*always, *in_texts, *_in_options(profile)]))


def _in_game(game: Game) -> Iterator[Doubt]:
    parts: list[tuple[KeyPath, list[Step]]] = [(("deal",), game.deal)]
    parts += [(("stage", n, "deal"), stage["deal"]) for n, stage in enumerate(game.stages)]
    steps = [step for _, own in parts for step in own]
    steps += [step["if_short"] for step in steps if "if_short" in step]
    yield from _after_the_rest(game, parts)
    yield from _never_short(game, parts)
    yield from _nobody_chosen(game, parts)
    yield from _blind_in_hand(game)
    follows_rounds = any(step.get("cards") == "round" for step in steps)
    if len(set(game.rounds)) > 1 and not follows_rounds:  # equal rounds just count the deals
        yield Doubt(("rounds",), 'no step has cards = "round", so every round deals the same.')
    if game.folds and not game.stages:
        yield Doubt(("folds",), "seats fold between stages, and there is none. Add a [[stage]].")
    for index, spot in enumerate(game.spots):
        if not any(step.get("spot") == spot for step in steps):
            text = f"no step deals to this spot. Give one spot = {quoted(spot)}."
            yield Doubt(("spots", index), text)
    texts: list[tuple[KeyPath, object]] = [(("then",), game.then)]
    texts += [((*at, n, "say"), s.get("say", "")) for at, own in parts for n, s in enumerate(own)]
    for path, text_list in texts:
        if isinstance(text_list, list) and 0 < len(game.rounds) < len(text_list):
            yield Doubt(path, "there are more texts than rounds, so the last is never shown.")


def _after_the_rest(game: Game, parts: list[tuple[KeyPath, list[Step]]]) -> Iterator[Doubt]:
    is_empty = False  # by the opening deal, or by an earlier step of this part
    for number, (path, steps) in enumerate(parts):
        if is_empty and "load" not in steps[0]:
            name = quoted(in_language(game.stages[number - 1]["name"], "en"))
            text = f"the deal leaves no cards in the wheel for {name}. To keep some, "
            yield Doubt(path, text + 'take out the step that deals the "rest".')
        is_empty = False
        for index, step in enumerate(steps):
            if is_empty and "load" not in step:
                text = 'a step follows one that deals the "rest", so it gets no cards.'
                yield Doubt((*path, index), text)
            is_empty = step.get("cards") == "rest"
        is_empty = is_empty and not number


def _never_short(game: Game, parts: list[tuple[KeyPath, list[Step]]]) -> Iterator[Doubt]:
    seating, fewest_left = Seating(game, game.players), game.reshuffle_below or game.deck
    for (path, steps), (_, repeats) in zip(parts, game.parts(), strict=True):
        for index, step in enumerate(steps):
            if repeats or step.get("cards") == "rest":
                return
            cards = step.get("cards", 0)
            each = cards if isinstance(cards, int) else step.get("max") or max(game.rounds)
            most = max(len(seating.receivers(step, seat)) for seat in seating.typical_seats())
            fewest_left += step.get("load", 0) - each * most
            if fewest_left < 0:
                return
            if "if_short" in step:
                text = "there are always enough cards for this step, so if_short is never dealt."
                yield Doubt((*path, index, "if_short"), text)


def _nobody_chosen(game: Game, parts: list[tuple[KeyPath, list[Step]]]) -> Iterator[Doubt]:
    for path, steps in parts:
        if any(map(needs_chosen, steps)):
            continue
        texts = [*paths_in(steps, path)]
        texts += paths_in(game.then, ("then",)) if steps is game.deal else ()
        for at, text in texts:
            if isinstance(text, str) and "{chosen}" in text:
                yield Doubt(at, '{chosen} stays as it is, since no step here goes to "chosen".')


def _blind_in_hand(game: Game) -> Iterator[Doubt]:
    in_hand = {
        bool(step.get("blind")): index
        for index, step in enumerate(game.deal)
        if "cards" in step and spot_of(step) == IN_HAND and targets(step) == ["each"]
    }
    if len(in_hand) == 2:
        text = "these blind cards land on one heap with the player's others. Give them a spot."
        yield Doubt(("deal", in_hand[True], "blind"), text)


def _in_texts(table: KeyPath, keys: dict[str, Any], profile: dict[str, Any]) -> Iterator[Doubt]:
    own = {key: keys[key] for key in keys if key not in ("with", "option", "first_hand")}
    has_rounds = any(path[-1:] == ("rounds",) for path, _ in paths_in(profile))
    for path, value in paths_in(own):
        is_by_hand = isinstance(value, list) and value[1:] and path[-1] in ("then", "say")
        if is_by_hand and "first_hand" in table and not has_rounds:
            yield Doubt(table + path, "the first hand shows only the first text of a list.")
        for word in re.findall(r"{([^{}]{1,16})}", value) if isinstance(value, str) else ():
            meant = nearest(word, ROLES, cutoff=0.75)
            if meant and _TAKING_NAMES.isdisjoint(path):
                text = f"{{{word}}} stays as it is: only then, say and questions take names."
                yield Doubt(table + path, text)
            elif meant and meant != word:
                yield Doubt(table + path, f"{{{word}}} stays as it is. Did you mean {{{meant}}}?")
            elif not meant and word.isalpha() and not _TAKING_NAMES.isdisjoint(path):
                roles = listed([f"{{{role}}}" for role in ROLES], "and")
                text = f"{{{word}}} stays as it is. Names go in place of {roles}."
                yield Doubt(table + path, text)


def _in_options(profile: dict[str, Any]) -> Iterator[Doubt]:
    options = profile.get("option", [])
    for index, option in enumerate(options):
        path = "option", option["id"]
        if any(option["name"] == earlier["name"] for earlier in options[:index]):
            yield Doubt((*path, "name"), "another option has this name, so the menu has it twice.")
        changes = [_changes(profile, players, option["id"]) for players in profile["players"]]
        if not any(changes):
            yield Doubt(path, "this option changes nothing. Put its keys below its header.")
        for players, changed in zip(profile["players"], changes, strict=True):
            usual = Game(profile, players)
            if "deck" in changed and "deck_note" not in changed and usual.deck_note:
                text = "this option has another deck, but the same deck_note. Give it its own."
                yield Doubt((*path, "deck"), text)
            first_hand = keys_for(profile, players, "").get("first_hand", {})
            hidden = sorted({"deck", "deal", "stage"} & changed & first_hand.keys())
            if hidden and "first_hand" not in changed:
                text = f"[first_hand] replaces this option's {listed(hidden, 'and')} in hand 1. "
                yield Doubt(path, text + f"Add [option.{option['id']}.first_hand].")


def _changes(profile: dict[str, Any], players: int, option: str) -> set[str]:
    usual, changed = keys_for(profile, players, ""), keys_for(profile, players, option)
    return {key for key in changed if changed[key] != usual.get(key)}
