"""The mouse and fingers on the real window, checked by the numbers and the pixels of both panels."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QInputDevice
from PySide6.QtTest import QTest

from hatspace.drawing.marks import PairLines, Points
from hatspace.render.gl.panel import GLPanel
from support.pictures import marks, near, scene_of
from support.reference import SET_A
from support.window import RIGHT, SHIFT

BLUE, GREEN, VERMILLION, PURPLE = "#0072B2", "#009E73", "#D55E00", "#CC79A7"


def error_height(app):
    """Along the arrow's own column of pixels, so that its labels do not count."""
    coloured = near(app.pixels("column-space")[100:], VERMILLION, 60)
    shaft = coloured.sum(axis=0).argmax()
    rows = np.flatnonzero(coloured[:, shaft - 3 : shaft + 4].any(axis=1))
    return rows.max() - rows.min()


@pytest.mark.parametrize("opengl", [True, False])
def test_a_drag_moves_the_numbers_and_pixels_of_both_panels(open_window, opengl):
    app = open_window(opengl=opengl)
    assert isinstance(app.widget("column-space"), GLPanel) == opengl
    assert "ŷ = 0.5x + 1.5" in app.text()
    assert "E = 11" in app.text()
    before, views = error_height(app), [panel.view for panel in app.scene.panels]

    start, end = app.place(4), app.at(3, -2)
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

    board, on_line = app.pixels(), app.at(-2, intercept - 2 * slope)
    assert near(board, BLUE)[end.y(), end.x()]
    assert not near(board, BLUE)[start.y(), start.x()]
    assert near(board, GREEN)[on_line.y(), on_line.x()]
    assert error_height(app) / before == pytest.approx(np.sqrt(sse / 11), rel=0.08)
    app.release(end)


def test_a_point_is_grabbed_from_afar_and_does_not_jump(app):
    beside = app.place(3) + QPoint(12, -9)
    app.press(beside)
    assert (app.rows.x[3], app.rows.y[3]) == (2, 4)
    app.release(beside + (app.at(2, 6) - app.at(2, 4)))
    assert app.rows.x[3] == 2
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)


def test_hovering_shows_the_point_and_its_place(app):
    app.move(app.place(3))
    app.settle()
    assert "(2, 4)" in app.text()
    app.move(app.at(-4, 6))
    app.settle()
    assert "(2, 4)" not in app.text()


@pytest.mark.parametrize("snap", [False, True])
def test_a_point_is_kept_inside_the_view(app, snap):
    app.key(*["N"] * snap)
    app.drag(app.place(3), QPoint(app.slide.width() - 5, 2))
    bounds = app.scene.panel("data").view
    assert bounds.right - 1 < app.rows.x[3] <= bounds.right
    assert bounds.top - 1 < app.rows.y[3] <= bounds.top


def test_shift_locks_a_drag_to_one_axis(app):
    app.drag(app.place(3), app.at(2.4, 6), SHIFT)
    assert app.rows.x[3] == 2
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)
    app.drag(app.place(0), app.at(-2, 1.3), SHIFT)
    assert app.rows.y[0] == 1


def test_snapping_lands_on_the_grid(app):
    app.key("N")
    app.drag(app.place(3), app.at(0.8, 5.3))
    assert (app.rows.x[3], app.rows.y[3]) == (1, 5)


def test_double_click_adds_and_right_click_removes(app):
    app.double_click(app.at(-3, 5))
    assert (app.rows.x[-1], app.rows.y[-1]) == pytest.approx((-3, 5), abs=0.03)
    app.click(app.place(0), RIGHT)
    assert app.rows.ids.tolist() == [1, 2, 3, 4, 5, 6, 7]


def test_one_drag_is_one_undo_step_and_a_click_is_none(app):
    start = app.scene.data
    app.click(app.place(1))
    assert not app.controller.history.may_undo()
    app.drag(app.place(3), app.at(0, 6), steps=6)
    moved = app.scene.data
    app.key("Ctrl+Z")
    assert app.scene.data == start
    assert not app.controller.history.may_undo()
    app.key("Ctrl+Shift+Z")
    assert app.scene.data == moved


def test_undo_leaves_the_lecturers_own_panning_alone(app):
    app.drag(app.place(3), app.at(2, 5))
    app.drag(app.at(-4, 6), app.at(-3, 6))
    panned = app.scene.panel("data").view
    app.key("Ctrl+Z")
    assert app.rows.y[3] == 4
    assert app.scene.panel("data").view == panned


def test_one_point_lights_its_lines_and_two_show_their_weight(open_window):
    app = open_window(scene_of(SET_A))
    app.click(app.place(0))
    assert marks(app.picture(), PairLines)[0].lit == (0,)
    app.click(app.place(3), modifiers=SHIFT)
    assert "y = 0.5x + 1.5" in app.text()
    assert f"= 16, or {100 * 16 / 209:.4g}%" in app.text()
    app.click(app.at(1, 8))
    assert app.scene.selection == ()


def test_a_drag_selects_its_point_unless_another_was_chosen(app):
    for index in (0, 1):
        app.drag(app.place(index), app.place(index) + QPoint(0, 20))
        assert app.scene.selection == (index,)
    app.click(app.place(6))
    app.drag(app.place(0), app.place(0) + QPoint(0, 20))
    assert app.scene.selection == (6,)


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


def test_the_guess_is_dragged_in_either_panel(app):
    app.key("G")
    knob = app.place(1, "guess")
    other = app.place(0, "guess")
    app.drag(knob, knob + QPoint(0, -90))
    turned = app.scene.model.guess
    assert turned.slope > 0.05
    assert (app.place(0, "guess") - other).manhattanLength() <= 1

    tip = app.place(0, "guess vector", "column-space")
    app.drag(tip, tip + QPoint(-40, 25))
    guess = app.scene.model.guess
    assert guess != turned
    assert (app.place(0, "guess vector", "column-space") - tip - QPoint(-40, 25)).manhattanLength() <= 2
    error = ((app.rows.y - guess.slope * app.rows.x - guess.intercept) ** 2).sum()
    assert f"E = {error:.2f}" in app.text()
    assert near(app.pixels("column-space"), PURPLE).any()


def test_points_stay_draggable_while_the_projection_plays(app):
    app.editor.playback.loop = True
    app.key("Space")
    app.drag(app.place(3), app.at(2, 6))
    assert app.editor.playback.playing
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)


def test_every_point_can_be_removed_and_others_added(app):
    while len(app.rows):
        app.click(app.place(0), RIGHT)
    assert "double-click" in app.text()
    app.double_click(app.at(0, 1))
    app.double_click(app.at(4, 3))
    assert app.fit.line == pytest.approx((0.5, 1), abs=0.03)
    assert len(marks(app.picture(), Points, "data")[0].xy) >= 1
    assert near(app.pixels("column-space"), BLUE).sum() > 300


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
    for finger in (("press", app.place(3)), ("move", end), ("release", end)):
        touch(finger)
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)

    home, middle = app.scene.panel("data").view, app.at(-2, 5)
    for action, gap in (("press", 30), ("move", 60), ("release", 60)):
        touch((action, middle - QPoint(gap, 0)), (action, middle + QPoint(gap, 0)))
    zoomed = app.scene.panel("data").view
    assert zoomed.right - zoomed.left == pytest.approx((home.right - home.left) / 2)


def test_a_pan_ends_when_a_key_changes_the_units(app):
    start = app.at(-3, 4)
    app.press(start)
    app.move(start + QPoint(20, 0))
    app.key("Ctrl+Shift+X")
    swapped = app.scene
    app.release(start + QPoint(90, 40))
    assert app.scene == swapped


def test_a_point_that_is_undone_under_the_pointer_is_not_selected(app):
    place = app.at(-3, 4)
    app.double_click(place)
    app.press(place)
    app.key("Ctrl+Z")
    app.release(place)
    assert len(app.rows) == 7 and not app.scene.selection
