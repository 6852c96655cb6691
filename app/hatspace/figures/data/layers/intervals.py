"""The confidence and prediction intervals at one x₀, which can be dragged."""

from functools import partial

import numpy as np

from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import beside
from hatspace.drawing.marks import Points, Role, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.ticks import round_step
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.text.markup import rich
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.data.layers.bands import why_no_interval
from hatspace.figures.settings import Answer, Option, Slider, Span, Toggle
from hatspace.figures.shared.equations import range_of, stable_range
from hatspace.figures.shared.groups import Group, groups_of
from hatspace.figures.shared.lines import at
from hatspace.figures.shared.placing import moved_within
from hatspace.figures.shared.resampling import SECTION
from hatspace.figures.shared.results import is_fit_over_x, is_weighted, lines_of
from hatspace.figures.shared.time_units import scale_of
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.lesson.time_scale import TimeScale
from hatspace.maths.distributions import LEVEL

_HANDLE = "x₀"
_CAP = 20
_X0 = rich("*x*_{0}")


def _scale(scene: Scene) -> TimeScale:
    return scale_of(scene.data, scene.data.x_columns[0]) or TimeScale()


def _ends(scene: Scene) -> tuple[float, float]:
    low, high = stable_range(scene.data, scene.data.x_columns[0])
    return (low, high) if low < high else (low - (abs(low) or 1), high + (abs(high) or 1))


class _Place(Option):
    """x₀, which is kept in the column's own units. Until it is set, it is a round value late in the data."""

    def get(self, scene: Scene) -> float:
        if self.name in scene.panel(self.figure).options:
            return float(_scale(scene).count(super().get(scene)))
        low, high = _ends(scene)
        step = round_step((high - low) / 20)
        return float(f"{step * round((low + 0.8 * (high - low)) / step):.15g}")

    def set(self, scene: Scene, value: float) -> Scene:
        return super().set(scene, float(_scale(scene).years(value)))


def _span(scene: Scene) -> Span:
    low, high = _ends(scene)
    return Span(low - (high - low) / 2, high + (high - low) / 2)


PLACE = _Place(NAME, "x0", 0.0, (-10 * MAX_MAGNITUDE, 10 * MAX_MAGNITUDE))
INTERVALS = Toggle(
    "Intervals at x₀",
    f"The {LEVEL:.0%} intervals for the mean of y and for a new point, at an x₀ that you can drag",
    Option(NAME, "intervals", False),
    key="Shift+O",
    applies=is_fit_over_x,
    section=SECTION,
)
X0 = Slider(
    "x₀",
    "Where the intervals are read off",
    PLACE,
    _span,
    applies=lambda scene: bool(INTERVALS.amount(scene)),
    section=SECTION,
)
ANSWER = Answer(
    "Prediction at x₀",
    "The fitted value at x₀, and its intervals",
    Option(NAME, "at-x0", True),
    applies=X0.applies,
)


def _move(axes: Axes, scene: Scene, move: Move) -> Scene:
    ends = axes.bounds.left, axes.bounds.right
    return PLACE.set(
        scene, moved_within(scene, PLACE.get(scene), move.by[0], axes.x_scale, move.nudge, *ends)
    )


def _group(plot: PlotContext) -> Group | None:
    """The group that is predicted for: that of the selected point, or else the first."""
    groups = groups_of(plot.scene.data) if lines_of(plot.scene) != "one" else ()
    chosen = (each for each in groups if plot.selected and plot.selected[-1] in each.members)
    return next(chosen, groups[0] if groups else None)


def _draw(plot: PlotContext) -> None:
    scene, amount = plot.scene, INTERVALS.amount(plot.scene)
    if not amount:
        return
    x0, group = PLACE.get(scene), _group(plot)
    _draw_cursor(plot, x0, amount)
    place = value_text(
        x0 - plot.origin[0], None if plot.shift else plot.times[0], plot.editing, plot.resolution[0]
    )
    name = rich("*x*′") if plot.shift else plot.variable.x.text if plot.variable.x.kind else _X0
    start = f"At {name} = {place}" + (f", for {group.title(plot.measure)}" if group else "")
    if not plot.fit_shown or (reason := why_no_interval(plot.fit, "intervals")):
        plot.heading.append(amount, (start, "ink"))
        plot.heading.append(
            amount, (reason if plot.fit_shown else "The intervals wait for the fit.", "muted")
        )
        return
    point = at(plot.fit, np.array([x0]), group and group.value)
    middle, of_mean, of_new = (
        float(each[0])
        for each in (plot.fit.predict(point), *(plot.fit.half_widths(point, new) for new in (False, True)))
    )
    if not np.isfinite(middle + of_new):
        plot.heading.append(amount, (start, "ink"))
        plot.heading.append(amount, ("So far out, the curve is too large to compute.", "muted"))
        return

    def text(value: float) -> str:
        resolution = min(plot.resolution[1], of_mean / 10) or plot.resolution[1]
        times = None if plot.shift else plot.times[1]
        return ANSWER.text(scene, value_text(value - plot.origin[1], times, plot.editing, resolution))

    def interval(half: float) -> str:
        return f"{text(middle - half)} to {text(middle + half)}"

    fitted = rich("*ŷ*′") if plot.shift else plot.variable.y.fitted
    weight = plot.notation.rich(" of [[weight]] = 1") * is_weighted(scene)
    plot.heading.append(amount, (f"{start}:", "ink"), (f"{fitted} = {text(middle)}", "fit"))
    plot.heading.append(
        amount,
        (f"{LEVEL:.0%}  mean: {interval(of_mean)}", "fit"),
        (f"new point{weight}: {interval(of_new)}", "sky"),
    )
    opacity = amount * plot.fit_shown * ANSWER.amount(scene)
    plot.other_lines = max(plot.other_lines, amount)
    _draw_bar(plot, x0, middle, of_new, "sky", 7, opacity, "new point")
    _draw_bar(plot, x0, middle, of_mean, "fit", 13, opacity, "mean")
    plot.sketch.add(
        Points(plot.curve(np.array([x0]), np.array([middle])), "ink", 16, opacity=opacity),
        depth=DataDepth.MARKERS + 0.2,
    )
    low, high = range_of(plot.rows.x[group.members] if group else plot.rows.x)
    if not low <= x0 <= high:
        plot.sketch.note(
            f"{_X0} is outside the data: the intervals assume that the model still holds.", "muted"
        )


def _draw_cursor(plot: PlotContext, x0: float, opacity: float) -> None:
    sketch, rect, across = plot.sketch, plot.axes.rect, plot.axes.point(x0, 0)[0]
    if not rect.left - 1 <= across <= rect.right + 1:
        return
    ends, touched = (
        np.array([[across, rect.top + 16], [across, rect.bottom]]),
        plot.touches(_HANDLE) is not None,
    )
    sketch.add(Segments(ends[None], "ink", 4 if touched else 2.5, opacity, dash=12), depth=DataDepth.GUIDES)
    sketch.over(Points(ends[:1], "ink", 32 if touched else 24, "diamond", opacity))
    sketch.avoid_points(ends[:1], DATUM)
    sketch.label(
        _X0, [(ends[0], (1, 0)), (ends[0], (-1, 0))], gap=20, backed=True, opacity=opacity, optional=True
    )
    move = partial(_move, plot.axes)
    sketch.handles += [Handle(_HANDLE, ends[:1], move), Handle(_HANDLE, ends[:1], move, until=ends[1:])]


def _draw_bar(
    plot: PlotContext,
    x0: float,
    middle: float,
    half: float,
    role: Role,
    width: float,
    opacity: float,
    name: str,
) -> None:
    low, high = plot.curve(np.array([x0]), np.array([middle - half, middle + half]))
    caps = [[(x - _CAP, y), (x + _CAP, y)] for x, y in (low, high)]
    bar = np.array([[low, high]])
    plot.sketch.add(
        Segments(bar, role, width, opacity),
        Segments(np.array(caps), role, 5, opacity),
        depth=DataDepth.MARKERS,
    )
    plot.sketch.avoid_segments(bar)
    places = (0.9, 0.1) if role == "sky" else (0.0, 1.0)
    spots = [spot for spot in beside(low, high, -1, places) if plot.axes.rect.contains(spot[0])]
    plot.sketch.label(
        name, spots, role, gap=_CAP + 6, backed=True, opacity=opacity, optional=True, leader=True
    )


LAYER = Layer(_draw, (INTERVALS, X0, ANSWER), readouts=(INTERVALS, INTERVALS))
