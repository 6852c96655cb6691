from dataclasses import replace
from io import BytesIO

import av
import numpy as np
import pytest
from PIL import Image
from pptx import Presentation

from hatspace.cli import main
from hatspace.controller.lesson.page_steps import page_step
from hatspace.errors import InputError
from hatspace.figures.scenes import showing
from hatspace.figures.slide import Slide
from hatspace.lesson.pages import Attachment
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.render.qt import page_images
from support.pdfs import handmade, noise, pages_of, plots, slides, texts_in, viewed

RED_BAR = handmade(b"1 0 0 rg 0 0 120 180 re f 0 g BT /F 20 Tf 130 90 Td (Words) Tj ET", size=(240, 180))


def slide_of(page, *beside):
    return Slide(showing(page_step(page, opening_scene()).scene, ["page", *beside]))


def exported(path, *slides, size=(640, 360), **options):
    return export(ExportRequest(slides, path, ExportOptions(size=size, **options)))[0]


def pixels_in(path):
    if path.suffix == ".pdf":
        return viewed(path.read_bytes())
    if path.suffix == ".svg":
        from PySide6.QtGui import QImage

        QImage(str(path)).save(str(path := path.with_suffix(".png")))
    if path.suffix == ".mp4":
        with av.open(str(path)) as video:
            return next(video.decode()).to_ndarray(format="rgb24").astype(int)
    if path.suffix == ".pptx":
        path = BytesIO(next(x for x in Presentation(path).slides[0].shapes if hasattr(x, "image")).image.blob)
    with Image.open(path) as image:
        return np.array(image.convert("RGB").resize((640, 360)), int)


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf", ".pptx", ".mp4", ".gif"])
def test_a_4_by_3_page_stands_on_white_between_dark_bars(tmp_path, suffix):
    slides = [slide_of(pages_of(RED_BAR)[0])] * (2 if suffix in (".mp4", ".gif") else 1)
    pixels = pixels_in(exported(tmp_path / f"a{suffix}", *slides, theme="dark"))
    dark, red, white = (0x12, 0x16, 0x1C), (255, 0, 0), (255, 255, 255)
    for row in (2, 357):
        assert np.abs(pixels[row, [70, 90, 550, 570]] - [dark, red, white, dark]).max() < 16


def test_a_page_at_4k_is_as_a_viewer_draws_it(tmp_path):
    file = slides("Title: one; two")
    with Image.open(exported(tmp_path / "a.png", slide_of(pages_of(file)[0]), size=(3840, 2160))) as image:
        assert np.abs(np.array(image.convert("RGB")) - viewed(file, width=3840)).mean() < 0.05


@pytest.mark.parametrize("options", [{}, {"half_slide": True}])
def test_in_a_pdf_a_page_is_text_and_lies_where_it_does_in_a_png(tmp_path, options):
    slide = replace(slide_of(pages_of(plots())[0], "data"), title="Both")
    file = exported(tmp_path / "a.pdf", slide, **options).read_bytes()
    with Image.open(exported(tmp_path / "a.png", slide, **options)) as image:
        assert np.abs(viewed(file, width=image.width) - np.array(image.convert("RGB"))).mean() < 5
    assert "Prestige" in texts_in(file)[0] and "Both" in texts_in(file)[0]


def test_what_pages_share_is_in_a_pdf_once(tmp_path):
    packed, image = noise(0)
    draws = (b"%d 0 0 50 0 0 cm /Logo Do" % width for width in (50, 60))
    pages = pages_of(handmade(*draws, resources=b"/XObject<</Logo 4 0 R>>", extra=[image]))
    assert exported(tmp_path / "a.pdf", *map(slide_of, pages)).read_bytes().count(packed) == 1


@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_a_damaged_page_is_an_error_and_no_file(tmp_path, suffix):
    page = replace(pages_of(RED_BAR)[0], parts=(Attachment.of(b"%PDF-1.7 nothing"),))
    with pytest.raises(InputError, match="a page or picture in the lesson is damaged"):
        exported(tmp_path / f"a{suffix}", slide_of(page))
    assert not list(tmp_path.iterdir())


def test_the_cache_lets_the_oldest_page_go(monkeypatch):
    monkeypatch.setattr(page_images, "MAX_CACHED_BYTES", 100_000)
    requests = [page_images.Request(pages_of(RED_BAR)[0], 100, height) for height in (100, 101, 102)]
    for request in requests:
        page_images.image_for(request)
    assert [page_images.CACHE.ready(each) is not None for each in requests] == [False, True, True]


def test_the_command_line_exports_a_pdf(tmp_path):
    (source := tmp_path / "slides.pdf").write_bytes(slides("A: one", "B: two"))
    assert main(["export", str(source), "-o", str(tmp_path / "b.pdf"), "--step", "2"]) == 0
    assert texts_in((tmp_path / "b.pdf").read_bytes()) == ["B two 2 / 2"]
