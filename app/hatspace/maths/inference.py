"""Tests and intervals. A test compares the projection h with that on a smaller model, h₀."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.design import Design
from hatspace.maths.distributions import ALPHA, critical_f, critical_t, f_tail
from hatspace.maths.fit import Fit

_LEAST_LEFT = 1e-10
"""The share of E below which what is left without a point is rounding, and the other points fit perfectly."""


class Untestable(Enum):
    """Why there is no test."""

    NO_POINTS = auto()
    RIDGE = auto()
    OUT_OF_RANGE = auto()
    """The coefficients are too large or too small for a float."""
    SAME_SPACE = auto()
    """The smaller model spans all that the larger does."""
    NO_DEGREES_OF_FREEDOM = auto()
    PERFECT = auto()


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


class Outcome(NamedTuple):
    """A test's statistic, which is t if the test is of one coefficient and otherwise F, and its p."""

    statistic: float
    p_value: float


@dataclass(frozen=True, eq=False)
class NestedTest:
    """The F test of a smaller model inside `fit`, as the right triangle of y − h₀, h − h₀ and e.

    With θ between y − h₀ and h − h₀, F = (dof/extra)·cot²θ. Under ridge the triangle means nothing.
    """

    fit: Fit
    dropped: tuple[int, ...]
    """The places of the terms that the smaller model lacks."""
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

    @property
    def is_of_one_coefficient(self) -> bool:
        """Whether it is a t test. The one direction then points the way in which the coefficient grows."""
        return len(self.dropped) == self.extra == 1 and self.fit.coefficients is not None

    @cached_property
    def along(self) -> Floats:
        """h − h₀ on `directions`."""
        coefficients = self.fit.coefficients
        if coefficients is not None and not coefficients[list(self.dropped)].any():
            return np.zeros(self.extra)  # and not their rounding
        return self.fit.coordinates @ self.directions

    @cached_property
    def gain(self) -> Floats:
        """h − h₀ on the columns of `fit.q`."""
        return self.directions @ self.along

    @cached_property
    def gain_length(self) -> float:
        """‖h − h₀‖, whose square is the extra sum of squares."""
        return math.hypot(*self.along.tolist())

    @property
    def run(self) -> float:
        """‖h − h₀‖, with the sign of the coefficient in a t test."""
        return float(self.along[0]) if self.is_of_one_coefficient else self.gain_length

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

    @cached_property
    def outcome(self) -> Outcome | None:
        return None if self.reason else self.outcome_of(self.run / self.fit.error_length, self.dof)

    def outcome_of(self, cotangent: float, dof: float) -> Outcome:
        """The outcome for a triangle with this cot θ, which has the sign of `run`."""
        f = cotangent * cotangent * dof / self.extra
        statistic = cotangent * math.sqrt(dof) if self.is_of_one_coefficient else f
        return Outcome(statistic, f_tail(f, self.extra, dof))

    @property
    def f_value(self) -> float | None:
        if self.outcome is None:
            return None
        return self.outcome.statistic ** (2 if self.is_of_one_coefficient else 1)

    @property
    def p_value(self) -> float | None:
        return self.outcome.p_value if self.outcome else None

    def rejects(self, alpha: float = ALPHA) -> bool:
        return self.p_value is not None and self.p_value < alpha

    def without(self, index: int) -> Outcome | None:
        """The outcome with one point left out, found with no refit. None if the rest allow no such test."""
        fit = self.fit
        if self.reason or fit.dof < 2 or (free := 1 - float(fit.leverage[index])) <= 0:
            return None
        # In units of ‖e‖.
        error = float(fit.weighted(fit.residuals)[index]) / fit.error_length
        left = 1 - error * error / free
        if left < _LEAST_LEFT:
            return None
        pull = fit.q[index] @ self.directions
        along = self.along / fit.error_length - pull * (error / free)
        gain = max(0.0, float(along @ along - (along @ pull) ** 2 / (free + pull @ pull)))
        return self.outcome_of(math.copysign(math.sqrt(gain / left), along[0]), fit.dof - 1)


def critical_angle(extra: int, dof: float, alpha: float = ALPHA) -> float:
    """The θ, in degrees, below which the test rejects. Both counts are 1 or more."""
    return math.degrees(math.atan2(math.sqrt(dof), math.sqrt(extra * critical_f(extra, dof, alpha))))


def overall_test(fit: Fit) -> NestedTest:
    """The test of all terms but the intercept, which needs no unique coefficients."""
    return nested_test(fit, range(fit.has_intercept, len(fit.terms)))


def nested_test(fit: Fit, dropped: Collection[int]) -> NestedTest:
    """The test that the coefficients of the terms at these places are all 0."""
    places = tuple(sorted(dropped))
    directions = _added_directions(fit, places)
    if directions is None:
        return NestedTest(fit, places, np.zeros((fit.rank, 0)), Untestable.OUT_OF_RANGE)
    test = NestedTest(fit, places, directions)
    is_backwards = test.is_of_one_coefficient and fit.to_terms[places[0]] @ directions[:, 0] < 0
    return NestedTest(fit, places, -directions) if is_backwards else test


def _added_directions(fit: Fit, dropped: tuple[int, ...]) -> Floats | None:
    """A basis of what these terms add to the others; None if they are too large or small for a float."""
    layout, kept = fit.layout, sorted(set(range(len(fit.terms))) - set(dropped))
    if not dropped or fit.ridge or not fit.rank:
        return np.zeros((fit.rank, 0))
    # The basis begins with that of the intercept, and a polynomial's with that of each lower degree.
    is_polynomial = len(layout.inputs) == 1 and not layout.has_levels and layout.rbf_width is None
    if dropped[0] == len(kept) and (is_polynomial or len(kept) <= fit.has_intercept):
        return np.eye(fit.rank)[:, len(kept) :]
    if fit.coefficients is not None:
        # βⱼ is the product of h with row j of `to_terms`, so those rows span what the smaller model lacks.
        rows = fit.to_terms[list(dropped)]
        rows = rows / np.abs(rows).max(axis=1, keepdims=True)
        # Far from 0 the rows are nearly parallel. QR keeps their digits if it meets the large entries first.
        return np.linalg.qr(rows[::-1, ::-1].T)[0][::-1]
    design = Design.of(fit)
    if fit.unique or not np.isfinite(design.matrix).all():
        return None
    smaller = design.fit(kept)
    return np.linalg.qr(fit.q.T @ smaller.q, mode="complete")[0][:, smaller.rank :]
