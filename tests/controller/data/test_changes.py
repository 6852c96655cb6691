"""Other data, other units and examples."""

from importlib import resources

import pytest

from hatspace.figures.scenes import showing
from hatspace.lesson.scene import Line, Model, opening_scene
from hatspace.storage.lesson_files import open_lesson
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text

EXAMPLES = [
    (file.name.removesuffix(".hatspace"), step)
    for file in sorted((resources.files("hatspace.resources") / "examples").iterdir(), key=str)
    for step in range(len(open_lesson(file).steps))
]


@pytest.mark.parametrize(("file", "step"), EXAMPLES)
def test_each_example_is_credited_and_framed_and_is_one_undo_step(app, file, step):
    opening = app.scene
    app.show_example(file, step)
    credit = app.scene.data.table.source
    assert credit in app.messages["status"][-1]
    assert credit.startswith("Made-up") if file == "made-up" else "(1" in credit
    points = next(handle for handle in app.picture().handles if handle.name == "point")
    assert len(points.at) == len(app.rows)
    assert all(app.panels["data"].rect.contains(app.position_of(k)) for k in range(len(points.at)))
    app.run("edit.undo")
    assert app.scene == opening


def test_an_example_can_be_dragged(app):
    app.show_example("made-up", 1)
    before = app.fit.line[0]
    app.drag(app.position_of(6), app.position_of(6) - app.point(0, 150))
    assert app.fit.line[0] > before + 0.1


def test_a_shift_says_what_changed_until_the_points_change_again(app):
    app.editor.edit("", lambda scene: scene.with_model(guess=Line(1, 0), truth=Line(2, 1)))
    low = app.scene.panel("data").view.bottom
    app.controller.data.shift(app.scene.data.y_column, 1, 2.5)
    app.settle()
    assert app.caption == (
        "Changed: intercept 1.5 → 4.  Unchanged: slope, E, R², the residuals, the leverages."
    )
    assert app.scene.panel("data").view.bottom == low
    assert (app.scene.model.guess, app.scene.model.truth) == (Line(1, 2.5), Line(2, 3.5))
    app.controller.data.shift(app.scene.data.x_columns[0], 2, 0)
    app.settle()
    assert app.caption.startswith("Changed: slope 0.5 → 0.25.  Unchanged: intercept, E, R²")
    assert app.scene.model.guess == Line(0.5, 2.5)
    app.run("edit.undo")
    assert (app.caption, app.fit.line) == ("", pytest.approx((0.5, 4)))


def test_new_data_come_as_a_plain_fit_in_the_data_figure(open_app):
    app = open_app(showing(opening_scene().with_model(degree=5, ridge=2.0, fit_shown=0.0), ["residuals"]))
    assert app.controller.data.choose(choose_columns(read_text("week,height\n1,2\n2,5\n4,5\n5,9\n")))
    app.settle()
    assert (app.scene.model, next(iter(app.panels))) == (Model(), "data")
    assert app.messages["status"] == ["y: height; x: week; 4 points."]


def test_new_data_end_an_animation_and_a_maximised_figure_but_new_labels_change_nothing_else(app):
    table = read_text("town,week,height\nAda,1,2\nBo,2,5\nCy,4,5\n")
    app.run("view.maximise", "play.toggle")
    app.controller.data.choose(choose_columns(table, ["week"], "height"))
    app.settle()
    assert len(app.panels) == 2 and app.editor.playback.animation is None
    moved = app.drag_a_point()
    assert not app.controller.data.choose(choose_columns(table, ["week"], "height", "town"))
    assert (app.scene.data.label_column, app.scene.data.edits) == (0, moved.edits)
