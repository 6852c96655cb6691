"""The Edit menu: selecting, nudging, adding and removing points."""

import pytest


def test_points_are_selected_nudged_added_and_removed(app):
    start = app.scene.data
    app.run("select.next", "select.next")
    assert app.scene.selection == (1,)
    app.run("nudge.up", "nudge.up", "nudge.right")
    assert (app.rows.x[1], app.rows.y[1]) > (-3, -1)
    app.run("nudge.down", "nudge.left", "nudge.down")
    assert app.scene.data == start
    moves = []
    for command_id in ("nudge.up.finely", "nudge.up", "nudge.up.far"):
        before = app.rows.y[1]
        app.run(command_id)
        moves.append(app.rows.y[1] - before)
    assert 0 < moves[0] < moves[1] < moves[2]
    app.run("select.pair-next")
    assert app.scene.selection == (1, 2)
    app.run("points.remove", "points.add")
    assert app.rows.ids.tolist() == [0, 3, 4, 5, 6, 7]


def test_quick_nudges_are_one_undo_step(app):
    start = app.scene.data
    app.run("select.next", "nudge.up", "nudge.up")
    nudged = app.scene.data
    app.tick(2)
    app.run("nudge.up", "edit.undo")
    assert app.scene.data == nudged != start
    app.run("edit.undo")
    assert app.scene.data == start


def test_nudges_of_two_points_are_two_undo_steps(app):
    app.run("select.next", "nudge.up", "select.next", "nudge.up")
    assert len(app.history.done) == 2


def test_the_selection_goes_round_from_the_first_point_to_the_last(app):
    app.run("select.next", "select.previous")
    assert app.scene.selection == (6,)
    app.run("select.none")
    assert app.scene.selection == () and not app.history.may_undo()


def test_an_edit_during_a_drag_ends_the_drag(app):
    data = app.scene.data
    app.press(app.position_of(3))
    app.move(app.at(2, 5))
    app.run("points.remove", "edit.undo", "edit.undo")
    app.release(app.at(2, 6))
    assert app.scene.data == data and not app.history.may_undo()


@pytest.mark.parametrize("between", [["step.last", "select.next"], ["clicker.next"]])
def test_quick_nudges_do_not_merge_across_a_change_of_step_or_a_click(app, between):
    app.open_lesson()
    app.run("select.next", "nudge.up")
    for command_id in between:
        app.controller.run(command_id)
    app.run("nudge.up")
    assert len(app.history.done) == 2
