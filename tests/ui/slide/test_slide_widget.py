"""The pixels of the slide."""

from PySide6.QtCore import QPoint, QTimer

from support.course_scenes import classic
from support.pictures import near
from support.window import RIGHT, wait_until


def test_hiding_the_fit_hides_all_that_would_give_it_away(app):
    app.key("F")
    for figure in ("data", "column-space"):
        assert not near(app.pixels(figure), "#009E73", 40).any()
        assert not near(app.pixels(figure), "#D55E00", 40).any()
        assert not {"0.5x", "11", "49", "0.6563"} & set(app.text(figure).split())


def test_the_dark_theme_reaches_both_panels(app):
    app.key("Ctrl+D")
    for figure in app.panels:
        assert near(app.pixels(figure), "#12161C", 2).mean() > 0.5
    app.key("Ctrl+D")


def test_a_dragged_guess_is_painted_in_the_column_space(app):
    app.key("G")
    tip = app.position_of(0, "guess vector", "column-space")
    app.drag(tip, tip + QPoint(-40, 25))
    assert near(app.pixels("column-space"), "#CC79A7").any()


def test_the_column_space_is_painted_again_after_it_was_empty(app):
    while len(app.rows):
        app.click(app.position_of(0), RIGHT)
    app.double_click(app.at(0, 1))
    app.double_click(app.at(4, 3))
    assert near(app.pixels("column-space"), "#0072B2").sum() > 300


def test_two_predictors_are_painted_as_points_and_a_plane(open_window):
    app = open_window(classic("duncan", ["income", "education"], "prestige"))
    app.drag(app.position_of(5), app.position_of(5) + QPoint(15, 50))
    assert near(app.pixels("data"), "#009E73").sum() > 500 and near(app.pixels("data"), "#0072B2").sum() > 500


def test_steps_glide_and_unrelated_ones_fade(app):
    lesson, fade = app.open_lesson(), app.window.surface.fade
    lesson.go(lesson.state.ids[3])
    assert app.editor.gliding and fade.isVisible()
    wait_until(fade.isHidden)


def test_nothing_is_drawn_while_nothing_changes(app):
    wait_until(lambda: not any(timer.isActive() for timer in app.window.findChildren(QTimer)))
    assert app.window.host.idle


def test_software_opengl_gives_the_same_pixels_through_a_resize_and_a_release(open_window):
    pictures = []
    for opengl in ("gpu", "software"):
        app = open_window(opengl=opengl)
        app.key("F9")
        app.slide.repaint_afresh()
        app.settle()
        pictures.append(app.pixels("column-space").astype(int))
        app.window.hide()
    assert near(pictures[1], "#D55E00").sum() > 300
    assert abs(pictures[0] - pictures[1]).max() <= 1
