"""Least squares and ridge as estimators of two coefficients: MSE = trace(Var) + ‖bias‖².

X is fixed, with no intercept and XᵀX = N·[[1, ρ], [ρ, 1]], so its columns are already standardised.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hatspace.maths.arrays import Floats
from hatspace.maths.seeds import Stream, stream

_BATCH_CELLS = 500_000
_AXES = np.array([[1.0, 1.0], [1.0, -1.0]]) / math.sqrt(2)
"""The eigenvectors of XᵀX, whatever ρ is. The matrix is its own inverse."""


@dataclass(frozen=True)
class RidgeProblem:
    """A true model y = Xβ + ε with two correlated inputs, and the exact errors of ridge on it."""

    n: int
    noise: float
    correlation: float
    beta: tuple[float, float]

    @cached_property
    def _eigenvalues(self) -> Floats:
        return self.n * np.array([1 + self.correlation, 1 - self.correlation])

    @cached_property
    def _along(self) -> Floats:
        return _AXES @ self.beta

    def _kept(self, penalty: ArrayLike) -> Floats:
        """d²/(d² + λ) along each eigenvector, on a new last axis."""
        return self._eigenvalues / (self._eigenvalues + np.asarray(penalty)[..., None])

    def mean(self, penalty: ArrayLike) -> Floats:
        return self._kept(penalty) * self._along @ _AXES

    def bias2(self, penalty: ArrayLike) -> Floats:
        return (((1 - self._kept(penalty)) * self._along) ** 2).sum(axis=-1)

    def variance(self, penalty: ArrayLike) -> Floats:
        """The trace of Var(β̂)."""
        return self.noise**2 * (self._kept(penalty) ** 2 / self._eigenvalues).sum(axis=-1)

    def mse(self, penalty: ArrayLike) -> Floats:
        return self.variance(penalty) + self.bias2(penalty)

    def estimates(self, projections: Floats, penalty: float) -> Floats:
        """β̂ for each row of `projected_noise`. Points of a circle give the ellipse of Var(β̂)."""
        return self._kept(penalty) * (self._along + self.noise * projections / self._eigenvalues**0.5) @ _AXES

    @cached_property
    def break_even(self) -> float:
        """Ridge has the smaller MSE for every λ between 0 and this, which may be 0 or infinite."""
        if not self.noise:
            return 0.0
        # MSE(λ) − MSE(0) = λ·Σ (λ(α² − σ²/d²) − 2σ²)/(d² + λ)²
        slopes = self._along**2 - self.noise**2 / self._eigenvalues
        return min(self._roots(slopes, np.full(2, 2 * self.noise**2), 2), default=math.inf)

    @cached_property
    def best(self) -> float:
        """The λ of least MSE; infinite for β = 0."""
        if not self.noise:
            return 0.0
        # MSE′(λ) = 2·Σ d²(λα² − σ²)/(d² + λ)³
        turns = self._roots(self._eigenvalues * self._along**2, self._eigenvalues * self.noise**2, 3)
        return min(turns, key=lambda penalty: float(self.mse(penalty)), default=math.inf)

    def _roots(self, slopes: Floats, offsets: Floats, power: int) -> list[float]:
        """The positive λ at which Σ (slope·λ − offset)/(d² + λ)^power is 0."""
        first, second = (
            np.convolve([slope, -offset], np.poly([-other] * power))
            for slope, offset, other in zip(slopes, offsets, self._eigenvalues[::-1], strict=True)
        )
        roots = np.roots(first + second)
        return [float(root.real) for root in roots if root.real > 0 and abs(root.imag) <= 1e-9 * root.real]


def left_vectors(n: int, seed: int) -> Floats:
    """U of the singular value decomposition of X."""
    return np.linalg.qr(stream(seed, Stream.ESTIMATOR_DESIGN).standard_normal((n, 2)))[0]


def noise_batches(n: int, trials: int, seed: int) -> Iterator[Floats]:
    """Standard normal noise, a trial to a row."""
    draws, size = stream(seed, Stream.ESTIMATOR_NOISE), max(2, _BATCH_CELLS // n)
    for start in range(0, trials, size):
        yield draws.standard_normal((min(size, trials - start), n))


def projected_noise(n: int, trials: int, seed: int) -> Iterator[Floats]:
    """Each trial's noise in the column space of X, which is all of it that β̂ depends on. Ever more rows."""
    basis, projections, done = left_vectors(n, seed), np.empty((trials, 2)), 0
    for noise in noise_batches(n, trials, seed):
        projections[done : done + len(noise)] = noise @ basis
        done += len(noise)
        yield projections[:done]
