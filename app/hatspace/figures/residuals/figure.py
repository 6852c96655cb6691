"""The `residuals` figure: each e against its x or its fitted value."""

from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.drawing.marks import Segments
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import (
    axes_in,
    axis_name,
    backdrop,
    bounds_in,
    in_view,
    span_of,
)
from hatspace.drawing.plot.heading import Heading, below_heading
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
from hatspace.figures.shared.groups import LevelAxis, name_groups
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.residual_plots import (
    PlottedRows,
    fitted_title,
    move_residual,
    residual_lines,
    residual_span,
    residual_title,
    sd_readout,
    why_no_residuals,
)
from hatspace.figures.shared.results import (
    fit_of,
    is_weighted,
    rows_of,
)
from hatspace.figures.shared.time_units import drawn_in_time_units, x_and_y_scales
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.shared.wording import degeneracy, error_readout, point_name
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
    across, errors = _places(scene)
    ends = levels.ends if (levels := _level_axis(scene)) else span_of(across, 0.09)
    return _AUTO_RANGE.show(scene, Bounds(*ends, *residual_span(scene, errors)))


def _refit_view(scene: Scene) -> Scene:
    view = scene.panel(NAME).view
    if _AUTO_RANGE.untouched(scene) and isinstance(view, Bounds):
        return scene if in_view(view, np.stack(_places(scene), axis=1)).all() else _initial_view(scene)
    return scene


@unless_too_small
def _draw(scene: Scene, context: DrawContext) -> Picture:
    if reason := why_no_residuals(scene, context.notation):
        return message(context, reason)
    fit, opacity = fit_of(scene), FIT.amount(scene)
    bounds = bounds_in(NAME, scene)
    axes = axes_in(below_heading(context, 1), bounds, context.measure, NAME, (_view_scales(scene)[0], None))
    sketch = Sketch(context, axes.rect, axes.rect)
    name = axis_name(scene.data.x_names[0], 0.7 * axes.rect.width, context.measure)
    across = fitted_title(scene.data) if AGAINST.get(scene) == "fitted" else name
    sketch.regions.append(axes.region(f"against {AGAINST.get(scene)}"))
    levels = _level_axis(scene)
    ticks = levels.ticks(bounds.left, bounds.right, axes.rect.width, context.measure) if levels else None
    origin = LevelAxis.ORIGIN if levels else (0.0, 0.0)
    sketch.under(backdrop(axes, across, residual_title(scene.data), context.measure, ticks, origin=origin))
    error = error_readout(context.notation, fit.sse, context.editing, COST.amount(scene))
    error = "weighted " * is_weighted(scene) + error
    Heading(sketch).write(0, f"{error}   {sd_readout(scene, context.editing)}", "error", opacity)
    if sentence := degeneracy(scene, context.notation):
        sketch.note(sentence)

    xy = axes.to_page(*_places(scene))
    zero = axes.line((bounds.left, 0), (1, 0))
    sketch.add(Segments(zero, "fit", 5, opacity))
    sketch.avoid_segments(zero)
    sketch.add(*residual_lines(xy, axes.point(0, 0)[1], opacity))
    points = PlottedRows(sketch, scene, xy, partial(move_residual, axes))
    name_groups(sketch, scene.data, xy)
    if (index := points.singled_out) is not None:
        name = point_name(scene, int(rows_of(scene.data).ids[index]), context.measure)
        value = number(float(fit.residuals[index]), context.editing, -0.1 / axes.y_scale)
        text = f"{name}  {rich(f'*e*_{{{index + 1}}}')} = {FITTED.text(scene, value)}".strip()
        points.label(index, text, "error")
    return sketch.picture(f"{count(fit.n, 'residual')} against {across}.", axes)


FIGURE = Figure(
    drawn_in_time_units(_draw, NAME, _view_scales),
    settings=(AGAINST, FIT, COST, RESIDUAL_SD, FITTED),
    initial_view=_initial_view,
    view_options=(_AUTO_RANGE.option,),
    refit_view=_refit_view,
    view_type=Bounds,
)
