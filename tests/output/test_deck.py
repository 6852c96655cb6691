import zipfile
from dataclasses import replace

import pytest

from hatspace.figures.lesson_slides import slides_of
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from support.lessons import AWKWARD, sample_lesson
from support.readers import deck, libreoffice_pdf, pdf_pixels, rgba, run, video_stream, worst_patch

STEPS = slides_of(sample_lesson())


def test_a_deck_has_real_titles_notes_and_alt_text(tmp_path):
    opened = deck(path := tmp_path / "a.pptx", STEPS, notes=True)
    titles = [slide.shapes.title.text for slide in opened.slides]
    assert titles == [AWKWARD, "Why ŷ = Hy", "Revealed", "Data and fit", "Doubled"]
    assert opened.slide_width / opened.slide_height == pytest.approx(16 / 9)
    assert (opened.core_properties.title, opened.core_properties.last_modified_by) == ("Sample", "")
    first = opened.slides[0]
    _, picture, caption = first.shapes
    assert first.notes_slide.notes_text_frame.text == STEPS[0].notes and caption.text == STEPS[0].caption
    assert "slope 0.5" in picture.element.nvPicPr.cNvPr.get("descr")
    assert picture.width / picture.height == pytest.approx(picture.image.size[0] / picture.image.size[1])
    with zipfile.ZipFile(path) as parts:
        assert [name for name in parts.namelist() if b"Secret" in parts.read(name)] == [
            "ppt/notesSlides/notesSlide1.xml"
        ]
    (master,) = opened.element.xpath("p:sldMasterIdLst/following-sibling::*[1]/p:notesMasterId/@r:id")
    assert opened.part.related_part(master) is opened.part.notes_master_part


def test_right_to_left_paragraphs_are_marked_so(tmp_path):
    exhibit = replace(STEPS[0], title="למה OLS?", caption="Why not?", notes="1. שאלה\nAn answer")
    (slide,) = deck(tmp_path / "a.pptx", (exhibit,), notes=True).slides
    title, _, caption = slide.shapes
    assert title.element.xpath(".//a:pPr/@rtl | .//a:pPr/@algn") == ["r", "1"]
    assert not caption.element.xpath(".//@rtl")
    assert [p.get("rtl") for p in slide.notes_slide.element.xpath(".//a:pPr")] == ["1", None]


def test_control_characters_do_not_break_a_deck(tmp_path):
    words = "a\0b\x0cc\ufffe\ud800"
    exhibit = replace(STEPS[0], title=words, caption=words, notes=words)
    (slide,) = deck(tmp_path / "a.pptx", (exhibit,), notes=True).slides
    assert slide.shapes.title.text.split() == slide.notes_slide.notes_text_frame.text.split() == list("abc")


def test_without_captions_a_deck_keeps_its_titles(tmp_path):
    opened = deck(tmp_path / "a.pptx", STEPS[:1], captions=False, size=(640, 480))
    assert [shape.text for shape in opened.slides[0].shapes if shape.has_text_frame] == [AWKWARD]
    assert opened.slide_width / opened.slide_height == pytest.approx(4 / 3)


def test_libreoffice_shows_the_deck_and_its_video_is_h264(tmp_path):
    options = {"size": (640, 360), "theme": "dark"}
    deck(path := tmp_path / "a.pptx", STEPS[:2], embed_video=True, notes=True, **options)
    with zipfile.ZipFile(path) as parts:
        (film,) = (parts.extract(name, tmp_path) for name in parts.namelist() if name.endswith(".mp4"))
    assert video_stream(film)["codec_name"] == "h264"
    words = run("pdftotext", libreoffice_pdf(path), "-")
    assert AWKWARD in words and "Secret" not in words and words.count("\f") == 2
    (png,) = export(ExportRequest(STEPS[1:2], tmp_path / "a.png", ExportOptions(**options)))
    assert worst_patch(rgba(png), pdf_pixels(tmp_path / "a.pdf", 2, 640)[:360]) < 20
