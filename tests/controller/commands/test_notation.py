"""The notation as a lesson's own, and as a preference."""

import json
from dataclasses import replace

import pytest

from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.text.markup import unstyled
from hatspace.errors import InputError
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene

LESSON = Lesson((Step(opening_scene(), "Why is [[cost]] least?", "$[[slope]]$ is the slope."),))


def words(app):
    return [unstyled(label.text) for label in app.frame().slide.layout.words]


def test_a_preference_changes_the_figures_and_the_words_but_not_the_lesson(app):
    app.open_lesson(LESSON)
    assert words(app) == ["Why is E least?", "m is the slope."] and "ŷ = 0.5x + 1.5\nE = 11" in app.text()
    app.run("view.notation.statistics")
    assert words(app) == ["Why is SSE least?", "b_1 is the slope."]
    assert "ŷ = 1.5 + 0.5x\nSSE = 11" in app.text()
    assert not app.lesson.unsaved and not app.history.done


def test_a_lessons_own_notation_is_one_undo_step_and_comes_before_the_preference(app):
    assert not app.is_enabled("lesson.notation.learning")
    app.open_lesson(LESSON)
    app.run("lesson.notation.learning", "lesson.notation.learning", "view.notation.statistics")
    assert "RSS = 11" in app.text() and app.lesson.unsaved
    assert "notation of its own" in app.messages["notice"][-1]
    app.run("edit.undo")
    assert "SSE = 11" in app.text() and not app.lesson.unsaved
    app.run("edit.redo", "lesson.notation.preferred")
    assert "SSE = 11" in app.text() and not app.lesson.unsaved


@pytest.mark.parametrize("name", NOTATIONS)
def test_it_is_saved_with_the_lesson_and_goes_with_it(app, name):
    app.open_lesson(LESSON)
    app.run("view.notation.statistics", f"lesson.notation.{name}")
    saved = dumps(app.lesson.edited)
    app.open_lesson(replace(LESSON, title="Another"))
    assert app.controller.display.notation.name == "statistics"
    app.open_lesson(loads(saved))
    assert app.controller.display.notation.name == name and not app.lesson.unsaved


def test_a_file_with_an_unknown_notation_is_refused():
    with pytest.raises(InputError, match="notation"):
        loads(json.dumps(json.loads(dumps(LESSON)) | {"notation": "physics"}))


@pytest.mark.parametrize(
    "typed",
    [
        "R writes x[[slope]] and y[[1]]",
        r"\[[cost]] and \\[[count]]",
        "$a[[line]]$ [[[slope]]] [[new]]",
        "[[a]]" * 1000,
    ],
    ids=["R", "backslashes", "brackets", "longest"],
)
def test_the_words_of_a_version_1_file_show_as_they_were_typed(typed):
    record = json.loads(dumps(Lesson((Step(opening_scene(), typed, typed, typed),)))) | {"hatspace": 1}
    (step,) = loads(dumps(loads(json.dumps(record)))).steps
    for notation in NOTATIONS.values():
        assert [notation.words(each) for each in (step.title, step.caption, step.notes)] == [typed] * 3
