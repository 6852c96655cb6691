"""The box of three labelled axes in which two predictors and y are drawn."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import CIRCLE, Point, Rect, segments
from hatspace.drawing.labels.spots import Spot
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Group, Polygons, Segments
from hatspace.drawing.plot.ticks import linear_ticks
from hatspace.drawing.plot.time_labels import calendar_ticks
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import Measure, elide, rich
from hatspace.figures.data.context import NAME
from hatspace.lesson.scene import AxisRanges, Camera
from hatspace.lesson.time_scale import TimeScale
from hatspace.maths.arrays import Floats

FLOOR = np.array([(-1.0, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)])
_LEFT_ROOM, _RIGHT_ROOM, _HEAD_ROOM, _FOOT_ROOM, _TICK_ROOM = 104, 28, 36, 96, 50
_EYE_DISTANCE = 10.0
_SWEPT = np.array([(*(math.sqrt(2) * each), z) for each in CIRCLE[:-1:3] for z in (-1, 1)])
"""The circles that the box's corners go round in an orbit."""
SYMBOLS = rich("*x*_{1}"), rich("*x*_{2}"), rich("*y*")


@dataclass(frozen=True)
class AxesBox:
    """The box of the three axes, inside which each runs from −1 to 1. The camera has their true ranges."""

    area: Rect
    camera: Camera
    sway: float = 0.0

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
        """The projection that draws the box as large as fits from any azimuth, and as tall as it can."""
        centre, unit, tallness = _framing(self.area, self.camera.elevation)
        return Projection(
            NAME, self.camera, centre, np.zeros(3), unit, np.diag([1, 1, tallness]), _EYE_DISTANCE
        )

    def inside(self, predictors: Floats, y: Floats) -> Floats:
        return (np.column_stack([predictors, y]) - self.centre) / self.reach


@lru_cache(maxsize=8)
def _framing(area: Rect, elevation: float) -> tuple[Point, float, float]:
    """The place of the box's centre, its unit, and its height as a part of its width."""
    width = area.width - _LEFT_ROOM - _RIGHT_ROOM
    tallness = min(
        1.25, max(0.6, ((area.height - _HEAD_ROOM - _FOOT_ROOM) / max(20.0, width / 3) - 1.15) / 1.9)
    )
    trial = Projection(NAME, Camera(0, elevation), (0, 0), np.zeros(3), 1.0, None, _EYE_DISTANCE)
    swept = trial.to_page(_SWEPT * (1, 1, tallness))
    (left, top), (right, bottom) = swept.min(axis=0).tolist(), swept.max(axis=0).tolist()
    # Titles stand above and below a box that is seen square on, where a corner would reach so much further.
    reach = (math.sqrt(2) - 1) * abs(math.sin(math.radians(elevation))) * min(width / 3, area.height / 3.5)
    head, foot = max(0.0, _HEAD_ROOM - reach), max(_TICK_ROOM, _FOOT_ROOM - reach)
    room = Rect(area.left + _LEFT_ROOM, area.top + head, area.right - _RIGHT_ROOM, area.bottom - foot)
    unit = max(20.0, min(room.width / (right - left), room.height / (bottom - top)))
    return (room.centre[0], room.centre[1] - unit * (top + bottom) / 2), unit, tallness


class _AxisLabel(NamedTuple):
    """A tick label or an axis title, with its spots."""

    text: str
    spots: list[Spot]
    size: float
    gap: float


def draw_walls(
    sketch: Sketch, box: AxesBox, names: tuple[str, ...], times: tuple[TimeScale | None, ...]
) -> None:
    """Draws the floor and the two far walls with their grids, and ticks and titles on the outer edges."""
    walls, words = _walls(box, names, times, sketch.measure)
    sketch.under(walls)
    for text, spots, size, gap in words:
        is_title = size != TICK_SIZE
        sketch.label(
            text, spots, "ink" if is_title else "muted", size=size, gap=gap, optional=True, leader=is_title
        )


@lru_cache(maxsize=8)
def _walls(
    box: AxesBox, names: tuple[str, ...], times: tuple[TimeScale | None, ...], measure: Measure
) -> tuple[Group, list[_AxisLabel]]:
    projection = box.projection
    # Walls, edges and ticks are chosen for the camera at rest, so that a sway changes none of them.
    rest = replace(projection, camera=replace(box.camera, azimuth=box.camera.azimuth - box.sway))
    far = np.where(rest.matrix[2] > 0, -1.0, 1.0)
    far[2] = -1.0
    # The ticks go on the edges of the floor that are lowest on the page: from below, the far ones.
    outer = far * (-1, -1, 1) if box.camera.elevation >= 0 else far
    leftmost = FLOOR[rest.to_page(FLOOR)[:, 0].argmin()] * (1, 1, 0)
    words: list[_AxisLabel] = []
    floor = projection.to_page(FLOOR)
    grid, borders, edges = [], [], []
    for axis, name in enumerate(names):
        step = np.eye(3)[axis]
        edge = leftmost if axis == 2 else outer * (1 - step)
        length = math.dist(*rest.to_page([edge - step, edge + step]).tolist())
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
            lines = segments(corner, corner * (1 - 2 * np.eye(3)[other]))
            grid.append(lines[1:-1])
            borders.append(lines[[0, -1]])

        ends = projection.to_page([edge - step, edge + step])
        edges.append(ends)
        if length < 60:
            continue
        outwards = (-1.0, 0.0) if axis == 2 else _outwards(ends, floor.mean(axis=0) - (0, 1))
        for place, label in zip(projection.to_page(edge + np.outer(along, step)), ticks.labels, strict=True):
            words.append(_AxisLabel(label, [(place, outwards)], TICK_SIZE, 9))
        title = SYMBOLS[axis]
        if name.lower() != ("x1", "x2", "y")[axis]:
            title += ": " + elide(name, 0.3 * box.area.width, LABEL_SIZE, measure)
        widest = max((measure(label, TICK_SIZE).width for label in ticks.labels), default=0)
        title += ticks.suffix
        spots: list[Spot] = [(ends.mean(axis=0), outwards)]
        gap = 20 + abs(outwards[0]) * widest + abs(outwards[1]) * 40
        if axis == 2:
            spots, gap = [(ends[ends[:, 1].argmin()], (0.0, -1.0))], 22
        elif abs(outwards[0]) > 0.5:
            # Beside a steep edge it may have no room, and would be pushed over the ticks.
            middle = rest.to_page(edge)[0]
            room_beside = box.area.right - middle if outwards[0] > 0 else middle - box.area.left
            half = measure(title, LABEL_SIZE).width / 2 + 8
            if 2 * half + gap * abs(outwards[0]) > room_beside + 26:
                x, y = ends[ends[:, 1].argmax()].tolist()
                x = min(max(x + half * outwards[0], box.area.left + half), box.area.right - half)
                spots, gap = [((x, y), (0.0, 1.0)), *spots], 44
        words.insert(0, _AxisLabel(title, spots, LABEL_SIZE, gap))
    marks = (
        Polygons(floor[None], "slate", 0.06),
        Segments(projection.to_page(np.concatenate(grid)), "slate", 1.2, 0.2),
        Segments(projection.to_page(np.concatenate(borders)), "slate", 1.4, 0.4),
        Segments(np.array(edges), "muted", 2),
    )
    return Group(marks, still=True), words


def _outwards(ends: Floats, centre: Floats) -> tuple[float, float]:
    across, down = (ends[1] - ends[0]).tolist()
    sign = math.copysign(1, (ends[0] - centre) @ (down, -across)) / math.hypot(across, down)
    return sign * down, -sign * across
