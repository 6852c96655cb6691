"""What a row of cells is on its own: blank, a comment, a footnote or a list of periods."""

import re
from itertools import pairwise

from hatspace.tables.cells.dates import DateShape
from hatspace.tables.cells.kinds import CellKind, display_text, kind_of, shape_of
from hatspace.tables.source import Row

_COMMENT = re.compile(r"\s*(?:#+|//|sep=)\s*")
FOOTNOTE = re.compile(r"(?:sources?|notes?|quelle|fuente|bron)\b|[*†©]|[^:]*[^\W\d]\s?:(?:\s|$)", re.I)
FREQUENCIES = (r"\d{4}", r"\d{4}[ -]?Q[1-4]", r"\d{4}(?:[ -]?M\d\d|-\d\d| [A-Za-z]{3})")
"""How years, quarters and months are written."""
_RULE = re.compile(r"[-=_+:|─━═┼\s]*")


def is_blank(row: Row) -> bool:
    """Whether the row is empty, or a ruled line."""
    text = "".join(row).strip()
    return not text or (
        len(text) > 2 and _RULE.fullmatch(text) is not None and len(set(text) - set(": ")) > 0
    )


def is_comment(row: Row) -> bool:
    """Whether it starts with a comment's mark, which a label such as #1 before its values is not."""
    first = row[0]
    if _COMMENT.match(first) is None or kind_of(first) is not CellKind.TEXT:
        return False
    return not (re.match(r"#[^\s#]", first) and count_values(row[1:]))


def is_marked(row: Row) -> bool:
    """Whether it starts like a comment, here or in MATLAB."""
    return is_comment(row) or row[0] == "%" or row[0].startswith("% ")


def filled_width(row: Row) -> int:
    return next((place for place in range(len(row), 0, -1) if row[place - 1].strip()), 0)


def filled_cells(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def count_values(row: Row) -> int:
    return [*map(kind_of, row)].count(CellKind.VALUE)


def words_in(row: Row) -> str:
    """The text among the row's first cells, which is its label even where spaces have split it."""
    return " ".join(cell for cell in row[:4] if kind_of(cell) is CellKind.TEXT)


def is_period(cell: str) -> bool:
    """Whether it is a year or a date."""
    return re.fullmatch(r"(?:1[89]|20)\d\d", display_text(cell)) is not None or isinstance(
        shape_of(cell), DateShape
    )


def frequency_of(cell: str) -> str | None:
    """Which of FREQUENCIES the cell is written in."""
    return next((pattern for pattern in FREQUENCIES if re.fullmatch(pattern, cell)), None)


def lists_years(row: Row) -> bool:
    cells = [cell.strip() for cell in row if kind_of(cell) is CellKind.VALUE]
    return len(cells) > 1 and all(map(is_period, cells)) and steps_between(cells) == {1}


def steps_between(cells: list[str]) -> set[int]:
    """The differences between neighbours, if all are whole numbers."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return set()
    return {int(later) - int(earlier) for earlier, later in pairwise(cells)}
