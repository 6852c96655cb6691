"""Influence, bands, the truth, curves, eigen-space and the robust lines."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from sklearn.linear_model import Ridge

from hatspace.drawing.marks import Curves, Points, Segments
from hatspace.drawing.text.numbers import number, signed
from hatspace.figures.data.influence import COOK, LEVERAGE
from hatspace.figures.data.layers.principal_axis import PRINCIPAL
from hatspace.figures.scenes import with_initial_views
from hatspace.figures.shared.resampling import TRUTH
from hatspace.figures.transition import between
from hatspace.lesson.edits import add_point
from support.arithmetic import typed_lines, work_out
from support.course_scenes import course, each_course, in_data, with_layers, xy
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, text
from support.reference import DEGENERATE
from support.worked_examples import ols, resampled_ys

LAYERS = "leverage", "cook", "ghost", "confidence", "prediction", "principal", "theil-sen", "least-absolute"


def equation(slope, intercept):
    return "ŷ = x" if (slope, intercept) == (1, 0) else f"ŷ = {number(slope)}x {signed(intercept)}"


@each_course
def test_influence_and_the_ghost_line_are_statsmodels(name):
    scene = with_layers(replace(course(name), selection=(5,)), "cook", "ghost")
    influence, (x, y) = ols(scene).get_influence(), xy(scene)
    shown = text(draw(scene, "data"))
    leverage, cook = influence.hat_matrix_diag[5], influence.cooks_distance[0][5]
    assert f"H6,6 = {number(leverage)}   Cook's D6 = {number(cook)}" in shown
    assert equation(*np.polyfit(np.delete(x, 5), np.delete(y, 5), 1)) in shown
    assert f"missed by {number(influence.resid_press[5])}" in shown


def test_areas_are_in_proportion_to_leverage_or_else_to_cooks_distance():
    scene = LEVERAGE.set(course("A"), True)
    influence = ols(scene).get_influence()
    for sized, values in (
        (scene, influence.hat_matrix_diag),
        (COOK.set(scene, True), influence.cooks_distance[0]),
    ):
        sizes = marks(draw(sized, "data"), Points, "data")[0].size
        seen = sizes > 7
        assert seen.sum() >= 4 and sizes[seen] ** 2 / values[seen] == pytest.approx(
            sizes.max() ** 2 / values.max()
        )
    assert "H7,7 = 0.8804" in text(draw(add_point(scene, [20], 0), "data"))


def test_among_very_many_points_the_most_influential_are_still_drawn_to_size():
    x, y = np.random.default_rng(0).normal(size=(2, 6000))
    picture = draw(with_layers(scene_of((x, y)), "leverage"), "data")
    sized = marks(picture, Points, "data")[1]
    assert abs(in_data(picture, sized.xy[sized.size.argmax()])[0]) == pytest.approx(abs(x).max())
    assert "50 largest" in picture.description


def test_a_point_that_alone_decides_the_slope_has_no_ghost_and_no_cooks_distance():
    scene = with_layers(replace(scene_of(([1, 1, 1, 5], [1, 2, 4, 9])), selection=(3,)), "cook", "ghost")
    shown = text(draw(scene, "data"))
    assert "undefined at leverage 1" in shown and "there is no unique fit" in shown


@each_course
@pytest.mark.parametrize("degree", [1, 2])
def test_the_bands_are_statsmodels(name, degree):
    scene = with_layers(course(name), "confidence", "prediction").with_model(degree=degree)
    picture, (x, y) = draw(scene, "data"), xy(scene)
    answer = sm.OLS(y, np.vander(x, degree + 1)).fit()
    for role, of_new_point in ("fit", False), ("sky", True):
        upper, lower = in_data(picture, marks(picture, Curves, role)[0].xy)
        expected = answer.get_prediction(np.vander(upper[:, 0], degree + 1)).conf_int(of_new_point)
        assert np.column_stack([lower[:, 1], upper[:, 1]]) == pytest.approx(expected)


def test_bands_say_why_they_are_missing():
    assert (
        "under ridge"
        in draw(with_layers(course("A"), "confidence").with_model(ridge=1.0), "data").description
    )
    assert (
        "No bands" in draw(with_layers(scene_of(DEGENERATE["two points"]), "prediction"), "data").description
    )


@pytest.mark.parametrize("degree", [1, 3])
def test_the_fan_is_made_of_the_fits_to_the_samples(degree):
    scene = TRUTH.set(course("duncan"), True).with_model(degree=degree)
    picture = draw(scene, "data")
    (fan,) = marks(picture, Curves, "sky")
    across, up = in_data(picture, fan.xy[4]).T
    assert up == pytest.approx(np.polyval(np.polyfit(xy(scene)[0], resampled_ys(scene)[4], degree), across))
    assert f"{len(fan.xy)} of 200 refits" in text(picture)


@each_course
def test_curves_ridge_and_no_intercept_show_the_right_coefficients(name):
    scene = course(name)
    x, y = xy(scene)
    written = typed_lines(draw(scene.with_model(degree=2), "data"), "fit")[0].removeprefix("ŷ = ")
    heights = [float(work_out(written, x=each)) for each in x.tolist()]
    assert heights == pytest.approx(np.polyval(np.polyfit(x, y, 2), x), abs=np.ptp(y) / 800)
    answer, shown = sm.OLS(y, x).fit(), text(draw(scene.with_model(intercept=False), "data"))
    assert f"ŷ = {number(answer.params[0])}x\n" in shown and f"{number(answer.rsquared)} (uncentred)" in shown
    slope = Ridge(4).fit((x / x.std())[:, None], y).coef_[0] / x.std()
    shown = text(draw(scene.with_model(ridge=4.0), "data"))
    assert equation(slope, y.mean() - slope * x.mean()) in shown and "ridge λ = 4" in shown


@each_course
def test_the_three_lines_of_eigen_space_each_have_their_own_residuals(name):
    scene = with_initial_views(PRINCIPAL.set(course(name), True))
    picture, (x, y) = draw(scene, "data", FULL), xy(scene)
    values, vectors = np.linalg.eigh(np.cov(x, y))
    assert picture.navigator.x_scale == pytest.approx(-picture.navigator.y_scale)
    assert f"principal axis: {number(vectors[1, 1] / vectors[0, 1])}" in text(picture)
    assert f"x on y: {number(1 / np.polyfit(y, x, 1)[0])}" in text(picture)
    assert f"λ1 = {number(values[1])}" in text(picture) and f"λ2 = {number(values[0])}" in text(picture)
    least = {
        "accent": values[0] * (len(x) - 1),
        "error": ols(scene).ssr,
        "sky": np.polyfit(y, x, 1, full=True)[1][0],
    }
    for role, error in least.items():
        sticks = in_data(picture, marks(picture, Segments, role)[0].ends)
        assert (np.diff(sticks, axis=1) ** 2).sum() == pytest.approx(error)
    outline = in_data(picture, marks(picture, Curves, "slate")[0].xy[0]) - (x.mean(), y.mean())
    assert (outline @ np.linalg.inv(np.cov(x, y)) * outline).sum(axis=1) == pytest.approx(4)


def test_equal_scales_are_reached_by_degrees():
    start = course("starsCYG")
    end = with_initial_views(PRINCIPAL.set(start, True))
    frames = [draw(between(start, end, t), "data").navigator for t in np.linspace(0, 1, 21).tolist()]
    ratios = np.array([-axes.x_scale / axes.y_scale for axes in frames])
    assert ratios[0] > 2 and ratios[-1] == pytest.approx(1)
    assert np.abs(np.diff(ratios)).max() < 0.15 * (ratios[0] - 1)


@each_course
def test_the_robust_lines_are_scipys(name):
    scene = with_layers(course(name), "theil-sen", "least-absolute")
    picture, (x, y) = draw(scene, "data"), xy(scene)
    assert f"Theil-Sen:  {equation(*stats.theilslopes(y, x, method='joint')[:2])}" in text(picture)
    line = np.polyfit(*in_data(picture, marks(picture, Segments, "accent")[0].ends[0]).T, 1)
    dual = optimize.linprog(-y, A_eq=[x, np.ones(len(x))], b_eq=[0, 0], bounds=(-1, 1))
    assert np.abs(y - np.polyval(line, x)).sum() == pytest.approx(-dual.fun)


def test_with_many_points_the_robust_lines_say_that_they_are_of_a_sample():
    scene = scene_of(np.random.default_rng(0).normal(size=(2, 4000)))
    shown = text(draw(with_layers(scene, "theil-sen", "least-absolute"), "data"))
    assert "200,000 sampled pairs" in shown and "3,000 sampled points" in shown


@pytest.mark.parametrize("case", DEGENERATE)
def test_every_layer_draws_every_degenerate_scene(case):
    scene = replace(scene_of(DEGENERATE[case]), selection=(0,) if DEGENERATE[case][0] else ())
    for layered in (TRUTH.set(scene, True), *(with_layers(scene, layer) for layer in LAYERS)):
        for size in (HALF, QUARTER):
            assert not label_faults(draw(layered, "data", size), size)
