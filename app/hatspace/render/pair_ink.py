"""How dark and wide pairwise lines are, and how their depth becomes pixels."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hatspace.figures.kit.pair_lines import lines_drawn
from hatspace.maths.arrays import Floats
from hatspace.render.pair_geometry import Singles

STROKED_UP_TO = 64
"""Up to this many points (2,016 lines), SVG and PDF hold real lines; above it, an image of them."""

_DEEPEST = 5.0


class Tone(NamedTuple):
    """Opacity = ceiling · (1 − exp(−gain · depth / ceiling)).

    With a ceiling of 1 this is what translucent strokes do when they overlap.
    """

    colour: int
    gain: float
    ceiling: float

    def levels(self, depth: Singles) -> NDArray[np.uint8]:
        """Indices into the palette. They go by the square root, so that faint ink has the finest steps."""
        squares = depth * np.float32(self.gain / self.ceiling * 255**2 / _DEEPEST)
        np.clip(squares, 0, 255**2, out=squares)
        return np.sqrt(squares, out=squares).astype(np.uint8)

    def image(self, levels: NDArray[np.uint8]) -> QImage:
        height, width = levels.shape
        indexed = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
        indexed.setColorTable(_palette(self.colour, self.ceiling))
        return indexed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def stroke(self, painter: QPainter, segments: Floats, inks: Floats, width: float) -> None:
        """Draw real lines that look as their depth would."""
        colour = QColor(self.colour)
        for segment, depth in zip(segments.tolist(), (inks * self.gain).tolist(), strict=True):
            colour.setAlphaF(self.ceiling * -math.expm1(-depth / self.ceiling))
            # The tone curve darkens half-covered pixels, which makes a dark line a little wider.
            painter.setPen(QPen(colour, width + min(depth, 2) / 6, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(QLineF(*segment))


@lru_cache(maxsize=8)
def _palette(colour: int, ceiling: float) -> list[int]:
    depths = ((np.arange(256) + 0.5) / 255) ** 2 * _DEEPEST
    alphas = np.rint(255 * ceiling * -np.expm1(-depths)).astype(np.uint32)
    return (alphas << 24 | colour & 0xFFFFFF).tolist()


def line_width(n: int) -> float:
    """In layout units. It changes in steps, so that adding a point seldom redraws every line."""
    return 1.5 if n <= 20 else 1.25 if n <= 40 else 1.0


def plain_tone(colour: QColor, n: int, boost: float) -> Tone:
    """Lines fade with their number until the total ink is steady, and a crowd of them stays translucent."""
    lines = lines_drawn(n)
    gain = 1.15 / (1 + math.sqrt(lines) / 10 + lines / 190)
    return Tone(colour.rgb(), _stepped(gain * boost), _ceiling(n, 0.6))


def lit_tone(colour: QColor, n: int, lit: int, boost: float) -> Tone:
    gain = 6 / (n * max(1, lit / 2)) ** 0.7
    return Tone(colour.rgb(), _stepped(gain * boost), _ceiling(n, 0.75))


def _ceiling(n: int, lowest: float) -> float:
    return max(lowest, math.sqrt(STROKED_UP_TO / max(n, STROKED_UP_TO)))


def _stepped(gain: float) -> float:
    """In steps too small to see, so that most frames of a drag can keep their picture."""
    return 1.02 ** round(math.log(gain, 1.02))
