"""The order of a calibration. After Stop, a fault or a question, the present step runs again."""

from cardwheel_fw.borrowing import borrowed
from cardwheel_fw.dealer.self_test import Failed
from cardwheel_fw.mechanism.trouble import Trouble

from .bench import Ask, Bench

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from cardwheel_fw.contract.types import Need
    from cardwheel_fw.dealer.handler import Handler
    from cardwheel_fw.dealer.job import Job
    from cardwheel_fw.dealer.types import Calibrate

_AXES = ".dealer.calibration.axes"
_WAY_IN = ".dealer.calibration.way_in"
_WAY_OUT = ".dealer.calibration.way_out"
# Each is borrowed by its module and name: all of them at once would crowd a first Pico.
_STEPS = (
    (_AXES, "find_home"),
    (_WAY_OUT, "clear_wheel"),
    (_WAY_IN, "find_rollers"),
    (_WAY_IN, "align_slots"),
    (_WAY_IN, "find_seating"),
    (_WAY_IN, "load_the_rest"),
    (_WAY_OUT, "time_releases"),
    (_WAY_OUT, "time_closing"),
    (_WAY_OUT, "time_opening"),
    (_AXES, "tune_wheel"),
    (_WAY_OUT, "find_throws"),
    (_AXES, "tune_turret"),
    (_WAY_IN, "ask_the_pack_back"),
    (_WAY_IN, "rehearse"),
    (_WAY_OUT, "throw_all"),
)


async def calibrate(
    handler: "Handler", job: "Job", chore: "Calibrate", announce: "Callable[[], None]"
) -> "Need | None":
    """Nothing is stored before the last step has passed, but directions and alignment."""
    mechanism, bench = handler.mechanism, Bench(handler, job, chore)
    handler.store.tuning_is_stale = True  # whatever job comes next must not use a trial's numbers
    handler.tune(chore["result"])
    mechanism.set_gentle(False)
    chore["steps"] = len(_STEPS)
    announce()
    try:
        return await _take_steps(bench)
    except Failed:
        job.keeps_still = True
        return None


async def _take_steps(bench: Bench) -> "Need | None":
    handler, mechanism, chore = bench.handler, bench.mechanism, bench.chore
    try:
        while chore["step"] < len(_STEPS):
            if chore["step"]:
                await mechanism.prepare()
            await borrowed(*_STEPS[chore["step"]])(bench)
            await mechanism.end_delivery()
            handler.tune(chore["result"])
            chore["step"], chore["has_asked"] = chore["step"] + 1, False
    except Ask as ask:
        return ask.need
    except Trouble as trouble:
        if trouble.fault["code"] != "card_bounced":
            raise
        need: Need = borrowed(_WAY_IN, "after_a_bounce")(bench)
        return need
    handler.store.change_calibration(chore["result"])
    return None
