"""Sums lines into coverage: for each pixel, the total over lines of ink × the share of it covered."""

import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from hatspace.drawing.pair_lines.geometry import LineBatch, Raster, Singles
from hatspace.tasks.progress import Progress

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that pauses often, and returns its result."""

DRAFT_LINES = 20_000
"""A draft holds at most so many lines."""
_DRAFT_SIDE = 420
_TRACED_IN_A_FRAME = 600
_TRACED_AT_REST = 3200
_CACHED = 32_000
"""Array elements to work on at a time."""
_UNBUFFERED = 16
"""Numpy copies strided rows that are shorter than its buffer, which would double the work."""


class Coverage:
    """The coverage of every pixel of a raster, inside a margin that catches what lies off it."""

    pixel = 1.0

    def __init__(self, raster: Raster) -> None:
        self._pen = raster.pen
        self._taps = math.ceil(raster.pen * math.sqrt(2)) + 1
        margin = self._taps
        self._padded = np.zeros((raster.height + 2 * margin, raster.width + 2 * margin), np.float32)
        self.values = self._padded[margin:-margin, margin:-margin]

    def trace(self, lines: LineBatch) -> None:
        """Add antialiased lines one by one. Negative ink takes a line away again."""
        height, width = self.values.shape
        row = self._padded.shape[1]
        self._trace(*lines.facing(steep=False), width, height, 1, row)
        self._trace(*lines.facing(steep=True), height, width, row, 1)

    def _trace(
        self,
        slope: Singles,
        offset: Singles,
        ink: Singles,
        length: int,
        breadth: int,
        along: int,
        across: int,
    ) -> None:
        flat, margin = self._padded.ravel(), self._taps
        centres = np.arange(length, dtype=np.float32) + 0.5
        starts = (np.arange(length) + margin) * along
        # Lines of like slope are of like thickness, so most batches need fewer taps than the widest.
        order = np.argsort(np.abs(slope))
        batch = max(1, _CACHED // length)
        for first in range(0, len(order), batch):
            chosen = order[first : first + batch, None]
            thickness, strength = self._pen * np.hypot(1, slope[chosen]), ink[chosen]
            edge = slope[chosen] * centres
            edge += offset[chosen] + (margin - thickness / 2)
            np.clip(edge, 0, breadth + margin, out=edge)
            whole = np.floor(edge)
            index = whole.astype(np.intp)
            index *= across
            index += starts
            edge -= whole
            np.add.at(flat, index.ravel(), ((1 - edge) * strength).ravel())
            edge += thickness
            for tap in range(1, min(math.ceil(thickness.max()) + 1, self._taps)):
                edge -= 1
                cover = np.clip(edge, 0, 1, out=whole)
                cover *= strength
                np.add.at(flat[tap * across :], index.ravel(), cover.ravel())


@dataclass(frozen=True)
class DraftCoverage:
    """Coverage on pixels that are `pixel` times as large as the raster's."""

    values: Singles
    pixel: float


def quick_coverage(lines: LineBatch, raster: Raster) -> Coverage | DraftCoverage:
    """Coverage within a frame: exact for few lines, and on coarser pixels for many."""
    if lines.size <= _TRACED_IN_A_FRAME / max(1, raster.scale) ** 2:
        return finished(exact_coverage([lines], raster))
    pixel = max(1.0, math.sqrt(raster.width * raster.height) / _DRAFT_SIDE)
    # While single lines can be told apart they have to be straight; beyond that, number matters more.
    fineness, strip = (2, 4) if lines.size < 2100 else (1, 16) if lines.size < 6000 else (1, 32)
    return DraftCoverage(finished(radon_sum([lines], raster, pixel, fineness, strip)), pixel)


def exact_coverage(source: Iterable[LineBatch], raster: Raster) -> Steps[Coverage]:
    """The coverage of every line, at full resolution."""
    batches = []
    for lines in source:
        batches.append(lines)
        yield
    coverage = Coverage(raster)
    count = sum(lines.size for lines in batches)
    if count <= _TRACED_AT_REST:
        for lines in batches:
            coverage.trace(lines)
    else:
        strip = 4 if count < 8000 else 16 if count < 100_000 else 32 if count < 1_000_000 else 128
        coverage.values[:] = yield from radon_sum(batches, raster, 1, 2 if raster.pen < 2 else 1, strip)
    return coverage


def finished(steps: Steps[T], progress: Progress = lambda fraction: None) -> T:
    """The result of all the steps. `progress` is called before each, and cancels by raising."""
    while True:
        progress(0.0)
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def radon_sum(
    batches: Sequence[LineBatch], raster: Raster, shrink: float, fineness: int, strip: int
) -> Steps[Singles]:
    """The coverage of very many lines, on pixels `shrink` times as large as the raster's.

    In each strip of `strip` columns (a power of two) the lines are binned by height and rise, to 1/`fineness`
    of a pixel, and the bins are summed by the fast discrete Radon transform. A line then costs one addition
    a strip instead of several a column, and strays from its true place by about half a bin.
    """
    height, width = math.ceil(raster.height / shrink), math.ceil(raster.width / shrink)
    pen = raster.pen / shrink
    reach = math.ceil(pen / 2 + 0.5)
    kernel = _line_profile(pen, reach, fineness)
    coverage = np.zeros((height, width), np.float32)
    for steep, target in ((False, coverage.T), (True, coverage)):
        length, breadth = target.shape
        top_rise = fineness * strip
        rows = fineness * (breadth + 2 * reach) + 2 * top_rise
        binned = []
        for lines in batches:
            slope, offset, ink = lines.facing(steep)
            rise = np.minimum(np.rint(slope * top_rise), top_rise - 1)
            # The height is taken mid-strip, which halves the effect of rounding the rise.
            start = (offset / shrink + slope * (strip + 1) / 2 + reach) * fineness - rise / 2 + top_rise
            start -= (rise / strip - np.floor(rise / strip)) / 2  # Halving odd rises rounds up by this much.
            first_bin = (rise.astype(np.intp) + top_rise) * rows
            binned.append((start, slope * top_rise, first_bin, ink * np.sqrt(1 + slope * slope)))
        size, strips = 2 * top_rise * rows, math.ceil(length / strip)
        together = max(1, 2 * _CACHED // size)
        for first in range(0, strips, together):
            yield
            bins = np.zeros((min(together, strips - first), size), np.float32)
            for number, strip_bins in enumerate(bins, first):
                for start, climb, first_bin, ink in binned:
                    place = climb * number
                    place += start
                    index = place.clip(0, rows - 1, out=place).astype(np.intp)
                    index += first_bin
                    np.add.at(strip_bins, index, ink)
            columns = target[first * strip : (first + together) * strip]
            with np.errstate():
                np.setbufsize(_UNBUFFERED)
                fine = _spread(bins.reshape(len(bins), -1, rows), strip)[: len(columns)]
            columns += sum(
                weight * fine[:, tap : tap + fineness * breadth : fineness] for tap, weight in kernel
            )
    return coverage


def _spread(bins: Singles, strip: int) -> Singles:
    """Halve strips of (rise, height) bins until each is one column; return (column, height)."""
    for _ in range(strip.bit_length() - 1):
        count, rises, rows = bins.shape
        trim = rises // 4
        shape = (count, rises // 2, rows - 2 * trim)
        halves = np.empty((count, 2, *shape[1:]), np.float32)
        np.add(bins[:, 0::2, trim:-trim], bins[:, 1::2, trim:-trim], out=halves[:, 0])
        # The right half starts where the left one ends: a shift by the rise, which is a sheared view.
        sheared = (bins.strides[0], 2 * bins.strides[1] - bins.itemsize, bins.itemsize)
        even = np.ndarray(shape, np.float32, bins, 2 * trim * bins.itemsize, sheared)
        odd = np.ndarray(shape, np.float32, bins, (rows + 2 * trim - 1) * bins.itemsize, sheared)
        np.add(even, odd, out=halves[:, 1])
        bins = halves.reshape(2 * count, *shape[1:])
    trim = bins.shape[1] // 2
    return bins[:, :, trim:-trim].sum(axis=1)


def _line_profile(pen: float, reach: int, fineness: int) -> list[tuple[int, float]]:
    """How much of a pixel is covered by a line in each of the fine rows about it."""
    centres = (np.arange(fineness * (2 * reach + 1)) + 0.5) / fineness - reach
    cover = np.clip(centres + max(pen, 1) / 2, 0, 1) - np.clip(centres - max(pen, 1) / 2, 0, 1)
    cover *= pen * fineness / cover.sum()
    return [(tap, float(weight)) for tap, weight in enumerate(cover) if weight]
