"""Fits a page of lines into a panel, and turns it into marks.

The type size, the breaks and the heights depend on the room that each number may need and on all the lines,
shown or not. So neither a drag nor the next line moves what is already there.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from hatspace.figures.algebra.boxes import Dots, Ink, Patch, Slot, Stroke, Text
from hatspace.figures.algebra.notation import Page
from hatspace.figures.algebra.typeset import Break, Piece, typeset
from hatspace.figures.kit.geometry import Rect
from hatspace.figures.kit.marks import (
    LABEL_SIZE,
    NOTE_SIZE,
    TICK_SIZE,
    Curves,
    Group,
    Label,
    Mark,
    Points,
    Polygons,
    Segments,
)
from hatspace.figures.kit.picture import View
from hatspace.figures.kit.sketch import MARGIN, ROW, readout_y
from hatspace.figures.kit.text import BOLD, END, Measure, size_to_fit, wrap

_SMALLEST, _LARGEST = TICK_SIZE, 48
_SQUEEZED = 20
"""A page that is to be seen whole shrinks this far before it scrolls."""
_HALF_CAPITAL = 0.364
_LEADING = 1.25
# In ems: between statements, between the rows of a line, between lines, and before a continued row.
_STATEMENT_GAP, _ROW_GAP, _LINE_GAP, _INDENT = 1.3, 0.24, 0.36, 1.2
_LOOSEST = 0.7
_ROOM_FOR_PLACE = 130
_NOTE_COLUMN = 0.27
# In steps of type size: what the notes are worth, and what a further row costs (twice within a statement).
_WORTH_OF_NOTES, _COST_OF_BREAK = 14, 1.6

Notes = Literal["above", "beside", "none"]


class _Line(NamedTuple):
    note: str
    latex: str
    numbers: tuple[str, ...]


class _Row(NamedTuple):
    pieces: range
    baseline: float
    """From the top of the formula, in ems."""


class _Block(NamedTuple):
    """A line with its note. Heights are in layout units."""

    note: tuple[str, ...]
    rows: tuple[_Row, ...]
    note_top: float
    formula_top: float
    height: float


@dataclass(frozen=True, eq=False)
class _Plan:
    area: Rect
    size: int
    left: float
    """Of the formulas."""
    blocks: tuple[_Block, ...]
    breaks: int
    too_wide: bool

    @property
    def spare(self) -> float:
        gaps = _LINE_GAP * self.size * (len(self.blocks) - 1)
        return self.area.height - gaps - sum(block.height for block in self.blocks)


def _note_size(size: int) -> int:
    return max(TICK_SIZE, min(NOTE_SIZE + 2, round(0.76 * size)))


def _starts(pieces: tuple[Piece, ...], span: range) -> list[float]:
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
    if level > Break.TERM or _starts(pieces, span)[-1] <= width:
        return [span]
    cuts = [span.start, *(index for index in span[1:] if pieces[index].start == level), span.stop]
    if (
        level == Break.RELATION
        and len(cuts) > 2
        and _starts(pieces, range(cuts[0], cuts[1] + 1))[-1] <= width
    ):
        del cuts[1]  # A left-hand side does not stand alone if the next term fits beside it.
    rows: list[range] = []
    whole = False
    for start, stop in pairwise(cuts):
        if whole and _starts(pieces, range(rows[-1].start, stop))[-1] <= width:
            rows[-1] = range(rows[-1].start, stop)
        else:
            parts = _spans(pieces, range(start, stop), width, level + 1)
            rows += parts
            whole = len(parts) == 1
    return rows


def _attempt(lines: tuple[_Line, ...], area: Rect, size: int, notes: Notes, measure: Measure) -> _Plan:
    note_size = _note_size(size)
    note_width = area.width * (_NOTE_COLUMN if notes == "beside" else 1)
    left = area.left + {"above": 0.6 * size, "beside": note_width + size, "none": 0}[notes]
    width = (area.right - left) / size
    blocks, breaks, too_wide = [], 0, False
    for line in lines:
        pieces, rows, depth = typeset(line.latex, line.numbers, measure), [], -_ROW_GAP
        for span in _spans(pieces, range(len(pieces)), width):
            depth += _ROW_GAP + max(pieces[index].box.above for index in span)
            rows.append(_Row(span, depth))
            depth += max(pieces[index].box.below for index in span)
            breaks += bool(span.start) + (pieces[span.start].start != Break.STATEMENT)
            too_wide |= _starts(pieces, span)[-1] > width
        note = wrap(line.note, note_width, note_size, measure) if line.note and notes != "none" else ()
        note_height = len(note) * _LEADING * note_size
        note_top, top = 0.0, note_height + 0.22 * size * bool(note)
        if notes == "beside":
            lead = (rows[0].baseline - _HALF_CAPITAL) * size - note_height / 2
            note_top, top = max(lead, 0), max(-lead, 0)
        height = max(top + depth * size, note_top + note_height)
        blocks.append(_Block(note, tuple(rows), note_top, top, height))
    return _Plan(area, size, left, tuple(blocks), breaks, too_wide)


@lru_cache(maxsize=32)
def _plan(lines: tuple[_Line, ...], area: Rect, whole: bool, measure: Measure) -> _Plan:
    """The most legible way to show every line; failing that, the smallest legible type, which scrolls."""
    best: tuple[float, _Plan] | None = None
    styles: tuple[Notes, ...] = ("above", "beside", "none") if area.width > 1400 else ("above", "none")
    for size in range(_LARGEST, _SMALLEST - 1, -2):
        for notes in styles:
            # Notes never push the formulas below the size of a label.
            merit: float = size + (size >= LABEL_SIZE) * _WORTH_OF_NOTES * (1 + (notes != "none"))
            if best and best[0] >= merit:
                continue
            plan = _attempt(lines, area, size, notes, measure)
            merit -= _COST_OF_BREAK * plan.breaks
            if plan.spare >= 0 and not plan.too_wide and (not best or merit > best[0]):
                best = merit, plan
    if best:
        return best[1]
    for size in range(_SMALLEST, 7, -2):
        plan = _attempt(lines, area, size, "none", measure)
        tallest = max(block.height for block in plan.blocks)
        fits = plan.spare >= 0 if whole and size > _SQUEEZED else tallest <= area.height
        if fits and not plan.too_wide:
            break
    return plan


def _tops(plan: _Plan, shown: int) -> dict[int, float]:
    """Of the lines in view. The earliest make way if the newest would leave the panel."""
    gap = _LINE_GAP * plan.size + min(max(plan.spare, 0) / len(plan.blocks), _LOOSEST * plan.size)
    tops = np.cumsum([0, *(block.height + gap for block in plan.blocks[:shown])]).tolist()
    first = next((k for k in range(shown) if tops[-1] - gap - tops[k] <= plan.area.height + 1e-6), shown - 1)
    return {k: plan.area.top + tops[k] - tops[first] for k in range(first, shown)}


def _mark(x: float, y: float, ink: Ink, size: int) -> Mark:
    if isinstance(ink, Text | Slot):
        at, points = (x, y - _HALF_CAPITAL * ink.size * size), round(ink.size * size)
        text, align = (ink.text, 0) if isinstance(ink, Text) else ("", 1)
        return Label(at, text, ink.role, points, align)
    if isinstance(ink, Patch):
        return Polygons((ink.corners * size + (x, y))[None], ink.role, ink.opacity)
    xy = ink.points * size + (x, y)
    if isinstance(ink, Dots):
        return Points(xy, ink.role, 0.14 * size, rim=False)
    assert isinstance(ink, Stroke)
    return (Segments if len(xy) == 2 else Curves)(xy[None], ink.role, ink.width * size)


def _inks(
    plan: _Plan, block: _Block, top: float, pieces: tuple[Piece, ...]
) -> Iterator[tuple[float, float, Ink]]:
    for row in block.rows:
        for index, start in zip(row.pieces, _starts(pieces, row.pieces), strict=False):
            for x, y, ink in pieces[index].box.inks(start, row.baseline):
                yield plan.left + x * plan.size, top + block.formula_top + y * plan.size, ink


@lru_cache(maxsize=8)
def _skeleton(
    title: str, remark: str, lines: tuple[_Line, ...], shown: int, plan: _Plan, measure: Measure
) -> tuple[Group, list[tuple[int, int, Label]]]:
    """All that stands still, and a blank label for each live number with its line and its index there."""
    area, note_size = plan.area, _note_size(plan.size)
    tops = _tops(plan, shown) if lines else {}
    marks: list[Mark] = []
    slots, bottom = [], area.top
    for index, top in tops.items():
        block, line = plan.blocks[index], lines[index]
        for row, text in enumerate(block.note):
            y = top + block.note_top + (row + 0.5) * _LEADING * note_size
            marks.append(Label((area.left, y), text, "muted", note_size))
        for x, y, ink in _inks(plan, block, top, typeset(line.latex, line.numbers, measure)):
            mark = _mark(x, y, ink, plan.size)
            if isinstance(ink, Slot) and isinstance(mark, Label):
                slots.append((index, ink.index_in_line, mark))
            else:
                marks.append(mark)
    if lines:
        bottom = area.bottom + 12
    for row, text in enumerate(_remark_rows(remark, area.width, measure)):
        marks.append(Label((area.left, bottom + (row + 0.5) * _LEADING * NOTE_SIZE), text, size=NOTE_SIZE))
    if len(tops) < len(lines):
        first = min(tops) + 1
        place = f"{f'{first}–' if first > 1 else ''}{shown} of {len(lines)}"
        marks.append(Label((area.right, readout_y(0)), place, "muted", TICK_SIZE, 1))
    title = f"{BOLD}{title}{END}"
    marks.append(
        Label(
            (area.left, readout_y(0)),
            title,
            size=size_to_fit(title, area.width - _ROOM_FOR_PLACE, LABEL_SIZE, measure),
        )
    )
    return Group(tuple(marks), still=True), slots


def _remark_rows(remark: str, width: float, measure: Measure) -> tuple[str, ...]:
    return wrap(remark, width, NOTE_SIZE, measure) if remark else ()


def _overflows(plan: _Plan, lines: tuple[_Line, ...], measure: Measure) -> bool:
    return any(
        plan.left + plan.size * _starts(typeset(line.latex, line.numbers, measure), row.pieces)[-1]
        > plan.area.right + MARGIN / 2
        for line, block in zip(lines, plan.blocks, strict=True)
        for row in block.rows
    )


def marks_of(title: str, page: Page, shown: int, whole: bool, view: View) -> tuple[Mark, ...]:
    """The first `shown` lines; `whole` if they are not being revealed. Numbers at rest are set tight."""
    measure, steady = view.measure, view.steady
    side = MARGIN + 0.012 * view.width
    width, remark = view.width - 2 * side, page.remark

    def area_above(foot_rows: int) -> Rect:
        foot = foot_rows * _LEADING * NOTE_SIZE + 12 * bool(foot_rows)
        return Rect(side, MARGIN + ROW + 8, view.width - side, view.height - 16 - foot)

    area = area_above(len(_remark_rows(remark, width, measure)))
    texts = [tuple([each.text(steady) for each in line.formula.numbers]) for line in page.lines]
    lines = tuple(
        _Line(note, latex, tuple([each.room() for each in numbers])) for note, (latex, numbers) in page.lines
    )
    plan = _plan(lines, area, whole, measure)
    if lines and not any(block.note for block in plan.blocks):
        # Without room for all the notes, that of the newest line may still fit at the foot.
        feet = [f"{line.note}{'.' * bool(line.note)} {remark}".strip() for line in lines]
        less = area_above(max(len(_remark_rows(foot, width, measure)) for foot in feet))
        if (tighter := _plan(lines, less, whole, measure)).size >= LABEL_SIZE:
            area, plan, remark = less, tighter, remark if whole else feet[shown - 1]
    if not steady:
        lines = tuple(line._replace(numbers=numbers) for line, numbers in zip(lines, texts, strict=True))
        if _overflows(plan, lines, measure):
            plan = _plan(lines, area, whole, measure)
    still, slots = _skeleton(title, remark, lines, shown, plan, measure)
    return still, *(Label(at.at, texts[line][index], at.role, at.size, 1) for line, index, at in slots)
