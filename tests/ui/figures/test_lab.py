"""The bias-variance lab in a real window."""

from PySide6.QtCore import QPoint

from hatspace.figures.scenes import showing
from support.experiments import lab_scene
from support.pictures import LAB_FIGURES


def test_the_mouse_moves_x0_the_knots_and_the_complexity(open_window):
    app = open_window(showing(lab_scene("trials", truth="knots", trials=50), LAB_FIGURES), opengl=False)
    before = app.scene.experiment
    grip = app.place(0, "test point", "decomposition")
    app.drag(grip, grip + QPoint(40, -5))
    assert app.scene.experiment.x0 > before.x0
    assert f"x0 = {app.scene.experiment.x0:.2f}" in app.text("decomposition")

    knot = app.place(3, "knot", "trials")
    app.drag(knot, knot - QPoint(0, 30))
    changes = [new - old for new, old in zip(app.scene.experiment.knots, before.knots, strict=True)]
    assert changes.pop(3) > 0
    assert not any(changes)
    assert (app.place(3, "knot", "trials") - knot).x() == 0

    cursor = app.place(0, "setting", "tradeoff")
    app.drag(cursor, cursor + QPoint(120, -20))
    degree = app.scene.experiment.complexity
    assert degree > before.complexity
    assert f"degree {degree}" in app.text("trials")

    app.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.scene.experiment == before
    numbers = app.text("trials")
    app.key("D")
    assert app.text("trials") != numbers
