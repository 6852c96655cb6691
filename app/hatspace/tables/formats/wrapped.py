"""Records that run over several lines of text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from hatspace.lesson.table import Problem, Remedy
from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.cells.lines import count_values, is_comment
from hatspace.tables.problems import TableError

_MOST_GUESSED = 4
_SURE_RECORDS = 8
_LINE_BY_LINE = Remedy("Each line is a row", "lines_per_row", 1)


@dataclass(frozen=True)
class Wrapping:
    """How the lines of a file join into records."""

    start: int
    """The index of the first line to join."""
    lines: int
    """The number of lines in a record."""
    separator: str | None

    def joined(self, lines: Iterable[str]) -> Iterator[str]:
        """Yields each record in place of its first line, then empty lines, to keep rows numbered."""
        lines = iter(lines)
        yield from islice(lines, self.start)
        parts: list[str] = []
        others: list[str] = []
        for line in lines:
            if _has_content(line):
                parts.append(line.strip().removesuffix(self.separator or ""))
            others.append("\n" if _has_content(line) else line)
            if len(parts) in (0, self.lines):
                yield from [(self.separator or " ").join(parts) + "\n", *others[1:]] if parts else others
                parts, others = [], []
        if any(count_values(part.split(self.separator)) > 1 for part in parts):
            text = f"the last record has only {len(parts)} of its {self.lines} lines"
            raise TableError(Problem(text, (_LINE_BY_LINE,)))


def find_wrapping(lines: list[str], given: int | None) -> Wrapping | None:
    """The wrapping, or None if each line is a row. A pattern too short to be sure of raises a question."""
    if given == 1:
        return None
    filled = [index for index, line in enumerate(lines) if _has_content(line)]
    last = [lines[index] for index in filled[-20:]]
    separator = next((mark for mark in "\t;|," if 2 * sum(mark in line for line in last) >= len(last)), None)
    rows = [_cells(lines[index], separator) for index in filled]
    numeric = [2 * count_values(row) >= len(row) > 0 for row in rows]
    first = next((place for place in range(len(rows) - 1) if numeric[place] and numeric[place + 1]), None)
    if first is None:
        return _under_names(filled, numeric, separator) if given == 2 else None
    end = next((place for place in range(first, len(rows)) if not numeric[place]), len(rows))
    shapes = [(len(rows[k]), _is_indented(lines[filled[k]], lines[filled[first]])) for k in range(first, end)]
    period = given or _period(shapes)
    if not period:
        return None
    lengths = [len(row) for row in rows[first : first + period]]
    above = [
        len(row) for row in rows[max(first - period, 0) : first] if CellKind.VALUE not in map(kind_of, row)
    ]
    wraps_too = above == lengths
    if not given:
        if not wraps_too and above[-1:] == [max(lengths)]:
            return None  # The header names one line's cells, so the shorter lines only lack some.
        is_long = separator is None and len(shapes) >= _SURE_RECORDS * period and len(set(lengths)) > 1
        if not (wraps_too or above[-1:] == [sum(lengths)] or is_long) or len(set(lengths)) == 1:
            raise TableError(_question(filled[first] + 1, lengths))
    return Wrapping(filled[first - period * wraps_too], period, separator)


def _under_names(filled: list[int], numeric: list[bool], separator: str | None) -> Wrapping | None:
    """The wrapping of records that are a line of words and then a line of numbers."""
    return Wrapping(filled[max(numeric.index(True) - 1, 0)], 2, separator) if any(numeric) else None


def _question(row: int, lengths: list[int]) -> Problem:
    period, cells = len(lengths), " and ".join(map(str, lengths))
    remedies = (
        Remedy(f"Join every {period} lines", "lines_per_row", period),
        _LINE_BY_LINE,
    )
    return Problem(
        f"from row {row} on, each record seems to run over {period} lines, of {cells} cells", remedies, row
    )


def _period(shapes: list[tuple[int, bool]]) -> int | None:
    """After how many lines their shapes repeat, if they differ and repeat at least three times."""
    if len(set(shapes)) < 2:
        return None
    periods = range(2, min(_MOST_GUESSED, len(shapes) // 3) + 1)
    return next((period for period in periods if shapes[period:] == shapes[:-period]), None)


def _is_indented(line: str, first: str) -> bool:
    """Whether the line starts to the right of the first line's first word."""
    indent, first_indent = (len(each) - len(each.lstrip(" ")) for each in (line, first))
    return indent >= first_indent + len(first.split()[0])


def _cells(line: str, separator: str | None) -> list[str]:
    if separator:
        return line.rstrip("\n").split(separator) if '"' not in line else [line]
    return line.split()


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not is_comment([line])
