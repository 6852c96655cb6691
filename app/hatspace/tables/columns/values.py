"""Cells to numbers, a column at a time. The rest of the table resolves a column's ambiguities."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from hatspace.lesson.table import MAX_MAGNITUDE, Column, Problem, Remedy
from hatspace.maths.arrays import Floats, Ints
from hatspace.tables.cells.dates import CENTURY_PIVOT, DateShape
from hatspace.tables.cells.kinds import CellKind, CellShape, flagged_shape, kind_of
from hatspace.tables.cells.numbers import NATIVE, UNCALCULATED, NumberShape
from hatspace.tables.cells.packed import PackedCells
from hatspace.tables.cells.signs import shared_sign
from hatspace.tables.columns.times import as_days, compact_dates, from_day_numbers, is_date_name
from hatspace.tables.options import KEEP, SKIP, ReadOptions
from hatspace.tables.wording import DATE_NAMES, SKIP_TEXT, quoted

_Groups = list[tuple[CellShape, Ints]]
"""The rows of each shape."""

_SAMPLE = 500
_MARK_NAMES = {".": "point", ",": "comma"}
_FORMULA_REMEDIES = (
    Remedy("Leave out those rows", "uncalculated", SKIP),
    Remedy("Use the stored values", "uncalculated", KEEP),
)
_FLAG_REMEDIES = (
    Remedy("Keep the numbers, without their flags", "flagged", KEEP),
    Remedy("Leave out rows with a flag", "flagged", SKIP),
)
_DAY_REMEDIES = Remedy("Month and day", "dates", "mdy"), Remedy("Month and year", "dates", "ymd")


@dataclass(frozen=True, order=True)
class _CellFault:
    """A cell that cannot be read, with the remedies to offer."""

    row: int
    text: str
    """What is wrong, as the rest of a sentence that starts with the cell."""
    remedies: tuple[Remedy, ...] = field(compare=False)


class ColumnReading:
    """One column, read as far as its own cells allow."""

    def __init__(self, name: str, lines: bytes, file_rows: Ints, options: ReadOptions) -> None:
        self.name, self._lines, self._file_rows, self._options = name, lines, file_rows, options
        self.notes: list[str] = []
        self.mark = options.decimal
        """The decimal mark that the column's cells prove, if any."""
        self._values = np.full(len(file_rows), np.nan)
        self._ambiguous: dict[str, Ints] = {}
        self._dollars = self._time = False
        self._faults: list[_CellFault] = []
        self._cells = cells = PackedCells(lines)
        self._is_text = _plainly_text(cells, options) or not self._read(cells)
        if self._is_text and (sign := shared_sign(lines)):
            self._is_text = not self._read(PackedCells(lines.replace(sign.encode(), b"")))
            self.notes.append(f"The {quoted(sign)} in {quoted(name)} is taken for a unit.")

    @property
    def has_ambiguous_comma(self) -> bool:
        return len(self._ambiguous.get(",", ())) > 0

    def column(self, shared_mark: str | None, row_names: bool) -> Column:
        """The finished Column. `shared_mark` is the table's decimal mark, for cells such as 1,234."""
        if self._is_text:
            nothing = np.broadcast_to(np.nan, len(self._file_rows))
            return Column(self.name, nothing, self._cells, row_names=row_names)
        self._resolve_ambiguous(self.mark or shared_mark or ("." if self._dollars else None))
        values = self._values
        huge = np.flatnonzero(np.abs(values) > MAX_MAGNITUDE)
        self._reject(huge, f"is beyond {MAX_MAGNITUDE:g}, the largest size allowed")
        problem = self._formula_problem() or self._first_problem()
        if not (problem or self._time) and (years := from_day_numbers(self.name, values)) is not None:
            values, self._time = years, True
            self.notes.append(f"The numbers in {quoted(self.name)} are read as a spreadsheet's dates.")
        texts = self._cells if problem else None
        return Column(self.name, values, texts, problem, row_names, self._time)

    def _first_problem(self) -> Problem | None:
        if not self._faults:
            return None
        fault = min(self._faults)
        return self._problem(fault.row, f"{quoted(self._cells[fault.row])} {fault.text}", fault.remedies)

    def _formula_problem(self) -> Problem | None:
        place = self._lines.find(UNCALCULATED.encode())
        if place < 0:
            return None
        self._values[self._cells.containing([UNCALCULATED.encode()])] = np.nan
        text = "its formula was never calculated, which saving the workbook in a spreadsheet program cures"
        # With no other value in the column, either answer would leave nothing to fit.
        remedies = () if np.isnan(self._values).all() else _FORMULA_REMEDIES
        return self._problem(self._lines.count(b"\n", 0, place), text, remedies)

    def _problem(self, row: int, text: str, remedies: tuple[Remedy, ...]) -> Problem:
        number = int(self._file_rows[row])
        return Problem(f"row {number}, column {quoted(self.name)}: {text}", remedies, number)

    def _read(self, cells: PackedCells) -> bool:
        """Reads the cells as numbers or dates. Returns False if the column is mostly text."""
        groups, flagged = _with_flagged_numbers(cells, _present_by_shape(cells, self._options))
        if is_date_name(self.name) or self._options.dates == "ymd":
            groups = _with_compact_dates(cells, groups)
        numbers = [(shape, rows) for shape, rows in groups if isinstance(shape, NumberShape)]
        dates = [(shape, rows) for shape, rows in groups if isinstance(shape, DateShape)]
        strays = _joined([rows for shape, rows in groups if shape is CellKind.TEXT])
        number_rows, date_rows = _joined([r for _, r in numbers]), _joined([r for _, r in dates])
        values = len(number_rows) + len(date_rows)
        if len(strays) > values and not (values and self._options.skip_text):
            return False
        if len(date_rows) > len(number_rows):
            self._time = True
            return self._read_dates(cells, dates, _joined([strays, number_rows]))
        self._read_numbers(cells, numbers)
        self._reject(_joined([strays, date_rows]), "is not a number")
        self._resolve_flagged(flagged, are_all=len(flagged) == len(number_rows))
        return True

    def _resolve_flagged(self, rows: Ints, are_all: bool) -> None:
        if not len(rows):
            return
        if self._options.flagged == KEEP:
            self.notes.append(f"Numbers in {quoted(self.name)} are read without their flags.")
            return
        self._values[rows] = np.nan
        self._ambiguous = {mark: np.setdiff1d(each, rows) for mark, each in self._ambiguous.items()}
        if not (self._options.flagged or self._options.skip_text):
            remedies = _FLAG_REMEDIES[:1] if are_all else _FLAG_REMEDIES
            self._faults.append(_CellFault(int(rows.min()), "is a number with a flag", remedies))

    def _read_numbers(self, cells: PackedCells, groups: list[tuple[NumberShape, Ints]]) -> None:
        proving: dict[str, list[Ints]] = {".": [], ",": []}
        ambiguous: dict[str, list[Ints]] = {".": [], ",": []}
        units: dict[str, list[Ints]] = {}
        for shape, rows in groups:
            self._values[rows] = values = shape.read(cells.cell_bytes(rows))
            units.setdefault(shape.unit, []).append(rows[values != 0])
            if shape.ambiguous:
                # No one groups thousands as 0,123.
                proving[shape.ambiguous].append(rows[np.abs(values) < 1])
                ambiguous[shape.ambiguous].append(rows[np.abs(values) >= 1])
            elif len(shape.marks) == 1:
                proving[shape.marks].append(rows)
        self._ambiguous = {mark: _joined(rows) for mark, rows in ambiguous.items()}
        self._dollars = bool({"$", "£"} & set(units)) and not len(self._ambiguous["."])
        proofs = {mark: _joined(rows) for mark, rows in proving.items()}
        if not self.mark and any(map(len, proofs.values())):
            self.mark = max(proofs, key=lambda mark: len(proofs[mark]))
        if self.mark:
            other = proofs[".,".replace(self.mark, "")]
            self._reject(other, f"is not a number with a decimal {_MARK_NAMES[self.mark]}")
        self._check_units({unit: _joined(rows) for unit, rows in units.items()})

    def _check_units(self, units: dict[str, Ints]) -> None:
        """Rejects cells in another unit: 5% beside 0.07, or $5 beside €5, but not $5 beside 7."""
        if "%" not in units:
            units.pop("", None)
        usual = max(units, key=lambda unit: len(units[unit]), default="")
        for unit, rows in units.items():
            if unit != usual:
                self._reject(rows, f"is not in the unit of the other cells ({usual or 'none'})")

    def _resolve_ambiguous(self, mark: str | None) -> None:
        for written, rows in self._ambiguous.items():
            if mark is None and len(rows):
                row = int(rows.min())
                value = self._values[row]
                readings = {each: value if each == written else round(value * 1000) for each in ".,"}
                remedies = tuple(
                    Remedy(f"It is {meant:g} (decimal {_MARK_NAMES[each]})", "decimal", each)
                    for each, meant in readings.items()
                )
                self._faults.append(_CellFault(row, f"could be {value:g} or {value * 1000:.0f}", remedies))
                self._values[rows] = np.nan
            elif written != mark:
                self._values[rows] = np.rint(self._values[rows] * 1000)

    def _read_dates(self, cells: PackedCells, groups: list[tuple[DateShape, Ints]], others: Ints) -> bool:
        """Reads the cells as dates. Returns False if they only look so, as the season 2019-20 does."""
        if (days := as_days(cells, groups)) and self._read_days(*days):
            self._reject(others, "is not a date in a form and a language that can be read")
            return True
        readings = self._best_date_readings(cells, groups)
        self._values, *rivals = readings.values()
        rows = _joined([rows for _, rows in groups])
        if np.isnan(self._values).all():
            return False
        differing = _joined([np.flatnonzero(np.abs(rival - self._values) > 0) for rival in rivals])
        self._reject(rows[np.isnan(self._values[rows])], "is not a date")
        self._reject(others, "is not a date in a form and a language that can be read")
        if len(differing):
            remedies = tuple(Remedy(DATE_NAMES[order], "dates", order) for order in readings)
            self._faults.append(
                _CellFault(int(differing.min()), "is a date that could be read two ways", remedies)
            )
            self._values[_joined([rows for shape, rows in groups if shape.orders])] = np.nan
            return True
        note = f"Dates in {quoted(self.name)} are read as decimal years"
        if any(shape.short_year for shape, _ in groups):
            note += f", and two-digit years as {1900 + CENTURY_PIVOT} to {1999 + CENTURY_PIVOT}"
        self.notes.append(note + ".")
        return True

    def _read_days(self, values: Floats, proven: bool) -> bool:
        """Reads cells such as Mar-24 as days. Returns False if the user says that they are months."""
        if self._options.dates == "ymd":
            return False
        if proven or self._options.dates:
            self._values = values
            first = int(values[~np.isnan(values)][0])
            self.notes.append(
                f"Dates in {quoted(self.name)} have no year, and are read as days from {first}."
            )
        else:
            row = int(np.argmax(~np.isnan(values)))
            self._faults.append(_CellFault(row, "could end in a day or in a year", _DAY_REMEDIES))
        return True

    def _best_date_readings(
        self, cells: PackedCells, groups: list[tuple[DateShape, Ints]]
    ) -> dict[str, Floats]:
        """The column in each order of day, month and year that makes the most real dates."""
        orders = sorted({order for shape, _ in groups for order in shape.orders}) or ["ymd"]
        readings: dict[str, Floats] = {}
        for order in [self._options.dates] if self._options.dates else orders:
            readings[order] = self._values.copy()
            for shape, rows in groups:
                readings[order][rows] = shape.read(cells.cell_bytes(rows), order)
        failures = {order: np.isnan(values).sum() for order, values in readings.items()}
        return {
            order: values for order, values in readings.items() if failures[order] == min(failures.values())
        }

    def _reject(self, rows: Ints, fault: str) -> None:
        self._values[rows] = np.nan
        if self._options.skip_text or not len(rows):
            return
        row = int(rows.min())
        cell = self._cells[row]
        remedies = (
            Remedy(f"Leave out rows with {quoted(cell)}", "missing", cell),
            Remedy(SKIP_TEXT, "skip_text", True),
        )
        self._faults.append(_CellFault(row, fault, remedies))


def table_mark(readings: list[ColumnReading], separator: str) -> str | None:
    """The decimal mark that every column with evidence agrees on, if there is one."""
    marks = {reading.mark for reading in readings if reading.mark}
    if marks:
        return marks.pop() if len(marks) == 1 else None
    # Programs that separate cells with commas or spaces mean a fraction by 1.234; 1,234 stays ambiguous.
    commas = any(reading.has_ambiguous_comma for reading in readings)
    return "." if separator.strip(" ") in ("", ",") and separator and not commas else None


def _present_by_shape(cells: PackedCells, options: ReadOptions) -> _Groups:
    """The rows of each shape, less those that the user calls missing."""
    marks = [re.escape(" ".join(text.splitlines()).strip()) for text in options.missing]
    if not marks:
        return list(cells.by_shape())
    present = np.ones(len(cells), bool)
    present[cells.matching(f"[{NATIVE}']?(?:{'|'.join(marks)})")] = False
    return [(shape, rows[present[rows]]) for shape, rows in cells.by_shape() if present[rows].any()]


def _with_flagged_numbers(cells: PackedCells, groups: _Groups) -> tuple[_Groups, Ints]:
    """The groups with cells such as 10.2* taken as numbers, and the rows of those cells."""
    has_numbers = any(isinstance(shape, NumberShape) for shape, _ in groups)
    taken, flagged = [], []
    for shape, rows in groups:
        cell = cells.raw(rows[0]) if shape is CellKind.TEXT else ""
        # Without a plain number beside them, 1e and 2p are names, and 12 s has a unit.
        if (number := flagged_shape(cell)) and (has_numbers or re.search(r"(?:\W| [pe])$", cell.strip())):
            shape = number
            flagged.append(rows)
        taken.append((shape, rows))
    return taken, _joined(flagged)


def _with_compact_dates(cells: PackedCells, groups: _Groups) -> _Groups:
    """The groups with numbers such as 20200715 taken as dates, if most of the column is of that shape."""
    present = sum(len(rows) for shape, rows in groups if shape is not CellKind.MISSING)
    return [
        ((len(rows) > present / 2 and compact_dates(cells, rows)) or shape, rows) for shape, rows in groups
    ]


def _joined(groups: list[Ints]) -> Ints:
    return np.concatenate(groups) if groups else np.empty(0, np.intp)


def _plainly_text(cells: PackedCells, options: ReadOptions) -> bool:
    """Whether a sample shows a long column to be text. That spares parsing a shape for each name."""
    if len(cells) <= _SAMPLE or options.skip_text:
        return False
    # Steps of the golden ratio spread evenly, and fall in with no period that the rows may have.
    rows = [int(step * 0.6180339887 % 1 * len(cells)) for step in range(_SAMPLE)]
    sample = [cells.raw(row) for row in rows if not options.is_missing(cells[row])]
    kinds = Counter(CellKind.VALUE if flagged_shape(cell) else kind_of(cell) for cell in sample)
    return kinds[CellKind.TEXT] > _SAMPLE / 10 + 3 * kinds[CellKind.VALUE]
