"""A vector as a column of numbers between brackets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, Curves, Label, Points, Polygons, Role
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import held_back, size_to_fit
from hatspace.drawing.text.numbers import FIGURE_SPACE, MINUS, number
from hatspace.figures.shared.stack.heights import ROLES, Heights, mix_places, stick_marks
from hatspace.figures.shared.stack.timeline import LAY
from hatspace.maths.arrays import Floats

PITCH = 40.0
"""The height of a line of a column."""
WIDTH = 150.0
_SERIF, _PADDING = 10, 12


def entries_text(values: Floats, fixed_width: bool, size: float = 0.0) -> list[str]:
    """Numbers for a column. What is only a rounding error beside them, or beside `size`, is 0."""
    least = 1e-11 * max(size, float(np.abs(values).max()))
    return [number(each if abs(each) > least else 0.0, fixed_width) for each in values.tolist()]


def write_column(
    sketch: Sketch,
    box: Rect,
    entries: Sequence[str],
    role: Role,
    opacity: float,
    fixed_width: bool = False,
    shown: float = 1.0,
) -> None:
    """Writes entries between brackets that fill `box`, with their digits flush. An empty one is a ⋮."""
    if opacity <= 0:
        return
    measure, room, pitch = sketch.measure, box.width - 2 * _PADDING, box.height / len(entries)
    digits = [text.removeprefix(MINUS).rstrip("" if fixed_width else FIGURE_SPACE) for text in entries]
    widest = max(digits, key=lambda text: measure(text, NOTE_SIZE).width)
    sign = MINUS if fixed_width or any(text.startswith(MINUS) for text in entries) else ""
    size = size_to_fit(sign + widest, room, min(NOTE_SIZE, NOTE_SIZE * pitch / PITCH), measure)
    minus = measure(sign, size).width if sign else 0.0
    x = box.centre[0] - (measure(widest, size).width - minus) / 2
    for index, text in enumerate(entries):
        y = box.top + (index + 0.5) * pitch
        if text:
            # Until it starts to show, each entry has the same blank, which tells nothing of its sign.
            text = text if shown else sign + widest
            at = x - minus * text.startswith(MINUS), y
            sketch.write(Label(at, held_back(text, shown), role, size, opacity=opacity))
        else:
            dots = np.array([(box.centre[0], y + down * pitch / 4) for down in (-1, 0, 1)])
            sketch.over(Points(dots, role, 5, opacity=opacity, rim=False))
    left, top, right, bottom = box
    brackets = [
        [(edge + serif, top), (edge, top), (edge, bottom), (edge + serif, bottom)]
        for edge, serif in ((left, _SERIF), (right, -_SERIF))
    ]
    sketch.over(Curves(np.array(brackets), role, 3, opacity))
    sketch.keep_clear(box)


@dataclass(frozen=True)
class LongColumn:
    """The column that any number of heights stack into, under its name, with a ⋮ if it is long."""

    heights: Heights
    index: int
    """Which of y, 1 and x it is."""
    left: float
    top: float
    bottom: float = math.inf
    """Its lines close up to end above this."""

    @property
    def lines(self) -> Floats:
        """The line of the column that each drawn row goes to."""
        listed, drawn = self.heights.listed, self.heights.drawn
        if len(listed) == len(drawn):
            return np.arange(float(len(drawn)))
        gap = int(np.argmax(np.diff(listed))) + 1
        return np.r_[:gap, [gap] * (len(drawn) - len(listed)), gap + 1 : len(listed) + 1].astype(float)

    @property
    def box(self) -> Rect:
        left, top = self.left + WIDTH / 4, self.top + 1.4 * PITCH
        return Rect(
            left, top, left + WIDTH, min(top + (self.lines[-1] + 1) * PITCH, max(self.bottom, top + PITCH))
        )

    def draw(self, sketch: Sketch, sticks: Floats, built: float) -> None:
        """Draws the sticks as they shrink into their lines in turn, and the numbers that they become."""
        box, lines, role = self.box, self.lines, ROLES[self.index]
        pitch = box.height / (lines[-1] + 1)
        opacity = phase(built, LAY[0] + 0.12, LAY[1] + 0.02) * (1 - phase(built, 0.93, 1))
        if opacity:
            paper = box.inset(-6)
            sketch.over(Polygons(paper.corners[None], "paper", 0.85 * opacity))
            entries = entries_text(self.heights.of(self.index, self.heights.listed), False)
            if len(entries) <= lines[-1]:
                entries.insert(int(np.argmax(np.diff(self.heights.listed))) + 1, "")
            write_column(sketch, box, entries, role, opacity)
            at = box.centre[0], self.top + 0.65 * PITCH
            sketch.write(
                Label(
                    at,
                    self.heights.name(self.index, sketch.context.notation),
                    role,
                    LABEL_SIZE,
                    0.5,
                    opacity=opacity,
                ),
                1.5 * WIDTH,
            )
        if fading := 1 - phase(built, LAY[1] - 0.05, LAY[1] + 0.02):
            delays = np.linspace(0, 0.05, len(lines)).tolist()
            amounts = np.array([phase(built, LAY[0] + delay, LAY[1] - 0.05 + delay) for delay in delays])
            places = np.stack([np.full(len(lines), box.centre[0]), box.top + (lines + 0.5) * pitch], axis=1)
            sticks = mix_places(sticks, places[:, None], amounts[:, None, None])
            sketch.over(*stick_marks(sticks, role, fading))
            sketch.avoid_points(sticks[:, 1], DATUM)
