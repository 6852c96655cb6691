"""Paints points: as shapes when few, as stamps when many, as a density when very many."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Points, Role, Shape
from hatspace.drawing.theme import Theme
from hatspace.maths.arrays import Floats, Ints
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.primitives import blank_image, draw_fragments, image_of, polygon, shades

DENSE_ABOVE = 5000
"""More points than this are one image, in vector files too."""
_STAMPED_ABOVE = 12
_CELL = 3.0
_LONE = 165
"""The opacity of a lone point in a density, out of 255."""

_CROSS = np.array([(1, 3.6), (-1, 3.6), (-1, 1)]) / 3.2
OUTLINES: dict[str, Floats] = {
    "diamond": np.array([(0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)]),
    "square": np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.88,
    "triangle": np.array([(0, -1.25), (1.15, 0.8), (-1.15, 0.8)]),
    "cross": np.concatenate(
        [
            _CROSS @ [[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]]
            for turn in np.pi / 4 + np.arange(4) * np.pi / 2
        ]
    ),
}


def rim_width(size: float | Floats) -> Floats:
    return np.minimum(2.0, 0.11 * size)


def ring_width(size: float | Floats) -> Floats:
    return np.minimum(3.5, 0.2 * size)


def paint_points(
    painter: QPainter, mark: Points, theme: Theme, scale: float, rect: Rect, vector: bool
) -> None:
    if len(mark.xy) > DENSE_ABOVE:
        _paint_density(painter, mark, theme, rect)
        return
    seen = rect.inset(-40).holds(mark.xy)
    xy = mark.xy[seen]
    sizes = mark.size[seen] if isinstance(mark.size, np.ndarray) else np.full(len(xy), mark.size)
    look = mark.shape, mark.role, mark.opacity, mark.rim, theme
    if vector or len(xy) <= _STAMPED_ABOVE:
        for (x, y), size in zip(xy.tolist(), sizes.tolist(), strict=True):
            _paint_shape(painter, x, y, size, *look)
        return
    painter.save()
    painter.scale(1 / scale, 1 / scale)
    steps = np.rint(sizes * scale)
    for step in sorted(set(steps.tolist()), reverse=True):
        stamp = _stamp(step / scale, scale, *look)
        centres = xy[steps == step]
        fragments = np.empty((len(centres), 10))
        fragments[:, :2] = np.rint(centres * scale)
        fragments[:, 2:] = 0, 0, stamp.width(), stamp.height(), 1, 1, 0, 1
        draw_fragments(painter, fragments, stamp)
    painter.restore()


def _paint_shape(
    painter: QPainter,
    x: float,
    y: float,
    size: float,
    shape: Shape,
    role: Role,
    opacity: float,
    rim: bool,
    theme: Theme,
) -> None:
    colour, radius = qcolour(theme, role, opacity), size / 2
    if shape == "ring":
        width = float(ring_width(size))
        painter.setPen(QPen(colour, width))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(x, y), radius - width / 2, radius - width / 2)
        return
    painter.setPen(Qt.PenStyle.NoPen)
    layers = [(qcolour(theme, "paper", opacity), radius + float(rim_width(size)))] if rim else []
    for fill, reach in [*layers, (colour, radius)]:
        painter.setBrush(fill)
        if shape == "disc":
            painter.drawEllipse(QPointF(x, y), reach, reach)
        else:
            painter.drawPolygon(polygon(OUTLINES[shape] * reach + (x, y)))


@lru_cache(maxsize=256)
def _stamp(
    size: float, scale: float, shape: Shape, role: Role, opacity: float, rim: bool, theme: Theme
) -> QPixmap:
    half = math.ceil((size / 2 + 2) * (1 if shape in ("disc", "ring") else 1.3) * scale)
    image = blank_image(2 * half, 2 * half)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        _paint_shape(painter, half / scale, half / scale, size, shape, role, opacity, rim, theme)
    return QPixmap.fromImage(image)


def _paint_density(painter: QPainter, mark: Points, theme: Theme, rect: Rect) -> None:
    columns, rows = math.ceil(rect.width / _CELL), math.ceil(rect.height / _CELL)
    # A border of cells catches the points outside, which is quicker than picking them out.
    cells = _cells(mark.xy[:, 1], rect.top, rows)
    cells *= columns + 2
    cells += _cells(mark.xy[:, 0], rect.left, columns)
    counts = np.bincount(cells, minlength=(rows + 2) * (columns + 2)).reshape(rows + 2, columns + 2)[
        1:-1, 1:-1
    ]
    used_rows, used_columns = (np.flatnonzero(counts.any(axis=axis)) for axis in (1, 0))
    if not len(used_rows):
        return
    top, left = used_rows[0], used_columns[0]
    counts = counts[top : used_rows[-1] + 1, left : used_columns[-1] + 1]
    # A lone point stays plain to see, and the thickest part still shows its shape.
    most = max(4, int(counts.max()))
    levels = (_LONE + (255 - _LONE) * np.log(np.arange(most + 1).clip(1)) / math.log(most)).astype(np.uint8)
    levels[0] = 0
    dots = _as_dots(levels.take(counts))
    image = image_of(shades(qcolour(theme, mark.role), np.linspace(0, mark.opacity, 256)).take(dots))
    corner = rect.left + (left - 1) * _CELL, rect.top + (top - 1) * _CELL
    painter.drawImage(QRectF(*corner, image.width() * _CELL, image.height() * _CELL), image)


def _cells(places: Floats, start: float, count: int) -> Ints:
    cells = places - (start - _CELL)
    cells *= 1 / _CELL
    return np.clip(cells, 0, count + 1, out=cells).astype(np.intp)


def _as_dots(levels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Spreads each cell into a dot three cells wide with faint corners. The result has a border of one."""
    padded = np.pad(levels, 2)
    beside = np.maximum(padded[:, :-2], padded[:, 2:])
    upright = np.maximum(np.maximum(padded[:-2], padded[2:]), padded[1:-1])[:, 1:-1]
    corners = np.maximum(beside[:-2], beside[2:]) >> 1
    return np.maximum(np.maximum(upright, beside[1:-1]), corners)
