"""One training set and its fit, then another, then hundreds."""

import math
from dataclasses import dataclass
from functools import partial

from hatspace.figures.kit.axes import Axes, axes_in, backdrop
from hatspace.figures.kit.easing import phase
from hatspace.figures.kit.figure import Animation, Figure
from hatspace.figures.kit.geometry import Rect
from hatspace.figures.kit.jobs import Outcome
from hatspace.figures.kit.marks import NOTE_SIZE, TICK_SIZE, Curves, Group, Label, Mark
from hatspace.figures.kit.numbers import count
from hatspace.figures.kit.picture import Picture, View
from hatspace.figures.kit.settings import Derived, Option, Slider, Span, Toggle
from hatspace.figures.kit.sketch import MARGIN, Sketch, below_heading, readout_y
from hatspace.figures.kit.text import rich, unstyled
from hatspace.figures.lab import stage, words
from hatspace.figures.lab.comparing import COMPARE, KEEP, KEPT, Case, cases_of, kept_cases
from hatspace.figures.lab.runs import trials_of
from hatspace.figures.lab.settings import EXPERIMENT
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.sampling import require_range
from hatspace.maths.lab.simulation import KEPT_CURVES, MAX_KEPT_TRIALS, Trials

NAME = "trials"

_DRAWN = Option(NAME, "drawn", 0)
"""How many trials are on show; 0 is all of them."""
DRAWN = Slider(
    "Trials drawn",
    "One training set, a few, or all of them with their mean and spread",
    Derived(
        lambda scene: min(_DRAWN.get(scene) or math.inf, scene.experiment.trials),
        lambda scene, drawn: _DRAWN.set(scene, drawn if drawn < scene.experiment.trials else 0),
    ),
    lambda scene: Span(1, scene.experiment.trials, whole=True, log=True),
)
MEAN = Toggle("Mean fit", "The average of all the fits", Option(NAME, "mean", True), section="Layers")
SPREAD = Toggle(
    "Spread",
    "Two standard deviations either side of the mean fit",
    Option(NAME, "spread", True),
    section="Layers",
)
POINTS = Toggle("Training set", "The points of one trial", Option(NAME, "points", True), section="Layers")
PILING_UP = Animation("trials", "Trials pile up", 10.0, prepare=lambda scene: _DRAWN.set(scene, 0))

_GUTTER = 48
_ONE_BY_ONE, _SLOW_UNTIL, _ALL_BY = 4, 0.5, 0.86
_PLACES = 0.5, 0.42, 0.58, 0.66, 0.34, 0.75, 0.25, 0.85, 0.15, 0.92, 0.08


@dataclass(frozen=True)
class Moment:
    drawn: int
    latest: float = 1.0
    """How much of the newest fit has been traced."""
    summary: float = 0.0
    """How far the mean and spread have taken over from it."""


def _moment(scene: Scene, view: View) -> Moment:
    total, progress = scene.experiment.trials, view.during(PILING_UP.name)
    if progress is None:
        return Moment(DRAWN.get(scene), summary=float(DRAWN.get(scene) == total))
    first = min(_ONE_BY_ONE, total)
    if progress < _SLOW_UNTIL:
        index, within = divmod(first * progress / _SLOW_UNTIL, 1)
        return Moment(int(index) + 1, phase(within, 0.25, 0.7))
    growth = min(1, (progress - _SLOW_UNTIL) / (_ALL_BY - _SLOW_UNTIL))
    return Moment(round(first * (total / first) ** growth), summary=phase(progress, _ALL_BY, 0.97))


def _plot(
    sketch: Sketch, scene: Scene, axes: Axes, outcome: Outcome[Trials | None], moment: Moment, labelled: bool
) -> None:
    sampling, trials = scene.experiment.sampling, outcome.value
    newest = min(moment.drawn, KEPT_CURVES, len(trials.curves) if trials else 1) - 1
    marks: list[Mark] = []
    if trials:
        marks.append(stage.cloud(axes, trials.curves[: newest + (moment.latest == 1)]))
        mean, spread = MEAN.amount(scene) * moment.summary, SPREAD.amount(scene) * moment.summary
        marks += stage.spread_band(axes, trials.mean, trials.spread, spread)
        centre, single = stage.on_page(axes, trials.mean), stage.on_page(axes, trials.curves[newest])
        marks.append(Curves(centre[None], "fit", 7, mean))
        marks.append(Curves(single[None, : round(moment.latest * len(single))], "fit", 5, 1 - moment.summary))
    # While trials are filling in, the points of the first stay put.
    trial = newest if outcome.done or moment.drawn <= newest + 1 else 0
    points = stage.training_points(axes, sampling, trial, POINTS.amount(scene))
    marks.append(points)
    truth = stage.add_truth(sketch, axes, sampling, marks)
    sketch.add(Group(tuple(marks), axes.rect))
    words.show_progress(sketch, axes.rect, outcome)
    if not labelled:
        return
    if points.opacity:
        sketch.avoid_points(points.xy)
    sketch.label(rich("truth *f*"), stage.spots_on(axes, truth, -1, _PLACES), "ink", backed=True)
    if trials and moment.summary:
        sketch.avoid_points(centre[::3])
        sketch.label("mean fit", stage.spots_on(axes, centre, 1, _PLACES), "fit", backed=True, opacity=mean)
        edge = stage.on_page(axes, trials.mean + 2 * trials.spread)
        spots = stage.spots_on(axes, edge, 1, _PLACES[::-1])
        sketch.label("± 2 sd", spots, "fit", size=NOTE_SIZE, gap=6, opacity=spread, optional=True)
    elif trials and moment.drawn <= _ONE_BY_ONE:
        sketch.avoid_points(single[::3])
        spots = stage.spots_on(axes, single, 1, _PLACES)
        sketch.label(f"fit {newest + 1}", spots, "fit", backed=True, opacity=moment.latest**4)


def _extent(scene: Scene, moment: Moment, done: int) -> str:
    size = rich("*N* = ") + f"{scene.experiment.n:,}"
    return f"{words.trial_count(min(moment.drawn, done), scene.experiment.trials)}, {size}"


def _draw_one(scene: Scene, view: View, case: Case, moment: Moment) -> Picture:
    axes = axes_in(below_heading(view, 2), stage.bounds_in(NAME, scene), view.measure)
    sketch = Sketch(view, axes.rect, axes.rect)
    sketch.under(backdrop(axes, rich("*x*"), rich("*y*"), view.measure, axes.x_ticks(), origin=stage.ORIGIN))
    outcome = trials_of(scene, view, *case)
    errors = outcome.value and outcome.value.errors
    words.write_title(sketch, words.model_name(*case), _extent(scene, moment, errors.trials if errors else 0))
    if errors and moment.summary:
        phrases = words.error_phrases(errors, view.steady or not outcome.done)
        words.write_phrases(sketch, phrases, MARGIN, view.width - MARGIN, readout_y(1))
        if outcome.done and not errors.converged:
            sketch.note(words.NOT_CONVERGED)
    _plot(sketch, scene, axes, outcome, moment, labelled=True)
    fits = count(moment.drawn, "fit")
    return sketch.picture(f"{unstyled(words.model_name(*case))}: {fits} around the true function.")


def _draw_several(scene: Scene, view: View, cases: list[Case], moment: Moment) -> Picture:
    area = below_heading(view, 1)
    area = area._replace(left=area.left + 68, bottom=area.bottom - TICK_SIZE - 4)
    columns = max(
        (each for each in (1, 2, 3, 4) if len(cases) % each == 0 or each == 2),
        key=lambda each: min(area.width / each, 1.2 * (area.height / math.ceil(len(cases) / each) - 80)),
    )
    rows = math.ceil(len(cases) / columns)
    width, height = (area.width + _GUTTER) / columns, area.height / rows
    narrow = width < 420
    sketch, one_learner = Sketch(view), len({learner for learner, _ in cases}) == 1
    outcomes = [trials_of(scene, view, *case) for case in cases]
    for index, (case, outcome) in enumerate(zip(cases, outcomes, strict=True)):
        row, column = divmod(index, columns)
        left, top = area.left + column * width, area.top + row * height
        rect = Rect(left, top + (108 if narrow else 78), left + width - _GUTTER, top + height - 12)
        axes = Axes(rect, stage.bounds_in(NAME, scene))
        sketch.under(stage.bare_backdrop(axes, view.measure, row == rows - 1, column == 0))
        name = words.setting_name(*case) if one_learner else words.model_name(*case)
        if outcome.value and outcome.done and not outcome.value.errors.converged:
            name += " (not converged)"
        sketch.write(Label((left, top + 16), name, size=NOTE_SIZE), rect.width)
        if outcome.value and moment.summary:
            phrases = words.error_phrases(outcome.value.errors, False, brief=True)
            lines = [phrases[:1], phrases[1:2]] if narrow else [phrases if width > 750 else phrases[:2]]
            for line, shown in enumerate(lines):
                words.write_phrases(sketch, shown, left, rect.right + 24, top + 54 + 32 * line, TICK_SIZE)
        _plot(sketch, scene, axes, outcome, moment, labelled=index == 0 and rect.height > 250 and width > 600)
    done = min(outcome.value.errors.trials if outcome.value else 0 for outcome in outcomes)
    title = cases[0][0].title if one_learner else "The same training sets"
    words.write_title(sketch, title, _extent(scene, moment, done))
    names = "; ".join(unstyled(words.model_name(*case)) for case in cases)
    return sketch.picture(f"Fits to the same training sets, side by side: {names}.")


@words.explaining
def _draw(scene: Scene, view: View) -> Picture:
    cases, moment = cases_of(scene), _moment(scene, view)
    if len(cases) == 1:
        return _draw_one(scene, view, cases[0], moment)
    return _draw_several(scene, view, cases, moment)


def _check(scene: Scene) -> None:
    stage.check(NAME, scene)
    kept_cases(scene)
    require_range("the number of trials drawn", _DRAWN.get(scene), 0, MAX_KEPT_TRIALS)


FIGURE = Figure(
    _draw,
    (*EXPERIMENT, DRAWN, COMPARE, KEEP, MEAN, SPREAD, POINTS),
    (PILING_UP,),
    frame=partial(stage.frame, NAME),
    settle=partial(stage.frame, NAME),
    check=_check,
    state=(_DRAWN, KEPT),
)
