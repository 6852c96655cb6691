"""A page of snapshots: its moments, and the scrolling that it leaves to a phone or to a page around it."""

import numpy as np
import pytest

from hatspace.figures.scenes import showing
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from support.browser.tab import line

pytestmark = pytest.mark.parametrize("browser", ["chromium"])
"""Firefox does not scroll for a finger that a test moves."""

BLUE = 0, 114, 178


@pytest.fixture(scope="module")
def snapshots(tmp_path_factory):
    scene = opening_scene()
    slides = (
        Slide(showing(scene, ["data", "column-space"]), "One"),
        Slide(scene, "Two", animation="projection", progress=0.4),
    )
    path = tmp_path_factory.mktemp("snapshots") / "a.html"
    return export(ExportRequest(slides, path, ExportOptions(size=(480, 270))))[0]


def a_point(page):
    """The middle of the leftmost point of the data."""
    top = np.asarray(page.picture())[: int(page.state["figures"][0]["rect"][3])]
    across, down = np.nonzero((top == BLUE).all(axis=2).T)
    return page.on_canvas(np.array([across[0] + 3, down[0] + 1]))


def test_on_a_phone_a_finger_scrolls_unless_it_holds_a_point(open_page, snapshots):
    page = open_page(snapshots.as_uri(), (390, 480)).wait_until_live()
    before, start = page.descriptions, a_point(page)
    page.touch(line(start, start - (0, 48), 8))
    page.settle()
    moved = page.descriptions
    assert moved != before and page.evaluate("main.scrollTop") == 0
    page.touch(line((380, 350), (380, 200), 8))
    page.wait_for("main.scrollTop > 50")
    assert page.descriptions == moved


def test_a_snapshot_opens_on_its_moment_of_the_animation(open_page, snapshots):
    page = open_page(snapshots.as_uri() + "#2").wait_until_live()
    moment = {"name": "projection", "progress": 0.4, "playing": False}
    assert page.state["playback"] == moment
    page.go_to_step(1)
    assert page.state["playback"] != moment
    page.keys("PageDown")
    assert page.place[0] == 2 and page.state["playback"] == moment


def framed(open_page, snapshots, address):
    outer = snapshots.with_name("slides.html")
    outer.write_text(
        f'<iframe src="a.html{address}" width="800" height="500"></iframe><p style="height: 300vh">'
    )
    page = open_page(outer.as_uri())
    return page, page.frames()[0].wait_until_live()


def test_a_frame_leaves_the_wheel_to_the_page_around_it(open_page, snapshots):
    page, frame = framed(open_page, snapshots, "#1")
    before = frame.picture()
    page.wheel((200, 250), 20)
    page.wait_for("scrollY > 0")
    frame.settle()
    assert frame.picture() == before


def test_a_frame_shows_every_step_if_its_address_asks(open_page, snapshots):
    page, frame = framed(open_page, snapshots, "?all")
    page.click((600, 20))
    page.press("PageDown")
    frame.wait_for("location.hash === '#2'")
    assert frame.shown("#position")


def test_a_number_and_enter_go_to_a_step_though_a_button_has_the_focus(open_page, snapshots):
    page = open_page(snapshots.as_uri()).wait_until_live()
    page.click_on("#show-panel")
    page.press("2", "Enter")
    page.wait_for("location.hash === '#2'")
    assert page.shown("#panel")
