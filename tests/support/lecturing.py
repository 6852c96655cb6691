"""Lessons, dialogs and screens for the tests of making and giving a lecture."""

import shutil
import subprocess

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from hatspace.figures.scenes import showing, with_initial_views
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import LessonFile
from support.lessons import AWKWARD
from support.window import LEFT, modal, wait_until

SECRET = "Ask <i>Ada</i> & wait"


def short_lesson():
    opening = with_initial_views(opening_scene())
    algebra = showing(opening, ["algebra"]).with_options("algebra", lines=1)
    return Lesson(
        (
            Step(opening, AWKWARD, "Drag a point.", SECRET, "projection"),
            Step(opening.with_options("data", residuals=False), "Two", keep_points=True),
            Step(algebra, "Three"),
            Step(showing(opening, ["data"]), "Four"),
        )
    )


def give(app, lesson=None, path=None):
    """With a `path`, as if read from there; that file need not exist."""
    app.window.open_lesson(lesson or short_lesson(), path and LessonFile(path, ""))
    app.settle()
    return app.lesson


def open_file(app, path):
    """Opens a lesson as a recent file does, for a window that has nothing to ask first."""
    lessons = app.lesson
    before = lessons.generation
    app.window.opener.open(path)
    wait_until(lambda: lessons.generation > before)
    app.settle()
    return lessons


def titles(app):
    return [step.title for step in app.lesson.edited.steps]


def drag_a_point(app, index=2):
    before = app.scene.data
    app.drag(app.place(index), app.place(index) + QPoint(0, -30))
    assert app.scene.data != before
    return app.scene.data


def answer(app, button):
    box = modal(QMessageBox)
    QTest.mouseClick(box.button(button), LEFT)
    app.return_from_dialog()


def name_file(app, path):
    dialog = modal(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(path))
    dialog.accept()
    app.return_from_dialog()


class Monitors:
    """Splits the tests' own virtual screen, as plugging in a projector would."""

    def __init__(self):
        self._names = set()

    def plug(self, name, x, width=960, height=720):
        output = "screen" if name == "eDP-1" else "none"
        self._run("--setmonitor", name, f"{width}/254x{height}/190+{x}+0", output)
        self._names.add(name)
        wait_until(lambda: any(each.geometry().getRect() == (x, 0, width, height) for each in self.screens))

    def unplug(self, name):
        before = [each.geometry() for each in self.screens]
        self._run("--delmonitor", name)
        self._names.remove(name)
        wait_until(lambda: [each.geometry() for each in self.screens] != before)

    def restore(self):
        for name in sorted(self._names):
            self.unplug(name)

    @property
    def screens(self):
        return QGuiApplication.screens()

    def _run(self, *arguments):
        subprocess.run(["xrandr", *arguments], check=True, capture_output=True)


def two_monitors(xvfb):
    if xvfb is None or not shutil.which("xrandr"):
        pytest.skip("needs Xvfb and xrandr")
    monitors = Monitors()
    monitors.plug("eDP-1", 0)
    monitors.plug("HDMI-1", 960, height=540)
    return monitors
