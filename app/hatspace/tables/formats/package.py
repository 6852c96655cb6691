"""The parts of a zipped workbook, and checks of its size before the library allocates every cell."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from hatspace.errors import InputError
from hatspace.tables.options import MAX_CELLS, SPARE_ROWS, check_bytes, check_size
from hatspace.tasks.progress import Progress

# The library keeps 32 bytes for each cell of the rectangle, empty or not.
MAX_SHEET_CELLS = MAX_CELLS // 2

_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)(\d{1,12})["'][^>]*+(?<!/)>""")
# A reference outside A1:T1099999, a rectangle that is always small enough to load.
_FAR_CELL = re.compile(rb"""r\s*+=\s*+["'](?![A-T](?:\d{1,6}+|10\d{5})["'])[A-Za-z]++\d""")
ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/][^>]*+)?>")
_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated\s*=\s*["'](\d{1,12})""")


def check_package(path: Path, progress: Progress) -> None:
    with opened(path) as package:
        if package is None:
            return
        check_bytes(sum(member.file_size for member in package.infolist()), "the unpacked workbook")
        if "xl/workbook.bin" in package.namelist():
            raise InputError("xlsb workbooks cannot be read; save it as xlsx")
        if not {"content.xml", "[Content_Types].xml"} & set(package.namelist()):
            raise InputError("it is a zip archive, not a workbook; unpack it and open the table inside")
        # Reading a part to its end fails if it is larger than it claims. A sheet is read once it is chosen.
        parts = [part for part in package.namelist() if not part.startswith("xl/worksheets/")]
        for place, part in enumerate(parts):
            for _ in blocks(package, part):
                progress(place / len(parts))
        if "content.xml" in package.namelist():
            _check_ods(package, progress)


def sheet_blocks(package: zipfile.ZipFile, name: str, progress: Progress) -> Iterator[bytes]:
    """An xlsx sheet's XML, some whole rows at a time. At its end, a sheet that is too large is refused."""
    for place, part in enumerate(_sheet_parts(package, name)):
        has_far_cell = False
        for block in blocks(package, part, end=b"row>"):
            has_far_cell = has_far_cell or _FAR_CELL.search(block) is not None
            progress(0)
            if place == 0:
                yield block
        if has_far_cell:
            _check_xlsx(package, part, progress)


def _check_xlsx(package: zipfile.ZipFile, part: str, progress: Progress) -> None:
    rows = columns = 0
    for block in blocks(package, part):
        if cells := _FILLED_CELL.findall(block):
            letters, numbers = zip(*cells, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(column_number, set(letters)))
            _check_rectangle(rows, columns)
        progress(0)


def _sheet_parts(package: zipfile.ZipFile, name: str) -> list[str]:
    """The part that holds the sheet; in a package laid out in an unusual way, every part that might."""
    parts = [part for part in package.namelist() if part.lower().endswith(".xml")]
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(package.namelist()):
        return parts
    sheets = ElementTree.fromstring(package.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = {value for sheet in sheets if sheet.get("name") == name for value in sheet.attrib.values()}
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    targets = tuple(link.get("Target", "").lstrip("/") for link in links if link.get("Id") in ids)
    return [part for part in parts if part.endswith(targets)] or parts


def _check_ods(package: zipfile.ZipFile, progress: Progress) -> None:
    """Refuses an ods file that is too large.

    All sheets load at once, and a tag can repeat a cell 10⁹ times.
    """
    earlier = row = column = rows = columns = 0
    for block in blocks(package, "content.xml"):
        for tag, attributes in ODS_TAG.findall(block):
            repeats = ods_repeats(attributes)
            if tag == b"table":
                earlier, row, rows, columns = earlier + rows * columns, 0, 0, 0
            elif tag == b"table-row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value" in attributes or b"formula" in attributes:
                    rows, columns = row, max(columns, column)
                    _check_rectangle(rows, columns, earlier)
        progress(1)


def ods_repeats(attributes: bytes) -> int:
    return int(found[1]) if b"repeated" in attributes and (found := _REPEATS.search(attributes)) else 1


def _check_rectangle(rows: int, columns: int, earlier: int = 0) -> None:
    if earlier + rows * columns > MAX_SHEET_CELLS:
        raise InputError(
            f"a sheet reaches row {rows:,} and column {columns:,}, beyond the limit of "
            f"{MAX_SHEET_CELLS:,} cells; delete any stray cell far from the table"
        )
    check_size(rows, columns, SPARE_ROWS)


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[:8].upper()[::-1]))


def blocks(package: zipfile.ZipFile, part: str, end: bytes = b">") -> Iterator[bytes]:
    """A part in pieces that stop after `end`, and so between tags."""
    rest = b""
    with package.open(part) as stream:
        while block := stream.read(1 << 20):
            whole, bracket, after = block.rpartition(end)
            yield rest + whole + bracket if bracket else b""
            rest = after if bracket else rest + after
    yield rest


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile | None]:
    with path.open("rb") as stream:
        zipped = stream.read(2) == b"PK"
    if not zipped:
        yield None
        return
    try:
        with zipfile.ZipFile(path) as package:
            if any(member.flag_bits & 1 for member in package.infolist()):
                raise InputError("the file is protected by a password; save a copy without one")
            yield package
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        UnicodeError,
        SyntaxError,
    ) as error:
        raise InputError(f"the workbook is damaged ({error})") from None
