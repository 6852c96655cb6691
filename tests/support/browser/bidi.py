"""A WebDriver BiDi connection: commands with their answers, and the events that came meanwhile."""

import itertools
import json
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE = 90
"""Seconds after which any wait counts as a failure. A busy machine needs many."""


class BrowserError(Exception):
    """A command that the browser refused, or a script that threw."""


class Connection:
    def __init__(self, socket):
        self._socket = socket
        self._ids = itertools.count(1)
        self.events = []

    def send(self, method, **parameters):
        """Runs a command, and returns its result."""
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while True:
            message = json.loads(self._socket.recv(PATIENCE))
            if message["type"] == "event":
                self.events.append(message)
            elif message["id"] == number:
                if message["type"] == "error":
                    raise BrowserError(f"{method}: {message['error']}: {message['message']}")
                return message["result"]


@contextmanager
def connected(address):
    with connect(address, max_size=None, compression=None, proxy=None, ping_interval=None) as socket:
        yield Connection(socket)
