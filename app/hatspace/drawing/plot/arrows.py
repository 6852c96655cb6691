"""Arrows, flat and solid, made of plain marks."""

import math

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import CIRCLE, Point
from hatspace.drawing.marks import Mark, Polygons, Role, Segments
from hatspace.maths.arrays import Floats

_ARC = np.linspace(-1, 1, 11)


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


def solid_arrow(
    projection: Projection, tail: Floats, tip: Floats, role: Role, width: float, opacity: float = 1
) -> list[Mark]:
    """An arrow in space: a shaded rod with a cone for a head, whose outline is true from any side."""
    right, down, towards = (projection.matrix @ (tip - tail)).tolist()
    seen, length = math.hypot(right, down), math.hypot(right, down, towards)
    if length < 1 or opacity <= 0:
        return []
    start = projection.to_page(tail)
    ux, uy = (right / seen, down / seen) if seen > 1e-6 else (1.0, 0.0)
    # The second axis points to the lit side: up and to the left.
    lit = 1.0 if ux - 0.4 * uy > 0 else -1.0
    basis = np.array([[ux, uy], [lit * uy, -lit * ux]])
    head = min(2.6 * width + 14, 0.55 * length)
    radius, height = 0.37 * head, head * seen / length
    depth = radius * abs(towards) / length
    neck = seen - height

    # The cone's outline is its tip, and the arc of its base between the two tangents from the tip.
    tangent = math.acos(depth / height) if depth < height else 0.0
    angles = np.pi + (np.pi - tangent) * _ARC
    outline = np.empty((len(angles) + 1, 2))
    outline[0] = (seen if tangent else neck + depth), 0
    outline[1:, 0], outline[1:, 1] = neck + depth * np.cos(angles), radius * np.sin(angles)

    def on_page(shape: Floats | list[Point]) -> Floats:
        return (shape @ basis + start)[None]

    width = min(width, 1.2 * radius)
    rod: list[Mark] = [Segments(on_page([(0, 0), (neck, 0)]), role, width, opacity)]
    cone: list[Mark] = [Polygons(on_page(outline), role, opacity)]
    if width >= 6:
        gleam = [(min(width, neck), 0.17 * width), (neck, 0.17 * width)]
        rod.append(Segments(on_page(gleam), "shine", 0.26 * width, 0.36 * opacity))
        facet = [(seen - 0.1 * height, 0), (neck, 0.6 * radius), (neck, 0.2 * radius)]
        cone.append(Polygons(on_page(facet), "shine", 0.3 * opacity))
    if towards >= 0:
        return rod + cone
    base = on_page(CIRCLE[:-1:6] * (depth, radius) + (neck, 0))
    return [*cone, Polygons(base, role, opacity), Polygons(base, "shade", 0.25 * opacity), *rod]
