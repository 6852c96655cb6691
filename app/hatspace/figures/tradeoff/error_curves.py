"""The four curves of the trade-off."""

import numpy as np

from hatspace.drawing.geometry import segments
from hatspace.drawing.marks import Role, Segments, Shape
from hatspace.drawing.plot.error_plot import NOISE_NAME, ErrorPlot
from hatspace.figures.shared.lab import wording
from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.lab.tally import Errors


def add_error_curves(plot: ErrorPlot, x: Floats, rows: list[Errors], best: int, name: str) -> None:
    test, doubt, train, bias2, variance = np.array(
        [(row.test_error, row.test_error_se, row.train_error, row.bias2, row.variance) for row in rows]
    ).T
    converged, bounds = np.array([row.converged for row in rows]), plot.axes.bounds
    # Under a variance that has left the plot unconverged, the estimate of bias² is only its noise.
    bias2[~converged & (variance > bounds.top)] = np.nan
    curves: list[tuple[str, Floats, Role, Shape, Flags]] = [
        ("training error", train, "fit", "square", np.ones_like(converged)),
        ("test error", test, "error", "disc", converged),
        ("variance", variance, "sky", "triangle", converged),
        (wording.BIAS2, bias2, "accent", "diamond", converged),
    ]
    seen = test < bounds.top
    low, high = (plot.place(x[seen], (test + sign * doubt)[seen]) for sign in (-1, 1))
    plot.sketch.add(Segments(segments(low, high), "error", 3, 0.6))
    for text, values, role, shape, sure in curves:
        xy, leading = plot.place(x, values), role == "error"
        plot.curve(xy, text, role, 6 if leading else 4)
        plot.estimates(xy, sure, role, shape, 18 if leading else 16)
    plot.curve(plot.place([bounds.left, bounds.right], [rows[0].noise] * 2), NOISE_NAME, "slate", 3, dash=12)
    if name:
        plot.mark_best(plot.place(x[best], test[best]), name)
    plot.mark_off_scale(x, test, converged)
    if not converged.all():
        first = plot.place(x, np.minimum(test, 0.85 * bounds.top))[~converged][:1]
        plot.name(first, "not converged", "muted", aside=True)
