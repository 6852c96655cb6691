"""The plane, and the columns that span it."""

import math
from functools import lru_cache

import numpy as np

from hatspace.drawing.geometry import Rect, segments
from hatspace.drawing.labels.spots import around, beside
from hatspace.drawing.marks import LABEL_SIZE, Arrow, Balls, Lines, Plane
from hatspace.drawing.regions import Anchor
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.context import ORIGIN, UP, VECTOR_WIDTH, ColumnSpaceContext
from hatspace.figures.column_space.framing.contents import as_complex
from hatspace.figures.column_space.framing.disc import Disc
from hatspace.figures.column_space.framing.page import FLAT_CIRCLE
from hatspace.figures.column_space.grid import grid_of
from hatspace.figures.column_space.plane_words import NAME_ROOM, name_disc
from hatspace.figures.column_space.vectors import bracketed
from hatspace.figures.column_space.views import extents_of
from hatspace.figures.shared.stack.numbering import is_literal
from hatspace.maths.arrays import Floats

_NAMES = {
    "whole": "column space of **X**",
    "slice": "slice of the column space",
    "partialled": "span of the centred predictors",
}


def draw_plane(context: ColumnSpaceContext) -> None:
    vectors, opacity = context.vectors, context.plane_shown
    name = rich(_NAMES["whole" if vectors.floor == "slice" and context.fit.rank <= 2 else vectors.floor])
    name = name.replace(rich("**X**"), vectors.scaled(rich("**X**")))
    if opacity and vectors.space.rank == 2:
        rim, box = draw_disc(context, opacity)
        key = _draw_grid(context, opacity * context.columns_shown)
        name_disc(context, name, key, rim, box)
    elif opacity and vectors.space.rank == 1:
        centre, radius = context.disc
        span = np.array([(centre.real - radius, 0, 0), (centre.real + radius, 0, 0)])
        context.markings.insert(0, Lines(span[None], "slate", 30, 0.2 * opacity))
        left, right = sorted(context.projection.to_page(span).tolist())
        spots = beside(left, right, -1, (0.7, 0.5, 0.35, 0.95))[: 8 if context.upright else 4]
        context.sketch.label(
            name, spots, "slate", gap=60, opacity=opacity * context.plane_named, optional=True
        )
    context.things.append(Balls(ORIGIN[None], "ink", 22))


def draw_disc(context: ColumnSpaceContext, opacity: float) -> tuple[Floats, Rect]:
    """Draws the plane, and returns its rim and its bounding box on the page."""
    outline, rim = _rim(context.disc)
    page = context.projection.to_page(outline)
    box = Rect(*page.min(axis=0).tolist(), *page.max(axis=0).tolist())
    side = math.copysign(1, extents_of(context.camera).side) if is_literal(context.scene) else 1
    context.plane = Plane(outline, side * UP, "slate", opacity)
    context.markings.insert(0, Lines(rim, "slate", 2, 0.6 * opacity))
    if context.playing is None:
        # The projection's notes would sooner cover the near rim than the lamp.
        top = context.projection.to_page(context.y)[1]
        context.sketch.keep_notes_off(box._replace(top=min(box.top, top)))
    return page, box


@lru_cache(maxsize=4)
def _rim(disc: Disc) -> tuple[Floats, Floats]:
    """The disc's corners, and its rim as segments."""
    ring = disc.radius * FLAT_CIRCLE + (disc.centre.real, disc.centre.imag, 0)
    return ring[:-1], segments(ring[:-1], ring[1:])


def _draw_grid(context: ColumnSpaceContext, opacity: float) -> str:
    """Draws the grid, and returns its key, which says what a cell is."""
    vectors = context.vectors
    columns = tuple(as_complex(column) / context.camera.length for column in vectors.columns)
    grid = grid_of(columns, context.disc)
    if not opacity or not grid.steps:
        return ""
    context.markings[:0] = [
        Lines(grid.lines, "slate", 1.5, 0.36 * opacity * grid.clarity),
        Lines(grid.axes, "slate", 2.5, 0.55 * opacity),
    ]
    sides = " by ".join(map(multiple_of, grid.steps, vectors.column_names))
    return f"one cell: {sides}" if len(grid.steps) == 2 else f"side of a cell: {sides}"


def multiple_of(factor: float, name: str) -> str:
    """The name of a multiple of a column."""
    return name if factor == 1 else f"{number(factor)}·{bracketed(name)}"


def draw_columns(context: ColumnSpaceContext) -> None:
    opacity, sketch = context.columns_shown, context.sketch
    if not opacity:
        return
    origin, y, *tips = context.projection.to_page([ORIGIN, context.y, *context.columns])
    names, factors = context.vectors.column_names, extents_of(context.camera)
    for column, tip, name, factor, made, anchor in zip(
        context.columns, tips, names, factors, context.columns_made, ("column 1", "column 2"), strict=False
    ):
        if not (column.any() and made):
            continue
        opacity = context.columns_shown * made
        # Under h, which it would otherwise hide where the two are parallel.
        context.markings.append(Arrow(ORIGIN, column, "slate", 0.6 * VECTOR_WIDTH, opacity))
        ends = np.array([origin, tip])
        sketch.avoid_segments(ends[None])
        sketch.anchors.append(Anchor(anchor, ends, opacity))
        sides = context.beside(ends, context.y, (0.96, 1.04, 0.88))
        # Past the tip and to one side, since a line of the grid runs straight on.
        past = tip - origin + np.array(sides[0][1])
        # On the side of y, a name could land beyond that shaft, and be taken for its own.
        spots = [(tip, tuple(past)), *(sides[:3] if _close(ends, y) else sides), *around(tip)]
        if bracketed(name) != name:
            # A long name near the edge has to stand further off, under the arrow, to clear e.
            half = context.measure(multiple_of(factor, name), LABEL_SIZE)[0] / 2 + 5
            shifts = 0, math.copysign(0.7 * half, tip[0] - origin[0])
            xs = [
                min(max(tip[0] + shift, sketch.area.left + half), sketch.area.right - half)
                for shift in shifts
            ]
            spots[1:] = [((x, tip[1] + down), (0, 1)) for down in (12, 30, 50) for x in xs] + around(tip)
        sketch.label(
            multiple_of(factor, name), spots, "slate", gap=12, opacity=opacity, optional=True, leader=True
        )


def _close(ends: Floats, other_tip: Floats) -> bool:
    """Whether an arrow on the page ends near the line of another from the same place."""
    (across, down), (right, below) = (other_tip - ends[0]).tolist(), (ends[1] - ends[0]).tolist()
    return bool(abs(across * below - down * right) < 2 * NAME_ROOM * math.hypot(across, down))
