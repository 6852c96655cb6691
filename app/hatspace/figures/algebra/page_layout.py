"""Fits a page of lines into a panel.

The type size, the breaks and the heights depend on the room that each number may need and on all the lines,
shown or not. So neither a drag nor the next line moves what is already there.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from hatspace.drawing.formula.typeset import Break, Piece, typeset
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import (
    LABEL_SIZE,
    NOTE_SIZE,
    TICK_SIZE,
)
from hatspace.drawing.text.markup import HALF_CAPITAL, Measure, wrap

_SMALLEST, _LARGEST = TICK_SIZE, 48
_SQUEEZED = 20
"""The type size to which a page that is to be seen whole shrinks before it scrolls."""
LEADING = 1.25
# In ems: between statements, between the rows of a line, between lines, and before a continued row.
_STATEMENT_GAP, _ROW_GAP, _LINE_GAP, _INDENT = 1.3, 0.24, 0.36, 1.2
_LOOSEST = 0.7
_NOTE_COLUMN = 0.27
# In steps of type size: what the notes are worth, and what a further row costs (twice within a statement).
_WORTH_OF_NOTES, _COST_OF_BREAK = 14, 1.6
NotePlacement = Literal["above", "beside", "none"]


class LineText(NamedTuple):
    """A line as layout sees it: its note, its LaTeX and the text of each number."""

    note: str
    latex: str
    numbers: tuple[str, ...]


class _FormulaRow(NamedTuple):
    """One row of a formula that may be broken over several."""

    pieces: range
    baseline: float
    """The distance from the top of the formula, in ems."""


class LineBlock(NamedTuple):
    """A line with its note. Heights are in layout units."""

    note: tuple[str, ...]
    rows: tuple[_FormulaRow, ...]
    note_top: float
    formula_top: float
    height: float


@dataclass(frozen=True, eq=False)
class PageLayout:
    """A page of lines fitted into an area: the type size, and each line's rows and height."""

    area: Rect
    size: int
    left: float
    """The left edge of the formulas."""
    blocks: tuple[LineBlock, ...]
    breaks: int
    too_wide: bool

    @property
    def spare(self) -> float:
        gaps = _LINE_GAP * self.size * (len(self.blocks) - 1)
        return self.area.height - gaps - sum(block.height for block in self.blocks)


def note_size_for(size: int) -> int:
    return max(TICK_SIZE, min(NOTE_SIZE + 2, round(0.76 * size)))


def piece_starts(pieces: tuple[Piece, ...], span: range) -> list[float]:
    """Where each piece of a row starts, and where the last ends."""
    first = pieces[span.start]
    x = 0.0
    if first.start != Break.STATEMENT:
        # Under the first relation of its statement, if that is near.
        head = next(piece for piece in pieces[span.start :: -1] if piece.start == Break.STATEMENT)
        x = (head.box.width if head.box.width < 2.5 * _INDENT else _INDENT) + (first.start == Break.TERM)
    starts = []
    for index in span:
        x += _STATEMENT_GAP * (index > span.start and pieces[index].start == Break.STATEMENT)
        starts.append(x)
        x += pieces[index].box.width
    return [*starts, x]


def _spans(pieces: tuple[Piece, ...], span: range, width: float, level: int = 0) -> list[range]:
    """Rows no wider than `width`, broken at the most welcome places that will do."""
    if level > Break.TERM or piece_starts(pieces, span)[-1] <= width:
        return [span]
    cuts = [span.start, *(index for index in span[1:] if pieces[index].start == level), span.stop]
    if (
        level == Break.RELATION
        and len(cuts) > 2
        and piece_starts(pieces, range(cuts[0], cuts[1] + 1))[-1] <= width
    ):
        del cuts[1]  # A left-hand side does not stand alone if the next term fits beside it.
    rows: list[range] = []
    whole = False
    for start, stop in pairwise(cuts):
        if whole and piece_starts(pieces, range(rows[-1].start, stop))[-1] <= width:
            rows[-1] = range(rows[-1].start, stop)
        else:
            parts = _spans(pieces, range(start, stop), width, level + 1)
            rows += parts
            whole = len(parts) == 1
    return rows


def _attempt(
    lines: tuple[LineText, ...], area: Rect, size: int, notes: NotePlacement, measure: Measure
) -> PageLayout:
    note_size = note_size_for(size)
    note_width = area.width * (_NOTE_COLUMN if notes == "beside" else 1)
    left = area.left + {"above": 0.6 * size, "beside": note_width + size, "none": 0}[notes]
    width = (area.right - left) / size
    blocks, breaks, too_wide = [], 0, False
    for line in lines:
        pieces, rows, depth = typeset(line.latex, line.numbers, measure), [], -_ROW_GAP
        for span in _spans(pieces, range(len(pieces)), width):
            depth += _ROW_GAP + max(pieces[index].box.above for index in span)
            rows.append(_FormulaRow(span, depth))
            depth += max(pieces[index].box.below for index in span)
            breaks += bool(span.start) + (pieces[span.start].start != Break.STATEMENT)
            too_wide |= piece_starts(pieces, span)[-1] > width
        note = wrap(line.note, note_width, note_size, measure) if line.note and notes != "none" else ()
        note_height = len(note) * LEADING * note_size
        note_top, top = 0.0, note_height + 0.22 * size * bool(note)
        if notes == "beside":
            lead = (rows[0].baseline - HALF_CAPITAL) * size - note_height / 2
            note_top, top = max(lead, 0), max(-lead, 0)
        height = max(top + depth * size, note_top + note_height)
        blocks.append(LineBlock(note, tuple(rows), note_top, top, height))
    return PageLayout(area, size, left, tuple(blocks), breaks, too_wide)


@lru_cache(maxsize=32)
def best_layout(lines: tuple[LineText, ...], area: Rect, whole: bool, measure: Measure) -> PageLayout:
    """The most legible layout that shows every line; failing that, the smallest, which scrolls."""
    best: tuple[float, PageLayout] | None = None
    styles: tuple[NotePlacement, ...] = (
        ("above", "beside", "none") if area.width > 1400 else ("above", "none")
    )
    for size in range(_LARGEST, _SMALLEST - 1, -2):
        for notes in styles:
            # Notes never push the formulas below the size of a label.
            merit: float = size + (size >= LABEL_SIZE) * _WORTH_OF_NOTES * (1 + (notes != "none"))
            if best and best[0] >= merit:
                continue
            layout = _attempt(lines, area, size, notes, measure)
            merit -= _COST_OF_BREAK * layout.breaks
            if layout.spare >= 0 and not layout.too_wide and (not best or merit > best[0]):
                best = merit, layout
    if best:
        return best[1]
    for size in range(_SMALLEST, 7, -2):
        layout = _attempt(lines, area, size, "none", measure)
        tallest = max(block.height for block in layout.blocks)
        fits = layout.spare >= 0 if whole and size > _SQUEEZED else tallest <= area.height
        if fits and not layout.too_wide:
            break
    return layout


def line_tops(layout: PageLayout, shown: int) -> dict[int, float]:
    """The top of each line in view. The earliest make way if the newest would leave the panel."""
    gap = _LINE_GAP * layout.size + min(max(layout.spare, 0) / len(layout.blocks), _LOOSEST * layout.size)
    tops = np.cumsum([0, *(block.height + gap for block in layout.blocks[:shown])]).tolist()
    first = next(
        (k for k in range(shown) if tops[-1] - gap - tops[k] <= layout.area.height + 1e-6), shown - 1
    )
    return {k: layout.area.top + tops[k] - tops[first] for k in range(first, shown)}
