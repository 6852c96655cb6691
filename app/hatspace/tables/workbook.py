"""A sheet of an xlsx, xls or ods workbook to rows of cells."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from hatspace.errors import InputError
from hatspace.tables.body import Source
from hatspace.tables.choose import find_name
from hatspace.tables.extent import check_package, check_sheet
from hatspace.tables.layout import Row, find_layout
from hatspace.tables.numbers import NATIVE
from hatspace.tables.options import SPARE_ROWS, Progress, ReadOptions, check_size, part_of
from hatspace.tables.wording import listed, quoted

_HEAD_ROWS = 300
_BATCH_CELLS = 20_000


def workbook_sheets(path: Path) -> list[str]:
    with _library_errors():
        return _names(_open(path, lambda _: None))


def workbook_source(path: Path, options: ReadOptions, progress: Progress) -> Source:
    """The chosen sheet, or else the first with a table of numbers."""
    with _library_errors():
        book = _open(path, part_of(progress, 0, 0.1))
    names = _names(book)
    wanted = names
    if options.sheet is not None:
        index = find_name(names, options.sheet)
        if index is None:
            known = listed([quoted(name) for name in names], 20)
            raise InputError(f"there is no sheet {quoted(str(options.sheet))}; the sheets are {known}")
        wanted = [names[index]]
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    best, most = Source([], ()), -1
    for name in sorted(wanted, key=hidden.__contains__):
        notes = (f"Read sheet {quoted(name)}, one of {len(names)}.",) if len(names) > 1 else ()
        source = _sheet_source(book, path, name, notes, options, progress)
        layout = find_layout(source.head, options)
        numeric = len(layout.numeric) if layout else 0
        if numeric > 1:
            return source
        if source.head and numeric > most:
            best, most = source, numeric
    return best


def _sheet_source(
    book: CalamineWorkbook,
    path: Path,
    name: str,
    notes: tuple[str, ...],
    options: ReadOptions,
    progress: Progress,
) -> Source:
    with _library_errors():
        check_sheet(path, name, lambda _: progress(0.1))
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None:
        return Source([], ())
    check_size(sheet.height, sheet.width, SPARE_ROWS)
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)

    def take(count: int) -> list[Row]:
        with _library_errors():
            return [
                [*map(_cell_text, row)] if row.count("") < len(row) else [] for row in islice(rows, count)
            ]

    size = max(_BATCH_CELLS // sheet.width, 20)
    above = sheet.start[0]
    head = take(max(above, options.header or 0) + min(_HEAD_ROWS, 2 * size))

    def rest() -> Iterator[list[Row]]:
        seen = len(head)
        while batch := take(size):
            yield batch
            seen += len(batch)
            progress(0.3 + 0.7 * seen / (above + sheet.height))

    return Source(head, rest(), notes=notes)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e15 else NATIVE + repr(cell)
    if isinstance(cell, str | int | datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return "#N/A"


def _open(path: Path, progress: Progress) -> CalamineWorkbook:
    check_package(path, progress)
    # Given a stream, the library goes by the content, so a wrong extension does no harm.
    with path.open("rb") as stream:
        return CalamineWorkbook.from_filelike(stream)


def _names(book: CalamineWorkbook) -> list[str]:
    return [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]


@contextmanager
def _library_errors() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise InputError("the workbook is protected by a password; save a copy without one") from None
    except BaseException as error:
        # A damaged file can also make the library panic, with an exception that cannot be imported.
        if type(error).__module__.partition(".")[0] not in ("python_calamine", "pyo3_runtime"):
            raise
        raise InputError(f"the file is damaged or is not an xlsx, xls or ods workbook ({error})") from None
