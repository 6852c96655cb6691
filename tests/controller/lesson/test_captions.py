"""The words on show: the step's, none beside an example, or a remark on a change of units."""

import pytest

from hatspace.controller.lesson import editing
from hatspace.drawing.text.markup import unstyled
from support.lessons import AWKWARD


def drawn_words(app):
    return " ".join(unstyled(label.text) for label in app.frame().slide.layout.words)


def test_the_step_s_words_are_drawn_and_follow_typing(app):
    assert drawn_words(app) == ""
    app.open_lesson()
    app.run("step.last")
    assert drawn_words(app) == "Four"
    editing.reword(app.lesson, "caption", "Look.")
    app.tick()
    assert drawn_words(app) == "Four Look."


def test_a_step_s_words_stand_aside_while_an_example_is_presented(app):
    step = app.open_lesson().state.step
    app.run("present.start")
    app.show_example("made-up", 2)
    assert (app.title, app.caption) == ("", "")
    app.run("step.last")
    assert app.title == "Four"
    app.run("step.first")
    assert (app.title, app.caption) == ("", "")
    app.run("edit.undo")
    assert (app.title, app.caption) == (step.title, step.caption)


def test_outside_a_presentation_an_example_becomes_the_step_s_picture(app):
    lesson = app.open_lesson()
    app.show_example("made-up", 2)
    step = lesson.edited.steps[0]
    assert step.scene.data.table.source.startswith("Made-up") and app.title == step.title != ""


@pytest.mark.parametrize("ending", ["points.add", "edit.undo", "step.last"])
def test_a_remark_replaces_the_caption_until_the_data_or_the_step_change(app, ending):
    app.open_lesson()
    app.run("data.swap", "select.next", "view.zoom-in")
    assert app.title == AWKWARD and "other variable" in app.caption and "other variable" in drawn_words(app)
    assert app.controller.captions.slide().caption == app.controller.captions.words[1]
    app.run(ending)
    assert app.caption == app.lesson.state.step.caption and "other variable" not in drawn_words(app)


def test_a_remark_goes_with_the_model_but_stays_for_a_layer(app):
    app.run("data.swap", "layers.data.squares")
    assert app.caption
    app.set(app.setting("Degree"), 2)
    assert not app.caption


def test_a_remark_stays_during_a_drag_so_that_the_panels_do_not_move(app):
    app.run("data.swap")
    remark, rect, start = app.caption, app.panels["data"].rect, app.position_of(3)
    app.press(start)
    app.move(start + app.point(0, 30))
    assert remark and (app.caption, app.panels["data"].rect) == (remark, rect)
    app.release(start + app.point(0, 30))
    assert app.caption == "" and app.panels["data"].rect.height > rect.height


def test_a_remark_does_not_follow_its_points_into_the_next_step(app):
    app.open_lesson()
    app.run("data.swap")
    swapped = app.scene.data
    app.lesson.go_to_index(1)
    app.settle()
    assert (app.scene.data, app.title, app.caption) == (swapped, "Two", "")
