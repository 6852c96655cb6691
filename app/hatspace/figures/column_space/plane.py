"""The plane, the columns that span it and, for three points, the literal axes."""

import itertools
import math
from functools import lru_cache

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import Rect, segments
from hatspace.drawing.labels.obstacles import FAINT
from hatspace.drawing.labels.spots import Spot, around, beside
from hatspace.drawing.marks import Arrow, Balls, Lines, Plane, Role
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.context import (
    ORIGIN,
    UP,
    VECTOR_WIDTH,
    ColumnSpaceContext,
)
from hatspace.figures.column_space.literal_axes import LITERAL, axes_of, can_be_literal
from hatspace.figures.column_space.views import AXIS_LENGTH, extents_of, floor_axes, plane_corners
from hatspace.figures.shared.results import selected
from hatspace.maths.arrays import Floats

_GRID = 0.2
_NAME_ROOM = 30
_NAMES = {
    "whole": "column space of **X**",
    "slice": "slice of the column space",
    "partialled": "span of the centred predictors",
}


def draw_plane(context: ColumnSpaceContext) -> None:
    vectors, sketch = context.vectors, context.sketch
    extent = context.extent
    _draw_columns(context)
    _draw_directions(context, extent)
    if can_be_literal(context.scene) and (opacity := float(LITERAL.get(context.scene))):
        _draw_literal_axes(context, opacity)
    name = rich(_NAMES["whole" if vectors.floor == "slice" and context.fit.rank <= 2 else vectors.floor])
    opacity = context.plane_shown
    if opacity and vectors.space.rank == 2:
        corners, grid, spots, rim, box = _plane(context.projection, *extent.flat)
        sketch.avoid_points(rim, FAINT)
        sketch.keep_notes_off(box._replace(top=min(box.top, context.projection.to_page(context.y)[1])))
        context.plane = Plane(corners, UP, "slate", opacity)
        context.markings[:0] = [
            Lines(grid, "slate", 1.4, 0.3 * opacity * context.columns_shown),
            Lines(segments(corners, np.roll(corners, 1, axis=0)), "slate", 2, 0.55 * opacity),
        ]
        sketch.label(name, spots, "slate", gap=27, opacity=opacity, optional=True)
    elif opacity and vectors.space.rank == 1:
        span = _span_within(np.array([1.0, 0, 0]), extent, context)
        context.markings.insert(0, Lines(span[None], "slate", 24, 0.2 * opacity))
        spots = _below(*context.projection.to_page(span))
        sketch.label(name, spots, "slate", gap=60, opacity=opacity, optional=True)
    context.things.append(Balls(ORIGIN[None], "ink", 20))


def _below(first: Floats, second: Floats) -> list[Spot]:
    left, right = (first, second) if first[0] <= second[0] else (second, first)
    return beside(left, right, -1, (0.7, 0.5, 0.35, 0.95))[:4]


@lru_cache(maxsize=4)
def _plane(
    projection: Projection, left: float, near: float, right: float, far: float
) -> tuple[Floats, Floats, list[Spot], Floats, Rect]:
    """The plane's corners and grid, spots for its name, its rim, and its bounding box."""
    lines = [[(u, near), (u, far)] for u in _multiples(left, right)]
    lines += [[(left, v), (right, v)] for v in _multiples(near, far)]
    grid = np.array(lines) @ floor_axes(projection.camera)
    in_space = plane_corners(np.array([[left, near], [right, far]]), projection.camera)
    corners = projection.to_page(in_space)
    outline = corners[[0, 1, 2, 3, 0]]
    edges = sorted(itertools.pairwise(outline.tolist()), key=lambda edge: -(edge[0][1] + edge[1][1]))
    spots = [spot for first, second in edges[:2] for spot in _below(first, second)]
    box = Rect(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()).inset(-_NAME_ROOM)
    return (
        in_space,
        grid,
        spots,
        np.linspace(outline[:-1], outline[1:], 20, endpoint=False).reshape(-1, 2),
        box,
    )


def _multiples(low: float, high: float) -> list[float]:
    return [step * _GRID for step in range(math.ceil(low / _GRID + 0.1), math.floor(high / _GRID - 0.1) + 1)]


def _span_within(direction: Floats, extent: Floats, context: ColumnSpaceContext) -> Floats:
    """The ends of the line through the origin along `direction`, at the plane's edges."""
    along = (floor_axes(context.camera) @ direction).tolist()
    limits = [
        sorted((low / step, high / step))
        for step, (low, high) in zip(along, extent.T.tolist(), strict=True)
        if abs(step) > 1e-9
    ]
    return np.array([[max(low for low, _ in limits)], [min(high for _, high in limits)]]) * direction


def _draw_columns(context: ColumnSpaceContext) -> None:
    opacity = (1 - 2 * context.vectors.as_directions) * context.columns_shown
    for column, name, factor in zip(
        context.columns, context.vectors.column_names, extents_of(context.camera), strict=False
    ):
        if not column.any() or opacity <= 0:
            continue
        if factor != 1:
            name = f"{number(factor)} × {name}"
        # Under h, which it would otherwise hide where the two are parallel.
        context.markings.append(Arrow(ORIGIN, column, "slate", 0.6 * VECTOR_WIDTH, opacity))
        ends = context.projection.to_page([ORIGIN, column])
        context.sketch.avoid_segments(ends[None])
        outwards, sides = tuple(ends[1] - ends[0]), context.beside(ends, context.y, (0.95, 0.8, 1.1, 0.6))
        # On the side of y, a name could land beyond that shaft, and be taken for its own.
        spots = [(ends[1], outwards), *(sides[:4] if _close_to_y(context, ends) else sides)]
        context.sketch.label(name, spots, "slate", gap=10, opacity=opacity, optional=True)


def _close_to_y(context: ColumnSpaceContext, ends: Floats) -> bool:
    (across, down), (right, below) = context.projection.to_page(context.y) - ends[0], ends[1] - ends[0]
    return bool(abs(across * below - down * right) < 2 * _NAME_ROOM * math.hypot(across, down))


def _draw_directions(context: ColumnSpaceContext, extent: Floats) -> None:
    """Draws centred x and 1 as thin axes: x is then parallel to h, and 1 perpendicular to all."""
    opacity = (2 * context.vectors.as_directions - 1) * context.columns_shown
    names = context.vectors.column_names
    if context.vectors.space.rank < 2 or opacity <= 0:
        return
    for direction, name in zip(np.eye(3), names, strict=False):
        span = _span_within(direction, extent, context)
        ends = context.projection.to_page(span)
        context.markings.append(Lines(span[None], "slate", 3, opacity, dash=12))
        context.sketch.avoid_segments(ends[None])
        if direction[0]:
            near, far = ends if ends[0, 1] >= ends[1, 1] else ends[::-1]
            name, spots = f"along {name}", [(near, (0.0, 1.0)), (far, (0.0, -1.0)), *around(near)]
        else:
            context.markings.append(Arrow(0.9 * span[1], span[1], "slate", 3, opacity))
            short = 0.92 * ends[1] + 0.08 * ends[0]
            back = math.copysign(1, ends[0, 0] - ends[1, 0])
            spots = [(short, (back, 1)), *around(ends[1])]
        context.sketch.label(name, spots, "slate", opacity=opacity, optional=True)


def _draw_literal_axes(context: ColumnSpaceContext, opacity: float) -> None:
    axes, lit = axes_of(context.vectors), selected(context.scene)
    for index, axis in enumerate(axes):
        role: Role = "data" if index in lit else "ink"
        ends = context.arrow(ORIGIN, AXIS_LENGTH * axis, role, 2.5, 0.8 * opacity)
        spots = [(ends[1], tuple(ends[1] - ends[0])), *beside(ends[0], ends[1], 1, (0.95, 0.8))]
        context.sketch.label(rich(f"*y*_{{{index + 1}}}"), spots, role, opacity=opacity, optional=True)
        if index in lit:
            # The track on which y slides when this point is dragged up and down.
            step = 0.6 * axis * (1 - context.vectors.centring, 1, 1)
            context.lines(
                [[context.y - step, context.y + step]], "data", 2, 0.7 * opacity * context.y_shown, dash=8
            )
