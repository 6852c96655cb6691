from contextlib import closing
from dataclasses import replace

import pypdfium2

from hatspace.figures.page.figure import PAGE
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from support import pdfs
from support.lessons import text_slide
from support.readers import run


def written(tmp_path, slides, title=""):
    """The PDF's title, and each bookmark with the index of its page."""
    (path,) = export(ExportRequest(slides, tmp_path / "a.pdf", ExportOptions((320, 180)), title=title))
    with closing(pypdfium2.PdfDocument(path)) as file:
        marks = [(each.get_title(), each.get_dest().get_index()) for each in file.get_toc()]
        return file.get_metadata_value("Title"), marks


def test_each_step_has_one_bookmark_on_its_first_page(tmp_path):
    first, awkward = Slide(opening_scene(), r"Why $\hat y$?", number=1), "(a) \\ >> endobj קו"
    slides = first, first, replace(text_slide(f"# {awkward}"), number=2), Slide(opening_scene(), number=3)
    assert written(tmp_path, slides, "Week 3") == (
        "Week 3",
        [("Why ŷ?", 0), (awkward, 2), ("Data and fit, Column space", 3)],
    )
    outline = run("pdftohtml", "-xml", "-i", "-stdout", tmp_path / "a.pdf").partition("<outline>")[2]
    assert outline.count("<item") == 3 and '<item page="4">Data and fit' in outline


def test_a_lecturers_own_page_is_bookmarked_by_its_heading(tmp_path):
    (page,) = pdfs.pages_of(pdfs.slides("Prestige: by income"))
    own = Slide(PAGE.set(replace(opening_scene(), shown=(PAGE.figure,)), page))
    assert written(tmp_path, (text_slide("# Why"), own), "Week 3") == (
        "Week 3",
        [("Why", 0), ("Prestige", 1)],
    )
    assert "by income" in run("pdftotext", tmp_path / "a.pdf", "-")


def test_a_pdf_with_no_title_takes_that_of_its_first_page(tmp_path):
    slide = text_slide("Least squares\nWeek 3", style="title")
    assert written(tmp_path, (slide, slide)) == (
        "Least squares",
        [("Least squares", 0), ("Least squares", 1)],
    )
