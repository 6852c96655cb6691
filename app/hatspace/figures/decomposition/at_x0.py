"""What happens at x₀: the weights that make a prediction, and how the predictions fall about f(x₀)."""

import math

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import TICK_SIZE, Curves, Group, Label, Mark, Points, Polygons, Segments
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.heading import text_size
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count, number
from hatspace.figures.shared.lab import trial_plot
from hatspace.lesson.scene import Bounds
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import Trials
from hatspace.maths.lab.theory import ClosedForm

_MAGNIFIED = 2.0
_TICK_ROOM = 58
_MOST_WEIGHTS = 500


def weight_marks(
    sketch: Sketch,
    axes: Axes,
    sampling: Sampling,
    learner: Learner,
    complexity: float,
    x0: float,
    shown: float,
) -> list[Mark]:
    """The weights at x₀ of the first training set: a disc's area is its weight; rings are negative."""
    x, y = trial_plot.points_of(sampling, 0)
    weights = learner.weights(x, complexity, np.array([x0]))[0]
    xy, marks = axes.to_page(x, y), list[Mark]()
    largest = min(max(axes.rect.width / 20, 22.0), 44.0, axes.rect.height / 9) * min(1, (40 / len(x)) ** 0.35)
    if learner.name == "knn":
        near = np.flatnonzero(weights)
        reach = float(np.abs(x[near] - x0).max())
        left, right = (axes.point(x0 + sign * reach, 0)[0] for sign in (-1, 1))
        window = Rect(left, axes.rect.top, right, axes.rect.bottom)
        marks.append(Polygons(window.corners[None], "data", 0.09 * shown))
        name, largest = count(len(near), "neighbour"), 0.7 * largest
    else:
        name = rich("weights ℓ_{i}(*x*_{0})")
    sizes = np.round(largest * np.sqrt(np.abs(weights) / np.abs(weights).max()))
    sizes[np.arange(len(x)) % (1 + len(x) // _MOST_WEIGHTS) > 0] = 0
    plus, minus = (weights > 0) & (sizes > 3), (weights < 0) & (sizes > 3)
    marks.append(Points(xy[plus], "data", sizes[plus], opacity=shown))
    marks.append(Points(xy[minus], "data", sizes[minus], "ring", shown))
    sketch.avoid_discs(xy[plus | minus], sizes[plus | minus])
    heaviest = xy[np.argsort(-weights, kind="stable")[: min(5, np.count_nonzero(weights > 0))]]
    spots = [spot for at in heaviest if axes.rect.contains(at) for spot in around(at)]
    if learner.name == "knn":  # In the window, at the end that the neighbours leave free.
        high = heaviest[:, 1].mean() < axes.rect.centre[1]
        spots = [((window.centre[0], window.bottom - 40 if high else window.top), (0, -1 if high else 1))]
    sketch.label(
        name,
        spots,
        "data",
        size=text_size(sketch.context),
        gap=22,
        backed=True,
        opacity=shown,
        optional=True,
        leader=True,
    )
    return marks


def add_histogram(
    sketch: Sketch,
    rect: Rect,
    plot: Axes,
    trials: Trials,
    x0: float,
    theory: ClosedForm | None,
    bias_shown: float,
) -> None:
    """Draws the predictions at x₀ as a sideways histogram, with f(x₀) and their mean.

    Up is y, as in the plot beside it, but at twice the scale.
    """
    predictions = trials.predictions[:, trials.probe(x0)]
    truth, mean = float(trials.sampling.f(np.array([x0]))[0]), float(predictions.mean())
    reach = (plot.bounds.top - plot.bounds.bottom) / 2 / _MAGNIFIED
    size = text_size(sketch.context)
    leeway = reach * max(0.0, 1 - 4.8 * size / rect.height)  # The line of f(x₀) stays clear of the caption.
    centre = truth + min(max((mean - truth) / 2, -leeway), leeway)
    body = rect._replace(left=rect.left + _TICK_ROOM, right=rect.right - 3 * size)
    axes = Axes(body, Bounds(0, 1, centre - reach, centre + reach))
    bins = 2 * int(min(rect.height / 18, 3 + 1.2 * math.sqrt(len(predictions)))) + 1
    counts, edges = np.histogram(predictions, bins, (centre - reach, centre + reach))
    longest, normal = max(counts.max(), 1), None
    if theory and theory.variance[0] > (reach / bins) ** 2:
        ys = np.linspace(edges[0], edges[-1], 161)
        density = np.exp(-0.5 * (ys - theory.mean[0]) ** 2 / theory.variance[0]) / math.sqrt(
            2 * math.pi * theory.variance[0]
        )
        normal = density * len(predictions) * (edges[1] - edges[0]), ys
        longest = max(longest, normal[0].max())
    unit, filled = (1 - 22 / body.width) / longest, counts > 0
    lengths = np.outer(counts * unit, [0, 1, 1, 0])
    heights = np.column_stack([edges[:-1], edges[:-1], edges[1:], edges[1:]])
    marks: list[Mark] = [Polygons(axes.to_page(lengths, heights)[filled], "sky", 0.85)]
    if normal:
        marks.append(Curves(axes.to_page(normal[0] * unit, normal[1])[None], "ink", 2.5))
    marks.append(Segments(axes.line((0, mean), (1, 0)), "fit", 5))
    marks.append(Segments(axes.line((0, truth), (1, 0)), "ink", 4, dash=12))
    sketch.add(Segments(body.corners[None, [0, 3]], "muted", 2), Group(tuple(marks), body.inset(-2)))

    ticks = axes.y_ticks()
    for value, text in zip(ticks.values, ticks.labels, strict=True):
        text = number(value) if ticks.suffix else text
        sketch.write(
            Label((body.left - 8, axes.point(0, value)[1]), text, "muted", TICK_SIZE, 1), _TICK_ROOM + 6
        )
    truth_y = axes.point(0, truth)[1]
    mean_y = min(max(axes.point(0, mean)[1], body.top), body.bottom)
    side = 1 if mean_y > truth_y else -1
    biased = abs(mean_y - truth_y) > 1.2 * size  # Enough for the names to part round a third.
    push = max(0.0, (1.15 if biased else 0.58) * size - abs(mean_y - truth_y) / 2) * side
    sketch.write(Label((body.right + 10, truth_y - push), rich("*f*(*x*_{0})"), "ink", size))
    name_y = min(max(mean_y + push, body.top + 12), body.bottom - 12)
    sketch.write(Label((body.right + 10, name_y), "mean", "fit", size))
    sketch.add(*flat_arrow((body.right - 8, truth_y), (body.right - 8, mean_y), "accent", 5, bias_shown))
    if biased and abs(name_y - truth_y + push) > 2.2 * size:
        sketch.write(
            Label(
                (body.right + 10, (truth_y - push + name_y) / 2), "bias", "accent", size, opacity=bias_shown
            )
        )
    outside = len(predictions) - int(counts.sum())
    caption = "predictions" if not outside else f"{outside:,} fall outside"
    y = body.top + size / 2 if side > 0 else body.bottom - 0.65 * size
    sketch.write(Label((body.left + 12, y), caption, "sky", size), rect.right - body.left - 12)


def prediction_marks(axes: Axes, trials: Trials, x0: float, truth: Floats) -> list[Mark]:
    """The true value and the mean prediction, on the line of x₀."""
    mean = trials.predictions[:, trials.probe(x0)].mean()
    return [
        Points(axes.curve(np.array([x0]), np.array([mean])), "fit", 18, "square"),
        Points(axes.to_page([x0], truth), "ink", 16),
    ]
