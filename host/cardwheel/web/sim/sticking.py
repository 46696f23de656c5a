"""The machine shakes nearly every stuck card loose by itself, so nobody would ever get to tap."""

from cardwheel.sim.machine import Machine
from cardwheel.web.sim.onlooker import Onlooker


class Sticking:
    """While cards are made to stick, the first of each load holds until a person frees it."""

    def __init__(self, machine: Machine, onlooker: Onlooker) -> None:
        self._slots, self._chance = machine.mechanics.slots, machine.chance
        self._onlooker = onlooker
        self._is_due = True
        self._held_slot: int | None = None
        # A move of the wheel is what loosens a card, so these two go round it.
        self._slots.wheel.on_start.insert(0, self._before_move)
        self._slots.wheel.on_start.append(self._after_move)

    def _before_move(self) -> None:
        stuck, phase = self._slots.stuck, self._onlooker.status["phase"]
        self._is_due |= phase == "loading"
        # Whoever goes on without a tap is told to get all cards back, and that must work.
        if "stuck" not in self._chance.rates or phase == "emptying":
            self._held_slot = None
        elif self._is_due and stuck and phase == "dealing":
            self._is_due, self._held_slot = False, stuck[0]
        elif self._held_slot not in stuck:  # someone has tapped
            self._held_slot = None

    def _after_move(self) -> None:
        if self._held_slot is not None and self._held_slot not in self._slots.stuck:
            self._slots.stuck.append(self._held_slot)
            self._slots.loosened.discard(self._held_slot)
