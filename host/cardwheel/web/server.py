"""Serves the simulator's page and routes, and keeps the machine running whatever tabs do."""

import asyncio
import json
import socket
from collections.abc import Callable

from aiohttp import web

from cardwheel.sim.errors import SimulatorError
from cardwheel.sim.serve import LiveMachine
from cardwheel.web import api, hosting
from cardwheel.web.scene import Scene, Swamped

_USUAL_PORT = 8750
_STEP_S = 0.01


def listen(port: int | None) -> socket.socket:
    try:
        return hosting.listen(port, _USUAL_PORT)
    except hosting.CannotServe as error:
        raise SimulatorError(str(error)) from None  # programs know it by that one's code


async def serve(
    live: LiveMachine, scene: Scene, listener: socket.socket, on_ready: Callable[[str], None]
) -> None:
    async def obey(tab: web.WebSocketResponse, text: str) -> None:
        try:
            action, value = json.loads(text)
            if outcome := scene.act(action, value):
                await tab.send_json({"outcome": outcome})
        except (ValueError, TypeError, RecursionError, Swamped) as error:
            await tab.send_json({"error": str(error), "code": getattr(error, "code", None)})

    routes = [*api.routes(scene), hosting.live_route(scene.state, obey)]
    async with hosting.hosted("sim", routes, listener) as page:
        on_ready(page)
        while True:
            live.step()
            await asyncio.sleep(_STEP_S)
