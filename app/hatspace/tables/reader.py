"""A user's file, or pasted cells, to a Table. The window and the command line both read through here.

Every start of the program imports this module, so the parts that do the work are imported on first use.
"""

import csv
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hatspace.errors import InputError
from hatspace.lesson.table import Table
from hatspace.tables.formats.signatures import SIGNATURE_BYTES, FileFormat, format_of
from hatspace.tables.options import MAX_BYTES, ReadOptions, check_bytes
from hatspace.tables.problems import TableError, problem_of
from hatspace.tables.source import Frames, RowSource
from hatspace.tasks.progress import Progress, part_of

_DEFAULTS = ReadOptions()
# The share of the time that goes to splitting cells; reading the numbers takes the rest.
_SPLITTING_SHARE = 0.6


def read_file(path: str | Path, options: ReadOptions = _DEFAULTS, progress: Progress | None = None) -> Table:
    """The Table in a file. Raises InputError, which names the file, if there is none."""
    path, report = Path(path), progress or (lambda _: None)
    with _named_errors(path.name or str(path)):
        report(0.0)
        return _table(
            _contents(path, options, part_of(report, 0, _SPLITTING_SHARE)), path.name, options, report
        )


def read_text(text: str, options: ReadOptions = _DEFAULTS, progress: Progress | None = None) -> Table:
    """The Table in cells pasted from a spreadsheet, or in any text that a file could hold."""
    from hatspace.tables.formats.text import text_contents

    report = progress or (lambda _: None)
    with _named_errors("the pasted text"):
        check_bytes(len(text), "it")
        decoded = replace(options, encoding="utf-8")
        contents = text_contents(text.encode(errors="replace"), decoded, part_of(report, 0, _SPLITTING_SHARE))
        return _table(contents, "pasted cells", options, report)


def sheet_names(path: str | Path) -> list[str]:
    """The names of a workbook's sheets; none for any other file."""
    path = Path(path)
    with _named_errors(path.name):
        if _format(path) is not FileFormat.WORKBOOK:
            return []
        from hatspace.tables.formats.workbook import workbook_sheets

        return workbook_sheets(path)


def _format(path: Path) -> FileFormat:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise InputError("it is a folder, not a file")
    check_bytes(status.st_size, "the file")
    if not stat.S_ISREG(status.st_mode):
        return FileFormat.TEXT  # A pipe can be read only once.
    with path.open("rb") as stream:
        return format_of(stream.read(SIGNATURE_BYTES), path.suffix.lower())


def _contents(path: Path, options: ReadOptions, progress: Progress) -> RowSource | Frames:
    kind = _format(path)
    if kind is FileFormat.WORKBOOK:
        from hatspace.tables.formats.workbook import workbook_source

        return workbook_source(path, options, progress)
    if options.sheet is not None:
        raise InputError("it is not a workbook, so it has no sheet to choose")
    if kind is FileFormat.R:
        from hatspace.tables.formats.r_data import r_frames

        return r_frames(path, options)
    if kind not in (FileFormat.TEXT, FileFormat.ARFF):
        from hatspace.tables.formats.statistical import statistical_frames

        return statistical_frames(path, kind, options)
    from hatspace.tables.formats.text import text_contents

    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    check_bytes(len(data), "the file")
    if kind is FileFormat.ARFF:
        from hatspace.tables.formats.arff import arff_as_csv

        data = arff_as_csv(data)
    return text_contents(data, options, progress)


def _table(contents: RowSource | Frames, name: str, options: ReadOptions, progress: Progress) -> Table:
    from hatspace.tables.assemble import table_from_frames, table_from_rows

    progress = part_of(progress, _SPLITTING_SHARE, 1)
    if isinstance(contents, RowSource):
        return table_from_rows(contents, name, options, progress)
    return table_from_frames(contents, name, options, progress)


@contextmanager
def _named_errors(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problem = problem_of(error)
        raise TableError(replace(problem, text=f"{name}: {problem.text}")) from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    except csv.Error:
        raise InputError(
            f"{name}: a cell is too long; look for a quotation mark that is not closed"
        ) from None
