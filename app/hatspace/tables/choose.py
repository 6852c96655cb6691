"""Which columns of a table are x, y and the label."""

from collections.abc import Sequence

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.table import Column, Table
from hatspace.tables.wording import listed, quoted, rows_named

Choice = str | int
"""A header, or a number from 1. A string is a header first; an int is always a number."""


def choose_columns(
    table: Table, x: Sequence[Choice] = (), y: Choice | None = None, label: Choice | None = None
) -> Data:
    x_columns = [find_column(table, choice) for choice in x]
    y_column = None if y is None else find_column(table, y)
    label_column = None if label is None else find_column(table, label)
    for index in (*x_columns, y_column):
        if index is not None:
            _check_usable(table, index)
    x_columns, y_column = _with_defaults(table, x_columns, y_column, label_column)
    for index in (*x_columns, y_column):
        _check_usable(table, index)
    return Data(table, tuple(x_columns), y_column, label_column)


def default_columns(table: Table) -> tuple[int, int]:
    """The indices of the default x and y, which may still have a problem to settle."""
    x_columns, y_column = _with_defaults(table, [], None, None)
    return x_columns[0], y_column


def find_column(table: Table, choice: Choice) -> int:
    """The index of the column that a header or a number from 1 stands for."""
    names = [column.name for column in table.columns]
    index = find_name(names, choice)
    if index is None:
        known = listed([quoted(name) for name in names], 20)
        raise InputError(f"there is no column {quoted(str(choice))}; the columns are {known}")
    return index


def find_name(names: Sequence[str], choice: Choice) -> int | None:
    if isinstance(choice, str):
        for fold in (str.strip, lambda name: " ".join(name.casefold().split())):
            folded = [fold(name) for name in names]
            if fold(choice) in folded:
                return folded.index(fold(choice))
    number = str(choice).strip()
    if number.isdecimal() and len(number) < 10 and 1 <= int(number) <= len(names):
        return int(number) - 1
    return None


def describe_choice(data: Data) -> str:
    """One line: the columns in use, the number of points and the rows left out."""
    line = f"y: {data.y_name}; x: {', '.join(data.x_names)}"
    count = len(data.points())
    line += f"; {count:,} point{'s' * (count != 1)}"
    dropped = [data.table.file_row(row) for row in data.dropped().tolist()]
    if dropped:
        line += f"; {len(dropped):,} left out for a missing value ({rows_named(dropped)})"
    return line


def _with_defaults(
    table: Table, x_columns: list[int], y_column: int | None, label_column: int | None
) -> tuple[list[int], int]:
    taken = {*x_columns, y_column, label_column}
    names = [column.name for column in table.columns]
    named_x, named_y = find_name(names, "x"), find_name(names, "y")
    if not x_columns and named_x is not None and named_x not in taken:
        x_columns = [named_x]
    if y_column is None and named_y not in taken:
        y_column = named_y
    taken |= {*x_columns, y_column}
    needed = (not x_columns) + (y_column is None)
    free = _free_columns(table, taken, needed) if needed else []
    return x_columns or [free[0]], free[-1] if y_column is None else y_column


def _free_columns(table: Table, taken: set[int | None], needed: int) -> list[int]:
    """The first columns of numbers. One that counts 1, 2, 3… serves only if the others are too few."""
    free = [
        index
        for index, column in enumerate(table.columns)
        if index not in taken and not column.row_names and (column.problem or has_numbers(column))
    ]
    if len(free) < needed:
        raise InputError(_too_few(table, taken))
    return sorted(sorted(free, key=lambda index: _counts_rows(table.columns[index]))[:needed])


def _too_few(table: Table, taken: set[int | None]) -> str:
    message = "a fit needs two columns of numbers"
    if len(table.columns) == 1:
        name = quoted(table.columns[0].name)
        return f"{message}, but the table has only one column, {name}; if that is a title, give --header 0"
    for index, column in enumerate(table.columns):
        if index not in taken and not has_numbers(column):
            return f"{message}, but {_why_unusable(table, column)}"
    return f"{message}; to use the row names as x, give --x 1"


def has_numbers(column: Column) -> bool:
    return column.numeric and not np.isnan(column.values).all()


def _counts_rows(column: Column) -> bool:
    values = column.values
    return len(values) > 1 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _check_usable(table: Table, index: int) -> None:
    column = table.columns[index]
    if table.rows and not has_numbers(column):
        raise InputError(_why_unusable(table, column))


def _why_unusable(table: Table, column: Column) -> str:
    from hatspace.tables.kinds import Kind, kind_of  # Its patterns are slow to compile.

    if column.problem:
        return column.problem
    texts = column.texts or ()
    for row, text in enumerate(texts):
        if text and kind_of(text) is not Kind.VALUE:
            advice = "; --skip-text keeps only its numbers" * (Kind.VALUE in map(kind_of, texts[:500]))
            example = f"{quoted(text)} in row {table.file_row(row)}"
            return f"column {quoted(column.name)} holds text, such as {example}{advice}"
    if column.texts is not None:
        return f"column {quoted(column.name)} holds text"
    return f"column {quoted(column.name)} has no values"
