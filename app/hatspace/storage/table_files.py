"""Where a table comes from, and reading it from there with its problems as values."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.table import Problem, Table
from hatspace.tables.choose import choose_columns, may_be_fitted, may_be_levels
from hatspace.tables.options import ReadOptions
from hatspace.tables.problems import problem_of
from hatspace.tables.reader import read_file, read_text, sheet_names
from hatspace.tasks.progress import Progress


@dataclass(frozen=True)
class TableOrigin:
    """A file or pasted text, with the options to read it by."""

    source: Path | str
    """A file, or the pasted text itself."""
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    sheets: tuple[str, ...] | None = None
    """None until the file has been looked at."""

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "the pasted cells"

    def with_sheets(self) -> "TableOrigin":
        """This origin with its sheets listed. A file that cannot be read has none; reading it says why."""
        if self.sheets is None and isinstance(self.source, Path):
            with suppress(InputError):
                return replace(self, sheets=tuple(sheet_names(self.source)))
        return self


@dataclass(frozen=True)
class TableReading:
    """The outcome of reading: a table, or a problem."""

    origin: TableOrigin | None
    table: Table | None
    problem: Problem | None = None
    """Why there is no table."""


def read(origin: TableOrigin, progress: Progress) -> TableReading:
    source = origin.source
    try:
        if isinstance(source, str):
            return TableReading(origin, read_text(source, origin.options, progress))
        origin = origin.with_sheets()
        return TableReading(origin, read_file(source, origin.options, progress))
    except InputError as error:
        return TableReading(origin, None, problem_of(error))


def numeric_columns(table: Table) -> int:
    return sum(map(may_be_fitted, table.columns))


def has_levels_and_numbers(table: Table) -> bool:
    """Whether a column of numbers could be fitted to the levels of a column of text."""
    texts = (column for column in table.columns if not may_be_fitted(column))
    return numeric_columns(table) > 0 and any(map(may_be_levels, texts))


def default_data(reading: TableReading, name: str) -> Data | Problem:
    """The columns that the command line would fit, or why there are none."""
    if reading.table is None:
        assert reading.problem is not None
        return reading.problem
    try:
        data = choose_columns(reading.table)
    except InputError as error:
        problem = problem_of(error)
        return replace(problem, text=f"{name}: {problem.text}")
    if not len(data.points()):
        return Problem(f"{name}: no row has a value for both {data.x_names[0]} and {data.y_name}")
    return data
