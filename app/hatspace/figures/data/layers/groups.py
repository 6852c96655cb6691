"""A line or curve for each group, with its equation, and the one line that ignores the groups."""

from dataclasses import replace

import numpy as np

from hatspace.drawing.marks import LABEL_SIZE, Curves, Role
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.regions import Anchor
from hatspace.figures.data.context import NAME, DataContext, DataDepth, Layer, PlotContext
from hatspace.figures.data.fit import equation, fit_opacity
from hatspace.figures.settings import Action, Option, Toggle
from hatspace.figures.shared.answers import COEFFICIENTS
from hatspace.figures.shared.groups import MOST_GROUPS, Group, are_told_apart, groups_of, levels_shown
from hatspace.figures.shared.lines import at, heights, stage_of
from hatspace.figures.shared.results import fit_of, is_fit_over_x, lines_of
from hatspace.figures.shared.variables import COLUMN_NAMES, symbols_of
from hatspace.lesson.edits import set_cells
from hatspace.lesson.scene import Line, Scene

POOLED = Toggle(
    "One line behind",
    "Also draws the one line that ignores the groups",
    Option(NAME, "pooled", False),
    applies=lambda scene: is_fit_over_x(scene) and lines_of(scene) != "one",
)


def _to_next_group(scene: Scene) -> Scene:
    data, column = scene.data, scene.data.group_column
    assert column is not None
    values = list(levels_shown(data, column))
    later = [value for value in values if value > data.value(scene.selection[-1], column)]
    for row in scene.selection if values else ():
        data = set_cells(data, row, {column: (later or values)[0]})
    return replace(scene, data=data)


NEXT_GROUP = Action(
    "Move to the next group",
    "Puts the selected points into the next group. A new point joins the group of its nearest neighbour",
    _to_next_group,
    name="next_group",
    applies=lambda scene: scene.data.group_column is not None and 0 < len(scene.selection) <= _MOST_MOVED,
)

_MOST_MOVED = 200
_MOST_WRITTEN = 6
_EQUATION_WIDTH, _SYMBOL_WIDTH, _NAME_WIDTH = 370, 90, 190
_OVERHANG = 26
"""How far beyond its outermost points a group's line stays bold."""


def _per_row(scene: Scene, context: DrawContext) -> int:
    """How many equations share a line. It goes by their likely width, so that it holds still in a drag."""
    titles = (group.title(context.measure, _NAME_WIDTH) for group in groups_of(scene.data))
    width = max((context.measure(title, LABEL_SIZE).width for title in titles), default=0) + _EQUATION_WIDTH
    width += sum(_SYMBOL_WIDTH for symbol in symbols_of(scene.data) if symbol.kind)
    return max(1, int(context.width // (width + 3 * _SYMBOL_WIDTH * bool(COLUMN_NAMES.amount(scene)))))


def equation_rows(scene: Scene, context: DrawContext) -> float:
    """How many sliding lines of the heading the groups' equations take."""
    model, column = scene.model, scene.data.group_column
    if column is None or model.features != "polynomial" or model.degree > 1:
        return 0.0
    count = len(levels_shown(scene.data, column))
    return min(1.0, stage_of(scene)) * -(-count // _per_row(scene, context)) * (count <= _MOST_WRITTEN)


def has_own_line(context: DataContext, group: Group) -> bool:
    """Whether the data decide this group's line. Of many bumps they seldom do, and one curve stands in."""
    fit = context.fit
    if fit.unique or fit.layout.rbf_width is not None:
        return True
    if fit.layout.lines == "separate":
        return len(np.unique(context.rows.x[group.members])) > fit.layout.degree
    return fit.rank > (1 if fit.layout.lines == "one" else len(groups_of(context.scene.data)))


def role_of(scene: Scene, group: Group) -> Role:
    return group.role if are_told_apart(scene.data) else "fit"


def lacks_a_slope(scene: Scene) -> bool:
    """Whether groups of one point are all that keeps separate lines from being unique, as `explain` says."""
    if lines_of(scene) != "separate" or not scene.model.fit_shown or (fit := fit_of(scene)).unique:
        return False
    return len(fit.terms) - fit.rank == sum(len(group.members) == 1 for group in groups_of(scene.data))


def explain(context: DataContext) -> None:
    """Notes groups that are too many to tell apart, or too small to have a line."""
    data = context.scene.data
    if data.group_column is None:
        return
    groups = groups_of(data)
    if not are_told_apart(data):
        count = len(levels_shown(data, data.group_column))
        context.sketch.note(
            f"{count} groups are too many to tell apart: up to {MOST_GROUPS} get colours.", "muted"
        )
    lone = [group for group in groups if len(group.members) == 1]
    if lone and context.fit_shown and lines_of(context.scene) != "one" and not context.fit.ridge:
        name = lone[0].title(context.measure)
        who = f"{name} has one point" if len(lone) == 1 else f"{len(lone)} groups have one point each"
        why = ", which gives no slope of its own" if lines_of(context.scene) == "separate" else ""
        context.sketch.note(f"{who}{why or ', which is fitted exactly'}.")


def _draw(plot: PlotContext) -> None:
    scene = plot.scene
    if scene.data.group_column is None:
        return
    explain(plot)
    opacity, stage = fit_opacity(plot), stage_of(scene)
    if not (opacity and stage):
        return
    plot.other_lines = max(plot.other_lines, 1.5 * min(1.0, stage))
    if pooled := POOLED.amount(scene) * min(1.0, stage):
        plot.stroke(
            plot.trace(fit_of(scene.with_model(lines="one"))), "fit", 5, opacity * pooled, 16, "one line"
        )
    groups = groups_of(scene.data)
    for group in groups:
        if has_own_line(plot, group):
            _draw_line(plot, group, opacity * min(1.0, 3 * stage))
    if equation_rows(scene, plot) and opacity > 0.5:
        parts = [
            (f"{group.title(plot.measure, _NAME_WIDTH)}:  {_equation(plot, group)}", group.role)
            for group in groups
        ]
        count = _per_row(scene, plot)
        for start in range(0, len(parts), count):
            plot.heading.append(min(1.0, stage), *parts[start : start + count])


def _draw_line(plot: PlotContext, group: Group, opacity: float) -> None:
    """Draws a group's line: bold among its points, and thin beyond them."""
    scene, own, reach = plot.scene, plot.rows.x[group.members], _OVERHANG / plot.axes.x_scale
    role, count = role_of(scene, group), 41 if plot.is_linear else len(plot.across)
    left, right = plot.across[[0, -1]].tolist()
    x = np.linspace((left, own.min() - reach), (right, own.max() + reach), count).T.ravel().clip(left, right)
    whole, near = plot.curve(x, heights(scene, x, group.value)).reshape(2, count, 2)
    if plot.is_linear and plot.axes.rect.inset(-7 * plot.axes.rect.height).holds(whole).all():
        whole, near = whole[[0, -1]], near[[0, -1]]
    told_apart = are_told_apart(scene.data)
    if told_apart:
        plot.sketch.add(Curves(whole[None], role, 2, 0.6 * opacity), depth=DataDepth.GUIDES)
    plot.stroke(near[None], role, 6 if told_apart else 3, opacity)
    plot.sketch.anchors.append(Anchor(f"fit {group.value:g}", whole, opacity, over_x=True))


def _equation(plot: PlotContext, group: Group) -> str:
    if not has_own_line(plot, group):
        return "no unique line"
    x, step = plot.sums.mean_x, plot.sums.sd_x or 1.0
    step = (x + step) - x or 1.0
    height, further = plot.fit.predict(at(plot.fit, np.array([x, x + step]), group.value)).tolist()
    slope = (further - height) / step
    return equation(plot, Line(slope, height - slope * x), shown=COEFFICIENTS.amount(plot.scene))


LAYER = Layer(_draw, (POOLED, NEXT_GROUP))
