"""The ways in which people write a number."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hatspace.maths.arrays import Floats

CellBytes = NDArray[np.uint8]
"""Cells of one shape, a row of UTF-8 bytes each."""

NATIVE = "\x01"
"""Put before a number that a workbook stores as a number, whose point is beyond doubt."""
UNCALCULATED = "\x02"
"""Put before the number that stands in for a formula that was never calculated."""

_MINUS = r"\-−–‒‐‑﹣－"
_CURRENCY = r"(?:(?:US|AU|CA|NZ|HK|[ACRS])?[$€£¥￥₹₩₽₺₪₫฿¢]|USD|EUR|GBP|CHF|JPY|SEK|NOK|DKK|PLN|kr\.?|zł|Kč)"
_GROUPING = " \u00a0\u202f\u2009'’"
_WRITTEN = re.compile(
    rf"\s*[{NATIVE}{UNCALCULATED}]?(?P<before>[+({_MINUS}]?\s?(?P<prefix>{_CURRENCY}|%)?\s*[+({_MINUS}]?)"
    rf"(?P<digits>[.,]?0(?:[0.,{_GROUPING}]*0)?[.,]?)"
    rf"(?:[eED](?P<power_sign>[+{_MINUS}]?)(?P<power>0+))?"
    rf"(?P<after>\)?\s?(?P<suffix>{_CURRENCY}|%)?\)?)(?P<late_sign>[{_MINUS}]?)\s*"
)
_WITH_MARK = {
    mark: re.compile(rf"(?:0*|0{{1,3}}([{other}{_GROUPING}])(?:000\1|00\1)*000)(?:[{mark}]0*)?")
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class NumberShape:
    """How to read the cells that have the same characters but for their digits."""

    marks: str
    """The decimal marks under which it is a number: ".", "," or both."""
    ambiguous: str
    """The mark in 1.234 or 1,234, which is read as a decimal mark but may group thousands."""
    unit: str
    negative: bool
    plain: bytes
    """The number as Python writes it, with zeros for digits."""
    digits: list[int]
    """Where the digits stand in the cell."""

    def read(self, cells: CellBytes) -> Floats:
        if len(self.digits) <= 15 and b"e" not in self.plain:
            # Both integers are exact as floats, so their quotient is correctly rounded.
            whole = np.zeros(len(cells))
            for place in self.digits:
                whole = whole * 10 + (cells[:, place] - ord("0"))
            values = whole / 10 ** len(self.plain.partition(b".")[2])
        else:
            plain = np.tile(np.frombuffer(self.plain, np.uint8), (len(cells), 1))
            plain[:, plain[0] == ord("0")] = cells[:, self.digits]
            with np.errstate(over="ignore", under="ignore"):
                values = plain.view(f"S{len(self.plain)}").ravel().astype(float)
        return -values if self.negative else values


def number_shape(shape: str) -> NumberShape | None:
    """How to read a number of this shape, or None if it is not one. `shape` has 0 for every digit."""
    match = _WRITTEN.fullmatch(shape)
    if not match:
        return None
    before, digits, after = match["before"], match["digits"], match["after"]
    signs = [letter for letter in before + match["late_sign"] if letter in f"+({_MINUS}"]
    marks = "".join(mark for mark, pattern in _WITH_MARK.items() if pattern.fullmatch(digits))
    if not marks or len(signs) > 1 or before.count("(") != after.count(")"):
        return None
    point = next((mark for mark in marks if mark in digits), "")
    ambiguous = point if len(marks) == 2 else ""
    if NATIVE in shape:
        marks, ambiguous = ".,", ""
    elif ambiguous and match["power"]:
        marks, ambiguous = point, ""
    plain = "".join("0" if letter == "0" else "." for letter in digits if letter in ("0", point))
    if match["power"]:
        plain += ("e" if match["power_sign"] in "+" else "e-") + match["power"]
    return NumberShape(
        marks,
        ambiguous,
        unit=(match["prefix"] or "") + (match["suffix"] or ""),
        negative=signs not in ([], ["+"]),
        plain=plain.encode(),
        digits=[place for place, byte in enumerate(shape.encode()) if byte == ord("0")],
    )
