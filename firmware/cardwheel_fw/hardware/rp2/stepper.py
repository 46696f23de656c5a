"""A STEP/DIR driver. DMA feeds each move to PIO, so its timing never depends on Python."""

from time import ticks_add, ticks_diff, ticks_ms

import rp2
from machine import Pin, Timer

from cardwheel_fw.hardware.drivers.signal import Signal

from .dma import abort_transfer
from .pio_programs import step_pulses
from .ramp import CLOCK_HZ, Ramp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from cardwheel_fw.contract.types import FaultCode
    from cardwheel_fw.hardware.drivers.deadman import Deadman

_LATE_MS = 50


def no_obstacle() -> None:
    """For an axis that no card can bar."""


class Stepper:
    def __init__(self, deadman: "Deadman", machine_id: int, step: Pin, direction: Pin) -> None:
        self._deadman = deadman
        self._step = step
        self._direction = direction
        self._machine = rp2.StateMachine(machine_id)
        self._dma = rp2.DMA()
        request = 8 * (machine_id // 4) + machine_id % 4
        self._control = self._dma.pack_ctrl(size=2, inc_write=False, treq_sel=request)
        self._done = Signal()
        self._delay = Timer(-1)
        self._on_delay = self._go  # bound once: a hard interrupt cannot allocate
        self._due_at_ms = ticks_ms()  # its last pulse
        self._aborted = False
        self.was_cut = False  # its last move: by Stop, an obstacle, or a loop that was held up
        self._playing: Ramp | None = None  # DMA holds only its address
        # Asked as each move starts, perhaps in a hard interrupt.
        self.obstacle: Callable[[], FaultCode | None] = no_obstacle
        self.reversed = False
        self.moving = False
        self.stopped_at_ms = ticks_ms()
        self._reset()
        self._machine.irq(self._on_last_pulse, hard=True)
        deadman.motors.append(self)

    def start(self, steps: int, ramp: Ramp, delay_ms: int = 0) -> None:
        """A timer ends the delay, so the move is on time even if the loop is not."""
        assert not self.moving, "DIR may change only after the last pulse"
        starts_at_ms = ticks_add(ticks_ms(), delay_ms)
        self._direction.value((steps >= 0) != self.reversed)
        count = ramp.fill(abs(steps))
        self._playing = ramp
        if self.was_cut:  # a cut at the very last pulse is followed by no abort
            self._reset()
        self._aborted = self.was_cut = False
        self._deadman.feed()
        self.moving = True
        self._dma.config(
            read=ramp.words, write=self._machine, count=count, ctrl=self._control, trigger=False
        )
        delay_ms = max(0, ticks_diff(starts_at_ms, ticks_ms()))  # a slow board has used some up
        self._due_at_ms = ticks_add(ticks_ms(), delay_ms + ramp.duration_us // 1000)
        if delay_ms:
            self._delay.init(
                mode=Timer.ONE_SHOT, period=delay_ms, callback=self._on_delay, hard=True
            )
        else:
            self._go()

    async def finished(self) -> bool:
        """Waits for the last pulse. False if the move was cut short."""
        while self.moving:
            if self.was_cut or not await self._done.wait(ticks_add(self._due_at_ms, _LATE_MS)):
                self.abort()
        return not self._aborted

    async def nearly_finished(self, early_ms: int) -> bool:
        """Waits until so long before the last pulse. False if the move has ended sooner."""
        while self.moving and not self.was_cut:
            if not await self._done.wait(ticks_add(self._due_at_ms, 1 - early_ms)):
                return True
        return False

    def abort(self) -> None:
        """Ends the pulses at once. The load may overrun, so its position is lost."""
        if self.moving:
            self._delay.deinit()
            abort_transfer(self._dma)
            self._reset()
            self._aborted = True
            self._on_last_pulse(self._machine)

    def cut(self) -> None:
        """For a hard interrupt. `finished` does the rest of an abort."""
        if self.moving:
            self._machine.active(0)
            self.was_cut = True
            self._done.set()

    def _go(self, _timer: object = None) -> None:
        if self.obstacle():
            self.cut()
        elif not self.was_cut:
            self._dma.active(True)

    def _reset(self) -> None:
        # Unlike restart(), init() empties the FIFO and leaves STEP low.
        self._machine.init(step_pulses, freq=CLOCK_HZ, set_base=self._step)
        self._machine.active(1)

    def _on_last_pulse(self, _machine: object) -> None:
        self.moving = False
        self.stopped_at_ms = ticks_ms()
        self._done.set()
