"""Each rule's training and test error, as a table or as bars."""

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Polygons
from hatspace.drawing.plot.heading import ROW
from hatspace.drawing.plot.readout_table import Cell, write_cells
from hatspace.drawing.sketch import Sketch
from hatspace.figures.classes.boundaries import Rule

_BARS = ("training", 0.35), ("test", 1.0)
_FULL_BAR = 0.3
"""The error that fills its row, unless one is larger: so bars can be compared from sample to sample."""


def write_errors(sketch: Sketch, rect: Rect, rules: list[Rule], tested: bool, upright: bool) -> None:
    """`upright` gives each rule a row; otherwise each has a column."""
    lines: list[list[Cell]] = [[("Error", "muted"), ("training", "muted"), ("test", "muted")]]
    for rule in rules:
        texts = rule.name, *map(_error_text, rule.errors)
        lines.append([(text, rule.role) for text in texts])
    lines = [line[: 2 + tested] for line in lines]
    if upright:
        write_cells(sketch, rect, (1.8, 1.1, 0.9)[: 2 + tested], lines)
    else:
        shares = [1.0, *(1.8 if len(rule.name) > 8 else 1.1 for rule in rules)]
        write_cells(sketch, rect, shares, list(zip(*lines, strict=True)))


def draw_error_bars(sketch: Sketch, rect: Rect, rules: list[Rule], tested: bool) -> None:
    """Each rule's name, over a bar for each of its errors."""
    pitch = min(1.6 * ROW, rect.height / (3.5 * len(rules)))
    full = max(_FULL_BAR, *(error or 0 for rule in rules for error in rule.errors))
    left, right, y = rect.left + 146, rect.right - 112, rect.top + pitch / 2
    for rule in rules:
        sketch.write(Label((rect.left, y), f"Error of {rule.name}", rule.role))
        for (name, ink), error in zip(_BARS[: 1 + tested], rule.errors, strict=False):
            y += pitch
            end = left + (right - left) * (error or 0) / full
            sketch.over(
                Polygons(
                    Rect(left - 2, y - 0.34 * pitch, end, y + 0.34 * pitch).corners[None], rule.role, ink
                )
            )
            sketch.write(Label((rect.left, y), name, "muted"))
            sketch.write(Label((end + 12, y), _error_text(error), rule.role))
        y += 1.5 * pitch


def _error_text(error: float | None) -> str:
    return "–" if error is None else f"{error:.3f}"
