"""Chooses where a new callout's box stands. It then keeps that offset, so that it never jumps."""

import math
from collections.abc import Sequence

import numpy as np

from hatspace.drawing.annotations.callouts import CLEARANCE, DrawnCallout, inside, leader, room_in
from hatspace.drawing.annotations.layer import Annotations
from hatspace.drawing.annotations.pictures import PlacedPicture, label_box, leaves
from hatspace.drawing.geometry import CIRCLE, Point, segments
from hatspace.drawing.labels.obstacles import DATUM, FAINT, STROKE, Discs, Obstacles, crosses, shared_area
from hatspace.drawing.marks import Arrow, Balls, Curves, Label, Points, Segments, Solids
from hatspace.maths.arrays import Floats

_DISTANCES = 80, 130, 200, 290, 400
_WAYS = CIRCLE[:-1:3].tolist()
_MOST_STROKES, _MOST = 30, 300
"""The most points or lines of one mark that count. Of more, a sample does."""
_FOR_DISTANCE, _FOR_WORDS, _FOR_CROSSING = 0.06, 0.1, 40.0
_FOR_STAYING = 12.0
"""By how much another place must be better, so that the box holds still while words are typed."""


def clear_offset(drawn: DrawnCallout, page: Annotations) -> Point:
    """The offset at which a callout hides least: of words, then of points, then of lines and ink."""
    placed = page.pictures[drawn.callout.figure]
    others = (each.frame for each in page.callouts if each is not drawn)
    (x, y), words, room = drawn.subject.at, drawn.words, room_in(placed)
    labels = (mark for mark in leaves(placed.picture.marks) if isinstance(mark, Label) and mark.opacity > 0)
    boxes = [*others, *(placed.rect_on_page(label_box(label, placed.measure)) for label in labels)]
    obstacles = _obstacles(placed, page)

    def cost(middle: Point) -> float:
        frame = words.box_at(middle)
        distance = frame.distance_to((x, y))
        total = _FOR_DISTANCE * distance + 20 * max(0.0, CLEARANCE - distance)
        total += sum(obstacles.under(frame.inset(-8))) + _FOR_WORDS * shared_area(boxes, *frame.inset(-10))
        for start, end in leader(frame, drawn.subject).tolist():
            total += _FOR_CROSSING * crosses((*start, *end), boxes)
            # An arrow is not to hide a point, nor to cross a line or lie along it.
            for at in np.linspace(start, end, 2 + int(math.dist(start, end) / 24))[:-1].tolist():
                points, lines = obstacles.under((*at, *at))
                total += points / 8 + 2 * lines
        return total - _FOR_STAYING * (middle == drawn.frame.centre)

    def middle_at(way: Sequence[float], distance: float) -> Point:
        edge = min(half / max(abs(part), 1e-9) for half, part in zip(words.half, way, strict=True))
        reach = min(edge, math.hypot(*words.half)) + distance
        return inside(room, words.half, (x + reach * way[0], y + reach * way[1]))

    best = min([drawn.frame.centre, *(middle_at(way, far) for far in _DISTANCES for way in _WAYS)], key=cost)
    return float(round(best[0] - x)), float(round(best[1] - y))


def _obstacles(placed: PlacedPicture, page: Annotations) -> Obstacles:
    discs: list[Discs] = []
    lines: list[Floats] = []

    def sample(places: Floats) -> Floats:
        return placed.to_page(places[:: 1 + len(places) // _MOST])

    for mark in leaves(placed.picture.marks):
        if isinstance(mark, Solids):
            to_page = mark.projection.to_page
            for thing in mark.things:
                if isinstance(thing, Arrow):
                    lines += 3 * [sample(to_page([[thing.tail, thing.tip]]))]
                elif isinstance(thing, Balls):
                    discs.append((sample(to_page(thing.xyz)), 12.0, DATUM))
        elif isinstance(mark, Points) and mark.opacity > 0.3:
            discs.append((sample(mark.xy), 12.0, DATUM))
        elif isinstance(mark, Segments) and mark.role != "grid" and mark.opacity > 0.3:
            lines.append(sample(mark.ends))
        elif isinstance(mark, Curves) and mark.opacity > 0.3:
            discs.append((sample(mark.xy.reshape(-1, 2)), 0.0, STROKE if len(mark.xy) == 1 else FAINT))
    for stroke in page.strokes[-_MOST_STROKES:]:
        xy = stroke.line.xy[0, :: 1 + len(stroke.line.xy[0]) // 8]
        lines += 2 * [segments(xy[:-1], xy[1:])]
    return Obstacles(discs, lines)
