"""Sets paragraphs in a column, in the largest type at which all of them fit."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Role
from hatspace.drawing.text import bidi
from hatspace.drawing.text.markup import BOLD, ITALIC, TEX, Measure, reads_from_right
from hatspace.drawing.text.paragraphs import Kind, Paragraph, SetParagraph, TextSpan, markup_of
from hatspace.figures.text.line_breaks import Word, balanced, broken, line_markup, words_of


class _Style(NamedTuple):
    """The look of a kind of paragraph. `size` and the gaps are in ems of the body's type."""

    size: float
    above: float
    below: float
    role: Role = "ink"
    emphasis: str = ""
    centred: bool = False
    leading: float = 1.3


_STYLES: dict[Kind, _Style] = {
    "title": _Style(2.24, 0, 0.5, emphasis=BOLD, centred=True, leading=1.16),
    "subtitle": _Style(1.2, 0.5, 1.7, "data", centred=True),
    "byline": _Style(0.85, 0.15, 0.15, "muted", centred=True),
    "heading": _Style(1.35, 0.9, 0.7, emphasis=BOLD, leading=1.2),
    "subheading": _Style(1.08, 0.8, 0.35, emphasis=BOLD, leading=1.2),
    "body": _Style(1, 0.55, 0),
    "quote": _Style(1, 0.55, 0, "slate", ITALIC),
    "code": _Style(0.85, 0.55, 0, leading=1.35),
    "formula": _Style(1.08, 0.5, 0.5, centred=True),
}
_NESTED_SIZE, _NESTED_GAP = 0.88, 0.25
_DEEPEST = 5
"""Lists inside this one are indented no further."""
_BULLET_ROOM, _QUOTE_INDENT = 0.95, 0.95
_HALF_LETTER = 0.56
_SMALLEST = 2
_TITLE_HEIGHT = 0.46
"""The part of the spare height that is above a title slide's words. The exact middle looks too low."""


class _Block(NamedTuple):
    """What holds for a paragraph at any size. Lengths are in ems of the body's type."""

    paragraph: Paragraph
    style: _Style
    words: tuple[Word, ...]
    indent: float
    hanging: float
    from_right: bool


@lru_cache(maxsize=32)
def set_in(
    paragraphs: tuple[Paragraph, ...], width: float, height: float, measure: Measure
) -> tuple[SetParagraph, ...]:
    """The paragraphs in a panel of this size. Any that would not fit in the smallest type are left out."""
    if not paragraphs:
        return ()
    side, top = max(40.0, 0.075 * width - 24), 0.055 * height
    room = Rect(side, top, width - side, height - top)
    blocks = _blocks(paragraphs, measure)
    size = int(min(50, 38 + width / 160))
    widest = min(room.width / (each.indent + _widest_word(each) + 0.1) for each in blocks)
    # A formula or word that is too wide shrinks alone, once the rest is down to the size of a label.
    size = min(size, max(36, int(widest)))
    while size > _SMALLEST and _least_height(blocks, room.width / size) * size > room.height:
        size -= 1 + size // 24
    while (column := _column(blocks, room, size, measure))[-1].rect.bottom > room.bottom and size > _SMALLEST:
        size -= 1 + size // 24
    if paragraphs[0].kind == "title":
        spare = max(0.0, room.bottom - column[-1].rect.bottom)
        column = _column(blocks, room._replace(top=top + _TITLE_HEIGHT * spare), size, measure)
    return tuple(each for each in column if each.rect.bottom <= height)


def _blocks(paragraphs: tuple[Paragraph, ...], measure: Measure) -> list[_Block]:
    hangings = [_BULLET_ROOM] * _DEEPEST
    for each in paragraphs:
        if each.bullet and each.level <= _DEEPEST:
            hangings[each.level - 1] = max(
                hangings[each.level - 1], measure(each.bullet, 100).width / 100 + 0.4
            )
    blocks: list[_Block] = []
    for paragraph in paragraphs:
        style, level = _STYLES[paragraph.kind], min(paragraph.level, _DEEPEST)
        if level > 1:
            style = style._replace(size=style.size * _NESTED_SIZE, above=_NESTED_GAP)
        spans = tuple(_emphasised(span, style.emphasis) for span in paragraph.spans)
        indent = sum(hangings[:level]) + _QUOTE_INDENT * (paragraph.kind == "quote")
        hanging = hangings[level - 1] if paragraph.bullet else 0.0
        # An item with no letters, such as a formula, runs the way of the paragraph before it.
        has_letters = any(map(str.isalpha, "".join(span.text for span in spans if span.styles != TEX)))
        from_right = (
            reads_from_right(markup_of(spans)) if has_letters or not blocks else blocks[-1].from_right
        )
        if paragraph.bullet:
            style = style._replace(centred=False)
        paragraph = paragraph._replace(spans=spans)
        blocks.append(_Block(paragraph, style, words_of(spans, measure), indent, hanging, from_right))
    return blocks


def _emphasised(span: TextSpan, emphasis: str) -> TextSpan:
    return (
        span if span.styles == TEX or emphasis in span.styles else TextSpan(span.text, emphasis + span.styles)
    )


def _widest_word(block: _Block) -> float:
    return block.style.size * max(word.width for word in block.words)


def _lines(block: _Block, ems: float) -> list[list[Word]]:
    breaks = balanced if block.style.centred or block.paragraph.kind == "heading" else broken
    return breaks(block.words, (ems - block.indent) / block.style.size)


def _gaps(blocks: list[_Block]) -> list[float]:
    return [0.0, *(max(a.style.below, b.style.above) for a, b in pairwise(blocks))]


def _least_height(blocks: list[_Block], ems: float) -> float:
    """The column's height in ems if no formula is tall, which takes no measuring."""
    lines = (len(_lines(each, ems)) * each.style.size * each.style.leading for each in blocks)
    return sum(lines) + sum(_gaps(blocks))


def _column(blocks: list[_Block], room: Rect, size: int, measure: Measure) -> list[SetParagraph]:
    column: list[SetParagraph] = []
    for block, gap in zip(blocks, _gaps(blocks), strict=True):
        top = column[-1].rect.bottom + gap * size if column else room.top
        column.append(_set(block, room._replace(top=top), size, measure))
    return column


def _set(block: _Block, room: Rect, body: int, measure: Measure) -> SetParagraph:
    style, from_right = block.style, block.from_right
    size, indent = max(1, round(body * style.size)), min(block.indent * body, room.width / 2)
    hanging, height, width = min(block.hanging * body, indent), size * style.leading, room.width - indent
    edge, way = (room.right, -1) if from_right else (room.left, 1)
    x, align = (indent + width / 2, 0.5) if style.centred else (indent, float(from_right))
    labels, y = [], room.top
    for line in _lines(block, room.width / body):
        text = line_markup(line)
        if bidi.has_right_to_left(text):  # Each line keeps its paragraph's direction.
            text = (bidi.RIGHT_MARK if from_right else bidi.LEFT_MARK) + text
        fitting = max(1, min(size, int(size * width / max(1.0, measure(text, size).width))))
        _, above, below = measure(text, fitting)
        spare = height / 2 - _HALF_LETTER * size
        y += max(height / 2, above + spare / 2)
        labels.append(Label((edge + way * x, y), text, style.role, fitting, align))
        y += max(height / 2, below + spare / 2)
    if bullet := block.paragraph.bullet:
        at = edge + way * (indent - hanging), labels[0].at[1]
        bullet = f".{bullet[:-1]}" if from_right and bullet.endswith(".") else bullet
        labels.append(Label(at, bullet, "slate", size, float(from_right)))
    rect = room._replace(bottom=y)
    return SetParagraph(
        block.paragraph, tuple(labels), rect, size, height, indent, hanging, from_right, style.centred
    )
