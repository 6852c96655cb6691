"""The unit and the origin in which a time column is counted, such as minutes since 09:00."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from hatspace.lesson.data import Data
from hatspace.lesson.dates import clock_text, day_text, decimals_of, moment_of, on_calendar, years_of
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit, least_squares

YEAR = 365.2425 * 86_400
# Each unit with its length, the longest span that it serves, and the round steps of its origin, in seconds.
_UNITS = (
    ("millisecond", 1e-3, 2, (0.01, 0.1, 1, 60)),
    ("second", 1, 180, (1, 10, 60, 3600)),
    ("minute", 60, 3 * 3600, (60, 600, 3600)),
    ("hour", 3600, 3 * 86_400, (3600, 86_400)),
    ("day", 86_400, 2 * YEAR, (86_400,)),
)
_LEAD = 0.5
"""The share of the span by which a rounder origin may come before the first moment."""
_REFINEMENTS = 5
"""Each divides the error of a decimal year by 365 or more."""

Values = TypeVar("Values", float, Floats)


@dataclass(frozen=True)
class TimeScale:
    """Counts of a unit since the decimal year `zero`. By default the count is the decimal year itself."""

    zero: float = 0.0
    step: float = 1.0
    """The unit in years. A day is a smaller part of a leap year, so this is its mean over the data."""
    unit: str = "year"
    seconds: float = YEAR
    """The length of the unit."""

    def count(self, years: Values) -> Values:
        """Decimal years as counts."""
        if self.unit == "year":
            return (years - self.zero) / self.step
        (whole, part), (whole_before, part_before) = _days(years), _days(self.zero)
        counts = ((whole - whole_before) + (part - part_before)) * (86_400 / self.seconds)
        return counts if isinstance(years, np.ndarray) else float(counts)

    def years(self, count: Values) -> Values:
        """Counts as decimal years."""
        years = self.zero + count * self.step
        for _ in range(0 if self.unit == "year" else _REFINEMENTS):
            years = years + (count - self.count(years)) * self.step
        return years

    def counts(self, years: Floats) -> Floats:
        """Like `count`, but put on a whole millisecond where that is within a decimal year's rounding."""
        counts, per_unit = self.count(years), 1000 * self.seconds
        if self.unit == "year":
            return counts
        whole = np.rint(counts * per_unit) / per_unit
        return np.where(np.abs(whole - counts) <= 2 * np.spacing(self.zero) / self.step, whole, counts)

    @property
    def origin(self) -> str:
        """The moment of the count 0, as a date or, for a unit shorter than a day, as a time of day."""
        moment = moment_of(self.zero)
        return day_text(moment) if self.seconds >= 86_400 else clock_text(moment, decimals_of(moment))

    @property
    def meaning(self) -> str:
        """What a count is, in ASCII."""
        if not self.zero:
            return "decimal years"
        day = "" if self.seconds >= 86_400 else f" on {day_text(moment_of(self.zero))}"
        return f"{self.unit}s since {self.origin}{day}"


def time_scale(data: Data, column: int) -> TimeScale | None:
    """The scale that suits a column; None unless it holds times. It ignores edits, so no drag moves it."""
    return _scale(unedited_range(data, column)) if data.table.columns[column].time else None


def unedited_range(data: Data, column: int) -> tuple[float, float] | None:
    """The least and greatest of a column's values, among the table's own points."""
    return _range(data.unedited(), column)


@lru_cache(maxsize=8)
def _range(data: Data, column: int) -> tuple[float, float] | None:
    values = data.values(column)[data.points().ids]
    values = values[np.isfinite(values)]
    return (float(values.min()), float(values.max())) if len(values) else None


@lru_cache(maxsize=8)
def _scale(ends: tuple[float, float] | None) -> TimeScale:
    """The unit and a round origin for times that run between these decimal years."""
    if ends is None or not all(map(on_calendar, ends)):
        return TimeScale()
    first, last = map(moment_of, ends)
    span = (last - first).total_seconds() or 7 * 86_400
    for unit, seconds, longest, steps in _UNITS:
        if span <= longest:
            starts = [_floor(first, step) for step in steps]
            if unit == "day":
                starts += starts[0].replace(day=1), starts[0].replace(month=1, day=1)
            near = [start for start in starts if (first - start).total_seconds() <= _LEAD * span]
            return _counted_from(near[-1] if near else starts[0], last, unit, seconds)
    near_years = [ends[0] // step * step for step in (100, 10, 1)]
    return TimeScale(next(year for year in near_years if ends[0] - year <= _LEAD * (ends[1] - ends[0])))


def _days(years: Any) -> tuple[Any, Any]:
    """The days from a fixed one to the New Year before each decimal year, and from there on."""

    def before(year: Any) -> Any:
        last = year - 1
        return 365 * last + np.floor(last / 4) - np.floor(last / 100) + np.floor(last / 400)

    year = np.floor(years)
    start = before(year)
    return start, (years - year) * (before(year + 1) - start)


def _floor(moment: datetime, seconds: float) -> datetime:
    return moment - (moment - datetime.min) % timedelta(seconds=seconds)


def _counted_from(origin: datetime, last: datetime, unit: str, seconds: float) -> TimeScale:
    start, end = origin, last
    if origin.year == last.year:
        start, end = datetime(origin.year, 1, 1), datetime(origin.year, 12, 31)
    whole_years = [datetime(year, 1, 1) for year in range(start.year + 1, end.year + 1)]
    # Year by year, since the difference of two decimal years has too few digits for a short span.
    years = sum(
        (later - earlier) / timedelta(days=datetime(earlier.year, 12, 31).timetuple().tm_yday)
        for earlier, later in zip([start, *whole_years], [*whole_years, end], strict=True)
    )
    return TimeScale(years_of(origin), years / (end - start).total_seconds() * seconds, unit, seconds)


def slopes_in_time_units(data: Data, fit: Fit) -> list[str]:
    """A line of ASCII for each slope whose decimal years are a poor unit. A curve has no slope."""
    scales = [time_scale(data, column) for column in (*data.x_columns, data.y_column)]
    *of_xs, of_y = [scale or TimeScale() for scale in scales]
    slopes = [] if fit.coefficients is None else fit.coefficients[int(fit.has_intercept) :].tolist()
    if len(slopes) != len(of_xs) or fit.layout.has_levels or all(scale.step == 1 for scale in (*of_xs, of_y)):
        return []
    slopes = [slope * of_x.step / of_y.step for slope, of_x in zip(slopes, of_xs, strict=True)]
    if fit.has_intercept:
        # As the figures have it: decimal years run unevenly into and out of a leap year.
        rows = data.points()
        counts = np.array([of_x.counts(x) for of_x, x in zip(of_xs, rows.predictors.T, strict=True)]).T
        counted = least_squares(
            counts, of_y.counts(rows.y), ridge=fit.ridge, weights=rows.weights
        ).coefficients
        slopes = slopes if counted is None else counted[1:].tolist()
    rise = f" {of_y.unit}s" if of_y.zero else ""
    return [
        f"slope of {name}: {slope:.6g}{rise} per {of_x.unit if of_x else 'unit'}"
        for name, slope, of_x in zip(data.x_names, slopes, scales, strict=False)
        if of_y.step != 1 or (of_x and of_x.step != 1)
    ]
