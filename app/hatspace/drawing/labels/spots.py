"""Spots: the places at which a label may stand, in order of preference."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.maths.arrays import Floats

_COMPASS = [(1, 1), (-1, -1), (1, -1), (-1, 1), (0, 1), (0, -1), (1, 0), (-1, 0)]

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
    order = np.argsort(-facing, kind="stable")
    return [(places[k], tuple(normals[k])) for k in order[:14] if normals[k].any()]


def outside_from_top(ring: Floats, middle: Floats, rect: Rect) -> list[Spot]:
    """Spots outside the part of a closed curve that is well inside `rect`, the highest first."""
    seen = ring[:-1:4][rect.inset(30).holds(ring[:-1:4])]
    x, y = middle.tolist()
    # Rounded, so that two of one height come in the same order on every machine.
    order = seen[:, 1].round(6).argsort(kind="stable")
    return [((across, down), (across - x, down - y)) for across, down in seen[order].tolist()]


def in_corners(rect: Rect, order: str) -> list[Spot]:
    """Spots inside the corners of a rectangle, named by the compass ("NW SE"), then further in."""
    across = {"W": (rect.left, 1), "E": (rect.right, -1)}
    down = {"N": (rect.top, 1), "S": (rect.bottom, -1)}
    corners = [(across[name[1]], down[name[0]]) for name in order.split()]
    return [
        ((x, y + below * inset), (right, below))
        for inset in (0, 50, 100)
        for (x, right), (y, below) in corners
    ]


def stand_off(direction: Point, gap: float, half_width: float, half_height: float) -> Point:
    """The step from a spot to the middle of its label, whose nearest corner or edge is `gap` away."""
    length = math.hypot(*direction) or 1
    across, down = direction[0] / length, direction[1] / length
    sideways = 3 * across if -1 / 3 < across < 1 / 3 else math.copysign(1, across)
    upright = 3 * down if -1 / 3 < down < 1 / 3 else math.copysign(1, down)
    return across * gap + half_width * sideways, down * gap + half_height * upright
