"""What a sheet's values do not show: hidden rows, merged cells, and formulas that were never calculated."""

import html
import io
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from hatspace.tables.formats.package import ODS_TAG, blocks, column_number, ods_repeats, opened, sheet_blocks
from hatspace.tables.options import MAX_ROWS, SPARE_ROWS
from hatspace.tasks.progress import Progress

_HIDDEN_ROW = re.compile(
    rb"""<(?:\w+:)?row\s(?=[^>]*?\b(?:hidden=["'](?:1|true)|ht=["']0)["'])[^>]*?\br=["'](\d{1,9})"""
)
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+)(\d{1,9}):[A-Z]+(\d{1,9})""")
_FORMULA = re.compile(
    rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d{1,9})["']([^>]*+)>\s*<(?:\w+:)?f\b(?:[^>]*?/>|[^>]*+>[^<]*+<[^>]*+>)"""
    rb"\s*(?:<(?:\w+:)?v>([^<]*))?"
)
_RECALCULATE = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
_ODS_NAME = re.compile(rb'table:name="([^"]*)"')
_ODS_HIDDEN = re.compile(rb"""visibility=["'](?:collapse|filter)""")
_ODS_SPAN = re.compile(rb"""number-rows-spanned=["'](\d{1,9})""")


@dataclass
class SheetState:
    """A sheet's hidden rows, merged cells and uncalculated formulas. Rows count from 1, columns from 0."""

    hidden: set[int] = field(default_factory=set)
    merged: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    """By its first row, the last row and the first column of each merged cell."""
    uncalculated: dict[int, list[int]] = field(default_factory=dict)
    """The columns of such formulas, by row."""
    notes: tuple[str, ...] = ()

    def merge(self, first: int, last: int, column: int) -> None:
        if last > first:
            self.merged.setdefault(first, []).append((last, column))


def sheet_state(path: Path, name: str, progress: Progress) -> SheetState:
    """The state of a sheet.

    Call it before loading the sheet: it also refuses an xlsx one that is too large.
    """
    with opened(path) as package:
        if package is None:
            return _xls_state(path, name)
        if "content.xml" in package.namelist():
            return _ods_state(package, name, progress)
        return _xlsx_state(package, name, progress)


def _xlsx_state(package: zipfile.ZipFile, name: str, progress: Progress) -> SheetState:
    state, formulas = SheetState(), []
    for block in sheet_blocks(package, name, progress):
        # One letter is found far sooner than a word, and most blocks lack these letters.
        if b"h" in block and (b"hidden=" in block or b'ht="0"' in block):
            state.hidden.update(map(int, _HIDDEN_ROW.findall(block)))
        for letters, first, last in _MERGED.findall(block) if b"g" in block and b"mergeCell" in block else ():
            state.merge(int(first), int(last), column_number(letters) - 1)
        if b"f" in block:
            formulas += _FORMULA.findall(block)
    # A program that cannot calculate stores nothing or 0, and asks whatever opens the file to calculate it.
    book = "xl/workbook.xml"
    asks = book in package.namelist() and _RECALCULATE.search(package.read(book))
    calculated = {letters for letters, _, _, value in formulas if value not in (b"", b"0")}
    for letters, row, attributes, value in formulas:
        is_empty = not value and b"str" not in attributes
        if is_empty or (asks and value == b"0" and letters not in calculated):
            state.uncalculated.setdefault(int(row), []).append(column_number(letters) - 1)
    return state


def _ods_state(package: zipfile.ZipFile, name: str, progress: Progress) -> SheetState:
    state, inside, row, column = SheetState(), False, 0, 0
    for block in blocks(package, "content.xml"):
        for tag, attributes in ODS_TAG.findall(block):
            if tag == b"table":
                inside, row = _ods_name(attributes) == name, 0
            elif inside and tag == b"table-row":
                first, row, column = row + 1, row + ods_repeats(attributes), 0
                if _ODS_HIDDEN.search(attributes):
                    state.hidden.update(range(first, min(row, MAX_ROWS + SPARE_ROWS) + 1))
            elif inside:
                _note_ods_cell(state, attributes, row, column)
                column += ods_repeats(attributes)
        progress(0)
    return state


def _ods_name(attributes: bytes) -> str:
    found = _ODS_NAME.search(attributes)
    return html.unescape(found[1].decode(errors="replace")) if found else ""


def _note_ods_cell(state: SheetState, attributes: bytes, row: int, column: int) -> None:
    if b"spanned" in attributes and (span := _ODS_SPAN.search(attributes)):
        state.merge(row, row + int(span[1]) - 1, column)
    # LibreOffice writes an empty result with no value too, but with a paragraph inside the cell.
    if b"formula" in attributes and b"value" not in attributes and attributes.endswith(b"/"):
        state.uncalculated.setdefault(row, []).append(column)


def _xls_state(path: Path, name: str) -> SheetState:
    """The state of an xls sheet, which does not say whether a formula was calculated."""
    import xlrd

    try:
        with xlrd.open_workbook(
            path, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        ) as book:
            sheet = book.sheet_by_name(name)
    except Exception:  # The values were read by a library that is less strict.
        return SheetState(notes=("Hidden rows and merged cells could not be looked for.",))
    state = SheetState({index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden})
    for first, end, column, _ in sheet.merged_cells:
        state.merge(first + 1, end, column)
    return state
