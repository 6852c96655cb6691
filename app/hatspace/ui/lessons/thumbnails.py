"""Small pictures of steps. Another process draws them, so that no figure can hold up the window."""

import logging
import time
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from hatspace.drawing.theme import THEMES
from hatspace.figures.scenes import refit_views
from hatspace.figures.slide import Slide
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.page import PageStyle, compose, page_image
from hatspace.tasks.progress import without_progress
from hatspace.tasks.schedulers import ThreadedScheduler
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.stage import Stage
from hatspace.ui.tasks import to_window_thread

_KEPT = 200
_PATIENCE = 3.0
"""Seconds for a simulation; then it is drawn as far as it has come."""
_WAIT_MS = 60


class _Order(NamedTuple):
    slide: Slide
    width: int
    height: int
    theme: str


def _draw(order: _Order) -> bytes:
    slide = Slide(refit_views(order.slide.scene), order.slide.title, order.slide.caption)
    style = PageStyle(2 * order.width, 2 * order.height, THEMES[order.theme])
    jobs, deadline = ThreadedScheduler(lambda: None), time.monotonic() + _PATIENCE
    try:
        image = page_image(slide, style, jobs)
        if jobs.pending:
            while jobs.pending and time.monotonic() < deadline:
                jobs.wait(0.1)
                compose(slide, style, jobs)
            image = page_image(slide, style, jobs)
    finally:
        jobs.close()
    image = image.scaled(order.width, order.height, mode=Qt.TransformationMode.SmoothTransformation)
    return bytes(image.convertToFormat(QImage.Format.Format_RGB32).constBits())


def _stand_in(board: QWidget, order: _Order) -> QImage:
    image = QImage(order.width, order.height, QImage.Format.Format_RGB32)
    image.fill(qcolour(THEMES[order.theme], "paper"))
    small = board.grab().scaled(
        image.size(), Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    box = small.rect()
    box.moveCenter(image.rect().center())
    with QPainter(image) as painter:
        painter.drawPixmap(box, small)
    return image


class Thumbnails(QObject):
    """Asked while painting, so only what can be seen is drawn."""

    ready = Signal()

    def __init__(self, stage: Stage, board: QWidget | None = None) -> None:
        """The `board`'s own pixels stand in for a first picture of the scene that it shows."""
        super().__init__(stage)
        self._stage, self._board = stage, board
        self._queue = TaskQueue(to_window_thread)
        self._drawn: dict[Hashable, tuple[_Order | None, QImage | None]] = {}
        self._wanted: dict[Hashable, _Order] = {}
        self._timer = QTimer(self, singleShot=True, interval=_WAIT_MS)
        self._timer.timeout.connect(self._start_next)

    def get(self, key: Hashable, slide: Slide, pixels: QSize) -> QImage | None:
        """Until the picture is ready, the last one under this key."""
        order = _Order(slide, pixels.width(), pixels.height(), self._stage.theme.name)
        drawn, image = self._drawn.get(key, (None, None))
        if drawn == order:
            self._wanted.pop(key, None)
        else:
            self._wanted[key] = order
            if not self._timer.isActive():
                self._timer.start()
        return image

    def close(self) -> None:
        self._timer.stop()
        self._queue.close(finish=False)

    def _start_next(self) -> None:
        if not self._wanted:
            return
        if self._stage.dragged or self._stage.gliding:
            self._timer.start()
            return
        for key, order in self._wanted.items():
            if self._board and key not in self._drawn and order.slide.scene == self._stage.visible:
                self._drawn[key] = None, _stand_in(self._board, order)
                self.ready.emit()
        if not self._queue.busy:
            key, order = next(iter(self._wanted.items()))
            self._queue.run(
                without_progress(partial(_draw, order)),
                partial(self._receive, key, order),
                in_subprocess=True,
            )

    def _receive(self, key: Hashable, order: _Order, task: Task[bytes]) -> None:
        image = None
        if error := task.error:
            logging.getLogger("hatspace").warning("no thumbnail: %r", error)
        else:
            image = QImage(task.result(), order.width, order.height, QImage.Format.Format_RGB32).copy()
        self._drawn.pop(key, None)
        self._drawn[key] = order, image
        if len(self._drawn) > _KEPT:
            del self._drawn[next(iter(self._drawn))]
        # Painting asks again for those that are still in sight.
        self._wanted.clear()
        self.ready.emit()
