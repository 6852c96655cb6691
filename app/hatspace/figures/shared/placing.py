"""The value that a dragged, nudged or added point takes, in any figure."""

import math
from dataclasses import replace

from hatspace.drawing.picture import Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.ticks import round_step
from hatspace.figures.registry import shared_option
from hatspace.figures.settings import Toggle
from hatspace.lesson.edits import move_point, set_cells
from hatspace.lesson.scene import Scene

SNAP = Toggle(
    "Snap to the grid",
    "Dragged and added points land on round values",
    shared_option("snap", False),
    key="N",
)


def _step(scene: Scene, scale: float) -> float:
    """The step that placed values are multiples of: the grid's round unit, or else less than a pixel."""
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


def moved_within(
    scene: Scene, old: float, by: float, scale: float, nudge: bool, low: float, high: float
) -> float:
    """As `moved_value`, but neither the move nor its rounding goes outside `low` to `high`."""
    value, step = moved_value(scene, old, by, scale, nudge), _step(scene, scale)
    if value > max(high, old):
        return max(old, _rounded(math.floor(high / step) * step, step))
    return min(old, _rounded(math.ceil(low / step) * step, step)) if value < min(low, old) else value


def moved_point(axes: Axes, scene: Scene, move: Move) -> Scene:
    """The scene after a point is dragged in a plot of y against x."""
    data, bounds = scene.data, axes.bounds
    x, y = data.value(move.item, data.x_columns[0]), data.value(move.item, data.y_column)
    x = moved_within(scene, x, move.by[0], axes.x_scale, move.nudge, bounds.left, bounds.right)
    y = moved_within(scene, y, move.by[1], axes.y_scale, move.nudge, bounds.bottom, bounds.top)
    return move_point(scene, move.item, x, y)


def moved_y(scene: Scene, move: Move, scale: float, low: float, high: float) -> Scene:
    """The scene after a point is dragged in a picture where only y can change."""
    data = scene.data
    y = moved_within(scene, data.value(move.item, data.y_column), move.by[1], scale, move.nudge, low, high)
    return replace(scene, data=set_cells(data, move.item, {data.y_column: y}))


def rounded_to_scale(scene: Scene, value: float, scale: float) -> float:
    return _rounded(value, _step(scene, scale))
