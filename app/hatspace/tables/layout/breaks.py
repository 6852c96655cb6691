"""The signs that one table has ended and another starts: a new header, a title, a gap or another width."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from hatspace.tables.cells.kinds import Kind, kind_of
from hatspace.tables.cells.labels import Label, label_of
from hatspace.tables.cells.lines import (
    count_values,
    filled_cells,
    is_blank,
    is_comment,
    is_period,
    steps_between,
)
from hatspace.tables.options import ReadOptions
from hatspace.tables.source import Row

# How many rows below and above an interruption are looked at.
REACH, LOOK_BACK = 60, 4
_WORD = re.compile(r"\n *+([^\W\d].*)")


@dataclass(frozen=True)
class Start:
    """A table's beginning, by index in the rows that were searched."""

    top: int
    """The first row that is not of the table before it."""
    record: int
    """Its first row of data."""
    title: str
    has_header: bool


def first_record(rows: list[Row], begin: int = 0) -> int | None:
    """The first of three rows of data that are alike, or of two under a header."""
    said = [index for index in range(begin, len(rows)) if _counts(rows[index])]
    for place, index in enumerate(said[:-1]):
        row, following = rows[index], [rows[other] for other in said[place + 1 : place + 3]]
        if _are_alike(row, following[0]):
            headed = place > 0 and _is_header_of(rows[said[place - 1]], row)
            if headed or _are_alike(row, following[-1]):
                return index
    return None


def preamble_of(rows: list[Row], first: int) -> list[Row]:
    """The rows above the first record, with those emptied that are data with gaps in them."""
    return [[] if row and _is_lone_record(row, rows[first]) else row for row in rows[:first]]


def first_table(rows: list[Row], options: ReadOptions) -> list[Row]:
    """The rows above the second table, if there is one."""
    first = first_record(rows, options.header or 0)
    start = first is not None and next_start(
        rows, range(first, len(rows)), rows[first], rows[:first], options
    )
    return rows[: start.top] if start else rows


def next_start(
    rows: list[Row], among: range, record: Row, preamble: list[Row], options: ReadOptions
) -> Start | None:
    """`record` is a row of the present table, and `preamble` the rows above the file's first."""
    probe = max(place for place, cell in enumerate(record) if kind_of(cell) is Kind.VALUE)
    starts = (
        _start_at(rows, index, record, preamble, options) for index in _interruptions(rows, among, probe)
    )
    return next(filter(None, starts), None)


def _interruptions(rows: list[Row], among: range, probe: int) -> Iterator[int]:
    """The rows that are empty, or have a word in `probe`, a column of numbers."""
    part = rows[among.start : max(among.stop, 0)]
    if _is_unbroken(part, probe):
        return
    for index, row in enumerate(part, among.start):
        if not any(row):
            if _is_set_apart(rows, index):
                yield index
        elif len(row) <= probe or (row[probe].lstrip()[:1].isalpha() and kind_of(row[probe]) is Kind.TEXT):
            yield index


def _is_unbroken(rows: list[Row], probe: int) -> bool:
    """Whether there is surely no interruption, found without a look at each row."""
    try:
        cells = "\n" + "\n".join(map(itemgetter(probe), rows))
    except IndexError:
        return False
    return all(map(any, rows)) and Kind.TEXT not in map(kind_of, set(_WORD.findall(cells)))


def _is_set_apart(rows: list[Row], index: int) -> bool:
    """Whether empty rows start here, other than the one that follows each row of some files."""
    if index < 2 or any(rows[index]) or not any(rows[index - 1]):
        return False
    double_spaced = index >= LOOK_BACK and not any(rows[index - 2]) and not any(rows[index - 4])
    return not double_spaced or not any(map(any, rows[index + 1 : index + 2]))


def _start_at(
    rows: list[Row], index: int, before: Row, preamble: list[Row], options: ReadOptions
) -> Start | None:
    apart = _is_set_apart(rows, index) or is_blank(rows[index])
    if not apart and (count_values(rows[index]) > 1 or _is_missing(rows[index], options)):
        return None
    place = _next_record(rows, index)
    if place is None:
        return None
    record, gap = rows[place], [row for row in rows[index:place] if not is_blank(row)]
    if any(_is_lone_record(row, before) for row in gap):
        return None
    headers = [row for row in gap if _is_header_of(row, record) and (not is_comment(row) or row in preamble)]
    titles = [row for row in gap if _is_title(row, record) and row not in headers]
    if headers and not titles and headers[-1] in preamble:
        is_new = apart and not _runs_on(rows[max(index - 2, 0) : index], record)
    elif apart:
        wide_gap = not gap and place - index > 1 and any(rows[index - 2])
        is_new = bool(headers or titles) or wide_gap or _differ_in_width(record, before)
    else:
        is_new = bool(headers) and _cannot_be_data(headers[-1], before, preamble)
    title = " ".join(filled_cells((titles or headers or [[]])[-1]))
    return Start(index, place, title, bool(headers)) if is_new else None


def _next_record(rows: list[Row], index: int) -> int | None:
    """The first of two rows of data that are alike, or a row with a value right under a header."""
    last: int | None = None
    for place in range(index, min(index + REACH, len(rows))):
        row = rows[place]
        if not _counts(row):
            continue
        if last is not None and _are_alike(rows[last], row):
            return last
        if last is not None and _is_header_of(rows[last], row) and _is_beneath(rows[last], row):
            return place
        last = place
    return None


def _counts(row: Row) -> bool:
    """Whether the row says anything about where tables start, which comments and summaries do not."""
    if is_blank(row) or is_comment(row):
        return False
    return label_of(row[0]) is Label.ORDINARY or not count_values(row) or " " in row[0].strip()


def _are_alike(row: Row, other: Row) -> bool:
    if min(count_values(row), count_values(other)) < 2 or _lists_years(row):
        return False
    return _not_text(row) == _not_text(other) or (len(row) == len(other) and _not_text(row) > len(row) / 2)


def _is_header_of(row: Row, record: Row) -> bool:
    """Whether the row has a name of its own over each of the record's values, but perhaps for the first."""
    if _lists_years(row):
        return True
    places = [place for place, cell in enumerate(record) if kind_of(cell) is Kind.VALUE]
    names = {row[place] for place in places if place < len(row) and kind_of(row[place]) is Kind.TEXT}
    enough = len(places) - (len(places) > 1 and places[0] == 0)
    return bool(places) and len(filled_cells(row)) > 1 and not count_values(row) and len(names) >= enough


def _is_beneath(header: Row, row: Row) -> bool:
    return len(header) == len(row) and not _lists_years(row) and 2 * _not_text(row) >= len(row)


def _is_lone_record(row: Row, before: Row) -> bool:
    """Whether a row that is on its own still belongs to the table of `before`."""
    same_shape = len(row) == len(before) and _not_text(row) >= _not_text(before) - 1 and _not_text(row) > 1
    return same_shape and count_values(row) > 0 and not is_comment(row) and not _lists_years(row)


def _is_title(row: Row, record: Row) -> bool:
    if is_comment(row) or Kind.TEXT not in map(kind_of, row):
        return False
    return len(filled_cells(row)) == 1 or (len(row) != len(record) and count_values(row) < 2)


def _lists_years(row: Row) -> bool:
    cells = [cell.strip() for cell in row if kind_of(cell) is Kind.VALUE]
    return len(cells) > 1 and all(map(is_period, cells)) and steps_between(cells) == {1}


def _not_text(row: Row) -> int:
    return len(row) - [*map(kind_of, row)].count(Kind.TEXT)


def _differ_in_width(record: Row, before: Row) -> bool:
    return len(record) != len(before) and _not_text(record) != _not_text(before)


def _is_missing(row: Row, options: ReadOptions) -> bool:
    return options.skip_text or any(map(options.is_missing, row))


def _cannot_be_data(header: Row, before: Row, preamble: list[Row]) -> bool:
    """Whether words in the midst of a table are a header, and not a row such as "Bo, absent, sick"."""
    known = {cell for row in preamble[-LOOK_BACK:] for cell in filled_cells(row)}
    return _not_text(before) == len(before) or len(header) != len(before) or bool(known & set(header))


def _runs_on(last: list[Row], record: Row) -> bool:
    """Whether the first column counts on in even steps, as under the header of a new page."""
    steps = steps_between([row[0].strip() for row in (*last, record) if row])
    return len(steps) == 1 and min(steps) > 0
