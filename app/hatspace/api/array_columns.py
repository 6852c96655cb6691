"""Splits a list, an array or a pandas object into columns, each with its own type and mask."""

from collections import deque
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from hatspace.errors import InputError


class GivenColumn(NamedTuple):
    """One column of the caller's data, before its cells are read."""

    label: Hashable
    """What the caller's table calls it; None if nothing."""
    cells: Any
    """A list, a one-dimensional array or a pandas column."""


def split_columns(source: Any, role: str) -> list[GivenColumn]:
    """The columns of `source`, which messages call `role`.

    Nothing is made into one array on the way, since numpy would cast all the cells to a common type.
    """
    columns = _split(source, role)
    if not columns:
        raise InputError(f"{role} must be a list, an array or a table of numbers, with one row to a point")
    if len({len(column.cells) for column in columns}) > 1:
        raise InputError(f"The columns of {role} have different lengths")
    return columns


def has_labelled_columns(source: Any) -> bool:
    """Whether this is a DataFrame, a dict of columns, or an array or a list whose rows have named fields."""
    named = _fields(source) or _row_labels(source)
    return isinstance(source, Mapping) or hasattr(type(source), "columns") or bool(named)


def is_single(value: Any) -> bool:
    """Whether this is one cell, and not a run of them."""
    if isinstance(value, str | bytes) or getattr(value, "ndim", None) == 0:
        return True
    return not hasattr(type(value), "__len__")


def _split(source: Any, role: str) -> list[GivenColumn]:
    if isinstance(source, Mapping):
        return [
            GivenColumn(label, _one_column(cells, f"{role}[{label!r}]")) for label, cells in source.items()
        ]
    if names := _row_labels(source):
        if any(_labels_in(row) != names for row in source):
            raise InputError(f"The rows of {role} name different columns; make a DataFrame of them first")
        return list(map(GivenColumn, names, _transposed(list(source), role)))
    if isinstance(source, list | tuple | deque):
        return [GivenColumn(None, cells) for cells in _transposed(list(source), role)]
    if hasattr(type(source), "iloc") and source.ndim == 2:
        return [GivenColumn(label, source.iloc[:, k]) for k, label in enumerate(source.columns)]
    if hasattr(type(source), "isna") and getattr(source, "nlevels", 1) == 1:
        return [GivenColumn(getattr(source, "name", None), source)]
    if fields := _fields(source):
        return _split({name: source[name] for name in fields}, role)
    try:
        cells = np.asarray(source) if isinstance(source, np.matrix) else np.asanyarray(source)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{role} cannot be read as an array: {error}") from None
    if isinstance(cells, np.ma.MaskedArray):  # It may wrap a matrix, whose columns stay two-dimensional.
        cells = np.ma.array(np.asarray(cells), mask=np.ma.getmaskarray(cells))
    if cells.ndim == 1:
        name = getattr(source, "name", None)
        return [GivenColumn(name if isinstance(name, str) and name else None, cells)]
    if cells.ndim != 2:
        return []
    labels = list(getattr(source, "columns", [None] * cells.shape[1]))
    return [GivenColumn(label, column) for label, column in zip(labels, cells.T, strict=True)]


def _fields(source: Any) -> tuple[str, ...]:
    return (source.dtype.names or ()) if isinstance(source, np.ndarray) else ()


def _row_labels(source: Any) -> tuple[Hashable, ...]:
    """What the first of a list of rows calls its cells."""
    return _labels_in(source[0]) if isinstance(source, list | tuple | deque) and source else ()


def _labels_in(row: Any) -> tuple[Hashable, ...]:
    """The labels of the cells of a named tuple or a pandas row; none for another row."""
    return tuple(row.index if hasattr(type(row), "iloc") else getattr(row, "_fields", ()))


def _one_column(source: Any, role: str) -> Any:
    columns = split_columns([source] if is_single(source) else source, role)
    if len(columns) > 1:
        raise InputError(f"{role} must be one column, not {len(columns)}")
    return columns[0].cells


def _transposed(rows: list[Any], role: str) -> list[list[Any]]:
    if not rows or is_single(rows[0]):
        return [rows]
    if any(isinstance(row, Mapping | set | frozenset) for row in rows):
        raise InputError(f"The rows of {role} must be lists; make a DataFrame of records first")
    if any(map(is_single, rows)) or len(set(map(len, rows))) > 1:
        raise InputError(f"The rows of {role} have different lengths")
    return [list(cells) for cells in zip(*rows, strict=True)]
