"""The `added-variable` figure: y against one term, with the other terms taken out of both."""

from hatspace.drawing.easing import mix
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE
from hatspace.drawing.notation import Notation
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import axis_name
from hatspace.drawing.plot.heading import Heading, below_heading
from hatspace.drawing.plot.status import message
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import Measure
from hatspace.drawing.text.numbers import number
from hatspace.figures.added_variable.angle import draw_angle
from hatspace.figures.added_variable.scatter import ERRORS, NAMED, SIMPLE, SIMPLE_SLOPE, draw_scatter
from hatspace.figures.added_variable.stages import Stage, axes_at, backdrop_at, ranges_for
from hatspace.figures.added_variable.term import (
    NAME,
    PREDICTOR,
    added_of,
    column_of,
    term_index,
    terms_of,
    why_no_term,
)
from hatspace.figures.base import Animation, Figure
from hatspace.figures.settings import Answer, Option, Toggle
from hatspace.figures.shared.answers import COEFFICIENTS, FITTED
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.modelling import MODEL_SETTINGS
from hatspace.figures.shared.ranges import Ranges
from hatspace.figures.shared.residual_plots import time_unit, why_no_residuals
from hatspace.figures.shared.results import fit_of, is_least_squares, is_weighted
from hatspace.figures.shared.time_units import drawn_in_time_units, scale_of
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.shared.wording import coefficient_name, degeneracy
from hatspace.lesson.scene import Bounds, Scene

ANGLE = Toggle(
    "Angle and VIF",
    "The angle φ between this column and the span of the others, which sets VIF = 1/sin²φ",
    Option(NAME, "angle", True),
)
VIF = Answer("VIF", "Its number, and that of the angle φ", Option(NAME, "vif", True), applies=ANGLE.is_on)
TAKE_OUT = Animation(
    "take-out",
    "Take the others out",
    12.0,
    prepare=lambda scene: FIT.set(scene, True),
    applies=lambda scene: not why_no_term(scene),
    is_default=True,
)

_RANGES = Ranges(
    NAME, 3, lambda scene: [Bounds(-1, 1, -1, 1)] * 3 if why_no_term(scene) else ranges_for(added_of(scene))
)
_STRIP = 290
"""The height of the angle's place under a tall plot."""


def _special_case(scene: Scene, notation: Notation, x: str) -> str:
    """One sentence on why the slope is missing, or is not what might be expected."""
    added, fit = added_of(scene), fit_of(scene)
    if added.sine is None:
        return f"Every point has the same {x}, so it has no slope."
    if added.slope is None:
        return f"The other terms make up {x} exactly, so its coefficient is not unique."
    if fit.ridge and fit.coefficients is not None:
        shrunk = COEFFICIENTS.text(scene, number(float(fit.coefficients[term_index(scene)])))
        return f"This slope has no penalty; with ridge the coefficient is {shrunk}."
    if not fit.unique:
        return "Some other terms depend on each other, but this coefficient is still unique."
    return degeneracy(scene, notation)


def _others(scene: Scene, room: float, measure: Measure) -> str:
    """What is taken out, in words."""
    others = [each for each in terms_of(scene) if each != PREDICTOR.get(scene)]
    if len(others) == 1:
        return axis_name(others[0], room, measure)
    return "the other predictors" if others else "the mean" if scene.model.intercept else "nothing"


def _narration(phase: int, x: str, y: str, others: str, result: str) -> str:
    """The line of words for a phase. There is no `result` if x has no slope."""
    return (
        f"First, {y} against {x} alone.",
        f"Take {others} out of {y}.",
        f"Take {others} out of {x} too.",
        f"With {others} out of both, the slope is {result}." if result else f"Nothing is left of {x}.",
    )[phase]


def _title(name: str, taken_out: float, unit: str, room: float, measure: Measure) -> str:
    if not round(taken_out):
        return axis_name(name, room, measure)
    title = f"what is left of {axis_name(name, max(300, room - 260), measure)}{unit}"
    if measure(title, LABEL_SIZE).width <= 1.15 * room:
        return title
    return f"rest of {axis_name(name, max(120, room - 110), measure)}{unit}"


def _areas(context: DrawContext, amount: float) -> tuple[Rect, Rect]:
    """The places of the plot and of the angle, which is beside a wide plot and under a tall one."""
    area = below_heading(context, 2)
    area = area._replace(top=area.top + 8)  # for the subscript of the coefficient
    if area.width > 1.25 * area.height:
        edge = area.right - max(250, 0.3 * area.width)
        return area._replace(right=mix(area.right, edge - 20, amount)), area._replace(left=edge)
    edge = area.bottom - min(_STRIP, 0.32 * area.height)
    return area._replace(bottom=mix(area.bottom, edge, amount)), area._replace(top=edge)


@unless_too_small
def _draw(scene: Scene, context: DrawContext) -> Picture:
    hidden = why_no_residuals(scene, context.notation) if is_least_squares(scene) else ""
    if reason := hidden or why_no_term(scene):
        return message(context, reason)
    data, measure, term, column = scene.data, context.measure, PREDICTOR.get(scene), column_of(scene)
    stage, added, amount = Stage.at(context.during(TAKE_OUT.name)), added_of(scene), ANGLE.amount(scene)
    plot_area, angle_area = _areas(context, amount)
    times = None if column is None else scale_of(data, column), scale_of(data, data.y_column)
    ranges = _RANGES.shown(scene, 0), *_RANGES.whole(scene)[1:]
    axes, ticked = axes_at(stage, ranges, plot_area, times, measure)
    sketch = Sketch(context, axes.rect, axes.rect)
    titles = (
        _title(term, stage.x, "" if column is None else time_unit(data, column), axes.rect.width, measure),
        _title(data.y_name, stage.y, time_unit(data, data.y_column), axes.rect.height, measure),
    )
    sketch.under(backdrop_at(stage, ticked, titles, measure))
    sketch.regions.append(axes.region(f"term {term_index(scene)}" + (" raw" if stage.y < 0.5 else "")))

    room = 0.27 * context.width
    x, y, others = (
        axis_name(term, room, measure),
        axis_name(data.y_name, room, measure),
        _others(scene, room, measure),
    )
    symbol = coefficient_name(context.notation, 1 + terms_of(scene).index(term))
    result = "that of least squares" if scene.model.ridge else symbol
    words = _narration(stage.phase, x, y, others, result * (added.slope is not None))
    if stage.phase == 3 and added.slope is not None and len(terms_of(scene)) == 1:
        words = "With no other predictor, this is the simple slope."
    Heading(sketch).write(0, words)
    said = [words, draw_scatter(sketch, scene, axes, stage, "slope" if scene.model.ridge else symbol)]
    if stage.phase == 3 and (sentence := _special_case(scene, context.notation, x)):
        sketch.note(sentence)
    # It appears only once the plot has made way.
    if amount > 0.9 and added.sine is not None:
        part = Sketch(context, angle_area)
        qualities = ["centred"] * scene.model.intercept + ["weighted"] * is_weighted(scene)
        names = (", ".join([x, *qualities]), x), others if len(terms_of(scene)) > 1 else "no other predictor"
        numbers = draw_angle(part, added.sine, *names, stage.x, VIF.amount(scene), 10 * amount - 9)
        said.append(sketch.include(part.picture(numbers)))
    navigator = _RANGES.navigator(scene, axes.rect) if stage.zoom == 1 else None
    return sketch.picture(f"An added-variable plot of {y} against {x}. {' '.join(said)}", navigator)


FIGURE = Figure(
    drawn_in_time_units(_draw),
    settings=(
        *(PREDICTOR, SIMPLE, ANGLE, ERRORS, NAMED, FIT, *MODEL_SETTINGS),
        *(COEFFICIENTS, SIMPLE_SLOPE, VIF, FITTED),
    ),
    animations=(TAKE_OUT,),
    check=_RANGES.check,
    view_type=Bounds,
    initial_view=_RANGES.initial_view,
    complete_view=_RANGES.complete_view,
    refit_view=_RANGES.refit_view,
    view_options=(_RANGES.option,),
)
