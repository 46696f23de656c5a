"""Serves the page, the machine's state at /live, and each call at /api/NAME."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from aiohttp import web

from cardwheel.device import Client, Refused, Status
from cardwheel.errors import CardwheelError
from cardwheel.web import hosting
from cardwheel.web.ui import backups, care, editor, evening, games, seats
from cardwheel.web.ui.calls import Call
from cardwheel.web.ui.causes import described, in_plain_words
from cardwheel.web.ui.connection import Connection
from cardwheel_fw.contract.checks import Invalid

USUAL_PORT = 8760

_PARTS = (
    games.part,
    editor.part,
    seats.part,
    evening.part,
    care.part,
    backups.part,
)
_LONGEST_BODY_BYTES = 4 * 1024 * 1024  # a backup of a full machine


async def serve(
    connect: Callable[[], Client],
    listener: socket.socket,
    on_ready: Callable[[str], None],
    poll_s: float = 0.1,
) -> None:
    watched = {name: read for part in _PARTS for name, read in part.watched.items()}
    derived = {name: derive for part in _PARTS for name, derive in part.derived.items()}
    with Connection(connect, watched, derived, poll_s) as connection:
        routes = [hosting.live_route(connection.state)]
        routes += [
            web.post(f"/api/{name}", partial(_answer, call, connection))
            for part in _PARTS
            for name, call in part.calls.items()
        ]
        async with hosting.hosted("ui", routes, listener, _LONGEST_BODY_BYTES) as page:
            on_ready(page)
            await asyncio.Event().wait()


async def _answer(call: Call, connection: Connection, request: web.Request) -> web.Response:
    arguments = await hosting.read_object(request, "{}")
    try:
        call.check(arguments)
    except Invalid as error:
        return hosting.refusal(HTTPStatus.BAD_REQUEST, str(error))
    work = partial(call.function, **arguments)
    try:
        if call.needs_machine:
            result = await asyncio.wrap_future(connection.submit(work))
        else:
            result = await asyncio.to_thread(work)
    # The request was sound, and this is its answer. A browser would log any other status.
    except CardwheelError as error:
        return web.json_response({"error": described(error)})
    except Invalid as error:
        sentence = {"message": in_plain_words(str(error), "en")}
        return web.json_response({"error": described(Refused("invalid", str(error))) | sentence})
    return web.json_response({"result": result.raw if isinstance(result, Status) else result})
