"""Prediction error against the number of inputs p: simulated, exact and for large N (ESL 2.28)."""

import math

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import TICK_SIZE, Points, Role, Segments, Shape
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import Axes, axes_in, backdrop, bounds_in
from hatspace.drawing.plot.draggable import SettingCursor
from hatspace.drawing.plot.error_plot import NOISE_NAME, ErrorPlot
from hatspace.drawing.plot.heading import Heading, Phrase, is_low
from hatspace.drawing.plot.status import show_progress
from hatspace.drawing.plot.ticks import linear_ticks, log_ticks
from hatspace.drawing.sketch import MARGIN, Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.errors import require_range
from hatspace.figures.base import Animation
from hatspace.figures.dimension import settings
from hatspace.figures.dimension.runs import ExactErrors, exact_errors_of, linear_errors, neighbour_errors
from hatspace.figures.dimension.settings import BEST, NAME, NEIGHBOURS_ERROR, SIMULATED
from hatspace.figures.settings import Answer
from hatspace.figures.shared.lab import wording
from hatspace.figures.shared.lab.answers import (
    APPROXIMATE,
    BIAS,
    EXACT,
    VARIANCE,
)
from hatspace.figures.shared.lab.base import LabFigure
from hatspace.figures.shared.lab.inputs import (
    INPUTS,
    MOST_INPUTS,
    PREDICTORS,
    dropping,
    inputs_of,
    most_inputs_of,
)
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.dimension import blind_error
from hatspace.maths.lab.tally import Errors
from hatspace.tasks.jobs import Outcome

_P = rich("*p*")
_EXACT = "*σ*^{2} + *σ*^{2}*p*/([[count]] − *p* − 1)"
_LARGE_N = "*σ*^{2} + *σ*^{2}*p*/[[count]]"


def _k(scene: Scene) -> int:
    return int(min(settings.K.get(scene), scene.experiment.n))


def _top(scene: Scene, theory: ExactErrors) -> float:
    """The top of the axis of errors: from the closed forms, so that resampling leaves it alone."""
    n, noise = scene.experiment.n, scene.experiment.noise
    errors = theory.exact if n > 2 else 3 * theory.large_n
    least, last = float(errors.min()), float(errors[: max(1, n - 4)][-1])
    if dropping(scene):
        top = min(max(2.6 * least, 1.15 * last), 6 * least) or float(errors[0])
    else:
        rival = 1.3 * blind_error(_k(scene), noise) if settings.NEIGHBOURS.amount(scene) else 0
        top = max(2.2 * noise**2, 1.3 * min(last, 12 * least), rival)
    return top if top > 1e-12 else 1.0


def _initial_view(scene: Scene) -> Scene:
    """The scene with a range from the noise up to `_top`, kept as errors on either scale."""
    top = _top(scene, exact_errors_of(scene))
    floor = scene.experiment.noise**2 if settings.LOGARITHMIC.applies(scene) else 0.0
    return scene.with_view(NAME, Bounds(0.0, float(most_inputs_of(scene)), min(floor, top / 2), top))


def _plot(sketch: Sketch, scene: Scene, area: Rect) -> ErrorPlot:
    view = bounds_in(NAME, scene)
    logarithmic = settings.LOGARITHMIC.get(scene) >= 0.5 and view.bottom > 0
    low, high = -0.025 * view.top, view.top
    if logarithmic:
        low, high = math.log10(view.bottom), math.log10(view.top)
        low -= 0.11 * (high - low)
    bounds = Bounds(0, 1.025 * view.right, low, high)
    axes = axes_in(area, bounds, sketch.measure)
    y_ticks = log_ticks(low, high, axes.rect.height / 55) if logarithmic else axes.y_ticks()
    # The axes left room for the logarithms, which are shorter than the errors they stand for.
    widest = max((sketch.measure(label, TICK_SIZE).width for label in y_ticks.labels), default=0)
    axes = Axes(axes.rect._replace(left=max(axes.rect.left, widest + 3 * MARGIN)), bounds)
    sketch.confine(axes.rect)
    sketch.regions.append(axes.region("log" if logarithmic else "plot"))
    title = f"predictors kept, {_P}" if dropping(scene) else f"inputs {_P}"
    x_ticks = linear_ticks(0, bounds.right, min(bounds.right, axes.rect.width / 105))
    origin = 0.0, low - 1 if logarithmic else 0.0
    sketch.under(backdrop(axes, title, "prediction error", sketch.measure, x_ticks, y_ticks, origin))
    return ErrorPlot(sketch, axes, logarithmic)


def _against_p(plot: ErrorPlot, errors: Floats) -> Floats:
    return plot.place(np.arange(1, len(errors) + 1), errors)


def _add_estimates(plot: ErrorPlot, rows: list[Errors], field: str, role: Role, shape: Shape) -> Floats:
    sure = np.array([row.converged for row in rows], dtype=bool)
    xy = _against_p(plot, np.array([getattr(row, field) for row in rows]))
    plot.estimates(xy, sure, role, shape, min(18, max(9, 0.75 * plot.axes.x_scale)))
    return xy


def _add_test_errors(plot: ErrorPlot, rows: list[Errors], part: float, unsure: bool) -> None:
    """Draws the simulated test errors, with bars of two standard errors."""
    xy = _add_estimates(plot, rows, "test_error", "error", "disc")
    sure = np.array([(row.complexity, row.test_error, row.test_error_se) for row in rows if row.converged])
    if len(sure):
        bars = plot.place(sure[:, :1], sure[:, 1:2] + sure[:, 2:] * (-2, 2))
        plot.sketch.add(Segments(bars, "error", 2.5, plot.opacity), depth=3)
    # They lie on the exact curve, so their name goes to one of them and leaves the rest of it free.
    seen = xy[plot.axes.rect.holds(xy)]
    plot.name(seen[int(part * len(seen)) :][:1], "simulated", "error")
    p, errors, converged = np.array([(row.complexity, row.test_error, row.converged) for row in rows]).T
    plot.mark_off_scale(p, errors, converged > 0)
    if unsure:
        plot.name(seen[-1:], "not converged", "muted", aside=True)


def _add_selection(plot: ErrorPlot, scene: Scene, theory: ExactErrors, rows: list[Errors]) -> None:
    best, exact = int(theory.exact.argmin()), _against_p(plot, theory.exact)
    bias, variance = plot.faded(BIAS.amount(scene)), plot.faded(VARIANCE.amount(scene))
    plot.faded(BEST.amount(scene)).mark_best(exact[best], f"best: {_P} = {best + 1}")
    plot.faded(EXACT.amount(scene)).curve(exact, "exact", "ink", width=3)
    bias.curve(_against_p(plot, theory.bias2), wording.BIAS2, "accent")
    variance.curve(_against_p(plot, theory.variance), "variance", "sky")
    _add_estimates(bias, rows, "bias2", "accent", "diamond")
    _add_estimates(variance, rows, "variance", "sky", "triangle")


def _add_neighbours(plot: ErrorPlot, errors: Floats, k: int) -> None:
    xy, name = _against_p(plot, errors), f"{k}-NN" + rich(", for *f*(*x*) = *x*_{1}")
    plot.curve(xy, name, "guess", width=3)
    plot.sketch.add(Points(xy, "guess", min(16, 0.6 * plot.axes.x_scale), "square", plot.opacity), depth=4)


_CURSOR = SettingCursor(
    "p", inputs_of, lambda scene, p: INPUTS.set(scene, min(max(p, 1), most_inputs_of(scene))), round
)


@wording.explains_refusal
def _draw(scene: Scene, context: DrawContext) -> Picture:
    experiment, theory, p = scene.experiment, exact_errors_of(scene), inputs_of(scene)
    outcome = linear_errors(scene, context.jobs)
    rows, rival = outcome.value or [], settings.NEIGHBOURS.amount(scene)
    voted = neighbour_errors(scene, _k(scene), context.jobs) if rival else None
    if voted:
        outcome = Outcome(rows, (outcome.fraction + voted.fraction) / 2, outcome.done and voted.done)
    fixed_width, unsure = context.fixed_width or not outcome.done, bool(rows) and not rows[p - 1].converged

    def phrase(name: str, errors: Floats | None, role: Role, answer: Answer, equals: str = "=") -> Phrase:
        text = (
            "…" if errors is None else number(errors[p - 1], fixed_width) if errors[p - 1] < math.inf else "∞"
        )
        return Phrase(name, f"{equals} {answer.text(scene, text)}", role)

    simulated = np.array([row.test_error for row in rows]) if rows else None
    phrases = [
        phrase("simulated", simulated, "error", SIMULATED, "≈" if unsure else "="),
        phrase("exact", theory.exact, "ink", EXACT),
    ]
    if dropping(scene):
        phrases += [
            phrase(wording.BIAS2, theory.bias2, "accent", BIAS),
            phrase("variance", theory.variance, "sky", VARIANCE),
        ]
    else:
        phrases.append(phrase("approximate", theory.large_n, "fit", APPROXIMATE))
    if voted:
        phrases.append(phrase(f"{_k(scene)}-NN", voted.value, "guess", NEIGHBOURS_ERROR))
    kept = f"{p} of {PREDICTORS.get(scene)} true predictors" if dropping(scene) else f"{_P} = {p}"
    title = f"Least squares, {kept}, {wording.size_name(context.notation, experiment.n)}"
    done = wording.trial_count(rows[0].trials if rows else 0, experiment.trials)
    sketch = Sketch(context)
    heading = Heading(sketch)
    heading.write_title(title, done, phrases[: 3 if is_low(context) else 4])
    plot = _plot(sketch, scene, heading.below)
    if dropping(scene):
        _add_selection(plot, scene, theory, rows)
    else:
        plot.faded(EXACT.amount(scene)).curve(
            _against_p(plot, theory.exact), context.notation.rich(_EXACT), "ink", width=3
        )
        plot.faded(APPROXIMATE.amount(scene)).curve(
            _against_p(plot, theory.large_n), context.notation.rich(_LARGE_N), "fit", dash=14
        )
    if voted and voted.value is not None:
        _add_neighbours(plot.faded(rival * NEIGHBOURS_ERROR.amount(scene)), voted.value, _k(scene))
    if rows:
        _add_test_errors(
            plot.faded(SIMULATED.amount(scene)),
            rows,
            0.7 if dropping(scene) else 0.22,
            unsure and outcome.done,
        )
    floor = plot.place([0, plot.axes.bounds.right], [experiment.noise**2] * 2)
    plot.curve(floor, NOISE_NAME, "slate", width=3, dash=6)
    plot.cursor(_CURSOR, p)
    plot.finish()
    show_progress(plot.sketch, plot.axes.rect, outcome)
    return plot.sketch.picture(
        f"Prediction error against the number of inputs. {title}: exact {phrases[1].value}."
    )


def _swept(scene: Scene, progress: float) -> Scene:
    theory = exact_errors_of(scene)
    last = 1 + int(np.flatnonzero(theory.exact <= _top(scene, theory)).max(initial=0))
    return INPUTS.set(scene, min(last, 1 + int(progress * last)))


def _check(scene: Scene) -> None:
    if isinstance(view := scene.panel(NAME).view, Bounds):
        require_range("the largest p in view", view.right, 1, MOST_INPUTS)
        require_range("the largest error in view", view.top, max(1e-12, 1.01 * view.bottom), math.inf)


FIGURE = LabFigure(
    _draw,
    (*settings.SETTINGS, *settings.ANSWERS),
    (Animation("inputs", "More and more inputs", 6.0, at=_swept),),
    initial_view=_initial_view,
    refit_view=_initial_view,
    check=_check,
)
