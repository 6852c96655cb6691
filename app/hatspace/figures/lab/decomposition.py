"""The expected error at a draggable x₀, taken apart: noise + bias² + variance (ESL 7.9)."""

from functools import lru_cache, partial

import numpy as np

from hatspace.figures.kit.axes import Axes
from hatspace.figures.kit.easing import ease
from hatspace.figures.kit.figure import Animation, Figure
from hatspace.figures.kit.geometry import Rect
from hatspace.figures.kit.marks import NOTE_SIZE, TICK_SIZE, Curves, Group, Label, Mark
from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.picture import Handle, Move, Picture, View
from hatspace.figures.kit.settings import Choice, Option, Toggle
from hatspace.figures.kit.sketch import MARGIN, Sketch, below_heading
from hatspace.figures.kit.text import rich, unstyled
from hatspace.figures.lab import at_x0, stacks, stage, words
from hatspace.figures.lab.ledger import write_ledger
from hatspace.figures.lab.runs import trials_of
from hatspace.figures.lab.settings import EXPERIMENT, X0, complexity_of, learner_of
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import Trials
from hatspace.maths.lab.tally import Errors
from hatspace.maths.lab.theory import ClosedForm, closed_form

NAME = "decomposition"

SHOW = Choice(
    "Show",
    "The predictions at x₀, the errors along all x, or both where there is room",
    Option(NAME, "show", "both"),
    {"both": "Both", "point": "At x₀", "along": "Along x"},
)
WEIGHTS = Toggle(
    "Weights",
    "How much each training point counts in the prediction at x₀",
    Option(NAME, "weights", True),
    applies=lambda scene: learner_of(scene).is_smoother,
)

_FITS_SHOWN = 40
_ROOM_FOR_BOTH = 460
_TICK_ROOM = 52


@lru_cache(maxsize=4)
def _theory(
    sampling: Sampling, learner: Learner, complexity: float, at: tuple[float, ...]
) -> ClosedForm | None:
    return closed_form(sampling, learner, complexity, np.array(at))


def _move_x0(axes: Axes, scene: Scene, move: Move) -> Scene:
    x0 = scene.experiment.x0 + 0.01 * np.sign(move.by[0]) if move.nudge else axes.to_data(move.to)[0]
    return X0.set(scene, float(min(max(x0, 0), 1)))


def _add_rule(sketch: Sketch, axes: Axes, x0: float, top: float) -> None:
    x = axes.point(x0, 0)[0]
    ends = np.array([[x, axes.rect.bottom], [x, top]])
    stage.add_rule(sketch, ends, "test point", "slate")
    sketch.avoid_segments(ends[None])
    side = 1 if x0 < 0.8 else -1
    sketch.write(Label((x + 16 * side, axes.rect.bottom - 26), words.X0, size=NOTE_SIZE, align=side < 0))
    area = axes.rect._replace(top=top)
    sketch.handles.append(Handle("test point", ends[:1], partial(_move_x0, axes), until=ends[1:], area=area))


def _add_fits(sketch: Sketch, scene: Scene, axes: Axes, trials: Trials | None) -> None:
    sampling, x0 = scene.experiment.sampling, scene.experiment.x0
    weights, marks = WEIGHTS.amount(scene), list[Mark]()
    if trials:
        mean = stage.on_page(axes, trials.mean)
        marks += [stage.cloud(axes, trials.curves[:_FITS_SHOWN], 0.8), Curves(mean[None], "fit", 5)]
        sketch.avoid_points(mean[::3])
    points = stage.training_points(axes, sampling, 0, 1 - 0.7 * weights)
    marks.append(points)
    sketch.avoid_points(points.xy)
    if weights:
        marks += at_x0.weight_marks(
            sketch, axes, sampling, learner_of(scene), complexity_of(scene), x0, weights
        )
    truth = stage.add_truth(sketch, axes, sampling, marks)
    if trials:
        marks += at_x0.prediction_marks(axes, trials, x0, sampling.f(np.array([x0])))
    sketch.add(Group(tuple(marks), axes.rect))
    places = (0.5, 0.58, 0.42, 0.66, 0.75, 0.34, 0.88)
    spots = [spot for side in (1, -1) for spot in stage.spots_on(axes, truth, side, places)]
    sketch.label(rich("truth *f*"), spots, size=TICK_SIZE + 2, optional=True)


def _measured(errors: Errors | None, steady: bool) -> str:
    if errors is None:
        return ""
    if not errors.converged:
        return f"test error ≈ {number(errors.test_error, steady)}, not converged"
    value = number(errors.test_error, steady)
    decimals = value.partition(".")[2].strip()
    doubt = (
        f"{errors.test_error_se:.{len(decimals)}f}" if decimals.isdigit() else number(errors.test_error_se)
    )
    return f"test error {value} ± {doubt}"


def _arrange(area: Rect, show: str) -> dict[str, Rect]:
    """Plots against x on the left, and what holds at x₀ on their right."""
    side = min(max(0.3 * area.width, 310), 460)
    plots, margin = area._replace(right=area.right - side - 26), area._replace(left=area.right - side)
    if show == "along":
        return {"along": plots, "bars": margin}
    if show == "both" and area.height >= _ROOM_FOR_BOTH:
        split = area.top + 0.58 * area.height
        upper, lower = {"bottom": split - 14}, {"top": split + 14}
        return {
            "fits": plots._replace(**upper),
            "histogram": margin._replace(**upper),
            "along": plots._replace(**lower),
            "bars": margin._replace(**lower),
        }
    if area.width < 800:
        split = area.top + 0.5 * area.height
        return {
            "fits": plots,
            "histogram": margin._replace(bottom=split),
            "bars": margin._replace(top=split + 20),
        }
    bars = area._replace(left=area.right - max(262, 0.7 * side))
    histogram = area._replace(left=bars.left - max(280, 0.9 * side), right=bars.left - 6)
    return {"fits": area._replace(right=histogram.left - 26), "histogram": histogram, "bars": bars}


@words.explaining
def _draw(scene: Scene, view: View) -> Picture:
    sampling, x0 = scene.experiment.sampling, scene.experiment.x0
    learner, complexity = learner_of(scene), complexity_of(scene)
    outcome = trials_of(scene, view, learner, complexity)
    trials, theory = outcome.value, _theory(sampling, learner, complexity, (x0,))
    errors = trials.errors_at(x0) if trials else None

    area = below_heading(view, 1)
    ledger = Rect(MARGIN, area.bottom - (160 if view.height > 700 else 128), area.right, area.bottom)
    area = area._replace(left=area.left + 116, bottom=ledger.top - _TICK_ROOM)
    rects = _arrange(area, SHOW.get(scene))
    plots = [rects[name] for name in ("fits", "along") if name in rects]
    sketch = Sketch(view, plots[0]._replace(bottom=area.bottom))
    place = f"{words.X0} = {x0:.2f}" if x0 == round(x0, 2) else f"{words.X0} = {number(x0)}"
    title = f"{words.model_name(learner, complexity)}, at {place}"
    words.write_title(sketch, title, _measured(errors, view.steady or not outcome.done), "error")
    write_ledger(sketch, ledger, scene, errors, theory)

    top = stacks.top_for(trials, sampling.noise)
    if "fits" in rects:
        axes = Axes(rects["fits"], stage.bounds_in(NAME, scene))
        sketch.under(stage.bare_backdrop(axes, view.measure, x_labels="along" not in rects))
        sketch.write(Label((MARGIN + 4, axes.rect.centre[1]), rich("*y*"), align=0.5))
        _add_fits(sketch, scene, axes, trials)
        if trials:
            at_x0.add_histogram(sketch, rects["histogram"], axes, trials, x0, theory)
    if "along" in rects:
        axes = Axes(rects["along"], Bounds(stage.LEFT, stage.RIGHT, 0, top))
        sketch.under(stage.bare_backdrop(axes, view.measure))
        sketch.over(
            Label((MARGIN - 2, axes.rect.centre[1]), "error", size=NOTE_SIZE, align=0.5, upright=False)
        )
        if trials:
            stacks.add_areas(
                sketch, axes, trials, _theory(sampling, learner, complexity, tuple(trials.probes))
            )
    if errors:
        stacks.add_bars(sketch, rects["bars"], top, errors)
    _add_rule(sketch, axes, x0, area.top)
    words.show_progress(sketch, plots[0], outcome)
    description = f"{unstyled(title)}."
    if errors:
        terms = "noise {}, squared bias {} and variance {}".format(
            *map(number, (errors.noise, errors.bias2, errors.variance))
        )
        description += f" The test error of {number(errors.test_error)} stands beside {terms}."
    return sketch.picture(description)


FIGURE = Figure(
    _draw,
    (*EXPERIMENT, X0, SHOW, WEIGHTS),
    (Animation("x0", "Slide x₀ across", 8.0, at=lambda scene, progress: X0.set(scene, ease(progress))),),
    frame=partial(stage.frame, NAME),
    settle=partial(stage.frame, NAME),
    check=partial(stage.check, NAME),
)
