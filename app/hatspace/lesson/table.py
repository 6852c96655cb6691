"""Named columns, shared between scenes and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from hatspace.maths.arrays import Floats

MAX_ROWS = 1_000_000
# Sums of squares over a million rows stay far inside the range of a float.
MAX_MAGNITUDE = 1e100


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` has NaN where a cell is missing or is not a number."""

    name: str
    values: Floats
    texts: Sequence[str] | None = None
    """The cells of a text column, which can label points."""
    problem: str = ""
    """Why the column cannot be x or y, as a message for the user; empty if it can."""

    @property
    def numeric(self) -> bool:
        return self.texts is None and not self.problem


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length. A row's index is its id."""

    columns: tuple[Column, ...]
    source: str = ""
    """A file's name or a credit; never a path."""

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)
