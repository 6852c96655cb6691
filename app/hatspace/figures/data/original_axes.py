"""A second plot, beside that of a fit to logs: the same points and fit on the axes before the logs."""

import math
from dataclasses import astuple
from functools import partial

import numpy as np

from hatspace.drawing.easing import mix
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import NOTE_SIZE, Curves, Group, Label, Mark, Points, Role, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes, axes_in, axis_name, backdrop, drawable, span_of
from hatspace.drawing.plot.heading import ROW
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.text.markup import END, SUP, rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.data import x0
from hatspace.figures.data.context import NAME, PlotContext
from hatspace.figures.data.fit import fit_opacity
from hatspace.figures.data.layers import intervals
from hatspace.figures.data.layers.groups import has_own_line, role_of
from hatspace.figures.settings import FramingOption
from hatspace.figures.shared.answers import COEFFICIENTS
from hatspace.figures.shared.groups import data_marks, groups_of
from hatspace.figures.shared.lines import heights, stage_of
from hatspace.figures.shared.linked_layers import ORIGINAL_AXES, logged
from hatspace.figures.shared.placing import moved_within
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import Bounds, Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.maths.arrays import Floats

RANGE = FramingOption(NAME, "original_range", ())
"""Left, right, bottom and top, which hold still during a drag. An axis with no log follows the main plot."""
_GAP = 24
_LEAST_WIDTH, _LEAST_HEIGHT = 900, 700
_LARGEST_LOG = math.log(MAX_MAGNITUDE)


def split(scene: Scene, area: Rect) -> tuple[Rect, Rect | None]:
    """The areas of the main plot and of this one, which has none until it has opened, or without room."""
    amount = ORIGINAL_AXES.amount(scene)
    if not amount or (area.width < _LEAST_WIDTH and area.height < _LEAST_HEIGHT):
        return area, None
    (x, y), beside = area.centre, area.width > 1.25 * area.height or area.height < _LEAST_HEIGHT
    if beside:
        main, own = (
            area._replace(right=mix(area.right, x - _GAP / 2, amount)),
            area._replace(left=x + _GAP / 2),
        )
    else:
        main, own = area._replace(bottom=mix(area.bottom, y - _GAP, amount)), area._replace(top=y - _GAP)
    return main, own if amount == 1 else None


def _undone(values: Floats, is_log: bool) -> Floats:
    return np.exp(np.minimum(values, _LARGEST_LOG)) if is_log else values


def _points(scene: Scene) -> tuple[Floats, Floats]:
    rows, (of_x, of_y) = rows_of(scene.data), logged(scene.data)
    return _undone(rows.x, of_x), _undone(rows.y, of_y)


def _chosen_range(scene: Scene) -> tuple[float, ...]:
    ends = [span_of(values, 0.1) for values in _points(scene)]
    return tuple(end for low, high in ends for end in (max(low, 0.0), high))


def framed(scene: Scene) -> Scene:
    """The scene with a range for this plot that holds the points; the old one, if that does."""
    if not ORIGINAL_AXES.amount(scene):
        return scene
    old = RANGE.get(scene)
    axes = zip(_points(scene), logged(scene.data), old[::2], old[1::2], strict=False)
    holds = all(
        not is_log or ((low <= values) & (values <= high)).all() for values, is_log, low, high in axes
    )
    return scene if len(old) == 4 and holds else RANGE.set(scene, _chosen_range(scene))


def draw(plot: PlotContext, area: Rect | None) -> None:
    scene, sketch = plot.scene, plot.sketch
    if area is None:
        if ORIGINAL_AXES.amount(scene) == 1:
            sketch.note("The original axes need a larger panel.", "muted")
        return
    logs, own = logged(scene.data), RANGE.get(scene)
    ends = zip(own if len(own) == 4 else _chosen_range(scene), astuple(plot.axes.bounds), strict=True)
    bounds = Bounds(*(mine if logs[k // 2] else main for k, (mine, main) in enumerate(ends)))
    if not drawable(bounds):
        sketch.note("The original values are too large or too small to draw.", "muted")
        return
    times = (None if logs[0] else plot.times[0], None if logs[1] else plot.times[1])
    axes = axes_in(area._replace(top=area.top + ROW + 6), bounds, plot.measure, times=times)
    names = (scene.data.x_names[0], scene.data.y_name)
    titles = (
        axis_name(name.removeprefix("ln(").removesuffix(")") if is_log else name, 0.9 * room, plot.measure)
        for name, is_log, room in zip(names, logs, (axes.rect.width, axes.rect.height), strict=True)
    )
    sketch.regions.append(axes.region("original"))
    sketch.under(backdrop(axes, *titles, plot.measure))
    opacity = fit_opacity(plot)
    at = axes.rect.left, area.top + ROW / 2
    width = sketch.write(Label(at, "Original axes", "muted"), axes.rect.width) + _GAP
    if opacity and axes.rect.width - width > 200 and (law := _law(plot)):
        sketch.write(Label((at[0] + width, at[1]), law, "fit", opacity=opacity), axes.rect.width - width)
    xy = axes.to_page(*_points(scene))
    marks: list[Mark] = [*(_curves(plot, axes, opacity) if opacity else ()), *data_marks(scene.data, xy)]
    size = point_size(len(xy))
    marks.append(Points(xy[plot.selected], "ink", size + 16, "ring"))
    if plot.touched_row is not None:
        marks.append(
            Points(xy[plot.rows.ids == plot.touched_row], "data", size + 34, opacity=0.22, rim=False)
        )
    if x0.bars_shown(plot) and not isinstance(found := intervals.prediction(plot), str):
        marks += _interval(plot, axes, found)
    sketch.regions.append(axes.region("original axes"))
    sketch.under(Group(tuple(marks), axes.rect))
    seen = axes.rect.holds(xy)
    sketch.handles.append(
        Handle("point", xy[seen], partial(_move, axes), plot.rows.ids[seen], axes.rect.inset(6))
    )


def _curves(plot: PlotContext, axes: Axes, opacity: float) -> list[Curves]:
    scene, (of_x, of_y), stage = plot.scene, logged(plot.scene.data), stage_of(plot.scene)
    across = np.linspace(
        max(axes.bounds.left, 1e-3 * axes.bounds.right) if of_x else axes.bounds.left, axes.bounds.right, 161
    )
    x = np.log(across) if of_x else across
    lines: list[tuple[float | None, Role]]
    if not stage:
        lines = [(None, "fit")] if len(plot.trace(plot.fit)) else []
    else:
        lines = [
            (each.value, role_of(scene, each)) for each in groups_of(scene.data) if has_own_line(plot, each)
        ]
    return [
        Curves(axes.curve(across, _undone(heights(scene, x, group), of_y))[None], role, 5, opacity)
        for group, role in lines
    ]


def _interval(plot: PlotContext, axes: Axes, found: x0.Prediction) -> list[Segments | Points]:
    """The intervals at x₀ with the logs undone. Writes the ends of the one for a new point."""
    (of_x, of_y), opacity = logged(plot.scene.data), x0.bars_shown(plot)
    values = _undone(found.heights, of_y)
    page = axes.curve(_undone(np.array(intervals.PLACE.get(plot.scene)), of_x), values)
    for (x, y), value, down in zip(page.tolist(), values.tolist(), (26, -26), strict=False) if of_y else ():
        text = number(value, plot.editing)
        label = Label((x, y + down), text, "sky", NOTE_SIZE, 0.5, True, opacity=opacity)
        plot.sketch.write_if_clear(label, axes.rect)
    return x0.bar_marks(page, opacity)


def _law(plot: PlotContext) -> str:
    """The line in logs as a power law or an exponential; nothing for a model with no such short form."""
    data, line, (of_x, of_y) = plot.scene.data, plot.fit.line, logged(plot.scene.data)
    simple = all(
        len(data.table.columns[k].lineage.transforms) == is_log
        for k, is_log in zip((*data.x_columns, data.y_column), (of_x, of_y), strict=True)
    )
    if (
        not (line and of_y and simple)
        or plot.variable.centre
        or any(plot.times)
        or abs(line[1]) > _LARGEST_LOG
    ):
        return ""
    factor, rate = number(math.exp(line[1]), plot.editing), number(line[0], plot.editing)
    power = f"{rich('*x*')}{SUP}{rate}{END}" if of_x else f"exp({rate.rstrip()}{rich('*x*')})"
    return f"{rich('*ŷ*')} = " + COEFFICIENTS.text(plot.scene, f"{factor}·{power}")


def _move(axes: Axes, scene: Scene, move: Move) -> Scene:
    data, bounds = scene.data, axes.bounds
    ranges = (axes.x_scale, bounds.left, bounds.right), (axes.y_scale, bounds.bottom, bounds.top)
    values = []
    for column, is_log, by, (scale, low, high) in zip(
        (*data.x_columns, data.y_column), logged(data), move.by, ranges, strict=True
    ):
        value = data.value(move.item, column)
        if by:
            old = float(_undone(np.array(value), is_log))
            new = moved_within(scene, old, by, scale, move.nudge, low, high)
            value = math.log(max(new, min(old, abs(1 / scale)))) if is_log else new
        values.append(value)
    return move_point(scene, move.item, *values)
