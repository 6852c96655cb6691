"""A 1920×1080 window on a virtual screen, the floor that it is held against, and how a frame is timed."""

import contextlib
import functools
import math
import statistics
import time

import numpy as np
from PySide6.QtCore import QCoreApplication, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

SIZE = 1920, 1080
ROUNDS, FRAMES = 3, 20


def application():
    if QApplication.instance() is None:
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
        QApplication([])


def noisy_line(n, seed=1):
    from hatspace.lesson.data import from_points
    from hatspace.lesson.scene import Scene

    random = np.random.default_rng([seed, n])
    x = random.uniform(0, 10, n)
    return Scene(from_points(x, 1 + 0.6 * x + random.normal(0, 1.5, n)))


def show(widget, size=SIZE):
    widget.setGeometry(0, 0, *size)
    widget.show()
    QTest.qWaitForWindowExposed(widget)
    QApplication.processEvents()


def frame_ms(action, window):
    """From the event until the window has been painted and the X server has its pixels."""
    start = time.perf_counter()
    action()
    # One turn for the frame that the event asked for, one for painting it.
    QApplication.processEvents()
    QApplication.processEvents()
    window.screen().grabWindow(window.winId(), 0, 0, 1, 1)
    return (time.perf_counter() - start) * 1000


class Floor(QWidget):
    """An empty pyqtgraph plot beside an empty OpenGL view."""

    def __init__(self):
        application()
        super().__init__()
        import pyqtgraph
        import pyqtgraph.opengl

        self.plot, self.view = pyqtgraph.PlotWidget(background="w"), pyqtgraph.opengl.GLViewWidget()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for panel in (self.plot, self.view):
            panel.setFixedWidth(SIZE[0] // 2)
            row.addWidget(panel)

    def frames(self, count=FRAMES):
        show(self)
        self.raise_()
        times = [frame_ms(self._repaint, self) for _ in range(count + 3)][3:]
        self.lower()
        return times

    def _repaint(self):
        self.plot.viewport().update()
        self.view.update()


@functools.cache
def opengl_here():
    """The kind of OpenGL that the program itself would find."""
    from hatspace.render.probe import Probe

    return Probe(opengl=True).support().opengl


@contextlib.contextmanager
def lectern(scene, opengl=True, size=SIZE):
    application()
    from hatspace.ui.launch import steady_frames
    from support.window import WindowDriver

    app = WindowDriver(scene, opengl_here() if opengl else "", size)
    try:
        with steady_frames():
            yield app
    finally:
        app.close()


def timed(app, action):
    return frame_ms(action, app.window)


def drag_times(app, start, frames=FRAMES, radius=60):
    """The grab (with the first move), each further move, and the release."""
    app.move(start)
    app.settle()
    app.window.raise_()
    path = [
        start + QPoint(round(radius * math.sin(k / 3)), round(radius * (1 - math.cos(k / 3))))
        for k in range(1, frames + 2)
    ]
    window, board = app.window.windowHandle(), app.slide

    def send(event, position, *arguments):
        return timed(app, lambda: event(window, *arguments, board.mapTo(app.window, position)))

    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    grab = max(send(QTest.mousePress, start, *buttons), send(QTest.mouseMove, path[0]))
    moves = [send(QTest.mouseMove, position) for position in path[1:]]
    release = send(QTest.mouseRelease, path[-1], *buttons)
    app.settle()
    return grab, moves, release


def orbit_times(app, figure):
    """Each move of a drag on the background, from a corner where there is nothing to grab."""
    before = app.scene.panel(figure).view
    moves = drag_times(app, app.rect(figure).bottomLeft() + QPoint(70, -140))[1]
    assert app.scene.panel(figure).view != before
    app.editor.apply_without_undo(lambda scene: scene.with_view(figure, before))
    return moves


def central_place(app, figure="data"):
    """The draggable point nearest the middle of its figure."""
    handle = next(each for each in app.picture(figure).handles if each.rows is not None)
    index = np.linalg.norm(handle.at - np.median(handle.at, axis=0), axis=1).argmin()
    return app.position_of(index, handle.name, figure)


def against_floor(floor, frames, app):
    """Takes turns between `frames()` and the floor, so that both meet the same machine."""
    ours, floors = [], []
    for _ in range(ROUNDS):
        app.settle()
        floors += floor.frames()
        app.activate()
        app.settle()
        ours += frames()
    return ours, statistics.median(floors)
