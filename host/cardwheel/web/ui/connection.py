"""The one owner of the machine's client. The client blocks, so it lives in a thread of its own."""

import contextlib
import dataclasses
import queue
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, Self

from cardwheel.device import Client, ConnectionFailed, Refused, Status
from cardwheel.errors import CardwheelError
from cardwheel.web.ui.causes import described

Work = Callable[[Client], Any]
Derive = Callable[[Status, dict[str, Any]], Any]

_RETRY_S = 1.0
_REREAD_S = 2.0
_SIMULATORS_SERIAL = b"SIMULATE".hex()  # also behind the port of `sim serve`


class Connection:
    """Waits for a machine, follows its status, and waits again when the cable is pulled."""

    def __init__(
        self,
        connect: Callable[[], Client],
        watched: Mapping[str, Work],
        derived: Mapping[str, Derive],
        poll_s: float = 0.1,
    ) -> None:
        """`watched` reads what the panel can change without a word, such as the settings.

        A simulated machine runs for a tenth of a second in every `poll_s`.
        """
        self._connect, self._poll_s = connect, poll_s
        self._watched = {"settings": Client.settings, **watched}
        self._derived = {"words": _worded, **derived}
        self._jobs: queue.SimpleQueue[tuple[Work, Future[Any]] | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, daemon=True)
        self._read_at_s = 0.0
        self._state = self._absent(None)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._jobs.put(None)
        self._thread.join()

    def state(self) -> dict[str, Any]:
        """It is replaced and never changed, so any thread may read it."""
        return self._state

    def submit(self, work: Work) -> "Future[Any]":
        future: Future[Any] = Future()
        if self._state["hello"]:
            self._jobs.put((work, future))
        else:
            future.set_exception(_no_machine())
        return future

    def _absent(self, problem: CardwheelError | None) -> dict[str, Any]:
        why = problem and described(problem)
        return dict.fromkeys(("hello", "status", *self._watched, *self._derived)) | {"problem": why}

    def _keep_connected(self) -> None:
        while not self._closing.is_set():
            try:
                with self._connect() as client:
                    self._attend(client)
            except CardwheelError as problem:
                self._state = self._absent(problem)
            except Exception as error:  # such as a reply that no firmware of ours would give
                self._state = self._absent(CardwheelError(f"{type(error).__name__}: {error}"))
            # What was meant for the lost machine must not surprise anyone when it is back.
            self._closing.wait(self._poll_s)
            while not self._jobs.empty():
                if (job := self._jobs.get()) and job[1].set_running_or_notify_cancel():
                    job[1].set_exception(_no_machine())
            self._closing.wait(_RETRY_S)

    def _attend(self, client: Client) -> None:
        self._publish(client, client.status(), reread=True)
        while not self._closing.is_set():
            started_s = time.monotonic()
            status = client.poll()
            has_come_to_rest = status.phase != self._state["status"]["phase"]
            is_due = has_come_to_rest or started_s - self._read_at_s > _REREAD_S
            moves_cards = status.busy or status.is_loading_second_pack  # a request would slow them
            is_other_game = _game_in(status.raw) != _game_in(self._state["status"])
            self._publish(client, status, reread=is_other_game or (is_due and not moves_cards))
            with contextlib.suppress(queue.Empty):
                left_s = max(0, started_s + self._poll_s - time.monotonic())
                if job := self._jobs.get(timeout=left_s):
                    self._do(client, *job)

    def _do(self, client: Client, work: Work, future: "Future[Any]") -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            future.set_result(work(client))
        except Exception as error:
            future.set_exception(error)
            if isinstance(error, ConnectionFailed):
                raise
        # Even during a deal: points that did not show would be written down a second time.
        self._publish(client, client.status(), reread=True)

    def _publish(self, client: Client, status: Status, *, reread: bool) -> None:
        if not reread and status.raw is self._state["status"]:
            return
        is_simulated = client.hello.serial == _SIMULATORS_SERIAL
        hello = dataclasses.asdict(client.hello) | {"is_simulated": is_simulated}
        state = self._state | {"hello": hello, "problem": None}
        if reread:
            state |= {name: _read(client, read) for name, read in self._watched.items()}
            self._read_at_s = time.monotonic()
        state |= {name: derive(status, state) for name, derive in self._derived.items()}
        self._state = state | {"status": status.raw}


def _read(client: Client, read: Work) -> Any:
    try:
        return read(client)
    except Refused:  # an older firmware, or nothing to tell yet
        return None


def _game_in(status: dict[str, Any]) -> str | None:
    return str(hand["game"]) if (hand := status.get("hand")) else None


def language_in(state: dict[str, Any]) -> str:
    return str((state["settings"] or {}).get("language", "en"))


def _worded(status: Status, state: dict[str, Any]) -> dict[str, Any]:
    language = language_in(state)
    return {
        "prompt": status.prompt and status.prompt.words(language),
        "fault": status.fault and status.fault.words(language),
        "notices": [notice.words(language) for notice in status.notices],
        "checks": [check.words(language) for check in status.checks],
        "second_pack": status.second_pack and status.second_pack.words(language),
    }


def _no_machine() -> ConnectionFailed:
    return ConnectionFailed("no_machine", "No machine is connected.")
