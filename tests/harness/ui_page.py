"""`cardwheel ui` in this process, with a simulated machine whose cable a test can pull."""

import asyncio
import contextlib
import json
import queue
import threading
import time
import urllib.request

from serial import SerialException

from cardwheel.device import Client, ConnectionFailed
from cardwheel.sim.machine import Machine
from cardwheel.sim.people.players import Players
from cardwheel.sim.protocol_sim import Serial
from cardwheel.web import hosting
from cardwheel.web.ui import server

_KEYS = {"name": '"Ours"', "players": '"2-4"', "deck": "20", "deal": "[{ cards = 3 }]"}


def text_with(more="", **keys):
    """A small game's file."""
    return "".join(f"{key} = {value}\n" for key, value in (_KEYS | keys).items()) + more


class Desk:
    """The server's thread runs the machine, so touch it only through `at_machine`."""

    def __init__(self, machine):
        self.machine, self.players = machine, Players(machine)
        self.is_plugged_in = True
        self.page = ""
        self._errands = queue.SimpleQueue()

    def at_machine(self, errand):
        """Returns `errand(machine)`. The cable must be in."""
        results = queue.SimpleQueue()
        self._errands.put(lambda: results.put(errand(self.machine)))
        return results.get(timeout=30)

    def call(self, name, /, **arguments):
        """As the page does. Returns {"result": ...} or {"error": ...}."""
        request = urllib.request.Request(f"{self.page}api/{name}", json.dumps(arguments).encode())
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)

    def wait_for_machine(self):
        deadline_s = time.monotonic() + 30
        while "error" in self.call("hide_game", game="uno", hidden=False):
            assert time.monotonic() < deadline_s
            time.sleep(0.02)

    def connect(self):
        if not self.is_plugged_in:
            raise ConnectionFailed("not_found", "No Cardwheel found.")
        port = Serial.plugged_into(self.machine)
        read = port.read

        def read_through_cable(size):
            while not self._errands.empty():
                self._errands.get()()
            if not self.is_plugged_in:
                raise SerialException("unplugged")
            return read(size)

        port.read = read_through_cable
        return Client(port)


@contextlib.contextmanager
def open_desk(plugged_in=True, poll_s=0.01):
    with Machine(seed=1) as machine, hosting.listen(0, 0) as listener:
        desk, ready, loop = Desk(machine), queue.SimpleQueue(), asyncio.new_event_loop()
        desk.is_plugged_in = plugged_in
        machine.power_on()
        serving = loop.create_task(server.serve(desk.connect, listener, ready.put, poll_s))
        thread = threading.Thread(target=lambda: loop.run_until_complete(asyncio.wait([serving])))
        thread.start()
        try:
            desk.page = ready.get(timeout=30)
            if plugged_in:
                desk.wait_for_machine()
            yield desk
        finally:
            loop.call_soon_threadsafe(serving.cancel)
            thread.join()
            loop.close()
