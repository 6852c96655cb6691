"""Many points: their ties, their names and the lines between them."""

import numpy as np
import pytest

from hatspace.drawing.marks import Label, Points
from hatspace.drawing.picture import Target
from hatspace.drawing.text.markup import unstyled
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.pictures import FULL, HALF, QUARTER, box, draw, label_faults, marks, scene_of, text
from support.reference import SET_A

NOT_ALL = "Only the names that fit"


def cloud(n, seed=0):
    x, noise = np.random.default_rng(seed).normal(0, 1, (2, n))
    return x, x + noise


def named(x, y, names=None):
    names = Column("who", np.full(len(x), np.nan), names or [f"P{row}" for row in range(len(x))])
    return Scene(
        Data(Table((Column("x", np.array(x, float)), Column("y", np.array(y, float)), names)), (0,), 1, 2)
    )


def names_in(picture):
    return {int(unstyled(label.text)[1:]): box(label) for label in marks(picture, Label, "data")}


@pytest.mark.parametrize("n", [900, 5001, 120_000])
def test_ties_among_any_number_of_points_are_discs_whose_area_is_their_count(n):
    points = np.round(cloud(n))
    counts = np.sort(np.unique(points, axis=1, return_counts=True)[1])
    (dots,) = marks(draw(scene_of(points), "data", FULL), Points, "data")
    sizes = np.sort(dots.size)
    assert len(sizes) == len(counts)
    assert sizes[0] >= 10
    assert (sizes[-8:] / sizes[-1]) ** 2 == pytest.approx(counts[-8:] / counts[-1])


@pytest.mark.parametrize(
    ("n", "words"), [(7, "each pair of points"), (3001, "pairs of 3,000 sampled points")]
)
def test_the_figure_says_what_the_grey_lines_are(n, words):
    scene = scene_of(cloud(n))
    assert words in text(draw(scene, "data", FULL))
    assert "Grey" not in text(draw(scene.with_options("data", pairs=False), "data"))


@pytest.mark.parametrize("size", [FULL, HALF, QUARTER])
@pytest.mark.parametrize("n", [17, 49, 400, 6000, 30_000])
def test_a_crowd_has_the_names_that_fit_each_nearest_to_its_own_point(n, size):
    x, y = cloud(n, seed=n)
    x[5], y[5] = -2, 6
    picture = draw(named(x, y), "data", size)
    boxes, xy = names_in(picture), picture.handles[0].at
    assert 5 in boxes
    assert len(boxes) >= 3
    assert (NOT_ALL in picture.description) == (len(boxes) < n) and NOT_ALL not in text(picture)
    assert not label_faults(picture, size)
    for row, rect in boxes.items():
        nearest = np.hypot(*(xy - xy.clip(rect[:2], rect[2:])).T).argmin()
        assert np.abs(xy[nearest] - xy[row]).sum() <= 1  # Dots within a pixel of each other are one.


def test_while_a_point_of_a_crowd_is_dragged_only_it_is_named():
    picture = draw(named(*cloud(49)), "data", dragged=Target("point", 3, True))
    assert [unstyled(label.text).split()[0] for label in marks(picture, Label, "data")] == ["P3"]


def test_no_note_where_every_name_is_shown():
    picture = draw(named(*SET_A), "data")
    assert (len(names_in(picture)), NOT_ALL in picture.description) == (6, False)
    x, y = cloud(500)
    x[7], y[7] = -2, 6
    picture = draw(named(x, y, [""] * 7 + ["P7"] + [""] * 492), "data")
    assert ([*names_in(picture)], NOT_ALL in picture.description) == ([7], False)


def test_a_few_names_that_cannot_all_fit_get_the_note():
    assert NOT_ALL in draw(named([1] * 12 + [2, 3], [1] * 12 + [3, 2]), "data").description
