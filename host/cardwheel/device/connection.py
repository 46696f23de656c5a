"""An open link to a machine, which follows its status."""

from collections.abc import Callable
from typing import Any, Self

from serial import SerialBase

from cardwheel.device.errors import Refused
from cardwheel.device.handshake import MayRestart, shake_hands
from cardwheel.device.link import Link
from cardwheel.device.ports import open_port
from cardwheel.device.status import Json, Status

_ASK_AGAIN_S = 2  # a notification may have been lost
_PARKING_S = 10


class Connection:
    def __init__(
        self,
        port: SerialBase,
        *,
        id_prefix: str | None = None,
        may_restart: MayRestart | None = None,
    ) -> None:
        """Takes over an open port and shakes hands.

        Request ids start with `id_prefix`. It is random by default, since the machine takes an id
        that it has seen for a repeat. If the board is at MicroPython's prompt, `may_restart` is
        asked whether to start its firmware again, and `restarted` tells whether that happened.
        """
        self.listeners: list[Callable[[Status], None]] = []  # told of each status that arrives
        self._link = Link(port, self._on_notification, id_prefix)
        self._snapshot: Json = {}
        self._parsed: Status | None = None
        self._unconfirmed_s = 0.0
        try:
            self._link.set_timeouts()
            self.hello, self.restarted = shake_hands(
                self._link, port.port or "the port", may_restart
            )
        except BaseException:
            self.close()
            raise

    @classmethod
    def open(cls, url: str, *, may_restart: MayRestart | None = None) -> Self:
        """`url` is a port's name or any pyserial URL, such as `sim://`."""
        return cls(open_port(url), may_restart=may_restart)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._link.close()

    def status(self) -> Status:
        return self._act("status")

    def poll(self) -> Status:
        """Listens for up to a tenth of a second, and returns the latest status."""
        waited_s = self._link.listen()  # first, since news resets the count
        self._unconfirmed_s += waited_s
        if not self._snapshot or self._unconfirmed_s > _ASK_AGAIN_S:
            return self.status()
        return self._latest()

    def wait(self, on_status: Callable[[Status], None] | None = None) -> Status:
        """Returns when the machine is no longer busy: done, asking, stopped or at fault."""
        while (status := self.poll()).busy:
            if on_status:
                on_status(status)
        return status

    def pause(self, seconds: float) -> None:
        """Listens meanwhile. On a `sim://` port, this is how simulated time passes."""
        while seconds > 0:
            seconds -= self._link.listen()

    def _when_still(self, method: str, params: Json) -> Json:
        """Some requests are served only at rest. It waits for parking, and for the second pack."""
        waited_s = 0.0
        while True:
            try:
                return dict(self._link.call(method, params))
            except Refused as refusal:
                if refusal.code != "moving" or waited_s > _PARKING_S:
                    raise
            waited_s += self._link.listen()
            status = self._latest() if self._snapshot else self.status()
            while status.is_loading_second_pack:
                status, waited_s = self.poll(), 0

    def _act(self, method: str, **params: Any) -> Status:
        given = {name: value for name, value in params.items() if value is not None}
        self._link.call(method, given, self._on_status)
        return self._latest()

    def _latest(self) -> Status:
        if self._parsed is None or self._parsed.raw is not self._snapshot:
            self._parsed = Status.parse(self._snapshot)
        return self._parsed

    def _on_status(self, snapshot: Json) -> None:
        self._snapshot, self._unconfirmed_s = snapshot, 0
        for listener in self.listeners:
            listener(self._latest())

    def _on_notification(self, method: str, params: Any) -> None:
        # Until we have asked, one may be left over from long ago.
        if self._snapshot and method == "status":
            self._on_status(params)
        elif self._snapshot and method == "progress" and self._latest().busy:
            # It is still at work, so there is no end of the job that we could have missed.
            self._on_status({**self._snapshot, "progress": params})
