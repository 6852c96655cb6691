"""Least squares: every model is solved by projecting y on an orthonormal basis of its column space."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from hatspace.errors import InputError
from hatspace.maths import basis as bases
from hatspace.maths.arrays import Floats
from hatspace.maths.basis import EPSILON, RBF_CENTRES, Basis, Scaling
from hatspace.maths.distributions import critical_t, two_sided_p
from hatspace.maths.terms import Input, LevelFeatures, Lines, Terms, count_terms

MAX_TERMS = 1_000
# The basis takes rows × terms numbers of memory, and rows × terms² steps to make.
MAX_CELLS = 32_000_000
MAX_WORK = 4_000_000_000

# Rounding in the data never excuses an error larger than this fraction of the spread of y.
_LARGEST_ROUNDING = 1e-6
_LARGEST_FLAT = 1e-12
_CLOSE = 1e-8
_TINY = float(np.finfo(float).smallest_normal)
FULL_LEVERAGE = 1 - 1e-10


def _quiet() -> np.errstate:
    """A context without numpy's warnings. High powers can overflow, which then shows in the result."""
    return np.errstate(all="ignore")


def _finite(values: Floats) -> Floats | None:
    return values if np.isfinite(values).all() else None


def _errors_from_origin(x: Floats, y: Floats) -> Floats:
    """y − m·x for an m near the best, with the large parts of x and y cancelled in exact arithmetic."""
    x = Scaling.of(x, centred=False)(x)
    slope = float(x @ y / (x @ x))
    first = Fraction(y[0]) - Fraction(slope) * Fraction(x[0])
    return (y - y[0]) - slope * (x - x[0]) + float(first)


class Fit:
    """A least-squares fit, h = Hy with H = q·diag(shrink)·qᵀ. Whatever the data leave undefined is None.

    With weights, which are precisions, q spans √w·X, and √w·h = q·diag(shrink)·qᵀ·√w·y. Sums of squares,
    s and leverages are then weighted, as in statsmodels' WLS; y, `fitted` and `residuals` are not.
    """

    def __init__(
        self, basis: Basis, x: Floats, y: Floats, layout: Terms, ridge: float, precisions: Floats | None
    ) -> None:
        terms, intercept = layout.names, layout.intercept
        self.x, self.y, self.terms, self.has_intercept, self.ridge = x, y, terms, intercept, ridge
        self.layout, self.precisions = layout, precisions
        self._root = None if precisions is None else np.sqrt(precisions)
        self.q, self.shrink = basis.q, basis.shrink
        self.n, self.rank = self.q.shape
        self.unique = self.rank == len(terms) or (ridge > 0 and self.n > 0)
        self._basis, self._inputs = basis, x.shape[1]
        self._is_line = self._inputs == 1 and len(terms) == 1 + intercept and not layout.has_levels

        # The work is done on y centred and scaled, so that neither its mean nor its size costs digits.
        self._scaling = Scaling.of(y, centred=intercept)
        self._errors = self.weighted(self._scaling(y))
        along = self._errors @ self.q
        self._total = float(self._errors @ self._errors)
        # A fit that is flat but for rounding has the slope 0 and R² = 0.
        trend = along[int(intercept) :]
        rounding = self._rounding(along * self.shrink)
        if math.sqrt(trend @ trend) <= min(rounding, _LARGEST_FLAT * math.sqrt(self._total)):
            trend[:] = 0
        self._coordinates = along * self.shrink
        self._errors -= np.dot(self.q, self._coordinates)
        unexplained = float(self._errors @ self._errors)
        if unexplained < _CLOSE**2 * self._total and not ridge:
            # The rounding of h is no longer small beside e; this takes off the part that lies in the span.
            if self._is_line and not intercept:
                self._errors = self.weighted(_errors_from_origin(x[:, 0], self._scaling(y)))
            self._errors -= np.dot(self.q, self._errors @ self.q)
            unexplained = float(self._errors @ self._errors)
        explained = float(((2 * along - self._coordinates) * self._coordinates)[int(intercept) :].sum())
        self._total = explained + unexplained
        self.perfect = math.sqrt(unexplained) <= rounding
        self._unexplained = 0.0 if self.perfect else unexplained
        self.sse = self._unexplained * self._scaling.unit**2
        self.error_length = math.sqrt(self._unexplained) * self._scaling.unit
        """‖e‖, which is in range even where E = ‖e‖² underflows."""
        self.sst = self._total * self._scaling.unit**2
        self.r_squared = explained / (explained + self._unexplained) if self._total else None

    def weighted(self, values: Floats) -> Floats:
        """√w·values, for a vector of shape (N,) or several of shape (T, N): where the fit is a projection."""
        return values if self._root is None else values * self._root

    def unweighted(self, values: Floats) -> Floats:
        """The inverse of `weighted`."""
        return values if self._root is None else values / self._root

    def _rounding(self, coordinates: Floats) -> float:
        """How long e can be from rounding alone: of the arithmetic, and of y and x as they were stored."""
        length = math.sqrt(self._total)
        count = self.n if self.precisions is None else float(self.precisions.sum())
        of_y = math.sqrt(count) * self._scaling.magnitude / self._scaling.unit
        stored = EPSILON * (of_y + self._basis.sensitivity(coordinates))
        if self.has_intercept:
            return 32 * EPSILON * length + min(stored, _LARGEST_ROUNDING * length)
        # Uncentred, y can be far longer than its spread, so the allowance for arithmetic has to be tight.
        spread = math.sqrt(count) * float(self.unweighted(self._errors).std()) if self.n else 0.0
        worked = spread + EPSILON * length if self._is_line else length * min(1, self.rank**2 / 16)
        return 32 * EPSILON * worked + min(stored, _LARGEST_ROUNDING * spread)

    @cached_property
    def residuals(self) -> Floats:
        return np.zeros(self.n) if self.perfect else self.unweighted(self._errors) * self._scaling.unit

    @cached_property
    def fitted(self) -> Floats:
        return self.y - self.residuals

    @cached_property
    def coefficients(self) -> Floats | None:
        """β in the user's units, intercept first; None if not unique, or beyond the range of a float."""
        if not self.unique:
            return None
        with _quiet():
            scaled = self._basis.to_terms @ self._coordinates
            rounding = 2 * EPSILON * self._unit_errors * math.sqrt(self._total)
            values = scaled * self._scaling.unit
            underflows = ((np.abs(scaled) > rounding) & (np.abs(values) < _TINY)).any()
            rounding *= self._scaling.unit
        if self.has_intercept:
            values[0] += self._scaling.centre
            rounding[0] += 2 * EPSILON * abs(self._scaling.centre)
        if underflows or _finite(values) is None:
            return None
        # y = 2x has the intercept 0, not 4e-16.
        values[np.abs(values) <= rounding] = 0.0
        return values

    @cached_property
    def line(self) -> tuple[float, float] | None:
        """Slope and intercept, if the model is one straight line."""
        if not self._is_line or self.coefficients is None:
            return None
        return float(self.coefficients[-1]), float(self.coefficients[0]) if self.has_intercept else 0.0

    @cached_property
    def dof(self) -> float:
        """Residual degrees of freedom: N − rank, and in general the trace of (I − H)²."""
        return self.n - self.rank + (float(((1 - self.shrink) ** 2).sum()) if self.ridge else 0)

    @cached_property
    def residual_sd(self) -> float | None:
        return math.sqrt(self._unexplained / self.dof) * self._scaling.unit if self.dof > 0 else None

    @cached_property
    def _unit_errors(self) -> Floats:
        with _quiet():
            return np.hypot.reduce(self._basis.to_terms * self.shrink, axis=1, initial=0.0)

    @cached_property
    def std_errors(self) -> Floats | None:
        if self.coefficients is None or self.residual_sd is None:
            return None
        with _quiet():
            return _finite(self._unit_errors * self.residual_sd)

    @cached_property
    def covariance(self) -> Floats | None:
        """s²(XᵀX)⁻¹; under ridge, the covariance of the shrunken estimates. None if out of range."""
        if self.coefficients is None or self.residual_sd is None:
            return None
        with _quiet():
            root = self._basis.to_terms * (self.shrink * self.residual_sd)
            covariance = root @ root.T
        return None if (root.any(axis=1) & (covariance.diagonal() < _TINY)).any() else _finite(covariance)

    @cached_property
    def t_values(self) -> Floats | None:
        """β over its standard errors; None also for a perfect fit, and under ridge, which is biased."""
        if self.coefficients is None or self.std_errors is None or self.ridge:
            return None
        with _quiet():
            return _finite(self.coefficients / self.std_errors)

    @cached_property
    def p_values(self) -> Floats | None:
        """The two-sided p of each coefficient, from Student's t."""
        if self.t_values is None:
            return None
        return np.array([two_sided_p(t, self.dof) for t in self.t_values.tolist()])

    @cached_property
    def leverage(self) -> Floats:
        """The diagonal of H."""
        leverage = np.einsum("ij,ij,j->i", self.q, self.q, self.shrink)
        leverage[leverage > FULL_LEVERAGE] = 1.0
        return leverage

    @cached_property
    def cooks_distance(self) -> Floats:
        """eᵢ²Hᵢᵢ / (trace(H)·s²·(1 − Hᵢᵢ)²); NaN where Hᵢᵢ = 1, and everywhere if s is 0 or undefined."""
        if not self.residual_sd or not self.rank:
            return np.full(self.n, np.nan)
        free = np.where(self.leverage < 1, 1 - self.leverage, np.nan)
        errors = self.weighted(self.residuals)
        return (errors / self.residual_sd / free) ** 2 * self.leverage / self.shrink.sum()

    @property
    def to_terms(self) -> Floats:
        """Each column of q as coefficients of the terms, shape (terms, rank); may overflow."""
        with _quiet():
            return self._basis.to_terms

    @cached_property
    def coordinates(self) -> Floats:
        """h on the columns of q, shape (rank,). With an intercept the first is that of the mean of y."""
        values = self._coordinates * self._scaling.unit
        if self.has_intercept and self.n:
            values[0] += self._scaling.centre * float(self.weighted(self.q[:, 0]).sum())
        return values

    def hat_row(self, i: int) -> Floats:
        """Row i of the H for which h = Hy. With weights it is not symmetric."""
        row = self.q @ (self.shrink * self.q[i])
        return row if self._root is None else row * (self._root / self._root[i])

    def predict(self, x: ArrayLike) -> Floats:
        """The fit at M new x, given as (M,) or (M, p). Far out, a high degree can overflow."""
        with _quiet():
            return self.basis_at(x) @ self._coordinates * self._scaling.unit + self._scaling.centre

    def weights(self, x0: ArrayLike) -> Floats:
        """l(x₀), shape (M, N): the prediction at x₀ is l(x₀)ᵀy."""
        with _quiet():
            return self.weighted((self.basis_at(x0) * self.shrink) @ self.q.T)

    def unit_variance(self, x0: ArrayLike) -> Floats:
        """‖l(x₀)‖², or Σlᵢ²/wᵢ, shape (M,): the variance of the prediction when σ = 1."""
        with _quiet():
            return self.basis_at(x0) ** 2 @ self.shrink**2

    def half_widths(self, x0: ArrayLike, of_new_point: bool) -> Floats:
        """t·s·√(‖l(x₀)‖²) for the mean at x₀, and t·s·√(1 + ‖l(x₀)‖²) for a new point of weight 1.

        s must be defined.
        """
        assert self.residual_sd is not None
        with _quiet():
            return critical_t(self.dof) * self.residual_sd * np.sqrt(self.unit_variance(x0) + of_new_point)

    def refit(self, ys: ArrayLike) -> Floats | None:
        """The coefficients for other y at the same x, one y to a row: (T, N) -> (T, terms)."""
        if self.coefficients is None:
            return None
        with _quiet():
            along = self.weighted(np.asarray(ys, dtype=float)) @ self.q
            return _finite((along * self.shrink) @ self._basis.to_terms.T)

    def basis_at(self, x: ArrayLike) -> Floats:
        """The columns of q, without their factor √w, continued to M new x: shape (M, rank)."""
        x = np.asarray(x, dtype=float)
        x = x.reshape(-1, 1) if x.ndim < 2 and self._inputs == 1 else np.atleast_2d(x)
        if x.shape[1:] != (self._inputs,):
            raise InputError(f"New x must have the shape (M, {self._inputs}), not {x.shape}")
        with _quiet():
            return self._basis.at(x)


def least_squares(
    x: ArrayLike,
    y: ArrayLike,
    *,
    degree: int = 1,
    intercept: bool = True,
    rbf_width: float | None = None,
    ridge: float = 0.0,
    x_names: Sequence[str] | None = None,
    levels: Sequence[Mapping[float, str] | None] = (),
    lines: Lines = "one",
    weights: Floats | None = None,
) -> Fit:
    """Minimise Σwᵢ(yᵢ − xᵢᵀβ)² + ridge·‖standardised β‖² for finite x, of shape (N,) or (N, p), and y.

    X holds the powers of x up to `degree`, or the p columns, or with `rbf_width` (a fraction of the range
    of x) Gaussian bumps. No data are too few or too degenerate: see `Fit.rank` and `Fit.unique`.

    `levels` names the values of each column of x that holds categories. Unless `lines` is "one", the last
    column is the group. Weights must be above 0.
    """
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if x.ndim == 1:
        x = x[:, None]
    inputs = x.shape[1]
    names = tuple(x_names or (["x"] if inputs == 1 else [f"x{k + 1}" for k in range(inputs)]))
    predictors = inputs - (lines != "one")
    check_model(len(x), predictors, degree=degree, intercept=intercept, rbf_width=rbf_width, ridge=ridge)
    if any(each is not None for each in levels):
        if levels[0] is not None and (degree > 1 or rbf_width is not None):
            raise InputError(f"A curve takes an x of numbers, but {names[0]} holds text")
        check_size(len(x), count_terms(levels, degree if rbf_width is None else RBF_CENTRES, lines))
        layout = Terms([*map(Input, names, levels)], degree, intercept, rbf_width, lines)
    else:
        layout = _plain_terms(names, degree, intercept, rbf_width)
    with _quiet():
        basis = _basis(x, layout, ridge)
        if weights is not None:
            basis = bases.WeightedBasis(basis, np.sqrt(weights), intercept)
    return Fit(basis, x, y, layout, ridge, weights)


@lru_cache(maxsize=32)
def _plain_terms(names: tuple[str, ...], degree: int, intercept: bool, rbf_width: float | None) -> Terms:
    return Terms([*map(Input, names)], degree, intercept, rbf_width, "one")


def _basis(x: Floats, layout: Terms, ridge: float) -> Basis:
    degree, intercept = layout.degree, layout.intercept
    if not layout.blocks:
        return bases.PolynomialBasis(x[:, 0], 0, intercept)
    if not (ridge or layout.has_levels) and layout.rbf_width is None and x.shape[1] == 1:
        return bases.PolynomialBasis(x[:, 0], degree, intercept)
    return bases.SingularBasis(x, features_of(x, layout), intercept, ridge)


def features_of(x: Floats, layout: Terms) -> bases.Features:
    """What ridge standardises and penalises, for a model that is fitted at these inputs."""
    if layout.has_levels:
        return LevelFeatures(layout, x)
    if layout.rbf_width is not None:
        return bases.Gaussians(x[:, 0], layout.rbf_width)
    return bases.Features() if x.shape[1] > 1 else bases.Powers(x[:, 0], layout.degree, layout.intercept)


def check_model(
    rows: int, inputs: int, *, degree: int, intercept: bool, rbf_width: float | None, ridge: float
) -> None:
    """Raise InputError for a model that makes no sense, or is too large for this many rows."""
    if not isinstance(degree, int | np.integer) or degree < 0:
        raise InputError(f"The degree must be a whole number from 0 up, not {degree!r}")
    if not 0 <= ridge < math.inf:
        raise InputError(f"The ridge penalty must be 0 or more, not {ridge}")
    if rbf_width is not None and not 0 < rbf_width < math.inf:
        raise InputError(f"The width of radial basis functions must be above 0, not {rbf_width}")
    if inputs > 1 and (degree > 1 or rbf_width is not None):
        model = "A degree above 1" if rbf_width is None else "A radial basis"
        raise InputError(f"{model} takes one x, but {inputs} are chosen")
    check_size(rows, intercept + (degree * inputs if rbf_width is None else RBF_CENTRES))


def most_terms(rows: int) -> int:
    return min(MAX_TERMS, MAX_CELLS // max(rows, 1), math.isqrt(MAX_WORK // max(rows, 1)))


def check_size(rows: int, terms: int) -> None:
    """Raise InputError for more terms than can be fitted to this many rows."""
    if terms > (most := most_terms(rows)):
        raise InputError(f"The model has {terms:,} terms; with {rows:,} rows the limit is {most:,}")
