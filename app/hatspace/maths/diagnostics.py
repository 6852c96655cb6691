"""How far a fit depends on single points, and its coefficients on each other."""

import math

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit

_NEAREST_TO_LIMIT = 0.98


def residual_variances(fit: Fit) -> Floats:
    """Var(√wᵢ·eᵢ)/σ², which is 1 − Hᵢᵢ, and the diagonal of (I − H)² under ridge. NaN in place of 0."""
    variances = _freedom(fit)
    if fit.ridge:
        variances = variances - fit.q**2 @ (fit.shrink * (1 - fit.shrink))
    return np.where(variances > 0, variances, np.nan)


def studentized_residuals(fit: Fit) -> Floats:
    """Each residual over its own estimated sd: √wᵢ·eᵢ/(s·√(1 − Hᵢᵢ)) for least squares.

    NaN where Hᵢᵢ = 1, and everywhere if s is 0 or undefined.
    """
    if not fit.residual_sd:
        return np.full(fit.n, np.nan)
    return fit.weighted(fit.residuals) / fit.residual_sd / np.sqrt(residual_variances(fit))


def rise_to_studentized(fit: Fit, index: int, wanted: float) -> float:
    """What must be added to one y for its studentized residual r to be as wanted, in a fit with no penalty.

    With u = √wᵢ·eᵢ/√(1 − Hᵢᵢ), the cost is u² more than without the point, and r² = dof·u²/cost. So |r| stays
    below √dof, and the wanted value is kept short of that. 0 if the other points are fitted perfectly.
    """
    now, limit = float(studentized_residuals(fit)[index]), math.sqrt(fit.dof)
    if not (fit.residual_sd and abs(now) < limit * (1 - 1e-9)):
        return 0.0
    most = max(abs(now), _NEAREST_TO_LIMIT * limit)
    wanted = min(max(wanted, -most), most)
    u = wanted * math.sqrt((fit.dof - now**2) / (fit.dof - wanted**2))
    weight = 1.0 if fit.precisions is None else float(fit.precisions[index])
    return (u - now) * fit.residual_sd / math.sqrt(weight * (1 - float(fit.leverage[index])))


def cook_contour(distance: float, rank: int, leverage: Floats) -> Floats:
    """The |r| at which a point of each leverage has this Cook's distance, D = r²·Hᵢᵢ/(rank·(1 − Hᵢᵢ))."""
    return np.sqrt(distance * rank * (1 - leverage) / leverage)


def deleted_residuals(fit: Fit) -> Floats:
    """eᵢ/(1 − Hᵢᵢ), the error in predicting each point from the others; NaN where Hᵢᵢ = 1."""
    return fit.residuals / _freedom(fit)


def press_length(fit: Fit) -> float | None:
    """√PRESS, which is in range where PRESS underflows. None without points, or if one has leverage 1."""
    errors = fit.weighted(deleted_residuals(fit))
    return float(np.hypot.reduce(errors, initial=0.0)) if fit.n and not np.isnan(errors).any() else None


def _freedom(fit: Fit) -> Floats:
    return np.where(fit.leverage < 1, 1 - fit.leverage, np.nan)


def variance_inflation(fit: Fit) -> Floats | None:
    """1/sin²φ for each term but the intercept, with φ between its column and the span of the others.

    The columns are centred if the model has an intercept. None if they are dependent, or out of range.
    """
    if fit.rank < len(fit.terms) or fit.coefficients is None:
        return None
    # Row j has the length 1/‖what is left of xⱼ‖, and column j of the inverse the length ‖xⱼ‖.
    first = int(fit.has_intercept)
    rows = fit.to_terms[first:, first:]
    with np.errstate(all="ignore"):
        rows = rows / np.hypot.reduce(rows, axis=1, keepdims=True, initial=0.0)
        try:
            factors = (np.linalg.inv(rows) ** 2).sum(axis=0)
        except np.linalg.LinAlgError:
            return None
    return np.maximum(factors, 1.0) if np.isfinite(factors).all() else None
