"""The disc that stands for the plane, and the multiples of the columns that fit on it.

Points of the plane are complex numbers here, in units of the length of y.
"""

import cmath
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hatspace.maths.arrays import Floats

RIM = 0.06
"""The least room between a tip and the rim."""
USUAL_RADIUS = 0.7
"""The radius up to which the columns are drawn at their own length."""
SHORTEST_COLUMN = 0.28

_LEAST_RADIUS = 0.6
_TIP_GAP = 0.1
"""How far apart the tips of two arrows must be, if the arrows nearly coincide."""
_ROUNDNESS = {1: 1.0, 2: 1.0, 5: 1.0, 1.5: 2.0, 2.5: 2.0, 3: 2.0, 4: 2.0, 6: 2.0, 8: 2.0, 1.2: 2.5}
"""The leading digits that a factor may have, each with its cost."""


class Disc(NamedTuple):
    """A disc in the plane."""

    centre: complex
    radius: float

    def clip(self, ends: Floats) -> Floats:
        """The parts of segments in the plane, shape (K, 2, 3), that are on the disc."""
        start, step = ends[:, 0] - (self.centre.real, self.centre.imag, 0), ends[:, 1] - ends[:, 0]
        squared = np.maximum(np.vecdot(step, step), 1e-200)
        nearest = -np.vecdot(start, step) / squared
        miss = start + nearest[:, None] * step
        half = np.sqrt(np.maximum(self.radius**2 - np.vecdot(miss, miss), 0) / squared)
        along = np.clip(nearest[:, None] + half[:, None] * (-1, 1), 0, 1)
        return (ends[:, :1] + along[..., None] * step[:, None])[along[:, 0] < along[:, 1]]


def disc_around(points: Sequence[complex]) -> Disc:
    """The least disc that holds the points, with room at its rim."""
    centre, radius = points[0], 0.0

    def outside(point: complex) -> bool:
        return abs(point - centre) > radius + 1e-9

    for i, first in enumerate(points):
        if outside(first):
            centre, radius = first, 0.0
            for j, second in enumerate(points[:i]):
                if outside(second):
                    centre, radius = (first + second) / 2, abs(first - second) / 2
                    for third in filter(outside, points[:j]):
                        centre = _circumcentre(first, second, third)
                        radius = abs(first - centre)
    return Disc(centre, max(_LEAST_RADIUS, radius + RIM))


def _circumcentre(first: complex, second: complex, third: complex) -> complex:
    ratio = (third - first) / (second - first)
    return first + (second - first) * (ratio - abs(ratio) ** 2) / (2j * (ratio.imag or 1e-12))


def column_factors(
    columns: Sequence[complex], h: complex, others: Sequence[complex], radius: float
) -> list[float]:
    """A round factor for each column, and 1 where that will do.

    The multiple is long enough to be an arrow, is not hidden by h or the other column, and does not
    widen the disc that holds h and the `others` beyond `radius`.
    """
    tips, points, factors = [h], [0j, h, *others], []
    for column in reversed(columns):
        allowed = max(radius, disc_around(points).radius)
        factor = min(
            _factors(abs(column)), key=lambda each: each[1] + _cost(each[0] * column, tips, points, allowed)
        )[0]
        factors.append(factor)
        tips.append(factor * column)
        points.append(factor * column)
    return factors[::-1]


def _factors(length: float) -> list[tuple[float, float]]:
    """The round factors that make a drawable arrow of this length, each with its cost."""
    if length < 1e-200:
        return [(1.0, 0.0)]
    power = math.floor(-math.log10(length))
    pairs = itertools.product(range(power - 1, power + 2), _ROUNDNESS.items())
    factors = [(float(f"{digits}e{exponent}"), cost) for exponent, (digits, cost) in pairs]
    return [
        (factor, 0.0 if factor == 1 else cost + abs(math.log(factor * length / 0.6)))
        for factor, cost in factors
        if SHORTEST_COLUMN <= factor * length <= 1.4
    ]


def _cost(tip: complex, tips: Sequence[complex], points: Sequence[complex], allowed: float) -> float:
    excess = disc_around([*points, tip]).radius - allowed
    cost = 5 + 40 * excess if excess > 1e-6 else 0.0
    for index, other in enumerate(tips):
        if tip and other and abs(cmath.phase(tip / other)) * min(abs(tip), abs(other)) < 0.06:
            # h is the thicker arrow, so a column shows only by reaching beyond it.
            gap = abs(tip) - abs(other) if index == 0 else abs(abs(tip) - abs(other))
            cost += 0 if gap >= 1.8 * _TIP_GAP else 1.5 if gap >= _TIP_GAP else 9 if gap <= -_TIP_GAP else 11
    return cost
