"""The cost E as a function of two coefficients."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit
from hatspace.maths.moments import Moments, centred

_PATH_STEPS = 240
# After this many time constants, what is left of the way is far less than a pixel.
_SETTLED = 14.0


@dataclass(frozen=True, eq=False)
class Bowl:
    """The cost E(β) = floor + ‖root·(β − bottom)‖², so rootᵀroot = XᵀX, which is never formed."""

    root: Floats
    """Upper triangular, shape (2, 2)."""
    bottom: Floats
    floor: float
    unique: bool
    """If not, the bowl is a trough and `bottom` is one point of its level floor."""

    def radius(self, at: Floats) -> Floats:
        """√(E − floor), for coefficients of shape (..., 2): how far their fitted values lie from h."""
        return np.hypot.reduce((at - self.bottom) @ self.root.T, axis=-1)

    def gradient(self, at: Floats) -> Floats:
        return 2 * (self.root @ (at - self.bottom)) @ self.root

    @cached_property
    def spread(self) -> Floats:
        """Maps the unit circle to the contour of radius 1; spread·spreadᵀ = (XᵀX)⁻¹. Needs `unique`."""
        (a, b), (_, d) = self.root.tolist()
        return np.array([[1 / a, -b / a / d], [0, 1 / d]])

    @cached_property
    def eigen(self) -> tuple[Floats, Floats]:
        """The square roots of the eigenvalues of XᵀX, larger first, and its unit eigenvectors as rows."""
        _, roots, vectors = np.linalg.svd(self.root)
        if roots[0]:
            # The determinant keeps the digits that the smaller one loses in a narrow valley.
            roots[1] = abs(self.root[0, 0] / roots[0] * self.root[1, 1])
        # Each keeps to one side of the diagonal, so that it does not flip as the ellipse turns upright.
        return roots, vectors * np.where(vectors.sum(axis=1) < 0, -1, 1)[:, None]

    def descent(self, start: Floats) -> Floats:
        """The path of gradient descent with tiny steps, from `start` to the bottom: shape (M, 2)."""
        roots, vectors = self.eigen
        slow = max((roots[1] / roots[0]) ** 2, 1e-200)
        times = np.concatenate([[0], np.geomspace(0.01, _SETTLED / slow, _PATH_STEPS)])
        left = np.exp(-times[:, None] * (1, slow))
        left[-1] = 0
        return self.bottom + (left * (vectors @ (start - self.bottom))) @ vectors


def line_bowl(
    sums: Moments, floor: float, origin: tuple[float, float] = (0.0, 0.0), unit: float = 1.0
) -> Bowl:
    """The bowl over (m, C), with x and y counted from `origin`, and x in this unit. Needs a point."""
    offset, slope = sums.mean_x - origin[0], sums.slope
    length = math.sqrt(sums.sxx + sums.total * offset**2)
    root_n = math.sqrt(sums.total)
    last = root_n * (math.sqrt(sums.sxx) / length) if length else root_n
    root = np.array([[length / unit, sums.total * offset / (length or 1)], [0, last]])
    return Bowl(root, np.array([slope * unit, sums.mean_y - origin[1] - slope * offset]), floor, sums.sxx > 0)


def predictors_bowl(predictors: Floats, fit: Fit) -> Bowl | None:
    """The bowl over the first two coefficients of an unpenalised fit, with any others at their best.

    None where more than two predictors are dependent, or the two are both constant.
    """
    count = predictors.shape[1]
    if fit.coefficients is None and (count > 2 or fit.unique or fit.rank <= fit.has_intercept):
        return None
    *columns, y = (
        centred(column, fit.precisions)[1] if fit.has_intercept else fit.weighted(column)
        for column in (*predictors.T, fit.y)
    )
    triangle = np.linalg.qr(np.array([*columns[2:], *columns[:2]]).T, mode="r")
    root = np.pad(triangle, ((0, count - len(triangle)), (0, 0)))[-2:, -2:]
    if fit.coefficients is not None:
        return Bowl(root, fit.coefficients[fit.has_intercept :][:2], fit.sse, True)
    first = int(np.abs(root[:, 0]).max() == 0)
    bottom, column = np.zeros(2), columns[first]
    bottom[first] = column @ y / (column @ column)
    return Bowl(root, bottom, fit.sse, False)
