import datetime
import re
import struct
import zipfile

import numpy as np
import openpyxl
import pytest

from hatspace.errors import InputError
from hatspace.tables.choose import choose_columns
from hatspace.tables.options import ReadOptions
from hatspace.tables.reader import read_file, sheet_names
from support.table_answers import outcomes, points_of, question

ROWS = [["x", "y"], [2, 1.234], [3, 5.678], [7, 9.125]]
Y = [1.234, 5.678, 9.125]


def xlsx(path, corner=(1, 1), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, corner[0]):
            for column, cell in enumerate(cells, corner[1]):
                sheet.cell(row, column, cell)
    book.save(path)
    return path


def ods(path, more=""):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="A">'
            f"{rows}{more}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def xls(path, *far):
    """The least that makes a BIFF8 workbook, in a compound file with one stream."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def cell(row, column, value):
        if isinstance(value, str):
            return record(0x204, struct.pack("<4HB", row, column, 0, len(value), 0) + value.encode())
        return record(0x203, struct.pack("<3Hd", row, column, 0, value))

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    book = record(0x809, struct.pack("<HH12x", 0x600, 5)) + record(
        0x85, struct.pack("<IHBBc", 37, 0, 1, 0, b"A")
    )
    book += record(0x0A) + record(0x809, struct.pack("<HH12x", 0x600, 16))
    cells = [(r, c, value) for r, row in enumerate(ROWS) for c, value in enumerate(row)]
    book += b"".join(cell(*place) for place in (*cells, *far)) + record(0x0A)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<10i", 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0)
    sectors = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    entries = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    parts = (
        header.ljust(512, b"\xff"),
        sectors.ljust(512, b"\xff"),
        entries.ljust(512, b"\0"),
        book.ljust(4096, b"\0"),
    )
    path.write_bytes(b"".join(parts))
    return path


def y_of(path, **options):
    return choose_columns(read_file(path, ReadOptions(**options))).points().y.tolist()


def test_each_format_whatever_its_extension(tmp_path):
    padding = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    for path in xlsx(tmp_path / "a.csv", A=ROWS), ods(tmp_path / "b.ods", padding), xls(tmp_path / "c.xls"):
        assert (sheet_names(path), y_of(path)) == (["A"], Y)


def test_sheets(tmp_path):
    other = [["x", "y"], [1, 8], [5, 9]]
    path = xlsx(tmp_path / "t.xlsx", Empty=[], About=[["Made in", 2020]], First=ROWS, Second=other)
    assert y_of(path) == Y
    assert read_file(path).notes == ('Read sheet "First", one of 4.',)
    assert y_of(path, sheet="second") == y_of(path, sheet="4") == [8, 9]
    with pytest.raises(InputError, match='no sheet "Third"; the sheets are "Empty", "About"'):
        y_of(path, sheet="Third")


def test_a_sheet_as_people_lay_it_out(tmp_path):
    rows = [
        ["Rainfall"],
        [],
        ["day", "mm"],
        [datetime.date(2023, 1, 1), 0.1 + 0.2],
        [datetime.datetime(2023, 7, 2, 12), "2,5"],
        [datetime.date(2023, 8, 1), "#DIV/0!"],
        [datetime.date(2024, 1, 1), 1e-20],
        ["Total", 2.8],
    ]
    table = read_file(xlsx(tmp_path / "t.xlsx", (4, 3), A=rows))
    data = choose_columns(table)
    assert data.points().x.tolist() == [2023, 2023.5, 2024]
    assert data.points().y == pytest.approx([0.3, 2.5, 1e-20], rel=1e-15, abs=0)
    assert [table.file_row(row) for row in data.dropped()] == [9]


def test_a_far_away_cell_is_refused_before_it_is_loaded(tmp_path):
    path = xlsx(tmp_path / "t.xlsx", A=ROWS, B=ROWS)
    book = openpyxl.load_workbook(path)
    book["B"]["XFD1048576"] = 1
    book.save(path)
    assert y_of(path) == Y
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        y_of(path, sheet="B")
    repeated = (
        '<table:table-row table:number-rows-repeated="900000"><table:table-cell office:value-type="float" '
        'office:value="1" table:number-columns-repeated="1000"/></table:table-row>'
    )
    with pytest.raises(InputError, match="limit"):
        y_of(ods(tmp_path / "t.ods", repeated))


def test_the_unpacked_size_is_limited(tmp_path):
    path = xlsx(tmp_path / "t.xlsx", A=ROWS)
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
        package.open("x", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(1_000_000))
    with pytest.raises(InputError, match="unpacked workbook is larger than 200 MB"):
        read_file(path)


def test_damaged_workbooks_give_a_table_or_a_message(tmp_path):
    rng, results = np.random.default_rng(0), set()
    for path in xlsx(tmp_path / "a.xlsx", A=ROWS), ods(tmp_path / "b.ods"), xls(tmp_path / "c.xls"):
        whole = np.frombuffer(path.read_bytes(), np.uint8)
        for trial in range(60):
            damaged = whole[: rng.integers(len(whole)) if trial % 4 == 0 else None].copy()
            damaged[rng.integers(len(damaged), size=3)] = rng.integers(256, size=3)
            path.write_bytes(damaged.tobytes())
            try:
                results.add(read_file(path).rows > 0)
            except InputError:
                results.add("refused")
    assert results == {True, "refused"}


def rewritten(path, part, change):
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    with zipfile.ZipFile(path, "w") as package:
        for name, content in parts.items():
            package.writestr(name, change(content) if name.endswith(part) else content)
    return path


def test_formulas_that_were_never_calculated(tmp_path):
    rows = [["x", "y", "z"], *([x, f"=A{row}*2", x * x] for row, x in enumerate([2, 3, 7], 3)), [8, 16, 1]]
    path = xlsx(tmp_path / "t.xlsx", (2, 2), A=rows)
    assert 'row 3, column "y": its formula was never calculated' in question(path, "x", "y").text
    assert points_of(path, "x", "z")[1] == [4, 9, 49, 1]
    rewritten(path, "sheet1.xml", lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml))
    assert outcomes(path) == {"--uncalculated skip": [16], "--uncalculated keep": [0, 0, 0, 16]}
    # A program that calculates does not ask for it to be done again, so its zeros are true.
    rewritten(path, "workbook.xml", lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""))
    assert y_of(path) == [0, 0, 0, 16]


def test_a_hidden_row_without_data_raises_no_question(tmp_path):
    book = openpyxl.load_workbook(path := xlsx(tmp_path / "t.xlsx", A=[["Draft"], *ROWS]))
    book["A"].row_dimensions[1].hidden = book["A"].row_dimensions[9].hidden = True
    book.save(path)
    assert y_of(path) == Y


def test_two_tables_on_one_sheet_under_merged_titles(tmp_path):
    rows = [["Spring"], *ROWS, [], ["Autumn"], ["x", "y"], [1, 8], [5, 9]]
    book = openpyxl.load_workbook(path := xlsx(tmp_path / "t.xlsx", A=rows))
    book["A"].merge_cells("A1:B1")
    book.save(path)
    assert outcomes(path, "x", "y") == {"--table 1": Y, "--table 2": [8, 9], "--table all": [*Y, 8, 9]}
