"""Spots: the places at which a label may stand, in order of preference."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.maths.arrays import Floats

_COMPASS = [(1, 1), (-1, -1), (1, -1), (-1, 1), (0, 1), (0, -1), (1, 0), (-1, 0)]
_LEADER_LENGTHS = np.arange(0.0, 330, 30)

Spot = tuple[Point | Floats, Point]
"""A place on the thing labelled, and the direction in which the label stands off from it."""


def around(point: Point | Floats) -> list[Spot]:
    """Spots on eight sides of a point, the diagonals first."""
    return [(point, direction) for direction in _COMPASS]


def beside(
    start: Point | Floats, end: Point | Floats, side: int = 1, at: Sequence[float] = (0.55, 0.7, 0.4, 0.85)
) -> list[Spot]:
    """Spots along a segment. Side 1 is on the left, looking from start to end; the other side comes after."""
    x, y = float(start[0]), float(start[1])
    across, down = float(end[0]) - x, float(end[1]) - y
    normal = (down, -across) if across or down else (0.0, -1.0)
    return [
        ((x + t * across, y + t * down), (sign * normal[0], sign * normal[1]))
        for sign in (side, -side)
        for t in at
    ]


def along(
    curve: Floats, indices: Iterable[int], sides: Sequence[int] = (1,), chord: tuple[int, int] = (1, 1)
) -> list[Spot]:
    """Spots at these points of a curve, each on the `sides` in turn, counted as in `beside`.

    The curve's direction at a point is that of the `chord` from so many points before it to so many after.
    """
    spots: list[Spot] = []
    for index in indices:
        start, end = max(index - chord[0], 0), min(index + chord[1], len(curve) - 1)
        across, down = (curve[end] - curve[start]).tolist()
        spots += [(curve[index], (side * down, -side * across)) for side in sides]
    return spots


def outside_facing(ring: Floats, direction: Floats) -> list[Spot]:
    """Spots outside a closed curve, those whose normals are nearest to `direction` first."""
    spots = along(np.concatenate([ring[-2:-1], ring]), range(1, len(ring), 3))
    places, normals = (np.array(each) for each in zip(*spots, strict=True))
    normals *= np.sign(np.vecdot(normals, places - ring[:-1].mean(axis=0)))[:, None]
    facing = normals @ direction / (np.hypot(*normals.T) + 1e-9)
    return [(places[k], tuple(normals[k])) for k in np.argsort(-facing)[:14] if normals[k].any()]


def outside_from_top(ring: Floats, middle: Floats, rect: Rect) -> list[Spot]:
    """Spots outside the part of a closed curve that is well inside `rect`, the highest first."""
    seen = ring[:-1:4][rect.inset(30).holds(ring[:-1:4])]
    x, y = middle.tolist()
    return [((across, down), (across - x, down - y)) for across, down in seen[seen[:, 1].argsort()].tolist()]


def in_corners(rect: Rect, order: str) -> list[Spot]:
    """Spots inside the corners of a rectangle, named by the compass: "NW SE"."""
    across = {"W": (rect.left, 1), "E": (rect.right, -1)}
    down = {"N": (rect.top, 1), "S": (rect.bottom, -1)}
    corners = ((across[name[1]], down[name[0]]) for name in order.split())
    return [((x, y), (right, below)) for (x, right), (y, below) in corners]


def clearest_leader(at: Point, side: int, size: Point, points: Floats, rect: Rect) -> float:
    """How far along a diagonal from `at` a label of this size hides the fewest points.

    A positive length goes up, and to the right if `side` is 1; a negative one goes the opposite way.
    """
    half_width, half_height = size[0] / 2, size[1] / 2
    reaches = np.concatenate([_LEADER_LENGTHS, -_LEADER_LENGTHS[1:]])
    signs = np.where(reaches < 0, -1, 1)
    x = at[0] + side * (reaches + signs * (half_width + 8))
    y = at[1] - (reaches + signs * (half_height + 8))
    across, down = points[:: 1 + len(points) // 500].T
    hidden = (abs(across - x[:, None]) < half_width + 16) & (abs(down - y[:, None]) < half_height + 16)
    outside = (np.minimum(x - rect.left, rect.right - x) < half_width) | (
        np.minimum(y - rect.top, rect.bottom - 50 - y) < half_height
    )
    cost = hidden.sum(axis=1) + abs(reaches) / 200 + 1e6 * outside
    return float(reaches[cost.argmin()])


def stand_off(direction: Point, gap: float, half_width: float, half_height: float) -> Point:
    """The step from a spot to the middle of its label, whose nearest corner or edge is `gap` away."""
    length = math.hypot(*direction) or 1
    across, down = direction[0] / length, direction[1] / length
    return (
        across * gap + half_width * max(-1, min(1, 3 * across)),
        down * gap + half_height * max(-1, min(1, 3 * down)),
    )
