"""The choice of one table from several that stand one under another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from hatspace.errors import InputError
from hatspace.lesson.table import Problem, Remedy
from hatspace.tables.cells.lines import count_values, frequency_of
from hatspace.tables.layout.breaks import LOOK_BACK, REACH, TableStart, first_record, next_start
from hatspace.tables.layout.roles import RowRole, role_of
from hatspace.tables.options import ALL_TABLES, ReadOptions
from hatspace.tables.source import Row, RowSource
from hatspace.tables.wording import listed, quoted

_HEAD_ROWS = 200
_MOST_OFFERED = 3


class TableSplitter:
    """Finds the tables as rows are read. Rows of unwanted ones become empty, so all keep their numbers."""

    def __init__(self, source: RowSource, options: ReadOptions) -> None:
        self._source, self._options = source, options
        self._wanted = options.table or 1
        self._may_pool, self._has_own_header = True, False
        self._head_end = len(source.head) if self._wanted in (1, ALL_TABLES) else None
        first = first_record(source.head, (options.header or 0) if self._head_end else 0)
        self._first = len(source.head) if first is None else first
        self._record, above = ([], []) if first is None else (source.head[first], source.head[:first])
        self.preamble = [[] if role_of(row, self._record) is RowRole.RECORD else row for row in above]
        """The rows above the first table's data, which may apply to all tables."""
        self.titles = [f"from row {self._first + 1}"]
        """A few words on each table met so far."""
        self._current: int | None = 1

    def chosen(self) -> RowSource:
        """The source with only the wanted table's rows."""
        batches = self._batches() if self._record else chain([self._source.head], self._source.rest)
        head: list[Row] = []
        for batch in batches:
            head += batch
            if self._head_end is not None and len(head) >= self._head_end:
                break
        if isinstance(self._wanted, int):
            check_table_number(self._wanted, len(self.titles))
        if self._has_own_header:
            head[: self._first] = [[] for _ in self.preamble]
        end = self._head_end or len(head)
        return replace(self._source, head=head[:end], rest=chain([head[end:]], batches))

    def question(self) -> Problem | None:
        """The question of which table to read, if there is one. It is known once all rows are read."""
        if self._options.table or self._options.header or len(self.titles) < 2:
            return None
        return which_table(self.titles, may_pool=self._may_pool)

    def notes(self) -> list[str]:
        if len(self.titles) < 2 or self.question():
            return []
        if self._wanted == ALL_TABLES:
            return [f"The {len(self.titles)} tables are read as one."]
        return [f"Read table {self._wanted} of {len(self.titles)}."]

    def _batches(self) -> Iterator[list[Row]]:
        """Yields the rows, with those of unwanted tables emptied.

        `rows` holds a few that have been yielded, and enough to look ahead from the last one due.
        """
        rows: list[Row] = []
        offset, given, searched = 0, 0, self._first
        for batch in chain([self._source.head], self._source.rest, [None]):
            rows += batch or []
            due = len(rows) if batch is None else len(rows) - REACH
            while start := next_start(rows, range(searched, due), self._record, self.preamble, self._options):
                yield self._wanted_rows(rows[given : start.top], offset + given)
                given, searched = start.top, start.record
                self._enter(start, rows, offset)
            due = max(due, given)
            yield self._wanted_rows(rows[given:due], offset + given)
            dropped = max(due - LOOK_BACK, 0)
            rows, offset = rows[dropped:], offset + dropped
            given, searched = due - dropped, max(searched, due) - dropped

    def _wanted_rows(self, rows: list[Row], first: int) -> list[Row]:
        if self._current and self._wanted in (self._current, ALL_TABLES):
            return rows
        return (self.preamble[first:] + [[]] * len(rows))[: len(rows)]

    def _enter(self, start: TableStart, rows: list[Row], offset: int) -> None:
        record = rows[start.record]
        if count_values(record) < 2:
            self._current = None  # A list of settings or a key, in which there is nothing to fit.
            return
        periods = {frequency_of(row[0]) for row in (record, self._record)} - {None}
        self._may_pool &= len(record) == len(self._record) and len(periods) < 2
        self._record = record
        self.titles.append(
            f"{quoted(start.title)} " * bool(start.title) + f"from row {offset + start.record + 1}"
        )
        self._current = len(self.titles)
        if self._current == self._wanted:
            self._head_end = offset + start.record + _HEAD_ROWS
            self._has_own_header = start.has_header
        if self._wanted == ALL_TABLES or not start.has_header:
            rows[start.top : start.record] = [[] for _ in range(start.top, start.record)]


def which_table(titles: Sequence[str], may_pool: bool = False) -> Problem:
    numbered = [f"{number}: {title}" for number, title in enumerate(titles, 1)]
    offered = range(1, min(len(titles), _MOST_OFFERED) + 1)
    remedies = [Remedy(f"Read table {number}", "table", number) for number in offered]
    remedies += [Remedy("Read them as one", "table", ALL_TABLES)] * may_pool
    return Problem(f"the file holds {len(titles)} tables ({listed(numbered, 4)})", tuple(remedies))


def check_table_number(number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise InputError(f"there is no table {number}; the file holds {count}")
