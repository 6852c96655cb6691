"""Changes to a whole column: its log, its standard score, a shift and a scale, and the way back."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LINEAR, LOG, STANDARD, Transform
from hatspace.lesson.edits import set_cells
from hatspace.lesson.table import MAX_MAGNITUDE, Column, Table
from hatspace.maths.arrays import Floats, Ints


def _require_numbers(data: Data, column: int) -> None:
    if data.is_text(column):
        raise InputError(f"{data.table.columns[column].name} holds text, and this takes numbers")


def take_log(data: Data, column: int) -> Data:
    """The data with the natural log of a chosen column in its place.

    An excluded point that has no log is left out until the log is taken back.
    """
    _require_numbers(data, column)
    name, ids = data.table.columns[column].name, data.points().ids
    values = data.values(column)
    if len(bad := ids[values[ids] <= 0]):
        first = f"{values[bad[0]]:g} in row {data.table.file_row(int(bad[0]))}".replace("-", "−")
        more = f" and {len(bad) - 1:,} more" if len(bad) > 1 else ""
        raise InputError(
            f"a log needs values above 0, but {name} has {first}{more}; shift it, or exclude such points"
        )
    return _transformed(data, column, Transform(LOG), lambda v: np.log(np.where(v > 0, v, np.nan)))


def with_logs(data: Data, columns: Iterable[int]) -> Data:
    """The data with the log of each of these columns in its place. Each must be y or an x."""
    wanted = list(dict.fromkeys(columns))
    for column in wanted:
        if column not in (*data.x_columns, data.y_column):
            name = data.table.columns[column].name
            raise InputError(f"a log can be taken of y or of an x, but {name} is not chosen as either")
    return reduce(take_log, wanted, data)


def standard_score(data: Data, column: int) -> tuple[float, float]:
    """The mean and the standard deviation (with N − 1) of the fitted points."""
    _require_numbers(data, column)
    values = data.values(column)[data.points().ids]
    if len(values) < 2 or values.min() == values.max():
        name = data.table.columns[column].name
        raise InputError(f"{name} cannot be standardised: that takes at least two different values")
    size = float(np.ptp(values))  # The squares of tiny values would underflow.
    return float(values.mean()), size * float(np.std((values - values[0]) / size, ddof=1))


def standardise(data: Data, column: int) -> Data:
    """The data with the standard score of a chosen column in its place."""
    mean, spread = standard_score(data, column)
    if not data.table.rows:
        # The way back is read from the table's own cells, so points that were all added become its rows.
        columns = tuple(
            Column(each.name, data.values(k), time=each.time, derivation=each.derivation, levels=each.levels)
            for k, each in enumerate(data.table.columns)
        )
        data = replace(data, table=Table(columns), edits=())
    return _transformed(data, column, Transform(STANDARD), lambda values: (values - mean) / spread)


def source_of(data: Data, column: int, kind: str) -> int | None:
    """The column that this one is the LOG or the STANDARD score of, if it is one."""
    columns, made = data.table.columns, data.table.columns[column].lineage
    if not made.transforms or made.transforms[-1].kind != kind:
        return None
    earlier = (k for k in reversed(range(column)) if columns[k].numeric)
    return next((k for k in earlier if columns[k].lineage.then(made.transforms[-1]) == made), None)


def before_logs(data: Data) -> Data:
    """The data with the source of each chosen log in its place, as that was when the log was taken."""
    for column in (*data.x_columns, data.y_column):
        if (source := source_of(data, column, LOG)) is not None:
            data = _choose_instead(data, column, source)
    return data


def without_log(data: Data) -> Ints:
    """The ids of the excluded points that lack a value only because they have no log."""
    if not data.excluded and data.weight_column is None:
        return np.empty(0, np.intp)
    return np.intersect1d(data.dropped(), before_logs(data).excluded_points().ids)


def take_back(data: Data, column: int, kind: str) -> Data:
    """The data with the source of a log or a standard score chosen again.

    Points that were moved or added meanwhile keep their new places.
    """
    source = source_of(data, column, kind)
    if source is None:
        return data
    restored = _choose_instead(data, column, source)
    edited = [(row, value) for row, index, value in data.edits if index == column]
    if not edited:
        return restored
    changed, old = np.array([value for _, value in edited]), data.values(source)
    with np.errstate(over="ignore"):
        values = np.exp(changed) if kind == LOG else _unstandardised(changed, data.table.columns[column], old)
    for (row, _), value in zip(edited, values.tolist(), strict=True):
        if not np.isclose(value, old[row], rtol=1e-13, atol=0):
            restored = set_cells(restored, row, {source: value})
    return restored


def _unstandardised(scores: Floats, made: Column, source: Floats) -> Floats:
    """The scores in the units of `source`, by the line from the column `made` back to it."""
    known = np.flatnonzero(np.isfinite(made.values + source[: len(made.values)]))
    if not len(known) or not np.ptp(made.values[known]):
        raise InputError(f"the moved points cannot be taken back from {made.name}; Undo still goes back")
    low, high = known[made.values[known].argmin()], known[made.values[known].argmax()]
    spread = (source[high] - source[low]) / (made.values[high] - made.values[low])
    return source[low] + spread * (scores - made.values[low])


def _transformed(data: Data, column: int, transform: Transform, change: Callable[[Floats], Floats]) -> Data:
    """Puts a new column, made from a chosen one, in its place. The old column stays in the table."""
    source = data.table.columns[column]
    name = transform.name_for(source.name)
    with np.errstate(all="ignore"):
        values = change(data.values(column))
    if (np.abs(values) > MAX_MAGNITUDE).any():
        raise InputError(f"{name} would have values larger than {MAX_MAGNITUDE:g}")
    table, rows = data.table, data.table.rows
    for index, known in enumerate(table.columns):
        if (
            known.derivation
            and known.name == name
            and np.array_equal(known.values, values[:rows], equal_nan=True)
        ):
            return _in_place_of(data, column, index, values[rows:])
    made = Column(name, values[:rows], derivation=source.lineage.then(transform))
    table = replace(table, columns=(*table.columns, made))
    return _in_place_of(replace(data, table=table), column, len(table.columns) - 1, values[rows:])


def _in_place_of(data: Data, column: int, index: int, added_values: Floats) -> Data:
    """The data with column `index` chosen for `column`, and with these values in its added rows."""
    added = enumerate(added_values.tolist(), data.table.rows)
    edits = [(row, index, value) for row, value in added if np.isfinite(value)]
    edits += [cell for cell in data.edits if cell[1] != index]
    return replace(_choose_instead(data, column, index), edits=tuple(sorted(edits)))


def _choose_instead(data: Data, column: int, other: int) -> Data:
    return replace(
        data,
        x_columns=tuple(other if each == column else each for each in data.x_columns),
        y_column=other if data.y_column == column else data.y_column,
    )


def shift_and_scale(data: Data, column: int, scale: float, shift: float) -> Data:
    """The data with scale·value + shift in place of a chosen column."""
    _require_numbers(data, column)
    name = data.table.columns[column].name
    if scale == 0:
        raise InputError(f"a factor of 0 would leave nothing of {name}")
    if (scale, shift) == (1, 0):
        return data
    # Equations print these two, with the digits that the name has.
    transform = Transform(LINEAR, float(f"{scale:.12g}"), float(f"{shift:.12g}"))
    return _transformed(data, column, transform, lambda values: scale * values + shift)
