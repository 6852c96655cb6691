"""The eigenvectors of the covariance of (x, y)."""

import math
from dataclasses import dataclass

from hatspace.maths.moments import Moments

_ROUND = 1e-12


@dataclass(frozen=True)
class Principal:
    variances: tuple[float, float]
    """The eigenvalues of the sample covariance, the larger first."""
    direction: tuple[float, float] | None
    """The leading eigenvector, pointing right or up; None where the eigenvalues are equal."""


def principal_axes(sums: Moments) -> Principal:
    """For two or more points."""
    half_gap = (sums.sxx - sums.syy) / 2
    radius = math.hypot(half_gap, sums.sxy)
    larger = (sums.sxx + sums.syy) / 2 + radius
    # From the determinant: mean − radius would lose the smaller one when the scales differ widely.
    least, most = sorted((sums.sxx, sums.syy))
    whole = least * (most / larger) if larger else 0.0
    smaller = whole * (1 - (sums.correlation or 0.0) ** 2)
    variances = larger / (sums.n - 1), smaller / (sums.n - 1) if smaller > 1e-14 * whole else 0.0
    if radius <= _ROUND * larger:
        return Principal(variances, None)
    if half_gap >= 0:
        across, up = half_gap + radius, sums.sxy
    else:
        across, up = abs(sums.sxy), (radius - half_gap) * (-1 if sums.sxy < 0 else 1)
    length = math.hypot(across, up)
    return Principal(variances, (across / length, up / length))
