"""Whatever goes wrong, the last good scene stays on show."""

import pytest

from hatspace.errors import InputError
from hatspace.figures.data import figure
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene


def test_a_refused_edit_is_explained_and_changes_nothing(app):
    def refuse(scene):
        raise InputError("<b>too</b> large")

    before = app.scene
    app.editor.edit("Refused", refuse)
    assert app.messages["warning"] == ["<b>too</b> large"]
    assert app.scene is before
    assert not app.history.may_undo()


def test_a_figure_that_raises_leaves_the_last_good_scene(app, monkeypatch):
    describe = figure._describe
    monkeypatch.setattr(figure, "_describe", lambda plot: 1 / 0 if len(plot.rows) > 7 else describe(plot))
    before = app.scene.data
    app.double_click(app.at(-3, 5))
    assert app.scene.data == before
    assert "ŷ = 0.5x + 1.5" in app.text()
    assert app.messages["warning"] == ["That did not work (ZeroDivisionError); the scene is as it was."]
    assert "ZeroDivisionError" in app.errors.pop()
    app.drag(app.position_of(3), app.at(2, 6))
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)


def test_a_step_that_cannot_be_drawn_is_not_overwritten_by_the_one_before(app, monkeypatch):
    broken = Scene(from_points([1, 2, 3], [1, 3, 2]), shown=("data",))
    lesson = app.open_lesson(Lesson((Step(opening_scene()), Step(broken))))
    describe = figure._describe
    monkeypatch.setattr(figure, "_describe", lambda plot: 1 / 0 if len(plot.rows) == 3 else describe(plot))
    app.run("clicker.next")
    assert len(app.rows) == 7 and lesson.edited.steps[1].scene == broken
    assert app.errors and all("ZeroDivisionError" in error for error in app.errors)
    app.errors.clear()


def test_marks_that_the_host_cannot_paint_leave_the_scene_before(app):
    before = app.scene
    app.run("points.add")
    app.controller.display.report_unpainted(MemoryError())
    app.settle()
    assert app.scene is before and len(app.picture().handles[0].at) == 7
    assert "MemoryError" in app.errors.pop()


def test_there_is_no_frame_until_a_scene_can_be_drawn(open_app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(figure, "_describe", lambda plot: 1 / 0)
        app = open_app()
    assert app.frame() is None and app.errors and all("ZeroDivisionError" in each for each in app.errors)
    app.errors.clear()
    app.run("select.next")
    assert "ŷ = 0.5x + 1.5" in app.text()
