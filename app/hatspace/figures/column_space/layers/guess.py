"""The guess line as a vector in the plane."""

import math
from functools import partial

import numpy as np

from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Lines, Points
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.regions import Anchor
from hatspace.drawing.text.markup import rich
from hatspace.figures.column_space.context import ORIGIN, VECTOR_WIDTH, ColumnSpaceContext
from hatspace.figures.column_space.framing.page import FLAT_CIRCLE
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

_FARTHEST = 4.0
"""In lengths of y. Further off, a guess could be behind the eye."""


def _move(context: ColumnSpaceContext, scene: Scene, move: Move) -> Scene:
    guess = context.scene.model.guess
    assert guess
    by = context.projection.along_floor(move.by, context.guess) * context.camera.length
    return scene.with_model(guess=context.vectors.line_moved(guess, by))


def _point_towards(context: ColumnSpaceContext, guess: Floats, opacity: float) -> None:
    """Shows the way to a guess that is out of the picture: dashes to the rim, and no tip."""
    way = context.disc.clip(np.array([[ORIGIN, guess / max(1.0, math.hypot(*guess) / _FARTHEST)]]))
    for ends in context.lines(way, "guess", 7, opacity, dash=14):
        spots = context.beside(ends, context.h, (0.9, 0.7, 0.5)) + around(ends[1])
        context.sketch.label(f"to {context.vectors.name('**g**')}", spots, "guess", gap=18, opacity=opacity)


def draw_guess(context: ColumnSpaceContext) -> None:
    guess, sketch, opacity = context.guess, context.sketch, context.guess_shown
    if guess is None or not opacity or not np.abs(guess).max() < 1e100:
        return
    if not (math.hypot(*guess) < _FARTHEST and context.rect.contains(context.projection.to_page(guess))):
        _point_towards(context, guess, opacity)
        return
    ends = context.arrow(ORIGIN, guess, "guess", 0.8 * VECTOR_WIDTH, opacity)
    sketch.anchors.append(Anchor("guess", ends, opacity))
    spots = context.beside(ends, context.h, (0.8, 0.6, 0.95, 0.4))
    sketch.label(context.vectors.name("**g**"), spots + around(ends[1]), "guess", gap=18, opacity=opacity)
    error = context.lines([[guess, context.y]], "guess", 5, opacity * context.y_shown, dash=14)
    if context.triangle_shown and not context.fit.ridge and context.vectors.space.rank == 2:
        # Every guess on this circle about h has the same error.
        ring = context.h + math.dist(guess, context.h) * FLAT_CIRCLE
        arcs = context.disc.clip(segments(ring[:-1], ring[1:]))
        faint = opacity * context.triangle_shown
        context.markings.append(Lines(arcs, "guess", 2, 0.7 * faint))
        context.lines([[context.h, guess]], "guess", 3, faint)
    size = 20 if context.touches("guess vector") is None else 30
    sketch.add(Points(ends[1:], "guess", size, "square", opacity))
    if math.dist(*error[0]) > 150 and math.dist(ends[1], context.projection.to_page(context.h)) > 60:
        spots = context.beside(error[0], context.h, (0.5, 0.35, 0.65))
        sketch.label(
            context.vectors.scaled(rich("**y** − **g**")),
            spots,
            "guess",
            opacity=opacity * context.y_shown,
            optional=True,
        )
    sketch.handles.append(
        Handle("guess vector", ends[1:], partial(_move, context), keep_in=context.rect.inset(16))
    )
