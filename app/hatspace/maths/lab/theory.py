"""Closed forms, for a linear smoother ŷ₀ = l(x₀)ᵀy on fixed x (ESL 2.27, 2.47, 7.10)."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.sampling import Sampling


@dataclass(frozen=True, eq=False)
class ClosedForm:
    """The exact mean, bias² and variance of a smoother's prediction, at each of M points."""

    mean: Floats
    """lᵀf."""
    bias2: Floats
    unit_variance: Floats
    """‖l‖²: x₀ᵀ(XᵀX)⁻¹x₀ for least squares, and 1/k for k-NN."""
    noise: float

    @property
    def variance(self) -> Floats:
        return self.noise * self.unit_variance

    @property
    def error(self) -> Floats:
        return self.noise + self.bias2 + self.variance


def closed_form(sampling: Sampling, learner: Learner, complexity: float, at: Floats) -> ClosedForm | None:
    """The closed form, or None: for random x, and for learners whose weights depend on y."""
    if sampling.design != "fixed" or not learner.is_smoother:
        return None
    weights = learner.weights(sampling.fixed_x, complexity, at)
    mean = weights @ sampling.f(sampling.fixed_x)
    bias = mean - sampling.f(at)
    bias[abs(bias) < 1e-12] = 0.0  # A true model is unbiased, not biased by rounding.
    return ClosedForm(mean, bias**2, (weights**2).sum(axis=1), sampling.noise**2)


@lru_cache(maxsize=8)
def closed_form_at(sampling: Sampling, learner: Learner, complexity: float, *at: float) -> ClosedForm | None:
    """`closed_form`, cached."""
    return closed_form(sampling, learner, complexity, np.array(at))
