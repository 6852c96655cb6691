"""A smooth line from the places that a pointer reports, which are on whole pixels and unevenly spaced."""

import numpy as np

from hatspace.lesson.annotations import MAX_STROKE_POINTS
from hatspace.maths.arrays import Floats

_STEP = 3.0
_WEIGHTS = np.array([1, 4, 6, 4, 1]) / 16
_TOLERANCE = 0.15


def smoothed(xy: Floats) -> Floats:
    """Evenly spaced points on a cubic through (K, 2) places, none of which is the same as the one before."""
    if len(xy) < 3:
        return xy
    reached = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(xy, axis=0).T))])
    wanted = np.linspace(0, reached[-1], min(MAX_STROKE_POINTS, int(reached[-1] / _STEP) + 3))
    index = np.minimum(np.searchsorted(reached, wanted, "right") - 1, len(xy) - 2)
    length = np.diff(reached)[index, None]
    t, slopes = (wanted - reached[index])[:, None] / length, np.gradient(xy, reached, axis=0)
    start, step = xy[index], xy[index + 1] - xy[index]
    bends = (1 - t) * (length * slopes[index] - step) - t * (length * slopes[index + 1] - step)
    even = start + t * step + t * (1 - t) * bends
    # Mirrored through its ends, which so stay where they are.
    padded = np.pad(even, ((2, 2), (0, 0)), "reflect", reflect_type="odd")
    return np.stack([np.convolve(column, _WEIGHTS, "valid") for column in padded.T], axis=1)


def thinned(xy: Floats) -> Floats:
    """The points without those that make no difference to the line (Ramer-Douglas-Peucker)."""
    keep, spans = np.ones(len(xy), bool), [(0, len(xy) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        chord = np.linspace(xy[first], xy[last], last - first + 1)
        errors = np.hypot(*(xy[first : last + 1] - chord).T)
        if errors.max() <= _TOLERANCE:
            keep[first + 1 : last] = False
        else:
            worst = first + int(errors.argmax())
            spans += [(first, worst), (worst, last)]
    return xy[keep]
