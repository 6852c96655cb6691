"""The boxes that formulas are built of. Lengths are in ems, from the start of the baseline, y down."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hatspace.drawing.marks import Role
from hatspace.maths.arrays import Floats

ASCENT, DESCENT = 0.78, 0.22
AXIS = 0.31
"""The height of a minus sign, on which fractions and matrices are centred."""
_PEN = 0.07
_COLUMN_GAP, _ROW_GAP = 0.7, 0.18
_SWEEP = np.linspace(-1, 1, 13)
# The outline of a summation sign, one unit high, from its upper half.
_HALF_SIGMA = np.array(
    [(0.345, 0.5), (0, 0.065), (0, 0), (0.72, 0), (0.72, 0.085), (0.15, 0.085), (0.47, 0.5)]
)
_SIGMA = np.vstack([_HALF_SIGMA, _HALF_SIGMA[-2:0:-1] * (1, -1) + (0, 1)])


class Text(NamedTuple):
    """Fixed letters, which start at their place."""

    text: str
    size: float
    role: Role


class Slot(NamedTuple):
    """The place of a live number, which is its right-hand end."""

    index_in_line: int
    size: float
    role: Role


class Stroke(NamedTuple):
    """A line through points: a bar, a bracket or an accent."""

    points: Floats
    role: Role
    width: float = _PEN


class Patch(NamedTuple):
    """A filled polygon: a summation sign, or the light behind a matrix entry."""

    corners: Floats
    role: Role
    opacity: float = 1.0


class Dots(NamedTuple):
    """The dots of an ellipsis."""

    points: Floats
    role: Role


Ink = Text | Slot | Stroke | Patch | Dots


class MathBox(NamedTuple):
    """A part of a formula: its extent about the baseline, and its contents, each at an x and a y."""

    width: float
    above: float = 0.0
    below: float = 0.0
    parts: tuple[tuple[float, float, "MathBox | Ink"], ...] = ()

    def inks(self, x: float = 0.0, y: float = 0.0) -> Iterator[tuple[float, float, Ink]]:
        for across, down, part in self.parts:
            if isinstance(part, MathBox):
                yield from part.inks(x + across, y + down)
            else:
                yield x + across, y + down, part


def _joined(width: float, placed: Sequence[tuple[float, float, MathBox]]) -> MathBox:
    above = max((box.above - y for _, y, box in placed), default=0.0)
    below = max((box.below + y for _, y, box in placed), default=0.0)
    return MathBox(width, above, below, tuple(placed))


def _drawn(width: float, above: float, below: float, ink: Ink) -> MathBox:
    return MathBox(width, above, below, ((0, 0, ink),))


def _stroke(points: Sequence[tuple[float, float]], role: Role) -> Stroke:
    return Stroke(np.array(points, dtype=float), role)


def _rectangle(left: float, top: float, right: float, bottom: float) -> Floats:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def lettering(width: float, ink: Text | Slot) -> MathBox:
    start = width if isinstance(ink, Slot) else 0.0
    return MathBox(width, ASCENT * ink.size, DESCENT * ink.size, ((start, 0, ink),))


def row(boxes: Iterable[MathBox]) -> MathBox:
    placed, x = [], 0.0
    for box in boxes:
        placed.append((x, 0.0, box))
        x += box.width
    return _joined(x, placed)


def _centred(*stacked: tuple[float, MathBox]) -> MathBox:
    width = max(box.width for _, box in stacked)
    return _joined(width, [((width - box.width) / 2, y, box) for y, box in stacked])


def fraction(top: MathBox, bottom: MathBox, role: Role) -> MathBox:
    width = max(top.width, bottom.width) + 0.24
    bar = _drawn(width, 0, 0, _stroke([(0.04, 0), (width - 0.04, 0)], role))
    return _centred((-AXIS - 0.13 - top.below, top), (-AXIS, bar), (0.19 - AXIS + bottom.above, bottom))


def scripts(base: MathBox, sub: MathBox | None, sup: MathBox | None) -> MathBox:
    placed = [(0.0, 0.0, base)]
    if sub:
        placed.append((base.width - 0.03, 0.3 if sup else 0.2, sub))
    if sup:
        placed.append((base.width + 0.01, -max(0.42 if sub else 0.38, base.above - 0.6), sup))
    return _joined(max(x + box.width for x, _, box in placed), placed)


def limits(base: MathBox, sub: MathBox | None, sup: MathBox | None) -> MathBox:
    under = [(base.below + 0.1 + sub.above, sub)] if sub else []
    over = [(-base.above - 0.02 - sup.below, sup)] if sup else []
    return _centred((0.0, base), *under, *over)


def summation(height: float, role: Role) -> MathBox:
    top = AXIS + height / 2
    return _drawn(0.72 * height + 0.08, top, height - top, Patch(_SIGMA * height + (0.04, -top), role))


def accented(base: MathBox, hat: bool, tall: bool, role: Role) -> MathBox:
    """The base under a hat or a bar, which sits higher over a tall letter."""
    x, y = base.width / 2 + 0.04, -0.88 if tall else -0.68
    points = [(x - 0.17, y), (x, y - 0.15), (x + 0.17, y)] if hat else [(x - 0.2, y), (x + 0.24, y)]
    mark = _drawn(base.width, 0.17 - y, 0, _stroke(points, role))
    return _joined(base.width, [(0, 0, base), (0, 0, mark)])


def underbraced(base: MathBox) -> MathBox:
    y, end, middle = base.below + 0.2, base.width - 0.04, base.width / 2
    left = [(0.04, y - 0.13), (0.14, y), (middle - 0.12, y), (middle, y + 0.13)]
    right = [(middle + 0.12, y), (end - 0.1, y), (end, y - 0.13)]
    brace = _drawn(base.width, 0, y + 0.15, _stroke(left + right, "muted")._replace(width=0.05))
    return _joined(base.width + 0.3, [(0.15, 0, base), (0.15, 0, brace)])


def bracketed(inside: MathBox, square: bool, role: Role) -> MathBox:
    """The box between brackets as tall as it is."""
    reach = max(inside.above - AXIS, inside.below + AXIS) + 0.06
    if square:
        points = np.array([(0.32, -reach), (0.1, -reach), (0.1, reach), (0.32, reach)])
    else:
        points = np.stack([0.1 + 0.22 * _SWEEP**2, reach * _SWEEP], axis=1)
    points[:, 1] -= AXIS
    left, right = (
        _drawn(0.4, reach + AXIS, reach - AXIS, Stroke(side, role))
        for side in (points, points * (-1, 1) + (0.4, 0))
    )
    return row([MathBox(0.05), left, inside, right, MathBox(0.05)])


def double_bar(role: Role) -> MathBox:
    return row(_drawn(0.18, ASCENT, DESCENT, _stroke([(x, -0.8), (x, 0.2)], role)) for x in (0.11, 0.07))


def ellipsis(across: int, down: int, role: Role) -> MathBox:
    points = np.outer([-0.27, 0, 0.27], (across, down)) + np.array([0.35, -AXIS])
    return _drawn(0.7, ASCENT, DESCENT, Dots(points, role))


def grid(cells: Sequence[Sequence[tuple[MathBox, float, bool]]]) -> MathBox:
    """The entries of a matrix. A cell is a box, its alignment (0 left, 1 right) and whether it is lit."""
    widths = [max(box.width for box, _, _ in cells_down) for cells_down in zip(*cells, strict=True)]
    rows = [row(box for box, _, _ in cells_across) for cells_across in cells]
    height = sum(each.above + each.below + _ROW_GAP for each in rows)
    width = sum(widths) + _COLUMN_GAP * (len(widths) - 1) + 0.1
    parts: list[tuple[float, float, MathBox | Ink]] = []
    top = -AXIS - height / 2
    for cells_across, extent in zip(cells, rows, strict=True):
        x, bottom = 0.05, top + extent.above + extent.below + _ROW_GAP
        for (box, align, lit), room in zip(cells_across, widths, strict=True):
            if lit:
                left, right = max(x - _COLUMN_GAP / 2, -0.2), min(x + room + _COLUMN_GAP / 2, width + 0.2)
                parts.append((0, 0, Patch(_rectangle(left, top, right, bottom), "accent", 0.28)))
            parts.append((x + align * (room - box.width), top + _ROW_GAP / 2 + extent.above + 0.06, box))
            x += room + _COLUMN_GAP
        top = bottom
    return MathBox(width, AXIS + height / 2, height / 2 - AXIS, tuple(parts))
