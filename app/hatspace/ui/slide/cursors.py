"""The cursors over a slide. Those of the pen, the highlighter and the eraser show what each would touch."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QCursor, QPainter, QPen, QPixmap

from hatspace.controller.display.annotating.pen import ERASER_RADIUS
from hatspace.controller.display.events import Cursor
from hatspace.drawing.annotations.ink import HIGHLIGHTER_WIDTH, PEN_WIDTH, ROLES
from hatspace.drawing.theme import Theme
from hatspace.lesson.annotations import InkColour
from hatspace.render.qt.colours import qcolour

_SHAPES = {
    "grab": Qt.CursorShape.OpenHandCursor,
    "grabbing": Qt.CursorShape.ClosedHandCursor,
    "pointer": Qt.CursorShape.PointingHandCursor,
    "callout": Qt.CursorShape.CrossCursor,
}
_TIPS = {"pen": (PEN_WIDTH, 1.0), "highlighter": (HIGHLIGHTER_WIDTH / 2, 0.5), "eraser": (ERASER_RADIUS, 0.0)}
"""The radius of each in layout units, and the opacity of its colour."""
_SMALLEST = 5.0


def qcursor(cursor: Cursor, colour: InkColour, theme: Theme, scale: float, ratio: float) -> QCursor:
    """`scale` is the pixels of a layout unit, and `ratio` the screen's own pixels for each of those."""
    if cursor in _SHAPES:
        return QCursor(_SHAPES[cursor])
    radius, opacity = _TIPS[cursor]
    radius = max(_SMALLEST, radius * scale)
    middle = math.ceil(radius) + 3
    picture = QPixmap(*[math.ceil(2 * middle * ratio)] * 2)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(qcolour(theme, "paper"), 4))
        painter.drawEllipse(QPointF(middle, middle), radius, radius)
        painter.setPen(QPen(qcolour(theme, "ink"), 1.2))
        painter.setBrush(qcolour(theme, ROLES[colour], opacity))
        painter.drawEllipse(QPointF(middle, middle), radius, radius)
    return QCursor(picture, middle, middle)
