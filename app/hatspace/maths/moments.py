"""The first and second moments of (x, y), which decide a straight line and the principal axes."""

import math
from dataclasses import dataclass

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.basis import EPSILON, Scaling

SMALLEST_SQUARED = 1e-140
"""Below this size, the square of a number is too near the end of the range of a float to work with."""
_ROUND = 1e-12
"""Eigenvalues that differ by less than this fraction count as equal."""


@dataclass(frozen=True)
class Moments:
    """The means and centred sums of x and y. Only the sums underflow for tiny data: judge by the lengths.

    With weights, all of them are weighted.
    """

    n: int
    total: float
    """Σw, which is N without weights."""
    mean_x: float
    mean_y: float
    sxx: float
    sxy: float
    syy: float
    length_x: float
    """√Sxx; 0 exactly where a fit finds all x equal."""
    length_y: float
    slope: float
    """The least-squares slope. Where all x are equal every slope ties, and this is 0."""
    correlation: float | None

    @property
    def sd_x(self) -> float:
        return self.length_x / math.sqrt(self.total or 1)

    @property
    def sd_y(self) -> float:
        return self.length_y / math.sqrt(self.total or 1)

    def pair_share(self, first_x: float, second_x: float, product: float = 1.0) -> float | None:
        """A pair's part of all the weights wᵢwⱼ(xᵢ − xⱼ)², which add up to Σw·Sxx. `product` is wᵢwⱼ."""
        return product * ((first_x - second_x) / self.length_x) ** 2 / self.total if self.length_x else None


def moments(x: Floats, y: Floats, weights: Floats | None = None) -> Moments:
    if not len(x):
        return Moments(0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, None)
    (mean_x, dx, xx, unit_x), (mean_y, dy, yy, unit_y) = _deviations(x, weights), _deviations(y, weights)
    xy = float(dx @ dy)
    return Moments(
        len(x),
        len(x) if weights is None else float(weights.sum()),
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


def _deviations(values: Floats, weights: Floats | None) -> tuple[float, Floats, float, float]:
    """The mean, the deviations and their sum of squares in a unit that keeps it in range, and that unit."""
    mean, deviations = centred(values, weights)
    squares = float(deviations @ deviations)
    total = len(values) if weights is None else float(weights.sum())
    if math.sqrt(squares / total) > max(SMALLEST_SQUARED, 4 * EPSILON * abs(mean)):
        return mean, deviations, squares, 1.0
    scaling = Scaling.of(values, centred=True)
    deviations = np.zeros(len(values)) if scaling.flat else deviations / scaling.unit
    return mean, deviations, float(deviations @ deviations), scaling.unit


def centred(values: Floats, weights: Floats | None = None) -> tuple[float, Floats]:
    """The mean, and the deviations times √w. Counting from the first value makes equal values give 0."""
    deviations = values - values[0]
    mean = deviations.sum() / len(values) if weights is None else weights @ deviations / weights.sum()
    deviations -= mean
    return float(values[0] + mean), deviations if weights is None else deviations * np.sqrt(weights)


@dataclass(frozen=True)
class PrincipalAxes:
    """The eigenvalues and the leading eigenvector of the covariance of (x, y)."""

    variances: tuple[float, float]
    """The eigenvalues of the sample covariance, the larger first."""
    direction: tuple[float, float] | None
    """The leading eigenvector, pointing right or up; None where the eigenvalues are equal."""


def principal_axes(sums: Moments) -> PrincipalAxes:
    """The principal axes of two or more points."""
    half_gap = (sums.sxx - sums.syy) / 2
    radius = math.hypot(half_gap, sums.sxy)
    larger = (sums.sxx + sums.syy) / 2 + radius
    # From the determinant: mean − radius would lose the smaller one when the scales differ widely.
    least, most = sorted((sums.sxx, sums.syy))
    whole = least * (most / larger) if larger else 0.0
    smaller = whole * (1 - (sums.correlation or 0.0) ** 2)
    variances = larger / (sums.n - 1), smaller / (sums.n - 1) if smaller > 1e-14 * whole else 0.0
    if radius <= _ROUND * larger:
        return PrincipalAxes(variances, None)
    if half_gap >= 0:
        across, up = half_gap + radius, sums.sxy
    else:
        across, up = abs(sums.sxy), (radius - half_gap) * (-1 if sums.sxy < 0 else 1)
    length = math.hypot(across, up)
    return PrincipalAxes(variances, (across / length, up / length))
