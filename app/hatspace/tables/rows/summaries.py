"""Rows that summarise others, such as totals and means. `_ACTIONS` weighs label against numbers."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace
from enum import Enum, IntEnum
from functools import cached_property
from math import inf

import numpy as np

from hatspace.lesson.table import Column, Problem, Remedy, Table
from hatspace.maths.arrays import Floats, Ints
from hatspace.tables.cells.labels import SummaryHint, SummaryLabel, is_only_a_statistic, summary_hint
from hatspace.tables.cells.packed import PackedCells
from hatspace.tables.options import ReadOptions
from hatspace.tables.rows.statistics import FAMILIES, RowBlock, unlabelled_summaries
from hatspace.tables.wording import quoted, rows_named

_MOST_COLUMNS = 20
_MOST_CHECKED = 1_000
# In a longer table, only the rows at its ends and those with these words have their labels read.
_LONG = 5_000
_COMMON_WORDS = b"total", b"mean", b"average", b"sum"
# A row whose label may be a name is left out only for a match that one namesake in 50 would show.
_NAMESAKE_CHANCE = 0.02
_FIRMS = re.compile(r"firm|compan|brand|corporat|stock|supplier|producer|operator|issuer", re.IGNORECASE)


class _Agreement(IntEnum):
    """How well a row's numbers agree with a statistic of other rows."""

    NO_MATCH = 0
    COULD_BE = 1
    MATCH = 2


class _Action(Enum):
    """What is done with a row that may be a summary."""

    KEEP = "keep"
    ASK = "ask"
    LEAVE_OUT = "leave out"


_ACTIONS = {
    # The numbers:   no match       could be       match
    SummaryLabel.ORDINARY: (_Action.KEEP, _Action.KEEP, _Action.ASK),
    SummaryLabel.POSSIBLE: (_Action.KEEP, _Action.ASK, _Action.LEAVE_OUT),
    SummaryLabel.LIKELY: (_Action.ASK, _Action.ASK, _Action.LEAVE_OUT),
}


def without_summaries(table: Table, options: ReadOptions) -> tuple[Table, Problem | None]:
    """The table less the rows that are surely summaries, and a question about those that may be."""
    if table.rows < 3 or not any(map(_is_measured, table.columns)):
        return table, None
    evidence, kept = _SummaryEvidence(table), set(options.keep_rows)
    rows: dict[_Action, list[int]] = {action: [] for action in _Action}
    for row, (label, numbers) in sorted(evidence.by_row().items()):
        if table.file_row(row) not in kept:
            rows[_ACTIONS[label][numbers]].append(row)
    reported = {
        "Left out as a total or a summary": rows[_Action.LEAVE_OUT],
        "Labelled as a total, but kept as data": [
            row for row in rows[_Action.KEEP] if is_only_a_statistic(evidence.name(row))
        ],
    }
    notes = [
        f"{what}: {rows_named(list(map(table.file_row, found)))}."
        for what, found in reported.items()
        if found
    ]
    uncertain = rows[_Action.ASK]
    question = (
        _question(list(map(table.file_row, uncertain)), evidence.name(uncertain[0])) if uncertain else None
    )
    return without_rows(replace(table, notes=(*table.notes, *notes)), rows[_Action.LEAVE_OUT]), question


def without_rows(table: Table, rows: list[int]) -> Table:
    """The table less these rows, which are ascending indices."""
    if not rows or table.file_rows is None:
        return table
    columns = tuple(_without(column, np.array(rows)) for column in table.columns)
    return replace(table, columns=columns, file_rows=np.delete(table.file_rows, rows))


def _without(column: Column, rows: Ints) -> Column:
    texts = column.texts.without(rows) if isinstance(column.texts, PackedCells) else None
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


def _name_columns(table: Table) -> list[PackedCells]:
    """The first columns of text, less the mostly empty ones to the right of numbers, which are side notes."""
    found, after_numbers = [], False
    for column in table.columns:
        if isinstance(cells := column.texts, PackedCells) and not column.problem:
            head = cells[:100]
            found += [cells] * (not after_numbers or 2 * sum(map(bool, head)) > len(head))
        after_numbers |= _is_measured(column)
    return found[:3]


def _labels(cells: PackedCells) -> dict[int, str]:
    """The names that suggest a summary, by row."""
    count = len(cells)
    rows = list(range(count)) if count <= _LONG else [*range(100), *range(count - 100, count)]
    if count > _LONG:
        rows += cells.containing(_COMMON_WORDS)[:_LONG].tolist()
    texts = {row: cells.raw(row).strip() for row in rows}
    # A label that most rows share is a category, such as Total in a column for sex, and SD twice is a state.
    # An apostrophe before a label, as Hatspace saves one, says that it is only a name.
    labels = {
        text
        for text, copies in Counter(texts.values()).items()
        if (label := summary_hint(text).label)
        and copies <= (count / 2 if label is SummaryLabel.LIKELY or is_only_a_statistic(text) else 1)
        and text[0] != "'"
    }
    return {row: text for row, text in texts.items() if text in labels}


class _SummaryEvidence:
    """What the labels and the numbers of a table say about which rows are summaries."""

    def __init__(self, table: Table) -> None:
        self._table = table
        measured = [column.values for column in table.columns if _is_measured(column)]
        self._values: Floats = np.array(measured[:_MOST_COLUMNS]).T
        self._texts = _name_columns(table)
        self._labels = {row: text for cells in self._texts for row, text in _labels(cells).items()}
        self._hints = {row: summary_hint(text) for row, text in self._labels.items()} | self._nameless()
        self._marked = sorted(self._hints)
        self._likely = [
            row
            for row in self._marked
            if self._hints[row].label is SummaryLabel.LIKELY or is_only_a_statistic(self.name(row))
        ]

    def name(self, row: int) -> str:
        return self._labels.get(row) or next(filter(None, (cells[row] for cells in self._texts)), "")

    def by_row(self) -> dict[int, tuple[SummaryLabel, _Agreement]]:
        """The label and the agreement of each row for which either suggests a summary."""
        found = {row: (self._hints[row].label, _Agreement.NO_MATCH) for row in self._marked}
        found |= {row: (self._hints[row].label, self._numbers(row)) for row in self._marked[:_MOST_CHECKED]}
        aside = [
            row for row, (label, numbers) in found.items() if _ACTIONS[label][numbers] is not _Action.KEEP
        ]
        rows = np.delete(np.arange(self._table.rows), aside)
        if len(rows) > 3:
            named = bool(self._texts) or bool(np.isnan(self._table.columns[0].values[-1]))
            opened = int(rows.searchsorted(max(aside, default=0)))
            matches = unlabelled_summaries(self._values[rows] if aside else self._values, named, opened)
            found |= dict.fromkeys(rows[matches].tolist(), (SummaryLabel.ORDINARY, _Agreement.MATCH))
        return found

    def _nameless(self) -> dict[int, SummaryHint]:
        """Hints for rows with no name, where most have one. A sum at the foot is often left so."""
        count, last = self._table.rows, self._table.rows - 1
        rows = [row for row in range(count) if not self.name(row)] if self._texts and count <= _LONG else []
        hints = dict.fromkeys(
            rows if len(rows) <= max(count // 5, 1) else [], SummaryHint(SummaryLabel.POSSIBLE, "", True)
        )
        blank = last in hints or (not self._texts and np.isnan(self._table.columns[0].values[last]))
        if blank and RowBlock(self._values[:last]).chance(self._values[last], "sum", every_column=True) < inf:
            hints[last] = SummaryHint(SummaryLabel.POSSIBLE, "sum")
        return hints

    @cached_property
    def _wholes(self) -> list[RowBlock]:
        """All the data, with and without the rows whose labels may be only names."""
        lists = [self._marked] + [self._likely] * (self._likely != self._marked)
        return [RowBlock(np.delete(self._values, rows, axis=0)) for rows in lists]

    def _blocks(self, row: int) -> list[RowBlock]:
        """What the row may summarise: all the data, the group above it or the group below it."""
        marks = self._likely if row in self._likely else self._marked
        top = row
        while top - 1 in self._hints:
            top -= 1
        before, after = bisect_left(marks, top), bisect_right(marks, row)
        above = self._values[marks[before - 1] + 1 if before else 0 : top]
        below = self._values[row + 1 : marks[after] if after < len(marks) else None]
        wholes = self._wholes if row in self._likely else self._wholes[:1]
        return [block for block in (*wholes, RowBlock(above), RowBlock(below)) if len(block.values) > 1]

    def _numbers(self, row: int) -> _Agreement:
        """What the numbers of a labelled row show. Only the statistic that it names can be a match."""
        hint, values, blocks = self._hints[row], self._values[row], self._blocks(row)
        if np.isnan(values).all():
            return _Agreement.MATCH if is_only_a_statistic(self.name(row)) else _Agreement.NO_MATCH
        families = {"": FAMILIES, "sum": ("sum", "mean")}.get(hint.family, (hint.family,))
        chances = {
            each: min((block.chance(values, each) for block in blocks), default=inf) for each in families
        }
        chance = chances.get(hint.family, inf)
        # A namesake would hardly stand next to another, nor be the sum in every column.
        sure = hint.label is SummaryLabel.LIKELY or row - 1 in self._labels or row + 1 in self._labels
        sure |= hint.family == "sum" and any(block.chance(values, "sum", True) < inf for block in blocks)
        if chance < (inf if sure else _NAMESAKE_CHANCE):
            return _Agreement.MATCH
        # Pupils called Max and Min do tie for the top and the bottom, and any row matches constant columns.
        weak = (chance < 1 and hint.family != "extreme") or min(chances.values()) < _NAMESAKE_CHANCE
        return (
            _Agreement.COULD_BE
            if weak or (blocks and self._could_be(row, blocks[0]))
            else _Agreement.NO_MATCH
        )

    def _could_be(self, row: int, others: RowBlock) -> bool:
        """Whether the row suits a summary of rows that are not all listed, or of weighted ones."""
        hint, values = self._hints[row], self._values[row]
        # A country or a film may outweigh all others in one column; a plain Total is asked about even then.
        needed = 1 if hint.may_be_typical else min(2, len(values))
        if hint.family in ("sum", "") and np.count_nonzero(others.is_large(values)) >= needed:
            return True
        closes = len(self._marked) - bisect_left(self._marked, row) == self._table.rows - row
        first, second, third = (self._table.file_row(max(row - back, 0)) for back in (2, 1, 0))
        if closes and third - second > second - first == 1 and hint.may_be_typical:
            return True  # An empty row separates it from the data.
        # The total of a column of rates lies near their mean, and stands at an end.
        placed = hint.family != "sum" or row == 0 or closes
        firms = hint.family and any(_FIRMS.search(each.name) for each in self._table.columns if each.texts)
        return hint.may_be_typical and placed and not firms and others.is_typical(values)
