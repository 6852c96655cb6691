"""The selected point's row of H, laid on the data: how much of each y goes into its fitted value."""

import numpy as np

from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Points
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number, operand
from hatspace.figures.data.context import DataDepth, Layer, PlotContext
from hatspace.figures.shared.answers import (
    FITTED,
    HAT_ENTRIES,
    LEVERAGES,
)
from hatspace.figures.shared.linked_layers import CONTRIBUTIONS
from hatspace.figures.shared.wording import NEGATIVE, POSITIVE, hat_entry

_LABELLED_UP_TO = 12
_MOST_HALOS = 1000
_ROUNDING = 1e-9


def _draw(plot: PlotContext) -> None:
    opacity = plot.fit_shown * CONTRIBUTIONS.amount(plot.scene)
    if len(plot.selected) != 1 or not opacity:
        return
    sketch, (index,), n = plot.sketch, plot.selected, len(plot.rows)
    weights, fitted = plot.fit.hat_row(index), float(plot.fit.fitted[index])
    target = plot.axes.to_page(plot.rows.x[index], fitted)[None]
    part = slice(None, None, -(-n // _MOST_HALOS))
    xy, shares = plot.xy[part], weights[part] / (np.abs(weights).max() or 1.0)
    # The area that shows around each point is in proportion to its weight.
    core = point_size(n)
    sizes = np.sqrt(core**2 + (3.6 * core) ** 2 * np.abs(shares))
    sketch.avoid_discs(xy, sizes)
    # A row of H adds up to 1, so the rest of it would give its leverage away.
    shown = opacity * min(HAT_ENTRIES.amount(plot.scene), LEVERAGES.amount(plot.scene))
    crowding = min(1.0, 40 / len(xy)) ** 0.3
    pulls, pushes = shares > _ROUNDING, shares < -_ROUNDING
    sketch.add(
        Points(xy[pulls], POSITIVE, sizes[pulls], "disc", 0.4 * crowding * shown, rim=False),
        Points(xy[pushes], NEGATIVE, sizes[pushes], "ring", crowding * shown),
        depth=DataDepth.POINTS - 0.6,
    )
    sketch.add(Points(target, "fit", 24, "square", opacity), depth=DataDepth.MARKERS)
    sketch.avoid_points(target, DATUM)
    plot.other_lines = max(plot.other_lines, opacity)

    fixed_width = plot.editing
    name = (rich("*ŷ*′") if plot.shift else plot.variable.y.fitted_base) + rich(f"_{{{index + 1}}}")
    if plot.axes.rect.contains(target[0]):
        total = number(fitted - plot.origin[1], fixed_width, plot.resolution[1])
        spots = around(target[0]) + [(target[0] + (0, 30 * side), (0, side)) for side in (1, -1)]
        sketch.label(
            f"{name} = {FITTED.text(plot.scene, total)}", spots, "fit", gap=20, backed=True, opacity=opacity
        )
    if n > _LABELLED_UP_TO:
        sample = f" ({len(xy):,} drawn)" if len(xy) < n else ""
        if shown:
            sketch.note(f"Area is weight in {name}; rings are negative{sample}.", "fit")
        return
    for j in np.argsort(-np.abs(weights), kind="stable").tolist():
        if plot.axes.rect.contains(xy[j]):
            y = number(plot.rows.y[j] - plot.origin[1], False, plot.resolution[1])
            sketch.label(
                f"{hat_entry(weights[j])} × {operand(y)}",
                around(xy[j]),
                NEGATIVE if pushes[j] else POSITIVE,
                gap=sizes[j] / 2 + 6,
                backed=True,
                opacity=shown,
                optional=True,
                leader=True,
            )


LAYER = Layer(_draw, (FITTED.where(CONTRIBUTIONS.is_on),))
