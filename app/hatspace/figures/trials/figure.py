"""Draws the fit to one training set, then another, then hundreds, for one learner or several."""

import math
from dataclasses import dataclass
from functools import partial

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.spots import Spot
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Curves, Group, Label, Mark
from hatspace.drawing.notation import Notation
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import Axes, axes_in, backdrop, bounds_in
from hatspace.drawing.plot.heading import Heading, in_rows, size_for, write_rows
from hatspace.drawing.plot.status import show_progress
from hatspace.drawing.sketch import MARGIN, Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count, number, significant
from hatspace.figures.base import Animation
from hatspace.figures.settings import Derived, Option, Slider, Span, Toggle
from hatspace.figures.shared.bumps import below_strip
from hatspace.figures.shared.lab import trial_plot, wording
from hatspace.figures.shared.lab.answers import DECOMPOSITION
from hatspace.figures.shared.lab.base import LabFigure, shown_lab_figures
from hatspace.figures.shared.lab.runs import trials_of
from hatspace.figures.shared.lab.settings import EXPERIMENT
from hatspace.figures.trials.bumps import BUMPS, draw_bumps
from hatspace.figures.trials.comparing import COMPARE, KEEP, KEPT, Case, cases_of, kept_cases
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.sampling import GRID
from hatspace.maths.lab.simulation import KEPT_CURVES, MAX_KEPT_TRIALS, Trials
from hatspace.tasks.jobs import Outcome

NAME = "trials"

_DRAWN = Option(NAME, "drawn", 0, (0, MAX_KEPT_TRIALS))
"""How many trials are on show; 0 is all of them."""
DRAWN = Slider(
    "Trials drawn",
    "One training set, a few, or all of them with their mean and spread",
    Derived(
        lambda scene: min(_DRAWN.get(scene) or math.inf, scene.experiment.trials),
        lambda scene, drawn: _DRAWN.set(scene, drawn if drawn < scene.experiment.trials else 0),
    ),
    lambda scene: Span(1, scene.experiment.trials, whole=True, log=True),
    name=_DRAWN.name,
)
MEAN = Toggle("Mean fit", "The average of all the fits", Option(NAME, "mean", True), section="What is drawn")
SPREAD = Toggle(
    "Spread",
    "Two standard deviations either side of the mean fit",
    Option(NAME, "spread", True),
    section="What is drawn",
)
POINTS = Toggle(
    "Training set", "The points of one trial", Option(NAME, "points", True), section="What is drawn"
)
PILING_UP = Animation("trials", "Trials pile up", 10.0, prepare=lambda scene: _DRAWN.set(scene, 0))

_GUTTER, _APART = 60, 50
_FIELDS: tuple[str, ...] = "bias2", "variance", "test_error"
_ONE_BY_ONE, _SLOW_UNTIL, _ALL_BY = 4, 0.5, 0.86
_PLACES = 0.5, 0.42, 0.58, 0.66, 0.34, 0.75, 0.25, 0.85, 0.15, 0.92, 0.08


@dataclass(frozen=True)
class TrialsShown:
    """How many trials are drawn at this moment, and how far the newest and their summary have come."""

    drawn: int
    latest: float = 1.0
    """How much of the newest fit has been traced."""
    summary: float = 0.0
    """How far the mean and spread have taken over from it."""


def _trials_shown(scene: Scene, context: DrawContext) -> TrialsShown:
    total, progress = scene.experiment.trials, context.during(PILING_UP.name)
    if progress is None:
        return TrialsShown(DRAWN.get(scene), summary=float(DRAWN.get(scene) == total))
    first = min(_ONE_BY_ONE, total)
    if progress < _SLOW_UNTIL:
        index, within = divmod(first * progress / _SLOW_UNTIL, 1)
        return TrialsShown(int(index) + 1, phase(within, 0.25, 0.7))
    growth = min(1, (progress - _SLOW_UNTIL) / (_ALL_BY - _SLOW_UNTIL))
    return TrialsShown(round(first * (total / first) ** growth), summary=phase(progress, _ALL_BY, 0.97))


def _spots_apart(axes: Axes, curve: Floats, rival: Floats, usual: int) -> list[Spot]:
    """Spots for a curve's label: first where it parts from a rival, on the far side from that."""
    above = {place: (rival - curve)[round(place * (len(curve) - 1)), 1] for place in _PLACES}
    apart = [(place, 1 if gap > 0 else -1) for place, gap in above.items() if abs(gap) > _APART]
    places = apart + [(place, usual) for place in _PLACES]
    return [spot for place, side in places for spot in trial_plot.spots_on(axes, curve, side, (place,))]


def _newest(outcome: Outcome[Trials | None], shown: TrialsShown) -> int:
    """The last trial whose fit is drawn."""
    return min(shown.drawn, KEPT_CURVES, len(outcome.value.curves) if outcome.value else 1) - 1


def _mean_on_show(scene: Scene, outcome: Outcome[Trials | None], shown: TrialsShown) -> Floats | None:
    return outcome.value.mean if outcome.value and MEAN.amount(scene) * shown.summary > 0.5 else None


def _plot(
    sketch: Sketch,
    scene: Scene,
    axes: Axes,
    outcome: Outcome[Trials | None],
    shown: TrialsShown,
    labelled: bool,
) -> None:
    sampling, trials = scene.experiment.sampling, outcome.value
    newest = _newest(outcome, shown)
    marks: list[Mark] = []
    if trials:
        marks.append(trial_plot.fit_curves(axes, trials.curves[: newest + (shown.latest == 1)]))
        mean, spread = MEAN.amount(scene) * shown.summary, SPREAD.amount(scene) * shown.summary
        marks += trial_plot.spread_band(axes, trials.mean, trials.spread, spread)
        centre, single = axes.curve(GRID, trials.mean), axes.curve(GRID, trials.curves[newest])
        marks.append(Curves(centre[None], "fit", 7, mean))
        marks.append(Curves(single[None, : round(shown.latest * len(single))], "fit", 5, 1 - shown.summary))
    # While trials are filling in, the points of the first stay put.
    trial = newest if outcome.done or shown.drawn <= newest + 1 else 0
    points = trial_plot.training_points(axes, sampling, trial, POINTS.amount(scene))
    marks.append(points)
    truth = trial_plot.add_truth(sketch, axes, sampling, marks)
    sketch.add(Group(tuple(marks), axes.rect))
    show_progress(sketch, axes.rect, outcome)
    if not labelled:
        return
    if points.opacity:
        sketch.avoid_discs(points.xy, points.size)
    rival = centre if trials and shown.summary else truth
    sketch.label(rich("truth *f*"), _spots_apart(axes, truth, rival, -1), "ink", backed=True)
    if trials and shown.summary:
        sketch.avoid_points(centre[::3])
        sketch.label("mean fit", _spots_apart(axes, centre, truth, 1), "fit", backed=True, opacity=mean)
        edge = axes.curve(GRID, trials.mean + 2 * trials.spread)
        spots = trial_plot.spots_on(axes, edge, 1, _PLACES[::-1])
        sketch.label("± 2 sd", spots, "fit", gap=8, backed=True, opacity=spread, optional=True, leader=True)
    elif trials and shown.drawn <= _ONE_BY_ONE:
        sketch.avoid_points(single[::3])
        spots = trial_plot.spots_on(axes, single, 1, _PLACES)
        sketch.label(f"fit {newest + 1}", spots, "fit", backed=True, opacity=shown.latest**4)


def _extent(scene: Scene, notation: Notation, shown: TrialsShown, done: int) -> str:
    experiment = scene.experiment
    trials = wording.trial_count(min(shown.drawn, done), experiment.trials)
    return f"{trials}, {wording.size_name(notation, experiment.n)}"


def _draw_one(scene: Scene, context: DrawContext, case: Case, shown: TrialsShown) -> Picture:
    outcome = trials_of(scene, context, *case)
    errors = outcome.value.errors if outcome.value else None
    stated, fields = errors, _FIELDS
    for other in shown_lab_figures(scene):
        if other.stated_errors:
            # That figure states the test error, and these two must be its parts.
            stated, fields = other.stated_errors(scene, context), _FIELDS[:2]
    written = partial(number, fixed_width=context.fixed_width or not outcome.done)
    phrases = wording.error_phrases(scene, stated if shown.summary else None, fields, written)
    sketch = Sketch(context)
    heading = Heading(sketch)
    extent = _extent(scene, context.notation, shown, errors.trials if errors else 0)
    heading.write_title(wording.model_name(*case), extent, phrases)
    axes = axes_in(below_strip(heading.below, BUMPS.amount(scene)), bounds_in(NAME, scene), context.measure)
    sketch.confine(axes.rect)
    sketch.regions.append(axes.region())
    sketch.under(
        backdrop(
            axes, rich("*x*"), rich("*y*"), context.measure, axes.x_ticks(), origin=trial_plot.HIDDEN_ORIGIN
        )
    )
    if errors and shown.summary and outcome.done and not errors.converged:
        sketch.note(wording.NOT_CONVERGED)
    _plot(sketch, scene, axes, outcome, shown, labelled=True)
    newest, mean = _newest(outcome, shown), _mean_on_show(scene, outcome, shown)
    draw_bumps(sketch, scene, axes, heading.below.top, case, newest, mean, axes.rect.left)
    fits = count(shown.drawn, "fit")
    return sketch.picture(f"{wording.model_name(*case)}: {fits} around the true function.")


def _cells(area: Rect, number_of: int) -> list[Rect]:
    """The rectangles of so many plots, in the grid that leaves them largest."""
    columns = max(
        (each for each in (1, 2, 3, 4) if number_of % each == 0 or each == 2),
        key=lambda each: min(area.width / each, 1.2 * (area.height / math.ceil(number_of / each) - 80)),
    )
    width, height = (area.width + _GUTTER) / columns, area.height / math.ceil(number_of / columns)
    corners = ((area.left + k % columns * width, area.top + k // columns * height) for k in range(number_of))
    return [Rect(left, top, left + width - _GUTTER, top + height - 12) for left, top in corners]


def _draw_several(scene: Scene, context: DrawContext, cases: list[Case], shown: TrialsShown) -> Picture:
    outcomes = [trials_of(scene, context, *case) for case in cases]
    results = [outcome.value.errors if outcome.value else None for outcome in outcomes]
    one_learner = len({learner for learner, _ in cases}) == 1
    title = wording.learner_name(cases[0][0]) if one_learner else "The same training sets"
    sketch = Sketch(context)
    heading = Heading(sketch)
    heading.write_title(
        title, _extent(scene, context.notation, shown, min(each.trials if each else 0 for each in results))
    )
    area = heading.below
    area = area._replace(left=area.left + 100, bottom=area.bottom - TICK_SIZE - 40)
    cells = _cells(area, len(cases))

    # Every panel has the same type: the largest that suits them all.
    room, size = cells[0].width + MARGIN - 4, LABEL_SIZE if cells[0].height > 400 else TICK_SIZE
    pitch, fields = 1.25 * size, _FIELDS if room > 24 * size else _FIELDS[:2]
    readouts = [
        in_rows(
            wording.error_phrases(
                scene, each if shown.summary else None, fields, partial(significant, digits=2)
            ),
            room,
            size,
            context.measure,
            "0.0088",
        )
        for each in results
    ]
    readout_size = min(size_for(rows, room, size, context.measure) for rows in readouts)
    for index, (case, outcome, cell, rows) in enumerate(zip(cases, outcomes, cells, readouts, strict=True)):
        top = cell.top + (1 + len(rows)) * pitch + 8
        rect = below_strip(cell._replace(top=top), BUMPS.amount(scene))
        axes, lowest, first = (
            Axes(rect, bounds_in(NAME, scene)),
            cell.top == cells[-1].top,
            cell.left == area.left,
        )
        sketch.regions.append(axes.region(f"plot {index + 1}"))
        sketch.under(trial_plot.bare_backdrop(axes, context.measure, lowest, first))
        if lowest:
            sketch.write(Label((rect.centre[0], rect.bottom + 62), rich("*x*"), align=0.5))
        if first:
            sketch.write(Label((MARGIN, rect.centre[1]), rich("*y*"), align=0.5))
        name = wording.setting_name(*case) if one_learner else wording.model_name(*case)
        if outcome.value and outcome.done and not outcome.value.errors.converged:
            name += " (not converged)"
        sketch.write(Label((cell.left, cell.top + pitch / 2), name, size=size), room)
        write_rows(sketch, rows, cell.left, cell.top + 1.5 * pitch, readout_size, pitch)
        _plot(sketch, scene, axes, outcome, shown, labelled=index == 0 and min(rect.width, rect.height) > 350)
        newest, mean = _newest(outcome, shown), _mean_on_show(scene, outcome, shown)
        draw_bumps(sketch, scene, axes, top, case, newest, mean, _GUTTER + 10)
        if not index:
            sketch.area = rect
    names = "; ".join(wording.model_name(*case) for case in cases)
    return sketch.picture(f"Fits to the same training sets, side by side: {names}.")


@wording.explains_refusal
def _draw(scene: Scene, context: DrawContext) -> Picture:
    cases, shown = cases_of(scene), _trials_shown(scene, context)
    if len(cases) == 1:
        return _draw_one(scene, context, cases[0], shown)
    return _draw_several(scene, context, cases, shown)


FIGURE = LabFigure(
    _draw,
    (*EXPERIMENT, DRAWN, COMPARE, KEEP, BUMPS, MEAN, SPREAD, POINTS, *DECOMPOSITION),
    (PILING_UP,),
    initial_view=partial(trial_plot.initial_view, NAME),
    refit_view=partial(trial_plot.initial_view, NAME),
    check=kept_cases,
    state=(_DRAWN, KEPT),
    names_learner=lambda scene: COMPARE.get(scene) == "none",
)
