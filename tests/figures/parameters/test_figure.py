from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from hatspace.drawing.marks import Curves, Label, Points, Segments
from hatspace.drawing.text.markup import unstyled
from hatspace.errors import InputError
from hatspace.figures.parameters.settings import CONFIDENCE, EIGENVECTORS, NAME, NEAR, PIVOT
from hatspace.figures.scenes import animations_of, check_panels, refit_views, showing
from hatspace.figures.shared.guessing import FIT, GUESS, guess_error
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from hatspace.figures.shared.resampling import TRUTH
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.edits import move_point
from support.pictures import QUARTER, draw, label_faults, marks, scene_of, text
from support.worked_examples import (
    AWKWARD,
    EXAMPLES,
    LINES,
    MODELS,
    example,
    ols,
    printed,
    resampled_ys,
    scene_from,
    switched_on,
    value,
)


def shown(name, *toggles):
    return switched_on(showing(example(name), [NAME]), *toggles)


def places(picture, xy):
    return np.array([picture.navigator.axes.to_data(at) for at in np.reshape(xy, (-1, 2))])


def reference(scene):
    """statsmodels' fit in the plotted coordinates, and which of its coefficients are across and up."""
    return ols(scene, (PIVOT.get(scene), 0)), [1, 0] if len(scene.data.x_columns) == 1 else [1, 2]


def excess(scene, at):
    """(β − β̂)ᵀ Var(β̂)⁻¹ (β − β̂), in units of s²."""
    result, pair = reference(scene)
    away = at - result.params[pair]
    return np.einsum(
        "ki,ij,kj->k", away, np.linalg.inv(result.normalized_cov_params[np.ix_(pair, pair)]), away
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_fit_and_its_numbers(name):
    scene = shown(name)
    picture, (result, pair) = draw(scene, NAME), reference(scene)
    hatted = r"\hat{\beta}1", r"\hat{\beta}2"
    symbols = hatted if pair[1] else ("m", "height" if name == "starsCYG" else "C")
    assert result.params[pair].tolist() == [printed(picture, symbol) for symbol in symbols]
    assert result.ssr == printed(picture, "E")
    assert places(picture, marks(picture, Points, "fit")[0].xy)[0] == pytest.approx(result.params[pair])


@pytest.mark.parametrize("name", EXAMPLES)
def test_contours_are_level_and_labelled_with_their_e(name):
    scene = shown(name)
    picture, floor = draw(scene, NAME), ols(scene).ssr
    found = np.sort(
        floor + excess(scene, places(picture, marks(picture, Segments, "error")[0].ends)), axis=None
    )
    levels = found[np.diff(found, prepend=0) > 1e-8 * floor]
    assert len(levels) == 4
    assert [value(unstyled(label.text)[4:]) for label in marks(picture, Label, "error")] == pytest.approx(
        levels[[1, 3]], rel=6e-4
    )


@pytest.mark.parametrize("name", LINES)
def test_each_point_is_the_line_of_all_lines_through_it(name):
    scene = replace(shown(name), selection=(2,))
    picture, rows = draw(scene, NAME), rows_of(scene.data)
    slopes, heights = places(picture, marks(picture, Segments, "data")[-1].ends).T
    assert slopes * (rows.x[2] - PIVOT.get(scene)) + heights == pytest.approx([rows.y[2]] * 2)
    assert f"point ({rows.x[2]:g}, {rows.y[2]:g})" in text(picture)


def test_the_dots_balance_at_the_fit_and_collapse_onto_it():
    scene = scene_of(([0, 2, 5, 7], [1, 4, 3, 7]), NAME)
    picture, fit = draw(scene, NAME), ols(scene).params[::-1]
    (dots,) = marks(picture, Points, "slate")
    assert np.average(places(picture, dots.xy), axis=0, weights=dots.size**2) == pytest.approx(fit)
    end = draw(scene, NAME, animation="collapse", progress=1)
    assert places(end, marks(end, Points, "slate")[0].xy) == pytest.approx(np.tile(fit, (6, 1)))


@pytest.mark.parametrize("name", LINES)
def test_the_guess_shows_its_error_and_gradient(name):
    scene = shown(name, GUESS)
    picture, rows, guess = draw(scene, NAME), rows_of(scene.data), scene.model.guess
    errors = rows.y - guess.slope * rows.x - guess.intercept
    gradient = -2 * np.array([errors @ (rows.x - PIVOT.get(scene)), errors.sum()])
    assert errors @ errors == printed(picture, "guess: E")
    written = text(picture).split("∇E = (")[1].split(")")[0].split(", ")
    assert [value(each) for each in written] == pytest.approx(gradient, rel=6e-4)
    tail, neck = places(picture, marks(picture, Segments, "guess")[0].ends)
    assert (neck - tail) / np.linalg.norm(neck - tail) == pytest.approx(-gradient / np.linalg.norm(gradient))


@pytest.mark.parametrize("name", [*LINES, "galton"])
def test_the_guess_rolls_down_to_the_fit(name):
    scene = shown(name)
    roll = animations_of(scene)["downhill"]
    frames = [roll.at(refit_views(roll.prepare(scene)), t) for t in np.linspace(0, 1, 30).tolist()]
    assert (np.diff([guess_error(frame, frame.model.guess) for frame in frames]) < 0).all()
    end = frames[-1].model.guess
    assert [end.intercept, end.slope] == pytest.approx(ols(scene).params)
    assert marks(draw(frames[15], NAME, animation="downhill", progress=0.5), Curves, "guess")


@pytest.mark.parametrize("name", EXAMPLES)
def test_eigenvectors_are_at_right_angles_on_the_page(name):
    scene = shown(name, EIGENVECTORS)
    picture, (result, pair) = draw(scene, NAME), reference(scene)
    values, vectors = np.linalg.eigh(np.linalg.inv(result.normalized_cov_params[np.ix_(pair, pair)]))
    assert values.tolist() == [printed(picture, "λ2"), printed(picture, "λ1")]
    arrows = np.array([np.diff(m.ends[0], axis=0)[0] for m in marks(picture, Segments, "ink") if m.width > 4])
    arrows *= (1, -1) / np.linalg.norm(arrows, axis=1, keepdims=True)
    assert np.abs(arrows[::-1] @ vectors) == pytest.approx(np.eye(2), abs=1e-9)


@pytest.mark.parametrize("name", ["A", "cars", "galton", "starsCYG"])
def test_centring_turns_a_readable_ellipse_upright_in_place(name):
    scene, tilts = shown(name), []
    for amount in (0, 0.5, 1):
        picture = draw(ORIGIN_AT_MEAN.set(scene, amount), NAME)
        ring = marks(picture, Segments, "error")[0].ends[:72, 0]
        assert ring.mean(axis=0) == pytest.approx(picture.navigator.axes.rect.centre)
        tilts.append(np.corrcoef(ring.T)[0, 1])
    assert 0.96 > tilts[0] > tilts[1] > 0.5
    assert tilts[2] == pytest.approx(0, abs=1e-9)
    assert printed(picture, "C′") == 0


def test_the_true_intercept_can_be_had_for_data_far_from_zero():
    scene = refit_views(NEAR.set(shown("galton"), False))
    assert ols(scene).params[0] == printed(draw(scene, NAME), "C")


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_confidence_ellipse_is_where_the_f_test_gives_five_percent(name):
    scene = shown(name, CONFIDENCE)
    picture, (result, pair) = draw(scene, NAME), reference(scene)
    (curve,) = marks(picture, Curves, "fit")
    assert picture.navigator.axes.rect.holds(curve.xy).all()
    for at in places(picture, curve.xy)[::15]:
        assert result.f_test((np.eye(len(result.params))[pair], at)).pvalue == pytest.approx(0.05)


@pytest.mark.parametrize("name", LINES)
def test_the_cloud_is_the_refits_of_the_resampled_y_and_fills_its_ellipse(name):
    scene = shown(name, TRUTH)
    picture, x = draw(scene, NAME), rows_of(scene.data).x - PIVOT.get(scene)
    cloud = places(picture, marks(picture, Points, "sky")[0].xy)
    assert cloud == pytest.approx(np.polyfit(x, resampled_ys(scene).T, 1).T)
    limit = scene.model.truth_noise**2 * stats.chi2.ppf(0.95, 2)
    assert excess(scene, places(picture, marks(picture, Curves, "sky")[0].xy)) == pytest.approx(limit)
    inside = (excess(scene, cloud) <= limit).sum()
    assert 180 <= inside < 200
    assert f"{inside} of 200" in text(picture)


@pytest.mark.parametrize("name", ["A", "duncan, two predictors"])
@pytest.mark.parametrize("model", [{"ridge": 9.0}, {"ridge": 9.0, "intercept": False}])
def test_ridge_stands_off_the_bottom(name, model):
    scene = showing(example(name).with_model(**model), [NAME])
    picture, rows = draw(scene, NAME), rows_of(scene.data)
    x = rows.predictors - rows.predictors.mean(axis=0) * scene.model.intercept
    slopes = np.linalg.solve(x.T @ x + 9 * np.diag((x**2).mean(axis=0)), x.T @ rows.y)
    assert places(picture, marks(picture, Points, "fit")[0].xy)[0, : len(slopes)] == pytest.approx(slopes)
    assert "weighted centroid" not in text(picture)


def test_near_collinear_predictors_make_a_long_valley():
    x, jitter, noise = np.random.default_rng(0).standard_normal((3, 30))
    picture = draw(scene_from(x, x + 0.05 * jitter, x + noise), NAME)
    assert abs(np.corrcoef(marks(picture, Segments, "error")[0].ends[:72, 0].T)[0, 1]) > 0.99
    assert "all of these tie" in text(draw(scene_from(x, 2 * x, noise), NAME))


def test_nothing_gives_a_hidden_fit_away():
    scene = refit_views(FIT.set(shown("A", GUESS, EIGENVECTORS, CONFIDENCE, TRUTH), False))
    picture = draw(scene, NAME)
    assert not any(marks(picture, role=role) for role in ("fit", "error", "sky"))
    assert "0.8565" not in text(picture) + picture.description
    assert picture.navigator.axes.to_data(picture.navigator.axes.rect.centre)[0] == pytest.approx(0)


def test_the_view_follows_the_fit_only_after_an_edit_and_until_it_is_panned():
    scene = shown("A")
    moved, axes = move_point(scene, 5, 8, 60), draw(scene, NAME).navigator.axes
    assert draw(moved, NAME).navigator.axes == axes
    picture = draw(refit_views(moved), NAME)
    assert picture.navigator.axes.rect.holds(marks(picture, Points, "fit")[0].xy).all()
    panned = draw(moved, NAME).navigator.drag(moved, (40, 0))
    assert refit_views(panned) == panned


@pytest.mark.parametrize("toggles", [(), (ORIGIN_AT_MEAN,), (ORIGIN_AT_MEAN, EIGENVECTORS)])
def test_panning_and_zooming_keep_hold_of_the_plane(toggles):
    scene = shown("A", *toggles)
    navigator = draw(scene, NAME).navigator
    held = navigator.axes.to_data((400, 300))
    assert draw(navigator.drag(scene, (30, 50)), NAME).navigator.axes.to_data((430, 350)) == pytest.approx(
        held
    )
    zoomed = draw(navigator.zoom(scene, (400, 300), 1.2), NAME).navigator.axes
    assert zoomed.to_data((400, 300)) == pytest.approx(held)
    assert zoomed.x_scale == pytest.approx(1.2 * navigator.axes.x_scale)


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenes_are_drawn_cleanly(case):
    for model in MODELS:
        scene = replace(scene_of(AWKWARD[case]).with_model(**model), selection=(0, 1))
        for toggles in ((), (GUESS, ORIGIN_AT_MEAN, EIGENVECTORS), (TRUTH, CONFIDENCE)):
            scene = switched_on(showing(scene, [NAME]), *(each for each in toggles if each.applies(scene)))
            check_panels(scene)
            picture = draw(scene, NAME, QUARTER)
            assert picture.description
            assert not label_faults(picture, QUARTER)


def test_a_file_cannot_put_the_pivot_out_of_range():
    with pytest.raises(InputError, match="pivot"):
        check_panels(PIVOT.set(shown("A"), 1e308))
