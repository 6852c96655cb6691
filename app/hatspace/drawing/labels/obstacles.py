"""What labels should not cover, and what covering it costs."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.maths.arrays import Floats

DATUM, STROKE, FAINT = 30.0, 2.0, 0.6
"""The costs of covering a data point, a sample of a line, and a sample of a faint line."""
CLEARANCE = 10


class Obstacles:
    """Places that labels should not cover, each with a cost, sorted from left to right."""

    def __init__(self, groups: Sequence[tuple[Floats, float]]) -> None:
        xy = np.concatenate([np.empty((0, 2)), *(places for places, _ in groups)])
        order = xy[:, 0].argsort()
        self._x, self._y = xy[order, 0].tolist(), xy[order, 1]
        self._costs = np.repeat([cost for _, cost in groups], [len(places) for places, _ in groups] or 0)[
            order
        ]

    def under(self, left: float, top: float, right: float, bottom: float) -> float:
        """The cost of covering this box."""
        part = slice(bisect(self._x, left - CLEARANCE), bisect(self._x, right + CLEARANCE))
        return float(self._costs[part] @ (abs(self._y[part] - (top + bottom) / 2) < (bottom - top) / 2 + 8))


def shared_area(boxes: Sequence[Rect], left: float, top: float, right: float, bottom: float) -> float:
    """The area that a box shares with these."""
    area = 0.0
    for box in boxes:
        if top < box[3] and box[1] < bottom and left < box[2] and box[0] < right:
            area += (min(right, box[2]) - max(left, box[0])) * (min(bottom, box[3]) - max(top, box[1]))
    return area
