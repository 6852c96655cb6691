"""The points, and what dragging one or double-clicking does."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Points
from hatspace.drawing.picture import Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.draggable import DraggablePoints
from hatspace.drawing.plot.points import COUNTED_UP_TO, point_size
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.text.numbers import FIGURE_SPACE
from hatspace.figures.data import influence, weights
from hatspace.figures.data.context import DataContext, DataDepth, Layer, PlotContext
from hatspace.figures.data.point_names import FEW, add_names
from hatspace.figures.shared.folds import draw_turn, turn_of
from hatspace.figures.shared.groups import data_marks, name_groups, weight_sizes
from hatspace.figures.shared.placing import SNAP, moved_point, rounded_to_scale
from hatspace.figures.shared.results import rows_of
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.shared.wording import point_name
from hatspace.lesson.data import Rows
from hatspace.lesson.edits import add_point
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats, Ints

_MOST_SIZED = 50
_CROWD = 200


def nearest_group(rows: Rows, xy: Floats, at: Point) -> float | None:
    """The group of the point that is nearest on the page."""
    if rows.groups is None or not len(rows):
        return None
    return float(rows.groups[np.hypot(*(xy - at).T).argmin()])


def add_at(axes: Axes, scene: Scene, at: Point) -> Scene:
    if not axes.rect.contains(at):
        return scene
    (x, y), rows = axes.to_data(at), rows_of(scene.data)
    x, y = rounded_to_scale(scene, x, axes.x_scale), rounded_to_scale(scene, y, axes.y_scale)
    return add_point(scene, [x], y, nearest_group(rows, axes.to_page(rows.x, rows.y), at))


def point_marks(context: DataContext, xy: Floats) -> list[Points]:
    """All the fitted points, shaped by group, and sized by their count, weight or influence."""
    data, sizes = context.scene.data, influence.sizes(context, point_size(len(xy)))
    name_groups(context.sketch, data, xy)
    if sizes is None or len(xy) <= COUNTED_UP_TO:
        return data_marks(data, xy, sizes)
    # So many are painted as a density, which has no sizes.
    largest = np.argpartition(sizes, -_MOST_SIZED)[-_MOST_SIZED:]
    context.sketch.note(f"Only the {_MOST_SIZED} largest are drawn to size.", "muted")
    return [*data_marks(data, xy), Points(xy[largest], "data", sizes[largest], opacity=0.85)]


def _draw(plot: PlotContext) -> None:
    axes = plot.axes
    marks = point_marks(plot, plot.xy)
    plot.sketch.add(*marks, depth=DataDepth.POINTS)
    for mark in (each for each in marks if len(each.xy) > COUNTED_UP_TO):
        # Of so many, labels avoid a sample, which would miss the outliers where notes stand.
        heights, rim = mark.xy[:, 1], axes.rect.height / 5
        outer = np.flatnonzero((heights < axes.rect.top + rim) | (heights > axes.rect.bottom - rim))
        plot.sketch.avoid_discs(mark.xy[outer], point_size(len(plot.xy)), DATUM / 5)
    move = partial(moved_point, axes)
    make_draggable(
        plot,
        plot.xy,
        slice(None),
        lambda rows: axes.to_page(rows.x, rows.y),
        move,
        plot.origin,
        plot.resolution,
        marks,
    )


def make_draggable(
    context: DataContext,
    xy: Floats,
    drawn: Ints | slice,
    place: Callable[[Rows], Floats],
    move: Callable[[Scene, Move], Scene],
    origin: Sequence[float],
    resolution: Sequence[float],
    marks: Sequence[Points] = (),
    redraw: bool = True,
) -> None:
    """Makes the `drawn` points, at `xy`, a handle, and adds those left out, the selection and names.

    The pointer reads as many of the last columns (..., x, y) as `origin` and `resolution` have. Labels keep
    off the `marks` that the points are drawn as or, without any, off plain discs. `redraw`
    draws selected points again, above the others.
    """
    scene, sketch, fitted = context.scene, context.sketch, len(xy)
    scaled = influence.sizes(context, point_size(fitted))
    weights.explain(context, sized=scaled is None)
    scaled = weight_sizes(scene.data, point_size(fitted)) if scaled is None else scaled
    for mark in marks or [Points(xy, "data", point_size(fitted) if scaled is None else scaled[drawn])]:
        sketch.avoid_discs(mark.xy, mark.size)
    points = DraggablePoints(sketch, xy, context.rows.ids[drawn], point_size(fitted), DataDepth.POINTS)
    points.add_excluded(scene.data, place)
    points.add_handle(move)
    if turn := turn_of(scene, context):
        over_x = context.axes if isinstance(context, PlotContext) else None
        draw_turn(sketch, scene, turn, place, over_x, DataDepth.MARKERS + 0.5)
    xy, ids, touched = points.xy, points.ids, context.touched_row
    if touched is None and not scene.selection and scene.data.label_column is None:
        return
    points.sizes = sizes = np.full(len(ids), points.size)
    if scaled is not None:
        sizes[:fitted] = scaled[drawn]
    chosen = points.indices_of(scene.selection)
    points.ring(chosen, redraw=redraw and scene.data.group_column is None)
    if scene.data.weight_column is not None:
        weights.add_knob(context, xy, ids)
    for index in points.indices_of([touched]).tolist() if touched is not None else ():
        points.halo(index)
        text = _values(context, int(ids[index]), origin, resolution)
        _name(context, int(ids[index]), xy[index], sizes[index] / 2 + 25, text)
    for index in chosen[-FEW:].tolist():
        if ids[index] != touched:
            _name(context, int(ids[index]), xy[index], sizes[index] / 2 + 12)
    if scene.data.label_column is not None:
        labelled = np.zeros(len(ids), bool) if touched is None else ids == touched
        labelled[chosen[-FEW:]] = True
        add_names(context, xy, ids, drawn, sizes, labelled)


def _values(context: DataContext, row: int, origin: Sequence[float], resolution: Sequence[float]) -> str:
    data = context.scene.data
    columns = (*data.x_columns, data.y_column)[-len(origin) :]
    values = [
        value_text(
            data.value(row, column) - zero, None if zero else scale_of(data, column), context.editing, step
        ).rstrip(FIGURE_SPACE)
        for column, zero, step in zip(columns, origin, resolution, strict=True)
    ]
    return f"({', '.join(values)})" if len(values) > 1 else f"{symbols_of(data)[1].text} = {values[0]}"


def _name(context: DataContext, row: int, at: Floats, gap: float, values: str = "") -> None:
    text = f"{point_name(context.scene, row, context.measure)} {values}".strip()
    if text and context.sketch.area.contains(at):
        spots = [(at, (0.0, -1.0)), *around(at)]
        # Dragged through a crowd, a label that kept off the points would hop from gap to gap.
        leader = not (context.dragged and len(context.rows) > _CROWD)
        context.sketch.label(
            text,
            spots,
            "data",
            gap=gap,
            backed=True,
            optional=not values,
            leader=leader,
            in_hand=bool(values),
        )


LAYER = Layer(_draw, (SNAP,))
