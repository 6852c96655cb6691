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
from hatspace.tables.kinds import Kind, kind_of
from hatspace.tables.layout import Row, find_layout, is_blank, is_comment
from hatspace.tables.options import MAX_COLUMNS, SPARE_ROWS, Progress, ReadOptions, check_size

_SEPARATORS = "\t;|,"
_LONGEST_LINE = 64 * MAX_COLUMNS
_BATCH_CELLS = 20_000
# Digits beside a separator, or several numbers in one cell: the line was parted in the wrong places.
_UNPARTED = re.compile(r"\d[,;|\t]|[,;|\t]\d|^[-+\d.]+ +[-+\d. ]+$")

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
                # A byte-order mark stays behind where files were joined, and DOS ends a file with Ctrl+Z.
                block = (block + ending).replace("\ufeff", "").replace("\x1a", "")
                yield io.StringIO(block.replace("\0", "\ufffd")).readlines()

    return chain.from_iterable(blocks())


def _first_lines(lines: Iterator[str], skip: int) -> list[str]:
    """Enough to reach well into the data, however long the preamble."""
    first: list[str] = []
    with_digits = size = 0
    for line in islice(lines, SPARE_ROWS):
        first.append(line)
        size += len(line)
        with_digits += len(first) > skip and not is_comment([line]) and re.search(r"\d", line) is not None
        if with_digits >= 200 or (size > 200_000 and with_digits >= 10) or size > 20 * _LONGEST_LINE:
            break
    return first


def _best_way(lines: list[str], options: ReadOptions) -> _Way:
    data = [line for line in lines[options.header or 0 :] if line.strip() and not is_comment([line])]
    sample = "".join(line[:1000].rstrip("\n") + "\n" for line in data[-20:])
    ways = [_delimited(sample, mark) for mark in _SEPARATORS if mark in sample]
    ways.append(_Way(partial(map, spaced.by_spaces), " ", gaps_show=False))
    scores = [_score(way, lines, options) for way in ways]
    if not all(max(scores)) and re.search(r"\S(?:  |\t)", sample):
        layout = find_layout(list(map(spaced.by_spaces, lines)), options)
        aligned = lines[layout.start :] if layout else data
        ways.append(_Way(partial(map, spaced.by_wide_gaps), "  ", gaps_show=False))
        ways.append(_Way(partial(map, spaced.by_position(aligned)), "  "))
        scores += [_score(way, lines, options) for way in ways[-2:]]
    best = [way for way, score in zip(ways, scores, strict=True) if score == max(scores)]
    tied = "".join(way.separator for way in best if way.separator in _SEPARATORS)
    return _delimited(sample, tied) if len(tied) > 1 else best[0]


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


def _is_unparted(row: Row) -> bool:
    return any(kind_of(cell) is Kind.TEXT and _UNPARTED.search(cell) for cell in row)


def _score(way: _Way, lines: list[str], options: ReadOptions) -> tuple[bool, bool, bool, bool, bool]:
    """The signs of a table, the weightiest first."""
    rows = list(way.split(lines))
    check_size(1, max(map(len, rows), default=0) if way.separator != " " else 0)
    layout = find_layout(rows, options)
    if layout is None:
        return (False,) * 5
    body = [row for row in rows[layout.start :] if not is_blank(row) and not is_comment(row)]
    body = [row for row in body if Kind.VALUE in map(kind_of, row)] or body
    if layout.width == 1 and any(_is_unparted(row) for row in rows if row and not is_comment(row)):
        return (False,) * 5
    lengths = [len(row) for row in body]
    # A row of values that the others outnumber may be a total.
    regular = len(set(lengths[:-1] if len(lengths) > 3 else lengths)) <= 1
    covers = sum(not is_blank(row) for row in rows[layout.start :]) <= 2 * len(body) + 5
    return (
        covers,
        2 * sum(map(_is_unparted, body)) < len(body),
        layout.header_fits and (way.gaps_show or regular),
        layout.width > 1,
        regular,
    )
