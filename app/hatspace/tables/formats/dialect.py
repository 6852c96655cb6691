"""How lines are split into cells. Of the ways that the text allows, the best table's is used."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.cells.labels import SummaryLabel, label_of
from hatspace.tables.cells.lines import FOOTNOTE, count_values, is_blank, is_comment, words_in
from hatspace.tables.formats import spaced
from hatspace.tables.layout.breaks import first_table
from hatspace.tables.layout.find import TableLayout, find_layout
from hatspace.tables.options import ReadOptions
from hatspace.tables.source import Row, RowSource

_SEPARATORS = "\t;|,"
_BESIDE_SEPARATOR = re.compile(r"[\d%][,;|\t]|[,;|\t][-$]?\d")
_UNCERTAINTY = re.compile(r"±.*|\([\d.]+\)\s*$")
_WIDE_GAP = re.compile(r"\S(?:  |\t)[ \t]*\S")

Splitter = Callable[[Iterable[str]], Iterator[Row]]


@dataclass(frozen=True)
class Dialect:
    """One way to split lines into cells."""

    split: Splitter
    separator: str
    keeps_empty_cells: bool = True

    def source(self, lines: list[str], options: ReadOptions) -> RowSource:
        """The first table in these lines."""
        rows = first_table(list(self.split(lines)), options)
        return RowSource(rows, (), self.separator, self.keeps_empty_cells, lines)


class _DialectScore(NamedTuple):
    """The signs of a table, the most important first."""

    mostly_values: bool = False
    cells_split: bool = False
    named: bool = False
    several_columns: bool = False
    no_row_lost: bool = False
    one_length: bool = False


_SPACES = Dialect(spaced.rows_by_spaces, " ", keeps_empty_cells=False)


def best_dialect(lines: list[str], options: ReadOptions) -> Dialect:
    """The dialect under which these first lines look most like a table."""
    data = [line for line in lines[options.header or 0 :] if line.strip() and not is_comment([line])]
    # Long footnotes must not crowd the data out of the sample.
    picked = data[:: len(data) // 20 + 1] + data[-20:]
    sample = "".join(line[:1000].rstrip("\n") + "\n" for line in picked)
    dialects = [*(_delimited(sample, mark) for mark in _SEPARATORS if mark in sample), _SPACES]
    scores = [_score(dialect, lines, options) for dialect in dialects]
    if not all(max(scores)) or (scores[-1] > max(scores[:-1], default=()) and _WIDE_GAP.search(sample)):
        dialects += _looser_dialects(lines, sample, options)
        scores += [_score(dialect, lines, options) for dialect in dialects[len(scores) :]]
    best = [dialect for dialect, score in zip(dialects, scores, strict=True) if score == max(scores)]
    if best[0].keeps_empty_cells:
        return best[0]
    return next(
        (
            each
            for each in best
            if each.keeps_empty_cells and _finds_empty_cells(each, best[0], lines, options)
        ),
        best[0],
    )


def _finds_empty_cells(dialect: Dialect, other: Dialect, lines: list[str], options: ReadOptions) -> bool:
    """Whether it finds empty cells in the table that `other` finds, which "Model 3" and a gap can fool."""
    sources = [each.source(lines, options) for each in (dialect, other)]
    mine, others = (find_layout(source, options) for source in sources)
    if mine is None or others is None or (mine.names, mine.numeric) != (others.names, others.numeric):
        return False
    pairs = islice(zip(sources[0].head, sources[1].head, strict=False), mine.start, None)
    return any("" in cells and len(cells) == len(words) and count_values(words) for cells, words in pairs)


def _looser_dialects(lines: list[str], sample: str, options: ReadOptions) -> list[Dialect]:
    phrases = Dialect(partial(map, spaced.by_phrases), " ", keeps_empty_cells=False)
    if not _WIDE_GAP.search(sample):
        return [phrases]
    source = _SPACES.source(lines, options)
    layout = find_layout(source, options)
    below = lines[layout.start if layout else 0 : len(source.head)]
    aligned = [line for line in below if _WIDE_GAP.search(line) and not is_comment([line])]
    return [
        Dialect(partial(map, spaced.by_wide_gaps), "  ", keeps_empty_cells=False),
        *[Dialect(partial(map, spaced.by_spaces_and_tabs), " ", keeps_empty_cells=False)] * ("\t" in sample),
        phrases,
        *(Dialect(partial(map, spaced.by_position(aligned, gap)), "  ") for gap in (2, 1)),
    ]


def _delimited(sample: str, separator: str) -> Dialect:
    mark = re.escape(separator)
    single = '"' not in sample and re.search(rf"(?m)(?:^|{mark}) *'[^'\n]*' *(?:{mark}|$)", sample)
    # A backslash before a closing quotation mark may be the end of a folder's name.
    escaped = re.search(rf'\\"(?!{mark}|$)', sample, re.MULTILINE)
    split = partial(
        csv.reader,
        delimiter=separator,
        quotechar="'" if single else '"',
        escapechar="\\" if escaped else None,
        skipinitialspace=True,
    )
    return Dialect(split, separator)


def _is_unsplit(row: Row, suspect: bool) -> bool:
    """Whether a cell still holds several values, as when a line is split in the wrong places."""
    for cell in row:
        if kind_of(cell) is CellKind.TEXT:
            kinds = [kind_of(word) for word in _UNCERTAINTY.sub("", cell[:200]).split()]
            several = len(kinds) - kinds.count(CellKind.TEXT) > 1 and (suspect or CellKind.TEXT not in kinds)
            if several or _BESIDE_SEPARATOR.search(cell):
                return True
    return False


def _score(dialect: Dialect, lines: list[str], options: ReadOptions) -> _DialectScore:
    source = dialect.source(lines, options)
    layout = find_layout(source, options)
    if layout is None:
        return _DialectScore()
    filled = {
        index: row for index, row in enumerate(source.head) if not is_blank(row) and not is_comment(row)
    }
    # Commas that no header confirms may belong to numbers, so a cell with words and two values counts too.
    suspect = dialect.separator == "," and not (layout.width > 1 and layout.header_fits)
    if layout.width == 1 and any(_is_unsplit(row, suspect) for row in filled.values()):
        return _DialectScore()
    below = [
        row for index, row in filled.items() if index >= layout.start and not FOOTNOTE.match(row[0].strip())
    ]
    body = [row for row in below if count_values(row)]
    lengths = _lengths(body, layout)
    # A last row of another length may be a footnote.
    regular = len(set(lengths[:-1] if len(lengths) > 3 else lengths)) <= 1
    above = range(options.header or 0, layout.start)
    skipped = [row for index, row in filled.items() if index in above and index != layout.header]
    return _DialectScore(
        mostly_values=len(below) <= 2 * len(body) + 5 or (len(body) > 2 and below[:3] == body[:3]),
        cells_split=2 * sum(_is_unsplit(row, suspect) for row in body) < len(body),
        named=_is_named(dialect, layout, below) and (dialect.keeps_empty_cells or regular),
        several_columns=layout.width > 1,
        no_row_lost=regular and all(count_values(row) < max(2, len(layout.numeric)) for row in skipped),
        one_length=len(set(lengths)) <= 1,
    )


def _lengths(body: list[Row], layout: TableLayout) -> list[int]:
    """The lengths of the rows, less the summaries and the sentences that close them."""
    rows = [row for row in body if len(row) == layout.width or label_of(words_in(row)) < SummaryLabel.LIKELY]
    while rows and 2 * count_values(rows[-1]) < min(len(rows[-1]), 2 * len(layout.numeric)):
        rows.pop()
    return list(map(len, rows))


def _is_named(dialect: Dialect, layout: TableLayout, below: list[Row]) -> bool:
    if not layout.header_fits or not below or all(kind_of(cell) is CellKind.TEXT for cell in below[0]):
        return False
    # A header that is out of line with the columns leaves some of them without a name.
    return dialect.separator != "  " or all(layout.names[column] for column in layout.numeric - {0})
