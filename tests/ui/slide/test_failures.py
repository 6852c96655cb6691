"""Whatever goes wrong, the last good scene stays on screen."""

import pytest

from hatspace.errors import InputError
from hatspace.render.gl.painter import GLPainter
from hatspace.render.qt import painter
from hatspace.render.qt.flat_panel import FlatPanel
from support.pictures import near
from support.window import wait_until


def test_a_refused_edit_is_explained_in_plain_text(app):
    def refuse(scene):
        raise InputError("<b>too</b> large")

    app.editor.edit("Refused", refuse)
    assert app.window.banner.isVisible()
    assert app.window.banner.text() == "<b>too</b> large"


def test_marks_that_cannot_be_painted_leave_the_last_good_scene(app, monkeypatch):
    paint = painter.paint_points
    monkeypatch.setattr(
        painter, "paint_points", lambda p, mark, *rest: 1 / 0 if len(mark.xy) > 7 else paint(p, mark, *rest)
    )
    app.double_click(app.at(-3, 5))
    wait_until(lambda: len(app.rows) == 7)
    app.settle()
    assert near(app.pixels("data"), "#009E73").sum() > 1000
    assert "ZeroDivisionError" in app.errors.pop()


@pytest.mark.parametrize("opengl", ["gpu", "software"])
def test_qpainter_takes_over_when_opengl_breaks(open_window, monkeypatch, opengl):
    app = open_window(opengl=opengl)
    monkeypatch.setattr(GLPainter, "paint", lambda *_: 1 / 0)
    app.key("A")
    wait_until(lambda: isinstance(app.widget("column-space"), FlatPanel))
    app.settle()
    assert near(app.pixels("column-space"), "#D55E00").sum() > 300
    assert near(app.pixels("column-space"), "#FFFFFF").mean() > 0.6
    assert all("OpenGL failed" in error for error in app.errors)
    app.errors.clear()
