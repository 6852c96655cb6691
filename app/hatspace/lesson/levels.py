"""Columns as categories and as weights: their coding, and the checks that they can serve."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.spellings import Level, levels_of, spelling_notes
from hatspace.lesson.table import MAX_LEVELS, Column, Table
from hatspace.maths.arrays import Floats

_EQUAL = "weights set by hand"
_MOST_LEVELS_PER_ROW = 0.75
_MOST_SPELLINGS = 5 * MAX_LEVELS
_WEIGHTS = 1e-30, 1e30
_WEIGHT_RATIO = 1e20
"""Beyond it, rounding in the heaviest rows would reach the digits that the lightest ones decide."""


def has_too_many_levels(levels: int, rows: int) -> bool:
    """Whether the levels are past the limit, or so many that they name the rows more than group them."""
    return levels > min(MAX_LEVELS, max(2, _MOST_LEVELS_PER_ROW * rows)) or levels == rows > 1


def too_many_levels(levels: int, rows: int) -> str:
    """The end of a sentence about such a column."""
    limit = f"the limit is {MAX_LEVELS}" if levels > MAX_LEVELS else "levels must be shared by several rows"
    return f"has {levels:,} levels in {rows:,} rows, which is too many: {limit}"


def coded(
    column: Column, is_missing: Callable[[str], bool] = lambda text: not text.strip()
) -> tuple[Column, tuple[str, ...]]:
    """A text column with its levels in sorted order, and the number of each row's level as its values.

    With it come notes on levels that are spelt in several ways.
    """
    texts: Sequence[str] = list(column.texts or ())
    counts = Counter(texts)
    # Judging each text of a column of names would be slow, and could not save it.
    if len(counts) > _MOST_SPELLINGS:
        levels, notes = [Level([text], text) for text in sorted(counts)], tuple[str, ...]()
    else:
        levels = levels_of(Counter({text: n for text, n in counts.items() if not is_missing(text)}))
        notes = spelling_notes(column.name, levels)
    numbers = {text: k for k, level in enumerate(levels) for text in level.spellings}
    values = np.array([numbers.get(text, np.nan) for text in texts], float)
    return replace(column, values=values, levels=tuple(level.name for level in levels)), notes


def count_levels(values: Floats) -> tuple[int, int]:
    """The number of different values, and of the rows that have one."""
    known = values[~np.isnan(values)]
    return len(np.unique(known)), len(known)


def check_group_and_weights(data: Data) -> None:
    """Raises InputError unless the group and the weights can serve."""
    columns = data.table.columns
    if (group := data.group_column) is not None:
        if group in (*data.x_columns, data.y_column):
            role = "y" if group == data.y_column else "x"
            raise InputError(f"{columns[group].name} cannot be both {role} and the group")
        if has_too_many_levels(*(counts := count_levels(data.values(group)))):
            raise InputError(f"the group {columns[group].name} {too_many_levels(*counts)}")
    if data.weight_column is None:
        return
    if columns[data.weight_column].time:
        raise InputError(f"{columns[data.weight_column].name} holds dates, which cannot be weights")
    name, left_out = columns[data.weight_column].name, data.excluded_points()
    weights, unfitted = data.points().weights, left_out.weights
    assert weights is not None
    assert unfitted is not None
    if len(negative := np.flatnonzero(unfitted < 0)):
        row = data.table.file_row(int(left_out.ids[negative[0]]))
        raise InputError(
            f"a weight is a precision and cannot be negative, "
            f"but {name} has {unfitted[negative[0]]:g} in row {row}"
        )
    if not len(weights):
        if len(unfitted) and not unfitted.any():
            raise InputError(f"every weight in {name} is 0, which leaves nothing to fit")
    elif weights.max() > min(_WEIGHTS[1], _WEIGHT_RATIO * weights.min()) or weights.min() < _WEIGHTS[0]:
        raise InputError(
            f"the weights in {name} run from {weights.min():g} to {weights.max():g}; they must lie from "
            f"{_WEIGHTS[0]:g} to {_WEIGHTS[1]:g}, and within a factor of {_WEIGHT_RATIO:g} of each other"
        )


def is_equal_weights(data: Data, column: int | None) -> bool:
    """Whether this is the column that `with_equal_weights` makes."""
    return column is not None and data.table.columns[column].description == _EQUAL


def with_equal_weights(data: Data) -> Data:
    """The data weighted by a column of ones, to be adjusted; by the earlier one, if the table has one."""
    columns = data.table.columns
    index = next((k for k in range(len(columns)) if is_equal_weights(data, k)), len(columns))
    if index == len(columns):
        data = replace(data, table=_with_ones(data.table))
    return replace(data, weight_column=index)


@lru_cache(maxsize=1)
def _with_ones(table: Table) -> Table:
    taken = {column.name for column in table.columns}
    name = next(name for k in count(1) if (name := "w" if k == 1 else f"w ({k})") not in taken)
    return replace(table, columns=(*table.columns, Column(name, np.ones(table.rows), description=_EQUAL)))


def weightless(data: Data) -> list[int]:
    """The ids of the points that are not fitted because their weight is not above 0."""
    if data.weight_column is None:
        return []
    rows = data.excluded_points()
    assert rows.weights is not None
    return rows.ids[rows.weights <= 0].tolist()
