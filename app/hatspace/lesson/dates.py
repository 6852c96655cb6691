"""Moments, to and from the decimal years in which a time column holds them, and as text."""

import math
from datetime import MAXYEAR, MINYEAR, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from hatspace.maths.arrays import Floats

# Not from strftime, which follows the machine's language.
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def decimal_years(moments: NDArray[np.datetime64]) -> Floats:
    """The year plus the part of it that has gone by; NaN for NaT."""
    years = moments.astype("M8[Y]")
    start, end = years.astype("M8[us]"), (years + np.timedelta64(1, "Y")).astype("M8[us]")
    return 1970 + years.astype(float) + (moments.astype("M8[us]") - start) / (end - start)


def _length(year: int) -> timedelta:
    return datetime(year, 12, 31) - datetime(year, 1, 1) + timedelta(days=1)


def on_calendar(years: float) -> bool:
    """Whether this decimal year can be written as a date."""
    return MINYEAR <= years < MAXYEAR


def moment_of(years: float, step: timedelta = timedelta(milliseconds=1)) -> datetime:
    """The nearest multiple of `step`, a day or less, to a decimal year that is `on_calendar`."""
    year = math.floor(years)
    return datetime(year, 1, 1) + step * round((years - year) * (_length(year) / step))


def years_of(moment: datetime) -> float:
    """A moment as a decimal year."""
    return moment.year + (moment - datetime(moment.year, 1, 1)) / _length(moment.year)


def day_text(moment: datetime, with_year: bool = True) -> str:
    """A date, such as 4 Mar 2031."""
    return f"{moment.day} {MONTHS[moment.month - 1]}" + (f" {moment.year}" if with_year else "")


def clock_text(moment: datetime, decimals: int | None = None) -> str:
    """A time of day: 10:05 or, with so many decimals of a second, 10:05:30.25."""
    text = moment.time().isoformat("microseconds")
    return text[: 5 if decimals is None else 8 + decimals + bool(decimals)]


def decimals_of(moment: datetime) -> int | None:
    """The fewest decimals that `clock_text` needs for this moment; None if it needs no seconds."""
    return len(f"{moment.microsecond:06}".rstrip("0")) if moment.second or moment.microsecond else None


def is_midnight(moment: datetime) -> bool:
    return moment.time() == datetime.min.time()


def iso_text(years: float, with_clock: bool = False, decimals: int | None = None) -> str:
    """A decimal year as 2031-03-04 10:05:30.25, to the millisecond, with no zeros that are not asked for."""
    moment = moment_of(years)
    if is_midnight(moment) and not with_clock:
        return moment.date().isoformat()
    needed = max((each for each in (decimals, decimals_of(moment)) if each is not None), default=None)
    return f"{moment.date().isoformat()} {clock_text(moment, needed)}"
