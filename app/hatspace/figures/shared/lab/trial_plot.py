"""The plot of y against x that trials are drawn on: its range, the truth, its knots and the fits."""

import math
from functools import lru_cache, partial

import numpy as np

from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import Spot, along
from hatspace.drawing.marks import TICK_SIZE, Curves, Group, Label, Mark, Points, Polygons
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes, backdrop
from hatspace.drawing.plot.ticks import Ticks, linear_ticks
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import Measure
from hatspace.figures.shared.lab.settings import with_knot
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.sampling import GRID, MAX_SIZE, Sampling
from hatspace.maths.lab.simulation import training_set

LEFT, RIGHT = -0.02, 1.02
HIDDEN_ORIGIN = -1.0, 0.0
"""An origin out of sight in x, since a line at x = 0 would only double the border."""
_MOST_POINTS = 1000


def initial_view(figure: str, scene: Scene) -> Scene:
    """The scene with a range for the truth and nearly all its noise, in steps that seldom change."""
    sampling = scene.experiment.sampling
    reach = max(1.0, float(np.abs(sampling.f(GRID)).max())) + max(2.2 * sampling.noise, 0.3)
    reach = math.ceil(4 * reach) / 4
    return scene.with_view(figure, Bounds(LEFT, RIGHT, -reach, reach))


@lru_cache(maxsize=32)
def bare_backdrop(axes: Axes, measure: Measure, x_labels: bool = True, y_labels: bool = True) -> Group:
    """A backdrop without titles, for a plot that shares an axis with its neighbour."""

    def labelled(ticks: Ticks, shown: bool) -> Ticks:
        return Ticks(ticks.values, ticks.labels if shown else ("",) * len(ticks.values))

    y_ticks = linear_ticks(
        axes.bounds.bottom, axes.bounds.top, max(axes.rect.height / 80, min(4, axes.rect.height / 36))
    )
    ticks = labelled(axes.x_ticks(), x_labels), labelled(y_ticks, y_labels)
    factor = Label((axes.rect.left, axes.rect.top + 14), y_ticks.suffix * y_labels, "muted", TICK_SIZE)
    marks = *backdrop(axes, "", "", measure, *ticks, origin=HIDDEN_ORIGIN).marks, factor
    return Group(tuple(mark for mark in marks if not isinstance(mark, Label) or mark.text))


@lru_cache(maxsize=8)
def points_of(sampling: Sampling, trial: int) -> tuple[Floats, Floats]:
    return training_set(sampling, trial)


def training_points(axes: Axes, sampling: Sampling, trial: int, opacity: float = 1.0) -> Points:
    x, y = (values[:: 1 + sampling.n // _MOST_POINTS] for values in points_of(sampling, trial))
    size = min(18, 6 + min(axes.rect.width, 1.5 * axes.rect.height) / 45)
    return Points(axes.to_page(x, y), "data", max(6, size * min(1, (50 / len(x)) ** 0.35)), opacity=opacity)


def fit_curves(axes: Axes, curves: Floats, opacity: float = 1.0) -> Curves:
    """The fits of many trials, fainter the more there are, so that their density can be read."""
    return Curves(axes.curve(GRID, curves), "sky", 1.5, opacity * min(0.9, 2.6 / math.sqrt(len(curves) or 1)))


def spread_band(axes: Axes, mean: Floats, spread: Floats, opacity: float) -> list[Mark]:
    """The band of two standard deviations about the mean fit."""
    low, high = mean - 2 * spread, mean + 2 * spread
    return [
        Polygons(axes.band(GRID, low, high), "fit", 0.1 * opacity),
        Curves(axes.curve(GRID, np.array([low, high])), "fit", 1.5, opacity),
    ]


def spots_on(axes: Axes, curve: Floats, side: int, places: tuple[float, ...]) -> list[Spot]:
    """Spots at these fractions of a curve, where it is in view: above it for side 1, below for −1."""
    indices = (min(max(round(place * (len(curve) - 1)), 1), len(curve) - 2) for place in places)
    return along(curve, (index for index in indices if axes.rect.contains(curve[index])), (side,))


def add_truth(sketch: Sketch, axes: Axes, sampling: Sampling, marks: list[Mark]) -> Floats:
    """Appends the truth to `marks`, adds its knots, and returns its curve."""
    curve = axes.curve(GRID, sampling.f(GRID))
    marks.append(Curves(curve[None], "ink", 4, dash=14))
    sketch.avoid_points(curve[::3])
    if sampling.truth == "knots":
        knots = axes.to_page(np.linspace(0, 1, len(sampling.knots)), sampling.knots)
        sizes = np.where(np.arange(len(knots)) == sketch.context.touches("knot"), 38.0, 28.0)
        sketch.over(Points(knots, "ink", sizes, "diamond"))
        sketch.avoid_points(knots, DATUM)
        sketch.handles.append(Handle("knot", knots, partial(_move_knot, axes), keep_in=axes.rect))
    return curve


def _move_knot(axes: Axes, scene: Scene, move: Move) -> Scene:
    if not move.by[1]:
        return scene

    step = math.copysign(0.05, -move.by[1]) if move.nudge else move.by[1] / axes.y_scale
    low, high = max(axes.bounds.bottom, -MAX_SIZE), min(axes.bounds.top, MAX_SIZE)
    height = scene.experiment.knots[move.item] + step
    return with_knot(move.item, scene, round(min(max(height, low), high), 3))
