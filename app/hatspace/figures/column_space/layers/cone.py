"""A test as an angle: the smaller model, θ, and the cone about h − h₀ in which the test rejects.

The origin is at h₀. The plane's first axis lies in the smaller model, and its second along h − h₀.
"""

import math
from functools import lru_cache

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.obstacles import FAINT
from hatspace.drawing.labels.spots import Spot, around
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Balls, Faces, Lines, Role, Solid
from hatspace.drawing.text.markup import held_back, rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.context import ORIGIN, ColumnSpaceContext
from hatspace.figures.column_space.framing.cone import cone_angle
from hatspace.figures.column_space.framing.disc import RIM
from hatspace.figures.column_space.grid import grid_of
from hatspace.figures.column_space.plane import draw_disc
from hatspace.figures.column_space.views import extents_of
from hatspace.figures.shared.hypothesis import (
    CRITICAL,
    LEVEL,
    STATISTIC,
    TESTED,
    VERDICT,
    hypothesis_test,
    revealed,
)
from hatspace.figures.shared.hypothesis_words import (
    NULL,
    REJECTION,
    SMALLER,
    is_against_the_mean,
    p_text,
    smaller_name,
    verdict_text,
    why_no_test,
)
from hatspace.figures.shared.null_sampling import drawn_samples
from hatspace.maths.arrays import Floats
from hatspace.maths.inference import NestedTest

_STEPS = np.linspace(0, 1, 25)
_STEEP = math.radians(55)
"""The angle from which the cone's name stands over its section, since y needs the other side."""
_NAMED_AT, _NAME_ROOM = 0.55, 100
_SMALL_UNIT = 440
"""The length of y on the page below which names are kept short."""
_CELL = 0.08 + 0j, 0.08j
_THETA, _CRITICAL = rich("*θ*"), rich("*θ*_{c}")


def _arc(start: float, end: float, radius: float, side: float) -> Floats:
    """Points in the triangle's plane, between two angles from the floor."""
    angles = start + (end - start) * _STEPS
    return radius * np.column_stack([0 * angles, side * np.cos(angles), np.sin(angles)])


def draw_models(context: ColumnSpaceContext) -> None:
    """Draws the larger model as the floor, and the smaller as a line in it through h₀."""
    test, disc, opacity = hypothesis_test(context.scene), context.disc, context.plane_shown
    _draw_smaller(context, test, opacity)
    if not opacity:
        return
    if test.fit.rank > 1 and test.extra:
        box = draw_disc(context, opacity)[1]
        context.markings.insert(0, Lines(grid_of(_CELL, disc).lines, "slate", 1.5, 0.25 * opacity))
        x, inside = box.centre[0], box.bottom - 0.06 * box.height
        spots: list[Spot] = [
            ((x, box.bottom), (0, 1)),
            ((x, box.bottom), (1, 1)),
            ((x, inside), (1, -1)),
            ((x, inside), (0, -1)),
        ]
        name = "larger model" + ", in a slice" * (test.fit.rank > 2)
        context.sketch.label(name, spots, "slate", size=_name_size(context), opacity=opacity, optional=True)
    elif test.extra:
        ends = disc.clip(np.array([[(0, -9.0, 0), (0, 9, 0)]]))
        context.markings.insert(0, Lines(ends, "slate", 30, 0.2 * opacity))
        spots = context.beside(context.projection.to_page(ends[0]), context.y, (0.1, 0.9))
        context.sketch.label("larger model", spots, "slate", gap=24, opacity=opacity, optional=True)


def _name_size(context: ColumnSpaceContext) -> float:
    return LABEL_SIZE if context.projection.unit > _SMALL_UNIT else TICK_SIZE


def _draw_smaller(context: ColumnSpaceContext, test: NestedTest, opacity: float) -> None:
    sketch, origin, name = context.sketch, context.projection.origin, smaller_name(context.notation)
    size = _name_size(context)
    if test.fit.rank == test.extra:
        name += rich(" = **0**")
    elif size == LABEL_SIZE and is_against_the_mean(test):
        name += context.notation.rich(" = [[mean_y]]·**1**")
    context.things.append(Balls(ORIGIN[None], SMALLER, 30))
    away = -math.copysign(1, context.projection.to_page(context.h)[0] - origin[0])
    spots: list[Spot] = [(origin, (away, 0)), (origin, (0, -1)), *around(origin)]
    sketch.label(name, spots, SMALLER, gap=22)
    if test.fit.rank > test.extra:
        line = context.disc.clip(np.array([[(-9.0, 0, 0), (9, 0, 0)]]))
        context.markings.append(Lines(line, SMALLER, 7, opacity))
        for ends in context.projection.to_page(line):
            sketch.avoid_segments(ends[None])
            near = ends[ends[:, 1].argmax()]
            spots = [(near, way) for way in ((-1, 0.5), (0, 1), (-1, -0.5), (1, 0))]
            name = "smaller model" if test.extra else "both models"
            sketch.label(name, spots, SMALLER, gap=14, size=size, opacity=opacity, optional=True)


@lru_cache(maxsize=4)
def _cone(angle: float, length: float, side: float, opacity: float) -> tuple[list[Solid], Floats]:
    """The half of a cone that is above the floor, with its section in the triangle's plane; and its top."""
    turns = np.pi * _STEPS
    rim = length * np.column_stack(
        [math.sin(angle) * np.cos(turns), side * math.cos(angle) + 0 * turns, math.sin(angle) * np.sin(turns)]
    )
    section, top = _arc(0, angle, length, side), np.array([[ORIGIN, rim[len(rim) // 2]]])
    facets = np.concatenate([np.zeros((6, 1, 3)), rim[4 * np.arange(6)[:, None] + np.arange(5)]], axis=1)
    # A wide cone is nearly a wall across the picture, so its section has to do the telling.
    roundness = opacity * (1 - 0.6 * phase(math.degrees(angle), 45, 80))
    return [
        Faces(np.vstack([ORIGIN, section[::2]])[None], REJECTION, 0.2 * opacity),
        Faces(facets, REJECTION, 0.11 * roundness),
        Lines(segments(rim[:-1], rim[1:]), REJECTION, 2, 0.75 * roundness),
        Lines(segments(section[:-2:2], section[2::2]), REJECTION, 2, opacity),
        Lines(top, REJECTION, 6, opacity),
    ], top


def clear_cone(context: ColumnSpaceContext) -> None:
    """Moves the name of y beyond the top of the cone, if there is no room between the two."""
    angle, y = cone_angle(context.scene), context.y
    if angle is not None and angle - math.atan2(y[2], abs(y[1])) > 0:
        top = _arc(angle, angle, math.hypot(*y), math.copysign(1, y[1]))[0]
        between = math.dist(*context.projection.to_page(_NAMED_AT * np.array([y, top])))
        context.y_name_gap = between if between < _NAME_ROOM else 0.0


def draw_cone(context: ColumnSpaceContext) -> None:
    scene, angle, extents = context.scene, cone_angle(context.scene), extents_of(context.camera)
    test = hypothesis_test(scene)
    side = math.copysign(1, test.run)
    if angle is not None and context.plane_shown:
        for way in (side, -side) if test.is_of_one_coefficient else (side,):
            # As long as y was when the view was chosen, if the disc has room.
            along, radius = way * math.cos(angle) * extents.centre_2, extents.radius - RIM / 2
            length = min(1.0, along + math.sqrt(max(0.01, along**2 - extents.centre_2**2 + radius**2)))
            things, top = _cone(angle, length, way, context.plane_shown)
            context.things += things
            ends = context.projection.to_page(top)
            # Further out, the name of y has to lie across it.
            context.sketch.avoid_segments(np.array([[ends[0, 0], np.average(ends[0], 0, (2, 1))]]))
            if way == side:
                _name_cone(context, angle, side)
    if test.extra and test.angle is not None and not test.fit.perfect:
        _draw_angle(context, math.radians(test.angle), side)
    _draw_samples(context)
    if context.playing is None or context.playing == 1:
        _write_notes(context, angle)


def _name_cone(context: ColumnSpaceContext, angle: float, side: float) -> None:
    arc, origin = context.projection.to_page(_arc(angle, 0, 1, side)), context.projection.origin
    way = math.copysign(1, arc[-1, 0] - origin[0])
    spots: list[Spot] = [(arc[0], (across, -1)) for across in (-way, 0, way) if angle < _STEEP]
    spots += [(place, tuple(place - origin)) for place in arc[3:16:3]] + [(arc[-1], (0, 1))] * (
        angle < _STEEP / 3
    )
    text = f"{_CRITICAL} = {CRITICAL.text(context.scene, number(math.degrees(angle)))}°"
    context.sketch.label(text, spots, REJECTION, opacity=context.plane_shown)


def _draw_angle(context: ColumnSpaceContext, angle: float, side: float) -> None:
    radius = min(max(0.2, 0.17 / max(angle, 0.01)), 0.7 * math.hypot(*context.y))
    arc, opacity = _arc(0, angle, radius, side)[::2], context.triangle_shown
    context.things.append(Lines(segments(arc[:-1], arc[1:]), "ink", 3, opacity))
    page = context.projection.to_page(arc)
    context.sketch.avoid_points(page[::3], FAINT)
    outwards = page[6] - context.projection.origin
    spots: list[Spot] = [(page[6], tuple(outwards)), (page[6], tuple(-outwards)), (page[-1], (0, -1))]
    # A steep triangle has no room inside.
    spots += [(page[k], (outwards[0], 0)) for k in (4, 2)]
    spots += [(page[4] + (math.copysign(step, outwards[0]), 0), (outwards[0], -1)) for step in (16, 36)]
    context.sketch.label(_THETA, spots, gap=8, opacity=opacity)


def _draw_samples(context: ColumnSpaceContext) -> None:
    """Draws the tip of each sample's y − h₀. Its angle does not depend on σ, so a wide cloud can shrink."""
    if not (drawn := drawn_samples(context.scene, context)):
        return
    samples, count = drawn.samples, drawn.number
    tips = np.column_stack([0 * samples.runs, samples.runs, samples.error_lengths])
    room = extents_of(context.camera).height / float(samples.error_lengths.max())
    tips = tips[:count] * min(room, (context.fit.residual_sd or 0.0) / context.camera.length)
    rejected = samples.rejected(LEVEL.get(context.scene))[:count]
    role: Role = REJECTION if rejected[-1] else "sky"
    context.things += [Balls(tips[~rejected], "sky", 13), Balls(tips[rejected], REJECTION, 22)]
    # Labels do not avoid the samples, or they would hop at each new one.
    context.things.append(Lines(np.array([[ORIGIN, tips[-1]]]), role, 4, drawn.latest_shown))


def _write_notes(context: ColumnSpaceContext, angle: float | None) -> None:
    scene, sketch = context.scene, context.sketch
    test, shown = hypothesis_test(scene), revealed(STATISTIC, scene)
    if not context.triangle_shown:
        return
    if test.outcome is None or test.angle is None or angle is None:
        sketch.note(why_no_test(scene))
    elif drawn := drawn_samples(scene, context):
        inside = drawn.samples.rejected(LEVEL.get(scene))[: drawn.number].sum()
        sketch.note(f"Each dot: a sample with {NULL} true.")
        counted = held_back(str(inside), revealed(VERDICT, scene))
        sketch.note(f"Inside the cone: {counted} of {drawn.number}.", REJECTION)
    else:
        statistic = held_back(number(abs(test.outcome.statistic), context.editing), shown)
        dof = f"{round(test.dof):,}"
        formula = (
            f"|*t*| = √{dof}·cot *θ*"
            if test.is_of_one_coefficient
            else f"*F* = ({dof}/{test.extra})·cot^{{2}}*θ*"
        )
        verdict = verdict_text(scene, f"< {_CRITICAL}: inside the cone", f"≥ {_CRITICAL}: outside the cone")
        sketch.note(
            f"{_THETA} = {held_back(number(test.angle, context.editing).rstrip() + '°', shown)} {verdict}"
        )
        p = f"   {rich('*p*')} {p_text(scene, test.outcome.p_value, context.editing)}"
        sketch.note(f"{rich(formula)} = {statistic}" + p * (TESTED.figure not in scene.shown))
