"""Cleveland's lowess: the smooth trend that R draws through a plot of residuals."""

import numpy as np

from hatspace.maths.arrays import Floats, Ints

_SHARE, _ROBUST_ROUNDS = 2 / 3, 3
_EXACT_UP_TO, _KNOTS = 48, 14
_MOST_POINTS = 3000


def lowess(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Rising x and the trend there, from at least three finite points. It is empty if all x are equal.

    Each value is that of a line fitted to the nearest two thirds of the points, with tricube weights. Three
    more rounds weigh outliers down. Of many x only some are fitted, and of very many points a sample is used.
    """
    low, high = x.argmin(), x.argmax()
    start, width = x[low], x[high] - x[low]
    if not width > 1e-12 * abs(start):
        return np.empty(0), np.empty(0)
    if len(x) > _MOST_POINTS:
        sample = np.append(_spread_rows(len(x)), (low, high))
        x, y = x[sample], y[sample]
    order = x.argsort()
    x, y = (x[order] - start) / width, y[order]
    knots = _knots(x)
    kernel = _tricube(x, knots)
    moments, trust = np.array([np.ones(len(x)), x, x * x, y, x * y]), np.ones(len(x))
    trend, negligible = np.interp(knots, x, y), 1e-7 * np.abs(y).mean()
    for _ in range(1 + _ROBUST_ROUNDS):
        trend = _local_lines((moments * trust) @ kernel.T, knots, trend)
        errors = np.abs(y - np.interp(x, knots, trend))
        ordered = np.sort(errors)
        six_medians = 3 * (ordered[len(x) // 2] + ordered[(len(x) - 1) // 2])
        if six_medians <= negligible:
            break
        trust = np.maximum(1 - (errors / six_medians) ** 2, 0) ** 2
    return start + width * knots, trend


def _spread_rows(n: int) -> Ints:
    """Rows in steps of the golden ratio, which no period in the table's order can keep pace with."""
    return (np.arange(_MOST_POINTS) * 0.6180339887498949 % 1 * n).astype(np.intp)


def _knots(x: Floats) -> Floats:
    """The sorted x from 0 to 1 at which lines are fitted: evenly spread in rank, and evenly in value."""
    if len(x) > _EXACT_UP_TO:
        steps = np.arange(_KNOTS + 1) / _KNOTS
        x = x[np.sort(np.append((steps * (len(x) - 1)).astype(np.intp), x.searchsorted(steps)))]
    return x[np.append(True, x[1:] - x[:-1] > 1e-9)]


def _tricube(x: Floats, knots: Floats) -> Floats:
    """The weight of each sorted x at each knot, shape (knots, N)."""
    near = max(2, int(_SHARE * len(x) + 1e-7))
    first, last = x[: len(x) - near + 1], x[near - 1 :]
    reach = np.maximum(knots[:, None] - first, last - knots[:, None]).min(axis=1)
    distances = np.abs(x - knots[:, None]) / np.maximum(reach, 1e-6)[:, None]
    weights: Floats = np.maximum(1 - distances * distances * distances, 0)
    return weights * weights * weights


def _local_lines(sums: Floats, knots: Floats, otherwise: Floats) -> Floats:
    """Each knot's line there, from its weighted sums of 1, x, x², y and xy. Bunched x give a level line."""
    x, xx, y, xy = sums[1:] / np.maximum(sums[0], 1e-12)
    variance = xx - x * x
    slope = (xy - x * y) / np.where(variance > 1e-6, variance, np.inf)
    return np.where(sums[0] > 1e-12, y + slope * (knots - x), otherwise)
