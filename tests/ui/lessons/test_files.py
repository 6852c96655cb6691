import os

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from hatspace.ui.lessons.files import LessonFiles
from support.lessons import content, short_lesson
from support.widgets import answer, name_file
from support.window import modal, wait_until

Button = QMessageBox.StandardButton


def test_build_save_reopen_and_present_by_keys(open_window, tmp_path):
    app = open_window()
    app.key("Ctrl+M", "F2", "O", "N", "E", "Return")
    app.key("S", "]", "Shift+Up", "Space", "Ctrl+M", "F2", "T", "W", "O", "Return", "Ctrl+S")
    name_file(app, tmp_path / "week.3")
    built, path = app.lesson.edited, tmp_path / "week.3.hatspace"
    assert content(open_lesson(path)) == content(built) and not app.window.isWindowModified()
    assert app.window.close()

    app = open_window()
    app.command(path.name)
    wait_until(lambda: app.step_titles == ["one", "two"])
    app.key("F5")
    assert app.window.isFullScreen() and app.title == "one"
    app.key("Right")
    assert app.title == "two" and content(app.scene) == content(built.steps[1].scene)
    app.key("Right")
    assert app.editor.playback.playing
    app.key("Esc", "Esc")
    assert app.window.isVisible() and not app.window.isFullScreen()


def test_save_with_no_steps_keeps_the_scene(app, tmp_path):
    moved = app.drag_a_point()
    app.key("Ctrl+S")
    name_file(app, tmp_path / "scene")
    (step,) = open_lesson(tmp_path / "scene.hatspace").steps
    assert step.scene.data.edits == moved.edits


def test_only_real_work_is_asked_about(open_window):
    app = open_window()
    app.drag_a_point()
    assert app.window.close()
    app = open_window(Scene(from_points([1, 2, 3, 5], [2, 1, 4, 4])))
    app.drag_a_point()
    assert not app.window.close()
    answer(app, Button.Discard)
    assert not app.window.isVisible()


def test_the_question_before_discarding(app, tmp_path):
    path = tmp_path / "<b>&.hatspace"
    app.open_lesson(path=path)
    app.key("Ctrl+Del", "Ctrl+N")
    assert path.name in modal(QMessageBox).text()
    answer(app, Button.Cancel)
    assert len(app.step_titles) == 3
    app.open_lesson()
    answer(app, Button.Save)
    assert (len(open_lesson(path).steps), len(app.step_titles)) == (3, 4)


def test_a_failed_save_discards_nothing(app, tmp_path):
    app.open_lesson(path=tmp_path / "gone" / "a.hatspace")
    app.key("Ctrl+Del")
    app.window.close()
    answer(app, Button.Save)
    assert app.window.isVisible() and app.lesson.unsaved
    assert "folder does not exist" in app.window.banner.text()


def large_lesson():
    x = np.random.default_rng(0).normal(size=40_000)
    return Lesson((Step(Scene(from_points(x, x**2), shown=("column-space",)), "Two"),))


@pytest.mark.parametrize("lesson", [short_lesson, large_lesson])
@pytest.mark.parametrize("key", ["Ctrl+S", "Ctrl+Shift+S"])
def test_a_file_changed_by_another_program_is_not_replaced(app, tmp_path, lesson, key):
    path = tmp_path / "a.hatspace"
    save_lesson(lesson(), path)
    app.open_file(path)
    before, theirs = path.stat(), path.read_bytes().replace(b'"Two"', b'"Owt"')
    path.write_bytes(theirs)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    app.key(key)
    assert modal(QFileDialog).selectedFiles() == [str(tmp_path / "a (2).hatspace")]
    assert "has been changed" in app.window.banner.text() and path.read_bytes() == theirs


def test_a_file_that_was_only_touched_is_saved_with_no_question(app, tmp_path):
    path = tmp_path / "a.hatspace"
    save_lesson(short_lesson(), path)
    app.open_file(path)
    os.utime(path, (1e9, 1e9))
    app.key("Ctrl+Del", "Ctrl+S", "Ctrl+Del", "Ctrl+S")
    assert len(open_lesson(path).steps) == 2


def test_reopening_a_file_shows_what_the_question_has_just_saved(app, tmp_path):
    path = tmp_path / "a.hatspace"
    save_lesson(short_lesson(), path)
    lesson = app.open_file(path)
    app.key("Ctrl+M", "Ctrl+O")
    name_file(app, path)
    answer(app, Button.Save)
    wait_until(lambda: lesson.generation == 2)
    assert len(app.step_titles) == 5
    app.key("Ctrl+S")
    assert len(open_lesson(path).steps) == 5


def test_a_second_save_waits_for_the_first(app, tmp_path):
    path = tmp_path / "large.hatspace"
    save_lesson(large_lesson(), path)
    lesson = app.open_file(path)
    for title in ("Duplicate step", "Save", "Duplicate step", "Save"):
        app.action(title).trigger()
    wait_until(lambda: not lesson.unsaved)
    assert len(open_lesson(path).steps) == 3


def test_a_large_lesson_is_saved_in_the_background(app, tmp_path):
    path = tmp_path / "large.hatspace"
    lesson = app.open_lesson(large_lesson(), path)
    app.key("Ctrl+Shift+M")
    app.action("Save").trigger()
    assert lesson.unsaved
    wait_until(lambda: not lesson.unsaved)
    assert np.array_equal(open_lesson(path).steps[1].scene.data.points().x, app.rows.x)


def test_a_save_that_ends_late_does_not_name_the_next_lesson(app, tmp_path):
    path = tmp_path / "large.hatspace"
    app.open_lesson(large_lesson(), path)
    for title in ("Save", "New lesson"):
        app.action(title).trigger()
    wait_until(lambda: not app.window.findChild(LessonFiles)._writer.busy)
    assert path.exists() and app.window.files.path is None
