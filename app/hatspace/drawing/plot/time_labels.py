"""Times as dates and clock readings: the ticks of a time axis, and single values."""

import math
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from hatspace.drawing.plot.ticks import Ticks, linear_ticks
from hatspace.drawing.text.numbers import FIGURE_SPACE, number
from hatspace.lesson.dates import (
    MONTHS,
    clock_text,
    day_text,
    decimals_of,
    is_midnight,
    moment_of,
    on_calendar,
    years_of,
)
from hatspace.lesson.time_scale import YEAR, TimeScale

_DAY, _MONTH = 86_400, YEAR / 12
_DAYS_OF_MONTH = {2: range(1, 31, 2), 7: (1, 8, 15, 22), 14: (1, 15)}
"""The ticks for a step of so many days."""
_LETTER, _CLEARANCE = 16, 34
"""About the width of a character of a tick label, and the room between two labels."""


class _TickStep(NamedTuple):
    """A distance between the ticks of a time axis, and how their labels are written."""

    seconds: float
    letters: int
    """The length of a label."""
    decimals: int | None = None


_STEPS = (
    *(_TickStep(each / 10**places, 9 + places, places) for places in (4, 3, 2, 1) for each in (1, 2, 5)),
    *(_TickStep(each, 8, 0) for each in (1, 2, 5, 10, 15, 30)),
    *(_TickStep(60 * each, 5) for each in (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720)),
    *(_TickStep(_DAY * each, 6) for each in (1, *_DAYS_OF_MONTH)),
    *(_TickStep(_MONTH * each, 4) for each in (1, 2, 3, 6)),
    *(_TickStep(YEAR * each * 10**power, 4) for power in range(4) for each in (1, 2, 5)),
)


@lru_cache(maxsize=16)
def calendar_ticks(
    scale: TimeScale, low: float, high: float, length: float, gap: float, across: bool = True
) -> Ticks:
    """Round moments between two counts on `scale`, along an axis of this length and at least `gap` apart.

    `across` says that the labels stand side by side. The suffix has what they leave out: the day or the year.
    """
    start, end = scale.years(low), scale.years(high)
    if not (on_calendar(start) and on_calendar(end)):
        years = linear_ticks(start, end, length / gap)
        return replace(years, values=tuple(map(scale.count, years.values)))
    first, last = (moment_of(each, timedelta(microseconds=1)) for each in (start, end))
    per_second = length / ((high - low) * scale.step * YEAR)

    def fits(step: _TickStep, gap: float, clearance: float) -> bool:
        return step.seconds * per_second >= max(gap, across * (step.letters * _LETTER + clearance))

    def moments_at(step: _TickStep) -> list[datetime]:
        return [each for each in _moments(first, last, step.seconds) if first <= each <= last]

    index = next((k for k, step in enumerate(_STEPS) if fits(step, gap, _CLEARANCE)), len(_STEPS) - 1)
    # One tick gives no scale, and two hardly do, so they may stand closer than is wished.
    while index and len(moments_at(_STEPS[index])) < (3 if fits(_STEPS[index - 1], gap / 2, 14) else 2):
        index -= 1
    step, moments = _STEPS[index], moments_at(_STEPS[index])
    values = tuple(scale.count(years_of(each)) for each in moments)
    return Ticks(values, tuple(_label(each, step) for each in moments), _suffix(moments, step))


def _moments(first: datetime, last: datetime, seconds: float) -> Iterator[datetime]:
    if seconds <= _DAY:
        step = timedelta(seconds=seconds)
        start = first - (first - datetime.min) % step
        yield from (start + k * step for k in range((last - start) // step + 1))
        return
    months = max(1, round(seconds / _MONTH))
    days = _DAYS_OF_MONTH.get(round(seconds / _DAY), (1,))
    earliest = 12 * first.year + first.month - 1
    for index in range(earliest + -earliest % months, 12 * last.year + last.month, months):
        year, month = index // 12, index % 12 + 1
        # A last tick is left out where it would crowd the 1st of the next month.
        yield from (datetime(year, month, day) for day in days if day < monthrange(year, month)[1])


def _label(moment: datetime, step: _TickStep) -> str:
    if step.seconds >= _MONTH:
        return str(moment.year) if moment.month == 1 else MONTHS[moment.month - 1]
    if step.decimals is None and is_midnight(moment):
        return day_text(moment, with_year=False)
    return clock_text(moment, step.decimals)


def _suffix(moments: list[datetime], step: _TickStep) -> str:
    if not moments or (step.seconds >= _MONTH and any(each.month == 1 for each in moments)):
        return ""
    first, last = moments[0], moments[-1]
    if step.seconds >= _DAY or (step.decimals is None and any(map(is_midnight, moments))):
        return f" ({first.year})" if first.year == last.year else f" ({first.year}–{last.year})"
    days = dict.fromkeys(
        [day_text(first, first.date() == last.date() or first.year < last.year), day_text(last)]
    )
    return f" ({' – '.join(days)})"


def value_text(value: float, scale: TimeScale | None, fixed_width: bool, resolution: float) -> str:
    """A number or, on a time scale, its moment. `resolution` is about a tenth of a pixel."""
    if scale is None:
        return number(value, fixed_width, resolution)
    years, pixel = scale.years(value), 10 * resolution * scale.step * YEAR
    if not on_calendar(years):
        return number(years, fixed_width, resolution * scale.step)
    if pixel < 10:
        decimals = min(3, max(0, -math.floor(math.log10(5 * pixel))))
        moment = moment_of(years, timedelta(seconds=10**-decimals))
        return clock_text(moment, decimals if fixed_width else decimals_of(moment))
    moment = moment_of(years, timedelta(minutes=1))
    if pixel < 60:
        return clock_text(moment)
    pad = FIGURE_SPACE * (fixed_width and moment.day < 10)
    if pixel < 1800 and (fixed_width or not is_midnight(moment)):
        return f"{pad}{day_text(moment, with_year=False)} {clock_text(moment)}"
    return pad + day_text(moment)
