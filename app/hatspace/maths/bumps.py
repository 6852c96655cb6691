"""A radial-basis fit taken apart: a constant, and each Gaussian bump times its coefficient."""

from dataclasses import dataclass

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.basis import Gaussians
from hatspace.maths.fit import Fit


@dataclass(frozen=True, eq=False)
class Bumps:
    """The terms of a fit at M values of x. The fit is `constant` plus the sum of the `heights`."""

    x: Floats
    constant: float
    centres: Floats
    coefficients: Floats
    heights: Floats
    """Shape (bumps, M)."""

    @property
    def total(self) -> Floats:
        return self.constant + self.heights.sum(axis=0)


def bumps_of(fit: Fit, x: Floats) -> Bumps:
    """The terms of a radial-basis fit to one or more points, with no groups.

    Where the coefficients are not unique, they are the least standardised ones, which the curve is drawn by.
    """
    assert fit.layout.rbf_width is not None
    gaussians = Gaussians(fit.x[:, 0], fit.layout.rbf_width)
    coefficients = (fit.to_terms @ fit.coordinates)[fit.has_intercept :]
    constant = np.mean(fit.fitted - gaussians.of(fit.x) @ coefficients) if fit.has_intercept else 0.0
    heights = (gaussians.of(x[:, None]) * coefficients).T
    return Bumps(x, float(constant), gaussians.centres, coefficients, heights)
