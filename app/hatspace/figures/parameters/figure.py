"""Names the axes of the plane of coefficients, and draws its layers."""

from collections.abc import Sequence

from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import axis_name, backdrop
from hatspace.drawing.plot.heading import below_heading
from hatspace.drawing.plot.status import message
from hatspace.drawing.text.numbers import number, signed
from hatspace.figures.base import Figure
from hatspace.figures.parameters import contours, descent, duality, ellipses, guess, settings, stepping, views
from hatspace.figures.parameters.coefficient_plane import plane_of, why_not
from hatspace.figures.parameters.context import ParametersContext
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    COST,
    GUESS_COST,
)
from hatspace.figures.shared.guessing import DESCENT, FIT, GUESS, GUESS_SLIDERS
from hatspace.figures.shared.linked_layers import COLLAPSE, ORIGIN_AT_MEAN
from hatspace.figures.shared.resampling import RESAMPLE, TRUTH, TRUTH_SLIDERS
from hatspace.figures.shared.results import fit_of
from hatspace.figures.shared.time_units import drawn_in_time_units, scale_of
from hatspace.figures.shared.too_small import slope_out_of_range, unless_too_small
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.shared.wording import coefficient_name, degeneracy, error_readout
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats

_SUBSCRIPTS = 8

# Earlier layers have the first claim on the heading's second line, and on places for labels.
_LAYERS = (
    guess.draw_guess,
    descent.draw_descent,
    ellipses.draw_eigenvectors,
    ellipses.draw_cloud,
    contours.draw_fit,
    ellipses.draw_confidence,
    duality.draw_dots,
    duality.draw_lines,
    contours.draw_contours,
    duality.explain,
)


def _symbols(context: ParametersContext) -> tuple[str, str]:
    plane, write = context.plane, context.notation.rich
    if not plane.is_line:
        return write("[[coefficient]]_{1}"), write("[[coefficient]]_{2}")
    up = "[[intercept]]′" if plane.shift else "height" if plane.origin[0] else "[[intercept]]"
    return write("[[slope]]" + "′" * (plane.unit != 1)), write(up)


def _fitted_values(context: ParametersContext, fit: Floats) -> Sequence[str]:
    """The fit's two coefficients, each with its symbol."""
    notation, is_line = context.notation, context.plane.is_line
    symbols = _symbols(context) if is_line else (coefficient_name(notation, 1), coefficient_name(notation, 2))
    values = (COEFFICIENTS.text(context.scene, text) for text in context.values(fit))
    across, up = map("{} = {}".format, symbols, values)
    return notation.in_order(across, up) if is_line else (across, up)


def _titles(context: ParametersContext) -> tuple[str, str]:
    plane, rect, (across, up) = context.plane, context.axes.rect, _symbols(context)
    data = context.scene.data
    if not plane.is_line:
        terms = context.fit.terms[context.fit.has_intercept :]
        first, second = (
            axis_name(term, 0.6 * room, context.measure)
            + (_per(data, data.x_names.index(term)) if term in data.x_names else "")
            for term, room in zip(terms, (rect.width, rect.height), strict=False)
        )
        return f"{across}, of {first}", f"{up}, of {second}"
    (x, y), times = symbols_of(data), scale_of(data, data.x_columns[0])
    if plane.shift:
        up = f"intercept {up}" + (f" at {x.mean(context.notation)}" if plane.shift == 1 else "")
    elif pivot := plane.origin[0]:
        up = (
            context.notation.rich("height [[intercept]] ")
            + signed(pivot, resolution=1e-13 * abs(pivot))
            + across
        )
    else:
        up = f"intercept {up}" + (f", at {times.origin}" if times and times.zero else "")
    if (y_times := scale_of(data, data.y_column)) and y_times.zero and not plane.shift:
        up += f", in {y_times.unit}s since {y_times.origin}"
    of = f", of {y.text} on {x.text}" if x.kind or y.kind else ""
    per = _per(data, 0) if plane.unit == 1 else f", per sd of {x.text}"
    return f"slope {across}{of}{per}", up


def _per(data: Data, predictor: int) -> str:
    """The unit of a slope, if it has to do with time."""
    of_x, of_y = scale_of(data, data.x_columns[predictor]), scale_of(data, data.y_column)
    if of_y:
        return f", in {of_y.unit}s per {of_x.unit if of_x else 'unit'}"
    return f", per {of_x.unit}" if of_x else ""


@unless_too_small
def _draw(scene: Scene, base: DrawContext) -> Picture:
    if reason := slope_out_of_range(scene):
        return message(base, reason)
    plane = plane_of(scene)
    if plane is None:
        return message(base, why_not(scene, base.notation))
    rows = descent.heading_rows(scene, base)
    area = below_heading(base, 2, rows)
    axes = views.axes_of(scene, plane.shift, area._replace(top=area.top + _SUBSCRIPTS), base.measure)
    context = ParametersContext(scene, base, plane, axes, rows)
    region = "standardised" if plane.unit != 1 else "centred" if plane.shift > 0.5 else "plot"
    context.sketch.regions.append(axes.region(region))
    context.sketch.under(backdrop(axes, *_titles(context), context.measure))
    description = base.notation.plain("The plane of the coefficients, with the contours of [[cost]].")
    if context.fit_shown:
        parts = [error_readout(base.notation, fit_of(scene).sse, context.editing, COST.amount(scene))]
        if plane.fit is not None:
            parts[:0] = _fitted_values(context, plane.fit)
            place = f"({number(plane.fit[0])}, {number(plane.fit[1])})"
            description += f" The fit is at {COEFFICIENTS.text(scene, place)}."
        context.heading.write(0, "   ".join(parts), "fit", context.fit_shown)
    if settings.is_descending(scene):
        description += " Gradient descent steps from the guess, at right angles to the contours."
    if sentence := degeneracy(scene, base.notation):
        context.sketch.note(sentence)
    for layer in _LAYERS:
        layer(context)
    if not plane.is_line and len(fit_of(scene).terms) > 2:
        others = (
            "The intercept is at its" if settings.count_slopes(scene) == 2 else "The other terms are at their"
        )
        context.heading.write_if_free(1, f"{others} best everywhere.")
    return context.sketch.picture(description, views.PlaneNavigator(axes, plane.shift))


FIGURE = Figure(
    drawn_in_time_units(_draw),
    settings=(
        FIT,
        GUESS,
        *GUESS_SLIDERS,
        settings.STEPPING,
        stepping.RATE,
        stepping.AUTOMATIC,
        stepping.STEPS,
        ORIGIN_AT_MEAN,
        settings.STANDARDISE,
        settings.LINES,
        settings.DOTS,
        settings.EIGENVECTORS,
        settings.EQUAL,
        settings.NEAR,
        settings.CONFIDENCE,
        TRUTH,
        *TRUTH_SLIDERS,
        RESAMPLE,
        COEFFICIENTS,
        COST,
        GUESS_COST.where(GUESS.is_on),
        settings.EIGENVALUES,
        settings.COVERAGE,
        settings.LIMIT,
        settings.CONDITION,
        settings.NEEDED,
    ),
    animations=(stepping.STEP_BY_STEP, guess.ROLL, ellipses.CENTRING, COLLAPSE, DESCENT),
    initial_view=views.initial_view,
    view_options=views.FRAMING,
    refit_view=views.refit_view,
    view_type=Bounds,
    state=(settings.START, stepping.FIXED_RATE),
)
