"""Draws the layers of the data figure; with more than one predictor it hands over to another picture."""

from functools import partial

from hatspace.drawing.geometry import Rect
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import Axes, axes_in, axis_name, backdrop, bounds_in, check_bounds, equalised
from hatspace.drawing.plot.heading import below_heading
from hatspace.drawing.text.markup import plain, rich
from hatspace.drawing.text.numbers import count, exact_number, number
from hatspace.figures.base import Figure
from hatspace.figures.data import (
    fit,
    influence,
    levels,
    many_predictors,
    original_axes,
    points,
    residuals,
    two_predictors,
    views,
    weights,
    x0,
)
from hatspace.figures.data.context import NAME, PlotContext
from hatspace.figures.data.layers import (
    bands,
    bumps,
    contributions,
    groups,
    guess,
    intervals,
    learner,
    leave_out,
    mean,
    numbered,
    pairs,
    principal_axis,
    robust,
    smaller_model,
    stack,
    truth,
)
from hatspace.figures.data.set_aside import note_what_is_set_aside
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
)
from hatspace.figures.shared.bumps import below_strip
from hatspace.figures.shared.equations import Variable, time_meanings
from hatspace.figures.shared.explanations import EXPLAIN
from hatspace.figures.shared.groups import are_told_apart, groups_of
from hatspace.figures.shared.guessing import GUESS
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN, ORIGINAL_AXES
from hatspace.figures.shared.modelling import LINES, MODEL_SETTINGS
from hatspace.figures.shared.results import has_one_predictor, has_two_predictors, is_by_level, lines_of
from hatspace.figures.shared.stack.heights import Heights
from hatspace.figures.shared.stack.timeline import moment_of
from hatspace.figures.shared.time_units import drawn_in_time_units, with_view_in_time_units, x_and_y_scales
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.shared.variables import COLUMN_NAMES
from hatspace.figures.shared.wording import degeneracy
from hatspace.lesson.scene import Bounds, Camera, Scene

# Earlier layers have the first choice of places for their labels, and their handles win.
LAYERS = (
    fit.LAYER,
    bumps.LAYER,
    groups.LAYER,
    learner.LAYER,
    points.LAYER,
    intervals.LAYER,
    numbered.LAYER,
    contributions.LAYER,
    influence.LAYER,
    leave_out.LAYER,
    bands.LAYER,
    truth.LAYER,
    smaller_model.LAYER,
    principal_axis.LAYER,
    robust.LAYER,
    mean.LAYER,
    pairs.LAYER,
    residuals.LAYER,
    guess.LAYER,
    stack.LAYER,
)

_READOUTS = tuple(toggle for layer in LAYERS for toggle in layer.readouts)
_ROOM_FOR_TWO = 1500
"""The width at which the fit and the guess can both be written about a centre."""


def _check(scene: Scene) -> None:
    (two_predictors.check if has_two_predictors(scene) else partial(check_bounds, NAME))(scene)


@unless_too_small
def _draw(scene: Scene, context: DrawContext) -> Picture:
    seen = scene.panel(NAME).view
    if isinstance(seen, Camera) != has_two_predictors(scene):
        return _draw(views.initial_view(scene), context)
    readouts = sum(toggle.amount(scene) for toggle in _READOUTS)
    if isinstance(seen, Camera):
        return two_predictors.draw(scene, context, seen, readouts)
    assert seen is not None
    if is_by_level(scene):
        return levels.draw(scene, context, seen, readouts)
    if not has_one_predictor(scene):
        return many_predictors.draw(scene, context, seen, readouts)
    if moment := moment_of(scene, context):
        scene = stack.staged(scene, moment)
    axes, variable, legend, readouts, beside = _lay_out(scene, context, seen)
    plot = PlotContext(scene, context, axes, readouts, variable)
    plot.sketch.regions.append(axes.region())
    plot.sketch.under(backdrop(axes, *_titles(plot), context.measure, origin=plot.origin))
    for text, amount in legend:
        plot.heading.append(amount, (text, "ink"))
    if not (moment or groups.lacks_a_slope(scene)) and (sentence := degeneracy(scene, context.notation)):
        plot.sketch.note(sentence)
    for layer in LAYERS:
        layer.draw(plot)
    note_what_is_set_aside(plot)
    original_axes.draw(plot, beside)
    return plot.sketch.picture(_describe(plot), axes, partial(points.add_at, axes))


def _lay_out(
    scene: Scene, context: DrawContext, seen: Bounds
) -> tuple[Axes, Variable, list[tuple[str, float]], float, Rect | None]:
    """The axes, the variable of the equations with its legend, the heading's sliding lines, and any area
    for the original axes.
    """
    if moment := moment_of(scene, context):
        seen = Heights(scene).widened(seen, moment)
    readouts = sum(toggle.amount(scene) for toggle in _READOUTS)
    variable = Variable(
        scene, context, (seen.left, seen.right), GUESS.amount(scene) * (context.width < _ROOM_FOR_TWO)
    )
    # From the mean, the axes say what x′ and y′ are, and a time is a duration, which has no date.
    shift = ORIGIN_AT_MEAN.amount(scene)
    legend = [(text, amount * (1 - shift)) for text, amount in variable.legend if shift < 1]
    readouts += sum(amount for _, amount in legend) + groups.equation_rows(scene, context)
    times = (None, None) if shift else x_and_y_scales(scene.data)
    area, beside = original_axes.split(scene, below_heading(context, 2, readouts))
    area = below_strip(area, bumps.BUMPS.amount(scene))
    axes = axes_in(area, seen, context.measure, NAME, times)
    axes = equalised(axes, area, principal_axis.PRINCIPAL.amount(scene), context.measure)
    return axes, variable, legend, readouts, beside


def _plot_axes(scene: Scene, context: DrawContext) -> Axes:
    scene = with_view_in_time_units(scene, NAME, views.view_scales)
    if moment := moment_of(scene, context):
        scene = stack.staged(scene, moment)
    return _lay_out(scene, context, bounds_in(NAME, scene))[0]


def _titles(plot: PlotContext) -> tuple[str, str]:
    data, rect, measure = plot.scene.data, plot.axes.rect, plot.measure
    across = axis_name(data.x_names[0], 0.7 * rect.width, measure)
    up = axis_name(data.y_name, 0.7 * rect.height, measure)
    if not plot.shift:
        return across, up
    x_unit, y_unit = (f", in {scale.unit}s" if scale else "" for scale in plot.times)
    return (
        rich("*x*′ = ") + f"{across} − {plot.variable.x.mean(plot.notation)}{x_unit}",
        rich("*y*′ = ") + f"{up} − {plot.variable.y.mean(plot.notation)}{y_unit}",
    )


def _describe(plot: PlotContext) -> str:
    data, line = plot.scene.data, plot.fit.line
    text = f"{count(len(plot.rows), 'point')} of {plain(data.y_name)} against {plain(data.x_names[0])}"
    if plot.fit_shown and line:
        centre = plot.variable.centre
        slope, height = (
            COEFFICIENTS.text(plot.scene, number(value)) for value in (line[0], line[1] + line[0] * centre)
        )
        height = f"height {height} at {exact_number(centre)}" if centre else f"intercept {height}"
        text += f", with a fitted line of slope {slope} and {height}"
        text += "".join(f", {each}" for each in time_meanings(data, ("x", "y")))
    elif plot.fit_shown and not plot.is_linear and lines_of(plot.scene) == "one":
        text += ", with a fitted curve"
    if plot.scene.model.guess_shown and not plot.fit.layout.has_levels:
        text += ", with a guessed line"
    if names := [plain(each.name) for each in groups_of(data)]:
        text += f", in {count(len(names), 'group')}" + f" ({', '.join(names)})" * are_told_apart(data)
        text += (
            f", with {scene_lines} lines"
            if plot.fit_shown and (scene_lines := lines_of(plot.scene)) != "one"
            else ""
        )
    return f"{text}.{plot.heading.description}"


_SETTINGS = (
    weights.WEIGHTED,
    weights.WEIGHT,
    ORIGINAL_AXES,
    COLUMN_NAMES,
    EXPLAIN,
    *MODEL_SETTINGS,
    *(each for layer in LAYERS for each in layer.settings),
    *two_predictors.VIEWS,
)
_MAIN_FIRST = (fit, pairs, residuals, guess, mean)

FIGURE = Figure(
    drawn_in_time_units(_draw, NAME, views.view_scales),
    settings=tuple(
        dict.fromkeys((LINES, *(each for main in _MAIN_FIRST for each in main.LAYER.settings), *_SETTINGS))
    ),
    animations=tuple(animation for layer in LAYERS for animation in layer.animations),
    initial_view=views.initial_view,
    view_options=(original_axes.RANGE, *x0.PLACES),
    refit_view=views.refit_view,
    after_column_shift=views.after_column_shift,
    after_typed_value=views.after_typed_value,
    plots_data=True,
    plot_axes=_plot_axes,
    spatial=has_two_predictors,
    check=_check,
)
