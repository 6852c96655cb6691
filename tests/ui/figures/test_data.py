"""The layers under real keys and a real mouse."""

import pytest
from PySide6.QtCore import QPoint

from hatspace.drawing.text.numbers import number
from support.courses import classic
from support.pictures import near
from support.worked import ols


def test_each_layer_has_its_key_and_follows_a_drag(app):
    app.key("V", "I", "U", "T")
    start, rect = app.place(0), app.picture().navigator.rect
    app.click(start)
    app.drag(start, start + QPoint(20, -60))
    assert app.picture().navigator.rect == rect
    leverage = ols(app.scene).get_influence().hat_matrix_diag[0]
    assert all(part in app.text() for part in (number(leverage), "Without this point", "confidence", "Truth"))
    assert "resampled" in app.text("column-space")
    app.key("D", "E")
    axes = app.picture().navigator
    assert app.scene.experiment.seed == 1 and axes.x_scale == pytest.approx(-axes.y_scale)


def test_two_predictors_are_dragged_in_y_and_orbited(open_window):
    app = open_window(classic("duncan", ["income", "education"], "prestige"))
    before, start = app.rows, app.place(5)
    app.drag(start, start + QPoint(15, 50))
    assert app.rows.y[5] < before.y[5] and (app.rows.predictors == before.predictors).all()
    assert number(ols(app.scene).params[1]) in app.text()
    assert near(app.pixels("data"), "#009E73").sum() > 500 and near(app.pixels("data"), "#0072B2").sum() > 500
    corner, azimuth = (
        app.rect("data").bottomLeft() + QPoint(30, -20),
        app.scene.panel("data").view.azimuth,
    )
    app.drag(corner, corner + QPoint(80, 0))
    assert app.scene.panel("data").view.azimuth < azimuth
