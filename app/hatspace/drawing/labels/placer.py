"""The label placer: gives each label the clearest place, inside the area and off all other words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.notes import NoteSearch
from hatspace.drawing.labels.obstacles import (
    CLEARANCE,
    DATUM,
    STROKE,
    Discs,
    Edges,
    Obstacles,
    merged,
)
from hatspace.drawing.labels.search import Search
from hatspace.drawing.labels.spots import Spot
from hatspace.drawing.marks import LABEL_SIZE, Label, Mark, Role, Segments
from hatspace.drawing.text.markup import Measure, size_to_fit
from hatspace.maths.arrays import Floats

_MOST_OBSTACLES = 300
_POINT_RADIUS = 11.0
_SMALLEST_TYPE = 14
_NO_OBSTACLES = Obstacles([], [])


class _Request(NamedTuple):
    """A label that waits for its place."""

    label: Label
    spots: Sequence[Spot]
    gap: float
    optional: bool
    leader: bool
    in_hand: bool = False
    is_name: bool = False
    only_if_plain: bool = False


class LabelPlacer:
    """Collects labels, notes and obstacles, and places them all at the end, inside `area`."""

    def __init__(self, measure: Measure, area: Rect) -> None:
        self.measure, self.area = measure, area
        self.notes_area: Rect | None = None
        """Where the notes go, if not in `area`."""
        self._over: list[Mark] = []
        self._boxes: list[Rect] = []
        self._leader_marks: list[Mark] = []
        self._leaders: list[Edges] = []
        self._segments: list[Floats] = []
        self._discs: list[Discs] = []
        self._wanted: list[_Request] = []
        self._in_hand: list[_Request] = []
        self._notes: list[tuple[str, Role]] = []
        self._note_lines: list[Label] = []
        self._subjects: list[Rect] = []
        self._names: list[_Request] = []
        self._if_names_missing, self._lacks_names = "", False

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
        leader: bool | None = None,
        in_hand: bool = False,
        only_if_plain: bool = False,
    ) -> None:
        """Asks for a label at the clearest of the spots, the earlier preferred.

        Earlier labels choose first. With `leader`, which is the default unless the label is optional, it
        stands further off on a leader line if words or points are in the way at every spot. Where other
        words leave it no room, an optional label is left out, and any other takes the nearest clear place.
        An optional label with no leader is also left out rather than hide a point.
        One that follows the pointer is `in_hand`: it chooses last, so as not to chase the others about.
        Without `leader`, such a label gives way only to words and edges.
        An optional label that is `only_if_plain` is left out unless it is clear which point it names.
        """
        if opacity > 0 and spots:
            label = Label((0, 0), text, role, self._fitting(text, size), backed=backed, opacity=opacity)
            leader = not optional if leader is None else leader
            (self._in_hand if in_hand else self._wanted).append(
                _Request(label, spots, gap, optional, leader, in_hand, only_if_plain=only_if_plain)
            )

    def names(
        self,
        names: Sequence[tuple[str, Sequence[Spot], float]],
        role: Role,
        size: float,
        if_missing: str,
        complete: bool,
        leader: bool = False,
    ) -> None:
        """Asks for labels, as (text, spots, gap), of which all but the first take what room others leave.

        The description says `if_missing` if any finds no clear place, or if they are not `complete`.
        """
        self._names = [
            _Request(
                Label((0, 0), text, role, self._fitting(text, size), backed=True),
                spots,
                gap,
                True,
                leader,
                is_name=True,
            )
            for text, spots, gap in names
            if spots
        ]
        self._if_names_missing, self._lacks_names = if_missing, not complete or len(self._names) < len(names)
        self._wanted += self._names[:1]
        del self._names[:1]

    def note(self, text: str, role: Role = "ink") -> None:
        """Adds a sentence at the foot of the area, or in a corner if that is clearer."""
        self._notes.append((text, role))
        self._note_lines = []

    def settle_notes(self) -> list[Rect]:
        """Chooses the notes' place by what is known so far, so that marks can keep off it: a box a line."""
        self._note_lines = self._best_note_lines(self._obstacles())
        return [self._box(line) for line in self._note_lines]

    def keep_notes_off(self, subject: Rect) -> None:
        """Makes it costly for notes, but not for labels, to cover this rectangle."""
        self._subjects.append(subject)

    def avoid_points(self, xy: Floats, cost: float = STROKE) -> None:
        """Makes it costly to cover these places, or a sample if they are many. From `DATUM` up, as discs."""
        self._discs.append((xy[:: 1 + len(xy) // _MOST_OBSTACLES], _POINT_RADIUS * (cost >= DATUM), cost))

    def avoid_discs(self, xy: Floats, sizes: Floats | float, cost: float = DATUM) -> None:
        """Keeps labels off points of these diameters."""
        self._discs.append((xy, sizes / 2, cost))

    def avoid_segments(self, ends: Floats) -> None:
        """Makes it costly to cover these (K, 2, 2) segments."""
        self._segments.append(ends)

    def _obstacles(self) -> Obstacles:
        discs = [each if len(each[0]) <= _MOST_OBSTACLES else merged(each, self.area) for each in self._discs]
        return Obstacles(discs, self._segments)

    def _place_all(self) -> None:
        if not (self._wanted or self._in_hand or self._notes):
            return
        self._lacks_names |= not self._write_words(self._obstacles())

    def _write_words(self, obstacles: Obstacles) -> bool:
        """Places the notes, labels and names, and returns whether every name found room."""
        self._write_notes(obstacles)
        found = []
        for request in (*self._wanted, *self._in_hand, *self._names):
            found.append(self._place(request, obstacles) or not request.is_name)
        return all(found)

    def _write_notes(self, obstacles: Obstacles) -> None:
        if not self._notes:
            return
        for label in self._note_lines or self._best_note_lines(obstacles):
            self.write(label, (self.notes_area or self.area).width - 2 * CLEARANCE)

    def _best_note_lines(self, obstacles: Obstacles) -> list[Label]:
        area = (self.notes_area or self.area).inset(CLEARANCE)
        search = NoteSearch(area, self._boxes, self._subjects, obstacles, self.measure, self._box)
        return search.best(self._notes)

    def _fitting(self, text: str, size: float) -> float:
        return size_to_fit(text, self.area.width - 20, size, self.measure)

    def _box(self, label: Label) -> Rect:
        width, above, below = self.measure(label.text, label.size)
        left, y = label.at[0] - label.align * width, label.at[1]
        return Rect(left, y - above, left + width, y + below)

    def _place(self, request: _Request, obstacles: Obstacles) -> bool:
        """Writes a label at its cheapest place, and returns whether it was written."""
        label, spots, gap, optional, leader, in_hand, is_name, only_if_plain = request
        if in_hand and not leader:
            obstacles = _NO_OBSTACLES
        width, above, below = self.measure(label.text, label.size)
        search = Search(
            self.area, self._boxes, self._leaders, obstacles, width / 2 + 5, (above + below) / 2, in_hand
        )
        place = search.plain(spots, gap) if only_if_plain else search.best(spots, gap, leader)
        if place is None and not optional and np.isfinite(spots[0][0]).all():
            place = search.anywhere(spots)
            if place is None and label.size > _SMALLEST_TYPE:
                smaller = replace(label, size=int(0.8 * label.size))
                return self._place(request._replace(label=smaller), obstacles)
        is_aside = is_name or (optional and not leader)
        if place is None or (is_aside and place.points_cost >= DATUM):
            return False
        if ends := place.leader:
            self._leader_marks.append(Segments(np.reshape(ends, (1, 2, 2)), label.role, 2.2, label.opacity))
            self._leaders.append(ends)
        at = place.centre[0] - width / 2, place.centre[1] + (above - below) / 2
        self.write(Label(at, label.text, label.role, label.size, 0, label.backed, True, label.opacity))
        return True
