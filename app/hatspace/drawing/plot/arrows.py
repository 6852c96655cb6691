"""Arrows on the page, made of plain marks."""

import math

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.marks import Mark, Polygons, Role, Segments
from hatspace.maths.arrays import Floats


def flat_arrow(
    tail: Point | Floats, tip: Point | Floats, role: Role, width: float = 5, opacity: float = 1
) -> list[Mark]:
    """An arrow on the page, as its shaft and its head; nothing if it is too short to see."""
    step = np.subtract(tip, tail)
    length = math.hypot(*step)
    if length < 1:
        return []
    along = step / length
    head = min(3.2 * width + 6, 0.6 * length)
    neck, across = tip - head * along, 0.42 * head * np.array([-along[1], along[0]])
    return [
        Segments(np.array([[tail, neck]], dtype=float), role, width, opacity),
        Polygons(np.array([[tip, neck + across, neck - across]], dtype=float), role, opacity),
    ]
