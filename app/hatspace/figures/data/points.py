"""The points, and what dragging one or double-clicking does."""

import math
from functools import partial

import numpy as np

from hatspace.figures.data.plot import NAME, Depth, Layer, Plot
from hatspace.figures.kit.axes import Axes
from hatspace.figures.kit.geometry import Point
from hatspace.figures.kit.marks import NOTE_SIZE, Points
from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.picture import Handle, Move
from hatspace.figures.kit.settings import Option, Toggle
from hatspace.figures.kit.sketch import around
from hatspace.figures.kit.text import elide
from hatspace.figures.kit.ticks import round_step
from hatspace.lesson.edits import add_point, move_point
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

SNAP = Toggle(
    "Snap to the grid", "Dragged and added points land on round values", Option(NAME, "snap", False), key="N"
)

_COUNTED_UP_TO = 5000
_NAMED_UP_TO = 16
_EDGE = 6


def point_size(n: int) -> float:
    return max(7.0, 22 * min(1.0, 30 / max(n, 1)) ** 0.26)


def _step(scene: Scene, scale: float) -> float:
    """What a placed value is a multiple of: the grid's round unit, or else less than a pixel."""
    return 10.0 ** math.floor(math.log10((200 if SNAP.amount(scene) else 1) / abs(scale)))


def _rounded(value: float, step: float) -> float:
    return round(value, -round(math.log10(step))) + 0.0


def moved_value(scene: Scene, value: float, by: float, scale: float, nudge: bool) -> float:
    """One coordinate after a move of `by` layout units."""
    if not by:
        return value
    if nudge and not SNAP.amount(scene):
        return float(f"{value + math.copysign(round_step(abs(by / scale)), by / scale):.15g}")
    step = _step(scene, scale)
    return _rounded(value + (math.copysign(step, by / scale) if nudge else by / scale), step)


def _inside(value: float, old: float, low: float, high: float, step: float) -> float:
    """Rounding must not carry a point out of the view."""
    if value > max(high, old):
        return max(old, _rounded(value - step, step))
    return min(old, _rounded(value + step, step)) if value < min(low, old) else value


def _move(axes: Axes, scene: Scene, move: Move) -> Scene:
    data, bounds = scene.data, axes.bounds
    placed = []
    for column, by, scale, low, high in (
        (data.x_columns[0], move.by[0], axes.x_scale, bounds.left, bounds.right),
        (data.y_column, move.by[1], axes.y_scale, bounds.bottom, bounds.top),
    ):
        old = data.value(move.item, column)
        placed.append(
            _inside(moved_value(scene, old, by, scale, move.nudge), old, low, high, _step(scene, scale))
        )
    return move_point(scene, move.item, *placed)


def add_at(axes: Axes, scene: Scene, at: Point) -> Scene:
    if not axes.rect.contains(at):
        return scene
    x, y = axes.to_data(at)
    return add_point(
        scene, [_rounded(x, _step(scene, axes.x_scale))], _rounded(y, _step(scene, axes.y_scale))
    )


def _with_counts(xy: Floats) -> Points:
    """Coincident points become one, whose area shows how many they are."""
    if 1 < len(xy) <= _COUNTED_UP_TO:
        places, counts = np.unique(xy.view(complex).ravel(), return_counts=True)
        if len(places) < len(xy):
            size = point_size(len(places))
            # With many ties the single points shrink, to leave the heaviest room to grow.
            size = max(7.0, min(size, 2 * size / math.sqrt(counts.max()))) if len(places) > 8 else size
            return Points(places.view(float).reshape(-1, 2), "data", np.minimum(size * np.sqrt(counts), 64))
    return Points(xy, "data", point_size(len(xy)), rim=len(xy) <= 400)


def _draw(plot: Plot) -> None:
    scene, sketch, rows, axes = plot.scene, plot.sketch, plot.rows, plot.axes
    sketch.add(_with_counts(plot.xy), depth=Depth.POINTS)
    sketch.avoid_points(plot.xy)
    xy, ids = plot.xy, rows.ids
    if scene.data.excluded:
        left_out = scene.data.excluded_points()
        places = axes.to_page(left_out.x, left_out.y)
        sketch.add(Points(places, "muted", max(14, point_size(len(rows))), "ring"), depth=Depth.POINTS)
        xy, ids = np.concatenate([xy, places]), np.concatenate([ids, left_out.ids])
    sketch.handles.append(Handle("point", xy, partial(_move, axes), ids, axes.rect.inset(_EDGE)))

    size = max(14, point_size(len(rows)))
    if scene.selection:
        chosen = xy[np.isin(ids, scene.selection)]
        sketch.add(
            Points(chosen, "data", size), Points(chosen, "ink", size + 16, "ring"), depth=Depth.MARKERS
        )
    touched = plot.view.touched_row
    for index in np.flatnonzero(ids == touched) if touched is not None else ():
        _describe(plot, int(ids[index]), xy[index], size)
    named = rows.ids.tolist() if len(rows) <= _NAMED_UP_TO else scene.selection[-_NAMED_UP_TO:]
    for row in named if scene.data.label_column is not None else ():
        place = rows.index(row)
        if row != touched and place is not None and axes.rect.contains(xy[place]):
            name = elide(scene.data.label(row), 320, NOTE_SIZE, plot.view.measure)
            sketch.label(
                name, around(xy[place]), "data", size=NOTE_SIZE, gap=size, backed=True, optional=True
            )


def _describe(plot: Plot, row: int, at: Floats, size: float) -> None:
    """The halo and coordinates of the point under the pointer."""
    data, view = plot.scene.data, plot.view
    plot.sketch.add(Points(at[None], "data", size + 34, opacity=0.22, rim=False), depth=Depth.POINTS - 0.5)
    x, y = (
        number(data.value(row, column) - origin, view.steady, resolution).rstrip("\u2007")
        for column, origin, resolution in zip(
            (data.x_columns[0], data.y_column), plot.origin, plot.resolution, strict=True
        )
    )
    name = elide(data.label(row), 320, NOTE_SIZE, view.measure)
    if plot.axes.rect.contains(at):
        spots = [(at, (0.0, -1.0)), *around(at)]
        plot.sketch.label(
            f"{name} ({x}, {y})".strip(), spots, "data", size=NOTE_SIZE, gap=size + 14, backed=True
        )


LAYER = Layer(_draw, (SNAP,))
