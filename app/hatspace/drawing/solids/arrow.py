"""The shape of an arrow in space as the viewer sees it."""

import math
from typing import NamedTuple

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.marks import Arrow


class SeenArrow(NamedTuple):
    """An arrow's measures on the page. Each place is (x, y, nearness)."""

    tail: tuple[float, float, float]
    neck: tuple[float, float, float]
    """The centre of the cone's base."""
    tip: tuple[float, float, float]
    tail_radius: float
    neck_radius: float
    """Of the shaft, at either end."""
    head_radius: float
    head_length: float
    """Before foreshortening."""
    towards: float
    """The cosine of the angle between the arrow and the way to the viewer."""


def seen_arrow(arrow: Arrow, projection: Projection) -> SeenArrow | None:
    """None if the arrow is too short to see."""
    step = arrow.tip - arrow.tail
    true_length = math.hypot(*step)
    length = true_length * projection.unit * projection.camera.zoom
    if not 1 <= length < math.inf:
        return None
    head = min(2.6 * arrow.width + 14, 0.55 * length)
    neck_at = arrow.tip - step * (head / length)
    tail, neck, tip = projection.project(np.array([arrow.tail, neck_at, arrow.tip])).tolist()
    radius = min(arrow.width / 2, 0.22 * head)
    towards = float(projection.towards_eye(neck_at) @ step) / true_length
    places = ((x, y, nearness) for x, y, nearness, _ in (tail, neck, tip))
    return SeenArrow(
        next(places),
        next(places),
        next(places),
        radius * tail[3],
        radius * neck[3],
        0.37 * head * neck[3],
        head * neck[3],
        towards,
    )
