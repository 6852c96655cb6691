"""A true line, and the other samples that its noise could have given at the same x."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hatspace.drawing.plot.ticks import round_step
from hatspace.figures.registry import shown_figures
from hatspace.figures.settings import Action, Derived, SceneField, Slider, Span, Toggle
from hatspace.figures.shared.groups import usual_weight
from hatspace.figures.shared.guessing import height_span, natural_steps, slope_span
from hatspace.figures.shared.results import fit_of, is_curve_fit, moments_of, rows_of
from hatspace.figures.shared.time_units import sliders_in_time_units
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit
from hatspace.maths.seeds import Stream, stream

SAMPLES = 200
SECTION = "Uncertainty"

_POINT_BY_POINT_UP_TO = 1000


@dataclass(frozen=True, eq=False)
class Resamples:
    """`SAMPLES` draws of y = truth + noise, each fitted with the scene's model. A point's noise is σ/√w."""

    mean: Floats
    """The true line at the scene's x, times √w: shape (N,)."""
    axes: Floats
    """The orthonormal columns of `Fit.q`, then the direction in which y leaves their span: (N, rank + 1)."""
    noise: Floats
    """Each sample's noise on `axes`, shape (SAMPLES, rank + 1)."""
    fits: Floats
    """Each sample's h on the columns of `Fit.q`, shape (SAMPLES, rank)."""
    coefficients: Floats | None
    """Each sample's coefficients, shape (SAMPLES, terms), intercept first; None unless unique."""


def truth_of(scene: Scene) -> Line | None:
    """The true line, while it is on show."""
    return scene.model.truth if scene.model.truth and TRUTH.applies(scene) else None


def resampled(scene: Scene) -> Resamples | None:
    truth = truth_of(scene)
    if truth is None or not len(rows_of(scene.data)):
        return None
    return _resampled(scene.data, fit_of(scene), truth, scene.model.truth_noise, scene.experiment.seed)


@lru_cache(maxsize=2)
def _resampled(data: Data, fit: Fit, truth: Line, sigma: float, seed: int) -> Resamples:
    line = truth.slope * rows_of(data).x + truth.intercept
    mean, errors = fit.weighted(line), fit.weighted(fit.residuals)
    rest = errors - fit.q @ (errors @ fit.q)
    axes = np.column_stack([fit.q, rest / (np.linalg.norm(rest) or 1) * (fit.n > fit.rank)])
    if fit.n <= _POINT_BY_POINT_UP_TO:
        noise = sigma * (unit_noise(seed, fit.n) @ axes)
    else:
        # The axes are orthonormal, so noise drawn on them directly has the same distribution.
        noise = sigma * unit_noise(seed, fit.rank + 1)
    centre, per_column = fit.refit(line[None]), fit.refit(fit.unweighted(fit.q.T))
    coefficients = None if centre is None or per_column is None else centre + noise[:, :-1] @ per_column
    return Resamples(mean, axes, noise, (mean @ fit.q + noise[:, :-1]) * fit.shrink, coefficients)


@lru_cache(maxsize=2)
def unit_noise(seed: int, n: int) -> Floats:
    """Standard normal noise, shape (SAMPLES, n). Adding a point leaves that of the others as it was."""
    return stream(seed, Stream.RESAMPLED_NOISE).standard_normal((n, SAMPLES)).T


def _show_truth(scene: Scene, shown: bool) -> Scene:
    """The scene with or without a true line. The first is the fit, with the noise of its residuals."""
    if not shown:
        return scene.with_model(truth=None)
    if scene.model.truth:
        return scene
    sums = moments_of(scene.data)
    noise = fit_of(scene).residual_sd or natural_steps(scene)[0] / 4
    truth = Line(sums.slope, sums.mean_y - sums.slope * sums.mean_x)
    return scene.with_model(truth=truth, truth_noise=float(f"{noise:.2g}"))


def _line(scene: Scene) -> Line:
    return scene.model.truth or Line(0.0, 0.0)


def _turned(scene: Scene, slope: float) -> Scene:
    """The scene with the true line turned about the mean of x, so that it stays in view."""
    line = _line(scene)
    intercept = line.intercept + (line.slope - slope) * moments_of(scene.data).mean_x
    return scene.with_model(truth=Line(slope, intercept))


def _intercepts(scene: Scene) -> Span:
    sums = moments_of(scene.data)
    return height_span(scene, sums.mean_y - _line(scene).slope * sums.mean_x)


def _has_truth(scene: Scene) -> bool:
    return truth_of(scene) is not None


TRUTH = Toggle(
    "True line",
    "Supposes that a line plus noise made the data, and fits other samples that it could have made",
    Derived(lambda scene: scene.model.truth is not None, _show_truth),
    name="truth",
    key="T",
    applies=is_curve_fit,
    section=SECTION,
)
TRUTH_SLIDERS = sliders_in_time_units(
    Slider(
        "True slope",
        "Turns the true line about its height at the mean of x",
        Derived(lambda scene: _line(scene).slope, _turned),
        slope_span,
        applies=_has_truth,
        section=SECTION,
    ),
    Slider(
        "True intercept",
        "Raises or lowers the true line",
        Derived(
            lambda scene: _line(scene).intercept,
            lambda scene, intercept: scene.with_model(truth=Line(_line(scene).slope, intercept)),
        ),
        _intercepts,
        applies=_has_truth,
        section=SECTION,
    ),
    Slider(
        "True noise σ",
        "The standard deviation of the noise that is added to the true line",
        SceneField("model", "truth_noise"),
        lambda scene: Span(0.0, round_step(2 * natural_steps(scene)[0] * usual_weight(scene.data) ** 0.5)),
        applies=_has_truth,
        section=SECTION,
    ),
)
RESAMPLE = Action(
    "Resample",
    "Draws new noise for everything that is random",
    lambda scene: scene.with_experiment(seed=scene.experiment.seed + 1),
    name="resample",
    key="D",
    applies=lambda scene: _has_truth(scene) or any(figure.is_random for figure in shown_figures(scene)),
)
