"""Things in space as flat marks, for vector files and for machines without OpenGL."""

import math

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import CIRCLE
from hatspace.drawing.marks import (
    Arrow,
    Balls,
    Faces,
    Lines,
    Mark,
    Points,
    Polygons,
    Role,
    Segments,
    Solid,
    Solids,
)
from hatspace.drawing.solids.arrow import seen_arrow
from hatspace.drawing.solids.plane import plane_marks, shadow_marks
from hatspace.drawing.solids.sides import sides_of
from hatspace.maths.arrays import Floats

LIGHT = np.array([-0.35, -0.65, 0.675])
"""The way to the light that shades round things: right, down and towards the viewer."""
_ARC = np.linspace(-1, 1, 13)
_SHADED_FROM = 6.0
"""The width from which a shaft or a ball shows its roundness."""
_MOST_SHADED_BALLS = 400
_BANDS: tuple[tuple[Role, float, float, float], ...] = (
    ("shade", -1.0, -0.35, 0.13),
    ("shade", -1.0, -0.7, 0.15),
    ("shine", 0.05, 0.8, 0.14),
    ("shine", 0.3, 0.62, 0.26),
)
"""Strips along a round thing: role, edges from −1 (away from the light) to 1, and opacity."""


def flat_marks(solids: Solids) -> list[Mark]:
    """The marks in painting order: what is behind the plane, the plane, what lies in it, and the rest."""
    sides, projection = sides_of(solids), solids.projection
    marks = _far_to_near(sides.behind, projection)
    if solids.plane:
        marks += [*plane_marks(solids, sides.from_above), *shadow_marks(solids)]
    marks += [mark for thing in sides.lying for mark in flat_thing(thing, projection)]
    return marks + _far_to_near(sides.before, projection)


def flat_thing(thing: Solid, projection: Projection) -> list[Mark]:
    if isinstance(thing, Arrow):
        return _arrow(thing, projection)
    if isinstance(thing, Balls):
        return _balls(thing, projection)
    if isinstance(thing, Lines):
        return [Segments(projection.to_page(thing.ends), thing.role, thing.width, thing.opacity, thing.dash)]
    return [Polygons(projection.to_page(thing.corners), thing.role, thing.opacity)]


def _far_to_near(things: list[Solid], projection: Projection) -> list[Mark]:
    """Faces go under lines, and lines under round things, which are sorted by their middles."""

    def rank(thing: Solid) -> tuple[int, float]:
        if isinstance(thing, Faces | Lines):
            return isinstance(thing, Lines), 0.0
        middle = (thing.tail + thing.tip) / 2 if isinstance(thing, Arrow) else thing.xyz.mean(axis=0)
        return 2, float(projection.nearness(middle))

    return [mark for thing in sorted(things, key=rank) for mark in flat_thing(thing, projection)]


def _balls(balls: Balls, projection: Projection) -> list[Mark]:
    seen = projection.project(balls.xyz)
    order = np.argsort(seen[:, 2], kind="stable")
    xy, sizes = seen[order, :2], (balls.size * seen[:, 3])[order]
    few = len(xy) <= _MOST_SHADED_BALLS
    if not few and not isinstance(balls.size, np.ndarray):
        return [Points(xy, balls.role, balls.size, opacity=balls.opacity, rim=False)]
    marks: list[Mark] = [Points(xy, balls.role, sizes, opacity=balls.opacity, rim=few)]
    if few and sizes.max(initial=0) >= _SHADED_FROM:
        for width, opacity in ((0.58, 0.14), (0.28, 0.3)):
            gleams = xy + np.outer(sizes, 0.25 * LIGHT[:2])
            marks.append(Points(gleams, "shine", width * sizes, opacity=opacity * balls.opacity, rim=False))
    return marks


def _arrow(arrow: Arrow, projection: Projection) -> list[Mark]:
    """A shaded shaft and a cone, whose outline is true from any side."""
    seen = seen_arrow(arrow, projection)
    if seen is None:
        return []
    start, role, opacity = np.array(seen.tail[:2]), arrow.role, arrow.opacity
    right, down = seen.tip[0] - start[0], seen.tip[1] - start[1]
    length, neck = math.hypot(right, down), math.dist(seen.tail[:2], seen.neck[:2])
    ux, uy = (right / length, down / length) if length > 1e-6 else (1.0, 0.0)
    # The second axis points to the lit side.
    lit = math.copysign(1, uy * LIGHT[0] - ux * LIGHT[1])
    basis = np.array([[ux, uy], [lit * uy, -lit * ux]])

    def on_page(shape: Floats | list[tuple[float, float]]) -> Floats:
        return (shape @ basis + start)[None]

    # The cone's outline is its tip, and the arc of its base between the two tangents from the tip.
    radius, depth = seen.head_radius, seen.head_radius * abs(seen.towards)
    tangent = math.acos(depth / (length - neck)) if depth < length - neck else 0.0
    angles = np.pi + (np.pi - tangent) * _ARC
    outline = np.empty((len(angles) + 1, 2))
    outline[0] = (length if tangent else neck + depth), 0
    outline[1:, 0], outline[1:, 1] = neck + depth * np.cos(angles), radius * np.sin(angles)

    def strip(low: float, high: float) -> Floats:
        thin, thick = seen.tail_radius, seen.neck_radius
        return on_page([(0, low * thin), (neck, low * thick), (neck, high * thick), (0, high * thin)])

    def facet(low: float, high: float) -> Floats:
        rim = [
            (neck - math.copysign(depth, seen.towards) * math.sqrt(1 - v * v), v * radius)
            for v in (low, (low + high) / 2, high)
        ]
        return on_page([(length, 0), *rim])

    shaft: list[Mark] = [Polygons(strip(-1, 1), role, opacity)]
    cone: list[Mark] = [Polygons(on_page(outline), role, opacity)]
    if arrow.width >= _SHADED_FROM:
        for tone, low, high, strength in _BANDS:
            shaft.append(Polygons(strip(low, high), tone, strength * opacity))
            cone.append(Polygons(facet(low, high), tone, strength * opacity))
    if seen.towards >= 0:
        return shaft + cone
    base = on_page(CIRCLE[:-1:4] * (depth, radius) + (neck, 0))
    return [*cone, Polygons(base, role, opacity), Polygons(base, "shade", 0.25 * opacity), *shaft]
