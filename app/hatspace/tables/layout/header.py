"""Which row names the columns, and where the data start. Names come only from a line that fits."""

import re
from itertools import pairwise, takewhile

from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.cells.lines import count_values, filled_cells, is_blank, is_marked
from hatspace.tables.cells.words import ANSWER_TYPE, are_units
from hatspace.tables.layout import names as naming
from hatspace.tables.layout.grid import CellGrid
from hatspace.tables.layout.names import is_out_of_line, is_prose, is_setting, is_title_over, names_in
from hatspace.tables.layout.roles import RowRole, role_of

_MOST_COMMENTS_BETWEEN = 3


def header_rows(grid: CellGrid) -> list[int]:
    """The rows that head the columns, the one with the names first; none if no line fits."""
    lowest = _lowest_heading(grid)
    if lowest is None:
        return _commented_header(grid)
    stack = [lowest]
    for index in grid.above(lowest):
        if not _continues_stack(grid, index, stack[0]):
            break
        stack.insert(0, index)
    if len(stack) > 1 and _marks_missing(grid, lowest):
        stack.pop()  # A row of data with text in it.
    named = [i for i in stack if i == stack[0] or not are_units(names_in(grid, i))]
    # Of rows that name the columns equally well, max gives the first.
    best = max(named, key=lambda index: _completeness(grid, index))
    return [best, *(index for index in named if index != best)]


def start_below(grid: CellGrid, headers: list[int]) -> int:
    """The index of the first row below the header and whatever else describes the columns."""
    start = max(headers) + 1
    for index in [index for index in grid.kinds if index >= start]:
        describes = grid.count(index, CellKind.TEXT) or grid.source.spaced
        if grid.count(index, CellKind.VALUE) or _marks_missing(grid, index) or not describes:
            break
        start = index + 1
    return start


def start_without_header(grid: CellGrid) -> int:
    """The first of the unbroken run of rows that could be data."""
    start = grid.first_clean
    for index in grid.above(start):
        if is_setting(grid, index) or not _could_be_data(grid, index, adjoins=index == start - 1):
            break
        start = index
    return start


def _completeness(grid: CellGrid, index: int) -> tuple[bool, bool, int, int]:
    """A sort key for how well a row names the columns.

    A name that spans several columns leaves the last of them empty, or is repeated.
    """
    names = names_in(grid, index)
    reaches = len(names) + (len(grid.rows[index]) < grid.length) > max(grid.numeric)
    own = {place for place, name in enumerate(names) if name and [name] != names[place - 1 : place]}
    return not any(map(ANSWER_TYPE.fullmatch, names)), reaches, len(own & grid.numeric), len(own)


def _marks_missing(grid: CellGrid, index: int) -> bool:
    cells = zip(grid.rows[index], grid.kinds[index], strict=True)
    return any(kind is CellKind.MISSING and cell.strip(" -") for cell, kind in cells)


def _could_be_data(grid: CellGrid, index: int, adjoins: bool) -> bool:
    values, texts, length = (
        grid.count(index, CellKind.VALUE),
        grid.count(index, CellKind.TEXT),
        len(grid.rows[index]),
    )
    if length != grid.length:
        return values > 0 and CellKind.TEXT not in grid.kinds[index] and 2 * length >= grid.width
    filled = values > 0 or len(filled_cells(grid.rows[index])) > 1
    return filled and values >= texts and (adjoins or not texts)


def _lowest_heading(grid: CellGrid) -> int | None:
    above, record = grid.above(grid.first_clean), grid.rows[grid.first_clean]
    headed = any(_is_heading(grid, i) and role_of(grid.rows[i], record) is RowRole.HEADER for i in above[:1])
    if not headed and naming.are_values_names(grid, grid.first_clean):
        return grid.first_clean
    for index in above:
        setting = is_setting(grid, index)
        if not setting and _is_heading(grid, index):
            return index
        # Above a setting, a row of two cells is most likely another.
        if (setting and grid.width <= 2) or (grid.source.spaced and not _may_lie_under_names(grid, index)):
            break
    return None


def _may_lie_under_names(grid: CellGrid, index: int) -> bool:
    row = grid.rows[index]
    if grid.count(index, CellKind.VALUE):
        return 2 * count_values(row) >= len(grid.numeric)
    return not is_prose(grid, index) and (len(row) <= grid.length or are_units(row))


def _is_heading(grid: CellGrid, index: int) -> bool:
    """Whether the row has words above the columns of numbers."""
    names = names_in(grid, index)
    if is_prose(grid, index) or CellKind.TEXT not in grid.kinds[index]:
        return False
    if grid.count(index, CellKind.VALUE):
        return grid.count(index, CellKind.TEXT) > 0 and naming.are_values_names(grid, index)
    if len(names) == grid.width - 1 > 1 and all(names):
        return not (grid.source.spaced and are_units(names))  # Row names have no header.
    if not grid.source.keeps_empty_cells:
        return len(names) == grid.width and not is_out_of_line(grid, index)
    # One cell alone is a title.
    named = grid.count(index, CellKind.TEXT)
    if grid.numeric == {0} and not named:
        return len(names) == grid.width and all(names[1:]) and index == grid.first_clean - 1
    return named >= max(len(grid.numeric - {0}) / 2, 1) and (len(names) > 1 or grid.width == 1)


def _continues_stack(grid: CellGrid, index: int, lower: int) -> bool:
    """Whether the row is one more header row, right above `lower`."""
    names = names_in(grid, index)
    double_spaced = min((b - a for a, b in pairwise(grid.body)), default=1) > 1
    adjoins = lower - index <= 1 + double_spaced
    if not adjoins or grid.count(index, CellKind.VALUE) or len(filled_cells(names)) < min(2, grid.width):
        return False
    if grid.source.spaced and not _is_heading(grid, index):
        return False
    return not is_title_over(grid, index, lower)


def _commented_header(grid: CellGrid) -> list[int]:
    """The comment that names the columns, if one fits them and is the last or plainly a list."""
    comments = _comments_above(grid, start_without_header(grid))
    fitting = [index for index in comments if _comment_fits(grid, index)]
    for index in fitting:
        between = [i for i in comments if i > index and not are_units(names_in(grid, i))]
        if not between or _is_plain_list(grid, index, len(between)):
            over = index - 1
            stacked = over in fitting and not is_title_over(grid, over, index)
            return [over if stacked else index]
    return []


def _comments_above(grid: CellGrid, start: int) -> list[int]:
    """The comments just above a row, the nearest first."""
    filled = (index for index in reversed(range(start)) if not is_blank(grid.rows[index]))
    comments = takewhile(lambda index: is_marked(grid.rows[index]), filled)
    return [index for index in comments if not is_blank(names_in(grid, index))]


def _comment_fits(grid: CellGrid, index: int) -> bool:
    names = names_in(grid, index)
    if naming.is_hash_a_name(grid, index) and not grid.source.spaced:
        return len(names) >= grid.width
    has_corner = grid.source.keeps_empty_cells and not grid.source.spaced
    fits = len(names) == grid.width and all(kind_of(name) is CellKind.TEXT for name in names[has_corner:])
    return fits and not is_prose(grid, index) and not is_out_of_line(grid, index)


def _is_plain_list(grid: CellGrid, index: int, between: int) -> bool:
    line = grid.source.line(index).lstrip("#%/ \t")
    if naming.NAMES_PREFIX.match(line):
        return True
    parted = not grid.source.spaced or re.search(r"\S \S", line) is None
    return parted and grid.width > 1 and between <= _MOST_COMMENTS_BETWEEN
