"""Rows of cells to a Table."""

import re
from dataclasses import replace

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.table import Column, Table
from hatspace.tables.body import Body, Source
from hatspace.tables.columns import ColumnReading
from hatspace.tables.kinds import TOTAL
from hatspace.tables.layout import Layout, find_layout, is_blank
from hatspace.tables.options import Progress, ReadOptions, check_size
from hatspace.tables.wording import quoted, rows_named

_DECLARED_MISSING = re.compile(
    r"\bmissing(?: values?| data)?(?: code| flag)?\s*[:=]\s*(-?\d+(?:\.\d+)?)\s*$", re.IGNORECASE
)


def assemble(source: Source, name: str, options: ReadOptions, progress: Progress) -> Table:
    """`progress` covers the reading of numbers; the source reports its own."""
    layout = _checked_layout(source, options)
    above = [index for index in range(layout.start) if index != layout.header]
    above = [index for index in above if not is_blank(source.head[index])]
    notes = list(source.notes)
    if above:
        notes.append(f"Skipped above the data: {rows_named([index + 1 for index in above])}.")
    for index in above:
        if declared := _DECLARED_MISSING.search(" ".join(source.head[index])[:200]):
            options = replace(options, missing=(*options.missing, declared[1]))
            notes.append(f"Row {index + 1} says that {declared[1]} means a missing value.")
    body = Body(source, layout)
    file_rows = body.file_rows
    if not len(file_rows):
        raise InputError("there are no rows of data")
    headers = [*layout.names, *[""] * layout.width][: layout.width]
    used = [place for place, header in enumerate(headers) if header or not body.columns[place].isspace()]
    readings = []
    for place, title in zip(used, _titles([headers[place] for place in used], layout), strict=True):
        readings.append(ColumnReading(title, bytes(body.columns[place]), file_rows, options))
        body.columns[place].clear()
        progress(len(readings) / len(used))
    mark = _table_mark(readings, source.separator)
    notes += body.notes + [note for reading in readings for note in reading.notes]
    columns = []
    while readings:
        columns.append(readings.pop(0).column(mark, layout.row_names and not columns))
    return _without_bare_total(Table(tuple(columns), name, file_rows, tuple(notes)))


def _checked_layout(source: Source, options: ReadOptions) -> Layout:
    if options.header is not None and not 0 <= options.header <= len(source.head):
        raise InputError(f"there is no row {options.header} to take the column names from")
    if all(map(is_blank, source.head)):
        raise InputError("there is no table in it: it is empty")
    layout = find_layout(source.head, options)
    if layout is None:
        raise InputError("no column of numbers was found")
    check_size(1, layout.width)
    if layout.header is None or layout.header_fits:
        return layout
    unnamed_numbers = max(layout.numeric) >= len(layout.names)
    if source.gaps_show and not unnamed_numbers:
        return replace(layout, width=max(layout.width, len(layout.names)))
    if options.header or not source.separator:
        return layout
    if source.gaps_show:
        raise InputError(
            f"row {layout.header + 1} names {len(layout.names)} columns but the rows below have {layout.width} "
            f"cells; quote any number that holds a {quoted(source.separator)}, or give --header 0 if it is a title"
        )
    # Words that do not match the columns one for one cannot be trusted to name them.
    return replace(layout, header=None, names=(), row_names=False)


def _titles(headers: list[str], layout: Layout) -> list[str]:
    """Names for all columns, none twice."""
    titles: dict[str, None] = {}
    taken = set(headers)
    for place, header in enumerate(headers, 1):
        title = header or ("row" if layout.row_names and place == 1 else f"column {place}")
        stem, copy = title, 1
        while title in titles or (title != header and title in taken):
            copy = max(copy + 1, 2 if len(headers) < 100 else place)
            title = f"{stem} ({copy})"
        titles[title] = None
    return list(titles)


def _table_mark(readings: list[ColumnReading], separator: str) -> str | None:
    """The decimal mark that all columns with a say agree on."""
    marks = {reading.mark for reading in readings if reading.mark}
    if marks:
        return marks.pop() if len(marks) == 1 else None
    # Where commas or spaces part the cells, 1.234 is what programs write for a fraction; 1,234 stays in doubt.
    commas = any(reading.has_doubtful_comma for reading in readings)
    return "." if separator.strip(" ") in ("", ",") and separator and not commas else None


def _without_bare_total(table: Table) -> Table:
    """Drops a last row that has the sums of the columns under an empty label, or under "Total …"."""
    first, summed = (
        table.columns[0],
        [c.values for c in table.columns if c.numeric and np.isfinite(c.values[-1])],
    )
    label = first.texts[-1] if first.texts is not None else ""
    unlabelled = np.isnan(first.values[-1]) and (not label or TOTAL.match(label))
    if table.rows < 4 or table.file_rows is None or not unlabelled or not summed:
        return table
    if not all(values[-1] and np.isclose(np.nansum(values[:-1]), values[-1], 1e-6, 0) for values in summed):
        return table
    columns = tuple(_shortened(column) for column in table.columns)
    note = f"Left out as a total: row {table.file_rows[-1]}."
    return Table(columns, table.source, table.file_rows[:-1], (*table.notes, note))


def _shortened(column: Column) -> Column:
    return replace(column, values=column.values[:-1], texts=column.texts and column.texts[:-1])
