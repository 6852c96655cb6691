import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hatspace.figures.classes.classifiers import standard_units
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.scenes import showing
from hatspace.lesson import rescaling
from hatspace.lesson.annotations import Callout, InkStroke
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG
from hatspace.lesson.edits import add_point, move_point, remove_points, toggle_excluded
from hatspace.lesson.extras import Extras
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.rescaling import shift_and_scale
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Problem, Table
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from hatspace.storage.trimming import extras_in, trimmed
from support.lessons import text_scene

ROWS = 8


def table():
    """Each cell can be found in a file's text: the number in row r of column c is 7c0r.25."""
    numbers = [Column(f"c{k}", 7000.25 + 100 * k + np.arange(ROWS)) for k in range(4)]
    numbers[3].values[2] = np.nan
    names = Column("name", np.full(ROWS, np.nan), [f"name{row}" for row in range(ROWS)])
    return Table((*numbers, names), "a.csv", np.arange(ROWS) + 2)


def random_lesson(seed):
    chance, scene, steps = random.Random(seed), Scene(Data(table())), []
    for _ in range(chance.randint(1, 4)):
        for _ in range(chance.randint(0, 6)):
            ids = scene.data.points().ids.tolist()
            rows, (x, y) = chance.sample(ids, min(2, len(ids))), chance.sample(range(4), 2)
            scene = chance.choice(
                [
                    remove_points(scene, rows),
                    toggle_excluded(scene, rows),
                    add_point(scene, [chance.random()], chance.random()),
                    move_point(scene, rows[0], chance.random(), chance.random()) if rows else scene,
                    replace(scene, selection=tuple(rows)),
                    replace(scene, selection=()).with_data(x_columns=(x,), y_column=y),
                    scene.with_data(label_column=chance.choice([None, 4])),
                ]
            )
        scene = replace(scene, shown=chance.choice([("data",), ("data",), ("trials",)]))
        steps.append(Step(scene, keep_points=chance.random() < 0.3))
    chance.shuffle(steps)
    return Lesson(tuple(steps))


def shown(scene):
    """Each point with its label, its number in the file and whether it is selected."""
    data = scene.data
    return [
        [
            (
                *x,
                y,
                data.label(row),
                row < data.table.rows and data.table.file_row(row),
                row in scene.selection,
            )
            for row, x, y in zip(rows.ids.tolist(), rows.predictors.tolist(), rows.y.tolist(), strict=True)
        ]
        for rows in (data.points(), data.excluded_points())
    ] + [data.x_names, data.y_name]


@pytest.mark.parametrize("seed", range(150))
def test_the_points_stay_and_every_other_cell_goes(seed):
    lesson = random_lesson(seed)
    text = dumps(trimmed(lesson, Extras()))
    again = loads(text)
    drawn, drawn_again = ([each for each in one.scenes() if "data" in each.shown] for one in (lesson, again))
    assert list(map(shown, drawn_again)) == list(map(shown, drawn))
    used = {
        (row, column)
        for data in (scene.data for scene in drawn)
        for row in (*data.points().ids, *data.excluded_points().ids)
        for column in (*data.x_columns, data.y_column, data.label_column)
    }
    for row in range(ROWS):
        for column in range(5):
            cell = f"name{row}" if column == 4 else f"7{column}0{row}.25"
            assert (cell in text) == ((row, column) in used)
    assert extras_in(again) == Extras() and dumps(trimmed(again, Extras())) == text


@pytest.mark.parametrize("seed", range(150))
def test_a_file_that_was_saved_whole_is_saved_whole_again(seed):
    text = dumps(random_lesson(seed))
    lesson = loads(text)
    assert dumps(trimmed(lesson, extras_in(lesson))) == text


@pytest.mark.parametrize(
    "file",
    [*built_in_lessons().values(), *sorted(Path(__file__).with_name("version-1").glob("*.hatspace"))],
    ids=str,
)
def test_released_lessons_lose_nothing(file):
    lesson = open_lesson(file)
    assert dumps(trimmed(lesson, extras_in(lesson))) == dumps(lesson)


def only_data(data):
    return loads(dumps(trimmed(Lesson((Step(Scene(data)),)), Extras()))).steps[0].scene.data


def test_a_log_can_be_taken_back_but_a_disguised_column_is_gone():
    data = only_data(shift_and_scale(rescaling.take_log(Data(table()), 1), 0, 2, 5))
    assert [column.name for column in data.table.columns] == ["c1", "ln(c1)", "2·c0 + 5"]
    assert rescaling.take_back(data, data.y_column, LOG).points().y[0] == 7100.25


def test_a_doubt_does_not_quote_a_row_that_is_left_out():
    doubted = Column("id", np.arange(ROWS, dtype=float), problem=Problem('row 2 has "withdrawn"'))
    data = Data(Table((*table().columns, doubted)), label_column=5, removed=frozenset({0}))
    label = only_data(data).table.columns[2]
    assert not label.numeric and "withdrawn" not in label.problem.text


def test_standard_units_do_not_depend_on_what_is_left_out():
    data = Data(table(), (0, 1), 3, edits=((1, 0, 5.0),), removed=frozenset({0, 7}))
    assert (
        standard_units(only_data(data))
        == standard_units(data)
        == pytest.approx([np.std([1, 3, 4, 5, 6])] * 2)
    )


def test_a_hidden_figure_gives_away_no_words_ink_or_callouts():
    hidden = replace(
        text_scene("Private"),
        shown=("data",),
        ink=(InkStroke(((0.125, 0.5),), "residuals"), kept := InkStroke(((0.5, 0.5),))),
        callouts=(Callout("Private", "residuals"),),
    )
    shown = replace(hidden, shown=("text",)).with_options("text", markdown="Public")
    text = dumps(trimmed(Lesson((Step(hidden, clicks=(Click(shown),)),)), Extras()))
    assert "Private" not in text and "Public" in text and loads(text).steps[0].scene.ink == (kept,)


def test_points_that_pass_through_words_and_a_click_reach_the_step_that_shows_them():
    words = replace(text_scene("Words"), data=Data(table()))
    swapped = words.with_data(x_columns=(1,), y_column=0)
    steps = (
        Step(words),
        Step(words, clicks=(Click(swapped),), keep_points=True),
        Step(Scene(swapped.data), keep_points=True),
    )
    reopened = loads(dumps(trimmed(Lesson(steps), Extras())))
    assert reopened.scenes()[-1].data.points().y.tolist() == swapped.data.points().y.tolist()


def test_a_step_that_keeps_far_points_reopens_with_them_in_view():
    scene = showing(Scene(Data(table())), ["data"])
    far = Table(tuple(replace(column, values=column.values + 2000) for column in table().columns))
    lesson = Lesson((Step(Scene(replace(scene.data, table=far))), Step(scene, keep_points=True)))
    shown, reopened = (slides_of(x)[1].scene for x in (lesson, loads(dumps(trimmed(lesson, Extras())))))
    assert reopened.panel("data").view == shown.panel("data").view and shown.panel("data").view.top > 9000
