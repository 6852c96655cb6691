"""An edit belongs to its step. A change while presenting does not, until it is kept."""

from dataclasses import replace

import pytest

from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from hatspace.storage.trimming import trimmed
from support.lessons import heights, unframed_lesson
from support.pictures import scene_of
from support.reference import SET_A


@pytest.fixture
def path(app, tmp_path):
    """The file of the open lesson."""
    save_lesson(unframed_lesson(), tmp_path / "a.hatspace")
    app.open_lesson(open_lesson(tmp_path / "a.hatspace"))
    return tmp_path / "a.hatspace"


def saved(app, path):
    """Saves as a host does, and reads the file."""
    lesson = app.lesson
    save_lesson(trimmed(lesson.to_save, lesson.extras), path)
    lesson.mark_saved(lesson.edited, lesson.now(), lesson.extras)
    assert not lesson.unsaved
    return open_lesson(path)


def improvise(app, index=2):
    app.run("present.start")
    app.drag_a_point(index)
    app.run("present.stop")
    return heights(app.scene)


def test_undo_and_revert_go_back_to_what_is_saved(app, path):
    lesson = app.lesson
    moved = app.drag_a_point()
    app.run("step.last", "edit.undo")
    assert lesson.state.index == 0 and not lesson.unsaved
    app.run("edit.redo")
    assert lesson.edited.steps[0].scene.data == moved
    app.run("step.revert")
    assert not app.scene.data.edits and not lesson.unsaved
    app.run("edit.undo")
    assert app.scene.data == moved and lesson.unsaved


def test_undoing_a_new_step_leaves_the_view_of_another(app, path):
    app.run("step.add", "step.first")
    app.wheel(app.at(3, 3), 2)
    view = app.scene.panel("data").view
    app.run("edit.undo")
    assert len(app.step_titles) == 3 and saved(app, path).steps[0].scene.panel("data").view == view


@pytest.mark.parametrize(
    "command_ids",
    [
        ["play.toggle"],
        ["play.toggle", "play.stop"],
        ["play.scrub-forward"] * 2,
        ["play.next"] * 4,
        ["clicker.next", "clicker.next", "play.toggle"],
    ],
)
def test_playing_is_no_edit(app, path, command_ids):
    app.run("step.last", *command_ids)
    assert app.scene.model.fit_shown and not app.lesson.unsaved
    app.drag_a_point()
    scene = saved(app, path).steps[2].scene
    assert heights(scene) == heights(app.scene) and not scene.model.fit_shown


def test_a_layer_set_by_hand_after_playing_is_an_edit(app, path):
    app.run("step.last", "play.toggle", "play.stop", "layers.data.fit_shown", "layers.data.fit_shown")
    assert app.scene.model.fit_shown and saved(app, path).steps[2].scene.model.fit_shown


def test_a_step_that_keeps_the_points_follows_edits_to_the_step_before(app, path):
    app.run("clicker.next", "layers.data.squares", "step.first")
    app.drag_a_point()
    lesson = saved(app, path)
    second = lesson.scenes()[1]
    assert lesson.steps[1].keep_points and second.panel("data").options["squares"]
    assert heights(second) == heights(app.scene)


def test_points_moved_on_a_step_that_kept_them_are_its_own(app, path):
    first = heights(replace(app.scene, data=app.drag_a_point()))
    app.run("clicker.next")
    app.drag_a_point(4)
    assert "points of its own" in app.messages["notice"][-1]
    scenes = saved(app, path).scenes()
    assert [heights(scene) for scene in scenes[:2]] == [first, heights(app.scene)]
    app.run("edit.undo")
    assert saved(app, path).steps[1].keep_points


def test_a_change_while_presenting_is_saved_only_once_it_is_kept(app, path):
    before, moved = heights(app.scene), improvise(app)
    assert "while presenting" in app.messages["status"][-1] and not app.lesson.unsaved
    app.run("clicker.next")
    assert heights(app.scene) == moved
    app.run("step.first")
    assert heights(app.scene) == moved and heights(saved(app, path).steps[0].scene) == before
    app.run("step.revert")
    assert heights(app.scene) == before
    app.run("edit.undo", "step.keep-changes")
    assert heights(saved(app, path).steps[0].scene) == moved and not app.lesson.improvising


def test_an_edit_after_the_class_leaves_out_what_the_class_did(app, path):
    before = heights(app.scene)
    improvise(app)
    app.run("layers.data.squares")
    app.drag_a_point(4)
    scene = saved(app, path).steps[0].scene
    assert heights(scene) == [*before[:4], app.rows.y[4], before[5]] and app.rows.y[2] != before[2]
    assert scene.panel("data").options["squares"]
    app.run("edit.undo", "edit.undo", "edit.undo")
    assert heights(app.scene) == heights(saved(app, path).steps[0].scene) == before


def test_undo_while_presenting_stops_short_of_the_lesson(app, path):
    edited = app.drag_a_point(4)
    app.run("step.duplicate", "step.first")
    lesson = app.lesson.edited
    improvise(app)
    app.run("present.start", "edit.undo")
    for _ in range(3):
        app.controller.run("edit.undo")
    assert not app.is_enabled("edit.undo")
    assert app.scene.data == edited and app.lesson.edited == lesson
    app.run("present.stop", "edit.undo")
    assert len(app.step_titles) == 3


def test_redo_while_presenting_brings_back_no_edit(app, path):
    app.drag_a_point()
    app.run("edit.undo", "present.start")
    app.controller.run("edit.redo")
    assert not app.scene.data.edits and not app.lesson.unsaved
    app.run("layers.data.squares", "edit.undo", "present.stop", "present.start", "edit.redo")
    assert app.scene.panel("data").options["squares"] and not app.lesson.unsaved


def test_a_step_that_is_added_and_deleted_leaves_the_next_as_it_was(app, path):
    app.run("clicker.next", "layers.data.guess", "step.first")
    before = app.lesson.edited
    app.run("step.add")
    app.show_example("made-up", 2)
    app.run("step.move-later", "step.move-earlier", "step.delete")
    assert app.lesson.edited == before


@pytest.mark.parametrize("edit", ["points.add", "data.swap"])
def test_an_edit_that_builds_on_the_class_s_points_stays_with_them(app, path, edit):
    before = app.lesson.edited
    app.run("present.start", "points.add", "present.stop")
    app.run(edit)
    assert app.lesson.edited == before and "not in the lesson" in app.messages["notice"][-1]
    app.run("step.keep-changes")
    assert heights(saved(app, path).steps[0].scene) == heights(app.scene)


@pytest.mark.parametrize("command", ["step.delete", "step.move-later"])
def test_a_step_that_comes_first_has_the_points_that_it_showed(app, path, command):
    app.drag_a_point()
    moved = heights(app.scene)
    app.run(command)
    lesson = saved(app, path)
    assert (lesson.steps[0].title, heights(lesson.scenes()[0])) == ("two", moved)


def test_a_guess_that_was_revealed_and_then_dragged_is_saved_in_sight(app, path):
    app.editor.play("guess")
    app.settle()
    app.run("play.stop")
    handle = next(each.name for each in app.picture().handles if "guess" in each.name)
    app.drag(app.position_of(0, handle), app.position_of(0, handle) + app.point(0, 30))
    model = saved(app, path).steps[0].scene.model
    assert model.guess_shown and model.guess == app.scene.model.guess


def test_all_changes_are_kept_or_put_away_together(app, path):
    before, first = heights(app.scene), improvise(app)
    app.run("clicker.next")
    second = improvise(app, 4)
    app.run("lesson.restart")
    assert heights(app.scene) == before and not app.lesson.now().improvised
    app.run("edit.undo", "lesson.keep-changes")
    assert [heights(scene) for scene in saved(app, path).scenes()] == [first, second, before]


def test_a_view_alone_is_unsaved_work(app, path):
    app.wheel(app.at(3, 3), 2)
    assert app.lesson.lags and app.lesson.at_risk and not app.history.may_undo()
    assert saved(app, path).steps[0].scene.panel("data").view == app.scene.panel("data").view


def test_a_drag_of_the_opening_scene_is_no_loss_but_one_of_other_points_is(open_app):
    for scene, at_risk in ((opening_scene(), False), (scene_of(SET_A), True)):
        app = open_app(scene)
        assert not app.lesson.at_risk and not app.lesson.worth_recovering
        app.drag_a_point()
        assert app.lesson.at_risk == at_risk and app.lesson.worth_recovering
