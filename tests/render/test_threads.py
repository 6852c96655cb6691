"""Refining and painting beside the window's own thread."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Points
from hatspace.drawing.text.markup import tex
from hatspace.drawing.theme import LIGHT
from hatspace.render.qt.flat_panel import ThreadedRefiner
from hatspace.render.qt.formula import formula_path
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import blank_image
from hatspace.render.qt.thread_cache import cache_per_thread
from hatspace.tasks.task import Task
from support.pictures import pixels
from support.window import wait_until


@pytest.fixture
def refiner():
    refiner = ThreadedRefiner()
    refiner.heard = []
    refiner.refined.connect(lambda: refiner.heard.append("refined"), Qt.ConnectionType.DirectConnection)
    refiner.failed.connect(refiner.heard.append, Qt.ConnectionType.DirectConnection)
    yield refiner
    refiner.close()


def noting(started, name, endless=False):
    started.append(name)
    while endless:
        yield
    return True


def test_steps_that_are_replaced_never_start_or_are_stopped(refiner):
    started = []
    refiner.run(noting(started, "passed through"))
    refiner.run(noting(started, "slow", endless=True))
    wait_until(lambda: started)
    refiner.run(noting(started, "last"))
    wait_until(lambda: refiner.heard)
    assert (started, refiner.heard) == (["slow", "last"], ["refined"])


def test_closing_stops_the_thread_without_a_signal(refiner):
    threads, started = set(threading.enumerate()), []
    refiner.run(noting(started, "slow", endless=True))
    wait_until(lambda: started)
    refiner.close()
    assert set(threading.enumerate()) <= threads
    assert not refiner.heard


def test_an_error_in_the_steps_is_reported(refiner):
    refiner.run(1 / zero for zero in [0])
    wait_until(lambda: refiner.heard)
    assert [type(each) for each in refiner.heard] == [ZeroDivisionError]


def on_threads(count, function):
    tasks = [Task(lambda _, index=index: function(index)) for index in range(count)]
    assert all(task.wait() for task in tasks)
    return [task.result() for task in tasks]


def test_each_thread_has_its_own_cache():
    made = cache_per_thread(4)(lambda key: object())
    ours = made(1)
    assert on_threads(1, lambda _: made(1) is made(1) is not ours) == [True]
    assert made(1) is ours


def test_threads_typeset_and_paint_at_once_what_one_would():
    formulas = [
        rf"\frac{{{letters}}}{{\sqrt{{{letters.upper()}}}}}" for letters in ("αkq", "γwz", "δjv", "ξfg")
    ]

    def painted(index):
        label = Label((10, 60), f"Text {tex(formulas[index])}")
        points = Points(np.random.default_rng(index).uniform(0, 120, (50, 2)), "data")
        image = blank_image(300, 120)
        with QPainter(image) as painter:
            MarkPainter().paint(painter, [points, label] * 20, Rect(0, 0, 300, 120), 1, LIGHT)
        return pixels(image)

    together = on_threads(4, painted)
    assert all(formula_path(latex) is not None for latex in formulas)
    assert np.array_equal(together, [painted(index) for index in range(4)])
