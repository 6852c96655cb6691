"""What a user can tell the reader, and the limits on what it reads."""

from collections.abc import Callable
from dataclasses import dataclass

from hatspace.errors import InputError
from hatspace.lesson.table import MAX_ROWS

MAX_BYTES = 200_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000
# Room for titles, notes and blank rows around a table of the largest size.
SPARE_ROWS = 50_000

DATE_ORDERS = ("dmy", "mdy", "ymd")

Progress = Callable[[float], object]
"""Called with the fraction done. It cancels the work by raising."""


@dataclass(frozen=True)
class ReadOptions:
    """Each field left at its default is worked out from the file."""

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

    def is_missing(self, cell: str) -> bool:
        return any(cell.strip().casefold() == text.strip().casefold() for text in self.missing)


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


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which fills `start` to `end` of the whole."""
    return lambda fraction: progress(start + (end - start) * min(fraction, 1.0))
