"""A figure's running text on a slide of a deck: as real text or, where it has a formula, as a picture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu
from PySide6.QtGui import QPainter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.text.markup import BOLD, CODE, ITALIC
from hatspace.drawing.text.paragraphs import LINE_BREAK, SetParagraph, TextSpan
from hatspace.drawing.theme import Theme
from hatspace.figures.slide import DrawnPanel
from hatspace.output.pages import inked
from hatspace.output.stills import png
from hatspace.output.xml_text import storable
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import blank_image

_FONT, _CODE_FONT = "Arial", "Courier New"
"""Every machine has them or their twins. They are no wider than the fonts that the words were fitted in."""
_POINT = 12_700
"""In EMU, PowerPoint's own unit. It is also the smallest size of type."""
_LARGEST_TYPE, _WIDEST_SPACING, _HIGHEST_START = 4000 * _POINT, 1584 * _POINT, 32_767
_SHARPEST = 2.0
"""Pixels for each layout unit of a formula's picture, unless the page has more: enough for a 4K screen."""


@dataclass(frozen=True)
class Passage:
    """What becomes one shape: a run of paragraphs with no formula, or one paragraph that has one."""

    paragraphs: tuple[SetParagraph, ...]
    panel: DrawnPanel
    is_heading: bool
    """Whether it is the heading that the figure starts with."""

    @property
    def is_text(self) -> bool:
        return not self.paragraphs[0].paragraph.has_formula

    @property
    def is_title(self) -> bool:
        """Whether it is the title of a title slide."""
        return self.paragraphs[0].paragraph.kind == "title"


def passages_in(panel: DrawnPanel, heading_apart: bool, has_ink: Callable[[Rect], bool]) -> Iterator[Passage]:
    """The panel's running text. A title is a passage of its own, and so, if asked, is a first heading.

    A paragraph with ink on it is in none, since another font would move its words from under the ink.
    """

    def is_marked(each: SetParagraph) -> bool:
        return has_ink(Rect(*panel.to_page(each.rect[:2]), *panel.to_page(each.rect[2:])))

    def alone(each: SetParagraph) -> SetParagraph | None:
        return each if each is heading or each.paragraph.has_formula or is_marked(each) else None

    first = next(iter(panel.picture.paragraphs), None)
    is_apart = first and (first.paragraph.kind == "title" or (heading_apart and first.paragraph.is_heading))
    heading = first if is_apart else None
    for key, paragraphs in groupby(panel.picture.paragraphs, alone):
        if not (key and is_marked(key)):
            yield Passage(tuple(paragraphs), panel, key is not None and key is heading)


def add_passage(slide: Any, passage: Passage, placeholder: Any, theme: Theme, emu: float) -> None:
    """Puts a passage in its place, in the placeholder if one is given. There are `emu` to a pixel."""
    first, last, panel = passage.paragraphs[0], passage.paragraphs[-1], passage.panel
    if not passage.is_text:
        _add_typeset(slide, first, panel, theme, emu)
        return
    place = _place(first.rect._replace(bottom=last.rect.bottom), panel, emu)
    shape = placeholder or slide.shapes.add_textbox(*place)
    shape.left, shape.top, shape.width, shape.height = place
    slide.shapes.element.append(shape.element)  # A placeholder starts at the back, under the picture.
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, MSO_ANCHOR.TOP
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    _write(frame, passage.paragraphs, theme, emu * panel.scale)


def set_direction(paragraph: Any, from_right: bool, centred: bool = False) -> None:
    """Sets a paragraph's direction, which PowerPoint does not tell from its letters."""
    paragraph.alignment = PP_ALIGN.CENTER if centred else PP_ALIGN.RIGHT if from_right else PP_ALIGN.LEFT
    if from_right:
        paragraph._p.get_or_add_pPr().set("rtl", "1")


def style_run(run: Any, size: float, colour: str, styles: str = "") -> None:
    """Gives letters their font. The size is in EMU, and the styles are those of the labels' markup."""
    font, is_code = run.font, CODE in styles
    font.name = _CODE_FONT if is_code else _FONT
    font.size = min(_LARGEST_TYPE, max(_POINT, round(size)))
    font.bold = BOLD in styles or is_code  # Courier's plain face is too thin for a projector.
    font.italic, font.color.rgb = ITALIC in styles, RGBColor.from_string(colour[1:])


def _place(rect: Rect, panel: DrawnPanel, emu: float) -> list[int]:
    lengths = *panel.to_page(rect[:2]), rect.width * panel.scale, rect.height * panel.scale
    return [round(length * emu) for length in lengths]


def _write(frame: Any, paragraphs: Sequence[SetParagraph], theme: Theme, unit: float) -> None:
    def spacing(length: float) -> Any:
        return Emu(min(_WIDEST_SPACING, round(length * unit)))

    bottom = paragraphs[0].rect.top
    for each, bullet in zip(paragraphs, _bullets(paragraphs), strict=True):
        written = frame.paragraphs[0] if each is paragraphs[0] else frame.add_paragraph()
        set_direction(written, each.from_right, each.centred)
        written.level = min(8, max(0, each.paragraph.level - 1))
        written.line_spacing, written.space_before = (
            spacing(each.line_height),
            spacing(each.rect.top - bottom),
        )
        properties, bottom = written._p.get_or_add_pPr(), each.rect.bottom
        properties.attrib.update(
            {"marL": str(round(each.indent * unit)), "indent": str(-round(each.hanging * unit))}
        )
        colour = f'<a:buClr><a:srgbClr val="{theme.text_colour(each.labels[-1].role)[1:]}"/></a:buClr>'
        look = f'{colour}<a:buFont typeface="{_FONT}"/>{bullet}' if bullet else "<a:buNone/>"
        properties.extend(parse_xml(f"<a:pPr {nsdecls('a')}>{look}</a:pPr>"))
        own_number = [TextSpan(f"{each.paragraph.bullet}\t")] if each.paragraph.bullet and not bullet else []
        for span in [*own_number, *each.paragraph.spans] or [TextSpan(" ")]:
            if span.text == LINE_BREAK:
                written.add_line_break()
            else:
                run = written.add_run()
                run.text = storable(span.text)
                style_run(run, each.size * unit, theme.text_colour(each.labels[0].role), span.styles)


def _bullets(paragraphs: Sequence[SetParagraph]) -> Iterator[str]:
    """The XML of each paragraph's bullet; none for a number that PowerPoint cannot count from.

    PowerPoint counts on while neighbours of one level have the same start.
    """
    counts: dict[int, tuple[int, int]] = {}
    for each in paragraphs:
        bullet, level = each.paragraph.bullet, max(1, each.paragraph.level)
        start, expected = counts.get(level, (0, 0))
        counts = {outer: count for outer, count in counts.items() if outer < level}
        if not bullet.endswith("."):
            yield bullet and f'<a:buChar char="{bullet}"/>'
        elif 1 <= (number := int(bullet[:-1])) <= _HIGHEST_START:
            counts[level] = start if number == expected else number, number + 1
            yield f'<a:buAutoNum type="arabicPeriod" startAt="{counts[level][0]}"/>'
        else:
            yield ""


def _add_typeset(slide: Any, each: SetParagraph, panel: DrawnPanel, theme: Theme, emu: float) -> None:
    room, scale = each.rect.inset(-each.size / 4), max(_SHARPEST, panel.scale)
    image = blank_image(round(room.width * scale), round(room.height * scale))
    with QPainter(image) as painter:
        painter.translate(-room.left * scale, -room.top * scale)
        MarkPainter("pixels").paint(
            painter, each.labels, Rect(0, 0, room.right * scale, room.bottom * scale), scale, theme
        )
    box = inked(image) or image.rect()
    left, top = room.left + box.left() / scale, room.top + box.top() / scale
    place = _place(Rect(left, top, left + box.width() / scale, top + box.height() / scale), panel, emu)
    shape = slide.shapes.add_picture(BytesIO(png(image.copy(box))), *place)
    describe(shape, "Formula", each.paragraph.spoken)


def describe(picture: Any, name: str, alt_text: str) -> None:
    picture.name = name
    picture.element.nvPicPr.cNvPr.set("descr", storable(alt_text))
