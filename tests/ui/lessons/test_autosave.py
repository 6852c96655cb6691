import json
import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from hatspace.controller.lesson.state import LessonState
from hatspace.lesson.edits import add_point
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from hatspace.storage.recovery import RecoveryState, read_recovery, write_recovery
from hatspace.ui.lessons.autosave import recovery_folder
from hatspace.ui.lessons.recovery_bar import RecoveryBar
from support.lessons import short_lesson
from support.widgets import name_file
from support.window import LEFT, modal, wait_until

_LECTURER = """
from PySide6.QtWidgets import QApplication
application = QApplication([])
from support.window import WindowDriver
app = WindowDriver(opengl="")
app.open_lesson()
app.key("Ctrl+End", "Ctrl+Del", "Ctrl+Home", "]", "Del", "K", "Ctrl+Home")
application.exec()
"""


def files():
    return list(recovery_folder().glob("*.hatspace"))


def kept():
    return [read_recovery(path) for path in files()]


def crash(app, holds):
    """Leaves the recovery copy as a kill would, once `holds` is true of it."""
    wait_until(lambda: any(map(holds, kept())))
    (copy,) = files()
    shutil.copy(copy, copy.with_stem("killed"))
    app.window.quit_guard.close_answered(about_tasks=True)


def offer_in(app):
    bar = app.window.findChild(RecoveryBar)
    wait_until(bar.isVisible)
    return bar


def test_a_killed_copy_is_offered_and_a_running_one_is_not(open_window, tmp_path):
    with subprocess.Popen([sys.executable, "-c", _LECTURER], cwd=Path(__file__).parents[2]) as other:
        try:
            wait_until(lambda: any(work.snapshots for work in kept()))
            beside = open_window()
            wait_until(lambda: not beside.window.findChild(RecoveryBar)._reader.busy)
            assert beside.window.findChild(RecoveryBar).work is None
            assert beside.window.close() and len(files()) == 1
        finally:
            other.kill()
    (left,) = files()
    app = open_window()
    bar, lesson = offer_in(app), app.lesson
    assert "(3 steps) and 1 snapshot" in bar.message.text()
    QTest.mouseClick(bar.buttons["Restore"], LEFT)
    app.settle()
    assert (len(app.step_titles), len(app.rows), len(lesson.snapshots)) == (3, 6, 1)
    assert lesson.unsaved and not bar.isVisible()
    wait_until(lambda: not left.exists())
    (work,) = kept()
    assert len(work.lesson_state.steps) == 3 and work.lesson_state.step.scene.data.points().ids.size == 6


def test_a_scene_without_steps_is_kept_until_a_clean_exit(app):
    moved = app.drag_a_point()
    wait_until(files)
    assert kept()[0].lesson_state.scene().data.edits == moved.edits
    assert app.window.close() and not list(recovery_folder().iterdir())


def test_snapshots_outlive_the_window_until_exported(open_window):
    app = open_window()
    app.key("Ctrl+.", "K")
    (taken,) = app.lesson.snapshots
    app.command("Clear the snapshots")
    app.key("Ctrl+Z")
    assert app.window.close()
    app = open_window()
    offer_in(app)
    app.command("Restore unsaved work")
    lesson = app.lesson
    assert [(each.animation, each.progress) for each in lesson.snapshots] == [("projection", taken.progress)]
    lesson.mark_exported(lesson.snapshots)
    assert app.window.close() and not files()


def test_a_damaged_copy_is_named_and_can_be_discarded(open_window):
    recovery_folder().mkdir(parents=True)
    (recovery_folder() / "a.hatspace").write_text("{")
    bar = offer_in(open_window())
    assert "cannot be restored" in bar.message.text() and not bar.buttons["Restore"].isEnabled()
    QTest.mouseClick(bar.buttons["Discard"], LEFT)
    assert not files()


def test_restored_work_does_not_replace_a_file_saved_after_it_was_offered(open_window, tmp_path):
    path = tmp_path / "week.hatspace"
    save_lesson(Lesson(short_lesson().steps[3:]), path)
    app = open_window()
    app.open_file(path)
    app.key("Ctrl+M", "F2", "A", "Return")
    crash(app, lambda work: work.lesson_state.step.title == "a")

    app = open_window()
    app.open_file(path)
    offer_in(app)
    app.key("Ctrl+M", "F2", "B", "Return", "Ctrl+S")
    app.command("Restore unsaved work")
    assert app.step_titles == ["Four", "a"] and app.lesson.unsaved
    app.key("Ctrl+S")
    (suggested,) = modal(QFileDialog).selectedFiles()
    name_file(app, suggested)
    assert [step.title for step in open_lesson(path).steps] == ["Four", "b"]
    assert [step.title for step in open_lesson(tmp_path / "week (2).hatspace").steps] == ["Four", "a"]


def test_restored_edits_are_saved_to_a_file_that_has_not_changed(open_window, tmp_path):
    path = tmp_path / "week.hatspace"
    save_lesson(short_lesson(), path)
    app = open_window()
    app.open_file(path)
    moved = app.drag_a_point()
    crash(app, lambda work: work.lesson_state.step.scene.data.edits)
    app = open_window()
    offer_in(app).restore()
    app.key("Ctrl+S")
    assert open_lesson(path).steps[0].scene.data.edits == moved.edits


def test_a_recovery_file_of_format_1_comes_back_whole(open_window, tmp_path):
    path = tmp_path / "week.hatspace"
    path.write_text("saved since")
    contents = {"summary": "", "path": str(path), "saved": False, "steps": 1, "current": 0}
    contents |= {"improvised": [[0, True]], "snapshots": [["projection", 0.5]]}
    scenes = [{"data": {"table": 0, "edits": edits}} for edits in ([], [[0, 1, 9]], [[0, 1, 7]])]
    columns = [{"name": name, "values": [1, 2, 4]} for name in "xyz"]
    record = {"hatspace": 1, "summary": json.dumps(contents), "steps": [{"scene": each} for each in scenes]}
    recovery_folder().mkdir(parents=True)
    (recovery_folder() / "old.hatspace").write_text(json.dumps(record | {"tables": [{"columns": columns}]}))
    app = open_window()
    offer_in(app).restore()
    lesson = app.lesson
    assert app.rows.y[0] == 9 and lesson.improvising and lesson.snapshots[0].scene.data.value(0, 1) == 7
    app.key("Ctrl+S")
    name_file(app, tmp_path / "other")
    assert path.read_text() == "saved since"
    assert len(open_lesson(tmp_path / "other.hatspace").steps[0].scene.data.table.columns) == 3


def test_restored_points_are_asked_about_before_closing(open_window):
    scene = add_point(opening_scene(), [1], 2)
    recovery_folder().mkdir(parents=True)
    work = RecoveryState(LessonState().improvising(scene), Lesson(), None, [])
    write_recovery(work, recovery_folder() / "left.hatspace")
    app = open_window()
    offer_in(app).restore()
    assert len(app.rows) == 8 and not app.window.close()
