"""Finds Cardwheels: by USB id first, then by handshake."""

from dataclasses import dataclass

from cardwheel.device.client import Client
from cardwheel.device.errors import ConnectionFailed
from cardwheel.device.handshake import MayRestart
from cardwheel.device.status import Hello
from cardwheel.usb_boards import candidate_ports


@dataclass(frozen=True)
class Sighting:
    port: str
    hello: Hello | None
    problem: ConnectionFailed | None


def survey() -> list[Sighting]:
    """Every board with MicroPython's USB id. No other port is opened."""
    sightings = []
    for port in candidate_ports():
        try:
            with Client.open(port) as client:
                sightings.append(Sighting(port, client.hello, None))
        except ConnectionFailed as problem:
            sightings.append(Sighting(port, None, problem))
    return sightings


def find_machine(*, may_restart: MayRestart | None = None) -> Client:
    """The one Cardwheel that is plugged in. It never guesses between several."""
    ports = candidate_ports()
    if not ports:
        raise ConnectionFailed(
            "not_found", "No Cardwheel found. Plug one in by USB, or try the simulator with --sim."
        )
    if len(ports) > 1:
        # A board that cannot be asked may be the Cardwheel that is meant.
        possible = [s for s in survey() if not s.problem or s.problem.code != "no_firmware"]
        if len(possible) != 1:
            ports = [sighting.port for sighting in possible] or ports
            raise ConnectionFailed(
                "several_found",
                f"Several boards found: {', '.join(ports)}. "
                "Choose one with --port; `cardwheel ports` tells them apart.",
            )
        ports = [possible[0].port]
    return Client.open(ports[0], may_restart=may_restart)
