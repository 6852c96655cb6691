"""Turns a page of lines into marks: a group that stands still, and a label for each live number."""

from collections.abc import Iterator
from functools import lru_cache

from hatspace.drawing.formula.boxes import Dots, Ink, Patch, Slot, Stroke, Text
from hatspace.drawing.formula.notation import AlgebraPage
from hatspace.drawing.formula.typeset import Piece, typeset
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import (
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
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.heading import ROW, heading_y
from hatspace.drawing.regions import Region
from hatspace.drawing.sketch import MARGIN
from hatspace.drawing.text.markup import BOLD, END, HALF_CAPITAL, Measure, size_to_fit, wrap
from hatspace.figures.algebra.page_layout import (
    LEADING,
    LineBlock,
    LineText,
    PageLayout,
    best_layout,
    line_tops,
    note_size_for,
    piece_starts,
)

_ROOM_FOR_PLACE = 130


def _mark(x: float, y: float, ink: Ink, size: int) -> Mark:
    if isinstance(ink, Text | Slot):
        at, points = (x, y - HALF_CAPITAL * ink.size * size), round(ink.size * size)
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
    layout: PageLayout, block: LineBlock, top: float, pieces: tuple[Piece, ...]
) -> Iterator[tuple[float, float, Ink]]:
    for row in block.rows:
        for index, start in zip(row.pieces, piece_starts(pieces, row.pieces), strict=False):
            for x, y, ink in pieces[index].box.inks(start, row.baseline):
                yield layout.left + x * layout.size, top + block.formula_top + y * layout.size, ink


def _regions(
    name: str, layout: PageLayout, block: LineBlock, top: float, pieces: tuple[Piece, ...]
) -> Iterator[Region]:
    """A region for each piece of a line, which may break elsewhere in a panel of another shape."""
    size = layout.size
    for row in block.rows:
        y = top + block.formula_top + row.baseline * size
        for index, start in zip(row.pieces, piece_starts(pieces, row.pieces), strict=False):
            box, x = pieces[index].box, layout.left + start * size
            if box.width > 0:
                rect = Rect(x, y - box.above * size, x + box.width * size, y + box.below * size)
                yield Region.about(f"{name} piece {index + 1}", rect, (x, y), size)


@lru_cache(maxsize=8)
def _static_marks(
    topic: str,
    title: str,
    remark: str,
    lines: tuple[LineText, ...],
    shown: int,
    layout: PageLayout,
    measure: Measure,
) -> tuple[Group, list[tuple[int, int, Label]], tuple[Region, ...]]:
    """The still marks, a blank label for each live number with its line and index, and the regions."""
    area, note_size = layout.area, note_size_for(layout.size)
    tops = line_tops(layout, shown) if lines else {}
    marks: list[Mark] = []
    regions: list[Region] = []
    slots, bottom = [], area.top
    for index, top in tops.items():
        block, line = layout.blocks[index], lines[index]
        for row, text in enumerate(block.note):
            y = top + block.note_top + (row + 0.5) * LEADING * note_size
            marks.append(Label((area.left, y), text, "muted", note_size))
        pieces = typeset(line.latex, line.numbers, measure)
        regions += _regions(f"{topic} line {index + 1}", layout, block, top, pieces)
        for x, y, ink in _inks(layout, block, top, pieces):
            mark = _mark(x, y, ink, layout.size)
            if isinstance(ink, Slot) and isinstance(mark, Label):
                slots.append((index, ink.index_in_line, mark))
            else:
                marks.append(mark)
    if lines:
        bottom = area.bottom + 12
    for row, text in enumerate(_remark_rows(remark, area.width, measure)):
        marks.append(Label((area.left, bottom + (row + 0.5) * LEADING * NOTE_SIZE), text, size=NOTE_SIZE))
    if len(tops) < len(lines):
        first = min(tops) + 1
        place = f"{f'{first}–' if first > 1 else ''}{shown} of {len(lines)}"
        marks.append(Label((area.right, heading_y(0)), place, "muted", TICK_SIZE, 1))
    title = f"{BOLD}{title}{END}"
    marks.append(
        Label(
            (area.left, heading_y(0)),
            title,
            size=size_to_fit(title, area.width - _ROOM_FOR_PLACE, LABEL_SIZE, measure),
        )
    )
    return Group(tuple(marks), still=True), slots, tuple(regions)


def _remark_rows(remark: str, width: float, measure: Measure) -> tuple[str, ...]:
    return wrap(remark, width, NOTE_SIZE, measure) if remark else ()


def _overflows(layout: PageLayout, lines: tuple[LineText, ...], measure: Measure) -> bool:
    return any(
        layout.left + layout.size * piece_starts(typeset(line.latex, line.numbers, measure), row.pieces)[-1]
        > layout.area.right + MARGIN / 2
        for line, block in zip(lines, layout.blocks, strict=True)
        for row in block.rows
    )


def marks_of(
    topic: str, title: str, page: AlgebraPage, shown: int, whole: bool, context: DrawContext
) -> tuple[tuple[Mark, ...], tuple[Region, ...]]:
    """The marks and regions of the first `shown` lines; `whole` if they are not being revealed one by one."""
    measure, fixed_width = context.measure, context.fixed_width
    side = MARGIN + 0.012 * context.width
    width, remark = context.width - 2 * side, page.remark

    def area_above(foot_rows: int) -> Rect:
        foot = foot_rows * LEADING * NOTE_SIZE + 12 * bool(foot_rows)
        return Rect(side, MARGIN + ROW + 8, context.width - side, context.height - 16 - foot)

    area = area_above(len(_remark_rows(remark, width, measure)))
    texts = [tuple([each.text(fixed_width) for each in line.formula.numbers]) for line in page.lines]
    lines = tuple(
        LineText(note, latex, tuple([each.room() for each in numbers]))
        for note, (latex, numbers) in page.lines
    )
    layout = best_layout(lines, area, whole, measure)
    if lines and not any(block.note for block in layout.blocks):
        # Without room for all the notes, that of the newest line may still fit at the foot.
        feet = [f"{line.note}{'.' * bool(line.note)} {remark}".strip() for line in lines]
        less = area_above(max(len(_remark_rows(foot, width, measure)) for foot in feet))
        if (tighter := best_layout(lines, less, whole, measure)).size >= LABEL_SIZE:
            area, layout, remark = less, tighter, remark if whole else feet[shown - 1]
    if not fixed_width:
        lines = tuple(line._replace(numbers=numbers) for line, numbers in zip(lines, texts, strict=True))
        if _overflows(layout, lines, measure):
            layout = best_layout(lines, area, whole, measure)
    still, slots, regions = _static_marks(topic, title, remark, lines, shown, layout, measure)
    live = (Label(at.at, texts[line][index], at.role, at.size, 1) for line, index, at in slots)
    return (still, *live), regions
