"""What the drivers of a window and of a bare controller share, and the driver that needs no Qt."""

import logging
from collections import defaultdict
from importlib import resources

import numpy as np

from hatspace.controller.controller import Controller
from hatspace.controller.display.display import MAIN
from hatspace.figures.scenes import settings_of
from hatspace.figures.shared.results import fit_of, rows_of
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson
from hatspace.tasks.schedulers import SteppedScheduler
from support.lessons import short_lesson
from support.metrics import measure
from support.pictures import text

_FRAME_SECONDS = 0.25
"""As long as a frame can be, so that a test draws few."""
_MOST_FRAMES = 10_000


class _ErrorLog(logging.Handler):
    """Keeps each error that is logged, with its traceback."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


class Driver:
    """Looks at the application. A subclass gives `controller`, `panels`, `point` and the ways to act."""

    def __init__(self):
        self._log = _ErrorLog()
        logging.getLogger("hatspace").addHandler(self._log)

    def close(self):
        """Fails if the app has logged an error that the test did not take from `errors`."""
        logging.getLogger("hatspace").removeHandler(self._log)
        assert not self.errors, "\n".join(self.errors)

    @property
    def errors(self):
        return self._log.records

    @property
    def editor(self):
        return self.controller.editor

    @property
    def lesson(self):
        return self.controller.lesson

    @property
    def history(self):
        return self.controller.history

    @property
    def scene(self):
        return self.editor.scene

    @property
    def rows(self):
        return rows_of(self.scene.data)

    @property
    def fit(self):
        return fit_of(self.scene)

    @property
    def title(self):
        return self.controller.display.notation.words(self.controller.captions.words[0])

    @property
    def caption(self):
        return self.controller.display.notation.words(self.controller.captions.words[1])

    @property
    def step_titles(self):
        return [step.title for step in self.lesson.edited.steps]

    @property
    def commands(self):
        return list(self.controller.commands.commands.values())

    def picture(self, figure="data"):
        return self.panels[figure].picture

    def text(self, figure="data"):
        return text(self.picture(figure))

    def on_page(self, figure, at):
        """Where a position in a figure's layout units is."""
        return self.point(*self.panels[figure].to_page(at))

    def position_of(self, index, handle="point", figure="data"):
        found = next(each for each in self.picture(figure).handles if each.name == handle)
        return self.on_page(figure, found.at[index])

    def at(self, x, y, figure="data"):
        """Where a position in a 2D figure's own units is."""
        return self.on_page(figure, self.picture(figure).navigator.point(x, y))

    def drag_a_point(self, index=2):
        """Returns the data as they then are."""
        before, start = self.scene.data, self.position_of(index)
        self.drag(start, start + self.point(0, -30))
        assert self.scene.data != before
        return self.scene.data


class ControllerDriver(Driver):
    """A host with no toolkit. It ticks only when it is asked to, and time passes only when it says so.

    Positions are arrays of pixels on `screen`, which may be any of those in `sizes`.
    """

    def __init__(self, scene=None, size=(1100, 690), measure=measure):
        super().__init__()
        self.seconds, self.screen, self.sizes, self.cursor = 0.0, MAIN, {MAIN: size}, ""
        self.controller = Controller(
            scene or opening_scene(), measure, SteppedScheduler(budget=0), lambda: self.seconds
        )
        self.messages = defaultdict(list)
        """Each text that has been sent, by the name of its signal."""
        for kind in ("status", "warning", "notice", "announcement"):
            getattr(self.controller.messages, kind).connect(self.messages[kind].append)
        self.tick_due = True
        self.controller.display.tick_wanted.connect(lambda: setattr(self, "tick_due", True))
        self.settle()

    # Frames

    def tick(self, seconds=0.0):
        """Lets this time pass, and draws a frame if one is due."""
        self.seconds += seconds
        for screen in self.sizes:
            self.frame(screen)
        if self.tick_due:
            self.tick_due = self.controller.tick(seconds)

    def wait(self, seconds):
        for _ in range(round(seconds / _FRAME_SECONDS)):
            self.tick(_FRAME_SECONDS)

    def settle(self):
        """Draws until any glide and all jobs have ended. An animation goes on only during the glide."""
        self.tick()
        display = self.controller.display
        for _ in range(_MOST_FRAMES):
            if not (self.editor.gliding or display.stale or display.scheduler.pending):
                return
            self.tick(_FRAME_SECONDS if self.editor.gliding else 0.0)
        raise AssertionError("it never came to rest")

    def frame(self, screen=None):
        screen = screen or self.screen
        return self.controller.frame(*self.sizes[screen], screen)

    @property
    def panels(self):
        return self.frame().slide.panels

    def point(self, x, y):
        return np.array([x, y], dtype=float)

    def centre(self, figure):
        return self.point(*self.panels[figure].rect.centre)

    # Acting

    def pointer(self, kind, position, *modifiers):
        """Sends one event and draws one frame."""
        self.cursor = self.controller.pointer(kind, *position.tolist(), modifiers, self.screen)
        self.tick()

    def hover(self, position):
        self.pointer("hover", position)

    def press(self, position, *modifiers):
        self.hover(position)
        self.pointer("press", position, *modifiers)

    def move(self, position, *modifiers):
        self.pointer("drag", position, *modifiers)

    def release(self, position, *modifiers):
        self.pointer("release", position, *modifiers)
        self.settle()

    def click(self, position, *modifiers):
        self.press(position, *modifiers)
        self.release(position, *modifiers)

    def right_click(self, position):
        self.hover(position)
        self.pointer("right-click", position)
        self.settle()

    def double_click(self, position):
        self.click(position)
        self.pointer("double-click", position)
        self.release(position)

    def drag(self, start, end, *modifiers, steps=3):
        self.press(start, *modifiers)
        for position in np.linspace(start, end, steps + 1)[1:]:
            self.move(position, *modifiers)
        self.release(end, *modifiers)

    def touch(self, phase, *fingers):
        self.controller.touch(phase, [tuple(each.tolist()) for each in fingers], screen=self.screen)
        self.settle()

    def wheel(self, position, factor):
        self.controller.wheel(*position.tolist(), factor, self.screen)
        self.settle()

    def set(self, setting, value):
        self.controller.set(setting, value)
        self.settle()

    def is_enabled(self, command_id):
        enabled = self.controller.commands.commands[command_id].enabled
        return enabled is None or enabled()

    def is_checked(self, command_id):
        return self.controller.commands.commands[command_id].checked()

    def run(self, *command_ids):
        for command_id in command_ids:
            assert self.is_enabled(command_id), f"{command_id} is disabled"
            self.controller.run(command_id)
            self.settle()

    def open_lesson(self, lesson=None):
        self.lesson.open(lesson or short_lesson())
        self.settle()
        return self.lesson

    def show_example(self, file, step=0):
        lesson = open_lesson(resources.files("hatspace.resources") / "examples" / f"{file}.hatspace")
        self.controller.data.show_example(lesson.steps[step])
        self.settle()

    def setting(self, title):
        (found,) = (
            each for each in settings_of(self.scene) if each.title == title and each.applies(self.scene)
        )
        return found
