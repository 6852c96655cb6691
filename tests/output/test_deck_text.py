from dataclasses import replace

from pptx.enum.shapes import MSO_SHAPE_TYPE, PP_PLACEHOLDER

from hatspace.figures.slide import Slide
from hatspace.lesson.annotations import Callout, InkStroke
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from support.lessons import text_slide
from support.readers import deck, libreoffice_pdf, pdf_pixels, rgba, run, worst_patch


def one_slide(tmp_path, slide):
    return deck(tmp_path / "a.pptx", (slide,)).slides[0]


def test_bullets_are_real_text_in_real_placeholders(tmp_path):
    slide = one_slide(tmp_path, text_slide("# Why\n- a **b** *c* `d`\n  - <e> & f\n\nPlain\nlines"))
    title, body = slide.shapes
    assert (title, title.text, body.placeholder_format.idx) == (slide.shapes.title, "Why", 1)
    first, second, third = body.text_frame.paragraphs
    assert [(each.text, each.level) for each in (second, third)] == [("<e> & f", 1), ("Plain\vlines", 0)]
    assert body.element.xpath(".//a:buChar/@char") == ["•", "–"] and body.element.xpath(".//a:p[3]//a:buNone")
    a, b, c, d = (each.font for each in first.runs if each.text.strip())
    assert [(each.bold, each.italic) for each in (a, b, c)] == [(False, False), (True, False), (False, True)]
    assert (a.name, d.name) == ("Arial", "Courier New")


def test_a_title_slide_has_the_placeholders_of_one(tmp_path):
    title, subtitle = one_slide(
        tmp_path, text_slide("Least squares\nA geometry\nWeek 3", style="title")
    ).shapes
    kinds = [each.placeholder_format.type for each in (title, subtitle)]
    assert kinds == [PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.SUBTITLE]
    assert (title.text, subtitle.text) == ("Least squares", "A geometry\nWeek 3")
    alone = one_slide(tmp_path, replace(text_slide("Part two", style="title"), title="Step"))
    assert [each.text for each in alone.shapes] == ["Step", "Part two"]


def test_an_item_with_a_formula_is_a_picture_between_its_neighbours(tmp_path):
    _, above, picture, below = one_slide(tmp_path, text_slide("1. a\n2. b\n3. $\\hat y$ too\n4. d")).shapes
    assert picture.element.nvPicPr.cNvPr.get("descr") == "ŷ too"
    assert above.top + above.height <= picture.top < picture.top + picture.height <= below.top
    assert [each.element.xpath(".//a:buAutoNum/@startAt") for each in (above, below)] == [["1", "1"], ["4"]]


def test_text_beside_a_figure_is_left_out_of_its_picture(tmp_path):
    title, picture, body = one_slide(tmp_path, replace(text_slide("# h\n- a", "data"), title="Both")).shapes
    assert (title.text, body.text, picture.shape_type) == ("Both", "h\na", MSO_SHAPE_TYPE.PICTURE)
    assert body.left + body.width < picture.left
    assert picture.element.nvPicPr.cNvPr.get("descr") == one_slide(
        tmp_path, Slide(replace(text_slide("").scene, shown=("data",)))
    ).shapes[1].element.nvPicPr.cNvPr.get("descr")


def test_words_under_ink_or_a_callout_stay_in_the_picture_with_it(tmp_path):
    slide = text_slide("- one\n- two\n- three")
    stroke = InkStroke(((0.0, 0.0), (2.0, 0.0)), "text", "word 1 ink 0 two")
    callout = Callout("See $\\beta$", "text", at=(0.5, 0.9))
    slide = replace(slide, scene=replace(slide.scene, ink=(stroke,), callouts=(callout,)))
    _, picture, above, below = one_slide(tmp_path, slide).shapes
    assert (above.text, picture.element.nvPicPr.cNvPr.get("descr"), below.text) == (
        "one",
        "two. A callout says “See β”.",
        "three",
    )


def test_ink_over_a_title_or_a_caption_is_not_cut_off(tmp_path):
    slide = text_slide("- one")
    stroke = InkStroke(((0.9, 0.02), (0.9, 0.98)))
    slide = Slide(replace(slide.scene, ink=(stroke,)), "Title", "Caption")
    opened = deck(tmp_path / "a.pptx", (slide,))
    _, picture = opened.slides[0].shapes
    assert (
        picture.height == opened.slide_height and picture.element.nvPicPr.cNvPr.get("descr") == "one. Caption"
    )


def test_a_right_to_left_item_is_marked_so(tmp_path):
    _, body = one_slide(tmp_path, text_slide("- קו ישר\n- A line")).shapes
    assert [(each.get("algn"), each.get("rtl")) for each in body.element.xpath(".//a:pPr")] == [
        ("r", "1"),
        ("l", None),
    ]


def test_libreoffice_counts_and_places_the_items_as_we_do(tmp_path):
    slides = (text_slide("# Why\n0. a\n1. b\n   1. c\n   2. d\n2. $x^2$\n3. e", "data"),)
    deck(path := tmp_path / "a.pptx", slides, theme="dark")
    shown = libreoffice_pdf(path)
    words = run("pdftotext", "-layout", shown, "-").split()
    assert words == ["Why", "0.", "a", "1.", "b", "1.", "c", "2.", "d", "3.", "e"]
    (png,) = export(ExportRequest(slides, tmp_path / "a.png", ExportOptions((960, 540), "dark")))
    assert worst_patch(rgba(png), pdf_pixels(shown, 1, 960)[:540]) < 30
