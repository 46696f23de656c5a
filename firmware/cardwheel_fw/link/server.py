"""JSON-RPC 2.0 over the USB port: each request is carried out once, and none holds up the cards."""

import asyncio

from cardwheel_fw.borrowing import Borrowing
from cardwheel_fw.contract.checks import Invalid, is_int, mapping, quoted
from cardwheel_fw.contract.frame import Decoder, encode, envelope, parse, scan
from cardwheel_fw.contract.limits import LONG_JSON_BYTES
from cardwheel_fw.contract.methods import METHODS, Declined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from cardwheel_fw.contract.checks import Json
    from cardwheel_fw.contract.types import RefusalCode
    from cardwheel_fw.dealer.commands import Dealer
    from cardwheel_fw.dealer.types import News
    from cardwheel_fw.hardware.drivers.usb import UsbSerial
    from cardwheel_fw.store.data import Store

    from .requests import Requests

_RPC_CODES = {"invalid_request": -32600, "unknown_method": -32601, "invalid": -32602}
_RPC_REFUSED = -32000
_LONGEST_ID_CHARS = 64
_HOST_NOT_READING_MS = 20
_AWAIT_MEMORY_MS = 100
_NO_MEMORY = "the machine ran out of memory"


class Server:
    def __init__(
        self, usb: "UsbSerial", dealer: "Dealer", requests: "Requests", store: "Store"
    ) -> None:
        self._store = store
        self._usb = usb
        self._dealer = dealer
        self._requests = requests
        self._last_id: object = None
        self._last_reply: list[bytes] = []
        self._unread_id: object = None  # of a request that there was no room to read
        self._too_long: object = None  # a status; finding that out holds up the loop
        # Flags rather than a queue: a host that does not read costs no memory.
        self._reply_due = self._refusal_due = self._status_due = self._progress_due = False
        self._output_due = asyncio.Event()
        dealer.listeners.append(self._on_news)

    async def listen(self) -> None:
        decoder = Decoder()
        while True:
            try:
                if decoder.lost:
                    self._refuse_unread(decoder.lost)
                    decoder.lost = None
                bodies = decoder.bodies(await self._usb.read())
                while bodies:
                    await self._take(bodies.pop(0))
            except MemoryError:  # one long line must not end the evening
                decoder.shed()
                await asyncio.sleep_ms(_AWAIT_MEMORY_MS)

    async def speak(self) -> None:
        while True:
            try:
                line = self._next_line()
            except MemoryError:  # a reply is still due then, but a notification is dropped
                await asyncio.sleep_ms(_AWAIT_MEMORY_MS)
                continue
            if not line:
                self._output_due.clear()
                await self._output_due.wait()
            for part in line:
                sent = 0
                while sent < len(part):
                    before, sent = sent, self._usb.write_some(part, sent)
                    await asyncio.sleep_ms(0 if sent > before else _HOST_NOT_READING_MS)

    def _on_news(self, news: "News") -> None:
        if news == "progress":
            self._progress_due = True
        else:
            self._status_due = True
        self._output_due.set()

    def _next_line(self) -> list[bytes]:
        status = self._dealer.status()
        if self._reply_due:
            line = self._last_reply or _refusal(self._last_id, "no_memory", _NO_MEMORY)
            self._reply_due = False
            return line
        if self._refusal_due:
            line = _refusal(self._unread_id, "no_memory", _NO_MEMORY)
            self._refusal_due = False
            return line
        if self._status_due:
            self._status_due = self._progress_due = False
            return self._with_status({"jsonrpc": "2.0", "method": "status"}, "params")
        if self._progress_due:
            self._progress_due = False
            return _line({"jsonrpc": "2.0", "method": "progress", "params": status["progress"]})
        return []

    async def _take(self, body: list[bytes]) -> None:
        try:
            for is_sound in scan(body):
                if not is_sound:
                    return
                if len(body) > 1:
                    await asyncio.sleep_ms(0)
            message = await self._parsed(body)
        except MemoryError:
            self._refuse_unread(body)
        else:
            body.clear()  # a long line is let go before the work on it begins
            await self._receive(message)
        finally:
            self._store.make_room(False)

    async def _parsed(self, body: list[bytes]) -> "Json":
        is_busy = self._dealer.is_busy()  # the slow way would hold up the cards
        try:
            if is_busy or not (Borrowing.is_tight and sum(map(len, body)) > LONG_JSON_BYTES):
                return parse(b"".join(body)) or {}
        except MemoryError:
            if is_busy:
                raise
        self._store.make_room(True)
        await asyncio.sleep_ms(0)
        with Borrowing():
            from .scarcity import parse_in_parts

        return parse_in_parts(body)

    def _refuse_unread(self, line: list[bytes]) -> None:
        """Its checksum may be unknown, so its id must not displace the last one."""
        if (request_id := self._id_of(envelope(line))) is None:
            return
        if request_id == self._last_id:
            self._reply_due = True
        else:
            self._unread_id, self._refusal_due = request_id, True
        self._output_due.set()

    def _id_of(self, message: "Json") -> object:
        """None unless it is a request to be answered."""
        request_id = message.get("id")
        # Our own replies lack a method and our notifications an id, so an echo does nothing.
        is_request = "method" in message and _is_id(request_id)
        return request_id if is_request and not _is_older(request_id, self._last_id) else None

    async def _receive(self, message: "Json") -> None:
        if (request_id := self._id_of(message)) is None:
            return
        try:
            if request_id != self._last_id:
                # Should the work run out of memory, the reply says so, and it is not tried again.
                self._last_id, self._last_reply, self._reply_due = request_id, [], False
                if request_id != self._unread_id:
                    self._last_reply = await self._answer(request_id, message)
        except MemoryError:
            self._last_reply.clear()
        self._reply_due = True
        self._output_due.set()

    async def _answer(self, request_id: object, message: "Json") -> list[bytes]:
        method = message["method"]
        try:
            if message.get("jsonrpc") != "2.0" or not isinstance(method, str):
                raise Declined("invalid_request", "this is not a JSON-RPC 2.0 request")
            if method not in METHODS:
                raise Declined("unknown_method", "this firmware has no request " + quoted(method))
            params = mapping((), "the request", message.get("params", {}), *METHODS[method])
            result = await self._requests.carry_out(method, params)
        except Invalid as error:
            return _refusal(request_id, "invalid", str(error))
        except Declined as error:
            return _refusal(request_id, error.code, str(error))
        reply = {"jsonrpc": "2.0", "id": request_id}
        if result is None:
            return self._with_status(reply, "result")
        try:
            return _line(dict(reply, result=result), Borrowing.is_tight and self._store.needs_room)
        except ValueError as error:  # only another firmware can have stored anything so long
            return _refusal(request_id, "no_memory", str(error))

    def _with_status(self, message: "Json", key: str) -> list[bytes]:
        message[key] = status = self._dealer.status()
        if status is not self._too_long:
            self._too_long = None
            try:
                return _line(message)
            except ValueError:
                self._too_long = status
        with Borrowing():
            from .shortening import shortened

        message[key] = shortened(status, self._store.settings["language"])
        return _line(message)


def _line(message: "Json", is_long: bool = False) -> list[bytes]:
    try:
        if not is_long:
            return [encode(message)]
    except MemoryError:
        pass
    with Borrowing():
        from .scarcity import encode_in_parts

    return encode_in_parts(message)


def _refusal(request_id: object, code: "RefusalCode", text: str) -> list[bytes]:
    error = {"code": _RPC_CODES.get(code, _RPC_REFUSED), "message": text, "data": {"code": code}}
    return _line({"jsonrpc": "2.0", "id": request_id, "error": error})


def _is_id(value: "Any") -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_ID_CHARS
    return is_int(value) and abs(value) < 1 << 53


def _is_older(request_id: object, last_id: object) -> bool:
    """Whether this is a late copy of an earlier `prefix-counter` of the same connection."""
    if not isinstance(request_id, str) or not isinstance(last_id, str):
        return False
    prefix, _, counter = request_id.rpartition("-")
    last_prefix, _, last_counter = last_id.rpartition("-")
    if not prefix or prefix != last_prefix or not (counter.isdigit() and last_counter.isdigit()):
        return False
    return (len(counter), counter) < (len(last_counter), last_counter)
