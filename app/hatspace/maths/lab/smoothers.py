"""The linear smoothers, fitted to a whole batch of training sets at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.basis import EPSILON, RBF_CENTRES
from hatspace.maths.lab.sampling import TrainingBatch
from hatspace.maths.lab.tally import mean_square

RIDGE_DEGREE = 12
# Unpenalised, ten wide Gaussians cancel into a polynomial of degree ten, and width would not smooth at all.
RBF_RIDGE = 0.01
_WELL_POSED = 1e-9
# Of two neighbours at the same distance the left one is taken, whichever way their x were rounded.
_TIE = 1e-12

Fits = Iterator[tuple[Floats, Floats]]
"""For each complexity, in ascending order: predictions (B, S, M) and training errors (B, S)."""


def polynomial(batch: TrainingBatch, degrees: Sequence[float], at: Floats) -> Fits:
    """Polynomial fits. Each degree adds one polynomial, orthonormal on its design, to the fit below."""
    designs, n = batch.x.shape
    terms = int(degrees[-1]) + 1
    x, at = batch.x - 0.5, at - 0.5
    q, q_at = np.empty((terms, designs, n)), np.empty((terms, designs, len(at)))
    q[0] = q_at[0] = n**-0.5
    length = np.zeros((designs, 1))
    for k in range(1, terms):
        centre = np.vecdot(x * q[k - 1], q[k - 1])[:, None]
        for values, points in (q, x), (q_at, at):
            np.subtract(points, centre, out=values[k])
            values[k] *= values[k - 1]
            if k > 1:
                values[k] -= length * values[k - 2]
        if k * k > n:  # From here on the three-term recurrence alone would drift from orthogonality.
            earlier = q[:k].swapaxes(0, 1)
            q[k] -= np.vecmat(np.matvec(earlier, q[k]), earlier)
        length = np.sqrt(np.vecdot(q[k], q[k]))[:, None]
        q[k] *= 1 / length
        q_at[k] *= 1 / length
    q, q_at = q.swapaxes(0, 1), q_at.swapaxes(0, 1)
    along = batch.y @ q.mT
    unexplained = mean_square(batch.y - along @ q)
    for degree in degrees:
        used = int(degree) + 1
        yield along[..., :used] @ q_at[:, :used], unexplained + (along[..., used:] ** 2).sum(axis=2) / n


def ridge(batch: TrainingBatch, penalties: Sequence[float], at: Floats) -> Fits:
    centred = _with_test_points(batch.x, at) - batch.x.mean(axis=1, keepdims=True)
    powers = np.empty((RIDGE_DEGREE, *centred.shape))
    powers[0] = centred
    for k in range(1, RIDGE_DEGREE):
        np.multiply(powers[k - 1], centred, out=powers[k])
    return _penalised(powers.swapaxes(0, 1), batch.y, penalties)


def rbf(batch: TrainingBatch, widths: Sequence[float], at: Floats) -> Fits:
    low, high = batch.x[:, :1], batch.x[:, -1:]
    places = (_with_test_points(batch.x, at) - low) / (high - low)
    for width in widths:
        bumps = np.empty((RBF_CENTRES, *places.shape))
        for bump, centre in zip(bumps, np.linspace(0, 1, RBF_CENTRES), strict=True):
            np.exp((places - centre) ** 2 * (-0.5 / width**2), out=bump)
        yield from _penalised(bumps.swapaxes(0, 1), batch.y, [RBF_RIDGE])


def _with_test_points(x: Floats, at: Floats) -> Floats:
    return np.hstack([x, np.broadcast_to(at, (len(x), len(at)))])


def _penalised(features: Floats, y: Floats, penalties: Sequence[float]) -> Fits:
    """Ridge on standardised features (B, p, N + M), with a free intercept."""
    n = y.shape[2]
    means = features[..., :n].mean(axis=2, keepdims=True)
    centred = features[..., :n] - means
    spreads = np.sqrt(mean_square(centred))[..., None]
    scales = 1 / np.where(spreads > 4 * EPSILON * np.abs(means), spreads, np.inf)
    level = y.mean(axis=2, keepdims=True)
    standard, y = centred * scales, y - level
    one_off = y.shape[1] == len(penalties) == 1 and penalties[0] >= _WELL_POSED
    for weights in [_by_qr(standard, y, penalties[0])] if one_off else _by_svd(standard, y, penalties):
        slopes = weights * scales.mT
        yield slopes @ features[..., n:] + (level - slopes @ means), mean_square(y - weights @ standard)


def _by_svd(standard: Floats, y: Floats, penalties: Sequence[float]) -> Iterator[Floats]:
    """The ridge weights for each λ, from one decomposition that serves every y on its design."""
    u, d, vt = np.linalg.svd(standard.mT, full_matrices=False)
    d, along = d[:, None], y @ u
    real = d > 32 * EPSILON * d[..., :1]
    for penalty in penalties:
        yield (along * np.divide(d, d**2 + penalty, out=np.zeros(d.shape), where=real)) @ vt


def _by_qr(standard: Floats, y: Floats, penalty: float) -> Floats:
    """Least squares with √λ·I under the features: a third of the cost, where there is nothing to share."""
    designs, p, n = standard.shape
    columns = np.zeros((designs, p + 1, n + p))
    columns[:, :p, :n], columns[:, p:, :n], columns[:, :p, n:] = standard, y, np.sqrt(penalty) * np.eye(p)
    r = np.asarray(np.linalg.qr(columns.mT, mode="r"))
    return np.linalg.solve(r[:, :p, :p], r[:, :p, p:]).mT


def knn(batch: TrainingBatch, counts: Sequence[float], at: Floats) -> Fits:
    """k-NN fits. The neighbours are a run of the sorted points, so their sum is a difference of totals."""
    designs, sets, n = batch.y.shape
    totals = np.zeros((designs, n + 1, sets))
    np.cumsum(batch.y.mT, axis=1, out=totals[:, 1:])
    for k in map(int, counts):
        means = ((totals[:, k:] - totals[:, :-k]) / k).reshape(-1, sets)
        offsets = (n + 1 - k) * np.arange(designs)[:, None]
        fitted, predictions = (
            means.take(offsets + first_neighbours(batch.x, k, points), axis=0).mT
            for points in (batch.x, at[None])
        )
        yield predictions, mean_square(batch.y - fitted)


def first_neighbours(x: Floats, k: int, at: Floats) -> Ints:
    """Where the run of k neighbours starts, for ascending x (B, N) in [0, 1] and `at` (B or 1, M)."""
    rows = np.arange(len(x))[:, None]
    # The run moves on where its first point and the one after its last are equally far.
    moves = (x[:, k:] + x[:, :-k]) / 2 + _TIE
    # Laying the designs end to end makes one search of them all.
    return np.searchsorted((moves + 2 * rows).ravel(), at.clip(-0.4, 1.4) + 2 * rows) - moves.shape[1] * rows
