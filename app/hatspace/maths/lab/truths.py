"""The true functions, each on [0, 1]."""

import numpy as np

from hatspace.maths.arrays import Floats

DEFAULT_KNOTS = (-0.6, 0.5, 0.9, 0.1, -0.5, 0.2, 0.8)

_FORMULAS = {
    "line": lambda x: 2 * x - 1,
    "sine": lambda x: np.sin(2 * np.pi * x),
    "dip": lambda x: 1 - 2 * (x - 0.5) ** 2 - 2 * np.exp(-0.5 * ((x - 0.5) / 0.08) ** 2),
    "step": lambda x: np.where(x < 0.5, -1.0, 1.0),
}
TRUTHS = (*_FORMULAS, "knots")


def true_values(truth: str, knots: tuple[float, ...], x: Floats) -> Floats:
    return _natural_spline(np.array(knots, dtype=float), x) if truth == "knots" else _FORMULAS[truth](x)


def _natural_spline(heights: Floats, x: Floats) -> Floats:
    """The natural cubic spline through evenly spaced knots. scipy's import would stall the first drag."""
    inner = len(heights) - 2
    bends = np.zeros(len(heights))
    band = 4 * np.eye(inner) + np.eye(inner, k=1) + np.eye(inner, k=-1)
    bends[1:-1] = np.linalg.solve(band, np.diff(heights, 2))
    position = x * (inner + 1)
    left = np.clip(position.astype(np.intp), 0, inner)
    after = position - left
    before = 1 - after
    return before * (heights[left] + (before**2 - 1) * bends[left]) + after * (
        heights[left + 1] + (after**2 - 1) * bends[left + 1]
    )
