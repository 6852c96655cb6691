"""Ink and callouts in exports."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from hatspace.drawing.theme import LIGHT
from hatspace.figures.slide import Slide
from hatspace.lesson.annotations import Callout, InkStroke
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from support.lessons import AWKWARD, text_scene
from support.pictures import near
from support.readers import deck, pdf_pixels, rgba, svg_pixels

LOOP = (0.4, 0.95), (0.5, 0.95), (0.45, 0.9), (0.45, 0.99)


def exported(path, scene):
    export(ExportRequest((Slide(scene),), path, ExportOptions(size=(960, 540))))
    return path


@pytest.mark.parametrize(("suffix", "read"), [("png", rgba), ("svg", svg_pixels), ("pdf", pdf_pixels)])
def test_ink_is_in_its_place_and_the_highlighter_is_even_where_it_crosses_itself(tmp_path, suffix, read):
    ink = InkStroke(((0.2, 0.5), (0.3, 0.5))), InkStroke(LOOP, colour="yellow", highlighter=True)
    pixels = read(exported(tmp_path / f"a.{suffix}", replace(text_scene("# A"), ink=ink)))

    def at(across, down):
        return pixels[round(down * len(pixels)), round(across * pixels.shape[1])]

    assert near(at(0.25, 0.5), LIGHT.colours["pen"]) and near(at(0.35, 0.5), "#FFFFFF")
    assert np.array_equal(at(0.45, 0.95), at(0.42, 0.95)) and not near(at(0.45, 0.95), "#FFFFFF")


def test_a_callout_is_text_in_an_svg_and_in_its_description(tmp_path):
    scene = replace(opening_scene(), callouts=(Callout("<b> & co", "data", 3), Callout("$x^2$", "data", 0)))
    root = ElementTree.parse(exported(tmp_path / "a.svg", scene))
    assert [each.text for each in root.findall(".//{*}text")] == ["<b> & co"]
    assert root.find("{*}desc").text.endswith("A callout says “<b> & co”. A callout says “x²”.")


def test_a_deck_has_a_callout_as_real_text_unless_it_has_a_formula(tmp_path):
    scene = replace(opening_scene(), callouts=(Callout(AWKWARD, "data", 3), Callout("$x^2$", "data", 0)))
    (slide,) = deck(tmp_path / "a.pptx", (Slide(scene),)).slides
    shapes = {shape.name: shape for shape in slide.shapes}
    assert shapes["Callout"].text == AWKWARD and "Callout arrow" in shapes
    assert shapes["Figures"].element.nvPicPr.cNvPr.get("descr").endswith("A callout says “x²”.")
