"""Paints points: as shapes when few, as stamps when many, as a density when very many."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from hatspace.drawing.geometry import Rect
from hatspace.drawing.markers import DENSE_ABOVE, OUTLINES, point_density, rim_width, ring_width
from hatspace.drawing.marks import Points, Role, Shape
from hatspace.drawing.pixels import POINT_REACH
from hatspace.drawing.theme import Theme
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.primitives import blank_image, draw_fragments, image_of, polygon, qrect, shades
from hatspace.render.qt.thread_cache import cache_per_thread

_STAMPED_ABOVE = 12


def paint_points(
    painter: QPainter, mark: Points, theme: Theme, scale: float, rect: Rect, vector: bool
) -> None:
    if len(mark.xy) > DENSE_ABOVE:
        _paint_density(painter, mark, theme, rect)
        return
    seen = rect.inset(-POINT_REACH).holds(mark.xy)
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


@cache_per_thread(256)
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
    if density := point_density(mark.xy, rect):
        palette = shades(qcolour(theme, mark.role), np.linspace(0, mark.opacity, 256))
        painter.drawImage(qrect(density.rect), image_of(palette.take(density.levels)))
