"""The axes y₁, y₂ and y₃ with their markers and ticks, and the dashed box to the tip of y."""

import math

import numpy as np

from hatspace.drawing.easing import mix
from hatspace.drawing.labels.spots import stand_off
from hatspace.drawing.marks import TICK_SIZE, Balls, Label, Points, Role
from hatspace.drawing.picture import Handle
from hatspace.drawing.plot.ticks import round_step
from hatspace.drawing.text.numbers import significant
from hatspace.figures.column_space.context import ORIGIN, ColumnSpaceContext
from hatspace.figures.column_space.framing.upright import centre_of, radius_of
from hatspace.figures.column_space.literal_axes import axes_of
from hatspace.figures.column_space.views import AXIS_LENGTH, extents_of
from hatspace.figures.shared.results import row_indices
from hatspace.figures.shared.stack.numbering import MARKER_SIZE, axes_shown, marker, write_number
from hatspace.maths.arrays import Floats

_EDGES = np.array(
    [
        [[corner >> bit & 1 for bit in range(3)] for corner in (start, start | step)]
        for start in range(1, 8)
        for step in (1, 2, 4)
        if not start & step
    ]
)
"""The nine edges of the unit cube that are not on an axis."""
_TICKS_ACROSS = 8
_TICK_GAP = 44
_SHORTEST_SEEN = 60
_UNDER_LENGTHS = 14
_FOOT_SIZE = 16


def _ends(context: ColumnSpaceContext) -> tuple[Floats, Floats]:
    """Where each axis begins and ends. Upright, it runs through the sphere that the picture fills."""
    extents, upright = extents_of(context.camera), context.upright
    centre = centre_of(extents)
    marker_room = 0.8 * MARKER_SIZE / context.projection.unit
    half = np.sqrt(np.maximum((radius_of(extents) - marker_room) ** 2 - centre @ centre + centre**2, 0))
    return upright * (centre - half), AXIS_LENGTH + upright * (centre + half - AXIS_LENGTH)


def draw_axes(context: ColumnSpaceContext) -> None:
    opacity = axes_shown(context.scene)
    if not opacity:
        return
    axes, (lows, highs) = axes_of(context.vectors), _ends(context)
    touched = row_indices(context.scene, [context.touched_row])
    lit, tips = {*touched, *context.selected}, []
    for index, axis in enumerate(axes):
        role: Role = "data" if index in lit else "ink"
        width = 6.0 if index in lit else 3.0
        tips.append(context.arrow(ORIGIN, highs[index] * axis, role, width, opacity)[1])
        if lows[index] < 0:
            context.lines([[lows[index] * axis, ORIGIN]], role, width - 1, 0.55 * opacity)
        if index in lit:
            # The track on which y slides when this point is dragged up and down.
            step = 0.3 * axis * (1 - context.vectors.centring, 1, 1)
            context.lines([[context.y - step, context.y + step]], "data", 3.5, opacity * context.y_shown)
    _draw_markers(context, np.array(tips), touched, opacity)
    if shown := context.upright * context.y_shown:
        _draw_box(context, axes, shown)


def _draw_markers(context: ColumnSpaceContext, tips: Floats, touched: list[int], opacity: float) -> None:
    sketch, room = context.sketch, context.sketch.area.inset(MARKER_SIZE / 2)
    # The last row of the lengths reaches a little into the area.
    room = room._replace(top=room.top + _UNDER_LENGTHS * context.lengths)
    outwards = tips - context.projection.origin
    # Beyond the tip; but on it where the axis points at the viewer, and has no direction on the page.
    places = (
        tips + outwards * (0.6 * MARKER_SIZE / np.maximum(np.hypot(*outwards.T), _SHORTEST_SEEN))[:, None]
    )
    places = np.clip(places, room[:2], room[2:])
    for first, second in ((0, 1), (0, 2), (1, 2)):
        step = places[second] - places[first]
        if (distance := math.hypot(*step)) < MARKER_SIZE:
            push = (step / distance if distance else np.array([1.0, 0])) * (MARKER_SIZE - distance) / 2
            places[first], places[second] = places[first] - push, places[second] + push
    seen = np.flatnonzero(np.hypot(*(places - tips).T) < 2.5 * MARKER_SIZE)
    sketch.add(Points(places[touched], "data", MARKER_SIZE + 34, opacity=0.22, rim=False))
    sketch.add(marker(places[seen], opacity=opacity))
    sketch.add(Points(places[context.selected], "ink", MARKER_SIZE + 10, "ring", opacity))
    for index in seen.tolist():
        write_number(sketch, places[index], index, opacity)
    context.markers = places[seen].tolist()
    sketch.avoid_discs(places[seen], MARKER_SIZE)
    sketch.handles.append(Handle("axis", places[seen], None, context.rows.ids[seen]))


def _draw_box(context: ColumnSpaceContext, axes: Floats, opacity: float) -> None:
    parts = (axes @ context.y)[:, None] * axes
    sizable = np.linalg.norm(parts, axis=1) > 1e-3
    # A box with a side of no length would have its other edges twice over, and their dashes would merge.
    edges = _EDGES[~_EDGES[:, 1, ~sizable].any(axis=1)]
    if len(edges):
        context.lines(edges @ parts, "data", 2.5, 0.75 * opacity, dash=10)
    if sizable.any():
        context.things.append(Balls(parts[sizable], "data", _FOOT_SIZE, opacity))
        # Nearer to the eye, a ball is drawn larger.
        context.sketch.avoid_discs(context.projection.to_page(parts[sizable]), _FOOT_SIZE + 2)


def draw_ticks(context: ColumnSpaceContext) -> None:
    """Marks round values of the data along the axes. Their labels take what room all others leave."""
    opacity = max(0.0, mix(-1, 1, context.upright))
    if not opacity:
        return
    camera, sketch, (lows, highs) = context.camera, context.sketch, _ends(context)
    step = round_step(2 * radius_of(extents_of(camera)) * camera.length / _TICKS_ACROSS)
    unit, axes = step / camera.length, axes_of(context.vectors)
    ticks = [
        (index, count)
        for index, (low, high) in enumerate(zip(lows.tolist(), highs.tolist(), strict=True))
        for count in range(math.ceil(low / unit), math.floor((high - 0.06) / unit) + 1)
        if count
    ]
    indices, counts = np.reshape(ticks, (-1, 2)).astype(int).T
    places = unit * counts[:, None] * axes[indices]
    context.things.append(Balls(places, "ink", 9, opacity))
    page = (
        context.projection.to_page([ORIGIN, context.y, context.h, *unit * axes, *places]) @ (1, 1j)
    ).tolist()
    origin, y, h = page[:3]
    shafts = [(origin, y)] * bool(context.y_shown) + [(origin, h), (h, y)] * bool(context.h_shown)
    for (index, count), at in zip(ticks, page[6:], strict=True):
        pitch = page[3 + index] - origin
        if abs(pitch) < _TICK_GAP / (1 if count % 2 else 2):
            continue
        # Below a level axis, and to the left of a steep one.
        side = 1j * pitch * math.copysign(1, pitch.real if abs(pitch.real) > 0.3 * abs(pitch) else pitch.imag)
        text = significant(count * step, 3)
        half = context.measure(text, TICK_SIZE).width / 2
        at += complex(*stand_off((side.real, side.imag), 13, half, TICK_SIZE / 2))
        # Against a marker, it would read as part of that one's subscript.
        if any(abs(at - complex(*each)) < MARKER_SIZE / 2 + half + 6 for each in context.markers):
            continue
        if all(_distance(at, *shaft) > TICK_SIZE / 2 + 2 for shaft in shafts):
            label = Label((at.real, at.imag), text, "muted", TICK_SIZE, 0.5, opacity=opacity)
            sketch.write_if_clear(label, sketch.area, last=True)


def _distance(point: complex, start: complex, end: complex) -> float:
    """From a point of the page to a segment."""
    along = min(1.0, max(0.0, ((point - start) / (end - start)).real)) if end != start else 0.0
    return abs(start + along * (end - start) - point)
