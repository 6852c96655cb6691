"""The means, lengths and angle that decide a straight line."""

import math
from dataclasses import dataclass

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.basis import EPSILON, Scaling

SMALLEST_SQUARED = 1e-140
"""Below this size, the square of a number is too near the end of the range of a float to work with."""


@dataclass(frozen=True)
class Moments:
    """The sums of squares underflow for tiny data. Nothing else here does, so judge by the lengths."""

    n: int
    mean_x: float
    mean_y: float
    sxx: float
    sxy: float
    syy: float
    length_x: float
    """√Sxx; 0 exactly where a fit finds all x equal."""
    length_y: float
    slope: float
    """Of a least-squares line. Where all x are equal every slope ties, and this is the level one."""
    correlation: float | None

    @property
    def sd_x(self) -> float:
        return self.length_x / math.sqrt(self.n or 1)

    @property
    def sd_y(self) -> float:
        return self.length_y / math.sqrt(self.n or 1)

    def pair_share(self, first_x: float, second_x: float) -> float | None:
        """A pair's part of all the weights (xᵢ − xⱼ)², which add up to N·Sxx."""
        return ((first_x - second_x) / self.length_x) ** 2 / self.n if self.length_x else None


def moments(x: Floats, y: Floats) -> Moments:
    if not len(x):
        return Moments(0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, None)
    (mean_x, dx, xx, unit_x), (mean_y, dy, yy, unit_y) = _deviations(x), _deviations(y)
    xy = float(dx @ dy)
    return Moments(
        len(x),
        mean_x,
        mean_y,
        sxx=xx * unit_x * unit_x,
        sxy=xy * unit_x * unit_y,
        syy=yy * unit_y * unit_y,
        length_x=math.sqrt(xx) * unit_x,
        length_y=math.sqrt(yy) * unit_y,
        slope=xy / xx * unit_y / unit_x if xx else 0.0,
        correlation=xy / math.sqrt(xx) / math.sqrt(yy) if xx and yy else None,
    )


def _deviations(values: Floats) -> tuple[float, Floats, float, float]:
    """The mean, the deviations and their sum of squares in a unit that keeps it in range, and that unit."""
    mean, deviations = centred(values)
    squares = float(deviations @ deviations)
    if math.sqrt(squares / len(values)) > max(SMALLEST_SQUARED, 4 * EPSILON * abs(mean)):
        return mean, deviations, squares, 1.0
    scaling = Scaling.of(values, centred=True)
    deviations = np.zeros(len(values)) if scaling.flat else deviations / scaling.unit
    return mean, deviations, float(deviations @ deviations), scaling.unit


def centred(values: Floats) -> tuple[float, Floats]:
    """The mean and the deviations. Counting from the first value makes equal values give exactly 0."""
    deviations = values - values[0]
    mean = deviations.sum() / len(values)
    deviations -= mean
    return float(values[0] + mean), deviations
