"""Cells to numbers, a column at a time. A column's doubts are settled last, by the rest of the table."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np

from hatspace.lesson.table import MAX_MAGNITUDE, Column, Remedy
from hatspace.maths.arrays import Floats, Ints
from hatspace.tables.cells import Cells
from hatspace.tables.dates import CENTURY_PIVOT, DateShape
from hatspace.tables.kinds import Kind, kind_of
from hatspace.tables.numbers import NATIVE, NumberShape
from hatspace.tables.options import ReadOptions
from hatspace.tables.signs import shared_sign
from hatspace.tables.wording import quoted

_SAMPLE = 500
_MARK_NAMES = {".": "point", ",": "comma"}


class ColumnReading:
    """One column, read as far as its own cells allow."""

    def __init__(self, name: str, lines: bytes, file_rows: Ints, options: ReadOptions) -> None:
        self.name, self._lines, self._file_rows, self._options = name, lines, file_rows, options
        self.notes: list[str] = []
        self.mark = options.decimal
        """The decimal mark that the column's cells prove, if any."""
        self._values = np.full(len(file_rows), np.nan)
        self._doubtful: dict[str, Ints] = {}
        self._dollars = self._time = False
        self._faults: list[tuple[int, str, str]] = []
        """Row, what is wrong there, and the option that settles it."""
        cells = Cells(lines)
        self._is_text = _plainly_text(cells, options) or not self._read(cells)
        if self._is_text and (sign := shared_sign(lines)):
            self._is_text = not self._read(Cells(lines.replace(sign.encode(), b"")))
            self.notes.append(f"The {quoted(sign)} in {quoted(name)} is taken for a unit.")

    @property
    def has_doubtful_comma(self) -> bool:
        return len(self._doubtful.get(",", ())) > 0

    def column(self, table_mark: str | None, row_names: bool) -> Column:
        if self._is_text:
            nothing = np.broadcast_to(np.nan, len(self._file_rows))
            return Column(self.name, nothing, Cells(self._lines), row_names=row_names)
        self._settle_doubtful(self.mark or table_mark or ("." if self._dollars else None))
        values = self._values
        values[np.isin(values, _missing_numbers(self._options, self.mark or table_mark))] = np.nan
        huge = np.flatnonzero(np.abs(values) > MAX_MAGNITUDE)
        self._reject(huge, f"is beyond {MAX_MAGNITUDE:g}, the largest size allowed")
        if not self._faults:
            return Column(self.name, values, row_names=row_names, time=self._time)
        row, fault, option = min(self._faults)
        cells = Cells(self._lines)
        remedy = Remedy(option, cells[row], int(self._file_rows[row]))
        problem = f"row {remedy.row}, column {quoted(self.name)}: {quoted(remedy.text)} {fault}"
        if option == "missing":
            problem += (
                f"; correct it, or leave such rows out with --missing={quoted(remedy.text)} or --skip-text"
            )
        return Column(self.name, values, cells, problem, remedy, row_names, self._time)

    def _read(self, cells: Cells) -> bool:
        """False if the column is mostly text."""
        numbers: list[tuple[NumberShape, Ints]] = []
        dates: list[tuple[DateShape, Ints]] = []
        texts: list[Ints] = []
        present = np.ones(len(cells), bool)
        if marks := [re.escape(" ".join(text.splitlines()).strip()) for text in self._options.missing]:
            present[cells.matching(f"[{NATIVE}']?(?:{'|'.join(marks)})")] = False
        for shape, alike in cells.by_shape():
            if not len(rows := alike[present[alike]]):
                continue
            if isinstance(shape, NumberShape):
                numbers.append((shape, rows))
            elif isinstance(shape, DateShape):
                dates.append((shape, rows))
            elif shape is Kind.TEXT:
                texts.append(rows)
        strays = _joined(texts)
        number_rows, date_rows = _joined([r for _, r in numbers]), _joined([r for _, r in dates])
        values = len(number_rows) + len(date_rows)
        if len(strays) > values and not (values and self._options.skip_text):
            return False
        if len(date_rows) > len(number_rows):
            self._time = True
            self._read_dates(cells, dates)
            self._reject(_joined([strays, number_rows]), "is not a date")
            # Seasons such as 2019-20 only look like dates.
            return any(option == "dates" for *_, option in self._faults) or not np.isnan(self._values).all()
        self._read_numbers(cells, numbers)
        self._reject(_joined([strays, date_rows]), "is not a number")
        return True

    def _read_numbers(self, cells: Cells, groups: list[tuple[NumberShape, Ints]]) -> None:
        proving: dict[str, list[Ints]] = {".": [], ",": []}
        doubtful: dict[str, list[Ints]] = {".": [], ",": []}
        units: dict[str, list[Ints]] = {}
        for shape, rows in groups:
            self._values[rows] = values = shape.read(cells.letters(rows))
            units.setdefault(shape.unit, []).append(rows[values != 0])
            if shape.doubtful:
                # No one groups thousands as 0,123.
                proving[shape.doubtful].append(rows[np.abs(values) < 1])
                doubtful[shape.doubtful].append(rows[np.abs(values) >= 1])
            elif len(shape.marks) == 1:
                proving[shape.marks].append(rows)
        self._doubtful = {mark: _joined(rows) for mark, rows in doubtful.items()}
        self._dollars = bool({"$", "£"} & set(units)) and not len(self._doubtful["."])
        proofs = {mark: _joined(rows) for mark, rows in proving.items()}
        if not self.mark and any(map(len, proofs.values())):
            self.mark = max(proofs, key=lambda mark: len(proofs[mark]))
        if self.mark:
            other = proofs[".,".replace(self.mark, "")]
            self._reject(other, f"is not a number with a decimal {_MARK_NAMES[self.mark]}")
        self._check_units({unit: _joined(rows) for unit, rows in units.items()})

    def _check_units(self, units: dict[str, Ints]) -> None:
        """5% beside 0.07, or $5 beside €5, are not on one scale. $5 beside 7 is."""
        if "%" not in units:
            units.pop("", None)
        usual = max(units, key=lambda unit: len(units[unit]), default="")
        for unit, rows in units.items():
            if unit != usual:
                self._reject(rows, f"is not in the unit of the other cells ({usual or 'none'})")

    def _settle_doubtful(self, mark: str | None) -> None:
        for written, rows in self._doubtful.items():
            if mark is None and len(rows):
                row = int(rows.min())
                value = self._values[row]
                fault = f"could be {value:g} or {value * 1000:.0f}; give --decimal point or --decimal comma"
                self._faults.append((row, fault, "decimal"))
                self._values[rows] = np.nan
            elif written != mark:
                self._values[rows] = np.rint(self._values[rows] * 1000)

    def _read_dates(self, cells: Cells, groups: list[tuple[DateShape, Ints]]) -> None:
        open_rows = _joined([rows for shape, rows in groups if shape.orders])
        orders = sorted({order for shape, _ in groups for order in shape.orders}) or ["ymd"]
        readings: dict[str, Floats] = {}
        for order in [self._options.dates] if self._options.dates else orders:
            readings[order] = self._values.copy()
            for shape, rows in groups:
                readings[order][rows] = shape.read(cells.letters(rows), order)
        failures = {order: np.isnan(values).sum() for order, values in readings.items()}
        best = [order for order in readings if failures[order] == min(failures.values())]
        self._values = readings[best[0]]
        for order in best[1:]:
            differing = open_rows[np.abs(readings[order] - self._values)[open_rows] > 0]
            if len(differing):
                fault = "is a date that could be read two ways; give " + " or ".join(
                    f"--dates {o}" for o in best
                )
                self._faults.append((int(differing.min()), fault, "dates"))
                self._values[open_rows] = np.nan
                return
        rows = _joined([rows for _, rows in groups])
        self._reject(rows[np.isnan(self._values[rows])], "is not a date")
        note = f"Dates in {quoted(self.name)} are read as decimal years"
        if any(shape.short_year for shape, _ in groups):
            note += f", and two-digit years as {1900 + CENTURY_PIVOT} to {1999 + CENTURY_PIVOT}"
        if not np.isnan(self._values).all():
            self.notes.append(note + ".")

    def _reject(self, rows: Ints, fault: str) -> None:
        self._values[rows] = np.nan
        if not self._options.skip_text and len(rows):
            self._faults.append((int(rows.min()), fault, "missing"))


def _joined(groups: list[Ints]) -> Ints:
    return np.concatenate(groups) if groups else np.empty(0, np.intp)


def _plainly_text(cells: Cells, options: ReadOptions) -> bool:
    """Spares a long column of names, each with a shape of its own, from being parsed."""
    if len(cells) <= _SAMPLE or options.skip_text:
        return False
    # Steps of the golden ratio spread evenly, and fall in with no period that the rows may have.
    rows = [int(step * 0.6180339887 % 1 * len(cells)) for step in range(_SAMPLE)]
    kinds = Counter(kind_of(cells.raw(row)) for row in rows if not options.is_missing(cells[row]))
    return kinds[Kind.TEXT] > _SAMPLE / 10 + 3 * kinds[Kind.VALUE]


def _missing_numbers(options: ReadOptions, mark: str | None) -> list[float]:
    numbers = []
    for text in options.missing:
        with suppress(ValueError):
            numbers.append(float(text.replace(mark or ".", ".").replace("−", "-")))
    return numbers
