"""A browser window, or a frame in it: scripts, real input, screenshots, its errors and its requests."""

import base64
import io
import json
import time

import numpy as np
from PIL import Image

from support.browser.bidi import PATIENCE, BrowserError

KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Ctrl": "\ue009",
    "Escape": "\ue00c",
    "Space": " ",
    "PageUp": "\ue00e",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "Home": "\ue011",
    "Left": "\ue012",
    "Up": "\ue013",
    "Right": "\ue014",
    "Down": "\ue015",
}
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def move(position):
    return {"type": "pointerMove", "x": round(position[0]), "y": round(position[1]), "duration": 0}


def _pointer(name, kind, actions):
    return {"type": "pointer", "id": name, "parameters": {"pointerType": kind}, "actions": actions}


def _window_of(event):
    """None for an event of a worker."""
    return event.get("source", event).get("context")


class Tab:
    """Positions are CSS pixels in the viewport."""

    def __init__(self, connection, context=None):
        self.connection = connection
        # A window, not a tab: only the front tab of a window gets animation frames.
        self.context = context or connection.send("browsingContext.create", type="window")["context"]

    def _send(self, method, **parameters):
        return self.connection.send(method, context=self.context, **parameters)

    def close(self):
        self._send("browsingContext.close")
        # Or what its workers did would be laid to another window.
        self.connection.events = [event for event in self.connection.events if _window_of(event["params"])]

    def resize(self, width, height, pixel_ratio=1):
        viewport = {"width": width, "height": height}
        self._send("browsingContext.setViewport", viewport=viewport, devicePixelRatio=pixel_ratio)

    def go(self, address, wait="complete"):
        self._send("browsingContext.navigate", url=address, wait=wait)

    def before_each_page(self, function):
        """Runs a JavaScript function before the scripts of each page that this window opens."""
        self.connection.send("script.addPreloadScript", functionDeclaration=function, contexts=[self.context])

    def frames(self):
        (tree,) = self.connection.send("browsingContext.getTree", root=self.context)["contexts"]
        return [type(self)(self.connection, child["context"]) for child in tree["children"]]

    # Looking

    def evaluate(self, expression):
        """The value of a JavaScript expression, or of its promise, by way of JSON."""
        # No async function, since Firefox settles no promise while scripts are off.
        as_json = "value => value?.then ? value.then(json) : json(value)"
        answer = self.connection.send(
            "script.evaluate",
            expression=f"(json => {as_json})(value => JSON.stringify(value ?? null))({expression})",
            target={"context": self.context},
            awaitPromise=True,
        )
        if answer["type"] == "exception":
            raise BrowserError(f"{answer['exceptionDetails']['text']}, in {expression[:200]}")
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        """The value of an expression, as soon as it is true."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"{expression} never came true. Errors: {self.errors()}"
            time.sleep(0.02)
        return value

    def screenshot(self, whole_page=False):
        answer = self._send(
            "browsingContext.captureScreenshot", origin="document" if whole_page else "viewport"
        )
        return Image.open(io.BytesIO(base64.b64decode(answer["data"]))).convert("RGB")

    def _events(self, method):
        self.connection.send("session.status")  # Events that were under way come before its answer.
        events = [event["params"] for event in self.connection.events if event["method"] == method]
        return [each for each in events if _window_of(each) in (self.context, None)]

    def errors(self):
        """Uncaught exceptions, and errors and warnings on the console, where Python's log goes too."""
        return [
            entry["text"] for entry in self._events("log.entryAdded") if entry["level"] in ("error", "warn")
        ]

    def requests(self):
        """The addresses asked for, but for those of bytes that the page already holds."""
        addresses = [event["request"]["url"] for event in self._events("network.beforeRequestSent")]
        return [address for address in addresses if not address.startswith(("data:", "blob:", "about:"))]

    # Acting

    def _perform(self, *sources):
        self._send("input.performActions", actions=sources)

    def mouse(self, *actions):
        self._perform(_pointer("mouse", "mouse", actions))

    def click(self, position):
        self.mouse(move(position), DOWN, UP)

    def drag(self, path):
        self.mouse(move(path[0]), DOWN, *map(move, path[1:]), UP)

    def touch(self, *paths):
        """Puts a finger at the start of each path, moves them together, and lifts them."""
        fingers = [[move(path[0]), DOWN, *map(move, path[1:]), UP] for path in paths]
        self._perform(*(_pointer(f"finger {k}", "touch", actions) for k, actions in enumerate(fingers)))

    def wheel(self, position, pixels):
        scroll = move(position) | {"type": "scroll", "deltaX": 0, "deltaY": pixels}
        self._perform({"type": "wheel", "id": "wheel", "actions": [scroll]})

    def press(self, *chords):
        """Presses keys in turn, such as "PageDown" and "Ctrl+z"."""
        actions = []
        for chord in chords:
            keys = [KEYS.get(name, name) for name in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._perform({"type": "key", "id": "keyboard", "actions": actions})


def line(start, end, steps=3):
    """A path of whole pixels, which is what a browser can be sent."""
    return np.linspace(start, end, steps + 1).round()
