"""Things in space as OpenGL draws them, and beside the flat picture of every other renderer."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Arrow, Balls, Label, Lines, Plane, Solids
from hatspace.drawing.theme import DARK, LIGHT
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene
from hatspace.render.gl import painter as gl_painter
from hatspace.render.gl import solid_shaders
from hatspace.render.gl.panel import GLPanel
from hatspace.render.qt.painter import MarkPainter
from support.pictures import draw, near, pixels, scene_of
from support.reference import SET_B
from support.space import DIRECTIONS, FLOOR, SIZE, seeded_solids, seen_from, vector
from support.worked_examples import scene_from

FRONT = seen_from(0, 0)


@pytest.fixture
def opengl(qtbot):
    """Paints marks with OpenGL, and gives the red, green and blue of each pixel."""
    panel, failures = GLPanel(None), []
    panel.failed.connect(lambda: failures.append(True))
    qtbot.addWidget(panel)
    panel.resize(*SIZE)

    def paint(*marks, scale=1.0, theme=LIGHT):
        panel.show_marks(marks, scale, theme)
        image = pixels(panel.grabFramebuffer())[..., :3].astype(int)
        assert not failures
        return image

    yield paint
    panel.release()


def flat(*marks, scale=1.0, theme=LIGHT):
    image = QImage(*SIZE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        MarkPainter().paint(painter, marks, Rect(0, 0, *SIZE), scale, theme, opaque=True)
    return pixels(image)[..., :3].astype(int)


def unlike(first, second):
    """The share of the inked blocks of 4×4 pixels whose colours differ by more than shading can."""
    first, second = (each.reshape(SIZE[1] // 4, 4, -1, 4, 3).mean(axis=(1, 3)) for each in (first, second))
    inked = np.abs(second - second[0, 0]).max(axis=2) > 60
    assert inked.sum() > 100
    return (np.abs(first - second).max(axis=2) > 60).sum() / inked.sum()


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_the_two_pictures_agree_from_every_direction(opengl, theme):
    for seed, direction in enumerate(DIRECTIONS):
        solids = seeded_solids(seed, seen_from(*direction))
        assert unlike(opengl(solids, theme=theme), flat(solids, theme=theme)) < 0.02, direction


@pytest.mark.parametrize(
    ("scene", "figure"),
    [
        (opening_scene(), "column-space"),
        (scene_of(SET_B), "column-space"),
        (scene_from(*np.random.default_rng(0).normal(size=(3, 25))), "data"),
    ],
    ids=["column space", "three points", "two predictors"],
)
def test_they_agree_for_the_figures(opengl, scene, figure):
    scene = showing(scene, [figure])
    for azimuth, elevation in DIRECTIONS:
        camera = replace(scene.panel(figure).view, azimuth=azimuth, elevation=elevation)
        picture = draw(scene.with_view(figure, camera), figure, (SIZE[0] / 0.6, SIZE[1] / 0.6))
        marks = [mark for mark in picture.marks if not isinstance(mark, Label)]
        assert unlike(opengl(*marks, scale=0.6), flat(*marks, scale=0.6)) < 0.03, (azimuth, elevation)


def test_they_agree_at_twice_the_scale(opengl):
    solids = seeded_solids(0, seen_from(20, 25))
    assert unlike(opengl(solids, scale=2.0), flat(solids, scale=2.0)) < 0.02


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_crossing_rods_the_nearer_shows(opengl, order):
    """The rod that is nearer where they cross is the farther at its middle, so no sorting would do."""
    nearer = Arrow(vector(-0.2, -0.4, 0), vector(1, 1.4, 0), "data", 14)
    farther = Arrow(vector(0, 0.05, -0.5), vector(0, 0.05, 0.5), "error", 14)
    red, _, blue = opengl(Solids(FRONT, (nearer, farther)[::order]))[260, 320]
    assert blue > red + 80


def test_under_perspective_a_long_line_passes_on_the_right_side_of_a_ball(opengl):
    projection, start, end = seen_from(0, 30, 3.0), vector(-0.5, -1, 0), vector(0.5, 1, 0)
    for side in (1, -1):
        ball = Balls(0.07 * side * projection.towards_eye(np.zeros(3))[None], "data", 16)
        red, _, blue = opengl(Solids(projection, (Lines(vector([start, end]), "error", 6), ball)))[260, 320]
        assert (blue > red) == (side > 0)


def test_edges_are_smooth(opengl):
    """Down a slanting edge the ink of a column grows steadily, where a jagged one would step."""
    arrow = Arrow(vector(-1, 0, -0.04), vector(1, 0, 0.04), "shade", 12)
    plane = Solids(seen_from(3, 90), (), Plane(FLOOR.outline[9::18], FLOOR.normal, "shade"))
    for solids, rows in ((Solids(FRONT, (arrow,)), slice(240, 261)), (plane, slice(60, 150))):
        ink = 255 - opengl(solids)[rows, 270:370, 0]
        edge = np.minimum(ink / np.median(ink.max(axis=0)) * 1.2, 1).sum(axis=0)
        assert np.ptp(edge) > 2 and np.abs(np.diff(edge)).max() < 0.35


@pytest.mark.parametrize("tilt", [0, 20, 50, 90, 130, 160, 180])
def test_a_translucent_arrow_is_inked_once_and_has_no_holes(opengl, tilt):
    way = vector(0.6 * np.sin(np.radians(tilt)), -np.cos(np.radians(tilt)), 0.8 * np.sin(np.radians(tilt)))
    inked = flat(Solids(FRONT, (Arrow(-way / 4, way / 4, "shade", 16),)))[..., 0] < 128
    inner = np.all([np.roll(inked, (i, j), (0, 1)) for i in (-2, 2) for j in (-2, 2)], axis=0)
    red = opengl(Solids(FRONT, (Arrow(-way / 4, way / 4, "data", 16, 0.5),)))[..., 0]
    assert red[red < 255].min() >= 126 and red[inner].max() < 185


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
@pytest.mark.parametrize("role", ["data", "fit", "error", "guess"])
def test_lighting_keeps_the_colour(opengl, theme, role):
    image = opengl(Solids(FRONT, (Arrow(vector(-1, 0, -0.5), vector(1, 0, 0.5), role, 14),)), theme=theme)
    inked = ~near(image, theme.colours["paper"], 60)
    assert near(np.median(image[inked], axis=0), theme.colours[role], 20)


def test_the_plane_dims_what_is_behind_it_and_takes_a_shadow_without_bands(opengl):
    projection = seen_from(0, 40)
    places = vector((-0.5, 0, 0.4), (0.5, 0, -0.2))
    image = opengl(Solids(projection, (Balls(places, "data", 60, shadow=1),), FLOOR))
    above, below, foot = projection.to_page([*places, places[0] * (1, 1, 0)]).astype(int)
    assert image[below[1], below[0], 0] > image[above[1], above[0], 0] + 80
    across = image[foot[1], foot[0] - 60 : foot[0] + 60, 0]
    assert np.ptp(across) > 40 and np.abs(np.diff(across)).max() <= 4


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_a_shadow_shows_in_either_theme(opengl, theme):
    projection, place = seen_from(0, 40), vector((-0.5, 0, 0.4))
    x, y = projection.to_page(place[0] * (1, 1, 0)).astype(int)
    lit, shaded = (Solids(projection, (Balls(place, "data", 60, shadow=each),), FLOOR) for each in (0, 1))
    for paint in (opengl, flat):
        assert paint(lit, theme=theme)[y, x, 2] - paint(shaded, theme=theme)[y, x, 2] > 20


def test_a_ball_in_a_crowd_looks_as_it_does_alone(opengl):
    places = np.array([(x, 0, z) for x in np.linspace(-1, 1, 15) for z in np.linspace(-0.9, 0.9, 13)])
    crowd, some = (opengl(Solids(FRONT, (Balls(each, "data", 24),))) for each in (places, places[:100]))
    assert (some[:, :300] < 200).any() and np.abs(crowd - some)[:, :300].max() <= 8


def test_a_crowd_of_balls_agrees_too(opengl):
    balls = Balls(np.random.default_rng(0).uniform(-0.6, 0.6, (900, 3)), "data", 9)
    solids = Solids(seen_from(20, 30), (balls,), FLOOR)
    assert unlike(opengl(solids), flat(solids)) < 0.02


@pytest.mark.parametrize("missing", ["depth buffer", "gl_FragDepth"])
def test_without_depth_opengl_draws_the_flat_picture(opengl, monkeypatch, qtlog, missing):
    if missing == "depth buffer":
        monkeypatch.setattr(gl_painter, "_has_depth_buffer", lambda: False)
    else:
        monkeypatch.setattr(
            solid_shaders, "_FRAGMENT", solid_shaders._FRAGMENT.replace("gl_FragDepth", "gone")
        )
    solids = seeded_solids(0, seen_from(20, 25))
    with qtlog.disabled():
        assert unlike(opengl(solids), flat(solids)) < 0.005
