"""Student's t and Fisher's F. Importing scipy for them would take longer than the rest of `hatspace fit`."""

import math
from functools import lru_cache

import numpy as np

from hatspace.maths.arrays import Floats

LEVEL = 0.95
"""Of every confidence interval, prediction interval and confidence ellipse."""
ALPHA = 0.05
"""The level of a test, unless another is chosen."""


def t_density(t: Floats, dof: float) -> Floats:
    """The density of Student's t, at finite t."""
    return np.exp(-(dof + 1) / 2 * np.log1p(t * t / dof) - _log_beta(dof / 2, 0.5)) / math.sqrt(dof)


def f_density(f: Floats, extra: float, dof: float) -> Floats:
    """The density of Fisher's F on `extra` and `dof` degrees of freedom, at finite f > 0."""
    a, b, ratio = dof / 2, extra / 2, f * (extra / dof)
    return np.exp(b * np.log(ratio) - (a + b) * np.log1p(ratio) - _log_beta(a, b) - np.log(f))


def two_sided_p(t: float, dof: float) -> float:
    """P(|T| ≥ |t|). The square of T is F on 1 and `dof` degrees of freedom."""
    return f_tail(t * t, 1, dof)


def f_tail(f: float, extra: float, dof: float) -> float:
    """P(F ≥ f) = Iₓ(dof/2, extra/2) at x = dof/(dof + extra·f), the regularised incomplete beta function."""
    ratio = f * (extra / dof)
    if ratio in (0, math.inf):
        return float(ratio == 0)
    a, b = dof / 2, extra / 2
    x, rest = 1 / (1 + ratio), ratio / (1 + ratio)
    front = math.exp(b * math.log(rest) - a * math.log1p(ratio) - _log_beta(a, b))
    # The fraction converges quickly on one side of the mean; Iₓ(a, b) = 1 − I₁₋ₓ(b, a) serves the other.
    if x < (a + 1) / (a + b + 2):
        return front / (a * _beta_fraction(a, b, x))
    return 1 - front / (b * _beta_fraction(b, a, rest))


def critical_t(dof: float, alpha: float = ALPHA) -> float:
    """The t that leaves `alpha` of Student's distribution outside ±t."""
    return math.sqrt(critical_f(1, dof, alpha))


@lru_cache(maxsize=64)
def critical_f(extra: float, dof: float, alpha: float = ALPHA) -> float:
    """The f that leaves `alpha` of Fisher's distribution above it, by bisection of log f."""
    low, high = -700.0, 700.0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if f_tail(math.exp(middle), extra, dof) > alpha else (low, middle)
    return math.exp(low)


def confidence_radius(level: float, dof: float) -> float:
    """√(2F), with F the quantile of Fisher's distribution on 2 and `dof`; for infinite `dof`, √χ²₂."""
    exponent = -2 * math.log1p(-level)
    return math.sqrt(exponent if math.isinf(dof) else dof * math.expm1(exponent / dof))


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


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
