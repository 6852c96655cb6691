"""Each coefficient that the data determine, with its test, also where others are not unique."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.design import Design
from hatspace.maths.distributions import ALPHA, critical_t, two_sided_p
from hatspace.maths.fit import Fit
from hatspace.maths.inference import confidence_intervals

_ROUNDING = 1e-8
_WORST_CONDITION = 1e6
"""Past it, rounding could hide that a term is part of a dependence."""


class Estimate(NamedTuple):
    """One coefficient. Whatever is undefined is None."""

    coefficient: float
    std_error: float | None
    t_value: float | None
    p_value: float | None
    conf_int: list[float] | None


@lru_cache(maxsize=2)
def estimates(fit: Fit, alpha: float = ALPHA) -> dict[int, Estimate]:
    """The estimable coefficients, by the places of their terms."""
    if fit.unique:
        if fit.coefficients is None:
            return {}
        arrays = fit.std_errors, fit.t_values, fit.p_values, confidence_intervals(fit, alpha)
        others = ([None] * len(fit.terms) if each is None else each.tolist() for each in arrays)
        return dict(enumerate(map(Estimate, fit.coefficients.tolist(), *others)))
    if not fit.rank:
        return {}
    with np.errstate(all="ignore"):
        return {k: _estimate(fit, k, alpha) for k in np.flatnonzero(_is_estimable(fit)).tolist()}


def _lengths(rows: Floats) -> Floats:
    return np.hypot.reduce(rows, axis=1, initial=0.0)


def _is_estimable(fit: Fit) -> Flags:
    """Whether βⱼ is the same in every solution: whether one solution, given Xβ as y, returns βⱼ for any β."""
    columns = fit.weighted(Design.of(fit).matrix.T)
    lengths = _lengths(columns)
    inverse = fit.to_terms * lengths[:, None]
    returned = inverse @ (columns @ fit.q / np.where(lengths > 0, lengths, 1.0)[:, None]).T
    is_returned = np.abs(returned - np.eye(len(lengths))).max(axis=1) < _ROUNDING
    return is_returned & (_lengths(inverse) < _WORST_CONDITION)


def _estimate(fit: Fit, place: int, alpha: float) -> Estimate:
    row = fit.to_terms[place]
    value, length = float(row @ fit.coordinates), float(_lengths(row[None])[0])
    if abs(value) < 1e-14 * length * float(np.abs(fit.coordinates).max()):
        value = 0.0  # and not its rounding
    if fit.residual_sd is None:
        return Estimate(value, None, None, None, None)
    error = length * fit.residual_sd
    half, t = critical_t(fit.dof, alpha) * error, value / error if error else None
    return Estimate(
        value, error, t, None if t is None else two_sided_p(t, fit.dof), [value - half, value + half]
    )
