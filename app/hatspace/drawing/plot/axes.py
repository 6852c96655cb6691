"""Axes: a rectangle of the page that shows a range of x and y, with its grid, ticks and titles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from hatspace.drawing.easing import mix
from hatspace.drawing.geometry import Point, Rect, line_across
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Curves, Group, Label, Mark, Segments
from hatspace.drawing.plot.ticks import Ticks, linear_ticks
from hatspace.drawing.plot.time_labels import calendar_ticks
from hatspace.drawing.regions import Region
from hatspace.drawing.text.markup import Measure, elide, rich, size_to_fit
from hatspace.errors import InputError
from hatspace.lesson.scene import Bounds, Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.lesson.time_scale import TimeScale
from hatspace.maths.arrays import Flags, Floats

_X_TICK_GAP, _Y_TICK_GAP = 105, 80
_TITLE_ROOM = 50
_TICK_PAD = 10
# Below this fraction of the values, a span has too few digits left to place a point.
_NARROWEST = 2e-14

Times = tuple[TimeScale | None, TimeScale | None]
"""The time scale of each axis; None for one that shows plain numbers."""


@dataclass(frozen=True)
class Axes:
    """The map between a range of data and a rectangle. As the navigator of `figure`, it pans and zooms."""

    rect: Rect
    bounds: Bounds
    figure: str = ""
    times: Times = (None, None)
    y_tick_gap: float = _Y_TICK_GAP

    @property
    def x_scale(self) -> float:
        return self.rect.width / (self.bounds.right - self.bounds.left)

    @property
    def y_scale(self) -> float:
        """Layout units for a unit of y: negative, since y grows upwards and the page downwards."""
        return self.rect.height / (self.bounds.bottom - self.bounds.top)

    def point(self, x: float, y: float) -> Point:
        return (
            self.rect.left + (x - self.bounds.left) * self.x_scale,
            self.rect.top + (y - self.bounds.top) * self.y_scale,
        )

    def to_page(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Data points on the page. Broadcasts x against y, and adds a last axis of length 2."""
        across, down = self.point(np.asarray(x), np.asarray(y))  # type: ignore[arg-type]
        page = np.empty((*np.broadcast(across, down).shape, 2))
        page[..., 0], page[..., 1] = across, down
        return page

    def curve(self, x: ArrayLike, y: ArrayLike, reach: float = 3) -> Floats:
        """As `to_page`, with y clipped `reach` heights outside the plot, so that any value can be painted."""
        bottom, top = self.bounds.bottom, self.bounds.top
        return self.to_page(x, np.clip(y, bottom - reach * (top - bottom), top + reach * (top - bottom)))

    def band(self, x: Floats, low: Floats, high: Floats) -> Floats:
        """The corners of the area between two curves, shape (1, 2M, 2)."""
        return np.concatenate([self.curve(x, low), self.curve(x, high)[::-1]])[None]

    def to_data(self, at: Point | Floats) -> Point:
        return (
            float(self.bounds.left + (at[0] - self.rect.left) / self.x_scale),
            float(self.bounds.top + (at[1] - self.rect.top) / self.y_scale),
        )

    def line(self, through: Point, direction: Point) -> Floats:
        """An endless line in data units, as the segments (one or none) that are seen."""
        step = direction[0] * self.x_scale, direction[1] * self.y_scale
        return line_across(self.point(*through), step, self.rect)

    def region(self, name: str = "plot") -> Region:
        """The plot as the region in which ink stays with the data."""
        return Region(name, self.rect, self.bounds, is_plot=True)

    def equal(self) -> "Axes":
        """These axes with one range widened until a unit is as long across as up, so that angles are true."""
        scale = min(self.x_scale, -self.y_scale)
        return self.about_middle(self.rect, self.rect.width / scale / 2, self.rect.height / scale / 2)

    def about_middle(self, rect: Rect, across: float, up: float) -> "Axes":
        """Axes in `rect` that reach so far in x and y from the middle of these."""
        x, y = self.to_data(self.rect.centre)
        return replace(self, rect=rect, bounds=Bounds(x - across, x + across, y - up, y + up))

    def x_ticks(self, origin: float = 0.0) -> Ticks:
        if times := self.times[0]:
            return calendar_ticks(times, self.bounds.left, self.bounds.right, self.rect.width, _X_TICK_GAP)
        return linear_ticks(self.bounds.left, self.bounds.right, self.rect.width / _X_TICK_GAP, origin)

    def y_ticks(self, origin: float = 0.0) -> Ticks:
        if times := self.times[1]:
            return calendar_ticks(
                times, self.bounds.bottom, self.bounds.top, self.rect.height, self.y_tick_gap, False
            )
        return linear_ticks(self.bounds.bottom, self.bounds.top, self.rect.height / self.y_tick_gap, origin)

    def drag(self, scene: Scene, by: Point) -> Scene:
        left, top, right, bottom = self.rect
        return self._showing(scene, Rect(left - by[0], top - by[1], right - by[0], bottom - by[1]))

    def zoom(self, scene: Scene, at: Point, factor: float) -> Scene:
        edges = (pivot + (edge - pivot) / factor for edge, pivot in zip(self.rect, (*at, *at), strict=True))
        return self._showing(scene, Rect(*edges))

    def _showing(self, scene: Scene, part: Rect) -> Scene:
        (left, top), (right, bottom) = self.to_data(part[:2]), self.to_data(part[2:])
        bounds = Bounds(left, right, bottom, top)
        return scene.with_view(self.figure, bounds) if drawable(bounds) else scene


def drawable(bounds: Bounds) -> bool:
    """Whether a range is neither too narrow nor too wide for floating point."""
    spans = (bounds.left, bounds.right), (bounds.bottom, bounds.top)
    return all(
        max(_NARROWEST * max(abs(low), abs(high)), 1e-20 / MAX_MAGNITUDE) < high - low < 1e20 * MAX_MAGNITUDE
        for low, high in spans
    )


def check_bounds(figure: str, scene: Scene) -> None:
    """Raises InputError unless the figure's view, if it has one, is a range that can be drawn."""
    view = scene.panel(figure).view
    if view is not None and not (isinstance(view, Bounds) and drawable(view)):
        raise InputError(f"the view of the figure {figure!r} is not a range that can be drawn")


def span_of(values: ArrayLike, margin: float = 0.12) -> tuple[float, float]:
    """A range that holds the values with room to spare, also when there are none or all are equal."""
    array = np.asarray(values, dtype=float)
    array = array[np.isfinite(array)]
    if not array.size:
        return -5.0, 5.0
    low, high = float(array.min()), float(array.max())
    size = max(abs(low), abs(high))
    if size < 1 / MAX_MAGNITUDE:
        return -5.0, 5.0
    room = max(margin * (high - low), _NARROWEST * size) if high - low > _NARROWEST * size else size
    return low - room, high + room


def bounds_of(x: ArrayLike, y: ArrayLike, x_margin: float = 0.12, y_margin: float = 0.12) -> Bounds:
    return Bounds(*span_of(x, x_margin), *span_of(y, y_margin))


@lru_cache(maxsize=64)
def axes_in(
    area: Rect,
    bounds: Bounds,
    measure: Measure,
    figure: str = "",
    times: Times = (None, None),
    y_tick_gap: float = _Y_TICK_GAP,
) -> Axes:
    """Axes that leave room in `area` for their ticks and titles."""
    bottom = area.bottom - _TITLE_ROOM - TICK_SIZE - _TICK_PAD
    labels = (
        Axes(area._replace(bottom=max(bottom, area.top + 40)), bounds, "", times, y_tick_gap).y_ticks().labels
    )
    # Room comes in coarse steps, so that the plot seldom changes its width during a zoom.
    widest = max((measure(label, TICK_SIZE).width for label in labels), default=0)
    left = (
        area.left
        + _TITLE_ROOM
        + _TICK_PAD
        + next((room for room in (56, 96, 132, 176) if widest <= room + 4), 208)
    )
    rect = Rect(left, area.top, max(area.right, left + 40), max(bottom, area.top + 40))
    return Axes(rect, bounds, figure, times, y_tick_gap)


def equalised(axes: Axes, area: Rect, amount: float, measure: Measure, *, by_ratio: bool = False) -> Axes:
    """Axes from `axes_in(area, …)`, moved `amount` of the way to equal scales, with room for the new ticks.

    The scales change by equal steps or, with `by_ratio`, by equal factors, which suits very unlike ones.
    """
    if not amount:
        return axes

    def widened(axes: Axes) -> Axes:
        if not by_ratio:
            return axes.equal()
        ratio, bounds = (axes.x_scale / -axes.y_scale) ** amount, axes.bounds
        across, up = (bounds.right - bounds.left) / 2, (bounds.top - bounds.bottom) / 2
        return axes.about_middle(axes.rect, across * max(ratio, 1), up / min(ratio, 1))

    # The ticks decide the rectangle, and the rectangle the range, so the range is found twice.
    rect = axes_in(area, widened(axes).bounds, measure, axes.figure, axes.times).rect
    equal = widened(replace(axes, rect=rect))
    if by_ratio or amount == 1:
        return equal
    rect = axes.rect._replace(left=mix(axes.rect.left, rect.left, amount))
    across = rect.width / 2 / mix(axes.x_scale, equal.x_scale, amount)
    return axes.about_middle(rect, across, -rect.height / 2 / mix(axes.y_scale, equal.y_scale, amount))


def x_labels(axes: Axes, ticks: Ticks, measure: Measure) -> list[tuple[float, str]]:
    """Those labels of the ticks along x that have room, with their places."""
    labels, taken = [], -np.inf
    for value, label in zip(ticks.values, ticks.labels, strict=True):
        x, half = axes.point(value, 0)[0], measure(label, TICK_SIZE).width / 2
        if x - half > taken + 12 and x + half < axes.rect.right + 22:
            labels.append((x, label))
            taken = x + half
    return labels


@lru_cache(maxsize=64)
def backdrop(
    axes: Axes,
    x_title: str,
    y_title: str,
    measure: Measure,
    x_ticks: Ticks | None = None,
    y_ticks: Ticks | None = None,
    origin: Point = (0.0, 0.0),
) -> Group:
    """The grid, border, ticks and titles of a plot. Titles are markup: see `axis_name` for a user's."""
    rect = axes.rect
    x_ticks, y_ticks = x_ticks or axes.x_ticks(origin[0]), y_ticks or axes.y_ticks(origin[1])
    across = [axes.point(value, 0)[0] for value in x_ticks.values]
    down = [axes.point(0, value)[1] for value in y_ticks.values]
    marks: list[Mark] = [
        Segments(_array([[(x, rect.top), (x, rect.bottom)] for x in across]), "grid", 1.2),
        Segments(_array([[(rect.left, y), (rect.right, y)] for y in down]), "grid", 1.2),
        Segments(axes.line(origin, (0, 1)), "muted", 1.8, 0.6),
        Segments(axes.line(origin, (1, 0)), "muted", 1.8, 0.6),
        Curves(rect.corners[None, [0, 3, 2]], "muted", 2),
    ]
    tick_row = rect.bottom + _TICK_PAD + TICK_SIZE / 2 + 2
    marks += (
        Label((x, tick_row), text, "muted", TICK_SIZE, 0.5) for x, text in x_labels(axes, x_ticks, measure)
    )
    widest = max((measure(label, TICK_SIZE).width for label in y_ticks.labels), default=0)
    # Ticks that count from another origin can be wider than those that the room was left for.
    room = rect.left - _TICK_PAD - _TITLE_ROOM + 4
    tick_size = TICK_SIZE * room / widest if origin[1] and 0 < room < widest else TICK_SIZE
    for y, label in zip(down, y_ticks.labels, strict=True):
        marks.append(Label((rect.left - _TICK_PAD, y), label, "muted", tick_size, 1))
    for at, title, room, upright in (
        ((rect.centre[0], tick_row + 43), x_title + x_ticks.suffix, rect.width, True),
        ((max(26, rect.left - widest - 42), rect.centre[1]), y_title + y_ticks.suffix, rect.height, False),
    ):
        size = size_to_fit(title, room, LABEL_SIZE, measure)
        # A single letter reads better the right way up.
        marks.append(Label(at, title, "ink", size, 0.5, upright=upright or measure(title, size).width < 30))
    return Group(tuple(marks), still=True)


@lru_cache(maxsize=64)
def axis_name(name: str, room: float, measure: Measure) -> str:
    """A user's column name as markup: x and y are set as variables, anything else as typed."""
    return rich(f"*{name}*") if name in ("x", "y") else elide(name, room, LABEL_SIZE, measure)


def _array(ends: Sequence[Sequence[Point]]) -> Floats:
    return np.array(ends, dtype=float).reshape(-1, 2, 2)


def bounds_in(figure: str, scene: Scene) -> Bounds:
    """The range of a figure's panel, which must have one."""
    bounds = scene.panel(figure).view
    assert isinstance(bounds, Bounds)
    return bounds


def in_view(bounds: Bounds, points: Floats) -> Flags:
    return Rect(bounds.left, bounds.bottom, bounds.right, bounds.top).holds(points)
