"""Ways to split a line whose cells are set apart by spaces."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice, pairwise

from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.source import Row

_WORD = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?!\S)|([^ \t\n]+)')
_BLOCK_LINES = 256


def rows_by_spaces(lines: Iterable[str]) -> Iterator[Row]:
    """`by_spaces` of each line. A block of plain lines is split without a Python call for each."""
    rest = iter(lines)
    blocks = iter(lambda: list(islice(rest, _BLOCK_LINES)), [])
    return chain.from_iterable(
        map(str.split if _is_plain("".join(block)) else by_spaces, block) for block in blocks
    )


def _is_plain(text: str) -> bool:
    return '"' not in text and text.isascii()


def by_spaces(line: str) -> Row:
    if _is_plain(line):
        return line.split()
    return [bare or inner.replace('\\"', '"').replace('""', '"') for inner, bare in _WORD.findall(line)]


def by_phrases(line: str) -> Row:
    """Splits at spaces, but keeps together the words between a row's numbers, and a name with its unit."""
    words = by_spaces(line)
    if CellKind.VALUE not in map(kind_of, words):
        gaps = by_wide_gaps(line)
        return gaps if len(gaps) > 1 else re.split(r"\s+(?![(\[\s])", line.strip())
    cells: Row = []
    for is_text, run in groupby(words, lambda word: kind_of(word) is CellKind.TEXT):
        together = list(run)
        cells += [" ".join(together)] if is_text else together
    return cells


def by_spaces_and_tabs(line: str) -> Row:
    """Splits numbers at spaces, and names of several words at tabs."""
    cells: Row = []
    for part in line.split("\t"):
        words = by_spaces(part)
        kinds = [kind_of(word) for word in words]
        is_name = kinds[:1] == [CellKind.TEXT] or kinds.count(CellKind.TEXT) > len(kinds) / 2
        cells += [" ".join(words).strip('"')] if is_name else words
    return cells


def by_wide_gaps(line: str) -> Row:
    """Splits at tabs and runs of spaces, so that a name may hold a single space."""
    return [cell.strip('"') for cell in re.split(r"[ \t]{2,}|\t", line.strip())]


def by_position(lines: list[str], least_gap: int) -> Callable[[str], Row]:
    """A splitter for aligned columns with empty cells: each word goes to the column that it stands in."""
    covered = bytearray(max((len(line.expandtabs()) for line in lines), default=0))
    for line in lines:
        if CellKind.VALUE in map(kind_of, line.split()):
            for word in _WORD.finditer(line.expandtabs()):
                covered[word.start() : word.end()] = b"x" * len(word[0])
    spans = [run.span() for run in re.finditer(rb"x+(?:\0{0,%d}x+)*+" % (least_gap - 1), covered)]
    borders = [left[1] + right[0] for left, right in pairwise(spans)]

    def split(line: str) -> Row:
        line = line.expandtabs()
        cells: dict[int, tuple[int, int]] = {}
        for word in _WORD.finditer(line):
            column = bisect(borders, word.start() + word.end())
            cells[column] = cells.get(column, word.span())[0], word.end()
        if _is_sentence(line, list(cells.values())):
            return [line.strip()]
        return [line[slice(*cells.get(column, (0, 0)))].strip('"') for column in range(len(spans))]

    return split


def _is_sentence(line: str, cells: list[tuple[int, int]]) -> bool:
    """Whether words run across the columns with single spaces, so that their places mean nothing."""
    texts = [line[start:end] for start, end in cells]
    return any(
        right[0] - left[1] == 1
        and (" " in one or " " in other)
        and kind_of(one) is kind_of(other) is CellKind.TEXT
        for (left, one), (right, other) in pairwise(zip(cells, texts, strict=True))
    )
