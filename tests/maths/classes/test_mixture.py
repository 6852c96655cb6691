import numpy as np
import pytest

from hatspace.maths.classes.mixture import Mixture
from hatspace.maths.classes.neighbours import Ranking
from support.reference import shared


def test_the_bayes_error_of_the_book():
    from scipy.stats import multivariate_normal

    means = np.loadtxt(shared("esl/mixture_means.csv"), delimiter=",", skiprows=1)
    mixture = Mixture(np.array([means[means[:, 2] == code, :2] for code in (0, 1)]))
    assert round(mixture.bayes_error, 2) == 0.21

    def error_on(across, up):
        at = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
        first, second = (sum(multivariate_normal(m, 0.2).pdf(at) for m in each) for each in mixture.means)
        return np.where(mixture.log_odds(at) > 0, first, second).sum() / (first + second).sum()

    # A third digit of 0.210 belongs to the lattice of the book's figures; the whole plane gives 0.208.
    assert error_on(np.linspace(-2.6, 4.2, 69), np.linspace(-2, 2.9, 99)) == pytest.approx(0.210, abs=5e-4)
    assert mixture.bayes_error == pytest.approx(error_on(*[np.arange(-6, 7, 0.05)] * 2), abs=5e-4)


def test_two_single_gaussians_have_a_known_answer():
    from scipy.stats import norm

    mixture = Mixture(np.array([[[0.0, 0.0]], [[0.6, 0.8]]]))
    assert mixture.bayes_error == pytest.approx(norm.cdf(-0.5 * 5**0.5), abs=1e-4)
    assert mixture.log_odds(np.array([[0.3, 0.4], [0.6, 0.8], [600, 800]])) == pytest.approx([0, 2.5, 4997.5])


@pytest.mark.parametrize("k", [1, 15])
def test_the_integrated_test_error_is_that_of_new_points(k):
    mixture = Mixture.numbered(23)
    training, (fresh, second) = mixture.sample(30, 0), mixture.sample(40_000, 1)
    counted = ((Ranking.of(*training, fresh).distances(k).margin > 0) != second).mean()
    integrated = mixture.test_error(Ranking.of(*training, mixture.test_points).distances(k).margin > 0)
    assert integrated == pytest.approx(counted, abs=0.005)
    assert ((mixture.log_odds(fresh) > 0) != second).mean() == pytest.approx(mixture.bayes_error, abs=0.005)


def test_the_means_scatter_about_the_centres_of_the_book():
    means = np.concatenate([Mixture.numbered(number).means for number in range(200)], axis=1)
    assert means.mean(axis=1) == pytest.approx(np.eye(2), abs=0.08)
    assert means.std(axis=1) == pytest.approx(np.ones((2, 2)), abs=0.06)
