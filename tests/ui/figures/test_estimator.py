"""The estimator figure in a real window."""

import pytest
from PySide6.QtCore import QPoint

from hatspace.figures.estimator.settings import PENALTY, problem_of
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene

SCENE = showing(opening_scene(), ["estimator"])


def test_dragging_beta_and_the_penalty(open_window):
    app = open_window(SCENE, opengl=False)
    app.drag(app.place(0, "β", "estimator"), app.at(0.3, 0.5, "estimator"))
    assert problem_of(app.scene).beta == pytest.approx((0.3, 0.5), abs=0.01)
    start = app.place(0, "λ", "estimator") - QPoint(0, 40)
    app.drag(start, start + QPoint(60, 0))
    assert PENALTY.get(app.scene) > 6
    assert app.scene.panel("estimator").view == SCENE.panel("estimator").view
