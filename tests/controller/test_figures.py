"""The handles and the layers of each figure, worked through the controller."""

import numpy as np
import pytest

from hatspace.drawing.marks import Points
from hatspace.drawing.text.numbers import number
from hatspace.figures.classes.sample import sample_of, shows_own_data
from hatspace.figures.estimator.settings import PENALTY, problem_of
from hatspace.figures.scenes import showing
from hatspace.figures.shared.guessing import guess_error
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.scene import Line, Scene, opening_scene
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text
from support.course_scenes import classic
from support.experiments import lab_scene
from support.pictures import LAB_FIGURES, marks, scene_of
from support.reference import SET_A
from support.worked_examples import example, ols, printed

STAND_IN = showing(opening_scene(), ["classes"]).with_options("classes", bayes=True)


CLOUD = np.random.default_rng(0).normal(size=(400, 2))


SIDES = CLOUD[:, 0] + np.random.default_rng(1).normal(size=400) > 0


def test_the_layers_of_the_data_follow_a_drag(app):
    app.run("layers.data.leverage", "layers.data.ghost", "layers.data.confidence", "layers.data.truth")
    start, rect = app.position_of(0), app.picture().navigator.rect
    app.click(start)
    app.drag(start, start + app.point(20, -60))
    assert app.picture().navigator.rect == rect
    leverage = ols(app.scene).get_influence().hat_matrix_diag[0]
    assert all(part in app.text() for part in (number(leverage), "Without this point", "confidence", "Truth"))
    assert "resampled" in app.text("column-space")
    app.run("layers.data.resample", "layers.data.principal")
    axes = app.picture().navigator
    assert app.scene.experiment.seed == 1 and axes.x_scale == pytest.approx(-axes.y_scale)


def test_two_predictors_are_dragged_in_y_and_orbited(open_app):
    app = open_app(classic("duncan", ["income", "education"], "prestige"))
    before, start = app.rows, app.position_of(5)
    app.drag(start, start + app.point(15, 50))
    assert app.rows.y[5] < before.y[5] and (app.rows.predictors == before.predictors).all()
    assert number(ols(app.scene).params[1]) in app.text()
    corner, azimuth = (
        app.point(30, app.panels["data"].rect.bottom - 20),
        app.scene.panel("data").view.azimuth,
    )
    app.drag(corner, corner + app.point(80, 0))
    assert app.scene.panel("data").view.azimuth < azimuth


def test_the_lines_of_the_algebra_come_one_by_one_and_follow_a_drag(open_app):
    app = open_app(scene_of(SET_A, "data", "algebra"))
    app.run(
        "layers.algebra.next_line",
        "layers.algebra.next_line",
        "layers.algebra.next_line",
        "layers.algebra.previous_line",
    )
    assert "2 of 7" in app.text("algebra")
    assert "0.8565" not in app.text("algebra")
    app.run("layers.algebra.all_lines")
    assert "0.8565" in app.text("algebra")
    app.press(app.position_of(2))
    app.move(app.position_of(2) + app.point(0, 60))
    app.settle()
    assert f"{app.fit.line[0]:.4f}" in app.text("algebra")
    assert "0.8565" not in app.text("algebra")
    app.release(app.position_of(2))


def test_dragging_the_guess_and_a_point_s_line_among_the_parameters(open_app):
    app = open_app(showing(example("A"), ["data", "parameters"]))
    app.run("layers.data.guess")

    def at(slope, intercept):
        axes = app.picture("parameters").navigator.axes
        return app.on_page("parameters", axes.point(slope, intercept))

    app.drag(app.position_of(0, "guess point", "parameters"), at(1.5, 3))
    guess = app.scene.model.guess
    assert guess == Line(pytest.approx(1.5, abs=0.02), pytest.approx(3, abs=0.08))
    assert guess_error(app.scene, guess) == printed(app.picture("parameters"), "guess: E")

    app.drag(at(1.8, 0.2), at(1.8, 1.2))
    assert app.rows.y.tolist() == [pytest.approx(3, abs=0.08), 1, 4, 4, 7, 7]
    app.run("layers.data.origin", "layers.parameters.eigenvectors")
    assert fit_of(app.scene).line[0] == printed(app.picture("parameters"), "m")
    assert printed(app.picture("parameters"), "C′") == 0


def test_a_click_on_a_row_selects_its_point_everywhere(open_app):
    app = open_app(showing(example("A"), ["data", "hat-matrix"]))
    app.click(app.position_of(4, "row", "hat-matrix") + app.point(60, 0))
    assert app.scene.selection == (4,)
    assert "ŷ5 = 5.737" in app.text("data")
    app.run("layers.hat-matrix.contributions")
    assert "ŷ5 = Σ" not in app.text("data")
    app.click(app.position_of(1))
    assert "H2,2 = 0.3014" in app.text("hat-matrix")


def test_a_dragged_residual_follows_the_pointer_up_and_never_sideways(open_app):
    app = open_app(showing(example("A"), ["data", "residuals"]))
    start = app.position_of(5, figure="residuals")
    app.drag(start, start + app.point(-40, -50))
    assert np.abs(app.position_of(5, figure="residuals") - start - app.point(0, -50)).max() < 0.5
    assert app.rows.x.tolist() == [1, 2, 3, 5, 6, 8]
    assert app.rows.y[5] > 7
    app.click(app.position_of(1, figure="residuals"))
    assert app.scene.selection == (1,)
    app.run("edit.undo")
    assert app.rows.y[5] == 7


def test_the_mouse_moves_x0_the_knots_and_the_complexity(open_app):
    app = open_app(showing(lab_scene("trials", truth="knots", trials=50), LAB_FIGURES))
    before = app.scene.experiment
    grip = app.position_of(0, "test point", "decomposition")
    app.drag(grip, grip + app.point(40, -5))
    assert app.scene.experiment.x0 > before.x0
    assert f"x0 = {app.scene.experiment.x0:.2f}" in app.text("decomposition")

    knot = app.position_of(3, "knot", "trials")
    app.drag(knot, knot - app.point(0, 30))
    changes = [new - old for new, old in zip(app.scene.experiment.knots, before.knots, strict=True)]
    assert changes.pop(3) > 0
    assert not any(changes)
    assert (app.position_of(3, "knot", "trials") - knot)[0] == 0

    cursor = app.position_of(0, "setting", "tradeoff")
    app.drag(cursor, cursor + app.point(120, -20))
    degree = app.scene.experiment.complexity
    assert degree > before.complexity
    assert f"degree {degree}" in app.text("trials")

    app.run("edit.undo", "edit.undo", "edit.undo")
    assert app.scene.experiment == before
    numbers = app.text("trials")
    app.run("layers.trials.resample")
    assert app.text("trials") != numbers


def test_dragging_sets_p(open_app):
    app = open_app(showing(opening_scene().with_experiment(n=20, trials=100), ["dimension"]))
    start = app.position_of(0, "p", "dimension")
    end = app.on_page("dimension", marks(app.picture("dimension"), Points, "error")[0].xy[3])
    app.drag(start, end)
    assert "p = 4," in app.text("dimension")


def test_dragging_beta_and_the_penalty(open_app):
    scene = showing(opening_scene(), ["estimator"])
    app = open_app(scene)
    app.drag(app.position_of(0, "β", "estimator"), app.at(0.3, 0.5, "estimator"))
    assert problem_of(app.scene).beta == pytest.approx((0.3, 0.5), abs=0.01)
    start = app.position_of(0, "λ", "estimator") - app.point(0, 40)
    app.drag(start, start + app.point(60, 0))
    assert PENALTY.get(app.scene) > 6
    assert app.scene.panel("estimator").view == scene.panel("estimator").view


def test_the_stand_in_is_edited_without_touching_the_data(open_app):
    app = open_app(STAND_IN)
    start = app.position_of(0, "simulated point", "classes")
    app.drag(start, start + app.point(30, -20))
    assert np.abs(app.position_of(0, "simulated point", "classes") - start - app.point(30, -20)).max() < 0.5
    app.right_click(app.position_of(0, "simulated point", "classes"))
    assert "N = 199" in app.text("classes")
    app.double_click(app.at(3, -2.2, "classes"))
    assert sample_of(app.scene).rows.predictors[-1] == pytest.approx((3, -2.2), abs=0.03)
    before = app.text("classes")
    app.run("layers.classes.resample")
    assert app.text("classes") != before
    assert app.scene.data is STAND_IN.data


def test_a_mixture_becomes_the_data_until_undone(open_app):
    app = open_app(STAND_IN)
    app.run("layers.classes.use_mixture")
    start, (x, y) = app.position_of(7, figure="classes"), app.rows.predictors[7]
    app.drag(start, start + app.point(30, 30))
    assert app.rows.predictors[7, 0] > x
    assert app.rows.predictors[7, 1] < y
    assert (app.scene.selection, app.rows.y[7]) == ((7,), 1)
    x = app.rows.predictors[7, 0]
    app.run("nudge.left")
    assert app.rows.predictors[7, 0] < x
    app.run("layers.classes.swap_class")
    assert app.rows.y[7] == 0
    app.run("points.remove", "layers.classes.knn")
    assert len(app.rows) == 199
    assert "15-NN" not in app.text("classes")
    app.run(*["edit.undo"] * 6)
    assert app.scene.data is STAND_IN.data


def test_a_text_column_gives_the_classes(open_app):
    rows = [
        f"{x:.3f},{y:.3f},{'*wild*' if side else 'farmed'}"
        for (x, y), side in zip(CLOUD[:30], SIDES, strict=False)
    ]
    data = choose_columns(read_text("\n".join(["length,mass,origin", *rows])))
    app = open_app(showing(Scene(data), ["classes"]))
    assert "Simulated" in app.text("classes")
    app.run("layers.classes.from_table")
    assert shows_own_data(app.scene)
    assert np.array_equal(app.rows.y, ~SIDES[:30])
    assert {"*wild*", "farmed", "length", "mass"} <= set(app.text("classes").split("\n"))
