"""The line through every pair of points, and how their weighted mean is the least-squares line."""

from hatspace.drawing.easing import mix, phase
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

WEIGHTS: Toggle = Toggle(
    "Ink by weight",
    "Draws each pairwise line as strongly as its weight (xᵢ − xⱼ)²",
    Option(NAME, "weights", False),
    key="W",
    applies=is_straight,
    then=lambda scene: PAIRS.set(scene, True) if WEIGHTS.get(scene) else scene,
)

_WEIGHT = rich("(*x*_{i} − *x*_{j})^{2}")
_MOST_LIT = 1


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
    plot.sketch.add(
        PairLines(plot.xy, plot.axes.rect, weighted, collapse, lit, moving, opacity), depth=DataDepth.PAIRS
    )
    if arrived := mean_line_opacity(playing) * (1 - plot.fit_shown):
        sums = plot.sums
        plot.stroke(plot.axes.line((sums.mean_x, sums.mean_y), (sums.sxx, sums.sxy)), "slate", 5, arrived)
    if mean_line_opacity(playing) > 0.5:
        plot.sketch.note("The weighted mean is the least-squares line.")
    elif playing is not None:
        plot.sketch.note(f"Averaging, with weights {_WEIGHT}.")
    elif weighted > 0.5 and len(plot.selected) != 2:
        plot.sketch.note(f"Each pair’s line is inked by its weight {_WEIGHT}.", "slate")
    elif (
        n <= SAMPLED_ABOVE and len(plot.selected) != 2 and (n > 2 or not plot.fit_shown) and _has_lines(plot)
    ):
        _write_key(plot, opacity)
    if n > SAMPLED_ABOVE and _has_lines(plot):
        plot.sketch.note(f"Grey lines join pairs of {SAMPLED_ABOVE:,} sampled points.", "muted")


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
    share = plot.sums.pair_share(x1, x2)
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
        PAIR.text(plot.scene, number(each, fixed_width)) for each in ((x1 - x2) ** 2, 100 * share)
    )
    sketch.note(f"weight {_WEIGHT} = {weight}, or {percent.rstrip(FIGURE_SPACE)}% of all", "data")


LAYER = Layer(
    _draw,
    (PAIRS, WEIGHTS, PAIR.where(lambda scene: is_straight(scene) and len(scene.selection) == 2)),
    (COLLAPSE,),
)
