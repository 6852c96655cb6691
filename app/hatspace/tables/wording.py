"""Pieces of the reader's messages."""

from collections.abc import Sequence
from itertools import groupby

DATE_NAMES = {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"}
NO_HEADER = "Read it without column names"
SKIP_TEXT = "Leave out all rows with text"


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text[:200]).strip()


def quoted(text: str) -> str:
    """A user's text, on one short line."""
    text = printable(text)
    return f'"{text if len(text) <= 40 else text[:39] + "…"}"'


def listed(items: Sequence[object], most: int = 8) -> str:
    shown = ", ".join(str(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def rows_named(rows: Sequence[int]) -> str:
    if len(rows) > 2 and rows[-1] - rows[0] == len(rows) - 1:
        return f"rows {rows[0]} to {rows[-1]}"
    return f"row{'s' * (len(rows) != 1)} {listed(rows)}"


def row_ranges(rows: Sequence[int]) -> str:
    """Ascending rows written as ranges, such as 2,6-9."""
    runs = [[row for _, row in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def numbered_name(place: int) -> str:
    """What a column without a name is called. `place` counts from 1."""
    return f"column {place}"
