"""Adding, moving, deleting and rewording steps."""

import random

from hatspace.controller.lesson import editing
from support.lessons import AWKWARD


def test_every_change_to_the_steps_is_undone_and_redone(app):
    lesson = app.open_lesson()
    seen = [lesson.edited]
    for command_ids in (
        ["layers.data.squares"],
        ["step.duplicate"],
        ["step.move-later"],
        ["step.add"],
        ["step.first", "step.delete"],
    ):
        app.run(*command_ids)
        assert lesson.edited != seen[-1]
        seen.append(lesson.edited)
    assert app.step_titles == ["Two", AWKWARD, "", "Three", "Four"]
    for wanted in seen[-2::-1]:
        app.run("edit.undo")
        assert lesson.edited == wanted
    assert not lesson.unsaved
    for wanted in seen[1:]:
        app.run("edit.redo")
        assert lesson.edited == wanted


def test_deleting_the_only_step_leaves_its_scene(app):
    moved = app.drag_a_point()
    app.run("step.add", "step.delete")
    assert (app.scene.data, app.step_titles) == (moved, [])


def test_any_run_of_commands_is_undone_to_the_start(app):
    lesson, data = app.lesson, app.scene.data
    steps = [f"step.{verb}" for verb in ("add", "duplicate", "delete", "first", "last")]
    others = [
        "step.move-later",
        "clicker.next",
        "clicker.back",
        "edit.undo",
        "edit.redo",
        "lesson.restart",
        "step.revert",
        "layers.data.squares",
        "points.add",
    ]
    for command_id in random.Random(1).choices(steps + others, k=200):
        app.controller.run(command_id)
        app.tick()
        assert app.editor._step_id is lesson.state.current
    assert len(app.history.done) > 50
    while app.history.may_undo():
        app.controller.run("edit.undo")
    assert (app.step_titles, app.scene.data) == ([], data)


def test_a_picture_stays_with_the_step_that_it_was_made_on(app):
    app.run("step.add")
    editing.reword(app.lesson, "title", "a")
    app.run("step.add", "layers.data.squares")
    editing.reword(app.lesson, "title", "b")
    app.settle()
    moved = app.drag_a_point()
    app.run("step.add")
    first, second, third = (step.scene for step in app.lesson.edited.steps)
    assert app.step_titles == ["a", "b", ""]
    assert not first.data.edits and "squares" not in first.panel("data").options
    assert second.data == moved and second.panel("data").options["squares"] and third == second


def test_typing_on_in_one_field_is_one_undo_step_which_goes_back_to_its_step(app):
    lesson = app.open_lesson()
    for field, text in (("title", "a"), ("title", "ab"), ("caption", "c"), ("caption", "cd")):
        editing.reword(lesson, field, text)
    app.run("step.last", "edit.undo")
    assert (lesson.state.index, app.title, app.caption) == (0, "ab", "Drag a point.")
    app.run("edit.undo")
    assert app.title == AWKWARD and not lesson.unsaved


def test_a_step_that_stops_keeping_the_points_holds_those_that_it_showed(app):
    lesson, moved = app.open_lesson(), app.drag_a_point()
    lesson.go_to_index(1)
    editing.keep_points(lesson, False)
    app.run("step.first")
    assert app.drag_a_point() != moved == lesson.edited.scenes()[1].data
