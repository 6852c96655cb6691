"""Coefficients with enough digits to give the fitted values again.

Far from 0 the terms of a fit are far larger than their sum, so the usual digits can miss it altogether.
"""

import math
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit, least_squares

FEWEST_DIGITS, FLOAT_DIGITS = 7, 15
_TOLERANCE = 1e-5
"""How far the written fit may be from the true one, as a fraction of the range of y."""
_HIGHEST_EXPANDED = 40


class CentredPolynomial(NamedTuple):
    """The polynomial Σ aₖ·(x − centre)ᵏ, times x if the fit has no intercept."""

    centre: float
    coefficients: list[Decimal]


class RoundedCoefficients(NamedTuple):
    """Coefficients, each rounded to the digits that it needs."""

    coefficients: list[Decimal]
    centred: CentredPolynomial | None = None
    """The same polynomial, if its coefficients need more digits than a float has."""


def rounded_sum(fit: Fit, sizes: list[float]) -> RoundedCoefficients:
    """The rounded coefficients of a fit. `sizes` bound its terms, but the intercept, over the data."""
    assert fit.coefficients is not None
    largest = [Fraction(size) for size in [1.0] * fit.has_intercept + sizes]
    return RoundedCoefficients(
        _rounded([*map(Fraction, fit.coefficients.tolist())], largest, _tolerance(fit))
    )


def rounded_polynomial(fit: Fit, x: Floats) -> RoundedCoefficients:
    """The rounded coefficients of a polynomial that was fitted at `x`, and has coefficients."""
    assert fit.coefficients is not None
    count, first, tolerance = len(fit.terms), int(not fit.has_intercept), _tolerance(fit)
    low, high = float(x.min()), float(x.max())
    furthest = Fraction(max(-low, high))
    sizes = [furthest ** (first + k) for k in range(count)]
    plain = _rounded([*map(Fraction, fit.coefficients.tolist())], sizes, tolerance)
    if low == high or not 2 <= count <= _HIGHEST_EXPANDED or _most_digits(plain) <= FLOAT_DIGITS:
        return RoundedCoefficients(plain)

    # Floats are too coarse. The curve is found about its middle, where they are not, and expanded exactly.
    centre = round((low + high) / 2, 1 - math.floor(math.log10(high - low)))
    nodes = (low + high) / 2 + (high - low) / 2 * np.cos(np.linspace(0, np.pi, 2 * count))
    nodes = nodes[nodes != 0]
    heights = fit.predict(nodes) / nodes**first
    local = least_squares(nodes - centre, heights, degree=count - 1).coefficients
    if local is None:
        return RoundedCoefficients(plain)
    about, shift = [*map(Fraction, local.tolist())], Fraction(centre)
    expanded = [
        sum((about[j] * math.comb(j, k) * (-shift) ** (j - k) for j in range(k, count)), Fraction())
        for k in range(count)
    ]
    reach = Fraction(max(centre - low, high - centre))
    near = _rounded(about, [furthest**first * reach**k for k in range(count)], tolerance)
    return RoundedCoefficients(_rounded(expanded, sizes, tolerance), CentredPolynomial(float(centre), near))


def _tolerance(fit: Fit) -> Fraction:
    return Fraction(_TOLERANCE) * Fraction(float(np.ptp(fit.y) or abs(fit.y[0]) or 1))


def _most_digits(values: list[Decimal]) -> int:
    return max(len(value.as_tuple().digits) for value in values)


def _rounded(values: list[Fraction], sizes: list[Fraction], tolerance: Fraction) -> list[Decimal]:
    """Each value to the digits at which it, times its size, is off by no more than its share."""
    rounded = []
    for value, size in zip(values, sizes, strict=True):
        digits, ratio = FEWEST_DIGITS, 5 * len(values) * abs(value) * size / tolerance
        if ratio:
            digits = max(digits, math.ceil(math.log10(ratio.numerator) - math.log10(ratio.denominator)))
        rounded.append(Context(prec=digits).divide(value.numerator, value.denominator))
    return rounded
