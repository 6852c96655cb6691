"""The expected error at a draggable x₀, taken apart: noise + bias² + variance (ESL 7.9)."""

import numpy as np

from hatspace.drawing.easing import ease
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Curves, Group, Label, Mark, Points, Segments
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import Axes, bounds_in
from hatspace.drawing.plot.draggable import SettingCursor
from hatspace.drawing.plot.heading import Heading, Phrase, is_low, text_size
from hatspace.drawing.plot.status import show_progress
from hatspace.drawing.sketch import MARGIN, Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.base import Animation
from hatspace.figures.decomposition import at_x0, stacks
from hatspace.figures.decomposition.terms_table import write_terms_table
from hatspace.figures.settings import Choice, FramingOption, Option, Toggle
from hatspace.figures.shared.lab import trial_plot, wording
from hatspace.figures.shared.lab.answers import BIAS, DECOMPOSITION, TEST_ERROR
from hatspace.figures.shared.lab.base import LabFigure
from hatspace.figures.shared.lab.runs import trials_of
from hatspace.figures.shared.lab.settings import EXPERIMENT, X0, complexity_of, learner_of
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.lab.sampling import GRID
from hatspace.maths.lab.simulation import Trials
from hatspace.maths.lab.tally import Errors
from hatspace.maths.lab.theory import closed_form_at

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

_TOP = FramingOption(NAME, "error_top", 0.0, (1e-3, 1e100))
"""The top of the axis of errors, kept so that it holds still under a drag; 0 until there is a view."""

_FITS_SHOWN = 40
_ROOM_FOR_BOTH = 460, 560_000
"""The height and the area that four plots need."""
_TICK_ROOM = 52


def _top(scene: Scene) -> float:
    return stacks.top_for(scene.experiment.sampling, learner_of(scene), complexity_of(scene))


def _initial_view(scene: Scene) -> Scene:
    return _TOP.set(trial_plot.initial_view(NAME, scene), _top(scene))


_CURSOR = SettingCursor(
    "test point", X0.get, lambda scene, x0: X0.set(scene, min(max(x0, 0.0), 1.0)), step=0.01
)


def _add_cursor(sketch: Sketch, axes: Axes, x0: float, top: float) -> None:
    x, ends = axes.point(x0, 0)[0], _CURSOR.add_to(sketch, axes, x0, top)
    touched = sketch.context.touches(_CURSOR.name) is not None
    sketch.add(Segments(ends[None], "slate", 5 if touched else 3, 0.75), depth=0.5)
    sketch.over(Points(ends[:1] - (0, 4), "slate", 32 if touched else 26, "triangle"))
    sketch.avoid_segments(ends[None])
    side = 1 if x0 < 0.8 else -1
    spots = [
        ((x, axes.rect.bottom - rise), (way, 0.0)) for rise in (26, 66, 106, 146) for way in (side, -side)
    ]
    sketch.label(wording.X0, spots, gap=11)


def _add_fits(sketch: Sketch, scene: Scene, axes: Axes, trials: Trials | None) -> None:
    sampling, x0 = scene.experiment.sampling, scene.experiment.x0
    weights, marks = WEIGHTS.amount(scene), list[Mark]()
    if trials:
        mean = axes.curve(GRID, trials.mean)
        marks += [trial_plot.fit_curves(axes, trials.curves[:_FITS_SHOWN], 0.8), Curves(mean[None], "fit", 5)]
        sketch.avoid_points(mean[::3])
    points = trial_plot.training_points(axes, sampling, 0, 1 - 0.7 * weights)
    marks.append(points)
    sketch.avoid_discs(points.xy, points.size)
    if weights:
        marks += at_x0.weight_marks(
            sketch, axes, sampling, learner_of(scene), complexity_of(scene), x0, weights
        )
    truth = trial_plot.add_truth(sketch, axes, sampling, marks)
    if trials:
        marks += at_x0.prediction_marks(axes, trials, x0, sampling.f(np.array([x0])))
    sketch.add(Group(tuple(marks), axes.rect))
    places = (0.5, 0.58, 0.42, 0.66, 0.75, 0.34, 0.88)
    spots = [spot for side in (1, -1) for spot in trial_plot.spots_on(axes, truth, side, places)]
    sketch.label(
        rich("truth *f*"), spots, size=text_size(sketch.context), backed=True, optional=True, leader=True
    )


def _measured(scene: Scene, errors: Errors | None, fixed_width: bool) -> str:
    if errors is None:
        return ""
    if not errors.converged:
        return f"≈ {TEST_ERROR.text(scene, number(errors.test_error, fixed_width))}, not converged"
    value = number(errors.test_error, fixed_width)
    decimals = value.partition(".")[2].strip()
    doubt = (
        f"{errors.test_error_se:.{len(decimals)}f}" if decimals.isdigit() else number(errors.test_error_se)
    )
    return "= " + TEST_ERROR.text(scene, f"{value} ± {doubt}")


def _write_title(heading: Heading, scene: Scene, context: DrawContext, measured: str) -> str:
    """Writes the heading, and returns its title."""
    x0 = scene.experiment.x0
    place = f"at {wording.X0} = {f'{x0:.2f}' if x0 == round(x0, 2) else number(x0)}"
    name = wording.model_name(learner_of(scene), complexity_of(scene))
    if context.width > 1500 or is_low(context):
        name = f"{name}, {place}"
        heading.write_title(name, measured and f"test error {measured}", (), "error")
    else:
        heading.write_title(name, "", [Phrase("test error", measured and f"{measured}   {place}", "error")])
    return name


def _arrange(area: Rect, show: str, size: float) -> dict[str, Rect]:
    """The rectangle of each part: plots against x on the left, and what holds at x₀ on their right."""
    side = min(max(0.3 * area.width, 10 * size), 460)
    plots, margin = area._replace(right=area.right - side - 26), area._replace(left=area.right - side)
    if show == "along":
        return {"along": plots, "bars": margin}
    if show == "both" and area.height >= _ROOM_FOR_BOTH[0] and area.width * area.height >= _ROOM_FOR_BOTH[1]:
        split = area.top + 0.58 * area.height
        upper, lower = {"bottom": split - 14}, {"top": split + 14}
        return {
            "fits": plots._replace(**upper),
            "histogram": margin._replace(**upper),
            "along": plots._replace(**lower),
            "bars": margin._replace(**lower),
        }
    if area.width < 30 * size:
        split = area.top + 0.5 * area.height
        return {
            "fits": plots,
            "histogram": margin._replace(bottom=split),
            "bars": margin._replace(top=split + 20),
        }
    bars = area._replace(left=area.right - max(9.4 * size, 0.8 * side))
    histogram = area._replace(
        left=bars.left - max(10 * size, 0.9 * side), right=bars.left - 0.025 * area.width
    )
    return {"fits": area._replace(right=histogram.left - 26), "histogram": histogram, "bars": bars}


@wording.explains_refusal
def _draw(scene: Scene, context: DrawContext) -> Picture:
    sampling, x0 = scene.experiment.sampling, scene.experiment.x0
    learner, complexity = learner_of(scene), complexity_of(scene)
    outcome = trials_of(scene, context, learner, complexity)
    trials, theory = outcome.value, closed_form_at(sampling, learner, complexity, x0)
    errors = trials.errors_at(x0) if trials else None

    sketch = Sketch(context)
    heading = Heading(sketch)
    title = _write_title(
        heading, scene, context, _measured(scene, errors, context.fixed_width or not outcome.done)
    )
    area = heading.below
    table = Rect(MARGIN, area.bottom - (128 if is_low(context) else 160), area.right, area.bottom)
    area = area._replace(left=area.left + 116, top=area.top + 8, bottom=table.top - _TICK_ROOM)
    rects = _arrange(area, SHOW.get(scene), text_size(context))
    plots = [rects[name] for name in ("fits", "along") if name in rects]
    sketch.area = plots[0]._replace(bottom=area.bottom)
    write_terms_table(sketch, table, scene, errors, theory)

    top = _TOP.get(scene) or _top(scene)
    if "fits" in rects:
        axes = Axes(rects["fits"], bounds_in(NAME, scene))
        sketch.regions.append(axes.region("fits"))
        sketch.under(trial_plot.bare_backdrop(axes, context.measure, x_labels="along" not in rects))
        sketch.write(Label((MARGIN + 4, axes.rect.centre[1]), rich("*y*"), align=0.5))
        _add_fits(sketch, scene, axes, trials)
        if trials:
            at_x0.add_histogram(sketch, rects["histogram"], axes, trials, x0, theory, BIAS.amount(scene))
    if "along" in rects:
        axes = Axes(rects["along"], Bounds(trial_plot.LEFT, trial_plot.RIGHT, 0, top))
        sketch.regions.append(axes.region("along"))
        sketch.under(trial_plot.bare_backdrop(axes, context.measure))
        sketch.over(Label((MARGIN - 2, axes.rect.centre[1]), "error", align=0.5, upright=False))
        if trials:
            stacks.add_areas(
                sketch, scene, axes, trials, closed_form_at(sampling, learner, complexity, *trials.probes)
            )
    if errors:
        stacks.add_bars(sketch, scene, rects["bars"], top, errors)
    _add_cursor(sketch, axes, x0, area.top)
    show_progress(sketch, plots[0], outcome)
    description = f"{title}."
    if errors:
        values = errors.bias2, errors.variance, errors.test_error
        bias2, variance, test = (
            answer.text(scene, number(value)) for answer, value in zip(DECOMPOSITION, values, strict=True)
        )
        terms = f"noise {number(errors.noise)}, squared bias {bias2} and variance {variance}"
        description += f" The test error of {test} stands beside {terms}."
    return sketch.picture(description)


FIGURE = LabFigure(
    _draw,
    (*EXPERIMENT, X0, SHOW, WEIGHTS, *DECOMPOSITION),
    (Animation("x0", "Slide x₀ across", 8.0, at=lambda scene, progress: X0.set(scene, ease(progress))),),
    initial_view=_initial_view,
    view_options=(_TOP,),
    refit_view=_initial_view,
)
