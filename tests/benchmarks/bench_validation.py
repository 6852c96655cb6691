"""Cross-validation against scikit-learn's `cross_val_score`, and a drag with its figure beside the data."""

from statistics import median

import numpy as np
from bench_drag import drags
from harness import Result, median_ms
from screen import Floor, noisy_line
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from hatspace.figures.scenes import showing
from hatspace.maths.fit import least_squares
from hatspace.maths.validation.folds import assign_folds
from hatspace.maths.validation.paths import DegreePath, Sample
from hatspace.maths.validation.scores import scores_of
from support.worked_examples import scene_from

DEGREES = range(1, 13)


def against_sklearn(n):
    rows, folds = noisy_line(n).data.points(), assign_folds(n, 10, 0)

    def ours():
        fit = least_squares(rows.x, rows.y)
        return scores_of(DegreePath(Sample(fit.x, fit.y, None, fit.layout), DEGREES), folds).by_fold

    def theirs():
        models = (make_pipeline(StandardScaler(), PolynomialFeatures(d), LinearRegression()) for d in DEGREES)
        options = {"cv": PredefinedSplit(folds), "scoring": "neg_mean_squared_error"}
        return -np.array([cross_val_score(each, rows.predictors, rows.y, **options) for each in models]).T

    np.testing.assert_allclose(ours()[:, :8], theirs()[:, :8], rtol=1e-5)
    title = f"Ten-fold validation over 12 degrees, N = {n:,}"
    return Result(
        title, median_ms(ours), median_ms(theirs, 3), "scikit-learn", faster_by=20 if n <= 300 else None
    )


def measure():
    yield from map(against_sklearn, (30, 300, 100_000))
    floor, random = Floor(), np.random.default_rng(1)
    x = random.normal(size=(5, 300))
    five = scene_from(*x, x.sum(axis=0) + random.normal(0, 2, 300))
    for name, scene, target in ("five predictors", five, 1.5), ("12 degrees", noisy_line(300), None):
        moves, _, _, empty = drags(floor, showing(scene, ["data", "validation"]))
        yield Result(f"Drag with `validation`, N = 300, {name}", median(moves), empty, at_most=target)
