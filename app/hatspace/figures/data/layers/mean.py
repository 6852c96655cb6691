"""The mean point, its guides, and the axes that move there."""

from functools import partial

import numpy as np

from hatspace.drawing.easing import mix
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import Spot, around
from hatspace.drawing.marks import NOTE_SIZE, Points, Segments
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.regions import Anchor
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.answers import (
    MEANS,
)
from hatspace.figures.shared.groups import groups_of
from hatspace.figures.shared.lines import stage_of
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from hatspace.figures.shared.results import (
    has_levels,
    has_one_predictor,
    is_by_level,
    is_straight,
    is_weighted,
)
from hatspace.lesson.scene import Scene
from hatspace.maths.moments import moments


def _has_group_means(scene: Scene) -> bool:
    model = scene.model
    return (
        has_levels(scene) and has_one_predictor(scene) and (model.features, model.degree) == ("polynomial", 1)
    )


MEAN = Toggle(
    "Mean point",
    "The point ([[mean_x]], [[mean_y]]), which the least-squares line always passes through",
    Option(NAME, "mean", True),
    key="M",
    applies=lambda scene: is_by_level(scene) or is_straight(scene) or _has_group_means(scene),
)

_FEW = 16
_ALONG_GUIDE = 0.0, 0.25, 0.5
"""Where a value may stand, as shares of the way from the axis to the mean point."""


def _writes_means(scene: Scene) -> bool:
    """Whether the values are written. The means of groups that have their own lines are only marked."""
    return MEAN.is_on(scene) and not _has_group_means(scene)


def _draw(plot: PlotContext) -> None:
    sketch, rect, sums = plot.sketch, plot.axes.rect, plot.sums
    if plot.shift:
        for direction in ((1, 0), (0, 1)):
            axis = plot.axes.line(plot.origin, direction)
            sketch.add(Segments(axis, "ink", 3, min(1.0, 4 * plot.shift)), depth=DataDepth.GUIDES)
    opacity, apart = MEAN.amount(plot.scene), min(1.0, stage_of(plot.scene))
    if opacity and apart:
        _draw_group_means(plot, opacity * apart)
    opacity *= 1 - apart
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
    sketch.anchors.append(Anchor("mean", centre, opacity))
    write = partial(sketch.label, backed=True, opacity=opacity, optional=True, leader=True)
    side = -1 if sums.sxy >= 0 else 1  # off the line
    spots = sorted(around((x, y)), key=lambda spot: (spot[1] != (side, -1), spot[1] != (-side, 1)))
    symbols = [each.mean(plot.notation) for each in (plot.variable.x, plot.variable.y)]
    write(f"{'weighted ' * is_weighted(plot.scene)}({', '.join(symbols)})", spots, gap=20)
    # Each value stands on its guide, as near to the axis as the points allow.
    foot = max(y, rect.bottom - 32)
    below: list[Spot] = [((x, mix(foot, y, share)), (side, 0)) for share in _ALONG_GUIDE for side in (1, -1)]
    left: list[Spot] = [
        ((mix(rect.left, x, share), y), (1, side)) for share in _ALONG_GUIDE for side in (-1, 1)
    ]
    means = sums.mean_x, sums.mean_y
    for k, spots in enumerate((below, left)):
        value = value_text(means[k], plot.times[k], plot.editing, plot.resolution[k])
        write(f"{symbols[k]} = {MEANS.text(plot.scene, value)}", spots, gap=14)


def _draw_group_means(plot: PlotContext, opacity: float) -> None:
    """Marks the mean point of each group, which its line passes through."""
    parts = [plot.rows.part(each.members) for each in groups_of(plot.scene.data) if len(each.members) > 1]
    sums = [moments(rows.x, rows.y, rows.weights) for rows in parts]
    xy = plot.axes.to_page([each.mean_x for each in sums], [each.mean_y for each in sums])
    plot.sketch.add(Points(xy, "ink", 20, "diamond", opacity), depth=DataDepth.MARKERS)
    plot.sketch.avoid_points(xy, DATUM)
    for at in xy[plot.axes.rect.holds(xy)][:1]:
        name = "weighted " * is_weighted(plot.scene) + "group mean"
        plot.sketch.label(
            name, around(at), gap=20, size=NOTE_SIZE, backed=True, opacity=opacity, optional=True, leader=True
        )


LAYER = Layer(_draw, (MEAN, ORIGIN_AT_MEAN, MEANS.where(_writes_means)))
