"""The hat matrix H = q·diag(shrink)·qᵀ for any N, in memory that grows with N and not with N²."""

from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.fit import Fit


class BandedHat:
    """The rows and columns of H, put in `order` and cut into at most `most` bands of nearly equal size."""

    def __init__(self, fit: Fit, order: Ints, most: int) -> None:
        self.fit, self.order = fit, order
        self.count = min(fit.n, most)
        self.edges = np.arange(self.count + 1) * fit.n // self.count

    @property
    def binned(self) -> bool:
        return self.count < self.fit.n

    @cached_property
    def cells(self) -> Floats:
        """The mean of H over each pair of bands: H itself, when every band is one row."""
        fit = self.fit
        left, right = (
            np.array([self.means(column) for column in q]).reshape(-1, self.count)
            for q in (fit.unweighted(fit.q.T), fit.weighted(fit.q.T))
        )
        return (left.T * fit.shrink) @ right

    @cached_property
    def leaders(self) -> Ints:
        """The row of greatest leverage in each band."""
        if not self.binned:
            return self.order
        leverage = self.fit.leverage[self.order]
        greatest = np.maximum.reduceat(leverage, self.edges[:-1])
        places = np.flatnonzero(leverage == np.repeat(greatest, np.diff(self.edges)))
        return self.order[places[np.searchsorted(places, self.edges[:-1])]]

    def means(self, values: Floats) -> Floats:
        """The mean in each band of values that are given for each row."""
        return np.add.reduceat(values[self.order], self.edges[:-1]) / np.diff(self.edges)

    def band_of(self, row: int) -> int:
        return int(np.searchsorted(self.edges, np.argmax(self.order == row), side="right")) - 1


def apply_hat(fit: Fit, values: Floats) -> Floats:
    """H·values. With an intercept H keeps a constant, so the mean is set aside and costs no digits."""
    mean = values.mean() if fit.has_intercept else 0.0
    return fit.unweighted(fit.q @ (fit.shrink * (fit.weighted(values - mean) @ fit.q))) + mean


def is_projection(fit: Fit) -> bool:
    """Whether H² = H, which ridge spoils."""
    return bool((fit.shrink == 1).all())
