"""Data points as marks: their size, and their count where they coincide."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.marks import Points
from hatspace.maths.arrays import Floats, Ints

COUNTED_UP_TO = 5000
"""The most distinct places that are drawn one by one. More are painted as a density."""

_SMALLEST_TIED, _LARGEST = 10.0, 64.0
_SAMPLED = 600


def point_size(n: int) -> float:
    """The diameter of a point among n."""
    return max(7.0, 22 * min(1.0, 30 / max(n, 1)) ** 0.26)


def with_counts(xy: Floats, among: int = 0) -> Points:
    """The mark for data points, in which coincident ones are one whose area shows their count.

    `among` is the number of all the points, if these are only some of them.
    """
    tied = _ties(xy) if len(xy) > 1 else None
    if tied is None:
        return Points(xy, "data", point_size(among or len(xy)), rim=(among or len(xy)) <= 400)
    places, counts = tied
    size, heaviest = point_size(max(among - len(xy), 0) + len(places)), int(counts.max())
    if len(places) <= 8:
        return Points(places, "data", np.minimum(size * np.sqrt(counts), _LARGEST))
    # With many ties the single points shrink, to leave the heaviest room to grow.
    unit = min(size, 2 * size / math.sqrt(heaviest))
    if unit < _SMALLEST_TIED:
        # Its second nearest neighbour, since the nearest may be a point that is being dragged past.
        room = np.partition(np.hypot(*(places - places[counts.argmax()]).T), 2)[2]
        largest = min(max(room, 1.5 * _SMALLEST_TIED), _LARGEST)
        unit = min(_SMALLEST_TIED, largest / math.sqrt(heaviest))
    return Points(places, "data", np.maximum(unit * np.sqrt(counts), min(size, _SMALLEST_TIED)))


def _ties(xy: Floats) -> tuple[Floats, Ints] | None:
    """The distinct places and their counts; None if there are no ties, or too many places to draw."""
    if len(xy) <= COUNTED_UP_TO:
        places, counts = np.unique(xy.view(complex).ravel(), return_counts=True)
        return (places.view(float).reshape(-1, 2), counts) if len(places) < len(xy) else None
    sample = np.sort(_keys(xy.take(_sampled_rows(len(xy)), axis=0)))
    # Ties in a small sample tell cheaply whether the places can be few.
    if np.count_nonzero(sample[1:] == sample[:-1]) < _SAMPLED**2 / COUNTED_UP_TO / 4:
        return None
    keys, counts = np.unique(_keys(xy), return_counts=True)
    if len(keys) > COUNTED_UP_TO:
        return None
    return keys.view(np.float32).reshape(-1, 2).astype(float), counts


def _keys(xy: Floats) -> NDArray[np.int64]:
    """A whole number for each place, since those sort many times as fast as pairs."""
    with np.errstate(over="ignore"):
        return xy.astype(np.float32, order="C").view(np.int64).ravel()


@lru_cache(maxsize=2)
def _sampled_rows(n: int) -> Ints:
    return np.random.default_rng(0).choice(n, _SAMPLED, replace=False)
