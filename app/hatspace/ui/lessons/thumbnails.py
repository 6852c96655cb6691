"""Small pictures of steps. Another process draws them, so that no figure can hold up the window."""

import logging
import time
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from hatspace.drawing.notation import Notation
from hatspace.drawing.theme import THEMES, Theme
from hatspace.figures.scenes import refit_views
from hatspace.figures.slide import Slide
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.page import PageStyle, compose_page, page_image
from hatspace.tasks.progress import without_progress
from hatspace.tasks.schedulers import ThreadedScheduler
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.host import Host
from hatspace.ui.tasks import to_window_thread

_KEPT = 200
_MOST_SECONDS = 3.0
"""The longest wait for a simulation, which is then drawn as far as it has come."""
_WAIT_MS = 60


class _ThumbnailRequest(NamedTuple):
    """A thumbnail that is wanted."""

    slide: Slide
    width: int
    height: int
    theme: str
    notation: Notation


def _draw(request: _ThumbnailRequest) -> bytes:
    slide = Slide(refit_views(request.slide.scene), request.slide.title, request.slide.caption)
    style = PageStyle(2 * request.width, 2 * request.height, THEMES[request.theme], notation=request.notation)
    jobs, deadline = ThreadedScheduler(lambda: None), time.monotonic() + _MOST_SECONDS
    try:
        image = page_image(slide, style, jobs)
        if jobs.pending:
            while jobs.pending and time.monotonic() < deadline:
                jobs.wait(0.1)
                compose_page(slide, style, jobs)
            image = page_image(slide, style, jobs)
    finally:
        jobs.close()
    image = image.scaled(request.width, request.height, mode=Qt.TransformationMode.SmoothTransformation)
    return bytes(image.convertToFormat(QImage.Format.Format_RGB32).constBits())


def _placeholder(slide: QWidget, request: _ThumbnailRequest) -> QImage:
    image = QImage(request.width, request.height, QImage.Format.Format_RGB32)
    image.fill(qcolour(THEMES[request.theme], "paper"))
    small = slide.grab().scaled(
        image.size(), Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    box = small.rect()
    box.moveCenter(image.rect().center())
    with QPainter(image) as painter:
        painter.drawPixmap(box, small)
    return image


def paint_thumbnail(painter: QPainter, box: QRect, image: QImage | None, theme: Theme) -> None:
    """Paints a thumbnail in a thin frame; blank paper until there is one."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(box, qcolour(theme, "paper"))
    if image:
        painter.drawImage(box, image)
    painter.setPen(qcolour(theme, "muted", 0.4))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box.adjusted(0, 0, -1, -1))
    painter.restore()


class Thumbnails(QObject):
    """A cache of thumbnails. It is asked while painting, so only what can be seen is drawn."""

    ready = Signal()

    def __init__(self, host: Host, slide: QWidget | None = None) -> None:
        """The `slide`'s own pixels stand in for a first picture of the scene that it shows."""
        super().__init__(host)
        self._editor, self._display, self._slide = host.controller.editor, host.controller.display, slide
        host.closing.connect(self.close)
        self._queue = TaskQueue(to_window_thread)
        self._drawn: dict[Hashable, tuple[_ThumbnailRequest | None, QImage | None]] = {}
        self._wanted: dict[Hashable, _ThumbnailRequest] = {}
        self._timer = QTimer(self, singleShot=True, interval=_WAIT_MS)
        self._timer.timeout.connect(self._start_next)

    def get(self, key: Hashable, slide: Slide, pixels: QSize) -> QImage | None:
        """The slide's thumbnail or, until that is ready, the last one under this key."""
        theme, notation = self._display.theme.name, self._display.notation
        request = _ThumbnailRequest(slide, pixels.width(), pixels.height(), theme, notation)
        drawn, image = self._drawn.get(key, (None, None))
        if drawn == request:
            self._wanted.pop(key, None)
        else:
            self._wanted[key] = request
            if not self._timer.isActive():
                self._timer.start()
        return image

    def last(self, key: Hashable) -> QImage | None:
        """Whatever was last drawn under this key."""
        return self._drawn.get(key, (None, None))[1]

    def close(self) -> None:
        self._timer.stop()
        self._queue.close(finish=False)

    def _start_next(self) -> None:
        if not self._wanted:
            return
        if self._editor.dragged or self._editor.gliding:
            self._timer.start()
            return
        for key, request in self._wanted.items():
            if self._slide and key not in self._drawn and request.slide.scene == self._editor.visible:
                self._drawn[key] = None, _placeholder(self._slide, request)
                self.ready.emit()
        if not self._queue.busy:
            key, request = next(iter(self._wanted.items()))
            self._queue.run(
                without_progress(partial(_draw, request)),
                partial(self._receive, key, request),
                in_subprocess=True,
            )

    def _receive(self, key: Hashable, request: _ThumbnailRequest, task: Task[bytes]) -> None:
        image = None
        if error := task.error:
            logging.getLogger("hatspace").warning("no thumbnail: %r", error)
        else:
            image = QImage(task.result(), request.width, request.height, QImage.Format.Format_RGB32).copy()
        self._drawn.pop(key, None)
        self._drawn[key] = request, image
        if len(self._drawn) > _KEPT:
            del self._drawn[next(iter(self._drawn))]
        # Painting asks again for those that are still in sight.
        self._wanted.clear()
        self.ready.emit()
