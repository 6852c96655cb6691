"""A field of a typed format as a column."""

import datetime
import math
from dataclasses import replace
from typing import Any

import numpy as np

from hatspace.lesson.dates import decimal_years
from hatspace.lesson.table import MAX_MAGNITUDE, Column
from hatspace.maths.arrays import Ints
from hatspace.tables.cells.kinds import cell_text
from hatspace.tables.cells.packed import PackedCells
from hatspace.tables.columns.times import is_date_name
from hatspace.tables.columns.values import ColumnReading
from hatspace.tables.options import ReadOptions
from hatspace.tables.source import TypedField

_NUMBER_TYPES = {int, float, type(None)}


def field_column(field: TypedField, name: str, rows: Ints, options: ReadOptions) -> tuple[Column, list[str]]:
    """The column and the notes on it. All but plain numbers and dates are read as a file's cells are."""
    values = field.values
    types = set() if isinstance(values, np.ndarray) else set(map(type, values))
    if types and types - _NUMBER_TYPES == {datetime.date}:
        values = np.array([cell if isinstance(cell, datetime.date) else None for cell in values], "M8[us]")
    if isinstance(values, np.ndarray) and values.dtype.kind == "M":
        years = np.where(np.isnat(values), np.nan, decimal_years(values))
        return Column(name, years, time=True, description=field.description), []
    numbers = _plain_numbers(values, types)
    if numbers is not None and not (is_date_name(name) and 180_001 <= np.fmin.reduce(numbers) < 21_000_000):
        return Column(name, numbers, row_names=field.row_names, description=field.description), []
    reading = ColumnReading(name, _lines(values), rows, options)
    column = reading.column(None if reading.has_ambiguous_comma else ".", field.row_names)
    return replace(column, description=field.description), reading.notes


def label_column(field: TypedField, name: str) -> Column:
    """A column of the labels of a field's codes. A code without a label stands for itself."""
    texts = [field.value_labels.get(cell, cell) for cell in field.values]
    return Column(name, np.broadcast_to(np.nan, len(texts)), PackedCells(_lines(texts)))


def _plain_numbers(values: Any, types: set[type]) -> Any:
    if not (values.dtype.kind in "iuf" if isinstance(values, np.ndarray) else types <= _NUMBER_TYPES):
        return None
    try:
        numbers = np.array(values, float)
    except OverflowError:
        return None
    return None if (np.abs(numbers) > MAX_MAGNITUDE).any() else numbers


def _lines(values: Any) -> bytes:
    cells = values.tolist() if isinstance(values, np.ndarray) else values
    texts = (
        "" if cell is None or (isinstance(cell, float) and math.isnan(cell)) else cell_text(cell)
        for cell in cells
    )
    return "".join(text.replace("\n", " ") + "\n" for text in texts).encode(errors="replace")
