"""An exported lesson in a browser, used as a student would use it."""

import io
import json
from base64 import b64decode
from functools import cache
from importlib import resources
from pathlib import Path

import numpy as np
from PIL import Image

from hatspace.storage.lesson_files import open_lesson
from support.browser.tab import Tab
from support.browser.tools import npm_file

CANVAS = 1280, 720
STATE = "document.documentElement.dataset.state"


def preload_script(file):
    """The function that a file holds."""
    return file.read_text("utf-8").strip().removesuffix(";")


WATCH = preload_script(Path(__file__).with_name("watch.js"))


@cache
def built_in(name):
    return open_lesson(resources.files("hatspace.resources") / "lessons" / f"{name}.hatspace")


class Page(Tab):
    """`watch.js` tells when it is at rest. Opening it does not wait for it to come alive."""

    @classmethod
    def opened(cls, connection, address, size=CANVAS, pixel_ratio=1, before=(WATCH,)):
        page = cls(connection)
        page.resize(*size, pixel_ratio)
        for function in before:
            page.before_each_page(function)
        page.go(address)
        return page

    def wait_until_live(self):
        self.wait_for(f"['live', 'failed'].includes({STATE})")
        assert self.evaluate(STATE) == "live", self.text("#why-still")
        self.settle()
        return self

    def settle(self):
        self.wait_for("watched.atRest()")

    def give_canvas(self, size):
        """Makes the window as much larger than this as the controls need."""
        for _ in range(3):
            lacking = np.subtract(size, self.box("#canvas")[2:]).round().astype(int)
            if not lacking.any():
                return
            self.resize(*(self.evaluate("[innerWidth, innerHeight]") + lacking).tolist())
            self.settle()
        raise AssertionError(f"the canvas will not take the size {size}")

    def start_afresh(self):
        """Puts away all that a test has done."""
        self.evaluate(f"{self.element('#overview')}.close()")  # First, since it covers the buttons.
        if self.evaluate("document.documentElement.dataset.theme") == "dark":
            self.click_on("#theme")
        if self.shown("#panel"):
            self.click_on("#show-panel")
        self.evaluate("document.getElementById('setting-lesson.restart').click()")
        self.settle()
        assert self.evaluate("document.documentElement.dataset.theme") == "light"

    def check_no_faults(self):
        own = self.evaluate("location.href").partition("#")[0]
        requests = [address for address in self.requests() if address.partition("#")[0] != own]
        faults = [*self.errors(), *self.evaluate("watched.violations"), *requests]
        assert not faults, "\n".join(faults[:40])

    # Looking

    @staticmethod
    def element(selector):
        return f"document.querySelector({json.dumps(selector)})"

    def text(self, selector):
        return self.evaluate(f"{self.element(selector)}.textContent")

    def shown(self, selector):
        """How many such elements can be seen."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(
            f"{found}.filter(each => each.checkVisibility({{visibilityProperty: true}})).length"
        )

    def box(self, selector):
        """Left, top, width and height."""
        box = self.evaluate(f"{self.element(selector)}.getBoundingClientRect()")
        return np.array([box[key] for key in ("left", "top", "width", "height")])

    @property
    def state(self):
        """What the host last said."""
        return self.evaluate("watched.state")

    @property
    def place(self):
        """The step that the counter shows, and how many of its dots are filled."""
        made = self.evaluate("document.querySelectorAll('#clicks .made').length")
        return int(self.text("#count").split("/")[0]), made

    @property
    def descriptions(self):
        """Each figure in words, with its numbers, once the page has put them where a screen reader looks."""
        described = [figure["description"] for figure in self.state["figures"]]
        said = f"{self.element('#descriptions')}.textContent"
        self.wait_for(f"{json.dumps(described)}.every(each => {said}.includes(each))")
        return described

    def picture(self):
        address = self.evaluate(f"{self.element('#canvas')}.toDataURL()")
        return Image.open(io.BytesIO(b64decode(address.partition(",")[2]))).convert("RGB")

    def accessibility_faults(self):
        """What axe-core finds, by all its usual rules."""
        source = npm_file("axe-core/axe.min.js").read_text("utf-8")
        self.evaluate(f"Boolean(globalThis.axe) || (() => {{ {source}\n}})()")
        # It would fetch style sheets, which the page's policy reports.
        found = self.evaluate(
            "axe.run({preload: false, resultTypes: ['violations']}).then(all => all.violations)"
        )
        return [f"{each['id']}: {node['html'][:120]}" for each in found for node in each["nodes"]]

    # Acting

    def on_canvas(self, positions):
        return positions + self.box("#canvas")[:2]

    def click_on(self, selector):
        self.evaluate(f"{self.element(selector)}.scrollIntoView({{block: 'nearest'}})")
        left, top, width, height = self.box(selector)
        self.click((left + width / 2, top + height / 2))
        self.settle()

    def keys(self, *chords):
        for chord in chords:
            self.press(chord)
            self.settle()

    def skip_animation(self):
        """Settles, but moves the scrubber to the end of any animation that plays."""
        self.wait_for("watched.atRest().then(rests => rests || watched.state.playback?.playing)")
        if (self.state["playback"] or {}).get("playing"):
            scrubber = f"Object.assign({self.element('#scrubber')}, {{value: 1}})"
            self.evaluate(f"{scrubber}.dispatchEvent(new Event('input'))")
            self.settle()

    def go_to_step(self, number):
        self.evaluate(f"location.hash = {number}")
        self.wait_for(f"parseInt({self.element('#count')}.textContent) === {number}")
        self.settle()

    def control(self, title):
        """The selector of a layer, a slider or a button in the panel, whose section this opens."""
        sections = self.state["controls"]["sections"]
        (found,) = (
            each["id"] for section in sections for each in section["settings"] if each["title"] == title
        )
        selector = f"[id={json.dumps(f'setting {found}'.replace(' ', '-'))}]"
        self.evaluate(f"{self.element(selector)}.closest('details').open = true")
        self.evaluate(f"{self.element(selector)}.scrollIntoView({{block: 'nearest'}})")
        return selector
