"""The handles on y, h and e, through which this picture drives the points."""

import math
from functools import partial

import numpy as np

from hatspace.drawing.geometry import Point, segments
from hatspace.drawing.marks import Arrow, Lines, Points, Role
from hatspace.drawing.picture import Handle, Move
from hatspace.errors import InputError
from hatspace.figures.column_space.context import ORIGIN, UP, VECTOR_WIDTH, ColumnSpaceContext
from hatspace.figures.column_space.framing.page import FLAT_CIRCLE
from hatspace.figures.column_space.views import upwards
from hatspace.figures.shared.linked_layers import ERROR_VECTOR, FITTED_VECTOR, Y_VECTOR
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.edits import set_y
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

MOST_MOVED = 10_000
"""Points. Each that y moves is an edit, which undo and the lesson's file hold."""
_ALONG_E = math.cos(math.radians(35))
_SEEN = 0.25
"""The share of its length at which a direction must show, to be dragged along."""
_REACH = 0.16
_RING = FLAT_CIRCLE[::2] * _REACH


def add_handles(context: ColumnSpaceContext) -> None:
    """Lets the tip of y be dragged, and h and e be hovered. Animations have the picture to themselves."""
    if context.y_shown < 1 or (context.animation and context.progress < 1):
        return
    origin, h, y = context.projection.to_page(np.array([ORIGIN, context.h, context.y]))[:, None]
    handles = context.sketch.handles
    handles.append(Handle(Y_VECTOR, y, partial(_move, context), keep_in=context.rect.inset(16)))
    if context.touches(Y_VECTOR) is not None:
        _draw_ways(context, y)
    if context.h_shown < 1:
        return
    shafts: tuple[tuple[str, Floats, Floats, Floats, Floats, Role], ...] = (
        (ERROR_VECTOR, context.h, context.y, h, y, "error"),
        (FITTED_VECTOR, ORIGIN, context.h, origin, h, "fit"),
    )
    for name, tail, tip, start, end, role in shafts:
        if math.dist(start[0], end[0]) > 1:
            handles.append(Handle(name, start, None, until=end))
            if context.touches(name) is not None:
                context.things.append(Arrow(tail, tip, role, 1.5 * VECTOR_WIDTH))


def _draw_ways(context: ColumnSpaceContext, tip: Floats) -> None:
    """Shows the ways that the tip can go: along e, and parallel to the plane."""
    y, axes = context.y, _plane_axes(context)
    level = (
        segments(_RING[:-1], _RING[1:]) if len(axes) == 2 else np.eye(3)[axes, None] * [[-_REACH], [_REACH]]
    )
    context.things.append(Lines(y + level, "fit", 3.5))
    context.things.append(
        Lines(np.array([[y, y + _REACH * UP * math.copysign(1, y[2])]]), "error", 3.5, dash=9)
    )
    context.sketch.add(Points(tip, "data", 44, opacity=0.25, rim=False))


def _plane_axes(context: ColumnSpaceContext) -> list[int]:
    """The axes of the plane along which the drawn y can move: a centred y has no part along 1."""
    vectors = context.vectors
    return list(range(int(vectors.ones_taken_off >= 0.5), vectors.space.rank))


def _move(context: ColumnSpaceContext, scene: Scene, move: Move) -> Scene:
    """Changes the residuals and leaves the fit, or the other way round, as the drag set out."""
    rows, space, length = context.rows, context.vectors.space, context.camera.length
    if len(rows) > MOST_MOVED:
        raise InputError(f"the tip of y moves every point, and can be dragged with at most {MOST_MOVED:,}")
    axes, upward = _plane_axes(context), _unit_error(context)
    if upward is not None and (not axes or _is_along_e(context, move.outset or move.by)):
        normal = UP * upwards(context.scene, context.vectors)
        (rise,) = context.projection.move_along(context.y, normal, move.by) * length
        # It stops at the plane, where every point is on the line.
        change = upward * max(rise, -space.y[2])
    elif axes:
        steps = context.projection.move_along(context.y, np.eye(3)[axes], move.by) * length
        change = steps @ np.array(space.floor)[axes]
    else:
        return scene
    return set_y(scene, rows.ids, rows.y + context.fit.unweighted(change)) if change.any() else scene


def _is_along_e(context: ColumnSpaceContext, way: Point) -> bool:
    projection, step = context.projection, 1e-3
    here, there = projection.to_page(np.array([context.y, context.y + step * UP]))
    seen = (there - here) / (step * projection.unit * projection.camera.zoom)
    shown = math.hypot(*seen)
    return shown > _SEEN and abs(seen @ way) > _ALONG_E * shown * math.hypot(*way)


def _unit_error(context: ColumnSpaceContext) -> Floats | None:
    """The unit vector of ℝᴺ that points away from the plane; None if the columns span all of ℝᴺ."""
    space = context.vectors.space
    if space.y[2]:
        return space.rest / space.y[2]
    # A perfect fit has no e to follow. That of the table's own y stands in, or else that of an irregular y.
    scene, ids = context.scene.with_model(ridge=0.0), context.rows.ids
    own = scene.data.table.columns[scene.data.y_column].values
    candidates = [own[ids]] if ids[-1] < len(own) and np.isfinite(own[ids]).all() else []
    for y in (*candidates, np.cos(2.4 * np.arange(len(ids)) ** 2)):
        if not (fit := fit_of(set_y(scene, ids, y))).perfect:
            return fit.weighted(fit.residuals) / math.sqrt(fit.sse)
    return None
