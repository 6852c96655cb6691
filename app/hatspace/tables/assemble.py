"""Rows of cells to a Table."""

import re
from dataclasses import replace
from itertools import chain, islice

from hatspace.errors import InputError
from hatspace.lesson.table import Column, Table
from hatspace.tables.body import Body, Source
from hatspace.tables.columns import ColumnReading
from hatspace.tables.kinds import Kind, kind_of
from hatspace.tables.layout import Layout, filled_width, find_layout, is_blank
from hatspace.tables.options import Progress, ReadOptions, check_size
from hatspace.tables.totals import without_totals
from hatspace.tables.wording import quoted, rows_named

_DECLARED_MISSING = re.compile(
    r"\bmissing(?: values?| data)?(?: code| flag)?\s*[:=]\s*(-?\d+(?:\.\d+)?)\s*$", re.IGNORECASE
)


def assemble(source: Source, name: str, options: ReadOptions, progress: Progress) -> Table:
    """`progress` covers the reading of numbers; the source reports its own."""
    source = _upright(source) if options.header is None else source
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
    if layout.row_names and layout.header is not None and source.head[layout.header][0].strip():
        notes.append("The header is one name short, so the first column is taken as row names.")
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
    columns: list[Column] = []
    while readings:
        columns.append(readings.pop(0).column(mark, layout.row_names and not columns))
    return without_totals(Table(tuple(columns), name, file_rows, tuple(notes)))


def _upright(source: Source) -> Source:
    """A textbook's table, with a row for x and a row for y, turned on its side."""
    rows = [row[: filled_width(row)] for row in source.head if not is_blank(row)]
    if not 2 <= len(rows) <= 3 or len(set(map(len, rows))) > 1 or len(rows[0]) <= len(rows) + 1:
        return source
    kinds = [[kind_of(cell) for cell in row] for row in rows]
    layout = find_layout(rows, ReadOptions())
    if any(row[0] is not Kind.TEXT or Kind.TEXT in row[1:] for row in kinds) or layout is None:
        return source
    if layout.header is not None and len(rows) > 2:
        return source
    rest = list(islice(source.rest, 1))
    if rest:
        return replace(source, rest=chain(rest, source.rest))
    note = "The table runs across, so its rows are read as columns; --header 0 keeps it as it is."
    return replace(source, head=[list(row) for row in zip(*rows, strict=True)], notes=(*source.notes, note))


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
            f"row {layout.header + 1} names {len(layout.names)} columns but the rows below have "
            f"{layout.width} cells; quote any number that holds a {quoted(source.separator)}, "
            "or give --header 0 if it is a title"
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
    # Programs that part cells with commas or spaces mean a fraction by 1.234; 1,234 stays in doubt.
    commas = any(reading.has_doubtful_comma for reading in readings)
    return "." if separator.strip(" ") in ("", ",") and separator and not commas else None
