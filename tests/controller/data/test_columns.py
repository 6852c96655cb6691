"""Groups, weights, levels and x₀ under the pointer, and in a saved lesson."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.api.from_arrays import data_from
from hatspace.controller.data.columns import EQUAL_WEIGHTS, offer
from hatspace.errors import InputError
from hatspace.lesson.edits import remove_points
from hatspace.lesson.extras import Extras
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.storage.trimming import trimmed
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text
from support.pictures import draw, text

TABLE = read_text(
    "kind,x,y,z,name\nlow,1,2,5,A\nlow,2,1,0,B\nlow,3,4,2,C\nhigh,5,14,7,D\nhigh,6,17,1,E\nhigh,8,16,3,F\n"
    "secret,9,30,4,G\n"
)


def scene_of(x="x", **roles):
    return remove_points(Scene(choose_columns(TABLE, [x], "y", **roles)), [6])


def test_a_new_point_joins_the_nearest_group_and_can_be_moved_to_the_next(open_app):
    app = open_app(scene_of(group="kind"))
    app.double_click(app.at(4, 3))
    data = app.scene.data
    assert data.level_name(0, data.value(7, 0)) == "low"
    app.run("layers.data.next_group")
    assert app.scene.data.level_name(0, app.scene.data.value(7, 0)) == "high"
    app.drag_a_point(0)
    rows = app.rows
    design = np.column_stack([np.ones(7), rows.x, rows.groups])
    assert app.fit.coefficients == pytest.approx(np.linalg.lstsq(design, rows.y)[0])


def test_a_weight_is_dragged_on_its_point_down_to_nothing_and_back(open_app):
    app = open_app(scene_of())
    app.run("layers.data.weighted")
    app.click(app.position_of(1))
    knob = app.position_of(0, "weight")
    app.drag(knob, knob + app.point(30, 0))
    weights = app.rows.weights
    assert weights[1] > 2 and (np.delete(weights, 1) == 1).all()
    assert app.fit.line == pytest.approx(np.polyfit(app.rows.x, app.rows.y, 1, w=weights**0.5))
    app.drag(app.position_of(0, "weight"), app.position_of(1))
    assert app.fit.n == 5 and "w = 0" in app.text()
    app.drag(app.position_of(0, "weight"), knob)
    assert app.rows.weights[1] == 1
    app.double_click(app.at(7, 3))
    assert app.rows.weights.tolist() == [1] * 7


def test_the_tip_of_weighted_y_moves_along_e_without_moving_the_fit(open_app):
    app = open_app(scene_of(weights="x"))
    before, tip = app.fit, app.position_of(0, "y", "column-space")
    app.drag(tip, tip + app.point(0, -30))
    assert app.fit.sse > 1.1 * before.sse and app.fit.line == pytest.approx(before.line)


def test_a_point_is_dragged_into_another_level(open_app):
    app = open_app(scene_of("kind"))
    app.drag(app.position_of(0), app.at(0, 12))
    assert app.rows.x.tolist() == [0, 1, 1, 0, 0, 0]
    assert app.fit.fitted[1] == pytest.approx(2.5) and app.rows.y[0] == pytest.approx(12, abs=0.1)


@pytest.mark.parametrize(
    "x",
    [np.arange(6.0), np.datetime64("2024-03-01") + np.arange(6), {"a": range(6), "b": [3, 0, 4, 1, 5, 2]}],
)
def test_x0_follows_the_pointer_and_is_undone(open_app, x):
    app = open_app(Scene(data_from(x, [2, 1, 4, 4, 7, 7])))
    app.run("layers.data.intervals")
    start = app.position_of(0, "x₀")
    app.drag(start, start - app.point(40, 0))
    assert app.position_of(0, "x₀") == pytest.approx(start - app.point(40, 0), abs=1.5)
    app.run("edit.undo")
    assert app.position_of(0, "x₀") == pytest.approx(start)


def test_a_point_is_dragged_on_the_original_axes(open_app):
    app = open_app(replace(scene_of(), shown=("data",)))
    app.run("data.log-y")
    app.drag_a_point(0)  # The caption on the log then goes, and leaves the plots where they stay.
    start = app.on_page("data", app.picture().handles[-1].at[2])
    app.drag(start, start + app.point(0, -60))
    assert app.on_page("data", app.picture().handles[-1].at[2]) == pytest.approx(
        start + app.point(0, -60), abs=1.5
    )
    assert app.rows.y[2] > np.log(4) and app.rows.x[2] == 3


def test_predictors_go_in_and_out_and_a_log_stands_in_for_its_source(open_app):
    app = open_app(scene_of())
    changes = app.controller.data
    assert offer(app.scene.data).predictors == [0, 1, 3]
    changes.set_log(1, True)
    changes.set_predictor(3, True)
    changes.set_predictor(0, True)
    assert app.fit.terms == ("intercept", "kind[low]", "ln(x)", "z")
    assert offer(app.scene.data).predictors == [0, 5, 3]
    for column in (0, 5):
        changes.set_predictor(column, False)
    changes.set_weights(EQUAL_WEIGHTS)
    changes.set_group(0)
    app.settle()
    assert app.fit.terms == ("intercept", "z", "kind[low]") and "Parallel lines" in app.text()


def test_a_saved_lesson_keeps_the_model_and_no_unused_level(open_app):
    app = open_app(scene_of(group="kind").with_model(lines="separate"))
    app.run("layers.data.weighted")
    app.double_click(app.at(4, 3))
    app.set(app.setting("Weight of the selected point"), 3.0)
    saved = dumps(trimmed(Lesson((Step(app.scene),)), Extras()))
    assert "secret" not in saved
    assert text(draw(loads(saved).steps[0].scene, "data")) == text(draw(app.scene, "data"))
    with pytest.raises(InputError, match="must count its levels"):
        loads(saved.replace('["high", "low", ""]', '["high"]'))


def test_simpsons_slope_turns_round(app):
    app.show_example("made-up", 3)
    assert app.fit.line[0] < 0
    app.run("layers.data.lines")
    assert app.fit.coefficients[1] > 0 and "one line" in app.text()
