"""Hatspace: least squares, live.

Each function imports what it needs when called, so that importing the package loads neither Qt nor numpy.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hatspace.errors import InputError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from hatspace.lesson.summary import Summary

__all__ = ["InputError", "fit"]


def fit(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    intercept: bool = True,
    *,
    rbf_width: float | None = None,
    ridge: float = 0.0,
) -> Summary:
    """The least-squares fit of y on x, which are lists, arrays or pandas columns.

    For several predictors x is a DataFrame or has shape (N, p). Rows with a missing value are left out and
    counted. The result prints as a table, and has `coefficients` (intercept first), `std_errors`,
    `t_values`, `p_values`, `r_squared`, `fitted`, `residuals`, `leverage`, `predict(x)` and more; whatever
    the data leave undefined is None.
    """
    from hatspace.lesson.from_arrays import data_from
    from hatspace.lesson.summary import Summary

    return Summary(data_from(x, y), degree=degree, intercept=intercept, rbf_width=rbf_width, ridge=ridge)
