"""A setting that is given a value, and a slider that is dragged or stepped."""

import pytest

from hatspace.controller.scene.settings import drag_slider, positions_of, step_slider
from support.experiments import lab_scene


def test_a_value_is_one_undo_step_with_the_setting_s_title_and_the_same_value_is_none(app):
    for _ in range(2):
        app.set(app.setting("Degree"), 3)
    assert app.scene.model.degree == 3 and [change.title for change in app.history.done] == ["Degree"]


def test_a_layer_fades_in(app):
    squares = app.setting("Squares")
    app.controller.set(squares, True)
    app.tick()
    app.tick(0.25)
    assert 0 < squares.amount(app.editor.visible) < squares.amount(app.scene) == 1


def test_a_dragged_slider_shows_each_value_at_once_and_is_one_undo_step(app):
    ridge = app.setting("Ridge λ")
    span = ridge.span_for(app.scene)
    app.editor.begin_gesture()
    for part in (0.5, 1, 0.25):
        drag_slider(app.editor, ridge, round(part * positions_of(span)))
        app.tick(2)
        assert app.editor.visible.model.ridge == span.value(part) > 0
    app.editor.end_gesture(ridge.title)
    app.run("edit.undo")
    assert app.scene.model.ridge == 0 and not app.history.may_undo()


def test_a_slider_that_is_still_held_leaves_the_next_step_alone(app):
    lesson, ridge = app.open_lesson(), app.setting("Ridge λ")
    app.editor.begin_gesture()
    drag_slider(app.editor, ridge, 100)
    app.run("step.last")
    drag_slider(app.editor, ridge, 150)
    assert app.scene.model.ridge == 0 < lesson.edited.steps[0].scene.model.ridge


def test_quick_steps_of_a_slider_are_one_undo_step(app):
    degree = app.setting("Degree")
    for position, pause in ((2, 0.9), (3, 1.1), (4, 0)):
        step_slider(app.editor, degree, position)
        app.tick(pause)
    for wanted in (4, 3):
        assert app.scene.model.degree == wanted
        app.run("edit.undo")
    assert app.scene.model.degree == 1


@pytest.mark.parametrize("by", [-1, 1])
def test_a_step_too_small_for_a_whole_number_still_changes_it(open_app, by):
    app = open_app(lab_scene("trials", n=10, trials=20))
    points = app.setting("Points [[count]]")
    span = points.span_for(app.scene)
    position = round(span.fraction(10) * positions_of(span)) + by
    assert span.value(position / positions_of(span)) == 10
    step_slider(app.editor, points, position)
    assert app.scene.experiment.n == 10 + by


@pytest.mark.parametrize(("seconds", "left"), [(1, "projection"), (6, "")])
def test_a_value_ends_an_animation_only_if_that_is_over(app, seconds, left):
    app.run("play.toggle")
    app.wait(seconds)
    app.set(app.setting("Squares"), True)
    assert app.editor.playback.name == left
