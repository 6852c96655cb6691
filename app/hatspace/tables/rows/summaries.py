"""Rows that summarise others. Label and numbers together leave a row out; either alone is a question."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace
from enum import Enum
from functools import cached_property

import numpy as np

from hatspace.lesson.table import Column, Problem, Remedy, Table
from hatspace.maths.arrays import Floats, Ints
from hatspace.tables.cells.labels import Label, is_only_a_statistic, label_of, names_sum
from hatspace.tables.cells.packed import Cells
from hatspace.tables.options import ReadOptions
from hatspace.tables.rows.statistics import Block, group_totals, means_at_ends, unlabelled_totals
from hatspace.tables.wording import quoted, rows_named

_MOST_COLUMNS = 20
_MOST_CHECKED = 1_000
# In a longer table, only the rows at its ends and those with these words have their labels read.
_LONG = 5_000
_COMMON_WORDS = b"total", b"mean", b"average", b"sum"
_CLOSING_ROWS = 10
_FIRMS = re.compile(r"firm|compan|brand|corporat|stock|supplier|producer|operator|issuer", re.IGNORECASE)


class _Verdict(Enum):
    SUMMARY = "Left out as a total or a summary"
    NAMESAKE = "Labelled as a total, but kept as data"
    DOUBT = "doubt"
    DATA = "data"


def without_summaries(table: Table, options: ReadOptions) -> tuple[Table, Problem | None]:
    """The table less the rows that are surely summaries, and a question about those that may be."""
    if table.rows < 3 or not any(map(_is_measured, table.columns)):
        return table, None
    judge, kept = _Judge(table), set(options.keep_rows)
    rows: dict[_Verdict, list[int]] = {verdict: [] for verdict in _Verdict}
    for row, verdict in sorted(judge.verdicts().items()):
        rows[_Verdict.DATA if table.file_row(row) in kept else verdict].append(row)
    numbers = {verdict: [table.file_row(row) for row in found] for verdict, found in rows.items()}
    said = (_Verdict.SUMMARY, _Verdict.NAMESAKE)
    notes = [f"{verdict.value}: {rows_named(numbers[verdict])}." for verdict in said if rows[verdict]]
    doubts = rows[_Verdict.DOUBT]
    question = _question(numbers[_Verdict.DOUBT], judge.label(doubts[0])) if doubts else None
    return without_rows(replace(table, notes=(*table.notes, *notes)), rows[_Verdict.SUMMARY]), question


def without_rows(table: Table, rows: list[int]) -> Table:
    """`rows` are indices, in rising order."""
    if not rows or table.file_rows is None:
        return table
    columns = tuple(_without(column, np.array(rows)) for column in table.columns)
    return replace(table, columns=columns, file_rows=np.delete(table.file_rows, rows))


def _without(column: Column, rows: Ints) -> Column:
    texts = column.texts.without(rows) if isinstance(column.texts, Cells) else None
    return replace(column, values=np.delete(column.values, rows), texts=texts)


def _question(rows: list[int], label: str) -> Problem:
    one = len(rows) == 1
    called = f" ({quoted(label)}{'' if one else ', …'})" if label else ""
    what, them = ("a total or a summary", "it") if one else ("totals or summaries", "them")
    remedies = (
        Remedy(f"Leave {them} out", "skip_rows", tuple(rows)),
        Remedy(f"Keep {them} as data", "keep_rows", tuple(rows)),
    )
    return Problem(f"{rows_named(rows)}{called} may be {what} of other rows", remedies, rows[0])


def _is_measured(column: Column) -> bool:
    return (column.texts is None or column.problem is not None) and not column.time and not column.row_names


class _Judge:
    def __init__(self, table: Table) -> None:
        self._table = table
        measured = [column.values for column in table.columns if _is_measured(column)]
        self._values: Floats = np.array(measured[:_MOST_COLUMNS]).T
        texts = [column.texts for column in table.columns if not column.problem]
        self._texts = [cells for cells in texts if isinstance(cells, Cells)][:3]
        self._labels = self._summary_labels()
        self._marked = sorted(self._labels)
        self._likely = [row for row in self._marked if label_of(self._labels[row]) is Label.LIKELY]

    def label(self, row: int) -> str:
        return self._labels.get(row) or next(filter(None, (cells[row] for cells in self._texts)), "")

    def verdicts(self) -> dict[int, _Verdict]:
        verdicts = dict.fromkeys(self._likely[_MOST_CHECKED:], _Verdict.DOUBT)
        verdicts |= {row: self._by_label(row) for row in self._marked[:_MOST_CHECKED]}
        summaries = [row for row, found in verdicts.items() if found in (_Verdict.SUMMARY, _Verdict.DOUBT)]
        verdicts |= self._by_numbers(np.delete(np.arange(self._table.rows), summaries))
        return verdicts | self._closing_statistics(verdicts)

    def _summary_labels(self) -> dict[int, str]:
        """By row. A label that most rows share is a category, such as Total in a column for sex."""
        labels: dict[int, str] = {}
        count = self._table.rows
        for cells in self._texts:
            rows = list(range(count)) if count <= _LONG else [*range(100), *range(count - 100, count)]
            if count > _LONG:
                rows += cells.containing(_COMMON_WORDS)[:_LONG].tolist()
            texts = {row: cells.raw(row).strip() for row in rows}
            copies = Counter(texts.values())
            most = {
                text: (count / 2 if label_of(text) is Label.LIKELY else 1)
                for text in copies
                if label_of(text)
            }
            # An apostrophe before a label, as Hatspace saves one, says that it is only a name.
            labels |= {
                row: text
                for row, text in texts.items()
                if copies[text] <= most.get(text, 0) and text[0] != "'"
            }
        return labels

    @cached_property
    def _wholes(self) -> list[Block]:
        """All the data, with and without the rows whose labels may be only names."""
        lists = [self._marked] + [self._likely] * (self._likely != self._marked)
        return [Block(np.delete(self._values, rows, axis=0)) for rows in lists]

    def _blocks(self, row: int) -> list[Block]:
        """What the row may summarise: all the data, the group above it or the group below it."""
        marks = self._likely if row in self._likely else self._marked
        top, bottom = row, row + 1
        while top - 1 in self._labels and top > row - _CLOSING_ROWS:
            top -= 1
        before, after = bisect_left(marks, top), bisect_right(marks, row)
        above = self._values[marks[before - 1] + 1 if before else 0 : top]
        below = self._values[bottom : marks[after] if after < len(marks) else None]
        wholes = self._wholes if row in self._likely else self._wholes[:1]
        return [block for block in (*wholes, Block(above), Block(below)) if len(block.values) > 1]

    def _by_label(self, row: int) -> _Verdict:
        label, values, blocks = self._labels[row], self._values[row], self._blocks(row)
        if np.isnan(values).all():
            return _Verdict.SUMMARY if is_only_a_statistic(label) else _Verdict.DATA
        if label_of(label) is Label.POSSIBLE:
            filled = np.count_nonzero(~np.isnan(values))
            adds_up = any(2 * np.count_nonzero(block.is_sum(values)) > filled for block in blocks)
            return (
                _Verdict.SUMMARY
                if adds_up and (names_sum(label) or "all" in label.lower())
                else _Verdict.DATA
            )
        if names_sum(label) and any(block.is_sum(values).any() for block in blocks):
            return _Verdict.SUMMARY
        if label == "Total":
            return _Verdict.DOUBT if self._may_be_total(row) else _Verdict.NAMESAKE
        closes = self._is_closing(row) and is_only_a_statistic(label)
        return (
            _Verdict.SUMMARY
            if closes or any(each.is_statistic(values) for each in blocks)
            else _Verdict.DOUBT
        )

    def _is_closing(self, row: int) -> bool:
        return len(self._marked) - bisect_left(self._marked, row) == self._table.rows - row

    def _may_be_total(self, row: int) -> bool:
        """For a plain "Total" that does not add up, which is also the name of a firm."""
        values, others = self._values[row], self._wholes[-1]
        if len(others.values) < 2:
            return False
        large = (values > 1.5 * others.largest) & (values > 0.8 * others.sum) & (others.largest > 0)
        if large.any():
            return True
        at_end = row == 0 or self._is_closing(row)
        # The total of a column of rates lies near their mean.
        central = not (np.abs(values - others.mean) > 0.2 * others.sd).any()
        lists_firms = any(_FIRMS.search(column.name) for column in self._table.columns if column.texts)
        return at_end and (self._is_apart(row) or (central and not lists_firms))

    def _is_apart(self, row: int) -> bool:
        """Whether an empty row parts it from the rows above, which stand together."""
        first, second, third = (self._table.file_row(max(row - back, 0)) for back in (2, 1, 0))
        return third - second > second - first == 1

    def _by_numbers(self, rows: Ints) -> dict[int, _Verdict]:
        """Among `rows`, those that their numbers give away, whatever they are called."""
        values = self._values if len(rows) == self._table.rows else self._values[rows]
        if len(rows) < 4:
            return {}
        last = len(rows) - 1
        nameless = not self.label(rows[last]) and np.isnan(self._table.columns[0].values[rows[last]])
        filled = ~np.isnan(values[last])
        if nameless and filled.any() and Block(values[:last]).is_sum(values[last])[filled].all():
            return {int(rows[last]): _Verdict.SUMMARY}
        totals = unlabelled_totals(values)
        found = set(means_at_ends(values))
        if self._texts or nameless:
            found |= {*totals, *group_totals(values, totals)}
        else:
            # With no labels to go by, only a closing row that fits in every column is suspect.
            adds_up = last in totals and Block(values[:last]).is_sum(values[last]).all()
            found = (found - {0}) | ({last} if adds_up else set())
        return dict.fromkeys(rows[sorted(found)].tolist(), _Verdict.DOUBT)

    def _closing_statistics(self, verdicts: dict[int, _Verdict]) -> dict[int, _Verdict]:
        """Rows such as Max or Spread, in the block of statistics that closes a table."""
        count = self._table.rows
        for top in range(max(count - _CLOSING_ROWS, 2), count):
            tail = range(top, count)
            found = {verdicts.get(row, _Verdict.DATA) for row in tail} & {_Verdict.SUMMARY, _Verdict.DOUBT}
            named = all(row in self._labels for row in tail)
            opens = top in self._labels or top in verdicts
            if not opens or not (found or (named and (len(tail) > 1 or self._is_apart(top)))):
                continue
            above = Block(np.delete(self._values[:top], [row for row in self._likely if row < top], axis=0))
            rest = [row for row in tail if verdicts.get(row) is not _Verdict.SUMMARY]
            if len(above.values) > 1 and all(above.is_statistic(self._values[row]) for row in rest):
                sure = _Verdict.SUMMARY in found
                known = {row for row in rest if row in self._labels and (sure or named)}
                return {row: _Verdict.SUMMARY if row in known else _Verdict.DOUBT for row in rest}
        return {}
