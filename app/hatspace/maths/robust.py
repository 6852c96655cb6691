"""Robust lines: Theil-Sen and least absolute deviations. Each needs at least two distinct x."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.basis import EPSILON

ALL_PAIRS_UP_TO = 1000
SAMPLED_PAIRS = 200_000


class RobustLine(NamedTuple):
    """A robust line. It is not `unique` where another has the same error."""

    slope: float
    intercept: float
    unique: bool = True


def theil_sen(x: Floats, y: Floats) -> RobustLine | None:
    """The median of the pairwise slopes, and the median intercept for that slope.

    Beyond `ALL_PAIRS_UP_TO` points the median is of a fixed sample of pairs. None if no pair has a slope.
    """
    runs, rises = _differences(x), _differences(y)
    if not runs.all():
        runs, rises = runs[runs != 0], rises[runs != 0]
    if not len(runs):
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        slope = _median(np.divide(rises, runs, out=rises))
        intercept = _median(y - slope * x)
    return RobustLine(slope, intercept) if np.isfinite([slope, intercept]).all() else None


def _differences(values: Floats) -> Floats:
    """The difference within each pair. Taken cyclically, each point is paired with the next N/2."""
    n = len(values)
    if n > ALL_PAIRS_UP_TO:
        first, second = _sampled_pairs(n)
        return values.take(second) - values.take(first)
    turned = sliding_window_view(np.tile(values, 2), n)[1 : n // 2 + 1]
    return (turned - values).ravel()[: n * (n - 1) // 2]


@lru_cache(maxsize=1)
def _sampled_pairs(n: int) -> Ints:
    return np.random.default_rng(0).integers(n, size=(2, SAMPLED_PAIRS))


def _median(values: Floats) -> float:
    """The median, by one partition where np.median makes three. It reorders the values."""
    half = len(values) // 2
    values.partition(half)
    return float(values[half] if len(values) % 2 else (values[half] + values[:half].max()) / 2)


def least_absolute(x: Floats, y: Floats) -> RobustLine | None:
    """The line of least Σ|y − m·x − C|, exactly. None if all x are equal.

    Some best line passes through two points. So: turn the line about one point until it is best, which
    brings it to a second; go on from the point on it where turning lowers the error fastest, until none does.
    """
    if not len(x) or not (reach := float(np.ptp(x))):
        return None
    pivot = int(np.argmin(np.abs(x - x.mean()) / reach + np.abs(y - y.mean()) / (np.ptp(y) or 1)))
    best: RobustLine | None = None
    least = np.inf
    while True:
        runs, rises = x - x[pivot], y - y[pivot]
        with np.errstate(over="ignore", invalid="ignore"):
            slope = _weighted_median(rises[runs != 0] / runs[runs != 0], np.abs(runs[runs != 0]))
            errors = rises - slope * runs
        if not (total := float(np.abs(errors).sum())) < least:
            return best
        rounding = 8 * EPSILON * (np.abs(y).max() + abs(slope) * np.abs(x).max())
        on_line = np.flatnonzero(np.abs(errors) <= rounding)
        signs = np.sign(errors)
        signs[on_line] = 0
        costs = _turning_costs(runs, signs, on_line) / reach
        least, cheapest = total, float(costs.min())
        best = RobustLine(slope, float(y[pivot] - slope * x[pivot]), cheapest > 1e-9)
        if cheapest >= 0:
            return best
        pivot = int(on_line[costs.argmin()])


def _weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    running = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(running, running[-1] / 2)]])


def _turning_costs(x: Floats, signs: Floats, on_line: Ints) -> Floats:
    """For each point on the line: how fast the error changes as the line turns about it the better way."""
    places = x[on_line]
    order = np.argsort(places)
    running, rank = np.cumsum(places[order]), np.arange(1, len(order) + 1)
    leaving = np.empty(len(order))
    leaving[order] = (2 * rank - len(order)) * places[order] + running[-1] - 2 * running
    return leaving - np.abs(signs @ x - signs.sum() * places)
