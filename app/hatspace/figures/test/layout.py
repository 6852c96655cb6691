"""How the two tables and the density share a panel, in the largest type that shows them whole."""

from typing import NamedTuple

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE

SIZES = LABEL_SIZE, NOTE_SIZE, TICK_SIZE
_PITCH, _LOOSEST_PITCH = 1.3, 1.6
"""In ems."""
_ANOVA_LINES = 4
_GAP = 0.5
"""Between the parts, in lines."""
_GOOD_PLOT, _LEAST_PLOT = 300, 150
_BESIDE_FROM, _ANOVA_SHARE = 1000, 0.52
"""The width from which the ANOVA table can stand beside the plot, and its share."""
_TWO_COLUMNS_FROM, _TABLES_SHARE = 1600, 0.6
"""The same for both tables."""


class Layout(NamedTuple):
    """Where the parts go. One that is switched off has no height."""

    coefficients: Rect
    anova: Rect
    plot: Rect
    pitch: float
    lines: int
    """Of the table of coefficients, under its titles."""


def lay_out(area: Rect, size: float, terms: int, anova: bool, plot: float) -> Layout:
    """The layout for so many terms. `plot` is 1 for the density, 0.5 for only a sentence, or else 0."""
    table, below = (terms + 1 + _GAP) * bool(terms), (_ANOVA_LINES + _GAP) * anova
    pitch = (area.height - plot * _GOOD_PLOT) / max(table + below, 1)
    if pitch < _PITCH * size and plot and terms and area.width >= _TWO_COLUMNS_FROM:
        edge = area.left + _TABLES_SHARE * area.width
        tables = lay_out(area._replace(right=edge), size, terms, anova, 0)
        return tables._replace(plot=area._replace(left=edge + size))
    beside = bool(pitch < _PITCH * size and anova and plot and area.width >= _BESIDE_FROM)
    if beside:
        pitch = min(area.height / (table + below), (area.height - plot * _GOOD_PLOT) / max(table, 1))
    pitch = min(max(pitch, _PITCH * size), _LOOSEST_PITCH * size)
    # The plot shrinks to its least before a term is left off, but no further for a table that is cut anyway.
    for least in (_LEAST_PLOT, max(_LEAST_PLOT, 0.28 * area.height)):
        rest = max(below * pitch, plot * least) if beside else below * pitch + plot * least
        lines = min(terms, max(2, int((area.height - rest) / pitch - 1 - _GAP + 1e-6)))
        if lines == terms:
            break
    first = area._replace(bottom=area.top + (lines + 1 + _GAP) * pitch * bool(terms))
    second = area._replace(top=first.bottom, bottom=first.bottom + below * pitch)
    if beside:
        edge = area.left + _ANOVA_SHARE * area.width
        return Layout(
            first, second._replace(right=edge), Rect(edge + size, first.bottom, *area[2:]), pitch, lines
        )
    return Layout(first, second, area._replace(top=second.bottom), pitch, lines)
