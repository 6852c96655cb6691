"""The label placer: gives each label the clearest of its spots."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hatspace.drawing.geometry import CIRCLE, Rect
from hatspace.drawing.labels.notes import note_layouts
from hatspace.drawing.labels.obstacles import CLEARANCE, DATUM, STROKE, Obstacles, shared_area
from hatspace.drawing.labels.spots import Spot, stand_off
from hatspace.drawing.marks import LABEL_SIZE, Label, Mark, Role
from hatspace.drawing.text.markup import Measure, size_to_fit
from hatspace.maths.arrays import Floats

_MOST_OBSTACLES, _MOST_DISCS = 300, 30
_RIM = CIRCLE[:-1:9]
_ALONG = np.linspace(0, 1, 24)[:, None]


class LabelPlacer:
    """Collects labels, notes and obstacles, and places them all at the end, inside `area`."""

    def __init__(self, measure: Measure, area: Rect) -> None:
        self.measure, self.area = measure, area
        self._over: list[Mark] = []
        self._boxes: list[Rect] = []
        self._obstacles: list[tuple[Floats, float]] = []
        self._wanted: list[tuple[Label, Sequence[Spot], float, bool]] = []
        self._notes: list[tuple[str, Role]] = []
        self._subjects: list[Rect] = []
        self._names: list[tuple[Label, Sequence[Spot], float]] = []
        self._if_names_missing = ""

    def write(self, label: Label, room: float | None = None) -> float:
        """Writes a label at a fixed place, smaller if it is wider than `room`. Returns its width."""
        box = self._box(label)
        if room is not None and box.width > room:
            label = replace(label, size=size_to_fit(label.text, room, label.size, self.measure))
            box = self._box(label)
        self._boxes.append(box)
        self._over.append(label)
        return box.width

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
        """Asks for a label at the clearest of the spots, the earlier preferred.

        Earlier labels choose first. An optional one is left out rather than laid over another.
        """
        if opacity > 0 and spots:
            size = size_to_fit(text, self.area.width - 16, size, self.measure)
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
        """Asks for labels, as (text, spots, gap), that take what room all others leave.

        A note says `if_missing` if any finds none, or if they are not `complete`.
        """
        self._names = [
            (Label((0, 0), text, role, size, backed=True), spots, gap) for text, spots, gap in names if spots
        ]
        if complete and len(self._names) == len(names):
            self._if_names_missing = if_missing
        else:
            self.note(if_missing, "muted")

    def note(self, text: str, role: Role = "ink") -> None:
        """Adds a sentence at the foot of the area, or in a corner if that is clearer."""
        self._notes.append((text, role))

    def keep_notes_off(self, subject: Rect) -> None:
        """Makes it costly for notes, but not for labels, to cover this rectangle."""
        self._subjects.append(subject)

    def avoid_points(self, xy: Floats, cost: float = STROKE) -> None:
        """Makes it costly to cover these points, or a sample of them if they are many."""
        self._obstacles.append((xy[:: 1 + len(xy) // _MOST_OBSTACLES], cost))

    def avoid_discs(self, xy: Floats, sizes: Floats) -> None:
        """Makes it costly to cover the rims of large points, if they are few."""
        if len(xy) <= _MOST_DISCS:
            self.avoid_points((xy[:, None] + (sizes[:, None, None] / 2 - 6) * _RIM).reshape(-1, 2), DATUM / 3)

    def avoid_segments(self, ends: Floats) -> None:
        self.avoid_points((ends[:, :1] + _ALONG * (ends[:, 1:] - ends[:, :1])).reshape(-1, 2))

    def _place_all(self) -> None:
        """Places everything; and again, with one more note, if some name found no room."""
        obstacles = Obstacles(self._obstacles)
        boxes, over = len(self._boxes), len(self._over)
        if not self._write_words(obstacles) and self._if_names_missing:
            del self._boxes[boxes:], self._over[over:]
            self.note(self._if_names_missing, "muted")
            self._write_words(obstacles)

    def _write_words(self, obstacles: Obstacles) -> bool:
        """Places the notes, labels and names, and returns whether every name found room."""
        self._write_notes(obstacles)
        for wanted in self._wanted:
            self._place(*wanted, obstacles)
        placed = [self._place(*name, True, obstacles) for name in self._names]
        return all(placed)

    def _write_notes(self, obstacles: Obstacles) -> None:
        if not self._notes:
            return
        best: tuple[float, list[Label]] = math.inf, []
        for rank, labels in enumerate(note_layouts(self._notes, self.area.inset(CLEARANCE), self.measure)):
            cost = _note_cost(rank)
            for box in map(self._box, labels):
                cost += obstacles.under(*box) + shared_area(self._boxes + self._subjects, *box) / 20
            best = min(best, (cost, labels), key=lambda each: each[0])
            if _note_cost(rank + 1) >= best[0]:
                break
        for label in best[1]:
            self.write(label, self.area.width - 2 * CLEARANCE)

    def _box(self, label: Label) -> Rect:
        width, above, below = self.measure(label.text, label.size)
        left, y = label.at[0] - label.align * width, label.at[1]
        return Rect(left, y - above, left + width, y + below)

    def _place(
        self, label: Label, spots: Sequence[Spot], gap: float, optional: bool, obstacles: Obstacles
    ) -> bool:
        """Writes a label at its cheapest spot, and returns whether it was written."""
        width, above, below = self.measure(label.text, label.size)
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
            overlap = shared_area(self._boxes, left, top, left + 2 * half_width, top + 2 * half_height)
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


def _note_cost(rank: int) -> float:
    """The cost of a place for the notes. It is high for all but the first, so that they seldom move."""
    return (rank > 0) * DATUM / 2 + rank
