"""The grid is made of the columns, and h is a sum of them."""

import numpy as np
import pytest

from hatspace.drawing.marks import Arrow, Lines
from hatspace.figures.column_space.framing.disc import Disc
from hatspace.figures.column_space.grid import grid_of
from hatspace.figures.column_space.vectors import CENTRED, NAME, vectors_of
from hatspace.figures.column_space.views import camera_of
from hatspace.figures.scenes import refit_views, with_initial_views, without_views
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import opening_scene
from support.pictures import draw, solids, text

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


def test_centred_h_is_a_multiple_of_centred_x_alone():
    scene = with_parts(CENTRED.set(without_views(OPENING), True))
    assert "h − μy·1 = 0.5·(x − μx·1)" in draw(scene, NAME).description


def test_no_shadow_gives_h_away():
    def shadow(scene, **view):
        return any(arrow.shadow for arrow in solids(draw(scene, NAME, **view), Arrow))

    assert shadow(OPENING) and shadow(OPENING, animation="projection", progress=0.35)
    assert not shadow(OPENING.with_model(fit_shown=0.0))
    assert not shadow(OPENING, animation="projection", progress=0.2)
