"""The mark for the lines through every pair of points."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hatspace.maths.arrays import Floats, Ints

SAMPLED_ABOVE = 3000
"""Beyond this many points, only the lines among a fixed, seeded sample of them are drawn."""


@dataclass(frozen=True, eq=False)
class PairLines:
    """Coincident points give no line, and points with equal x a vertical one."""

    points: Floats
    """(N, 2) in layout units, y down. They may lie far outside `rect`."""
    rect: tuple[float, float, float, float]
    """Left, top, right, bottom: the lines are clipped to it."""
    weighted: float = 0.0
    """0 to 1: a blend from equal ink to ink by the weight (xi − xj)²."""
    collapse: float = 0.0
    """0 to 1: each slope and intercept moves to its weighted mean, and vertical lines fade out."""
    lit: tuple[int, ...] = ()
    """The points whose lines are highlighted."""
    moving: int | None = None
    """The point that is being dragged."""
    opacity: float = 1.0

    def anchors(self, indices: Ints) -> Floats:
        """Where the lines of these points cross.

        Moving every slope and intercept part of the way to its weighted mean is the same as moving every
        point that part of the way to the least-squares line, so collapsed lines are still pairwise lines.
        """
        anchors = self.points.take(indices, axis=0).astype(float)
        if self.collapse and len(anchors):
            x, y = self.points.T
            run = x - x[0]
            mean_run, mean_y = run.mean(), y.mean()
            if (spread := run @ run / len(run) - mean_run**2) > 0:
                slope = (run @ y / len(run) - mean_run * mean_y) / spread
                fitted = mean_y + slope * (anchors[:, 0] - x[0] - mean_run)
                anchors[:, 1] = (1 - self.collapse) * anchors[:, 1] + self.collapse * fitted
        return anchors


def lines_drawn(n: int) -> int:
    """How many of the pairs of `n` points are drawn."""
    n = min(n, SAMPLED_ABOVE)
    return n * (n - 1) // 2


@lru_cache(maxsize=4)
def points_drawn(n: int) -> Ints:
    """The indices of the points whose pairs are drawn."""
    if n <= SAMPLED_ABOVE:
        return np.arange(n)
    return np.sort(np.random.default_rng(0).choice(n, SAMPLED_ABOVE, replace=False))
