import numpy as np
import pytest

from hatspace.figures.shared.resampling import RESAMPLE, SAMPLES, TRUTH, TRUTH_SLIDERS, resampled
from hatspace.figures.shared.results import fit_of
from support.course_scenes import course, each_course, xy
from support.pictures import scene_of
from support.worked_examples import ols, resampled_ys


@each_course
def test_the_first_truth_is_the_fit_and_each_sample_is_fitted_by_least_squares(name):
    assert resampled(course(name)) is None
    scene = TRUTH.set(course(name), True)
    truth, answer, samples = scene.model.truth, ols(scene), resampled(scene)
    assert (truth.intercept, truth.slope) == pytest.approx(answer.params)
    assert scene.model.truth_noise == pytest.approx(answer.scale**0.5, rel=0.05)
    assert samples.coefficients == pytest.approx(np.polyfit(xy(scene)[0], resampled_ys(scene).T, 1)[::-1].T)
    assert (resampled_ys(scene) - samples.mean).std() == pytest.approx(scene.model.truth_noise, rel=0.06)


def test_samples_are_fitted_with_the_scenes_own_model():
    scene = TRUTH.set(course("A"), True).with_model(degree=3, ridge=0.5)
    samples = resampled(scene)
    again = fit_of(scene_of((xy(scene)[0], resampled_ys(scene)[7])).with_model(degree=3, ridge=0.5))
    assert samples.coefficients[7] == pytest.approx(again.coefficients)
    assert fit_of(scene).q @ samples.fits[7] == pytest.approx(again.fitted)


def test_only_resampling_changes_the_noise():
    scene = TRUTH.set(course("A"), True)
    first, turned = resampled(scene), resampled(TRUTH_SLIDERS[0].set(scene, -2.0))
    assert turned.noise == pytest.approx(first.noise)
    assert turned.mean.mean() == pytest.approx(first.mean.mean())
    assert not np.allclose(resampled(RESAMPLE.run(scene)).noise, first.noise)
    assert not RESAMPLE.applies(TRUTH.set(scene, False))


def test_many_points_keep_the_spread_without_keeping_the_samples():
    x, noise = np.random.default_rng(0).normal(size=(2, 20_000))
    scene = TRUTH.set(scene_of((x + 3, noise)), True)
    samples = resampled(scene)
    assert max(np.size(each) for each in vars(samples).values()) <= 3 * len(x)
    assert len(samples.coefficients) == SAMPLES
    assert samples.coefficients.std(axis=0) == pytest.approx(ols(scene).bse, rel=0.15)
