"""The scenes between two scenes: points glide, layers fade, views pan and the camera flies."""

from dataclasses import astuple, replace

import numpy as np

from hatspace.drawing.easing import ease, mix
from hatspace.figures.scenes import option_settings
from hatspace.figures.settings import Answer, Choice, Slider, Toggle
from hatspace.figures.shared.lines import stage_of, with_stage
from hatspace.figures.shared.ranges import RANGES
from hatspace.figures.shared.results import rows_of
from hatspace.figures.shared.row_names import GlidingTable
from hatspace.lesson.annotations import Callout
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Bounds, Camera, Line, Model, Panel, Scene
from hatspace.lesson.table import Column

_MOST_GLIDING = 20_000


def between(start: Scene, end: Scene, progress: float) -> Scene:
    """The scene so far between two that have views. What cannot change by degrees is the end's at once."""
    if progress >= 1:
        return end
    t = ease(progress)
    data = _data(start.data, end.data, t)
    if data is None:
        return end
    scene = replace(end, data=data, model=_model(start.model, end.model, t))
    if start.callouts != end.callouts:
        scene = replace(scene, callouts=_callouts(start.callouts, end.callouts, t))
    if end.data.group_column is not None and stage_of(start) != stage_of(end):
        scene = with_stage(scene, mix(stage_of(start), stage_of(end), t))
    for name in {panel.figure for panel in (*start.panels, *end.panels)}:
        appears = name in end.shown and name not in start.shown
        if not appears and start.panel(name) != end.panel(name):
            scene = scene.with_panel(_panel(start, end, name, t))
    return scene


def moves_numbers(start: Scene, end: Scene) -> bool:
    """Whether more than answers differs. Numbers that only fade in need not change to a fixed width."""
    for name in {panel.figure for panel in (*start.panels, *end.panels)}:
        for setting in option_settings(name).values() if start.panel(name) != end.panel(name) else ():
            if isinstance(setting, Answer):
                start, end = setting.set(start, True), setting.set(end, True)
    return start != end


def _data(start: Data, end: Data, t: float) -> Data | None:
    """The points part of the way; None for unrelated data, whose views are unrelated too."""
    if start == end:
        return end
    before, after = rows_of(start), rows_of(end)
    related = start.table is end.table or np.array_equal(before.ids, after.ids)
    if not related or len(start.x_columns) != len(end.x_columns) or len(after) > _MOST_GLIDING:
        return None
    shared = np.intersect1d(before.ids, after.ids)
    pairs = zip((*start.x_columns, start.y_column), (*end.x_columns, end.y_column), strict=True)
    columns = []
    for source, target in pairs:
        values, column = end.values(target).copy(), end.table.columns[target]
        if start.table.columns[source].levels != column.levels:
            return None
        # A y of two values codes classes, and there is nothing between them, nor between levels.
        are_classes = target == end.y_column and len(end.x_columns) > 1 and len(np.unique(after.y)) <= 2
        if not (are_classes or column.levels):
            values[shared] += (1 - t) * (start.values(source)[shared] - values[shared])
        time = start.table.columns[source].time and column.time
        columns.append(
            Column(column.name, values, time=time, derivation=column.derivation, levels=column.levels)
        )
    last, group, weight = len(columns) - 1, None, None
    if end.group_column is not None:
        column, group = end.table.columns[end.group_column], len(columns)
        columns.append(Column(column.name, end.values(end.group_column), levels=column.levels))
    if end.weight_column is not None:
        values, weight = end.values(end.weight_column).copy(), len(columns)
        earlier = 1.0 if start.weight_column is None else start.values(start.weight_column)[shared]
        values[shared] += (1 - t) * (earlier - values[shared])
        columns.append(Column(end.table.columns[end.weight_column].name, values))
    table = GlidingTable(tuple(columns), end.table.source, mixture=end.table.mixture, end=end)
    return Data(table, tuple(range(last)), last, None, (), end.removed, end.excluded, group, weight)


def _model(start: Model, end: Model, t: float) -> Model:
    if start == end:
        return end
    return replace(
        end,
        guess=_line(start.guess, end.guess, t),
        ridge=mix(start.ridge, end.ridge, t),
        rbf_width=mix(start.rbf_width, end.rbf_width, t),
        fit_shown=mix(start.fit_shown, end.fit_shown, t),
        guess_shown=mix(start.guess_shown, end.guess_shown, t),
    )


def _callouts(start: tuple[Callout, ...], end: tuple[Callout, ...], t: float) -> tuple[Callout, ...]:
    going = (replace(each, shown=(1 - t) * each.shown) for each in start if each not in end)
    return *going, *(each if each in start else replace(each, shown=t * each.shown) for each in end)


def _line(start: Line | None, end: Line | None, t: float) -> Line | None:
    if start is None or end is None:
        return end or start
    return Line(mix(start.slope, end.slope, t), mix(start.intercept, end.intercept, t))


def _panel(start: Scene, end: Scene, name: str, t: float) -> Panel:
    options, framing = dict(end.panel(name).options), end.panel(name).framing
    ranges = start.panel(name).framing.get(RANGES), framing.get(RANGES)
    for key, setting in option_settings(name).items():
        first, second = setting.get(start), setting.get(end)
        smooth = isinstance(setting, Slider) and not setting.span_for(end).whole
        if first != second and (smooth or isinstance(setting, Toggle)):
            options[key] = mix(first, second, t)
        if first != second and isinstance(setting, Choice):
            ranges = None, None  # They are of other quantities.
    if isinstance(ranges[0], tuple) and isinstance(ranges[1], tuple) and ranges[0] and ranges[1]:
        framing = framing | {RANGES: tuple(mix(a, b, t) for a, b in zip(ranges[0], ranges[1], strict=True))}
    return Panel(name, options, _view(start.panel(name).view, end.panel(name).view, t), framing)


def _view(start: Bounds | Camera | None, end: Bounds | Camera | None, t: float) -> Bounds | Camera | None:
    if isinstance(start, Bounds) and isinstance(end, Bounds):
        return Bounds(*(mix(a, b, t) for a, b in zip(astuple(start), astuple(end), strict=True)))
    if (
        isinstance(start, Camera)
        and isinstance(end, Camera)
        and start.box
        and type(end.box) is type(start.box)
    ):
        return Camera(
            _angle(start.azimuth, end.azimuth, t),
            mix(start.elevation, end.elevation, t),
            mix(start.length, end.length, t),
            mix(start.zoom, end.zoom, t),
            _angle(start.heading, end.heading, t),
            type(start.box)(*(mix(a, b, t) for a, b in zip(start.box, end.box, strict=True))),
        )
    return end


def _angle(start: float, end: float, t: float) -> float:
    """An angle in degrees, interpolated the short way round."""
    return end - (1 - t) * ((end - start + 180) % 360 - 180)
