"""Training error, test error, bias² and variance against complexity (ESL Figure 2.11), or against N."""

import math
import sys
from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import axes_in, backdrop, bounds_in
from hatspace.drawing.plot.draggable import SettingCursor
from hatspace.drawing.plot.error_plot import ErrorPlot
from hatspace.drawing.plot.heading import Heading, is_small
from hatspace.drawing.plot.setting_axis import SettingAxis
from hatspace.drawing.plot.status import show_progress
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.numbers import number
from hatspace.errors import InputError
from hatspace.figures.base import Animation
from hatspace.figures.settings import Answer, Choice, FramingOption, Option
from hatspace.figures.shared.lab import trial_plot, wording
from hatspace.figures.shared.lab.answers import DECOMPOSITION, TEST_ERROR, TRAINING_ERROR
from hatspace.figures.shared.lab.base import LabFigure, shown_lab_figures
from hatspace.figures.shared.lab.runs import learning_curve_of, sweep_of
from hatspace.figures.shared.lab.settings import EXPERIMENT, complexity_of, learner_of
from hatspace.figures.tradeoff.error_curves import add_error_curves, mark_doubts
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.lab.sampling import GRID, MAX_N
from hatspace.maths.lab.tally import Errors
from hatspace.maths.lab.theory import closed_form
from hatspace.tasks.jobs import Outcome

NAME = "tradeoff"

AGAINST = Choice(
    "Plot against",
    "The learner's complexity, or the size of the training set",
    Option(NAME, "against", "complexity"),
    {"complexity": "Complexity", "n": "Points [[count]]"},
)
BEST = Answer(
    "Best setting",
    "Where the test error is least",
    Option(NAME, "best", True),
    applies=lambda scene: _ranks_settings(scene),
    after=(TEST_ERROR,),
)

_AXIS_N = FramingOption(NAME, "n", 0.0, (2, MAX_N))
_AXIS_COMPLEXITY = FramingOption(NAME, "complexity", 0.0, (0, sys.float_info.max))
"""The N and complexity that the axis was last made for, kept so that it holds still under a slider."""

_SIZES = 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500


def _ranks_settings(scene: Scene) -> bool:
    """Whether one setting can be called best. Each N has fixed x of its own, so errors there rank nothing."""
    return AGAINST.get(scene) != "n" or scene.experiment.design != "fixed"


def _settings_axis(scene: Scene) -> SettingAxis:
    """The axis for the experiment as it is."""
    learner = learner_of(scene)
    if AGAINST.get(scene) == "n":
        complexity = _complexity(scene)
        return SettingAxis("n", tuple(n for n in _SIZES if learner.largest(n) >= complexity), True)
    steps = learner.steps_for(scene.experiment.n)
    return SettingAxis("complexity", steps[::-1] if learner.stiffens else steps, learner.logarithmic)


def _drawn_axis(scene: Scene) -> SettingAxis:
    """The axis as it was when the view was chosen."""
    if not _AXIS_N.get(scene):
        return _settings_axis(scene)
    n, complexity = _AXIS_N.get(scene), _AXIS_COMPLEXITY.get(scene)
    return _settings_axis(scene.with_experiment(n=int(n), complexity=complexity))


def _complexity(scene: Scene) -> float:
    """The complexity that is plotted. Against N, a small N does not limit it."""
    if AGAINST.get(scene) == "n":
        return learner_of(scene).nearest(scene.experiment.complexity, MAX_N)
    return complexity_of(scene)


def _least_error(scene: Scene, enough: float) -> float:
    """Roughly the least error along the axis, without simulating. The search ends at `enough`."""
    sampling, learner, scale = (
        replace(scene.experiment.sampling, design="fixed"),
        learner_of(scene),
        _settings_axis(scene),
    )
    if scale.field == "n":
        settings, sampling = [_complexity(scene)], replace(sampling, n=_SIZES[-1])
    else:
        settings = sorted(scale.values, key=lambda value: value != learner.default)
    if not learner.is_smoother:
        stiff = max(settings) <= learner.examples[1] or sampling.n < 10
        return sampling.noise**2 + stiff * float(sampling.f(GRID).var())
    least, at = math.inf, sampling.fixed_x[:: 1 + sampling.n // 50]
    for setting in settings:
        form = closed_form(sampling, learner, learner.nearest(setting, sampling.n), at)
        if form and (least := min(least, float(form.error.mean()))) <= enough:
            break
    return least


def _initial_view(scene: Scene) -> Scene:
    """The scene with a range from the noise and the truth, which no wild variance can stretch."""
    experiment = scene.experiment
    top = max(2.4 * experiment.noise**2 + 0.35 * float(experiment.sampling.f(GRID).var()), 0.01)
    top = max(top, _least_error(scene, 0.7 * top) / 0.7)
    scene = _AXIS_COMPLEXITY.set(_AXIS_N.set(scene, float(experiment.n)), float(experiment.complexity))
    return scene.with_view(NAME, Bounds(-0.04, 1.04, 0.0, float(f"{top:.2g}")))


def _cursor(scale: SettingAxis) -> SettingCursor:
    return scale.cursor(
        lambda scene: getattr(scene.experiment, scale.field),
        lambda scene, value: scene.with_experiment(**{scale.field: value}),
    )


def _swept(scene: Scene, progress: float) -> Scene:
    scale = _settings_axis(scene)
    if not scale.values:
        return scene
    return _cursor(scale).set(scene, int(progress * len(scale.values)))


def _write_heading(sketch: Sketch, scene: Scene, here: Errors | None, done: int, fixed_width: bool) -> Rect:
    """Writes the heading, less what another shown figure says already, and returns the area below it."""
    experiment, learner = scene.experiment, learner_of(scene)
    title, notation = wording.model_name(learner, _complexity(scene)), sketch.context.notation
    aside = f"{wording.trial_count(done, experiment.trials)}, {wording.size_name(notation, experiment.n)}"
    fields = ["train_error", "test_error"]
    if any(figure.names_learner(scene) for figure in shown_lab_figures(scene)):
        against = notation.rich("[[count]]") if AGAINST.get(scene) == "n" else wording.parameter_name(learner)
        title = f"Errors against {against}"
        aside = aside if done < experiment.trials else ""
    elif not is_small(sketch.context):
        fields += ["bias2", "variance"]
    heading, written = Heading(sketch), partial(number, fixed_width=fixed_width)
    heading.write_title(title, aside, wording.error_phrases(scene, here, fields, written))
    return heading.below


def _plotted(scene: Scene, context: DrawContext) -> tuple[SettingAxis, Outcome[list[Errors] | None]]:
    """The settings along the axis, and the errors at each."""
    learner, axis = learner_of(scene), _drawn_axis(scene)
    scale = replace(
        axis, values=tuple(value for value in _settings_axis(scene).values if value in axis.values)
    )
    if len(scale.values) < 2:
        return scale, Outcome()
    if scale.field == "n":
        return scale, learning_curve_of(
            scene, context, learner, _complexity(scene), tuple(map(int, scale.values))
        )
    return scale, sweep_of(scene, context, learner, scale.values)


def _current_errors(scene: Scene, context: DrawContext) -> Errors | None:
    """The errors at the experiment's own N and complexity, as this figure measures them."""
    scale, outcome = _plotted(scene, context)
    complexity = complexity_of(scene)
    current = scene.experiment.n if scale.field == "n" else complexity
    if complexity == _complexity(scene) and current in scale.values and len(scale.values) > 1:
        return outcome.value[scale.values.index(current)] if outcome.value else None
    rows = sweep_of(scene, context, learner_of(scene), (complexity,)).value
    return rows[0] if rows else None


@wording.explains_refusal
def _draw(scene: Scene, context: DrawContext) -> Picture:
    experiment, learner, axis = scene.experiment, learner_of(scene), _drawn_axis(scene)
    scale, outcome = _plotted(scene, context)
    complexity, against_n, fixed = _complexity(scene), scale.field == "n", experiment.design == "fixed"
    if len(scale.values) < 2:
        raise InputError(f"{learner.parameter} is too large for the N that are plotted")
    rows, current = outcome.value or [], experiment.n if against_n else complexity
    best = min(range(len(rows)), key=lambda index: rows[index].test_error, default=0)

    here = _current_errors(scene, context) if complexity == complexity_of(scene) else None
    done = min((row.trials for row in rows), default=0)
    sketch = Sketch(context)
    area = _write_heading(sketch, scene, here, done, context.fixed_width or not outcome.done)

    bounds = bounds_in(NAME, scene)
    # A little room below 0 keeps the markers of a vanishing error whole.
    axes = axes_in(area, replace(bounds, bottom=-0.03 * bounds.top), context.measure)
    sketch.confine(rect := axes.rect)
    sketch.regions.append(axes.region("against n" if against_n else experiment.learner))
    notation, flexibility = context.notation, wording.flexibility_title(learner)
    title = notation.rich("points [[count]]") if against_n else flexibility
    measured = f"error {wording.AT_TRAINING_X}" if fixed else "squared error"
    sketch.under(
        backdrop(
            axes, title, measured, context.measure, axis.ticks(rect.width), origin=trial_plot.HIDDEN_ORIGIN
        )
    )
    plot = ErrorPlot(sketch, axes)
    plot.cursor(_cursor(axis), axis.place(current))
    value = scale.values[best]
    winner = wording.size_name(notation, int(value)) if against_n else wording.setting_name(learner, value)
    against = notation.plain("[[count]]") if against_n else learner.parameter
    description = f"Errors of {learner.title.lower()} against {against}."
    if rows:
        x = np.array([*map(axis.place, scale.values)])
        add_error_curves(plot, scene, x, rows)
        if _ranks_settings(scene):
            plot.faded(BEST.amount(scene)).mark_best(
                plot.place(x[best], rows[best].test_error), f"best: {winner}"
            )
            description += f" The test error is least at {BEST.text(scene, winner)}."
        mark_doubts(plot, scene, x, rows)
        plot.finish()
    show_progress(sketch, rect, outcome)
    return sketch.picture(description)


FIGURE = LabFigure(
    _draw,
    (*EXPERIMENT, AGAINST, TRAINING_ERROR, *DECOMPOSITION, BEST),
    (Animation("complexity", "Along the trade-off", 8.0, at=_swept),),
    initial_view=_initial_view,
    refit_view=_initial_view,
    view_options=(_AXIS_N, _AXIS_COMPLEXITY),
    stated_errors=_current_errors,
)
