"""Labels as operations of the painter."""

from functools import lru_cache

from hatspace.drawing.marks import Label, Role
from hatspace.drawing.text.layout import (
    BACKING_OPACITY,
    BACKING_RADIUS,
    BLANK_OPACITY,
    BLANK_RADIUS,
    BlankRun,
    FormulaRun,
    TextLayout,
)
from hatspace.drawing.theme import Theme
from hatspace.web.lettering import face_name
from hatspace.web.packet import Operation, css


@lru_cache(maxsize=1024)
def label_parts(
    look: tuple[str, Role, float, float, bool, float], layout: TextLayout, theme: Theme
) -> tuple[Operation, ...]:
    """What is painted about the anchor of a label. `look` is its fields but for its place and its turn."""
    label = Label((0, 0), *look[:5], opacity=look[5])
    parts: list[Operation] = []
    if label.backed:
        box, paper = layout.bounds(label), css(theme, "paper", BACKING_OPACITY * label.opacity)
        parts.append(("patch", paper, short(box.left, box.top, box.width, box.height), BACKING_RADIUS))
    start = -label.align * layout.measure(label.text, label.size).width
    for run in layout.runs(label.text, label.size):
        if isinstance(run, BlankRun):
            box, colour = run.rect, css(theme, label.role, BLANK_OPACITY * run.opacity * label.opacity)
            place = short(start + box.left, box.top, box.width, box.height)
            parts.append(("patch", colour, place, BLANK_RADIUS * label.size))
            continue
        colour, at = css(theme, label.role, label.opacity * run.opacity, True), short(start + run.x, run.y)
        if isinstance(run, FormulaRun):
            parts.append(("formula", colour, *at, run.latex, run.scale))
        else:
            parts.append(("text", colour, *at, run.text, face_name(run.font), run.font.size))
    return tuple(parts)


def short(*numbers: float) -> list[float]:
    """To a sixteenth of a unit, which is quicker to round and to write than decimals."""
    return [round(16 * each) / 16 for each in numbers]
