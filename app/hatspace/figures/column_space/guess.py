"""The guess line as a vector in the plane."""

import math
from functools import partial

import numpy as np

from hatspace.drawing.geometry import CIRCLE, Rect, clip_segments, segments
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.text.markup import rich
from hatspace.figures.column_space.context import LYING_DEPTH, ORIGIN, VECTOR_WIDTH, Room
from hatspace.figures.column_space.views import floor_axes
from hatspace.figures.shared.guessing import GUESS
from hatspace.lesson.scene import Scene

_CIRCLE = np.pad(CIRCLE, ((0, 0), (0, 1)))


def _move(room: Room, scene: Scene, move: Move) -> Scene:
    guess = room.scene.model.guess
    assert guess
    by = room.projection.along_floor(move.by) * room.camera.length
    return scene.with_model(guess=room.vectors.line_moved(guess, by))


def draw_guess(room: Room) -> None:
    guess, sketch, opacity = room.guess, room.sketch, GUESS.amount(room.scene)
    if guess is None or not np.abs(guess).max() < 1e4:
        return
    ends = room.arrow(ORIGIN, guess, "guess", 0.8 * VECTOR_WIDTH, LYING_DEPTH + 0.5, opacity)
    spots = room.beside(ends, room.h, (0.8, 0.6, 0.95, 0.4))
    sketch.label(room.vectors.name("g"), spots, "guess", opacity=opacity)
    error = room.projection.to_page([[guess, room.y]])
    sketch.add(Segments(error, "guess", 5, opacity, dash=14), depth=room.depth(room.y) + 0.7)
    sketch.avoid_segments(error)
    if room.complete and not room.fit.ridge and room.vectors.space.rank == 2:
        # Every guess on this circle about h has the same error.
        ring = room.h + math.dist(guess, room.h) * _CIRCLE
        (left, near), (right, far) = room.extent.tolist()
        axes = floor_axes(room.camera)
        arcs = clip_segments(segments(ring[:-1], ring[1:]) @ axes.T, Rect(left, near, right, far)) @ axes
        miss = room.projection.to_page([[room.h, guess]])
        sketch.avoid_segments(miss)
        faint = opacity * room.complete
        sketch.add(
            Segments(room.projection.to_page(arcs), "guess", 2, 0.7 * faint),
            Segments(miss, "guess", 3, faint),
            depth=LYING_DEPTH - 0.7,
        )
    size = 20 if room.view.touches("guess vector") is None else 30
    sketch.add(Points(ends[1:], "guess", size, "square", opacity), depth=21)
    if math.dist(*error[0]) > 150 and math.dist(ends[1], room.projection.to_page(room.h)) > 60:
        spots = room.beside(error[0], room.h, (0.5, 0.35, 0.65))
        sketch.label(rich("**y** − **g**"), spots, "guess", opacity=opacity, optional=True)
    sketch.handles.append(
        Handle("guess vector", ends[1:], partial(_move, room), keep_in=room.view.rect.inset(16))
    )
