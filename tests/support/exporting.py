"""Clicks, and work that is held, for the tests of exports and of the window's look."""

import threading

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from hatspace.ui.tasks import TaskBar
from support.window import LEFT, wait_until

NO_FONT = "\U000e1234"
"""Unassigned, so that no machine has a font for it."""
PATIENCE = 600
"""Seconds before another process is taken to hang."""


class Held:
    """Work that reports its progress until it is released or cancelled."""

    def __init__(self):
        self._fraction, self._reported, self._released = 0.4, None, threading.Event()
        self._error = None

    def __call__(self, progress):
        while not self._released.wait(0.002):
            progress(fraction := self._fraction)
            self._reported = fraction
        if self._error:
            raise self._error

    def reach(self, fraction):
        self._fraction = fraction
        wait_until(lambda: self._reported == fraction)

    def release(self, error=None):
        self._error = error
        self._released.set()


def click(control):
    wait_until(lambda: control.isVisible() and not control.size().isEmpty())
    box = QPoint(8, control.height() // 2)
    QTest.mouseClick(control, LEFT, pos=box if isinstance(control, QCheckBox) else control.rect().center())


def finish(app):
    wait_until(lambda: not any(task.running for task in app.window.findChildren(TaskBar)), PATIENCE)
