"""Things in space as flat marks, for vector files and for machines without OpenGL."""

import math
from functools import cache

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import CIRCLE
from hatspace.drawing.marks import (
    Arrow,
    Balls,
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
from hatspace.drawing.solids.order import painting_order
from hatspace.drawing.solids.plane import plane_marks, shadow_marks
from hatspace.drawing.solids.sides import sides_of
from hatspace.maths.arrays import Floats, Ints

LIGHT = np.array([-0.48, -0.56, 0.675])
"""The way to the light that shades round things: right, down and towards the viewer."""
_ARC = np.linspace(-1, 1, 29)
_EDGE_ON = 0.07
"""The sine of the angle below which things in the plane hide each other by their distance."""
_SHADED_FROM = 6.0
"""The width from which a shaft or a ball shows its roundness."""
_MOST_SHADED_BALLS, _MOST_LAYERS = 400, 12
_BANDS: tuple[tuple[Role, float, float, float], ...] = (
    ("shade", -1.0, -0.05, 0.08),
    ("shade", -1.0, -0.45, 0.1),
    ("shade", -1.0, -0.78, 0.13),
    ("shine", 0.1, 0.75, 0.1),
    ("shine", 0.28, 0.58, 0.16),
)
"""Strips along a round thing: role, edges from −1 (away from the light) to 1, and opacity."""
_GLEAMS = (0.74, 0.13, 0.08), (0.48, 0.22, 0.11), (0.24, 0.25, 0.24)
"""Discs of light on a ball: diameter and distance from its centre, in its diameters, and opacity."""


def flat_marks(solids: Solids) -> list[Mark]:
    """The marks in painting order: what is behind the plane, the plane, what lies in it, and the rest."""
    sides, projection = sides_of(solids), solids.projection
    marks = _far_to_near(sides.behind, projection)
    if solids.plane:
        marks += [*plane_marks(solids, sides.from_above), *shadow_marks(solids)]
    # A ball from which an arrow starts, such as the origin, holds the end of its shaft.
    tails = [thing.tail.tolist() for thing in sides.before if isinstance(thing, Arrow)]
    hubs = [
        thing
        for thing in (*sides.lying, *sides.before)
        if isinstance(thing, Balls) and len(thing.xyz) == 1 and thing.xyz[0].tolist() in tails
    ]
    lying, plane = [thing for thing in sides.lying if thing not in hubs], solids.plane
    if plane and abs(projection.towards_eye(plane.outline[0]) @ plane.normal) < _EDGE_ON:
        marks += _far_to_near(lying, projection)
    else:
        marks += [mark for thing in lying for mark in flat_thing(thing, projection)]
    marks += _far_to_near([thing for thing in sides.before if thing not in hubs], projection)
    return marks + [mark for hub in hubs for mark in _balls(hub, projection)]


def flat_thing(thing: Solid, projection: Projection) -> list[Mark]:
    if isinstance(thing, Arrow):
        return _arrow(thing, projection)
    if isinstance(thing, Balls):
        return _balls(thing, projection)
    if isinstance(thing, Lines):
        return [Segments(projection.to_page(thing.ends), thing.role, thing.width, thing.opacity, thing.dash)]
    return [Polygons(projection.to_page(thing.corners), thing.role, thing.opacity)]


def _far_to_near(things: list[Solid], projection: Projection) -> list[Mark]:
    return [mark for thing in painting_order(things, projection) for mark in flat_thing(thing, projection)]


def _balls(balls: Balls, projection: Projection) -> list[Mark]:
    seen = projection.project(balls.xyz)
    order = np.argsort(seen[:, 2], kind="stable")
    xy, sizes = seen[order, :2], (balls.size * seen[:, 3])[order]
    few = len(xy) <= _MOST_SHADED_BALLS
    if not few and not isinstance(balls.size, np.ndarray):
        return [Points(xy, balls.role, balls.size, opacity=balls.opacity, rim=False)]
    if not few or sizes.max(initial=0) < _SHADED_FROM:
        return [Points(xy, balls.role, sizes, opacity=balls.opacity, rim=few)]
    marks: list[Mark] = []
    layers = _layers(xy, sizes)
    for layer in range(layers.max() + 1):
        at, size = xy[layers == layer], sizes[layers == layer]
        marks.append(Points(at, balls.role, size, opacity=balls.opacity, rim=layer > 0))
        for width, aside, opacity in _GLEAMS:
            gleams = at + np.outer(size, aside * LIGHT[:2])
            marks.append(Points(gleams, "shine", width * size, opacity=opacity * balls.opacity, rim=False))
    return marks


def _layers(xy: Floats, sizes: Floats) -> Ints:
    """For discs from far to near, a number for each that is above those of the discs that it overlaps."""
    places = xy[:, 0] + 1j * xy[:, 1]
    overlaps = np.tril(np.abs(places[:, None] - places) < (sizes[:, None] + sizes) / 2, -1)
    layers = np.zeros(len(xy), np.intp)
    for index in np.flatnonzero(overlaps.any(axis=1)).tolist():
        layers[index] = min(layers[overlaps[index]].max() + 1, _MOST_LAYERS)
    return layers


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

    def on_page(shape: Floats) -> Floats:
        return (shape @ basis + start)[None]

    # The cone's outline is its tip, and the arc of its base between the two tangents from the tip.
    radius, depth = seen.head_radius, seen.head_radius * abs(seen.towards)
    tangent = math.acos(depth / (length - neck)) if depth < length - neck else 0.0
    angles = np.pi + (np.pi - tangent) * _ARC
    outline = np.empty((len(angles) + 1, 2))
    outline[0] = (length if tangent else neck + depth), 0
    outline[1:, 0], outline[1:, 1] = neck + depth * np.cos(angles), radius * np.sin(angles)

    # The shaft ends where it goes behind the cone, or on the cone's base.
    thin, thick, joint = seen.tail_radius, seen.neck_radius, seen.neck_radius * abs(seen.towards)
    hidden = depth * math.sqrt(1 - (thick / radius) ** 2) if radius and seen.towards >= 0 else 0.0
    end, bulge = max(0.0, neck - hidden), 0.0 if hidden else joint

    # Each shape is a sum of cached parts, one for each measure of the arrow.
    rod = np.array([(-thin, 0), (0, thin), (bulge, 0), (0, thick), (end, 0)]) @ basis
    head = np.array([(length, 0), (neck, 0), (-math.copysign(depth, seen.towards), 0), (0, radius)]) @ basis

    shaft: list[Mark] = [Polygons(_strip_parts(-1, 1) @ rod + start, role, opacity)]
    cone: list[Mark] = [Polygons(on_page(outline), role, opacity)]
    if arrow.width >= _SHADED_FROM:
        strips, facets = _band_parts()
        shaft += _shaded(strips @ rod + start, opacity)
        if tangent or seen.towards > 0:
            cone += _shaded(facets @ head + start, opacity)
    if not radius:
        return shaft
    if seen.towards >= 0:
        return shaft + cone
    base = on_page(CIRCLE[:-1:2] * (depth, radius) + (neck, 0))
    # A second coat hides the facets behind the base, but would darken a translucent arrow.
    coat = [Polygons(base, role, opacity)] if opacity == 1 else []
    return [*cone, *coat, Polygons(base, "shade", 0.28 * opacity), *shaft]


def _shaded(bands: Floats, opacity: float) -> list[Polygons]:
    return [
        Polygons(band, tone, strength * opacity)
        for band, (tone, _, _, strength) in zip(bands, _BANDS, strict=True)
    ]


@cache
def _band_parts() -> tuple[Floats, Floats]:
    """The strips and the facets of all the bands, stacked so that one product places them."""
    edges = [band[1:3] for band in _BANDS]
    return np.array([_strip_parts(*each) for each in edges]), np.array(
        [_facet_parts(*each) for each in edges]
    )


def _arc(low: float, high: float, corners: int) -> list[tuple[float, float]]:
    turns = np.linspace(math.asin(low), math.asin(high), corners).tolist()
    return [(math.cos(turn), math.sin(turn)) for turn in turns]


@cache
def _strip_parts(low: float, high: float) -> Floats:
    """A strip along a shaft, as multiples of the two radii of its tail, those of its end, and its length."""
    arc = _arc(low, high, 9 if high - low == 2 else 4)
    return np.array([[(*each, 0, 0, 0) for each in arc[::-1]] + [(0, 0, *each, 1) for each in arc]])


def _facet_parts(low: float, high: float) -> Floats:
    """A facet of a cone, as multiples of its tip, the centre of its base, and the base's two radii."""
    return np.array([[(1, 0, 0, 0), *((0, 1, *each) for each in _arc(low, high, 5))]])
