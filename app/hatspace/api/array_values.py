"""The cells of one column of a list, an array or a pandas object, as floats.

pandas' types are known by their names and attributes, since pandas need not be installed.
"""

import math
from datetime import date, datetime, timedelta
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatspace.errors import InputError
from hatspace.lesson.dates import decimal_years
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.maths.arrays import Floats

# A count of microseconds overflows soon after.
_FURTHEST_YEAR = 200_000
_MISSING_TYPES = frozenset(("NoneType", "NAType", "NaTType", "MaskedConstant"))


class ValueKind(Enum):
    """What a column holds, in the words of a message."""

    NUMBERS = "numbers"
    DATES = "dates without a time zone"
    ZONED = "dates with a time zone"
    TEXT = "text"


class ColumnValues(NamedTuple):
    """The cells of one column as numbers, with what they were."""

    floats: Floats
    """A copy, with NaN where a cell is missing. Dates are decimal years, in UTC if they have a zone."""
    kind: ValueKind
    span: float = 0.0
    """The seconds from the first date to the last."""


def is_categorical(cells: Any) -> bool:
    return getattr(getattr(cells, "dtype", None), "name", "") == "category"


def read_texts(cells: Any, flags_too: bool) -> list[str] | None:
    """A column of strings, or with `flags_too` of True and False, with "" for a missing cell; else None."""
    if getattr(getattr(cells, "dtype", None), "kind", "O") not in "OUT" + "b" * flags_too:
        return None
    kinds = (str, bool, np.bool_) if flags_too else str
    texts = []
    for cell in cells:
        if isinstance(cell, kinds):
            texts.append(str(cell))
        elif type(cell).__name__ in _MISSING_TYPES or (isinstance(cell, float) and math.isnan(cell)):
            texts.append("")
        else:
            return None
    return texts if any(texts) else None


def read_values(cells: Any, name: str) -> ColumnValues:
    """A column's cells as floats.

    None, NaN, NA, NaT and masked cells are missing. Any other cell must be a real number or a date.
    """
    with np.errstate(over="ignore"):
        values = _read_list(cells, name) if isinstance(cells, list) else _read_array(cells, name)
    too_large = np.flatnonzero(np.abs(values.floats) > MAX_MAGNITUDE)
    if len(too_large):
        row = too_large[0]
        raise InputError(
            f"{name}[{row}] is {values.floats[row]:g}; numbers must lie within ±{MAX_MAGNITUDE:g}"
        )
    return values


def _read_array(cells: Any, name: str) -> ColumnValues:
    dtype = cells.dtype
    if not isinstance(dtype, np.dtype):
        if getattr(dtype, "tz", None) is not None:
            return _read_dates(cells.to_numpy(f"M8[{dtype.unit}]"), ValueKind.ZONED, name)
        if dtype.kind in "biuf":
            return ColumnValues(np.array(cells.to_numpy(float, na_value=np.nan)), ValueKind.NUMBERS)
        return _read_list(list(cells), name)
    plain, masked = np.asarray(cells), cells.mask if isinstance(cells, np.ma.MaskedArray) else False
    if dtype.kind in "biuf":
        return ColumnValues(np.where(masked, np.nan, plain.astype(float)), ValueKind.NUMBERS)
    if dtype.kind == "M":
        moments = plain.copy()
        moments[masked] = "NaT"
        return _read_dates(moments, ValueKind.DATES, name)
    return _read_list(list(cells) if dtype.kind == "m" else cells.tolist(), name)


def _read_dates(moments: NDArray[np.datetime64], kind: ValueKind, name: str) -> ColumnValues:
    known = moments[~np.isnat(moments)]
    if not len(known):
        return ColumnValues(np.full(len(moments), np.nan), kind)
    first, last = (_microseconds(moment, name) for moment in (known.min(), known.max()))
    span = (float(last.astype(np.int64)) - float(first.astype(np.int64))) / 1e6
    # Dates that differ by less than a microsecond still differ.
    span = max(span, 1e-9) if known.min() < known.max() else 0.0
    return ColumnValues(decimal_years(moments.astype("M8[us]")), kind, span)


def _microseconds(moment: np.datetime64, name: str) -> np.datetime64:
    coarse = np.can_cast(moment.dtype, "M8[us]")
    if coarse and abs(int(moment.astype("M8[Y]").astype(np.int64))) > _FURTHEST_YEAR:
        raise InputError(f"{name} holds the date {moment}; years must lie within ±{_FURTHEST_YEAR:,}")
    return moment.astype("M8[us]")


def _read_list(cells: list[Any], name: str) -> ColumnValues:
    if set(map(type, cells)) <= {float, np.float64, type(None)}:
        return ColumnValues(np.array(cells, dtype=float), ValueKind.NUMBERS)
    values: list[Any] = [None] * len(cells)
    first_rows: dict[ValueKind, int] = {}
    for row, cell in enumerate(cells):
        if found := _read_cell(cell, name, row):
            values[row], kind = found
            first_rows.setdefault(kind, row)
    if len(first_rows) > 1:
        mixed = " and ".join(f"{kind.value} ({name}[{row}])" for kind, row in first_rows.items())
        raise InputError(f"{name} mixes {mixed}")
    kind = next(iter(first_rows), ValueKind.NUMBERS)
    if kind is ValueKind.NUMBERS:
        return ColumnValues(np.array(values, dtype=float), kind)
    return _read_dates(np.array(values, dtype="M8[us]"), kind, name)


def _read_cell(cell: Any, name: str, row: int) -> tuple[float | np.datetime64, ValueKind] | None:
    """One cell's value and kind; None if it is missing."""
    if isinstance(cell, np.ndarray) and not cell.ndim:
        cell = cell[()]
    if type(cell).__name__ in _MISSING_TYPES:
        return None
    if type(cell).__name__ == "Period":
        cell = cell.start_time
    if isinstance(cell, np.datetime64):
        return None if np.isnat(cell) else (_microseconds(cell, name), ValueKind.DATES)
    if isinstance(cell, date):
        return _read_date(cell)
    number = _read_number(cell, f"{name}[{row}]")
    return None if math.isnan(number) else (number, ValueKind.NUMBERS)


def _read_date(cell: date) -> tuple[np.datetime64, ValueKind]:
    offset = cell.utcoffset() if isinstance(cell, datetime) else None
    kind = ValueKind.DATES if offset is None else ValueKind.ZONED
    if hasattr(cell, "to_datetime64"):  # pandas' Timestamp, which is held in UTC.
        return cell.to_datetime64().astype("M8[us]"), kind
    clock = cell.replace(tzinfo=None) if isinstance(cell, datetime) else cell
    return np.datetime64(clock, "us") - np.timedelta64(offset or timedelta()), kind


def _read_number(cell: Any, place: str) -> float:
    if isinstance(cell, timedelta | np.timedelta64):
        raise InputError(f"{place} is a duration; divide by its unit first, such as np.timedelta64(1, 'h')")
    if isinstance(cell, complex | np.complexfloating):
        raise InputError(f"{place} is {cell}; complex values are not real numbers")
    if not isinstance(cell, str | bytes | np.ndarray) and hasattr(cell, "__float__"):
        try:
            return float(cell)
        except OverflowError:
            return math.inf
        except (TypeError, ValueError):
            pass
    raise InputError(f"{place} is {' '.join(repr(cell).split()):.40}, not a number")
