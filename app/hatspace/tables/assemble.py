"""The stages that make a Table from a file's rows or typed fields, in their order."""

from dataclasses import replace

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.table import Column, Problem, Remedy, Table, with_declared_derivations
from hatspace.tables.cells.lines import is_blank
from hatspace.tables.cells.packed import PackedCells
from hatspace.tables.columns.codes import with_code_question, without_codes
from hatspace.tables.columns.fields import field_column, label_column
from hatspace.tables.columns.mentions import Mentions, mentions_in
from hatspace.tables.columns.times import with_unread_dates
from hatspace.tables.columns.values import ColumnReading, table_mark
from hatspace.tables.layout.find import TableLayout, checked_layout, transposed_if_across
from hatspace.tables.layout.several import TableSplitter, check_table_number, which_table
from hatspace.tables.options import KEEP, SKIP, ReadOptions, check_size
from hatspace.tables.rows.body import TableBody
from hatspace.tables.rows.summaries import without_rows, without_summaries
from hatspace.tables.source import Frames, RowSource
from hatspace.tables.wording import numbered_name, quoted, rows_named
from hatspace.tasks.progress import Progress


def table_from_rows(source: RowSource, name: str, options: ReadOptions, progress: Progress) -> Table:
    """The Table in these rows. `progress` covers the reading of numbers; the source reports its own."""
    tables = TableSplitter(transposed_if_across(source) if options.header is None else source, options)
    source = tables.chosen()
    layout = checked_layout(source, options)
    body = TableBody(source, layout, options)
    file_rows = body.file_rows
    if not len(file_rows):
        raise InputError("there are no rows of data")
    readings = _readings(body, layout, options, progress)
    mark = table_mark(readings, source.separator)
    notes = [*source.notes, *tables.notes(), *_layout_notes(source, layout), *body.notes]
    columns: list[Column] = []
    while readings:
        reading = readings.pop(0)
        columns.append(reading.column(mark, layout.row_names and not columns))
        notes += reading.notes
    table = Table(tuple(columns), name, file_rows, tuple(notes), source.sheet)
    above = {index + 1: row for index, row in enumerate(source.head[: layout.start]) if row}
    # The preamble runs to the first plain record, which may come after the data have begun.
    remarks = dict(enumerate(tables.preamble[: file_rows[0] - 1], 1)) | above | dict(body.remarks)
    mentions = mentions_in((number, " ".join(remarks[number])) for number in sorted(remarks))
    question = tables.question() or _hidden_rows_question(source, table, options)
    return _cleaned(table, question, mentions, options, mark)


def table_from_frames(frames: Frames, name: str, options: ReadOptions, progress: Progress) -> Table:
    """The chosen table of a file that stores names and types."""
    if not frames:
        raise InputError("there is no table in it")
    if isinstance(options.table, str) or options.header is not None:
        raise InputError("its format says where each table starts and what its columns are called")
    titles, number = [quoted(title) for title in frames], options.table or 1
    check_table_number(number, len(frames))
    fields = list(frames.values())[number - 1]
    rows = np.arange(1, len(fields[0].values) + 1 if fields else 1)
    if not len(rows):
        raise InputError("there are no rows of data")
    check_size(len(rows), len(fields))
    labelled = [field for field in fields if field.value_labels]
    names = _titles([field.name for field in fields] + [f"{field.name} (label)" for field in labelled])
    columns, notes = (
        [],
        [f"Read table {number} of {len(frames)}, {titles[number - 1]}."] * bool(options.table),
    )
    for field, title in zip(fields, names, strict=False):
        column, more_notes = field_column(field, title, rows, options)
        columns.append(column)
        notes += more_notes
        progress(len(columns) / len(fields))
    columns += map(label_column, labelled, names[len(fields) :])
    if skipped := sorted(row for row in set(options.skip_rows) if row <= len(rows)):
        notes.append(f"Left out as you asked: {rows_named(skipped)}.")
    table = without_rows(Table(tuple(columns), name, rows, tuple(notes)), [row - 1 for row in skipped])
    question = which_table(titles) if len(frames) > 1 and not options.table else None
    return _cleaned(table, question, {}, options, options.decimal)


def _cleaned(
    table: Table,
    question: Problem | None,
    mentions: Mentions,
    options: ReadOptions,
    mark: str | None,
) -> Table:
    """The table less its codes and summaries. A question about rows blocks every column of numbers."""
    table, about_summaries = without_summaries(without_codes(table, mentions, options, mark), options)
    table = replace(table, columns=tuple(_reread(column, table, options, mark) for column in table.columns))
    columns = [with_code_question(column, table, mentions, options) for column in table.columns]
    for place, column in enumerate(columns):
        if column.texts is None or column.problem:
            # A code that is still in the column would spoil the sums, so it is asked about first.
            columns[place] = replace(column, problem=question or column.problem or about_summaries)
    return replace(
        table, columns=with_declared_derivations([with_unread_dates(column, table) for column in columns])
    )


def _reread(column: Column, table: Table, options: ReadOptions, mark: str | None) -> Column:
    """The column with its problem looked for again, if that lay in a row that has since been left out."""
    rows, cells = table.file_rows, column.texts
    if not column.problem or rows is None or not isinstance(cells, PackedCells) or column.problem.row in rows:
        return column
    again = ColumnReading(column.name, cells.lines, rows, options).column(mark, column.row_names)
    return replace(column, texts=again.texts, problem=again.problem)


def _readings(
    body: TableBody, layout: TableLayout, options: ReadOptions, progress: Progress
) -> list[ColumnReading]:
    headers = [*layout.names, *[""] * layout.width][: layout.width]
    if layout.row_names:
        headers[0] = "row"
    used = [place for place, header in enumerate(headers) if header or not body.columns[place].isspace()]
    readings, file_rows = [], body.file_rows
    for place, title in zip(used, _titles([headers[place] for place in used]), strict=True):
        readings.append(ColumnReading(title, bytes(body.columns[place]), file_rows, options))
        body.columns[place].clear()
        progress(len(readings) / len(used))
    return readings


def _layout_notes(source: RowSource, layout: TableLayout) -> list[str]:
    above = [index for index, row in enumerate(source.head[: layout.start]) if row and not is_blank(row)]
    skipped = [index + 1 for index in above if index != layout.header]
    notes = [f"Skipped above the data: {rows_named(skipped)}."] if skipped else []
    if layout.header is None:
        return notes + ["No line of names fits the columns, so they are numbered."] * bool(skipped)
    if layout.row_names and "".join(source.head[layout.header][:1]).strip("#%/ "):
        notes.append("The header is one name short, so the first column is taken as row names.")
    return notes


def _hidden_rows_question(source: RowSource, table: Table, options: ReadOptions) -> Problem | None:
    if options.hidden or not source.hidden or table.file_rows is None:
        return None
    rows = table.file_rows[np.isin(table.file_rows, list(source.hidden))].tolist()
    remedies = Remedy("Leave out hidden rows", "hidden", SKIP), Remedy("Keep hidden rows", "hidden", KEEP)
    return Problem(f"the sheet hides or filters out {rows_named(rows)}", remedies, rows[0]) if rows else None


def _titles(headers: list[str]) -> list[str]:
    """Names for all columns, none twice."""
    titles: dict[str, None] = {}
    taken = set(headers)
    for place, header in enumerate(headers, 1):
        title = header or numbered_name(place)
        stem, copy = title, 1
        while title in titles or (title != header and title in taken):
            copy = max(copy + 1, 2 if len(headers) < 100 else place)
            title = f"{stem} ({copy})"
        titles[title] = None
    return list(titles)
