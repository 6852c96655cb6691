"""The `validation` figure, alone and beside the data, through the controller where a user would act."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.api.from_arrays import data_from
from hatspace.drawing.marks import Curves, Points, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import showing
from hatspace.figures.shared.folds import FOLDS, HELD_OUT, LEAVE_ONE_OUT, folds_of, predictor
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.figures.shared.results import rows_of
from hatspace.figures.validation.curves import BEST, ONE_SE_RULE
from hatspace.figures.validation.sweep import VARIED, Request, axis_of, quick_scores, setting_of
from hatspace.lesson.scene import Scene
from support.driver import ControllerDriver
from support.metrics import measure
from support.pictures import HALF, draw, label_faults, marks, text
from support.random_scenes import random_moment
from support.reference import SET_A
from support.worked_examples import scene_from

NAME = "validation"
_RANDOM = np.random.default_rng(3)
X = _RANDOM.uniform(0, 10, 40)
Y = 0.05 * (X - 1) * (X - 5) * (X - 9) + 0.3 * _RANDOM.normal(size=40)
WAVE = Scene(data_from(X, Y))
GROUPED = Scene(data_from(X, Y, group=list("ab") * 20, weights=_RANDOM.lognormal(0, 0.5, 40)))
MODELS = {
    "cubic": WAVE.with_model(degree=3),
    "ridge": VARIED.set(WAVE.with_model(degree=7, ridge=0.03), "penalty"),
    "bumps": WAVE.with_model(features="rbf", ridge=0.1),
    "neighbours": VARIED.set(WAVE, "k"),
    "groups and weights": GROUPED.with_model(degree=2, lines="separate", ridge=0.5),
    "three predictors": scene_from(X, np.sin(X), np.cos(X), Y).with_model(ridge=2.0),
    "text": Scene(data_from(list("abcd") * 10, Y)),
}


@pytest.fixture
def app():
    driver = ControllerDriver(showing(WAVE, ["data", NAME]))
    yield driver
    driver.close()


def scores_at(scene, settings=None):
    return quick_scores(Request.of(scene, settings or axis_of(scene).values))


def at_degree(app, degree):
    region = app.picture(NAME).regions[0]
    return app.on_page(NAME, region.to_page((degree / 12, region.bounds.top / 2)))


def plotted(picture, role):
    """The errors of the thickest curve of a colour."""
    curve = max(marks(picture, Curves, role), key=lambda each: each.width)
    return picture.regions[0].from_page(curve.xy[0])[:, 1]


def test_the_marker_chooses_the_fit_and_nothing_else_moves(app):
    view, curve = app.scene.panel(NAME).view, plotted(app.picture(NAME), "error")
    app.drag(at_degree(app, 1), at_degree(app, 7))
    assert app.scene.model.degree == 7 and "degree 7" in app.text() and "degree 7" in app.text(NAME)
    assert app.scene.panel(NAME).view == view
    assert plotted(app.picture(NAME), "error") == pytest.approx(curve)
    app.run("edit.undo")
    assert app.scene.model.degree == 1


@pytest.mark.parametrize(("varied", "shown"), [("penalty", "ridge λ = "), ("k", "Nearest neighbours, k = ")])
def test_the_marker_sets_a_penalty_or_neighbours(app, varied, shown):
    app.set(VARIED, varied)
    app.click(at_degree(app, 0))
    assert setting_of(app.scene) == axis_of(app.scene).values[0]
    assert f"{shown}{setting_of(app.scene):g}" in app.text()
    app.set(VARIED, "degree")
    assert app.scene.model.features == "polynomial"


def test_a_drag_moves_the_curve_but_neither_the_folds_nor_the_axes(app):
    folds, region, curve = (
        folds_of(app.scene),
        app.picture(NAME).regions[0],
        plotted(app.picture(NAME), "error"),
    )
    app.press(start := app.position_of(5))
    app.move(start + app.point(40, -90))
    assert (folds_of(app.scene) == folds).all() and app.picture(NAME).regions[0] == region
    assert plotted(app.picture(NAME), "error")[:4] == pytest.approx(scores_at(app.scene).error[:4])
    assert plotted(app.picture(NAME), "error")[3] != pytest.approx(curve[3])
    app.release(start + app.point(40, -90))


def test_resample_deals_the_folds_again_and_leaves_the_training_error():
    before = showing(WAVE, [NAME])
    after = RESAMPLE.run(before)
    assert RESAMPLE.applies(before) and (folds_of(before) != folds_of(after)).any()
    assert scores_at(after).training == pytest.approx(scores_at(before).training)


def test_a_selected_point_picks_out_its_fold(app):
    app.click(app.position_of(5))
    fold = folds_of(app.scene)[5]
    assert f"fold {fold + 1}" in app.text(NAME)
    assert plotted(app.picture(NAME), "accent")[:4] == pytest.approx(scores_at(app.scene).by_fold[fold, :4])


@pytest.mark.parametrize("leaves_one_out", [False, True])
@pytest.mark.parametrize("scene", MODELS.values(), ids=MODELS)
def test_the_misses_that_are_drawn_are_those_that_are_scored(scene, leaves_one_out):
    scene = LEAVE_ONE_OUT.set(scene, leaves_one_out)
    rows, held = rows_of(scene.data), folds_of(scene) == 2
    weights = np.ones(40) if rows.weights is None else rows.weights / rows.weights.mean()
    misses = rows.y[held] - predictor(scene, 2)(rows.part(held))
    assert np.mean(weights[held] * misses**2) == pytest.approx(
        scores_at(scene, (setting_of(scene),)).by_fold[2, 0]
    )
    for shown in [NAME], ["data", NAME]:
        lit = HELD_OUT.set(showing(scene, shown), 3)
        picture = figure_named(shown[0]).draw(lit, DrawContext(*HALF, measure))
        (ends,) = (each.ends for each in marks(picture, Segments, "error") if each.width == 5)
        assert (ends[:, 0, 1] - ends[:, 1, 1]) / picture.regions[-1].scale[1] == pytest.approx(misses)
        assert "held out" in text(picture)


def test_the_animation_builds_the_mean_fold_by_fold_and_ends_at_rest():
    scene = FOLDS.set(WAVE, 4)
    by_fold = scores_at(scene).by_fold
    for done in range(1, 5):
        picture = draw(scene, NAME, animation="folds", progress=0.02 + 0.91 * (done - 0.1) / 4)
        assert plotted(picture, "error")[:5] == pytest.approx(by_fold[:done, :5].mean(axis=0))
        assert f"fold {done} of 4" in text(picture) and "best" not in text(picture)
        assert len(marks(picture, Points, "accent")[-1].xy) == 10
    assert text(draw(scene, NAME, animation="folds", progress=1.0)) == text(draw(scene, NAME))


def test_the_data_figure_alone_holds_no_fold_out():
    assert "held out" not in text(draw(HELD_OUT.set(WAVE, 2), "data"))


def test_the_best_setting_is_marked_unless_it_is_held_back():
    scene = ONE_SE_RULE.set(WAVE, True)
    picture, held = draw(scene, NAME), draw(BEST.set(scene, False), NAME)
    assert f"best: degree {np.argmin(scores_at(scene).error)}" in text(picture)
    assert "within one standard error is degree 3" in picture.description
    assert "best" not in text(held) and "degree 3" not in held.description
    assert {"best", "validation error", "training error"} <= {each.name for each in picture.anchors}


def test_leave_one_out_states_press():
    words = text(draw(LEAVE_ONE_OUT.set(scene_from(*SET_A), True), NAME))
    assert "PRESS = 10.93" in words and "validation = 1.821" in words


@pytest.mark.parametrize(
    ("scene", "sentence"),
    [
        (scene_from([2], [3]), "One point is too few"),
        (scene_from(*SET_A), "too few points for 10 folds"),
        (scene_from(*SET_A).with_model(degree=5), "From degree 5 on, a point has Hii = 1"),
        (FOLDS.set(scene_from(*SET_A), 2).with_model(degree=3), "From degree 3 on, a fold leaves too few"),
        (scene_from([1, 1, 1, 5], [1, 2, 3, 9]), "From degree 1 on, a point has Hii = 1"),
        (scene_from([2, 2, 2, 2], [1, 3, 4, 8]), "All x are equal"),
        (scene_from([1, 2, 4, 7], [3, 3, 3, 3]), "All y are equal"),
        (scene_from(X[:16], Y[:16]), "the error explodes"),
        (
            VARIED.set(scene_from(*SET_A), "k").with_experiment(complexity=6),
            "only 5 points, too few for k = 6",
        ),
        (replace(WAVE, data=data_from(X, Y, group=["a"] * 39 + ["b"])), "1 point is not scored"),
        (Scene(replace(data_from(list("aabb"), Y[:4]), removed=frozenset({0, 2}))), "2 points are not"),
        (
            WAVE.with_model(features="learner").with_experiment(learner="tree"),
            "choose a setting under Validate",
        ),
    ],
)
def test_a_degenerate_scene_is_explained(scene, sentence):
    assert sentence in " ".join(text(draw(scene, NAME)).split())


def test_many_rows_are_validated_by_a_job_whose_last_curve_stands_in_during_a_drag():
    x = np.random.default_rng(0).uniform(0, 10, 12_000)
    app = ControllerDriver(showing(scene_from(x, np.sin(x) + np.cos(1e4 * x)), [NAME]))
    assert "best: degree" in app.text(NAME) and "all but coincide" in app.picture(NAME).description
    app.press(start := app.position_of(0, figure=NAME))
    app.move(start + app.point(0, -30))
    assert app.controller.display.scheduler.pending
    assert 0 < marks(app.picture(NAME), Curves, "error")[0].opacity < 1
    app.release(start + app.point(0, -30))
    assert "best: degree" in app.text(NAME)
    app.close()


def test_labels_are_clear_with_groups_weights_and_text_predictors():
    for seed in range(60):
        scene, context = random_moment(NAME, seed, models=True)
        assert not label_faults(figure_named(NAME).draw(scene, context), (context.width, context.height)), (
            seed
        )
