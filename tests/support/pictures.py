"""Looking into what a figure draws."""

import itertools

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Group, Label, Solids
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.solids.flatten import flat_marks
from hatspace.drawing.text.markup import unstyled
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import showing
from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Scene
from support.metrics import measure

HALF, FULL, QUARTER = (960, 1080), (1920, 1080), (1067, 600)


def scene_of(points, *figures):
    scene = Scene(from_points(*points))
    return showing(scene, figures or scene.shown)


def draw(scene, figure, size=HALF, **view):
    return figure_named(figure).draw(showing(scene, [figure]), DrawContext(*size, measure, **view))


def marks(picture, kind=object, role=None):
    """Every visible mark of a kind, with groups opened."""
    found = []
    for mark in picture.marks:
        if isinstance(mark, Group):
            found += marks(mark, kind, role)
        elif isinstance(mark, Solids) and kind is not Solids:
            found += marks(Group(tuple(flat_marks(mark))), kind, role)
        elif isinstance(mark, kind) and mark.opacity > 0 and role in (None, getattr(mark, "role", "")):
            found.append(mark)
    return found


def solids(picture, kind=object, role=None):
    """Every visible thing in space of a kind, in the figure's own coordinates."""
    things = [thing for mark in marks(picture, Solids) for thing in mark.things]
    return [
        each for each in things if isinstance(each, kind) and each.opacity > 0 and role in (None, each.role)
    ]


def text(picture):
    return "\n".join(unstyled(label.text).replace("\u2007", "") for label in marks(picture, Label))


def box(label):
    width, above, below = measure(label.text, label.size)
    (x, y), start = label.at, label.align * width
    if label.upright:
        return Rect(x - start, y - above, x - start + width, y + below)
    return Rect(x - above, y + start - width, x + below, y + start)


def label_faults(picture, size=HALF):
    """Labels that overlap, leave the panel or show a value that is not a number."""
    boxes = [
        (unstyled(label.text), box(label).inset(3)) for label in marks(picture, Label) if label.text.strip()
    ]
    faults = [
        f"{name!r} leaves the panel"
        for name, b in boxes
        if min(b[:2]) < 0 or b.right > size[0] or b.bottom > size[1]
    ]
    faults += [
        f"{name!r} is not a number" for name, _ in boxes if {"nan", "inf", "−inf"} & set(name.lower().split())
    ]
    for (first, a), (second, b) in itertools.combinations(boxes, 2):
        if a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom:
            faults.append(f"{first!r} overlaps {second!r}")
    return faults


def pixels(image):
    """A QImage as (height, width, RGBA)."""
    image = image.convertToFormat(image.Format.Format_RGBA8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.bytesPerLine())
    return rows[:, : 4 * image.width()].reshape(image.height(), -1, 4).copy()


def near(rgba, colour, tolerance=24):
    """Where the pixels have this colour."""
    wanted = [int(colour[k : k + 2], 16) for k in (1, 3, 5)]
    return np.abs(rgba[..., :3].astype(int) - wanted).max(axis=-1) <= tolerance


LAB_FIGURES = "trials", "decomposition", "tradeoff"
"""The figures that fit the experiment's learner."""
