"""A callout as marks: a box of words at a fixed offset from its subject, and an arrow."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hatspace.drawing.annotations.anchors import Subject, subject_of
from hatspace.drawing.annotations.pictures import Pictures, PlacedPicture, box_about
from hatspace.drawing.geometry import CIRCLE, Point, Rect
from hatspace.drawing.marks import LABEL_SIZE, Curves, Group, Label, Mark, Polygons, Segments
from hatspace.drawing.notation import Notation
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.text.markup import Measure, size_to_fit, with_formulas, wrap_evenly
from hatspace.lesson.annotations import Callout
from hatspace.maths.arrays import Floats

_WIDEST, _SMALLEST_TYPE = 480.0, 20
_PAD_ACROSS, _PAD_DOWN, _EDGE = 20.0, 12.0, 12.0
CORNER, ARROW_WIDTH, OUTLINE_WIDTH, TINT = 14.0, 4.0, 3.0, 0.16
CLEARANCE = 56.0
"""The least room between a box and its subject, which the arrow needs."""


class Words(NamedTuple):
    """A callout's lines about the middle of its box, and half the width and height of that."""

    labels: tuple[Label, ...]
    half: Point

    def box_at(self, middle: Point) -> Rect:
        (x, y), (across, down) = middle, self.half
        return Rect(x - across, y - down, x + across, y + down)


@dataclass(frozen=True, eq=False)
class DrawnCallout:
    """A callout on the page."""

    callout: Callout
    subject: Subject
    words: Words
    frame: Rect
    """The box about the words."""
    mark: Group
    box: Rect
    """All that it may paint."""


def room_in(placed: PlacedPicture) -> Rect:
    """Where a box may be: in the panel, and below the numbers that stand above a plot."""
    room = placed.rect.inset(_EDGE)
    top = min((each.rect.top for each in placed.regions.values() if each.is_plot), default=room.top)
    return room._replace(top=max(room.top, top))


@lru_cache(maxsize=64)
def words_in(text: str, room: Rect, measure: Measure) -> Words:
    """The lines of a text, in type that is smaller only if they would fill half the height of the room."""
    markup, width, size = with_formulas(text), min(_WIDEST, room.width - 2 * _PAD_ACROSS), LABEL_SIZE
    while True:
        lines, widest, depth = [], 0.0, 0.0
        for line in wrap_evenly(markup, width, size, measure):
            fitting = size_to_fit(line, room.width - 2 * _PAD_ACROSS, size, measure)
            across, above, below = measure(line, fitting)
            lines.append((line, fitting, depth + above + 0.06 * size))
            widest, depth = max(widest, across), depth + above + below + 0.12 * size
        if depth <= room.height / 2 or size <= _SMALLEST_TYPE:
            labels = tuple(Label((0, y - depth / 2), line, size=each, align=0.5) for line, each, y in lines)
            return Words(labels, (widest / 2 + _PAD_ACROSS, depth / 2 + _PAD_DOWN))
        size -= 4


def inside(room: Rect, half: Point, middle: Point) -> Point:
    """The nearest middle for a box that is in the room."""
    x, y = (min(max(middle[k], room[k] + half[k]), room[k + 2] - half[k]) for k in (0, 1))
    return x, y


def _middle(at: Point, offset: Point, half: Point, room: Rect) -> Point:
    """The middle of the box. Where an edge presses it onto its subject, it slides aside, by degrees."""
    middle = list(inside(room, half, (at[0] + offset[0], at[1] + offset[1])))
    pressed = int(abs(offset[1]) - half[1] > abs(offset[0]) - half[0])
    aside = 1 - pressed
    squeeze = min(
        abs(middle[pressed] - at[pressed] - offset[pressed]),
        half[pressed] + CLEARANCE - abs(middle[pressed] - at[pressed]),
    )
    lack = half[aside] + CLEARANCE - abs(offset[aside])
    if squeeze > 0 and lack > 0:
        middle[aside] += math.copysign(lack * min(1.0, squeeze / CLEARANCE), offset[aside])
    return inside(room, half, (middle[0], middle[1]))


def drawn_callout(
    callout: Callout, pictures: Pictures, notation: Notation, earlier: DrawnCallout | None
) -> DrawnCallout | None:
    """A callout on the page, or the `earlier` one if it has not moved; None if its subject is not shown."""
    subject = subject_of(callout, pictures) if callout.shown > 0 else None
    if subject is None:
        return None
    placed = pictures[callout.figure]
    room = room_in(placed)
    words = words_in(notation.words(callout.text), room, placed.measure)
    frame = words.box_at(_middle(subject.at, callout.offset, words.half, room))
    if earlier and (earlier.subject, earlier.words, earlier.frame) == (subject, words, frame):
        return earlier
    ring = np.array(subject.at) + 24 * CIRCLE
    # Before it has words, a ring shows what it would be pinned to.
    marks = _marks(words, frame, subject, callout.shown) if callout.text else [Curves(ring[None], "accent")]
    box = box_about(np.concatenate([ring, frame.corners] if callout.text else [ring])).inset(-2 * ARROW_WIDTH)
    return DrawnCallout(callout, subject, words, frame, Group(tuple(marks)), box)


def _marks(words: Words, frame: Rect, subject: Subject, shown: float) -> list[Mark]:
    opacity, outline, (x, y) = shown * subject.opacity, _rounded(frame)[None], frame.centre
    # In a corner the box has nowhere to go, and must not hide its subject.
    paper = 0.95 - 0.6 * max(0.0, 1 - frame.inset(CORNER).distance_to(subject.at) / (2 * CORNER))
    return [
        *_arrow(frame, subject, opacity),
        Polygons(outline, "paper", paper * opacity),
        Polygons(outline, "highlight", TINT * opacity),
        Curves(outline, "ink", OUTLINE_WIDTH, opacity, rounded=True),
        *(
            Label((x, y + each.at[1]), each.text, "ink", each.size, 0.5, opacity=opacity)
            for each in words.labels
        ),
    ]


def leader(frame: Rect, subject: Subject) -> Floats:
    """The arrow's ends, shape (1, 2, 2), or (0, 2, 2) if the box is too near for one."""
    core, at = frame.inset(CORNER), np.array(subject.at)
    start = np.clip(at, core[:2], core[2:])
    length = math.dist(start, at)
    if length < CORNER + subject.gap + 8:
        return np.empty((0, 2, 2))
    way = (at - start) / length
    return np.array([[start + CORNER * way, at - subject.gap * way]])


def _arrow(frame: Rect, subject: Subject, opacity: float) -> list[Mark]:
    marks: list[Mark] = []
    for ends in leader(frame, subject):
        marks.append(Segments(ends[None], "paper", 2.5 * ARROW_WIDTH, 0.7 * opacity))
        marks += flat_arrow(ends[0], ends[1], "ink", ARROW_WIDTH, opacity)
    return marks


def _rounded(frame: Rect) -> Floats:
    """A box with round corners, as a closed curve."""
    centres, quarter = frame.inset(CORNER).corners[[2, 3, 0, 1]], len(CIRCLE) // 4
    arcs = [at + CORNER * CIRCLE[k * quarter : (k + 1) * quarter + 1 : 3] for k, at in enumerate(centres)]
    return np.concatenate([*arcs, arcs[0][:1]])
