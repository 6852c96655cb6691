"""The four curves of the trade-off."""

import numpy as np

from hatspace.drawing.marks import Role, Shape
from hatspace.drawing.plot.error_plot import NOISE_NAME, ErrorPlot
from hatspace.figures.settings import Answer
from hatspace.figures.shared.lab import wording
from hatspace.figures.shared.lab.answers import BIAS, TEST_ERROR, TRAINING_ERROR, VARIANCE
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.lab.tally import Errors


def add_error_curves(plot: ErrorPlot, scene: Scene, x: Floats, rows: list[Errors]) -> None:
    test, doubt, train, bias2, variance = np.array(
        [(row.test_error, row.test_error_se, row.train_error, row.bias2, row.variance) for row in rows]
    ).T
    converged, bounds = np.array([row.converged for row in rows]), plot.axes.bounds
    # Under a variance that has left the plot unconverged, the estimate of bias² is only its noise.
    bias2[~converged & (variance > bounds.top)] = np.nan
    curves: list[tuple[str, Floats, Role, Shape, Flags, Answer]] = [
        ("training error", train, "fit", "square", np.ones_like(converged), TRAINING_ERROR),
        ("test error", test, "error", "disc", converged, TEST_ERROR),
        ("variance", variance, "sky", "triangle", converged, VARIANCE),
        (wording.BIAS2, bias2, "accent", "diamond", converged, BIAS),
    ]
    plot.faded(TEST_ERROR.amount(scene)).error_bars(x, test, doubt)
    for text, values, role, shape, sure, answer in curves:
        xy, leading = plot.place(x, values), role == "error"
        faded = plot.faded(answer.amount(scene))
        faded.curve(xy, text, role, 6 if leading else 4)
        faded.estimates(xy, sure, role, shape, 18 if leading else 16)
    plot.curve(plot.place([bounds.left, bounds.right], [rows[0].noise] * 2), NOISE_NAME, "slate", 3, dash=12)


def mark_doubts(plot: ErrorPlot, scene: Scene, x: Floats, rows: list[Errors]) -> None:
    """Marks the test errors that are off the scale, and the first that has not converged."""
    test, converged = np.array([row.test_error for row in rows]), np.array([row.converged for row in rows])
    plot = plot.faded(TEST_ERROR.amount(scene))
    plot.mark_off_scale(x, test, converged)
    if not converged.all():
        first = plot.place(x, np.minimum(test, 0.85 * plot.axes.bounds.top))[~converged][:1]
        plot.name(first, "not converged", "muted", aside=True)
