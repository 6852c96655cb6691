"""The tail of Student's t. Importing scipy for it would take longer than all the rest of `hatspace fit`."""

import math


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
