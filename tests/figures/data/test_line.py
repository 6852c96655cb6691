"""The points, the fit, the guess and the pairwise lines."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Label, PairLines, Points, Polygons, Segments
from hatspace.drawing.picture import Move, Target
from hatspace.drawing.text.numbers import number, signed
from hatspace.figures.scenes import with_initial_views
from hatspace.figures.shared.guessing import DESCENT, guess_error, with_guess
from hatspace.figures.shared.placing import SNAP
from hatspace.lesson.scene import Line, opening_scene
from support.course_scenes import classic, course, each_course, in_data, with_layers, xy
from support.pictures import FULL, HALF, QUARTER, box, draw, label_faults, marks, scene_of, text
from support.reference import DEGENERATE
from support.worked_examples import ols


def test_the_opening_scene():
    shown = text(draw(opening_scene(), "data"))
    assert all(part in shown for part in ("ŷ = 0.5x + 1.5", "E = 11 ", "μx = 1", "μy = 2", "(μx, μy)"))


@each_course
def test_the_line_its_residuals_and_its_numbers_are_statsmodels(name):
    scene = with_layers(course(name), "residuals")
    picture, answer, (x, y) = draw(scene, "data"), ols(scene), xy(scene)
    intercept, slope = answer.params
    assert f"ŷ = {number(slope)}x {signed(intercept)}" in text(picture)
    assert f"E = {number(answer.ssr)}   R2 = {number(answer.rsquared)}" in text(picture)
    across, up = in_data(picture, marks(picture, Segments, "fit")[0].ends[0]).T
    assert up == pytest.approx(intercept + slope * across)
    sticks = in_data(picture, marks(picture, Segments, "error")[0].ends)
    assert sticks[:, :, 1] == pytest.approx(np.column_stack([y, answer.fittedvalues]))
    diamond = next(mark for mark in marks(picture, Points) if mark.shape == "diamond")
    assert in_data(picture, diamond.xy[0]) == pytest.approx([x.mean(), y.mean()])


def test_squares_are_square_on_the_page_and_their_areas_add_up_to_the_error():
    picture = draw(with_layers(course("A"), "squares"), "data")
    width, height = np.ptp(marks(picture, Polygons, "error")[0].corners, axis=1).T
    assert width == pytest.approx(height)
    assert (width * height).sum() / picture.navigator.y_scale**2 == pytest.approx(5.282297)


def test_two_selected_points_show_their_line_and_weight():
    shown = text(draw(replace(course("A"), selection=(0, 5)), "data", FULL))
    assert f"y = {number(5 / 7)}x + {number(9 / 7)}" in shown
    assert f"= 49, or {number(4900 / 209)}% of all" in shown


def test_the_pairwise_lines_collapse_onto_the_fit():
    picture = draw(course("A"), "data", animation="collapse", progress=1.0)
    x, y = in_data(picture, marks(picture, PairLines)[0].anchors(np.arange(6))).T
    assert y == pytest.approx((179 * x + 125) / 209)


def test_the_origin_at_the_mean_leaves_no_intercept():
    assert (
        f"ŷ′ = {number(179 / 209)}x′ + 0\n" in text(draw(with_layers(course("A"), "origin"), "data")) + "\n"
    )


def test_the_guess_has_its_own_error_which_only_falls_as_it_descends():
    scene = with_guess(course("A")).with_model(guess=Line(-1.0, 9.0))
    x, y = xy(scene)
    assert f"E = {number(((y + x - 9) ** 2).sum())}  (guess)" in text(draw(scene, "data"))
    errors = [guess_error(scene, DESCENT.at(scene, t).model.guess) for t in np.linspace(0, 1, 41).tolist()]
    assert (np.diff(errors) < 0).all() and errors[-1] == pytest.approx(5.282297)


def test_a_hidden_fit_is_given_away_by_no_layer():
    layers = "residuals squares cook ghost confidence prediction principal theil-sen least-absolute"
    scene = with_layers(replace(course("A"), selection=(1,)), *layers.split()).with_model(fit_shown=0.0)
    picture = draw(scene, "data")
    assert not any(marks(picture, role=role) for role in ("fit", "error", "accent", "sky", "slate"))
    assert "Cook's D" not in text(picture)


@pytest.mark.parametrize("snap", [False, True])
def test_a_dragged_point_stays_in_view(snap):
    scene = SNAP.set(with_initial_views(opening_scene()), snap)
    handle, bounds = draw(scene, "data").handles[0], scene.panel("data").view
    x, y = xy(handle.move(scene, Move(0, (0, 0), (-5000, -5000))))
    assert bounds.left <= x[0] < -4 and 5 < y[0] <= bounds.top
    assert (x[0] % 1 == 0) == snap


def test_coincident_points_show_their_count_by_area():
    (dots,) = marks(draw(scene_of(([1, 1, 1, 1, 5], [2, 2, 2, 2, 0])), "data"), Points, "data")
    assert dots.size.max() == pytest.approx(2 * dots.size.min())


def test_the_pointer_reads_a_points_name_and_values():
    scene = classic("duncan", ["income"], "prestige").with_data(label_column=0)
    assert "accountant (62, 82)" in text(draw(scene, "data", hover=Target("point", 0, True)))


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("no points", "double-click"),
        ("one point", "no unique line"),
        ("all x equal", "no unique line"),
        ("all y equal", "the slope is 0"),
        ("two points", "Two points fix the line"),
        ("on a line", "a perfect fit"),
    ],
)
def test_degenerate_scenes_are_explained(case, words):
    assert words in draw(scene_of(DEGENERATE[case]), "data").description


@pytest.mark.parametrize("columns", [("cars", "speed", "dist"), ("faithful", "eruptions", "waiting")])
def test_the_name_of_the_mean_hides_no_point(columns):
    scene = classic(columns[0], [columns[1]], columns[2])
    picture = draw(scene, "data")
    label = next(label for label in marks(picture, Label) if label.text.startswith("("))
    assert not box(label).inset(-6).holds(picture.handles[0].at).any()
    assert not [fault for size in (HALF, QUARTER) for fault in label_faults(draw(scene, "data", size), size)]
