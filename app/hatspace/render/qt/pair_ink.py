"""How dark and wide pairwise lines are, and how their depth becomes pixels."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hatspace.drawing.pair_lines.geometry import Singles, lines_drawn
from hatspace.maths.arrays import Floats

STROKED_UP_TO = 64
"""Up to this many points (2,016 lines), SVG and PDF hold real lines; above it, an image of them."""

PREMULTIPLIED = QImage.Format.Format_ARGB32_Premultiplied
_DEEPEST = 5.0
_WIDTHS = (5, 3.0), (8, 2.0), (20, 1.5), (40, 1.25)
"""For up to so many points, this width."""


class Tone(NamedTuple):
    """Opacity = ceiling · (1 − exp(−gain · depth / ceiling)).

    With a ceiling of 1 this is what translucent strokes do when they overlap.
    """

    colour: int
    gain: float
    ceiling: float
    embedded: bool = False
    """For SVG and PDF: unless it is premultiplied, an image is one flat colour and compresses well."""

    def levels(self, depth: Singles) -> NDArray[np.uint8]:
        """Indices into the palette. They go by the square root, so that faint ink has the finest steps."""
        squares = depth * np.float32(self.gain / self.ceiling * 255**2 / _DEEPEST)
        np.clip(squares, 0, 255**2, out=squares)
        return np.sqrt(squares, out=squares).astype(np.uint8)

    def image(self, levels: NDArray[np.uint8]) -> QImage:
        height, width = levels.shape
        indexed = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
        indexed.setColorTable(_palette(self.colour, self.ceiling))
        return indexed.convertToFormat(QImage.Format.Format_ARGB32 if self.embedded else PREMULTIPLIED)

    def pixels(self, depth: Singles) -> NDArray[np.uint32]:
        """Premultiplied ARGB, for a small table of depths."""
        return _premultiplied(self.colour, self.ceiling).take(self.levels(depth))

    def stroke(
        self, painter: QPainter, segments: Floats, inks: Floats, width: float, quick: bool = False
    ) -> None:
        """Draw real lines that look as their depth would.

        If `quick`, a line whose ink fits in one pixel is drawn so, which Qt does several times as fast.
        """
        depths = inks * self.gain
        alphas = self.ceiling * -np.expm1(-depths / self.ceiling)
        # The tone curve darkens half-covered pixels, which makes a dark line a little wider.
        widths = width + np.minimum(depths, 2) / 6
        run, rise = np.abs(segments[:, 2:] - segments[:, :2]).T
        squeezed = alphas * widths * np.hypot(run, rise) / np.maximum(run, rise)
        hairline = (squeezed < 1.2) & quick
        alphas, widths = np.where(hairline, np.minimum(squeezed, 1), alphas), np.where(hairline, 1, widths)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        colour, pen = QColor(self.colour), QPen()
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        for segment, alpha, pen_width in zip(
            segments.tolist(), alphas.tolist(), widths.tolist(), strict=True
        ):
            colour.setAlphaF(alpha)
            pen.setColor(colour)
            pen.setWidthF(pen_width)
            painter.setPen(pen)
            painter.drawLine(QLineF(*segment))


@lru_cache(maxsize=8)
def _palette(colour: int, ceiling: float) -> list[int]:
    depths = ((np.arange(256) + 0.5) / 255) ** 2 * _DEEPEST
    alphas = np.rint(255 * ceiling * -np.expm1(-depths)).astype(np.uint32)
    return (alphas << 24 | colour & 0xFFFFFF).tolist()


@lru_cache(maxsize=8)
def _premultiplied(colour: int, ceiling: float) -> NDArray[np.uint32]:
    image = Tone(colour, 1, ceiling).image(np.arange(256, dtype=np.uint8)[None])
    return np.frombuffer(image.constBits(), np.uint32).copy()


def line_width(n: int) -> float:
    """In layout units. It changes in steps, so that adding a point seldom redraws every line."""
    return next((width for most, width in _WIDTHS if n <= most), 1.0)


def bunching(n: int, weighted: float, collapse: float) -> float:
    """Weighting and collapsing bunch a crowd of lines about the fit; so much less ink keeps it in view."""
    crowd = 1 - min(1, 7 / n)
    return (1 - 0.35 * crowd * weighted) * (1 - 0.85 * crowd * collapse)


def plain_tone(colour: QColor, n: int, boost: float) -> Tone:
    """Lines fade with their number until the total ink is steady, and a crowd of them stays translucent."""
    lines = lines_drawn(n)
    gain = 1 / (0.3 + math.sqrt(lines) / 9 + lines / 230)
    return Tone(colour.rgb(), _stepped(gain * boost), _ceiling(n))


def lit_tone(colour: QColor, n: int, lit: int, boost: float) -> Tone:
    gain = 13 / (n * max(1, lit / 2)) ** 0.78
    return Tone(colour.rgb(), _stepped(gain * boost), _ceiling(n))


def _ceiling(n: int) -> float:
    return max(0.6, math.sqrt(STROKED_UP_TO / max(n, STROKED_UP_TO)))


def _stepped(gain: float) -> float:
    """In steps too small to see, so that most frames of a drag can keep their picture."""
    return 1.02 ** round(math.log(gain, 1.02))
