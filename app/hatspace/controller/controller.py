"""The application as its hosts see it: the window, the projector, a web page or a test."""

import time
from collections.abc import Sequence
from typing import Any

from hatspace.controller.click_editor import ClickEditor
from hatspace.controller.commands import (
    annotate,
    clicks,
    data,
    edit,
    figures,
    lesson,
    notation,
    play,
    present,
    view,
)
from hatspace.controller.commands.table import CommandTable
from hatspace.controller.data.changes import DataChanges
from hatspace.controller.display.annotating.annotator import Annotator
from hatspace.controller.display.annotating.callout_writer import CalloutWriter
from hatspace.controller.display.annotating.tools import Tools
from hatspace.controller.display.display import MAIN, Display, Frame
from hatspace.controller.display.events import Cursor, Modifiers, PointerKind, TouchPhase
from hatspace.controller.display.pointer import Pointer
from hatspace.controller.history import Clock, History
from hatspace.controller.jumping import Jumping
from hatspace.controller.lesson.captions import Captions
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.presentation import Presentation
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.scene.settings import set_value
from hatspace.drawing.geometry import Point
from hatspace.drawing.text.markup import Measure
from hatspace.figures.settings import Value
from hatspace.lesson.scene import Scene
from hatspace.tasks.schedulers import Scheduler


class Controller:
    """Assembles the parts of the application, and takes a host's events.

    A host sends events, calls `tick` when `display.tick_wanted` asks and for as long as it returns True,
    and paints each `frame`. A host with several screens gives each a name.
    """

    def __init__(
        self, scene: Scene, measure: Measure, scheduler: Scheduler, clock: Clock = time.monotonic
    ) -> None:
        """`clock` times quick repeats, double taps and cross-fades."""
        self.messages = Messages()
        self.history = History()
        self.editor = SceneEditor(scene, self.messages)
        self.lesson = OpenLesson(self.editor, self.history, self.messages, clock)
        self.captions = Captions(self.lesson)
        self.presentation = Presentation(self.lesson, self.messages)
        self.data = DataChanges(self.editor, self.captions, self.messages)
        self.display = Display(self.lesson, self.captions, self.messages, measure, scheduler, clock)
        self.clicks = ClickEditor(self.lesson, self.display, self.messages)
        self.tools = Tools(self.editor, self.messages)
        self.callouts = CalloutWriter(self.editor, self.display, self.tools)
        self._clock = clock
        self._pointers: dict[str, Pointer] = {}
        self._layers_of: tuple[str, ...] = ()

        self.commands = CommandTable()
        self.commands.add(view.commands(self.editor, self.display, self.messages))
        self.commands.add(edit.commands(self.editor, self.history, self.display, self.presentation))
        self.commands.add(data.commands(self.editor, self.data, self.messages))
        self.commands.add(figures.commands(self.editor))
        self.commands.add(annotate.commands(self.editor, self.tools, self.callouts))
        self.commands.add(play.commands(self.editor))
        self.commands.add(lesson.commands(self.lesson))
        self.commands.add(clicks.commands(self.lesson, self.clicks))
        self.commands.add(notation.commands(self.lesson, self.display, self.messages))
        self.commands.add(present.commands(self.lesson, self.presentation, self.captions, self.messages))
        self.jumping = Jumping(self.lesson, self.presentation, self.commands, self.messages)
        self.commands.add(self.jumping.commands())
        self._offer_layers()
        self.display.controls_changed.connect(self._offer_layers)
        self.lesson.step_shown.connect(self._drop_drafts)
        self.presentation.changed.connect(self._follow_presentation)

    def pointer(
        self, kind: PointerKind, x: float, y: float, modifiers: Modifiers = (), screen: str = MAIN
    ) -> Cursor:
        """Takes a mouse event, and returns the cursor to show."""
        pointer = self._pointer(screen)
        pointer.mouse(kind, (x, y), modifiers)
        return pointer.cursor

    def touch(
        self, phase: TouchPhase, fingers: Sequence[Point], double_tap: float = 0.4, screen: str = MAIN
    ) -> None:
        self._pointer(screen).touch(phase, fingers, double_tap)

    def wheel(self, x: float, y: float, factor: float, screen: str = MAIN) -> None:
        """Zooms about a position."""
        self._pointer(screen).zoom((x, y), factor)

    def run(self, command_id: str) -> None:
        """Runs a command, if it is enabled."""
        self.commands.run(command_id)

    def set(self, setting: Value, value: Any) -> None:
        set_value(self.editor, setting, value)

    def tick(self, seconds: float) -> bool:
        """Draws the frame that comes so long after the last, and says whether more are to come."""
        self.display.tick(seconds)
        return self.display.moving or self.display.stale or self.display.scheduler.pending

    def frame(self, width: int, height: int, screen: str = MAIN) -> Frame | None:
        """What to paint on a screen of this many pixels. None until a scene could be drawn."""
        return self.display.frame(width, height, screen)

    def close_screen(self, screen: str) -> None:
        """Forgets a screen that has gone, and ends any drag on it."""
        if pointer := self._pointers.pop(screen, None):
            pointer.cancel()
        self.display.close_screen(screen)

    def _pointer(self, screen: str) -> Pointer:
        if screen not in self._pointers:
            annotator = Annotator(self.editor, self.display, self.tools, self.callouts, screen)
            self._pointers[screen] = Pointer(self.editor, self.display, annotator, screen, self._clock)
        return self._pointers[screen]

    def _drop_drafts(self) -> None:
        """Ends a stroke or a callout that was begun on another step."""
        self.callouts.cancel()
        for pointer in self._pointers.values():
            pointer.annotator.cancel()

    def _follow_presentation(self) -> None:
        if not self.presentation.active:
            self.tools.take("")

    def _offer_layers(self) -> None:
        if self._layers_of != self.editor.scene.shown:
            self._layers_of = self.editor.scene.shown
            self.commands.replace("layers", figures.layer_commands(self.editor))
