"""The log and the standard score of a column, and the way back."""

from dataclasses import replace

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG, STANDARD, Transform
from hatspace.lesson.edits import choose_instead, set_cells, transform_column
from hatspace.lesson.table import Column, Table
from hatspace.maths.arrays import Floats


def take_log(data: Data, column: int) -> Data:
    """An excluded point that has no log is left out until the log is taken back."""
    name, ids = data.table.columns[column].name, data.points().ids
    values = data.values(column)
    if len(bad := ids[values[ids] <= 0]):
        first = f"{values[bad[0]]:g} in row {data.table.file_row(int(bad[0]))}".replace("-", "−")
        more = f" and {len(bad) - 1:,} more" if len(bad) > 1 else ""
        raise InputError(
            f"a log needs values above 0, but {name} has {first}{more}; shift it, or exclude such points"
        )
    return transform_column(data, column, Transform(LOG), lambda v: np.log(np.where(v > 0, v, np.nan)))


def standard_score(data: Data, column: int) -> tuple[float, float]:
    """The mean and the standard deviation (with N − 1) of the fitted points."""
    values = data.values(column)[data.points().ids]
    if len(values) < 2 or values.min() == values.max():
        name = data.table.columns[column].name
        raise InputError(f"{name} cannot be standardised: that takes at least two different values")
    size = float(np.ptp(values))  # The squares of tiny values would underflow.
    return float(values.mean()), size * float(np.std((values - values[0]) / size, ddof=1))


def standardise(data: Data, column: int) -> Data:
    mean, spread = standard_score(data, column)
    if not data.table.rows:
        # The way back is read from the table's own cells, so points that were all added become its rows.
        columns = tuple(
            Column(each.name, data.values(k), time=each.time, derivation=each.derivation)
            for k, each in enumerate(data.table.columns)
        )
        data = replace(data, table=Table(columns), edits=())
    return transform_column(data, column, Transform(STANDARD), lambda values: (values - mean) / spread)


def source_of(data: Data, column: int, kind: str) -> int | None:
    """The column that this one is the LOG or the STANDARD score of, if it is one."""
    columns, made = data.table.columns, data.table.columns[column].lineage
    if not made.transforms or made.transforms[-1].kind != kind:
        return None
    earlier = (k for k in reversed(range(column)) if columns[k].numeric)
    return next((k for k in earlier if columns[k].lineage.then(made.transforms[-1]) == made), None)


def take_back(data: Data, column: int, kind: str) -> Data:
    """Chooses the source again. Points that were moved or added meanwhile keep their new places."""
    source = source_of(data, column, kind)
    if source is None:
        return data
    restored = choose_instead(data, column, source)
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
    known = np.flatnonzero(np.isfinite(made.values + source[: len(made.values)]))
    if not len(known) or not np.ptp(made.values[known]):
        raise InputError(f"the moved points cannot be taken back from {made.name}; Undo still goes back")
    low, high = known[made.values[known].argmin()], known[made.values[known].argmax()]
    spread = (source[high] - source[low]) / (made.values[high] - made.values[low])
    return source[low] + spread * (scores - made.values[low])
