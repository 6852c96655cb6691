"""Tests and intervals. A test compares the projection h with that on a smaller model, h₀."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.distributions import ALPHA, critical_f, critical_t, f_tail
from hatspace.maths.fit import Fit


class Untestable(Enum):
    """Why there is no test."""

    NO_POINTS = auto()
    RIDGE = auto()
    OUT_OF_RANGE = auto()
    """The coefficients are too large or too small for a float."""
    NOT_UNIQUE = auto()
    SAME_SPACE = auto()
    """The smaller model spans all that the larger does."""
    NO_DEGREES_OF_FREEDOM = auto()
    PERFECT = auto()


def why_no_t(fit: Fit) -> Untestable | None:
    """Why the coefficients have no t and p; None if they have."""
    if fit.n and not fit.unique:
        return Untestable.NOT_UNIQUE
    return _why_no_noise(fit) or (Untestable.OUT_OF_RANGE if fit.t_values is None else None)


def _why_no_noise(fit: Fit) -> Untestable | None:
    """Why e cannot stand for the noise in a test."""
    if not fit.n:
        return Untestable.NO_POINTS
    if fit.ridge:
        return Untestable.RIDGE
    if not fit.dof:
        return Untestable.NO_DEGREES_OF_FREEDOM
    return Untestable.PERFECT if fit.perfect else None


def confidence_intervals(fit: Fit, alpha: float = ALPHA) -> Floats | None:
    """β̂ ∓ t·se, shape (terms, 2). None without standard errors, and under ridge, which is biased."""
    if fit.coefficients is None or fit.std_errors is None or fit.ridge:
        return None
    half_widths = critical_t(fit.dof, alpha) * fit.std_errors
    return fit.coefficients[:, None] + np.outer(half_widths, [-1, 1])


@dataclass(frozen=True, eq=False)
class NestedTest:
    """The F test of a smaller model inside `fit`, as the right triangle of y − h₀, h − h₀ and e.

    With θ between y − h₀ and h − h₀, F = (dof/extra)·cot²θ. Under ridge the triangle means nothing.
    """

    fit: Fit
    directions: Floats
    """An orthonormal basis of what the larger model adds, on the columns of `fit.q`: shape (rank, extra)."""
    failure: Untestable | None = None
    """Why the smaller model could not be found."""

    @property
    def extra(self) -> int:
        """The dimensions that the larger model adds."""
        return self.directions.shape[1]

    @property
    def dof(self) -> float:
        return self.fit.dof

    @cached_property
    def gain(self) -> Floats:
        """h − h₀ on the columns of `fit.q`."""
        return self.directions @ (self.fit.coordinates @ self.directions)

    @cached_property
    def gain_length(self) -> float:
        """‖h − h₀‖, whose square is the extra sum of squares."""
        return math.hypot(*self.gain.tolist())

    @property
    def total_length(self) -> float:
        """‖y − h₀‖, the length of the smaller model's residuals."""
        return math.hypot(self.gain_length, self.fit.error_length)

    @property
    def reason(self) -> Untestable | None:
        """Why F and p are undefined; None if they are not."""
        noise = _why_no_noise(self.fit)
        if noise in (Untestable.NO_POINTS, Untestable.RIDGE):
            return noise
        return self.failure or (noise if self.extra else Untestable.SAME_SPACE)

    @property
    def angle(self) -> float | None:
        """θ in degrees; None if y is in the smaller model."""
        return (
            math.degrees(math.atan2(self.fit.error_length, self.gain_length)) if self.total_length else None
        )

    @property
    def f_value(self) -> float | None:
        return (
            None if self.reason else (self.gain_length / self.fit.error_length) ** 2 * self.dof / self.extra
        )

    @cached_property
    def p_value(self) -> float | None:
        return None if self.f_value is None else f_tail(self.f_value, self.extra, self.dof)

    def rejects(self, alpha: float = ALPHA) -> bool:
        return self.p_value is not None and self.p_value < alpha


def critical_angle(extra: int, dof: float, alpha: float = ALPHA) -> float:
    """The θ, in degrees, below which the test rejects. Both counts are 1 or more."""
    return math.degrees(math.atan2(math.sqrt(dof), math.sqrt(extra * critical_f(extra, dof, alpha))))


def overall_test(fit: Fit) -> NestedTest:
    """The test of all terms but the intercept, which needs no unique coefficients."""
    return NestedTest(fit, np.eye(fit.rank)[:, int(fit.has_intercept) :])


def nested_test(fit: Fit, dropped: Collection[int]) -> NestedTest:
    """The test that the coefficients of the terms at these places are all 0."""
    nothing = np.zeros((fit.rank, 0))
    if set(dropped) == set(range(fit.has_intercept, len(fit.terms))):
        return overall_test(fit)
    if not dropped or fit.ridge:
        return NestedTest(fit, nothing)
    if not fit.unique:
        return NestedTest(fit, nothing, Untestable.NOT_UNIQUE)
    if fit.coefficients is None:
        return NestedTest(fit, nothing, Untestable.OUT_OF_RANGE)
    # βⱼ is the product of h with row j of `to_terms`, so those rows span what the smaller model lacks.
    rows = fit.to_terms[sorted(dropped)]
    rows = rows / np.abs(rows).max(axis=1, keepdims=True)
    # Far from 0 a polynomial's rows are nearly parallel. QR keeps their digits if it meets the large first.
    return NestedTest(fit, np.linalg.qr(rows[::-1, ::-1].T)[0][::-1])
