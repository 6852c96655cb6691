"""Scenes whose time columns are counted in a unit that suits them, which is how the figures see them.

A scene holds times as decimal years. A figure that is drawn `in_time_units` gets minutes since 09:00, say, so
that all its slopes, sums and grid steps are in that unit; what its handles change is converted back.
"""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.picture import Draw, DrawContext, Navigator, Picture
from hatspace.drawing.plot.axes import Axes, drawable
from hatspace.drawing.regions import Region
from hatspace.figures.settings import Derived, Slider
from hatspace.lesson.data import Data
from hatspace.lesson.scene import AxisRanges, Bounds, Camera, Line, Model, Scene
from hatspace.lesson.table import Column, Table
from hatspace.lesson.time_scale import TimeScale, time_scale

Scales = tuple[tuple[int, TimeScale], ...]
"""The time scale of each chosen column that holds times, with its index."""
ViewScales = Callable[[Scene], Sequence[TimeScale | None]]
"""The scale along each axis of a panel's view, for a scene in time units."""

_UNCHANGED = TimeScale()


@dataclass(frozen=True, eq=False)
class CountedColumn(Column):
    """A time column whose values are counts on `scale`."""

    scale: TimeScale = _UNCHANGED


def scale_of(data: Data, column: int) -> TimeScale | None:
    """The time scale of a column; None unless it holds times."""
    source = data.table.columns[column]
    return source.scale if isinstance(source, CountedColumn) else _UNCHANGED if source.time else None


def x_and_y_scales(data: Data) -> tuple[TimeScale | None, TimeScale | None]:
    return scale_of(data, data.x_columns[0]), scale_of(data, data.y_column)


def _scales(scene: Scene) -> Scales:
    """The columns to convert. None without an intercept, where the origin is a part of the model."""
    data = scene.data
    chosen = (*data.x_columns, data.y_column) if scene.model.intercept else ()
    return tuple((column, scale) for column in chosen if (scale := time_scale(data, column)))


@lru_cache(maxsize=2)
def _counted_table(table: Table, scales: Scales) -> Table:
    columns = list(table.columns)
    for index, scale in scales:
        old = columns[index]
        columns[index] = CountedColumn(
            old.name, scale.counts(old.values), derivation=old.derivation, scale=scale
        )
    return replace(table, columns=tuple(columns))


@lru_cache(maxsize=4)
def _counted_data(data: Data, scales: Scales) -> Data:
    of = dict(scales)
    edits = tuple(
        (row, column, float(of[column].counts(np.array(value))) if column in of else value)
        for row, column, value in data.edits
    )
    return replace(data, table=_counted_table(data.table, scales), edits=edits)


def _inverse(scale: TimeScale) -> TimeScale:
    return TimeScale(-scale.zero / scale.step, 1 / scale.step)


def _counted_model(model: Model, of_x: TimeScale, of_y: TimeScale) -> Model:
    def counted(line: Line | None) -> Line | None:
        if line is None:
            return None
        height = (line.slope * of_x.zero + line.intercept - of_y.zero) / of_y.step
        return Line(line.slope * of_x.step / of_y.step, height)

    noise = model.truth_noise / of_y.step
    return replace(model, guess=counted(model.guess), truth=counted(model.truth), truth_noise=noise)


def _line_scales(counted: Scene) -> tuple[TimeScale, TimeScale]:
    of_x, of_y = x_and_y_scales(counted.data)
    return of_x or _UNCHANGED, of_y or _UNCHANGED


def in_time_units(scene: Scene) -> Scene:
    """The scene with its time columns counted; the same object if it has none, or they are already."""
    if not (scales := _scales(scene)):
        return scene
    counted = replace(scene, data=_counted_data(scene.data, scales))
    return replace(counted, model=_counted_model(scene.model, *_line_scales(counted)))


def _in_years(scene: Scene, counted: Scene, changed: Scene) -> Scene:
    """`changed` in decimal years again.

    It was made from `counted`, which is `scene` in time units. What is untouched keeps its exact value.
    """
    scales = dict(_scales(scene))
    known = dict(zip(counted.data.edits, scene.data.edits, strict=True))
    edits = tuple(
        known.get(cell) or (*cell[:2], scales.get(cell[1], _UNCHANGED).years(cell[2]))
        for cell in changed.data.edits
    )
    model = _counted_model(changed.model, *map(_inverse, _line_scales(counted)))
    kept = {
        name: getattr(scene.model, name)
        for name in ("guess", "truth", "truth_noise")
        if getattr(changed.model, name) == getattr(counted.model, name)
    }
    data = replace(changed.data, table=scene.data.table, edits=edits)
    return replace(changed, data=data, model=replace(model, **kept))


def _converted_ends(
    ends: Sequence[float], scales: Sequence[TimeScale | None], convert: Callable[[TimeScale, float], float]
) -> tuple[float, ...]:
    return tuple(convert(scales[k // 2] or _UNCHANGED, end) for k, end in enumerate(ends))


def _with_view(
    scene: Scene,
    figure: str,
    scales: Sequence[TimeScale | None],
    convert: Callable[[TimeScale, float], float],
) -> Scene:
    view = scene.panel(figure).view
    ends = view.box if isinstance(view, Camera) else astuple(view) if view else ()
    if not ends or len(ends) != 2 * len(scales):
        return scene
    ends = _converted_ends(ends, scales, convert)
    converted = replace(view, box=AxisRanges(*ends)) if isinstance(view, Camera) else Bounds(*ends)
    return scene.with_view(figure, converted)


@dataclass(frozen=True)
class _Conversion:
    """The conversion of scenes to time units and back, with the view of `figure` if one is named."""

    figure: str = ""
    view_scales: ViewScales = lambda scene: ()

    def counted(self, scene: Scene) -> Scene:
        counted = in_time_units(scene)
        if counted is scene:
            return scene
        return _with_view(counted, self.figure, self.view_scales(counted), TimeScale.count)

    def apply(self, change: Callable[..., Scene], scene: Scene, *arguments: Any) -> Scene:
        counted = self.counted(scene)
        changed = change(counted, *arguments)
        if counted is scene:
            return changed
        result = _in_years(scene, counted, changed)
        if not self.figure:
            return result
        if changed.panel(self.figure).view == counted.panel(self.figure).view:
            return result.with_panel(replace(result.panel(self.figure), view=scene.panel(self.figure).view))
        result = _with_view(result, self.figure, self.view_scales(counted), TimeScale.years)
        view = result.panel(self.figure).view
        return scene if isinstance(view, Bounds) and not drawable(view) else result


@dataclass(frozen=True)
class _ConvertedNavigator:
    """A navigator that works in time units, on scenes in decimal years."""

    inner: Navigator
    conversion: _Conversion

    def drag(self, scene: Scene, by: Point) -> Scene:
        return self.conversion.apply(self.inner.drag, scene, by)

    def zoom(self, scene: Scene, at: Point, factor: float) -> Scene:
        return self.conversion.apply(self.inner.zoom, scene, at, factor)


def _region_in_years(region: Region, scales: Sequence[TimeScale | None]) -> Region:
    """A plot's region in decimal years, since the unit of time changes with the points."""
    if not region.is_plot or len(scales) != 2:
        return region
    return replace(region, bounds=Bounds(*_converted_ends(astuple(region.bounds), scales, TimeScale.years)))


def with_view_in_time_units(counted: Scene, figure: str, view_scales: ViewScales) -> Scene:
    """A scene whose data are in time units, with a figure's range in them too."""
    return _with_view(counted, figure, view_scales(counted), TimeScale.count)


def changing_time_units(change: Callable[..., Scene]) -> Callable[..., Scene]:
    """Wraps a change that works in time units, so that it takes and gives decimal years."""
    return partial(_Conversion().apply, change)


def drawn_in_time_units(draw: Draw, figure: str = "", view_scales: ViewScales = lambda scene: ()) -> Draw:
    """Wraps a figure's `draw`, so that it and its handles see the scene in time units.

    A figure whose view is a range of the data gives its name, and that range is converted too.
    """
    conversion = _Conversion(figure, view_scales)

    def converted(scene: Scene, context: DrawContext) -> Picture:
        counted = conversion.counted(scene)
        picture = draw(counted, context)
        if counted is scene:
            return picture
        navigator = picture.navigator
        return replace(
            picture,
            handles=tuple(
                replace(handle, move=handle.move and partial(conversion.apply, handle.move))
                for handle in picture.handles
            ),
            navigator=_ConvertedNavigator(navigator, conversion)
            if isinstance(navigator, Axes)
            else navigator,
            add=picture.add and partial(conversion.apply, picture.add),
            regions=tuple(_region_in_years(region, view_scales(counted)) for region in picture.regions),
        )

    return converted


def sliders_in_time_units(*sliders: Slider) -> tuple[Slider, ...]:
    def converted(slider: Slider) -> Slider:
        store = Derived(lambda scene: slider.get(in_time_units(scene)), changing_time_units(slider.store.set))
        return replace(slider, store=store, span=lambda scene: slider.span_for(in_time_units(scene)))

    return tuple(map(converted, sliders))
