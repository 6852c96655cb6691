"""The search for one label's place: beside what it names if that is clear, or else on a leader line.

Every place that it returns is inside the area and off all other words.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.labels.obstacles import (
    DATUM,
    RIVAL,
    Edges,
    Obstacles,
    crosses,
    share_inside,
    shared_area,
)
from hatspace.drawing.labels.spots import Spot, stand_off
from hatspace.maths.arrays import Floats

_RANK = 0.3
"""The cost of each step down the list of spots."""
_STRAY = 24
"""How much further than its gap the edge of the area may push a label from what it names."""
_LEADER, _CROSSING = 14.0, 200.0
"""The costs of having a leader line, and of one that crosses other words."""
_ALL_LINES = 50.0
_TURN_COST, _CUTTING = 14.0, 70.0
"""The costs of a leader that runs along its line, and of a label that cuts another's leader."""
_LENGTHS = np.array([28.0, 56, 90, 130, 180, 240, 320])
_WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0)], dtype=float)
_UNITS = _WAYS / np.hypot(*_WAYS.T)[:, None]
_MOST_ANCHORS, _MOST_TRIED = 4, 6
_GRID, _NEARBY, _SHORTEST = 24, 380, 24
_CROWD = 3
_LONG_LEADER = 140


class Place(NamedTuple):
    """Where a label's middle stands, and what it costs."""

    cost: float
    centre: Point
    points_cost: float
    """The part of the cost that comes from hiding points, or from standing too near them."""
    leader: Edges | None = None


@dataclass(slots=True)
class Search:
    """The places for a label of one size, among the words that are written so far."""

    area: Rect
    words: Sequence[Rect]
    leaders: Sequence[Edges]
    obstacles: Obstacles
    half_width: float
    half_height: float
    in_hand: bool = False
    """Whether it names the point under the pointer. No other is then a rival, and it can cover lines."""

    def best(self, spots: Sequence[Spot], gap: float, leader: bool) -> Place | None:
        """The cheapest spot or, with `leader`, a place further off if points or words are in the way."""
        best = self._at_spots(spots, gap)
        if leader and (best is None or best.points_cost > RIVAL / 2) and (starts := self._starts(spots)):
            best = self._cheapest(*self._on_rays(starts, gap), best)
            # In a crowd that leaves no gap anywhere, a finer search would only cost time.
            if best is None or DATUM <= best.cost < _CROWD * DATUM:
                best = self._cheapest(*self._on_grid(next(iter(starts)), _NEARBY), best)
        return best

    def plain(self, spots: Sequence[Spot], gap: float) -> Place | None:
        """A spot that no other point is nearer to, or else a place on a short leader that hides none."""
        best = self._at_spots(spots, gap)
        if best and best.points_cost <= RIVAL / 2:
            return best
        starts = self._starts(spots)
        best = self._cheapest(*self._on_rays(starts, gap), None) if starts else None
        if best and best.leader and best.points_cost < DATUM:
            return best if math.dist(best.leader[:2], best.leader[2:]) <= _LONG_LEADER else None
        return None

    def anywhere(self, spots: Sequence[Spot]) -> Place | None:
        """The cheapest place in the whole area, even if what is named is out of view."""
        return self._cheapest(*self._on_grid(next(iter(self._starts(spots)), spots[0][0]), math.inf), None)

    def _at_spots(self, spots: Sequence[Spot], gap: float) -> Place | None:
        area, half_width, half_height = self.area, self.half_width, self.half_height
        left, top = area.left + half_width, area.top + half_height
        right, bottom = area.right - half_width, area.bottom - half_height
        if left > right or top > bottom:
            return None
        best, least = None, math.inf
        for rank, (anchor, direction) in enumerate(spots):
            if least <= (cost := rank * _RANK):
                break
            at = float(anchor[0]), float(anchor[1])
            across, down = stand_off(direction, gap, half_width, half_height)
            x, y, pushed = at[0] + across, at[1] + down, 0.0
            if not (left <= x <= right and top <= y <= bottom):
                x, y = min(max(x, left), right), min(max(y, top), bottom)
                pushed = abs(at[0] + across - x) + abs(at[1] + down - y)
            box = x - half_width, y - half_height, x + half_width, y + half_height
            if not (cost := cost + pushed / 12) < least or shared_area(self.words, *box):
                continue
            distance = math.dist(at, _nearest(box, at)) if pushed else gap
            if distance > gap + _STRAY:
                continue
            points, lines = self.obstacles.under(box, None if self.in_hand else at, distance, least - cost)
            if (cost := cost + points + self._lines(box, lines)) < least:
                best, least = (cost, (x, y), points), cost
        return best and Place(*best)

    def _starts(self, spots: Sequence[Spot]) -> dict[Point, Point]:
        """The first few spots from which a leader line can be seen to start, each with its direction."""
        inside: dict[Point, Point] = {}
        at_edge: dict[Point, Point] = {}
        well_inside = self.area.inset(_SHORTEST)
        for anchor, direction in spots:
            x, y = at = float(anchor[0]), float(anchor[1])
            if (
                at not in inside
                and self._shows(at)
                and not shared_area(self.words, x - 1, y - 1, x + 1, y + 1)
            ):
                # From the edge, a leader could be taken for the axis.
                (inside if well_inside.contains(at) else at_edge).setdefault(at, direction)
                if len(inside) == _MOST_ANCHORS:
                    break
        return inside or dict(islice(at_edge.items(), _MOST_ANCHORS))

    def _on_rays(self, starts: dict[Point, Point], gap: float) -> tuple[Floats, Floats, Floats]:
        """Places on eight rays from each start: their anchors, centres and costs."""
        inner, size = self._inner, (self.half_width, self.half_height)
        steps, costs = _rays(tuple(round(math.atan2(way[1], way[0]), 1) for way in starts.values()), int(gap))
        anchors = np.array([*starts], float).reshape(-1, 2).repeat(len(_LENGTHS) * len(_WAYS), axis=0)
        centres = anchors + steps[0] + steps[1] * size
        inside = np.minimum(np.maximum(centres, inner[:2]), inner[2:])
        pushed = abs(inside - centres)
        return anchors, inside, costs + (pushed[:, 0] + pushed[:, 1]) / 12

    def _on_grid(self, anchor: Point | Floats, reach: float) -> tuple[Floats, Floats, Floats]:
        """Places on a grid, within `reach` of the anchor: their anchors, centres and costs."""
        centres, half = _grid(self._inner), (self.half_width, self.half_height)
        distances = np.hypot(*np.maximum(abs(centres - anchor) - half, 0).T)
        near = (distances > _SHORTEST) & (distances <= reach)
        centres, costs = centres[near], _TURN_COST + _length_cost(distances[near])
        return np.broadcast_to(np.asarray(anchor, dtype=float), centres.shape), centres, costs

    def _shows(self, at: Point | Floats) -> bool:
        left, top, right, bottom = self.area
        return bool(left - 1 <= at[0] <= right + 1 and top - 1 <= at[1] <= bottom + 1)

    @property
    def _inner(self) -> Rect:
        """Where the middle of a label on a leader line can be. Its patch of paper stays off the axes."""
        (left, top, right, bottom), across, down = self.area, self.half_width + 4, self.half_height + 4
        return Rect(left + across, top + down, right - across, bottom - down)

    def _cheapest(self, anchors: Floats, centres: Floats, costs: Floats, best: Place | None) -> Place | None:
        """The cheapest of these places on leader lines, unless `best` is cheaper."""
        half = half_width, half_height = self.half_width, self.half_height
        free = costs + _LEADER < (best.cost if best else math.inf)
        if min(self._inner.width, self._inner.height) < 0 or not free.any():
            return best
        if self.words:
            left, top, right, bottom = np.array(self.words).T[..., None]
            x, y = centres.T
            apart = (x <= left - half_width) | (x >= right + half_width)
            free &= (apart | (y <= top - half_height) | (y >= bottom + half_height)).all(axis=0)
        anchors, centres, costs = anchors[free], centres[free], costs[free] + _LEADER
        guesses = costs + self.obstacles.hidden_by(centres, *half)
        tried = 0
        for index in guesses.argsort(kind="stable").tolist():
            if best and (best.cost <= guesses[index] or tried > _MOST_TRIED * (1 + 4 * (best.cost > DATUM))):
                break
            (middle_x, middle_y), at = centres[index].tolist(), tuple(anchors[index].tolist())
            box = middle_x - half_width, middle_y - half_height, middle_x + half_width, middle_y + half_height
            if not math.dist(at, _nearest(box, at)) >= _SHORTEST:
                continue
            cost, tried = float(costs[index]), tried + 1
            points, lines = self.obstacles.under(
                box, None if self.in_hand else at, 10, best.cost - cost if best else math.inf
            )
            cost += points + self._lines(box, lines)
            if best and best.cost <= cost:
                continue
            leader = self._leader(at, box)
            if leader and crosses(leader, self.words):
                cost += _CROSSING
            if best is None or cost < best.cost:
                best = Place(cost, (middle_x, middle_y), points, leader)
        return best

    def _lines(self, box: Edges, cost: float) -> float:
        """The cost of the lines under a box, kept below that of a hidden point, and of any leader line."""
        cost = 0.0 if self.in_hand else cost / (1 + cost / _ALL_LINES)
        for leader in self.leaders:
            cost += _CUTTING * (share_inside(leader, box) > 0)
        return cost

    def _leader(self, at: Point, box: Edges) -> Edges | None:
        """The line from the rim of what is named to the box; None if that is out of view or touches it."""
        end, rim = _nearest(box, at), self.obstacles.radius_at(at)
        length = math.dist(at, end)
        if length < rim + 8 or not self._shows(at):
            return None
        return at[0] + (end[0] - at[0]) * rim / length, at[1] + (end[1] - at[1]) * rim / length, *end


@lru_cache(maxsize=64)
def _rays(angles: tuple[float, ...], gap: int) -> tuple[Floats, Floats]:
    """The steps to places on the rays from spots that face at these angles, and their costs.

    A step has two parts, shape (2, K, 2): the leader line, and then so many of the label's half-sizes.
    """
    spot, length, way = np.indices((len(angles), len(_LENGTHS), len(_WAYS))).reshape(3, -1)
    # A leader is best square to a line, and on the side that was asked for.
    cosines = np.cos(np.array(angles)[spot] - np.arctan2(_WAYS[way, 1], _WAYS[way, 0]))
    costs = _TURN_COST * (1 - abs(cosines)) + 3 * (cosines < 0) + 2 * spot + _length_cost(_LENGTHS[length])
    return np.array([(min(gap, 30) + _LENGTHS[length, None]) * _UNITS[way], _WAYS[way]]), costs


def _length_cost(length: Floats) -> Floats:
    """The cost of leader lines. A very long one is worse than a hidden point."""
    return length / 12 + (length / 36) ** 2


def _grid(rect: Rect) -> Floats:
    """Evenly spaced places from edge to edge of a rectangle, shape (K, 2)."""
    across = np.linspace(rect.left, rect.right, 2 + int(max(rect.width, 0) / _GRID))
    down = np.linspace(rect.top, rect.bottom, 2 + int(max(rect.height, 0) / _GRID))
    return np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)


def _nearest(box: Edges, at: Point) -> Point:
    """The point of a box that is nearest to `at`."""
    return min(max(at[0], box[0]), box[2]), min(max(at[1], box[1]), box[3])
