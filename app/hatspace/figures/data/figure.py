"""Frames the data and draws its layers."""

from functools import partial

import numpy as np

from hatspace.figures.data import fit, guess, mean, pairs, points, residuals
from hatspace.figures.data.plot import NAME, Plot
from hatspace.figures.kit.axes import axes_in, axis_name, backdrop, bounds_of, check_bounds
from hatspace.figures.kit.figure import Figure
from hatspace.figures.kit.numbers import count, number
from hatspace.figures.kit.picture import Picture, View
from hatspace.figures.kit.sketch import below_heading
from hatspace.figures.kit.text import plain, rich
from hatspace.figures.results import rows_of
from hatspace.figures.wording import MEAN_X, MEAN_Y, degeneracy
from hatspace.lesson.scene import Bounds, Scene

# Earlier layers have the first choice of places for their labels, and their handles win.
LAYERS = (fit.LAYER, mean.LAYER, points.LAYER, pairs.LAYER, residuals.LAYER, guess.LAYER)

_FEW = 30


def _frame(scene: Scene) -> Scene:
    """A few points are there to be dragged, so they get more room."""
    rows, left_out = rows_of(scene.data), scene.data.excluded_points()
    margins = (0.15, 0.4) if len(rows) <= _FEW else (0.07, 0.14)
    x, y = np.concatenate([rows.x, left_out.x]), np.concatenate([rows.y, left_out.y])
    return scene.with_view(NAME, bounds_of(x, y, *margins))


def _draw(scene: Scene, view: View) -> Picture:
    bounds = scene.panel(NAME).view
    assert isinstance(bounds, Bounds)
    axes = axes_in(below_heading(view, 2), bounds, view.measure, NAME)
    plot = Plot(scene, view, axes)
    x_title = axis_name(scene.data.x_names[0], 0.7 * axes.rect.width, view.measure)
    y_title = axis_name(scene.data.y_name, 0.7 * axes.rect.height, view.measure)
    if plot.shift:
        x_title, y_title = (
            rich("*x*′ = ") + f"{x_title} − {MEAN_X}",
            rich("*y*′ = ") + f"{y_title} − {MEAN_Y}",
        )
    plot.sketch.under(backdrop(axes, x_title, y_title, view.measure, origin=plot.origin))
    if sentence := degeneracy(scene):
        plot.sketch.note(sentence)
    for layer in LAYERS:
        layer.draw(plot)
    return plot.sketch.picture(_describe(plot), axes, partial(points.add_at, axes))


def _describe(plot: Plot) -> str:
    data, line = plot.scene.data, plot.fit.line
    text = f"{count(len(plot.rows), 'point')} of {plain(data.y_name)} against {plain(data.x_names[0])}"
    if plot.reveal and line:
        text += f", with a fitted line of slope {number(line[0])} and intercept {number(line[1])}"
    return text + "."


FIGURE = Figure(
    _draw,
    settings=tuple(setting for layer in LAYERS for setting in layer.settings),
    animations=tuple(animation for layer in LAYERS for animation in layer.animations),
    frame=_frame,
    check=partial(check_bounds, NAME),
)
