"""What labels should not cover, and what covering it costs."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.geometry import Point, Rect
from hatspace.maths.arrays import Floats

DATUM, STROKE, FAINT = 160.0, 2.0, 0.6
"""The costs of covering a data point, a sample of a line, and a sample of a faint line."""
RIVAL = 30.0
"""The cost of standing nearer to another point than to what is named."""
CLEARANCE = 10

_SAMPLE_LENGTH = 24
"""The length of a segment that costs as much as one sample."""
_CELL, _HEAVIEST = 36, 4
_FEW_ENOUGH, _MOST_MERGED = 2000, 3000
_RIM, _LEAD, _FURTHEST_RIVAL = 2, 6, 32

Edges = tuple[float, float, float, float]
"""A box, in the order of a `Rect`."""
Discs = tuple[Floats, Floats | float, Floats | float]
"""Centres, radii and costs."""


class Obstacles:
    """Segments, and discs with their radii and the costs of covering them. A curve's samples have radius 0.

    Costs change smoothly as a box slides along a segment or nears a disc, so that labels do not flicker.
    """

    def __init__(self, discs: Sequence[Discs], segments: Sequence[Floats]) -> None:
        self._segments: list[tuple[float, float, float, float, float, Edges]] = []
        for ends in segments:
            for start, end in ends.tolist():
                self._add_segment(start, end)

        table, row = np.empty((4, sum([len(places) for places, _, _ in discs]))), 0
        for places, radii, cost in discs:
            part = slice(row, row := row + len(places))
            table[:2, part], table[2, part], table[3, part] = places.T, radii, cost
        # Labels are wide and low, so a band of heights holds the fewest. NaN sorts last, and is cut off.
        order = table[1].argsort()
        self._table = table.take(order[: table[1].searchsorted(math.inf, sorter=order)], axis=1)
        self._x, self._y, self._radii, self._costs = self._table.tolist()
        self._reach = max(self._radii, default=0.0) + _RIM + _LEAD

    def _add_segment(self, start: Point, end: Point) -> None:
        (x, y), (to_x, to_y) = start, end
        if 0 < (length := math.hypot(to_x - x, to_y - y)) < math.inf:
            left, right = (x, to_x) if x < to_x else (to_x, x)
            top, bottom = (y, to_y) if y < to_y else (to_y, y)
            self._segments.append(
                (left, top, right, bottom, STROKE * length / _SAMPLE_LENGTH, (*start, *end))
            )

    def under(
        self, box: Edges, named: Point | None = None, gap: float = 0.0, limit: float = math.inf
    ) -> tuple[float, float]:
        """The costs of the points and of the lines that a box covers.

        The first includes that of any point that is nearer than `named`, which is `gap` away. Counting
        stops once it passes `limit`.
        """
        left, top, right, bottom = box
        near = near_left, near_top, near_right, near_bottom = (
            left - CLEARANCE,
            top - 8,
            right + CLEARANCE,
            bottom + 8,
        )
        lines = hidden = intrusion = 0.0
        gap = gap + _LEAD if gap + _LEAD < _FURTHEST_RIVAL else _FURTHEST_RIVAL
        reach = gap if gap > self._reach else self._reach
        far_left, far_right = left - reach - 2, right + reach + 2
        first = bisect(self._y, top - reach)
        for index, x in enumerate(self._x[first : bisect(self._y, bottom + reach)], first):
            if far_left < x < far_right:
                y, radius = self._y[index], self._radii[index]
                if not radius:
                    if near_top < y < near_bottom and near_left < x < near_right:
                        lines += self._costs[index]
                    continue
                across = left - x if x < left else x - right if x > right else 0.0
                distance = math.hypot(across, top - y if y < top else y - bottom if y > bottom else 0.0)
                if distance < radius + _RIM:
                    if (hidden := hidden + self._costs[index]) > limit:
                        return hidden, lines
                elif distance < reach and named and math.dist(named, (x, y)) > _LEAD:
                    intrusion = max(intrusion, gap - distance, radius + _RIM + _LEAD - distance)
        for from_x, from_y, to_x, to_y, whole, ends in self._segments:
            if from_x < near_right and near_left < to_x and from_y < near_bottom and near_top < to_y:
                lines += whole * share_inside(ends, near)
        return hidden + (RIVAL if intrusion > 2 * _LEAD else RIVAL * intrusion / (2 * _LEAD)), lines

    def hidden_by(self, centres: Floats, half_width: float, half_height: float) -> Floats:
        """For many boxes of one size at once, about the cost of the points that each hides."""
        x, y, reach, costs = self._discs
        across, down = centres.T.astype(np.float32)[..., None]
        return ((abs(across - x) < reach + half_width) & (abs(down - y) < reach + half_height)) @ costs

    @cached_property
    def _discs(self) -> NDArray[np.float32]:
        """Rows of x, y, the reach of a square that stands for each disc, and cost."""
        discs = self._table.compress(self._table[2] > 0, axis=1).clip(-1e9, 1e9).astype(np.float32)
        discs[2] += _RIM
        return discs

    def radius_at(self, at: Point) -> float:
        """The radius of the largest disc that is centred here; 0 if there is none."""
        band = range(bisect(self._y, at[1] - 1), bisect(self._y, at[1] + 1))
        return max((self._radii[index] for index in band if abs(self._x[index] - at[0]) < 1), default=0.0)


def merged(discs: Discs, area: Rect) -> Discs:
    """A crowd as one disc round the points of each cell of a grid, so that a lone point keeps its own."""
    xy, radii, cost = discs
    part = slice(None, None, 1 + len(xy) // _MOST_MERGED)
    area = area.inset(-_CELL)
    seen = area.holds(xy[part])
    x, y = xy[part].compress(seen, axis=0).T
    cells = ((y - area.top) / _CELL).astype(int) * int(area.width / _CELL + 1)
    cells += ((x - area.left) / _CELL).astype(int)
    counts = np.bincount(cells)
    middle_x, middle_y = (np.bincount(cells, each) / np.maximum(counts, 1) for each in (x, y))
    apart = np.sqrt((x - middle_x[cells]) ** 2 + (y - middle_y[cells]) ** 2)
    reach, taken = np.zeros(len(counts)), counts.nonzero()
    np.maximum.at(reach, cells, apart + (radii[part][seen] if isinstance(radii, np.ndarray) else radii))
    centres = np.column_stack([middle_x[taken], middle_y[taken]])
    # Among thousands, hiding a few is better than a long leader line.
    cost = cost * max(0.1, min(1.0, (_FEW_ENOUGH / len(xy)) ** 2))
    return centres, reach[taken], cost * np.minimum(counts[taken], _HEAVIEST)


def share_inside(ends: Edges, box: Edges) -> float:
    """The fraction of the segment (x, y, to x, to y) that lies in a box (Liang-Barsky)."""
    x, y, to_x, to_y = ends
    across, down = to_x - x or 1e-9, to_y - y or 1e-9
    enter_x, leave_x = (box[0] - x) / across, (box[2] - x) / across
    enter_y, leave_y = (box[1] - y) / down, (box[3] - y) / down
    if across < 0:
        enter_x, leave_x = leave_x, enter_x
    if down < 0:
        enter_y, leave_y = leave_y, enter_y
    share = min(leave_x, leave_y, 1.0) - max(enter_x, enter_y, 0.0)
    return share if share > 0 else 0.0


def crosses(ends: Edges, boxes: Sequence[Rect]) -> bool:
    """Whether the segment (x, y, to x, to y) passes through any of the boxes."""
    (left, right), (top, bottom) = sorted(ends[::2]), sorted(ends[1::2])
    near = [box for box in boxes if top <= box[3] and box[1] <= bottom and left <= box[2] and box[0] <= right]
    return any(share_inside(ends, box) for box in near)


def shared_area(boxes: Sequence[Rect], left: float, top: float, right: float, bottom: float) -> float:
    """The area that a box shares with these."""
    area = 0.0
    for box in boxes:
        if top < box[3] and box[1] < bottom and left < box[2] and box[0] < right:
            area += (min(right, box[2]) - max(left, box[0])) * (min(bottom, box[3]) - max(top, box[1]))
    return area
