"""Presenting: the blank, the large pointer, the arrows and snapshots."""

import pytest

from support.lessons import AWKWARD


def test_starting_twice_goes_on_presenting_and_stopping_takes_the_hint_away(app):
    presentation = app.controller.presentation
    app.run("present.start", "present.start")
    (hint,) = app.messages["status"]
    assert presentation.active and "Esc stops" in hint
    app.run("present.blank", "present.stop")
    assert not presentation.active and not presentation.blanked and app.messages["status"] == [hint, ""]


@pytest.mark.parametrize("click", ["clicker.next", "clicker.back", "present.next", "present.back"])
def test_a_click_ends_the_blank_and_does_nothing_else(app, click):
    lesson = app.open_lesson()
    lesson.go_to_index(1)
    app.run("present.start", "present.blank")
    assert app.is_checked("present.blank")
    app.run(click)
    assert not app.is_checked("present.blank") and lesson.state.index == 1


def test_the_pointer_becomes_a_spotlight_and_then_goes(app):
    for style in ("pointer", "spotlight", ""):
        app.run("present.pointer")
        assert app.controller.presentation.pointer_style == style


def test_a_snapshot_holds_the_moment_and_becomes_a_step(app):
    lesson = app.open_lesson()
    app.run("present.start")
    moved = app.drag_a_point()
    app.run("clicker.next")
    app.wait(1)
    app.run("snapshots.take", "present.stop", "lesson.restart")
    (taken,) = lesson.snapshots
    assert (taken.scene.data, taken.title, taken.caption) == (moved, AWKWARD, "Drag a point.")
    assert (taken.animation, taken.progress) == ("projection", 0.2)
    assert app.messages["announcement"] == ["Snapshot 1"] and not lesson.unsaved
    app.run("snapshots.add")
    assert app.step_titles == [AWKWARD, AWKWARD, "Two", "Three", "Four"] and app.scene.data == moved


def test_undo_brings_back_cleared_snapshots_before_the_later_ones(app):
    app.run("snapshots.take")
    (first,) = app.lesson.snapshots
    app.run("snapshots.clear", "select.next", "snapshots.take")
    (second,) = app.lesson.snapshots
    app.run("edit.undo")
    assert app.lesson.snapshots == [first, second]
    app.run("edit.redo")
    assert app.lesson.snapshots == [second]


def test_snapshots_are_kept_until_all_have_been_exported(app):
    app.run("snapshots.take")
    app.lesson.mark_exported(app.lesson.snapshots)
    assert not app.lesson.snapshots_to_keep
    app.run("snapshots.take")
    assert len(app.lesson.snapshots_to_keep) == 2
