"""How dark and wide pairwise lines are, and the strokes and images that a painter is given."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Role
from hatspace.drawing.pair_lines.coverage import Coverage, DraftCoverage
from hatspace.drawing.pair_lines.geometry import LineBatch, Singles, lines_drawn
from hatspace.maths.arrays import Floats

STROKED_UP_TO = 64
"""Up to this many points (2,016 lines), SVG and PDF hold real lines; above it, an image of them."""

_SATURATED = 5.0
"""The value of gain · coverage / ceiling that takes the last level."""
_WIDTHS = (5, 3.0), (8, 2.0), (20, 1.5), (40, 1.25)
"""For up to so many points, this width."""


class OpacityCurve(NamedTuple):
    """Opacity = ceiling · (1 − exp(−gain · coverage / ceiling)), in the colour of a role.

    With a ceiling of 1 this is what translucent strokes do when they overlap.
    """

    role: Role
    gain: float
    ceiling: float

    def levels(self, coverage: Singles) -> NDArray[np.uint8]:
        """Indices into `level_alphas`. They go by the square root, so that faint ink has the finest steps."""
        squares = coverage * np.float32(self.gain / self.ceiling * 255**2 / _SATURATED)
        np.clip(squares, 0, 255**2, out=squares)
        return np.sqrt(squares, out=squares).astype(np.uint8)


def level_alphas(ceiling: float) -> NDArray[np.uint32]:
    """The opacity, out of 255, of each of the 256 levels of a curve with this ceiling."""
    exponents = ((np.arange(256) + 0.5) / 255) ** 2 * _SATURATED
    return np.rint(255 * ceiling * -np.expm1(-exponents)).astype(np.uint32)


@dataclass(frozen=True, eq=False)
class LineImage:
    """Lines as an image of a curve's levels, whose pixels are `pixel` times as large as the raster's."""

    levels: NDArray[np.uint8]
    curve: OpacityCurve
    pixel: float

    @classmethod
    def of(cls, coverage: Coverage | DraftCoverage, curve: OpacityCurve) -> "LineImage":
        return cls(curve.levels(coverage.values), curve, coverage.pixel)


@dataclass(frozen=True, eq=False)
class LineStrokes:
    """Lines to be stroked one by one, with flat ends."""

    ends: Floats
    """Shape (K, 2, 2)."""
    opacities: Floats
    widths: Floats
    role: Role

    @classmethod
    def of(
        cls, lines: LineBatch, rect: Rect, curve: OpacityCurve, pen: float, quick: bool = False
    ) -> "LineStrokes":
        """Strokes inside the rectangle that look as an image of the lines would.

        If `quick`, a line whose ink fits in one pixel is one pixel wide, which paints several times as fast.
        """
        ends, inks = lines.clipped(rect)
        strengths = inks * curve.gain
        opacities = curve.ceiling * -np.expm1(-strengths / curve.ceiling)
        # The curve darkens half-covered pixels, which makes a dark line a little wider.
        widths = pen + np.minimum(strengths, 2) / 6
        run, rise = np.abs(ends[:, 1] - ends[:, 0]).T
        squeezed = opacities * widths * np.hypot(run, rise) / np.maximum(run, rise)
        hairline = (squeezed < 1.2) & quick
        opacities = np.where(hairline, np.minimum(squeezed, 1), opacities)
        return cls(ends, opacities, np.where(hairline, 1, widths), curve.role)


def line_width(n: int) -> float:
    """The width in layout units. It changes in steps, so that adding a point seldom redraws every line."""
    return next((width for most, width in _WIDTHS if n <= most), 1.0)


def bunching(n: int, weighted: float, collapse: float) -> float:
    """The factor on the ink that keeps the fit in view when weighting or collapsing bunches lines on it."""
    crowd = 1 - min(1, 7 / n)
    return (1 - 0.35 * crowd * weighted) * (1 - 0.85 * crowd * collapse)


def plain_curve(n: int, boost: float) -> OpacityCurve:
    """The curve of unlit lines. They fade with their number until the total ink is steady."""
    lines = lines_drawn(n)
    gain = 1 / (0.3 + math.sqrt(lines) / 9 + lines / 230)
    return OpacityCurve("slate", _stepped(gain * boost), _ceiling(n))


def lit_curve(n: int, lit: int, boost: float) -> OpacityCurve:
    """The curve of the lines through `lit` highlighted points."""
    gain = 13 / (n * max(1, lit / 2)) ** 0.78
    return OpacityCurve("data", _stepped(gain * boost), _ceiling(n))


def _ceiling(n: int) -> float:
    return max(0.6, math.sqrt(STROKED_UP_TO / max(n, STROKED_UP_TO)))


def _stepped(gain: float) -> float:
    """The gain in steps too small to see, so that most frames of a drag can keep their picture."""
    return 1.02 ** round(math.log(gain, 1.02))
