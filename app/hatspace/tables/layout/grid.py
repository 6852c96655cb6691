"""The kind of each cell in a table's first rows, and so its width and its columns of numbers."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from hatspace.tables.cells.kinds import Kind, kind_of
from hatspace.tables.cells.labels import label_of
from hatspace.tables.cells.lines import filled_width, is_blank, is_comment
from hatspace.tables.options import ReadOptions
from hatspace.tables.source import Row, Source


@dataclass(frozen=True)
class Grid:
    source: Source
    kinds: dict[int, list[Kind]]
    """By index, of the rows that are neither blank nor comments."""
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
    def sure(self) -> int:
        """The first row that has nothing but values in the columns of numbers."""
        enough = min(2, len(self.numeric))
        clean = (i for i in self.body if self.count(i, Kind.VALUE) >= enough and not self.count(i, Kind.TEXT))
        return next(clean, self.body[0])

    def count(self, index: int, kind: Kind) -> int:
        """How many of the row's cells in columns of numbers are of this kind."""
        return sum(found is kind and column in self.numeric for column, found in enumerate(self.kinds[index]))

    def above(self, index: int) -> list[int]:
        """The nearest first."""
        return [other for other in self.kinds if other < index][::-1]

    def first_cells(self) -> list[str]:
        """Of the rows of data. An empty one in the first row may be a corner above them."""
        cells = [self.rows[index][0].strip() for index in self.body if index >= self.sure]
        return cells[1:] if len(cells) > 1 and not cells[0] else cells


def grid_of(source: Source, options: ReadOptions) -> Grid | None:
    """None if the rows hold no column of numbers."""
    rows = source.head
    kinds = {
        index: [Kind.MISSING if options.is_missing(cell) else kind_of(cell) for cell in row]
        for index, row in enumerate(rows)
        if row and index >= (options.header or 0) and not is_blank(row) and not is_comment(row)
    }
    valued = [index for index in kinds if Kind.VALUE in kinds[index]]
    if not valued:
        return None
    # A sentence with a number in it has less say in the usual length than a row of numbers.
    # Of lengths that are equally common, the last seen wins: titles come first.
    votes: Counter[int] = Counter()
    for index in reversed(valued):
        votes[len(rows[index])] += 1 if source.spaced and is_wordy(kinds[index]) else 4
    length = votes.most_common(1)[0][0]
    body = [index for index in valued if len(rows[index]) == length]
    plain = [index for index in body if not label_of(rows[index][0])] or body
    counts = [Counter(column) for column in zip(*(kinds[index] for index in plain), strict=True)]
    numeric = frozenset(c for c, count in enumerate(counts) if count[Kind.VALUE] >= max(count[Kind.TEXT], 1))
    if not numeric:
        return None
    filled = [any(rows[index][column].strip() for index in body) for column in range(length)]
    return Grid(source, kinds, body, _left_of_gap(numeric, filled))


def is_wordy(kinds: list[Kind]) -> bool:
    return kinds.count(Kind.TEXT) > kinds.count(Kind.VALUE)


def _left_of_gap(numeric: frozenset[int], filled: list[bool]) -> frozenset[int]:
    """Workings to the right of an empty column say nothing about where the table starts and ends."""
    second = sorted(numeric)[:2][-1]
    gap = next((column for column in range(second, len(filled)) if not filled[column]), len(filled))
    return frozenset(column for column in numeric if column < gap)
