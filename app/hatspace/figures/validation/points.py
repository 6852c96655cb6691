"""The plot of the points and their fit, for a slide on which no other figure has one."""

from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Segments
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import axes_in, axis_name, backdrop
from hatspace.drawing.plot.draggable import DraggablePoints
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.regions import Anchor
from hatspace.drawing.sketch import Sketch
from hatspace.figures.scenes import plots_data
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.folds import Turn, curve_marks, curves_of, draw_turn, predictor
from hatspace.figures.shared.groups import data_marks, name_groups, weight_sizes
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.placing import moved_point, moved_y
from hatspace.figures.shared.results import has_one_predictor, row_indices, rows_of, selected
from hatspace.figures.shared.time_units import x_and_y_scales
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.validation.sweep import NAME
from hatspace.figures.validation.views import points_bounds
from hatspace.lesson.data import Rows
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

POINTS = Toggle(
    "The points too",
    "A plot of the points with the fit at the marker, in which the folds light up",
    Option(NAME, "points", True),
    applies=lambda scene: not plots_data(scene),
)


def split(scene: Scene, area: Rect) -> tuple[Rect | None, Rect]:
    """The areas for the points, if they are shown, and for the errors."""
    if POINTS.amount(scene) < 0.5:
        return None, area
    if area.width < 1.15 * area.height:
        edge = area.top + 0.44 * area.height
        return area._replace(bottom=edge), area._replace(top=edge + 14)
    edge = area.left + 0.43 * area.width
    return area._replace(right=edge), area._replace(left=edge + 22)


def draw(scene: Scene, context: DrawContext, area: Rect, turn: Turn | None, errors: Rect) -> Picture:
    """y against x or, with several predictors, against the prediction. `errors` is the other plot."""
    data, rows, bounds, measure = scene.data, rows_of(scene.data), points_bounds(scene), context.measure
    over_x, (of_x, of_y) = has_one_predictor(scene), x_and_y_scales(data)
    axes = axes_in(area, bounds, measure, times=(of_x if over_x else of_y, of_y))
    if errors.top > area.top:
        axes = replace(axes, rect=axes.rect._replace(left=max(axes.rect.left, errors.left)))
    sketch, rect = Sketch(context, axes.rect, axes.rect), axes.rect
    across = (
        axis_name(data.x_names[0], rect.width, measure)
        if over_x
        else f"prediction {symbols_of(data)[1].fitted}"
    )
    sketch.under(backdrop(axes, across, axis_name(data.y_name, rect.height, measure), measure))
    sketch.regions.append(axes.region("points"))
    predict = predictor(scene, turn.fold if turn and not over_x else None)

    def place(some: Rows) -> Floats:
        x = some.x if over_x else np.nan_to_num(predict(some), nan=rows.y.mean())
        return axes.to_page(x, some.y)

    xy = place(rows)
    for dots in data_marks(data, xy):
        sketch.add(dots, depth=1)
        sketch.avoid_discs(dots.xy, dots.size)
    name_groups(sketch, data, xy)
    if not over_x:
        sketch.add(Segments(axes.line((bounds.bottom, bounds.bottom), (1, 1)), "fit"), depth=3.5 * bool(turn))
    elif opacity := FIT.amount(scene) * (1 - turn.shown if turn else 1):
        curves = curves_of(scene, predict, axes, rows.x[: 60 * (len(rows) <= 60)])
        sketch.add(*curve_marks(scene, curves, opacity), depth=1.5 * (len(rows) > 60))
        sketch.anchors.append(Anchor("fit", curves[0], opacity))
    if turn:
        draw_turn(sketch, scene, turn, place, axes if over_x else None, 3)
    points = DraggablePoints(sketch, xy, rows.ids, point_size(len(rows)), 1)
    points.sizes = weight_sizes(data, point_size(len(rows)))
    upright = partial(moved_y, scale=axes.y_scale, low=bounds.bottom, high=bounds.top)
    points.add_handle(partial(moved_point, axes) if over_x else upright)
    points.ring(np.array(selected(scene), dtype=int), redraw=data.group_column is None)
    for index in row_indices(scene, [context.touched_row]):
        points.halo(index)
    return sketch.picture()
