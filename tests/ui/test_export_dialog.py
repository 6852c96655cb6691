import numpy as np
from pptx import Presentation
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from hatspace.render.page import page_image
from hatspace.ui.background import Task
from hatspace.ui.export_dialog import ExportDialog
from hatspace.ui.lessons.lecture import lecture_of
from lessons import sample_lesson
from pictures import near, pixels
from readers import rgba
from window import LEFT, wait_until


def in_front(kind):
    wait_until(lambda: isinstance(QApplication.activeModalWidget(), kind))
    dialog = QApplication.activeModalWidget()
    assert QTest.qWaitForWindowExposed(dialog)
    return dialog


def opened(app):
    app.activate()
    app.key("Ctrl+E")
    return in_front(ExportDialog)


def click(box):
    QTest.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))


def choose(choice, title):
    QTest.keyClick(choice, Qt.Key.Key_Home)
    for _ in range(choice.findText(title, Qt.MatchFlag.MatchStartsWith)):
        QTest.keyClick(choice, Qt.Key.Key_Down)
    assert choice.currentText().startswith(title)


def enter(field, text):
    field.selectAll()
    QTest.keyClicks(field, str(text))


def make_small(dialog):
    enter(dialog.form.across, 480)
    enter(dialog.form.down, 270)


def previewed(dialog):
    wait_until(lambda: dialog.preview.settled)
    return pixels(dialog.preview.image)


def save_as(dialog, path):
    QTest.keyClick(dialog.form.format, Qt.Key.Key_Return)
    field = in_front(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)


def finish(app):
    wait_until(lambda: not any(task.running for task in app.window.findChildren(Task)), 90)


def test_ctrl_c_copies_this_moment_at_slide_size(app):
    app.stage.play("projection", 0.5, playing=False)
    app.key("Ctrl+C")
    finish(app)
    assert np.array_equal(pixels(QApplication.clipboard().image()), pixels(page_image(app.stage.slide())))
    app.command("Copy “Column space”")
    finish(app)
    assert QApplication.clipboard().image().width() <= 960
    QApplication.clipboard().clear()


def test_the_preview_and_the_file_follow_the_settings_which_are_remembered(app, tmp_path):
    dialog = opened(app)
    assert previewed(dialog)[0, 0].tolist() == [255] * 4
    choose(dialog.form.preset, "4:3")
    choose(dialog.form.theme, "Dark")
    click(dialog.form.figures["column-space"])
    assert not dialog.form.figures["data"].isEnabled()
    shown = previewed(dialog)
    assert abs(shown.shape[1] / shown.shape[0] - 4 / 3) < 0.01 and near(shown, "#12161C", 0)[0, 0]
    click(dialog.form.transparent)
    assert previewed(dialog)[0, 0, 3] == 0
    options = dialog.form.options()
    save_as(dialog, tmp_path / "fig.2")
    finish(app)
    saved = rgba(tmp_path / "fig.2.png")
    assert saved.shape == (1080, 1440, 4) and saved[0, 0, 3] == 0 and options.figures == ("data",)
    assert "fig.2.png" in app.window.status.text()
    again = opened(app)
    assert again.form.options() == options
    QTest.keyClick(again, Qt.Key.Key_Escape)
    assert QApplication.activeModalWidget() is None


def test_the_window_stays_live_during_a_video_which_can_be_cancelled(app, tmp_path):
    (folder := tmp_path / "out").mkdir()
    dialog = opened(app)
    choose(dialog.form.subject, "An animation")
    halfway = previewed(dialog)
    QTest.keyClick(dialog.position, Qt.Key.Key_Home)
    assert not np.array_equal(halfway, previewed(dialog)) and not dialog.form.transparent.isEnabled()
    save_as(dialog, folder / "film")
    task = app.window.findChild(Task)
    wait_until(lambda: task.bar.value() > 0)
    before = app.fit.line
    app.drag(app.place(0), app.place(0) + QPoint(0, -60))
    assert task.running and app.fit.line != before
    QTest.mouseClick(task.cancel_button, LEFT)
    finish(app)
    assert not list(folder.iterdir()) and "cancelled" in app.window.status.text()


def test_numbered_files_replace_older_ones_only_when_told_to(app, tmp_path):
    lesson = sample_lesson()
    app.window.lessons.begin(lecture_of(lesson.steps), lesson, None)
    (older := tmp_path / "l-02.png").write_text("older")
    dialog = opened(app)
    choose(dialog.form.subject, "The whole lesson")
    choose(dialog.form.format, "PNG")
    make_small(dialog)
    for answer in (QMessageBox.StandardButton.No, QMessageBox.StandardButton.Yes):
        assert older.read_bytes() == b"older" and dialog.isVisible()
        save_as(dialog, tmp_path / "l")
        QTest.mouseClick(in_front(QMessageBox).button(answer), LEFT)
        finish(app)
    assert len(list(tmp_path.glob("l-0?.png"))) == 5 and rgba(older).shape == (270, 480, 4)


def test_snapshots_become_a_deck(app, tmp_path):
    app.window.lessons.set_snapshots([app.stage.slide()])
    app.command("Export the snapshots…")
    dialog = in_front(ExportDialog)
    make_small(dialog)
    save_as(dialog, tmp_path / "class")
    finish(app)
    assert len(Presentation(tmp_path / "class.pptx").slides) == len(app.window.lessons.exported) == 1


def test_a_failed_export_is_told_and_an_impossible_one_is_not_offered(app, tmp_path):
    dialog = opened(app)
    enter(dialog.form.across, 7680)
    enter(dialog.form.down, 7680)
    assert "8K" in dialog.summary.text() and not dialog.export_button.isEnabled()
    make_small(dialog)
    (tmp_path / "a.b.png").mkdir()
    save_as(dialog, tmp_path / "a.b")
    QTest.mouseClick(in_front(QMessageBox).button(QMessageBox.StandardButton.Yes), LEFT)
    finish(app)
    assert "it is a folder" in app.window.banner.text()
