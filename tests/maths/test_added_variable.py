import numpy as np
import pytest
from statsmodels.stats.outliers_influence import variance_inflation_factor

from hatspace.figures.shared.results import design_of, fit_of
from hatspace.maths.added_variable import added_variable
from hatspace.maths.design import Design
from hatspace.maths.diagnostics import variance_inflation
from hatspace.maths.fit import least_squares
from support.designs import KINDS, MODELS, influence, model_named, random_model, wls


def each_term(scene):
    fit, design = fit_of(scene), design_of(scene)
    for term in range(fit.has_intercept, len(fit.terms)):
        yield term, [k for k in range(len(fit.terms)) if k != term], added_variable(fit, design, term)


@pytest.mark.parametrize("name", MODELS)
def test_the_remainders_and_their_numbers_are_those_of_statsmodels(name):
    scene = model_named(name)
    result, moves = wls(scene), influence(scene).dfbeta
    for term, others, added in each_term(scene):
        of_x, alone = wls(scene, added.x, others), wls(scene, columns=[0, term][not scene.model.intercept :])
        assert added.x_left == pytest.approx(of_x.resid, abs=1e-8)
        assert added.y_left == pytest.approx(wls(scene, columns=others).resid, abs=1e-8)
        assert (added.slope, added.simple_slope) == pytest.approx((result.params[term], alone.params[-1]))
        assert added.sine**-2 == pytest.approx(1 / (1 - of_x.rsquared))
        assert added.influence == pytest.approx(moves[:, term], abs=1e-8)


def test_vif_on_the_prostate_data():
    scene = model_named("prostate")
    for term, _, added in each_term(scene):
        assert added.sine**-2 == pytest.approx(variance_inflation_factor(design_of(scene).matrix, term))


@pytest.mark.parametrize("kind", KINDS)
def test_frisch_waugh_lovell(kind):
    for seed in range(12):
        scene = random_model(kind, seed)
        fit, design = fit_of(scene), design_of(scene)
        for term, others, added in each_term(scene):
            x, y = design.fit(others, added.x), design.fit(others)
            simple = least_squares(x.residuals, y.residuals, intercept=False, weights=design.weights)
            assert simple.coefficients[0] == pytest.approx(fit.coefficients[term]) == added.slope
            assert simple.residuals == pytest.approx(fit.residuals, abs=1e-8)
            assert added.leverage == pytest.approx(y.leverage, abs=1e-9)
            assert added.sine**-2 == pytest.approx(variance_inflation(fit)[term - fit.has_intercept])


def test_only_the_dependent_columns_lose_their_slopes():
    a, b, y = np.random.default_rng(0).normal(size=(3, 20))
    fit = least_squares(np.column_stack([a, 2 * a + 1, b, np.full(20, 0.1)]), y)
    first, _, third, level = (added_variable(fit, Design.of(fit), term) for term in (1, 2, 3, 4))
    assert (first.slope, first.sine, level.slope, level.sine) == (None, 0, None, None)
    assert third.slope == pytest.approx(least_squares(np.column_stack([a, b]), y).coefficients[2])


def test_a_penalty_is_left_out():
    scene = random_model("plain", 0)
    slopes = [added.slope for _, _, added in each_term(scene.with_model(ridge=5.0))]
    assert slopes == pytest.approx(wls(scene).params[1:])
