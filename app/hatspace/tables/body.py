"""The rows below the header, gathered into columns; comments, totals and footnotes are set aside."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from hatspace.errors import InputError
from hatspace.maths.arrays import Ints
from hatspace.tables.kinds import FOOTNOTE, OTHER_DIGIT, TOTAL, Kind, kind_of, with_plain_digits
from hatspace.tables.layout import Layout, Row, filled_width, is_blank, is_comment
from hatspace.tables.options import check_size
from hatspace.tables.wording import quoted, rows_named

# This many rows are held back until it is known whether they close the table.
_TAIL = 300
_STATISTIC = re.compile(r"(?:min|max)(?:imum)?|n|count|all|s\.?d|st(?:an)?d.*|var(?:iance)?|range", re.I)
# Only a row that starts like this can be blank, ruled, a comment or a subtotal.
_SUSPECT = re.compile(r"\n[^\S\n]*(?:[\n#%/=_+:|─━═]|-[-\n]|[Ss]ub-?[Tt]otal|SUB-?TOTAL)")


@dataclass(frozen=True)
class Source:
    """Rows of cells, and what their file's format says about them."""

    head: list[Row]
    """The first rows, in which the layout is looked for."""
    rest: Iterable[list[Row]]
    """The others, in batches."""
    separator: str = ""
    """Empty for a workbook."""
    gaps_show: bool = True
    """False where runs of spaces part the cells, so that an empty cell leaves no trace."""
    notes: tuple[str, ...] = ()


class Body:
    def __init__(self, source: Source, layout: Layout) -> None:
        self._source, self._layout = source, layout
        self._header = source.head[layout.header] if layout.header is not None else None
        self.columns = [bytearray() for _ in range(layout.width)]
        self._numbers: list[Ints] = []
        self._count = 0
        self._skipped: dict[str, list[int]] = {}
        self._gather()

    @property
    def file_rows(self) -> Ints:
        return np.concatenate([np.empty(0, np.intp), *self._numbers])

    @property
    def notes(self) -> list[str]:
        return [f"Left out as {why}: {rows_named(sorted(rows))}." for why, rows in self._skipped.items()]

    def _gather(self) -> None:
        start, head = self._layout.start, self._source.head
        rows, numbers = self._without_asides(head[start:], start + 1)
        seen = len(head)
        for batch in self._source.rest:
            more_rows, more_numbers = self._without_asides(batch, seen + 1)
            seen += len(batch)
            rows += more_rows
            numbers += more_numbers
            self._store(rows[:-_TAIL], numbers[:-_TAIL])
            rows, numbers = rows[-_TAIL:], numbers[-_TAIL:]
        end = self._end_of_data(rows, numbers)
        self._store(rows[:end], numbers[:end])

    def _skip(self, why: str, number: int) -> None:
        self._skipped.setdefault(why, []).append(number)

    def _without_asides(self, rows: list[Row], first: int) -> tuple[list[Row], list[int]]:
        if all(rows):
            starts = "\n" + "\n".join([row[0] for row in rows]) + "\n"
            if not _SUSPECT.search(starts) and self._header not in rows:
                return rows, list(range(first, first + len(rows)))
        kept, numbers = [], []
        for number, row in enumerate(rows, first):
            if row and row != self._header and not _SUSPECT.match(f"\n{row[0]}\n"):
                pass
            elif is_blank(row):
                continue
            elif why := self._why_aside(row):
                self._skip(why, number)
                continue
            kept.append(row)
            numbers.append(number)
        return kept, numbers

    def _why_aside(self, row: Row) -> str:
        if row == self._header and Kind.TEXT in map(kind_of, row):
            return "a repeated header"
        if TOTAL.fullmatch(row[0].strip()):
            return "a subtotal"
        if row[0].startswith("%") and 0 in self._layout.numeric and kind_of(row[0]) is Kind.TEXT:
            return "a comment"
        is_label = (
            0 not in self._layout.numeric and re.match(r"#[^\s#]", row[0]) and self._has(row, Kind.VALUE)
        )
        return "a comment" if is_comment(row) and not is_label else ""

    def _has(self, row: Row, kind: Kind) -> bool:
        """Whether the row has this kind of cell in a column of numbers."""
        return any(kind_of(cell) is kind for column, cell in enumerate(row) if column in self._layout.numeric)

    def _end_of_data(self, rows: list[Row], numbers: list[int]) -> int:
        """Totals and footnotes close the table, if no row of data follows them."""
        end = len(rows)
        reasons: dict[int, str] = {}
        for index in reversed(range(len(rows))):
            row = rows[index]
            label = next(cell.strip() for cell in row if cell.strip())
            apart = index > 0 and numbers[index] > numbers[index - 1] + 1
            misplaced = kind_of(label) is Kind.TEXT and self._has(row, Kind.TEXT)
            if TOTAL.fullmatch(label) or (misplaced and re.match(r"(?i)(?:total|sum|mean|average)\b", label)):
                reasons[index], end = "a total or a summary", index
            elif _STATISTIC.fullmatch(label.rstrip(":.")) and self._has(row, Kind.VALUE):
                # Max may be a student, unless a total stands above him or his name is among numbers.
                reasons[index] = "a total or a summary"
                end = index if misplaced or apart else end
            elif self._is_footnote(row, label, apart):
                reasons[index], end = "a footnote", index
                self._check_quotes(row, numbers[index])
            else:
                break
        for index in range(end, len(rows)):
            self._skip(reasons[index], numbers[index])
        return end

    def _is_footnote(self, row: Row, label: str, apart: bool) -> bool:
        kinds = [kind_of(cell) for cell in row if cell.strip()]
        if kinds[0] is not Kind.TEXT:
            return not self._source.gaps_show and len(row) != self._layout.width and _is_prose(kinds)
        if not self._has(row, Kind.VALUE):
            if len(kinds) == self._layout.width > 1 and not apart and not re.search(r"[ :*]", "".join(row)):
                return False  # A word in every cell is a row of data gone wrong.
            # A name with every value missing is still a row of data.
            named = len(row) >= self._layout.width and not self._has(row, Kind.TEXT)
            return not named or (len(kinds) == 1 and (len(label) > 30 or bool(FOOTNOTE.match(label))))
        if not self._source.gaps_show and len(row) != self._layout.width and _is_prose(kinds):
            return True
        misplaced = self._has(row, Kind.TEXT)
        marked = FOOTNOTE.match(label) and (apart or misplaced or len(row) != self._layout.width)
        return bool(marked) or (apart and misplaced and kinds.count(Kind.VALUE) == 1 and " " in label)

    def _store(self, rows: list[Row], numbers: list[int]) -> None:
        if not rows:
            return
        width = self._layout.width
        self._count += len(rows)
        check_size(self._count, width)
        lengths = set(map(len, rows))
        if lengths != {width} and (min(lengths) < width or any(any(row[width:]) for row in rows)):
            rows = [self._fitted(row, number) for row, number in zip(rows, numbers, strict=True)]
        for place, column in enumerate(self.columns):
            column += self._lines([row[place] for row in rows], numbers).encode()
        self._numbers.append(np.array(numbers, np.intp))

    def _lines(self, cells: Sequence[str], numbers: list[int]) -> str:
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
                if len(parts) >= self._layout.width and self._has(parts, Kind.VALUE):
                    raise InputError(
                        f"row {number} opens a quotation mark and does not close it: {quoted(cell)}"
                    )

    def _fitted(self, row: Row, number: int) -> Row:
        width, numeric = self._layout.width, self._layout.numeric
        if len(row) == width:
            return row
        self._check_quotes(row, number)
        if len(row) < width:
            if self._source.gaps_show or Kind.VALUE not in map(kind_of, row):
                return row + [""] * (width - len(row))
        elif not row[width].strip() or not self._source.separator:
            # Anything beyond an empty cell stands beside the table.
            return row[:width]
        elif row[width].lstrip().startswith("#") or (
            # A remark beside the table does no harm, as long as nothing was pushed into it.
            Kind.VALUE not in map(kind_of, row[width:])
            and (kind_of(row[width - 1]) is Kind.TEXT) != (width - 1 in numeric)
        ):
            return row[:width]
        count = filled_width(row)
        advice = "write NA in each empty cell" if count < width else "quote any cell that holds the separator"
        raise InputError(
            f"row {number} has {count} cell{'s' * (count != 1)} where the table has {width}: "
            f"{quoted(self._source.separator.join(row))}; {advice}"
        )


def _is_prose(kinds: list[Kind]) -> bool:
    return kinds.count(Kind.TEXT) > kinds.count(Kind.VALUE)
