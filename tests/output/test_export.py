import os
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import advanced, showing
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.request import FORMATS, ExportOptions, ExportRequest
from hatspace.render.qt.page import PageStyle, page_image
from support.lessons import AWKWARD, playing, sample_lesson
from support.pictures import near, pixels, scene_of
from support.readers import pdf_pixels, rgba, run, svg_pixels, worst_patch

STEPS = slides_of(sample_lesson())
SMALL = 320, 180
FIT_GREEN = "#009E73"


class Cancelled(Exception):
    pass


def saved(path, exhibits=STEPS[:1], **options):
    return export(ExportRequest(tuple(exhibits), path, ExportOptions(**options)))[0]


def test_a_png_is_the_page_and_a_still_shows_the_end_of_the_animation(tmp_path):
    step = STEPS[0]
    assert step.animation
    page = page_image(Slide(step.scene, step.title, step.caption, step.animation, 1.0), PageStyle())
    assert np.array_equal(rgba(saved(tmp_path / "a.PNG")), pixels(page))


@pytest.mark.parametrize("figure", FIGURES)
def test_svg_and_pdf_show_what_the_png_shows(tmp_path, figure):
    scene = opening_scene().with_experiment(trials=20)
    exhibit = Slide(scene, AWKWARD, "A caption")
    png, svg, pdf = (
        saved(tmp_path / f"a{suffix}", [exhibit], size=(960, 720), figures=(figure,))
        for suffix in (".png", ".svg", ".pdf")
    )
    assert worst_patch(rgba(png), svg_pixels(svg)) < 16
    assert worst_patch(rgba(png), pdf_pixels(pdf)) < 16


def test_both_panels_are_vector_art_and_words_stay_words(tmp_path):
    exhibit = Slide(opening_scene(), AWKWARD + "\0\x0b\ufffe", notes="Secret")
    svg, pdf = (saved(tmp_path / name, [exhibit]) for name in ("a.svg", "a.pdf"))
    tags = {element.tag.split("}")[1]: element.text for element in ElementTree.parse(svg).iter()}
    assert tags["title"].strip() == AWKWARD and "slope 0.5" in tags["desc"]
    assert not tags.keys() & {"image", "text", "b"} and b"rgba(" not in svg.read_bytes()
    assert len(run("pdfimages", "-list", pdf).splitlines()) == 2
    assert AWKWARD in run("pdftotext", pdf, "-")
    assert "Secret" not in run("pdftotext", pdf, "-") + svg.read_text("utf-8")


def test_many_pairwise_lines_are_one_image_that_matches(tmp_path):
    exhibit = Slide(scene_of(np.random.default_rng(0).normal(size=(2, 150)), "data"))
    png, svg, pdf = (
        saved(tmp_path / f"a{end}", [exhibit], size=(640, 360)) for end in (".png", ".svg", ".pdf")
    )
    assert svg.read_text("utf-8").count("<image") == 1
    assert max(worst_patch(rgba(png), svg_pixels(svg)), worst_patch(rgba(png), pdf_pixels(pdf))) < 20


def test_a_lesson_is_numbered_files_or_one_page_a_step(tmp_path):
    request = ExportRequest(STEPS, tmp_path / "a.b.png", ExportOptions(size=(960, 540)))
    assert [path.name for path in export(request)] == [f"a.b-0{k}.png" for k in range(1, 6)]
    assert sorted(tmp_path.iterdir()) == request.paths
    pdf = saved(tmp_path / "a.pdf", STEPS, size=(960, 540))
    assert {"Pages: 5", "Page size: 960 x 540 pts"} <= {
        " ".join(line.split()) for line in run("pdfinfo", pdf).splitlines()
    }
    for page, path in enumerate(request.paths, 1):
        assert worst_patch(rgba(path), pdf_pixels(pdf, page)) < 20


def test_a_png_of_any_width_keeps_its_rows_apart(tmp_path):
    page = page_image(Slide(STEPS[3].scene), PageStyle(333, 201))
    assert np.array_equal(rgba(saved(tmp_path / "a.png", STEPS[3:4], size=(333, 201))), pixels(page))


def test_theme_transparency_and_captions(tmp_path):
    assert rgba(saved(tmp_path / "a.png", size=SMALL, theme="dark"))[0, 0].tolist() == [0x12, 0x16, 0x1C, 255]
    clear = rgba(saved(tmp_path / "a.png", transparent=True))
    assert clear[0, 0, 3] == 0 and (clear[near(clear, FIT_GREEN, 2)][:, 3] == 255).any()
    assert svg_pixels(saved(tmp_path / "a.svg", transparent=True))[0, 0, 3] == 0
    bare = rgba(saved(tmp_path / "a.png", size=SMALL, captions=False))
    assert np.array_equal(bare, rgba(saved(tmp_path / "a.png", [Slide(STEPS[0].scene)], size=SMALL)))


def test_half_a_slide_is_cropped_alike_in_every_format(tmp_path):
    options = {"half_slide": True, "figures": ("column-space",), "captions": False}
    png, svg, pdf = (saved(tmp_path / f"a{end}", **options) for end in (".png", ".svg", ".pdf"))
    ink = ~near(rgba(png), "#FFFFFF", 0)
    assert ink.shape[0] < 1080 and ink.shape[1] <= 960
    assert all(edge.any() for edge in (ink[:24], ink[-24:], ink[:, :24], ink[:, -24:]))
    assert max(worst_patch(rgba(png), svg_pixels(svg)), worst_patch(rgba(png), pdf_pixels(pdf))) < 16


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_cancel_leaves_the_older_files_and_nothing_else(tmp_path, suffix):
    request = ExportRequest(STEPS, tmp_path / f"a{suffix}", ExportOptions(size=SMALL))
    request.paths[0].write_text("older")
    seen = []

    def progress(fraction):
        seen.append(fraction)
        if fraction > 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        export(request, progress)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]
    assert seen == sorted(seen) and len(seen) > 1


def test_a_set_whose_last_file_is_locked_is_taken_back(tmp_path, monkeypatch):
    request = ExportRequest(STEPS[:3], tmp_path / "a.svg", ExportOptions(size=SMALL))
    request.paths[0].write_text("older")
    rename = Path.replace

    def locked(source, target):
        if target.name == "a-03.svg":
            raise PermissionError(13, "In use by another program")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(InputError, match="in use by another program"):
        export(request)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a-01.svg", "older")]


def test_a_full_disk_is_named_and_harms_nothing(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.pdf").write_text("older")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="the disk is full"):
        saved(path, size=SMALL)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and permissions")
def test_a_replaced_file_keeps_its_link_and_its_permissions(tmp_path):
    (real := tmp_path / "real.png").touch(0o600)
    (link := tmp_path / "link.png").symlink_to(real)
    saved(link, size=SMALL)
    assert link.is_symlink() and real.stat().st_size and real.stat().st_mode & 0o777 == 0o600


def test_threads_can_export_while_the_same_pages_are_painted_here(tmp_path):
    paths = [tmp_path / f"{k}.png" for k in range(2)]
    workers = [
        threading.Thread(target=saved, args=(path, STEPS * 2), kwargs={"size": SMALL}) for path in paths
    ]
    for worker in workers:
        worker.start()
    here = rgba(saved(tmp_path / "here.png", size=SMALL))
    while any(worker.is_alive() for worker in workers):
        here = rgba(saved(tmp_path / "here.png", size=SMALL))
    assert all(np.array_equal(here, rgba(tmp_path / f"{k}-06.png")) for k in range(2))


def test_a_step_is_exported_with_all_that_its_clicks_reveal():
    opens = opening_scene().with_model(fit_shown=0.0).with_options("algebra", lines=1)
    opens = showing(opens, ["column-space", "algebra"])
    (exhibit,) = slides_of(Lesson((playing("projection", opens),)))
    assert exhibit.scene.model.fit_shown == 1
    assert advanced(opens, 1)
    assert advanced(exhibit.scene, 1) is None
