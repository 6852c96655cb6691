"""Which columns of a table are x, y, the label, the group and the weights."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.levels import (
    check_group_and_weights,
    coded,
    count_levels,
    has_too_many_levels,
    too_many_levels,
    weightless,
)
from hatspace.lesson.rescaling import with_logs, without_log
from hatspace.lesson.table import Column, Problem, Remedy, Table
from hatspace.tables.problems import TableError
from hatspace.tables.wording import NO_HEADER, SKIP_TEXT, listed, numbered_name, quoted, rows_named

ColumnChoice = str | int
"""A header, or a number from 1. A string is a header first; an int is always a number."""

_IDENTIFIER = re.compile(
    r"(?i:#|№|n[or°]\.?|rec(?:ord)?|obs|index|row|case|serial|seqn|unnamed: 0"
    r"|subject|participant|respondent|student|patient|person|employee|customer"
    r"|(?:.*[\W_])?(?:id|code|zip|fips|postcode|phone|isbn)|id[\W_].*|(?:student|case|user|row|subject|patient)id"
    r"|(?:student|case|serial|record|row|subject|patient|sample|outlet|account|roll)"
    r"[ _.]?(?:number|n[or]\.?|#))"
    r"|.*[a-z]I[Dd]"
)
# These also name measurements, such as an atomic number, so the values must agree.
_NUMBERING = re.compile(
    r"(?i:n[uú]m[eé]r|nummer|number|matri[ck]|kennz|c[oó]digo|identif|номер|番号|学号|编号"
    r"|(?:\b|_)(?:n[or°º]|num|key|ref)(?:\b|_)|nr\.?$)|[a-z](?:N[or]|Num|Key|Code)\b"
)
_COUNT = re.compile(r"(?i)(?:number|n[or]\.?|num|n[uú]m[eé]ro)[ _]?(?:of|de|di)(?:\b|_)|reynolds|wave")
_SAMPLED, _MOST_NUMBERED_LEVELS = 400, 8
_WORD_AND_YEAR = re.compile(r"(?:\d\d?\.?[- /]?)?[^\W\d]{3,}\.?[- /]\d\d(?:\d\d)?")


def choose_columns(
    table: Table,
    x: Sequence[ColumnChoice] = (),
    y: ColumnChoice | None = None,
    label: ColumnChoice | None = None,
    group: ColumnChoice | None = None,
    weights: ColumnChoice | None = None,
    log: Sequence[ColumnChoice] = (),
    missing: Sequence[str] = (),
) -> Data:
    """The Data with these columns, or the defaults. Raises InputError if one cannot be fitted.

    `missing` are further marks for no value in a column of text.
    """
    x_columns = [find_column(table, choice) for choice in x]
    y_column, label_column, group_column, weight_column = (
        None if choice is None else find_column(table, choice) for choice in (y, label, group, weights)
    )
    for index in (*x_columns, group_column):
        if index is not None:
            table = with_levels(table, index, missing)
    for index in (y_column, weight_column):
        if index is not None:
            _check_usable(table, index)
    chosen = set(x_columns)
    x_columns, y_column = _with_defaults(
        table, x_columns, y_column, label_column, group_column, weight_column
    )
    for index in (*(each for each in x_columns if each not in chosen), y_column):
        _check_usable(table, index)
    data = Data(
        table,
        tuple(x_columns),
        y_column,
        label_column,
        group_column=group_column,
        weight_column=weight_column,
    )
    check_group_and_weights(data)
    return with_logs(data, [find_column(table, choice) for choice in log])


def with_levels(table: Table, index: int, missing: Sequence[str] = ()) -> Table:
    """The table with a column ready to be an x or the group: if it holds text, with its levels."""
    column = table.columns[index]
    if column.levels:
        return table
    if column.texts is None or column.problem:
        _check_usable(table, index)
        return table
    from hatspace.tables.cells.kinds import CellKind, kind_of

    marks = {mark.strip().casefold() for mark in missing}
    made, notes = coded(column, lambda text: text.casefold() in marks or kind_of(text) is CellKind.MISSING)
    counts = count_levels(made.values)
    if not made.levels or has_too_many_levels(*counts):
        raise TableError(
            _why_unusable(table, column, f", and {too_many_levels(*counts)}" * bool(made.levels))
        )
    columns = (*table.columns[:index], made, *table.columns[index + 1 :])
    return replace(table, columns=columns, notes=(*table.notes, *notes))


def default_columns(table: Table) -> tuple[int, int]:
    """The indices of the default x and y, which may still have a problem to settle."""
    x_columns, y_column = _with_defaults(table, [], None)
    return x_columns[0], y_column


def find_column(table: Table, choice: ColumnChoice) -> int:
    """The index of the column that a header or a number from 1 stands for."""
    names = [column.name for column in table.columns]
    index = find_name(names, choice)
    if index is None and isinstance(choice, str) and choice.strip():
        index = find_name([column.description for column in table.columns], choice)
    if index is not None:
        return index
    absent = f"there is no column {quoted(str(choice))}"
    if names == [numbered_name(place) for place in range(1, len(names) + 1)]:
        raise InputError(
            f"{absent}: no line of names fits the columns, so choose by number, from 1 to {len(names)}"
        )
    garbled = not "".join(names).isascii() and not str(choice).isascii()
    raise InputError(
        f"{absent}; the columns are {listed([quoted(name) for name in names], 20)}"
        + "; if their letters are wrong, give --encoding NAME" * garbled
    )


def find_name(names: Sequence[str], choice: ColumnChoice) -> int | None:
    """The index of the name that a choice stands for: exactly, else ignoring case, else by number."""
    if isinstance(choice, str):
        for fold in (str.strip, lambda name: " ".join(name.casefold().split())):
            folded = [fold(name) for name in names]
            if fold(choice) in folded:
                return folded.index(fold(choice))
    number = str(choice).strip()
    if number.isdecimal() and len(number) < 10 and 1 <= int(number) <= len(names):
        return int(number) - 1
    return None


def level_named(column: Column, text: str) -> float:
    """The value of the level that is typed: by its name, in any case."""
    index = (
        None
        if text.strip().isdecimal() and text.strip() not in column.levels
        else find_name(column.levels, text)
    )
    if index is None:
        levels = listed([quoted(level) for level in column.levels if level])
        raise InputError(f"{quoted(text)} is not a level of {quoted(column.name)}; its levels are {levels}")
    return float(index)


def describe_choice(data: Data) -> str:
    """One line: the columns in use, the number of points and the rows left out."""
    line = f"y: {data.y_name}; x: {', '.join(data.x_names)}"
    for role, column in (("group", data.group_column), ("weights", data.weight_column)):
        line += "" if column is None else f"; {role}: {data.table.columns[column].name}"
    count = len(data.points())
    line += f"; {count:,} point{'s' * (count != 1)}"
    no_log = without_log(data)
    if dropped := [data.table.file_row(row) for row in np.setdiff1d(data.dropped(), no_log).tolist()]:
        line += f"; {len(dropped):,} left out for a missing value ({rows_named(dropped)})"
    if unlogged := [data.table.file_row(row) for row in no_log.tolist()]:
        line += f"; {len(unlogged):,} excluded, with no log of 0 or less ({rows_named(unlogged)})"
    if unweighted := [data.table.file_row(row) for row in weightless(data)]:
        line += f"; {len(unweighted):,} not fitted for a weight of 0 ({rows_named(unweighted)})"
    return line


def _with_defaults(
    table: Table, x_columns: list[int], y_column: int | None, *others: int | None
) -> tuple[list[int], int]:
    taken = {*x_columns, y_column, *others}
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
    """The first columns of numbers. A counter, an identifier or a constant serves only for want of others."""
    free = [
        index for index, column in enumerate(table.columns) if index not in taken and may_be_fitted(column)
    ]
    if len(free) < needed:
        raise TableError(_too_few(table, taken))
    return sorted(sorted(free, key=lambda index: _default_rank(table.columns[index]))[:needed])


def may_be_fitted(column: Column) -> bool:
    """Whether it could be a default x or y, once any question about it is settled."""
    return not column.row_names and (column.problem is not None or has_numbers(column))


def may_be_levels(column: Column) -> bool:
    """Whether its first rows suggest categories: text that repeats, or a few different numbers."""
    if column.levels or column.problem or column.time:
        return bool(column.levels)
    if column.texts is None:
        counts = count_levels(column.values[:_SAMPLED])
        return 1 < counts[0] <= _MOST_NUMBERED_LEVELS and not has_too_many_levels(*counts)
    texts = list(filter(None, column.texts[:_SAMPLED]))
    return bool(texts) and not has_too_many_levels(len({text.casefold() for text in texts}), len(texts))


def has_numbers(column: Column) -> bool:
    return column.numeric and not np.isnan(column.values).all()


def _default_rank(column: Column) -> int:
    """How poor a default it is: 0 a measurement, 1 a count of the rows, 2 an identifier, 3 a constant."""
    values = column.values
    if len(values) < 2:
        return 0
    if np.fmin.reduce(values) == np.fmax.reduce(values) and column.texts is None:
        return 3
    if _is_identifier(column):
        return 2
    # Serial numbers start at 0 or 1, or at a number such as 1001 that is no year.
    may_count = values[0] in (0, 1) or (
        values[0] > 100 and values[0] % 100 == 1 and not 1500 < values[0] < 2200
    )
    return int(may_count and (np.diff(values) == 1).all())


def _is_identifier(column: Column) -> bool:
    """Whether it holds whole numbers that identify rows. The less the name says, the more the values must."""
    values = column.values[:1000]
    values = values[~np.isnan(values)]
    if column.time or (values % 1 > 0).any():
        return False
    if _IDENTIFIER.fullmatch(column.name):
        return True
    if len(values) < 3 or values.max() < 100 or (values % 10 == 0).mean() > 0.5:
        return False
    digits = len(f"{values.max():.0f}")
    is_unique = len(np.unique(values)) == len(values)
    if _NUMBERING.search(column.name) and not _COUNT.search(column.name):
        return len(f"{values.min():.0f}") == digits or (is_unique and digits > 3)
    # Long numbers that start alike, never repeat and come in no order. A clock or a population would rise.
    in_order = len(np.unique(np.sign(np.diff(values)))) == 1
    return bool(
        digits > 6 and is_unique and len(values) > 5 and not in_order and np.ptp(values) < values.min() / 4
    )


def _too_few(table: Table, taken: set[int | None]) -> Problem:
    message = "a fit needs two columns of numbers"
    if len(table.columns) == 1:
        name = quoted(table.columns[0].name)
        text = f"{message}, but the table has only one column, {name}, which may be a title"
        return Problem(text, (Remedy(NO_HEADER, "header", 0),))
    for index, column in enumerate(table.columns):
        if index not in taken and not column.problem and not has_numbers(column):
            problem = _why_unusable(table, column)
            hint = "; to fit its levels, choose it as x" * (may_be_levels(column) and not problem.remedies)
            return replace(problem, text=f"{message}, but {problem.text}{hint}")
    return Problem(f"{message}; to use the row names, choose column 1 as x")


def _check_usable(table: Table, index: int) -> None:
    column = table.columns[index]
    if table.rows and not has_numbers(column):
        raise TableError(column.problem or _why_unusable(table, column))


def _why_unusable(table: Table, column: Column, further: str = "") -> Problem:
    from hatspace.tables.cells.kinds import CellKind, kind_of  # Its patterns are slow to compile.

    named = f"column {quoted(column.name)}"
    if column.texts is None:
        return Problem(f"{named} has no values")
    texts = column.texts
    row = next((row for row, text in enumerate(texts) if text and kind_of(text) is not CellKind.VALUE), None)
    if row is None:
        return Problem(f"{named} holds text{further}")
    text = f"{named} holds text, such as {quoted(texts[row])} in row {table.file_row(row)}"
    if _WORD_AND_YEAR.fullmatch(texts[row]):
        return Problem(
            f"{text}; if that is a date, its month's name is not known, so write it as in 2024-03-15"
        )
    has_values = CellKind.VALUE in map(kind_of, texts[:500])
    return Problem(text + further, (Remedy(SKIP_TEXT, "skip_text", True),) * has_values, table.file_row(row))
