"""When frames are drawn, on how many screens, and how one step fades into the next."""

from dataclasses import replace

import pytest

from hatspace.controller.display.display import MAIN
from hatspace.lesson.lesson import Lesson, Step
from support.experiments import lab_scene
from support.lessons import playing
from support.worked_examples import printed

PROJECTOR = "projector"


@pytest.fixture
def fades(app):
    """The screens on which a cross-fade has begun."""
    app.open_lesson()
    begun = []
    app.controller.display.fade_begins.connect(begun.append)
    return begun


def add_projector(app):
    app.sizes[PROJECTOR] = 1920, 1080
    app.settle()


def test_no_frame_is_asked_for_while_nothing_changes(app):
    app.drag_a_point()
    app.hover(app.at(-4, 6))
    assert not app.tick_due
    app.controller.pointer("hover", *app.at(-4, 5).tolist())
    assert not app.tick_due


def test_many_changes_ask_for_one_frame(app):
    asked = []
    app.controller.display.tick_wanted.connect(lambda: asked.append(1))
    for command_id in ("select.next", "view.dark", "points.remove"):
        app.controller.run(command_id)
    assert asked == [1]


def test_an_orbit_draws_only_its_own_panel_again(app):
    before, middle = app.panels, app.centre("column-space")
    app.drag(middle, middle + app.point(80, 30))
    assert app.panels["data"] is before["data"] and app.panels["column-space"] is not before["column-space"]


def test_controls_catch_up_after_a_drag_and_not_during_it(app):
    calls = []
    app.press(app.position_of(3))
    app.controller.display.controls_changed.connect(lambda: calls.append(1))
    app.move(app.at(2, 5))
    assert not calls
    app.release(app.at(2, 5))
    assert calls


def test_frames_are_asked_for_until_a_simulation_has_ended(open_app):
    app = open_app(lab_scene("trials", trials=50))
    app.controller.set(app.setting("Trials"), 437)
    frames = 0
    while app.tick_due:
        app.tick(0.25)
        frames += 1
        assert frames < 1000
    assert "437" in app.text("trials") and not app.controller.display.scheduler.pending


def test_two_screens_show_one_scene_each_at_its_own_size(app):
    add_projector(app)
    for dragged_on, index in ((PROJECTOR, 3), (MAIN, 0)):
        app.screen, x = dragged_on, app.rows.x[index]
        app.drag(app.position_of(index), app.at(x, 6))
        assert (app.rows.x[index], app.rows.y[index]) == pytest.approx((x, 6), abs=0.03)
        for screen, size in app.sizes.items():
            app.screen = screen
            assert app.panels["column-space"].rect[2:] == size
            assert app.fit.sse == printed(app.picture(), "E")
            assert app.position_of(index) == pytest.approx(app.at(app.rows.x[index], app.rows.y[index]))
    assert len(app.history.done) == 2


def test_keys_act_on_the_figure_under_the_pointer_of_either_screen(app):
    add_projector(app)
    app.screen = PROJECTOR
    app.hover(app.centre("column-space"))
    app.run("view.maximise")
    assert [list(app.frame(screen).slide.panels) for screen in app.sizes] == [["column-space"]] * 2


def test_a_drag_on_one_screen_outlasts_a_hover_on_the_other(app):
    add_projector(app)
    app.press(app.position_of(3))
    app.move(app.at(2, 5))
    app.controller.pointer("hover", 900, 500, screen=PROJECTOR)
    app.release(app.at(2, 6))
    assert app.rows.y[3] == pytest.approx(6, abs=0.03) and len(app.history.done) == 1


def test_a_closed_screen_is_drawn_no_more(app):
    add_projector(app)
    del app.sizes[PROJECTOR]
    app.controller.close_screen(PROJECTOR)
    app.drag_a_point()
    assert not app.controller.display.panels(PROJECTOR)


def test_a_screen_that_goes_ends_its_drag(app):
    add_projector(app)
    app.screen, before = PROJECTOR, app.scene.data
    start = app.position_of(3)
    app.press(start)
    app.move(start + 30)
    del app.sizes[PROJECTOR]
    app.controller.close_screen(PROJECTOR)
    assert not app.editor.in_gesture and app.editor.dragged is None and app.scene.data != before
    app.controller.run("edit.undo")
    assert app.scene.data == before


def test_unrelated_steps_fade_on_every_screen_from_the_end_of_the_first_frame(app, fades):
    add_projector(app)
    app.controller.run("step.last")
    assert fades == [MAIN, PROJECTOR]
    opacities = []
    for seconds in (5, 0.1, 0.1, 0.11):  # The first frame is slow.
        app.tick(seconds)
        assert app.frame(PROJECTOR).fading == app.frame().fading
        opacities.append(app.frame().fading)
    assert 1 == opacities[0] > opacities[1] > opacities[2] > opacities[3] == 0 and app.editor.gliding


@pytest.mark.parametrize(("caption", "wanted"), [("", []), ("It takes room from the panels.", [MAIN])])
def test_related_steps_glide_and_fade_only_if_their_words_move_the_panels(app, fades, caption, wanted):
    first = app.scene
    second = replace(first, data=app.drag_a_point())
    app.open_lesson(Lesson((Step(first, "One"), Step(second, "Two", caption))))
    start = app.rows.y[2]
    fades.clear()
    app.controller.run("clicker.next")
    app.tick()
    app.tick(0.25)
    assert start < app.editor.visible.data.points().y[2] < app.rows.y[2] and fades == wanted


def test_a_step_whose_animation_is_on_show_fades_out(app, fades):
    second = app.scene.with_options("data", squares=True)
    app.open_lesson(Lesson((playing("projection", app.scene), Step(second))))
    fades.clear()
    app.run("clicker.next", "clicker.next", "clicker.next")
    assert fades == [MAIN] and app.frame().fading == 0


def test_a_press_ends_the_fade_and_the_glide(app, fades):
    app.controller.run("step.last")
    app.tick()
    assert app.frame().fading == 1
    app.press(app.position_of(3))
    assert app.frame().fading == 0 and app.editor.dragged.item == 3
