"""Weights on the points: their switch, the knob and the slider that adjust one, and their key."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.points import COUNTED_UP_TO
from hatspace.drawing.plot.ticks import round_step
from hatspace.drawing.text.numbers import number
from hatspace.figures.data.context import DataContext, DataDepth
from hatspace.figures.settings import Derived, Slider, Span, Toggle
from hatspace.figures.shared.groups import usual_weight
from hatspace.figures.shared.modelling import with_grouping
from hatspace.figures.shared.results import is_weighted
from hatspace.lesson.edits import set_cells
from hatspace.lesson.levels import is_equal_weights, weightless, with_equal_weights
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats, Ints

_HANDLE = "weight"
_AT_ZERO, _PER_ROOT = 34.0, 44.0
"""The knob's distance from its point: at a weight of 0, and further for each unit of √(w/usual)."""
_FARTHEST = 330.0


def _switched(scene: Scene, on: bool) -> Scene:
    return with_grouping(
        scene, with_equal_weights(scene.data) if on else replace(scene.data, weight_column=None)
    )


def _adjustable_row(scene: Scene) -> int | None:
    """The selected point, if it has a weight that is not also its x, its y or its group."""
    data = scene.data
    if not scene.selection or data.weight_column is None or data.model_columns.count(data.weight_column) > 1:
        return None
    return scene.selection[-1] if math.isfinite(data.value(scene.selection[-1], data.weight_column)) else None


def _weight(scene: Scene) -> float:
    row, column = _adjustable_row(scene), scene.data.weight_column
    return 1.0 if row is None or column is None else scene.data.value(row, column)


def _with_weight(scene: Scene, weight: float) -> Scene:
    row, column = _adjustable_row(scene), scene.data.weight_column
    if row is None or column is None:
        return scene
    return replace(scene, data=set_cells(scene.data, row, {column: float(f"{weight:.2g}")}))


WEIGHTED = Toggle(
    "Weighted points",
    "Gives every point a weight of 1. Select one, and drag its knob to change that",
    Derived(is_weighted, _switched),
    name="weighted",
    key="Shift+W",
    applies=lambda scene: not is_weighted(scene) or is_equal_weights(scene.data, scene.data.weight_column),
)
WEIGHT = Slider(
    "Weight of the selected point",
    "A precision: a weight of 2 counts as two such points, and 0 as none",
    Derived(_weight, _with_weight),
    lambda scene: Span(0.0, round_step(8 * usual_weight(scene.data))),
    name="weight",
    applies=lambda scene: _adjustable_row(scene) is not None,
)


def _drag(distance: float, side: float, scene: Scene, move: Move) -> Scene:
    root = (min(distance + side * move.by[0], _FARTHEST) - _AT_ZERO) / _PER_ROOT
    return _with_weight(scene, usual_weight(scene.data) * root**2 if root > 0.1 else 0.0)


def add_knob(context: DataContext, xy: Floats, ids: Ints) -> None:
    """Gives the selected point, among those at `xy`, a knob that is further out the more it weighs."""
    scene, sketch = context.scene, context.sketch
    places = xy[ids == _adjustable_row(scene)]
    if not len(places) or not sketch.area.contains(at := places[0]):
        return
    if context.dragged and context.dragged.handle != _HANDLE:
        return
    side = 1.0 if at[0] < sketch.area.left + 0.6 * sketch.area.width else -1.0
    weight = _weight(scene)
    room = (sketch.area.right - at[0] if side > 0 else at[0] - sketch.area.left) - 14
    distance = _AT_ZERO + _PER_ROOT * math.sqrt(max(weight, 0.0) / usual_weight(scene.data))
    knob = np.array([at[0] + side * min(distance, room, _FARTHEST), at[1]])
    size = 20 if context.touches(_HANDLE) is None else 28
    sketch.add(Segments(np.array([[at, knob]]), "ink", 2.5), depth=DataDepth.POINTS - 0.2)
    sketch.add(Points(knob[None], "ink", size, "square"), depth=DataDepth.MARKERS + 1)
    sketch.avoid_points(knob[None], DATUM)
    sketch.handles.insert(0, Handle(_HANDLE, knob[None], partial(_drag, distance, side)))
    text = f"{context.notation.rich('[[weight]]')} = {number(weight)}"
    sketch.label(text, [(knob, (side, 0)), *around(knob)], gap=18, backed=True, in_hand=True)


def explain(context: DataContext, sized: bool) -> None:
    """Notes the points without weight and, if they are `sized` by it, what their size means."""
    data = context.scene.data
    if data.weight_column is None:
        return
    if rows := weightless(data):
        negative = any(data.value(row, data.weight_column) < 0 for row in rows[:1000])
        why = "No weight can be negative" if negative else "A weight of 0"
        context.sketch.note(f"{why}: hollow, and not fitted.")
    elif len(context.rows) > COUNTED_UP_TO:
        context.sketch.note("The fit is weighted; so many points are not drawn to size.", "muted")
    elif sized and len(context.rows):
        untouched = is_equal_weights(data, data.weight_column) and not context.scene.selection
        hint = untouched and not any(column == data.weight_column for _, column, _ in data.edits)
        text = "Area shows the weight [[weight]]" + (": select a point to adjust it." if hint else ".")
        context.sketch.note(context.notation.rich(text), "muted")
