"""Confidence and prediction intervals about a least-squares fit, and the ellipse of two coefficients."""

import math
from functools import lru_cache

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit
from hatspace.maths.student import two_sided_p

LEVEL = 0.95


@lru_cache(maxsize=16)
def critical_t(dof: float) -> float:
    """The t that holds `LEVEL` of Student's distribution between ±t, for one degree of freedom or more."""
    low, high = 1.0, 16.0
    for _ in range(44):
        middle = (low + high) / 2
        low, high = (middle, high) if two_sided_p(middle, dof) > 1 - LEVEL else (low, middle)
    return low


def half_widths(fit: Fit, x: Floats, of_new_point: bool) -> Floats:
    """t·s·√(‖l(x)‖²) for the mean at x, and t·s·√(1 + ‖l(x)‖²) for a new point. s must be defined."""
    assert fit.residual_sd is not None
    with np.errstate(over="ignore", invalid="ignore"):
        return critical_t(fit.dof) * fit.residual_sd * np.sqrt(fit.unit_variance(x) + of_new_point)


def confidence_radius(level: float, dof: float) -> float:
    """√(2F), with F the quantile of Fisher's distribution on 2 and `dof`; for infinite `dof`, √χ²₂."""
    exponent = -2 * math.log1p(-level)
    return math.sqrt(exponent if math.isinf(dof) else dof * math.expm1(exponent / dof))
