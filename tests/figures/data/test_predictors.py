"""The data figure for two predictors, and for more."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Balls, Label, Points, Polygons, Segments, Solids
from hatspace.drawing.picture import Move
from hatspace.drawing.text.markup import unstyled
from hatspace.drawing.text.numbers import number
from hatspace.errors import InputError
from hatspace.figures.data.figure import FIGURE
from hatspace.figures.data.two_predictors import VIEWS
from hatspace.figures.scenes import check_panels, refit_views
from hatspace.figures.shared.results import fit_of, rows_of
from hatspace.lesson.edits import set_cells
from hatspace.lesson.scene import AxisRanges, Bounds
from support.course_scenes import classic, in_data, with_layers, xy
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, solids, text
from support.reference import DEGENERATE
from support.space import DIRECTIONS
from support.worked_examples import ols, scene_from


def duncan():
    return classic("duncan", ["income", "education"], "prestige")


def seen_from(scene, azimuth, elevation):
    return scene.with_view("data", replace(scene.panel("data").view, azimuth=azimuth, elevation=elevation))


def on_page(picture, scene, predictors, y):
    low, high = np.reshape(scene.panel("data").view.box, (3, 2)).T
    return picture.navigator.to_page(2 * (np.column_stack([predictors, y]) - low) / (high - low) - 1)


def test_the_plane_and_its_numbers_are_statsmodels():
    scene = with_layers(replace(duncan(), selection=(5,)), "leverage")
    picture, answer, rows = draw(scene, "data"), ols(scene), rows_of(scene.data)
    assert FIGURE.spatial(scene)
    assert all(f"{k} = {number(value)}" in text(picture) for k, value in enumerate(answer.params))
    assert f"E = {number(answer.ssr)}   R2 = {number(answer.rsquared)}" in text(picture)
    assert f"corr(x1, x2) = {number(np.corrcoef(rows.predictors.T)[0, 1])}" in text(picture)
    assert f"H6,6 = {number(answer.get_influence().hat_matrix_diag[5])}" in text(picture)
    feet = np.vstack([mark.ends[:, 1] for mark in marks(picture, Segments, "error")])
    expected = on_page(picture, scene, rows.predictors, answer.fittedvalues)
    assert np.sort(feet, axis=0) == pytest.approx(np.sort(expected, axis=0))


@pytest.mark.parametrize(("elevation", "behind"), [(80, -1), (-80, 1)])
def test_points_on_the_far_side_are_painted_before_the_plane(elevation, behind):
    scene = duncan()
    scene = scene.with_view("data", replace(scene.panel("data").view, elevation=elevation))
    picture = draw(scene, "data")
    painted = marks(picture)
    plane = next(k for k, mark in enumerate(painted) if (type(mark), mark.role) == (Polygons, "fit"))
    far = behind * ols(scene).resid > 0.2  # within half a pixel, a point lies in the plane
    for side, part in ((far, painted[:plane]), (~far, painted[plane:])):
        xy = np.vstack([mark.xy for mark in part if (type(mark), mark.role) == (Points, "data")])
        expected = picture.handles[0].at[side]
        assert np.sort(xy, axis=0) == pytest.approx(np.sort(expected, axis=0))


def test_edge_on_the_plane_is_a_line():
    corners = marks(draw(VIEWS[0].run(duncan()), "data"), Polygons, "fit")[0].corners[0]
    assert np.linalg.svd(corners - corners[0])[1][1] < 1e-6


@pytest.mark.parametrize("direction", [(-28, 22), (130, 50), (40, 0), (-30, -25)])
@pytest.mark.parametrize(("row", "by"), [(3, 60), (3, 200), (25, -150)])
def test_a_drag_changes_only_y_and_the_point_follows_the_pointer(direction, row, by):
    scene = seen_from(duncan(), *direction)
    handle = draw(scene, "data").handles[0]
    moved = handle.move(scene, Move(row, (0, 0), (40, by)))
    assert (rows_of(moved.data).predictors == rows_of(scene.data).predictors).all()
    assert draw(moved, "data").handles[0].at[row, 1] - handle.at[row, 1] == pytest.approx(by, abs=0.6)


def test_a_nudge_is_taken_back_by_its_opposite():
    scene = moved = duncan()
    for by in (8, 8, -8, -8):
        moved = draw(moved, "data").handles[0].move(moved, Move(3, (0, 0), (0, by), nudge=True))
    assert (xy(moved)[1] == xy(scene)[1]).all()


@pytest.mark.parametrize("direction", [(-28, 22), (130, 50), (0, 90), (-30, -25)])
def test_a_point_is_added_under_the_pointer(direction):
    scene = seen_from(duncan(), *direction)
    picture = draw(scene, "data")
    at = picture.navigator.to_page([0.8, -0.7, 0])
    assert draw(picture.add(scene, tuple(at)), "data").handles[0].at[-1] == pytest.approx(at, abs=1)


def test_points_are_balls_under_perspective_and_the_plane_is_the_fit():
    scene = duncan()
    picture = draw(scene, "data")
    (space,), (balls,) = marks(picture, Solids), solids(picture, Balls, "data")
    assert space.projection.convergence > 0 and balls.shadow
    heights = (balls.xyz - space.plane.outline[0]) @ space.plane.normal / space.plane.normal[2]
    box = scene.panel("data").view.box
    assert heights * (box.y_high - box.y_low) / 2 == pytest.approx(ols(scene).resid)


@pytest.mark.parametrize("size", [HALF, FULL, QUARTER, (740, 600)])
def test_from_any_direction_the_box_fills_its_panel_and_its_labels_are_clear(size):
    corners = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
    random = np.random.default_rng(0).uniform((-180, -90), (180, 90), (25, 2))
    for direction in [*DIRECTIONS, *random.tolist()]:
        picture = draw(seen_from(duncan(), *direction), "data", size)
        top = max(label.at[1] for label in marks(picture, Label, "fit")) + 20
        on_page = picture.navigator.to_page(corners)
        assert (on_page > (0, top)).all() and (on_page < size).all(), direction
        assert (np.ptp(on_page, axis=0) / (size[0], size[1] - top)).max() > 0.55, direction
        assert not label_faults(picture, size), direction
        assert "income" in text(picture) or "education" in text(picture)


def test_ticks_stand_beside_their_values():
    scene = duncan()
    picture, box = draw(scene, "data"), scene.panel("data").view.box
    ticks = [label for label in marks(picture, Label, "muted") if label.text in ("40", "80")]
    for value in (40, 80):
        ((x, y),) = on_page(picture, scene, [(box.x1_low, box.x2_high)], [value])
        assert any(
            each.text == str(value) and abs(each.at[1] - y) < 8 and 0 < x - each.at[0] < 60 for each in ticks
        )


def test_near_collinear_columns_swing_the_coefficients_and_not_h():
    t, wobble = np.linspace(0, 1, 8), np.resize([1, -1], 8)
    scene = scene_from(t, t + 0.002 * wobble, t + 0.1 * np.sin(9 * t))
    moved = draw(scene, "data").handles[0].move(scene, Move(3, (0, 0), (0, -20)))
    change = xy(moved)[1][3] - xy(scene)[1][3]
    assert np.abs(fit_of(moved).coefficients - fit_of(scene).coefficients).max() > 50 * change
    assert np.linalg.norm(fit_of(moved).fitted - fit_of(scene).fitted) < change
    picture = draw(moved, "data")
    assert f"1 = {number(ols(moved).params[1])}" in text(picture)
    corners = marks(picture, Polygons, "fit")[0].corners
    assert (corners > 0).all() and (corners < HALF).all()


def test_the_view_is_mended_for_other_columns_and_for_a_point_outside_the_box():
    scene = duncan()
    far = refit_views(replace(scene, data=set_cells(scene.data, 0, {scene.data.y_column: 900})))
    assert far.panel("data").view.box[5] > 900
    flat = scene.with_data(x_columns=scene.data.x_columns[:1])
    assert isinstance(refit_views(flat).panel("data").view, Bounds) and draw(flat, "data").handles
    for bad in (flat, scene.with_view("data", replace(scene.panel("data").view, box=AxisRanges(*[0.0] * 6)))):
        with pytest.raises(InputError, match="view"):
            check_panels(bad)


def test_many_points_are_sampled_but_the_selected_one_is_drawn():
    scene = replace(scene_from(*np.random.default_rng(0).normal(size=(3, 30_000))), selection=(7,))
    picture = draw(scene, "data")
    assert "2,001 of 30,000 points" in text(picture) and 7 in picture.handles[0].rows


def test_more_predictors_show_y_against_its_fit_beside_the_coefficients():
    scene = classic("mtcars", ["wt", "hp", "disp"], "mpg")
    picture, answer = draw(scene, "data"), ols(scene)
    assert not FIGURE.spatial(scene)
    assert in_data(picture, picture.handles[0].at) == pytest.approx(
        np.column_stack([answer.fittedvalues, xy(scene)[1]])
    )
    for term, value in zip(["intercept", "wt", "hp", "disp"], answer.params, strict=True):
        assert f"{term}\n{unstyled(number(value))}" in text(picture)
    assert np.ptp(draw(scene.with_model(fit_shown=0.0), "data").handles[0].at[:, 0]) == 0


@pytest.mark.parametrize("case", DEGENERATE)
@pytest.mark.parametrize("predictors", [2, 3])
def test_degenerate_scenes_are_drawn(case, predictors):
    x, y = DEGENERATE[case]
    scene = scene_from(*(np.power(x, k + 1) for k in range(predictors)), y)
    for figure in scene.shown:
        for size in (HALF, QUARTER):
            assert not label_faults(draw(scene, figure, size), size)
