"""A picture in the making: collects marks, and keeps labels off each other and inside the panel."""

import math
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from hatspace.drawing.geometry import CIRCLE, Point, Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, Group, Label, Mark, Role
from hatspace.drawing.picture import DrawContext, Handle, Navigator, Picture
from hatspace.drawing.text.markup import size_to_fit, unstyled, wrap_evenly
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

MARGIN = 24
ROW = 48
"""The height of a line of readouts."""

DATUM, STROKE, FAINT = 30.0, 2.0, 0.6
"""What it costs to cover a data point, a sample of a line, or a sample of one that hardly matters."""

_MOST_OBSTACLES, _MOST_DISCS = 300, 30
_RIM = CIRCLE[:-1:9]
_CLEARANCE = 10
_NOTE_PITCH = 1.28
# As (share of the width, alignment, at the head), the earlier preferred.
_NOTE_PLACES = [(1.0, align, at_head) for at_head in (False, True) for align in (0.5, 1.0, 0.0)]
_NOTE_PLACES += [(0.66, align, at_head) for at_head in (False, True) for align in (1.0, 0.0)]
_ALONG = np.linspace(0, 1, 24)[:, None]
_COMPASS = [(1, 1), (-1, -1), (1, -1), (-1, 1), (0, 1), (0, -1), (1, 0), (-1, 0)]

Spot = tuple[Point | Floats, Point]
"""A place on the thing labelled, and the direction in which the label stands off from it."""


def around(point: Point | Floats) -> list[Spot]:
    return [(point, direction) for direction in _COMPASS]


def beside(
    start: Point | Floats, end: Point | Floats, side: int = 1, at: Sequence[float] = (0.55, 0.7, 0.4, 0.85)
) -> list[Spot]:
    """Spots along a segment. Side 1 is on the left, looking from start to end; the other side comes after."""
    x, y = float(start[0]), float(start[1])
    across, down = float(end[0]) - x, float(end[1]) - y
    normal = (down, -across) if across or down else (0.0, -1.0)
    return [
        ((x + t * across, y + t * down), (sign * normal[0], sign * normal[1]))
        for sign in (side, -side)
        for t in at
    ]


def stand_off(direction: Point, gap: float, half_width: float, half_height: float) -> Point:
    """From a spot to the middle of its label, whose nearest corner or edge is `gap` away."""
    length = math.hypot(*direction) or 1
    across, down = direction[0] / length, direction[1] / length
    return (
        across * gap + half_width * max(-1, min(1, 3 * across)),
        down * gap + half_height * max(-1, min(1, 3 * down)),
    )


class _Obstacles:
    """Places that words should not cover, sorted from left to right."""

    def __init__(self, groups: Sequence[tuple[Floats, float]]) -> None:
        xy = np.concatenate([np.empty((0, 2)), *(places for places, _ in groups)])
        order = xy[:, 0].argsort()
        self._x, self._y = xy[order, 0].tolist(), xy[order, 1]
        self._costs = np.repeat([cost for _, cost in groups], [len(places) for places, _ in groups] or 0)[
            order
        ]

    def under(self, left: float, top: float, right: float, bottom: float) -> float:
        """The cost of covering this box."""
        part = slice(bisect(self._x, left - _CLEARANCE), bisect(self._x, right + _CLEARANCE))
        return float(self._costs[part] @ (abs(self._y[part] - (top + bottom) / 2) < (bottom - top) / 2 + 8))


class Sketch:
    def __init__(self, view: DrawContext, area: Rect | None = None, clip: Rect | None = None) -> None:
        """Placed labels and notes stay in `area`; marks from `add` are cut off at `clip`."""
        self.view = view
        self.area = area or view.rect.inset(MARGIN / 2)
        self.handles: list[Handle] = []
        self._clip = clip
        self._under: list[Mark] = []
        self._marks: list[tuple[float, Mark]] = []
        self._over: list[Mark] = []
        self._boxes: list[Rect] = []
        self._obstacles: list[tuple[Floats, float]] = []
        self._wanted: list[tuple[Label, Sequence[Spot], float, bool]] = []
        self._notes: list[tuple[str, Role]] = []
        self._subjects: list[Rect] = []
        self._names: list[tuple[Label, Sequence[Spot], float]] = []
        self._if_names_missing = ""

    def under(self, *marks: Mark) -> None:
        """Unclipped, below everything: backdrops."""
        self._under += marks

    def add(self, *marks: Mark, depth: float = 0) -> None:
        """Greater depths are drawn later, on top."""
        self._marks += [(depth, mark) for mark in marks]

    def over(self, *marks: Mark) -> None:
        """Unclipped, above the rest."""
        self._over += marks

    def write(self, label: Label, room: float | None = None) -> float:
        """A label at a fixed place, made smaller if it is wider than `room`. Returns its width."""
        box = self._box(label)
        if room is not None and box.width > room:
            label = replace(label, size=size_to_fit(label.text, room, label.size, self.view.measure))
            box = self._box(label)
        self._boxes.append(box)
        self._over.append(label)
        return box.width

    def readout(self, row: int, text: str, role: Role = "ink", opacity: float = 1.0) -> None:
        """A line of the heading. `below_heading` is the area left under it."""
        label = Label((MARGIN, readout_y(row)), text, role, opacity=opacity)
        self.write(label, self.view.width - 2 * MARGIN)

    def label(
        self,
        text: str,
        spots: Sequence[Spot],
        role: Role = "ink",
        *,
        gap: float = 14,
        size: float = LABEL_SIZE,
        backed: bool = False,
        opacity: float = 1.0,
        optional: bool = False,
    ) -> None:
        """A label at the clearest of the spots, the earlier preferred; earlier labels choose first.

        An optional label is left out rather than laid over another.
        """
        if opacity > 0 and spots:
            size = size_to_fit(text, self.area.width - 16, size, self.view.measure)
            label = Label((0, 0), text, role, size, backed=backed, opacity=opacity)
            self._wanted.append((label, spots, gap, optional))

    def names(
        self,
        names: Sequence[tuple[str, Sequence[Spot], float]],
        role: Role,
        size: float,
        if_missing: str,
        complete: bool,
    ) -> None:
        """Labels as (text, spots, gap) that take what room is left. A note says `if_missing` if any is."""
        self._names = [
            (Label((0, 0), text, role, size, backed=True), spots, gap) for text, spots, gap in names if spots
        ]
        if complete and len(self._names) == len(names):
            self._if_names_missing = if_missing
        else:
            self.note(if_missing, "muted")

    def note(self, text: str, role: Role = "ink") -> None:
        """A sentence at the foot of the area, or in a corner if that is clearer."""
        self._notes.append((text, role))

    def keep_notes_off(self, subject: Rect) -> None:
        self._subjects.append(subject)

    def avoid_points(self, xy: Floats, cost: float = STROKE) -> None:
        self._obstacles.append((xy[:: 1 + len(xy) // _MOST_OBSTACLES], cost))

    def avoid_discs(self, xy: Floats, sizes: Floats) -> None:
        """Of a few points that are drawn large, the rims too."""
        if len(xy) <= _MOST_DISCS:
            self.avoid_points((xy[:, None] + (sizes[:, None, None] / 2 - 6) * _RIM).reshape(-1, 2), DATUM / 3)

    def avoid_segments(self, ends: Floats) -> None:
        self.avoid_points((ends[:, :1] + _ALONG * (ends[:, 1:] - ends[:, :1])).reshape(-1, 2))

    def picture(
        self,
        description: str = "",
        navigator: Navigator | None = None,
        add: Callable[[Scene, Point], Scene] | None = None,
    ) -> Picture:
        obstacles = _Obstacles(self._obstacles)
        boxes, over = len(self._boxes), len(self._over)
        if not self._write_words(obstacles) and self._if_names_missing:
            del self._boxes[boxes:], self._over[over:]
            self.note(self._if_names_missing, "muted")
            self._write_words(obstacles)
        body = Group(tuple(mark for _, mark in sorted(self._marks, key=lambda item: item[0])), self._clip)
        sentence = unstyled(" ".join([description, *(text for text, _ in self._notes)]).strip())
        return Picture((*self._under, body, *self._over), tuple(self.handles), navigator, add, sentence)

    def _write_words(self, obstacles: _Obstacles) -> bool:
        """Returns whether every name found room."""
        self._write_notes(obstacles)
        for wanted in self._wanted:
            self._place(*wanted, obstacles)
        placed = [self._place(*name, True, obstacles) for name in self._names]
        return all(placed)

    def _write_notes(self, obstacles: _Obstacles) -> None:
        if not self._notes:
            return
        best: tuple[float, list[Label]] = math.inf, []
        for rank, place in enumerate(_NOTE_PLACES):
            # A note that hops about is worse than one that crosses a line.
            cost = (rank > 0) * DATUM / 2 + rank
            if cost >= best[0]:
                break
            labels = self._notes_at(*place)
            for box in map(self._box, labels):
                cost += obstacles.under(*box) + _overlap(self._boxes + self._subjects, *box) / 20
            best = min(best, (cost, labels), key=lambda each: each[0])
        for label in best[1]:
            self.write(label, self.area.width - 2 * _CLEARANCE)

    def _notes_at(self, share: float, align: float, at_head: bool) -> list[Label]:
        """In smaller type if they would take much of the height."""
        area, measure = self.area.inset(_CLEARANCE), self.view.measure
        for size in (LABEL_SIZE, NOTE_SIZE):
            pitch, width = size * _NOTE_PITCH, share * area.width
            lines = [
                (line, role) for text, role in self._notes for line in wrap_evenly(text, width, size, measure)
            ]
            if pitch * len(lines) <= 0.27 * area.height:
                break
        x, top = area.left + align * area.width, area.top if at_head else area.bottom - pitch * len(lines)
        return [
            Label((x, top + (index + 0.5) * pitch), line, role, size, align, backed=True)
            for index, (line, role) in enumerate(lines)
        ]

    def _box(self, label: Label) -> Rect:
        width, above, below = self.view.measure(label.text, label.size)
        left, y = label.at[0] - label.align * width, label.at[1]
        return Rect(left, y - above, left + width, y + below)

    def _place(
        self, label: Label, spots: Sequence[Spot], gap: float, optional: bool, obstacles: _Obstacles
    ) -> bool:
        width, above, below = self.view.measure(label.text, label.size)
        half_width, half_height = width / 2 + 5, (above + below) / 2
        area = self.area
        best: tuple[float, float, float, float] | None = None
        for rank, ((x, y), direction) in enumerate(spots):
            if best and best[0] <= rank * 0.3:
                break
            across, down = stand_off(direction, gap, half_width, half_height)
            x, y = float(x) + across, float(y) + down
            inside_x = min(max(x, area.left + half_width), area.right - half_width)
            inside_y = min(max(y, area.top + half_height), area.bottom - half_height)
            left, top = inside_x - half_width, inside_y - half_height
            overlap = _overlap(self._boxes, left, top, left + 2 * half_width, top + 2 * half_height)
            cost = (
                rank * 0.3 + (abs(x - inside_x) + abs(y - inside_y)) / 12 + (1000 + overlap if overlap else 0)
            )
            if best and cost >= best[0]:
                continue
            cost += obstacles.under(left, top, left + 2 * half_width, top + 2 * half_height)
            if best is None or cost < best[0]:
                best = cost, overlap, inside_x, inside_y
        if best and math.isfinite(best[0]) and not (optional and best[1]):
            at = best[2] - width / 2, best[3] + (above - below) / 2
            self.write(Label(at, label.text, label.role, label.size, 0, label.backed, True, label.opacity))
            return True
        return False


def _overlap(boxes: Sequence[Rect], left: float, top: float, right: float, bottom: float) -> float:
    """The area that a box shares with these."""
    area = 0.0
    for box in boxes:
        if top < box[3] and box[1] < bottom and left < box[2] and box[0] < right:
            area += (min(right, box[2]) - max(left, box[0])) * (min(bottom, box[3]) - max(top, box[1]))
    return area


def readout_y(row: int) -> float:
    return MARGIN + (row + 0.4) * ROW


def below_heading(view: DrawContext, rows: int) -> Rect:
    """The panel, less its margins and so many rows of readouts."""
    return Rect(MARGIN / 2, MARGIN + rows * ROW + (6 if rows else 0), view.width - MARGIN, view.height - 10)
