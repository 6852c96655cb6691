"""The kind of each cell in a table's first rows, and so its width and its columns of numbers."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.cells.labels import label_of
from hatspace.tables.cells.lines import filled_width, is_blank, is_comment
from hatspace.tables.options import ReadOptions
from hatspace.tables.source import Row, RowSource


@dataclass(frozen=True)
class CellGrid:
    """The first rows of a table, with the kind of each cell."""

    source: RowSource
    kinds: dict[int, list[CellKind]]
    """The kinds of the cells, by index, in each row that is neither blank nor a comment."""
    body: list[int]
    """The rows that have values and the usual length."""
    numeric: frozenset[int]
    """The columns that hold mostly numbers or dates."""

    @property
    def rows(self) -> list[Row]:
        return self.source.head

    @property
    def length(self) -> int:
        """The usual number of cells in a row, empty ones at its end included."""
        return len(self.rows[self.body[0]])

    @cached_property
    def width(self) -> int:
        return max(filled_width(self.rows[index]) for index in self.body)

    @cached_property
    def first_clean(self) -> int:
        """The first row that has nothing but values in the columns of numbers."""
        enough = min(2, len(self.numeric))
        clean = (
            i
            for i in self.body
            if self.count(i, CellKind.VALUE) >= enough and not self.count(i, CellKind.TEXT)
        )
        return next(clean, self.body[0])

    def count(self, index: int, kind: CellKind) -> int:
        """How many of the row's cells in columns of numbers are of this kind."""
        return sum(found is kind and column in self.numeric for column, found in enumerate(self.kinds[index]))

    def above(self, index: int) -> list[int]:
        """The rows with content above this one, the nearest first."""
        return [other for other in self.kinds if other < index][::-1]

    def first_cells(self) -> list[str]:
        """The first cell of each row of data, less an empty corner above them."""
        cells = [self.rows[index][0].strip() for index in self.body if index >= self.first_clean]
        return cells[1:] if len(cells) > 1 and not cells[0] else cells


def grid_of(source: RowSource, options: ReadOptions) -> CellGrid | None:
    """The grid of the first rows, or None if they hold no column of numbers."""
    rows = source.head
    kinds = {
        index: [CellKind.MISSING if options.is_missing(cell) else kind_of(cell) for cell in row]
        for index, row in enumerate(rows)
        if row and index >= (options.header or 0) and not is_blank(row) and not is_comment(row)
    }
    valued = [index for index in kinds if CellKind.VALUE in kinds[index]]
    if not valued:
        return None
    # A sentence with a number in it counts for less towards the usual length than a row of numbers.
    # Of lengths that are equally common, the last seen wins: titles come first.
    votes: Counter[int] = Counter()
    for index in reversed(valued):
        votes[len(rows[index])] += 1 if source.spaced and is_mostly_text(kinds[index]) else 4
    length = votes.most_common(1)[0][0]
    body = [index for index in valued if len(rows[index]) == length]
    plain = [index for index in body if not label_of(rows[index][0])] or body
    counts = [Counter(column) for column in zip(*(kinds[index] for index in plain), strict=True)]
    numeric = frozenset(
        c for c, count in enumerate(counts) if count[CellKind.VALUE] >= max(count[CellKind.TEXT], 1)
    )
    if not numeric:
        return None
    filled = [any(rows[index][column].strip() for index in body) for column in range(length)]
    return CellGrid(source, kinds, body, _left_of_gap(numeric, filled))


def is_mostly_text(kinds: list[CellKind]) -> bool:
    return kinds.count(CellKind.TEXT) > kinds.count(CellKind.VALUE)


def _left_of_gap(numeric: frozenset[int], filled: list[bool]) -> frozenset[int]:
    """The columns of numbers left of the first empty column. Beyond it are side calculations."""
    second = sorted(numeric)[:2][-1]
    gap = next((column for column in range(second, len(filled)) if not filled[column]), len(filled))
    return frozenset(column for column in numeric if column < gap)
