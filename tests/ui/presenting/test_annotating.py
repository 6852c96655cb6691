"""The pen and callouts in real windows, with mouse, stylus, finger and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hatspace.drawing.theme import LIGHT
from hatspace.render.gl.painter import GLPainter
from hatspace.render.qt.flat_panel import FlatPanel
from support.annotating import callouts, draw, in_pixels, ring, strokes
from support.pictures import near
from support.window import LEFT, PLAIN, RIGHT, activate, wait_until

pytestmark = pytest.mark.usefixtures("awake")
NONE = Qt.MouseButton.NoButton


def inked(app, at):
    return near(app.pixels(), LIGHT.colours["pen"])[at.y(), at.x()]


def stylus(app, end, places):
    """Presses one end of a stylus on the window, moves it and lifts it."""
    kind, top = QInputDevice.DeviceType.Stylus, app.slide.window()
    device = QPointingDevice("stylus", 7, kind, end, QInputDevice.Capability.Position, 1, 3)
    events = [(QEvent.Type.TabletPress, LEFT, LEFT, places[0])]
    events += [(QEvent.Type.TabletMove, NONE, LEFT, place) for place in places[1:]]
    for happening, button, held, at in [*events, (QEvent.Type.TabletRelease, LEFT, NONE, places[-1])]:
        here, there = QPointF(app.slide.mapTo(top, at)), QPointF(app.slide.mapToGlobal(at))
        event = QTabletEvent(happening, device, here, there, 0.5, 0, 0, 0, 0, 0, PLAIN, button, held)
        QApplication.sendEvent(top.windowHandle(), event)
        app.settle()
    return event.isAccepted()


def type_words(app, text):
    for letter in text:
        QTest.keyClick(app.window.windowHandle(), letter)


@pytest.mark.parametrize("opengl", ["gpu", "software", ""])
def test_a_stroke_paints_no_figure_and_leaves_none_stale(open_window, monkeypatch, opengl):
    app, painted = open_window(opengl=opengl), []
    before, start, end = app.pixels(), app.at(-3, 5), app.rect("column-space").center()
    app.key("Shift+P")
    app.press(start)
    app.settle()
    with monkeypatch.context() as patch:
        patch.setattr(FlatPanel, "drawBackground", lambda *_: painted.append("flat"))
        patch.setattr(GLPainter, "paint", lambda *_: painted.append("space"))
        app.move((start + end) / 2)
        app.release(end)
        draw(app, ring(app, start))
        assert inked(app, start) and inked(app, end) and not painted
    app.key("Esc")
    app.drag(app.position_of(4), moved := app.at(3, -2))
    assert near(app.pixels(), LIGHT.colours["data"])[moved.y(), moved.x()] and inked(app, start)
    app.key("Ctrl+Z", "Ctrl+Shift+A", "Shift+Del")
    app.move(QPoint(2, 2))
    app.settle()
    assert np.array_equal(app.pixels(), before)


def test_a_stylus_draws_and_its_other_end_erases_with_no_tool_in_hand(app):
    ends, line = QPointingDevice.PointerType, [app.at(x, 5) for x in (-4, -3, -2)]
    assert not stylus(app, ends.Pen, line)  # which Qt then sends as the mouse
    app.key("Shift+P")
    assert stylus(app, ends.Pen, line) and inked(app, line[1])
    app.key("Esc")
    stylus(app, ends.Eraser, [app.at(-3, 6), app.at(-3, 4)])
    assert not app.scene.ink and not inked(app, line[1])


def test_a_finger_draws_and_a_drag_with_the_right_button_erases(app):
    screen, top = QTest.createTouchDevice(QInputDevice.DeviceType.TouchScreen), app.window.windowHandle()
    app.key("Shift+P")
    for action, x in (("press", -4), ("move", -3), ("move", -2), ("release", -2)):
        sequence = QTest.touchEvent(top, screen, False)
        getattr(sequence, action)(0, app.slide.mapTo(app.window, app.at(x, 5)), top).commit()
        app.settle()
    assert len(app.scene.ink) == 1 and inked(app, app.at(-3, 5))
    app.press(app.at(-3, 6.5), RIGHT)
    for y in (6, 4):
        app.move(app.at(-3, y))
    app.release(app.at(-3, 4), RIGHT)
    assert not app.scene.ink


def test_esc_puts_the_pen_down_before_it_stops_the_presentation(app):
    app.key("F5")
    app.wait_for_full_screen()
    app.window.presenter.buttons.buttons["pen"].click()
    palette = app.window.surface.tool_palette
    assert palette.isVisible() and app.slide.cursor().shape() == Qt.CursorShape.BitmapCursor
    QTest.mouseClick(palette.buttons["ink.green"], LEFT)
    app.click(app.at(0, 5))
    assert app.scene.ink[0].colour == "green" and not palette.buttons["ink.green"].isVisible()
    QTest.mouseClick(palette.unfold, LEFT)
    assert palette.buttons["ink.green"].isVisible()
    app.key("Esc")
    assert app.controller.presentation.active and not palette.isVisible()
    app.key("Esc")
    assert not app.controller.presentation.active


def test_a_callout_is_typed_and_its_letters_run_no_command(app):
    panels = app.scene.panels
    app.key("Shift+C")
    app.click(app.position_of(0))
    app.click(app.position_of(3))
    type_words(app, "Far Point 3?")
    app.key("Return")
    assert [(each.row, each.text) for each in app.scene.callouts] == [(3, "Far Point 3?")]
    assert app.scene.panels == panels and app.slide.hasFocus()
    for key, text in (("Esc", "Far Point 3?"), ("PgDown", "Near")):
        app.double_click(in_pixels(app, callouts(app)[0].frame.centre))
        type_words(app, "Near")
        app.key(key)
        assert app.scene.callouts[0].text == text and not app.window.surface.callout_field.isVisible()


def test_the_projector_is_drawn_on_and_its_callout_is_typed_on_the_laptop(monitors, open_window):
    app = open_window(size=(900, 600))
    app.key("F5")
    app.wait_for_full_screen()
    projector = app.window.presenter.projector
    app.key("Shift+P")
    assert not projector.surface.tool_palette.isVisible()
    app.slide = projector.slide
    activate(projector)
    draw(app, ring(app, app.position_of(3)))
    assert (
        len(strokes(app)) == len(strokes(app, "projector")) == 1
        and projector.surface.tool_palette.isVisible()
    )
    app.key("Shift+C")
    app.click(app.position_of(0))
    wait_until(app.window.surface.callout_field.hasFocus)
    type_words(app, "Low")
    app.key("Return")
    assert callouts(app, "projector")[0].callout.text == "Low" and projector.surface.callout_field is None
