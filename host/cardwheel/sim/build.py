"""What a simulated machine is made of. parts.py has its card path, and population.py varies it.

These are estimates, kept apart from the firmware's settings and never loosened to reach a target.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import tau

from cardwheel.sim.parts import NOMINAL, Parts


@dataclass(frozen=True)
class AxisModel:
    teeth: int
    steps_per_tooth: int
    top_speed_rad_s: float
    top_acceleration_rad_s2: float

    @property
    def steps_per_turn(self) -> int:
        return self.teeth * self.steps_per_tooth

    @property
    def steps_per_rad(self) -> float:
        return self.steps_per_turn / tau


WHEEL = AxisModel(112, 80, top_speed_rad_s=10, top_acceleration_rad_s2=150)
TURRET = AxisModel(160, 80, top_speed_rad_s=6, top_acceleration_rad_s2=40)
SLIP_STEPS = 32  # a stepper slips by whole electrical turns
ROTOR_WINDOW_US = 8_000  # the rotor smooths the step rate over about this long

EXIT_OFFSET_SLOTS = 24
LATCH_LONGEST_ON_US = 1_000_000

TRAY_CARDS = 112  # the catch tray holds as many

# From the CAD, along a card's way.
CARD_WIDTH_MM = 63.5  # of the pack for which parts.json gives its nominal times
CORE_TO_RAILS_MM = 65.0
CORE_TO_ENTRY_BEAM_MM = 72.7
CORE_TO_ENTRY_NIP_MM = 80.7
PICKUP_TO_NIP_MM = 49.0
EXIT_TO_PITCH_NIP_MM = 49.0


@dataclass(frozen=True)
class Ring:
    """A tooth ring, as its sensor reads it."""

    tooth_width: float = 1  # 1.3 adds 6 steps at each edge of a 40-step tooth, and of the home mark
    offset_steps: float = 0  # of a sensor that is mounted askew: it sees every edge so much later
    edge_errors_steps: tuple[float, ...] = ()  # from printing: two for each tooth, or none at all


@dataclass(frozen=True)
class Build:
    """Everything in which one machine, with its pack of cards, differs from another."""

    parts: Parts[float] = NOMINAL  # with a pack of CARD_WIDTH_MM
    wheel: AxisModel = WHEEL
    turret: AxisModel = TURRET
    wheel_ring: Ring = Ring()
    turret_ring: Ring = Ring()
    swapped_leads: frozenset[str] = frozenset()  # of wheel, turret, pickup, entry and exit
    supply_error: float = 0  # the share by which the divider reads high
    card_width_mm: float = CARD_WIDTH_MM
    card_spread: float = 0.1  # of a card's times, from one card to the next; it grows with wear

    @cached_property
    def effective_parts(self) -> Parts[float]:
        """With this build's pack, whose width decides how long a card blocks a beam."""
        parts, share = self.parts, self.card_width_mm / CARD_WIDTH_MM
        return replace(parts, entry_ms=parts.entry_ms * share, passage_ms=parts.passage_ms * share)


NOMINAL_BUILD = Build()


@dataclass(frozen=True)
class InterpreterTimes:
    """What Python's own work takes on a Pico 2, in microseconds. docs/simulator.md has the fit."""

    wake_up: int = 1200  # of a task
    json_byte: int = 40  # which stands for all the work on a request or a reply
    file: int = 5000  # to open one, and to use what is in it
    line: int = 1500  # read from a file
    module: int = 12_000  # imported after start-up
    blit: int = 1000  # a line of text or a picture
    collection: int = 18_000
    between_collections: int = 150_000  # of work


FIRST_PICO_SLOWNESS = 2.1
FREE_BYTES, FIRST_PICO_FREE_BYTES = 310_000, 69_000  # of the heap, once the firmware has started

SUPPLY_V = 12
SUPPLY_DIVIDER = 5.7

# The reference machine's wiring. The firmware has its own copy, and is wrong if that differs.
GPIO = {
    "pickup_forward": 0, "pickup_reverse": 1, "entry_forward": 2, "entry_reverse": 3, "pitch": 4,
    "latch": 5, "wheel_step": 6, "wheel_dir": 7, "turret_step": 8, "turret_dir": 9,
    "stepper_enable": 10, "wheel_teeth": 11, "turret_teeth": 12, "tray": 13, "entry_beam": 14,
    "exit_beam": 15, "display_sda": 16, "display_scl": 17, "knob_a": 18, "knob_b": 19,
    "knob_push": 20, "deal_button": 21, "buzzer": 22, "supply_sense": 26, "stop_button": 27,
}  # fmt: skip
