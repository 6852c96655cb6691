"""A sign that is no known currency, but stands by every number of a column as its unit."""

import re
import unicodedata

from hatspace.tables.cells.kinds import ZERO_DIGITS, CellKind, read_shape
from hatspace.tables.cells.numbers import NumberShape

_SIGNED = re.compile(r"^[^\S\n]*+[-(]?(?:([^\0-\x7f]) ?\d[\d.,]*\)?|\d[\d.,]* ?([^\0-\x7f]))[^\S\n]*+$", re.M)
_HEAD_BYTES = 2_000
_KNOWN_UNIT = "€"


def shared_sign(lines: bytes) -> str:
    """The sign that stands by every number in `lines` (as for PackedCells), or "" if there is none."""
    found = _SIGNED.search(lines[:_HEAD_BYTES].decode(errors="ignore"))
    if not found or not _may_be_unit(sign := found[1] or found[2], leading=bool(found[1])):
        return ""
    for shape in set(lines.translate(ZERO_DIGITS).split(b"\n")):
        kind = read_shape(shape.replace(sign.encode(), _KNOWN_UNIT.encode()))
        signed = sign.encode() in shape and isinstance(kind, NumberShape) and kind.unit == _KNOWN_UNIT
        if not (signed or kind is CellKind.MISSING):
            return ""
    return "" if found[1] and _is_numbering(lines.replace(sign.encode(), b"")) else sign


def _may_be_unit(sign: str, leading: bool) -> bool:
    """Whether a sign can be a unit: not ², ½ or ≤, nor a leading Greek or Cyrillic letter as in β1."""
    if sign.isnumeric():
        return False
    if sign.isalpha():
        return not leading or unicodedata.name(sign, "").startswith("LATIN")
    return unicodedata.category(sign) in ("Sc", "So")


def _is_numbering(lines: bytes) -> bool:
    """Whether these are whole numbers with hardly a gap, as in the names Ü1, Ü2, Ü4."""
    cells = {
        cell for cell in lines.split() if read_shape(cell.translate(ZERO_DIGITS)) is not CellKind.MISSING
    }
    if not all(map(bytes.isdigit, cells)):
        return False
    numbers = set(map(int, cells))
    return max(numbers) - min(numbers) < 2 * len(numbers)
