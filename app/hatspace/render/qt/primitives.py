"""Hands numpy arrays to Qt without a Python object for each element."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

# pyqtgraph binds to whichever Qt was imported before it.
import pyqtgraph  # isort: skip
from pyqtgraph.Qt.internals import PrimitiveArray  # isort: skip

from hatspace.drawing.geometry import Rect  # isort: skip
from hatspace.maths.arrays import Floats  # isort: skip


def _packed(kind: type, values: Floats) -> Any:
    array = PrimitiveArray(kind, values.shape[1])
    array.resize(len(values))
    array.ndarray()[:] = values
    return array


def draw_lines(painter: QPainter, ends: Floats) -> None:
    if len(ends):
        lines = _packed(QLineF, ends.reshape(-1, 4))
        painter.drawLines(*lines.drawargs())


def draw_rects(painter: QPainter, boxes: Floats) -> None:
    """Draws rectangles, given as rows of left, top, width and height."""
    if len(boxes):
        rects = _packed(QRectF, boxes)
        painter.drawRects(*rects.drawargs())


def draw_fragments(painter: QPainter, fragments: Floats, pixmap: Any) -> None:
    packed = _packed(QPainter.PixmapFragment, fragments)
    painter.drawPixmapFragments(packed.drawargs()[0], len(fragments), pixmap)


def qrect(rect: Rect) -> QRectF:
    return QRectF(rect.left, rect.top, rect.width, rect.height)


def polygon(corners: Floats) -> QPolygonF:
    shape: QPolygonF = pyqtgraph.functions.create_qpolygonf(len(corners))
    pyqtgraph.functions.ndarray_from_qpolygonf(shape)[:] = corners
    return shape


def blank_image(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def shades(colour: QColor, opacities: Floats) -> NDArray[np.uint32]:
    """Premultiplied ARGB pixels of one colour."""
    channels = np.rint(opacities[:, None] * (255, colour.red(), colour.green(), colour.blue()))
    return np.bitwise_or.reduce(channels.astype(np.uint32) << np.array([24, 16, 8, 0], np.uint32), axis=1)


def image_of(pixels: NDArray[np.uint32]) -> QImage:
    height, width = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied).copy()
