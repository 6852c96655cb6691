import threading

import numpy as np
from pptx import Presentation
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from hatspace.figures.lesson_slides import slides_of
from hatspace.output import process
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.render.qt.page import page_image
from hatspace.ui.export.dialog import ExportDialog
from hatspace.ui.tasks import TaskBar
from support.held_work import Held
from support.jobs import HUNG
from support.lessons import NO_FONT, sample_lesson
from support.pictures import near, pixels
from support.readers import rgba
from support.widgets import click, finish
from support.window import modal, wait_until

BUTTON = QMessageBox.StandardButton


def opened(app):
    app.activate()
    app.key("Ctrl+E")
    return modal(ExportDialog)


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
    wait_until(lambda: dialog.preview.idle)
    return pixels(dialog.preview.image)


def save_as(dialog, path):
    QTest.keyClick(dialog.form.format, Qt.Key.Key_Return)
    type_name(path)


def type_name(path):
    field = modal(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)


def answer(button):
    """Returns what was asked."""
    box = modal(QMessageBox)
    text = box.text()
    click(box.button(button))
    return text


def lesson_dialog(app, kind):
    dialog = opened(app)
    choose(dialog.form.subject, "The whole lesson")
    choose(dialog.form.format, kind)
    make_small(dialog)
    return dialog


def open_table(app, path):
    path.write_text("a,b,who\n1,2,Ada\n2,5,Bo\n3,4,Cy\n")
    app.window.opener.open(path)
    finish(app)
    assert app.scene.data.y_name == "b"
    return path.read_text()


def test_ctrl_c_copies_this_moment_at_slide_size(app):
    app.editor.play("projection", 0.5, playing=False)
    app.key("Ctrl+C")
    finish(app)
    assert np.array_equal(
        pixels(QApplication.clipboard().image()), pixels(page_image(app.controller.captions.slide()))
    )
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


def test_the_window_stays_live_during_a_video_which_can_be_cancelled(app, tmp_path, monkeypatch):
    def export_up_to_a_frame(request, progress, remark):
        def report(fraction):
            progress(fraction)
            if fraction > 0.02:
                begun.set()
                held(progress)

        return export_in_subprocess(request, report, remark)

    held, begun, export_in_subprocess = Held(), threading.Event(), process.export_in_subprocess
    monkeypatch.setattr(process, "export_in_subprocess", export_up_to_a_frame)
    (folder := tmp_path / "out").mkdir()
    dialog = opened(app)
    choose(dialog.form.subject, "An animation")
    halfway = previewed(dialog)
    QTest.keyClick(dialog.position, Qt.Key.Key_Home)
    assert not np.array_equal(halfway, previewed(dialog)) and not dialog.form.transparent.isEnabled()
    save_as(dialog, folder / "film")
    task = app.window.findChild(TaskBar)
    wait_until(begun.is_set, HUNG)
    assert list(folder.iterdir())
    app.activate()
    before = app.fit.line
    app.drag(app.position_of(0), app.position_of(0) + QPoint(0, -60))
    assert task.running and app.fit.line != before
    click(task.cancel_button)
    finish(app)
    assert not list(folder.iterdir()) and "cancelled" in app.window.status.text()


def test_numbered_files_replace_older_ones_only_when_told_to(app, tmp_path):
    app.open_lesson(sample_lesson())
    (older := tmp_path / "l-02.png").write_text("older")
    dialog = lesson_dialog(app, "PNG")
    for button in (BUTTON.No, BUTTON.Yes):
        assert older.read_bytes() == b"older" and dialog.isVisible()
        save_as(dialog, tmp_path / "l")
        assert answer(button) == "Replace l-02.png?"
        finish(app)
    assert len(list(tmp_path.glob("l-0?.png"))) == 5 and rgba(older).shape == (270, 480, 4)


def test_snapshots_become_a_deck(app, tmp_path):
    app.lesson.set_snapshots([app.controller.captions.slide()])
    app.command("Export the snapshots…")
    dialog = modal(ExportDialog)
    make_small(dialog)
    save_as(dialog, tmp_path / "class")
    finish(app)
    assert len(Presentation(tmp_path / "class.pptx").slides) == len(app.lesson.snapshots) == 1
    assert not app.lesson.snapshots_to_keep


def test_video_is_offered_up_to_4k(app):
    form = opened(app).form
    enter(form.across, 7680)
    enter(form.down, 4320)
    assert form.preset.currentText() == "16:9, 8K"
    form.choose_subject("animation")
    assert (form.suffix, form.options().size, form.preset.currentText()) == (".mp4", (3840, 2160), "16:9, 4K")
    assert form.preset.findText("16:9, 8K") < 0 and form.across.maximum() == 3840
    form.choose_subject("moment")
    assert form.preset.findText("16:9, 8K") >= 0 and form.across.maximum() == 7680
    form.window().reject()


def test_a_failed_export_is_told_and_an_impossible_one_is_not_offered(app, tmp_path):
    dialog = opened(app)
    enter(dialog.form.across, 7680)
    enter(dialog.form.down, 7680)
    assert "8K" in dialog.summary.text() and not dialog.export_button.isEnabled()
    make_small(dialog)
    (tmp_path / "a.b.png").mkdir()
    save_as(dialog, tmp_path / "a.b")
    answer(BUTTON.Yes)
    finish(app)
    assert "it is a folder" in app.window.banner.text()


def test_pages_of_a_longer_export_are_removed_after_asking(app, tmp_path):
    steps = slides_of(sample_lesson())
    export(ExportRequest(steps + steps[:2], tmp_path / "l.svg", ExportOptions(size=(160, 90))))
    app.open_lesson(sample_lesson())
    save_as(lesson_dialog(app, "SVG"), tmp_path / "l")
    assert "remove l-06.svg, l-07.svg" in answer(BUTTON.Yes)
    finish(app)
    assert len(list(tmp_path.glob("*.svg"))) == 5
    assert "Removed l-06.svg, l-07.svg" in app.window.status.text()


def test_the_notes_go_into_a_deck_only_while_their_box_is_ticked(app, tmp_path):
    app.open_lesson(sample_lesson())
    for name, wanted in (("mine", True), ("theirs", False)):
        dialog = lesson_dialog(app, "PowerPoint")
        assert not dialog.form.notes.isChecked()
        if wanted:
            click(dialog.form.notes)
        save_as(dialog, tmp_path / name)
        finish(app)
        assert Presentation(tmp_path / f"{name}.pptx").slides[0].has_notes_slide == wanted


def test_an_export_does_not_replace_the_table_that_was_read(app, tmp_path):
    contents = open_table(app, table := tmp_path / "t.1.png")
    dialog = opened(app)
    save_as(dialog, tmp_path / "t.1")
    assert "the file that was read" in answer(BUTTON.Ok)
    assert (
        dialog.isVisible()
        and not any(task.running for task in app.window.findChildren(TaskBar))
        and table.read_text() == contents
    )


def test_the_table_is_not_saved_over_the_file_that_was_read(app, tmp_path):
    contents = open_table(app, table := tmp_path / "t.csv")
    app.command("Log of x")
    app.command("Save the table as CSV…")
    modal(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    type_name(table)
    finish(app)
    assert "the file that was read" in app.window.banner.text() and table.read_text() == contents


def test_a_missing_font_is_told_on_screen_in_the_preview_and_by_each_export(app, tmp_path):
    (table := tmp_path / "t.csv").write_text(f"a{NO_FONT},b\n1,2\n2,5\n3,4\n", "utf-8")
    app.window.opener.open(table)
    finish(app)
    app.settle()
    banner = app.window.banner
    assert banner.isVisible() and "no font for" in banner.text()
    click(banner)
    app.key("R")
    assert not banner.isVisible()
    app.key("Ctrl+C")
    finish(app)
    assert banner.isVisible() and "no font for" in banner.text()
    click(banner)
    dialog = opened(app)
    wait_until(lambda: dialog.preview.idle)
    assert "no font for" in dialog.preview.problem
    save_as(dialog, tmp_path / "a")
    finish(app)
    assert banner.isVisible() and "no font for" in banner.text() and not (tmp_path / "a.png").exists()


def test_the_whole_lesson_goes_into_a_web_page_with_its_clicks(app, tmp_path, monkeypatch):
    requests = []

    def record(request, progress, remark):
        requests.append(request)
        return request.paths

    monkeypatch.setattr(process, "export_in_subprocess", record)
    app.window.open_lesson(sample_lesson(), None)
    dialog = opened(app)
    form = dialog.form
    make_small(dialog)
    click(form.transparent)
    choose(form.subject, "The whole lesson")
    choose(form.format, "Web page")
    assert not form.across.isVisible() and not form.transparent.isEnabled() and not form.notes.isChecked()
    click(form.shared_runtime)
    assert "Two files" in dialog.summary.text()
    save_as(dialog, tmp_path / "a")
    wait_until(lambda: requests)
    (request,) = requests
    assert request.path == tmp_path / "a.html" and request.options == ExportOptions(shared_runtime=True)
    assert [len(step.clicks) for step in request.lesson.steps] == [1, 0, 0, 0, 0]
