"""The confidence and prediction intervals at an x₀ that can be dragged along the one predictor."""

from functools import partial

import numpy as np

from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.text.markup import rich
from hatspace.figures.data import x0
from hatspace.figures.data.context import DataDepth, Layer, PlotContext
from hatspace.figures.shared.equations import range_of
from hatspace.figures.shared.groups import Group, groups_of
from hatspace.figures.shared.lines import at
from hatspace.figures.shared.placing import moved_within
from hatspace.figures.shared.results import lines_of
from hatspace.lesson.scene import Scene

PLACE = x0.PLACES[0]


def _move(axes: Axes, scene: Scene, move: Move) -> Scene:
    ends = axes.bounds.left, axes.bounds.right
    return PLACE.set(
        scene, moved_within(scene, PLACE.get(scene), move.by[0], axes.x_scale, move.nudge, *ends)
    )


def _group(plot: PlotContext) -> Group | None:
    """The group that is predicted for: that of the selected point, or else the first."""
    groups = groups_of(plot.scene.data) if lines_of(plot.scene) != "one" else ()
    chosen = (each for each in groups if plot.selected and plot.selected[-1] in each.members)
    return next(chosen, groups[0] if groups else None)


def prediction(plot: PlotContext) -> x0.Prediction | str:
    group = _group(plot)
    return x0.predicted(plot, at(plot.fit, np.array([PLACE.get(plot.scene)]), group and group.value))


def _draw(plot: PlotContext) -> None:
    amount = x0.INTERVALS.amount(plot.scene)
    if not amount:
        return
    place, group, found = PLACE.get(plot.scene), _group(plot), prediction(plot)
    _draw_cursor(plot, place, amount)
    name = rich("*x*′") if plot.shift else plot.variable.x.text if plot.variable.x.kind else x0.X0
    value = value_text(
        place - plot.origin[0], None if plot.shift else plot.times[0], plot.editing, plot.resolution[0]
    )
    where = f"At {name} = {value}" + (f", for {group.title(plot.measure)}" if group else "")
    x0.write_readout(plot, where, found, plot.resolution[1], plot.origin[1] if plot.shift else None)
    x0.draw_bars(plot, found, partial(plot.curve, np.array(place)))
    plot.other_lines = max(plot.other_lines, amount)
    low, high = range_of(plot.rows.x[group.members] if group else plot.rows.x)
    if not (low <= place <= high or isinstance(found, str)):
        plot.sketch.note(x0.OUTSIDE, "muted")


def _draw_cursor(plot: PlotContext, place: float, opacity: float) -> None:
    sketch, rect, across = plot.sketch, plot.axes.rect, plot.axes.point(place, 0)[0]
    if not rect.left - 1 <= across <= rect.right + 1:
        return
    ends = np.array([[across, rect.top + 16], [across, rect.bottom]])
    touched = plot.touches(x0.HANDLE) is not None
    sketch.add(Segments(ends[None], "ink", 4 if touched else 2.5, opacity, dash=12), depth=DataDepth.GUIDES)
    sketch.over(Points(ends[:1], "ink", 32 if touched else 24, "diamond", opacity))
    sketch.avoid_points(ends[:1], DATUM)
    spots = [(ends[0], (1.0, 0.0)), (ends[0], (-1.0, 0.0))]
    sketch.label(x0.X0, spots, gap=20, backed=True, opacity=opacity, optional=True, leader=True)
    move = partial(_move, plot.axes)
    sketch.handles += [Handle(x0.HANDLE, ends[:1], move), Handle(x0.HANDLE, ends[:1], move, until=ends[1:])]


LAYER = Layer(_draw, x0.SETTINGS, readouts=(x0.INTERVALS, x0.INTERVALS))
