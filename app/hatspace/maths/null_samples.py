"""Samples that the smaller model of a test could have made: y = h₀ + normal noise with the fit's own s."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.distributions import critical_f, critical_t
from hatspace.maths.inference import NestedTest
from hatspace.maths.seeds import Stream, stream

SAMPLES = 100
_POINT_BY_POINT_UP_TO = 1000


@dataclass(frozen=True, eq=False)
class NullSamples:
    """`SAMPLES` samples, each fitted with the larger model. Noise and lengths are in units of the fit's s."""

    test: NestedTest
    noise: Floats | None
    """Shape (SAMPLES, N), before any weights; None where the points are too many to draw one by one."""
    coordinates: Floats
    """Each sample's h less the true h₀, on the columns of `fit.q`: shape (SAMPLES, rank)."""
    error_lengths: Floats

    @cached_property
    def runs(self) -> Floats:
        """Each sample's `NestedTest.run`."""
        along = self.coordinates @ self.test.directions
        return along[:, 0] if self.test.is_of_one_coefficient else np.linalg.norm(along, axis=1)

    @cached_property
    def f_values(self) -> Floats:
        return (self.runs / self.error_lengths) ** 2 * (self.test.dof / self.test.extra)

    @property
    def statistics(self) -> Floats:
        """t for a test of one coefficient, and otherwise F."""
        is_t = self.test.is_of_one_coefficient
        return np.copysign(np.sqrt(self.f_values), self.runs) if is_t else self.f_values

    def rejected(self, alpha: float) -> Flags:
        return self.f_values > critical_f(self.test.extra, self.test.dof, alpha)

    def intervals(self, term: int, alpha: float) -> Floats:
        """Each sample's interval for a dropped term, whose true coefficient is 0: shape (SAMPLES, 2).

        The fit must have standard errors.
        """
        fit = self.test.fit
        assert fit.std_errors is not None
        row = fit.to_terms[term]
        half_widths = critical_t(fit.dof, alpha) * self.error_lengths / math.sqrt(fit.dof)
        estimates = self.coordinates @ (row / np.hypot.reduce(row, initial=0.0))
        return fit.std_errors[term] * (estimates[:, None] + np.outer(half_widths, [-1, 1]))


def null_samples(test: NestedTest, seed: int) -> NullSamples:
    """The samples for a test that has an outcome."""
    fit = test.fit
    if fit.n <= _POINT_BY_POINT_UP_TO:
        noise = _noise(seed, fit.n)
        coordinates = noise @ fit.q
        return NullSamples(test, noise, coordinates, np.linalg.norm(noise - coordinates @ fit.q.T, axis=1))
    # On orthonormal axes the noise is still standard normal, and the rest of it has a χ² length.
    random = stream(seed, Stream.NULL_NOISE)
    coordinates = random.standard_normal((fit.rank, SAMPLES)).T
    return NullSamples(test, None, coordinates, np.sqrt(random.chisquare(fit.dof, SAMPLES)))


@lru_cache(maxsize=2)
def _noise(seed: int, n: int) -> Floats:
    return stream(seed, Stream.NULL_NOISE).standard_normal((n, SAMPLES)).T
