"""The look of points: the outline of each marker, and the image that stands for very many."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.geometry import Rect
from hatspace.maths.arrays import Floats, Ints

DENSE_ABOVE = 5000
"""More points than this are one image, in vector files too."""
_CELL = 3.0
_LONE = 165
"""The opacity of a lone point in a density, out of 255."""

_CROSS = np.array([(1, 3.6), (-1, 3.6), (-1, 1)]) / 3.2
OUTLINES: dict[str, Floats] = {
    "diamond": np.array([(0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)]),
    "square": np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.88,
    "triangle": np.array([(0, -1.25), (1.15, 0.8), (-1.15, 0.8)]),
    "cross": np.concatenate(
        [
            _CROSS @ [[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]]
            for turn in np.pi / 4 + np.arange(4) * np.pi / 2
        ]
    ),
}
"""The corners of each polygonal marker of radius 1."""


def rim_width(size: float | Floats) -> Floats:
    return np.minimum(2.0, 0.11 * size)


def ring_width(size: float | Floats) -> Floats:
    return np.minimum(3.5, 0.2 * size)


class PointDensity(NamedTuple):
    """An image of points, to be stretched over `rect`."""

    levels: NDArray[np.uint8]
    """The opacity of each cell, out of 255."""
    rect: Rect


def point_density(xy: Floats, rect: Rect) -> PointDensity | None:
    """The image of those of the (K, 2) points that lie in the rectangle; None if none do."""
    columns, rows = math.ceil(rect.width / _CELL), math.ceil(rect.height / _CELL)
    # A border of cells catches the points outside, which is quicker than picking them out.
    cells = _cells(xy[:, 1], rect.top, rows)
    cells *= columns + 2
    cells += _cells(xy[:, 0], rect.left, columns)
    counts = np.bincount(cells, minlength=(rows + 2) * (columns + 2)).reshape(rows + 2, columns + 2)[
        1:-1, 1:-1
    ]
    used_rows, used_columns = (np.flatnonzero(counts.any(axis=axis)) for axis in (1, 0))
    if not len(used_rows):
        return None
    top, left = used_rows[0], used_columns[0]
    counts = counts[top : used_rows[-1] + 1, left : used_columns[-1] + 1]
    # A lone point stays plain to see, and the thickest part still shows its shape.
    most = max(4, int(counts.max()))
    levels = (_LONE + (255 - _LONE) * np.log(np.arange(most + 1).clip(1)) / math.log(most)).astype(np.uint8)
    levels[0] = 0
    dots = _as_dots(levels.take(counts))
    x, y = rect.left + (left - 1) * _CELL, rect.top + (top - 1) * _CELL
    return PointDensity(dots, Rect(x, y, x + dots.shape[1] * _CELL, y + dots.shape[0] * _CELL))


def _cells(places: Floats, start: float, count: int) -> Ints:
    cells = places - (start - _CELL)
    cells *= 1 / _CELL
    return np.clip(cells, 0, count + 1, out=cells).astype(np.intp)


def _as_dots(levels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Spreads each cell into a dot three cells wide with faint corners. The result has a border of one."""
    padded = np.pad(levels, 2)
    beside = np.maximum(padded[:, :-2], padded[:, 2:])
    upright = np.maximum(np.maximum(padded[:-2], padded[2:]), padded[1:-1])[:, 1:-1]
    corners = np.maximum(beside[:-2], beside[2:]) >> 1
    return np.maximum(np.maximum(upright, beside[1:-1]), corners)
