"""The step's number on the slide: a setting of the lesson."""

from dataclasses import replace

import pytest

from hatspace.figures.slide_layout import lay_out
from hatspace.storage.lesson_files import open_lesson, save_lesson
from support.lessons import short_lesson
from support.metrics import measure


def printed(app):
    number = app.frame().slide.layout.number
    return number and number.text


def test_it_follows_the_step_and_is_one_undo_step(app):
    assert not app.is_enabled("lesson.step-numbers")
    app.open_lesson()
    assert printed(app) is None
    app.run("lesson.step-numbers", "step.last")
    assert printed(app) == "4" and app.lesson.unsaved
    app.run("step.move-earlier")
    assert printed(app) == "3"
    app.run("edit.undo", "edit.undo")
    assert printed(app) is None and not app.lesson.unsaved


def test_it_is_saved_with_the_lesson_and_goes_with_it(app, tmp_path):
    app.open_lesson()
    app.run("lesson.step-numbers")
    save_lesson(app.lesson.edited, tmp_path / "week.hatspace")
    app.open_lesson(replace(short_lesson(), title="Another"))
    assert printed(app) is None
    app.open_lesson(open_lesson(tmp_path / "week.hatspace"))
    assert printed(app) == "1" and not app.lesson.unsaved


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (960, 1080)])
@pytest.mark.parametrize("caption", ["", "Short.", "i " * 300, "m" * 36])
@pytest.mark.parametrize("number", [1, 888])
def test_it_keeps_off_the_panels_and_the_caption(size, caption, number):
    layout = lay_out(*size, 3, measure, "", caption, 1.3, number)
    label, scale = layout.number, layout.word_scale
    width, above, below = measure(label.text, label.size)
    assert (label.at[1] - above) * scale >= max(panel.bottom for panel in layout.panels)
    assert (label.at[1] + below) * scale <= size[1] and label.at[0] * scale < size[0]
    assert all(
        line.at[0] + measure(line.text, line.size)[0] / 2 < label.at[0] - width for line in layout.words
    )
