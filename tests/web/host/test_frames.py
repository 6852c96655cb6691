"""What the web host sends to the painter, and what it leaves out."""

import ast
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import hatspace
from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.text.markup import rich, with_formulas
from hatspace.figures.registry import PAGE
from hatspace.figures.scenes import showing
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.output.web_payload import OWN_FORMULAS, payload_of
from hatspace.render.qt.text import measure
from hatspace.web.lettering import layout_from
from support import pdfs
from support.web_host import key, pointer

FIGURE_FILES = [
    path
    for folder in ("figures", "drawing")
    for path in (Path(hatspace.__file__).parent / folder).rglob("*.py")
]


def cloud(n):
    x, noise = np.random.default_rng(n).normal(size=(2, n))
    return Lesson((Step(Scene(from_points(x, x + noise))),))


def test_nothing_is_sent_at_rest_and_an_orbit_sends_one_panel(host):
    page = host(cloud(7))
    page.send()
    assert page.sent == [] and not page.arrays
    page.send(pointer("press", (1250, 30)))
    page.send(pointer("drag", (1220, 50)))
    assert page.sent == ["column-space"]


@pytest.mark.parametrize(("n", "most_bytes"), [(30, 20_000), (100, 25_000)])
def test_a_drag_sends_neither_the_axes_nor_the_lines_that_stand_still(host, n, most_bytes):
    page = host(cloud(n))
    start = page.position_of(2)
    page.send(pointer("press", start))
    for up in (10, 20, 30):
        page.send(pointer("drag", start - (0, up)))
    assert [len(each) for each in page.operations("data", "kept")] == [2]
    assert [(each[1], len(each)) for each in page.operations("data", "image")] == [("static", 4)]
    ((_, _, (_, floats)),) = page.operations("data", "strokes")
    assert floats == 6 * (n - 1)
    assert len(page.arrays) < most_bytes


def test_a_draft_of_many_lines_is_refined_between_frames(host):
    frames = []
    page = host(cloud(300), watch=frames.append)
    width = page.operations("data", "image")[0][2][2]
    assert len(frames) > 1 and page.operations("data", "image")[0][4][2] == width


def test_a_change_of_theme_or_of_pixel_ratio_sends_everything(host):
    page = host(cloud(7))
    page.send({"type": "theme", "name": "dark"})
    assert page.sent == list(page.layers) and page.painted["paper"] == "#12161Cff"
    page.ratio = 2
    page.send()
    assert page.sent == list(page.layers) and page.layers["data"]["rect"] == [0, 0, 1280, 1440]


def test_steps_with_other_figures_cross_fade(host):
    scene = opening_scene()
    page = host(Lesson((Step(scene), Step(showing(scene, ["residuals"])))))
    page.send(key("PgDown"))
    assert page.painted["fadeBegins"] and page.painted["fading"] == 1
    page.settle()
    assert not page.painted["fadeBegins"] and page.painted["fading"] == 0


def test_a_page_travels_as_an_image_and_its_file_stays_behind(host):
    first, second = pdfs.pages_of(pdfs.slides("One", "Two"), "private name.pdf")
    scene = opening_scene()
    frames = []
    lesson = Lesson((Step(showing(PAGE.set(scene, first), ["page"])), Step(PAGE.set(scene, second))))
    page = host(lesson, watch=frames.append)
    assert "private name" not in page.payload["lesson"] and "Two" not in page.payload["lesson"]
    file = PAGE.get(page.scene).file()
    assert Image.open(io.BytesIO(file)).size == (2560, 1440)
    assert sum(file in frame for frame in frames) == 1
    assert page.state["figures"][0]["description"] == "One"


def test_the_preferred_notation_is_written_into_the_lesson():
    assert '"statistics"' in payload_of(cloud(7), NOTATIONS["statistics"])["lesson"]


def test_text_is_as_wide_as_on_the_desktop():
    title = r"Ψ: مرحبا بالعالم, 最小二乘 and $\frac{a}{b}$"
    payload = payload_of(Lesson((Step(opening_scene(), caption=title),)))
    layout = layout_from(payload["faces"], payload["formulas"])
    unseen = rich("**AVATAR** *ŷ* = −0.4712*x*_{1} + 17.04, Tyre ‖**e**‖^{2} ≈ 7.1×10^{−5}")
    for text in (with_formulas(title), unseen):
        assert layout.measure(text, 38) == pytest.approx(measure(text, 38), rel=0.002)


def test_every_formula_and_letter_of_the_figures_is_prepared():
    sources = [path.read_text(encoding="utf-8") for path in FIGURE_FILES]
    written = re.findall(r'(?<!\w)tex\(r"(.*?)"\)|(\\mathbb\{\w\})', "".join(sources))
    assert set(map("".join, written)) == set(OWN_FORMULAS)
    letters = set()
    for tree in map(ast.parse, sources):
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        constants = (
            node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings
        )
        letters.update(*(node.value for node in constants if isinstance(node.value, str)))
    known = payload_of(replace(cloud(7), notation="learning"))["faces"]["medium"]["letters"]
    # What is left is in patterns, and is never written.
    assert {each for each in letters - known.keys() if each.isprintable() and each < "\u2e80"} <= set(
        "˙\u20d7"
    )
