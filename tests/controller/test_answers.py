"""Holding answers back and revealing them, by commands and by the clicker."""

from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import BLANKS, unstyled
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.shared.answers import COEFFICIENTS, COST
from hatspace.storage.lesson_files import open_lesson, save_lesson
from support.pictures import marks

ALL = "layers.data.answers"


def equation(app):
    return next(label for label in marks(app.picture(), Label) if unstyled(label.text).startswith("ŷ ="))


def test_one_command_holds_all_back_and_shows_all_again(app):
    before = app.text(), app.text("column-space")
    app.run(ALL)
    assert "ŷ = ?x + ?" in app.text() and "length ?" in app.text("column-space")
    app.run("layers.data.cost")
    assert "E = 11" in app.text() and "11" in app.text("column-space") and not app.is_checked(ALL)
    app.run(ALL)
    assert (app.text(), app.text("column-space")) == before and app.is_checked(ALL)
    app.run("edit.undo")
    assert "ŷ = ?x + ?" in app.text()


def test_only_the_answers_on_show_are_held_back(app):
    app.run(ALL, "layers.data.guess")
    assert "E = ?  (guess)" not in app.text() and "(guess)" in app.text()


def test_an_answer_fades_in_with_the_digits_that_it_will_keep(app):
    app.set(COEFFICIENTS, False)
    app.controller.set(COEFFICIENTS, True)
    app.tick()
    app.tick(0.25)
    fading = equation(app).text
    assert any(sign in fading for sign in BLANKS[1:])
    assert "".join(letter for letter in fading if letter.isprintable()) == "ŷ = 0.5x + 1.5"


def test_clicks_reveal_answers_for_the_points_as_the_class_left_them(app, tmp_path):
    app.run(ALL, "step.add", "layers.data.coefficients", "click.add", "layers.data.cost", "click.add")
    save_lesson(app.lesson.edited, tmp_path / "asks.hatspace")
    lesson = open_lesson(tmp_path / "asks.hatspace")
    pages = [(COEFFICIENTS.get(each.scene), COST.get(each.scene)) for each in slides_of(lesson, clicks=True)]
    assert pages == [(False, False), (True, False), (True, True)]

    app.open_lesson(lesson)
    app.run("present.start")
    app.drag_a_point()
    assert "ŷ = ?x + ?" in app.text()
    app.run("clicker.next", "clicker.next")
    assert f"E = {app.fit.sse:.4g}" in app.text() and app.fit.sse != 11 and "R2 = ?" in app.text()
    app.run("clicker.back")
    assert "E = ?" in app.text() and "ŷ = ?" not in app.text()
