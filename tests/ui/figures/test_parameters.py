"""The parameter figure in a real window."""

import pytest

from hatspace.figures.parameters.settings import NAME
from hatspace.figures.scenes import showing
from hatspace.figures.shared.guessing import guess_error
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.scene import Line
from support.worked import (
    example,
    printed,
)


def test_dragging_the_guess_and_a_point_s_line_in_the_window(open_window):
    app = open_window(showing(example("A"), ["data", NAME]))
    app.key("G")

    def at(slope, intercept):
        axes = app.picture(NAME).navigator.axes
        return app.on_page(NAME, axes.point(slope, intercept))

    app.drag(app.place(0, "guess point", NAME), at(1.5, 3))
    guess = app.scene.model.guess
    assert guess == Line(pytest.approx(1.5, abs=0.02), pytest.approx(3, abs=0.08))
    assert guess_error(app.scene, guess) == printed(app.picture(NAME), "guess: E")

    app.drag(at(1.8, 0.2), at(1.8, 1.2))
    assert app.rows.y.tolist() == [pytest.approx(3, abs=0.08), 1, 4, 4, 7, 7]
    app.key("O", "Q")
    assert fit_of(app.scene).line[0] == printed(app.picture(NAME), "m")
    assert printed(app.picture(NAME), "C′") == 0
