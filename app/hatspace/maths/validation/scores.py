"""The cross-validated error along a path, with each fold's error and a standard error."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Flags, Floats, Ints
from hatspace.maths.validation.paths import Path

MOST_FOLDS_KEPT = 5000
"""Of more folds than these, which is leave-one-out on many rows, only the summary is kept."""

_CELLS_AT_ONCE = 400_000
_ROUNDING = 1e-12
_TIED = 1e-9


@dataclass(frozen=True, eq=False)
class Scores:
    """Mean squared errors at L settings, with weights scaled to a mean of 1. NaN where undefined."""

    training: Floats
    error: Floats
    """The mean over all held-out rows (ESL 7.48). For leave-one-out it is PRESS/N."""
    standard_error: Floats
    """The standard deviation of the folds' errors over √K, with each fold counted by its size."""
    by_fold: Floats
    """Shape (K, L)."""
    sizes: Floats
    """How many rows each fold has scored."""
    unscored: int = 0
    """The rows whose level no training row had."""

    @staticmethod
    def of(training: Floats, by_fold: Floats, sizes: Floats, unscored: int = 0) -> "Scores":
        scored = sizes > 0
        errors, shares = by_fold[scored], sizes[scored] / (sizes.sum() or 1)
        error = spread = np.full(len(training), np.nan)
        if len(shares):
            error = shares @ errors
        if len(shares) > 1:
            unit = np.where(error > 0, error, 1.0)
            spread = unit * np.sqrt(shares @ ((errors - error) / unit) ** 2 / (len(shares) - 1))
        kept = slice(None if len(sizes) <= MOST_FOLDS_KEPT else 0)
        return Scores(training, error, spread, by_fold[kept].copy(), sizes[kept].copy(), unscored)

    def of_first(self, folds: int) -> "Scores":
        return Scores.of(self.training, self.by_fold[:folds], self.sizes[:folds], self.unscored)

    @cached_property
    def best(self) -> int | None:
        """The first setting with the least error; None if none has one."""
        known = self.error[~np.isnan(self.error)]
        return int(np.argmax(self.error <= known.min() * (1 + _TIED))) if len(known) else None

    @property
    def within_one_standard_error(self) -> int | None:
        """The first setting whose error is at most one standard error above the least."""
        if self.best is None or np.isnan(margin := self.standard_error[self.best]):
            return None
        return int(np.argmax(self.error <= self.error[self.best] + margin))


def cross_validate(path: Path, folds: Ints) -> Generator[tuple[float, Scores], None, None]:
    """Yields the share that is done and the scores so far, for two or more rows in folds from 0 up.

    With a fold for each row nothing is refitted, so ridge then keeps the scaling of all the rows.
    """
    n, count = len(folds), int(folds.max()) + 1
    scored = _has_known_levels(path, folds)
    sizes, unscored = np.bincount(folds, scored).astype(float), n - int(scored.sum())

    def squares(residuals: Floats) -> Floats:
        with np.errstate(over="ignore"):
            values = (np.where(np.abs(residuals) <= _ROUNDING, 0.0, residuals) * path.unit) ** 2
        return np.minimum(values, 1e290) * path.weights

    if count == n:
        fitted, missed = map(squares, path.left_out())
        yield 1.0, Scores.of(fitted.mean(axis=1), missed.T[np.argsort(folds)], sizes, unscored)
        return
    # No row is in fold −1, which so gives the fit to them all.
    numbers = np.arange(-1, count)
    step = max(1, _CELLS_AT_ONCE // (n * max(len(path.settings), len(path.layout.names))))
    training, by_fold = np.empty(0), np.empty((0, len(path.settings)))
    for start in range(0, len(numbers), step):
        chosen = numbers[start : start + step]
        held = folds == chosen[:, None]
        residuals = path.residuals(~held)
        if not start:
            training = squares(residuals[0]).mean(axis=1)
        # Each row's own miss: of the fit that it was held out of.
        missed = squares(residuals[(folds - chosen[0]).clip(0, len(chosen) - 1), :, np.arange(n)].T)
        for fold, rows in zip(chosen, held & scored, strict=True):
            if fold >= 0:
                mean = missed[:, rows].sum(axis=1) / (sizes[fold] or np.nan)
                by_fold = np.vstack([by_fold, mean])
        done = len(by_fold)
        yield (done + 1) / (count + 1), Scores.of(training, by_fold, sizes[:done], unscored)


def scores_of(path: Path, folds: Ints) -> Scores:
    """The finished scores."""
    *_, (_, scores) = cross_validate(path, folds)
    return scores


def _has_known_levels(path: Path, folds: Ints) -> Flags:
    """Whether each level of a row is also found in another fold."""
    known = np.ones(len(folds), bool)
    for column in path.categories:
        _, first, level = np.unique(column, return_index=True, return_inverse=True)
        known &= np.bincount(level, folds != folds[first][level])[level] > 0
    return known
