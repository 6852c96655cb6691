"""Turns a PairLines mark into layers to paint: the static lines, under the fans of lit and moving points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import PairLines
from hatspace.drawing.pair_lines.coverage import DRAFT_LINES, exact_coverage, finished, quick_coverage
from hatspace.drawing.pair_lines.fan import Pixel, polar_grid
from hatspace.drawing.pair_lines.geometry import (
    ComplexPoints,
    DistinctPoints,
    LineBatch,
    Raster,
    all_lines,
    points_drawn,
)
from hatspace.drawing.pair_lines.ink import (
    LineImage,
    LineStrokes,
    OpacityCurve,
    bunching,
    line_width,
    lit_curve,
    plain_curve,
)

_STROKED_FAN = 12
"""So few lines are quicker as strokes than as a picture."""
_HAIRLINE_FAN = 110
"""And so few as hairlines, if they are thin."""


@dataclass(frozen=True, eq=False)
class FanImage:
    """The lines through one point, as a curve's levels on the cells of a polar grid."""

    levels: NDArray[np.uint8]
    curve: OpacityCurve
    centre: complex
    raster: Raster

    def pixels(self, palette: NDArray[Pixel]) -> NDArray[Pixel]:
        """An image of the raster, given a pixel for each level. Colouring the cells first saves a pass."""
        return polar_grid(self.raster).spread(palette.take(self.levels), self.centre, self.raster)


LineLayer = LineStrokes | LineImage | FanImage


@dataclass(frozen=True)
class PairLayers:
    """A mark in the pixels of its raster, whose corner is at `left`, `top` on the device.

    The lines among the `static` points come from a `StaticLineCache`, or as `all_strokes`.
    """

    left: int
    top: int
    raster: Raster
    clip: Rect
    static: ComplexPoints
    dragged: ComplexPoints
    """The moving point, unless it is lit."""
    lit: ComplexPoints
    plain: OpacityCurve
    bright: OpacityCurve

    @classmethod
    def of(cls, mark: PairLines, scale: float) -> "PairLayers":
        """The mark at `scale` pixels for each layout unit. It needs two points and a rectangle with area."""
        x0, y0, x1, y1 = (side * scale for side in mark.rect)
        left, top = math.floor(x0), math.floor(y0)
        width, height = math.ceil(x1) - left, math.ceil(y1) - top
        drawn = points_drawn(len(mark.points))
        lit = sorted({index for index in mark.lit if index < len(mark.points)})
        dragged = [mark.moving] if mark.moving not in (None, *lit) and mark.moving in drawn else []
        apart = np.array(dragged + lit, np.intp)
        static = drawn[(drawn != apart[:, None]).all(axis=0)]
        x, y = mark.anchors(np.concatenate([static, apart])).T * scale
        points = (x - left) + 1j * (y - top)

        # The mean of (xi − xj)² is twice the variance, so weighting leaves the total ink as it was.
        mean_weight = 2 * np.var(mark.points[drawn, 0] * (scale / width), ddof=1) if mark.weighted else 0
        weighted = mark.weighted / float(mean_weight) if mean_weight > 1e-20 else mark.weighted
        boost = 1 - mark.weighted + weighted
        n = len(drawn)
        pen = line_width(n) * scale
        raster = Raster(width, height, scale, max(pen, 1), weighted / boost, 1 - mark.collapse)
        boost *= min(pen, 1) * bunching(n, mark.weighted, mark.collapse)
        return cls(
            left,
            top,
            raster,
            Rect(x0 - left, y0 - top, x1 - left, y1 - top),
            static=points[: len(static)],
            dragged=points[len(static) : len(static) + len(dragged)],
            lit=points[len(static) + len(dragged) :],
            plain=plain_curve(n, boost),
            bright=lit_curve(n, len(lit), boost),
        )

    @property
    def has_fans(self) -> bool:
        return bool(len(self.dragged) or len(self.lit))

    def fan_key(self) -> tuple[object, ...]:
        """A value that is the same for the same fans over the same static lines."""
        return self.dragged.tobytes(), self.lit.tobytes(), self.bright, self.clip

    def fans(self, quick: bool) -> Iterator[LineLayer]:
        """The lines through the dragged and lit points, from the bottom up; within a frame if `quick`."""
        raster = self.raster
        for centres, points, curve in self._fan_points():
            count = len(centres) * (len(points) + len(centres) - 1)
            if count <= _STROKED_FAN * max(1, raster.scale) ** 2:
                yield self._strokes(self._fan_lines(centres, points), curve)
            elif not quick:
                coverage = finished(exact_coverage([self._fan_lines(centres, points)], raster))
                yield LineImage.of(coverage, curve)
            elif count <= _HAIRLINE_FAN and raster.pen <= 1.5:
                yield self._strokes(self._fan_lines(centres, points), curve, quick=True)
            elif len(centres) <= 3 and all(raster.holds(centre) for centre in centres):
                for index, centre in enumerate(centres):
                    ends = np.concatenate([points, centres[:index]])
                    cells = polar_grid(raster).coverage_of(
                        centre, DistinctPoints(ends, np.ones(len(ends))), raster
                    )
                    yield FanImage(curve.levels(cells), curve, centre, raster)
            else:
                yield LineImage.of(
                    quick_coverage(self._fan_lines(centres, points, DRAFT_LINES), raster), curve
                )

    def all_strokes(self) -> Iterator[LineStrokes]:
        """Every line as a stroke, for a vector file."""
        for lines in all_lines(DistinctPoints.of(self.static), self.raster):
            yield self._strokes(lines, self.plain)
        for centres, points, curve in self._fan_points():
            yield self._strokes(self._fan_lines(centres, points), curve)

    def _fan_points(self) -> list[tuple[ComplexPoints, ComplexPoints, OpacityCurve]]:
        """For each fan, its centres, the other points that their lines run to, and its curve."""
        unlit = np.concatenate([self.static, self.dragged])
        fans = (self.dragged, self.static, self.plain), (self.lit, unlit, self.bright)
        return [fan for fan in fans if len(fan[0])]

    def _fan_lines(
        self, centres: ComplexPoints, points: ComplexPoints, at_most: float = math.inf
    ) -> LineBatch:
        """The lines from each centre to the points and to the other centres; thinned to about `at_most`."""
        ends = np.concatenate([centres, points])
        stride = max(1, math.ceil(len(centres) * len(ends) / at_most))
        i, j = np.divmod(np.arange(0, len(centres) * len(ends), stride), len(ends))
        return LineBatch.between(ends[i], ends[j], np.where(j > i, float(stride), 0.0), self.raster)

    def _strokes(self, lines: LineBatch, curve: OpacityCurve, quick: bool = False) -> LineStrokes:
        return LineStrokes.of(lines, self.clip, curve, self.raster.pen, quick)
