"""A table of live numbers, whose columns hold still and are left out where there is no room."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Role, Segments
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import Measure, size_to_fit

_LEAST_GAP, _MOST_GAP = 0.6, 4.0
"""Between columns, in ems."""
_MOST_SQUEEZED = 1.25


class TableColumn(NamedTuple):
    """A column's title and cells, as markup."""

    title: str
    cells: Sequence[str]
    usual: str = ""
    """A cell of digits that sets the column's width, so that it keeps its width while numbers change."""
    spare: int = 0
    """Columns are left out from the highest of these down. One with 0 always stays."""
    align: float = 1.0


def _width(column: TableColumn, size: float, measure: Measure) -> float:
    """The width of the title and the usual cell, or of a cell that is too wide to be squeezed into that."""
    if not column.usual:
        return max(measure(text, size).width for text in (column.title, *column.cells))
    usual = max(measure(column.title, size).width, measure(column.usual, size).width)
    longest = max(column.cells, key=len, default="")
    if len(longest) <= len(column.usual):
        return usual
    widest = measure(longest, size).width
    return widest if widest > _MOST_SQUEEZED * usual else usual


class NumberTable:
    """The columns that fit a width in one size of type. Their `spans` count from the table's left edge."""

    def __init__(self, columns: Sequence[TableColumn], width: float, size: float, measure: Measure) -> None:
        sized = [(each, _width(each, size, measure)) for each in columns]

        def needed() -> float:
            return sum(own for _, own in sized) + _LEAST_GAP * size * (len(sized) - 1)

        self.left_out = 0
        """The lowest `spare` of a column that found no room; 0 if all did."""
        while needed() > width and (last := max(each.spare for each, _ in sized)):
            sized, self.left_out = [pair for pair in sized if pair[0].spare != last], last
        shrink = min(1.0, width / needed())
        self.size = size if shrink == 1 else int(size * shrink)
        self.columns, widths = [each for each, _ in sized], [own * shrink for _, own in sized]
        gap = min(_MOST_GAP * size, (width - sum(widths)) / max(1, len(widths) - 1))
        lefts = accumulate((own + gap for own in widths), initial=0.0)
        self.spans = [(left, left + own) for left, own in zip(lefts, widths, strict=False)]
        self.width = self.spans[-1][1]

    def write(self, sketch: Sketch, rect: Rect, pitch: float, roles: Sequence[Role]) -> list[float]:
        """Writes the titles over a rule, and a row for each role. Returns the heights of the rows."""
        heights = [rect.top + (row + 0.5) * pitch for row in range(len(roles) + 1)]
        rule = rect.top + pitch - 1
        sketch.under(Segments(np.array([[(rect.left, rule), (rect.left + self.width, rule)]]), "muted", 2))
        for column, (left, right) in zip(self.columns, self.spans, strict=True):
            x = rect.left + left + column.align * (right - left)
            rows = zip(heights, (column.title, *column.cells), ("muted", *roles), strict=False)
            room = right - left + _LEAST_GAP * self.size / 2
            for y, text, role in rows:
                size = self.size
                if 0 < len(column.usual) < len(text):
                    size = size_to_fit(text, room, size, sketch.measure)
                if text:
                    sketch.over(Label((x, y), text, role, size, column.align))
        return heights[1:]
