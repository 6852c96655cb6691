"""A file's contents as its format gives them: rows of cells, or typed fields."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

Row = list[str]


@dataclass(frozen=True)
class RowSource:
    """Rows of cells, in which the table has yet to be found. A row's number is its index plus 1."""

    head: list[Row]
    """The first rows, in which the layout is looked for."""
    rest: Iterable[list[Row]] = ()
    """The others, in batches."""
    separator: str = ""
    """Empty for a workbook."""
    keeps_empty_cells: bool = True
    """False where runs of spaces separate the cells, so that an empty cell leaves no trace."""
    lines: Sequence[str] = ()
    """The text of the first rows, if there is a line to each."""
    hidden: frozenset[int] = frozenset()
    """The numbers of the rows that a sheet hides."""
    sheet: str = ""
    notes: tuple[str, ...] = ()

    @property
    def spaced(self) -> bool:
        return self.separator.startswith(" ")

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""


@dataclass(frozen=True)
class TypedField:
    """A column of a format that stores names and types, so that there is no layout to find."""

    name: str
    values: Sequence[Any] | NDArray[Any]
    """Numbers, dates or texts, with None or NaN where one is missing."""
    description: str = ""
    value_labels: Mapping[Any, str] = field(default_factory=dict)
    row_names: bool = False


Frames = Mapping[str, Sequence[TypedField]]
"""The tables of such a file, by name."""
