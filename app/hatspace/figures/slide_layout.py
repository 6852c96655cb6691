"""How a title, one to four figures and a caption share a slide or a window."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label
from hatspace.drawing.sketch import MARGIN
from hatspace.drawing.text.markup import (
    BOLD,
    END,
    Measure,
    reads_from_right,
    size_to_fit,
    with_formulas,
    wrap,
)

_TITLE_SIZE, _CAPTION_SIZE, _NUMBER_SIZE = 54, 38, 30
_NUMBER_BAND = 48
"""The depth of the strip that holds the step's number."""
# Figures are designed for half a slide, and must still work at this size in layout units.
_SMALLEST_PANEL = 740, 600
_LEGIBLE_SCALE = 0.44
"""Labels are then 16 pixels high, and ticks 12."""


@dataclass(frozen=True)
class SlideLayout:
    """Where the panels and the words of a slide go."""

    panels: tuple[Rect, ...]
    """In whole pixels."""
    panel_scale: float
    """Pixels for each layout unit of a figure."""
    words: tuple[Label, ...]
    """The title and caption, in layout units of the whole page."""
    word_scale: float
    title_bottom: int
    caption_top: int
    number: Label | None = None
    """The step's number, below the panels and beside the caption."""
    number_box: Rect | None = None
    """The place that is kept for it, in pixels."""

    @property
    def marks(self) -> tuple[Label, ...]:
        """All that is written around the panels."""
        return (*self.words, self.number) if self.number else self.words


@lru_cache(maxsize=16)
def lay_out(
    width: int,
    height: int,
    count: int,
    measure: Measure,
    title: str = "",
    caption: str = "",
    text_size: float = 1.0,
    number: int = 0,
    other_captions: tuple[str, ...] = (),
) -> SlideLayout:
    """The layout for `count` figures. Type grows with the page, so that any size shows the same picture.

    `text_size` enlarges the type further. A `number` other than 0 is written in the lower right corner.
    Any of `other_captions` would fit in the place of `caption`.
    """
    scale = text_size * _natural_scale(width, height)
    across, down = width / scale, height / scale
    heading, top = _block(title, _TITLE_SIZE, True, across, 0.16 * down, measure)
    # As wide for 9 as for 10, so that one caption wraps alike on both. The caption stays centred.
    corner = measure(f"{number:02}", _NUMBER_SIZE)[0] + 8 if number else 0
    blocks = {
        text: _block(text, _CAPTION_SIZE, False, across - 2 * corner, 0.26 * down, measure)
        for text in {caption, *other_captions}
    }
    footing, foot = blocks[caption][0], max(depth for _, depth in blocks.values())
    top, foot = (top + 22 if heading else 0), (foot + 30 if foot else _NUMBER_BAND if number else 0)
    left, align = (across - MARGIN, 1) if reads_from_right(with_formulas(title)) else (MARGIN, 0)
    words = [Label((left, y + 22), text, size=size, align=align) for text, size, y in heading]
    words += [
        Label((across / 2, down - foot + y + 6), text, size=size, align=0.5) for text, size, y in footing
    ]
    body = Rect(0, round(top * scale), width, height - round(foot * scale))

    columns = max((each for each in (1, 2, 3, 4) if each <= count), key=lambda each: _fit(body, count, each))
    rows = math.ceil(count / columns)
    panels = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        left, right = (round(width * edge / in_row) for edge in (column, column + 1))
        upper, lower = (round(body.top + body.height * edge / rows) for edge in (row, row + 1))
        panels.append(Rect(left, upper, right, lower))
    panel_scale = max(0.02, min(scale, _fit(body, count, columns)))
    layout = SlideLayout(tuple(panels), panel_scale, tuple(words), scale, int(body.top), int(body.bottom))
    if not number:
        return layout
    box = Rect(across - MARGIN - corner, down - _NUMBER_BAND, across - MARGIN, down - 8)
    label = Label((box.right, box.centre[1]), str(number), "muted", _NUMBER_SIZE, align=1)
    return replace(layout, number=label, number_box=Rect(*(edge * scale for edge in box)))


def _natural_scale(width: float, height: float) -> float:
    return min(math.sqrt(width * height / (1920 * 1080)), width / 1000, height / 800)


def text_size_in_hand(width: int, height: int) -> float:
    """The `text_size` that keeps type legible on a small upright screen, where the figures are stacked."""
    if width >= height:
        return 1.0
    return max(1.0, min(_LEGIBLE_SCALE, width / _SMALLEST_PANEL[0]) / _natural_scale(width, height))


def stacked_height(layout: SlideLayout, width: int, height: int) -> int:
    """The least height of a narrow page on which this slide's figures are legible; 0 for a wide page."""
    if width >= 2 * _SMALLEST_PANEL[0] * _LEGIBLE_SCALE:
        return 0
    words = height - (layout.caption_top - layout.title_bottom)
    return math.ceil(words + len(layout.panels) * _SMALLEST_PANEL[1] * _LEGIBLE_SCALE)


def _fit(body: Rect, count: int, columns: int) -> float:
    """The largest scale at which panels in so many columns are big enough."""
    rows = math.ceil(count / columns)
    return min(body.width / columns / _SMALLEST_PANEL[0], body.height / rows / _SMALLEST_PANEL[1])


def _block(
    text: str, size: float, bold: bool, across: float, most: float, measure: Measure
) -> tuple[list[tuple[str, float, float]], float]:
    """Wrapped lines with their sizes and heights, in type small enough to fit; and their depth."""
    room = across - 4 * MARGIN
    paragraphs = [with_formulas(line) for line in text.strip().splitlines()]
    while True:
        lines, depth = [], 0.0
        for paragraph in paragraphs:
            for line in wrap(paragraph, room * (0.95 if bold else 1), size, measure):
                line = f"{BOLD}{line}{END}" if bold else line
                fitting = size_to_fit(line, room, size, measure)
                _, above, below = measure(line, fitting)
                lines.append((line, fitting, depth + above + 0.1 * size))
                depth += above + below + 0.2 * size
        if depth <= most or size <= 12:
            return [line for line in lines if line[2] < most], min(depth, most)
        size = int(size * 0.88)
