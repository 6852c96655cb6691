"""The plane's grid, which is made of the columns, so that the coefficients are h's coordinates on it."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hatspace.drawing.plot.ticks import round_step
from hatspace.figures.column_space.framing.disc import Disc
from hatspace.maths.arrays import Floats

_LEAST_SPACING = 0.085
"""Between neighbouring lines, in lengths of y."""
_SLENDER = 0.4
"""The sine of the angle between the columns below which the cells are slivers."""


class Grid(NamedTuple):
    """The lines of a grid on a disc, each of shape (K, 2, 3), and the size of its cells."""

    lines: Floats
    axes: Floats
    """The lines through the origin: the multiples of each column alone."""
    steps: tuple[float, ...]
    """The multiple of each column that is a side of a cell."""
    clarity: float = 1.0
    """From 1 down to ½ as the cells become slivers, whose lines would be taken for more arrows."""


@lru_cache(maxsize=4)
def grid_of(columns: tuple[complex, ...], disc: Disc) -> Grid:
    """The grid of two independent columns. With one, the cells are squares that have a side along it.

    The lines are spaced at right angles to themselves, so they stay apart however alike the columns are.
    """
    first, second = columns if len(columns) == 2 else (columns[0], 1j * columns[0])
    lines: list[list[tuple[float, float, float]]] = []
    axes, steps = lines.copy(), []
    for stepped, along in ((first, second), (second, first)):
        direction = along / abs(along) if along else 1
        width = abs((stepped / direction).imag)
        if not 1e-200 < width < 1e200:
            return Grid(np.empty((0, 2, 3)), np.empty((0, 2, 3)), ())
        steps.append(round_step(_LEAST_SPACING * max(1.0, disc.radius) / width))
        spacing, centre = steps[-1] * width, disc.centre / direction
        for count in range(
            math.ceil((centre.imag - disc.radius) / spacing),
            math.floor((centre.imag + disc.radius) / spacing) + 1,
        ):
            half = math.sqrt(max(0.0, disc.radius**2 - (count * spacing - centre.imag) ** 2))
            ends = [complex(centre.real + reach, count * spacing) * direction for reach in (-half, half)]
            (lines if count else axes).append([(end.real, end.imag, 0.0) for end in ends])
    clarity = min(1.0, max(0.5, width / abs(second) / _SLENDER))
    return Grid(
        np.reshape(lines, (-1, 2, 3)), np.reshape(axes, (-1, 2, 3)), tuple(steps[: len(columns)]), clarity
    )
