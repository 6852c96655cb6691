"""The five sums that decide a straight line."""

import math
from dataclasses import dataclass

from hatspace.maths.arrays import Floats


@dataclass(frozen=True)
class Moments:
    n: int
    mean_x: float
    mean_y: float
    sxx: float
    sxy: float
    syy: float

    @property
    def sd_x(self) -> float:
        return math.sqrt(self.sxx / self.n) if self.n else 0.0

    @property
    def sd_y(self) -> float:
        return math.sqrt(self.syy / self.n) if self.n else 0.0

    @property
    def slope(self) -> float:
        """Of a least-squares line. Where all x are equal every slope ties, and this is the level one."""
        return self.sxy / self.sxx if self.sxx else 0.0

    @property
    def correlation(self) -> float | None:
        return self.sxy / math.sqrt(self.sxx) / math.sqrt(self.syy) if self.sxx and self.syy else None

    def pair_share(self, first_x: float, second_x: float) -> float | None:
        """A pair's part of all the weights (xᵢ − xⱼ)², which add up to N·Sxx."""
        return (first_x - second_x) ** 2 / (self.n * self.sxx) if self.sxx else None


def moments(x: Floats, y: Floats) -> Moments:
    if not len(x):
        return Moments(0, 0.0, 0.0, 0.0, 0.0, 0.0)
    (mean_x, dx), (mean_y, dy) = centred(x), centred(y)
    return Moments(len(x), mean_x, mean_y, float(dx @ dx), float(dx @ dy), float(dy @ dy))


def centred(values: Floats) -> tuple[float, Floats]:
    """The mean and the deviations. Counting from the first value makes equal values give exactly 0."""
    deviations = values - values[0]
    mean = deviations.sum() / len(values)
    deviations -= mean
    return float(values[0] + mean), deviations
