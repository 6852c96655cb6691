"""Orthonormal bases of a model's column space, which can be continued to new x.

The design matrix in the user's units is never formed: powers of x near 1e9 would lose every digit.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from hatspace.maths.arrays import Floats, Ints

EPSILON = float(np.finfo(float).eps)
RBF_CENTRES = 10


class Basis(Protocol):
    """An orthonormal basis of a model's column space. With an intercept, its first vector is constant."""

    q: Floats
    """Orthonormal columns, shape (N, rank)."""
    shrink: Floats
    """What ridge leaves of each direction, shape (rank,)."""

    def sensitivity(self, coordinates: Floats) -> float:
        """About how far the fit with these coordinates moves, for each relative change in the stored x."""

    def at(self, x: Floats) -> Floats:
        """The basis functions at new x: (M, p) -> (M, rank)."""

    @property
    def to_terms(self) -> Floats:
        """Each basis function as coefficients of the user's terms, shape (terms, rank); may overflow."""


@dataclass(frozen=True)
class Scaling:
    """The map v -> (v − centre)/unit, into [−2, 2]. The unit is a power of two, so division is exact."""

    centre: float = 0.0
    unit: float = 1.0
    magnitude: float = 0.0
    flat: bool = True
    """All values are the centre, up to their last bit."""

    @staticmethod
    def of(values: Floats, centred: bool) -> "Scaling":
        if not len(values):
            return Scaling()
        low, high = float(values.min()), float(values.max())
        magnitude = max(-low, high)
        centre = min(max(float(values.sum()) / len(values), low), high) if centred else 0.0
        reach = max(centre - low, high - centre)
        if reach <= EPSILON * magnitude:
            return Scaling(centre, magnitude or 1.0, magnitude)
        return Scaling(centre, math.ldexp(0.5, math.frexp(reach)[1]), magnitude, flat=False)

    def __call__(self, values: Floats) -> Floats:
        if self.flat:
            return np.zeros(values.shape)
        scaled = values - self.centre
        scaled /= self.unit
        return scaled


class PolynomialBasis:
    """Polynomials orthonormal on the data, by Arnoldi's method: multiply by x, orthogonalise, repeat.

    The basis of one degree begins with that of the degree below, so the error cannot rise with the degree.
    It stops at the number of distinct x, and the curve is then the lowest polynomial through their mean y.
    """

    def __init__(self, x: Floats, degree: int, intercept: bool) -> None:
        self._intercept = intercept
        self._terms = degree + intercept
        self._scaling = Scaling.of(x, centred=True)
        self._magnitude = self._scaling.magnitude or 1.0
        self._offset = self._scaling.magnitude / self._scaling.unit
        t, first = self._scaling(x), self._first(x)
        self._t = t
        if degree > 1 and not np.diff(np.sort(t)).all():
            # Rounding would tell tied x apart, and each further degree would magnify the difference.
            t, index, group, counts = np.unique(t, return_index=True, return_inverse=True, return_counts=True)
            weight = np.sqrt(counts)
            vectors, self._steps = _arnoldi(t, first[index] * weight, self._terms)
            vectors = (vectors / weight)[:, group]
        else:
            vectors, self._steps = _arnoldi(t, first, self._terms)
        self.q = vectors.T
        self.shrink = np.ones(len(vectors))

    def sensitivity(self, coordinates: Floats) -> float:
        # Distance from 0 magnifies the rounding of the centred x only, and the first vector has none of it.
        first = 0.0 if self._intercept else math.hypot(*coordinates[:1])
        return first + self._offset * math.hypot(*coordinates[1:])

    def at(self, x: Floats) -> Floats:
        t = self._scaling(x[:, 0])
        values = self._replay(self._first(x[:, 0]), lambda values: t * values)
        if len(self._steps) > 2:
            # A high degree is so steep at a lone point that the recurrence misses it; q has the true values.
            known, rows = self._nodes
            places = np.minimum(np.searchsorted(known, t), len(known) - 1)
            found = known[places] == t
            values[found] = self.q[rows[places[found]]]
        return values

    @cached_property
    def _nodes(self) -> tuple[Floats, Ints]:
        rows = np.argsort(self._t)
        return self._t[rows], rows

    @cached_property
    def to_terms(self) -> Floats:
        centre, unit = self._scaling.centre, self._scaling.unit

        # Coefficients are of powers of x/unit until the last line, which keeps them in range.
        def times_t(coefficients: Floats) -> Floats:
            product = coefficients * (-centre / unit)
            product[1:] += coefficients[:-1]
            return product

        first = np.zeros(self._terms)
        first[:1] = 1.0 if self._intercept else unit / self._magnitude
        units = unit ** (np.arange(self._terms) + (0.0 if self._intercept else 1.0))
        units[np.isinf(units)] = np.nan
        return self._replay(first, times_t) / units[:, None]

    def _first(self, x: Floats) -> Floats:
        return np.ones(len(x)) if self._intercept else x / self._magnitude

    def _replay(self, first: Floats, times_t: Callable[[Floats], Floats]) -> Floats:
        vectors = np.empty((len(self._steps), len(first)))
        for k, step in enumerate(self._steps):
            vectors[k] = (times_t(vectors[k - 1]) - step[:k] @ vectors[:k] if k else first) / step[k]
        return vectors.T


def _arnoldi(t: Floats, first: Floats, count: int) -> tuple[Floats, Floats]:
    """Orthonormal rows spanning first·tᵏ for k < count, and the steps that made each from those before."""
    count = min(count, int(np.count_nonzero(first)))
    vectors, steps = np.empty((count, len(t))), np.zeros((count, count))
    for k in range(count):
        vector, earlier = t * vectors[k - 1] if k else first, vectors[:k]
        for _ in range(2 if k else 0):  # The second pass removes the rounding of the first.
            overlap = earlier @ vector
            vector -= np.dot(overlap, earlier)
            steps[k, :k] += overlap
        steps[k, k] = length = math.sqrt(vector @ vector)
        if length <= 8 * EPSILON:
            return vectors[:k], steps[:k, :k]
        np.divide(vector, length, out=vectors[k])
    return vectors, steps


class Features:
    """Columns made from x, without the intercept. These are the predictors as they stand."""

    noise = 4 * EPSILON
    """The relative size below which a combination of them counts as zero."""

    def of(self, x: Floats) -> Floats:
        """(M, p) -> (M, features)."""
        return x

    def to_terms(self, coefficients: Floats) -> Floats:
        """Coefficients of the intercept, if any, and the features -> those of the user's terms."""
        return coefficients


class Gaussians(Features):
    """exp(−(x − c)²/2w²) for centres c spread evenly over x; the width w is a fraction of its range."""

    # Wide bumps are nearly dependent. Weaker directions could not be evaluated between the points.
    noise = 1e-11

    def __init__(self, x: Floats, width: float) -> None:
        self._low, self._span = (float(x.min()), float(np.ptp(x)) or 1.0) if len(x) else (0.0, 1.0)
        self._width = width

    @property
    def centres(self) -> Floats:
        return self._low + self._span * np.linspace(0, 1, RBF_CENTRES)

    def of(self, x: Floats) -> Floats:
        distances = (x - self._low) / self._span - np.linspace(0, 1, RBF_CENTRES)
        return np.exp(-0.5 * (distances / self._width) ** 2)


class Powers(Features):
    """Powers of the centred x, so that a penalty on them does not depend on where 0 is."""

    def __init__(self, x: Floats, degree: int, intercept: bool) -> None:
        self._scaling, self._degree = Scaling.of(x, centred=intercept), degree

    def of(self, x: Floats) -> Floats:
        return np.vander(self._scaling(x[:, 0]) / 2, self._degree + 1, increasing=True)[:, 1:]

    def to_terms(self, coefficients: Floats) -> Floats:
        centre, unit = self._scaling.centre, 2 * self._scaling.unit
        expanded = np.eye(self._degree + 1)
        for k in range(self._degree):
            expanded[:, k + 1] = (np.roll(expanded[:, k], 1) - centre * expanded[:, k]) / unit
        expanded[-1, -1] = expanded[-1, -1] or np.nan  # It has underflowed, and is not really 0.
        return expanded[-len(coefficients) :, -len(coefficients) :] @ coefficients


class SingularBasis:
    """The left singular vectors of standardised features; ridge shrinks each by d²/(d² + λ).

    Where features are dependent, the basis functions are those of least standardised coefficients.
    """

    def __init__(self, x: Floats, features: Features, intercept: bool, ridge: float) -> None:
        self._features = features
        raw = features.of(x)
        self._scalings = [Scaling.of(column, centred=intercept) for column in raw.T]
        standard = self._scaled(raw)
        root_n = math.sqrt(len(x) or 1)
        # The first centre is rounded to the precision of the raw column; this removes the rest.
        self._means = standard.sum(axis=0) / root_n**2 * intercept
        standard -= self._means
        spreads = np.sqrt(np.einsum("ij,ij->j", standard, standard)) / root_n
        varies = spreads > 0
        spreads[~varies] = 1.0
        standard /= spreads
        offsets = (
            varies * np.array([scaling.magnitude / scaling.unit for scaling in self._scalings]) / spreads
        )

        u, d, vt = np.linalg.svd(standard, full_matrices=False)
        real = d > features.noise * root_n * (np.abs(vt) @ offsets) + 32 * EPSILON * d.max(initial=0.0)
        u, d = u[:, real], d[real]
        self._mix = vt[real].T * (varies / spreads)[:, None] / d
        self._offsets, self._to_standard = offsets, vt[real].T * (root_n / d)
        self._constant = np.full(int(intercept and len(x) > 0), 1 / root_n)
        self._intercept = intercept
        if len(self._constant):
            u -= u.mean(axis=0)
        self.q = self._with_constant(u)
        self.shrink = np.concatenate([np.ones_like(self._constant), d**2 / (d**2 + ridge)])

    def sensitivity(self, coordinates: Floats) -> float:
        trend = coordinates[len(self._constant) :]
        # A feature's rounding counts only as far as the fit uses that feature.
        used = float(self._offsets @ np.abs(self._to_standard @ trend))
        return min(used, float(self._offsets.max(initial=0.0)) * math.hypot(*trend))

    def at(self, x: Floats) -> Floats:
        return self._with_constant((self._scaled(self._features.of(x)) - self._means) @ self._mix)

    @cached_property
    def to_terms(self) -> Floats:
        centres, units = np.array([(scaling.centre, scaling.unit) for scaling in self._scalings]).T
        terms = self._mix / units[:, None]
        if self._intercept:
            intercepts = np.concatenate([self._constant, -(centres / units + self._means) @ self._mix])
            terms = np.vstack([intercepts, np.pad(terms, ((0, 0), (len(self._constant), 0)))])
        return self._features.to_terms(terms)

    def _scaled(self, raw: Floats) -> Floats:
        return np.array([scaling(column) for scaling, column in zip(self._scalings, raw.T, strict=True)]).T

    def _with_constant(self, vectors: Floats) -> Floats:
        return np.hstack([np.tile(self._constant, (len(vectors), 1)), vectors])


class WeightedBasis:
    """Another basis, mixed so that √w times its functions is orthonormal: a basis for √w·X.

    `q` includes the factor √w, and `at` does not. Ridge penalises what it does without the weights.
    """

    def __init__(self, plain: Basis, root_weights: Floats, intercept: bool) -> None:
        self._plain, self._largest = plain, float(root_weights.max(initial=0.0))
        q, triangle = np.linalg.qr(plain.q * root_weights[:, None])
        signs = np.where(triangle.diagonal() < 0, -1.0, 1.0)
        self.q, self._mix = q * signs, np.linalg.inv(triangle) * signs
        self.shrink = plain.shrink.copy()
        if (plain.shrink < 1).any():
            # The penalty is diagonal again in the right singular vectors of its root.
            free = slice(int(intercept), None)
            root = np.sqrt(1 / plain.shrink[free] - 1)[:, None] * self._mix[free, free]
            _, d, vt = np.linalg.svd(root)
            self.q[:, free], self._mix[:, free] = self.q[:, free] @ vt.T, self._mix[:, free] @ vt.T
            self.shrink[free] = 1 / (1 + d**2)

    def sensitivity(self, coordinates: Floats) -> float:
        return self._largest * self._plain.sensitivity(self._mix @ coordinates)

    def at(self, x: Floats) -> Floats:
        return self._plain.at(x) @ self._mix

    @cached_property
    def to_terms(self) -> Floats:
        return self._plain.to_terms @ self._mix
