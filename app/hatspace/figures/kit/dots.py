"""Data points as marks: their size, their count where they coincide, and what singles one out."""

import math

import numpy as np

from hatspace.figures.kit.marks import Points
from hatspace.maths.arrays import Floats

COUNTED_UP_TO = 5000


def point_size(n: int) -> float:
    return max(7.0, 22 * min(1.0, 30 / max(n, 1)) ** 0.26)


def with_counts(xy: Floats) -> Points:
    """Coincident points become one, whose area shows how many they are."""
    if 1 < len(xy) <= COUNTED_UP_TO:
        places, counts = np.unique(xy.view(complex).ravel(), return_counts=True)
        if len(places) < len(xy):
            size = point_size(len(places))
            # With many ties the single points shrink, to leave the heaviest room to grow.
            size = max(7.0, min(size, 2 * size / math.sqrt(counts.max()))) if len(places) > 8 else size
            return Points(places.view(float).reshape(-1, 2), "data", np.minimum(size * np.sqrt(counts), 64))
    return Points(xy, "data", point_size(len(xy)), rim=len(xy) <= 400)


def rings(xy: Floats, sizes: float | Floats) -> Points:
    """Round selected points."""
    return Points(xy, "ink", sizes + 16, "ring")


def halo(at: Floats, size: float) -> Points:
    """Under the point in hand."""
    return Points(at[None], "data", size + 34, opacity=0.22, rim=False)
