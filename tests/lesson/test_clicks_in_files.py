"""Clicks as a lesson file holds them."""

import json
from dataclasses import replace

import pytest

from hatspace.errors import InputError
from hatspace.figures.lesson_slides import slides_of
from hatspace.lesson.annotations import InkStroke
from hatspace.lesson.extras import Extras
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson
from hatspace.storage.trimming import trimmed

TABLE = {
    "columns": [
        {"name": "x", "values": [0, 1, 2, 9]},
        {"name": "y", "values": [6, 0, 0, 5]},
        {"name": "z", "values": [1, 2, 4, 3]},
        {"name": "salary", "values": [7771, 7772, 7773, 7774]},
    ]
}
OPENING = {
    "data": {"table": 0, "removed": [3]},
    "model": {"fit_shown": 0, "degree": 2},
    "panels": [{"figure": "data", "options": {"pairs": False, "mean": False}}],
    "shown": ["data"],
}


def text_with(*clicks, version=2, **keys):
    step = {"caption": "Guess.", "scene": OPENING, **keys} | ({"clicks": clicks} if clicks else {})
    return json.dumps({"hatspace": version, "steps": [step], "tables": [TABLE]})


def test_a_click_changes_only_what_it_names():
    clicks = [
        {"scene": {"model": {"fit_shown": 1}}, "caption": "So."},
        {"scene": {"panels": [{"figure": "data", "options": {"pairs": None, "squares": True}}]}},
        {"caption": ""},
    ]
    lesson = loads(text_with(*clicks))
    (step,) = lesson.steps
    assert [(scene.model.fit_shown, scene.model.degree) for scene in step.scenes] == [(0, 2), *[(1, 2)] * 3]
    assert step.scenes[2].panel("data").options == {"mean": False, "squares": True}
    assert step.captions == ("Guess.", "So.", "So.", "")
    assert json.loads(dumps(lesson))["steps"][0]["clicks"] == clicks


def test_the_animation_of_version_1_becomes_a_click_whose_end_is_exported():
    lesson = loads(text_with(version=1, animation="projection").replace('["data"]', '["column-space"]'))
    assert json.loads(dumps(lesson))["steps"][0]["clicks"] == [{"animation": "projection"}]
    assert [(each.animation, each.progress) for each in slides_of(lesson)] == [("projection", 1.0)]
    assert [each.progress for each in slides_of(lesson, clicks=True)] == [None, 1.0]


def test_saving_keeps_the_rows_and_columns_that_only_a_click_shows():
    lesson = loads(text_with({"scene": {"data": {"table": 0, "y_column": 2}}}))
    text = dumps(trimmed(lesson, Extras()))
    slides = slides_of(loads(text), clicks=True)
    assert [each.scene.data.points().y.tolist() for each in slides] == [[6, 0, 0], [1, 2, 4, 3]]
    assert "777" not in text


@pytest.mark.parametrize(
    ("click", "message"),
    [
        ({"scene": {"model": {"degree": -1}}}, "step 1, click 2: the degree"),
        ({"scene": {"data": {"table": 4}}}, "step 1: there is no table 4"),
        ({"scene": {"shown": []}}, "step 1, click 2: the number of figures"),
        ({"scene": {"model": None}}, r"step 1: clicks\[1\].scene.model"),
        ({"scene": {"panels": [{"figure": "data", "options": {"pears": 1}}]}}, "click 2: .* option 'pears'"),
        ({"animation": "dance"}, "no animation called 'dance'"),
        ({"title": "x"}, "there is no such field"),
    ],
)
def test_a_bad_click_is_refused_with_its_place(tmp_path, click, message):
    (tmp_path / "a.hatspace").write_text(text_with({}, click))
    with pytest.raises(InputError, match=message):
        open_lesson(tmp_path / "a.hatspace")


def test_too_many_clicks_are_refused():
    with pytest.raises(InputError, match="at most 500"):
        loads(text_with(*[{}] * 501))


def test_ink_that_grows_with_each_click_is_held_once():
    strokes = tuple(InkStroke(((0.125 + k, 0.5),)) for k in range(5))
    inks = strokes[:2], strokes[:3], strokes, (*strokes[:3], strokes[4]), strokes[:1], ()
    first, *later = (replace(opening_scene(), ink=ink) for ink in inks)
    text = dumps(Lesson((Step(first, clicks=tuple(map(Click, later))),)))
    assert tuple(scene.ink for scene in loads(text).steps[0].scenes) == inks
    assert text.count("1.125") == 1
