"""Paints points: as shapes when few, as stamps when many, as a density when very many."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from hatspace.figures.kit.geometry import Rect
from hatspace.figures.kit.marks import Points, Role, Shape
from hatspace.maths.arrays import Floats
from hatspace.render.primitives import blank_image, draw_fragments, image_of, polygon, shades
from hatspace.render.theme import Theme

DENSE_ABOVE = 5000
"""More points than this are one image, in vector files too."""
_STAMPED_ABOVE = 12
_CELL = 3.0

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
    colour, radius = theme.colour(role, opacity), size / 2
    if shape == "ring":
        width = float(ring_width(size))
        painter.setPen(QPen(colour, width))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(x, y), radius - width / 2, radius - width / 2)
        return
    painter.setPen(Qt.PenStyle.NoPen)
    layers = [(theme.colour("paper", opacity), radius + float(rim_width(size)))] if rim else []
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
    across = np.clip((mark.xy[:, 0] - (rect.left - _CELL)) / _CELL, 0, columns + 1).astype(np.intp)
    down = np.clip((mark.xy[:, 1] - (rect.top - _CELL)) / _CELL, 0, rows + 1).astype(np.intp)
    counts = np.bincount(down * (columns + 2) + across, minlength=(rows + 2) * (columns + 2))
    counts = counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1]
    # A lone point stays plain to see, and the thickest part still shows its shape.
    most = max(4, int(counts.max()))
    opacities = 0.42 + 0.58 * np.log(np.arange(most + 1).clip(1)) / math.log(most)
    opacities[0] = 0
    image = image_of(shades(theme.colour(mark.role), opacities * mark.opacity)[counts])
    painter.drawImage(QRectF(rect.left, rect.top, columns * _CELL, rows * _CELL), image)
