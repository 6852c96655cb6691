"""The opening scene explains its symbols, until the lecturer moves on."""

import pytest

from hatspace.figures.shared.explanations import explained_opening_scene
from hatspace.lesson.scene import opening_scene
from support.driver import ControllerDriver

MEANINGS = "(sum of squared residuals)", "y (data)", "(fitted values)", "e (residuals)"


@pytest.fixture
def app():
    driver = ControllerDriver(explained_opening_scene())
    yield driver
    driver.close()


def shown(app):
    return [each for each in MEANINGS if each in app.text() + app.text("column-space")]


def test_it_says_what_the_grey_lines_and_the_symbols_are_also_after_a_drag(app):
    assert "Grey lines join each pair of points." in app.text()
    assert "E = 11 (sum of squared residuals)" in app.text()
    assert "h = Hy (fitted values)" in app.text("column-space")
    app.drag_a_point()
    assert shown(app) == list(MEANINGS)


@pytest.mark.parametrize("command", ["step.add", "data.swap", "layers.data.guess", "layers.data.explain"])
def test_it_goes_when_the_lecturer_moves_on(app, command):
    app.run(command)
    assert not shown(app)


def test_other_data_and_lessons_have_none_of_it(app):
    app.controller.data.generate_again()
    app.settle()
    assert not shown(app)
    app.run("edit.undo")
    assert shown(app)
    app.open_lesson()
    assert "(sum" not in app.text() and "explain" not in opening_scene().panel("data").options
