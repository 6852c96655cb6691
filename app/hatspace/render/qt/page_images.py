"""The pixels of the lecturer's pages: drawn by a child process, kept in a bounded cache, and painted."""

import atexit
import threading
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from hatspace.drawing.marks import NOTE_SIZE, Label, PageImage
from hatspace.drawing.pair_lines.cache import Refiner
from hatspace.drawing.pair_lines.coverage import Steps
from hatspace.drawing.pixels import PAGE_OUTLINE_OPACITY, page_box, page_outline_width, theme_under
from hatspace.drawing.theme import Theme
from hatspace.errors import InputError
from hatspace.lesson.pages import Page
from hatspace.pdf.pixels import pixels_of
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.text import paint_label
from hatspace.tasks.pool import WorkerPool
from hatspace.tasks.task import Task

MAX_CACHED_BYTES = 240_000_000
"""Three pages on each of two 4K screens."""
_MOST_CACHED = 16
"""However small: each keeps its page's bytes alive too."""
_WAIT_SECONDS = 0.4
"""The longest that a screen waits for a page that is not ready, before it goes on without."""
_POLL_SECONDS = 0.01
_IN_SVG = 3840, 2160
"""An SVG holds a page as pixels: enough to fill this."""
_DAMAGED = "This page is damaged; add it again from its file"

_POOL = WorkerPool(2)
atexit.register(_POOL.kill)


class Request(NamedTuple):
    """A page at a size in pixels."""

    page: Page
    width: int
    height: int


class _Cache:
    """The pages that were last used, for any thread. A null image stands for one that cannot be drawn."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._images: dict[Request, QImage] = {}
        self._tasks: dict[Request, Task[QImage]] = {}
        self._awaited: Page | None = None

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def ready(self, request: Request) -> QImage | None:
        with self._lock:
            if request in self._images:
                self._images[request] = self._images.pop(request)
            return self._images.get(request)

    def largest(self, page: Page) -> QImage | None:
        """The page at any size."""
        with self._lock:
            images = [image for request, image in self._images.items() if request.page == page]
        return max(images, key=QImage.width, default=None)

    def is_first_wait(self, request: Request) -> bool:
        """Whether no screen has yet waited for this page, so that a slow one holds up only one frame."""
        with self._lock:
            first, self._awaited = self._awaited != request.page, request.page
        return first

    def drawing(self, request: Request) -> Task[QImage]:
        """The task that draws the page, started if need be."""
        with self._lock:
            if request not in self._tasks:
                self._tasks[request] = Task(lambda _: self._draw(request))
            return self._tasks[request]

    def _is_overfull(self) -> bool:
        size = sum(map(QImage.sizeInBytes, self._images.values()))
        return len(self._images) > (1 if size > MAX_CACHED_BYTES else _MOST_CACHED)

    def _draw(self, request: Request) -> QImage:
        try:
            image = self.ready(request)
            image = _drawn(request) if image is None else image
            with self._lock:
                self._images[request] = image
                while self._is_overfull():
                    del self._images[next(iter(self._images))]
            return image
        finally:
            with self._lock:
                del self._tasks[request]


CACHE = _Cache()


def _drawn(request: Request) -> QImage:
    page, width, height = request
    clear = page.paper != "white"
    try:
        pixels = _POOL.call(partial(pixels_of, page.file(), width, height, clear))
    except (RuntimeError, MemoryError):  # PDFium crashed, or took too long.
        pixels = None
    if pixels is None:
        return QImage()
    kinds = QImage.Format
    image = QImage(pixels, width, height, kinds.Format_ARGB32 if clear else kinds.Format_RGB32)
    return image.convertToFormat(kinds.Format_ARGB32_Premultiplied) if clear else image.copy()


def image_for(request: Request) -> QImage:
    """The page's pixels, after any wait. They are null if it cannot be drawn."""
    if (image := CACHE.ready(request)) is not None:
        return image
    task = CACHE.drawing(request)
    task.wait()
    return task.result()


def box_of(mark: PageImage, scale: float) -> QRect:
    """The whole pixels that a page covers."""
    return QRect(*page_box(mark, scale))


def request_for(mark: PageImage, scale: float) -> Request:
    box = box_of(mark, scale)
    return Request(mark.page, box.width(), box.height())


def paint_page_image(
    painter: QPainter, mark: PageImage, scale: float, theme: Theme, medium: str, refiner: Refiner | None
) -> bool:
    """Paints a page with a painter that counts in pixels, and returns whether it is final.

    Only with a refiner may it not be. Without one, a page that cannot be drawn raises InputError.
    """
    box, request = box_of(mark, scale), request_for(mark, scale)
    if medium == "svg":
        size = box.size().expandedTo(box.size().scaled(*_IN_SVG, Qt.AspectRatioMode.KeepAspectRatio))
        request = Request(mark.page, size.width(), size.height())
    if medium == "pdf":
        image: QImage | None = _placeholder(mark.page)
    else:
        image = _image_now(request, refiner) if refiner else image_for(request)
    if image is not None and image.isNull():
        if not refiner:
            raise InputError("a page or picture in the lesson is damaged; add it again from its file")
        paint_label(
            painter, Label(box.center().toTuple(), _DAMAGED, "muted", NOTE_SIZE * scale, 0.5), theme, False
        )
        return True
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if under := theme_under(mark, theme):
        painter.fillRect(box, qcolour(under, "paper"))
    if image is not None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, image)
    if mark.outlined:
        painter.setPen(QPen(qcolour(theme, "slate", PAGE_OUTLINE_OPACITY), page_outline_width(scale)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
    return image is not None and image.size() == box.size()


def _image_now(request: Request, refiner: Refiner) -> QImage | None:
    """The page or, until the refiner has it, the page at another size, as while a window is resized."""
    image = CACHE.ready(request)
    if image is not None:
        return image
    image = CACHE.largest(request.page)
    if (
        image is None
        and CACHE.is_first_wait(request)
        and (task := CACHE.drawing(request)).wait(_WAIT_SECONDS)
    ):
        return task.result()
    if image is None or not image.isNull():
        refiner.run(_awaiting(request))
    return image


def _awaiting(request: Request) -> Steps[bool]:
    task = CACHE.drawing(request)
    while not task.wait(_POLL_SECONDS):
        yield
    task.result()
    return True


def _placeholder(page: Page) -> QImage:
    from hatspace.pdf.embedding import placeholder

    pixels = placeholder(page)
    return QImage(pixels, len(pixels) // 3, 1, QImage.Format.Format_RGB888).copy()
