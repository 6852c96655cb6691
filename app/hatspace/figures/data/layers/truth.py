"""The true line, and the fan of fits to other samples of its noise."""

import numpy as np

from hatspace.drawing.marks import Curves
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.data.fit import equation
from hatspace.figures.settings import Answer, Option
from hatspace.figures.shared.resampling import RESAMPLE, SAMPLES, TRUTH, TRUTH_SLIDERS, resampled, truth_of

TRUE_EQUATION = Answer(
    "The true coefficients",
    "The numbers of the true line, which at first are close to the fit's",
    Option(NAME, "true-coefficients", True),
    applies=TRUTH.is_on,
)

_LINES, _CURVES = 100, 30


def _draw(plot: PlotContext) -> None:
    truth = truth_of(plot.scene)
    if truth is None:
        return
    plot.other_lines = 1.0
    plot.stroke(plot.segment(truth), "ink", 3.5, 1.0, 16, "truth")
    noise = f"{rich('*σ*')} = {number(plot.scene.model.truth_noise, plot.editing)}"
    noise += plot.notation.rich(" at [[weight]] = 1") * (plot.rows.weights is not None)
    text = f"Truth: {equation(plot, truth, hat=False, shown=TRUE_EQUATION.amount(plot.scene))}   {noise}"
    fit, samples = plot.fit, resampled(plot.scene)
    if samples is None or not plot.fit_shown or not (fit.unique or fit.rank > 1):
        plot.heading.append(1.0, (text, "ink"))
        return
    x, shown = (plot.across[[0, -1]], _LINES) if fit.line else (plot.across[::2], _CURVES)
    with np.errstate(all="ignore"):
        heights = samples.fits[:shown] @ fit.basis_at(x).T
    fan = plot.axes.to_page(x, heights) if fit.line else plot.curve(x, heights)
    plot.sketch.add(
        Curves(fan, "sky", 1.5, (0.4 if fit.line else 0.6) * plot.fit_shown), depth=DataDepth.AREAS
    )
    plot.heading.append(1.0, (text, "ink"), (f"{shown} of {SAMPLES} refits", "sky"))


LAYER = Layer(_draw, (TRUTH, *TRUTH_SLIDERS, RESAMPLE, TRUE_EQUATION), readouts=(TRUTH,))
