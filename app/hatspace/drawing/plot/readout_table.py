"""A small table of readouts."""

from collections.abc import Sequence
from itertools import accumulate

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, Label, Role
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import size_to_fit

TextCell = tuple[str, Role]


def write_cells(
    sketch: Sketch, rect: Rect, shares: Sequence[float], rows: Sequence[Sequence[TextCell]]
) -> None:
    """Writes a table whose columns take fixed shares of the width. All but the first are centred."""
    widths = [rect.width * share / sum(shares) for share in shares]
    lefts = list(accumulate(widths[:-1], initial=rect.left))
    size = min(
        size_to_fit(text, width - 10, LABEL_SIZE, sketch.measure)
        for row in rows
        for (text, _), width in zip(row, widths, strict=True)
    )
    for line, row in enumerate(rows):
        y = rect.top + (line + 0.4) * rect.height / len(rows)
        for column, ((text, role), left, width) in enumerate(zip(row, lefts, widths, strict=True)):
            align = 0.5 if column else 0.0
            if text:
                sketch.write(Label((left + align * width, y), text, role, size, align))
