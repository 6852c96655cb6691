"""Lists, arrays and pandas columns as the data of a scene."""

import math
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.table import MAX_MAGNITUDE, MAX_ROWS, Column, Table
from hatspace.maths.arrays import Floats


def data_from(x: Any, y: Any) -> Data:
    """A copy of x (one column or several) and y. None, NaN, NA and masked cells are missing values."""
    xs, ys = _columns(x, "x"), _columns(y, "y")
    if len(ys) != 1:
        raise InputError(f"y must be one column, not {len(ys)}")
    if len(xs[0].values) != len(ys[0].values):
        raise InputError(f"x has {len(xs[0].values):,} rows, but y has {len(ys[0].values):,}")
    if hasattr(x, "iloc") and hasattr(y, "iloc") and not x.index.equals(y.index):
        raise InputError("x and y have different indexes; align them, or pair them by place with .to_numpy()")
    return Data(Table((*xs, *ys)), x_columns=tuple(range(len(xs))), y_column=len(xs))


def _columns(source: Any, role: str) -> list[Column]:
    try:
        cells = np.asanyarray(source)
    except ValueError:
        raise InputError(f"The rows of {role} have different lengths") from None
    if cells.dtype.kind in "US":  # One word in a list turns its numbers into text too.
        cells = np.asarray(source, dtype=object)
    if cells.ndim == 1:
        cells = cells[:, None]
    if cells.ndim != 2 or not cells.shape[1]:
        raise InputError(f"{role} must be a list, an array or a table of numbers, with one row to a point")
    if len(cells) > MAX_ROWS:
        raise InputError(f"{role} has {len(cells):,} rows; the limit is {MAX_ROWS:,}")
    count = cells.shape[1]
    given = list(getattr(source, "columns", [getattr(source, "name", None)] * count))
    defaults = [role] if count == 1 else [f"{role}{k + 1}" for k in range(count)]
    names = [name if isinstance(name, str) else other for name, other in zip(given, defaults, strict=True)]
    return [Column(name, _numbers(column, name)) for name, column in zip(names, cells.T, strict=True)]


def _numbers(cells: NDArray[Any], name: str) -> Floats:
    plain = np.asarray(cells)
    if cells.dtype.kind in "biuf":
        values = plain.astype(float)
    elif cells.dtype.kind == "M":
        values = decimal_years(plain)
    elif cells.dtype.kind == "O":
        values = np.array([_number(cell, name, row) for row, cell in enumerate(plain)], dtype=float)
    else:
        raise InputError(f"{name} holds {cells.dtype} values, not real numbers")
    values[np.ma.getmask(cells)] = np.nan
    too_large = np.flatnonzero(np.abs(values) > MAX_MAGNITUDE)
    if len(too_large):
        row = too_large[0]
        raise InputError(f"{name}[{row}] is {values[row]:g}; numbers must lie within ±{MAX_MAGNITUDE:g}")
    return values


def _number(cell: Any, name: str, row: int) -> float:
    # pandas' missing values are known by name, since pandas need not be installed.
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return math.nan
    if isinstance(cell, date):
        return float(decimal_years(np.array([cell.strftime("%Y-%m-%dT%H:%M:%S.%f")], dtype="M8[us]"))[0])
    if isinstance(cell, str | bytes | complex) or not hasattr(cell, "__float__"):
        raise InputError(f"{name}[{row}] is {cell!r:.40}, not a number")
    try:
        return float(cell)
    except OverflowError:
        return math.inf


def decimal_years(moments: NDArray[np.datetime64]) -> Floats:
    years = moments.astype("M8[Y]")
    start, end = years.astype("M8[us]"), (years + np.timedelta64(1, "Y")).astype("M8[us]")
    return 1970 + years.astype(float) + (moments.astype("M8[us]") - start) / (end - start)
