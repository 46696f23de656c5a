"""Memory and latency of the firmware on an emulated Pico, over one heavy evening."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from cardwheel.device.link import Link
from cardwheel.errors import CardwheelError
from cardwheel.lab.bench.loads import fill_store, largest_profile
from cardwheel.profiles import find_game
from cardwheel.sim.board.rp2040.image import read_image
from cardwheel.sim.errors import SimulatorError
from cardwheel.sim.machine import Machine
from cardwheel.sim.people.owner import Owner
from cardwheel.sim.protocol_sim import Serial
from cardwheel.sim.trial import Trial

Figures = dict[str, Any]
Part = tuple[str, Callable[[], None]]

_SAMPLES = 40
_LONGEST_START_S = 30
_LONGEST_PART_S = 200
_COLLECTIONS_AT_REST = 3
_MOST_REQUESTS_AT_REST = 2000


def measure_board(uf2: Path, track: Callable[[list[Part]], Iterable[Part]] = iter) -> Figures:
    """`track` may show progress. What went wrong is listed under "problems"."""
    with Machine(runtime="rp2040", uf2=uf2, seed=1) as machine:
        fresh_start_s = first_screen_s(machine)
    with Machine(runtime="rp2040", uf2=uf2, seed=1) as machine:
        evening = _Evening(machine)
        evening.play(track)
    return {
        "emulated": True,
        "micropython": read_image(uf2).version,
        "first_screen_s": fresh_start_s,
        **evening.figures,
    }


def first_screen_s(machine: Machine) -> float:
    """From power-on until the display has a whole picture."""
    display, started_us = machine.display, machine.clock.now_us
    machine.power_on()
    if not machine.run(_LONGEST_START_S, lambda: any(display.columns())):
        raise SimulatorError(f"The screen stays dark. {machine.chip.ended_with or ''}")
    return round((display.changed_at_us - started_us) / 1e6, 2)


def knob_to_screen_us(machine: Machine, clicks: int) -> list[int]:
    """From each detent to the last byte of its picture. The knob turns back at a list's end."""
    controls, display, chance = machine.controls, machine.display, random.Random(0)
    waits_us: list[int] = []
    way, tries_in_vain = 1, 0
    while len(waits_us) < clicks:
        machine.run(chance.uniform(0.05, 0.15))
        controls.turn(way)
        _let_go(machine)
        if display.changed_at_us > controls.clicked_at_us:
            waits_us.append(display.changed_at_us - controls.clicked_at_us)
            tries_in_vain = 0
        elif tries_in_vain:
            raise SimulatorError("The knob does not change the screen.")
        else:
            way, tries_in_vain = -way, 1
    return waits_us


def _let_go(machine: Machine) -> None:
    machine.run(1, lambda: not machine.controls.busy)
    machine.run(0.02)  # the processor counts as busy only once it has worked for a while
    machine.run_until_idle()


def _give_up() -> None:
    raise SimulatorError(f"It was not over after {_LONGEST_PART_S} emulated seconds.")


def _spread_ms(waits_us: list[int]) -> dict[str, float]:
    ranked = sorted(waits_us)
    shares = {"median": 0.5, "p95": 0.95, "worst": 1}
    return {
        name: round(ranked[ceil(share * len(ranked)) - 1] / 1000, 1)
        for name, share in shares.items()
    }


class _Evening:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._stored_ids = fill_store(machine.flash_dir)
        self._collections = machine.chip.meter_readings
        machine.chip.metered = True
        self.figures: Figures = {"knob_ms": {}, "reply_ms": {}, "heap": {}, "problems": []}
        self.figures["first_screen_with_full_store_s"] = first_screen_s(machine)
        self._trial = Trial(machine)
        # The client does not show single requests.
        self._link = Link(Serial.plugged_into(machine), lambda *_: None, id_prefix="00000001")
        self._link.set_timeouts()  # or a request that is dropped would never be sent again

    def play(self, track: Callable[[list[Part]], Iterable[Part]]) -> None:
        machine, problems = self._machine, self.figures["problems"]
        parts: list[Part] = [
            ("start", self._rest),
            ("knob", self._turn_knob),
            ("uno", partial(self._deal, "uno", 4)),
            ("stud", partial(self._deal, "seven-card-stud", 8)),  # its rows take the most RAM
            ("panel", self._deal_from_panel),
            ("settings", self._change_settings),
            ("status", self._ask_status),
            ("games", self._list_games),
            ("push", self._push),
            ("self_test", self._self_test),
        ]
        least_free, seen, boots = {}, 0, machine.chip.boots
        for name, part in track(parts):
            deadline = machine.clock.after(_LONGEST_PART_S * 1e6, _give_up)
            try:
                part()
            except CardwheelError as error:
                problems.append(f"{name}: {error}")
            deadline.cancel()
            machine.run_until_idle(_LONGEST_START_S)
            if collections := self._collections[seen:]:
                least_free[name] = min(each["free_bytes"] for each in collections)
            seen += len(collections)
            problems += [f"{name}: {mishap}" for mishap in machine.mishaps]
            machine.mishaps.clear()
            if machine.chip.boots != boots:
                problems.append(f"{name}: The watchdog reset the board.")
                boots = machine.chip.boots
            if machine.chip.ended_with is not None:
                problems.append(f"{name}: The firmware ended. {machine.chip.ended_with}")
                break
        self._sum_up(least_free)

    def _sum_up(self, least_free: dict[str, int]) -> None:
        collections = self._collections
        if not collections:
            raise SimulatorError("This image's garbage collector cannot be followed.")
        self.figures["heap"] |= {
            "size_bytes": collections[-1]["live_bytes"] + collections[-1]["free_bytes"],
            "least_free_bytes": min(least_free.values()),
            "least_free_bytes_by_part": least_free,
            "least_largest_free_block_bytes": min(c["largest_free_bytes"] for c in collections),
            "collections": len(collections),
            "longest_collection_ms": round(max(c["collection_us"] for c in collections) / 1000, 1),
        }

    def _rest(self) -> None:
        """A machine at rest seldom collects, so the smallest request makes garbage for it."""
        seen = len(self._collections)
        for _ in range(_MOST_REQUESTS_AT_REST):
            self._link.call("hello", {})
            if len(self._collections) >= seen + _COLLECTIONS_AT_REST:
                leanest = min(self._collections[seen:], key=lambda each: each["live_bytes"])
                self.figures["heap"] |= {
                    "in_use_at_rest_bytes": leanest["live_bytes"],
                    "largest_free_block_at_rest_bytes": leanest["largest_free_bytes"],
                }
                return
        raise SimulatorError("No garbage was collected at rest.")

    def _turn_knob(self) -> None:
        """The stored games come first, and each leads to a picker and then to a notice."""
        waits_us: dict[str, list[int]] = {}
        for screen in ("games_menu", "picker", "notice"):
            if waits_us:
                self._press("knob")
            waits_us[screen] = knob_to_screen_us(self._machine, _SAMPLES)
        waits_us["all"] = [wait for waits in waits_us.values() for wait in waits]
        self.figures["knob_ms"] = {screen: _spread_ms(waits) for screen, waits in waits_us.items()}

    def _deal(self, game_id: str, players: int) -> None:
        hand = self._trial.deal(find_game(game_id), players, stored=True)
        if hand.outcome != "dealt" or hand.astray or len({len(seat) for seat in hand.seats}) != 1:
            raise SimulatorError("The hand was not dealt right.")
        self.figures[f"{game_id.replace('-', '_')}_for_{players}_s"] = hand.seconds
        self._machine.run_until_still()

    def _deal_from_panel(self) -> None:
        """Its screens are in RAM as well. For other players, the places must be found again."""
        Owner(self._machine).deal("Seven-card stud", 7)
        self._machine.run_until_still()

    def _change_settings(self) -> None:
        """They are one click before the games menu's start, and stay open from here on."""
        self._press("stop")
        self._machine.controls.turn(-1)
        self._press("knob")
        self._trial.client.settings({"language": "de"})
        self._machine.run_until_still()

    def _ask_status(self) -> None:
        waits_us = [self._timed("status", {})[0] for _ in range(_SAMPLES)]
        self.figures["reply_ms"]["status"] = _spread_ms(waits_us)

    def _list_games(self) -> None:
        waits_us, skip, more = [], 0, True
        while more:
            wait_us, page = self._timed("games", {"skip": skip})
            waits_us.append(wait_us)
            skip, more = skip + len(page["games"]), page["more"]
        self.figures["reply_ms"]["games_page"] = _spread_ms(waits_us)

    def _push(self) -> None:
        """In place of a stored game, since there is no room for one more."""
        profile = largest_profile(self._stored_ids[-1])
        self.figures["reply_ms"]["largest_push"] = _spread_ms(
            [self._timed("push", {"profile": profile})[0]]
        )
        if self._trial.client.pull(profile["id"]) != profile:
            raise SimulatorError("The profile came back changed.")

    def _self_test(self) -> None:
        self._trial.clear_machine()
        self._trial.client.self_test()
        checks = self._trial.finish().checks
        if not checks or any(check.result != "ok" for check in checks):
            raise SimulatorError("It did not pass.")
        self._machine.run_until_still()

    def _press(self, button: str) -> None:
        self._machine.controls.press(button)
        _let_go(self._machine)

    def _timed(self, method: str, params: dict[str, Any]) -> tuple[int, Any]:
        self._machine.run_until_idle()
        sent_us = self._machine.clock.now_us
        reply = self._link.call(method, params)
        return self._machine.clock.now_us - sent_us, reply
