"""Each kind of mouse, wheel, trackpad and touch event, on a real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hatspace.drawing.marks import Arrow
from hatspace.render.gl.panel import GLPanel
from hatspace.render.gl.software_panel import SoftwareGLPanel
from hatspace.render.qt.flat_panel import FlatPanel
from support.pictures import near, solids
from support.window import RIGHT, SHIFT

BLUE, GREEN, VERMILLION = "#0072B2", "#009E73", "#D55E00"


def error_height(app):
    """The true length of e, whose pixels must lie along the whole of it."""
    (arrow,) = solids(picture := app.picture("column-space"), Arrow, "error")
    coloured = near(app.pixels(), VERMILLION, 60)
    for place in picture.navigator.to_page(np.linspace(arrow.tail, arrow.tip, 12)[1:-1]):
        at = app.on_page("column-space", place)
        assert coloured[at.y() - 4 : at.y() + 5, at.x() - 4 : at.x() + 5].any()
    return np.linalg.norm(arrow.tip - arrow.tail)


@pytest.mark.parametrize("opengl", ["gpu", "software", ""])
def test_a_drag_moves_the_numbers_and_pixels_of_both_panels(open_window, opengl):
    app = open_window(opengl=opengl)
    assert (
        type(app.widget("column-space"))
        is {"gpu": GLPanel, "software": SoftwareGLPanel, "": FlatPanel}[opengl]
    )
    assert "ŷ = 0.5x + 1.5" in app.text()
    assert "E = 11" in app.text()
    before, views = error_height(app), [panel.view for panel in app.scene.panels]

    start, end = app.position_of(4), app.at(3, -2)
    app.press(start)
    app.move(end)
    app.settle()
    x, y = app.rows.x, app.rows.y
    assert (x[4], y[4]) == pytest.approx((3, -2), abs=0.03)
    slope, intercept = np.polyfit(x, y, 1)
    sse = ((y - slope * x - intercept) ** 2).sum()
    assert f"{slope:.4f}x + {intercept:.3f}" in app.text()
    assert f"E = {sse:.2f}" in app.text()
    assert f"{sse:.2f}" in app.text("column-space").split("\n")
    assert [panel.view for panel in app.scene.panels] == views

    shown, on_line = app.pixels(), app.at(-2, intercept - 2 * slope)
    assert near(shown, BLUE)[end.y(), end.x()]
    assert not near(shown, BLUE)[start.y(), start.x()]
    assert near(shown, GREEN)[on_line.y(), on_line.x()]
    assert error_height(app) / before == pytest.approx(np.sqrt(sse / 11))
    app.release(end)


def test_the_unsquared_lengths_give_way_to_y_only_while_a_drag_takes_it_into_them(app):
    app.press(app.position_of(4))
    for height, shown in ((0.8, True), (-3, False)):
        app.move(app.at(3, height))
        app.settle()
        assert ("length" in app.text("column-space")) == shown
    app.release(app.at(3, -3))
    app.settle()
    assert "length" in app.text("column-space")


def test_hovering_shows_the_point_s_coordinates_and_a_hand(app):
    app.move(app.position_of(3))
    app.settle()
    assert "(2, 4)" in app.text() and app.slide.cursor().shape() == Qt.CursorShape.OpenHandCursor
    app.move(app.at(-4, 6))
    app.settle()
    assert "(2, 4)" not in app.text() and app.slide.cursor().shape() == Qt.CursorShape.ArrowCursor
    app.move(app.position_of(3))
    app.move(QPoint(app.slide.width() + 20, 20))
    app.settle()
    assert "(2, 4)" not in app.text()


def test_shift_locks_a_drag_to_one_axis(app):
    app.drag(app.position_of(3), app.at(2.4, 6), SHIFT)
    assert app.rows.x[3] == 2
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)
    app.drag(app.position_of(0), app.at(-2, 1.3), SHIFT)
    assert app.rows.y[0] == 1


def test_double_click_adds_and_right_click_removes(app):
    app.double_click(app.at(-3, 5))
    assert (app.rows.x[-1], app.rows.y[-1]) == pytest.approx((-3, 5), abs=0.03)
    app.click(app.position_of(0), RIGHT)
    assert app.rows.ids.tolist() == [1, 2, 3, 4, 5, 6, 7]


def test_the_background_pans_and_the_wheel_zooms_about_the_pointer(app):
    home, target = app.scene.panel("data").view, app.at(-3, 5)
    app.drag(app.at(-4, 6), target)
    assert (app.at(-4, 6) - target).manhattanLength() <= 2
    for notches in (1, 0.1, 1.9):
        app.wheel(target, notches)
    app.settle()
    zoomed = app.scene.panel("data").view
    assert (zoomed.right - zoomed.left) / (home.right - home.left) == pytest.approx(2**-0.6)
    assert (app.at(-4, 6) - target).manhattanLength() <= 2
    app.key("Home")
    assert app.scene.panel("data").view == home


def test_the_space_orbits_zooms_and_flies_to_presets(app):
    middle = app.rect("column-space").center()
    before = app.pixels("column-space")
    app.drag(middle, middle + QPoint(80, 30))
    app.wheel(middle, 1)
    camera = app.scene.panel("column-space").view
    assert camera.azimuth < 15 < 25 < camera.elevation
    assert camera.zoom > 1
    app.key("3")
    assert app.scene.panel("column-space").view.elevation == 90
    app.key("1")
    assert np.array_equal(app.pixels("column-space"), before)


def test_a_finger_drags_and_two_fingers_zoom(app):
    screen = QTest.createTouchDevice(QInputDevice.DeviceType.TouchScreen)
    top = app.window.windowHandle()

    def touch(*fingers):
        sequence = QTest.touchEvent(top, screen, False)
        for finger, (action, position) in enumerate(fingers):
            getattr(sequence, action)(finger, app.slide.mapTo(app.window, position), top)
        sequence.commit()
        app.settle()

    end = app.at(2, 6)
    for finger in (("press", app.position_of(3)), ("move", end), ("release", end)):
        touch(finger)
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)

    home, middle = app.scene.panel("data").view, app.at(-2, 5)
    for action, gap in (("press", 30), ("move", 60), ("release", 60)):
        touch((action, middle - QPoint(gap, 0)), (action, middle + QPoint(gap, 0)))
    zoomed = app.scene.panel("data").view
    assert zoomed.right - zoomed.left == pytest.approx((home.right - home.left) / 2)


@pytest.mark.parametrize("modifier", [SHIFT, Qt.KeyboardModifier.ControlModifier])
def test_a_click_takes_the_focus_and_selects(app, modifier):
    app.key("Shift+F9")
    assert not app.slide.hasFocus()
    app.click(app.position_of(0))
    app.click(app.position_of(3), modifiers=modifier)
    assert app.slide.hasFocus() and app.scene.selection == (0, 3)


def test_a_pinch_on_a_trackpad_zooms_about_the_pointer_and_a_turn_does_nothing(app):
    def gesture(kind, value):
        here, there = QPointF(middle), QPointF(app.slide.mapToGlobal(middle))
        pad = QTest.createTouchDevice(QInputDevice.DeviceType.TouchPad)
        QApplication.sendEvent(
            app.slide, QNativeGestureEvent(kind, pad, 2, here, here, there, value, QPointF())
        )
        app.settle()
        view = app.scene.panel("data").view
        return (home.right - home.left) / (view.right - view.left)

    home, middle = app.scene.panel("data").view, app.at(-2, 5)
    assert gesture(Qt.NativeGestureType.RotateNativeGesture, 30) == 1
    assert gesture(Qt.NativeGestureType.ZoomNativeGesture, 0.25) == pytest.approx(1.25)
    assert gesture(Qt.NativeGestureType.ZoomNativeGesture, -0.5) == pytest.approx(0.625)
    assert (app.at(-2, 5) - middle).manhattanLength() <= 2
