"""A sheet of an xlsx, xls or ods workbook to rows of cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from hatspace.errors import InputError
from hatspace.tables.cells.kinds import cell_text
from hatspace.tables.cells.numbers import UNCALCULATED
from hatspace.tables.choose import find_name
from hatspace.tables.formats.package import check_package
from hatspace.tables.formats.sheet_state import SheetState, sheet_state
from hatspace.tables.layout.find import find_layout
from hatspace.tables.options import KEEP, SKIP, SPARE_ROWS, ReadOptions, check_size
from hatspace.tables.source import Row, RowSource
from hatspace.tables.wording import listed, quoted
from hatspace.tasks.progress import Progress, part_of

_HEAD_ROWS = 300
_BATCH_CELLS = 6_000


def workbook_sheets(path: Path) -> list[str]:
    with _library_errors():
        return _names(_open(path, lambda _: None))


def workbook_source(path: Path, options: ReadOptions, progress: Progress) -> RowSource:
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
    best, most = RowSource([], ()), -1
    for name in sorted(wanted, key=hidden.__contains__):
        source = _sheet_source(book, path, name, options, progress)
        if len(names) > 1:
            notes = f"Read sheet {quoted(name)}, one of {len(names)}.", *source.notes
            source = replace(source, sheet=name, notes=notes)
        layout = find_layout(source, options)
        numeric = len(layout.numeric) if layout else 0
        if numeric > 1:
            return source
        if source.head and numeric > most:
            best, most = source, numeric
    return best


def _sheet_source(
    book: CalamineWorkbook, path: Path, name: str, options: ReadOptions, progress: Progress
) -> RowSource:
    with _library_errors():
        state = sheet_state(path, name, lambda _: progress(0.1))
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None:
        return RowSource([], ())
    check_size(sheet.height, sheet.width, SPARE_ROWS)
    stored = sheet.iter_rows(preserve_errors=True)
    rows: Iterator[Row] = ([*map(cell_text, row)] if row.count("") < len(row) else [] for row in stored)
    if state.merged or state.uncalculated:
        rows = _as_shown(rows, state, range(sheet.start[1], sheet.start[1] + sheet.width), options)

    def take(count: int) -> list[Row]:
        with _library_errors():
            return list(islice(rows, count))

    size = max(_BATCH_CELLS // sheet.width, 20)
    above = sheet.start[0]
    head = take(max(above, options.header or 0) + min(_HEAD_ROWS, 2 * size))

    def rest() -> Iterator[list[Row]]:
        seen = len(head)
        while batch := take(size):
            yield batch
            seen += len(batch)
            progress(0.3 + 0.7 * seen / (above + sheet.height))

    return RowSource(head, rest(), hidden=frozenset(state.hidden), notes=state.notes)


def _as_shown(rows: Iterator[Row], state: SheetState, columns: range, options: ReadOptions) -> Iterator[Row]:
    """The rows with merged cells filled in, and with formulas marked if they were never calculated."""
    stand_in = {None: UNCALCULATED + "0", SKIP: "#N/A", KEEP: None}[options.uncalculated]
    running: list[tuple[int, int, str]] = []  # The last row, the place and the text.
    for number, row in enumerate(rows, 1):
        row = row or [""] * len(columns)
        for column in state.uncalculated.get(number, ()):
            if stand_in and column in columns:
                row[column - columns.start] = stand_in
        # Only downwards: a cell that is merged across stands over several columns without being each one's.
        starting = [(last, column - columns.start) for last, column in state.merged.get(number, ())]
        running += [(last, place, row[place]) for last, place in starting if 0 <= place < len(row)]
        running = [each for each in running if each[0] >= number]
        for _, place, text in running if any(row) else ():
            row[place] = text
        yield row if any(row) else []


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
