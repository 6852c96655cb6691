"""The role of a row, judged against a row of data: another record, a header or a title."""

from enum import Enum, auto

from hatspace.tables.cells.kinds import CellKind, kind_of
from hatspace.tables.cells.lines import count_values, filled_cells, is_blank, is_marked, lists_years
from hatspace.tables.source import Row


class RowRole(Enum):
    """What a row is, judged against a record."""

    RECORD = auto()
    """It has the record's shape, but perhaps for a gap or one cell gone wrong."""
    HEADER = auto()
    """It has a name of its own over each of the record's values, but perhaps for the first."""
    TITLE = auto()
    OTHER = auto()


def role_of(row: Row, record: Row) -> RowRole:
    if is_blank(row):
        return RowRole.OTHER
    kinds, values, cells = [*map(kind_of, row)], count_values(row), len(filled_cells(row))
    places = [place for place, cell in enumerate(record) if kind_of(cell) is CellKind.VALUE]
    names = {row[place] for place in places if place < len(row) and kinds[place] is CellKind.TEXT}
    enough = max(len(places) - (places[:1] == [0]), 1)
    if lists_years(row) or (cells > 1 and not values and len(names) >= enough):
        return RowRole.HEADER
    if is_marked(row):
        return RowRole.OTHER
    if values and len(row) == len(record) and count_non_text(row) >= max(count_non_text(record) - 1, 2):
        return RowRole.RECORD
    stands_alone = cells == 1 or (len(row) != len(record) and values < 2)
    return RowRole.TITLE if stands_alone and CellKind.TEXT in kinds else RowRole.OTHER


def are_alike(row: Row, other: Row) -> bool:
    """Whether both are records of one table."""
    if min(count_values(row), count_values(other)) < 2 or lists_years(row):
        return False
    return count_non_text(row) == count_non_text(other) or (
        len(row) == len(other) and count_non_text(row) > len(row) / 2
    )


def count_non_text(row: Row) -> int:
    return len(row) - [*map(kind_of, row)].count(CellKind.TEXT)
