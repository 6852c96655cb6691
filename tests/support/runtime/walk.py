"""Walks through a lesson as a page does, both on the desktop and in the runtime."""

import json
import logging
import random
from importlib import import_module

import numpy as np

from hatspace.maths.pairs import some_pairs
from hatspace.maths.seeds import Stream, stream
from hatspace.web.packet import unpacked
from hatspace.web.session import Session

SIZE = 1280, 720


class _Errors(logging.Handler):
    """Keeps the errors that the controller catches."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


class _Page:
    def __init__(self, payload):
        self._session, self.controls, self.said = Session(json.loads(payload)), {}, []
        self.send()

    def send(self, **event):
        """Sends an event, waits for the figures to rest, and notes their descriptions, which hold numbers."""
        events, session = [event] if event else [], self._session
        for _ in range(100_000):
            state = unpacked(session.update(events, 1.0, *SIZE, 1.0))[0]["state"]
            self.controls, events = state.get("controls", self.controls), []
            if not state["more"]:
                self.said.append([repr(event), *(each["description"] for each in state.get("figures", ()))])
                return
        raise AssertionError(f"the page never rests after {event}")

    def changes(self):
        """An event for each action, each other value of a toggle or a choice, and half of each animation."""
        for setting in (each for section in self.controls["sections"] for each in section["settings"]):
            values = {"action": [0], "toggle": [0, 1]}.get(
                setting["kind"], range(len(setting.get("choices", ())))
            )
            for value in values if setting["enabled"] else ():
                if value != setting.get("value") and value not in setting.get("disabled", ()):
                    yield {"type": "setting", "id": setting["id"], "value": value}
        for name, _ in self.controls["animations"]:
            yield {"type": "play", "name": name, "progress": 0.5, "playing": False}


def walk(payload, changes):
    """What the figures say at each click and after some changes of a setting, and the errors on the way."""
    errors, log = _Errors(), logging.getLogger("hatspace")
    log.addHandler(errors)
    try:
        page = _Page(payload)
        for step in range(page.controls["steps"]):
            page.send(type="go", step=step)
            for click in range(page.controls["clicks"]):
                page.send(type="go", step=step, click=click + 1)
            events = list(page.changes())
            for event in random.Random(step).sample(events, min(changes, len(events))):
                page.send(**event)
                page.send(type="command", id="step.revert")
    finally:
        log.removeHandler(errors)
    return json.dumps({"said": page.said, "errors": errors.seen})


def samples():
    """Each kind of draw that the figures make, from each stream."""
    drawn = [each.tolist() for each in some_pairs(100_000, 20)]
    for draws in (np.random.default_rng(0), *(stream(2**31 + 7, purpose, 3) for purpose in Stream)):
        drawn += (
            each.tolist()
            for each in (
                draws.standard_normal(500),
                draws.uniform(-1, 1, 20),
                draws.integers(1000, size=20),
                draws.choice(1_000_000, 20, replace=False),
                draws.permutation(50),
                draws.beta(2, 5, 20).round(12),
            )
        )
    return json.dumps(drawn)


def unimportable(names):
    """The modules that cannot be imported, each with the name of the one that is lacking."""
    lacking = {}
    for name in json.loads(names):
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            lacking[name] = error.name
    return json.dumps(lacking)
