"""Pairwise lines as arrays, in the pixels of their raster. A point is the complex number x + iy."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.geometry import Rect, clip_lines
from hatspace.maths.arrays import Flags, Floats, Ints

ComplexPoints = NDArray[np.complex128]
Singles = NDArray[np.float32]

SAMPLED_ABOVE = 3000
"""Beyond this many points, only the lines among a fixed, seeded sample of them are drawn."""
_BATCH = 60_000


@dataclass(frozen=True)
class Raster:
    """The pixels that lines are drawn on, and the pen: all that decides the coverage that a pair gives."""

    width: int
    height: int
    scale: float
    """Pixels for each layout unit."""
    pen: float
    """The width of a line in pixels."""
    by_weight: float
    """The share of a line's ink that is in proportion to (xi − xj)²."""
    vertical: float
    """How much of its ink a vertical line keeps."""

    def ink(self, step: ComplexPoints) -> Floats:
        """The ink of the lines between points that lie `step` apart."""
        ink = 1 - self.by_weight + self.by_weight * (step.real / self.width) ** 2
        upright = step.real == 0
        ink[upright] *= self.vertical * (step.imag[upright] != 0)
        return ink

    def holds(self, point: complex) -> bool:
        return 0 <= point.real < self.width and 0 <= point.imag < self.height


class DistinctPoints(NamedTuple):
    """Distinct points, and how many coincide at each."""

    points: ComplexPoints
    counts: Floats

    @classmethod
    def of(cls, points: ComplexPoints) -> "DistinctPoints":
        # The order of first appearance keeps a sample of the pairs steady while the points move.
        _, first, counts = np.unique(points, return_index=True, return_counts=True)
        order = np.argsort(first)
        return cls(points[first[order]], counts[order].astype(float))

    @property
    def pairs(self) -> int:
        return len(self.points) * (len(self.points) - 1) // 2


class LineBatch(NamedTuple):
    """Lines y = offset + slope·x, or x = offset + slope·y where steep, so that |slope| ≤ 1."""

    steep: Flags
    slope: Singles
    offset: Singles
    ink: Singles

    @classmethod
    def between(
        cls, starts: ComplexPoints, ends: ComplexPoints, counts: Floats, raster: Raster
    ) -> "LineBatch":
        """The lines that cross the raster and carry some ink. The arguments broadcast."""
        step = ends - starts
        ink = raster.ink(step) * counts
        steep = np.abs(step.imag) > np.abs(step.real)
        run = np.where(steep, step.imag, step.real)
        run[run == 0] = 1
        slope = np.where(steep, step.real, step.imag) / run
        offset = np.where(steep, starts.real - slope * starts.imag, starts.imag - slope * starts.real)
        far = offset + slope * np.where(steep, raster.height, raster.width)
        seen = (ink != 0) & (np.maximum(offset, far) > -raster.pen)
        seen &= np.minimum(offset, far) < np.where(steep, raster.width, raster.height) + raster.pen
        return cls(steep[seen], *(values[seen].astype(np.float32) for values in (slope, offset, ink)))

    @property
    def size(self) -> int:
        return len(self.ink)

    def facing(self, steep: bool) -> tuple[Singles, Singles, Singles]:
        """Slope, offset and ink of the steep lines, or of the shallow ones."""
        chosen = np.flatnonzero(self.steep == steep)
        return self.slope[chosen], self.offset[chosen], self.ink[chosen]

    def clipped(self, rect: Rect) -> tuple[Floats, Floats]:
        """The (K, 2, 2) ends of the parts inside a rectangle, and their ink."""
        start, step = np.zeros((self.size, 2)), np.ones((self.size, 2))
        across = np.arange(self.size), np.where(self.steep, 0, 1)
        start[across], step[across] = self.offset, self.slope
        ends, lengths = clip_lines(start, step, rect)
        return ends[lengths > 0], self.ink[lengths > 0].astype(float)


def lines_drawn(n: int) -> int:
    """How many of the pairs of `n` points are drawn."""
    n = min(n, SAMPLED_ABOVE)
    return n * (n - 1) // 2


@lru_cache(maxsize=4)
def points_drawn(n: int) -> Ints:
    """The indices of the points whose pairs are drawn."""
    if n <= SAMPLED_ABOVE:
        return np.arange(n)
    return np.sort(np.random.default_rng(0).choice(n, SAMPLED_ABOVE, replace=False))


def all_lines(distinct: DistinctPoints, raster: Raster) -> Iterator[LineBatch]:
    """Every line among the points, in batches that fit the processor's cache."""
    n = len(distinct.points)
    rows = max(1, _BATCH // max(n, 1))
    for first in range(0, max(n - 1, 1), rows):
        i, j = np.triu_indices(min(rows, n - first), 1, n - first)
        yield _joining(distinct, i + first, j + first, 1, raster)


def sampled_lines(distinct: DistinctPoints, raster: Raster, at_most: int) -> LineBatch:
    """A steady sample of the lines that carries the ink of them all."""
    i, j = _sampled_pairs(len(distinct.points), at_most)
    return _joining(distinct, i, j, distinct.pairs / max(len(i), 1), raster)


def _joining(distinct: DistinctPoints, i: Ints, j: Ints, boost: float, raster: Raster) -> LineBatch:
    return LineBatch.between(
        distinct.points[i], distinct.points[j], boost * distinct.counts[i] * distinct.counts[j], raster
    )


@lru_cache(maxsize=4)
def _sampled_pairs(n: int, at_most: int) -> tuple[Ints, Ints]:
    if n * (n - 1) // 2 <= at_most:
        i, j = np.triu_indices(n, 1)
        return i, j
    # Neighbours round a shuffled ring, so that every point has the same number of lines.
    ring = np.random.default_rng(0).permutation(n)
    gaps = np.arange(1, at_most // n + 1)[:, None]
    return np.tile(ring, len(gaps)), ring[(np.arange(n) + gaps) % n].ravel()
