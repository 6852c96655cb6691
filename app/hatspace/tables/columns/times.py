"""Dates that only their column shows: 20200715, 45366, Mar-24 as a day, and those that cannot be read."""

import re
from dataclasses import replace

import numpy as np

from hatspace.lesson.dates import decimal_years
from hatspace.lesson.table import Column, Problem, Table
from hatspace.maths.arrays import Floats, Ints
from hatspace.tables.cells.dates import DateShape, compact_date_shapes
from hatspace.tables.cells.packed import PackedCells
from hatspace.tables.wording import quoted

_DATE_NAME = re.compile(
    r"(?:\b|_|(?-i:(?<=[a-z])(?=[A-Z])))"
    r"(?:date(?:time)?|\w*datum|dato|data|dt|fecha|tarih|дата|timestamp|day|tag|jour|month|monat|mois|mes|maand"
    r"|periode?|when|y+(?:ear)?m+(?:onth)?d*)(?:\b|_|(?-i:(?=[A-Z])))|日期|日付",
    re.IGNORECASE,
)
_WORD = r"[^\s\d.,/-]{3,}\.?"
_YEAR = r"(?:1[89]|20)\d\d"
_SEASON = rf"{_YEAR}[-–/](?:\d\d){{1,2}}"
_WORD_YEAR = re.compile(rf"({_WORD})[- /]({_YEAR})")
_DAY_WORD_YEAR = re.compile(rf"(?:\d\d?\.?[- /]?{_WORD}|{_WORD} \d\d?),?[- /]{_YEAR}\b.*")
_PART_OF_DATE = re.compile(
    rf"(?!{_SEASON}$).*\b{_YEAR}.*|\d\d?\.?[- /]{_WORD}(?:[- /]\d\d)?|\d\d?[./]\d\d?\.?"
)
_SAMPLE = 50
_PLAIN_DATE_NAME = re.compile(r"date(?:[ _]?time)?|datum|dato|fecha|tarih|дата|日期|日付", re.IGNORECASE)
_DAY_ZERO = np.datetime64("1899-12-30", "ms")
_DAY_NUMBERS = 30_000, 55_000
"""1982 to 2050. Smaller numbers may as well be Stata's or SAS's days, which start in 1960."""


def is_date_name(name: str) -> bool:
    return _DATE_NAME.search(name) is not None


def compact_dates(cells: PackedCells, rows: Ints) -> DateShape | None:
    """The shape of these numbers as dates such as 20200715 or 202007, if nearly all are real and recent."""
    for shape in compact_date_shapes(re.sub("[0-9]", "0", cells.raw(rows[0]))):
        years = shape.read(cells.cell_bytes(rows[:: len(rows) // 1000 + 1]), "ymd")
        if ((years >= 1800) & (years < 2100)).mean() >= 0.8:
            return shape
    return None


def from_day_numbers(name: str, values: Floats) -> Floats | None:
    """A spreadsheet's day numbers, such as 45366, as decimal years; None unless the name and all say so."""
    if not _PLAIN_DATE_NAME.fullmatch(name):
        return None
    known = ~np.isnan(values)
    days = values[known]
    if not len(days) or days.min() < _DAY_NUMBERS[0] or days.max() > _DAY_NUMBERS[1]:
        return None
    years = values.copy()
    years[known] = decimal_years(_DAY_ZERO + np.rint(days * 86_400_000).astype("timedelta64[ms]"))
    return years


def as_days(cells: PackedCells, groups: list[tuple[DateShape, Ints]]) -> tuple[Floats, bool] | None:
    """Cells such as Mar-24 as days, and whether their even steps prove it. None unless they run as days do.

    No year is given, so they start in 2001, or in the year that makes a 29 February real.
    """
    if not all(shape.may_be_day for shape, _ in groups):
        return None
    months, days = np.zeros((2, len(cells)), np.intp)
    for shape, rows in groups:
        months[rows], days[rows] = shape.named_month, shape.field(cells.cell_bytes(rows), "year")
    rows = np.flatnonzero(months)
    months, days = months[rows], days[rows]
    new_month, new_day = np.diff(months) != 0, np.diff(days) != 0
    if days.min() < 1 or days.max() > 31 or (new_day & ~new_month).sum() < max(new_month.sum() / 2, 2):
        return None
    turns = np.diff(months, prepend=months[0])
    years = np.cumsum((turns < -9).astype(int) - (turns > 9))
    leap = years[(months == 2) & (days == 29)]
    years += 2000 - leap[0] if len(leap) else 2001
    firsts = ((years - 1970) * 12 + months - 1).astype("datetime64[M]")
    dates = firsts.astype("datetime64[D]") + (days - 1).astype("timedelta64[D]")
    if (dates.astype("datetime64[M]") != firsts).any():
        return None
    values = np.full(len(cells), np.nan)
    values[rows] = decimal_years(dates.astype("datetime64[us]"))
    # Within one month, Mar-21 and Mar-22 may as well be years. A week or less across a month's end may not.
    steps = np.abs(np.diff(dates).astype(int))
    return values, bool((new_month & (steps <= 7)).any())


def with_unread_dates(column: Column, table: Table) -> Column:
    """A column of text, with a problem if it holds dates, so that no default passes over it."""
    if column.texts is None or column.problem or column.row_names:
        return column
    cells = {row: text for row, text in enumerate(column.texts[:_SAMPLE]) if text}
    is_likely = is_date_name(column.name) or _run_as_months(list(cells.values()))
    forms = (_DAY_WORD_YEAR, _PART_OF_DATE) if is_likely else (_DAY_WORD_YEAR,)
    rows = [row for row, text in cells.items() if any(form.fullmatch(text[:60]) for form in forms)]
    if len(rows) <= 0.8 * len(cells):
        return column
    row = table.file_row(rows[0])
    text = (
        f"row {row}, column {quoted(column.name)}: {quoted(cells[rows[0]])} looks like a date, but its form"
        " or its month's name is not known; write it as in 2024-03-15, or choose other columns"
    )
    return replace(column, problem=Problem(text, row=row))


def _run_as_months(texts: list[str]) -> bool:
    """Whether five to twelve words, too many for seasons, stand before a year that seldom changes."""
    matches = [match for text in texts if (match := _WORD_YEAR.fullmatch(text[:60]))]
    words, years = {match[1] for match in matches}, [match[2] for match in matches]
    return 4 < len(words) <= 12 and years == sorted(years) and len(set(years)) <= len(years) / 12 + 2
