import numpy as np
import pytest

from hatspace.drawing.marks import Curves, Segments
from hatspace.figures.trials.figure import PILING_UP
from hatspace.maths.bumps import bumps_of
from hatspace.maths.fit import least_squares
from support.pictures import FULL, draw, marks, scene_of, text

_RNG = np.random.default_rng(3)
X = np.sort(_RNG.uniform(10, 30, 40))
Y, W = 500 + np.sin(X / 2) + 0.2 * _RNG.normal(size=40), _RNG.uniform(0.3, 3, 40)


@pytest.mark.parametrize("options", [{}, {"ridge": 0.5}, {"weights": W}, {"intercept": False}])
@pytest.mark.parametrize("width", [0.02, 0.1, 0.3, 1.0])
@pytest.mark.parametrize("n", [1, 5, 40])
def test_the_bumps_add_up_to_the_fit(n, width, options):
    options = {key: value[:n] if key == "weights" else value for key, value in options.items()}
    fit, x = least_squares(X[:n], Y[:n], rbf_width=width, **options), np.linspace(X[0], X[n - 1], 50)
    bumps = bumps_of(fit, x)
    assert bumps.total == pytest.approx(fit.predict(x), abs=1e-9 + 1e-13 * np.abs(bumps.heights).max())


def test_each_bump_is_a_gaussian_times_its_least_squares_coefficient():
    centres = np.linspace(X[0], X[-1], 10)
    gaussians = np.exp(-((X[:, None] - centres) ** 2) / (2 * (0.1 * np.ptp(X)) ** 2))
    constant, *coefficients = np.linalg.lstsq(np.c_[np.ones(40), gaussians], Y)[0]
    bumps = bumps_of(least_squares(X, Y, rbf_width=0.1), X)
    assert bumps.constant == pytest.approx(constant) and bumps.centres == pytest.approx(centres)
    assert pytest.approx(gaussians * coefficients) == bumps.heights.T


def check_sum(picture, fit_width):
    """In each strip the drawn bumps add up to the drawn sum, which is the plot's fit on another scale."""
    strips, curves = marks(picture, Curves, "slate"), marks(picture, Curves, "fit")
    constants = [each for each in marks(picture, Segments, "ink") if each.width == 3]
    sums, fits = curves[: len(strips)], [each for each in curves[len(strips) :] if each.width == fit_width]
    assert strips
    for bumps, constant, total, fit in zip(strips, constants, sums, fits, strict=True):
        base, total = constant.ends[0, 0, 1], total.xy[0]
        assert len(bumps.xy) == 10
        assert base + (bumps.xy[..., 1] - base).sum(axis=0) == pytest.approx(total[:, 1])
        plotted = np.interp(total[:, 0], *fit.xy[0].T)
        assert np.corrcoef(plotted, total[:, 1])[0, 1] == pytest.approx(1, abs=1e-9)


def lab(design="fixed", width=0.2, **options):
    scene = scene_of(([], []), "trials").with_options("trials", bumps=True, **options)
    return scene.with_experiment(learner="rbf", complexity=width, trials=20, design=design)


@pytest.mark.parametrize("design", ["fixed", "random"])
@pytest.mark.parametrize("width", [0.04, 0.2, 1.0])
def test_the_strip_adds_up_to_the_newest_trial(width, design):
    picture = draw(lab(design, width, drawn=3), "trials", FULL)
    check_sum(picture, 5)
    assert "= fit 3" in text(picture) and ("cancel" in text(picture)) == (width == 1)


def test_each_width_has_the_bumps_of_its_mean_fit():
    picture = draw(lab(compare="range"), "trials", FULL)
    check_sum(picture, 7)
    assert text(picture).count("= mean fit") == 4


def test_with_random_x_the_mean_has_no_bumps_of_its_own():
    assert "= fit 20" in text(draw(lab("random"), "trials", animation=PILING_UP.name, progress=1.0))


def test_the_data_figure_has_the_same_strip():
    scene = scene_of((X, Y), "data").with_model(features="rbf", rbf_width=0.08)
    assert "constant" not in text(draw(scene, "data"))
    scene = scene.with_options("data", bumps=True)
    check_sum(draw(scene, "data"), 6)
    assert "constant" not in text(draw(scene.with_model(fit_shown=0.0), "data"))
