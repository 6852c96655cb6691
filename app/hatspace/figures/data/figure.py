"""Frames the data and draws its layers; with more than one predictor it hands over to another picture."""

from functools import partial

import numpy as np

from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import axis_name, backdrop, bounds_of, check_bounds
from hatspace.drawing.plot.heading import below_heading
from hatspace.drawing.text.markup import plain, rich
from hatspace.drawing.text.numbers import count, exact_number, number
from hatspace.figures.base import Figure
from hatspace.figures.data import fit, influence, many_predictors, points, residuals, two_predictors
from hatspace.figures.data.context import NAME, ORIGIN, PlotContext
from hatspace.figures.data.layers import (
    bands,
    contributions,
    guess,
    learner,
    leave_out,
    mean,
    pairs,
    principal_axis,
    robust,
    truth,
)
from hatspace.figures.shared.drawable import unless_too_small
from hatspace.figures.shared.equations import Variable, time_meanings
from hatspace.figures.shared.guessing import GUESS
from hatspace.figures.shared.modelling import MODEL_SETTINGS
from hatspace.figures.shared.results import fit_of, has_one_predictor, has_two_predictors, rows_of
from hatspace.figures.shared.time_units import drawn_in_time_units, scale_of, x_and_y_scales
from hatspace.figures.shared.wording import degeneracy
from hatspace.lesson.scene import Bounds, Camera, Scene
from hatspace.lesson.time_scale import TimeScale

# Earlier layers have the first choice of places for their labels, and their handles win.
LAYERS = (
    fit.LAYER,
    learner.LAYER,
    points.LAYER,
    contributions.LAYER,
    influence.LAYER,
    leave_out.LAYER,
    bands.LAYER,
    truth.LAYER,
    principal_axis.LAYER,
    robust.LAYER,
    mean.LAYER,
    pairs.LAYER,
    residuals.LAYER,
    guess.LAYER,
)

_READOUTS = tuple(toggle for layer in LAYERS for toggle in layer.readouts)
_FEW = 30
_ROOM_FOR_TWO = 1500
"""The width at which the fit and the guess can both be written about a centre."""


def _initial_view(scene: Scene) -> Scene:
    """A few points are there to be dragged, so they get more room."""
    rows, left_out = rows_of(scene.data), scene.data.excluded_points()
    predictors, y = np.vstack([rows.predictors, left_out.predictors]), np.concatenate([rows.y, left_out.y])
    x_margin, y_margin = (0.15, 0.4) if len(rows) <= _FEW else (0.07, 0.14)
    if has_two_predictors(scene):
        return scene.with_view(NAME, two_predictors.camera_for(predictors, y, y_margin / 2, fit_of(scene)))
    if has_one_predictor(scene):
        return scene.with_view(
            NAME, principal_axis.with_ellipse(scene, bounds_of(predictors[:, 0], y, x_margin, y_margin))
        )
    y = np.concatenate([y, fit_of(scene).fitted])
    return scene.with_view(NAME, bounds_of(y, y, y_margin / 2, y_margin / 2))


def _refit_view(scene: Scene) -> Scene:
    """Gives the panel a view of the kind that its picture needs, and a box that holds its points."""
    view = scene.panel(NAME).view
    if not has_two_predictors(scene):
        return scene if isinstance(view, Bounds) else _initial_view(scene)
    return scene if isinstance(view, Camera) and two_predictors.holds(view, scene) else _initial_view(scene)


def _check(scene: Scene) -> None:
    (two_predictors.check if has_two_predictors(scene) else partial(check_bounds, NAME))(scene)


@unless_too_small
def _draw(scene: Scene, context: DrawContext) -> Picture:
    seen = scene.panel(NAME).view
    if isinstance(seen, Camera) != has_two_predictors(scene):
        return _draw(_initial_view(scene), context)
    readouts = sum(toggle.amount(scene) for toggle in _READOUTS)
    if isinstance(seen, Camera):
        return two_predictors.draw(scene, context, seen, readouts)
    assert seen is not None
    if not has_one_predictor(scene):
        return many_predictors.draw(scene, context, seen, readouts)
    variable = Variable(scene, (seen.left, seen.right), GUESS.amount(scene) * (context.width < _ROOM_FOR_TWO))
    # From the mean, the axes say what x′ and y′ are, and a time is a duration, which has no date.
    shift = ORIGIN.amount(scene)
    legend = [(text, amount * (1 - shift)) for text, amount in variable.legend if shift < 1]
    readouts += sum(amount for _, amount in legend)
    times = (None, None) if shift else x_and_y_scales(scene.data)
    axes = principal_axis.axes_for(scene, below_heading(context, 2, readouts), seen, context.measure, times)
    plot = PlotContext(scene, context, axes, readouts, variable)
    plot.sketch.under(backdrop(axes, *_titles(plot), context.measure, origin=plot.origin))
    for text, amount in legend:
        plot.heading.append(amount, (text, "ink"))
    if sentence := degeneracy(scene):
        plot.sketch.note(sentence)
    for layer in LAYERS:
        layer.draw(plot)
    return plot.sketch.picture(_describe(plot), axes, partial(points.add_at, axes))


def _titles(plot: PlotContext) -> tuple[str, str]:
    data, rect, measure = plot.scene.data, plot.axes.rect, plot.measure
    across = axis_name(data.x_names[0], 0.7 * rect.width, measure)
    up = axis_name(data.y_name, 0.7 * rect.height, measure)
    if not plot.shift:
        return across, up
    x_unit, y_unit = (f", in {scale.unit}s" if scale else "" for scale in plot.times)
    return (
        rich("*x*′ = ") + f"{across} − {plot.variable.x.mean}{x_unit}",
        rich("*y*′ = ") + f"{up} − {plot.variable.y.mean}{y_unit}",
    )


def _view_scales(scene: Scene) -> list[TimeScale | None]:
    data = scene.data
    columns = data.x_columns if len(data.x_columns) <= 2 else (data.y_column,)
    return [scale_of(data, column) for column in (*columns, data.y_column)]


def _describe(plot: PlotContext) -> str:
    data, line = plot.scene.data, plot.fit.line
    text = f"{count(len(plot.rows), 'point')} of {plain(data.y_name)} against {plain(data.x_names[0])}"
    if plot.reveal and line:
        centre = plot.variable.centre
        height = number(line[1] + line[0] * centre)
        height = f"height {height} at {exact_number(centre)}" if centre else f"intercept {height}"
        text += f", with a fitted line of slope {number(line[0])} and {height}"
        text += "".join(f", {each}" for each in time_meanings(data, ("x", "y")))
    return text + "."


_SETTINGS = (*MODEL_SETTINGS, *(each for layer in LAYERS for each in layer.settings), *two_predictors.VIEWS)
_MAIN_FIRST = (fit, pairs, residuals, guess, mean)

FIGURE = Figure(
    drawn_in_time_units(_draw, NAME, _view_scales),
    settings=tuple(
        dict.fromkeys((*(each for main in _MAIN_FIRST for each in main.LAYER.settings), *_SETTINGS))
    ),
    animations=tuple(animation for layer in LAYERS for animation in layer.animations),
    initial_view=_initial_view,
    refit_view=_refit_view,
    spatial=has_two_predictors,
    check=_check,
)
