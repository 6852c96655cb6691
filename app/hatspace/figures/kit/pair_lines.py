"""The mark for the lines through every pair of points."""

from dataclasses import dataclass

from hatspace.maths.arrays import Floats

SAMPLED_ABOVE = 3000
"""Beyond this many points a fixed, seeded sample of the lines is drawn."""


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


def lines_drawn(n: int) -> int:
    """How many of the pairs of `n` points are drawn."""
    n = min(n, SAMPLED_ABOVE)
    return n * (n - 1) // 2
