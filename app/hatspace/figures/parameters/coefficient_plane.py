"""Which two coefficients are plotted, and the bowl over them."""

from functools import lru_cache

import numpy as np

from hatspace.drawing.easing import mix
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.numbers import count
from hatspace.figures.parameters.settings import PIVOT, STANDARDISE, has_plane
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from hatspace.figures.shared.results import fit_of, is_least_squares, is_line, moments_of
from hatspace.figures.shared.wording import degeneracy
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Line, Model, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.bowl import Bowl, line_bowl, predictors_bowl
from hatspace.maths.design import Design
from hatspace.maths.fit import Fit


class CoefficientPlane:
    """The plane of a line's (m, C) as seen from `origin` or, for several predictors, of (β₁, β₂)."""

    def __init__(
        self, scene: Scene, bowl: Bowl, origin: tuple[float, float], shift: float, unit: float = 1.0
    ) -> None:
        self.bowl, self.origin, self.shift = bowl, origin, shift
        self.unit = unit
        """The run in x over which the slope is measured."""
        self.is_line = is_line(scene)
        self.constrained = bool(scene.model.ridge) or (self.is_line and not scene.model.intercept)
        """Whether something keeps the fit from the bottom of the bowl."""
        self.fit = self._fit(scene)

    def _fit(self, scene: Scene) -> Floats | None:
        fit = fit_of(scene)
        if fit.coefficients is None:
            return None
        if not self.constrained:
            return self.bowl.bottom
        return self.place(Line(*fit.line)) if fit.line else fit.coefficients[fit.has_intercept :][:2]

    def place(self, line: Line) -> Floats:
        return self.places(np.array([line.intercept, line.slope]))

    def places(self, coefficients: Floats) -> Floats:
        """The places of lines that are given as (..., 2), intercept first."""
        slopes = coefficients[..., 1]
        heights = coefficients[..., 0] + slopes * self.origin[0] - self.origin[1]
        return np.stack([slopes * self.unit, heights], axis=-1)

    def line(self, at: Floats) -> Line:
        slope = float(at[0]) / self.unit
        return Line(slope, float(at[1] + self.origin[1] - slope * self.origin[0]))


def plane_of(scene: Scene, shift: float | None = None) -> CoefficientPlane | None:
    """The scene's plane; None where `why_not` has a reason. `shift` overrides the move of the origin."""
    sums = moments_of(scene.data)
    if not has_plane(scene) or not sums.n:
        return None
    if not is_line(scene):
        bowl = _predictors_bowl(fit_of(scene.with_model(ridge=0.0)))
        return CoefficientPlane(scene, bowl, (0.0, 0.0), 0.0) if bowl else None
    standard = STANDARDISE.amount(scene)
    shift = max(ORIGIN_AT_MEAN.amount(scene), standard) if shift is None else shift
    origin = mix(PIVOT.get(scene), sums.mean_x, shift), shift * sums.mean_y
    unit = sums.sd_x**standard
    return CoefficientPlane(
        scene, line_bowl(sums, _least_error(scene.data), origin, unit), origin, shift, unit
    )


def why_not(scene: Scene, notation: Notation) -> str:
    """The sentence that says why the scene has no plane."""
    if has_plane(scene):
        return (
            degeneracy(scene, notation)
            if not fit_of(scene).n
            else "The predictors do not pin down their coefficients."
        )
    if not is_least_squares(scene):
        return "This learner has no slope and intercept to plot: choose a straight line."
    terms = count(len(fit_of(scene).terms), "term")
    pair = " and ".join(notation.in_order("[[slope]]", "[[intercept]]"))
    return notation.rich(f"This is the plane of a line's {pair}. The model, with {terms}, is no such line.")


@lru_cache(maxsize=2)
def _least_error(data: Data) -> float:
    return fit_of(Scene(data, Model(lines="one"))).sse


@lru_cache(maxsize=2)
def _predictors_bowl(fit: Fit) -> Bowl | None:
    return predictors_bowl(Design.of(fit).matrix[:, fit.has_intercept :], fit)
