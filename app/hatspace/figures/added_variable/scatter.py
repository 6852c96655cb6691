"""The points at one moment of the animation, with their slope beside the simple one."""

from functools import partial
from typing import NamedTuple

from hatspace.drawing.geometry import Point
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, Role, Segments
from hatspace.drawing.picture import Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.heading import Heading, is_small
from hatspace.drawing.regions import Anchor
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.added_variable.stages import Stage
from hatspace.figures.added_variable.term import NAME, added_of, column_of
from hatspace.figures.settings import Answer, Option, Toggle
from hatspace.figures.shared.answers import COEFFICIENTS, FITTED
from hatspace.figures.shared.groups import name_groups
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.residual_plots import (
    PlottedRows,
    most_extreme,
    moved_cell,
    names_slider,
    residual_lines,
)
from hatspace.figures.shared.results import fit_of, rows_of
from hatspace.lesson.scene import Scene

SIMPLE = Toggle("Simple slope", "The slope of y on this predictor alone", Option(NAME, "simple", True))
ERRORS = Toggle(
    "Residuals of the slope", "They are the residuals e of the whole model", Option(NAME, "errors", False)
)
NAMED = names_slider(NAME, 2)
SIMPLE_SLOPE = Answer("The simple slope", "Its number", Option(NAME, "simple-slope", True))

_SECOND_COLUMN = 340
"""Where the simple slope's readout starts."""


class _Slope(NamedTuple):
    """A line through the middle of the points, with its name in the heading and as an anchor."""

    name: str
    anchor: str
    value: float | None
    answer: Answer
    role: Role
    opacity: float


def _move(axes: Axes, stage: Stage, scene: Scene, move: Move) -> Scene:
    """Changes y so that the point follows the pointer; and x too, if no other term is made of it."""
    index, terms, column = rows_of(scene.data).index(move.item), fit_of(scene).layout, column_of(scene)
    if index is None:
        return scene
    leverage = float(added_of(scene).leverage[index])
    moved = moved_cell(scene, move, scene.data.y_column, move.by[1], axes.y_scale, stage.y * leverage)
    if column is None or terms.degree > 1 or terms.lines == "separate":
        return moved
    return moved_cell(moved, move, column, move.by[0], axes.x_scale, stage.x * leverage)


def draw_scatter(sketch: Sketch, scene: Scene, axes: Axes, stage: Stage, symbol: str) -> str:
    """Draws the points and both slopes, and returns those in words. `symbol` names the final slope."""
    added, context, opacity = added_of(scene), sketch.context, FIT.amount(scene)
    x, y = stage.places(added)
    middle, xy = (float(added.shares @ x), float(added.shares @ y)), axes.to_page(x, y)
    slope = added.slope if stage.x == 1 else added.slope_of(x, y)
    size = NOTE_SIZE if is_small(context) else LABEL_SIZE

    if slope is not None and (amount := ERRORS.amount(scene)):
        feet = axes.to_page(x, middle[1] + slope * (x - middle[0]))[:, 1]
        sketch.add(*residual_lines(xy, feet, opacity * amount), depth=-1)
    points = PlottedRows(sketch, scene, xy, partial(_move, axes, stage))
    if (index := points.singled_out) is not None:
        text = points.name(index, size, 0.4)
        if stage.x == 1 and not scene.model.ridge:
            value = number(float(fit_of(scene).residuals[index]), context.editing)
            text += f":  {rich('*e*')} = {FITTED.text(scene, value)}"
        points.label(index, text, "ink", size)
    # The same points are named at every stage, so that they can be followed.
    if not fit_of(scene).perfect:
        extreme = most_extreme(abs(added.influence), NAMED.get(scene))
        points.add_names([each for each in extreme if each != index], size)
    name_groups(sketch, scene.data, xy, size)

    # The raw scatter's own slope is the simple one, and is held back with it.
    answer = COEFFICIENTS if stage.y else SIMPLE_SLOPE
    own = _Slope(symbol if stage.x == 1 else "slope", "fit", slope, answer, "fit", opacity)
    shown = opacity * SIMPLE.amount(scene)
    simple = _Slope("simple slope", "simple", added.simple_slope, SIMPLE_SLOPE, "slate", shown)
    said = (_draw_slope(sketch, scene, axes, middle, each) for each in (own, simple) if each.opacity)
    return ", ".join(said) + "."


def _draw_slope(sketch: Sketch, scene: Scene, axes: Axes, through: Point, slope: _Slope) -> str:
    name, anchor, value, answer, role, opacity = slope
    text, is_simple = f"{name} undefined", anchor == "simple"
    if value is not None:
        text = f"{name} = {answer.text(scene, number(value, sketch.context.fixed_width))}"
        ends = axes.line(through, (1, value))
        sketch.add(Segments(ends, role, 5 - is_simple, opacity, dash=16 * is_simple), depth=-1 - is_simple)
        sketch.avoid_segments(ends)
        sketch.anchors += [Anchor(anchor, each, opacity, over_x=True) for each in ends]
    room = None if is_simple else _SECOND_COLUMN - 20
    Heading(sketch).write(1, text, role, opacity, indent=_SECOND_COLUMN * is_simple, room=room)
    return text
