"""What one cell is: a value, a missing value or text. Cells are judged by shape, with 0 for each digit."""

import datetime
import re
from enum import Enum
from functools import lru_cache

from hatspace.tables.cells.dates import DateShape, date_shape
from hatspace.tables.cells.labels import SUMMARY_WORD
from hatspace.tables.cells.numbers import NATIVE, UNCALCULATED, NumberShape, number_shape

ZERO_DIGITS = bytes.maketrans(b"123456789", b"000000000")
LONGEST_VALUE = 400

# "." is from SPSS, ".a" from Stata and SAS, ".." from the World Bank, ":" from Eurostat, "*" from Minitab,
# and a run of stars from Fortran.
_MISSING = re.compile(
    r"|na|n/a|n\.a\.|<na>|[-+]?nan|nat|null|\?|\.{1,3}|:|: [a-z]{1,2}|err:000|\*+|\.[a-z_]|--+"
    r"|#(?:n/a|nv|n/b|n/d|n/v|name\?|getting_data|[¡¿]?[^\W\d]+(?:/0)?[!?])",
    re.IGNORECASE,
)
# Footnote signs, and the letters of statistical offices: p for provisional, e for estimated and so on.
# Neither k nor m is among them, since those change the number.
_FLAG = re.compile(
    r"(?<=[0-9%])(?: ?[*#†‡§]{1,3}| ?[(\[][a-zA-Z]{1,2}[)\]]| [bcdefprsu]{1,3}| ?[eprEPR])\s*$"
)
# Full-width, Arabic, Persian and Devanagari digits, with their marks.
_OTHER_DIGITS = {zero + digit: str(digit) for zero in (0xFF10, 0x660, 0x6F0, 0x966) for digit in range(10)}
_OTHER_DIGITS |= dict(zip(map(ord, "．，＋％٫٬"), ".,+%.,", strict=True))
OTHER_DIGIT = re.compile(r"[^\D0-9]")


class CellKind(Enum):
    """What a cell holds. A value is a number or a date."""

    MISSING = 0
    VALUE = 1
    TEXT = 2


CellShape = NumberShape | DateShape | CellKind


@lru_cache(maxsize=4096)
def _read_short_shape(shape: bytes) -> CellShape:
    text = shape.decode()
    if _MISSING.fullmatch(text.strip()):
        return CellKind.MISSING
    return number_shape(text) or date_shape(text) or CellKind.TEXT


def read_shape(shape: bytes) -> CellShape:
    return _read_short_shape(shape) if len(shape) <= LONGEST_VALUE else CellKind.TEXT


def shape_of(cell: str) -> CellShape:
    return read_shape(
        (cell if cell.isascii() else cell.translate(_OTHER_DIGITS)).encode().translate(ZERO_DIGITS)
    )


def flagged_shape(cell: str) -> NumberShape | None:
    """The shape of the number in a cell such as 10.2* or 49.1 p."""
    flag = _FLAG.search(cell)
    shape = read_shape(cell[: flag.start()].encode().translate(ZERO_DIGITS)) if flag else None
    return shape if isinstance(shape, NumberShape) else None


def with_plain_digits(cell: str) -> str:
    return cell.translate(_OTHER_DIGITS) if kind_of(cell) is CellKind.VALUE else cell


def kind_of(cell: str) -> CellKind:
    shape = shape_of(cell)
    return shape if isinstance(shape, CellKind) else CellKind.VALUE


def cell_text(cell: object) -> str:
    """A stored value as the text of a cell."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e15 else NATIVE + repr(cell)
    if isinstance(cell, str | int | datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return "#N/A"


def escaped_text(text: str) -> str:
    """Text, with an apostrophe before it if a spreadsheet or the reader would take it for anything else."""
    return f"'{text}" if _needs_escape(text) else text


def display_text(cell: str) -> str:
    """A cell's text without the reader's own marks, or an escaping apostrophe."""
    cell = cell.strip().lstrip(NATIVE + UNCALCULATED)
    return cell[1:] if cell.startswith("'") and _needs_escape(cell[1:]) else cell


def _needs_escape(text: str) -> bool:
    text = text.lstrip("'").strip()
    if not text:
        return False
    return (
        text[0] in "=+-@#/＝＋－＠" or kind_of(text) is not CellKind.TEXT or bool(SUMMARY_WORD.search(text))
    )
