"""A second plot, beside that of a fit to logs: the same points and fit on the axes before the logs."""

import math
from dataclasses import astuple
from functools import partial

import numpy as np

from hatspace.drawing.easing import mix
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import NOTE_SIZE, Curves, Group, Label, Mark, Points, Role
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes, axes_in, axis_name, backdrop, drawable, span_of
from hatspace.drawing.plot.heading import ROW
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.text.markup import END, SUP, elide, rich, size_to_fit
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
from hatspace.lesson.rescaling import before_logs, without_log
from hatspace.lesson.scene import Bounds, Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.maths.arrays import Floats

RANGE = FramingOption(NAME, "original_range", ())
"""Left, right, bottom and top, which hold still during a drag. An axis with no log follows the main plot."""
_GAP, _PITCH = 24, 42
_LEAST_WIDTH, _LEAST_HEIGHT = 900, 700
_TITLED_FROM = 350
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


def _excluded(scene: Scene) -> tuple[Floats, Floats]:
    """The points that are not fitted, with those that have no log."""
    data, source = scene.data, before_logs(scene.data)
    ids = np.concatenate([data.excluded_points().ids, without_log(data)])
    columns = (data.x_columns[0], data.y_column), (source.x_columns[0], source.y_column), logged(data)
    x, y = (
        np.where(np.isnan(own := data.values(now)[ids]), source.values(was)[ids], _undone(own, is_log))
        for now, was, is_log in zip(*columns, strict=True)
    )
    return x, y


def _all_points(scene: Scene) -> Floats:
    return np.hstack([_points(scene), _excluded(scene)])


def _chosen_range(scene: Scene) -> tuple[float, ...]:
    ends = [(*span_of(values, 0.1), (values > 0).all()) for values in _all_points(scene)]
    return tuple(end for low, high, above in ends for end in (max(low, 0.0) if above else low, high))


def framed(scene: Scene) -> Scene:
    """The scene with a range for this plot that holds the points; the old one, if that does."""
    if not ORIGINAL_AXES.amount(scene):
        return scene
    old = RANGE.get(scene)
    axes = zip(_all_points(scene), logged(scene.data), old[::2], old[1::2], strict=False)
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
    reading = x0.INTERVALS.amount(scene)
    # In a low plot the prediction takes the place of the title.
    titled = 1 - reading * (area.height < _TITLED_FROM)
    top = area.top + ROW * titled + 6 + 2 * _PITCH * reading
    axes = axes_in(area._replace(top=top), bounds, plot.measure, times=times)
    names = [
        name.removeprefix("ln(").removesuffix(")") if is_log else name
        for name, is_log in zip((scene.data.x_names[0], scene.data.y_name), logs, strict=True)
    ]
    rooms = axes.rect.width, axes.rect.height
    titles = (axis_name(name, 0.9 * room, plot.measure) for name, room in zip(names, rooms, strict=True))
    sketch.regions.append(axes.region("original"))
    sketch.under(backdrop(axes, *titles, plot.measure))
    opacity = fit_opacity(plot)
    at = axes.rect.left, area.top + ROW / 2
    if titled == 1:
        width = sketch.write(Label(at, "Original axes", "muted"), axes.rect.width) + _GAP
        if opacity and axes.rect.width - width > 200 and (law := _law(plot)):
            sketch.write(Label((at[0] + width, at[1]), law, "fit", opacity=opacity), axes.rect.width - width)
    xy = axes.to_page(*_points(scene))
    marks: list[Mark] = [*(_curves(plot, axes, opacity) if opacity else ()), *data_marks(scene.data, xy)]
    size = point_size(len(xy))
    if scene.data.excluded or scene.data.weight_column is not None:
        marks.append(Points(axes.to_page(*_excluded(scene)), "muted", size, "ring"))
    marks.append(Points(xy[plot.selected], "ink", size + 16, "ring"))
    if plot.touched_row is not None:
        marks.append(
            Points(xy[plot.rows.ids == plot.touched_row], "data", size + 34, opacity=0.22, rim=False)
        )
    if reading and not isinstance(found := intervals.prediction(plot), str):
        place = _undone(np.array(intervals.PLACE.get(scene)), logs[0])
        values = _undone(found.heights, logs[1])
        marks += x0.bar_marks(axes.curve(place, values), x0.bars_shown(plot))
        _write_prediction(plot, axes, names[0], float(place), values)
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


def _write_prediction(plot: PlotContext, axes: Axes, name: str, place: float, values: Floats) -> None:
    """Writes x₀ and `Prediction.heights` in the original units, above the plot, which they may leave."""
    scene, rect, opacity = plot.scene, axes.rect, x0.INTERVALS.amount(plot.scene)
    step = 0.1 / abs(axes.y_scale) if axes.times[1] else float(values[3] - values[2]) / 20
    new_low, new_high, low, high, middle = (
        x0.ANSWER.text(scene, value_text(value, axes.times[1], plot.editing, step))
        for value in values.tolist()
    )
    where = value_text(place, axes.times[0], plot.editing, 0.1 / axes.x_scale if axes.times[0] else 0.0)
    # Undoing a log turns the mean of ln y into the median of y.
    centre = "median" if logged(scene.data)[1] else "mean"
    lines: list[list[tuple[str, Role]]] = [
        [
            (f"At {elide(name, 0.3 * rect.width, NOTE_SIZE, plot.measure)} = {where}:  ", "ink"),
            (f"{rich('*ŷ*')} = {middle}", "fit"),
        ],
        [(f"{centre}: {low} to {high}    ", "fit"), (f"new point: {new_low} to {new_high}", "sky")],
    ]
    for row, parts in enumerate(lines):
        size = size_to_fit("".join(text for text, _ in parts), rect.width, NOTE_SIZE, plot.measure)
        x, y = rect.left, rect.top - 8 - (1.5 - row) * _PITCH * opacity
        for text, role in parts:
            x += plot.sketch.write(Label((x, y), text, role, size, opacity=opacity**4))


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
