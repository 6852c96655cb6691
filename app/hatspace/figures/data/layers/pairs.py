"""The line through every pair of points, and how their weighted mean is the least-squares line."""

from dataclasses import replace

import numpy as np

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.geometry import clip_lines
from hatspace.drawing.labels.spots import in_corners
from hatspace.drawing.marks import PairLines, Segments
from hatspace.drawing.pair_lines.geometry import SAMPLED_ABOVE
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import FIGURE_SPACE, number
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.data.fit import equation
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    PAIR,
)
from hatspace.figures.shared.linked_layers import CLOSING, COLLAPSE, PAIRS, mean_line_opacity
from hatspace.figures.shared.results import is_straight
from hatspace.figures.shared.stack.timeline import moment_of
from hatspace.lesson.scene import Line
from hatspace.maths.pairs import pair_lines, some_pairs

WEIGHTS: Toggle = Toggle(
    "Ink by weight",
    "Draws each pairwise line as strongly as its weight (xᵢ − xⱼ)²",
    Option(NAME, "weights", False),
    key="W",
    applies=is_straight,
    then=lambda scene: PAIRS.set(scene, True) if WEIGHTS.get(scene) else scene,
)

_MOST_LIT = 1
_MOST_WEIGHTED = 600
_INKS = 0.9 * 0.68 ** np.arange(9)
"""The opacities that lines between weighted points are rounded to."""


def _weight_name(plot: PlotContext) -> str:
    factors = "[[weight]]_{i}[[weight]]_{j}" * (plot.rows.weights is not None)
    return plot.notation.rich(factors + "(*x*_{i} − *x*_{j})^{2}")


def _draw(plot: PlotContext) -> None:
    scene, n = plot.scene, len(plot.rows)
    chosen = len(plot.selected) == 2 and not moment_of(scene, plot)  # Stacking puts every pair aside.
    if chosen and is_straight(scene) and (n > 2 or not plot.fit_shown):
        _draw_pair(plot, *plot.selected)
    playing = plot.during(COLLAPSE.name)
    opacity = PAIRS.amount(scene) * (1 if playing is not None else max(0, 1 - 0.7 * plot.other_lines))
    if not opacity or n < 2:
        return
    weighted = WEIGHTS.amount(scene) if plot.sums.sxx else 0.0
    collapse = 0.0
    if playing is not None:
        weighted, collapse = mix(weighted, 1, phase(playing, 0, 0.25)), phase(playing, *CLOSING)
    dragged = plot.dragged
    moving = plot.rows.index(dragged.item) if dragged and dragged.is_row else None
    lit = tuple(plot.selected) if len(plot.selected) <= _MOST_LIT else ()
    mark = PairLines(plot.xy, plot.axes.rect, weighted, collapse, lit, moving, opacity)
    if plot.rows.weights is not None and weighted:
        _draw_weighted(plot, collapse, opacity * weighted)
        mark = replace(mark, weighted=0.0, collapse=0.0, opacity=opacity * (1 - weighted))
    if mark.opacity:
        plot.sketch.add(mark, depth=DataDepth.PAIRS)
    if arrived := mean_line_opacity(playing) * (1 - plot.fit_shown):
        sums = plot.sums
        plot.stroke(plot.axes.line((sums.mean_x, sums.mean_y), (sums.sxx, sums.sxy)), "slate", 5, arrived)
    if mean_line_opacity(playing) > 0.5:
        plot.sketch.note("The weighted mean is the least-squares line.")
    elif playing is not None:
        plot.sketch.note(f"Averaging, with weights {_weight_name(plot)}.")
    elif weighted > 0.5 and len(plot.selected) != 2:
        plot.sketch.note(f"Each pair’s line is inked by its weight {_weight_name(plot)}.", "slate")
    elif (
        n <= SAMPLED_ABOVE and len(plot.selected) != 2 and (n > 2 or not plot.fit_shown) and _has_lines(plot)
    ):
        _write_key(plot, opacity)
    if n > SAMPLED_ABOVE and mark.opacity and _has_lines(plot):
        plot.sketch.note(f"Grey lines join pairs of {SAMPLED_ABOVE:,} sampled points.", "muted")


def _draw_weighted(plot: PlotContext, collapse: float, opacity: float) -> None:
    """Draws the lines of weighted points, inked by wᵢwⱼ(xᵢ − xⱼ)², so far closed on their mean."""
    rows, sums, axes = plot.rows, plot.sums, plot.axes
    pairs = some_pairs(len(rows), _MOST_WEIGHTED)
    lines, weights = pair_lines(rows.x - sums.mean_x, rows.y - sums.mean_y, *pairs, rows.weights)
    if not len(lines):
        return
    slopes, heights = (lines + collapse * ((sums.slope, 0) - lines)).T
    steps = np.column_stack([np.full(len(slopes), axes.x_scale), slopes * axes.y_scale])
    ends, lengths = clip_lines(axes.to_page(sums.mean_x, sums.mean_y + heights), steps, axes.rect)
    inks = weights / weights.sum() * min(len(lines) ** 0.62, 40)
    nearest = np.abs(inks[:, None] - (*_INKS, 0)).argmin(axis=1)
    for index, ink in enumerate(_INKS.tolist()):
        chosen = ends[(nearest == index) & (lengths > 0)]
        plot.sketch.add(
            Segments(chosen, "slate", 3 if len(rows) <= 8 else 1.5, ink * opacity), depth=DataDepth.PAIRS
        )
    if len(rows) * (len(rows) - 1) // 2 > _MOST_WEIGHTED:
        plot.sketch.note(f"A sample of {_MOST_WEIGHTED} pairs is drawn.", "muted")


def _write_key(plot: PlotContext, opacity: float) -> None:
    """Labels the grey lines, in a corner that the trend leaves empty. A note would cover μx."""
    spots = in_corners(plot.axes.rect, "NW SE NE SW" if plot.sums.slope >= 0 else "NE SW NW SE")
    text, strength = "Grey lines join each pair of points.", min(1.0, 4 * opacity)
    plot.sketch.label(text, spots, "muted", backed=True, opacity=strength, optional=True)


def _has_lines(plot: PlotContext) -> bool:
    return bool(plot.sums.length_x or plot.sums.length_y)


def _draw_pair(plot: PlotContext, first: int, second: int) -> None:
    (x1, x2), (y1, y2) = (values[[first, second]].tolist() for values in (plot.rows.x, plot.rows.y))
    sketch, fixed_width = plot.sketch, plot.editing
    if (x1, y1) == (x2, y2):
        sketch.note("These two points coincide, so they give no line.", "data")
        return
    ends = plot.axes.line((x1, y1), (x2 - x1, y2 - y1))
    sketch.add(Segments(ends, "data", 4), depth=DataDepth.LINES - 0.5)
    sketch.avoid_segments(ends)
    product = 1.0 if plot.rows.weights is None else float(plot.rows.weights[[first, second]].prod())
    share = plot.sums.pair_share(x1, x2, product)
    if x1 == x2 or share is None:
        sketch.note(rich("Equal *x*: this pair's line is vertical, and its weight is 0."), "data")
        return
    slope = (y2 - y1) / (x2 - x1)
    # Of a perfect fit, this line is the fit.
    shown = min(PAIR.amount(plot.scene), COEFFICIENTS.amount(plot.scene) if plot.fit.perfect else 1)
    sketch.note(f"This pair:  {equation(plot, Line(slope, y1 - slope * x1), hat=False, shown=shown)}", "data")
    if len(plot.rows) == 2:
        return
    weight, percent = (
        PAIR.text(plot.scene, number(each, fixed_width)) for each in (product * (x1 - x2) ** 2, 100 * share)
    )
    sketch.note(f"weight {_weight_name(plot)} = {weight}, or {percent.rstrip(FIGURE_SPACE)}% of all", "data")


LAYER = Layer(
    _draw,
    (PAIRS, WEIGHTS, PAIR.where(lambda scene: is_straight(scene) and len(scene.selection) == 2)),
    (COLLAPSE,),
)
