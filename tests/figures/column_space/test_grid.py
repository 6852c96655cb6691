"""The grid is made of the columns, and h is a sum of them."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Arrow, Label, Lines, Solids
from hatspace.figures.column_space.framing.disc import Disc
from hatspace.figures.column_space.grid import grid_of
from hatspace.figures.column_space.vectors import CENTRED, NAME, vectors_of
from hatspace.figures.column_space.views import camera_of
from hatspace.figures.scenes import refit_views, with_initial_views, without_views
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import Line, opening_scene
from support.course_scenes import classic
from support.pictures import HALF, box, draw, marks, solids, text

OPENING = with_initial_views(opening_scene())


def with_parts(scene):
    return refit_views(scene.with_options(NAME, **{"line-parts": True}))


def test_each_line_keeps_one_coefficient_at_a_multiple_of_the_cell():
    picture, columns = draw(OPENING, NAME), vectors_of(OPENING).columns
    assert "one cell: 0.5·1 by 0.1·x" in text(picture)
    ends = solids(picture, Lines, "slate")[0].ends * camera_of(OPENING).length
    cells = ends @ np.linalg.pinv(columns) / (0.5, 0.1)
    kept = np.isclose(cells[:, 0], cells[:, 1]) & np.isclose(cells[:, 0], cells[:, 0].round())
    assert (kept.sum(axis=1) == 1).all() and (kept.sum(axis=0) > 4).all()


@pytest.mark.parametrize("second", [1j, 1e9j, 1e-9j, 1 + 0.01j, 1e6 + 1j, -3 + 1e-7j])
def test_the_lines_are_neither_few_nor_crowded_for_any_columns(second):
    grid = grid_of((0.4 + 0j, second), Disc(0.3 + 0.2j, 0.65))
    assert 10 <= len(grid.lines) + len(grid.axes) <= 32
    assert np.linalg.norm(grid.lines - (0.3, 0.2, 0), axis=2) == pytest.approx(0.65)


@pytest.mark.parametrize("model", [{}, {"degree": 3}])
def test_the_grid_holds_still_in_a_vertical_drag(model):
    scene = with_initial_views(opening_scene().with_model(**model))
    before, after = (
        solids(draw(each, NAME), Lines, "slate")[0] for each in (scene, move_point(scene, 2, -1, 0.4))
    )
    assert after.ends == pytest.approx(before.ends)


def test_the_parts_of_h_are_off_at_first_and_then_run_tip_to_tail():
    assert len(solids(draw(OPENING, NAME), Arrow, "fit")) == 1
    scene = with_parts(OPENING)
    picture, (ones, x) = draw(scene, NAME), vectors_of(scene).columns / camera_of(scene).length
    h, first, second = solids(picture, Arrow, "fit")
    assert first.tip == pytest.approx(1.5 * ones) and second.tail == pytest.approx(first.tip)
    assert second.tip - second.tail == pytest.approx(0.5 * x) and second.tip == pytest.approx(h.tip)
    assert {"h = 1.5·1 + 0.5·x", "1.5·1", "0.5·x", "x"} <= set(text(picture).split("\n"))


@pytest.mark.parametrize("azimuth", range(0, 360, 30))
def test_no_name_of_a_part_lies_across_an_arrow(azimuth):
    scene = classic("duncan", ["income", "education"], "prestige")
    picture = draw(scene.with_view(NAME, replace(camera_of(scene), azimuth=azimuth)), NAME)
    shafts = [np.linspace(each.tail, each.tip) for each in solids(picture, Arrow)]
    points = picture.navigator.to_page(np.vstack(shafts))
    for label in marks(picture, Label, "fit"):
        assert not (label.text.startswith("0.") and Rect(*box(label)).holds(points).any())


@pytest.mark.parametrize("size", [HALF, (960, 860), (960, 760), (1920, 1080)])
@pytest.mark.parametrize("name", ["opening", "galton"])
def test_the_key_stands_by_the_grid(name, size):
    picture = draw(OPENING if name == "opening" else classic("galton", ["parent"], "child"), NAME, size)
    keys = [each for each in marks(picture, Label) if each.text.startswith("one cell")]
    assert keys or (name == "galton" and size[1] < 1080), "only a long key in a low panel may lack room"
    rim = picture.navigator.to_page(marks(picture, Solids)[0].plane.outline)
    near = Rect(*rim.min(axis=0), *rim.max(axis=0)).inset(-100)
    assert all(near.contains(Rect(*box(key)).centre) for key in keys)


def test_a_grid_of_slivers_is_fainter():
    assert [grid_of((1 + 0j, second), Disc(0j, 0.65)).clarity for second in (1 + 1j, 1 + 0.1j)] == [1, 0.5]


@pytest.mark.parametrize("guess", [Line(3, 9), Line(-2, -3), Line(0, 40), Line(-1e9, 1e12)])
def test_a_distant_guess_is_pointed_to_and_leaves_the_plane_as_it_was(guess):
    picture = draw(refit_views(OPENING.with_model(guess=guess, guess_shown=1.0)), NAME)
    before, after = (marks(each, Solids)[0].plane.outline for each in (draw(OPENING, NAME), picture))
    assert after == pytest.approx(before)
    assert "to g" in text(picture) and not solids(picture, Arrow, "guess")
    (way,) = solids(picture, Lines, "guess")
    tip, wanted = way.ends[0, 1], vectors_of(OPENING).of_line(guess)
    assert tip / np.linalg.norm(tip) == pytest.approx(wanted / np.linalg.norm(wanted))
    assert Rect(0, 0, *HALF).contains(picture.navigator.to_page(tip))


def test_centred_h_is_a_multiple_of_centred_x_alone():
    scene = with_parts(CENTRED.set(without_views(OPENING), True))
    assert "h − μ sub y ·1 = 0.5·(x − μₓ·1)" in draw(scene, NAME).description


def test_no_shadow_gives_h_away():
    def shadow(scene, **view):
        return any(arrow.shadow for arrow in solids(draw(scene, NAME, **view), Arrow))

    assert shadow(OPENING) and shadow(OPENING, animation="projection", progress=0.35)
    assert not shadow(OPENING.with_model(fit_shown=0.0))
    assert not shadow(OPENING, animation="projection", progress=0.2)
