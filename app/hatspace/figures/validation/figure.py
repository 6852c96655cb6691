"""Cross-validated error beside training error, against the degree, λ or k (ESL Figure 7.9)."""

import math
from dataclasses import replace

from hatspace.drawing.geometry import Rect
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import Axes, axes_in, backdrop
from hatspace.drawing.plot.error_plot import ErrorPlot
from hatspace.drawing.plot.heading import Heading, Phrase
from hatspace.drawing.plot.status import message, show_progress
from hatspace.drawing.plot.ticks import log_ticks
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.numbers import FIGURE_SPACE, number, significant
from hatspace.figures.base import Animation, Figure
from hatspace.figures.shared import folds
from hatspace.figures.shared.folds import FOLDS, HELD_OUT, LEAVE_ONE_OUT, Turn, can_validate, fold_count
from hatspace.figures.shared.lab.answers import TRAINING_ERROR
from hatspace.figures.shared.lab.wording import flexibility_title, setting_name
from hatspace.figures.shared.modelling import MODEL_SETTINGS
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.figures.shared.results import fit_of, is_least_squares, is_weighted, rows_of
from hatspace.figures.shared.time_units import drawn_in_time_units, x_and_y_scales
from hatspace.figures.shared.too_small import unless_too_small
from hatspace.figures.validation import curves, points, sweep, views
from hatspace.figures.validation.curves import BEST, ERROR
from hatspace.figures.validation.explanations import explanation, refusal
from hatspace.figures.validation.sweep import LatestScores, Request, learner_like, outcome_of, setting_of
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.diagnostics import press_length
from hatspace.maths.validation.scores import MOST_FOLDS_KEPT, Scores

_NO_ORIGIN = -1e9
_STALE = 0.45
"""The opacity of the last curves, while a job works out the new ones."""


def _title(scene: Scene) -> str:
    count = fold_count(scene)
    return "Leave-one-out" if count == len(rows_of(scene.data)) else f"{count}-fold validation"


def _aside(scene: Scene, context: DrawContext, turn: Turn | None) -> str:
    n, count = len(rows_of(scene.data)), fold_count(scene)
    if turn:
        return f"{curves.fold_name(scene, turn.fold)} of {count:,} held out"
    if count < n:
        return context.notation.rich("[[count]] = ") + f"{n:,}"
    if not LEAVE_ONE_OUT.is_on(scene) and n < FOLDS.get(scene):
        return f"too few points for {FOLDS.get(scene)} folds"
    if is_least_squares(scene) and (length := press_length(fit_of(scene))) is not None:
        return f"PRESS = {ERROR.text(scene, number(length * length, context.fixed_width))}"
    return ""


def _write_heading(sketch: Sketch, scene: Scene, here: tuple[float, ...] | None, turn: Turn | None) -> Rect:
    """Writes the setting at the marker with its errors, and returns the area below."""
    context, stated = sketch.context, ["", ""]
    if here:
        training, error, spread = here
        text = number(error, context.fixed_width)
        if curves.STANDARD_ERROR.is_on(scene) and spread > 0:
            text = f"{text.rstrip(FIGURE_SPACE)} ± {significant(spread, 2)}"
        stated = [
            "undefined" if math.isnan(value) else f"= {answer.text(scene, written)}"
            for value, written, answer in (
                (training, number(training, context.fixed_width), TRAINING_ERROR),
                (error, text, ERROR),
            )
        ]
    heading = Heading(sketch)
    heading.write_title(
        f"{_title(scene)}, {setting_name(learner_like(scene), setting_of(scene))}",
        _aside(scene, context, turn),
        [Phrase("training", stated[0], "fit"), Phrase("validation", stated[1], "error")],
        "accent" if turn else "muted",
    )
    return heading.below


def _add_axes(sketch: Sketch, scene: Scene, area: Rect) -> Axes:
    measure, axis, bounds = sketch.measure, sweep.axis_of(scene), views.error_bounds(scene)
    is_log = views.is_logarithmic(scene)
    # The ticks of a log scale are as wide as those of the errors themselves.
    axes = axes_in(area, replace(bounds, bottom=0.0, top=0.003) if is_log else bounds, measure)
    axes, rect = replace(axes, bounds=bounds), axes.rect
    sketch.confine(rect)
    sketch.notes_area = rect._replace(top=rect.top + 20)  # Under the arrowheads of errors off the scale.
    sketch.regions.append(axes.region(f"{axis.field} {views.SCALE.get(scene)}"))
    up = "weighted squared error" if is_weighted(scene) else "mean squared error"
    if times := x_and_y_scales(scene.data)[1]:
        up += f", in {times.unit}s²"
    y_ticks = log_ticks(bounds.bottom, bounds.top, rect.height / 70) if is_log else None
    across, origin = flexibility_title(learner_like(scene)), (_NO_ORIGIN, _NO_ORIGIN * is_log)
    sketch.under(backdrop(axes, across, up, measure, axis.ticks(rect.width), y_ticks, origin))
    return axes


def _at_marker(scores: Scores, index: int) -> tuple[float, ...]:
    return tuple(float(each[index]) for each in (scores.training, scores.error, scores.standard_error))


@unless_too_small
def _draw(scene: Scene, context: DrawContext) -> Picture:
    if not can_validate(scene):
        return message(context, refusal(scene))
    axis, setting, turn = sweep.axis_of(scene), setting_of(scene), folds.turn_of(scene, context)
    outcome = outcome_of(request := Request.of(scene, axis.values), context)
    stale = None if request.is_quick else context.jobs.kept(LatestScores).standing_in(request, outcome)
    building = turn if context.animation == folds.ANIMATION and context.progress < 1 else None

    def shown(scores: Scores) -> Scores:
        return curves.so_far(scores, building) if building else scores

    # A slider can choose a setting between those of the axis, or beyond them.
    on_axis = setting in axis.values
    own = outcome if on_axis else outcome_of(Request.of(scene, (setting,)), context)
    index = axis.values.index(setting) if on_axis else 0
    here = _at_marker(shown(own.value), index) if own.done and own.value else None

    sketch = Sketch(context)
    beside, area = points.split(scene, _write_heading(sketch, scene, here, turn))
    axes = _add_axes(sketch, scene, area)
    plot = ErrorPlot(sketch, axes, views.is_logarithmic(scene), _STALE if stale else 1.0)
    plot.cursor(axis.cursor(setting_of, sweep.with_setting), axis.place(setting), knob=True)
    description = f"{_title(scene)} against the {learner_like(scene).parameter}, beside the training error."
    if scores := stale or outcome.value:
        scores = shown(scores)
        curves.add_curves(plot, scene, axis.places, scores, turn, not building)
        if outcome.done and outcome.value:
            if found := 1.0 if not building else (1 - building.shown) * (context.progress > 0.5):
                description += curves.mark_choices(plot.faded(found), scene, axis.places, scores)
            is_undefined = bool(own.done and own.value and math.isnan(own.value.error[index]))
            if sentence := explanation(scene, context.notation, outcome.value, is_undefined):
                sketch.note(sentence, "muted")
        plot.finish_quickly()
    show_progress(sketch, axes.rect, outcome)
    picture = sketch.picture(description)
    if beside is None:
        return picture
    other = points.draw(scene, context, beside, turn, axes.rect)
    joined = {part: getattr(picture, part) + getattr(other, part) for part in _JOINED}
    return replace(picture, **joined)


_JOINED = "marks", "handles", "regions", "anchors"

FIGURE = Figure(
    drawn_in_time_units(_draw),
    settings=(
        sweep.VARIED,
        FOLDS,
        LEAVE_ONE_OUT,
        RESAMPLE,
        HELD_OUT,
        curves.EACH_FOLD,
        curves.STANDARD_ERROR,
        curves.ONE_SE_RULE,
        views.SCALE,
        points.POINTS,
        *MODEL_SETTINGS,
        TRAINING_ERROR,
        ERROR,
        BEST,
    ),
    animations=(
        Animation(
            folds.ANIMATION,
            "Hold out each fold",
            16.0,
            applies=lambda scene: can_validate(scene) and fold_count(scene) <= MOST_FOLDS_KEPT,
            is_default=True,
        ),
    ),
    state=(sweep.PENALISED,),
    view_type=Bounds,
    initial_view=views.initial_view,
    refit_view=views.refit_view,
    view_options=(views.POINTS_RANGE,),
    is_random=True,
)
