"""The box of three labelled axes in which two predictors and y are drawn."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.spots import Spot
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Group, Mark, Polygons, Segments
from hatspace.drawing.plot.ticks import linear_ticks
from hatspace.drawing.plot.time_labels import calendar_ticks
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import Measure, elide, rich
from hatspace.figures.data.context import NAME
from hatspace.lesson.scene import AxisRanges, Camera
from hatspace.lesson.time_scale import TimeScale
from hatspace.maths.arrays import Floats

FLOOR = np.array([(-1.0, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)])
_SIDE_ROOM, _FOOT_ROOM = 105, 90
SYMBOLS = rich("*x*_{1}"), rich("*x*_{2}"), rich("*y*")


@dataclass(frozen=True)
class AxesBox:
    """The box of the three axes, inside which each runs from −1 to 1. The camera has their true ranges."""

    area: Rect
    camera: Camera

    @property
    def ranges(self) -> AxisRanges:
        assert isinstance(self.camera.box, AxisRanges)
        return self.camera.box

    @cached_property
    def centre(self) -> Floats:
        return np.reshape(self.ranges, (3, 2)).mean(axis=1)

    @cached_property
    def reach(self) -> Floats:
        return np.diff(np.reshape(self.ranges, (3, 2)))[:, 0] / 2

    @cached_property
    def projection(self) -> Projection:
        """The projection that draws the box as large as fits from any side, and as tall as it can."""
        width, height = self.area.width - 2 * _SIDE_ROOM, self.area.height - _FOOT_ROOM
        unit = max(20.0, min(width / 2.8, height / 2.15))
        tallness = min(1.25, max(0.6, (height / unit - 1.0) / 1.9))
        centre = self.area.centre[0] + 20, self.area.top + height / 2 + 4
        return Projection(NAME, self.camera, centre, np.zeros(3), unit, np.diag([1, 1, tallness]))

    def inside(self, predictors: Floats, y: Floats) -> Floats:
        return (np.column_stack([predictors, y]) - self.centre) / self.reach


class _AxisLabel(NamedTuple):
    """A tick label or an axis title, with its one spot."""

    text: str
    spot: Spot
    size: float
    gap: float


def draw_walls(
    sketch: Sketch, box: AxesBox, names: tuple[str, ...], times: tuple[TimeScale | None, ...]
) -> None:
    """Draws the floor and the two far walls with their grids, and ticks and titles on the outer edges."""
    walls, words = _walls(box, names, times, sketch.measure)
    sketch.under(walls)
    for text, spot, size, gap in words:
        sketch.label(text, [spot], "muted" if size == TICK_SIZE else "ink", size=size, gap=gap, optional=True)


@lru_cache(maxsize=8)
def _walls(
    box: AxesBox, names: tuple[str, ...], times: tuple[TimeScale | None, ...], measure: Measure
) -> tuple[Group, list[_AxisLabel]]:
    projection = box.projection
    far = np.where(projection.matrix[2] > 0, -1.0, 1.0)
    far[2] = -1.0
    words: list[_AxisLabel] = []
    floor = projection.to_page(FLOOR)
    marks: list[Mark] = [Polygons(floor[None], "slate", 0.06)]
    for axis, name in enumerate(names):
        step = np.eye(3)[axis]
        length = 2 * math.hypot(*projection.matrix[:2, axis])
        low, high = box.ranges[2 * axis : 2 * axis + 2]
        room, scale = 70 if axis == 2 else 85, times[axis]
        ticks = (
            calendar_ticks(scale, low, high, length, room, axis < 2)
            if scale
            else linear_ticks(low, high, length / room)
        )
        along = (np.array(ticks.values) - box.centre[axis]) / box.reach[axis]
        corner = far * (1 - step) + np.outer([-1, *along, 1], step)
        for other in {0, 1, 2} - {axis}:
            lines = projection.to_page(np.stack([corner, corner * (1 - 2 * np.eye(3)[other])], axis=1))
            marks += [Segments(lines[1:-1], "slate", 1.2, 0.2), Segments(lines[[0, -1]], "slate", 1.4, 0.4)]

        # y is marked on the leftmost upright, and each predictor on its near edge of the floor.
        edge = FLOOR[floor[:, 0].argmin()] * (1, 1, 0) if axis == 2 else far * (-1, -1, 1) * (1 - step)
        ends = projection.to_page([edge - step, edge + step])
        marks.append(Segments(ends[None], "muted", 2))
        if length < 60:
            continue
        outwards = (-1.0, 0.0) if axis == 2 else _outwards(ends, floor.mean(axis=0) - (0, 1))
        for place, label in zip(projection.to_page(edge + np.outer(along, step)), ticks.labels, strict=True):
            words.append(_AxisLabel(label, (place, outwards), TICK_SIZE, 9))
        title = SYMBOLS[axis]
        if name.lower() != ("x1", "x2", "y")[axis]:
            title += ": " + elide(name, 0.3 * box.area.width, LABEL_SIZE, measure)
        widest = max((measure(label, TICK_SIZE).width for label in ticks.labels), default=0)
        spot, gap = (ends.mean(axis=0), outwards), 20 + abs(outwards[0]) * widest + abs(outwards[1]) * 40
        if axis == 2:
            spot, gap = (ends[ends[:, 1].argmin()], (0.0, -1.0)), 22
        words.insert(0, _AxisLabel(title + ticks.suffix, spot, LABEL_SIZE, gap))
    return Group(tuple(marks), still=True), words


def _outwards(ends: Floats, centre: Floats) -> tuple[float, float]:
    across, down = (ends[1] - ends[0]).tolist()
    sign = math.copysign(1, (ends[0] - centre) @ (down, -across)) / math.hypot(across, down)
    return sign * down, -sign * across
