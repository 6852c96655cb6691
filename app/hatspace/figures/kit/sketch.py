"""A picture in the making: collects marks, and keeps labels off each other and inside the panel."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from hatspace.figures.kit.geometry import Point, Rect
from hatspace.figures.kit.marks import LABEL_SIZE, NOTE_SIZE, Group, Label, Mark, Role
from hatspace.figures.kit.picture import Handle, Navigator, Picture, View
from hatspace.figures.kit.text import size_to_fit, unstyled, wrap
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

MARGIN = 24
ROW = 48
"""The height of a line of readouts."""

_MOST_OBSTACLES = 300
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


class Sketch:
    def __init__(self, view: View, area: Rect | None = None, clip: Rect | None = None) -> None:
        """Placed labels and notes stay in `area`; marks from `add` are cut off at `clip`."""
        self.view = view
        self.area = area or view.rect.inset(MARGIN / 2)
        self.handles: list[Handle] = []
        self._clip = clip
        self._under: list[Mark] = []
        self._marks: list[tuple[float, Mark]] = []
        self._over: list[Mark] = []
        self._boxes: list[Rect] = []
        self._obstacles: list[Floats] = []
        self._wanted: list[tuple[Label, Sequence[Spot], float, bool]] = []
        self._notes: list[tuple[str, Role]] = []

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
        if room is not None:
            size = size_to_fit(label.text, room, label.size, self.view.measure)
            label = label if size == label.size else replace(label, size=size)
        width, above, below = self.view.measure(label.text, label.size)
        left, y = label.at[0] - label.align * width, label.at[1]
        self._boxes.append(Rect(left, y - above, left + width, y + below))
        self._over.append(label)
        return width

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

    def note(self, text: str, role: Role = "ink") -> None:
        """A sentence at the foot of the area, or at its head if that is clearer."""
        self._notes.append((text, role))

    def avoid_points(self, xy: Floats) -> None:
        self._obstacles.append(xy[:: 1 + len(xy) // _MOST_OBSTACLES])

    def avoid_segments(self, ends: Floats) -> None:
        self.avoid_points((ends[:, :1] + _ALONG * (ends[:, 1:] - ends[:, :1])).reshape(-1, 2))

    def picture(
        self,
        description: str = "",
        navigator: Navigator | None = None,
        add: Callable[[Scene, Point], Scene] | None = None,
    ) -> Picture:
        obstacles = np.concatenate([np.empty((0, 2)), *self._obstacles])
        obstacles = obstacles[obstacles[:, 0].argsort()].T.copy()
        self._write_notes(obstacles)
        for wanted in self._wanted:
            self._place(*wanted, obstacles)
        body = Group(tuple(mark for _, mark in sorted(self._marks, key=lambda item: item[0])), self._clip)
        sentence = unstyled(" ".join([description, *(text for text, _ in self._notes)]).strip())
        return Picture((*self._under, body, *self._over), tuple(self.handles), navigator, add, sentence)

    def _write_notes(self, obstacles: Floats) -> None:
        area, measure = self.area.inset(14), self.view.measure
        lines = [
            (line, role) for text, role in self._notes for line in wrap(text, area.width, NOTE_SIZE, measure)
        ]
        if not lines:
            return
        pitch = NOTE_SIZE * 1.32
        height = pitch * len(lines)
        # Only a plot is crowded enough to be worth the jump.
        hidden_at_foot = np.count_nonzero(obstacles[1] > area.bottom - height)
        at_head = self._clip and hidden_at_foot > 2 * np.count_nonzero(obstacles[1] < area.top + height) + 6
        top = area.top if at_head else area.bottom - height
        for index, (line, role) in enumerate(lines):
            at = area.centre[0], top + (index + 0.5) * pitch
            self.write(Label(at, line, role, NOTE_SIZE, 0.5, backed=True), area.width)

    def _place(
        self, label: Label, spots: Sequence[Spot], gap: float, optional: bool, obstacles: Floats
    ) -> None:
        width, above, below = self.view.measure(label.text, label.size)
        half_width, half_height = width / 2 + 5, (above + below) / 2
        area = self.area
        best: tuple[float, float, float, float] | None = None
        for rank, ((x, y), (across, down)) in enumerate(spots):
            if best and best[0] <= rank * 0.3:
                break
            length = math.hypot(across, down) or 1
            across, down = across / length, down / length
            # The box touches the standing-off point with the corner or the edge that faces it.
            x = float(x) + across * gap + half_width * max(-1, min(1, 3 * across))
            y = float(y) + down * gap + half_height * max(-1, min(1, 3 * down))
            inside_x = min(max(x, area.left + half_width), area.right - half_width)
            inside_y = min(max(y, area.top + half_height), area.bottom - half_height)
            left, top = inside_x - half_width, inside_y - half_height
            overlap = self._overlap(left, top, left + 2 * half_width, top + 2 * half_height)
            cost = (
                rank * 0.3 + (abs(x - inside_x) + abs(y - inside_y)) / 12 + (1000 + overlap if overlap else 0)
            )
            if best and cost >= best[0]:
                continue
            first, last = obstacles[0].searchsorted((left - 8, left + 2 * half_width + 8))
            cost += 2 * np.count_nonzero(abs(obstacles[1, first:last] - inside_y) < half_height + 8)
            if best is None or cost < best[0]:
                best = cost, overlap, inside_x, inside_y
        if best and math.isfinite(best[0]) and not (optional and best[1]):
            at = best[2] - width / 2, best[3] + (above - below) / 2
            self.write(replace(label, at=at))

    def _overlap(self, left: float, top: float, right: float, bottom: float) -> float:
        """The area that a box shares with the labels so far."""
        area = 0.0
        for box in self._boxes:
            if top < box[3] and box[1] < bottom and left < box[2] and box[0] < right:
                area += (min(right, box[2]) - max(left, box[0])) * (min(bottom, box[3]) - max(top, box[1]))
        return area


def readout_y(row: int) -> float:
    return MARGIN + (row + 0.4) * ROW


def below_heading(view: View, rows: int) -> Rect:
    """The panel, less its margins and so many rows of readouts."""
    return Rect(MARGIN / 2, MARGIN + rows * ROW + (6 if rows else 0), view.width - MARGIN, view.height - 10)
