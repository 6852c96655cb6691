"""The place of a figure's notes: a block at its foot or head, or else wherever it hides no point."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.obstacles import DATUM, Obstacles, shared_area
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Label, Role
from hatspace.drawing.text.markup import Measure, wrap_evenly

_PITCH = 1.28
_SIZES = (LABEL_SIZE, 0.27), (NOTE_SIZE, 0.5), (TICK_SIZE, 0.6), (24, 0.7), (20, 0.9), (16, 1.0), (12, 1.0)
"""Sizes of type, each with the greatest share of the height that the notes may take in it."""
_PLACES = [
    *((1.0, align, at_head) for at_head in (False, True) for align in (0.5, 1.0, 0.0)),
    *((0.66, align, at_head) for at_head in (False, True) for align in (1.0, 0.0)),
]
"""(Share of the width, alignment, at the head), the earlier preferred."""
_OVERLAP, _HIDING = 1e6, 300.0
"""The costs of each unit of area that is shared with other words, and of hiding any point at all."""
_CROWD = 100 * DATUM
_SHAPES = (1.0, LABEL_SIZE), (0.66, LABEL_SIZE), (0.4, LABEL_SIZE), (1.0, TICK_SIZE)
"""(Share of the width, largest type) of notes away from the usual places, the earlier preferred."""
_SLIDES = np.linspace(0, 1, 13)
_MOST_TRIED = 6

Notes = Sequence[tuple[str, Role]]


def note_lines(
    notes: Notes,
    area: Rect,
    measure: Measure,
    share: float = 1.0,
    align: float = 0.5,
    at_head: bool = False,
    largest: float = LABEL_SIZE,
) -> list[Label]:
    """The notes as lines in a share of the width, in smaller type if they would be too tall."""
    width = share * area.width
    for size, most in (each for each in _SIZES if each[0] <= largest):
        pitch = size * _PITCH
        lines = [(line, role) for text, role in notes for line in wrap_evenly(text, width, size, measure)]
        if pitch * len(lines) <= most * area.height:
            break
    if share < 1 and size < NOTE_SIZE:
        return []  # A corner is not worth smaller type.
    x, top = area.left + align * area.width, area.top if at_head else area.bottom - pitch * len(lines)
    return [
        Label((x, top + (index + 0.5) * pitch), line, role, size, align, backed=True)
        for index, (line, role) in enumerate(lines)
    ]


class _Block(NamedTuple):
    """The lines of the notes in one place, with their cost and that of the points which they hide."""

    cost: float
    hidden: float
    lines: list[Label]


@dataclass(slots=True)
class NoteSearch:
    """The places for the notes, among the words that are written so far."""

    area: Rect
    words: Sequence[Rect]
    subjects: Sequence[Rect]
    """What the notes had better not cover."""
    obstacles: Obstacles
    measure: Measure
    box: Callable[[Label], Rect]

    def best(self, notes: Notes) -> list[Label]:
        """The notes as lines, in their cheapest place."""
        best = _Block(math.inf, 0.0, [])
        for rank, place in enumerate(_PLACES):
            if _rank_cost(rank) >= best.cost:
                break
            if not (lines := note_lines(notes, self.area, self.measure, *place)):
                break
            best = self._cheaper(best, lines, _rank_cost(rank))
        # In a crowd that leaves no gap anywhere, a finer search would only cost time.
        if 0 < best.hidden < _CROWD:
            for cost, lines in self._elsewhere(notes):
                if cost < best.cost:
                    best = self._cheaper(best, lines, cost)
        return best.lines

    def _cheaper(self, best: _Block, lines: list[Label], cost: float) -> _Block:
        hidden = 0.0
        for box in map(self.box, lines):
            points, strokes = self.obstacles.under(box)
            hidden += points
            cost += strokes + shared_area(self.subjects, *box) / 20 + _OVERLAP * shared_area(self.words, *box)
        cost += 0.3 * hidden + _HIDING * (hidden > 0)
        return _Block(cost, hidden, lines) if cost < best.cost else best

    def _elsewhere(self, notes: Notes) -> Iterator[tuple[float, list[Label]]]:
        """A few places that are off all points and words, those near the foot or the head first."""
        for shape, (share, largest) in enumerate(_SHAPES):
            if not (lines := note_lines(notes, self.area, self.measure, share, largest=largest)):
                continue
            boxes = np.array([self.box(line) for line in lines])
            low, high = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
            shares = np.stack(np.meshgrid(_SLIDES[::3], _SLIDES), axis=-1).reshape(-1, 2)
            middle, half = (low + high) / 2, (high - low) / 2
            centres = self.area[:2] + half + shares * (np.subtract(self.area[2:], self.area[:2]) - 2 * half)
            inward = 0.5 - abs(shares - 0.5)
            costs = _rank_cost(len(_PLACES)) + inward @ (20, 100) + 8 * shape
            free = self.obstacles.hidden_by(centres, *half) == 0
            for word in self.words:
                free &= ((centres + half <= word[:2]) | (centres - half >= word[2:])).any(axis=1)
            for index in np.flatnonzero(free)[costs[free].argsort(kind="stable")[:_MOST_TRIED]]:
                moved = [tuple((line.at + centres[index] - middle).tolist()) for line in lines]
                yield costs[index], [replace(line, at=at) for line, at in zip(lines, moved, strict=True)]


def _rank_cost(rank: int) -> float:
    """The cost of a usual place. It is high for all but the first, so that the notes seldom move."""
    return (rank > 0) * 15 + rank
