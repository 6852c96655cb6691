"""The angle φ between a centred column and the span of the other columns, drawn true, and its VIF."""

import math

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.labels.spots import beside
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Curves, Label, Polygons, Segments
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.regions import Anchor, Region
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import elide, held_back, rich
from hatspace.drawing.text.numbers import number

_ROW = 46
_SQUARE = 18
_WIDE = 420
"""The width from which the formula and its value share a line."""
_REMAINDER = "what is left", "rest"
_FORMULA = rich("VIF = 1/sin^{2}*φ*")


def _places(area: Rect, depth: float) -> tuple[Rect, Point, float, Point]:
    """The triangle's room, its corner at φ, the column's length, and where lines of this depth start."""
    if area.width > 1.8 * area.height:
        room = area._replace(right=area.left + 0.52 * area.width)
        reach = min(room.width - 170, room.height - 2 * _ROW - 8)
        return room, (room.left + 90, room.bottom - _ROW - 4), reach, (room.right, area.centre[1] - depth / 2)
    reach = min(area.width - 70, area.height - depth - 3 * _ROW)
    left, floor = area.left + 24, area.centre[1] + (reach - depth - _ROW / 2) / 2
    return area._replace(bottom=floor + _ROW), (left, floor), reach, (left, floor + 1.5 * _ROW)


def draw_angle(
    sketch: Sketch,
    sine: float,
    column: tuple[str, str],
    span: str,
    taken_out: float,
    shown: float,
    opacity: float,
) -> str:
    """Draws a column over the span of the others, in the sketch's area, and returns its numbers in words.

    The column has a long and a short name. `taken_out` fades in what is left of it; `shown`, the numbers.
    """
    area, measure, angle = sketch.area, sketch.measure, math.asin(sine)
    size = LABEL_SIZE if area.width > _WIDE else NOTE_SIZE if area.width > 300 else TICK_SIZE
    degrees = f"{rich('*φ*')} = {held_back(f'{math.degrees(angle):.1f}°', shown)}"
    vif = "= " + held_back(number(1 / sine**2, sketch.context.editing) if sine > 1e-150 else "∞", shown)
    lines = [degrees, f"{_FORMULA} {vif}"] if area.width > _WIDE else [degrees, _FORMULA, vif]
    sketch.area, (left, floor), reach, (x, top) = _places(area, _ROW * len(lines))
    for row, line in enumerate(lines):
        at = x + measure("VIF ", size).width * (line == vif), top + (row + 0.5) * _ROW
        sketch.write(Label(at, line, size=size, opacity=opacity), area.right - at[0])

    plane, small = Rect(left - 20, floor, left + reach + 30, floor + 9), min(size, NOTE_SIZE)
    sketch.add(Polygons(plane.corners[None], "slate", 0.25 * opacity))
    sketch.add(Segments(plane.corners[None, :2], "slate", 3, opacity))
    span = elide(span, 1.2 * sketch.area.width, small, measure)
    middle = max(plane.centre[0], area.left + min(sketch.area.width, measure(span, small).width) / 2)
    sketch.write(
        Label((middle, floor + 0.72 * _ROW), span, "slate", small, 0.5, opacity=opacity), sketch.area.width
    )

    origin = np.array([left, floor])
    tip = origin + reach * np.array([math.cos(angle), -sine])
    foot = np.array([tip[0], floor])
    turn, radius = np.linspace(0, angle, 12), reach * (0.55 - 0.3 * min(1.0, 1.5 * angle))
    arc = origin + radius * np.stack([np.cos(turn), -np.sin(turn)], axis=1)
    sketch.add(Polygons(np.vstack([origin, arc])[None], "ink", 0.1 * opacity))
    sketch.add(Curves(arc[None], "ink", 2.5, opacity))
    if min(foot[0] - left - radius, floor - tip[1]) > 1.5 * _SQUARE:
        corner = foot - _SQUARE * np.array([(1, 0), (1, 1), (0, 1)])
        sketch.add(Curves(corner[None], "muted", 2, opacity * taken_out))
    sketch.add(*flat_arrow(foot, tip, "accent", 5, opacity * taken_out))
    sketch.add(*flat_arrow(origin, tip, "data", 6, opacity))
    sketch.avoid_segments(np.array([[origin, tip], [foot, tip], plane.corners[:2]]))
    sketch.regions.append(Region.about("angle", area, (left, floor), reach))
    sketch.anchors += [Anchor("column", np.array([origin, tip]), opacity), Anchor("angle", arc[6:7], opacity)]

    if radius * angle > 24:
        outwards = math.cos(angle / 2), -math.sin(angle / 2)
        sketch.label(rich("*φ*"), [(arc[6], outwards)], gap=5, size=size, opacity=opacity, optional=True)
    name = column[measure(column[0], small).width > sketch.area.width - 20]
    half = measure(name, small).width / 2 + 6
    at = min(max(tip[0], area.left + half), sketch.area.right - half), tip[1]
    sketch.label(name, [(at, (0, -1))], "data", gap=10, size=small, opacity=opacity, optional=True)
    beyond = sketch.area.right - tip[0] - 26
    if sine and (fitting := [each for each in _REMAINDER if measure(each, TICK_SIZE).width < beyond]):
        spots, shade = beside(foot, tip, -1, (0.5,))[:1], opacity * taken_out
        sketch.label(fitting[0], spots, "accent", gap=14, size=TICK_SIZE, opacity=shade, optional=True)
    return f"{degrees} and VIF {vif}."
