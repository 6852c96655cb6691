"""Finding words that cover a data point although they had somewhere else to go."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Group, Label, Points
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import unstyled
from support.pictures import box, marks

_STEPS = np.arange(-120, 121, 15.0)
_NEARBY = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2)
_ROLES = "data", "accent"
_TO_SPARE = 24
"""The clear margin that makes another place a real choice."""


class Choices(NamedTuple):
    """The words whose places the placer chose, unlike a heading or a number written on its marker."""

    words: set
    notes: set


@contextmanager
def recorded_choices():
    """Records the `Choices` of all that is drawn meanwhile."""
    choices, fixed = Choices(set(), set()), set()

    def recording(name, found):
        method = getattr(Sketch, name)

        def record(sketch, *arguments):
            before = len(sketch._over)
            result = method(sketch, *arguments)
            found.update(sketch._over[before:])
            return result

        return patch.object(Sketch, name, record)

    with (
        recording("_write_words", choices.words),
        recording("label_curves", choices.words),
        recording("_write_notes", choices.notes),
        recording("_write_clear", fixed),
    ):
        yield choices
    for each in choices:
        each -= fixed


def hidden_points(picture, size, choices):
    """Words over a data point: a label with a clear place nearby, or a note with the far edge clear."""
    faults, labels = [], [label for label in marks(picture, Label) if label.text.strip()]
    for plot, found in _points_by_plot(picture, Rect(0, 0, *size)).items():
        xy = np.concatenate([each.xy for each in found])
        radii = np.concatenate([np.broadcast_to(each.size, len(each.xy)) / 2 for each in found])
        xy, radii = xy[plot.holds(xy)], radii[plot.holds(xy)]
        for label in filter(choices.words.__contains__, labels):
            own = np.array(box(label))
            # Points are cut off at the plot's edge, so only the part of a label inside it can cover one.
            inside = np.concatenate([np.maximum(own[:2], plot[:2]), np.minimum(own[2:], plot[2:])])
            if (inside[:2] > inside[2:]).any() or not (_distances(inside[None], xy) < radii - 3).any():
                continue
            others = [each for each in labels if each is not label]
            if label in choices.notes:
                block = np.array([box(each) for each in labels if each in choices.notes])
                own = np.concatenate([block[:, :2].min(axis=0), block[:, 2:].max(axis=0)])
                steps = np.array([(0, plot.top + plot.bottom - own[1] - own[3])])
                others, room = [], plot
            else:
                steps, room = _NEARBY, plot.inset(_TO_SPARE)
            moved = own + np.tile(steps, 2)
            clear = room.holds(moved[:, :2]) & room.holds(moved[:, 2:])
            clear &= (_distances(moved, xy) > radii + _TO_SPARE).all(axis=1)
            for other in others:
                wide = box(other).inset(-_TO_SPARE)
                clear &= ((moved[:, 2:] < wide[:2]) | (moved[:, :2] > wide[2:])).any(axis=1)
            if clear.any():
                faults.append(f"{unstyled(label.text)!r} covers a point")
    return faults


def _points_by_plot(group, plot):
    """The marks of data points, by the rectangle that clips them."""
    found = {}
    for mark in group.marks:
        if isinstance(mark, Group):
            for inner, points in _points_by_plot(mark, mark.clip or plot).items():
                found.setdefault(inner, []).extend(points)
        elif points := [each for each in marks(Group((mark,)), Points) if _is_data(each)]:
            found.setdefault(plot, []).extend(points)
    return found


def _is_data(points):
    """The data, also if left out, and the two classes."""
    left_out = points.role == "muted" and points.shape == "ring"
    return points.opacity > 0.5 and (points.role in _ROLES or left_out)


def _distances(boxes, xy):
    """From each of K boxes to each of N points, shape (K, N)."""
    beyond = np.maximum(np.maximum(boxes[:, None, :2] - xy, xy - boxes[:, None, 2:]), 0)
    return np.hypot(beyond[..., 0], beyond[..., 1])
