"""The mean point, its guides, and the axes that move there."""

import math

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.sketch import DATUM, Spot, around
from hatspace.figures.data.context import NAME, ORIGIN, Depth, Layer, Plot
from hatspace.figures.settings import Option, Toggle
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
_LEADERS = np.arange(0.0, 330, 30)


def _draw(plot: Plot) -> None:
    sketch, rect, sums = plot.sketch, plot.axes.rect, plot.sums
    if plot.shift:
        for direction in ((1, 0), (0, 1)):
            axis = plot.axes.line(plot.origin, direction)
            sketch.add(Segments(axis, "ink", 3, min(1.0, 4 * plot.shift)), depth=Depth.GUIDES)
    opacity = MEAN.amount(plot.scene)
    x, y = plot.axes.point(sums.mean_x, sums.mean_y)
    if not opacity or not sums.n or not rect.contains((x, y)):
        return
    guides = np.array([[(x, y), (x, rect.bottom)], [(x, y), (rect.left, y)]])
    centre = np.array([(x, y)])
    covers_a_point = sums.n <= _FEW and np.abs(plot.xy - centre).sum(axis=1).min() < 10
    sketch.add(Segments(guides, "ink", 2, 0.75 * opacity * (1 - plot.shift), dash=10), depth=Depth.GUIDES)
    sketch.add(Points(centre, "ink", 10 if covers_a_point else 20, "diamond", opacity), depth=Depth.MARKERS)
    sketch.avoid_points(centre, DATUM)
    _name(plot, (x, y), opacity)
    # The values stand at the ends of the guides, where they hide the fewest points.
    below: list[Spot] = [((x, rect.bottom), (side, -1)) for side in (1, -1)]
    left: list[Spot] = [
        ((rect.left + right, y + side * off), (1, side)) for right, off in _ALONG_GUIDE for side in (-1, 1)
    ]
    if sums.n > _FEW:
        left += [((rect.left, rect.top), (1, 1)), ((rect.left, rect.bottom), (1, -1))]
    symbols, means = (plot.variable.x, plot.variable.y), (sums.mean_x, sums.mean_y)
    for k, spots in enumerate((below, left)):
        value = value_text(means[k], plot.times[k], plot.view.editing, plot.resolution[k])
        text = f"{symbols[k].mean} = {value}"
        sketch.label(text, spots, gap=20, backed=True, opacity=opacity, optional=True)


def _name(plot: Plot, at: Point, opacity: float) -> None:
    """Off the line, and in a crowd further out, on a leader."""
    side = -1 if plot.sums.sxy >= 0 else 1
    spots: list[Spot] = [(at, (side, -1)), (at, (-side, 1)), *around(at)]
    reach = _way_out(plot, at, side) if len(plot.xy) > _FEW else 0.0
    if reach:
        end = at[0] + side * reach, at[1] - reach
        plot.sketch.add(Segments(np.array([[at, end]]), "ink", 2.2, opacity), depth=Depth.MARKERS - 0.5)
        spots = [(end, (side * math.copysign(1, reach), -math.copysign(1, reach)))]
    plot.sketch.label(
        f"({plot.variable.x.mean}, {plot.variable.y.mean})",
        spots,
        gap=6 if reach else 20,
        backed=True,
        opacity=opacity,
        optional=True,
    )


def _way_out(plot: Plot, at: Point, side: int) -> float:
    """The shortest leader, up (+) or down (−) the diagonal, whose label would hide the fewest points."""
    reaches = np.concatenate([_LEADERS, -_LEADERS[1:]])
    signs = np.where(reaches < 0, -1, 1)
    x = at[0] + side * (reaches + signs * (_LABEL[0] / 2 + 8))
    y = at[1] - (reaches + signs * (_LABEL[1] / 2 + 8))
    across, down = plot.xy[:: 1 + len(plot.xy) // 500].T
    hidden = (abs(across - x[:, None]) < _LABEL[0] / 2 + 16) & (abs(down - y[:, None]) < _LABEL[1] / 2 + 16)
    rect = plot.axes.rect
    outside = (np.minimum(x - rect.left, rect.right - x) < _LABEL[0] / 2) | (
        np.minimum(y - rect.top, rect.bottom - 50 - y) < _LABEL[1] / 2
    )
    cost = hidden.sum(axis=1) + abs(reaches) / 200 + 1e6 * outside
    return float(reaches[cost.argmin()])


LAYER = Layer(_draw, (MEAN, ORIGIN))
