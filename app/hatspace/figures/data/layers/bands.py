"""Confidence and prediction bands."""

import numpy as np

from hatspace.drawing.marks import Curves, Polygons, Role
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.resampling import SECTION
from hatspace.figures.shared.results import is_curve_fit
from hatspace.maths.distributions import LEVEL
from hatspace.maths.fit import Fit

CONFIDENCE = Toggle(
    "Confidence band",
    f"At each x, the {LEVEL:.0%} interval for the mean of y",
    Option(NAME, "confidence", False),
    key="U",
    applies=is_curve_fit,
    section=SECTION,
)
PREDICTION = Toggle(
    "Prediction band",
    f"At each x, the {LEVEL:.0%} interval for a new point",
    Option(NAME, "prediction", False),
    key="Shift+U",
    applies=is_curve_fit,
    section=SECTION,
)


def _why_not(fit: Fit) -> str:
    if fit.ridge:
        return f"No bands under ridge: it is biased, so they would not hold {LEVEL:.0%}."
    if not fit.unique:
        return "No bands: the fit is not unique."
    return "No bands: no degree of freedom is left for the noise." if fit.residual_sd is None else ""


def _draw(plot: PlotContext) -> None:
    confidence, prediction = CONFIDENCE.amount(plot.scene), PREDICTION.amount(plot.scene)
    if not (confidence or prediction) or not plot.fit_shown:
        return
    if reason := _why_not(plot.fit):
        plot.sketch.note(reason, "muted")
        return
    plot.other_lines = max(plot.other_lines, confidence, prediction)
    if prediction:
        _band(plot, True, "sky", prediction)
    if confidence:
        _band(plot, False, "fit", confidence)


def _band(plot: PlotContext, of_new_point: bool, role: Role, amount: float) -> None:
    """Draws one band, which opens from the fit as `amount` grows."""
    x, opacity = plot.across[:: 5 if plot.fit.line else 2], amount * plot.fit_shown
    with np.errstate(invalid="ignore", over="ignore"):
        heights = plot.fit.predict(x) + np.outer([amount, -amount], plot.fit.half_widths(x, of_new_point))
    known = ~np.isnan(heights).any(axis=0)
    if not known.any():
        return
    edges = plot.curve(x[known], heights[:, known])
    plot.sketch.add(
        Polygons(np.concatenate([edges[0], edges[1, ::-1]])[None], role, 0.17 * opacity),
        Curves(edges, role, 2, opacity),
        depth=DataDepth.AREAS,
    )
    if of_new_point:
        plot.name(edges[0], f"{LEVEL:.0%} prediction", role, opacity)
    else:
        plot.name(edges[1], f"{LEVEL:.0%} confidence", role, opacity, side=-1)


LAYER = Layer(_draw, (CONFIDENCE, PREDICTION))
