"""Workbooks as a real spreadsheet program writes them."""

import datetime
import shutil
import subprocess
from functools import cache

import openpyxl
import pytest

from hatspace.tables.choose import choose_columns
from hatspace.tables.options import ReadOptions
from hatspace.tables.reader import read_file, sheet_names
from support.table_answers import points_of, question

ROWS = [
    ["Sales by day"],
    [],
    ["day", "price (£)", "share", "shop"],
    [datetime.date(2023, 1, 2), 1.234, 0.12, "Größe"],
    [datetime.date(2023, 2, 1), "=2*1117.25", 0.5, "Ayr"],
    [datetime.date(2023, 3, 4), "=1/0", 0.25, "Bath"],
    [datetime.datetime(2024, 1, 1, 12), -7, 1, "Cork"],
    ["Total", 2228.734, "=SUM(C4:C7)"],
]
TRIAL = [["Doses"], ["dose", "y"], [10, 1.5], [None, 40], [None, 2.5], [20, "=2+2"], [None, 6], [30, '=""']]


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("workbooks")
    book = openpyxl.Workbook()
    book.active.title = "Read me"
    book.active.append(["See the next sheet"])
    sheet = book.create_sheet("Sales")
    for row in ROWS:
        sheet.append(row)
    for row in range(4, 8):
        sheet.cell(row, 2).number_format, sheet.cell(row, 3).number_format = '"£"#,##0.00', "0%"
    sheet["A4"].number_format, sheet["A5"].number_format = "dd/mm/yy", "d mmm yyyy"
    trial = book.create_sheet("Trial & error")
    for row in TRIAL:
        trial.append([None, *row])
    for cells in "B1:D1", "B3:B5", "B6:B7":
        trial.merge_cells(cells)
    trial.row_dimensions[4].hidden = True
    book.save(folder / "sales.xlsx")

    @cache
    def to(kind):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "out", "sales.xlsx"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=120)
        return folder / "out" / f"sales.{kind}"

    return to


@pytest.mark.parametrize("kind", ["xls", "xlsx", "ods"])
def test_dates_formulas_errors_and_formats(convert, kind):
    path = convert(kind)
    assert sheet_names(path) == ["Read me", "Sales", "Trial & error"]
    data = choose_columns(read_file(path), label="shop")
    assert (data.x_names, data.y_name, data.label(0)) == (("day",), "price (£)", "Größe")
    assert data.points().x == pytest.approx([2023 + 1 / 365, 2023 + 31 / 365, 2024 + 0.5 / 366], rel=1e-13)
    assert data.points().y.tolist() == [1.234, 2234.5, -7]
    assert [data.table.file_row(row) for row in data.dropped()] == [6]
    assert read_file(path, ReadOptions(sheet="sales")).columns[2].values.tolist() == [0.12, 0.5, 0.25, 1]


@pytest.mark.parametrize("kind", ["xls", "xlsx", "ods"])
def test_hidden_rows_and_merged_cells(convert, kind):
    path = convert(kind)
    assert question(path, sheet=3).text == "the sheet hides or filters out row 4"
    assert points_of(path, sheet=3, hidden="skip") == ([10, 10, 20, 20], [1.5, 2.5, 4, 6])
    assert points_of(path, sheet=3, hidden="keep")[1] == [1.5, 40, 2.5, 4, 6]
