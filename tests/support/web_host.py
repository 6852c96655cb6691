"""A page without a browser: it sends events to the web host, and keeps what the frames say."""

import json

import numpy as np

from hatspace.output.web_payload import payload_of
from hatspace.web.packet import unpacked
from hatspace.web.session import Session
from support.driver import Driver

_MOST_FRAMES = 10_000


def key(name):
    return {"type": "key", "key": name}


def command(command_id):
    return {"type": "command", "id": command_id}


def pointer(kind, position):
    return {"type": "pointer", "kind": kind, "x": float(position[0]), "y": float(position[1])}


def flattened(operations):
    """The operations, with those inside groups, labels and rasters."""
    for operation in operations:
        yield operation
        if operation[0] in ("group", "label", "raster"):
            yield from flattened(operation[-1])
        elif operation[0] == "kept":
            yield from flattened(operation[2:])


class HostDriver(Driver):
    """Positions are CSS pixels. `watch` is given the bytes of each frame."""

    def __init__(self, lesson, size=(1280, 720), ratio=1, only_step=-1, watch=lambda frame: None):
        super().__init__()
        self.size, self.ratio, self._watch = size, ratio, watch
        self.payload = json.loads(json.dumps(payload_of(lesson)))
        self.session = Session(self.payload, only_step)
        self.controller = self.session.controller
        self.state, self.messages, self.layers = {}, [], {}
        self.settle()

    def send(self, *events, seconds=0.25):
        frame = self.session.update(list(events), seconds, *self.size, self.ratio)
        self._watch(frame)
        record, self.arrays = unpacked(frame)
        self.painted = record["commands"]
        self.state |= record["state"]
        self.messages += record["state"]["messages"]
        self.layers = {
            each["name"]: self.layers.get(each["name"], {}) | each for each in self.painted["layers"]
        }

    def settle(self, *events):
        self.send(*events)
        for _ in range(_MOST_FRAMES):
            if not self.state["more"]:
                return
            self.send()
        raise AssertionError("it never came to rest")

    @property
    def controls(self):
        return self.state["controls"]

    @property
    def settings(self):
        return {each["title"]: each for section in self.controls["sections"] for each in section["settings"]}

    def set(self, title, value=None, **more):
        self.settle({"type": "setting", "id": self.settings[title]["id"], "value": value, **more})

    @property
    def sent(self):
        """The layers that the last frame changed."""
        return [each["name"] for each in self.painted["layers"] if "operations" in each]

    def operations(self, layer, name):
        return [each for each in flattened(self.layers[layer]["operations"]) if each[0] == name]

    @property
    def panels(self):
        return self.controller.display.panels()

    def point(self, x, y):
        return np.array([x, y], dtype=float)

    def drag(self, start, end):
        for kind, position in (
            ("hover", start),
            ("press", start),
            ("drag", (start + end) / 2),
            ("drag", end),
        ):
            self.send(pointer(kind, position))
        self.settle(pointer("release", end))
