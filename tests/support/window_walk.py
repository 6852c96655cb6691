"""A seeded random walk through a real window, in stretches that are each undone and redone."""

import random
import sys
import threading
from collections import Counter, deque
from contextlib import contextmanager
from unittest import mock

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from hatspace.controller.history import Change
from hatspace.ui.tasks import TaskBar
from support.invariants import assert_same_state, check_frame, undoable_state
from support.window import WindowDriver, wait_until
from support.window_walk_actions import ACTIONS, answer_dialogs, write_files


class WindowWalk(WindowDriver):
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
        check_frame(self)
        if self.editor.gliding and self.chance.random() < 0.7:
            self.controller.display.skip_glide()
            check_frame(self)

    @property
    def may_undo(self):
        return len(self.history.done) > self._mark

    def _begin_stretch(self):
        self.history.add(Change("Start of a stretch"))  # Nothing merges into it.
        self._mark = len(self.history.done)
        self._start, self._opening = undoable_state(self.lesson), self.lesson.generation

    def _undo_and_redo(self):
        self.editor.end_gesture()
        end, steps = undoable_state(self.lesson), 0
        self.note("undoing:")
        history = self.history
        locked, history.locked = history.locked, False
        while self.may_undo:
            history.undo()
            steps += 1
        self.settle()
        check_frame(self)
        assert_same_state(undoable_state(self.lesson), self._start, "undo")
        for _ in range(steps):
            history.redo()
        history.locked = locked
        self.settle()
        check_frame(self)
        assert_same_state(undoable_state(self.lesson), end, "redo")


@contextmanager
def walking(seed, folder, opengl=""):
    """An exception in a slot or a thread is logged, as in a lecture. The screen saver is left alone."""
    with mock.patch("hatspace.ui.presenting.presenter.keep_awake"):
        walk = WindowWalk(seed, folder, opengl)
        with (
            mock.patch.object(sys, "excepthook", lambda _, error, __: walk.controller.messages.report(error)),
            mock.patch.object(threading, "excepthook", lambda got: walk.errors.append(repr(got.exc_value))),
        ):
            try:
                yield walk
            finally:
                walk.close()
