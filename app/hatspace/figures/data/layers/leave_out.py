"""The fit as it would be without the selected points."""

import numpy as np

from hatspace.drawing.geometry import clip_segments
from hatspace.drawing.labels.spots import around, beside
from hatspace.drawing.text.numbers import number
from hatspace.figures.data.context import NAME, Layer, PlotContext
from hatspace.figures.data.fit import equation
from hatspace.figures.data.influence import SECTION
from hatspace.figures.data.layers.groups import has_own_line, role_of
from hatspace.figures.settings import Answer, Option, Toggle
from hatspace.figures.shared.groups import groups_of
from hatspace.figures.shared.lines import at
from hatspace.figures.shared.results import fit_of, is_fit_over_x, lines_of
from hatspace.figures.shared.wording import error_readout
from hatspace.lesson.scene import Line

LEAVE_OUT = Toggle(
    "Fit without the selection",
    "The ghost of the fit: where it would lie without the selected points",
    Option(NAME, "ghost", False),
    key="I",
    applies=is_fit_over_x,
    section=SECTION,
)
WITHOUT = Answer(
    "The fit without them",
    "Where the fit goes without the selected points, and by how much it misses",
    Option(NAME, "ghost-fit", True),
    applies=LEAVE_OUT.is_on,
)


def _draw(plot: PlotContext) -> None:
    amount, scene = LEAVE_OUT.amount(plot.scene), plot.scene
    if not amount or not plot.fit_shown:
        return
    if not plot.selected:
        plot.heading.append(amount, ("Select a point to see the fit without it", "muted"))
        return
    without = fit_of(scene.with_data(excluded=scene.data.excluded | set(scene.selection)))
    them = "this point" if len(plot.selected) == 1 else f"these {len(plot.selected):,} points"
    if not without.n or without.rank < plot.fit.rank or not (without.unique or without.rank > 1):
        plot.heading.append(amount, (f"Without {them} there is no unique fit", "fit"))
        return
    shown = WITHOUT.amount(scene)
    opacity = amount * plot.fit_shown * shown
    plot.other_lines = max(plot.other_lines, opacity)
    own = None if plot.rows.groups is None else float(plot.rows.groups[plot.selected[-1]])
    if lines_of(scene) == "one":
        plot.stroke(plot.trace(without), "fit", 4, 0.8 * opacity, 16, f"without {them}")
    for group in groups_of(scene.data) if lines_of(scene) != "one" else ():
        name = f"without {them}" * (group.value == own)
        if has_own_line(plot, group):
            plot.stroke(plot.trace(without, group.value), role_of(scene, group), 3, 0.8 * opacity, 16, name)
    fixed_width = plot.editing
    text = (
        equation(plot, Line(*without.line), shown=shown)
        if without.line
        else error_readout(plot.notation, without.sse, fixed_width, shown)
    )
    plot.heading.append(amount, (f"Without {them}:  {text}", "fit"))
    if len(plot.selected) == 1:
        x, y = plot.rows.x[plot.selected], plot.rows.y[plot.selected]
        fitted = without.predict(at(without, x, own))
        miss = plot.curve(x, np.concatenate([y, fitted]))[None]
        plot.stroke(miss, "error", 3, opacity, 8)
        for start, end in clip_segments(miss, plot.axes.rect):
            text = f"missed by {number(float(y[0] - fitted[0]), fixed_width)}"
            spots = [*beside(start, end), *around(start)]
            plot.sketch.label(text, spots, "error", gap=26, backed=True, opacity=opacity)


LAYER = Layer(_draw, (LEAVE_OUT, WITHOUT), readouts=(LEAVE_OUT,))
