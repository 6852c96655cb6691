"""The normal Q-Q plot of studentized residuals, and its envelope."""

from dataclasses import dataclass, field
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.diagnostics import residual_variances
from hatspace.maths.distributions import LEVEL
from hatspace.maths.fit import Fit
from hatspace.maths.seeds import Stream, stream

SIMULATED_UP_TO = 2000
"""The most rows whose own design is simulated."""
_TAIL = (1 - LEVEL) / 2
_RANKS = 48


class Envelope(NamedTuple):
    """At some normal scores, the limits between which the residual of that rank lies 19 times in 20."""

    scores: Floats
    low: Floats
    high: Floats


def _normal_quantiles(shares: Floats) -> Floats:
    return np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), float, len(shares))


@lru_cache(maxsize=4)
def normal_scores(n: int) -> Floats:
    """Φ⁻¹((i − a)/(n + 1 − 2a)) for i = 1 to n, with a = ⅜ up to n = 10 and then ½, as in R."""
    a = 3 / 8 if n <= 10 else 1 / 2
    return _normal_quantiles((np.arange(1, n + 1) - a) / (n + 1 - 2 * a))


def scores_of(values: Floats) -> Floats:
    """The normal score of each value's rank among those that are not NaN."""
    # Ties that differ only by rounding would swap places from frame to frame.
    order = values.round(9).argsort(kind="stable" if len(values) <= SIMULATED_UP_TO else None)
    scores, n = np.full(len(values), np.nan), int(np.count_nonzero(~np.isnan(values)))
    scores[order[:n]] = normal_scores(n)
    return scores


@dataclass(frozen=True)
class _SameDesign:
    """A fit that equals any other with its design, as it does while only y is dragged."""

    fit: Fit = field(compare=False)
    key: tuple[int, bytes, bytes]


def envelope(fit: Fit) -> Envelope:
    """The pointwise envelope of the ordered studentized residuals under normal noise. s must be defined.

    They depend on neither β nor σ, so the same seeded noise is put through each design, and the envelope
    changes smoothly with x and not at all with y. Rows of leverage 1 have no rank.
    """
    if fit.n > SIMULATED_UP_TO:
        return _of_many(int(np.count_nonzero(residual_variances(fit) > 0)))
    return _simulated(_SameDesign(fit, (fit.n, fit.q.tobytes(), fit.shrink.tobytes())))


@lru_cache(maxsize=4)
def _ranks(n: int) -> Ints:
    """Ranks from 0 whose scores are about evenly spaced, the same from either end."""
    scores = normal_scores(n)
    lower = scores.searchsorted(np.linspace(scores[0], 0, _RANKS // 2)) if n > _RANKS else np.arange(n)
    return np.union1d(lower, n - 1 - lower)


@lru_cache(maxsize=2)
def _noise(n: int) -> NDArray[np.float32]:
    samples = min(max(40_000 // n // 20, 6), 100) * 20
    return stream(0, Stream.ENVELOPE_NOISE).standard_normal((samples, n), np.float32)


@lru_cache(maxsize=2)
def _simulated(design: _SameDesign) -> Envelope:
    fit, noise = design.fit, _noise(design.fit.n)
    q, variances = fit.q.astype(np.float32), residual_variances(fit)
    errors = noise - (noise @ q * fit.shrink.astype(np.float32)) @ q.T
    sd = np.sqrt(np.einsum("ij,ij->i", errors, errors) / np.float32(fit.dof))
    if not (free := variances > 0).all():
        errors, variances = errors[:, free], variances[free]
    errors *= (variances**-0.5).astype(np.float32)
    errors.sort(axis=1)
    ranks = _ranks(len(variances))
    ordered = errors[:, ranks].T / np.maximum(sd, 1e-30)
    # The noise is as likely with its sign changed, which doubles the samples.
    both = np.sort(np.hstack([ordered, -ordered[::-1]]), axis=1)
    low = both[:, round(_TAIL * both.shape[1]) - 1].astype(float)
    return Envelope(normal_scores(len(variances))[ranks], low, -low[::-1])


@lru_cache(maxsize=2)
def _of_many(n: int) -> Envelope:
    """The envelope of so many residuals that, of the design, only their mean of 0 and sd of 1 matter.

    The kth of n uniform values is Beta(k, n + 1 − k). At the share p and the score z, fixing the mean and sd
    takes (1 + z²/2)/n from the variance p(1 − p)/(n·φ(z)²) of a normal order statistic.
    """
    ranks = _ranks(n)
    z, p = normal_scores(n)[ranks], (ranks + 0.5) / n
    uniform = stream(0, Stream.ENVELOPE_NOISE).beta(ranks + 1, n - ranks, (2000, len(ranks)))
    unfixed = _normal_quantiles(np.quantile(uniform, _TAIL, axis=0))
    low = z + (unfixed - z) * np.sqrt(1 - (1 + z * z / 2) * np.exp(-z * z) / (2 * np.pi * p * (1 - p)))
    return Envelope(z, low, -low[::-1])
