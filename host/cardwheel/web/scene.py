"""What someone standing at the table sees, and what they can do."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from cardwheel.sim.board.controls import BUTTONS, Controls
from cardwheel.sim.chance import HAND_FAULTS
from cardwheel.sim.people.hands import last_throw_m
from cardwheel.sim.people.view import Kind
from cardwheel.sim.serve import LiveMachine
from cardwheel.web.census import locate_cards
from cardwheel.web.sim.handling import Handling, Outcome
from cardwheel.web.sim.needs import Needs
from cardwheel.web.sim.onlooker import Onlooker
from cardwheel.web.sim.picture import Picture
from cardwheel.web.sim.players import TablePlayers
from cardwheel.web.sim.sticking import Sticking
from cardwheel.web.sim.tabletop import Tabletop
from cardwheel_fw.contract.checks import Invalid, is_int, mapping, quoted, whole_number
from cardwheel_fw.contract.kinds import flag, one_of

# High enough to be seen within a hand or two.
FAULT_RATES = {
    "misfeed": 0.15, "double": 0.03, "jam": 0.15, "stuck": 0.1, "slip": 0.1, "bounce": 0.5,
    "unseen": 0.03, "short": 1, "extra": 1,
}  # fmt: skip

_FLIGHT_US = 400_000
_MOST_CARDS = 150
_MOST_CLICKS = 20
_MOST_SPEED = 100


class Swamped(Exception):
    """The panel has been given more to do than a hand can do in a few seconds."""


def _without_value(action: Callable[[], Outcome]) -> Callable[[object], Outcome]:
    def checked(value: object) -> Outcome:
        if value is not None:
            raise Invalid("wrong_type", (), f"this action takes no value, not {quoted(value)}")
        return action()

    return checked


class Scene:
    def __init__(self, live: LiveMachine) -> None:
        """The machine must hold no cards yet."""
        self._live = live
        self._first_speed = live.speed
        self._machine = machine = live.machine
        self._top = top = Tabletop(machine)
        self._onlooker = onlooker = Onlooker(machine, top)
        self._needs = needs = Needs(machine, top, onlooker)
        self._handling = handling = Handling(machine, top, onlooker, needs)
        self._players = players = TablePlayers(live, top, onlooker, needs, handling)
        self._picture = Picture(machine, top, onlooker)
        Sticking(machine, onlooker)
        self._screen: tuple[object, str] = (None, "")
        self._beeps = 0
        machine.mechanics.on_output.append(self._hear)
        self._actions: dict[str, Callable[[Any], Outcome]] = {
            "press": self._press,
            "turn": self._turn,
            "load": lambda count: handling.load(whole_number((), "cards", count, 1, _MOST_CARDS)),
            **{name: _without_value(action) for name, action in handling.simple.items()},
            "move": self._move,
            "put_back": self._put_back,
            "flip": self._flip,
            "power": self._power,
            "supply": lambda on: self._machine.set_supply(flag((), "supply", on)),
            "helpers": lambda on: players.set_helping(flag((), "helpers", on)),
            "fault_on": lambda name: self._set_fault(name, True),
            "fault_off": lambda name: self._set_fault(name, False),
            "speed": self._set_speed,
        }

    def act(self, action: object, value: object) -> Outcome:
        """Raises Invalid or Swamped, and then has changed nothing."""
        name = one_of((), "action", action, list(self._actions))
        self._onlooker.look()
        try:
            return self._actions[name](value)
        except Invalid as error:
            if value is None:
                raise Invalid("missing_key", (), f"{name} needs a value") from error
            raise

    def cards(self, are_unused: bool = False) -> list[dict[str, Any]]:
        """Those that have been in use, or else the rest of their packs."""
        top = self._top
        return [
            asdict(card) | {"face": top.face_of(card.id), "pack": top.number_of_pack(card.id)}
            for card in locate_cards(self._machine.mechanics, top.beside())
            if (card.id in top.unused) == are_unused
        ]

    def state(self) -> dict[str, Any]:
        machine, mechanics = self._machine, self._machine.mechanics
        self._onlooker.look()
        throw_m, now_us = last_throw_m(machine.table), machine.clock.now_us
        return {
            "port": self._live.cable.url,
            "power": machine.chip.powered,
            "supply": mechanics.has_supply,
            "helpers": self._players.is_helping,
            "speed": self._live.speed,
            "faults": sorted(machine.chance.rates),
            "screen": self._screen_hex(),
            "screen_words": self._screen_words(),
            "turret_deg": round(mechanics.turret.angle_deg, 1),
            "wheel": {
                "angle_deg": round(mechanics.wheel.angle_deg, 1),
                "slots": "".join(str(min(len(cards), 2)) for cards in mechanics.slots.cards),
                "tray": len(mechanics.intake.tray),
                "entering": mechanics.intake.in_beam,
                "leaving": bool(mechanics.outlet.cards),
                "jammed": mechanics.intake.jammed or mechanics.outlet.jammed,
            },
            **self._picture.parts(),
            "language": self._onlooker.stored.language(),
            "beeps": self._beeps,
            "asked": {"action": self._needs.action(), "cards": self._needs.likely_count()},
            "why_none": self._needs.why_none(),
            "is_question": "choices" in self._onlooker.asking,
            "players": {"doing": self._players.doing, "did": self._players.recent_deeds()},
            "last_throw_cm": None if throw_m is None else round(100 * throw_m),
            "flying": {
                landing.card: round((now_us - landing.time_us) / _FLIGHT_US, 2)
                for landing in machine.table.landings[-4:]
                if landing.handed_to is None and now_us - landing.time_us < _FLIGHT_US
            },
        }

    def _screen_words(self) -> dict[str, Any]:
        view = self._onlooker.reading.view()
        return {"text": view.text, "choice": view.choice, "is_busy": view.kind == Kind.BUSY}

    def _hear(self, output: str, level: float) -> None:
        if output == "buzzer" and level:
            self._beeps += 1

    def _screen_hex(self) -> str:
        display = self._machine.display
        key = (display.changed_at_us, self._machine.chip.powered)
        if key != self._screen[0]:
            self._screen = key, "".join(f"{column:016x}" for column in display.columns())
        return self._screen[1]

    def _press(self, button: object) -> None:
        name = one_of((), "button", button, list(BUTTONS))
        self._free_controls().press(name)

    def _turn(self, clicks: object) -> None:
        count = whole_number((), "clicks", clicks, -_MOST_CLICKS, _MOST_CLICKS)
        self._free_controls().turn(count)

    def _free_controls(self) -> Controls:
        if self._machine.controls.is_swamped:
            raise Swamped("earlier presses and turns are still waiting: try again in a moment")
        return self._machine.controls

    def _flip(self, card: Any) -> None:
        landings = {landing.card: landing for landing in self._machine.table.landings}
        if not is_int(card) or card not in landings:
            raise Invalid("bad_choice", (), f"no card that was dealt has the id {quoted(card)}")
        self._picture.turned ^= {landings[card]}

    def _move(self, value: object) -> None:
        move = mapping((), "the value", value, ("cards", "to"), ["cards", "to"])
        goal, cards = one_of((), "to", move["to"], list(self._top.goals())), move["cards"]
        if not isinstance(cards, list):
            raise Invalid("wrong_type", (), f"cards must be a list of ids, not {quoted(cards)}")
        in_reach = {card for heap in self._top.heaps().values() for card in heap}
        for card in cards:
            if not is_int(card) or card not in in_reach:
                raise Invalid("bad_choice", (), f"no card within reach has the id {quoted(card)}")
        self._top.move(list(dict.fromkeys(cards)), goal)

    def _put_back(self, number: Any) -> None:
        if not is_int(number) or not 0 <= number < len(self._top.packs):
            raise Invalid("bad_choice", (), f"no pack has the number {quoted(number)}")
        self._top.put_in_box(self._top.packs[number])

    def _power(self, on: object) -> None:
        if flag((), "power", on) != self._machine.chip.powered:
            (self._machine.power_on if on else self._machine.power_off)()

    def _set_fault(self, name: object, on: bool) -> None:
        fault, rates = one_of((), "fault", name, list(FAULT_RATES)), self._machine.chance.rates
        rates.pop(fault, None)
        if on:
            rates[fault] = FAULT_RATES[fault]
            self._handling.has_erred &= fault not in HAND_FAULTS

    def _set_speed(self, speed: object) -> None:
        if speed is not True and speed == self._first_speed:  # --speed takes fractions too
            self._live.speed = self._first_speed
        else:
            self._live.speed = whole_number((), "speed", speed, 1, _MOST_SPEED)
