"""Step numbers in the window: on the slide, in the file, in the recovery copy and in the export dialog."""

from PySide6.QtWidgets import QDialog

from hatspace.storage.lesson_files import open_lesson
from hatspace.storage.recovery import read_recovery
from hatspace.ui.lessons.autosave import recovery_folder
from support.pictures import near
from support.window import modal, wait_until


def test_they_are_painted_recovered_saved_and_offered_for_export(app, tmp_path):
    def corner_is_inked():
        return near(app.pixels()[-20:, -30:], app.controller.display.theme.colours["muted"], 90).any()

    lesson = app.open_lesson(path=tmp_path / "week.hatspace")
    assert not corner_is_inked()
    app.command("Step numbers")
    assert corner_is_inked()
    wait_until(
        lambda: any(read_recovery(each).saved.step_numbers for each in recovery_folder().glob("*.hatspace"))
    )
    app.key("Ctrl+S")
    wait_until(lambda: not lesson.unsaved)
    assert open_lesson(tmp_path / "week.hatspace").step_numbers
    app.key("Ctrl+E")
    dialog = modal(QDialog)
    assert dialog.form.options().step_numbers
    dialog.reject()
