"""Framing, the literal axes, handles and animations."""

import math
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Arrow, Balls
from hatspace.drawing.picture import DrawContext, Move
from hatspace.figures.column_space.context import ColumnSpaceContext
from hatspace.figures.column_space.figure import SETTINGS
from hatspace.figures.column_space.literal_axes import axes_of
from hatspace.figures.column_space.vectors import CENTRED, NAME
from hatspace.figures.column_space.views import camera_of
from hatspace.figures.scenes import refit_views, with_initial_views
from hatspace.figures.shared.guessing import with_guess
from hatspace.figures.shared.resampling import TRUTH
from hatspace.figures.shared.results import fit_of
from hatspace.figures.transition import between
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import opening_scene
from support.course_scenes import classic, course, xy
from support.metrics import measure
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, solids, text
from support.reference import DEGENERATE, SET_A, SET_B
from support.worked_examples import resampled_ys

SETTING = {setting.title: setting for setting in SETTINGS}
X, Y = np.array(SET_A, dtype=float)
AWKWARD = {
    "falling": (X, -Y),
    "time stamps": (X + 1e9, Y),
    "huge": (X * 1e12, Y * 1e12),
    "tiny": (X * 1e-12, (Y - 4) * 1e-12),
    "three": SET_B,
}


def room(scene, size=HALF):
    return ColumnSpaceContext(scene, DrawContext(*size, measure))


def without_perspective(seen):
    return replace(seen.projection, distance=math.inf)


def tips(scene, size=HALF):
    seen = room(scene, size)
    return without_perspective(seen).to_page([np.zeros(3), seen.y, seen.h])


@pytest.mark.parametrize("size", [HALF, FULL, QUARTER])
@pytest.mark.parametrize("case", AWKWARD)
def test_any_data_open_large_with_h_pointing_right(case, size):
    scene = SETTING["Upright"].set(scene_of(AWKWARD[case]), False)
    origin, y, h = tips(scene, size)
    assert math.dist(origin, y) > 0.3 * min(size) and (y > 0).all() and (y < size).all()
    camera = camera_of(scene)
    assert (h - origin)[0] > 0 and (h - origin)[1] / (h - origin)[0] == pytest.approx(
        math.tan(math.radians(camera.azimuth)) * math.sin(math.radians(camera.elevation))
    )
    assert y[0] == pytest.approx(h[0]) and y[1] < h[1]
    assert not label_faults(draw(scene, NAME, size), size)


def test_a_large_mean_opens_centred_and_a_rescaled_column_says_so():
    galton = classic("galton", ["parent"], "child")
    assert CENTRED.get(galton) and "y − μy·1" in text(draw(galton, NAME))
    assert not CENTRED.get(with_initial_views(opening_scene()))
    seen = room(SETTING["Centred"].set(galton, False))
    assert all(0.2 <= np.linalg.norm(column) <= 1.4 for column in seen.columns)
    assert "50·1" in text(draw(seen.scene, NAME))


def test_the_view_is_kept_after_a_small_move_and_mended_after_a_large_one():
    scene = with_initial_views(opening_scene())
    assert camera_of(refit_views(move_point(scene, 0, -4, 2))) == camera_of(scene)
    y = tips(refit_views(move_point(scene, 0, -4, 60)))[1]
    assert (y > 0).all() and (y < HALF).all()


def test_edge_on_shows_the_true_triangle_and_from_above_y_covers_h():
    scene = with_initial_views(opening_scene())
    origin, y, h = tips(SETTING["Edge-on"].run(scene))
    assert math.dist(y, h) / math.dist(origin, h) == pytest.approx(11**0.5 / 7)
    _, y, h = tips(SETTING["From above"].run(scene))
    assert y == pytest.approx(h)


def test_centring_glides():
    raw = with_initial_views(opening_scene())
    centred = SETTING["Centred"].set(raw, True)
    path = np.array([tips(between(raw, centred, t)) for t in np.linspace(0, 1, 41).tolist()])
    assert np.abs(np.diff(path, axis=0)).max() < 20


def literal_axes(scene):
    seen = room(scene)
    return axes_of(seen.vectors) @ seen.projection.matrix[:2].T


def test_with_three_points_a_vertical_drag_slides_y_along_one_axis_and_through_the_plane():
    scene = scene_of(([1, 2, 4], [2, 1, 5]))
    moved, axes = move_point(scene, 1, 2, 6), literal_axes(scene)
    assert literal_axes(moved) == pytest.approx(axes)
    assert tips(moved)[1] - tips(scene)[1] == pytest.approx(axes[1] * 5 / camera_of(scene).length)
    assert room(moved).y[2] * room(scene).y[2] < 0


def test_with_three_points_a_horizontal_drag_tilts_the_plane_about_one():
    scene = scene_of(([1, 2, 4], [2, 1, 5]))
    for x in (0.0, 3.5, 9.0):
        moved, axes = move_point(scene, 1, x, 1), literal_axes(scene)
        origin, y, h = tips(moved)
        assert literal_axes(moved) == pytest.approx(axes) and y == pytest.approx(tips(scene)[1])
        assert h - origin == pytest.approx(fit_of(moved).fitted @ axes / camera_of(scene).length)


@pytest.mark.parametrize("centred", [False, True])
def test_the_guess_vector_follows_the_pointer(centred):
    scene = with_guess(SETTING["Centred"].set(course("A"), centred))
    handle = draw(scene, NAME).handles[0]
    assert handle.name == "guess vector"
    moved = handle.move(scene, Move(0, (0, 0), (50, -20)))
    assert draw(moved, NAME).handles[0].at[0] - handle.at[0] == pytest.approx([50, -20])


def test_the_projection_brings_light_then_h_then_e():
    def roles(progress):
        picture = draw(course("A"), NAME, animation="projection", progress=progress)
        return {mark.role for mark in marks(picture)} & {"accent", "fit", "error"}

    assert [roles(t) for t in (0.2, 0.5, 0.75, 1.0)] == [
        {"accent"},
        {"accent", "fit"},
        {"accent", "fit", "error"},
        {"fit", "error"},
    ]


def test_a_hidden_fit_hides_h_and_e():
    scene = with_guess(TRUTH.set(course("A"), True)).with_options(NAME, angle=True).with_model(fit_shown=0.0)
    picture = draw(scene, NAME)
    assert not marks(picture, role="fit") and not marks(picture, role="error") and "θ" not in text(picture)


@pytest.mark.parametrize("ridge", [0.0, 2.0])
@pytest.mark.parametrize("centred", [False, True])
def test_each_resampled_y_falls_to_its_own_h(centred, ridge):
    scene = SETTING["Centred"].set(TRUTH.set(course("A"), True), centred).with_model(ridge=ridge)
    seen, sample = room(scene), resampled_ys(scene)[3]
    h = fit_of(scene_of((xy(scene)[0], sample)).with_model(ridge=ridge)).fitted
    placed = seen.vectors.space.coordinates(np.array([sample, h]) - centred * Y.mean()) / seen.camera.length
    start, end = placed
    before = draw(scene, NAME, animation="flatten", progress=0.0)
    assert min(math.dist(start, dot) for mark in solids(before, Balls, "data") for dot in mark.xyz) < 1e-9
    assert not solids(before, Balls, "fit") and "seen in projection" in before.description
    assert solids(draw(scene, NAME), Balls, "fit")[0].xyz[3] == pytest.approx(end)


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("no points", "no y to project"),
        ("one point", "h = y"),
        ("all x equal", "Rank 1"),
        ("all y zero", "zero vector"),
        ("two points", "e = 0"),
        ("on a line", "e = 0"),
    ],
)
def test_degenerate_scenes_are_explained_and_a_perfect_fit_has_no_error_arrow(case, words):
    picture = draw(scene_of(DEGENERATE[case]).with_options(NAME, lengths=False), NAME)
    assert words in picture.description
    assert bool(marks(picture, role="error")) == (case == "all x equal")


def test_the_view_follows_the_model_even_to_one_with_no_columns():
    scene = SETTING["Degree"].set(scene_of((X, 20 - Y)), 3)
    origin, _, h = tips(scene)
    assert h[0] - origin[0] > 300
    scene = refit_views(SETTING["Intercept"].set(SETTING["Degree"].set(scene, 0), False))
    assert "no columns" in draw(scene, NAME).description


@pytest.mark.parametrize(
    ("hidden", "arrows", "gone"),
    [
        ("Vector y", {"slate", "guess"}, {"y", "h = Hy", "e", "θ", "y − g", "truth"}),
        ("Columns", {"data", "fit", "error", "guess"}, {"1", "x"}),
        ("Plane", {"data", "slate"}, {"h = Hy", "e", "θ", "g", "column space of X", "‖e‖2"}),
    ],
)
def test_what_depends_on_a_hidden_thing_is_hidden_with_it(hidden, arrows, gone):
    scene = with_guess(TRUTH.set(with_initial_views(opening_scene()), True)).with_options(NAME, angle=True)
    picture = draw(SETTING[hidden].set(scene, False), NAME)
    assert {arrow.role for arrow in solids(picture, Arrow)} == arrows
    assert not gone & set(text(picture).split("\n"))
    assert ("length" in text(picture)) == (hidden != "Vector y")
