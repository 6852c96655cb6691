"""Callouts follow what they are pinned to, stay clear of it, and are saved with it."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.annotations.pictures import label_box, leaves
from hatspace.drawing.marks import Arrow, Label
from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.text.markup import TEX
from hatspace.figures.data.original_axes import ORIGINAL_AXES
from hatspace.figures.scenes import showing
from hatspace.lesson.annotations import MAX_CALLOUTS, Callout
from hatspace.lesson.data import from_points
from hatspace.lesson.edits import remove_points
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.rescaling import take_log
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.storage.trimming import trimmed
from support.annotating import callouts, in_pixels, pin
from support.metrics import measure
from support.pictures import marks, solids


def subject(app):
    (drawn,) = callouts(app)
    return in_pixels(app, drawn.subject.at)


def middle_of_vector(app, role):
    picture = app.picture("column-space")
    (arrow,) = solids(picture, Arrow, role)
    return app.on_page("column-space", picture.navigator.to_page([arrow.tail, arrow.tip]).mean(axis=0))


@pytest.mark.parametrize("figure", ["data", "residuals"])
def test_a_callout_follows_its_point_to_every_edge_without_a_jump(open_app, figure):
    app = open_app(showing(opening_scene(), [figure, "algebra"]))
    assert pin(app, app.position_of(3, figure=figure), "An outlier, perhaps").row == 3
    panel, start = app.frame().slide.annotations.pictures[figure], app.position_of(3, figure=figure)
    corners = [in_pixels(app, corner) for corner in panel.regions[""].rect.corners]
    app.press(start)
    last = callouts(app)[0].frame.centre
    for end in (*corners, corners[0]):
        for position in np.linspace(start, end, 120)[1:]:
            app.move(start := position)
            frame = callouts(app)[0].frame
            assert subject(app) == pytest.approx(app.position_of(3, figure=figure))
            assert frame.meet(panel.rect) == frame and np.abs(np.subtract(frame.centre, last)).max() < 50
            last = frame.centre


def test_a_callout_keeps_to_its_plot_where_a_figure_shows_a_row_twice(open_app):
    app = open_app(Scene(take_log(from_points([1, 2, 3, 4], [1, 3, 9, 20]), 1), shown=("data",)), (1600, 800))
    app.set(ORIGINAL_AXES, True)
    for handle in [each for each in app.picture().handles if each.rows is not None]:
        pin(app, position := app.on_page("data", handle.at[2]), "Third")
        assert in_pixels(app, callouts(app)[-1].subject.at) == pytest.approx(position)
    assert [each.region for each in app.scene.callouts] == ["", "original"]


def test_a_callout_on_the_line_keeps_its_x_and_hides_with_the_fit(app):
    assert pin(app, app.at(5, 4), "The fit").anchor == "fit"
    app.drag_a_point()
    slope, intercept = np.polyfit(app.rows.x, app.rows.y, 1)
    assert subject(app) == pytest.approx(app.at(5, 5 * slope + intercept), abs=0.01)
    app.set(app.setting("Fit"), False)
    assert not callouts(app) and app.scene.callouts
    app.set(app.setting("Fit"), True)
    assert callouts(app)


@pytest.mark.parametrize(("anchor", "role"), [("y", "data"), ("h", "fit"), ("e", "error")])
def test_a_callout_follows_its_vector_in_an_orbit(app, anchor, role):
    assert pin(app, middle_of_vector(app, role), "This one").anchor == anchor
    before, corner = subject(app), app.point(1080, 660)
    app.drag(corner, corner - app.point(120, 30))
    assert subject(app) == pytest.approx(middle_of_vector(app, role), abs=0.5)
    assert subject(app) != pytest.approx(before, abs=2)


@pytest.mark.parametrize("index", range(7))
def test_a_new_callout_covers_no_label_and_no_point(app, index):
    pin(app, app.position_of(index), "Look here")
    frame, picture = callouts(app)[0].frame, app.picture()
    assert not frame.inset(-10).holds(picture.handles[0].at).any()
    assert not any(frame.meet(label_box(label, measure)) for label in marks(picture, Label))


def test_a_click_chooses_something_else_than_the_selected_point_s_callout(app):
    writer = app.controller.callouts
    app.click(app.position_of(4))
    app.run("callouts.write")
    writer.write("Low")
    writer.finish()
    app.settle()
    app.run("callouts.write")
    app.click(app.position_of(0))
    writer.write("Far left")
    writer.finish()
    assert [(each.row, each.text) for each in app.scene.callouts] == [(4, "Low"), (0, "Far left")]


def test_the_selection_is_written_on_and_the_box_is_moved_edited_and_removed(app):
    writer = app.controller.callouts
    app.click(app.position_of(4))
    app.run("callouts.write")
    writer.write("Low")
    writer.finish()
    app.settle()
    start = in_pixels(app, callouts(app)[0].frame.centre)
    app.drag(start, end := app.at(-2, 5))
    assert in_pixels(app, callouts(app)[0].frame.centre) == pytest.approx(end, abs=0.1)
    for text, close in (("Dropped", writer.cancel), ("Very low", writer.finish)):
        app.double_click(end)
        writer.write(text)
        close()
        app.settle()
    assert [(each.row, each.text) for each in app.scene.callouts] == [(4, "Very low")] and len(app.rows) == 7
    app.right_click(end)
    assert not app.scene.callouts and not app.controller.tools.tool
    assert [change.title for change in app.history.done] == [
        f"{verb} callout" for verb in ("Add a", "Move the", "Edit the", "Remove the")
    ]


def test_a_callout_goes_and_comes_back_with_its_point(app):
    pin(app, app.position_of(3), "Odd")
    app.right_click(app.position_of(3))
    assert not callouts(app)
    app.run("edit.undo")
    assert subject(app) == pytest.approx(app.position_of(3))


def test_a_callout_stays_on_its_row_in_other_units_and_one_on_a_place_goes(app):
    pin(app, app.position_of(3), "Odd")
    assert pin(app, app.at(5.5, -2), "Empty").region == "plot"
    app.run("data.swap")
    assert subject(app) == pytest.approx(app.position_of(3))


def test_formulas_and_symbols_are_set_in_the_notation_on_show(app):
    pin(app, app.position_of(3), "<b>*[[slope]]*</b> $x^2$")
    for notation in NOTATIONS.values():
        app.run(f"view.notation.{notation.name}")
        words = " ".join(label.text for label in callouts(app)[0].words.labels)
        assert words.startswith(f"<b>*{notation.plain('[[slope]]')}*</b>") and f"{TEX}x^2" in words


def test_a_callout_fades_in_on_its_click(app):
    app.open_lesson(Lesson((Step(opening_scene()),)))
    pin(app, app.position_of(3), "Odd")
    app.run("click.add", "clicker.back")
    assert not callouts(app)
    app.controller.run("clicker.next")
    app.tick()
    app.tick(0.2)
    assert 0 < list(leaves([callouts(app)[0].mark]))[-1].opacity < 1
    app.settle()
    assert callouts(app)[0].callout.shown == 1


def test_saving_renumbers_the_rows_that_callouts_are_pinned_to():
    pinned = Callout("Kept", "data", 5), Callout("Gone", "data", 1), Callout("Line", "data", anchor="fit")
    scene = remove_points(replace(opening_scene(), callouts=pinned), [0, 1])
    saved = trimmed(Lesson((Step(scene),)), Extras()).steps[0].scene
    assert [(each.text, each.row) for each in saved.callouts] == [("Kept", 3), ("Line", None)]
    assert saved.data.value(3, 0) == scene.data.value(5, 0)


def test_a_callout_past_the_limit_is_refused(open_app):
    app = open_app(replace(opening_scene(), callouts=(Callout("Far", "residuals", 0),) * MAX_CALLOUTS))
    pin(app, app.position_of(3), "One more")
    assert len(app.scene.callouts) == MAX_CALLOUTS and "at most 20 callouts" in app.messages["warning"][0]
