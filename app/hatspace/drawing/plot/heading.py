"""A title and its readouts, which take another row sooner than smaller type."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Label, Role
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.sketch import MARGIN, ROW, Sketch, below_heading, readout_y
from hatspace.drawing.text.markup import Measure, size_to_fit

_LOW_PANEL, _NARROW_PANEL = 700, 900
_GAP = "    "


class Phrase(NamedTuple):
    name: str
    value: str
    """With its = or ≈; empty while there is none, and the phrase then only keeps its place."""
    role: Role


Rows = list[list[Phrase]]


def is_low(view: DrawContext) -> bool:
    """Whether this is a quarter of a slide, where rows are dearer than type size."""
    return view.height < _LOW_PANEL


def is_small(view: DrawContext) -> bool:
    return is_low(view) or view.width < _NARROW_PANEL


def text_size(view: DrawContext) -> float:
    """Of the labels in a figure of several plots."""
    return TICK_SIZE if is_small(view) else LABEL_SIZE


def in_rows(phrases: Sequence[Phrase], width: float, size: float, measure: Measure, usual: str) -> Rows:
    """As few even rows as hold them with a `usual` value each, so that no value can move the plot."""
    for most in range(len(phrases), 0, -1):
        rows = [list(phrases[start : start + most]) for start in range(0, len(phrases), most)]
        fits = all(
            measure(_GAP.join(f"{each.name} = {usual}" for each in row), size).width <= width for row in rows
        )
        if most == 1 or (fits and len(rows[-1]) > most - 2):
            return rows
    return []


def size_for(rows: Rows, width: float, size: float, measure: Measure) -> float:
    """Smaller only for values that are longer than usual."""
    lines = (_GAP.join(f"{each.name} {each.value}" for each in row) for row in rows)
    return min((size_to_fit(line, width, size, measure) for line in lines), default=size)


def write_rows(sketch: Sketch, rows: Rows, left: float, y: float, size: float, pitch: float) -> None:
    gap = sketch.view.measure(_GAP, size).width
    for index, row in enumerate(rows):
        x = left
        for name, value, role in row:
            if value:
                x += sketch.write(Label((x, y + index * pitch), f"{name} {value}", role, size)) + gap


@dataclass(frozen=True)
class Heading:
    view: DrawContext
    title: str
    aside: str
    """Stands at the end of the first row that has room for it, if one has."""
    phrases: Sequence[Phrase] = ()
    aside_role: Role = "muted"

    @property
    def _rows(self) -> Rows:
        size = NOTE_SIZE - 2 if is_small(self.view) else LABEL_SIZE
        return in_rows(self.phrases, self.view.width - 2 * MARGIN, size, self.view.measure, "0.08888")

    @property
    def below(self) -> Rect:
        return below_heading(self.view, 1 + len(self._rows))

    def write(self, sketch: Sketch) -> None:
        measure, width, rows = self.view.measure, self.view.width - 2 * MARGIN, self._rows
        size = size_for(rows, width, LABEL_SIZE, measure)
        # Without other rows, the title makes way for the aside.
        first = size_to_fit(self.title + (_GAP + self.aside) * (not rows), width, LABEL_SIZE, measure)
        used = [sketch.write(Label((MARGIN, readout_y(0)), self.title, size=first))]
        write_rows(sketch, rows, MARGIN, readout_y(1), size, ROW)
        for row in rows:
            used.append(measure(_GAP.join(f"{name} {value}" for name, value, _ in row if value), size).width)
        size = min(first, NOTE_SIZE if self.aside_role == "muted" else LABEL_SIZE)
        needed = measure("  " + self.aside, size).width
        for index in [index for index, taken in enumerate(used) if taken + needed <= width][:1]:
            sketch.write(Label((MARGIN + width, readout_y(index)), self.aside, self.aside_role, size, 1))
