"""The mean point, its guides, and the axes that move there."""

import math

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import Spot, around, clearest_leader, in_corners
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.plot.time_labels import value_text
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from hatspace.figures.shared.results import is_straight

MEAN = Toggle(
    "Mean point",
    "The point (μx, μy), which the least-squares line always passes through",
    Option(NAME, "mean", True),
    key="M",
    applies=is_straight,
)

_FEW = 16
_LABEL = 150, 56
"""About the width and height of the mean point's label."""
_ALONG_GUIDE = (0, 0), (90, 0), (0, 30)


def _draw(plot: PlotContext) -> None:
    sketch, rect, sums = plot.sketch, plot.axes.rect, plot.sums
    if plot.shift:
        for direction in ((1, 0), (0, 1)):
            axis = plot.axes.line(plot.origin, direction)
            sketch.add(Segments(axis, "ink", 3, min(1.0, 4 * plot.shift)), depth=DataDepth.GUIDES)
    opacity = MEAN.amount(plot.scene)
    x, y = plot.axes.point(sums.mean_x, sums.mean_y)
    if not opacity or not sums.n or not rect.contains((x, y)):
        return
    guides = np.array([[(x, y), (x, rect.bottom)], [(x, y), (rect.left, y)]])
    centre = np.array([(x, y)])
    covers_a_point = sums.n <= _FEW and np.abs(plot.xy - centre).sum(axis=1).min() < 10
    sketch.add(Segments(guides, "ink", 2, 0.75 * opacity * (1 - plot.shift), dash=10), depth=DataDepth.GUIDES)
    sketch.add(
        Points(centre, "ink", 10 if covers_a_point else 20, "diamond", opacity), depth=DataDepth.MARKERS
    )
    sketch.avoid_points(centre, DATUM)
    _name(plot, (x, y), opacity)
    # The values stand at the ends of the guides, where they hide the fewest points.
    below: list[Spot] = [((x, rect.bottom), (side, -1)) for side in (1, -1)]
    left: list[Spot] = [
        ((rect.left + right, y + side * off), (1, side)) for right, off in _ALONG_GUIDE for side in (-1, 1)
    ]
    if sums.n > _FEW:
        left += in_corners(rect, "NW SW")
    symbols, means = (plot.variable.x, plot.variable.y), (sums.mean_x, sums.mean_y)
    for k, spots in enumerate((below, left)):
        value = value_text(means[k], plot.times[k], plot.editing, plot.resolution[k])
        text = f"{symbols[k].mean} = {value}"
        sketch.label(text, spots, gap=20, backed=True, opacity=opacity, optional=True)


def _name(plot: PlotContext, at: Point, opacity: float) -> None:
    """Labels the mean point: off the line, and in a crowd further out, on a leader line."""
    side = -1 if plot.sums.sxy >= 0 else 1
    spots: list[Spot] = [(at, (side, -1)), (at, (-side, 1)), *around(at)]
    reach = clearest_leader(at, side, _LABEL, plot.xy, plot.axes.rect) if len(plot.xy) > _FEW else 0.0
    if reach:
        end = at[0] + side * reach, at[1] - reach
        plot.sketch.add(Segments(np.array([[at, end]]), "ink", 2.2, opacity), depth=DataDepth.MARKERS - 0.5)
        spots = [(end, (side * math.copysign(1, reach), -math.copysign(1, reach)))]
    plot.sketch.label(
        f"({plot.variable.x.mean}, {plot.variable.y.mean})",
        spots,
        gap=6 if reach else 20,
        backed=True,
        opacity=opacity,
        optional=True,
    )


LAYER = Layer(_draw, (MEAN, ORIGIN_AT_MEAN))
