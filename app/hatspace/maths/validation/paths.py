"""Paths: the fits along a range of degrees, penalties or neighbours, for several training sets at once.

Each is what `least_squares` or the lab's k-NN would give on the training rows alone.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hatspace.maths.arrays import Flags, Floats, Ints
from hatspace.maths.basis import EPSILON, PolynomialBasis, Scaling
from hatspace.maths.fit import FULL_LEVERAGE, features_of
from hatspace.maths.lab.smoothers import first_neighbours
from hatspace.maths.terms import Terms

_DEPENDENT = 1e-9
"""A column of which only this share is new on the training rows adds nothing to their fit."""
_UNDECIDED = 1e-6
"""If this share of such a column is new at another row, the training rows leave that row's fit open."""


class Sample(NamedTuple):
    """The rows that a model is fitted to, and its terms, as a `Fit` has them."""

    x: Floats
    y: Floats
    weights: Floats | None
    layout: Terms


class Path(ABC):
    """A model at L settings. Residuals are in units of `unit`, and NaN where no fit decides them."""

    def __init__(self, sample: Sample, settings: Sequence[float], centred: bool) -> None:
        self.x, self.layout, self.settings = sample.x, sample.layout, np.array(settings)
        scaling = Scaling.of(sample.y, centred)
        self.y, self.unit = scaling(sample.y), scaling.unit
        weights = np.ones(len(self.y)) if sample.weights is None else sample.weights
        self._mean_weight = float(weights.mean())
        self.weights = weights / self._mean_weight
        """Scaled to a mean of 1."""

    @abstractmethod
    def residuals(self, training: Flags) -> Floats:
        """The residuals of all rows from the fits to B sets of them: (B, N) -> (B, L, N)."""

    @abstractmethod
    def left_out(self) -> tuple[Floats, Floats]:
        """The residuals from the fits to all rows, and from those to all but each: both (L, N)."""

    @property
    def categories(self) -> list[Floats]:
        """The columns of levels. A row cannot be predicted unless its level is among the training rows."""
        return [self.x[:, k] for k, each in enumerate(self.layout.inputs) if each.levels is not None]


class _LeastSquaresPath(Path):
    """A path of linear smoothers, for which leaving a row out turns eᵢ into eᵢ/(1 − Hᵢᵢ)."""

    def __init__(self, sample: Sample, settings: Sequence[float]) -> None:
        super().__init__(sample, settings, sample.layout.intercept)

    @abstractmethod
    def _solve(self, training: Flags, leverages: bool) -> tuple[Floats, Floats | None]: ...

    def residuals(self, training: Flags) -> Floats:
        return self._solve(training, False)[0]

    def left_out(self) -> tuple[Floats, Floats]:
        (residuals,), leverages = self._solve(np.ones((1, len(self.y)), bool), True)
        assert leverages is not None
        return residuals, residuals / np.where(leverages[0] > FULL_LEVERAGE, np.nan, 1 - leverages[0])

    def _standardised(self, training: Flags) -> tuple[Floats, Floats]:
        """The features (B, p, N), centred and scaled on each set's own rows, and their rounding (B, p)."""
        x, layout = self.x, self.layout
        if x.shape[1] > 1 and not layout.has_levels:
            raw, noise = np.ascontiguousarray(x.T)[None], features_of(x, layout).noise
        else:
            own = [features_of(x[rows], layout) for rows in training]
            raw, noise = np.array([each.of(x).T for each in own]), own[0].noise
        raw = raw / (np.abs(raw).max(axis=2, keepdims=True) + 1e-300)
        shares = (training / training.sum(axis=1, keepdims=True))[..., None]
        centred = raw - layout.intercept * (raw @ shares)
        centred -= layout.intercept * (centred @ shares)
        spreads, sizes = np.sqrt(centred**2 @ shares), np.abs(raw) @ shares
        spreads[spreads <= 4 * EPSILON * sizes] = np.inf
        centred /= spreads
        return centred, noise * (sizes / spreads)[..., 0]


class DegreePath(_LeastSquaresPath):
    """Polynomials of several degrees. Each adds columns to the one below, so one sweep fits them all."""

    def __init__(self, sample: Sample, degrees: Sequence[float], ridge: float = 0.0) -> None:
        old = sample.layout
        layout = Terms(old.inputs, max(1, int(max(degrees))), old.intercept, None, old.lines)
        super().__init__(sample._replace(layout=layout), degrees)
        self._ridge = ridge / self._mean_weight

    @cached_property
    def _orthogonal(self) -> tuple[Floats, Ints]:
        """Columns (1, p, N) of orthogonal polynomials, and the degree at which each enters."""
        x, layout = self.x, self.layout
        everyone = np.ones(len(x), bool)
        groups = [] if layout.lines == "one" else [x[:, -1] == each for each in np.unique(x[:, -1])]
        intercept = layout.intercept or bool(groups)
        columns: list[Floats] = []
        degrees: list[int] = []
        for rows in groups if layout.lines == "separate" else [everyone]:
            q = PolynomialBasis(x[rows, 0], layout.degree, intercept).q.T
            columns.append(np.zeros((len(q), len(x))))
            columns[-1][:, rows] = q
            degrees += range(not intercept, len(q) + (not intercept))
        if layout.lines == "parallel":
            columns += [1.0 * rows[None] for rows in groups[1:]]
            degrees += [0] * len(groups[1:])
        return np.vstack(columns)[None], np.array(degrees, dtype=int)

    def _penalised(self, training: Flags) -> tuple[Floats, Ints]:
        """The standardised terms, each with a further row that holds √λ: ridge as plain least squares."""
        layout, features = self.layout, self._standardised(training)[0]
        sets, p, n = features.shape
        first = int(layout.intercept)
        columns = np.zeros((sets, first + p, n + p))
        columns[:, :first, :n], columns[:, first:, :n] = 1.0, features
        columns[:, first:, n:] = np.sqrt(self._ridge) * np.eye(p)
        degrees = np.zeros(first + p, dtype=int)
        for places in layout.places[::2]:  # The powers of x, and their products with the levels.
            degrees[places] = np.arange(1, layout.degree + 1).repeat(len(places) // layout.degree)
        return columns, degrees

    def _solve(self, training: Flags, leverages: bool) -> tuple[Floats, Floats | None]:
        columns, degrees = self._penalised(training) if self._ridge else self._orthogonal
        order, n = np.argsort(degrees, kind="stable"), len(self.y)
        weights = np.ones((len(training), columns.shape[2]))
        weights[:, :n] = training * self.weights
        q, open_from = _orthonormalised(columns[:, order], weights)
        q, used = q[..., :n], (degrees[order] <= self.settings[:, None]).astype(float)
        along = np.matvec(q, weights[:, :n] * self.y)
        residuals = self.y - (used * along[:, None]) @ q
        if open_from.min() < len(order):
            residuals[open_from[:, None, :n] < used.sum(axis=1)[:, None]] = np.nan
        return residuals, used @ q**2 * self.weights if leverages else None


def _orthonormalised(columns: Floats, weights: Floats) -> tuple[Floats, Ints]:
    """Gram-Schmidt on columns (B or 1, p, N) under weights (B, N), carried on to the rows of weight 0.

    A dependent column becomes 0. Also returns, for each row, the first column that leaves its fit open.
    """
    (sets, n), p = weights.shape, columns.shape[1]
    q, open_from = np.empty((sets, p, n)), np.full((sets, n), p)
    sizes = np.sqrt(np.vecdot(columns, columns))
    for k in range(p):
        column, earlier = columns[:, k], q[:, :k]
        for _ in range(2 if k else 0):  # The second pass removes the rounding of the first.
            column = column - ((weights * column)[:, None] @ earlier.mT @ earlier)[:, 0]
        lengths = np.sqrt(np.vecdot(weights * column, column))
        if (dependent := lengths <= _DEPENDENT * sizes[:, k]).any():
            new = dependent[:, None] & (weights == 0) & (np.abs(column) > _UNDECIDED * sizes[:, k, None])
            open_from[new & (open_from == p)] = k
            lengths[dependent] = np.inf
        np.divide(column, lengths[:, None], out=q[:, k])
    return q, open_from


class PenaltyPath(_LeastSquaresPath):
    """Ridge at several λ, of which one may be 0. One SVD of each training set serves them all."""

    def _solve(self, training: Flags, leverages: bool) -> tuple[Floats, Floats | None]:
        features, rounding = self._standardised(training)
        weights, intercept, p = training * self.weights, self.layout.intercept, features.shape[1]
        totals = weights.sum(axis=1)[:, None, None]
        columns = np.empty((len(training), p + 1, len(self.y)))
        columns[:, :p], columns[:, p] = features, self.y
        if intercept:
            columns -= columns @ weights[..., None] / totals
        features, y = columns[:, :p], columns[:, p:]
        # The small triangle of a QR has the singular values of the features, and y in their frame.
        triangle = np.asarray(np.linalg.qr((columns * np.sqrt(weights)[:, None]).mT, mode="r"))
        u, d, vt = np.linalg.svd(triangle[..., :p], full_matrices=False)
        floor = np.sqrt(totals[:, 0]) * np.matvec(np.abs(vt), rounding) + 32 * EPSILON * d[:, :1]
        real, penalties = d > floor, self.settings[:, None] / self._mean_weight
        gains = real[:, None] / (np.where(real, d, 1.0)[:, None] ** 2 + penalties)
        scores = vt @ features
        residuals = y - (gains * (d * np.vecmat(triangle[..., p], u))[:, None]) @ scores
        if real.sum() < len(training) * p:
            outside = np.abs(features - (vt * real[..., None]).mT @ scores).max(axis=1)
            undecided = (outside > _UNDECIDED + rounding.sum(axis=1, keepdims=True)) & ~training
            residuals[undecided[:, None] & (penalties == 0)] = np.nan
        return residuals, (gains @ scores**2 + intercept / totals) * self.weights if leverages else None


class NeighbourPath(Path):
    """The mean y of the k nearest training rows, for several k. As in the lab, it reads x and y alone."""

    def __init__(self, sample: Sample, counts: Sequence[float]) -> None:
        super().__init__(sample, counts, True)
        x = self.x[:, 0]
        self._order = np.argsort(x, kind="stable")
        self._rank = np.argsort(self._order)
        # In the first quarter of [0, 1], so that a row at 1 is never a neighbour.
        self._x, self._y = (x[self._order] - x.min()) / (4 * np.ptp(x) or 1.0), self.y[self._order]

    @property
    def categories(self) -> list[Floats]:
        return []

    def residuals(self, training: Flags) -> Floats:
        kept = training[:, self._order]
        first = np.argsort(~kept, axis=1, kind="stable")
        x = np.where(np.take_along_axis(kept, first, 1), self._x[first], 1.0)
        totals = np.pad(self._y[first].cumsum(axis=1), ((0, 0), (1, 0)))
        sets, sizes = np.arange(len(kept))[:, None], kept.sum(axis=1)
        means = np.full((len(kept), len(self.settings), len(self._x)), np.nan)
        for index, k in enumerate(map(int, self.settings)):
            if k <= len(self._x):
                starts = first_neighbours(x, k, self._x[None])
                means[:, index] = (totals[:, k:] - totals[:, :-k])[sets, starts] / k
        means[self.settings > sizes[:, None]] = np.nan
        return self.y - means[..., self._rank]

    def left_out(self) -> tuple[Floats, Floats]:
        n, totals = len(self._x), np.pad(self._y.cumsum(), (1, 0))
        means = np.full((len(self.settings), n), np.nan)
        for index, k in enumerate(map(int, self.settings)):
            if k < n:
                (starts,) = first_neighbours(self._x[None], k + 1, self._x[None])
                # Among more than k + 1 tied x, a row may lie beyond its own run, which then drops its last.
                dropped = np.minimum(np.arange(n), starts + k)
                means[index] = (totals[starts + k + 1] - totals[starts] - self._y[dropped]) / k
        return self.residuals(np.ones((1, n), bool))[0], self.y - means[:, self._rank]
