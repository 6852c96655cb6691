"""A coefficient as a simple slope (Frisch, Waugh, Lovell): y and one term, with the other terms taken out."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.design import Design
from hatspace.maths.fit import Fit


@dataclass(frozen=True, eq=False)
class AddedVariable:
    """One term's column x and y, and what is left of each after its fit on the other terms. Shapes (N,)."""

    design: Design
    x: Floats
    x_left: Floats
    """All 0 if the term is a combination of the others."""
    y_left: Floats
    leverage: Floats
    """In the fit on the other terms. Raising a row's x or y by 1 raises what is left by 1 less this."""

    @cached_property
    def shares(self) -> Floats:
        """Each row's share of a mean. All 0 without an intercept, where nothing is centred."""
        weights = np.ones(len(self.x)) if self.design.weights is None else self.design.weights
        return weights / weights.sum() * self.design.has_intercept

    def centred(self, values: Floats) -> Floats:
        """Values less their weighted mean, which is exactly 0 if all are equal."""
        shifted: Floats = values - values[0] * self.design.has_intercept
        return shifted - self.shares @ shifted

    def slope_of(self, x: Floats, y: Floats) -> float | None:
        """The slope of y on x, with the model's weights and intercept; None if x has no spread."""
        x = self.centred(x)
        if not (unit := float(np.abs(x).max())):
            return None
        weighted = x / unit if self.design.weights is None else x / unit * self.design.weights
        return float(weighted @ self.centred(y)) / float(weighted @ x)

    @cached_property
    def slope(self) -> float | None:
        """The term's coefficient by least squares, if that is unique."""
        return self.slope_of(self.x_left, self.y_left)

    @cached_property
    def simple_slope(self) -> float | None:
        return self.slope_of(self.x, self.design.y)

    @cached_property
    def influence(self) -> Floats:
        """How much each row adds to the slope: β̂ less that without the row (DFBETA). 0 where undefined."""
        if self.slope is None:
            return np.zeros(len(self.x))
        unit, weights = np.abs(self.x_left).max(), 1.0 if self.design.weights is None else self.design.weights
        x = self.x_left / unit
        pulls = weights * x / (weights * x @ x)
        free = 1 - self.leverage - pulls * x
        errors = self.y_left - self.slope * self.x_left
        return pulls * errors / unit / np.where(free > 1e-9, free, np.inf)

    @cached_property
    def sine(self) -> float | None:
        """sin φ, between the centred column and the others' span: VIF = 1/sin²φ. None if x has no spread."""
        root = 1.0 if self.design.weights is None else np.sqrt(self.design.weights)
        whole = _length(root * self.centred(self.x))
        return min(1.0, _length(root * self.x_left) / whole) if whole else None


def _length(vector: Floats) -> float:
    unit = float(np.abs(vector).max())
    return unit and unit * math.sqrt((vector / unit) @ (vector / unit))


def added_variable(fit: Fit, design: Design, term: int) -> AddedVariable:
    """The remainders for a term other than the intercept, without any penalty. The design must be finite."""
    x, terms = design.matrix[:, term], range(len(design.terms))
    if fit.ridge:
        fit = design.fit(terms)
    if fit.coefficients is None or not 0 < (size := _length(fit.to_terms[term])) < math.inf:
        others = [each for each in terms if each != term]
        of_x, of_y = design.fit(others, x), design.fit(others)
        left = of_x.residuals * (of_x.rank < fit.rank)
        return AddedVariable(design, x, left, of_y.residuals, of_y.leverage)
    # β̂ⱼ = rᵀy/‖r‖² for the remainder r of xⱼ, so the fit holds r already, and with all its digits.
    direction = fit.q @ (fit.to_terms[term] / size)
    left = fit.unweighted(direction) / size
    return AddedVariable(
        design, x, left, fit.residuals + fit.coefficients[term] * left, fit.leverage - direction**2
    )
