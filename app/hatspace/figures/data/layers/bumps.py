"""The Gaussian bumps of a radial-basis fit: bare along the foot of the plot, or summed in a strip over it."""

import numpy as np

from hatspace.drawing.marks import Curves
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.data.fit import fit_opacity
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.answers import COEFFICIENTS
from hatspace.figures.shared.bumps import TIP, TITLE, draw_strip
from hatspace.figures.shared.results import is_curve_fit
from hatspace.maths.basis import Gaussians
from hatspace.maths.bumps import bumps_of

BUMPS = Toggle(
    TITLE,
    TIP,
    Option(NAME, "bumps", False),
    applies=lambda scene: is_curve_fit(scene) and scene.model.features == "rbf",
    section="Model",
)


def _draw(plot: PlotContext) -> None:
    scene, axes = plot.scene, plot.axes
    if scene.model.features != "rbf" or not (opacity := fit_opacity(plot)):
        return
    summed = BUMPS.amount(scene) * COEFFICIENTS.amount(scene)
    if summed < 1:
        heights = Gaussians(plot.rows.x, scene.model.rbf_width).of(plot.across[:, None]).T
        bare = axes.to_page(plot.across, np.zeros(heights.shape))
        bare[..., 1] = axes.rect.bottom - 0.1 * axes.rect.height * heights
        plot.sketch.add(Curves(bare, "slate", 1.5, 0.8 * opacity * (1 - summed)), depth=DataDepth.GUIDES)
    if summed:
        bumps, top = bumps_of(plot.fit, plot.across), plot.heading.below.top
        draw_strip(plot.sketch, axes, top, bumps, "fit", opacity * summed, axes.rect.left)


LAYER = Layer(_draw, (BUMPS,))
