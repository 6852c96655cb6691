"""The heading of a figure: the lines of text above its plot, and the area that they leave."""

from collections.abc import Sequence
from typing import NamedTuple

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Label, Role
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.sketch import MARGIN, Sketch
from hatspace.drawing.text.markup import Measure, size_to_fit, wrap_evenly

ROW = 48
"""The height of a line of the heading."""
_LOW_PANEL, _NARROW_PANEL = 700, 900
_GAP = "    "


class Phrase(NamedTuple):
    """One named value in a heading, such as "variance = 0.02"."""

    name: str
    value: str
    """The value with its = or ≈; empty while there is none, when the phrase only keeps its place."""
    role: Role


PhraseRows = list[list[Phrase]]


class Heading:
    """Writes the heading into a sketch: `rows` fixed lines, then `sliding` lines that toggles open.

    `sliding` is a fraction while a line is opening.
    """

    def __init__(self, sketch: Sketch, rows: int = 1, sliding: float = 0.0) -> None:
        self._sketch, self._context = sketch, sketch.context
        self._rows, self._sliding = rows, sliding
        self._opened = 0.0
        self._written: set[int] = set()
        self._said: list[str] = []
        self.width = sketch.context.width - 2 * MARGIN

    @property
    def below(self) -> Rect:
        """The area that is left for the plot."""
        return below_heading(self._context, self._rows, self._sliding)

    @property
    def description(self) -> str:
        """The lines on show so far, as markup for sentences that follow another."""
        lines = (" ".join(text.replace("   ", ", ").split()).removesuffix(".") for text in self._said)
        return "".join(f" {line}." for line in lines if line)

    def describe(self, text: str) -> None:
        """Adds a line to the description, such as numbers that are written elsewhere."""
        self._said.append(text)

    def write(
        self,
        row: int,
        text: str,
        role: Role = "ink",
        opacity: float = 1.0,
        *,
        indent: float = 0.0,
        room: float | None = None,
    ) -> None:
        """Writes a fixed line, in smaller type if it is wider than `room` or the rest of the line."""
        self._written.add(row)
        if opacity:
            self.describe(text)
        label = Label((MARGIN + indent, heading_y(row)), text, role, opacity=opacity)
        self._sketch.write(label, self.width - indent if room is None else room)

    def write_if_free(self, row: int, text: str, role: Role = "muted", opacity: float = 1.0) -> None:
        """Writes a fixed line, unless it has been written already."""
        if row not in self._written:
            self.write(row, text, role, opacity)

    def write_sentence(self, text: str, bottom: float) -> None:
        """Writes a sentence in the whole heading, down to a height, in type as large as fits."""
        for size in range(LABEL_SIZE, 12, -2):
            lines = wrap_evenly(text, self.width, size, self._context.measure)
            if 1.2 * size * len(lines) <= bottom - MARGIN / 2:
                break
        for index, line in enumerate(lines):
            y = bottom / 2 + (index - (len(lines) - 1) / 2) * 1.2 * size
            self._sketch.write(Label((MARGIN, y), line, size=size), self.width)

    def append(self, amount: float, *parts: tuple[str, Role]) -> None:
        """Writes the next sliding line, which is open by `amount`, from 0 to 1."""
        pitch = _sliding_pitch(self._context, self._sliding)
        y = MARGIN + self._rows * ROW + (self._opened + amount - 0.6) * pitch
        self._opened += amount
        size = min(LABEL_SIZE, int(pitch / 1.3))
        natural = sum(self._context.measure(text, size).width + size for text, _ in parts) - size
        size = min(size, int(size * self.width / natural))
        opacity = max(0, 3 * amount - 2)
        self._said += [text for text, _ in parts if opacity]
        _write_across(self._sketch, parts, (MARGIN, y), size, size, opacity)

    def write_title(
        self, title: str, aside: str, phrases: Sequence[Phrase] = (), aside_role: Role = "muted"
    ) -> None:
        """Writes a title, and under it the phrases, for which it takes as many more rows as they need.

        The aside stands at the end of the first row that has room for it, if one has.
        """
        sketch, measure, width = self._sketch, self._context.measure, self.width
        usual_size = NOTE_SIZE - 2 if is_small(self._context) else LABEL_SIZE
        rows = in_rows(phrases, width, usual_size, measure, "0.08888")
        self._rows = 1 + len(rows)
        size = size_for(rows, width, LABEL_SIZE, measure)
        # Without other rows, the title makes way for the aside.
        first = size_to_fit(title + (_GAP + aside) * (not rows), width, LABEL_SIZE, measure)
        used = [sketch.write(Label((MARGIN, heading_y(0)), title, size=first))]
        write_rows(sketch, rows, MARGIN, heading_y(1), size, ROW)
        for row in rows:
            used.append(measure(_GAP.join(f"{name} {value}" for name, value, _ in row if value), size).width)
        size = min(first, NOTE_SIZE if aside_role == "muted" else LABEL_SIZE)
        needed = measure("  " + aside, size).width
        for index in [index for index, taken in enumerate(used) if taken + needed <= width][:1]:
            sketch.write(Label((MARGIN + width, heading_y(index)), aside, aside_role, size, 1))


def heading_y(row: int) -> float:
    """The height at which a fixed line of the heading is written."""
    return MARGIN + (row + 0.4) * ROW


def below_heading(context: DrawContext, rows: int, sliding: float = 0.0) -> Rect:
    """The panel, less its margins and a heading of so many fixed and sliding lines."""
    fixed = MARGIN + rows * ROW + (6 if rows else 0)
    top = fixed + sliding * _sliding_pitch(context, sliding) + 8 * min(1, sliding)
    return Rect(MARGIN / 2, top, context.width - MARGIN, context.height - 10)


def _sliding_pitch(context: DrawContext, sliding: float) -> float:
    """The height of a sliding line, which shrinks so that most of the panel is left to the plot."""
    return min(ROW, 0.27 * context.height / max(sliding, 1))


def is_low(context: DrawContext) -> bool:
    """Whether the panel is as low as a quarter of a slide, where rows are dearer than type size."""
    return context.height < _LOW_PANEL


def is_small(context: DrawContext) -> bool:
    """Whether the panel is low or narrow."""
    return is_low(context) or context.width < _NARROW_PANEL


def text_size(context: DrawContext) -> float:
    """The size of labels in a figure of several plots."""
    return TICK_SIZE if is_small(context) else LABEL_SIZE


def in_rows(phrases: Sequence[Phrase], width: float, size: float, measure: Measure, usual: str) -> PhraseRows:
    """The phrases in as few even rows as hold them with a `usual` value each, so that rows hold still."""
    for most in range(len(phrases), 0, -1):
        rows = [list(phrases[start : start + most]) for start in range(0, len(phrases), most)]
        fits = all(
            measure(_GAP.join(f"{each.name} = {usual}" for each in row), size).width <= width for row in rows
        )
        if most == 1 or (fits and len(rows[-1]) > most - 2):
            return rows
    return []


def size_for(rows: PhraseRows, width: float, size: float, measure: Measure) -> float:
    """The type size for these rows: smaller than `size` only for values that are longer than usual."""
    lines = (_GAP.join(f"{each.name} {each.value}" for each in row) for row in rows)
    return min((size_to_fit(line, width, size, measure) for line in lines), default=size)


def write_rows(sketch: Sketch, rows: PhraseRows, left: float, y: float, size: float, pitch: float) -> None:
    """Writes rows of phrases from (left, y) down, leaving out those that have no value."""
    gap = sketch.measure(_GAP, size).width
    for index, row in enumerate(rows):
        parts = [(f"{name} {value}", role) for name, value, role in row if value]
        _write_across(sketch, parts, (left, y + index * pitch), size, gap)


def _write_across(
    sketch: Sketch, parts: Sequence[tuple[str, Role]], at: Point, size: float, gap: float, opacity: float = 1
) -> None:
    x, y = at
    for text, role in parts:
        x += sketch.write(Label((x, y), text, role, size, opacity=opacity)) + gap
