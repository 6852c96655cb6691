"""What is done to a step in the window reaches its file."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMessageBox, QTableView

from hatspace.storage.lesson_files import open_lesson, save_lesson
from support.lessons import heights, unframed_lesson
from support.widgets import answer, click, type_text
from support.window import wait_until


@pytest.fixture
def path(app, tmp_path):
    """The file of the open lesson."""
    save_lesson(unframed_lesson(), tmp_path / "a.hatspace")
    app.open_file(tmp_path / "a.hatspace")
    return tmp_path / "a.hatspace"


def saved(app, path):
    app.key("Ctrl+S")
    assert not app.window.isWindowModified()
    return open_lesson(path)


def test_drags_layers_and_views_are_saved(app, path):
    app.drag_a_point()
    assert app.window.isWindowModified()
    app.key("S")
    corner = app.rect("column-space").bottomRight() - QPoint(30, 30)
    app.drag(corner, corner - QPoint(80, 20))
    scene = saved(app, path).steps[0].scene
    assert heights(scene) == heights(app.scene) != [6, 0, 0, 3, 1, 5]
    assert scene.panels == app.scene.panels and scene.panel("data").options["squares"]
    assert app.window.close()


@pytest.mark.parametrize("keys", [["Return"], [], ["PgDown"]])
def test_a_typed_value_is_saved_with_or_without_enter(app, path, keys):
    app.key("Ctrl+T")
    view = app.window.findChild(QTableView)
    click(view.viewport(), view.visualRect(view.model().index(1, 1)).center())
    type_text("42")
    app.key(*keys)
    assert heights(saved(app, path).steps[0].scene) == [6, 42, 0, 3, 1, 5]


def test_a_view_alone_is_unsaved_work(app, path):
    app.wheel(app.at(3, 3), 2)
    view = app.scene.panel("data").view
    wait_until(app.window.isWindowModified)
    assert not app.window.close()
    answer(app, QMessageBox.StandardButton.Save)
    assert open_lesson(path).steps[0].scene.panel("data").view == view


def test_the_title_and_the_banner_follow_an_edit_and_its_undoing(app, path):
    app.key("PgDown")
    app.drag_a_point()
    assert app.window.isWindowModified() and "points of its own" in app.window.banner.text()
    app.key("Ctrl+Z")
    assert not app.window.isWindowModified()


def test_a_change_while_presenting_is_saved_only_once_it_is_kept(app, path, awake):
    before = heights(app.scene)
    app.key("F5")
    app.wait_for_full_screen()
    app.drag_a_point()
    app.key("Esc")
    app.wait_for_own_size()
    assert "while presenting" in app.window.status.text()
    assert heights(saved(app, path).steps[0].scene) == before
    app.key("Ctrl+U")
    assert heights(saved(app, path).steps[0].scene) == heights(app.scene) != before
