"""What a user can tell the reader, and the limits on what it reads."""

import re
from dataclasses import dataclass, replace

from hatspace.errors import InputError
from hatspace.lesson.table import MAX_ROWS, Remedy

MAX_BYTES = 200_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000
# Room for titles, notes and blank rows around a table of the largest size.
SPARE_ROWS = 50_000

DATE_ORDERS = ("dmy", "mdy", "ymd")
SKIP, KEEP = "skip", "keep"
ALL_TABLES = "all"
MAX_LINES_PER_ROW = 8


@dataclass(frozen=True)
class ReadOptions:
    """The user's instructions for reading a file. A field left at its default is worked out."""

    sheet: str | int | None = None
    """A name, or a number from 1."""
    decimal: str | None = None
    """A point or a comma."""
    missing: tuple[str, ...] = ()
    """Further texts or numbers that mean no value."""
    dates: str | None = None
    """One of DATE_ORDERS."""
    header: int | None = None
    """The file's row with the column names, from 1; 0 if there is none."""
    skip_text: bool = False
    """Whether all text among numbers counts as missing."""
    table: int | str | None = None
    """One of several tables in the file, from 1; or ALL_TABLES to pool them."""
    encoding: str | None = None
    keep_value: tuple[str, ...] = ()
    """Numbers that look like codes for a missing value, but are data."""
    skip_rows: tuple[int, ...] = ()
    """Rows that are not data, as the file counts them."""
    keep_rows: tuple[int, ...] = ()
    """Rows that are data, though they look like summaries."""
    hidden: str | None = None
    """SKIP or KEEP, for the rows that a sheet hides."""
    uncalculated: str | None = None
    """SKIP or KEEP, for what a sheet stores in formulas that were never calculated."""
    flagged: str | None = None
    """SKIP or KEEP, for numbers with a flag such as 10.2* or 49.1 p."""
    lines_per_row: int | None = None

    def with_remedy(self, remedy: Remedy) -> "ReadOptions":
        """The options with a remedy applied: it adds to an option that is a list, and replaces any other."""
        old, new = getattr(self, remedy.option), remedy.value
        if isinstance(old, tuple):
            new = old + (new if isinstance(new, tuple) else (new,))
        return replace(self, **{remedy.option: new})  # type: ignore[arg-type]

    def is_missing(self, cell: str) -> bool:
        return any(cell.strip().casefold() == text.strip().casefold() for text in self.missing)


def parse_rows(text: str) -> tuple[int, ...]:
    """The rows that a text such as 2,6-9 stands for, in rising order."""
    rows: set[int] = set()
    for part in filter(None, map(str.strip, text.split(","))):
        match = re.fullmatch(r"(\d{1,9})(?:\s*-\s*(\d{1,9}))?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= 3 * MAX_ROWS:
            raise InputError(f"{part!r:.30} is not a row's number, or a range of them such as 6-9")
        rows.update(range(first, last + 1))
    return tuple(sorted(rows))


def check_size(rows: int, columns: int, spare_rows: int = 0) -> None:
    if rows > MAX_ROWS + spare_rows:
        raise InputError(f"the table has more than {MAX_ROWS:,} rows, which is the limit")
    if columns > MAX_COLUMNS:
        raise InputError(f"the table has more than {MAX_COLUMNS:,} columns, which is the limit")
    if rows * columns > MAX_CELLS:
        raise InputError(f"the table has more than {MAX_CELLS:,} cells, which is the limit")


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is larger than {MAX_BYTES // 1_000_000} MB, which is the limit")
