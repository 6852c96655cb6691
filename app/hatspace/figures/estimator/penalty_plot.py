"""The mean squared error of ridge against λ, and where it beats least squares."""

import math

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Points, Polygons
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.axes import axes_in, backdrop
from hatspace.drawing.plot.draggable import SettingCursor
from hatspace.drawing.plot.error_plot import ErrorPlot
from hatspace.drawing.plot.ticks import log_ticks
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.figures.estimator.settings import BEST, MSE, PENALTIES, PENALTY, TOP, problem_of
from hatspace.figures.shared.lab.answers import BIAS, VARIANCE
from hatspace.lesson.scene import Bounds, Scene

LAMBDA = rich("*λ*")
BIAS2, TRACE = rich("‖bias‖^{2}"), "trace(Var)"

_LOW, _HIGH = math.log10(PENALTIES.low), math.log10(PENALTIES.high)
_POWERS = np.linspace(_LOW, _HIGH, 81)
_NUDGE = 0.02


def top_of(scene: Scene) -> float:
    unbiased = float(problem_of(scene).mse(0))
    return 1.7 * unbiased if unbiased > 1e-100 else 1.0


_CURSOR = SettingCursor(
    "λ",
    lambda scene: round(PENALTIES.fraction(PENALTY.get(scene)) / _NUDGE) * _NUDGE,
    lambda scene, fraction: PENALTY.set(scene, float(PENALTIES.value(min(fraction, 1.0)))),
    lambda power: (power - _LOW) / (_HIGH - _LOW),
    _NUDGE,
)
"""Its number is the fraction of the way along the slider."""


def draw_penalty(scene: Scene, context: DrawContext, area: Rect, simulated: float | None) -> Sketch:
    problem, penalties = problem_of(scene), 10**_POWERS
    unbiased = float(problem.mse(0))
    top = TOP.get(scene) or top_of(scene)
    axes = axes_in(area, Bounds(_LOW, _HIGH, -0.02 * top, top), context.measure)
    plot = ErrorPlot(Sketch(context, axes.rect, axes.rect), axes)
    ticks = log_ticks(_LOW, _HIGH, min(8, axes.rect.width / 80))
    plot.sketch.regions.append(axes.region("penalty"))
    plot.sketch.under(
        backdrop(axes, f"penalty {LAMBDA}", "MSE", context.measure, ticks, origin=(_LOW - 1, 0))
    )

    mse, level = problem.mse(penalties), np.full(len(penalties), unbiased)
    total = plot.faded(MSE.amount(scene))
    plot.sketch.add(
        Polygons(axes.band(_POWERS, np.minimum(mse, level), level), "guess", 0.16 * BEST.amount(scene))
    )
    total.curve(plot.place(_POWERS[[0, -1]], level[:2]), "least squares", "fit")
    total.curve(plot.place(_POWERS, mse), "ridge", "guess", width=6)
    if 0 < problem.best < math.inf:
        at = plot.place(math.log10(problem.best), problem.mse(problem.best))
        plot.faded(BEST.amount(scene)).mark_best(at, "best")
    plot.faded(VARIANCE.amount(scene)).curve(
        plot.place(_POWERS, problem.variance(penalties)), TRACE, "sky", dash=12
    )
    plot.faded(BIAS.amount(scene)).curve(
        plot.place(_POWERS, problem.bias2(penalties)), BIAS2, "accent", dash=6
    )
    plot.finish()

    power = math.log10(max(PENALTY.get(scene), PENALTIES.low))
    if simulated is not None:
        plot.sketch.add(
            Points(plot.place([power], [simulated]), "error", 18, opacity=total.opacity), depth=10
        )
    plot.cursor(_CURSOR, power)
    return plot.sketch
