"""A press of the clicker through `lecture` and through a PDF, and a stroke of the pen."""

import time
from statistics import median

from harness import Result
from screen import Floor, against_floor, drag_times, lectern, noisy_line, timed

from hatspace.controller.lesson.page_steps import with_pages_added
from hatspace.figures.lesson_slides import slides_of
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from support.pdfs import pages_of, slides
from support.window import wait_until


def presses(app, count):
    """From each press to its first frame, after a pause such as a lecturer leaves."""
    times = []
    for _ in range(count):
        app.settle()
        later = time.monotonic() + 0.3
        wait_until(lambda later=later: time.monotonic() > later)
        times.append(timed(app, lambda: app.controller.run("clicker.next")))
        if app.editor.playback.playing:
            app.controller.run("clicker.next")
    return times


def measure():
    floor = Floor()
    with lectern(None) as app:
        lesson = open_lesson(built_in_lessons()["lecture"])
        app.window.open_lesson(lesson, None)
        app.key("F8")
        times = presses(app, len(slides_of(lesson, clicks=True)) - 1)
    empty = median(floor.frames())
    yield Result("A press of the clicker through `lecture`", median(times), empty)
    yield Result("The slowest of them", max(times), empty)
    with lectern(None) as app:
        pages = pages_of(slides(*(f"Page {number}" for number in range(12))))
        app.lesson.show(with_pages_added(app.lesson.now(), pages))
        app.key("F8")
        times = presses(app, len(pages) - 1)
    yield Result("Turning a page of a PDF", median(times), median(floor.frames()))
    with lectern(noisy_line(300)) as app:
        app.controller.run("ink.pen")
        times, empty = against_floor(floor, lambda: drag_times(app, app.rect("data").center())[1], app)
    yield Result("A stroke of the pen, N = 300", median(times), empty)
