"""Named columns, shared between scenes and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hatspace.lesson.derivation import Derivation, declared_derivations
from hatspace.maths.arrays import Floats, Ints

MAX_ROWS = 1_000_000
# Sums of squares over a million rows stay far inside the range of a float.
MAX_MAGNITUDE = 1e100
MAX_LEVELS = 100


@dataclass(frozen=True)
class Remedy:
    """One way to settle a problem: a value for one of the table reader's options."""

    title: str
    """The text of its button."""
    option: str
    """A field of ReadOptions."""
    value: str | bool | int | tuple[int, ...]


@dataclass(frozen=True)
class Problem:
    """Why a table or a column cannot be fitted. With remedies, it is a question."""

    text: str
    """The message. It names no option and no button, so that it serves the command line and the window."""
    remedies: tuple[Remedy, ...] = ()
    row: int | None = None
    """The row to look at, as the file counts rows."""


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` has NaN where a cell is missing or is not a number."""

    name: str
    values: Floats
    texts: Sequence[str] | None = None
    """The cells of a text column, which can label points."""
    problem: Problem | None = None
    """Why the column cannot be x or y yet."""
    row_names: bool = False
    """A first column that the header leaves unnamed, as R and pandas write it."""
    time: bool = False
    """The values are dates or timestamps, held as decimal years."""
    description: str = ""
    """The variable's label in a Stata, SPSS, SAS or R file."""
    derivation: Derivation | None = None
    """How it was made from another column, which the table need not hold."""
    levels: tuple[str, ...] = ()
    """The categories of a text column that is chosen for a model. Its values then count them, from 0."""

    @property
    def numeric(self) -> bool:
        return self.texts is None and not self.problem and not self.levels

    @property
    def lineage(self) -> Derivation:
        """Its derivation; for an original column, one with no transforms."""
        return self.derivation or Derivation(self.name)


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
    sheet: str = ""
    """The sheet that was read, in a workbook with several."""
    mixture: int | None = None
    """The number of the Gaussian mixture that the rows were drawn from, if they were."""

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def file_row(self, row: int) -> int:
        """The number by which the user knows the row with this id."""
        return row + 1 if self.file_rows is None or row >= self.rows else int(self.file_rows[row])


def with_declared_derivations(columns: Sequence[Column]) -> tuple[Column, ...]:
    """The user's columns, each with the derivation that its header declares, as `ln(wage)` does."""
    declared = zip(columns, declared_derivations(column.name for column in columns), strict=True)
    return tuple(replace(column, derivation=made) if made else column for column, made in declared)
