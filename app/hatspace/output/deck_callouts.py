"""Callouts on a slide of a deck: each is a box of real text with an arrow, unless it must stay painted."""

from dataclasses import replace
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from hatspace.drawing.annotations.callouts import (
    ARROW_WIDTH,
    CORNER,
    OUTLINE_WIDTH,
    TINT,
    DrawnCallout,
    leader,
)
from hatspace.drawing.annotations.layer import Annotations
from hatspace.drawing.text.markup import TEX, reads_from_right, unstyled
from hatspace.drawing.theme import Theme
from hatspace.lesson.scene import Scene
from hatspace.output.deck_text import set_direction, style_run
from hatspace.output.xml_text import storable


def editable_callouts(page: Annotations) -> list[DrawnCallout]:
    """Those with no formula in them and no ink on them."""
    return [
        each
        for each in page.callouts
        if not any(TEX in label.text for label in each.words.labels)
        and not any(each.frame.holds(stroke.line.xy).any() for stroke in page.strokes)
    ]


def without(scene: Scene, callouts: list[DrawnCallout]) -> Scene:
    gone = {each.callout for each in callouts}
    return replace(scene, callouts=tuple(each for each in scene.callouts if each not in gone))


def add_callout(slide: Any, drawn: DrawnCallout, theme: Theme, emu: float) -> None:
    """There are `emu` to a layout unit."""
    frame, labels, colours = drawn.frame, drawn.words.labels, theme.colours
    for ends in leader(frame, drawn.subject):
        arrow = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *(round(each * emu) for each in ends.flat))
        _outline(arrow, "Callout arrow", colours["ink"], ARROW_WIDTH * emu)
        head = f'<a:tailEnd {nsdecls("a")} type="triangle" w="lg" len="lg"/>'
        arrow.element.spPr.ln.append(parse_xml(head))
    place = (round(length * emu) for length in (frame.left, frame.top, frame.width, frame.height))
    box = slide.shapes.add_shape(MSO_SHAPE.ROUNDED_RECTANGLE, *place)
    box.adjustments[0] = CORNER / min(frame.width, frame.height)
    box.fill.solid()
    shades = zip(*(RGBColor.from_string(colours[role][1:]) for role in ("paper", "highlight")), strict=True)
    box.fill.fore_color.rgb = RGBColor(*(round(paper + TINT * (tint - paper)) for paper, tint in shades))
    _outline(box, "Callout", colours["ink"], OUTLINE_WIDTH * emu)
    text, words = box.text_frame, " ".join(label.text for label in labels)
    text.word_wrap, text.auto_size, text.vertical_anchor = True, MSO_AUTO_SIZE.NONE, MSO_ANCHOR.MIDDLE
    text.margin_left = text.margin_right = round(CORNER * emu)
    text.margin_top = text.margin_bottom = 0
    set_direction(text.paragraphs[0], reads_from_right(words), centred=True)
    run = text.paragraphs[0].add_run()
    run.text = storable(unstyled(words))
    style_run(run, min(label.size for label in labels) * emu, colours["ink"])


def _outline(shape: Any, name: str, colour: str, width: float) -> None:
    shape.name, shape.line.width, shape.line.color.rgb = name, round(width), RGBColor.from_string(colour[1:])
    shape.element.remove(shape.element.xpath("p:style")[0])  # the template's style has a shadow
