import numpy as np
import pytest

from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Line, Scene
from support.data_window import click, confirm, dialog, dialogs, present, type_text
from support.reference import SET_A


def shift(app, axis, factor, amount):
    app.command(f"Shift or scale {axis}…")
    dialog(app)
    type_text(amount)
    app.key("Shift+Tab")
    type_text(factor)
    confirm(app)


def test_a_shift_says_what_changed_until_the_points_change_again(app):
    app.editor.edit("", lambda scene: scene.with_model(guess=Line(1, 0), truth=Line(2, 1)))
    low = app.scene.panel("data").view.bottom
    shift(app, "y", "1", "2,5")
    assert app.controller.captions.words[1] == (
        "Changed: intercept 1.5 → 4.  Unchanged: slope, E, R², the residuals, the leverages."
    )
    assert app.scene.panel("data").view.bottom == low
    assert (app.scene.model.guess, app.scene.model.truth) == (Line(1, 2.5), Line(2, 3.5))
    shift(app, "x", "2", "0")
    assert app.controller.captions.words[1].startswith(
        "Changed: slope 0.5 → 0.25.  Unchanged: intercept, E, R²"
    )
    assert app.scene.model.guess == Line(0.5, 2.5)
    app.key("Ctrl+Z")
    assert (app.controller.captions.words[1], app.fit.line) == ("", pytest.approx((0.5, 4)))


def test_a_factor_of_zero_or_a_word_cannot_be_applied(app):
    app.command("Shift or scale x…")
    found = dialog(app)
    for text, said in (("0", "A factor of 0"), ("two", '"two" is not a number')):
        found.factor.setText(text)
        assert said in found.outcome.text()
        assert not found.ok_button.isEnabled()


def test_swapping_keeps_r_squared_and_a_hidden_fit_stays_secret(app):
    x, y = app.rows.x, app.rows.y
    app.key("Ctrl+Shift+X")
    assert app.fit.line == pytest.approx(np.polyfit(y, x, 1))
    assert app.controller.captions.words[1].endswith("Unchanged: R².")
    assert (app.scene.data.x_names, app.scene.data.y_name) == (("x",), "y")
    app.key("F", "Ctrl+Shift+X")
    assert app.controller.captions.words[1] == ""


def test_log_and_standardise_go_there_and_back(open_window):
    app = open_window(Scene(from_points(*SET_A)))
    app.command("Log of y")
    assert app.fit.line == pytest.approx(np.polyfit(SET_A[0], np.log(SET_A[1]), 1))
    assert app.action("Log of y").isChecked()
    for title in ("Log of y", "Standardise x", "Standardise y"):
        app.command(title)
    assert app.fit.line == pytest.approx((np.corrcoef(*SET_A)[0, 1], 0))
    before = app.scene
    app.command("Log of x")
    assert "above 0" in app.window.banner.text()
    assert (app.scene, app.action("Log of x").isChecked()) == (before, False)
    app.command("Standardise x")
    assert app.rows.x.tolist() == SET_A[0]


def test_points_are_excluded_included_and_all_removed(app):
    app.click(app.place(3))
    app.key("Ctrl+I")
    assert (len(app.rows), app.scene.data.excluded) == (6, {3})
    app.command("Include all points")
    assert len(app.rows) == 7
    app.command("Remove all points")
    app.double_click(app.at(1, 1))
    assert len(app.rows) == 1
    app.key("Ctrl+Z", "Ctrl+Z")
    assert app.fit.line == pytest.approx((0.5, 1.5))


def test_the_generator_sets_the_points_and_the_truth(app):
    app.key("Ctrl+Shift+N")
    dialog(app)
    for text in ("12", "-2", "3,5", "0"):
        type_text(text)
        app.key("Tab")
    confirm(app)
    assert (len(app.rows), app.fit.line) == (12, pytest.approx((-2, 3.5)))
    assert (app.scene.model.truth, app.scene.model.truth_noise) == (Line(-2, 3.5), 0)
    first = app.rows.x
    present(app)
    app.key("Ctrl+Shift+N")
    assert not dialogs(app)
    assert len(app.rows) == 12 and not np.array_equal(app.rows.x, first)


def test_the_generator_makes_two_correlated_predictors(app):
    app.key("Ctrl+Shift+N")
    found = dialog(app)
    click(found.two, found.two.rect().topLeft() + found.two.rect().bottomLeft() / 2)
    found.correlation.setText("1.5")
    assert not found.ok_button.isEnabled()
    found.correlation.setText("−0.95")
    confirm(app)
    assert np.corrcoef(app.rows.predictors.T)[0, 1] == pytest.approx(-0.95)
