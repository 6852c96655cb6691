"""Running totals over trials, and the errors that they give."""

from dataclasses import dataclass

import numpy as np

from hatspace.errors import InputError
from hatspace.maths.arrays import Floats

FEWEST_TRIALS = 20
LARGEST_RELATIVE_ERROR = 0.2
"""An estimate has converged once its standard error is at most this fraction of it."""

_LARGEST_ERROR = 1e140  # Its square is still a float.


@dataclass(frozen=True)
class Errors:
    """Mean squared errors at one complexity. `test_error` is measured on its own, and is not the sum."""

    complexity: float
    bias2: float
    variance: float
    noise: float
    test_error: float
    train_error: float
    test_error_se: float
    """The Monte-Carlo standard error of `test_error`."""
    converged: bool
    trials: int

    @property
    def total(self) -> float:
        return self.noise + self.bias2 + self.variance


class RunningMean:
    """The mean and variance along the first axis, of arrays that arrive a few rows at a time."""

    def __init__(self) -> None:
        self.count = 0

    def add(self, rows: Floats) -> None:
        if not self.count:
            # Sums are taken about the first row, so that a large mean does not swamp a small variance.
            self._origin = np.array(rows[0])
            self._sum, self._squares = np.zeros(rows.shape[1:]), np.zeros(rows.shape[1:])
        shifted = rows - self._origin
        self.count += len(rows)
        self._sum += shifted.sum(axis=0)
        self._squares += np.einsum("t...,t...->...", shifted, shifted)

    @property
    def mean(self) -> Floats:
        return self._origin + self._sum / self.count

    @property
    def variance(self) -> Floats:
        return np.maximum(self._squares - self._sum**2 / self.count, 0) / (self.count - 1)

    @property
    def standard_error(self) -> Floats:
        return np.sqrt(self.variance / self.count)

    @property
    def mean_squared(self) -> Floats:
        """The square of the mean, less the variance/T by which it overstates. It can fall below 0."""
        return self.mean**2 - self.variance / self.count


class Tally:
    """Errors of one learner, averaged over its test points. It needs two trials before it reports."""

    def __init__(self) -> None:
        self.misses, self._losses = RunningMean(), RunningMean()

    def add(self, misses: Floats, test_errors: Floats, train_errors: Floats) -> None:
        """`misses` is prediction − f, of shape (trials, points); the others have one value a trial."""
        reducible = mean_square(misses)
        if not reducible.max() < _LARGEST_ERROR:
            raise InputError("some fits swing too wildly to be averaged; use more points or a stiffer model")
        self.misses.add(misses)
        self._losses.add(np.column_stack([test_errors, train_errors, reducible]))

    def errors(self, complexity: float, noise: float) -> Errors:
        test, train, reducible = self._losses.mean
        test_se, _, reducible_se = self._losses.standard_error
        trials = self._losses.count
        # An interpolating fit has the training error 0, not 1e-32.
        rounding = 1e-24 * max(1.0, noise**2)
        bias2, variance, test, train = (
            float(value) if value > rounding else 0.0
            for value in (self.misses.mean_squared.mean(), self.misses.variance.mean(), test, train)
        )
        return Errors(
            complexity,
            bias2=bias2,
            variance=variance,
            noise=noise**2,
            test_error=test,
            train_error=train,
            test_error_se=float(test_se),
            # Under heavy tails a few trials carry the mean, and the standard error is as large as it.
            converged=bool(
                trials >= FEWEST_TRIALS and reducible_se <= LARGEST_RELATIVE_ERROR * reducible + rounding
            ),
            trials=trials,
        )


def mean_square(rows: Floats) -> Floats:
    """The mean square along the last axis."""
    return np.einsum("...i,...i->...", rows, rows) / rows.shape[-1]
