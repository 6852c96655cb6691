"""The Data menu."""

import numpy as np
import pytest

from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Scene
from support.reference import SET_A


def test_swapping_keeps_r_squared_and_a_hidden_fit_stays_secret(app):
    x, y = app.rows.x, app.rows.y
    app.run("data.swap")
    assert app.fit.line == pytest.approx(np.polyfit(y, x, 1))
    assert app.caption.endswith("Unchanged: R².")
    assert (app.scene.data.x_names, app.scene.data.y_name) == (("x",), "y")
    app.run("layers.data.fit_shown", "data.swap")
    assert app.caption == ""


def test_log_and_standardise_go_there_and_back(open_app):
    app = open_app(Scene(from_points(*SET_A)))
    app.run("data.log-y")
    assert app.fit.line == pytest.approx(np.polyfit(SET_A[0], np.log(SET_A[1]), 1))
    assert app.is_checked("data.log-y")
    for command_id in ("data.log-y", "data.standardise-x", "data.standardise-y"):
        app.run(command_id)
    assert app.fit.line == pytest.approx((np.corrcoef(*SET_A)[0, 1], 0))
    before = app.scene
    app.run("data.log-x")
    assert "above 0" in app.messages["warning"][-1]
    assert (app.scene, app.is_checked("data.log-x")) == (before, False)
    app.run("data.standardise-x")
    assert app.rows.x.tolist() == SET_A[0]


def test_points_are_excluded_included_and_all_removed(app):
    app.click(app.position_of(3))
    app.run("data.exclude")
    assert (len(app.rows), app.scene.data.excluded) == (6, {3})
    app.run("data.include-all")
    assert len(app.rows) == 7
    app.run("data.remove-all")
    app.double_click(app.at(1, 1))
    assert len(app.rows) == 1
    app.run("edit.undo", "edit.undo")
    assert app.fit.line == pytest.approx((0.5, 1.5))


def test_generating_again_takes_the_next_seed(app):
    app.run("data.generate-again")
    first = app.rows
    app.run("data.generate-again")
    assert len(app.rows) == len(first) and not np.array_equal(app.rows.y, first.y)
    app.run("edit.undo")
    assert np.array_equal(app.rows.y, first.y)
