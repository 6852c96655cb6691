"""The picture for one text predictor: its levels along x, each with its points and its fitted value."""

from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import Point, segments
from hatspace.drawing.labels.spots import beside
from hatspace.drawing.marks import NOTE_SIZE, Curves, Polygons, Role, Segments
from hatspace.drawing.picture import DrawContext, Move, Picture
from hatspace.drawing.plot.axes import axes_in, axis_name, backdrop
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.text.markup import plain
from hatspace.drawing.text.numbers import count
from hatspace.figures.data import influence
from hatspace.figures.data.context import NAME, DataContext, DataDepth
from hatspace.figures.data.fit import fit_opacity, quality_text
from hatspace.figures.data.layers import groups
from hatspace.figures.data.layers.bands import CONFIDENCE, PREDICTION
from hatspace.figures.data.layers.mean import MEAN
from hatspace.figures.data.points import make_draggable, nearest_group, point_marks
from hatspace.figures.data.residuals import MOST_RESIDUALS, RESIDUALS, draw_residuals, sampled_rows
from hatspace.figures.data.set_aside import note_what_is_set_aside
from hatspace.figures.data.x0 import why_no_interval
from hatspace.figures.shared.answers import COEFFICIENTS, MEANS
from hatspace.figures.shared.equations import time_meanings
from hatspace.figures.shared.groups import Group, LevelAxis, groups_of, levels_shown
from hatspace.figures.shared.guessing import ERROR_DROPS, PROJECTION
from hatspace.figures.shared.lines import at, heights, stage_of
from hatspace.figures.shared.linked_layers import residuals_are_lit, y_is_dragged
from hatspace.figures.shared.placing import moved_y, rounded_to_scale
from hatspace.figures.shared.results import fit_of, is_weighted, lines_of
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.shared.wording import degeneracy
from hatspace.lesson.data import Rows
from hatspace.lesson.edits import add_point, set_cells
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.distributions import LEVEL

_WIDTH = 0.56
"""Of a level's strip of points, where levels are 1 apart."""
_GOLDEN = (5**0.5 - 1) / 2
_MOST_LABELLED = 12


class _LevelsContext(DataContext):
    """The context of this picture. Within a level, each group has a strip of its own."""

    def __init__(self, scene: Scene, base: DrawContext, bounds: Bounds, readouts: float) -> None:
        super().__init__(scene, base, readouts)
        data = scene.data
        self.axis, self.times = LevelAxis.of(data), scale_of(data, data.y_column)
        self.axes = axes_in(self.heading.below, bounds, self.measure, NAME, (None, self.times))
        self.sketch.confine(self.axes.rect)
        self._groups = [0.0] if data.group_column is None else list(levels_shown(data, data.group_column))
        self.strip = _WIDTH / max(len(self._groups), 1)

    def middles(self, levels: Floats, group: Floats | float | None) -> Floats:
        rank = np.searchsorted(self._groups, 0.0 if group is None else group)
        return self.axis.places(levels) + self.strip * (rank + 0.5) - _WIDTH / 2

    def place(self, rows: Rows) -> Floats:
        """The points on the page, spread across their strips by their ids, so that each keeps its place."""
        spread = 0.75 * self.strip * ((rows.ids * _GOLDEN + 0.5) % 1 - 0.5)
        return self.axes.to_page(self.middles(rows.x, rows.groups) + spread, rows.y)


def draw(scene: Scene, base: DrawContext, bounds: Bounds, readouts: float) -> Picture:
    data = scene.data
    legend = time_meanings(data, ["", symbols_of(data)[1].text])
    context = _LevelsContext(scene, base, bounds, readouts + len(legend))
    sketch, axes, measure = context.sketch, context.axes, context.measure
    across = axis_name(data.x_names[0], 0.7 * axes.rect.width, measure)
    up = axis_name(data.y_name, 0.7 * axes.rect.height, measure)
    ticks = context.axis.ticks(bounds.left, bounds.right, axes.rect.width, measure)
    sketch.under(backdrop(axes, across, up, measure, ticks, origin=LevelAxis.ORIGIN))
    sketch.regions.append(axes.region())
    for line in legend:
        context.heading.append(1.0, (line, "ink"))
    if sentence := degeneracy(scene, base.notation):
        sketch.note(sentence)
    groups.explain(context)
    note_what_is_set_aside(context)
    xy = context.place(context.rows)
    if opacity := fit_opacity(context):
        context.heading.write(0, _model_in_words(context), "fit", opacity)
        context.heading.write(1, quality_text(context), "fit", opacity)
        _draw_fit(context, opacity)
        _draw_residuals(context, xy)
    _draw_mean(context)
    marks = point_marks(context, xy)
    sketch.add(*marks, depth=DataDepth.POINTS)
    resolution = (-0.1 / axes.y_scale,)
    make_draggable(
        context, xy, slice(None), context.place, partial(_move, context), (0.0,), resolution, marks
    )
    influence.draw(context)
    description = f"{count(len(xy), 'point')} of {plain(data.y_name)} by {plain(data.x_names[0])}"
    description += f", which has {count(len(context.axis.levels), 'level')}."
    return sketch.picture(description + context.heading.description, axes, partial(_add, context, xy))


def _model_in_words(context: _LevelsContext) -> str:
    scene = context.scene
    fitted, mean = symbols_of(scene.data)[1].fitted, "weighted mean" if is_weighted(scene) else "mean"
    if lines_of(scene) == "parallel":
        return f"{fitted} = a part for the level + a part for the group"
    cell = "level" if lines_of(scene) == "one" else "level in each group"
    return f"{fitted} = the {'shrunken ' * bool(context.fit.ridge)}{mean} of each {cell}"


def _draw_fit(context: _LevelsContext, opacity: float) -> None:
    scene, rows, stage = context.scene, context.rows, min(1.0, stage_of(context.scene))
    if stage < 1:
        levels = np.unique(rows.x)
        _draw_bars(context, None, levels, context.axis.places(levels), _WIDTH, "fit", opacity * (1 - stage))
    for group in groups_of(scene.data) if stage else ():
        levels = np.unique(rows.x[group.members])
        middles = context.middles(levels, group.value)
        _draw_bars(
            context, group, levels, middles, context.strip, groups.role_of(scene, group), opacity * stage
        )
    if CONFIDENCE.amount(scene) or PREDICTION.amount(scene):
        kinds = [
            name
            for name, toggle in (("the mean", CONFIDENCE), ("a new point", PREDICTION))
            if toggle.amount(scene)
        ]
        shaded = f"Shaded: the {LEVEL:.0%} interval for {', and for '.join(kinds)}"
        shaded += " of weight 1." if is_weighted(scene) and PREDICTION.amount(scene) else "."
        context.sketch.note(why_no_interval(context.fit, "intervals") or shaded, "muted")


def _draw_bars(
    context: _LevelsContext,
    group: Group | None,
    levels: Floats,
    middles: Floats,
    width: float,
    role: Role,
    opacity: float,
) -> None:
    """Draws the fitted value of each of these levels, with its intervals; in a group, joined by lines."""
    scene, sketch, axes, fit = context.scene, context.sketch, context.axes, context.fit
    is_own = (group is None) == (lines_of(scene) == "one")
    value = group and group.value
    if group is None:
        scene = replace(scene, model=replace(scene.model, lines="one"))
        values = fit_of(scene).predict(levels)
    else:
        values = heights(scene, levels, value)
    sides = middles[:, None] + (-width / 2, width / 2)
    bars = axes.curve(sides, values[:, None])
    sketch.add(Segments(bars, role, 7, opacity), depth=DataDepth.POINTS + 0.5)
    sketch.avoid_segments(bars)
    if group:
        sketch.add(Curves(bars.mean(axis=1)[None], role, 2.5, 0.8 * opacity, dash=10), depth=DataDepth.GUIDES)
    for toggle, of_new_point in ((PREDICTION, True), (CONFIDENCE, False)):
        if (amount := toggle.amount(scene)) and is_own and not why_no_interval(fit, ""):
            half = amount * fit.half_widths(at(fit, levels, value), of_new_point)[:, None]
            corners = axes.curve(sides[:, [0, 1, 1, 0]], values[:, None] + half * (1, 1, -1, -1))
            shade: Role = "sky" if of_new_point and not group else role
            sketch.add(Polygons(corners, shade, 0.2 * opacity), depth=DataDepth.AREAS)
    if is_own and len(context.axis.levels) * (len(groups_of(scene.data)) if group else 1) <= _MOST_LABELLED:
        for ends, height in zip(bars, values.tolist(), strict=True):
            if axes.rect.holds(ends).all():
                text = COEFFICIENTS.text(
                    scene, value_text(height, context.times, context.editing, -0.1 / axes.y_scale)
                )
                spots = [(ends[1], (1, 0)), (ends[0], (-1, 0)), *beside(ends[0], ends[1], at=(0.5, 0.9, 0.1))]
                sketch.label(
                    text,
                    spots,
                    role,
                    gap=8,
                    size=NOTE_SIZE,
                    backed=True,
                    opacity=opacity,
                    optional=True,
                    leader=True,
                )


def _draw_residuals(context: _LevelsContext, xy: Floats) -> None:
    playing = context.during(PROJECTION.name)
    needed = playing is not None or residuals_are_lit(context) or y_is_dragged(context)
    if amount := 1.0 if needed else RESIDUALS.amount(context.scene):
        part = sampled_rows(context, MOST_RESIDUALS, "Residuals")
        fall = context.residuals[part] * context.axes.y_scale * phase(playing, *ERROR_DROPS)
        draw_residuals(
            context,
            segments(xy[part], xy[part] - np.outer(fall, (0, 1))),
            "error",
            amount * context.fit_shown,
        )


def _draw_mean(context: _LevelsContext) -> None:
    if not (opacity := MEAN.amount(context.scene)) or not len(context.rows):
        return
    mean, sketch = context.sums.mean_y, context.sketch
    for ends in context.axes.line((0.0, mean), (1, 0)):
        sketch.add(Segments(ends[None], "ink", 2, 0.75 * opacity, dash=10), depth=DataDepth.GUIDES)
        name = symbols_of(context.scene.data)[1].mean(context.notation)
        text = f"{name} = " + MEANS.text(
            context.scene, value_text(mean, context.times, context.editing, -0.1 / context.axes.y_scale)
        )
        spots = beside(ends[0], ends[1], at=(0.08, 0.92, 0.35, 0.65))
        sketch.label(text, spots, gap=6, backed=True, opacity=opacity, optional=True, leader=True)


def _move(context: _LevelsContext, scene: Scene, move: Move) -> Scene:
    """The scene after a point is dragged: up and down freely, and sideways from level to level."""
    axes, column = context.axes, scene.data.x_columns[0]
    start = float(context.axis.places(np.array([scene.data.value(move.item, column)]))[0])
    steps = float(np.sign(move.by[0])) if move.nudge else move.by[0] / axes.x_scale
    moved = replace(
        scene, data=set_cells(scene.data, move.item, {column: context.axis.value_at(start + steps)})
    )
    return moved_y(moved, move, axes.y_scale, axes.bounds.bottom, axes.bounds.top)


def _add(context: _LevelsContext, xy: Floats, scene: Scene, place: Point) -> Scene:
    axes = context.axes
    if not axes.rect.contains(place):
        return scene
    x, y = axes.to_data(place)
    group = nearest_group(context.rows, xy, place)
    return add_point(scene, [context.axis.value_at(x)], rounded_to_scale(scene, y, axes.y_scale), group)
