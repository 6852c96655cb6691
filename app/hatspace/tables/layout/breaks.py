"""The signs that one table has ended and another starts: a header, a title, a gap or other values."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from hatspace.tables.cells import lines
from hatspace.tables.cells.blocks import are_two_tables
from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.cells.labels import SummaryLabel, label_of
from hatspace.tables.cells.lines import count_values, filled_cells, frequency_of, is_blank, is_comment
from hatspace.tables.cells.words import NUMBERED_TITLE
from hatspace.tables.layout.roles import RowRole, are_alike, count_non_text, role_of
from hatspace.tables.options import ReadOptions
from hatspace.tables.source import Row

# How many rows below and above an interruption are looked at.
REACH, LOOK_BACK = 60, 12
_WORD = re.compile(r"\n *+([^\W\d].*)")


@dataclass(frozen=True)
class TableStart:
    """A table's beginning, by index in the rows that were searched."""

    top: int
    """The first row that is not of the table before it."""
    record: int
    """Its first row of data."""
    title: str
    has_header: bool


def first_record(rows: list[Row], begin: int = 0) -> int | None:
    """The first of three rows of data that are alike, or of two under a header."""
    informative = [index for index in range(begin, len(rows)) if _is_informative(rows[index])]
    for place, index in enumerate(informative[:-1]):
        row, following = rows[index], [rows[other] for other in informative[place + 1 : place + 3]]
        if are_alike(row, following[0]):
            headed = place > 0 and role_of(rows[informative[place - 1]], row) is RowRole.HEADER
            if headed or are_alike(row, following[-1]):
                return index
    return None


def first_table(rows: list[Row], options: ReadOptions) -> list[Row]:
    """The rows above the second table, if there is one."""
    first = first_record(rows, options.header or 0)
    if first is None:
        return rows
    start = next_start(rows, range(first, len(rows)), rows[first], rows[:first], options)
    return rows[: start.top] if start else rows


def next_start(
    rows: list[Row], among: range, record: Row, preamble: list[Row], options: ReadOptions
) -> TableStart | None:
    """The start of the next table among these rows, if there is one.

    `record` is a row of the present table, and `preamble` the rows above the file's first.
    """
    starts = (_start_at(rows, at, record, preamble, options) for at in _interruptions(rows, among, record))
    return next(filter(None, starts), None)


def _interruptions(rows: list[Row], among: range, record: Row) -> Iterator[int]:
    """The rows that are empty, comments or other periods, or have a word in the last column of numbers."""
    probe = max(place for place, cell in enumerate(record) if kind_of(cell) is CellKind.VALUE)
    part, own = rows[among.start : max(among.stop, 0)], frequency_of(record[0])
    others = [rf"{each}\n" for each in lines.FREQUENCIES if own not in (None, each)]
    unusual = re.compile(rf"\n(?:{'|'.join(['#', '//', *others])})")
    for index, row in enumerate([] if _is_unbroken(part, probe, unusual) else part, among.start):
        if not any(row):
            yield from [index] * _is_set_apart(rows, index)
        elif len(row) <= probe or unusual.match(f"\n{row[0]}\n") or _has_words(f"\n{row[probe]}"):
            yield index


def _is_unbroken(rows: list[Row], probe: int, unusual: re.Pattern[str]) -> bool:
    """Whether there is surely no interruption, found without a look at each row."""
    try:
        firsts, cells = ("\n" + "\n".join([row[place] for row in rows]) + "\n" for place in (0, probe))
    except IndexError:
        return False
    return ("\n\n" not in cells or all(map(any, rows))) and not (unusual.search(firsts) or _has_words(cells))


def _has_words(cells: str) -> bool:
    return CellKind.TEXT in map(kind_of, set(_WORD.findall(cells)))


def _is_set_apart(rows: list[Row], index: int) -> bool:
    """Whether empty rows start here, other than the one that follows each row of some files."""
    if index < 2 or any(rows[index]) or not any(rows[index - 1]):
        return False
    double_spaced = index >= 4 and not any(rows[index - 2]) and not any(rows[index - 4])
    return not double_spaced or not any(map(any, rows[index + 1 : index + 2]))


def _start_at(
    rows: list[Row], index: int, before: Row, preamble: list[Row], options: ReadOptions
) -> TableStart | None:
    row, apart = rows[index], _is_set_apart(rows, index) or is_blank(rows[index])
    if not apart and _changes_frequency(rows[index - 1], row, before):
        return TableStart(index, index, "", has_header=False)
    is_data = count_values(row) > 1 or options.skip_text or any(map(options.is_missing, row))
    if is_data and not apart and not is_comment(row):
        return None
    place = _next_record(rows, index)
    if place is None or any(role_of(row, before) is RowRole.RECORD for row in rows[index:place]):
        return None
    record, gap = rows[place], [row for row in rows[index:place] if not is_blank(row)]
    headers = [row for row in gap if role_of(row, record) is RowRole.HEADER]
    headers = [row for row in headers if not is_comment(row) or row in preamble]
    numbered = [row for row in gap if _is_numbered(row) and not _is_numbered(before[:1])]
    titles = numbered or [row for row in gap if role_of(row, record) is RowRole.TITLE]
    above, below = rows[max(index - LOOK_BACK, 0) : index], rows[place : place + LOOK_BACK]
    if headers and not titles and headers[-1] in preamble:
        is_new = apart and not _continues_count(above, record)
    elif headers:
        is_new = apart or bool(numbered) or _cannot_be_data(headers[-1], before, preamble)
    elif titles:
        is_new = bool(numbered) or (apart and not _has_subheadings(preamble, before, record))
    else:
        # Rows with names may be set out in groups, but bare numbers are separated for a reason.
        wide_gap = not gap and place - index > 1 and any(rows[index - 2]) and count_non_text(record[:1]) > 0
        other_width = len(record) != len(before) and count_non_text(record) != count_non_text(before)
        is_new = apart and (other_width or (wide_gap and not _continues_count(above, record)))
        is_new = is_new or are_two_tables(_block(reversed(above), record)[::-1], _block(below, record))
    title = " ".join(filled_cells((titles or headers or [[]])[-1])).lstrip("#/ ")
    return TableStart(index, place, title, bool(headers)) if is_new else None


def _block(rows: Iterable[Row], record: Row) -> list[Row]:
    return list(
        takewhile(lambda row: len(row) == len(record) and count_values(row) and _is_informative(row), rows)
    )


def _changes_frequency(last: Row, row: Row, before: Row) -> bool:
    """Whether time starts again in other periods, as where quarters follow years."""
    own, new = frequency_of(before[0]), frequency_of(row[0])
    return bool(last and own and new) and frequency_of(last[0]) == own != new and row[0][:4] < last[0][:4]


def _has_subheadings(preamble: list[Row], before: Row, record: Row) -> bool:
    """Whether rows with names stand in groups under one header, of which the first has a title too."""
    roles = [role_of(row, before) for row in preamble if not is_blank(row)]
    named = kind_of(record[0]) is CellKind.TEXT and record[0] != before[0]
    return roles[-2:] == [RowRole.HEADER, RowRole.TITLE] and named and len(record) == len(before)


def _next_record(rows: list[Row], index: int) -> int | None:
    """The first of two rows of data that are alike, or a row with a value right under a header."""
    informative = (
        place for place in range(index, min(index + REACH, len(rows))) if _is_informative(rows[place])
    )
    for last, place in pairwise(informative):
        upper, row = rows[last], rows[place]
        if are_alike(upper, row):
            return last
        is_beneath = len(upper) == len(row) <= 2 * count_non_text(row) and not lines.lists_years(row)
        if is_beneath and role_of(upper, row) is RowRole.HEADER:
            return place
    return None


def _is_informative(row: Row) -> bool:
    """Whether the row says anything about where tables start, which comments and summaries do not."""
    if is_blank(row) or is_comment(row):
        return False
    return label_of(row[0]) is SummaryLabel.ORDINARY or not count_values(row) or " " in row[0].strip()


def _is_numbered(row: Row) -> bool:
    return NUMBERED_TITLE.match(" ".join(row)) is not None


def _cannot_be_data(header: Row, before: Row, preamble: list[Row]) -> bool:
    """Whether words in the midst of a table are a header, and not a row such as "Bo, absent, sick"."""
    known = {cell for row in preamble[-4:] for cell in filled_cells(row)}
    return count_non_text(before) == len(before) or len(header) != len(before) or bool(known & set(header))


def _continues_count(above: list[Row], record: Row) -> bool:
    """Whether the first column counts on in even steps, as under the header of a new page."""
    steps = lines.steps_between([row[0].strip() for row in (*above[-2:], record) if row])
    return len(steps) == 1 and min(steps) > 0
