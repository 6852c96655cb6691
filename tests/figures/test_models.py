"""Groups, levels, weights and logs in the figures of the fit."""

import os
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from hatspace.api.from_arrays import scene_from
from hatspace.drawing.marks import Curves, Points, Polygons, Segments
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.vectors import vectors_of
from hatspace.figures.parameters.coefficient_plane import plane_of
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import animations_of, check_panels, refit_views, settings_of, showing
from hatspace.figures.settings import Toggle
from hatspace.figures.shared.linked_layers import PAIRS
from hatspace.figures.shared.modelling import LINES
from hatspace.figures.shared.resampling import resampled
from hatspace.figures.shared.results import fit_of, moments_of
from hatspace.figures.transition import between
from hatspace.lesson.edits import set_cells
from hatspace.lesson.scene import Line
from hatspace.maths.pairs import pair_lines, some_pairs
from support.pictures import FULL, draw, label_faults, marks, text
from support.random_scenes import random_moment
from support.reference import SET_A

WEIGHTS = [1, 2, 1, 3, 1, 2]
_RNG = np.random.default_rng(3)
TABLE = pd.DataFrame({"x": _RNG.uniform(1, 9, 24), "g": list("abc") * 8, "w": _RNG.uniform(0.5, 3, 24)})
TABLE["y"] = 9 + TABLE.x * TABLE.g.map({"a": 1, "b": 2, "c": -0.5}) + _RNG.normal(size=24)
FORMULAS = {"one": "y ~ x", "parallel": "y ~ x + g", "separate": "y ~ x * g"}
SEEDS = {"data": 250, "column-space": 60, "parameters": 60, "residuals": 40, "hat-matrix": 30, "algebra": 30}
SEEDS |= {"diagnostics": 40, "added-variable": 40}


def scene_of(x, y, lines=None, **columns):
    return scene_from(x, y, 1, True, lines, **columns)


def grouped(lines):
    return scene_of(TABLE.x, TABLE.y, lines, group=TABLE.g, weights=TABLE.w)


def reference(formula):
    return smf.wls(formula, TABLE, weights=TABLE.w).fit()


WEIGHTED = scene_of(*SET_A, weights=WEIGHTS)
REPEATED = scene_of(*(np.repeat(each, WEIGHTS) for each in SET_A))


@pytest.mark.parametrize("figure", SEEDS)
def test_random_scenes_are_drawn_with_clear_labels_and_glide(figure):
    faults = []
    for seed in range(int(os.environ.get("HATSPACE_LABEL_SEEDS", SEEDS[figure]))):
        scene, context = random_moment(figure, seed, models=True)
        picture = figure_named(figure).draw(scene, context)
        faults += [f"seed {seed}: {each}" for each in label_faults(picture, (context.width, context.height))]
        check_panels(scene)
        if LINES.applies(scene):
            other = refit_views(LINES.set(scene, "separate" if scene.model.lines == "one" else "one"))
            assert figure_named(figure).draw(between(scene, other, 0.4), context).marks
    assert not faults


@pytest.mark.parametrize("lines", ["parallel", "separate"])
def test_each_group_has_its_look_its_name_and_its_equation(lines):
    picture, theirs = draw(grouped(lines), "data", FULL), reference(FORMULAS[lines])
    looks = [(each.role, each.shape) for each in marks(picture, Points) if len(each.xy) == 8]
    assert len({role for role, _ in looks}) == len({shape for _, shape in looks}) == 3
    for name in "abc":
        height, further = theirs.predict(pd.DataFrame({"x": [0, 1], "g": name}))
        found = re.search(rf"{name}:  ŷ = (\S+)x \+ (\S+)", text(picture).replace("−", "-"))
        assert_allclose([float(found[1]), float(found[2])], [further - height, height], rtol=1e-3)
        assert name in text(picture).splitlines()
    assert f"weighted E = {number(theirs.ssr)}   R2 = {number(theirs.rsquared)}" in text(picture)


def test_the_lines_glide_from_one_choice_to_the_next():
    def slope(scene):
        picture = draw(scene, "data", FULL)
        (ends,) = (each.ends[0] for each in marks(picture, Segments, "accent"))
        (x1, y1), (x2, y2) = map(picture.navigator.to_data, ends)
        return (y2 - y1) / (x2 - x1)

    start, end = (showing(grouped(lines), ["data"]) for lines in ("parallel", "separate"))
    shared, own = reference("y ~ x + g").params.x, reference("y ~ x * g").params[["x", "x:g[T.b]"]].sum()
    slopes = [slope(between(start, end, progress)) for progress in (0, 0.5, 1)]
    assert_allclose(slopes, [shared, (shared + own) / 2, own])


def assert_intervals(scene, formula, at):
    theirs = reference(formula).get_prediction(at, weights=np.ones(1)).summary_frame().iloc[0]
    words = text(draw(scene.with_options("data", intervals=True), "data")).replace("−", "-")
    found = re.search(r"ŷ = (\S+)\n95%  mean: (\S+) to (\S+)\n.*: (\S+) to (\S+)", words)
    assert_allclose(list(map(float, found.groups())), theirs.drop("mean_se"), rtol=1e-3)


@pytest.mark.parametrize("lines", FORMULAS)
def test_the_intervals_at_x0_are_those_of_statsmodels(lines):
    scene = replace(showing(grouped(lines), ["data"]), selection=(1,)).with_options("data", x0=6.5)
    assert_intervals(scene, FORMULAS[lines], pd.DataFrame({"x": [6.5], "g": "b"}))


def test_the_intervals_with_several_predictors():
    plane = showing(scene_of(TABLE[["x", "w"]], TABLE.y, weights=TABLE.w), ["data"])
    plane = plane.with_options("data", x0=6.5, **{"x0-second": 2.0})
    assert_intervals(plane, "y ~ x + w", pd.DataFrame({"x": [6.5], "w": 2}))
    many = replace(scene_of(TABLE[["x", "w", "g"]], TABLE.y, weights=TABLE.w), selection=(4,))
    assert_intervals(many, "y ~ x + w + g", TABLE[4:5])


def test_a_text_predictor_alone_shows_each_level_with_its_weighted_mean():
    words = text(draw(scene_of(TABLE.g, TABLE.y, weights=TABLE.w), "data")).splitlines()
    for name, rows in TABLE.groupby("g"):
        assert {name, number(np.average(rows.y, weights=rows.w))} <= set(words)


def test_whole_weights_give_the_numbers_of_repeated_points():
    guessed = [each.with_model(guess=Line(0.5, 1), guess_shown=1.0) for each in (WEIGHTED, REPEATED)]
    for scenes in ((WEIGHTED, REPEATED), guessed):
        for figure in ("data", "column-space", "parameters"):
            first, second = (
                set(re.findall(r"\d+\.\d\d+", text(draw(each, figure, FULL)))) for each in scenes
            )
            assert len(first & second) > 2
            assert figure == "parameters" or first == second, figure
    assert_allclose(plane_of(WEIGHTED).bowl.root, plane_of(REPEATED).bowl.root)
    assert_allclose(vectors_of(WEIGHTED).columns, vectors_of(REPEATED).columns)
    assert "√w·(y − μy·1)" in text(draw(WEIGHTED, "column-space")) and "√w·X" in text(
        draw(WEIGHTED, "column-space")
    )


def test_the_weighted_line_is_the_mean_of_the_pairs():
    x, y, w = np.array([*SET_A, WEIGHTS], float)
    lines, weights = pair_lines(x, y, *some_pairs(6, 99), w)
    assert_allclose(np.average(lines, axis=0, weights=weights), [0.871560, 0.177982], atol=1e-6)
    assert moments_of(WEIGHTED.data).pair_share(2, 5, 6) == pytest.approx(54 / weights.sum())
    assert "wiwj(xi − xj)2 = 54" in text(draw(replace(WEIGHTED, selection=(1, 3)), "data", FULL))
    picture = draw(WEIGHTED, "data", animation="collapse", progress=1.0)
    ends = np.concatenate([each.ends for each in marks(picture, Segments, "slate")]).reshape(-1, 2)
    across, up = np.array([picture.navigator.to_data(each) for each in ends]).T
    assert_allclose(up, 0.871560 * across + 0.177982, atol=1e-4)


def test_areas_show_the_weights_and_the_weighted_squares():
    picture = draw(WEIGHTED.with_options("data", squares=True), "data")
    (dots,), (squares,) = marks(picture, Points, "data"), marks(picture, Polygons, "error")
    assert_allclose(dots.size**2 / dots.size[0] ** 2, WEIGHTS)
    areas, terms = np.ptp(squares.corners, axis=1).prod(axis=1), WEIGHTS * fit_of(WEIGHTED).residuals ** 2
    assert_allclose(areas / areas.sum(), terms / terms.sum())


@pytest.mark.parametrize("lines", FORMULAS)
def test_the_triangle_and_the_bowl_are_weighted(lines):
    scene, theirs = grouped(lines), reference(FORMULAS[lines])
    vectors = vectors_of(scene.with_options("column-space", centred=True))
    assert_allclose([vectors.y @ vectors.y, vectors.h @ vectors.h], [theirs.centered_tss, theirs.ess])
    names = ["x", "Intercept" if lines == "one" else "g[T.b]"]
    bowl = plane_of(scene).bowl
    assert_allclose(bowl.bottom, theirs.params[names])
    assert_allclose(bowl.spread @ bowl.spread.T, theirs.normalized_cov_params.loc[names, names])


def test_resampled_noise_is_smaller_where_the_weight_is_larger():
    scene = grouped("one").with_model(truth=Line(1.0, 2.0), truth_noise=3.0)
    coefficients, spread = (
        resampled(scene).coefficients,
        3 * np.diag(reference("y ~ x").normalized_cov_params) ** 0.5,
    )
    assert_allclose(coefficients.std(axis=0), spread, rtol=0.15)
    assert (np.abs(coefficients.mean(axis=0) - (2, 1)) < spread / 4).all()


def test_the_algebra_is_weighted_or_says_why_not():
    def page(topic):
        return draw(WEIGHTED.with_options("algebra", topic=topic), "algebra", FULL).description

    assert "for equal weights" in page("calculus") and "stand for √w·X and √w·y" in page("matrices")
    scene = showing(WEIGHTED.with_options("algebra", topic="variance"), ["algebra"])
    latex = figure_named("algebra").latex(scene, None)
    assert "0.1855" in latex and "0.9404" in latex
    latex = figure_named("algebra").latex(scene.with_options("algebra", topic="matrices"), None)
    x, y, w = np.array([*SET_A, WEIGHTS])
    assert all(str(each) in latex for each in (w @ x**2, w @ (x * y), "0.8716"))


def test_what_does_not_apply_says_so():
    assert "“Principal axis” needs equal weights" in text(
        draw(WEIGHTED.with_options("data", principal=True), "data", FULL)
    )
    robust = grouped("parallel").with_options("data", **{"theil-sen": True})
    assert "“Theil-Sen line” needs one line" in text(draw(robust, "data", FULL))
    assert "(unweighted)" in text(draw(LINES.set(robust, "one"), "data", FULL))
    assert "no notice of groups" in text(draw(robust.with_model(features="learner"), "data", FULL))
    assert "stack" not in animations_of(WEIGHTED)


@pytest.mark.parametrize("lines", FORMULAS)
def test_with_groups_every_ticked_control_on_offer_does_something(lines):
    def drawn(scene):
        return repr([draw(scene, figure).marks for figure in scene.shown])

    scene = showing(scene_of(TABLE.x, TABLE.y, lines, group=TABLE.g), ["data", "column-space"])
    ticked = [each for each in settings_of(scene) if isinstance(each, Toggle) and each.is_on(scene)]
    offered, before = [each for each in ticked if each.applies(scene)], drawn(scene)
    assert not [each.title for each in offered if drawn(each.set(scene, False)) == before]
    assert (PAIRS in offered) == ("stack" in animations_of(scene)) == (lines == "one")


def test_the_degenerate_cases_are_explained():
    def words(scene):
        return draw(scene, "data", FULL).description

    assert "b has one point, which gives no slope" in words(
        scene_of(*SET_A, "separate", group=list("aaaaab"))
    )
    many = scene_of(TABLE.x, TABLE.y, group=np.arange(24) % 12)
    assert "12 groups are too many" in words(many)
    for weight, sentence in ((0, "A weight of 0"), (-1, "No weight can be negative")):
        scene = replace(WEIGHTED, data=set_cells(WEIGHTED.data, 2, {2: weight}))
        assert sentence in words(scene) and fit_of(scene).n == 5
        assert [each.shape for each in marks(draw(scene, "data"), Points, "muted")] == ["ring"]


def test_a_fit_to_logs_is_also_drawn_on_the_original_axes():
    x = np.array([1.0, 2, 4, 8, 16])
    picture = draw(scene_of(x, 3 * x**1.5, log=["x", "y"]), "data", FULL)
    assert "ln ŷ = 1.5 ln x + 1.099" in text(picture) and "ŷ = 3·x1.5" in text(picture)
    (curve,), points = marks(picture, Curves, "fit"), picture.handles[-1].at
    assert_allclose(np.diff(points[:, 0]) / np.diff(points[:2, 0]), [1, 2, 4, 8])
    assert_allclose(np.interp(points[:, 0], *curve.xy[0].T), points[:, 1], atol=0.5)
