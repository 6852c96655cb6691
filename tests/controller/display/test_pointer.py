"""What the mouse, the wheel and fingers do to the scene."""

import numpy as np
import pytest

from hatspace.controller.display.display import MAIN
from hatspace.drawing.marks import PairLines, Points
from support.experiments import lab_scene
from support.pictures import marks, scene_of
from support.reference import SET_A


def test_a_point_is_grabbed_from_afar_and_does_not_jump(app):
    beside = app.position_of(3) + app.point(12, -9)
    app.press(beside)
    assert (app.rows.x[3], app.rows.y[3]) == (2, 4)
    app.release(beside + (app.at(2, 6) - app.at(2, 4)))
    assert app.rows.x[3] == 2
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)


@pytest.mark.parametrize("snap", [False, True])
def test_a_point_is_kept_inside_the_view(app, snap):
    app.set(app.setting("Snap to the grid"), snap)
    app.drag(app.position_of(3), app.point(app.sizes[MAIN][0] - 5, 2))
    bounds = app.scene.panel("data").view
    assert bounds.right - 1 < app.rows.x[3] <= bounds.right
    assert bounds.top - 1 < app.rows.y[3] <= bounds.top


def test_shift_locks_a_drag_to_one_axis(app):
    app.drag(app.position_of(3), app.at(2.4, 6), "shift")
    assert app.rows.x[3] == 2
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)
    app.drag(app.position_of(0), app.at(-2, 1.3), "shift")
    assert app.rows.y[0] == 1


def test_double_click_adds_and_right_click_removes(app):
    app.double_click(app.at(-3, 5))
    assert (app.rows.x[-1], app.rows.y[-1]) == pytest.approx((-3, 5), abs=0.03)
    app.right_click(app.position_of(0))
    assert app.rows.ids.tolist() == [1, 2, 3, 4, 5, 6, 7]


def test_snapping_lands_on_the_grid(app):
    app.run("layers.data.snap")
    app.drag(app.position_of(3), app.at(0.8, 5.3))
    assert (app.rows.x[3], app.rows.y[3]) == (1, 5)


def test_one_drag_is_one_undo_step_and_a_click_is_none(app):
    start = app.scene.data
    app.click(app.position_of(1))
    assert not app.history.may_undo()
    app.drag(app.position_of(3), app.at(0, 6), steps=6)
    moved = app.scene.data
    app.run("edit.undo")
    assert app.scene.data == start
    assert not app.history.may_undo()
    app.run("edit.redo")
    assert app.scene.data == moved


def test_undo_leaves_the_lecturers_own_panning_alone(app):
    app.drag(app.position_of(3), app.at(2, 5))
    app.drag(app.at(-4, 6), app.at(-3, 6))
    panned = app.scene.panel("data").view
    app.run("edit.undo")
    assert app.rows.y[3] == 4
    assert app.scene.panel("data").view == panned


def test_one_point_lights_its_lines_and_two_show_their_weight(open_app):
    app = open_app(scene_of(SET_A))
    app.click(app.position_of(0))
    assert marks(app.picture(), PairLines)[0].lit == (0,)
    app.click(app.position_of(3), "shift")
    assert "y = 0.5x + 1.5" in app.text()
    assert f"= 16, or {100 * 16 / 209:.4g}%" in app.text()
    app.click(app.at(1, 8))
    assert app.scene.selection == ()


def test_a_drag_selects_its_point_unless_another_was_chosen(app):
    for index in (0, 1):
        app.drag(app.position_of(index), app.position_of(index) + app.point(0, 20))
        assert app.scene.selection == (index,)
    app.click(app.position_of(6))
    app.drag(app.position_of(0), app.position_of(0) + app.point(0, 20))
    assert app.scene.selection == (6,)


def test_the_guess_is_dragged_in_either_panel(app):
    app.run("layers.data.guess")
    knob = app.position_of(1, "guess")
    other = app.position_of(0, "guess")
    app.drag(knob, knob + app.point(0, -90))
    turned = app.scene.model.guess
    assert turned.slope > 0.05
    assert np.abs(app.position_of(0, "guess") - other).max() < 0.5

    tip = app.position_of(0, "guess vector", "column-space")
    app.drag(tip, tip + app.point(-40, 25))
    guess = app.scene.model.guess
    assert guess != turned
    assert np.abs(app.position_of(0, "guess vector", "column-space") - tip - app.point(-40, 25)).max() < 0.5
    error = ((app.rows.y - guess.slope * app.rows.x - guess.intercept) ** 2).sum()
    assert f"E = {error:.2f}" in app.text()


def test_points_stay_draggable_while_the_projection_plays(app):
    app.run("play.loop", "play.toggle")
    app.drag(app.position_of(3), app.at(2, 6))
    assert app.editor.playback.playing
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)


def test_every_point_can_be_removed_and_others_added(app):
    while len(app.rows):
        app.right_click(app.position_of(0))
    assert "double-click" in app.text()
    app.double_click(app.at(0, 1))
    app.double_click(app.at(4, 3))
    assert app.fit.line == pytest.approx((0.5, 1), abs=0.03)
    assert len(marks(app.picture(), Points, "data")[0].xy) >= 1


def test_a_pan_ends_when_a_key_changes_the_units(app):
    start = app.at(-3, 4)
    app.press(start)
    app.move(start + app.point(20, 0))
    app.run("data.swap")
    swapped = app.scene
    app.release(start + app.point(90, 40))
    assert app.scene == swapped


def test_a_point_that_is_undone_under_the_pointer_is_not_selected(app):
    position = app.at(-3, 4)
    app.double_click(position)
    app.press(position)
    app.run("edit.undo")
    app.release(position)
    assert len(app.rows) == 7 and not app.scene.selection


def test_hovering_shows_the_point_s_coordinates_and_a_hand(app):
    app.hover(app.position_of(3))
    assert "(2, 4)" in app.text() and app.cursor == "grab"
    app.hover(app.at(-4, 6))
    assert "(2, 4)" not in app.text() and app.cursor == ""
    app.hover(app.position_of(3))
    app.pointer("leave", app.point(0, 0))
    assert "(2, 4)" not in app.text() and app.cursor == ""


def test_a_press_that_slips_a_little_is_still_a_click(app):
    data, start = app.scene.data, app.position_of(3)
    app.drag(start, start + app.point(2, 0))
    assert (app.scene.data, app.scene.selection) == (data, (3,))


@pytest.mark.parametrize("modifier", ["shift", "control"])
def test_a_click_with_a_modifier_adds_to_the_selection_or_takes_from_it(app, modifier):
    app.click(app.position_of(0))
    for position, wanted in (
        (app.position_of(3), (0, 3)),
        (app.at(-4, 6), (0, 3)),
        (app.position_of(0), (3,)),
    ):
        app.click(position, modifier)
        assert app.scene.selection == wanted


def test_a_double_click_on_a_point_adds_none(app):
    app.double_click(app.position_of(3))
    assert len(app.rows) == 7 and not app.history.may_undo()


def test_a_drag_whose_release_went_elsewhere_ends_at_the_next_hover(app):
    app.press(app.position_of(3))
    app.move(app.at(2, 6))
    app.hover(app.at(0, 0))
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)
    assert [change.title for change in app.history.done] == ["Move point"]


def test_the_wheel_and_the_right_button_wait_for_the_end_of_a_drag(app):
    app.press(app.position_of(3))
    app.move(app.at(2, 6))
    held = app.scene
    app.wheel(app.at(0, 0), 2)
    app.pointer("right-click", app.position_of(0))
    assert app.scene is held


def test_the_background_pans_and_the_wheel_zooms_about_the_pointer(app):
    home, target = app.scene.panel("data").view, app.at(-3, 5)
    app.press(app.at(-4, 6))
    app.move(target)
    assert app.cursor == "grabbing"
    app.release(target)
    assert app.at(-4, 6) == pytest.approx(target)
    for factor in (2, 1.25, 0.8):  # With no frame between them.
        app.controller.wheel(*target.tolist(), factor)
    app.settle()
    assert width_of(app.scene) == pytest.approx((home.right - home.left) / 2)
    assert app.at(-4, 6) == pytest.approx(target) and not app.history.may_undo()
    app.run("view.fit")
    assert app.scene.panel("data").view == home


def width_of(scene):
    view = scene.panel("data").view
    return view.right - view.left


def test_a_finger_drags_and_two_fingers_zoom(app):
    end = app.at(2, 6)
    for phase, finger in (("begin", app.position_of(3)), ("move", end), ("end", end)):
        app.touch(phase, finger)
    assert app.rows.y[3] == pytest.approx(6, abs=0.03)
    before, middle = app.scene, app.at(-2, 5)
    for phase, gap in (("begin", 30), ("move", 60), ("end", 60)):
        app.touch(phase, middle - app.point(gap, 0), middle + app.point(gap, 0))
    assert width_of(app.scene) == pytest.approx(width_of(before) / 2)
    assert app.scene.data == before.data and app.at(-2, 5) == pytest.approx(middle)


@pytest.mark.parametrize(("pause", "apart", "added"), [(0.2, 5, 1), (0.6, 5, 0), (0.2, 60, 0)])
def test_a_double_tap_adds_a_point_if_it_is_quick_and_close(app, pause, apart, added):
    for finger in (app.at(-3, 5), app.at(-3, 5) + app.point(apart, 0)):
        app.touch("begin", finger)
        app.touch("end", finger)
        app.tick(pause)
    assert len(app.rows) == 7 + added


@pytest.mark.parametrize(("phase", "selection"), [("end", (3,)), ("cancel", ())])
def test_a_tap_selects_unless_it_is_cancelled(app, phase, selection):
    app.touch("begin", app.position_of(3))
    app.touch(phase, app.position_of(3))
    assert app.scene.selection == selection and not app.editor.in_gesture


def test_a_drag_ends_an_animation_that_is_over(app):
    app.run("clicker.next", "clicker.next")
    assert app.editor.playback.finished
    app.drag_a_point()
    assert app.editor.playback.animation is None


def test_a_guess_that_is_grabbed_in_flight_stays_where_it_was_seen(app):
    app.editor.play("guess")
    app.wait(3)
    seen = app.editor.visible.model.guess
    assert seen != app.scene.model.guess
    app.press(app.position_of(0, "guess"))
    assert app.scene.model.guess == seen and app.editor.playback.animation is None


def test_a_press_in_a_handle_s_area_brings_it_to_the_pointer(open_app):
    app = open_app(lab_scene("tradeoff", trials=20))
    before, position = app.scene.experiment.complexity, app.centre("tradeoff") + app.point(200, 0)
    app.click(position)
    assert app.scene.experiment.complexity > before
    assert app.position_of(0, "setting", "tradeoff")[0] == pytest.approx(position[0], abs=50)
