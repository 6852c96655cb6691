"""The lines through one point, at a cost that does not depend on their number.

Their coverage is a function of angle and distance alone. It is worked out for the cells of a polar grid,
and a fixed map from each pixel to its cell turns that into a picture.
"""

import math
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.pair_lines.geometry import DistinctPoints, Raster, Singles

_RING_RATIO = 1.2
_CELLS_A_PIXEL = 3
_FIRST_RADIUS = 0.5
_ROWS = 48

Pixel = TypeVar("Pixel", bound=np.generic)


class PolarGrid:
    """Rings of cells over a half turn, reaching `width` and `height` pixels each way from the centre."""

    def __init__(self, width: int, height: int, pen: float) -> None:
        self._width, self._height = width, height
        rings = math.ceil(math.log(math.hypot(width, height) / _FIRST_RADIUS, _RING_RATIO)) + 1
        radii = _FIRST_RADIUS * _RING_RATIO ** np.arange(rings)
        sizes = np.ceil(radii * math.pi * _CELLS_A_PIXEL).astype(np.int32)
        firsts = np.cumsum(sizes, dtype=np.int32) - sizes

        # A line covers a pixel by a trapezium of its distance: the second difference of a double running sum.
        self._slots = int(sizes[-1]) * 2 // _CELLS_A_PIXEL
        size = np.repeat(sizes, sizes)
        middle = self._slots * (1 + (np.arange(len(size)) - np.repeat(firsts, sizes) + 0.5) / size)
        pixel = np.repeat(self._slots / (math.pi * radii), sizes)
        line = np.rint(np.minimum(pen * pixel, self._slots)).astype(np.intp)
        blur = np.rint(pixel).astype(np.intp)
        low = np.rint(middle - (line + blur + 3) / 2).astype(np.intp)
        self._corners = low, low + line, low + blur, low + line + blur
        self._share = np.minimum(pen * pixel, self._slots) / (line * blur)

        y, x = np.arange(height, dtype=np.float32)[:, None], np.arange(width, dtype=np.float32)
        distance = np.maximum(np.sqrt(x * x + y * y), _FIRST_RADIUS)
        ring = np.rint(np.log(distance / _FIRST_RADIUS) / math.log(_RING_RATIO)).astype(np.intp)
        size, first = sizes[ring], firsts[ring]
        place = (np.arctan2(y, x) / math.pi * size.astype(np.float32)).astype(np.int32)
        lower = np.hstack([(first + size - 1 - place)[:, :0:-1], first + place])
        self._cells = np.vstack([lower[:0:-1, ::-1], lower])

    def coverage_of(self, centre: complex, others: DistinctPoints, raster: Raster) -> Singles:
        """The coverage in each cell of the lines from `centre` to the others."""
        step = others.points - centre
        ink = raster.ink(step) * others.counts
        turn = np.angle(step) / math.pi % 1
        by_angle = np.bincount((turn * self._slots).astype(np.intp) % self._slots, ink, self._slots)
        sums = np.tile(by_angle, 3).cumsum().cumsum()  # Three half turns, so that no trapezium has to wrap.
        coverage, second, third, last = (sums.take(corner, mode="clip") for corner in self._corners)
        coverage -= second
        coverage -= third
        coverage += last
        coverage *= self._share
        return coverage.astype(np.float32)

    def spread(self, values: NDArray[Pixel], centre: complex, raster: Raster) -> NDArray[Pixel]:
        """A picture of the raster from a value for each cell, about the pixel that holds `centre`."""
        left, top = self._width - 1 - int(centre.real), self._height - 1 - int(centre.imag)
        cells = self._cells[top : top + raster.height, left : left + raster.width]
        picture = np.empty(cells.shape, values.dtype)
        for row in range(0, raster.height, _ROWS):
            values.take(cells[row : row + _ROWS], out=picture[row : row + _ROWS], mode="clip")
        return picture


def polar_grid(raster: Raster) -> PolarGrid:
    """A grid large enough for the raster, and for its neighbours in size while a window is resized."""
    return _grid(-(-raster.width // 128) * 128, -(-raster.height // 128) * 128, raster.pen)


_grid = lru_cache(maxsize=2)(PolarGrid)
