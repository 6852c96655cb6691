"""The intervals at x₀ with several predictors: dragged over the floor of the box, or at a selected point."""

from functools import partial

import numpy as np

from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.time_labels import value_text
from hatspace.figures.data import x0
from hatspace.figures.data.axes_box import AxesBox
from hatspace.figures.data.context import DataContext, DataDepth
from hatspace.figures.shared.placing import rounded_to_scale
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.wording import point_name
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

_FARTHEST = 1.6
"""How far from the middle of the box a bar is drawn, where its lid is at 1."""


def draw_in_box(context: DataContext, box: AxesBox) -> None:
    scene, sketch, opacity = context.scene, context.sketch, x0.INTERVALS.amount(context.scene)
    if not opacity:
        return
    point = np.array([place.get(scene) for place in x0.PLACES])
    found = x0.predicted(context, point[None])
    values = (
        value_text(value, scale_of(scene.data, column), context.editing, reach / 3000)
        for value, column, reach in zip(
            point.tolist(), scene.data.x_columns, box.reach.tolist(), strict=False
        )
    )
    x0.write_readout(context, f"At {x0.X0} = ({', '.join(values)})", found, float(box.reach[2]) / 3000)
    foot = np.append((point - box.centre[:2]) / box.reach[:2], -1)
    if np.abs(foot).max() > _FARTHEST:
        return

    def to_page(heights: Floats) -> Floats:
        places = box.inside(np.tile(point, (len(heights), 1)), heights)
        return box.projection.to_page(places.clip(-_FARTHEST, _FARTHEST))

    at = box.projection.to_page(foot)
    if not isinstance(found, str):
        stalk = np.array([[at, to_page(found.heights)[4]]])
        sketch.add(Segments(stalk, "ink", 2.5, x0.bars_shown(context), dash=12), depth=DataDepth.LINES)
    x0.draw_bars(context, found, to_page)
    size = 24 if context.touches(x0.HANDLE) is None else 32
    sketch.add(Points(at[None], "ink", size, "diamond", opacity), depth=DataDepth.MARKERS)
    sketch.avoid_points(at[None], DATUM)
    if sketch.area.contains(at):
        sketch.label(x0.X0, around(at), gap=18, backed=True, opacity=opacity, optional=True, leader=True)
    sketch.handles.append(Handle(x0.HANDLE, at[None], partial(_move, box, foot)))


def _move(box: AxesBox, foot: Floats, scene: Scene, move: Move) -> Scene:
    values = box.centre[:2] + box.reach[:2] * (foot[:2] + box.projection.along_floor(move.by, foot)).clip(
        -1, 1
    )
    for place, value, reach in zip(x0.PLACES, values.tolist(), box.reach.tolist(), strict=False):
        scene = place.set(scene, rounded_to_scale(scene, value, box.projection.unit / reach))
    return scene


def draw_at_selection(context: DataContext, axes: Axes) -> None:
    """Draws the intervals on a plot of y against its fit. x₀ is the selected point's, which cannot move."""
    if not x0.INTERVALS.amount(context.scene):
        return
    found: x0.Prediction | str = "Select a point to see the intervals at its predictors."
    where = f"Intervals at {x0.X0}"
    for index in context.selected[-1:]:
        found = x0.predicted(context, context.fit.x[index, None])
        name = point_name(context.scene, int(context.rows.ids[index]), context.measure)
        where = f"At the predictors of {name or f'point {index + 1}'}"
    x0.write_readout(context, where, found, -0.1 / axes.y_scale)
    x0.draw_bars(context, found, lambda heights: axes.curve(heights[-1], heights))
