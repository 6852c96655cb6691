"""How heights arrive and become an arrow: along the three axes, or by way of a column of numbers."""

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.easing import mix, phase
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Arrow
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.axes import Axes, bounds_of
from hatspace.figures.column_space.context import ORIGIN, VECTOR_WIDTH, ColumnSpaceContext
from hatspace.figures.column_space.literal_axes import axes_of
from hatspace.figures.column_space.three_points.coordinates import write_coordinates
from hatspace.figures.registry import figure_named
from hatspace.figures.shared.stack.column import LongColumn
from hatspace.figures.shared.stack.heights import ROLES, Heights, in_flight, mix_places, stick_marks
from hatspace.figures.shared.stack.numbering import is_literal, marker, write_number
from hatspace.figures.shared.stack.timeline import ADD, JOIN, LAY, TRAVEL, Moment
from hatspace.maths.arrays import Floats

_WIDTHS = VECTOR_WIDTH, 0.65 * VECTOR_WIDTH, 0.65 * VECTOR_WIDTH
_PART_WIDTH = 9.0
_STAGGER = 0.03


def draw_builds(context: ColumnSpaceContext, heights: Heights, moment: Moment) -> None:
    """Draws the vector that is being made. Those that are finished are a part of the usual picture."""
    literal = is_literal(context.scene)
    for index, tip in enumerate((context.y, *context.columns)):
        built = moment.built(index)
        if literal and built:
            values = heights.of(index, heights.drawn)
            write_coordinates(
                context,
                index,
                heights.name(index, context.notation),
                values,
                ROLES[index],
                phase(built, *LAY),
            )
        if TRAVEL[0] <= built < 1:
            sticks = _arriving(context, heights, index, built)
            if literal:
                _add_along_axes(context, sticks, tip, index, built)
            else:
                _stack_in_column(context, LongColumn(heights, index, 12, 12), sticks, tip, built)


def _arriving(context: ColumnSpaceContext, heights: Heights, index: int, built: float) -> Floats:
    """The sticks on the page, on their way from the plot on show or else from beyond the left edge."""
    values = heights.of(index, heights.drawn)
    for name, panel in context.neighbours:
        if (plot_axes := figure_named(name).plot_axes) is not None:
            there = DrawContext(
                panel.width, panel.height, context.measure, context.jobs, context.animation, context.progress
            )
            axes = plot_axes(context.scene, there)
            return in_flight(heights.sticks(values, axes), built, panel, context.rect)
    levels = heights.origin[1] + np.append(values, 0)
    plot = Rect(*(context.rect.corners[[0, 2]] * 0.6 + (0.2 * context.width, 0.2 * context.height)).flat)
    axes = Axes(plot, bounds_of(context.rows.x[heights.drawn], levels))
    source = context.rect._replace(left=-context.width, right=0)
    return in_flight(heights.sticks(values, axes), built, source, context.rect)


def _in_space(projection: Projection, page: Floats) -> Floats:
    """The points that are drawn at these places on the page, as far away as the pivot."""
    assert projection.to_world is not None
    steps = (page - projection.centre) @ np.linalg.inv(projection.matrix)[:, :2].T
    return steps + np.linalg.solve(projection.to_world, projection.pivot)


def _add_along_axes(
    context: ColumnSpaceContext, sticks: Floats, tip: Floats, index: int, built: float
) -> None:
    sketch, role, axes = context.sketch, ROLES[index], axes_of(context.vectors)
    parts = (axes @ tip)[:, None] * axes
    laid = [phase(built, LAY[0] + k * _STAGGER, LAY[1] + (k - 1) * _STAGGER) for k in range(3)]
    # The second and the third slide along the first together, and then the third along the second.
    middle = mix(*ADD, 0.5)
    second = phase(built, ADD[0], middle) * parts[0]
    tails = np.array([ORIGIN, second, second + phase(built, middle - _STAGGER, ADD[1] - _STAGGER) * parts[1]])
    places = np.stack([tails, tails + parts], axis=1)
    ends = mix_places(_in_space(context.projection, sticks), places, np.array(laid)[:, None, None])
    solid, page = phase(built, LAY[0], LAY[0] + 0.04), context.projection.to_page(ends)
    for tail, head in ends:
        # Not as obstacles, or the labels would jump out of their way.
        context.things.append(Arrow(tail, head, role, _PART_WIDTH, solid * (1 - phase(built, 0.93, 1))))
    if flat := 1 - phase(built, LAY[0] + 0.03, LAY[0] + 0.08):
        sketch.add(*stick_marks(page, role, flat))
    if not index and (opacity := 1 - phase(built, LAY[1] - 0.04, ADD[0])):
        sketch.add(marker(page[:, 1], opacity=opacity))
        for row, at in enumerate(page[:, 1]):
            write_number(sketch, at, row, opacity, flying=True, within=context.rect)
    context.arrow(ORIGIN, phase(built, *JOIN) * tip, role, _WIDTHS[index])


def _stack_in_column(
    context: ColumnSpaceContext, column: LongColumn, sticks: Floats, tip: Floats, built: float
) -> None:
    column.draw(context.sketch, sticks, built)
    # The arrow peels off the bracket, as tall as the column.
    box, flown = column.box, phase(built, ADD[0] + 0.04, JOIN[1])
    bracket = np.array([(box.right + 56, box.bottom), (box.right + 56, box.top)])
    tail, head = mix_places(_in_space(context.projection, bracket), np.array([ORIGIN, tip]), flown)
    head = mix_places(tail, head, phase(built, LAY[1], ADD[0] + 0.06))
    context.things.append(Arrow(tail, head, ROLES[column.index], _WIDTHS[column.index]))
