"""Text to rows of cells. Of the separators in the text, the one that makes a table of numbers is used."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from hatspace.errors import InputError
from hatspace.tables import spaced
from hatspace.tables.body import Source
from hatspace.tables.kinds import FOOTNOTE, TOTAL, Kind, kind_of
from hatspace.tables.layout import Row, find_layout, is_blank, is_comment
from hatspace.tables.options import MAX_COLUMNS, SPARE_ROWS, Progress, ReadOptions, check_size

_SEPARATORS = "\t;|,"
_LONGEST_LINE = 64 * MAX_COLUMNS
_BATCH_CELLS = 20_000
# Left behind by joined files, by DOS, and by web pages: the zero-width space and the marks of direction.
_UNSEEN = "\ufeff\x1a\u200b\u200e\u200f"
_BESIDE_SEPARATOR = re.compile(r"[\d%][,;|\t]|[,;|\t][-$]?\d")
_UNCERTAINTY = re.compile(r"±.*|\([\d.]+\)\s*$")
_WIDE_GAP = re.compile(r"\S(?:  |\t)[ \t]*\S")

Splitter = Callable[[Iterable[str]], Iterator[Row]]


@dataclass(frozen=True)
class _Way:
    split: Splitter
    separator: str
    gaps_show: bool = True


def text_source(data: bytes, encoding: str, options: ReadOptions, progress: Progress) -> Source:
    # A count of the lines that are not empty refuses a long file before any of it is parsed.
    check_size(data.count(b"\n") - data.count(b"\n\n") - data.count(b"\n\r\n") - 1, 1, SPARE_ROWS)
    buffer = io.BytesIO(data)
    lines = _lines(io.TextIOWrapper(buffer, encoding, errors="replace"))
    first = _first_lines(lines, options.header or 0)
    way = _best_way(first, options)
    rows = way.split(chain(first, lines))
    head = list(islice(rows, len(first)))
    size, length = max(_BATCH_CELLS // max([1, *map(len, head)]), 50), len(data)

    def rest() -> Iterator[list[Row]]:
        seen = len(head)
        while batch := list(islice(rows, size)):
            seen += len(batch)
            check_size(seen // 2, 1, SPARE_ROWS)  # Every other line may be blank.
            yield batch
            progress(1.0 if buffer.closed else buffer.tell() / length)

    return Source(head, rest(), way.separator, way.gaps_show)


def _lines(stream: io.TextIOWrapper) -> Iterator[str]:
    def blocks() -> Iterator[list[str]]:
        with stream:
            while block := stream.read(1 << 16):
                ending = stream.readline(_LONGEST_LINE)
                if len(ending) == _LONGEST_LINE:
                    raise InputError(
                        f"a line is longer than {_LONGEST_LINE:,} characters, which is the limit"
                    )
                block += ending
                for mark in _UNSEEN:
                    block = block.replace(mark, "")
                yield io.StringIO(block.replace("\0", "\ufffd")).readlines()

    return chain.from_iterable(blocks())


def _first_lines(lines: Iterator[str], skip: int) -> list[str]:
    """Enough to reach well into the data, however long the preamble."""
    first: list[str] = []
    filled = with_digits = size = 0
    for line in islice(lines, SPARE_ROWS):
        first.append(line)
        if len(first) > skip and line.strip() and not is_comment([line]):
            filled, size = filled + 1, size + len(line)
            with_digits += re.search(r"\d", line) is not None
            if with_digits >= 200 or filled >= 1000 or (size > 100_000 and with_digits >= 5):
                break
        if size > 2 * _LONGEST_LINE:
            break
    return first


def _best_way(lines: list[str], options: ReadOptions) -> _Way:
    data = [line for line in lines[options.header or 0 :] if line.strip() and not is_comment([line])]
    sample = "".join(line[:1000].rstrip("\n") + "\n" for line in data[-20:])
    ways = [_delimited(sample, mark) for mark in _SEPARATORS if mark in sample]
    ways.append(_Way(partial(map, spaced.by_spaces), " ", gaps_show=False))
    scores = [_score(way, lines, options) for way in ways]
    if not all(max(scores)) or (scores[-1] > max(scores[:-1], default=()) and _WIDE_GAP.search(sample)):
        ways += _looser_ways(lines, sample, options)
        scores += [_score(way, lines, options) for way in ways[len(scores) :]]
    best = [way for way, score in zip(ways, scores, strict=True) if score == max(scores)]
    if not best[0].gaps_show:
        return next((way for way in best if _is_in_columns(way, best[0], data)), best[0])
    tied = "".join(way.separator for way in best if way.separator in _SEPARATORS)
    return _delimited(sample, tied) if len(tied) > 1 else best[0]


def _is_in_columns(way: _Way, other: _Way, lines: list[str]) -> bool:
    """Whether `way` goes by position and differs from `other`, which "Model 3" and an empty cell can fool."""
    pairs = [pair for pair in zip(way.split(lines), other.split(lines), strict=False) if "" in pair[0]]
    return way.gaps_show and any(
        len(cells) == len(words) and Kind.VALUE in map(kind_of, words) for cells, words in pairs
    )


def _looser_ways(lines: list[str], sample: str, options: ReadOptions) -> list[_Way]:
    phrases = _Way(partial(map, spaced.by_phrases), " ", gaps_show=False)
    if not _WIDE_GAP.search(sample):
        return [phrases]
    layout = find_layout(list(map(spaced.by_spaces, lines)), options)
    below = lines[layout.start if layout else 0 :]
    aligned = [line for line in below if _WIDE_GAP.search(line) and not is_comment([line])]
    return [
        _Way(partial(map, spaced.by_wide_gaps), "  ", gaps_show=False),
        phrases,
        *(_Way(partial(map, spaced.by_position(aligned, gap)), "  ") for gap in (2, 1)),
    ]


def _delimited(sample: str, separators: str) -> _Way:
    import clevercsv  # Slow to import, and workbooks and spaced text do without it.

    dialect = clevercsv.Detector().detect(sample, delimiters=list(separators))
    separator = dialect.delimiter if dialect and dialect.delimiter else separators[0]
    single = dialect and dialect.quotechar == "'" and '"' not in sample and f"'{separator}" in sample
    escaped = dialect and dialect.escapechar == "\\" and '\\"' in sample
    split = partial(
        csv.reader,
        delimiter=separator,
        quotechar="'" if single else '"',
        escapechar="\\" if escaped else None,
        skipinitialspace=True,
    )
    return _Way(split, separator)


def _is_unparted(row: Row, suspect: bool) -> bool:
    """Whether a cell still holds several values, as when a line is parted in the wrong places."""
    for cell in row:
        if kind_of(cell) is Kind.TEXT:
            kinds = [kind_of(word) for word in _UNCERTAINTY.sub("", cell[:200]).split()]
            several = len(kinds) - kinds.count(Kind.TEXT) > 1 and (suspect or Kind.TEXT not in kinds)
            if several or _BESIDE_SEPARATOR.search(cell):
                return True
    return False


def _score(way: _Way, lines: list[str], options: ReadOptions) -> tuple[bool, ...]:
    """The signs of a table, the weightiest first."""
    rows = list(way.split(lines))
    layout = find_layout(rows, options)
    said = [(index, row) for index, row in enumerate(rows) if not is_blank(row) and not is_comment(row)]
    # Commas that no header vouches for may belong to numbers, so a cell with words and two values counts too.
    suspect = way.separator == "," and not (layout and layout.width > 1 and layout.header_fits)
    if layout is None or (layout.width == 1 and any(_is_unparted(row, suspect) for _, row in said)):
        return (False,)
    below = [row for index, row in said if index >= layout.start and not FOOTNOTE.match(row[0].strip())]
    body = [row for row in below if Kind.VALUE in map(kind_of, row)]
    lengths = [len(row) for row in body if not TOTAL.fullmatch(row[0])]
    # A last row of another length may be a footnote.
    regular = len(set(lengths[:-1] if len(lengths) > 3 else lengths)) <= 1
    under_header = bool(below) and any(kind_of(cell) is not Kind.TEXT for cell in below[0])
    named = layout.header_fits
    if way.separator == "  ":
        # A header that is out of line with the columns leaves some of them without a name.
        named = named and all(layout.names[column] for column in layout.numeric - {0})
    skipped = [
        row for index, row in said if (options.header or 0) <= index < layout.start and index != layout.header
    ]
    skips_data = any([*map(kind_of, row)].count(Kind.VALUE) >= max(2, len(layout.numeric)) for row in skipped)
    return (
        len(below) <= 2 * len(body) + 5,
        2 * sum(_is_unparted(row, suspect) for row in body) < len(body),
        named and under_header and (way.gaps_show or regular),
        layout.width > 1,
        regular and not skips_data,
        len(set(lengths)) <= 1,
    )
