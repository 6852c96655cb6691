"""The dimension figure in a real window."""

from hatspace.drawing.marks import Points
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene
from support.pictures import marks

SCENE = opening_scene().with_experiment(n=20, trials=100)


def test_dragging_sets_p(open_window):
    app = open_window(showing(SCENE, ["dimension"]), opengl=False)
    start = app.place(0, "p", "dimension")
    end = app.on_page("dimension", marks(app.picture("dimension"), Points, "error")[0].xy[3])
    app.drag(start, end)
    assert "p = 4," in app.text("dimension")
