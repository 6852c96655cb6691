"""What a saved lesson and a recovery copy hold of the lecturer's table."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hatspace.lesson.data import Data
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from hatspace.storage.lesson_files import open_lesson, save_lesson
from hatspace.ui.lessons.autosave import recovery_folder
from hatspace.ui.lessons.extras_dialog import ExtrasDialog
from support.widgets import name_file
from support.window import LEFT, RIGHT, modal, wait_until


@pytest.fixture
def marks():
    none = np.full(5, np.nan)
    columns = (
        Column("pupil", none, [f"Pupil {letter}" for letter in "ABCDE"]),
        Column("hours", np.array([1.5, 2, 3, 4, 6])),
        Column("mark", np.array([41.25, 55, 52, 70, 81])),
        Column("health", none, ["asthma", "", "", "", ""]),
    )
    return Data(Table(columns, "marks.csv", notes=("Skipped “Class 3B”.",)), (1,), 2)


def toggle(app, *titles):
    app.command("Data to save…")
    dialog = modal(ExtrasDialog)
    for title in titles:
        (item,) = dialog.list.findItems(title, Qt.MatchFlag.MatchStartsWith)
        row = dialog.list.visualItemRect(item)
        QTest.mouseClick(dialog.list.viewport(), LEFT, pos=QPoint(row.left() + 10, row.center().y()))
    QTest.mouseClick(dialog.ok_button, LEFT)
    app.return_from_dialog()


def held(path):
    table = open_lesson(path).steps[0].scene.data.table
    return [column.name for column in table.columns], table.rows


def test_a_new_lesson_holds_only_what_was_shown_until_more_is_chosen(open_window, marks, tmp_path):
    app, path = open_window(Scene(marks)), tmp_path / "a.hatspace"
    app.click(app.position_of(0), RIGHT)
    app.key("Ctrl+S")
    name_file(app, path)
    assert held(path) == (["hours", "mark"], 4) and "only the columns and rows" in app.window.status.text()
    assert not any(word in path.read_text("utf-8") for word in ("Pupil", "asthma", "41.25", "3B"))
    toggle(app, "pupil")
    assert app.window.isWindowModified()
    app.key("Ctrl+S")
    assert held(path) == (["pupil", "hours", "mark"], 4) and "Pupil A" not in path.read_text("utf-8")
    toggle(app, "1 row")
    app.key("Ctrl+S")
    assert held(path) == (["pupil", "hours", "mark"], 5)


def test_a_step_that_shows_no_points_holds_none_until_they_are_chosen(open_window, marks, tmp_path):
    app, path = open_window(Scene(marks)), tmp_path / "a.hatspace"
    app.command("Bias and variance")
    app.key("Ctrl+S")
    name_file(app, path)
    assert held(path) == (["x", "y"], 0) and "marks" not in path.read_text("utf-8")
    assert open_lesson(path).steps[0].scene.panel("data").view is None
    toggle(app, "Points that no figure shows")
    app.key("Ctrl+S")
    assert held(path) == (["hours", "mark"], 5)


def test_a_file_that_holds_more_keeps_it_until_told(app, marks, tmp_path):
    path = tmp_path / "a.hatspace"
    save_lesson(Lesson((Step(Scene(marks).with_data(removed=frozenset({0}))),)), path)
    before = path.read_bytes()
    app.open_file(path)
    app.key("Ctrl+S")
    assert path.read_bytes() == before and "data that no step uses" in app.window.status.text()
    toggle(app, "pupil", "health", "1 row")
    app.key("Ctrl+S")
    assert held(path) == (["hours", "mark"], 4)


def test_a_recovery_copy_holds_no_more_than_a_saved_lesson(open_window, marks):
    app = open_window(Scene(marks))
    app.key("K")
    wait_until(lambda: list(recovery_folder().glob("*.hatspace")))
    assert held(*recovery_folder().glob("*.hatspace")) == (["hours", "mark"], 5)
    assert app.window.close()
    assert held(*recovery_folder().glob("*.hatspace")) == (["hours", "mark"], 5)
