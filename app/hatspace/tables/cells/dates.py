"""Dates, as decimal years: the year plus the part of it that has gone by."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hatspace.lesson.dates import decimal_years
from hatspace.maths.arrays import Floats, Ints
from hatspace.tables.cells.months import month_number
from hatspace.tables.cells.numbers import CellBytes

_DAY, _MONTH, _YEAR, _NAME = "(?P<day>00?)", "(?P<month>00?)", "(?P<year>0000)", r"(?P<name>[^\W\d]{3,12})\.?"
_ANY_YEAR = "(?P<year>0000|00)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>00?):(?P<minute>00)(?::(?P<second>00)(?:[.,](?P<fraction>0{1,9}))?)?"
    r"\s?(?P<half>[ap]m)? ?(?:Z|UTC|GMT)?(?:(?P<zone>[+-])(?P<zone_hour>00):?(?P<zone_minute>00)?)?)?"
)
_FORMS = (
    rf"{_YEAR}(?P<gap>[-/.]){_MONTH}(?P=gap){_DAY}{_TIME}",
    rf"(?P<first>00?)(?P<gap>[-/]|\. ?)(?P<middle>00?)(?P=gap)(?P<last>0000|00){_TIME}",
    rf"{_WEEKDAY}{_DAY}(?:st|nd|rd|th|\.)?(?:[- /]?| de ){_NAME}(?:[- /,]{{0,2}}| de ){_ANY_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_NAME}[- ]{_DAY}(?:st|nd|rd|th)?(?:, ?|[- ]){_YEAR}{_TIME}",
    rf"{_YEAR}[- ]{_NAME}(?:[- ]{_DAY})?",
    rf"{_YEAR}[年년] ?{_MONTH}[月월](?: ?{_DAY}[日일])?",
    rf"{_NAME}(?:[- /]?| de ){_YEAR}",
    rf"{_NAME}(?:[-/]| ?')(?P<year>00)",
    rf"{_YEAR}(?:[-/]|-?M){_MONTH}",
    rf"{_MONTH}[-/]{_YEAR}",
    rf"{_YEAR}[- ]?Q(?P<quarter>0)",
    rf"Q(?P<quarter>0)[- /]{_YEAR}",
)
_COMPACT_FORMS = (
    rf"\s*{_YEAR}(?P<month>00)(?:(?P<day>00)(?:(?P<hour>00)(?P<minute>00)?(?P<second>00)?)?)?\s*",
    r"\s*(?P<year>00)(?P<month>00)(?P<day>00)\s*",
)
# Two-digit years below this are 20xx, as in POSIX.
CENTURY_PIVOT = 69


@dataclass(frozen=True)
class DateShape:
    """How to read the dates that have the same characters but for their digits."""

    match: re.Match[str]
    named_month: int

    @property
    def orders(self) -> tuple[str, ...]:
        """The orders that it may be written in, if it leaves that open."""
        last = self._text("last")
        if not last:
            return ()
        # Dates with dots put the day first wherever they are used.
        if self._text("gap").startswith("."):
            return ("dmy",)
        return ("dmy", "mdy", "ymd") if len(last) == 2 and self._text("gap") == "-" else ("dmy", "mdy")

    @property
    def short_year(self) -> bool:
        return len(self._text("year") or self._text("last")) == 2

    @property
    def may_be_day(self) -> bool:
        """Whether it is like Mar-24, whose number could be a day as well as a year."""
        return bool(self.named_month) and self.short_year and not self._text("day")

    def read(self, cells: CellBytes, order: str) -> Floats:
        """The cells as decimal years, with NaN where there is no such date."""
        fields = {"y": "year", "m": "month", "d": "day"}
        if self.orders:
            fields = dict(zip(order, ("first", "middle", "last"), strict=True))
        year = self.field(cells, fields["y"])
        if self.short_year:
            year += np.where(year < CENTURY_PIVOT, 2000, 1900)
        month = self.field(cells, fields["m"], self.named_month)
        if self._text("quarter"):
            month = 3 * self.field(cells, "quarter") - 2
        day = self.field(cells, fields["d"], 1)
        months = (year - 1970) * 12 + month - 1
        date = _first_days(months) + (day - 1).astype("timedelta64[D]")
        seconds = self._seconds(cells)
        real = (month >= 1) & (month <= 12) & (day >= 1) & (date < _first_days(months + 1))
        moments = date + np.rint(np.nan_to_num(seconds) * 1e6).astype(np.int64).astype("timedelta64[us]")
        return np.where(real & ~np.isnan(seconds), decimal_years(moments), np.nan)

    def _seconds(self, cells: CellBytes) -> Floats:
        if not self._text("hour"):
            return np.zeros(len(cells))
        hour, minute, second = (self.field(cells, name) for name in ("hour", "minute", "second"))
        real = (hour <= 24) & (minute < 60) & (second <= 60)
        if half := self._text("half").lower():
            hour = hour % 12 + 12 * (half == "pm")
        zone = 60 * self.field(cells, "zone_hour") + self.field(cells, "zone_minute")
        minutes = 60 * hour + minute + (zone if self._text("zone") == "-" else -zone)
        fraction = self.field(cells, "fraction") / 10 ** len(self._text("fraction"))
        return np.where(real, 60 * minutes + second + fraction, np.nan)

    def _text(self, name: str) -> str:
        return self.match.groupdict().get(name) or ""

    def field(self, cells: CellBytes, name: str, absent: int = 0) -> Ints:
        """The number that each cell has in the place of this name."""
        if not self._text(name):
            return np.full(len(cells), absent, np.intp)
        start = len(self.match.string[: self.match.start(name)].encode())
        value = np.zeros(len(cells), np.intp)
        for place in range(start, start + len(self._text(name))):
            value = value * 10 + (cells[:, place] - ord("0"))
        return value


def date_shape(shape: str) -> DateShape | None:
    """How to read a date of this shape, or None if it is not one. `shape` has 0 for every digit."""
    if shape.count("0") < 2 or len(shape) > 60:
        return None
    for form in _FORMS:
        if match := re.fullmatch(rf"\s*{form}\s*", shape, re.IGNORECASE):
            name = match.groupdict().get("name")
            month = month_number(name) if name else 0
            if month or not name:
                return DateShape(match, month)
    return None


def compact_date_shapes(shape: str) -> list[DateShape]:
    """The readings of bare digits as a date. They are a number unless their column shows otherwise."""
    matches = (re.fullmatch(form, shape) for form in _COMPACT_FORMS)
    return [DateShape(match, 0) for match in matches if match]


def _first_days(months: Ints) -> NDArray[np.datetime64]:
    """The first day of each month, counted from January 1970."""
    return months.astype("datetime64[M]").astype("datetime64[D]")
