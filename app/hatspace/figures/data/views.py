"""The range or camera of the data figure: how it is chosen, and how it follows edits."""

import numpy as np

from hatspace.drawing.plot.axes import bounds_in, bounds_of, span_of
from hatspace.figures.base import ColumnShift
from hatspace.figures.data import original_axes, two_predictors
from hatspace.figures.data.context import NAME
from hatspace.figures.data.layers import principal_axis
from hatspace.figures.shared.groups import LevelAxis
from hatspace.figures.shared.results import (
    fit_of,
    has_one_predictor,
    has_two_predictors,
    is_by_level,
    rows_of,
)
from hatspace.figures.shared.time_units import scale_of
from hatspace.lesson.scene import Bounds, Camera, Scene
from hatspace.lesson.time_scale import TimeScale

_FEW = 30
_WIDEST_SPAN = 4
"""How many times wider than the points a view may be, to show both where they were and where they went."""


def initial_view(scene: Scene) -> Scene:
    """The scene with a range or camera that holds the points. A few get more room to be dragged in."""
    rows, left_out = rows_of(scene.data), scene.data.excluded_points()
    predictors, y = np.vstack([rows.predictors, left_out.predictors]), np.concatenate([rows.y, left_out.y])
    x_margin, y_margin = (0.15, 0.4) if len(rows) <= _FEW else (0.07, 0.14)
    if has_two_predictors(scene):
        return scene.with_view(NAME, two_predictors.camera_for(predictors, y, y_margin / 2, fit_of(scene)))
    if has_one_predictor(scene):
        bounds = principal_axis.with_ellipse(scene, bounds_of(predictors[:, 0], y, x_margin, y_margin))
        return original_axes.framed(scene.with_view(NAME, bounds))
    if is_by_level(scene):
        return scene.with_view(NAME, Bounds(*LevelAxis.of(scene.data).ends, *span_of(y, 0.7 * y_margin)))
    y = np.concatenate([y, fit_of(scene).fitted])
    return scene.with_view(NAME, bounds_of(y, y, y_margin / 2, y_margin / 2))


def refit_view(scene: Scene) -> Scene:
    """The scene with a view of the kind that its picture needs, and a box that holds its points."""
    view = scene.panel(NAME).view
    if not has_two_predictors(scene):
        return original_axes.framed(scene) if isinstance(view, Bounds) else initial_view(scene)
    return scene if isinstance(view, Camera) and two_predictors.holds(view, scene) else initial_view(scene)


def view_scales(scene: Scene) -> list[TimeScale | None]:
    data = scene.data
    columns = data.x_columns if len(data.x_columns) == 1 or has_two_predictors(scene) else (data.y_column,)
    return [scale_of(data, column) for column in (*columns, data.y_column)]


def after_column_shift(before: Scene, after: Scene, shift: ColumnShift) -> Scene:
    """The scene with a new range that also holds the place the points left, if that is near."""
    old = before.panel(NAME).view
    if NAME not in after.shown or not isinstance(old, Bounds):
        return after
    new = bounds_in(NAME, initial_view(after))
    across = _spanning((old.left, old.right), (new.left, new.right))
    return after.with_view(NAME, Bounds(*across, *_spanning((old.bottom, old.top), (new.bottom, new.top))))


def _spanning(old: tuple[float, float], new: tuple[float, float]) -> tuple[float, float]:
    low, high = min(old[0], new[0]), max(old[1], new[1])
    return (low, high) if high - low <= _WIDEST_SPAN * (new[1] - new[0]) else new


def after_typed_value(scene: Scene, row: int) -> Scene:
    """The scene without its range, if the row is outside that."""
    data, view = scene.data, scene.panel(NAME).view
    y = data.value(row, data.y_column)
    x = data.value(row, data.x_columns[0]) if has_one_predictor(scene) else y
    if is_by_level(scene):
        x = float(LevelAxis.of(data).places(np.array(data.value(row, data.x_columns[0]))))
    if isinstance(view, Bounds) and (x < view.left or x > view.right or y < view.bottom or y > view.top):
        return scene.with_view(NAME, None)
    return scene
