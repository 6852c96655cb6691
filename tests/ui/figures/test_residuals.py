"""The residual plot in a real window."""

from PySide6.QtCore import QPoint

from hatspace.figures.residuals.figure import NAME
from hatspace.figures.scenes import showing
from support.worked import example


def test_a_dragged_residual_follows_the_pointer_up_and_never_sideways(open_window):
    app = open_window(showing(example("A"), ["data", NAME]))
    start = app.place(5, figure=NAME)
    app.drag(start, start + QPoint(-40, -50))
    assert (app.place(5, figure=NAME) - start - QPoint(0, -50)).manhattanLength() <= 1
    assert app.rows.x.tolist() == [1, 2, 3, 5, 6, 8]
    assert app.rows.y[5] > 7
    app.click(app.place(1, figure=NAME))
    assert app.scene.selection == (1,)
    app.key("Ctrl+Z")
    assert app.rows.y[5] == 7
