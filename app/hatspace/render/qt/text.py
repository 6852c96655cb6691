"""Measures and paints labels with Qt, in the bundled font."""

import os
from functools import cache
from importlib import resources
from importlib.util import find_spec
from pathlib import Path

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
from hatspace.drawing.text.layout import (
    BACKING_OPACITY,
    BACKING_RADIUS,
    BLANK_OPACITY,
    BLANK_RADIUS,
    CODE_FAMILY,
    FAMILY,
    BlankRun,
    FormulaRun,
    TextFont,
    TextLayout,
)
from hatspace.drawing.theme import Theme
from hatspace.render.qt.application import ensure_application
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.formula import formula_ink, formula_path
from hatspace.render.qt.primitives import qrect
from hatspace.render.qt.thread_cache import cache_per_thread

_FIRST_EMOJI, _EMOJI_DETAIL = "\u203c", 3


@cache
def load_fonts() -> list[str]:
    """Registers the fonts and returns their families: Inter, then the maths font for signs that it lacks."""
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


@cache
def _load_code_font() -> list[str]:
    file = resources.files("hatspace.resources") / "fonts" / "JetBrainsMono-Medium.ttf"
    others = load_fonts()
    QFontDatabase.addApplicationFont(str(file))
    return [CODE_FAMILY, *others]


@cache_per_thread(256)
def _qfont(wanted: TextFont) -> QFont:
    font = QFont(_load_code_font() if wanted.code else load_fonts())
    font.setPixelSize(wanted.size)
    font.setWeight(QFont.Weight.Bold if wanted.bold else QFont.Weight.Medium)
    font.setItalic(wanted.italic)
    # Unhinted, so that widths hold at every scale.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setFeature(QFont.Tag("calt"), 0)
    return font


def advance(text: str, font: TextFont) -> float:
    return QFontMetricsF(_qfont(font)).horizontalAdvance(text)


LAYOUT = TextLayout(advance, formula_ink)
measure = LAYOUT.measure


def glyph_runs(text: str, font: TextFont) -> list[QGlyphRun]:
    """The glyphs that are painted for a text, from whichever fonts have them, with the baseline at y = 0."""
    layout = QTextLayout(text, _qfont(font))
    layout.beginLayout()
    line = layout.createLine()
    line.setNumColumns(2 * len(text))
    line.setPosition(QPointF(0, -line.ascent()))
    layout.endLayout()
    return layout.glyphRuns()


def paint_label(painter: QPainter, label: Label, theme: Theme, outlined: bool = False) -> None:
    """Paints a label; if `outlined`, with letters as shapes, for files opened where the font is missing."""
    painter.save()
    painter.translate(*label.at)
    if not label.upright:
        painter.rotate(-90)
    if label.backed:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(qcolour(theme, "paper", BACKING_OPACITY * label.opacity))
        painter.drawRoundedRect(qrect(LAYOUT.bounds(label)), BACKING_RADIUS, BACKING_RADIUS)
    start = -label.align * measure(label.text, label.size).width
    for run in LAYOUT.runs(label.text, label.size):
        if isinstance(run, BlankRun):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(qcolour(theme, label.role, BLANK_OPACITY * run.opacity * label.opacity))
            radius = BLANK_RADIUS * label.size
            painter.drawRoundedRect(qrect(run.rect).translated(start, 0), radius, radius)
            continue
        at, colour = (
            QPointF(start + run.x, run.y),
            qcolour(theme, label.role, label.opacity * run.opacity, True),
        )
        if isinstance(run, FormulaRun):
            path = formula_path(run.latex)
            assert path is not None
            painter.save()
            painter.translate(at)
            painter.scale(run.scale, run.scale)
            painter.fillPath(path, colour)
            painter.restore()
        elif outlined:
            _paint_outlined(painter, at, run.text, run.font, colour)
        else:
            painter.setPen(colour)
            painter.setFont(_qfont(run.font))
            painter.drawText(at, run.text)
    painter.restore()


def _paint_outlined(painter: QPainter, at: QPointF, text: str, font: TextFont, colour: QColor) -> None:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    runs = glyph_runs(text, font) if max(text) >= _FIRST_EMOJI else []
    emoji = [run for run in runs if "Emoji" in run.rawFont().familyName()]
    if not emoji:
        path.addText(at, _qfont(font), text)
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
