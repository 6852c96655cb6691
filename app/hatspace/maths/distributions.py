"""Student's t and Fisher's F. Importing scipy for them would take longer than the rest of `hatspace fit`."""

import math
from functools import lru_cache

LEVEL = 0.95
"""Of every confidence interval, prediction interval and confidence ellipse."""


@lru_cache(maxsize=16)
def critical_t(dof: float) -> float:
    """The t that holds `LEVEL` of Student's distribution between ±t, for one degree of freedom or more."""
    low, high = 1.0, 16.0
    for _ in range(44):
        middle = (low + high) / 2
        low, high = (middle, high) if two_sided_p(middle, dof) > 1 - LEVEL else (low, middle)
    return low


def confidence_radius(level: float, dof: float) -> float:
    """√(2F), with F the quantile of Fisher's distribution on 2 and `dof`; for infinite `dof`, √χ²₂."""
    exponent = -2 * math.log1p(-level)
    return math.sqrt(exponent if math.isinf(dof) else dof * math.expm1(exponent / dof))


def two_sided_p(t: float, dof: float) -> float:
    """P(|T| ≥ |t|) = Iₓ(dof/2, 1/2) at x = dof/(dof + t²), the regularised incomplete beta function."""
    ratio = t * t / dof
    if ratio in (0, math.inf):
        return float(ratio == 0)
    a, b = dof / 2, 0.5
    x, rest = 1 / (1 + ratio), ratio / (1 + ratio)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    front = math.exp(b * math.log(rest) - a * math.log1p(ratio) - log_beta)
    # The fraction converges quickly on one side of the mean; Iₓ(a, b) = 1 − I₁₋ₓ(b, a) serves the other.
    if x < (a + 1) / (a + b + 2):
        return front / (a * _beta_fraction(a, b, x))
    return 1 - front / (b * _beta_fraction(b, a, rest))


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction 1 + d₁/(1 + d₂/(1 + …)) of Iₓ(a, b), by Lentz's method."""
    value, upper, lower = 1.0, 1.0, math.inf
    m, step = 0, 0.0
    while abs(step - 1) > 1e-14:
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        m += 1
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        step = 1.0
        for d in (odd, even):
            upper, lower = 1 + d / upper, 1 + d / lower
            step *= upper / lower
        value *= step
    return value
