"""The density of t or F if the smaller model is true, with the tail beyond the statistic shaded."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.obstacles import FAINT
from hatspace.drawing.labels.spots import Spot
from hatspace.drawing.marks import TICK_SIZE, Curves, Group, Label, Mark, Points, Polygons, Role, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.text.markup import Measure, rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.shared.hypothesis import CRITICAL, LEVEL, P_VALUE, STATISTIC, revealed
from hatspace.figures.shared.hypothesis_words import NULL, REJECTION, degrees_of_freedom, p_text
from hatspace.figures.shared.null_sampling import Drawn
from hatspace.figures.shared.wording import point_name
from hatspace.figures.test.context import HypothesisContext
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.distributions import ALPHA, critical_f, critical_t, f_density, t_density
from hatspace.maths.null_samples import SAMPLES

_TICK_ROOM = 44
_TALL = 280
"""The height from which the plot has a title, and its statistic a value."""
_ALONG = np.linspace(0, 1, 80) ** 2
"""Places along a stretch of the curve, closer where it starts, since it bends most there."""
_FARTHEST_T, _FARTHEST_F = 20.0, 30.0
_TITLE: Role = "muted"
_LEVEL_HANDLE = "the critical value"


class _Distribution(NamedTuple):
    """t on `dof` degrees of freedom, or F on `extra` and `dof`."""

    is_t: bool
    extra: int
    dof: float

    @property
    def sides(self) -> tuple[int, ...]:
        return (1, -1) if self.is_t else (1,)

    def density(self, at: Floats) -> Floats:
        return t_density(at, self.dof) if self.is_t else f_density(np.maximum(at, 1e-9), self.extra, self.dof)

    def critical(self, alpha: float) -> float:
        return critical_t(self.dof, alpha) if self.is_t else critical_f(self.extra, self.dof, alpha)


@lru_cache(maxsize=4)
def _axes(null: _Distribution, rect: Rect) -> Axes:
    """Axes that depend on neither the data nor, so that it can be dragged, the level."""
    reach = max(null.critical(0.001) * 1.1, 5.0 if null.is_t else 2.0)
    reach = min(reach, 2.5 * null.critical(ALPHA), _FARTHEST_T if null.is_t else _FARTHEST_F)
    peak = float(
        null.density(np.linspace(0.02 * reach if null.extra == 1 and not null.is_t else 0, reach, 200)).max()
    )
    return Axes(rect, Bounds(-reach if null.is_t else 0.0, reach, 0.0, 1.25 * peak))


def _tails(null: _Distribution, axes: Axes, start: float) -> Floats:
    """The corners of the area under the curve beyond ±`start`."""
    at = start + max(0.0, axes.bounds.right - start) * _ALONG
    heights = np.minimum(null.density(at), axes.bounds.top)
    return np.concatenate([axes.band(side * at, 0 * heights, heights) for side in null.sides])


def _curve(null: _Distribution, axes: Axes) -> Floats:
    at = axes.bounds.right * (_ALONG if null.is_t or null.extra < 6 else np.linspace(0, 1, 240))
    at = np.concatenate([-at[:0:-1], at]) if null.is_t else at
    heights = null.density(at)
    return axes.to_page(at, heights)[heights <= axes.bounds.top]


@lru_cache(maxsize=4)
def _backdrop(null: _Distribution, axes: Axes, alpha: float, measure: Measure) -> tuple[Group, Floats]:
    """The axis, the curve and the region in which the test rejects; and the curve's points."""
    rect, curve, ticks = axes.rect, _curve(null, axes), axes.x_ticks()
    marks: list[Mark] = [Polygons(_tails(null, axes, 0.0), "slate", 0.1)]
    if (critical := null.critical(alpha)) < axes.bounds.right:
        for side in null.sides:
            x, edge = (axes.point(side * each, 0)[0] for each in (critical, axes.bounds.right))
            marks += [
                Polygons(Rect(x, rect.top, edge, rect.bottom).corners[None], REJECTION, 0.12),
                Segments(np.array([[(x, rect.top), (x, rect.bottom)]]), REJECTION, 4),
            ]
    places = [axes.point(value, 0)[0] for value in ticks.values]
    strokes = [[(x, rect.bottom), (x, rect.bottom + 8)] for x in places]
    marks += [Segments(np.array([rect.corners[2:], *strokes]), "muted", 2), Curves(curve[None], "ink", 4)]
    for x, text in zip(places, ticks.labels, strict=True):
        if x + measure(text, TICK_SIZE).width / 2 < rect.right + 12:
            marks.append(Label((x, rect.bottom + 28), text, "muted", TICK_SIZE, 0.5))
    return Group(tuple(marks), still=True), curve


def _with_level(null: _Distribution, axes: Axes, scene: Scene, move: Move) -> Scene:
    value = abs(axes.to_data(move.to)[0])
    return LEVEL.set(scene, min(LEVEL.choices, key=lambda alpha: abs(null.critical(alpha) - value)))


def draw_density(context: HypothesisContext, area: Rect, size: float, drawn: Drawn | None) -> None:
    """Draws the plot for a test that has an outcome. Under the animation its samples pile up in it."""
    test, sketch, is_tall = context.test, context.sketch, area.height >= _TALL
    null = _Distribution(test.is_of_one_coefficient, test.extra, test.dof)
    foot = area.bottom - _TICK_ROOM - 1.3 * size * is_tall
    axes = _axes(null, Rect(area.left + 12, area.top, area.right - 12, foot))
    backdrop, curve = _backdrop(null, axes, context.alpha, context.measure)
    sketch.still_under(backdrop)
    sketch.area = axes.rect
    sketch.avoid_points(curve[::3], FAINT)
    _name_critical_values(context, null, axes, size)
    title, role = f"{context.letter} under {NULL}, on {degrees_of_freedom(test)}", _TITLE
    if drawn:
        _draw_samples(context, null, axes, drawn)
    else:
        _draw_statistic(context, null, axes, size, is_tall)
        if words := _draw_selection(context, axes, not is_tall):
            title, role = words, "ink"
    if is_tall:
        sketch.write(Label((area.centre[0], area.bottom - 0.65 * size), title, role, size, 0.5), area.width)


def _name_critical_values(context: HypothesisContext, null: _Distribution, axes: Axes, size: float) -> None:
    """Writes where the test starts to reject, and lets that be dragged to another level."""
    sketch, rect, critical = context.sketch, axes.rect, null.critical(context.alpha)
    if critical >= axes.bounds.right:
        return
    tops = np.array([(axes.point(side * critical, 0)[0], rect.top) for side in null.sides])
    feet = tops + np.array([0, rect.height])
    sketch.handles.append(Handle(_LEVEL_HANDLE, tops, partial(_with_level, null, axes), until=feet))
    room = rect.right - tops[0, 0] - 20
    widest = context.measure(number(-critical), size).width
    if null.is_t and widest >= room and 2 * widest + 36 > tops[0, 0] - tops[1, 0]:
        # There is room for the two values neither outside their lines nor between them.
        text = "±" + CRITICAL.text(context.scene, number(critical))
        sketch.write(Label((rect.centre[0], rect.top + 0.8 * size), text, REJECTION, size, 0.5), rect.width)
        return
    for side, (x, y) in zip(null.sides, tops.tolist(), strict=True):
        text = CRITICAL.text(context.scene, number(side * critical))
        in_one_line = context.measure(f"reject below −{number(critical)}", size).width < room
        if in_one_line:
            text = f"reject {'above' if side > 0 else 'below'} {text}"
        way = side if context.measure(text, size).width < room else -side
        sketch.write(Label((x + 12 * way, y + 0.8 * size), text, REJECTION, size, float(way < 0)))
        if not in_one_line and way == side and rect.height > 7 * size:
            sketch.write(Label((x + 12 * way, y + 2 * size), "reject", REJECTION, size, float(way < 0)))


def _draw_statistic(
    context: HypothesisContext, null: _Distribution, axes: Axes, size: float, with_value: bool
) -> None:
    """Shades the tails, and stands a pin at the statistic, or points to one that is beyond the axis."""
    assert context.test.outcome
    sketch, bounds, value = context.sketch, axes.bounds, context.test.outcome.statistic
    sketch.add(Polygons(_tails(null, axes, abs(value)), "data", 0.55 * revealed(P_VALUE, context.scene)))
    if not (opacity := revealed(STATISTIC, context.scene)):
        return
    x, y = axes.point(min(max(value, bounds.left), bounds.right), 0.5 * bounds.top)
    way = math.copysign(1, value)
    if abs(value) <= bounds.right:
        line = np.array([[(x, axes.rect.bottom), (x, y)]])
        head: Mark = Points(line[:, 1], "data", 20, opacity=opacity)
        spots: list[Spot] = [((x, y), (way, 0)), ((x, y), (0, -1)), ((x, y), (-way, 0))]
    else:
        line = np.array([[(x - way * 56, y), (x - way * 16, y)]])
        head = Polygons(np.array([[(x, y), (x - way * 22, y - 12), (x - way * 22, y + 12)]]), "data", opacity)
        spots = [(line[0, 0], (-way, 0)), ((x, y), (-way, -1)), ((x, y), (-way, 1))]
    sketch.add(Segments(line, "data", 5, opacity), head, depth=1)
    sketch.avoid_discs(np.array([(x, y)]), 20.0)
    text = context.letter + f" = {number(value, context.editing)}" * with_value
    backed = abs(value) < null.critical(context.alpha)
    sketch.label(text, spots, "data", gap=16, size=size, backed=backed, opacity=opacity, optional=True)


def _draw_selection(context: HypothesisContext, axes: Axes, labelled: bool) -> str:
    """Rings the place of the statistic without the point that was selected last, and returns the words."""
    if not context.selected or (outcome := context.test.without(index := context.selected[-1])) is None:
        return ""
    name = point_name(context.scene, int(context.rows.ids[index]), context.measure) or f"point {index + 1}"
    p = f"{rich('*p*')} {p_text(context.scene, outcome.p_value, False)}"
    at = axes.point(min(max(outcome.statistic, axes.bounds.left), axes.bounds.right), 0)
    opacity = revealed(STATISTIC, context.scene)
    context.sketch.add(Points(np.array([at]), "ink", 22, "ring", opacity), depth=2)
    context.sketch.avoid_discs(np.array([at]), 22.0)
    if labelled:
        spots: list[Spot] = [(at, (0, -1)), (at, (-1, -1)), (at, (1, -1))]
        context.sketch.label(
            f"without {name}: {p}", spots, gap=16, size=TICK_SIZE, backed=True, opacity=opacity, optional=True
        )
    return f"○ without {name}: {context.letter} = {context.held(STATISTIC, number(outcome.statistic))}, {p}"


def _draw_samples(context: HypothesisContext, null: _Distribution, axes: Axes, drawn: Drawn) -> None:
    """Stacks the samples' statistics as dots, on the scale of the density."""
    bounds, sketch, critical = axes.bounds, context.sketch, null.critical(context.alpha)
    # Bins as wide as a dot is high, with an edge at the critical value.
    width = math.sqrt(-axes.y_scale / axes.x_scale / SAMPLES)
    width = critical / math.ceil(critical / width)
    last = math.floor(bounds.right / width) - 1
    bins = np.clip(np.floor(drawn.samples.statistics[: drawn.number] / width), -last - 1, last)
    below = np.tril(bins[:, None] == bins, -1).sum(axis=1)
    xy = axes.to_page((bins + 0.5) * width, np.minimum((below + 0.5) / (SAMPLES * width), bounds.top))
    size = min(width * axes.x_scale, -axes.y_scale / (SAMPLES * width), 26.0)
    rejected = drawn.samples.rejected(context.alpha)[: drawn.number]
    sketch.add(
        Points(xy[~rejected], "sky", size, rim=False),
        Points(xy[rejected], REJECTION, 1.25 * size, "diamond"),
        Points(xy[-1:], "ink", size + 14, "ring", drawn.latest_shown),
    )
