"""The matrices of a fit as the notation writes them: from the column of ones up, or down to it.

With weights, X stands for √w·X. They are for showing.
The inverses come from the fit's orthonormal basis, never from inverting XᵀX.
"""

from functools import cached_property, lru_cache

import numpy as np

from hatspace.drawing.formula.notation import Formula, formula
from hatspace.drawing.notation import Notation
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.design import Design
from hatspace.maths.fit import Fit

# Past this ratio of singular values, rounding reaches the four digits that are shown of the smallest.
_WORST_CONDITION = 1e11


class DesignMatrix:
    """X and what is derived from it, with the columns in the order in which they are written."""

    def __init__(self, fit: Fit, ones_first: bool) -> None:
        layout = fit.layout
        powers = len(layout.inputs) == 1 and layout.rbf_width is None and not layout.has_levels
        self._fit, self._powers, self._ones_first = fit, powers, ones_first
        self.terms = terms = len(fit.terms)
        ones = int(fit.has_intercept)
        ones_last = [*reversed(range(terms))] if powers else [*range(ones, terms), *range(ones)]
        self.order = [*range(terms)] if ones_first else ones_last
        """Where each column stands among the fit's own terms."""

    def name(self, column: int, fitted: bool = True) -> Formula:
        """The symbol of a column's coefficient: the estimate, or else the unknown."""
        index = self.order[column] + (not self._fit.has_intercept)
        if self._powers and self.terms == 1 + self._fit.has_intercept and not self._ones_first:
            return formula("[[slope]]" if index else "[[intercept]]")
        return formula("[[fitted_coefficient]]_{#}" if fitted else "[[coefficient]]_{#}", index)

    @cached_property
    def x(self) -> Floats:
        return self._fit.weighted(Design.of(self._fit).matrix.T).T[:, self.order]

    @cached_property
    def gram(self) -> Floats:
        return self.x.T @ self.x

    @cached_property
    def root(self) -> Floats:
        """The matrix with X⁺ = root·qᵀ, so (XᵀX)⁻¹ = root·rootᵀ. Not finite where floats overflow."""
        root = self._fit.refit(self._fit.unweighted(self._fit.q.T))
        return np.full((self.terms, self._fit.rank), np.inf) if root is None else root.T[self.order]

    @cached_property
    def singular(self) -> tuple[Floats, Floats, Floats] | None:
        """W, d and Vᵀ of the thin SVD, whose U is q·W; None if rounding would spoil it."""
        fit = self._fit
        small = fit.q.T @ self.x
        if not np.isfinite(small).all():
            return None
        w, d, vt = np.linalg.svd(small, full_matrices=False)
        if d[0] > _WORST_CONDITION * d[-1]:
            if self.terms > 2 or not np.isfinite(self.root).all():
                return None
            d[-1] = 1 / np.linalg.norm(self.root, 2)
        # The signs are free; this choice keeps them from flipping as the points move.
        signs = np.where(vt.diagonal() < 0, -1.0, 1.0)
        return w * signs, d, vt * signs[:, None]


_design = lru_cache(maxsize=1)(DesignMatrix)


def matrices_of(scene: Scene, notation: Notation) -> DesignMatrix:
    return _design(fit_of(scene), notation.intercept_first)
