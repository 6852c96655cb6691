"""The intervals of the samples that are drawn under the null, side by side."""

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Points, Segments
from hatspace.drawing.plot.axes import axes_in, backdrop, drawable
from hatspace.drawing.plot.ticks import Ticks
from hatspace.drawing.text.markup import size_to_fit
from hatspace.drawing.text.numbers import count
from hatspace.figures.shared.hypothesis import VERDICT, revealed
from hatspace.figures.shared.hypothesis_words import REJECTION, SMALLER
from hatspace.figures.shared.null_sampling import Drawn
from hatspace.figures.test.context import HypothesisContext
from hatspace.lesson.scene import Bounds
from hatspace.maths.null_samples import SAMPLES

_BELOW_AXES = 80
"""The room that `axes_in` leaves for ticks and a title, which the pile does without."""


def draw_pile(context: HypothesisContext, area: Rect, size: float, drawn: Drawn) -> None:
    """Draws the intervals for the first of the tested coefficients, which must have a standard error."""
    sketch, term = context.sketch, context.test.dropped[0]
    intervals = drawn.samples.intervals(term, context.alpha)
    reach = 1.04 * float(np.quantile(np.abs(intervals), 0.99))
    if not drawable(bounds := Bounds(0.0, SAMPLES + 1.0, -reach, reach)):
        return
    intervals = intervals[: drawn.number]
    misses = (intervals[:, 0] > 0) | (intervals[:, 1] < 0)
    missed = int(misses.sum())
    verb = "misses" if missed == 1 and revealed(VERDICT, context.scene) else "miss"
    words = f"{context.held(VERDICT, str(missed))} of {count(drawn.number, 'interval')} {verb} the true 0"
    aside = f"{context.alpha:.1%} do in the long run".replace(".0%", "%")
    size = size_to_fit(f"{words};  {aside}", area.width, size, context.measure)
    y = area.top + 0.6 * size
    left = area.left + sketch.write(Label((area.left, y), words + "; ", REJECTION, size))
    sketch.write(Label((left, y), aside, "muted", size))

    plot = Rect(area.left - 12, area.top + 1.6 * size, area.right - 12, area.bottom + _BELOW_AXES)
    axes = axes_in(plot, bounds, context.measure)
    name = context.term_name(context.fit.terms[term], 0.7 * axes.rect.height, size)
    sketch.still_under(backdrop(axes, "", name, context.measure, Ticks((), ())))
    places, pitch = np.arange(1, drawn.number + 1), axes.x_scale
    ends = axes.to_page(places[:, None], intervals.clip(-reach, reach))
    estimates = axes.to_page(places, intervals.mean(axis=1).clip(-reach, reach))
    sketch.add(
        Segments(ends[~misses], "sky", max(2.5, 0.42 * pitch)),
        Points(estimates[~misses], "data", min(10.0, 0.85 * pitch), rim=False),
        Segments(ends[misses], REJECTION, max(5.0, 0.6 * pitch)),
        Segments(ends[-1:], "ink", 3, drawn.latest_shown),
        Segments(axes.line((0, 0), (1, 0)), SMALLER, 4),
        Points(estimates[misses], REJECTION, 20, "diamond"),
    )
