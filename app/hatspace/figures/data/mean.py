"""The mean point, its guides, and the axes that move there."""

import numpy as np

from hatspace.figures.data.plot import NAME, ORIGIN, Depth, Layer, Plot
from hatspace.figures.kit.marks import Points, Segments
from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.settings import Option, Toggle
from hatspace.figures.kit.sketch import Spot, around
from hatspace.figures.wording import MEAN_X, MEAN_Y

MEAN = Toggle(
    "Mean point",
    "The point (μx, μy), which the least-squares line always passes through",
    Option(NAME, "mean", True),
    key="M",
    applies=lambda scene: scene.model.intercept,
)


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
    sketch.add(Segments(guides, "ink", 2, 0.75 * opacity * (1 - plot.shift), dash=10), depth=Depth.GUIDES)
    sketch.add(Points(centre, "ink", 20, "diamond", opacity), depth=Depth.MARKERS)
    sketch.avoid_points(centre)
    rising = sums.sxy >= 0
    spots: list[Spot] = [
        ((x, y), (-1 if rising else 1, -1)),
        ((x, y), (1 if rising else -1, 1)),
        *around((x, y)),
    ]
    sketch.label(f"({MEAN_X}, {MEAN_Y})", spots, gap=18, backed=True, opacity=opacity)
    # The values stand at the ends of the guides, where they hide no points.
    for name, value, resolution, spots in (
        (
            MEAN_X,
            sums.mean_x,
            plot.resolution[0],
            [((x, rect.bottom), (1, -1)), ((x, rect.bottom), (-1, -1))],
        ),
        (MEAN_Y, sums.mean_y, plot.resolution[1], [((rect.left, y), (1, -1)), ((rect.left, y), (1, 1))]),
    ):
        text = f"{name} = {number(value, plot.view.steady, resolution)}"
        sketch.label(text, spots, gap=14, backed=True, opacity=opacity, optional=True)


LAYER = Layer(_draw, (MEAN, ORIGIN))
