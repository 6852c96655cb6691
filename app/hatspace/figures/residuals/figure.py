"""The `residuals` figure: each e against its x or its fitted value."""

from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Segments
from hatspace.drawing.picture import DrawContext, Move, Picture
from hatspace.drawing.plot.axes import (
    Axes,
    axes_in,
    axis_name,
    backdrop,
    bounds_in,
    in_view,
    span_of,
)
from hatspace.drawing.plot.draggable import DraggablePoints
from hatspace.drawing.plot.heading import Heading, below_heading
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.plot.status import message
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count, number
from hatspace.figures.base import Figure
from hatspace.figures.settings import AutoRange, Choice, Option
from hatspace.figures.shared.answers import (
    COST,
    FITTED,
    RESIDUAL_SD,
)
from hatspace.figures.shared.groups import LevelAxis, data_marks, name_groups, weight_sizes
from hatspace.figures.shared.guessing import FIT, natural_steps
from hatspace.figures.shared.placing import moved_value
from hatspace.figures.shared.results import (
    fit_of,
    is_least_squares,
    is_weighted,
    row_indices,
    rows_of,
    selected,
)
from hatspace.figures.shared.time_units import drawn_in_time_units, x_and_y_scales
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.shared.wording import degeneracy, error_readout, point_name
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import Bounds, Scene
from hatspace.lesson.time_scale import TimeScale
from hatspace.maths.arrays import Floats

NAME = "residuals"
AGAINST = Choice(
    "Residuals against",
    "What the horizontal axis shows",
    Option(NAME, "against", "x"),
    {"x": "x", "fitted": "Fitted value ŷ"},
    then=lambda scene: scene.with_view(NAME, None),
)

_AUTO_RANGE = AutoRange(NAME)
_LINES_UP_TO = 300
# A point of leverage near 1 drags the fit along, so that no change in its y would let it follow the pointer.
_LEAST_FREEDOM = 0.1


def _places(scene: Scene) -> tuple[Floats, Floats]:
    fit = fit_of(scene)
    if AGAINST.get(scene) == "fitted":
        return fit.fitted, fit.residuals
    x, levels = rows_of(scene.data).x, _level_axis(scene)
    return levels.places(x) if levels else x, fit.residuals


def _level_axis(scene: Scene) -> LevelAxis | None:
    by_level = AGAINST.get(scene) == "x" and scene.data.is_text(scene.data.x_columns[0])
    return LevelAxis.of(scene.data) if by_level else None


def _view_scales(scene: Scene) -> tuple[TimeScale | None, TimeScale | None]:
    """The time scale of each axis. A residual of a time is a duration, with a unit but no origin."""
    of_x, of_y = x_and_y_scales(scene.data)
    return of_y if AGAINST.get(scene) == "fitted" else of_x, of_y and replace(of_y, zero=0.0)


def _initial_view(scene: Scene) -> Scene:
    """The scene with a range that is even about 0. A perfect fit gets room to drag a point off it."""
    across, errors = _places(scene)
    largest = float(np.abs(errors).max(initial=0.0)) or natural_steps(scene)[0]
    ends = levels.ends if (levels := _level_axis(scene)) else span_of(across, 0.09)
    bounds = Bounds(*ends, *span_of([-largest, largest], 0.3 if len(errors) <= 30 else 0.1))
    return _AUTO_RANGE.show(scene, bounds)


def _refit_view(scene: Scene) -> Scene:
    view = scene.panel(NAME).view
    if _AUTO_RANGE.untouched(scene) and isinstance(view, Bounds):
        return scene if in_view(view, np.stack(_places(scene), axis=1)).all() else _initial_view(scene)
    return scene


def _move(axes: Axes, scene: Scene, move: Move) -> Scene:
    """The scene after a residual is dragged. Raising y by 1 raises its residual by only 1 − Hᵢᵢ."""
    data, index = scene.data, rows_of(scene.data).index(move.item)
    if index is None:
        return scene
    scale = axes.y_scale * max(1 - float(fit_of(scene).leverage[index]), _LEAST_FREEDOM)
    y = moved_value(scene, data.value(move.item, data.y_column), move.by[1], scale, move.nudge)
    return move_point(scene, move.item, data.value(move.item, data.x_columns[0]), y)


@unless_too_small
def _draw(scene: Scene, context: DrawContext) -> Picture:
    rows, fit, opacity = rows_of(scene.data), fit_of(scene), FIT.amount(scene)
    if not is_least_squares(scene):
        return message(context, "These are the residuals of least squares: choose a line or a curve.")
    if not fit.n:
        return message(context, degeneracy(scene, context.notation))
    if not opacity:
        return message(context, "The residuals are hidden with the fit.")
    bounds = bounds_in(NAME, scene)
    axes = axes_in(below_heading(context, 1), bounds, context.measure, NAME, (_view_scales(scene)[0], None))
    sketch = Sketch(context, axes.rect, axes.rect)
    name = axis_name(scene.data.x_names[0], 0.7 * axes.rect.width, context.measure)
    y = symbols_of(scene.data)[1]
    across = f"fitted value {y.fitted}" if AGAINST.get(scene) == "fitted" else name
    up = f"{rich('*e*')} = {y.text} − {f'({y.fitted})' if y.kind == 'linear' else y.fitted}"
    if times := _view_scales(scene)[1]:
        up += f", in {times.unit}s"
    sketch.regions.append(axes.region(f"against {AGAINST.get(scene)}"))
    levels = _level_axis(scene)
    ticks = levels.ticks(bounds.left, bounds.right, axes.rect.width, context.measure) if levels else None
    origin = LevelAxis.ORIGIN if levels else (0.0, 0.0)
    sketch.under(backdrop(axes, across, up, context.measure, ticks, origin=origin))
    spread = (
        "undefined"
        if fit.residual_sd is None
        else "= " + RESIDUAL_SD.text(scene, number(fit.residual_sd, context.editing))
    )
    error = error_readout(context.notation, fit.sse, context.editing, COST.amount(scene))
    error = "weighted " * is_weighted(scene) + error
    Heading(sketch).write(0, f"{error}   {rich('residual sd *s*')} {spread}", "error", opacity)
    if sentence := degeneracy(scene, context.notation):
        sketch.note(sentence)

    xy = axes.to_page(*_places(scene))
    zero = axes.line((bounds.left, 0), (1, 0))
    sketch.add(Segments(zero, "fit", 5, opacity))
    sketch.avoid_segments(zero)
    if fit.n <= _LINES_UP_TO:
        lines = segments(xy, xy)
        lines[:, 1, 1] = axes.point(0, 0)[1]
        sketch.add(Segments(lines, "error", max(1.0, 4 * min(1.0, 20 / fit.n) ** 0.5), opacity))
    for dots in data_marks(scene.data, xy):
        sketch.add(dots)
        sketch.avoid_discs(dots.xy, dots.size)
    name_groups(sketch, scene.data, xy)
    points = DraggablePoints(sketch, xy, rows.ids, point_size(len(rows)))
    points.sizes = weight_sizes(scene.data, point_size(len(rows)))
    points.add_handle(partial(_move, axes))
    _single_out(sketch, scene, axes, points)
    return sketch.picture(f"{count(fit.n, 'residual')} against {across}.", axes)


def _single_out(sketch: Sketch, scene: Scene, axes: Axes, points: DraggablePoints) -> None:
    """Rings the selection, and labels the residual of the touched or selected point."""
    context, xy, chosen = sketch.context, points.xy, selected(scene)
    points.ring(np.array(chosen, dtype=int), redraw=scene.data.group_column is None)
    if touched := row_indices(scene, [context.touched_row]):
        points.halo(touched[0])
    named = touched or chosen
    if len(named) == 1 and axes.rect.contains(xy[index := named[0]]):
        name = point_name(scene, int(points.ids[index]), context.measure)
        value = number(float(fit_of(scene).residuals[index]), context.editing, -0.1 / axes.y_scale)
        text = f"{name}  {rich(f'*e*_{{{index + 1}}}')} = {FITTED.text(scene, value)}".strip()
        sketch.label(
            text, around(xy[index]), "error", gap=points.size + 4, backed=True, optional=True, leader=True
        )


FIGURE = Figure(
    drawn_in_time_units(_draw, NAME, _view_scales),
    settings=(AGAINST, FIT, COST, RESIDUAL_SD, FITTED),
    initial_view=_initial_view,
    view_options=(_AUTO_RANGE.option,),
    refit_view=_refit_view,
    view_type=Bounds,
)
