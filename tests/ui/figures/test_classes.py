"""The classification figure in a real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from hatspace.figures.classes.sample import sample_of, shows_own_data
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text
from support.window import RIGHT

STAND_IN = showing(opening_scene(), ["classes"]).with_options("classes", bayes=True)
CLOUD = np.random.default_rng(0).normal(size=(400, 2))
SIDES = CLOUD[:, 0] + np.random.default_rng(1).normal(size=400) > 0


def test_the_stand_in_is_edited_without_touching_the_data(open_window):
    app = open_window(STAND_IN, opengl=False)
    start = app.place(0, "simulated point", "classes")
    app.drag(start, start + QPoint(30, -20))
    assert (app.place(0, "simulated point", "classes") - start - QPoint(30, -20)).manhattanLength() <= 2
    app.click(app.place(0, "simulated point", "classes"), RIGHT)
    assert "N = 199" in app.text("classes")
    app.double_click(app.at(3, -2.2, "classes"))
    assert sample_of(app.scene).rows.predictors[-1] == pytest.approx((3, -2.2), abs=0.03)
    before = app.text("classes")
    app.key("D")
    assert app.text("classes") != before
    assert app.scene.data is STAND_IN.data


def test_a_mixture_becomes_the_data_until_undone(open_window):
    app = open_window(STAND_IN, opengl=False)
    app.command("Replace the data by a mixture")
    start, (x, y) = app.place(7, figure="classes"), app.rows.predictors[7]
    app.drag(start, start + QPoint(30, 30))
    assert app.rows.predictors[7, 0] > x
    assert app.rows.predictors[7, 1] < y
    assert (app.scene.selection, app.rows.y[7]) == ((7,), 1)
    x = app.rows.predictors[7, 0]
    app.key("Left")
    assert app.rows.predictors[7, 0] < x
    app.command("Swap class")
    assert app.rows.y[7] == 0
    app.key("Delete", "Y")
    assert len(app.rows) == 199
    assert "15-NN" not in app.text("classes")
    app.key(*["Ctrl+Z"] * 6)
    assert app.scene.data is STAND_IN.data


def test_a_text_column_gives_the_classes(open_window):
    rows = [
        f"{x:.3f},{y:.3f},{'*wild*' if side else 'farmed'}"
        for (x, y), side in zip(CLOUD[:30], SIDES, strict=False)
    ]
    data = choose_columns(read_text("\n".join(["length,mass,origin", *rows])))
    app = open_window(showing(Scene(data), ["classes"]), opengl=False)
    assert "Simulated" in app.text("classes")
    app.command("Classes from the table")
    assert shows_own_data(app.scene)
    assert np.array_equal(app.rows.y, ~SIDES[:30])
    assert {"*wild*", "farmed", "length", "mass"} <= set(app.text("classes").split("\n"))
