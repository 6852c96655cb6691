import numpy as np
import pytest

from hatspace.drawing.marks import Curves, Points
from hatspace.figures.estimator.settings import PENALTY
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, text

SCENE = showing(opening_scene(), ["estimator"])


def row(picture, name):
    lines = text(picture).split("\n")
    start = len(lines) - lines[::-1].index(name)
    return [float(cell) for cell in lines[start : start + 4]]


def test_the_table_adds_up_and_the_biased_estimator_wins():
    picture = draw(SCENE, "estimator", FULL)
    unbiased, ridge = row(picture, "least squares"), row(picture, "ridge, λ = 3")
    assert unbiased[:2] == pytest.approx([0.09 * np.trace(np.linalg.inv([[30, 27], [27, 30]])), 0], abs=1e-5)
    for variance, bias2, mse, simulated in (unbiased, ridge):
        assert variance + bias2 == pytest.approx(mse, abs=2e-5)
        assert simulated == pytest.approx(mse, rel=0.2)
    assert ridge[2] < unbiased[2]
    assert "Ridge wins for 0 < λ < 7.77" in text(picture)
    even = row(draw(PENALTY.set(SCENE, 7.77), "estimator", FULL), "ridge, λ = 7.77")
    assert even[2] == pytest.approx(unbiased[2], rel=1e-3)


@pytest.mark.parametrize("role", ["fit", "guess"])
def test_an_ellipse_holds_nineteen_in_twenty_of_its_cloud(role):
    picture = draw(SCENE.with_experiment(trials=1000), "estimator")
    cloud, ellipse = marks(picture, Points, role)[0].xy, marks(picture, Curves, role)[0].xy[0, :-1]
    offsets = cloud - ellipse.mean(axis=0)
    radii = np.vecdot(offsets, np.linalg.solve(2 * np.cov(ellipse.T, bias=True), offsets.T).T)
    assert (radii < 1).mean() == pytest.approx(0.95, abs=0.025)


def test_the_seed_moves_the_cloud_alone():
    first, second = (
        row(draw(SCENE.with_experiment(seed=s), "estimator", FULL), "least squares") for s in (0, 1)
    )
    assert first[:3] == second[:3]
    assert first[3] != second[3]


@pytest.mark.parametrize(
    "options",
    [{}, {"ridge": False}, {"plots": "error", "penalty": 0}, {"beta1": 0, "beta2": 0, "correlation": -0.99}],
)
@pytest.mark.parametrize("n, noise", [(2, 1.0), (30, 0.3), (30, 0.0), (500, 1e-4), (30, 1e6), (30, 1e-200)])
def test_any_experiment_is_drawn_cleanly(n, noise, options):
    scene = opening_scene().with_experiment(n=n, noise=noise, trials=20).with_options("estimator", **options)
    for size in (FULL, HALF, QUARTER, (740, 600)):
        picture = draw(scene, "estimator", size)
        assert not label_faults(picture, size)
        assert "undefined" not in text(picture)
