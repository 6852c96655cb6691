import csv

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Scene
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_file, read_text
from hatspace.ui.data.table_dock import TableDock
from hatspace.ui.data.table_model import TableModel
from support.widgets import choose_file, click, finish, paste, type_text
from support.window import PLAIN, SHIFT, wait_until


def table(app):
    assert app.window.findChild(TableDock) is None
    app.key("Ctrl+T")
    return app.window.findChild(TableDock)


def line(dock, number, role=Qt.ItemDataRole.DisplayRole):
    cells = dock.view.cells
    return [cells.index(number, column).data(role) for column in range(cells.columnCount())]


def click_cell(app, dock, number, column, modifiers=PLAIN):
    click(
        dock.view.viewport(), dock.view.visualRect(dock.view.cells.index(number, column)).center(), modifiers
    )
    app.settle()


def test_it_shows_the_fit_unless_that_is_hidden(app):
    dock = table(app)
    known = sm.OLS(app.rows.y, sm.add_constant(app.rows.x)).fit()
    shown = [
        [float(text.replace("−", "-")) for text in line(dock, k, Qt.ItemDataRole.EditRole)] for k in range(7)
    ]
    expected = app.rows.x, app.rows.y, known.fittedvalues, known.resid, known.get_influence().hat_matrix_diag
    assert pytest.approx(np.array(expected)) == np.array(shown).T
    app.key("Esc", "F")
    assert line(dock, 0) == ["−4", "1", ""]
    app.key("Ctrl+T")
    assert dock.isHidden() and app.slide.hasFocus()


def test_values_are_typed_exactly_though_digits_are_keys_of_the_window(app):
    dock = table(app)
    for text, value in (("2,25", 2.25), ("−1.5e-3", -0.0015), (".1", 0.1), ("3000", 3000)):
        click_cell(app, dock, 2, 1)
        type_text(text)
        app.key("Return")
        assert app.rows.y[2] == value
        assert 0 < app.scene.panel("column-space").view.elevation < 90
    assert app.scene.panel("data").view.top > 3000
    camera = app.scene.panel("column-space").view
    assert (camera.azimuth, camera.elevation) == (camera.box.home_azimuth, camera.box.home_elevation)
    type_text("1x")
    app.key("Return")
    assert (app.rows.y[2], app.window.banner.text()) == (3000, '"1x" is not a number')
    app.key("Return", "Return", "Ctrl+Z")
    assert app.rows.y[2] == 0.1
    paste(app, "7,5\n")
    assert (len(app.rows), app.rows.y[2]) == (7, 7.5)


def test_a_letter_goes_into_the_cell_and_runs_no_command(app):
    dock = table(app)
    click_cell(app, dock, 2, 1)
    before = app.scene
    type_text("fig")
    app.key("Return")
    assert app.scene == before and app.window.banner.text() == '"fig" is not a number'
    click_cell(app, dock, 2, 2)
    type_text("g")
    assert app.scene == before


def test_rows_are_added_in_a_run(app):
    dock = table(app)
    click(dock.buttons["Add a row"])
    for text in ("8", "9", "10"):
        type_text(text)
        app.key("Tab")
    assert line(dock, 8)[:3] == ["10", "missing", "left out"]
    type_text("11")
    app.key("Return")
    assert (app.rows.x[-2:].tolist(), app.rows.y[-2:].tolist()) == ([8, 10], [9, 11])


def test_the_selection_runs_both_ways_and_follows_removals(app):
    dock = table(app)
    app.click(app.position_of(1))
    app.key("Del")
    app.click(app.position_of(3))
    assert dock.view.selected_ids().tolist() == [4]
    click_cell(app, dock, 0, 0)
    click_cell(app, dock, 1, 0, SHIFT)
    assert app.scene.selection == (0, 2)
    click(dock.buttons["Exclude"])
    app.settle()
    assert line(dock, 1) == ["−1", "0", "excluded", "", ""]
    assert (len(app.rows), dock.buttons["Exclude"].text()) == (4, "Include")


def test_a_drag_reaches_the_table_when_the_hand_rests(app):
    dock = table(app)
    start = app.position_of(3)
    app.press(start)
    app.move(start + QPoint(0, 30))
    wait_until(lambda: line(dock, 3)[1] != "4")
    assert float(line(dock, 3)[1]) == pytest.approx(app.rows.y[3])
    app.release(start)


def test_copies_and_files_hold_names_as_text(open_window, tmp_path):
    text = "name,=1+1,<i>y</i>\n@SUM(A1),0.1,2\nBath,2,\nCork,4,4\nEly,7,1\n"
    app = open_window(Scene(choose_columns(read_text(text), label="name")))
    dock = table(app)
    assert "&lt;i&gt;" in dock.view.cells.headerData(
        2, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole
    )
    click_cell(app, dock, 0, 1)
    app.key("Ctrl+C")
    finish(app)
    head, row = csv.reader(QApplication.clipboard().text().splitlines(), delimiter="\t")
    assert (head, row[0], row[-1]) == (
        ["'=1+1", "<i>y</i>", "ŷ", "e", "leverage", "name"],
        "0.1",
        "'@SUM(A1)",
    )
    app.key("Ctrl+I")
    click(dock.buttons["Save…"])
    choose_file(app, tmp_path / "points.csv")
    saved = {column.name: column for column in read_file(tmp_path / "points.csv").columns}
    assert saved["=1+1"].values.tolist() == [0.1, 2, 4, 7]
    assert saved["excluded"].values.tolist() == [1, 0, 0, 0]
    assert saved["ŷ"].values == pytest.approx([np.nan, np.nan, 4, 1], nan_ok=True)


def test_a_long_table_is_asked_only_for_the_cells_in_sight(open_window, monkeypatch):
    asked = []
    flags = TableModel.flags
    monkeypatch.setattr(TableModel, "flags", lambda model, index: asked.append(1) or flags(model, index))
    x = np.arange(50_000.0)
    app = open_window(Scene(from_points(x, x % 7), shown=("residuals",)))
    dock = table(app)
    app.key("Ctrl+A")
    dock.view.scrollToBottom()
    app.settle()
    assert (len(dock.view.selected_ids()), app.scene.selection) == (50_000, ())
    assert 0 < len(asked) < 5_000


def show_times(app):
    data = choose_columns(
        read_text("when,level\n2029-06-14 09:00,3\n2029-06-14 09:10:30,4\n2029-06-15 00:00,6\n")
    )
    app.editor.edit("", lambda scene: Scene(data), glide=0)
    return table(app)


def test_times_are_shown_whole_and_copied_as_dates(app):
    dock = show_times(app)
    shown = [line(dock, k)[0] for k in range(3)]
    assert shown == ["2029-06-14 09:00:00", "2029-06-14 09:10:30", "2029-06-15 00:00:00"]
    assert dock.view.columnWidth(0) > dock.view.fontMetrics().horizontalAdvance(shown[0])
    copied = "".join(dock.view.cells.table_rows.text(np.arange(3), "\t", lambda done: None))
    assert "2029-06-14 09:10:30\t4" in copied
    assert read_text(copied).columns[0].values.tolist() == app.rows.x.tolist()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2029-06-13 18:45", "2029-06-13 18:45:00"),
        ("2029-06-13T18:45:00.25+02:00", "2029-06-13 16:45:00.25"),
        ("13 June 2029", "2029-06-13 00:00:00"),
        ("13/06/2029", "2029-06-13 00:00:00"),
        ("9:05", "2029-06-14 09:05:00"),
        ("2030", "2030-01-01 00:00:00"),
        *((refused, "2029-06-14 09:10:30") for refused in ("01/02/2029", "2029-02-30", "25:00", "7", "soon")),
    ],
)
def test_a_date_is_typed_as_a_file_would_have_it(app, typed, shown):
    dock = show_times(app)
    cells = dock.view.cells
    assert cells.setData(cells.index(1, 0), typed) == (shown != "2029-06-14 09:10:30")
    app.settle()
    assert line(dock, 1)[0] == shown
    assert dock.view.columnWidth(0) > dock.view.fontMetrics().horizontalAdvance(shown) + 12


def test_fitted_values_far_from_0_still_differ(app):
    app.editor.edit("", lambda scene: Scene(from_points([1, 2, 3], [5000.11, 5000.12, 5000.13])), glide=0)
    dock = table(app)
    assert [line(dock, k)[2] for k in range(3)] == ["5000.11", "5000.12", "5000.13"]
