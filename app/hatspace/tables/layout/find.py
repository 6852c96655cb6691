"""Where a table stands among a file's first rows: its header, its width and its columns of numbers."""

from dataclasses import dataclass, replace
from itertools import chain, islice

from hatspace.errors import InputError
from hatspace.lesson.table import Problem, Remedy
from hatspace.tables.cells.blocks import may_be_doses
from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.cells.lines import filled_width, is_blank, is_period
from hatspace.tables.layout.grid import CellGrid, grid_of
from hatspace.tables.layout.header import header_rows, start_below, start_without_header
from hatspace.tables.layout.names import names_in
from hatspace.tables.options import ReadOptions, check_size
from hatspace.tables.problems import TableError
from hatspace.tables.source import RowSource
from hatspace.tables.wording import NO_HEADER, quoted


@dataclass(frozen=True)
class TableLayout:
    """Where a table's header and data are, and which of its columns hold numbers."""

    width: int
    numeric: frozenset[int]
    """The columns that hold mostly numbers or dates."""
    start: int
    """The index of the first row below the header and its units."""
    header: int | None = None
    names: tuple[str, ...] = ()
    """The header's names, which may be more or fewer than the cells of a row."""
    row_names: bool = False

    @property
    def header_fits(self) -> bool:
        return len(self.names) == self.width


def find_layout(source: RowSource, options: ReadOptions) -> TableLayout | None:
    """The likeliest layout, or None if the rows hold no column of numbers."""
    grid = grid_of(source, options)
    if grid is None:
        return None
    headers = header_rows(grid) if options.header is None else [options.header - 1] * bool(options.header)
    if not headers:
        return TableLayout(grid.width, grid.numeric, start_without_header(grid))
    names = _names(grid, headers)
    width = max(grid.width, len(names)) if len(names) <= grid.length else grid.width
    cells = grid.first_cells()
    row_names = len(names) > 1 and not names[0] and _are_row_names(grid) and not all(map(is_period, cells))
    return TableLayout(width, grid.numeric, start_below(grid, headers), headers[0], tuple(names), row_names)


def checked_layout(source: RowSource, options: ReadOptions) -> TableLayout:
    """The layout to read by, or an error that says why there is none."""
    if options.header is not None and not 0 <= options.header <= len(source.head):
        raise InputError(f"there is no row {options.header} to take the column names from")
    if all(map(is_blank, source.head)):
        raise InputError("there is no table in it: it is empty")
    layout = find_layout(source, options)
    if layout is None:
        raise InputError("no column of numbers was found")
    check_size(1, layout.width)
    if options.header is None and layout.header is None and may_be_doses(source.head[layout.start :]):
        row = layout.start + 1
        remedies = Remedy(f"Row {row} names the columns", "header", row), Remedy(NO_HEADER, "header", 0)
        raise TableError(Problem(f"the round numbers in row {row} may be names of columns", remedies, row))
    if layout.header is None or layout.header_fits:
        return layout
    if source.keeps_empty_cells and max(layout.numeric) < len(layout.names):
        return replace(layout, width=max(layout.width, len(layout.names)))
    if options.header or not source.separator:
        return layout
    if source.spaced:
        return replace(layout, header=None, names=(), row_names=False)
    text = (
        f"row {layout.header + 1} names {len(layout.names)} columns but the rows below have {layout.width} "
        f"cells, so it is a title or a number that holds a {quoted(source.separator)} lacks its quotes"
    )
    raise TableError(Problem(text, (Remedy(NO_HEADER, "header", 0),)))


def transposed_if_across(source: RowSource) -> RowSource:
    """The rows transposed if they are a textbook's table, with a row for x and a row for y."""
    rows = [row[: filled_width(row)] for row in source.head if not is_blank(row)]
    if not 2 <= len(rows) <= 3 or len(set(map(len, rows))) > 1 or len(rows[0]) <= len(rows) + 1:
        return source
    if any(kind_of(row[0]) is not CellKind.TEXT or CellKind.TEXT in map(kind_of, row[1:]) for row in rows):
        return source
    layout = find_layout(RowSource(rows), ReadOptions())
    if layout is None or source.hidden or (len(rows) > 2 and any(map(is_period, layout.names))):
        return source
    if rest := list(islice(source.rest, 1)):
        return replace(source, rest=chain(rest, source.rest))
    notes = (*source.notes, "The table runs across, so its rows are read as columns.")
    return replace(source, head=[list(row) for row in zip(*rows, strict=True)], lines=(), notes=notes)


def _names(grid: CellGrid, headers: list[int]) -> list[str]:
    """The names in the first header row, with its gaps filled from the other header rows."""
    names, cells = names_in(grid, headers[0]), len(grid.rows[headers[0]])
    if len(names) == grid.width - 1 and cells == grid.length - 1 and _are_row_names(grid):
        return ["", *names]
    if cells == grid.length and grid.source.keeps_empty_cells and (any(names[1:]) or grid.width == 1):
        names += [""] * (grid.width - len(names))
    for index in headers[1:]:
        others = names_in(grid, index) + [""] * len(names)
        if index < headers[0] and names[:1] == [""] and others[0]:
            # Under a row that starts the header, this one only divides the names that span columns.
            names = [others[k] if _stands_alone(others, k, len(names)) else n for k, n in enumerate(names)]
        names = [name or other for name, other in zip(names, others, strict=False)]
    return names


def _stands_alone(names: list[str], place: int, width: int) -> bool:
    return names.count(names[place]) == 1 and (place == width - 1 or bool(names[place + 1]))


def _are_row_names(grid: CellGrid) -> bool:
    cells = grid.first_cells()
    plain = 0 not in grid.numeric or all(cell.isdecimal() or is_period(cell) for cell in cells)
    return plain and any(cells) and len(set(cells)) == len(cells)
