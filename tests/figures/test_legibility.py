"""The figures of the fit as the back row sees them."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Label, Points, Segments
from hatspace.figures.data.axes_box import AxesBox
from hatspace.figures.scenes import showing
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.pictures import HALF, box, draw, marks, scene_of, text

OPENING = [-4, -3, -1, 2, 3, 4, 6], [1, -1, 0, 4, 1, 4, 5]
TITLED = 960, 830


@pytest.mark.parametrize("size", [HALF, TITLED])
@pytest.mark.parametrize("figure", ["data", "column-space", "parameters", "hat-matrix", "residuals"])
def test_words_are_full_size_on_half_a_slide(figure, size):
    for label in marks(draw(scene_of(OPENING), figure, size), Label):
        is_value = label.text[-1].isdigit() and (label.role != "ink" or figure == "hat-matrix")
        assert label.size >= (TICK_SIZE if is_value else LABEL_SIZE), label.text


def test_a_title_does_not_shrink_the_opening_vectors():
    tall, short = (draw(scene_of(OPENING), "column-space", size).navigator.unit for size in (HALF, TITLED))
    assert short > 0.95 * tall


@pytest.mark.parametrize(
    ("points", "selection"), [(([-3, 4], [-1, 4]), (0, 1)), (([0, 1, 1, 2, 3], [1, 1, 3, 2, 4]), ())]
)
def test_no_words_hide_a_point(points, selection):
    picture = draw(replace(scene_of(points), selection=selection), "data", TITLED)
    xy = marks(picture, Points, "data")[0].xy
    assert not any(box(label).inset(-4).holds(xy).any() for label in marks(picture, Label))


@pytest.mark.parametrize("x", [[-1, 0, 1], [0.1, 0.2, 0.3]])
def test_a_flat_fit_explains_exactly_nothing(x):
    assert "ŷ = 2.333\nE = 10.67   R2 = 0\n" in text(draw(scene_of((x, [1, 5, 1])), "data"))


def test_an_animation_that_moves_no_number_leaves_them_as_they_are():
    shown = text(draw(scene_of(OPENING), "data", animation="collapse", progress=0.5))
    assert "ŷ = 0.5x + 1.5\n" in shown


def test_no_words_give_the_answer_before_it_is_shown():
    scene = FIT.set(scene_of(OPENING), False)
    assert "centroid" not in text(draw(scene, "parameters"))
    before, after = (draw(scene, "data", animation="collapse", progress=at).description for at in (0.1, 1))
    assert "least-squares" not in before
    assert "least-squares" in after


def test_the_collapse_ends_boldly_on_the_hidden_fit():
    scene = FIT.set(scene_of(OPENING), False)
    lines, dots = (draw(scene, name, animation="collapse", progress=1) for name in ("data", "parameters"))
    (line,), dot = marks(lines, Segments, "slate"), marks(dots, Points, "slate")[-1]
    x, y = np.transpose([lines.navigator.to_data(end) for end in line.ends[0]])
    assert y == pytest.approx(0.5 * x + 1.5)
    assert dots.navigator.axes.to_data(dot.xy[0]) == pytest.approx((0.5, 1.5))
    assert line.opacity == dot.opacity == 1


@pytest.mark.parametrize("angle", range(0, 360, 30))
def test_the_box_opens_on_the_face_of_the_plane(angle):
    first, second, noise = np.random.default_rng(angle).uniform(-1, 1, (3, 40))
    y = np.cos(np.radians(angle)) * first + np.sin(np.radians(angle)) * second + 0.1 * noise
    table = Table(tuple(Column(*each) for each in zip("aby", (first, second, y), strict=True)))
    scene = showing(Scene(Data(table, (0, 1), 2)), ["data"])
    room, at = AxesBox(Rect(0, 0, *HALF), scene.panel("data").view), np.array([(0.0, 0), (1, 0), (0, 1)])
    corner, *others = room.inside(at, fit_of(scene).predict(at))
    normal = np.cross(*((others - corner) @ room.projection.matrix.T))
    assert abs(normal[2]) > 0.25 * np.linalg.norm(normal)
