"""The numbered markers that tie each of three points to its axis, and the options of those axes."""

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import NOTE_SIZE, Label, Points, Role
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.figures.registry import shared_option
from hatspace.figures.shared.hypothesis import shows_cone
from hatspace.figures.shared.results import is_straight, is_weighted, rows_of
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

LITERAL = shared_option("literal", True)
UPRIGHT = shared_option("upright", False)
"""Off unless it is set, so that a camera that was saved without it keeps its view. A new view sets it."""
MARKER_SIZE = 48.0


def can_be_literal(scene: Scene) -> bool:
    return (
        len(rows_of(scene.data)) == 3
        and is_straight(scene)
        and not is_weighted(scene)
        and not shows_cone(scene)
    )


def is_literal(scene: Scene) -> bool:
    return can_be_literal(scene) and bool(LITERAL.get(scene))


def axes_shown(scene: Scene) -> float:
    """The opacity of the axes y₁, y₂ and y₃: 0 unless a figure on show has them."""
    return float(LITERAL.get(scene)) if LITERAL.figure in scene.shown and can_be_literal(scene) else 0.0


def marker(at: Floats, role: Role = "data", opacity: float = 1.0) -> Points:
    """The disc on which a number is written."""
    return Points(np.reshape(at, (-1, 2)), role, MARKER_SIZE, opacity=opacity)


def write_number(
    sketch: Sketch,
    at: Floats,
    index: int,
    opacity: float = 1.0,
    flying: bool = False,
    within: Rect | None = None,
) -> None:
    """Writes y₁, y₂ or y₃ on its marker, unless a note is there. A flying one gives way to all words."""
    x, y = at.tolist()
    label = Label((x, y - 5), rich(f"*y*_{{{index + 1}}}"), "paper", NOTE_SIZE, 0.5, opacity=opacity)
    sketch.write_if_clear(label, within or sketch.area, last=flying)
