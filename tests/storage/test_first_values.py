from dataclasses import replace

import numpy as np

from hatspace.figures.lesson_slides import slides_of
from hatspace.lesson.data import from_points
from hatspace.lesson.derivation import LOG
from hatspace.lesson.edits import move_point
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.rescaling import take_back, take_log
from hatspace.lesson.scene import Scene
from hatspace.storage.first_values import without_first_values
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from support.lessons import sample_lesson

SCENE = Scene(from_points([1, 2, 3], [5, 777, 6]))


def cells(lesson):
    return {value for data in lesson.all_data() for column in data.table.columns for value in column.values}


def points(lesson):
    rows = (slide.scene.data.points() for slide in slides_of(lesson, clicks=True))
    return [(each.predictors.tolist(), each.y.tolist()) for each in rows]


def test_a_first_value_goes_unless_some_step_or_click_shows_it():
    moved, further = move_point(SCENE, 1, 2, 8), move_point(SCENE, 1, 2, 9)
    assert cells(without_first_values(Lesson((Step(moved), Step(further))))) == {1, 2, 3, 5, 8, 6}
    assert 777 in cells(without_first_values(Lesson((Step(moved), Step(SCENE)))))
    assert 777 in cells(without_first_values(Lesson((Step(moved, clicks=(Click(SCENE),)),))))


def test_the_source_of_a_log_gives_no_first_value_away_and_can_still_be_taken_back():
    logged = move_point(replace(SCENE, data=take_log(SCENE.data, 1)), 1, 2, np.log(8))
    lesson = without_first_values(Lesson((Step(logged),)))
    data = lesson.steps[0].scene.data
    assert cells(lesson).isdisjoint({777, np.log(777)})
    assert np.allclose(take_back(data, data.y_column, LOG).points().y, [5, 8, 6])


def test_every_click_keeps_its_points():
    for lesson in (sample_lesson(), *map(open_lesson, built_in_lessons().values())):
        assert points(without_first_values(lesson)) == points(lesson)
