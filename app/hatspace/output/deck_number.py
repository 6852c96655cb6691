"""The step's number on a slide of a deck."""

from collections.abc import Sequence
from typing import Any

from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml.ns import qn

from hatspace.output.deck_text import style_run

_FIELD_ID = "{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}"


def add_number(slide: Any, number: int, is_field: bool, place: Sequence[int], size: int, colour: str) -> None:
    """Writes the number at the right of a box. A field follows the slide's place in the deck from then on."""
    box = slide.shapes.add_textbox(*place)
    box.name, frame = "Step number", box.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.vertical_anchor = True, MSO_ANCHOR.MIDDLE
    frame.paragraphs[0].alignment = PP_ALIGN.RIGHT
    run = frame.paragraphs[0].add_run()
    run.text = str(number)
    style_run(run, size, colour)
    if is_field:
        run._r.attrib.update({"id": _FIELD_ID, "type": "slidenum"})
        run._r.tag = qn("a:fld")
