"""Measures and paints labels in the bundled font."""

import re
from functools import cache, lru_cache
from importlib import resources
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QPainter, QPainterPath

from hatspace.figures.kit.marks import Label
from hatspace.figures.kit.text import BOLD, END, HALF_CAPITAL, ITALIC, SUB, SUP, TEX, Extent
from hatspace.render.application import ensure_application
from hatspace.render.formula import EM, formula_outline
from hatspace.render.theme import Theme

FAMILY = "Inter"
_HALF_LINE = 0.56
_SCRIPT = 0.72
# Undoes `formula_font._SIZE`, by which letters shrink to the measures of the maths font.
_FORMULA_GROWTH = 1.14
_PIECE = re.compile(f"[{ITALIC}-{END}]|[^{ITALIC}-{END}]+")


class _Run(NamedTuple):
    x: float
    y: float
    content: str | QPainterPath
    font: QFont
    size: float


@cache
def load_fonts() -> list[str]:
    """Inter, then the maths font for the few signs that it lacks."""
    ensure_application()
    for file in resources.files("hatspace.resources").joinpath("fonts").iterdir():
        if file.name.endswith(".otf"):
            QFontDatabase.addApplicationFont(str(file))
    ziamath = find_spec("ziamath")
    assert ziamath and ziamath.origin
    maths = QFontDatabase.addApplicationFont(
        str(Path(ziamath.origin).parent / "fonts/STIXTwoMath-Regular.ttf")
    )
    return [FAMILY, *QFontDatabase.applicationFontFamilies(maths)]


@lru_cache(maxsize=256)
def _font(size: int, bold: bool, italic: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(load_fonts())
    font.setPixelSize(max(1, size))
    font.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Medium)
    font.setItalic(italic and not bold)
    # Unhinted, so that widths hold at every scale.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setFeature(QFont.Tag("calt"), 0)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=2048)
def _shape(text: str, size: float) -> tuple[tuple[_Run, ...], Extent]:
    runs = []
    styles: list[str] = []
    x, baseline, above, below = 0.0, HALF_CAPITAL * size, _HALF_LINE * size, _HALF_LINE * size
    for piece in _PIECE.findall(text):
        if piece == END:
            del styles[-1:]
        elif piece in (ITALIC, BOLD, SUB, SUP, TEX):
            styles.append(piece)
        else:
            shift = 0.2 if SUB in styles else -0.36 if SUP in styles else 0.0
            run_size, y = size * (_SCRIPT if shift else 1), baseline + shift * size
            font, metrics = _font(round(run_size), BOLD in styles, ITALIC in styles)
            if TEX in styles and (outline := formula_outline(piece)):
                factor = run_size * _FORMULA_GROWTH / EM
                runs.append(_Run(x, y, outline[0], font, factor))
                box = outline[0].boundingRect()
                above, below = max(above, -y - box.top() * factor), max(below, y + box.bottom() * factor)
                x += outline[1] * factor
            else:
                piece = f"${piece}$" if TEX in styles else piece
                runs.append(_Run(x, y, piece, font, run_size))
                below = max(below, y + 0.14 * size)
                x += metrics.horizontalAdvance(piece) + (0.06 * size if ITALIC in styles else 0)
    return tuple(runs), Extent(x, above, below)


def measure(text: str, size: float) -> Extent:
    return _shape(text, size)[1]


def label_box(label: Label) -> QRectF:
    """All that the label may paint, about its anchor, before it is turned."""
    width, above, below = measure(label.text, label.size)
    return QRectF(-label.align * width - 8, -above - 2, width + 16, above + below + 4)


def paint_label(painter: QPainter, label: Label, theme: Theme, outlined: bool = False) -> None:
    """`outlined` paints letters as shapes, for files that are opened where the font is missing."""
    runs, extent = _shape(label.text, label.size)
    colour = theme.colour(label.role, label.opacity, True)
    painter.save()
    painter.translate(*label.at)
    if not label.upright:
        painter.rotate(-90)
    if label.backed:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("paper", 0.84 * label.opacity))
        painter.drawRoundedRect(label_box(label), 8, 8)
    painter.setPen(colour)
    start = -label.align * extent.width
    for run in runs:
        at = QPointF(start + run.x, run.y)
        if isinstance(run.content, QPainterPath):
            painter.save()
            painter.translate(at)
            painter.scale(run.size, run.size)
            painter.fillPath(run.content, colour)
            painter.restore()
        elif outlined:
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            path.addText(at, run.font, run.content)
            painter.fillPath(path, colour)
        else:
            painter.setFont(run.font)
            painter.drawText(at, run.content)
    painter.restore()
