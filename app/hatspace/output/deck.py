"""A PowerPoint deck. Words with no formula are text that can be edited; the figures are one picture."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from PySide6.QtCore import QPoint, QRect, Qt

from hatspace.drawing.geometry import Rect
from hatspace.drawing.text.markup import BOLD, TEX, reads_from_right, with_formulas
from hatspace.drawing.text.spoken import spoken_words
from hatspace.figures.base import Animation
from hatspace.figures.slide import Slide
from hatspace.figures.slide_layout import SlideLayout
from hatspace.output.deck_callouts import add_callout, editable_callouts, without
from hatspace.output.deck_number import add_number
from hatspace.output.deck_parts import list_notes_master, play_on_click, set_properties
from hatspace.output.deck_text import Passage, add_passage, describe, passages_in, set_direction, style_run
from hatspace.output.film import animations_for, shots_of
from hatspace.output.pages import (
    ExportPage,
    checkpoint,
    ink_finder,
    name_of,
    page_of,
    style_of,
    title_of,
    with_options,
)
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.output.stills import png
from hatspace.output.xml_text import storable
from hatspace.render.qt.page import compose_page
from hatspace.tasks.progress import Progress, part_of

_TITLE_SLIDE, _TITLE_AND_TEXT, _TITLE_ONLY = 0, 1, 5
"""Layouts of python-pptx's template."""
_THUMBNAIL_SIDE = 256
# In PowerPoint's own unit, the EMU: the height of its slides, and its limits for a side.
_HEIGHT, _SHORTEST, _LONGEST = 6_858_000, 914_400, 51_206_400
_VIDEO_WORK = 30


def write_deck(path: Path, request: ExportRequest, progress: Progress) -> None:
    options, sources = request.options, request.slides
    animations: list[Animation | None] = [None] * len(sources)
    if options.embed_video or options.animation:
        animations = animations_for(sources, options)
    deck = _Deck(options, path)
    work = [_VIDEO_WORK if animation else 1 for animation in animations]
    for index, (source, animation) in enumerate(zip(sources, animations, strict=True)):
        start, end = (sum(work[:count]) / sum(work) for count in (index, index + 1))
        deck.add(source, animation, part_of(progress, start, end))
    cover = page_of(sources[0], replace(options, transparent=False), checkpoint(progress, 1.0)).image()
    keeping_shape, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    set_properties(
        deck.file, title_of(request), cover.scaled(_THUMBNAIL_SIDE, _THUMBNAIL_SIDE, keeping_shape, smooth)
    )
    # Through memory: a zip file that fails on a full disk complains again when it is collected.
    packed = BytesIO()
    deck.file.save(packed)
    path.write_bytes(packed.getbuffer())


class _Deck:
    """A deck in the making."""

    def __init__(self, options: ExportOptions, scratch: Path) -> None:
        """Videos are encoded in `scratch`, the deck's own draft, so that a kill leaves no other file."""
        self._options, self._style, self._scratch = (
            options,
            style_of(options),
            scratch,
        )
        width, height = options.size
        self._emu = min(max(_HEIGHT / height, _SHORTEST / width), _LONGEST / width)
        """For each pixel."""
        self.file: Any = Presentation()
        self._resize(*(max(_SHORTEST, min(_LONGEST, round(side * self._emu))) for side in options.size))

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
        composition = compose_page(still, style, jobs)
        # In a video, a callout follows its subject.
        if callouts := [] if animation else editable_callouts(composition.annotations):
            still = replace(still, scene=without(still.scene, callouts))
            composition = compose_page(still, style, jobs)
        layout, has_ink = composition.layout, ink_finder(composition, style)
        panels, untitled = composition.panels.values(), not still.title.strip()
        passages = [each for panel in panels for each in passages_in(panel, untitled, has_ink)]
        written = frozenset(
            label for passage in passages for each in passage.paragraphs for label in each.labels
        )
        # A title or a caption stays in the picture if it has a formula, or ink on it.
        top, bottom = layout.title_bottom, layout.caption_top
        if _has_formula(still.title) or has_ink(Rect(0, 0, style.width, top)):
            top = 0
        if _has_formula(still.caption) or has_ink(Rect(0, bottom, style.width, style.height)):
            bottom = style.height
        page = ExportPage(
            still, replace(style, left_out=written), QRect(0, top, style.width, bottom - top), jobs
        )

        slide, placeholders = self._new_slide(passages)
        self._add_title(slide, still, layout, top > 0, is_taken=slide.shapes.title in placeholders.values())
        self._add_figures(slide, page, animation, progress)
        for passage in passages:
            add_passage(slide, passage, placeholders.get(passage), style.theme, self._emu)
        for callout in callouts:
            add_callout(slide, callout, style.theme, self._emu * layout.panel_scale)
        self._add_footer(slide, still, layout, bottom)
        if source.notes and self._options.notes:
            self._add_notes(slide, style.notation.words(source.notes))

    def _new_slide(self, passages: list[Passage]) -> tuple[Any, dict[Passage, Any]]:
        """A slide with the layout that suits this text, and the placeholders that the text goes into."""
        heading = next((each for each in passages if each.is_heading), None)
        body = next((each for each in passages if each.is_text and not each.is_heading), None)
        kind = _TITLE_SLIDE if heading and heading.is_title else _TITLE_AND_TEXT if body else _TITLE_ONLY
        slide = self.file.slides.add_slide(self.file.slide_layouts[kind])
        if not self._style.transparent:
            slide.background.fill.solid()
            slide.background.fill.fore_color.rgb = RGBColor.from_string(
                self._style.theme.colours["paper"][1:]
            )
        placeholders = {heading: slide.shapes.title} if heading and heading.is_text else {}
        if body:
            placeholders[body] = slide.placeholders[1]
        elif kind == _TITLE_SLIDE:
            slide.shapes.element.remove(slide.placeholders[1].element)
        return slide, placeholders

    def _add_title(self, slide: Any, still: Slide, layout: SlideLayout, seen: bool, is_taken: bool) -> None:
        """Writes the step's title: in a box of its own, if the text's heading has taken the placeholder."""
        style = self._style
        band = QRect(0, 0, style.width, layout.title_bottom or style.height // 10)
        size = layout.words[0].size * layout.word_scale if layout.words else style.height / 20
        # Where the picture has the title, or there is none, the outline and screen readers still need one.
        title = style.notation.words(still.title.strip()) if seen else name_of(still, self._options)
        if seen or not is_taken:
            shape = slide.shapes.add_textbox(*self._place(band)) if is_taken else slide.shapes.title
            self._write(shape, title, band, size, heading=True, seen=seen)

    def _add_footer(self, slide: Any, still: Slide, layout: SlideLayout, top: int) -> None:
        """Writes the step's number and the caption, unless the picture has them."""
        style, corner = self._style, 0
        if layout.number and layout.number_box and top < style.height:
            corners = layout.number_box[:2], layout.number_box[2:]
            spot = QRect.span(*(QPoint(round(x), round(y)) for x, y in corners))
            corner, size = (
                style.width - spot.left(),
                round(layout.number.size * layout.word_scale * self._emu),
            )
            is_field = still.number == len(self.file.slides)
            add_number(slide, still.number, is_field, self._place(spot), size, style.theme.colours["muted"])
        if still.caption.strip() and top < style.height:
            band = QRect(corner, top, style.width - 2 * corner, style.height - top)
            box = slide.shapes.add_textbox(*self._place(band))
            box.name, caption = "Caption", style.notation.words(still.caption.strip())
            self._write(
                box, caption, band, layout.words[-1].size * layout.word_scale, heading=False, seen=True
            )

    def _add_notes(self, slide: Any, notes: str) -> None:
        frame = slide.notes_slide.notes_text_frame
        frame.text = storable(notes)
        for paragraph in frame.paragraphs:
            set_direction(paragraph, reads_from_right(with_formulas(paragraph.text)))
        list_notes_master(self.file)

    def _add_figures(
        self, slide: Any, page: ExportPage, animation: Animation | None, progress: Progress
    ) -> None:
        """Adds all that is drawn. It lies under any running text, which can so be clicked on and edited."""
        drawn = page.cropped() if page.style.left_out and not animation else page
        if not drawn:
            return
        place = self._place(drawn.box)
        if animation:
            from hatspace.output.video import write_mp4

            shots = shots_of([page.slide], [animation])
            write_mp4(self._scratch, shots, page.style, page.box, progress)
            # The first frame, so that the answer waits for the click.
            picture = BytesIO(png(replace(page, slide=shots[0].slide_at(0.0)).image()))
            shape = slide.shapes.add_movie(BytesIO(self._scratch.read_bytes()), *place, picture, "video/mp4")
            play_on_click(slide, shape, sum(shot.seconds for shot in shots))
        else:
            shape = slide.shapes.add_picture(BytesIO(png(drawn.image())), *place)
        notation = page.style.notation
        has_caption = page.box.top() + page.box.height() == page.style.height
        caption = spoken_words(notation.words(page.slide.caption)) if has_caption else ""
        alt_text = f"{page.description()} {caption}".strip() or name_of(page.slide, self._options)
        describe(shape, notation.plain(animation.title) if animation else "Figures", alt_text)

    def _write(self, shape: Any, text: str, band: QRect, size: float, heading: bool, seen: bool) -> None:
        shape.left, shape.top, shape.width, shape.height = self._place(band)
        frame = shape.text_frame
        frame.text = storable(text).replace("\\$", "$")
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
        frame.vertical_anchor = MSO_ANCHOR.BOTTOM if heading else MSO_ANCHOR.TOP
        frame.margin_top = frame.margin_bottom = 0
        frame.margin_left = frame.margin_right = shape.width // 80
        for paragraph in frame.paragraphs:
            set_direction(paragraph, reads_from_right(with_formulas(paragraph.text)), centred=not heading)
            for run in paragraph.runs:
                style_run(run, size * self._emu, self._style.theme.colours["ink"], BOLD * heading)
        if not seen:
            for colour in shape.element.xpath(".//a:srgbClr"):
                colour.append(parse_xml(f'<a:alpha {nsdecls("a")} val="0"/>'))

    def _place(self, box: QRect) -> list[int]:
        return [round(length * self._emu) for length in (box.left(), box.top(), box.width(), box.height())]


def _has_formula(words: str) -> bool:
    return any(TEX in with_formulas(line) for line in words.splitlines())
