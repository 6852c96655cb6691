import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hatspace.lesson.scene import opening_scene
from hatspace.storage import table_files as reading
from hatspace.storage.lesson_files import save_lesson
from hatspace.ui.lessons.recent import RecentFiles
from hatspace.ui.tasks import TaskBar
from support.lessons import sample_lesson
from support.reference import shared
from support.widgets import choose_file, click, confirm, dialog, dialogs, drop, finish, forbid_dialogs, paste
from support.window import wait_until

CLEAN = "week,height\n1,2\n2,5\n4,5\n5,9\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "growth.csv").write_text(CLEAN)
    return tmp_path / "growth.csv"


def test_a_clean_file_opens_with_no_dialog_as_one_undo_step(app, table):
    before = app.scene
    app.key("Ctrl+O")
    choose_file(app, table)
    assert app.fit.line == pytest.approx((1.4, 1.05))
    assert "height" in app.text()
    assert app.window.status.text() == "y: height; x: week; 4 points."
    assert app.window.findChild(RecentFiles).paths() == [table]
    app.key("Ctrl+Z")
    assert (app.scene, app.history.may_undo()) == (before, False)


def test_a_dropped_file_is_copied_and_never_moved(app, table):
    assert drop(app, table) == Qt.DropAction.CopyAction
    assert app.scene.data.y_name == "height"


def test_pasted_and_dropped_cells_say_what_was_left_out(app):
    paste(app, "Marks\n\nhours\tscore\n1,5\t2\n2\tNA\n3\t−4\n7\t1\n")
    assert (app.rows.x.tolist(), app.rows.y.tolist()) == ([1.5, 3, 7], [2, -4, 1])
    for said in (app.window.banner.text(), app.window.status.text()):
        assert "1 left out for a missing value (row 5)" in said
        assert "Skipped above the data: row 1" in said
    drop(app, text=CLEAN)
    assert app.scene.data.y_name == "height"


def test_whatever_cannot_be_opened_leaves_the_scene_alone(app, tmp_path, table):
    before, banner = app.scene, app.window.banner
    files = {"empty.csv": b"", "words.txt": b"no table here", "a.xlsx": b"PK\x03\x04..", "a.hatspace": b"{"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for name in (*files, "absent.csv"):
        app.window.opener.open(tmp_path / name)
        finish(app)
        assert banner.isVisible() and name in banner.text()
    drop(app, table, table)
    assert "one at a time" in banner.text()
    paste(app, " ")
    assert "no cells" in banner.text()
    assert (app.scene, dialogs(app), app.window.findChild(RecentFiles).paths()) == (before, [], [])


def test_a_lesson_is_handed_on(app, tmp_path):
    save_lesson(sample_lesson(), path := tmp_path / "week 1.hatspace")
    drop(app, path)
    assert (app.lesson.saved.title, app.window.files.path) == (sample_lesson().title, path)


def test_a_long_load_can_be_cancelled_and_gives_way_to_a_later_one(app, table, monkeypatch):
    def endless(path, options, progress):
        while True:  # Until it is cancelled, which makes `progress` raise.
            progress(0.5)

    monkeypatch.setattr(reading, "read_file", endless)
    before = app.scene
    app.window.opener.open(table)
    task = app.window.findChild(TaskBar)
    wait_until(lambda: task.isVisible() and task.bar.value() == 500)
    click(task.cancel_button)
    finish(app)
    assert (app.scene, app.window.status.text()) == (before, "Opening growth.csv: cancelled.")
    app.window.opener.open(table)
    paste(app, CLEAN)
    assert app.scene.data.table.source == "pasted cells"


def test_while_presenting_defaults_serve_and_a_doubt_is_refused(app):
    forbid_dialogs(app)
    app.key("Ctrl+O", "Ctrl+K")
    paste(app, "a\tb\n1,234\t5\n2,345\t6\n3,456\t8\n")
    assert app.scene.data.points().y.tolist() == opening_scene().data.points().y.tolist()
    assert "could be 1.234 or 1234" in app.window.banner.text()
    assert "--" not in app.window.banner.text()
    paste(app, "a,b,c\n5,2,3\n2,5,1\n4,4,4\n")
    assert "y: b; x: a" in app.window.banner.text()
    assert not dialogs(app)


def test_every_course_file_gives_its_known_line(open_window):
    app = open_window(opening_scene().with_options("data", pairs=False), opengl="", size=(800, 500))
    for name, known in json.loads(shared("tables/expected.json").read_text()).items():
        app.window.opener.open(shared("tables") / name)
        finish(app)
        if dialogs(app):
            form = dialog(app).columns
            names = [form.y_choice.itemText(k) for k in range(form.y_choice.count())]
            x, y = (names.index(c) if isinstance(c, str) else c - 1 for c in (known["x"], known["y"]))
            (item,) = form.x_choices.findItems(names[x], Qt.MatchFlag.MatchExactly)
            form.x_choices.scrollToItem(item)
            click(form.x_choices.viewport(), form.x_choices.visualItemRect(item).center())
            form.y_choice.setCurrentIndex(y)
            form.y_choice.activated.emit(y)
            QApplication.processEvents()
            confirm(app)
        assert (len(app.rows), app.fit.line) == (
            known["n"],
            pytest.approx((known["slope"], known["intercept"])),
        )
