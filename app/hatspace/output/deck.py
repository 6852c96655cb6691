"""A PowerPoint deck. Titles, captions and notes are text that can be edited; the figures are one picture."""

from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE as RT
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from PySide6.QtCore import QPoint, QRect

from hatspace.drawing.text.markup import TEX, reads_from_right, with_formulas
from hatspace.figures.base import Animation
from hatspace.figures.registry import FIGURES
from hatspace.figures.slide import Slide
from hatspace.output.deck_number import add_number
from hatspace.output.film import animations_for, shots_of
from hatspace.output.pages import Page, checkpoint, style_of, with_options
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.output.stills import png
from hatspace.output.xml_text import storable
from hatspace.render.qt.page import compose_page
from hatspace.tasks.progress import Progress, part_of

_TITLE_ONLY = 5
_FONT = "Arial"
"""Every machine has it or its twin, and it is no wider than the font that the words were fitted in."""
# In PowerPoint's own unit, the EMU: the height of its slides, and its limits for a side.
_HEIGHT, _SHORTEST, _LONGEST = 6_858_000, 914_400, 51_206_400
_VIDEO_WORK = 30


def write_deck(path: Path, request: ExportRequest, progress: Progress) -> None:
    options, sources = request.options, request.slides
    animations: list[Animation | None] = [None] * len(sources)
    if options.embed_video or options.animation:
        animations = animations_for(sources, options)
    deck = _Deck(options, request.title, path)
    work = [_VIDEO_WORK if animation else 1 for animation in animations]
    for index, (source, animation) in enumerate(zip(sources, animations, strict=True)):
        start, end = (sum(work[:count]) / sum(work) for count in (index, index + 1))
        deck.add(source, animation, part_of(progress, start, end))
    # Through memory: a zip file that fails on a full disk complains again when it is collected.
    packed = BytesIO()
    deck.file.save(packed)
    path.write_bytes(packed.getbuffer())


class _Deck:
    """A deck in the making."""

    def __init__(self, options: ExportOptions, title: str, scratch: Path) -> None:
        """Videos are encoded in `scratch`, the deck's own draft, so that a kill leaves no other file."""
        self._options, self._style, self._scratch = options, style_of(options), scratch
        width, height = options.size
        self._emu = min(max(_HEIGHT / height, _SHORTEST / width), _LONGEST / width)
        """For each pixel."""
        self.file: Any = Presentation()
        self._resize(*(max(_SHORTEST, min(_LONGEST, round(side * self._emu))) for side in options.size))
        about = self.file.core_properties
        about.title, about.author, about.last_modified_by, about.comments = storable(title)[:255], "", "", ""
        about.created = about.modified = datetime.now(UTC)

    def _resize(self, width: int, height: int) -> None:
        """Resizes the slides and their layouts, so that slides which the lecturer adds will fit."""
        file = self.file
        across, down = width / file.slide_width, height / file.slide_height
        for template in (*file.slide_layouts, file.slide_master):
            for shape in template.placeholders:
                left, top, wide, high = shape.left, shape.top, shape.width, shape.height
                shape.left, shape.width = round(left * across), round(wide * across)
                shape.top, shape.height = round(top * down), round(high * down)
        file.slide_width, file.slide_height = width, height
        file.element.sldSz.attrib.pop("type", None)

    def add(self, source: Slide, animation: Animation | None, progress: Progress) -> None:
        style, jobs = self._style, checkpoint(progress, 0.0)
        still = replace(with_options(source, self._options), title=source.title)
        layout = compose_page(still, style, jobs).layout
        # Words with a formula stay in the picture, where they are typeset.
        top = layout.title_bottom if _is_text(still.title) else 0
        bottom = layout.caption_top if _is_text(still.caption) or not still.caption.strip() else style.height
        page = Page(still, style, QRect(0, top, style.width, bottom - top), jobs)

        slide = self.file.slides.add_slide(self.file.slide_layouts[_TITLE_ONLY])
        if not style.transparent:
            slide.background.fill.solid()
            slide.background.fill.fore_color.rgb = RGBColor.from_string(style.theme.colours["paper"][1:])
        sizes = [label.size * layout.word_scale for label in layout.words] or [style.height / 20]
        title = still.title.strip() or ", ".join(FIGURES[name].title for name in still.scene.shown)
        title = style.notation.words(title)
        band = QRect(0, 0, style.width, layout.title_bottom or style.height // 10)
        # Where the picture has the title, or there is none, the outline and screen readers still need one.
        self._write(slide.shapes.title, title, band, sizes[0], heading=True, seen=top > 0)
        self._add_figures(slide, page, animation, progress)
        corner = 0
        if layout.number and layout.number_box and bottom < style.height:
            spot = QRect.span(
                *(QPoint(round(x), round(y)) for x, y in (layout.number_box[:2], layout.number_box[2:]))
            )
            corner, size = (
                style.width - spot.left(),
                round(layout.number.size * layout.word_scale * self._emu),
            )
            is_field = still.number == len(self.file.slides)
            add_number(slide, still.number, is_field, self._place(spot), size, style.theme.colours["muted"])
        if _is_text(still.caption):
            band = QRect(corner, bottom, style.width - 2 * corner, style.height - bottom)
            box = slide.shapes.add_textbox(*self._place(band))
            box.name = "Caption"
            self._write(
                box, style.notation.words(still.caption.strip()), band, sizes[-1], heading=False, seen=True
            )
        if source.notes and self._options.notes:
            self._add_notes(slide, style.notation.words(source.notes))

    def _add_notes(self, slide: Any, notes: str) -> None:
        frame, deck = slide.notes_slide.notes_text_frame, self.file.element
        frame.text = storable(notes)
        for paragraph in frame.paragraphs:
            _set_direction(paragraph, reads_from_right(with_formulas(paragraph.text)))
        if not deck.xpath("p:notesMasterIdLst"):  # python-pptx leaves it out, and Keynote insists on it.
            master = self.file.part.relate_to(self.file.part.notes_master_part, RT.NOTES_MASTER)
            entry = f'<p:notesMasterId r:id="{master}"/>'
            deck.sldMasterIdLst.addnext(
                parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
            )

    def _add_figures(self, slide: Any, page: Page, animation: Animation | None, progress: Progress) -> None:
        picture, place = BytesIO(png(page.image())), self._place(page.box)
        if animation:
            from hatspace.output.video import write_mp4

            write_mp4(self._scratch, shots_of([page.slide], [animation]), page.style, page.box, progress)
            shape = slide.shapes.add_movie(BytesIO(self._scratch.read_bytes()), *place, picture, "video/mp4")
        else:
            shape = slide.shapes.add_picture(picture, *place)
        shape.name = page.style.notation.plain(animation.title) if animation else "Figures"
        caption = "" if _is_text(page.slide.caption) else page.style.notation.words(page.slide.caption)
        shape.element.nvPicPr.cNvPr.set("descr", storable(f"{page.description()} {caption}".strip()))

    def _write(self, shape: Any, text: str, band: QRect, size: float, heading: bool, seen: bool) -> None:
        shape.left, shape.top, shape.width, shape.height = self._place(band)
        frame = shape.text_frame
        frame.text = storable(text).replace("\\$", "$")
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
        frame.vertical_anchor = MSO_ANCHOR.BOTTOM if heading else MSO_ANCHOR.TOP
        frame.margin_top = frame.margin_bottom = 0
        frame.margin_left = frame.margin_right = shape.width // 80
        for paragraph in frame.paragraphs:
            _set_direction(paragraph, reads_from_right(with_formulas(paragraph.text)), centred=not heading)
            for run in paragraph.runs:
                run.font.name = _FONT
                run.font.size, run.font.bold = max(12_700, round(size * self._emu)), heading
                run.font.color.rgb = RGBColor.from_string(self._style.theme.colours["ink"][1:])
        if not seen:
            for colour in shape.element.xpath(".//a:srgbClr"):
                colour.append(parse_xml(f'<a:alpha {nsdecls("a")} val="0"/>'))

    def _place(self, box: QRect) -> list[int]:
        return [round(length * self._emu) for length in (box.left(), box.top(), box.width(), box.height())]


def _set_direction(paragraph: Any, from_right: bool, centred: bool = False) -> None:
    """Sets a paragraph's direction, which PowerPoint does not tell from its letters."""
    paragraph.alignment = PP_ALIGN.CENTER if centred else PP_ALIGN.RIGHT if from_right else PP_ALIGN.LEFT
    if from_right:
        paragraph._p.get_or_add_pPr().set("rtl", "1")


def _is_text(words: str) -> bool:
    return bool(words.strip()) and not any(TEX in with_formulas(line) for line in words.splitlines())
