"""The cells of a time column in the table view: shown as dates, and typed as dates."""

import re
from contextlib import suppress
from datetime import datetime, time
from functools import lru_cache

from hatspace.errors import InputError
from hatspace.lesson.dates import decimals_of, is_midnight, iso_text, moment_of, on_calendar, years_of
from hatspace.lesson.table import Column
from hatspace.tables.reader import read_text
from hatspace.tables.wording import quoted
from hatspace.ui.parts.cells import exact, read_typed

_SAMPLE = 500
_CLOCK = re.compile(r"(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)")


@lru_cache(maxsize=8)
def _detail(column: Column) -> tuple[bool, int | None]:
    """Whether the first rows have times of day, and the decimals of their seconds, so that cells line up."""
    moments = [moment_of(years) for years in column.values[:_SAMPLE].tolist() if on_calendar(years)]
    decimals = (each for each in map(decimals_of, moments) if each is not None)
    return not all(map(is_midnight, moments)), max(decimals, default=None)


def time_text(years: float, column: Column) -> str:
    return iso_text(years, *_detail(column)) if on_calendar(years) else exact(years)


def read_time(text: str, near: float) -> float:
    """A date as a file may have it, a decimal year, or a time of day on the date of `near`."""
    text = text.strip()
    if (clock := _CLOCK.fullmatch(text)) and on_calendar(near):
        with suppress(ValueError):
            return years_of(
                datetime.combine(moment_of(near), time.fromisoformat(clock[1].zfill(2) + clock[2]))
            )
    with suppress(InputError):
        if 1000 <= (years := read_typed(text)) <= 9999:
            return years
    with suppress(InputError):
        column = read_text(f"when\trow\n{text}\t1\n{text}\t2\n").columns[0]
        if column.time and not column.problem:
            return float(column.values[0])
    raise InputError(f"{quoted(text)} is not plainly a date; type it as 2031-03-24 or 2031-03-24 10:05")
