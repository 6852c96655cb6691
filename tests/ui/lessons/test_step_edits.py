"""An edit belongs to its step. A change while presenting does not, until it is kept."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMessageBox, QTableView

from hatspace.figures.data import figure
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from support.data_window import click, type_text
from support.lecturing import answer, drag_a_point, give, open_file, titles
from support.window import wait_until

pytestmark = pytest.mark.usefixtures("awake")


@pytest.fixture
def path(app, tmp_path):
    """Of the lesson in the window, whose scenes have no views yet and whose second step keeps the points."""
    scene = Scene(from_points([0, 1, 2, 4, 5, 7], [6, 0, 0, 3, 1, 5]))
    hidden = scene.with_model(fit_shown=0.0)
    steps = Step(scene, "one"), Step(scene, "two", keep_points=True), Step(hidden, animation="projection")
    save_lesson(Lesson(steps), tmp_path / "a.hatspace")
    open_file(app, tmp_path / "a.hatspace")
    return tmp_path / "a.hatspace"


def saved(app, path):
    app.key("Ctrl+S")
    assert not app.window.isWindowModified()
    return open_lesson(path)


def heights(scene):
    return scene.data.points().y.tolist()


def improvise(app, index=2):
    app.key("F5")
    app.wait_for_full_screen()
    drag_a_point(app, index)
    app.key("Esc")
    app.wait_for_own_size()
    return heights(app.scene)


def test_drags_layers_and_views_are_saved(app, path):
    drag_a_point(app)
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


def test_a_picture_stays_with_the_step_that_it_was_made_on(app):
    app.key("Ctrl+M", "F2", "A", "Return", "Ctrl+M", "S", "F2", "B", "Return")
    moved = drag_a_point(app)
    app.key("Ctrl+M")
    first, second, third = (step.scene for step in app.lesson.edited.steps)
    assert titles(app) == ["a", "b", ""]
    assert not first.data.edits and "squares" not in first.panel("data").options
    assert second.data == moved and second.panel("data").options["squares"] and third == second


def test_undo_and_f4_go_back_to_what_is_saved(app, path):
    lessons = app.lesson
    moved = drag_a_point(app)
    app.key("Ctrl+End", "Ctrl+Z")
    assert lessons.state.index == 0 and not app.window.isWindowModified()
    app.key("Ctrl+Shift+Z")
    assert lessons.edited.steps[0].scene.data == moved
    app.key("F4")
    assert not app.scene.data.edits and not lessons.unsaved
    app.key("Ctrl+Z")
    assert app.scene.data == moved and lessons.unsaved


def test_undoing_a_new_step_leaves_the_view_of_another(app, path):
    app.key("Ctrl+M", "Ctrl+Home")
    app.wheel(app.at(3, 3), 2)
    view = app.scene.panel("data").view
    app.key("Ctrl+Z")
    assert len(titles(app)) == 3 and saved(app, path).steps[0].scene.panel("data").view == view


@pytest.mark.parametrize(
    "keys",
    [["Space"], ["Space", "0"], ["Ctrl+.", "Ctrl+."], ["Shift+Space"] * 3, ["PgDown", "PgDown", "Space"]],
)
def test_playing_is_no_edit(app, path, keys):
    app.key("Ctrl+End", *keys)
    assert app.scene.model.fit_shown and not app.lesson.unsaved
    drag_a_point(app)
    scene = saved(app, path).steps[2].scene
    assert heights(scene) == heights(app.scene) and not scene.model.fit_shown


def test_a_layer_set_by_hand_after_playing_is_an_edit(app, path):
    app.key("Ctrl+End", "Space", "0", "F", "F")
    assert app.scene.model.fit_shown and saved(app, path).steps[2].scene.model.fit_shown


def test_a_step_that_keeps_the_points_follows_edits_to_the_step_before(app, path):
    app.key("PgDown", "S", "Ctrl+Home")
    drag_a_point(app)
    lesson = saved(app, path)
    second = lesson.scenes()[1]
    assert lesson.steps[1].keep_points and second.panel("data").options["squares"]
    assert heights(second) == heights(app.scene)


def test_points_moved_on_a_step_that_kept_them_are_its_own(app, path):
    first = heights(replace(app.scene, data=drag_a_point(app)))
    app.key("PgDown")
    drag_a_point(app, 4)
    assert "points of its own" in app.window.banner.text()
    scenes = saved(app, path).scenes()
    assert [heights(scene) for scene in scenes[:2]] == [first, heights(app.scene)]
    app.key("Ctrl+Z")
    assert saved(app, path).steps[1].keep_points


def test_a_change_while_presenting_is_saved_only_once_it_is_kept(app, path):
    before, moved = heights(app.scene), improvise(app)
    assert "while presenting" in app.window.status.text() and not app.lesson.unsaved
    app.key("PgDown")
    assert heights(app.scene) == moved
    app.key("Ctrl+Home")
    assert heights(app.scene) == moved and heights(saved(app, path).steps[0].scene) == before
    app.key("F4")
    assert heights(app.scene) == before
    app.key("Ctrl+Z", "Ctrl+U")
    assert heights(saved(app, path).steps[0].scene) == moved and not app.lesson.improvising


def test_an_edit_after_the_class_leaves_out_what_the_class_did(app, path):
    before = heights(app.scene)
    improvise(app)
    app.key("S")
    drag_a_point(app, 4)
    scene = saved(app, path).steps[0].scene
    assert heights(scene) == [*before[:4], app.rows.y[4], before[5]] and app.rows.y[2] != before[2]
    assert scene.panel("data").options["squares"]
    app.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert heights(app.scene) == heights(saved(app, path).steps[0].scene) == before


def test_undo_while_presenting_stops_short_of_the_lesson(app, path):
    edited = drag_a_point(app, 4)
    app.key("Ctrl+Shift+M", "Ctrl+Home")
    lesson = app.lesson.edited
    improvise(app)
    app.key("F5", *["Ctrl+Z"] * 4)
    assert app.scene.data == edited and app.lesson.edited == lesson
    app.key("Esc", "Ctrl+Z")
    assert len(titles(app)) == 3


def test_redo_while_presenting_brings_back_no_edit(app, path):
    drag_a_point(app)
    app.key("Ctrl+Z", "F5", "Ctrl+Shift+Z")
    assert not app.scene.data.edits and not app.lesson.unsaved
    app.key("S", "Ctrl+Z", "Esc", "F5", "Ctrl+Shift+Z")
    assert app.scene.panel("data").options["squares"] and not app.lesson.unsaved


def test_a_step_that_is_added_and_deleted_leaves_the_next_as_it_was(app, path):
    app.key("PgDown", "G", "Ctrl+Home")
    before = app.lesson.edited
    app.key("Ctrl+M")
    app.command("Curvature (made up)")
    app.key("Ctrl+Shift+PgDown", "Ctrl+Shift+PgUp", "Ctrl+Del")
    assert app.lesson.edited == before


@pytest.mark.parametrize("edit", ["Add a point", "Swap x and y"])
def test_an_edit_that_builds_on_the_class_s_points_stays_with_them(app, path, edit):
    before = app.lesson.edited
    app.key("F5")
    app.command("Add a point")
    app.key("Esc")
    app.command(edit)
    assert app.lesson.edited == before and "not in the lesson" in app.window.banner.text()
    app.key("Ctrl+U")
    assert heights(saved(app, path).steps[0].scene) == heights(app.scene)


@pytest.mark.parametrize("command", ["Delete step", "Move step later"])
def test_a_step_that_comes_first_has_the_points_that_it_showed(app, path, command):
    drag_a_point(app)
    moved = heights(app.scene)
    app.command(command)
    lesson = saved(app, path)
    assert (lesson.steps[0].title, heights(lesson.scenes()[0])) == ("two", moved)


def test_a_guess_that_was_revealed_and_then_dragged_is_saved_in_sight(app, path):
    app.editor.play("guess")
    app.key("0")
    handle = next(each.name for each in app.picture().handles if "guess" in each.name)
    app.drag(app.place(0, handle), app.place(0, handle) + QPoint(0, 30))
    model = saved(app, path).steps[0].scene.model
    assert model.guess_shown and model.guess == app.scene.model.guess


def test_all_changes_are_kept_or_put_away_together(app, path):
    before, first = heights(app.scene), improvise(app)
    app.key("PgDown")
    second = improvise(app, 4)
    app.command("Start afresh")
    assert heights(app.scene) == before and not app.lesson.now().improvised
    app.key("Ctrl+Z")
    app.command("Keep all the changes")
    assert [heights(scene) for scene in saved(app, path).scenes()] == [first, second, before]


def test_a_step_that_cannot_be_drawn_is_not_overwritten_by_the_one_before(app, monkeypatch):
    broken = Scene(from_points([1, 2, 3], [1, 3, 2]), shown=("data",))
    lessons = give(app, Lesson((Step(opening_scene()), Step(broken))))
    describe = figure._describe
    monkeypatch.setattr(figure, "_describe", lambda plot: 1 / 0 if len(plot.rows) == 3 else describe(plot))
    app.key("PgDown")
    assert len(app.rows) == 7 and lessons.edited.steps[1].scene == broken
    assert all("ZeroDivisionError" in error for error in app.errors)
    app.errors.clear()
