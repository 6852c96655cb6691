"""The same gesture in a browser and in the desktop's controller gives the same numbers and picture."""

import re

import numpy as np
import pytest

from hatspace.controller.scene import settings
from hatspace.figures.slide import Slide
from hatspace.render.qt.text import measure
from support.browser.page import CANVAS, built_in
from support.browser.pictures import mismatch, png_of
from support.browser.tab import DOWN, UP, line, move

BOTH_FIGURES = 8


@pytest.fixture
def desktop(open_app):
    app = open_app(size=CANVAS, measure=measure)
    app.open_lesson(built_in("lecture"))
    app.controller.presentation.start()
    app.lesson.go(app.lesson.state.ids[BOTH_FIGURES - 1])
    app.settle()
    return app


@pytest.fixture
def page(lecture):
    lecture.go_to_step(BOTH_FIGURES)
    return lecture


def described(desktop):
    return [panel.picture.description for panel in desktop.panels.values()]


@pytest.fixture
def check_alike(page, desktop, tmp_path):
    def check(theme="light"):
        page.mouse(move((2, 2)))  # Off any handle, which would be lit.
        page.settle()
        assert page.descriptions == described(desktop)
        slide = Slide(desktop.scene, *desktop.controller.captions.words)
        assert not mismatch(page.picture(), png_of(slide, tmp_path, theme))

    return check


def path_of_a_point(desktop, by=(24, -90)):
    start = desktop.position_of(2).round()
    return line(start, start + by)


def touch(desktop, *paths):
    desktop.touch("begin", paths[0][0])
    for fingers in zip(*paths, strict=True):
        desktop.touch("move", *fingers)
    desktop.touch("end", paths[-1][-1])


def test_a_point_follows_the_mouse_and_the_line_is_that_of_least_squares(page, desktop, check_alike):
    path, before = path_of_a_point(desktop), page.descriptions
    page.drag(page.on_canvas(path))
    desktop.drag(path[0], path[-1])
    check_alike()
    assert all(now != then for now, then in zip(page.descriptions, before, strict=True))
    said = re.search(r"slope (\S+) and intercept (\S+)\.", page.descriptions[0]).groups()
    points = desktop.scene.data.points()
    assert np.allclose(np.array(said, float), np.polyfit(points.x.ravel(), points.y, 1), rtol=1e-3)


def test_a_point_follows_a_finger(page, desktop, check_alike):
    path, before = path_of_a_point(desktop, (-30, 60)), page.descriptions
    page.touch(page.on_canvas(path))
    touch(desktop, path)
    check_alike()
    assert page.descriptions != before


@pytest.mark.parametrize("figure", ["data", "column-space"])
def test_a_pinch_zooms(page, desktop, check_alike, figure):
    centre, before = desktop.centre(figure).round() + np.array([60, 170]), page.picture()
    # One move of one finger, since a browser may merge or reorder several.
    paths = centre + np.array([[(-60, 0), (-60, 0)], [(60, 0), (120, 0)]])
    page.touch(*map(page.on_canvas, paths))
    touch(desktop, *paths)
    check_alike()
    assert mismatch(page.picture(), before)


@pytest.mark.parametrize("by_finger", [False, True], ids=["mouse", "finger"])
def test_the_column_space_orbits(page, desktop, check_alike, by_finger):
    start, before = desktop.centre("column-space").round() - (220, 150), page.picture()
    path = line(start, start + np.array([90, 30]))
    if by_finger:
        page.touch(page.on_canvas(path))
        touch(desktop, path)
    else:
        page.drag(page.on_canvas(path))
        desktop.drag(path[0], path[-1])
    check_alike()
    assert mismatch(page.picture(), before)


def test_the_wheel_zooms_about_the_pointer(page, desktop, check_alike):
    at = desktop.centre("data").round()
    page.evaluate("addEventListener('wheel', () => (globalThis.turned = true), {once: true})")
    page.wheel(page.on_canvas(at), 250)
    page.wait_for("globalThis.turned")
    desktop.wheel(at, 0.5**0.5)
    check_alike()


def test_undo_takes_back_one_drag_and_reset_all(page, desktop):
    lecturers, seen = page.descriptions, []
    for by in ((0, -60), (30, 0), (0, 90)):
        path = path_of_a_point(desktop, by)
        page.drag(page.on_canvas(path))
        page.settle()
        desktop.drag(path[0], path[-1])
        seen.append(described(desktop))
    page.keys("Ctrl+z")
    assert page.descriptions == seen[1]
    page.click_on("#undo")
    assert page.descriptions == seen[0] != lecturers
    page.click_on("#reset")
    assert page.descriptions == lecturers


def test_a_layer_is_switched_by_its_box_and_by_its_key(page, desktop, check_alike):
    before, squares = page.picture(), desktop.setting("Squares")
    page.click_on("#show-panel")
    page.click_on(page.control("Squares"))
    page.click_on("#show-panel")
    desktop.set(squares, True)
    check_alike()
    assert mismatch(page.picture(), before)
    page.keys(squares.key.lower())
    assert not mismatch(page.picture(), before)


def test_a_slider_is_dragged_and_is_one_step_of_undo(page, desktop, check_alike):
    before, degree = page.descriptions, desktop.setting("Degree")
    page.click_on("#show-panel")
    slider = page.control("Degree")
    left, top, width, height = page.box(slider)
    start, *others = (move((left + part * width, top + height / 2)) for part in (0.1, 0.2, 0.3))
    page.mouse(start, DOWN)
    for each in others:  # A frame after each, since a higher degree changes what the panel offers.
        page.mouse(each)
        page.settle()
    page.mouse(UP)
    page.settle()
    position = page.evaluate(f"{page.element(slider)}.valueAsNumber")
    page.click_on("#show-panel")
    settings.step_slider(desktop.editor, degree, position)
    desktop.settle()
    assert desktop.scene.model.degree > 1
    check_alike()
    page.keys("Ctrl+z")
    assert page.descriptions == before


def test_the_dark_theme_is_the_desktops(page, check_alike):
    page.click_on("#theme")
    check_alike("dark")


def test_clicker_keys_and_buttons_go_through_steps_and_clicks(lecture, desktop):
    desktop.run("step.first")
    places = []
    for press in ("PageDown", "Right", "#next", "Down", "PageUp", "Left", "#back"):
        (lecture.click_on if press.startswith("#") else lecture.keys)(press)
        desktop.run("clicker.next" if len(places) < 4 else "clicker.back")
        while desktop.editor.playback.playing:
            desktop.wait(1)
        places.append(lecture.place)
        assert places[-1] == (desktop.lesson.state.index + 1, desktop.editor.clicks_made)
        assert lecture.descriptions == described(desktop)
        assert lecture.evaluate("location.hash || '#1'") == f"#{places[-1][0]}"
    assert places[:4] == [(2, 0), (2, 1), (3, 0), (3, 1)]


def test_full_screen_is_entered_and_left(lecture):
    for wanted in ("true", "false"):
        lecture.click_on("#full-screen")
        lecture.wait_for(f"{lecture.element('#full-screen')}.ariaPressed === '{wanted}'")
        assert lecture.evaluate("String(Boolean(document.fullscreenElement))") == wanted
        lecture.settle()
