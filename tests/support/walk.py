"""A seeded random walk through a real window, in stretches that are each undone and redone."""

import random
import re
import sys
import threading
from collections import Counter, deque
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from hatspace.controller.history import Change
from hatspace.drawing.marks import Curves, Image, Label, Points, Polygons, Segments
from hatspace.drawing.text.markup import unstyled
from hatspace.figures.scenes import check_panels, without_views
from hatspace.lesson.format.checks import check_lesson
from hatspace.lesson.lesson import Lesson, Step
from hatspace.ui.tasks import TaskBar
from support.pictures import marks
from support.walk_actions import ACTIONS, answer_dialogs, write_files
from support.window import Driver, wait_until

_NO_NUMBER = re.compile(r"(?<![a-z])(nan|inf)(?![a-z])", re.IGNORECASE)
_COORDINATES = {Points: "xy", Segments: "ends", Polygons: "corners", Image: "values"}


class Walk(Driver):
    """Waits neither for glides nor for simulations, and so acts in the middle of both."""

    def __init__(self, seed, folder, opengl):
        self.chance, self.folder = random.Random(seed), folder
        self.done, self.trail = Counter(), deque(maxlen=30)
        self.commands_run = set()
        self.files = write_files(folder)
        self._start = self._opening = None
        super().__init__(opengl=opengl, size=(800, 520))
        self._begin_stretch()

    def settle(self):
        QApplication.processEvents()

    def note(self, what):
        self.trail.append(what)

    def stretch(self, actions, painted=True):
        """Figures are built and looked at either way, but painting them takes a third of the time."""
        self.window.setUpdatesEnabled(painted)
        try:
            for _ in range(actions):
                (action,) = self.chance.choices(list(ACTIONS), list(ACTIONS.values()))
                self.done[action.__name__] += 1
                self.note(f"{action.__name__}:")
                action(self)
                self.finish()
            self._undo_and_redo()
        except Exception as error:
            error.add_note("after " + " ".join(self.trail))
            raise
        finally:
            self._begin_stretch()

    def finish(self):
        """Answers dialogs, waits for files, and looks at the result."""
        answer_dialogs(self)
        while any(task.running for task in self.window.findChildren(TaskBar)):
            wait_until(lambda: not any(task.running for task in self.window.findChildren(TaskBar)))
            answer_dialogs(self)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self.lesson.generation != self._opening:
            self._begin_stretch()  # Another lesson has another history.
        self._look()
        if self.editor.gliding and self.chance.random() < 0.7:
            self.controller.display.skip_glide()
            self._look()

    @property
    def may_undo(self):
        return len(self.controller.history.done) > self._mark

    def _begin_stretch(self):
        self.controller.history.add(Change("Start of a stretch"))  # Nothing merges into it.
        self._mark = len(self.controller.history.done)
        self._start, self._opening = self._state(), self.lesson.generation

    def _undo_and_redo(self):
        self.editor.end_gesture()
        end, steps = self._state(), 0
        self.note("undoing:")
        history = self.controller.history
        locked, history.locked = history.locked, False
        while self.may_undo:
            history.undo()
            steps += 1
        self.settle()
        self._look()
        _assert_same(self._state(), self._start, "undo")
        for _ in range(steps):
            history.redo()
        history.locked = locked
        self.settle()
        self._look()
        _assert_same(self._state(), end, "redo")

    def _state(self):
        """All that undo answers for: not the views, the selection, the step on show or its clicks."""
        lecture = self.lesson.now()
        scenes = [lecture.scene_at(place) for place in lecture.ids] or [lecture.scene()]
        state = {"steps": [replace(step, scene=None) for step in lecture.steps.values()]}
        for index, scene in enumerate([*scenes, *(step.scene for step in lecture.steps.values())]):
            scene = without_views(replace(scene, selection=()))
            state |= {
                (index, part): getattr(scene, part) for part in ("data", "model", "experiment", "shown")
            }
            state |= {(index, panel.figure): panel.options for panel in scene.panels if panel.options}
        return state

    def _look(self):
        errors, self.errors[:] = list(self.errors), []
        assert not errors, errors[0]
        check_lesson(Lesson((Step(self.scene),)))  # Whatever can be reached can be saved.
        check_panels(self.scene)
        for name, shown in self.slide.panels.items():
            for mark in marks(shown.picture):
                if isinstance(mark, Label):
                    assert not _NO_NUMBER.search(unstyled(mark.text)), f"{name} says {mark.text!r}"
                    assert np.isfinite(mark.at).all(), f"{name} has {mark.text!r} at {mark.at}"
                elif isinstance(mark, Curves):  # NaN breaks a curve.
                    assert not np.isinf(mark.xy).any(), f"{name} has a curve ({mark.role}) at infinity"
                elif field := _COORDINATES.get(type(mark)):
                    values = getattr(mark, field)
                    assert np.isfinite(values).all(), f"{name} has {field} ({mark.role}) that are no numbers"


def _assert_same(found, wanted, what):
    differing = [key for key in found | wanted if found.get(key) != wanted.get(key)]
    for key in differing:
        raise AssertionError(f"{what} left {key} as {found.get(key)!s:.400}, not {wanted.get(key)!s:.400}")


@contextmanager
def walking(seed, folder, opengl=False):
    """An exception in a slot or a thread is logged, as in a lecture. The screen saver is left alone."""
    with mock.patch("hatspace.ui.presenting.presenter.keep_awake"):
        walk = Walk(seed, folder, opengl)
        with (
            mock.patch.object(sys, "excepthook", lambda _, error, __: walk.controller.messages.report(error)),
            mock.patch.object(threading, "excepthook", lambda got: walk.errors.append(repr(got.exc_value))),
        ):
            try:
                yield walk
            finally:
                walk.close()
