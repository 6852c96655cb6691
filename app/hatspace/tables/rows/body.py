"""The rows below the header, gathered into columns; comments and footnotes are set aside."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.table import Problem, Remedy
from hatspace.maths.arrays import Ints
from hatspace.tables.cells.kinds import OTHER_DIGIT, CellKind, kind_of, with_plain_digits
from hatspace.tables.cells.labels import SummaryLabel, label_of
from hatspace.tables.cells.lines import (
    FOOTNOTE,
    count_values,
    filled_cells,
    filled_width,
    is_blank,
    is_comment,
    words_in,
)
from hatspace.tables.layout.find import TableLayout
from hatspace.tables.layout.grid import is_mostly_text
from hatspace.tables.options import SKIP, ReadOptions, check_size
from hatspace.tables.problems import TableError
from hatspace.tables.source import Row, RowSource
from hatspace.tables.wording import quoted, rows_named

# This many rows are held back until it is known whether they close the table.
_TAIL = 300
_MOST_REMARKS = 200
_MOST_RAGGED_OFFERED = 20
# Only a row that starts like this can be blank, ruled or a comment.
_UNUSUAL_START = r"[\n#%/=_+:|─━═]|-[-\n]"
_WORD_START = r"(?!(?:NA|NaN|nan)\n)[.*]*+[^\W\d]"


def _word_kinds(row: Row) -> list[CellKind]:
    return [kind_of(word) for word in " ".join(row).split()]


class TableBody:
    """The rows of data as a run of bytes for each column, with notes on the rows left out."""

    def __init__(self, source: RowSource, layout: TableLayout, options: ReadOptions) -> None:
        self._source, self._layout = source, layout
        first = layout.start if layout.header is None else layout.header
        self._headers = [
            row for row in source.head[first : layout.start] if CellKind.TEXT in map(kind_of, row)
        ]
        starts = [_UNUSUAL_START, *(re.escape(row[0].strip()) + r"\s" for row in self._headers)]
        starts += [_WORD_START] * (0 in layout.numeric)
        # Most rows start with a digit, and one test then spares them all the others.
        no_digit = "(?![0-9])" * (not any(row[0].strip()[:1].isdigit() for row in self._headers))
        self._unusual = re.compile(rf"\n{no_digit}[^\S\n]*+(?={'|'.join(starts)})")
        self._unwanted = dict.fromkeys(source.hidden if options.hidden == SKIP else (), "hidden in the sheet")
        self._unwanted |= dict.fromkeys(options.skip_rows, "you asked")
        self._wanted = set(options.keep_rows)
        self.columns = [bytearray() for _ in range(layout.width)]
        self.remarks: list[tuple[int, Row]] = []
        """The first comments and the footnotes, with their numbers."""
        self._numbers: list[Ints] = []
        self._count = 0
        self._skipped: dict[str, list[int]] = {}
        self._collect()

    @property
    def file_rows(self) -> Ints:
        return np.concatenate([np.empty(0, np.intp), *self._numbers])

    @property
    def notes(self) -> list[str]:
        return [f"Left out as {why}: {rows_named(sorted(rows))}." for why, rows in self._skipped.items()]

    def _collect(self) -> None:
        rows: list[Row] = []
        numbers, seen = np.empty(0, np.intp), self._layout.start
        for batch in chain([self._source.head[seen:]], self._source.rest):
            more_rows, more_numbers = self._without_skipped(batch, seen + 1)
            seen += len(batch)
            rows, numbers = rows + more_rows, np.concatenate([numbers, more_numbers])
            self._store(rows[:-_TAIL], numbers[:-_TAIL])
            rows, numbers = rows[-_TAIL:], numbers[-_TAIL:]
        end = self._footer_start(rows, numbers)
        for row, number in zip(rows[end:], numbers[end:].tolist(), strict=True):
            self._check_quotes(row, number)
            self._skip("a footnote", number)
            self.remarks.append((number, row))
        self._store(rows[:end], numbers[:end])

    def _footer_start(self, rows: list[Row], numbers: Ints) -> int:
        """The place of the first footnote. Below a plain sentence, all that is no record is a footnote."""
        start = len(rows)
        for place in reversed(range(len(rows))):
            row, apart = rows[place], place > 0 and numbers[place] > numbers[place - 1] + 1
            if self._is_footnote(row, apart):
                opens = FOOTNOTE.match(row[0].strip()) or (apart and is_mostly_text(_word_kinds(row)))
                start = place if opens or start == place + 1 else start
            elif self._may_be_record(row):
                break
        return start

    def _may_be_record(self, row: Row) -> bool:
        """Whether it has values in their places, and at most one cell after the first has gone wrong."""
        numeric = self._layout.numeric
        texts = [
            place for place, cell in enumerate(row) if place in numeric and kind_of(cell) is CellKind.TEXT
        ]
        fits = not self._is_ragged([row]) and self._has(row, CellKind.VALUE)
        # Between spaces, a line of prose may have the table's width by chance.
        gone_wrong = len(texts) == 1 and self._source.keeps_empty_cells
        return fits and (not texts or (gone_wrong and not (texts == [0] and row[0].strip()[:1].isalpha())))

    def _skip(self, why: str, number: int) -> None:
        self._skipped.setdefault(why, []).append(number)

    def _without_skipped(self, rows: list[Row], first: int) -> tuple[list[Row], Ints]:
        numbers = np.arange(first, first + len(rows))
        if not all(rows):
            numbers, rows = numbers[list(map(bool, rows))], list(filter(None, rows))
        skipped = [
            place
            for place in self._unusual_places(rows)
            if self._is_skipped(rows[place], int(numbers[place]))
        ]
        if not skipped:
            return rows, numbers
        kept = np.delete(np.arange(len(rows)), skipped)
        return [rows[place] for place in kept.tolist()], numbers[kept]

    def _unusual_places(self, rows: list[Row]) -> Iterable[int]:
        """The rows that need a closer look, found in one search of their first cells."""
        starts = "\n" + "\n".join([row[0] for row in rows]) + "\n"
        found = [match.start() for match in self._unusual.finditer(starts)]
        if self._unwanted or self._is_ragged(rows) or (found and starts.count("\n") > len(rows) + 1):
            return range(len(rows))
        return (
            accumulate(starts.count("\n", start, end) for start, end in pairwise([0, *found])) if rows else ()
        )

    def _is_ragged(self, rows: list[Row]) -> bool:
        """Whether a label of several words may have pushed a row's cells along."""
        return not self._source.keeps_empty_cells and len(set(map(len, rows)) - {self._layout.width}) > 0

    def _is_skipped(self, row: Row, number: int) -> bool:
        why = self._unwanted.get(number, "")
        if why or self._unusual.match(f"\n{row[0]}\n") or self._is_ragged([row]):
            if is_blank(row):
                return True
            why = why or self._why_skipped(row, number)
        if why:
            self._skip(why, number)
        if why == "a comment" and len(self.remarks) < _MOST_REMARKS:
            self.remarks.append((number, row))
        return bool(why)

    def _why_skipped(self, row: Row, number: int) -> str:
        if row in self._headers:
            return "a repeated header"
        misplaced = 0 in self._layout.numeric and kind_of(row[0]) is CellKind.TEXT
        if is_comment(row) or (misplaced and row[0].startswith(("#", "%"))):
            return "a comment"
        # A word such as Mean among numbers is no value gone wrong.
        if number in self._wanted or not (self._has(row, CellKind.TEXT) or self._is_ragged([row])):
            return ""
        needed = (
            SummaryLabel.POSSIBLE if misplaced and len(row) == self._layout.width else SummaryLabel.LIKELY
        )
        if label_of(words_in(row)) >= needed and count_values(row):
            return "a total or a summary"
        return ""

    def _has(self, row: Row, kind: CellKind) -> bool:
        """Whether the row has this kind of cell in a column of numbers."""
        return any(kind_of(cell) is kind for column, cell in enumerate(row) if column in self._layout.numeric)

    def _is_footnote(self, row: Row, apart: bool) -> bool:
        """Whether a row that no data follow is a footnote. `apart` says that there is a gap above it."""
        cells, width = filled_cells(row), self._layout.width
        label, kinds = cells[0], [kind_of(cell) for cell in cells]
        if self._is_ragged([row]) and (is_mostly_text(kinds) or 3 * len(row) < width):
            return True
        if (
            self._source.spaced
            and self._has(row, CellKind.TEXT)
            and kinds.count(CellKind.TEXT) > width / 2 > 1
        ):
            return True
        if kinds[0] is not CellKind.TEXT and not label.startswith("*"):
            return False
        if not self._has(row, CellKind.VALUE):
            return self._is_sentence(row, apart)
        misplaced = self._has(row, CellKind.TEXT)
        marked = (
            kinds[0] is CellKind.TEXT and FOOTNOTE.match(label) and (apart or misplaced or len(row) != width)
        )
        return bool(marked) or (apart and misplaced and kinds.count(CellKind.VALUE) == 1 and " " in label)

    def _is_sentence(self, row: Row, apart: bool) -> bool:
        """Whether a row without values is no row of data either."""
        cells, width = filled_cells(row), self._layout.width
        if len(cells) == width > 1 and not apart and not re.search(r"[ :*]", "".join(row)):
            return False  # A word in every cell is a row of data gone wrong.
        # A name with every value missing is still a row of data.
        named = len(row) >= width and not self._has(row, CellKind.TEXT)
        return not named or (len(cells) == 1 and (len(cells[0]) > 30 or bool(FOOTNOTE.match(cells[0]))))

    def _store(self, rows: list[Row], numbers: Ints) -> None:
        if not rows:
            return
        width = self._layout.width
        self._count += len(rows)
        check_size(self._count, width)
        lengths = set(map(len, rows))
        if lengths != {width} and (min(lengths) < width or any(any(row[width:]) for row in rows)):
            rows = self._all_fitted(rows, numbers.tolist())
        for place, column in enumerate(self.columns):
            column += self._lines([row[place] for row in rows], numbers).encode()
        self._numbers.append(numbers)

    def _lines(self, cells: Sequence[str], numbers: Ints) -> str:
        lines = "\n".join(cells) + "\n"
        if not lines.isascii() and OTHER_DIGIT.search(lines):
            lines = "\n".join(map(with_plain_digits, lines.split("\n")))
        if lines.count("\n") == len(cells):
            return lines
        for cell, number in zip(cells, numbers, strict=True):
            self._check_quotes([cell], number)
        return "".join(with_plain_digits(cell.replace("\n", " ")) + "\n" for cell in cells)

    def _check_quotes(self, row: Row, number: int) -> None:
        """A stray quotation mark makes one cell of the rows that follow it."""
        separator = self._source.separator
        for cell in row if separator else ():
            for line in cell.split("\n")[1:]:
                parts = line.split(separator.strip(" ") or None)
                if len(parts) >= self._layout.width and self._has(parts, CellKind.VALUE):
                    raise InputError(
                        f"row {number} opens a quotation mark and does not close it: {quoted(cell)}"
                    )

    def _all_fitted(self, rows: list[Row], numbers: list[int]) -> list[Row]:
        fitted = list(map(self._fitted, rows, numbers))
        ragged = [number for number, row in zip(numbers, fitted, strict=True) if row is None]
        if not ragged:
            return list(filter(None, fitted))
        row, width = rows[fitted.index(None)], self._layout.width
        count = filled_width(row)
        advice = "write NA in each empty cell" if count < width else "quote any cell that holds the separator"
        text = (
            f"row {ragged[0]} has {count} cell{'s' * (count != 1)} where the table has {width}: "
            f"{quoted(self._source.separator.join(row))}; if it is data, {advice}"
        )
        offered = ragged[:_MOST_RAGGED_OFFERED]
        remedy = Remedy(f"Leave out {rows_named(offered)}", "skip_rows", tuple(offered))
        raise TableError(Problem(text, (remedy,), ragged[0]))

    def _fitted(self, row: Row, number: int) -> Row | None:
        """The row at the table's width; None if it is not clear which column each cell is in."""
        width, numeric = self._layout.width, self._layout.numeric
        if len(row) == width:
            return row
        self._check_quotes(row, number)
        if len(row) < width:
            if self._source.keeps_empty_cells or CellKind.VALUE not in map(kind_of, row):
                return row + [""] * (width - len(row))
        elif not row[width].strip() or not self._source.separator:
            # Anything beyond an empty cell stands beside the table.
            return row[:width]
        elif row[width].lstrip().startswith("#") or (
            # A remark beside the table does no harm, as long as nothing was pushed into it.
            CellKind.VALUE not in map(kind_of, row[width:])
            and (kind_of(row[width - 1]) is CellKind.TEXT) != (width - 1 in numeric)
        ):
            return row[:width]
        return None
