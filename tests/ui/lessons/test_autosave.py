import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtTest import QTest

from hatspace.lesson.edits import add_point
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import opening_scene
from hatspace.output.lesson_files import open_lesson, save_lesson
from hatspace.ui.lessons.autosave import rescue_folder
from hatspace.ui.lessons.lecture import Lecture, lecture_of
from hatspace.ui.lessons.rescue_bar import RescueBar
from hatspace.ui.lessons.rescue_file import Work, packed, unpacked
from lecturing import drag_a_point, short_lesson, titles
from window import LEFT, wait_until

_LECTURER = """
from PySide6.QtWidgets import QApplication
application = QApplication([])
from lecturing import give
from window import Driver
app = Driver(opengl=False)
give(app)
app.key("Ctrl+End", "Ctrl+Del", "Ctrl+Home", "]", "Del", "K", "Ctrl+Home")
application.exec()
"""


def files():
    return list(rescue_folder().glob("*.hatspace"))


def kept():
    return [unpacked(open_lesson(path)) for path in files()]


def offer_in(app):
    bar = app.window.findChild(RescueBar)
    wait_until(bar.isVisible)
    return bar


def test_a_killed_copy_is_offered_and_a_running_one_is_not(open_window, tmp_path):
    with subprocess.Popen([sys.executable, "-c", _LECTURER], cwd=Path(__file__).parents[2]) as other:
        try:
            wait_until(lambda: any(work.snapshots for work in kept()), 60)
            beside = open_window()
            QTest.qWait(200)
            assert not beside.window.findChild(RescueBar).isVisible()
            assert beside.window.close() and len(files()) == 1
        finally:
            other.kill()
    (left,) = files()
    app = open_window()
    bar, lessons = offer_in(app), app.window.lessons
    assert "(3 steps) and 1 snapshot" in bar.message.text()
    QTest.mouseClick(bar.buttons["Restore"], LEFT)
    app.settle()
    assert (len(titles(app)), len(app.rows), len(lessons.snapshots)) == (3, 6, 1)
    assert lessons.unsaved and lessons.improvising and not bar.isVisible()
    wait_until(lambda: not left.exists())
    (work,) = kept()
    assert len(work.lecture.steps) == 3 and work.lecture.improvised


def test_a_scene_without_steps_is_kept_until_a_clean_exit(app):
    moved = drag_a_point(app)
    wait_until(files)
    assert kept()[0].lecture.scene().data.edits == moved.edits
    assert app.window.close() and not list(rescue_folder().iterdir())


def test_snapshots_outlive_the_window_until_exported(open_window):
    app = open_window()
    app.key("Ctrl+.", "K")
    (taken,) = app.window.lessons.snapshots
    app.command("Clear the snapshots")
    app.key("Ctrl+Z")
    assert app.window.close()
    app = open_window()
    offer_in(app)
    app.command("Restore unsaved work")
    lessons = app.window.lessons
    assert [(each.animation, each.progress) for each in lessons.snapshots] == [("projection", taken.progress)]
    lessons.mark_exported(lessons.snapshots)
    assert app.window.close() and not files()


def test_a_damaged_copy_is_named_and_can_be_discarded(open_window):
    rescue_folder().mkdir(parents=True)
    (rescue_folder() / "a.hatspace").write_text("{")
    bar = offer_in(open_window())
    assert "cannot be restored" in bar.message.text() and not bar.buttons["Restore"].isEnabled()
    QTest.mouseClick(bar.buttons["Discard"], LEFT)
    assert not files()


def test_restored_work_does_not_replace_a_file_saved_since(open_window, tmp_path):
    path, old = tmp_path / "a.hatspace", rescue_folder() / "old.hatspace"
    rescue_folder().mkdir(parents=True)
    save_lesson(packed(Work(lecture_of(short_lesson().steps), Lesson(), path, [])), old)
    os.utime(old, (1e9, 1e9))
    save_lesson(Lesson(short_lesson().steps[:1]), path)
    app = open_window()
    offer_in(app)
    app.command("Restore unsaved work")
    assert (len(titles(app)), app.window.lessons.path) == (4, None)


def test_restored_points_are_asked_about_before_closing(open_window):
    scene = add_point(opening_scene(), [1], 2)
    rescue_folder().mkdir(parents=True)
    work = Work(Lecture().improvising(scene, None), Lesson(), None, [])
    save_lesson(packed(work), rescue_folder() / "left.hatspace")
    app = open_window()
    offer_in(app).restore()
    assert len(app.rows) == 8 and not app.window.close()
