"""The built-in `lecture`, given with no toolkit, thread or process. The test runs this file as a script."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

from hatspace.controller.lesson import clicker
from hatspace.drawing.text.markup import unstyled, with_formulas
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from support.driver import ControllerDriver
from support.folders import TESTS
from support.invariants import check_frame

_BARE = """
import multiprocessing.process, runpy, subprocess, sys, threading

sys.modules.update(dict.fromkeys(["PySide6", "shiboken6", "pyqtgraph", "OpenGL"]))
starts = "subprocess.Popen", "os.fork", "os.posix_spawn", "os.spawn", "os.system"
refused = []

def refuse(what):
    refused.append(what)
    raise RuntimeError(f"{what} is not allowed")

sys.addaudithook(lambda event, _: event.startswith(starts) and refuse(event))
threading.Thread.start = multiprocessing.process.BaseProcess.start = refuse
for start in (threading.Thread().start, lambda: subprocess.run([sys.executable, "-V"])):
    try:
        start()
    except RuntimeError:
        pass
assert len(refused) == 2, "threads and processes are not blocked"
runpy.run_path(sys.argv[1], run_name="__main__")
assert not refused[2:], refused
"""


def test_the_lesson_is_given_to_its_end_and_back_with_no_qt_thread_or_process():
    done = subprocess.run(
        [sys.executable, "-c", _BARE, __file__],
        env=os.environ | {"PYTHONPATH": str(TESTS), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    titles = [step.title for step in open_lesson(built_in_lessons()["lecture"]).steps]
    assert done.stdout.splitlines() == titles + titles[::-1]


def drawn(app):
    """All that the figures write."""
    return "\n".join(map(app.text, app.panels))


def check_slide(app, step):
    check_frame(app)
    title, caption = map(app.controller.display.notation.words, (step.title, step.caption))
    assert (app.title, app.caption, tuple(app.panels)) == (title, caption, step.scene.shown)
    words = "".join(unstyled(label.text) for label in app.frame().slide.layout.words)
    wanted = unstyled(with_formulas(title) + with_formulas(caption))
    assert "".join(words.split()) == "".join(wanted.split())
    assert re.search(r"\d", drawn(app)), step.title


def drag_and_check_the_error(app):
    """Drags a point, and says whether E was then on show. Least squares by numpy is the reference."""
    app.drag_a_point()
    model, x, y = app.scene.model, app.rows.x, app.rows.y
    found = re.search(r"(?<!guess: )\bE = ([\d.]+)", app.text())
    if found and model.fit_shown:
        error = ((y - np.polynomial.Polynomial.fit(x, y, model.degree)(x)) ** 2).sum()
        assert float(found[1]) == pytest.approx(error, rel=6e-4), app.title
    return bool(found and model.fit_shown)


def watch(app, name):
    """Lets an animation run to its end, and checks that it moves the picture."""
    playback, pictures = app.editor.playback, set()
    assert (playback.name, playback.playing) == (name, True)
    while playback.playing:
        app.tick(0.25)
        check_frame(app)
        if len(pictures) < 3:
            pictures.add(repr([panel.picture.marks for panel in app.panels.values()]))
    app.settle()
    assert playback.finished and len(pictures) == 3, name


def give_the_lesson():
    """Prints the title of each step as it is left."""
    app, planned = ControllerDriver(size=(1920, 1080)), open_lesson(built_in_lessons()["lecture"])
    lesson, trail, errors_checked = app.open_lesson(planned), [], 0

    def position():
        lines = app.scene.panel("algebra").options.get("lines")
        return lesson.state.index, app.editor.playback.name, lines

    def forward():
        trail.append(position())
        app.run("present.next")

    app.run("present.start", *["play.faster"] * 2)
    points = []
    for index, step in enumerate(planned.steps):
        assert lesson.state.index == index
        check_slide(app, step)
        if "data" in app.panels:
            errors_checked += drag_and_check_the_error(app)
        for click in step.clicks:
            before = drawn(app)
            forward()
            if click.animation:
                watch(app, click.animation)
            else:
                assert drawn(app) != before
        while clicker.coming(lesson):
            before = drawn(app)
            forward()
            assert drawn(app) != before
        check_slide(app, step)
        points.append(app.scene.data)
        print(app.title)
        forward()
    assert app.messages["status"][-1] == "That was the last step." and trail.pop() == position()
    assert errors_checked >= 3 and len(trail) > len(planned.steps) + 6

    for wanted in reversed(trail):
        index = lesson.state.index
        check_slide(app, planned.steps[index])
        assert app.scene.data == points[index]
        if wanted[0] != index:
            print(app.title)
        app.run("present.back")
        assert position() == wanted
    print(app.title)
    app.run("present.stop")
    assert lesson.edited == planned and "while presenting" in app.messages["status"][-1]
    assert not app.messages["warning"]
    app.close()


if __name__ == "__main__":
    give_the_lesson()
