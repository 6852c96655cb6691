"""The algebra figure in a real window."""

from PySide6.QtCore import QPoint

from support.pictures import scene_of
from support.reference import SET_A


def test_keys_and_a_drag_in_the_window(open_window):
    app = open_window(scene_of(SET_A, "data", "algebra"))
    app.key("J", "J", "J", "Shift+J")
    assert "2 of 7" in app.text("algebra")
    assert "0.8565" not in app.text("algebra")
    app.command("Show all lines")
    assert "0.8565" in app.text("algebra")
    app.press(app.place(2))
    app.move(app.place(2) + QPoint(0, 60))
    app.settle()
    assert f"{app.fit.line[0]:.4f}" in app.text("algebra")
    assert "0.8565" not in app.text("algebra")
    app.release(app.place(2))
