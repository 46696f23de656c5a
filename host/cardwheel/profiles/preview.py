"""What a profile would deal, and where, as plain data. The firmware's own planner works it out."""

from dataclasses import dataclass
from typing import Any, TypedDict

from cardwheel.profiles import summary
from cardwheel.words import words_in
from cardwheel_fw.contract.types import Cards, Label, Text
from cardwheel_fw.game.arranging import arranged
from cardwheel_fw.game.evening import Evening, first_due
from cardwheel_fw.game.game import Game, in_language
from cardwheel_fw.game.hand import Hand
from cardwheel_fw.game.layout import Layout
from cardwheel_fw.game.naming import with_names
from cardwheel_fw.game.place import STOCK, Place, label, pile
from cardwheel_fw.game.plan import Packet, Plan
from cardwheel_fw.game.questions import open_question, take_answer
from cardwheel_fw.game.types import Aim


class Where(TypedDict):
    to: Label
    spot: str | None  # None for a seat's hand, and for a pile
    cell: int  # 0 for a heap; cards that lie side by side count from 1
    aim: Aim


class Throw(Where):
    cards: int
    face_up: bool


class TablePlace(Where):
    cards: int  # from the opening deal
    later: int  # from the stages, each dealt once
    face_up: int  # of all those


class Load(TypedDict):
    after: int  # cards of this part
    cards: int
    note: str


@dataclass(frozen=True)
class Part:
    """The opening deal or a stage, with the default answer to each question."""

    stage: str | None
    repeat: bool
    sequence: list[Throw]
    loads: list[Load]
    short: list[Cards]  # who is still owed cards when they run out
    notes: list[str]
    inside: int  # undealt afterwards, with any that a large deck has set aside


@dataclass(frozen=True)
class Preview:
    game: str
    name: str
    players: int
    option: str | None
    options: dict[str, str]  # the name of each that the game has
    hand: int
    round: int
    rounds: int
    dealer: int
    deck: int
    deck_note: str
    about: str
    parts: list[Part]
    seats: list[Aim]
    places: list[TablePlace]
    rules: list[str]
    questions: list[str]
    score: dict[str, Any] | None


def opening_packets(game: Game, order: str) -> list[Packet]:
    """Those of round 1. The last seat deals."""
    return _plan_by_default(Hand(game, first_due(game.players), order), game.deck).packets


def preview(
    profile: dict[str, Any],
    players: int,
    *,
    option: str = "",
    number: int = 1,
    round_number: int | None = None,
    order: str = "traditional",
    language: str = "en",
    saved_layout: dict[str, Any] | None = None,
) -> Preview:
    """An evening's hand of this number, from a full deck. Without a layout, the seats are even.

    The last seat deals hand 1. The round follows from the number, unless it is given.
    """
    hand = _nth_hand(profile, players, option, number)
    hand.order, hand.round = order, round_number or hand.round
    game, layout = hand.game, arranged(players, hand.game, saved_layout)
    parts = _parts(hand, layout, language)
    keys = summary.keys_for(profile, players, option, number == 1)
    questions = [_named(line, hand, language) for line in summary.questions(keys, language)]
    if game.next_dealer == "ask":  # the machine asks this as part of the next hand
        following = _nth_hand(profile, players, option, number + 1)
        questions += [
            _named(summary.dealer_question(following.game, language), following, language)
        ]
    return Preview(
        game=game.id,
        name=in_language(game.name, language),
        players=players,
        option=option or None,
        options={o["id"]: in_language(o["name"], language) for o in profile.get("option", ())},
        hand=number,
        round=hand.round,
        rounds=len(game.rounds),
        dealer=hand.dealer,
        deck=game.deck,
        deck_note=in_language(game.deck_note, language),
        about=in_language(game.about, language),
        parts=parts,
        seats=layout.seats,
        places=_places(layout, parts),
        rules=summary.rules_in_words(keys),
        questions=questions,
        score=keys.get("score"),
    )


def _nth_hand(profile: dict[str, Any], players: int, option: str, number: int) -> Hand:
    evening = Evening(profile, players, option=option)
    for _ in range(number - 1):
        evening.hand.finish_part()
        evening = Evening(profile, players, evening.next_due(), option=option)
    return evening.hand


def _parts(hand: Hand, layout: Layout, language: str) -> list[Part]:
    inside, parts = hand.game.deck, []
    for index, stage in [(None, None), *enumerate(hand.game.stages)]:
        if index is not None:
            hand.begin_part(index)
        plan = _plan_by_default(hand, inside)
        inside += sum(step["load"] for _, step in plan.loads) - plan.cards
        hand.part["thrown"] = plan.cards  # so that the next part continues its rows
        hand.finish_part()
        sequence: list[Throw] = [
            {**_where(packet.place, layout), "cards": packet.cards, "face_up": packet.face_up}
            for packet in plan.packets
        ]
        loads: list[Load] = [
            {
                "after": after,
                "cards": step["load"],
                "note": _named(hand.text_due(step.get("say", "")), hand, language),
            }
            for after, step in plan.loads
        ]
        name = in_language(stage["name"], language) if stage else None
        notes = [_named(note, hand, language) for note in hand.notes()]
        repeats, short = bool(stage and stage.get("repeat")), hand.summed(hand.owed())
        parts.append(Part(name, repeats, sequence, loads, short, notes, inside))
    return parts


def _plan_by_default(hand: Hand, cards_inside: int) -> Plan:
    while question := open_question(hand):
        take_answer(hand, question, question["default"])
    hand.start_from(cards_inside)
    return hand.plan()


def _named(text: Text, hand: Hand, language: str) -> str:
    name = words_in(language).place
    return str(with_names(in_language(text, language), hand, language, lambda seat, _: name(seat)))


def _where(place: Place, layout: Layout) -> Where:
    spot = place.name if place.seat and place.name else None
    return {"to": label(place), "spot": spot, "cell": place.cell, "aim": layout.aim(place)}


def _places(layout: Layout, parts: list[Part]) -> list[TablePlace]:
    """Every place that the game keeps free, though this hand may put nothing there."""
    kept = [
        Place(seat, name, first_cell + offset)
        for (seat, name, first_cell), aims in layout.places.items()
        for offset in range(len(aims))
    ]
    kept.sort(key=lambda place: (not place.seat, place.seat))
    places: list[TablePlace] = []
    for place in [*kept, pile(STOCK)]:
        where = _where(place, layout)
        opening, *stages = (
            [throw for throw in part.sequence if _lands_at(throw, where)] for part in parts
        )
        later = [throw for stage in stages for throw in stage]
        places.append(
            {
                **where,
                "cards": sum(throw["cards"] for throw in opening),
                "later": sum(throw["cards"] for throw in later),
                "face_up": sum(throw["cards"] for throw in opening + later if throw["face_up"]),
            }
        )
    return places


def _lands_at(throw: Throw, where: Where) -> bool:
    """By its aim, since a full row starts again on its first card."""
    return (throw["to"], throw["aim"]) == (where["to"], where["aim"])
