"""Whatever goes wrong, the last good scene stays on screen."""

import pytest
from PySide6.QtCore import QTimer

from hatspace.errors import InputError
from hatspace.figures.data import figure
from hatspace.render.gl.painter import GLPainter
from hatspace.render.qt import painter
from hatspace.render.qt.flat_panel import FlatPanel
from support.pictures import near
from support.window import wait_until


def test_a_refused_edit_is_explained_and_changes_nothing(app):
    def refuse(scene):
        raise InputError("<b>too</b> large")

    before = app.scene
    app.editor.edit("Refused", refuse)
    assert app.window.banner.isVisible()
    assert app.window.banner.text() == "<b>too</b> large"
    assert app.scene is before
    assert not app.controller.history.may_undo()


def test_a_figure_that_raises_leaves_the_last_good_scene(app, monkeypatch):
    describe = figure._describe
    monkeypatch.setattr(figure, "_describe", lambda plot: 1 / 0 if len(plot.rows) > 7 else describe(plot))
    before = app.scene.data
    app.double_click(app.at(-3, 5))
    assert app.scene.data == before
    assert "ŷ = 0.5x + 1.5" in app.text()
    assert app.window.banner.isVisible()
    assert "ZeroDivisionError" in app.errors.pop()
    app.drag(app.place(3), app.at(2, 6))
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)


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


def test_qpainter_takes_over_when_opengl_breaks(app, monkeypatch):
    monkeypatch.setattr(GLPainter, "paint", lambda *_: 1 / 0)
    app.key("A")
    wait_until(lambda: isinstance(app.widget("column-space"), FlatPanel))
    app.settle()
    assert near(app.pixels("column-space"), "#D55E00").sum() > 300
    assert near(app.pixels("column-space"), "#FFFFFF").mean() > 0.6
    assert all("OpenGL failed" in error for error in app.errors)
    app.errors.clear()


def test_nothing_is_drawn_while_nothing_changes(app):
    wait_until(lambda: not any(timer.isActive() for timer in app.window.findChildren(QTimer)))
    assert app.window.host.idle
