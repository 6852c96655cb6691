"""The hat matrix in a real window."""

from PySide6.QtCore import QPoint

from hatspace.figures.hat_matrix.context import NAME
from hatspace.figures.scenes import showing
from support.worked import example


def test_a_click_on_a_row_selects_its_point_everywhere(open_window):
    app = open_window(showing(example("A"), ["data", NAME]))
    app.click(app.place(4, "row", NAME) + QPoint(60, 0))
    assert app.scene.selection == (4,)
    assert "ŷ5 = 5.737" in app.text("data")
    app.key("H")
    assert "ŷ5 = Σ" not in app.text("data")
    app.click(app.place(1))
    assert "H2,2 = 0.3014" in app.text(NAME)
