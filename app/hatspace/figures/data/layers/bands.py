"""Confidence and prediction bands."""

import numpy as np

from hatspace.drawing.marks import Curves, Polygons, Role
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.data.x0 import why_no_interval
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.groups import Group, groups_of
from hatspace.figures.shared.lines import at
from hatspace.figures.shared.lines import heights as fitted_heights
from hatspace.figures.shared.resampling import SECTION
from hatspace.figures.shared.results import is_by_level, is_fit_over_x, is_weighted, lines_of
from hatspace.maths.distributions import LEVEL

_MOST_BANDS = 4

CONFIDENCE = Toggle(
    "Confidence band",
    f"At each x, the {LEVEL:.0%} interval for the mean of y",
    Option(NAME, "confidence", False),
    key="U",
    applies=lambda scene: is_fit_over_x(scene) or is_by_level(scene),
    section=SECTION,
)
PREDICTION = Toggle(
    "Prediction band",
    f"At each x, the {LEVEL:.0%} interval for a new point",
    Option(NAME, "prediction", False),
    key="Shift+U",
    applies=CONFIDENCE.applies,
    section=SECTION,
)


def _draw(plot: PlotContext) -> None:
    confidence, prediction = CONFIDENCE.amount(plot.scene), PREDICTION.amount(plot.scene)
    if not (confidence or prediction) or not plot.fit_shown:
        return
    if reason := why_no_interval(plot.fit, "bands"):
        plot.sketch.note(reason, "muted")
        return
    plot.other_lines = max(plot.other_lines, confidence, prediction)
    groups = groups_of(plot.scene.data) if lines_of(plot.scene) != "one" else ()
    if len(groups) > _MOST_BANDS:
        # So many would hide each other.
        groups = tuple(each for each in groups if plot.selected and plot.selected[-1] in each.members)
        if not groups:
            plot.sketch.note("Select a point to see the band of its group.", "muted")
            return
    for index, group in enumerate(groups or [None]):
        if prediction:
            _band(plot, group, True, group.role if group else "sky", prediction, named=not index)
        if confidence:
            _band(plot, group, False, group.role if group else "fit", confidence, named=not index)


def _band(
    plot: PlotContext, group: Group | None, of_new_point: bool, role: Role, amount: float, named: bool
) -> None:
    """Draws one band, which opens from the fit as `amount` grows."""
    x, opacity = (
        plot.across[:: 5 if plot.fit.line or (group and plot.is_linear) else 2],
        amount * plot.fit_shown,
    )
    with np.errstate(invalid="ignore", over="ignore"):
        half_widths = plot.fit.half_widths(at(plot.fit, x, group and group.value), of_new_point)
        heights = fitted_heights(plot.scene, x, group and group.value) + np.outer(
            [amount, -amount], half_widths
        )
    known = ~np.isnan(heights).any(axis=0)
    if not known.any():
        return
    edges = plot.curve(x[known], heights[:, known])
    plot.sketch.add(
        Polygons(np.concatenate([edges[0], edges[1, ::-1]])[None], role, (0.11 if group else 0.17) * opacity),
        Curves(edges, role, 2, opacity),
        depth=DataDepth.AREAS,
    )
    if named and of_new_point:
        weight = plot.notation.rich(", [[weight]] = 1") * is_weighted(plot.scene)
        plot.name(edges[0], f"{LEVEL:.0%} prediction{weight}", role, opacity)
    elif named:
        plot.name(edges[1], f"{LEVEL:.0%} confidence", role, opacity, side=-1)


LAYER = Layer(_draw, (CONFIDENCE, PREDICTION))
