"""Named columns, shared between scenes and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from hatspace.maths.arrays import Floats, Ints

MAX_ROWS = 1_000_000
# Sums of squares over a million rows stay far inside the range of a float.
MAX_MAGNITUDE = 1e100


@dataclass(frozen=True)
class Remedy:
    """The cell behind a column's problem, and the reading option that settles it."""

    option: str
    """A field of ReadOptions: "missing" (add `text` to it), "decimal" or "dates"."""
    text: str
    row: int
    """As the file counts rows, from 1."""


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` has NaN where a cell is missing or is not a number."""

    name: str
    values: Floats
    texts: Sequence[str] | None = None
    """The cells of a text column, which can label points."""
    problem: str = ""
    """Why the column cannot be x or y, as a message for the user; empty if it can."""
    remedy: Remedy | None = None
    row_names: bool = False
    """A first column that the header leaves unnamed, as R and pandas write it."""
    time: bool = False
    """The values are dates or timestamps, held as decimal years."""

    @property
    def numeric(self) -> bool:
        return self.texts is None and not self.problem


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length. A row's index is its id."""

    columns: tuple[Column, ...]
    source: str = ""
    """A file's name or a credit; never a path."""
    file_rows: Ints | None = None
    """Where each row stood in its file, from 1."""
    notes: tuple[str, ...] = ()
    """What the reader skipped or assumed, a sentence each."""

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def file_row(self, row: int) -> int:
        """The number by which the user knows the row with this id."""
        return row + 1 if self.file_rows is None or row >= self.rows else int(self.file_rows[row])
