"""The marks that no built-in lesson has look as in a PNG, and what the painter keeps does not go stale."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.registry import PAGE
from hatspace.figures.scenes import showing, with_initial_views
from hatspace.lesson.annotations import Callout, InkStroke
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.storage.lesson_files import save_lesson
from support import pdfs
from support.browser.page import CANVAS
from support.browser.pictures import mismatch, png_of
from support.browser.tab import line
from support.lessons import text_scene


def cloud(n):
    x, noise = np.random.default_rng(n).normal(size=(2, n))
    return Scene(from_points(x, x + noise), shown=("data",))


@pytest.fixture(scope="module")
def lesson():
    ink = (
        InkStroke(((0.2, 0.3), (0.3, 0.5), (0.4, 0.3))),
        InkStroke(((0.1, 0.7), (0.9, 0.7)), highlighter=True),
    )
    (page,) = pdfs.pages_of(pdfs.slides("One"))
    scenes = {
        "ink": replace(opening_scene(), ink=ink, callouts=(Callout(r"Look: $\sqrt{x^2}$", "data", 3),)),
        "words": text_scene("# A -> 3x9\n- $\\frac12$ `code` **bold**\n\n$$\\sum_i x_i$$", by_item=False),
        "page": showing(PAGE.set(opening_scene(), page), ["page", "residuals"]),
        "many lines": cloud(300),
        "density": cloud(6000).with_options("data", pairs=False),
    }
    return Lesson(tuple(Step(with_initial_views(scene), title) for title, scene in scenes.items()))


def test_they_are_painted_as_on_the_desktop(lesson, exported, open_page, tmp_path):
    save_lesson(lesson, tmp_path / "marks.hatspace")
    page = open_page(exported(tmp_path / "marks.hatspace", "marks.html").as_uri()).wait_until_live()
    page.give_canvas(CANVAS)
    # An orbit paints one panel again, and the ink that runs across both must come through it.
    page.drag(page.on_canvas(line((1240, 140), (1200, 160))))
    page.settle()
    assert mismatch(page.picture(), png_of(slides_of(lesson)[0], tmp_path))
    page.keys("Home")
    unlike = {}
    for slide in slides_of(lesson):
        unlike[slide.title] = mismatch(page.picture(), png_of(slide, tmp_path))
        page.keys("PageDown")
    assert not any(unlike.values()), unlike
    page.check_no_faults()
