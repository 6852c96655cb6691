"""Measures and paints labels in the bundled font."""

import os
import re
from functools import cache, lru_cache
from importlib import resources
from importlib.util import find_spec
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QGlyphRun,
    QImage,
    QPainter,
    QPainterPath,
    QRawFont,
    QTextLayout,
)

from hatspace.drawing.marks import Label
from hatspace.drawing.text import bidi
from hatspace.drawing.text.markup import BOLD, END, HALF_CAPITAL, ITALIC, SUB, SUP, TEX, Extent
from hatspace.drawing.theme import Theme
from hatspace.render.qt.application import ensure_application
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.formula import EM, formula_outline

FAMILY = "Inter"
_HALF_LINE = 0.56
_SCRIPT = 0.72
# Undoes `formula_font._SIZE`, by which letters shrink to the measures of the maths font.
_FORMULA_GROWTH = 1.14
_PIECE = re.compile(f"[{ITALIC}-{END}]|[^{ITALIC}-{END}]+")
_FIRST_EMOJI, _EMOJI_DETAIL = "\u203c", 3
_OBJECT = "\ufffc"
"""Stands for a formula, which has no direction of its own among the words."""
_FORCED = "\u200e\u202d{}\u202c", "\u200f\u202e{}\u202c"
"""A run from the left and one from the right. Qt would otherwise guess a direction for the run alone."""


class _Piece(NamedTuple):
    text: str
    styles: tuple[str, ...]

    @property
    def outline(self) -> tuple[QPainterPath, float] | None:
        return formula_outline(self.text) if TEX in self.styles else None


class _Run(NamedTuple):
    x: float
    y: float
    content: str | QPainterPath
    font: QFont
    size: float


@cache
def load_fonts() -> list[str]:
    """Inter, then the maths font for the few signs that it lacks."""
    # Thickened by Qt, the strokes of a Chinese title run together, and in pixels only.
    os.environ.setdefault("QT_NO_SYNTHESIZED_BOLD", "1")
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


def _pieces(text: str) -> list[_Piece]:
    """Stretches of one style, as they are read. A formula that cannot be typeset shows as it was typed."""
    pieces = []
    styles: list[str] = []
    for part in _PIECE.findall(text):
        if part == END:
            del styles[-1:]
        elif part in (ITALIC, BOLD, SUB, SUP, TEX):
            styles.append(part)
        elif TEX in styles and not formula_outline(part):
            typed = f"\u2066${part}${bidi.END_ISOLATE}" if bidi.has_right_to_left(text) else f"${part}$"
            pieces.append(_Piece(typed, tuple(style for style in styles if style != TEX)))
        else:
            pieces.append(_Piece(part, tuple(styles)))
    return pieces


def _from_the_left(pieces: list[_Piece]) -> list[_Piece]:
    """Cut where the direction changes, and in the order in which they stand on the line."""
    texts = [_OBJECT if TEX in piece.styles else piece.text for piece in pieces]
    levels = iter(bidi.levels_of("".join(texts)))
    runs: list[tuple[int, _Piece]] = []
    for piece, text in zip(pieces, texts, strict=True):
        for level, run in groupby(zip(islice(levels, len(text)), text, strict=True), lambda each: each[0]):
            if TEX in piece.styles:
                runs.append((level, piece))
            elif letters := bidi.CONTROLS.sub("", "".join(letter for _, letter in run)):
                runs.append((level, piece._replace(text=_FORCED[level % 2].format(letters))))
    return [runs[index][1] for index in bidi.visual_order([level for level, _ in runs])]


@lru_cache(maxsize=2048)
def _shape(text: str, size: float) -> tuple[tuple[_Run, ...], Extent]:
    runs, pieces = [], _pieces(text)
    x, baseline, above, below = 0.0, HALF_CAPITAL * size, _HALF_LINE * size, _HALF_LINE * size
    for piece in _from_the_left(pieces) if bidi.has_right_to_left(text) else pieces:
        styles = piece.styles
        shift = 0.2 if SUB in styles else -0.36 if SUP in styles else 0.0
        run_size, y = size * (_SCRIPT if shift else 1), baseline + shift * size
        font, metrics = _font(round(run_size), BOLD in styles, ITALIC in styles)
        if outline := piece.outline:
            factor = run_size * _FORMULA_GROWTH / EM
            runs.append(_Run(x, y, outline[0], font, factor))
            box = outline[0].boundingRect()
            above, below = max(above, -y - box.top() * factor), max(below, y + box.bottom() * factor)
            x += outline[1] * factor
        else:
            runs.append(_Run(x, y, piece.text, font, run_size))
            below = max(below, y + 0.14 * size)
            x += metrics.horizontalAdvance(piece.text) + (0.06 * size if ITALIC in styles else 0)
    return tuple(runs), Extent(x, above, below)


def written_parts(text: str, size: float) -> list[tuple[str, QFont]]:
    """The parts of a label that are painted from fonts, and not as formulas."""
    return [(run.content, run.font) for run in _shape(text, size)[0] if isinstance(run.content, str)]


def glyph_runs(text: str, font: QFont) -> list[QGlyphRun]:
    """As they are painted, from whichever fonts have them, with the baseline at y = 0."""
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    line.setNumColumns(2 * len(text))
    line.setPosition(QPointF(0, -line.ascent()))
    layout.endLayout()
    return layout.glyphRuns()


def measure(text: str, size: float) -> Extent:
    return _shape(text, size)[1]


def label_box(label: Label) -> QRectF:
    """All that the label may paint, about its anchor, before it is turned."""
    width, above, below = measure(label.text, label.size)
    return QRectF(-label.align * width - 8, -above - 2, width + 16, above + below + 4)


def paint_label(painter: QPainter, label: Label, theme: Theme, outlined: bool = False) -> None:
    """`outlined` paints letters as shapes, for files that are opened where the font is missing."""
    runs, extent = _shape(label.text, label.size)
    colour = qcolour(theme, label.role, label.opacity, True)
    painter.save()
    painter.translate(*label.at)
    if not label.upright:
        painter.rotate(-90)
    if label.backed:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(qcolour(theme, "paper", 0.84 * label.opacity))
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
            _paint_outlined(painter, at, run.content, run.font, colour)
        else:
            painter.setFont(run.font)
            painter.drawText(at, run.content)
    painter.restore()


def _paint_outlined(painter: QPainter, at: QPointF, text: str, font: QFont, colour: QColor) -> None:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    runs = glyph_runs(text, font) if max(text) >= _FIRST_EMOJI else []
    emoji = [run for run in runs if "Emoji" in run.rawFont().familyName()]
    if not emoji:
        path.addText(at, font, text)
    # A colour glyph has no outline, and asking Qt for one blanks it from then on.
    for run in runs if emoji else ():
        for glyph, position in zip(run.glyphIndexes(), run.positions(), strict=True):
            if run in emoji:
                _paint_as_image(painter, at + position, run.rawFont(), glyph)
            else:
                path.addPath(run.rawFont().pathForGlyph(glyph).translated(at + position))
    painter.fillPath(path, colour)


def _paint_as_image(painter: QPainter, at: QPointF, font: QRawFont, glyph: int) -> None:
    size, run = font.pixelSize(), QGlyphRun()
    run.setRawFont(font)
    run.setGlyphIndexes([glyph])
    run.setPositions([QPointF()])
    box = QRectF(0, -1.2 * size, 1.5 * size, 1.6 * size)
    image = QImage((box.size() * _EMOJI_DETAIL).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as inner:
        inner.scale(_EMOJI_DETAIL, _EMOJI_DETAIL)
        inner.drawGlyphRun(-box.topLeft(), run)
    painter.drawImage(box.translated(at), image)
