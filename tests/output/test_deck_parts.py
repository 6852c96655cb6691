"""A deck as a file: valid by the schemas of ISO/IEC 29500, and with nothing left of its template."""

import zipfile
from dataclasses import replace
from io import BytesIO

import pytest
from lxml import etree
from PIL import Image

from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.slide import Slide
from hatspace.lesson.annotations import Callout
from hatspace.lesson.scene import opening_scene
from support.lessons import sample_lesson, text_slide
from support.readers import deck, video_stream
from support.reference import shared

STEPS = slides_of(sample_lesson())
SLIDES = (
    *STEPS[:2],
    text_slide("Title $x$\nSubtitle\nAuthor", style="title"),
    text_slide("Title", style="title"),
    text_slide("# $\\beta$\n- a\n  - **b**\n-\n0. c\n1. $\\frac{a}{b}$\n```\nd\n\ne\n```\n> f\0"),
    text_slide("- " * 12 + "deep\n\n40000. high", "data"),
    replace(text_slide("# למה\n1. קו *ישר*"), title="למה", caption="קו", notes="שאלה", number=7),
    text_slide(""),
    Slide(replace(opening_scene(), callouts=(Callout("An <odd> one\0", "data", 3),))),
)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A deck with every kind of slide, and its parts by name."""
    path = tmp_path_factory.mktemp("deck") / "a.pptx"
    opened = deck(path, SLIDES, size=(320, 180), embed_video=True, notes=True, step_numbers=True)
    with zipfile.ZipFile(path) as parts:
        assert len(parts.namelist()) == len(set(parts.namelist()))
        return opened, {name: parts.read(name) for name in parts.namelist()}


def test_every_part_is_valid(written):
    slides, properties = (
        etree.XMLSchema(file=str(shared(f"ooxml/{name}.xsd")))
        for name in ("pml", "shared-documentPropertiesExtended")
    )
    parts = {
        name: part for name, part in written[1].items() if name.startswith("ppt/") and name.endswith(".xml")
    }
    assert {"ppt/notesSlides/notesSlide2.xml", f"ppt/slides/slide{len(SLIDES)}.xml"} <= parts.keys()
    for name, part in parts.items():
        assert slides.validate(etree.fromstring(part)), f"{name}: {slides.error_log}"
    properties.assertValid(etree.fromstring(written[1]["docProps/app.xml"]))


def test_the_clicker_starts_the_video(written, tmp_path):
    (slide,) = (each.element for each in written[0].slides if each.element.xpath(".//a:videoFile"))
    (effect,) = slide.xpath(".//p:cTn[@nodeType='mainSeq']//p:cTn[@nodeType='clickEffect']")
    assert effect.get("presetClass") == "mediacall"
    assert slide.xpath(".//p:cmd[@cmd='playFrom(0.0)']//p:spTgt/@spid") == slide.xpath(
        ".//p:pic//p:cNvPr/@id"
    )
    ids = slide.xpath(".//p:cTn/@id")
    assert len(set(ids)) == len(ids) == len(slide.xpath(".//p:cTn"))
    (film := tmp_path / "a.mp4").write_bytes(
        next(part for name, part in written[1].items() if ".mp4" in name)
    )
    seconds = float(video_stream(film)["duration"])
    assert int(slide.xpath(".//p:cmd//p:cTn/@dur")[0]) == pytest.approx(1000 * seconds, abs=50)


def test_no_alt_text_or_title_holds_latex(written):
    texts = [text for slide in written[0].slides for text in slide.element.xpath(".//@descr")]
    texts += [slide.shapes.title.text for slide in written[0].slides]
    assert {"a/b", "β", "Title x"} <= set(texts) and not any("\\" in text for text in texts)


def test_the_thumbnail_and_properties_are_the_decks_own(written):
    parts = written[1]
    assert not [name for name, part in parts.items() if b"4:3" in part[:2000] or "printer" in name]
    assert Image.open(BytesIO(parts["docProps/thumbnail.jpeg"])).size == (256, 144)
