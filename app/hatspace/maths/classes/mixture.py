"""Two equally likely classes, each an even mixture of round Gaussians (ESL 2.3.3)."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.seeds import Stream, stream

CLUSTERS = 10
VARIANCE = 1 / 5

_STEP = 0.06
_REACH = 4.5 * math.sqrt(VARIANCE)
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True, eq=False)
class Mixture:
    """The distribution of both classes, given by the means of their clusters."""

    means: Floats
    """Shape (2 classes, clusters, 2)."""

    @classmethod
    def numbered(cls, number: int) -> "Mixture":
        """The mixture of this seed: means from N((1, 0), I) for one class and N((0, 1), I) for the other."""
        return cls(
            stream(number, Stream.MIXTURE_MEANS).standard_normal((2, CLUSTERS, 2)) + np.eye(2)[:, None]
        )

    def sample(self, each: int, seed: int) -> tuple[Floats, Flags]:
        """`each` points of either class, and which of them are of the second."""
        second = np.arange(2 * each) % 2
        clusters = stream(seed, Stream.MIXTURE_CLUSTER).integers(self.means.shape[1], size=2 * each)
        scatter = math.sqrt(VARIANCE) * stream(seed, Stream.MIXTURE_SCATTER).standard_normal((2 * each, 2))
        return self.means[second, clusters] + scatter, second == 1

    def _log_densities(self, at: Floats) -> Floats:
        """The log of the joint density of x and each class: shape (2, M)."""
        squares = (self.means[..., :1] - at[:, 0]) ** 2 + (self.means[..., 1:] - at[:, 1]) ** 2
        nearest = squares.min(axis=1)
        sums = np.exp(np.maximum((nearest[:, None] - squares) / (2 * VARIANCE), -50)).mean(axis=1)
        return np.log(sums / (4 * np.pi * VARIANCE)) - nearest / (2 * VARIANCE)

    def log_odds(self, at: Floats) -> Floats:
        """The log odds of the second class, positive where the Bayes rule chooses it."""
        first, second = self._log_densities(at)
        return second - first

    @cached_property
    def _cells(self) -> tuple[Floats, Floats]:
        """The centres of small squares that cover the mixture, and each class's probability in them."""
        low, high = self.means.min(axis=(0, 1)) - _REACH, self.means.max(axis=(0, 1)) + _REACH
        across, up = np.meshgrid(np.arange(low[0], high[0], _STEP), np.arange(low[1], high[1], _STEP))
        centres = np.column_stack([across.ravel(), up.ravel()])
        masses = np.exp(self._log_densities(centres)) * _STEP**2
        kept = masses.sum(axis=0) > _NEGLIGIBLE
        return centres[kept], masses[:, kept] / masses[:, kept].sum()

    @property
    def test_points(self) -> Floats:
        return self._cells[0]

    def test_error(self, says_second: Flags) -> float:
        """The chance of an error on a new point, integrated from a rule's answers at `test_points`."""
        return float(np.where(says_second, self._cells[1][0], self._cells[1][1]).sum())

    @cached_property
    def bayes_error(self) -> float:
        return float(self._cells[1].min(axis=0).sum())
