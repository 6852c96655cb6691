import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from hatspace.errors import InputError
from hatspace.figures.slide import Slide
from hatspace.output import export, process
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.ui.export.dialog import ExportDialog
from hatspace.ui.quitting import QuitQuestion
from hatspace.ui.tasks import TaskBar
from support.held_work import Held
from support.jobs import HUNG
from support.widgets import click, finish
from support.window import modal, wait_until

BUTTON = QMessageBox.StandardButton


@pytest.fixture
def held(app, tmp_path, monkeypatch):
    """A real export of two pages into `out`, held at its first page."""

    def export_held(request, progress, remark):
        return export.export(request, lambda _: work(progress), remark)

    work = Held()
    monkeypatch.setattr(process, "export_in_subprocess", export_held)
    (tmp_path / "out").mkdir()
    app.key("Ctrl+E")
    dialog = modal(ExportDialog)
    request = ExportRequest((Slide(app.scene),) * 2, tmp_path / "out/a.pdf", ExportOptions(size=(160, 90)))
    dialog.requested.emit(request, "lesson")
    dialog.accept()
    app.activate()
    return work


def quit_key(app, asked=QuitQuestion):
    app.activate()
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Q, Qt.KeyboardModifier.ControlModifier)
    return asked and modal(asked)


def written(tmp_path):
    return [path.name for path in (tmp_path / "out").iterdir()]


def test_waiting_quits_when_the_file_is_written(app, held, tmp_path):
    question = quit_key(app)
    assert "a.pdf" in question.text()
    assert all(button.width() >= button.sizeHint().width() for button in question.buttons())
    QTest.keyClick(question, Qt.Key.Key_Return)
    assert question.isVisible() and app.window.isVisible() and not question.wait_button.isEnabled()
    held.release()
    wait_until(app.window.isHidden, HUNG)
    assert written(tmp_path) == ["a.pdf"]


@pytest.mark.parametrize("after_waiting", [False, True])
def test_stopping_quits_and_leaves_nothing(app, held, tmp_path, after_waiting):
    question = quit_key(app)
    if after_waiting:
        click(question.wait_button)
    click(question.stop_button)
    assert app.window.isHidden() and written(tmp_path) == []


@pytest.mark.parametrize("after_waiting", [False, True])
@pytest.mark.parametrize("how", ["button", "escape", "close"])
def test_staying_lets_the_export_finish(app, held, tmp_path, how, after_waiting):
    question = quit_key(app)
    if after_waiting:
        click(question.wait_button)
    if how == "button":
        click(question.stay_button)
    elif how == "escape":
        QTest.keyClick(question, Qt.Key.Key_Escape)
    else:
        question.close()
    assert QApplication.activeModalWidget() is None
    held.release()
    finish(app)
    assert app.window.isVisible() and written(tmp_path) == ["a.pdf"]


def test_a_failure_during_the_wait_is_shown(app, held):
    click(quit_key(app).wait_button)
    held.release(InputError("the disk is full"))
    finish(app)
    assert app.window.isVisible() and QApplication.activeModalWidget() is None
    assert app.window.banner.text() == "The disk is full"


def test_unsaved_changes_are_asked_about_first_and_once_for_each_attempt(app, held, tmp_path):
    app.key("Ctrl+M")
    click(quit_key(app, QMessageBox).button(BUTTON.Cancel))
    assert QApplication.activeModalWidget() is None
    click(quit_key(app, QMessageBox).button(BUTTON.Discard))
    click(modal(QuitQuestion).stay_button)
    assert app.window.findChild(TaskBar).wanted and app.window.isWindowModified()
    click(quit_key(app, QMessageBox).button(BUTTON.Discard))
    click(modal(QuitQuestion).wait_button)
    held.release()
    wait_until(app.window.isHidden, HUNG)
    assert written(tmp_path) == ["a.pdf"]


def test_an_edit_during_the_wait_is_asked_about(app, held):
    click(quit_key(app).wait_button)
    app.command("Add step")
    held.release()
    finish(app)
    assert modal(QMessageBox).button(BUTTON.Discard) and app.window.isVisible()


def test_work_that_writes_nothing_is_not_asked_about(app):
    app.window.tasks.start("Copying", Held(), print)
    quit_key(app, None)
    wait_until(app.window.isHidden)
