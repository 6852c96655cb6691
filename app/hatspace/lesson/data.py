"""The points of a scene: a shared table, the chosen columns and the lecturer's edits."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hatspace.lesson.table import Column, Table
from hatspace.maths.arrays import Flags, Floats, Ints

Cell = tuple[int, int, float]
"""Row id, column index, value."""


@dataclass(frozen=True, eq=False)
class Rows:
    """The complete rows of the chosen columns as arrays, in the order of their ids."""

    ids: Ints
    predictors: Floats
    """Shape (N, p). A text predictor has the numbers of its levels, which are no measurements."""
    y: Floats
    groups: Floats | None = None
    weights: Floats | None = None

    @property
    def x(self) -> Floats:
        return self.predictors[:, 0]

    def __len__(self) -> int:
        return len(self.ids)

    def index(self, row: int) -> int | None:
        """Where the row with this id stands in the arrays, if it is here."""
        position = int(np.searchsorted(self.ids, row))
        return position if position < len(self.ids) and self.ids[position] == row else None

    def part(self, chosen: Ints | Flags) -> "Rows":
        """Some of the rows, by their places or by a flag for each."""
        groups, weights = (None if each is None else each[chosen] for each in (self.groups, self.weights))
        return Rows(self.ids[chosen], self.predictors[chosen], self.y[chosen], groups, weights)


@dataclass(frozen=True)
class Data:
    """The points of a scene: a shared table, a choice of its columns, and edits on top of it."""

    table: Table
    x_columns: tuple[int, ...] = (0,)
    y_column: int = 1
    label_column: int | None = None
    edits: tuple[Cell, ...] = ()
    """Cells that differ from the table. An id past the table's end is an added row."""
    removed: frozenset[int] = frozenset()
    excluded: frozenset[int] = frozenset()
    """Rows that are still drawn, but are not fitted."""
    group_column: int | None = None
    """Text or numbers; each value is a group."""
    weight_column: int | None = None
    """Precisions. A row whose weight is not above 0 counts as excluded."""

    @property
    def model_columns(self) -> tuple[int, ...]:
        """The x columns, y, and the group and the weights if there are any."""
        others = (each for each in (self.group_column, self.weight_column) if each is not None)
        return (*self.x_columns, self.y_column, *others)

    def is_text(self, column: int) -> bool:
        return bool(self.table.columns[column].levels)

    def levels(self, column: int, values: Floats) -> dict[float, str]:
        """Each of these values of a column once, in rising order, with its name."""
        return {value: self.level_name(column, value) for value in np.unique(values).tolist()}

    def level_name(self, column: int, value: float) -> str:
        names = self.table.columns[column].levels
        return names[int(value)] if names else f"{value + 0.0:.15g}"

    @property
    def x_names(self) -> tuple[str, ...]:
        return tuple(self.table.columns[column].name for column in self.x_columns)

    @property
    def y_name(self) -> str:
        return self.table.columns[self.y_column].name

    @cached_property
    def next_id(self) -> int:
        """The id that the next added row gets."""
        return max(self.table.rows, max((row + 1 for row, _, _ in self.edits), default=0))

    def has_columns_of(self, other: "Data") -> bool:
        """Whether both have the same columns as x and y, and so the same units and row ids."""
        mine, theirs = (
            [each.table.columns[index] for index in (*each.x_columns, each.y_column)]
            for each in (self, other)
        )
        return mine == theirs

    def unedited(self) -> "Data":
        """The data with only the table's own points that are still here.

        No drag changes those, and a saved lesson holds them.
        """
        removed = frozenset(row for row in self.removed if row < self.table.rows)
        return Data(self.table, self.x_columns, self.y_column, removed=removed)

    def existing(self, rows: Iterable[int]) -> tuple[int, ...]:
        """Those of these row ids that are here and have not been removed."""
        return tuple(row for row in rows if row < self.next_id and row not in self.removed)

    def values(self, column: int) -> Floats:
        """A column with its edits, indexed by row id."""
        values = self.table.columns[column].values
        if not self.edits:
            return values
        values = np.concatenate([values, np.full(self.next_id - len(values), self._unset(column))])
        for row, edited, value in self.edits:
            if edited == column:
                values[row] = value
        return values

    def value(self, row: int, column: int) -> float:
        """One cell, with its edit if it has one."""
        if (edited := self._edited_cells.get((row, column))) is not None:
            return edited
        return float(self.table.columns[column].values[row]) if row < self.table.rows else self._unset(column)

    def _unset(self, column: int) -> float:
        """What an added row holds in a column that it has no edit for."""
        return 1.0 if column == self.weight_column else np.nan

    @cached_property
    def _edited_cells(self) -> dict[tuple[int, int], float]:
        return {(row, column): value for row, column, value in self.edits}

    def label(self, row: int) -> str:
        """What the label column calls this row; empty if there is none."""
        if self.label_column is None or row >= self.table.rows:
            return ""
        column = self.table.columns[self.label_column]
        if column.texts is not None:
            return column.texts[row]
        if np.isnan(value := column.values[row]):
            return ""
        return column.levels[int(value)] if column.levels else f"{value:.12g}"

    # The arrays below are not kept on the value: an undo history would hold a copy for every drag.
    def points(self) -> Rows:
        """The rows that are fitted."""
        columns, complete = self._chosen()
        complete[list(self.removed | self.excluded)] = False
        if self.weight_column is not None:
            complete &= columns[-1] > 0
        return self._rows(columns, np.flatnonzero(complete))

    def excluded_points(self) -> Rows:
        """The rows that are drawn but not fitted."""
        columns, complete = self._chosen()
        ids = np.array(sorted(self.excluded - self.removed), dtype=np.intp)
        if self.weight_column is not None:
            ids = np.union1d(ids, np.setdiff1d(np.flatnonzero(columns[-1] <= 0), list(self.removed)))
        return self._rows(columns, ids[complete[ids]])

    def dropped(self) -> Ints:
        """The ids of rows left out for a missing value in a chosen column."""
        _, complete = self._chosen()
        complete[list(self.removed)] = True
        return np.flatnonzero(~complete)

    def _chosen(self) -> tuple[list[Floats], Flags]:
        columns = [self.values(column) for column in self.model_columns]
        complete = np.isfinite(columns[0])
        for values in columns[1:]:
            complete &= np.isfinite(values)
        return columns, complete

    def _rows(self, columns: list[Floats], ids: Ints) -> Rows:
        if len(ids) < len(columns[0]):
            columns = [values[ids] for values in columns]
        count = len(self.x_columns)
        return Rows(
            ids,
            columns[0][:, None] if count == 1 else np.array(columns[:count]).T,
            columns[count],
            None if self.group_column is None else columns[count + 1],
            None if self.weight_column is None else columns[-1],
        )


def from_points(x: ArrayLike, y: ArrayLike, x_name: str = "x", y_name: str = "y") -> Data:
    """The data of a new table with these two columns."""
    columns = Column(x_name, np.array(x, dtype=float)), Column(y_name, np.array(y, dtype=float))
    return Data(Table(columns))
