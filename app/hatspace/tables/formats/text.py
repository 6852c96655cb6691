"""Bytes to lines of text, and those to rows of cells."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from hatspace.errors import InputError
from hatspace.lesson.table import MAX_ROWS
from hatspace.tables.cells.lines import count_values, is_comment
from hatspace.tables.formats.dialect import best_dialect
from hatspace.tables.formats.wrapped import find_wrapping
from hatspace.tables.options import MAX_COLUMNS, SPARE_ROWS, ReadOptions, check_size
from hatspace.tables.source import Frames, Row, RowSource
from hatspace.tables.wording import quoted
from hatspace.tasks.progress import Progress

_LONGEST_LINE = 64 * MAX_COLUMNS
_BATCH_CELLS = 6_000
# Left behind by joined files, by DOS, and by web pages: the zero-width space and the marks of direction.
_INVISIBLE = "\ufeff\x1a\u200b\u200e\u200f"
_JSON = re.compile(r'\s*(?:\[\s*[\[{]|\{\s*"[^"\n]*"\s*:)')
# NIST's files say where their data are, below tables of certified results.
_DATA_LINES = re.compile(r"\bData\s+\(lines\s+(\d{1,4}) to\s+\d+\)")
_DATA_HEADER = re.compile(r"^ *Data *:((?:[ \t]+[^\W\d]\S*)+)\s*\n(.*)", re.IGNORECASE | re.MULTILINE)
_RESULTS = re.compile(r"\b(?:certified|parameters?|estimates?|coefficients?)\b", re.IGNORECASE)


def text_contents(data: bytes, options: ReadOptions, progress: Progress) -> RowSource | Frames:
    encoding = options.encoding or _detected_encoding(data)
    try:
        buffer = io.BytesIO(data)
        stream = io.TextIOWrapper(buffer, encoding, errors="replace")
        start = stream.read(1000).lstrip(_INVISIBLE)
        stream.seek(0)
    except (LookupError, ValueError):
        raise InputError(f"it cannot be read in an encoding called {quoted(encoding)}") from None
    if _JSON.match(start):
        from hatspace.tables.formats.records import json_frames

        return json_frames(stream.read().lstrip(_INVISIBLE))
    _check_length(data, options.lines_per_row or 1)
    guessed = not options.encoding and not data.isascii() and not encoding.lower().startswith("utf")
    note = (
        f"The file does not name its encoding, and is read as {encoding}; choose another if words look wrong."
    )
    notes = (note,) * guessed
    return _source(
        _lines(stream), options, notes, lambda: progress(1.0 if buffer.closed else buffer.tell() / len(data))
    )


def _check_length(data: bytes, lines_per_row: int) -> None:
    """Refuses a file with too many lines that are not empty, before any of it is parsed."""
    lines = data.count(b"\n")
    if lines > MAX_ROWS + SPARE_ROWS:
        filled = lines - data.count(b"\n\n") - data.count(b"\n\r\n") - 1
        check_size(filled // lines_per_row, 1, SPARE_ROWS)


def _detected_encoding(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise InputError("it is neither text nor in a format that is read; save the table as CSV or xlsx")
    return encoding


def _source(
    lines: Iterator[str], options: ReadOptions, notes: tuple[str, ...], report: Callable[[], object]
) -> RowSource:
    first = _first_lines(lines, options.header or 0)
    if options.header is None and (declared := _declared_start(first)):
        above, row = declared
        first[:above] = ["\n"] * above
        notes += (f"The file says that its data start in row {row}.",)
    if wrapping := find_wrapping(first, options.lines_per_row):
        lines = wrapping.joined(chain(first, lines))
        first = _first_lines(lines, options.header or 0)
        notes += (f"Every {wrapping.lines} lines are read as one row.",)
    dialect = best_dialect(first, options)
    rows = dialect.split(chain(first, lines))
    head = list(islice(rows, len(first)))
    size = max(_BATCH_CELLS // max([1, *map(len, head)]), 50)

    def rest() -> Iterator[list[Row]]:
        seen = len(head)
        while batch := list(islice(rows, size)):
            seen += len(batch)
            check_size(seen // (wrapping.lines + 1 if wrapping else 2), 1, SPARE_ROWS)  # Lines may be blank.
            yield batch
            report()

    return RowSource(head, rest(), dialect.separator, dialect.keeps_empty_cells, first, notes=notes)


def _declared_start(lines: list[str]) -> tuple[int, int] | None:
    """How many lines to pass over, and the first row of data, in a file that says where its data are."""
    if match := _DATA_LINES.search("".join(lines[:20])):
        return min(max(int(match[1]) - 4, 0), len(lines)), int(match[1])
    text = "".join(lines)
    headers = [
        found
        for found in _DATA_HEADER.finditer(text)
        if len(found[1].split()) == count_values(found[2].split()) > 1
    ]
    if len(headers) != 1 or not _RESULTS.search(text, 0, headers[0].start()):
        return None
    return text.count("\n", 0, headers[0].start()), text.count("\n", 0, headers[0].end()) + 1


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
                for mark in _INVISIBLE:
                    block = block.replace(mark, "")
                yield io.StringIO(block.replace("\0", "\ufffd")).readlines()

    return chain.from_iterable(blocks())


def _first_lines(lines: Iterator[str], skip: int) -> list[str]:
    """Enough lines to reach well into the data, however long the preamble."""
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
