"""Training error, test error, bias² and variance against complexity (ESL Figure 2.11), or against N."""

from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.errors import InputError
from hatspace.figures.kit.axes import Axes, axes_in, backdrop
from hatspace.figures.kit.figure import Animation, Figure
from hatspace.figures.kit.picture import Handle, Move, Picture, View
from hatspace.figures.kit.settings import Choice, Option
from hatspace.figures.kit.sketch import MARGIN, Sketch, below_heading, readout_y
from hatspace.figures.kit.text import rich
from hatspace.figures.lab import stage, words
from hatspace.figures.lab.error_curves import add_error_curves
from hatspace.figures.lab.runs import learning_curve_of, sweep_of, trials_of
from hatspace.figures.lab.scale import Scale
from hatspace.figures.lab.settings import EXPERIMENT, complexity_of, learner_of
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.lab.sampling import GRID, MAX_N

NAME = "tradeoff"

AGAINST = Choice(
    "Plot against",
    "The learner's complexity, or the size of the training set",
    Option(NAME, "against", "complexity"),
    {"complexity": "Complexity", "n": "Points N"},
)

_SIZES = 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500


def _scale(scene: Scene) -> Scale:
    learner = learner_of(scene)
    if AGAINST.get(scene) == "n":
        complexity = learner.nearest(scene.experiment.complexity, MAX_N)
        return Scale("n", tuple(n for n in _SIZES if learner.largest(n) >= complexity), True)
    steps = learner.steps_for(scene.experiment.n)
    return Scale("complexity", steps[::-1] if learner.stiffens else steps, learner.logarithmic)


def _frame(scene: Scene) -> Scene:
    """The range comes from the noise and the truth, so that no wild variance can flatten the rest."""
    sampling = scene.experiment.sampling
    top = max(2.4 * sampling.noise**2 + 0.25 * float(sampling.f(GRID).var()), 0.01)
    return scene.with_view(NAME, Bounds(-0.04, 1.04, 0.0, float(f"{top:.2g}")))


def _slide(axes: Axes, scale: Scale, scene: Scene, move: Move) -> Scene:
    index = scale.nearest(axes.to_data(move.to)[0])
    if move.nudge:
        index = scale.nearest(scale.place(getattr(scene.experiment, scale.field))) + int(np.sign(move.by[0]))
    return scene.with_experiment(**{scale.field: scale.values[min(max(index, 0), len(scale.values) - 1)]})


def _swept(scene: Scene, progress: float) -> Scene:
    scale = _scale(scene)
    if not scale.values:
        return scene
    index = min(int(progress * len(scale.values)), len(scale.values) - 1)
    return scene.with_experiment(**{scale.field: scale.values[index]})


def _add_cursor(sketch: Sketch, axes: Axes, scale: Scale, current: float) -> None:
    rect, place = axes.rect, scale.place(current)
    x = min(max(axes.point(place, 0)[0], rect.left), rect.right)
    ends = np.array([[x, rect.bottom], [x, rect.top]])
    if rect.left < x < rect.right:
        stage.add_rule(sketch, ends, "setting", "fit")
    sketch.handles.append(
        Handle("setting", ends[:1], partial(_slide, axes, scale), until=ends[1:], area=rect)
    )


@words.explaining
def _draw(scene: Scene, view: View) -> Picture:
    experiment, learner, scale = scene.experiment, learner_of(scene), _scale(scene)
    complexity, against_n = complexity_of(scene), scale.field == "n"
    if len(scale.values) < 2:
        raise InputError(f"{learner.parameter} is too large for the N that are plotted")
    if against_n:
        complexity = learner.nearest(experiment.complexity, MAX_N)
        outcome = learning_curve_of(scene, view, learner, complexity, tuple(map(int, scale.values)))
    else:
        outcome = sweep_of(scene, view, learner, scale.values)
    rows, current = outcome.value or [], experiment.n if against_n else complexity
    best = min(range(len(rows)), key=lambda index: rows[index].test_error, default=0)

    bounds = stage.bounds_in(NAME, scene)
    while rows and rows[best].test_error > 0.8 * bounds.top:
        bounds = replace(bounds, top=2 * bounds.top)
    # A little room below 0 keeps the markers of a vanishing error whole.
    axes = axes_in(below_heading(view, 2), replace(bounds, bottom=-0.03 * bounds.top), view.measure)
    rect, sketch = axes.rect, Sketch(view, axes.rect, axes.rect)
    title = rich("points *N*") if against_n else f"stiff  ←   {words.parameter_name(learner)}   →  flexible"
    sketch.under(
        backdrop(axes, title, "squared error", view.measure, scale.ticks(rect.width), origin=stage.ORIGIN)
    )

    size = rich("*N* = ") + f"{experiment.n:,}"
    done = min((row.trials for row in rows), default=0)
    name = words.model_name(learner, complexity)
    words.write_title(sketch, f"{name}, {size}", words.trial_count(done, experiment.trials))
    here = None
    if current in scale.values:
        here = rows[scale.values.index(current)] if rows else None
    elif complexity == complexity_of(scene) and (run := trials_of(scene, view, learner, complexity).value):
        here = run.errors
    if here:
        phrases = words.error_phrases(here, view.steady or not outcome.done)
        words.write_phrases(sketch, phrases, MARGIN, view.width - MARGIN, readout_y(1))

    _add_cursor(sketch, axes, scale, current)
    value = scale.values[best]
    winner = rich(f"*N* = {value}") if against_n else words.setting_name(learner, value)
    description = f"Errors of {learner.title.lower()} against {'N' if against_n else learner.parameter}."
    if rows:
        add_error_curves(sketch, axes, scale.places, rows, best, f"best: {winner}")
        description += f" The test error is least at {winner}."
    words.show_progress(sketch, rect, outcome)
    return sketch.picture(description)


FIGURE = Figure(
    _draw,
    (*EXPERIMENT, AGAINST),
    (Animation("complexity", "Along the trade-off", 8.0, at=_swept),),
    frame=_frame,
    settle=_frame,
    check=partial(stage.check, NAME),
)
