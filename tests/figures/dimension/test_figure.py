import json

import numpy as np
import pytest

from hatspace.cli import main
from hatspace.drawing.marks import Points
from hatspace.figures.dimension.figure import FIGURE
from hatspace.figures.dimension.runs import exact_errors_of, linear_errors
from hatspace.figures.scenes import showing
from hatspace.figures.shared.lab.inputs import inputs_of
from hatspace.lesson.scene import opening_scene
from hatspace.tasks.jobs import Outcome
from hatspace.tasks.schedulers import InlineScheduler
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, text

SCENE = opening_scene().with_experiment(n=20, trials=100)


def test_the_numbers_are_those_of_the_command(capsys):
    main(
        [
            "simulate",
            "--learner",
            "linear",
            "--complexity",
            "3",
            "10",
            "--n",
            "20",
            "--trials",
            "100",
            "--json",
        ]
    )
    ours = linear_errors(SCENE, InlineScheduler()).value
    for row in json.loads(capsys.readouterr().out)["rows"]:
        assert vars(ours[row["complexity"] - 1]) == pytest.approx(row, rel=1e-9)
    assert f"simulated = {row['test_error']:.4f}" in text(draw(SCENE, "dimension"))


def test_the_exact_variance_stands_beside_its_limit():
    shown = text(draw(SCENE.with_experiment(noise=1.0).with_options("dimension", p=5), "dimension"))
    assert "exact = 1.357" in shown
    assert "approximate = 1.25" in shown


@pytest.mark.parametrize("drop", [False, True])
def test_the_simulation_follows_the_curve(drop):
    scene = SCENE.with_experiment(trials=1000).with_options("dimension", drop=drop)
    for row, exact in zip(
        linear_errors(scene, InlineScheduler()).value[:14], exact_errors_of(scene).exact, strict=False
    ):
        assert row.test_error == pytest.approx(exact, abs=4 * row.test_error_se)


def test_dropping_true_predictors_can_win():
    scene = SCENE.with_options("dimension", drop=True, predictors=12)
    theory = exact_errors_of(scene)
    assert theory.bias2[-1] == 0 < theory.bias2[theory.exact.argmin()]
    assert f"best: p = {theory.exact.argmin() + 1}" in text(draw(scene, "dimension"))


def test_an_infinite_error_is_said_to_be_so():
    picture = draw(SCENE.with_options("dimension", p=19), "dimension", FULL)
    assert "exact = ∞" in text(picture)
    assert "not converged" in text(picture)
    discs, rings, arrowheads = marks(picture, Points, "error")
    assert len(discs.xy) <= 16
    assert len(discs.xy) + len(rings.xy) + len(arrowheads.xy) == 20
    assert rings.xy[:, 0].min() > discs.xy[:, 0].max()


def test_the_closed_forms_do_not_wait_for_the_trials():
    class Slow(InlineScheduler):
        def get(self, work, *arguments, **hints):
            return Outcome()

    for drop in (False, True):
        shown = text(draw(SCENE.with_options("dimension", drop=drop), "dimension", jobs=Slow()))
        assert "0 of 100 trials" in shown
        assert "exact = 0." in shown


def test_too_large_a_run_is_refused():
    assert "cannot be run" in text(draw(SCENE.with_experiment(n=10_000, trials=10_000), "dimension"))


@pytest.mark.parametrize("options", [{}, {"knn": False, "log": False}, {"k": 30}, {"drop": True}])
@pytest.mark.parametrize("n, noise", [(2, 0.3), (3, 0.0), (30, 0.3), (30, 0.0), (30, 0.01), (200, 1e6)])
def test_any_experiment_is_drawn_cleanly(n, noise, options):
    scene = SCENE.with_experiment(n=n, noise=noise, trials=20).with_options("dimension", **options)
    for size in (FULL, HALF, QUARTER, (740, 600)):
        picture = draw(scene, "dimension", size)
        assert not label_faults(picture, size)
        assert all(np.isfinite(mark.xy).all() for mark in marks(picture, Points))


@pytest.mark.parametrize("n", [8, 30, 50, 200])
def test_the_animation_ends_inside_the_plot(n):
    scene = showing(SCENE.with_experiment(n=n).with_options("dimension", knn=False), ["dimension"])
    p = inputs_of(FIGURE.animations[0].at(scene, 1))
    assert p > min(n, 50) / 2 - 1
    assert exact_errors_of(scene).exact[p - 1] <= scene.panel("dimension").view.top
