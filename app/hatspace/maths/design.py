"""A model's design matrix with its named terms, and the fits of its parts."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.fit import Fit, least_squares
from hatspace.maths.terms import Block


@dataclass(frozen=True, eq=False)
class Design:
    """X, y and the weights of a fit, in the user's units and with the terms in the fit's order."""

    matrix: Floats
    """Shape (N, terms). The column of ones is first, if the model has it."""
    y: Floats
    weights: Floats | None
    terms: tuple[str, ...]
    has_intercept: bool
    blocks: tuple[Block, ...]
    """The terms but the intercept, by predictor: each x, the group, and each product of the two."""

    @staticmethod
    def of(fit: Fit) -> "Design":
        with np.errstate(over="ignore"):
            matrix = fit.layout.matrix(fit.x, fit.x)
        return Design(matrix, fit.y, fit.precisions, fit.terms, fit.has_intercept, fit.layout.blocks)

    def fit(self, columns: Iterable[int], y: Floats | None = None, rows: Ints | slice = slice(None)) -> Fit:
        """The weighted, unpenalised fit of y, or of other values, on some of the terms and some of the rows.

        The intercept, which is column 0, counts only if it is listed. The fit's x are the other columns.
        """
        chosen = sorted(set(columns))
        intercept = self.has_intercept and 0 in chosen
        others, y = chosen[intercept:], (self.y if y is None else y)[rows]
        return least_squares(
            self.matrix[rows][:, others] if others else np.zeros(len(y)),
            y,
            degree=int(bool(others)),
            intercept=intercept,
            x_names=[self.terms[k] for k in others],
            weights=None if self.weights is None else self.weights[rows],
        )
