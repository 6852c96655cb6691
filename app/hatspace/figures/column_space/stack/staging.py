"""What `stack` shows of the usual picture at each moment, and what it says."""

import math

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.easing import mix, phase
from hatspace.drawing.text.markup import rich
from hatspace.figures.column_space.context import NOTE_ROW, ColumnSpaceContext
from hatspace.figures.column_space.framing.upright import towards_sphere
from hatspace.figures.column_space.stack.builds import draw_builds
from hatspace.figures.column_space.stack.sweep import draw_sweep
from hatspace.figures.column_space.views import extents_of
from hatspace.figures.shared.stack.heights import Heights
from hatspace.figures.shared.stack.numbering import is_literal
from hatspace.figures.shared.stack.timeline import (
    ADD,
    BUILDS,
    JOIN,
    LAST_NOTE_ENDS,
    LAY,
    SWEEP,
    TURN,
    Moment,
    Note,
    progress_at,
)
from hatspace.maths.rotations import about_axis

_ROLL, _PITCH = math.radians(22), math.radians(10)


def begin_stack(context: ColumnSpaceContext, moment: Moment) -> None:
    """Hides what is yet to be made, and writes the note. It comes before the usual parts are drawn."""
    made = [phase(moment.built(index), JOIN[1], 1) for index in range(len(BUILDS))]
    context.y_shown *= made[0]
    context.columns_made = made[1:]
    context.plane_shown *= phase(moment.swept, 0, 0.05)
    context.plane_named = phase(moment.progress, LAST_NOTE_ENDS, 1)
    context.fit_shown *= moment.restored
    context.lengths *= moment.restored
    if not is_literal(context.scene):
        context.projection = _leaning(context, 1 - moment.turned)
    moment.write_note(_notes(context, Heights(context.scene)), context.sketch)


def draw_stack(context: ColumnSpaceContext) -> None:
    """Adds what moves. It comes after the plane, which it cuts down."""
    if context.moment:
        heights = Heights(context.scene)
        draw_sweep(context, heights, context.moment)
        draw_builds(context, heights, context.moment)


def _leaning(context: ColumnSpaceContext, amount: float) -> Projection:
    """The projection with the plane tilted, since nothing says that it is level until the camera turns."""
    floor, extents = context.projection, extents_of(context.camera)
    assert floor.to_world is not None
    turn = math.radians(context.camera.heading + extents.home_azimuth)
    roll = about_axis(np.array([math.sin(turn), -math.cos(turn), 0]), _ROLL * amount)
    pitch = about_axis(np.array([math.cos(turn), math.sin(turn), 0]), _PITCH * amount)
    middle = np.array([extents.centre_1, extents.centre_2, extents.height / 4])
    radius = max(math.hypot(extents.radius, middle[2]), math.hypot(extents.reach, 3 * middle[2]))
    area = context.rect.inset(16)._replace(bottom=context.height - 1.5 * NOTE_ROW)
    return towards_sphere(floor, roll @ pitch @ floor.to_world, middle, radius, area, amount)


def _notes(context: ColumnSpaceContext, heights: Heights) -> list[Note]:
    y, ones, x = (heights.name(index, context.notation) for index in range(3))
    is_plane = context.vectors.space.rank == 2
    if is_literal(context.scene):
        laid, added = "Each height goes along its own axis.", f"Tip to tail, they add up to {y}."
    else:
        laid, added = f"Stack all {len(context.rows):,} into a column.", f"The column is one vector, {y}."
    filled = f"They fill {'a plane' if is_plane else 'only a line'}: the column space."
    return [
        (0.0, "Each point has a height" + (" from the mean." if heights.is_centred else "."), "data"),
        (progress_at(0, LAY[0] - 0.08), laid, "data"),
        (progress_at(0, ADD[0]), added, "data"),
        (BUILDS[1][0] + 0.02, f"A level line’s heights make {ones}.", "slate"),
        (BUILDS[2][0], f"A sloping line’s heights make {x}.", "slate"),
        (SWEEP[0], rich("Every line is a mixture of **1** and **x**."), "guess"),
        (mix(*SWEEP, 0.55), filled, "guess"),
        (TURN[0], "Turn it to be the floor." if is_plane else "Turn it to be level.", "ink"),
    ]
