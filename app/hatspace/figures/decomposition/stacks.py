"""Noise, bias² and variance stacked against the measured test error: at x₀ as bars, and along all x."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Curves, Group, Label, Mark, Points, Polygons, Role, Segments
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.heading import text_size
from hatspace.drawing.plot.ticks import round_step
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import BLANK
from hatspace.figures.shared.lab import trial_plot, wording
from hatspace.figures.shared.lab.answers import BIAS, TEST_ERROR, VARIANCE
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import PROBES, Trials
from hatspace.maths.lab.tally import Errors
from hatspace.maths.lab.theory import ClosedForm, closed_form_at

_LAYERS: tuple[tuple[str, Role, float], ...] = (
    ("noise", "slate", 0.3),
    (wording.BIAS2, "accent", 0.85),
    ("variance", "sky", 0.85),
)


def top_for(sampling: Sampling, learner: Learner, complexity: float) -> float:
    """The top of the axis of errors: it holds them at every x₀, unless wild ends would flatten the rest.

    It is known before any trial is run: from the closed form on fixed x, and with room to spare elsewhere.
    """
    form = closed_form_at(replace(sampling, design="fixed"), learner, complexity, *PROBES)
    least = max(2 * sampling.noise**2, 0.01)
    if form:
        least = max(least, float(min(form.error.max(), 6 * np.median(form.error))))
    if not form or sampling.design != "fixed":
        least = max(least, 2.4 * sampling.noise**2 + 0.4 * float(sampling.f(PROBES).var()))
    step = round_step(least / 4)
    return step * (math.ceil(least / step) + 0.3)


def _amounts(scene: Scene) -> tuple[float, float, float]:
    """How far each layer is shown. One that is held back has no depth, or the next would give it away."""
    return 1.0, BIAS.amount(scene), VARIANCE.amount(scene)


def add_areas(sketch: Sketch, scene: Scene, axes: Axes, trials: Trials, theory: ClosedForm | None) -> None:
    """Draws the three terms as stacked areas along x, with the measured test error as dots."""
    x, profile = trials.probes, trials.profile
    amounts, tested = _amounts(scene), TEST_ERROR.amount(scene)
    layers = np.array(
        [np.zeros(len(x)), np.full(len(x), trials.errors.noise), profile.bias2, profile.variance]
    )
    edges, total = np.cumsum(layers * np.array([0, *amounts])[:, None], 0), layers.sum(axis=0)
    marks: list[Mark] = [
        Polygons(axes.band(x, low, high), role, opacity * shown)
        for low, high, (_, role, opacity), shown in zip(edges, edges[1:], _LAYERS, amounts, strict=False)
    ]
    if theory:
        marks.append(Curves(axes.curve(x, theory.error)[None], "ink", 2.5, tested))
    every = 2 if axes.rect.width > 900 else 4
    marks.append(Points(axes.curve(x, profile.test_error)[::every], "error", 13, opacity=tested))
    sketch.add(Group(tuple(marks), axes.rect))
    crest = axes.curve(x, np.maximum(total, profile.test_error))
    for part in 1, 0.8, 0.6, 0.4:
        sketch.avoid_points(axes.curve(x, part * np.minimum(total, axes.bounds.top)))
    places = np.argsort(-crest[10:-10:5, 1], kind="stable") * 0.05 + 0.1
    size = text_size(sketch.context)
    inner = slice(len(x) // 6, -(len(x) // 6))
    for low, high, (name, _, _) in zip(edges, edges[1:], _LAYERS, strict=False):
        # A layer is named inside itself, at the place where it is deepest, if the name fits there.
        under, over = (axes.curve(x, np.minimum(edge, axes.bounds.top))[inner] for edge in (low, high))
        half = math.ceil(sketch.measure(name, size).width / 2 / axes.rect.width * len(x))
        if 2 * half < len(under):
            floor, roof = (sliding_window_view(xy[:, 1], 2 * half + 1) for xy in (under, over))
            floor, roof = floor.min(axis=1), roof.max(axis=1)
            depths = (floor - roof).round()
            middles = np.column_stack([under[half:-half, 0], (floor + roof) / 2])
            order = np.argsort(-depths, kind="stable")
            deep = [(middles[k], (0.0, 0.0)) for k in order[::3] if depths[k] > 1.3 * size]
            sketch.label(name, deep, "ink" if name == "noise" else "shade", size=size, optional=True)
    spots = [(at, (0, -1)) for at, _ in trial_plot.spots_on(axes, crest, 1, tuple(places))]
    sketch.label(
        "dots: test error", spots, "error", size=size, gap=16, backed=True, opacity=tested, optional=True
    )
    if theory:
        sketch.label(
            "line: closed form", spots, "ink", size=size, gap=16, backed=True, opacity=tested, optional=True
        )


def add_bars(sketch: Sketch, scene: Scene, rect: Rect, top: float, errors: Errors) -> None:
    """Draws the three terms as a stacked bar with their names on its left, beside the test error's bar."""
    size = text_size(sketch.context)
    left = rect.left + sketch.measure("variance", size).width + 24
    pitch = (rect.right - left) / 2

    def height(value: float) -> float:
        return rect.bottom - rect.height * min(value / top, 1)

    def bar(column: int, low: float, high: float, role: Role, opacity: float) -> Polygons:
        box = Rect(left + (column + 0.08) * pitch, height(high), left + (column + 0.92) * pitch, height(low))
        return Polygons(box.corners[None], role, opacity)

    amounts, tested = _amounts(scene), TEST_ERROR.amount(scene)
    edges = np.cumsum([0, *np.multiply((errors.noise, errors.bias2, errors.variance), amounts)]).tolist()
    test = tested * errors.test_error
    ys = np.array([(height(low) + height(high)) / 2 for low, high in pairwise(edges)])
    # Thin layers push their names apart.
    apart = (1.15 * size) * np.arange(3)
    placed = np.minimum.accumulate(np.minimum(ys + apart, rect.bottom - 0.56 * size)) - apart
    placed = np.maximum(placed, rect.top + size / 2 + apart[::-1])
    for index, ((name, role, opacity), shown) in enumerate(zip(_LAYERS, amounts, strict=True)):
        sketch.add(bar(0, edges[index], edges[index + 1], role, opacity * shown))
        sketch.write(Label((left - 16, placed[index]), name, role, size, 1))
        leader = [[left - 12, placed[index]], [left + 0.08 * pitch, ys[index]]]
        sketch.add(Segments(np.array([leader]), role, 2, shown))
    sketch.add(bar(1, 0, test, "error", 0.85 * tested))
    middle = left + 1.5 * pitch
    low, high = (height(max(0, test + sign * errors.test_error_se)) for sign in (-1, 1))
    whisker = [[[middle, low], [middle, high]], *([[middle - 10, y], [middle + 10, y]] for y in (low, high))]
    base = [[[left, rect.bottom], [rect.right, rect.bottom]]]
    sketch.add(Segments(np.array(whisker), "ink", 2.5, tested), Segments(np.array(base), "muted", 2))
    for column, (name, value, shown) in enumerate([("sum", edges[-1], min(amounts)), ("test", test, tested)]):
        x, role = left + (column + 0.5) * pitch, "error" if column else "ink"
        sketch.write(Label((x, rect.bottom + 26), name, role, size, 0.5))
        if value > top:
            sketch.over(Points(np.array([[x, rect.top]]), "ink", 26, "triangle"))
        if shown < 0.5:
            y = max(height(value) - 0.8 * size, rect.top + size)
            sketch.write(Label((x, y), BLANK, role, size, 0.5, opacity=1 - 2 * shown))
