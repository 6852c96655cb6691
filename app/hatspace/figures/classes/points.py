"""The points of both classes, and what dragging, adding and removing them does."""

from functools import partial

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.labels.spots import Spot
from hatspace.drawing.marks import LABEL_SIZE, Points, Role, Shape
from hatspace.drawing.picture import DrawContext, Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.draggable import DraggablePoints
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import elide
from hatspace.figures.classes.sample import Sample, edited, sample_of, shows_own_data
from hatspace.figures.classes.settings import ADDED
from hatspace.figures.classes.table_classes import class_names
from hatspace.figures.shared.placing import moved_value
from hatspace.lesson.edits import add_point, remove_points, set_cells
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats, Ints

CLASS_STYLES: tuple[tuple[Role, Shape], ...] = ("data", "disc"), ("accent", "triangle")

_STAND_IN = "simulated point"
_DEPTH = 5


def _size(n: int, axes: Axes) -> float:
    room = min(axes.rect.width, axes.rect.height) / 700
    return min(22.0, min(max(room, 0.85), 1.3) * point_size(n))


def touched_row(scene: Scene, context: DrawContext, sample: Sample) -> int | None:
    if shows_own_data(scene):
        return context.touched_row
    index = context.touches(_STAND_IN)
    return int(sample.rows.ids[index]) if index is not None and index < len(sample.rows) else None


def _move(axes: Axes, ids: Ints | None, scene: Scene, move: Move) -> Scene:
    row = move.item if ids is None else int(ids[move.item])

    def edit(inner: Scene) -> Scene:
        data = inner.data
        cells = {
            column: moved_value(inner, data.value(row, column), by, scale, move.nudge)
            for column, by, scale in zip(data.x_columns, move.by, (axes.x_scale, axes.y_scale), strict=True)
        }
        return inner.with_data(edits=set_cells(data, row, cells).edits)

    return edited(scene, edit)


def _remove(ids: Ints, scene: Scene, index: int) -> Scene:
    return edited(scene, lambda inner: remove_points(inner, [int(ids[index])]))


def add_at(axes: Axes, scene: Scene, at: Point) -> Scene:
    if not axes.rect.contains(at):
        return scene
    # A move from just beside the place rounds it as a drag would.
    beside = axes.to_data((at[0] - 1, at[1] - 1))
    scales = axes.x_scale, axes.y_scale
    place = [moved_value(scene, value, 1, scale, False) for value, scale in zip(beside, scales, strict=True)]
    code = sample_of(scene).codes[ADDED.get(scene) == "second"]
    return edited(scene, lambda inner: add_point(inner, place, code))


def draw_points(sketch: Sketch, axes: Axes, sample: Sample) -> Floats:
    xy, size = axes.to_page(*sample.rows.predictors.T), _size(len(sample.rows), axes)
    for (role, shape), members in zip(CLASS_STYLES, (~sample.second, sample.second), strict=True):
        sketch.add(Points(xy[members], role, size, shape, rim=len(xy) <= 600), depth=_DEPTH)
    sketch.avoid_discs(xy, size)
    return xy


def name_classes(sketch: Sketch, axes: Axes, sample: Sample) -> None:
    """Labels each class, beside its points that lie farthest from the other."""
    stride, classes = 1 + len(sample.rows) // 2000, []
    for members in (~sample.second, sample.second):
        # Each class is thinned by itself, since their rows may alternate.
        xy = axes.to_page(*sample.rows.predictors[np.flatnonzero(members)[::stride]].T)
        classes.append(xy[axes.rect.holds(xy)])
    for name, (role, _), own, other in zip(
        class_names(sample), CLASS_STYLES, classes, classes[::-1], strict=True
    ):
        if not len(own):
            continue
        away = own.mean(axis=0) - (other.mean(axis=0) if len(other) else axes.rect.centre)
        across, down = np.sign(away).tolist()
        farthest = own[np.argsort(own @ -away)[:4]]
        sides = (across, 0.0), (0.0, down), (across, down), (-across, 0.0)
        spots: list[Spot] = [(place, side) for place in farthest for side in sides if any(side)]
        # Where that side is cut off by the plot's edge and is all points, the flanks may have room.
        for flank in (-away[1], away[0]), (away[1], -away[0]):
            spots.append((own[(own @ flank).argmax()], flank))
        text = elide(name, 0.4 * axes.rect.width, LABEL_SIZE, sketch.measure)
        sketch.label(
            text, spots if away.any() else [(own[0], (1.0, 0.0))], role, gap=20, optional=True, leader=True
        )


def add_handles(sketch: Sketch, axes: Axes, scene: Scene, sample: Sample, xy: Floats) -> None:
    """Makes the points draggable, and marks those that are excluded, selected or touched."""
    ids = sample.rows.ids
    points = DraggablePoints(sketch, xy, ids, _size(len(xy), axes), _DEPTH)
    if shows_own_data(scene):
        points.add_excluded(scene.data, lambda rows: axes.to_page(*rows.predictors.T))
        if scene.selection:
            points.ring(points.indices_of(scene.selection), gap=20, redraw=False)
        points.add_handle(partial(_move, axes, None))
    else:
        points.add_handle(partial(_move, axes, ids), _STAND_IN, partial(_remove, ids))
    if (row := touched_row(scene, sketch.context, sample)) is not None:
        role = CLASS_STYLES[sample.data.value(row, sample.data.y_column) == sample.codes[1]][0]
        for index in points.indices_of([row]).tolist():
            points.halo(index, role, 0.3)
