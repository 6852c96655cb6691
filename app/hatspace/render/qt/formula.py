"""The outlines of a LaTeX formula as a QPainterPath."""

import threading
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from hatspace.drawing.geometry import Rect
from hatspace.drawing.text.latex import BEARING, Outline, is_oversized, outlines_of
from hatspace.render.qt.thread_cache import cache_per_thread

_TYPESETTING = threading.Lock()


def formula_ink(latex: str) -> Rect | None:
    """The bounds of a formula's path; None for LaTeX that is bad or huge."""
    path = formula_path(latex)
    return None if path is None else _bounds(path)


@cache_per_thread(1024)
def formula_path(latex: str) -> QPainterPath | None:
    """A formula at size `EM`, from the origin on the baseline; None for LaTeX that is bad or huge."""
    with _TYPESETTING:
        shared = _shared_path(latex)
        return None if shared is None else _joined([shared])


@lru_cache(maxsize=1024)
def _shared_path(latex: str) -> QPainterPath | None:
    """A formula's cached path. It is only copied, since Qt writes to a path that it paints or measures."""
    path = _joined([_path(outline) for outline in outlines_of(latex)])
    ink = _bounds(path)
    return None if path.isEmpty() or is_oversized(ink) else path.translated(BEARING - ink.left, 0)


def _path(outline: Outline) -> QPainterPath:
    path = QPainterPath()
    steps = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo, "Z": path.closeSubpath}
    for letter, coordinates in outline.commands:
        steps[letter](*coordinates)  # type: ignore[operator]
    if not outline.stroke:
        return path
    stroker = QPainterPathStroker()
    stroker.setWidth(outline.stroke)
    stroke = stroker.createStroke(path)
    return path.united(stroke) if outline.filled else stroke


def _joined(paths: list[QPainterPath]) -> QPainterPath:
    whole = QPainterPath()
    whole.setFillRule(Qt.FillRule.WindingFill)
    for path in paths:
        whole.addPath(path)
    return whole


def _bounds(path: QPainterPath) -> Rect:
    box = path.boundingRect()
    return Rect(box.left(), box.top(), box.right(), box.bottom())
