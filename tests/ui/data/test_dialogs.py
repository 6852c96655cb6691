import numpy as np
import pytest

from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Line, Scene
from support.widgets import click, confirm, dialog, dialogs, forbid_dialogs, type_text


def shift(app, axis, factor, amount):
    app.command(f"Shift or scale {axis}…")
    dialog(app)
    type_text(amount)
    app.key("Shift+Tab")
    type_text(factor)
    confirm(app)


def test_the_typed_factor_and_amount_reach_their_axis(app):
    shift(app, "y", "1", "2,5")
    assert app.fit.line == pytest.approx((0.5, 4))
    shift(app, "x", "2", "0")
    assert app.fit.line == pytest.approx((0.25, 4)) and app.caption.startswith("Changed: slope")


def test_a_checked_entry_follows_the_data_even_when_it_is_refused(open_window):
    app = open_window(Scene(from_points([-1, 2, 3], [1, 2, 5])))
    app.command("Log of y")
    app.command("Log of x")
    assert app.action("Log of y").isChecked() and not app.action("Log of x").isChecked()
    assert "above 0" in app.window.banner.text()


def test_a_factor_of_zero_or_a_word_cannot_be_applied(app):
    app.command("Shift or scale x…")
    found = dialog(app)
    for text, said in (("0", "A factor of 0"), ("two", '"two" is not a number')):
        found.factor.setText(text)
        assert said in found.outcome.text()
        assert not found.ok_button.isEnabled()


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
    forbid_dialogs(app)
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
