"""A user's file, or pasted cells, to a Table. The window and the command line both read through here.

Every start of the program imports this module, so the parts that do the work are imported on first use.
"""

import csv
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hatspace.errors import InputError
from hatspace.lesson.table import Table
from hatspace.tables.options import MAX_BYTES, Progress, ReadOptions, check_bytes, part_of

if TYPE_CHECKING:
    from hatspace.tables.body import Source

__all__ = ["ReadOptions", "read_file", "read_text", "sheet_names"]

_DEFAULTS = ReadOptions()
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A table has few words to go by, so rare encodings would often win by chance.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("ascii", "cp1252", "cp1250", "cp1251", "mac-roman", "cp932", "gb18030"),
)
# The share of the time that goes to parting cells; reading the numbers takes the rest.
_PARTING = 0.6


def read_file(path: str | Path, options: ReadOptions = _DEFAULTS, progress: Progress | None = None) -> Table:
    from hatspace.tables.assemble import assemble

    path, report = Path(path), progress or (lambda _: None)
    with _named_errors(path.name or str(path)):
        report(0.0)
        if _is_workbook(path):
            from hatspace.tables.workbook import workbook_source

            source = workbook_source(path, options, part_of(report, 0, _PARTING))
        else:
            source = _text_file_source(path, options, part_of(report, 0, _PARTING))
        return assemble(source, path.name, options, part_of(report, _PARTING, 1))


def read_text(text: str, options: ReadOptions = _DEFAULTS, progress: Progress | None = None) -> Table:
    """Cells pasted from a spreadsheet, or any text that a file could hold."""
    from hatspace.tables.assemble import assemble
    from hatspace.tables.text import text_source

    report = progress or (lambda _: None)
    with _named_errors("the pasted text"):
        check_bytes(len(text), "it")
        source = text_source(text.encode(errors="replace"), "utf-8", options, part_of(report, 0, _PARTING))
        return assemble(source, "pasted cells", options, part_of(report, _PARTING, 1))


def sheet_names(path: str | Path) -> list[str]:
    """Empty unless the file is a workbook."""
    path = Path(path)
    with _named_errors(path.name):
        if not _is_workbook(path):
            return []
        from hatspace.tables.workbook import workbook_sheets

        return workbook_sheets(path)


def _is_workbook(path: Path) -> bool:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise InputError("it is a folder, not a file")
    check_bytes(status.st_size, "the file")
    if not stat.S_ISREG(status.st_mode):
        return False  # A pipe can be read only once.
    with path.open("rb") as stream:
        return stream.read(4) in _WORKBOOK_SIGNATURES


def _text_file_source(path: Path, options: ReadOptions, progress: Progress) -> "Source":
    import chardet

    from hatspace.tables.text import text_source

    if options.sheet is not None:
        raise InputError("it is not a workbook, so it has no sheet to choose")
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    check_bytes(len(data), "the file")
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("it is neither text nor an xlsx, xls or ods workbook")
    return text_source(data, encoding, options, progress)


@contextmanager
def _named_errors(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    except csv.Error:
        raise InputError(
            f"{name}: a cell is too long; look for a quotation mark that is not closed"
        ) from None
