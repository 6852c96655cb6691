"""The ways to set a figure's notes: as a block at its foot or head, across it or in a corner."""

from collections.abc import Iterator, Sequence

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Label, Role
from hatspace.drawing.text.markup import Measure, wrap_evenly

_PITCH = 1.28
_SIZES = (LABEL_SIZE, 0.27), (NOTE_SIZE, 0.5), (TICK_SIZE, 0.6), (24, 0.7), (20, 0.9), (16, 1.0), (12, 1.0)
"""Sizes of type, each with the greatest share of the height that the notes may take in it."""
_PLACES = [
    *((1.0, align, at_head) for at_head in (False, True) for align in (0.5, 1.0, 0.0)),
    *((0.66, align, at_head) for at_head in (False, True) for align in (1.0, 0.0)),
]
"""(Share of the width, alignment, at the head), the earlier preferred."""


def note_layouts(notes: Sequence[tuple[str, Role]], area: Rect, measure: Measure) -> Iterator[list[Label]]:
    """The notes as wrapped lines in each possible place, in smaller type if they would be too tall."""
    for share, align, at_head in _PLACES:
        width = share * area.width
        for size, most in _SIZES:
            pitch = size * _PITCH
            lines = [(line, role) for text, role in notes for line in wrap_evenly(text, width, size, measure)]
            if pitch * len(lines) <= most * area.height:
                break
        if share < 1 and size < NOTE_SIZE:
            return  # A corner is not worth smaller type.
        x, top = area.left + align * area.width, area.top if at_head else area.bottom - pitch * len(lines)
        yield [
            Label((x, top + (index + 0.5) * pitch), line, role, size, align, backed=True)
            for index, (line, role) in enumerate(lines)
        ]
