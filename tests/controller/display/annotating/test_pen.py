"""Ink lands on the same thing on every screen, and lives in the scene like any other change."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.annotations.pictures import label_box, leaves
from hatspace.drawing.annotations.smoothing import smoothed, thinned
from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import unstyled
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import showing
from hatspace.figures.shared.linked_layers import Y_VECTOR
from hatspace.lesson.annotations import MAX_STROKES, InkStroke
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.lesson.table import Column, Table
from hatspace.storage.trimming import trimmed
from support.annotating import draw, middle, ring, strokes
from support.lessons import text_scene
from support.metrics import measure


def on_projector(app, size=(1024, 768)):
    app.sizes["projector"], app.screen = size, "projector"
    app.settle()


def circle_a_point(app, index=3):
    app.controller.tools.take("pen")
    draw(app, ring(app, app.position_of(index)))


def word_at(app, word, figure=""):
    """The pixel in the middle of a word, found from the labels alone."""
    slide = app.frame().slide
    marks = slide.panels[figure].picture.marks if figure else slide.layout.words
    label = next(each for each in leaves(marks) if isinstance(each, Label) and word in unstyled(each.text))
    start, box = label.text.index(word), label_box(label, measure)
    x = box.left + sum(measure(label.text[:end], label.size).width for end in (start, start + len(word))) / 2
    return (
        app.on_page(figure, (x, label.at[1]))
        if figure
        else app.point(x, label.at[1]) * slide.layout.word_scale
    )


def test_ink_stays_with_the_data_in_a_zoom_and_on_a_screen_of_another_shape(app):
    circle_a_point(app)
    width = np.ptp(strokes(app)[0][:, 0])
    assert not app.scene.data.edits
    app.wheel(app.at(1, 3), 2)
    assert middle(strokes(app)[0]) == pytest.approx(app.position_of(3), abs=1)
    assert np.ptp(strokes(app)[0][:, 0]) == pytest.approx(2 * width, abs=1)
    on_projector(app)
    assert middle(strokes(app, "projector")[0]) == pytest.approx(app.position_of(3), abs=1)


def test_ink_is_cut_off_at_the_plot_but_not_where_it_was_drawn(app):
    circle_a_point(app)
    plot = app.picture().navigator.rect
    draw(app, ring(app, app.on_page("data", (plot.left + 8, plot.centre[1])), 30))
    inner, outer = app.frame().slide.annotations.strokes
    assert inner.mark.clip == pytest.approx(plot)
    assert outer.stroke.region == "plot" and outer.mark.clip.holds(outer.line.xy).all()


def test_ink_on_times_stays_when_a_far_point_changes_their_unit(open_app):
    years = 2020 + np.arange(6) / (366 * 24 * 60)
    table = Table((Column("when", years, time=True), Column("y", np.array([1.0, 3, 2, 5, 4, 6]))))
    app = open_app(Scene(Data(table, (0,), 1), shown=("data",)))
    circle_a_point(app)
    app.editor.edit("", lambda scene: scene.with_data(edits=((5, 0, 2020.01),)), glide=0)
    app.settle()
    assert middle(strokes(app)[0]) == pytest.approx(app.position_of(3), abs=1)


def test_ink_on_the_title_and_in_text_follows_its_word_when_the_lines_break_elsewhere(app):
    words = "- The residuals are what the line leaves over, and least squares makes their squares tiny indeed"
    app.open_lesson(Lesson((Step(text_scene(words, "data"), "Why we square", "All about errors"),)))
    app.run("ink.highlighter")
    wanted = ("square", ""), ("errors", ""), ("tiny", "text")
    for word in wanted:
        draw(app, [word_at(app, *word) + app.point(across, 0) for across in (-14, 0, 14)])
    for size in (1024, 768), (2400, 800):
        on_projector(app, size)
        for xy, word in zip(strokes(app, "projector"), wanted, strict=True):
            assert middle(xy) == pytest.approx(word_at(app, *word), abs=3)


def test_a_stroke_from_one_panel_to_another_keeps_both_its_ends(app):
    def ends():
        return np.array([app.position_of(3), app.position_of(0, Y_VECTOR, "column-space")])

    app.run("ink.pen")
    draw(app, list(np.linspace(*ends(), 9) - np.outer(np.sin(np.linspace(0, np.pi, 9)), (0, 40))))
    on_projector(app)
    app.wheel(app.at(1, 3), 1.3)
    assert strokes(app, "projector")[0][[0, -1]] == pytest.approx(ends(), abs=2)


@pytest.mark.parametrize("figure", FIGURES)
def test_ink_is_where_it_was_drawn_in_every_figure(open_app, figure):
    app, chance = (
        open_app(showing(opening_scene().with_experiment(trials=10), [figure])),
        np.random.default_rng(1),
    )
    app.run("ink.pen")
    for start, end in chance.uniform((2, 2), (1098, 688), (12, 2, 2)):
        end = start + (end - start) * chance.choice([0.1, 1])
        draw(app, [start, (start + end) / 2, end])
        assert strokes(app)[-1][[0, -1]] == pytest.approx(np.array([start, end]), abs=0.2)
    assert len(strokes(app)) == 12


def test_no_figure_is_drawn_again_for_a_stroke_and_no_stroke_for_a_drag(app):
    app.run("ink.pen")
    panels = app.panels
    circle_a_point(app)
    assert app.panels == panels
    (drawn,) = app.frame().slide.annotations.strokes
    app.run("ink.stop")
    app.drag_a_point()
    assert app.frame().slide.annotations.strokes == (drawn,)


def test_the_other_screen_shows_a_stroke_while_it_is_drawn(app):
    on_projector(app, (2200, 1380))
    app.screen = "main"
    app.run("ink.pen")
    app.press(app.point(100, 200))
    app.move(app.point(150, 260))
    assert strokes(app, "projector")[0] == pytest.approx(np.array([[200, 400], [300, 520]]))
    assert not app.scene.ink


def test_a_tap_is_a_dot_and_each_tool_keeps_its_colour(app):
    app.run("ink.blue")
    app.double_click(app.at(-3, 5))
    app.run("ink.highlighter")
    app.click(app.at(-2, 5))
    found = [(len(each.points), each.colour, each.highlighter) for each in app.scene.ink]
    assert found == [(1, "blue", False), (1, "blue", False), (1, "yellow", True)] and len(app.rows) == 7


def test_strokes_are_erased_cleared_and_brought_back(app):
    for index in (0, 3, 6):
        circle_a_point(app, index)
    first, second, third = ink = app.scene.ink
    app.right_click(app.position_of(3))  # inside the ring, on the point, which a pen leaves alone
    assert app.scene.ink == ink and len(app.rows) == 7
    app.right_click(app.position_of(3) + app.point(24, 0))
    assert app.scene.ink == (first, third)
    app.wait(2)
    app.run("ink.eraser")
    app.drag(app.position_of(0) - app.point(0, 70), app.position_of(0) + app.point(0, 70), steps=1)
    assert app.scene.ink == (third,)
    app.run("ink.clear")
    assert not strokes(app)
    app.run("edit.undo", "edit.undo", "edit.undo", "ink.stop")
    assert app.scene.ink == ink
    app.right_click(app.position_of(6) + app.point(0, -30))
    assert app.scene.ink == (first, second)


def test_a_second_finger_takes_back_the_stroke_and_zooms(app):
    app.run("ink.pen")
    at, view = app.at(-2, 5), app.scene.panel("data").view
    app.touch("begin", at)
    for gap in (20, 40):
        app.touch("move", at, at + app.point(gap, 0))
    app.touch("move", at + app.point(0, 30))
    app.touch("end", at + app.point(0, 30))
    assert not app.scene.ink and not strokes(app) and app.scene.panel("data").view != view


def test_ink_on_the_data_goes_with_them_and_ink_on_the_title_stays(app):
    app.open_lesson(Lesson((Step(opening_scene(), "Why we square"),)))
    circle_a_point(app)
    app.click(word_at(app, "square"))
    app.controller.data.choose(from_points([1, 2, 3], [2, 1, 5]))
    assert [stroke.figure for stroke in app.scene.ink] == [""]


def test_ink_in_class_is_an_improvisation_until_it_is_kept(app):
    app.open_lesson(Lesson((Step(opening_scene()), Step(opening_scene()))))
    app.run("present.start")
    circle_a_point(app)
    app.run("snapshots.take", "clicker.next")
    assert not strokes(app) and app.controller.tools.tool == "pen"
    app.run("clicker.back")
    assert len(strokes(app)) == 1 and not app.lesson.unsaved
    app.run("step.keep-changes", "present.stop")
    assert app.lesson.edited.steps[0].scene.ink == app.lesson.snapshots[0].scene.ink == app.scene.ink
    assert app.controller.tools.tool == ""


def test_a_new_step_takes_only_the_ink_that_the_last_does_not_hold(app):
    circle_a_point(app)
    app.run("step.add")
    assert len(app.scene.ink) == 1
    app.run("present.start")
    circle_a_point(app, 0)
    old, new = app.scene.ink
    app.run("step.add", "present.stop", "step.add")
    assert [step.scene.ink for step in app.lesson.edited.steps] == [(old,), (new,), ()]


def test_ink_on_a_step_without_points_is_saved(app):
    app.open_lesson(Lesson((Step(text_scene("- Tiny errors")),)))
    app.run("ink.pen")
    app.click(word_at(app, "errors", "text"))
    saved = trimmed(app.lesson.to_save, Extras()).steps[0].scene
    assert not saved.data.next_id and saved.ink == app.scene.ink != ()


def test_a_change_of_step_drops_the_stroke_under_way(app):
    app.open_lesson(Lesson((Step(opening_scene()), Step(opening_scene()))))
    app.run("ink.pen")
    app.press(app.at(0, 5))
    app.run("clicker.next")
    app.release(app.at(1, 5))
    assert not strokes(app) and not app.lesson.unsaved


def test_a_stroke_past_the_limit_is_refused(open_app):
    app = open_app(replace(opening_scene(), ink=(InkStroke(((0.5, 0.5),)),) * MAX_STROKES))
    app.run("ink.pen")
    app.click(app.at(0, 5))
    assert len(app.scene.ink) == MAX_STROKES and "at most 1,000 strokes" in app.messages["warning"][0]


@pytest.mark.parametrize("count", [12, 40, 120])
def test_a_circle_on_whole_pixels_becomes_round(count):
    turn = np.linspace(0, 2 * np.pi, count)
    xy = thinned(smoothed(np.rint(100 * np.stack([np.cos(turn), np.sin(turn)], axis=1))))
    assert np.hypot(*xy[3:-3].T) == pytest.approx(100, abs=1.2) and len(xy) < 130
    assert xy[[0, -1]] == pytest.approx(np.array([[100, 0], [100, 0]]))
