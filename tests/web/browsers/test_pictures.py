"""Every built-in step, after its last click, looks in a browser as it does in its PNG."""

from dataclasses import replace
from importlib import resources

import pytest

from hatspace.figures.lesson_slides import slides_of
from support.browser.page import CANVAS, built_in
from support.browser.pictures import mismatch, png_of

LESSONS = sorted(
    file.name.removesuffix(".hatspace")
    for file in (resources.files("hatspace.resources") / "lessons").iterdir()
)
SMALL_STILLS = "--size=320x180"
"""Stills take most of the time of an export, and are not what is compared."""


def steps_unlike_their_pngs(page, name, folder):
    """Gives the lesson by clicker. Both pictures of a step that differs are left in the folder."""
    slides, unlike = slides_of(built_in(name), clicks=True), {}
    for slide, following in zip(slides, [*slides[1:], None], strict=True):
        if not following or following.number != slide.number:
            assert page.place[0] == slide.number
            page.give_canvas(CANVAS)
            ours, png = page.picture(), png_of(slide, folder)
            if found := mismatch(ours, png):
                unlike[f"{folder}/{slide.number}"] = found
                ours.save(folder / f"{slide.number}-browser.png")
                png.save(folder / f"{slide.number}-export.png")
        if following:
            page.press("PageDown")
            page.skip_animation()
    return unlike


def test_the_lecture(lecture, tmp_path):
    assert not steps_unlike_their_pngs(lecture, "lecture", tmp_path)


# The browsers take turns, since the lecture has shown that they paint alike.
@pytest.mark.parametrize(
    ("name", "browser"),
    [(name, ("chromium", "firefox")[k % 2]) for k, name in enumerate(sorted({*LESSONS} - {"lecture"}))],
)
def test_the_course(name, exported, open_page, tmp_path):
    page = open_page(exported(name, None, SMALL_STILLS).as_uri()).wait_until_live()
    assert not steps_unlike_their_pngs(page, name, tmp_path)
    page.check_no_faults()


def test_the_measure_sees_a_missing_layer_and_one_wrong_sign(lecture, tmp_path):
    lecture.go_to_step(8)
    ours, slide = lecture.picture(), slides_of(built_in("lecture"))[7]
    scene = slide.scene
    assert not mismatch(ours, png_of(slide, tmp_path))
    wrong = {
        "no residuals": replace(slide, scene=scene.with_options("data", residuals=False)),
        "faint pairwise lines": replace(slide, scene=scene.with_options("data", pairs=True)),
        "no plane": replace(slide, scene=scene.with_options("column-space", plane=False)),
        "no angle": replace(slide, scene=scene.with_options("column-space", angle=False)),
        "the title's last sign": replace(slide, title=slide.title.replace("?", "!")),
    }
    assert not [fault for fault, each in wrong.items() if not mismatch(ours, png_of(each, tmp_path))]
