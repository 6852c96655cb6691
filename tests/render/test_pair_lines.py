from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from hatspace.drawing.marks import PairLines
from hatspace.drawing.pair_lines.ink import STROKED_UP_TO, line_width, plain_curve
from hatspace.drawing.theme import DARK, LIGHT
from hatspace.render.qt.pair_lines import PairLinesPainter
from support.reference import DEGENERATE, shared
from support.refiner import ManualRefiner

RECT = (16, 8, 496, 488)
SIDE = 512


def mark_of(n, **settings):
    x, noise = np.random.default_rng(n).normal(0, 60, (2, n))
    return PairLines(np.column_stack([256 + x, 256 - 0.6 * x + noise]), RECT, **settings)


def picture(draw, scale=1, depth=QImage.Format.Format_ARGB32_Premultiplied):
    """Premultiplied blue, green, red and alpha of what `draw` paints inside the rectangle."""
    image = QImage(int(SIDE * scale), int(SIDE * scale), depth)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setClipRect(QRectF(RECT[0] * scale, RECT[1] * scale, 480 * scale, 480 * scale))
        draw(painter)
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(float)


def painted(mark, pairs=None, scale=1):
    pairs = pairs or PairLinesPainter()
    return picture(lambda painter: pairs.paint(painter, mark, scale, LIGHT), scale)


def assert_looks_alike(ours, expected, levels=2.0):
    """The same ink in the same places, seen from so far that 16 pixels merge."""
    ours, expected = (
        pixels.reshape(32, len(pixels) // 32, 32, -1, 4).mean(axis=(1, 3)) for pixels in (ours, expected)
    )
    assert expected.max() > 10
    assert np.abs(ours - expected).mean() < levels


class LivePainter:
    def __init__(self):
        self.refiner = ManualRefiner()
        self.pairs = PairLinesPainter(self.refiner)

    def frame(self, mark):
        return painted(mark, self.pairs)

    def at_rest(self, mark):
        pixels = self.frame(mark)
        if not self.pairs.is_final:
            assert self.refiner.finish()
            pixels = self.frame(mark)
        assert self.pairs.is_final
        return pixels


@pytest.fixture
def live():
    live = LivePainter()
    yield live
    live.pairs.close()


@pytest.mark.parametrize("n", [7, 25, 60])
def test_it_matches_a_stroke_for_every_pair(n):
    mark = mark_of(n)
    colour = QColor(LIGHT.colours["slate"])
    colour.setAlphaF(1 - np.exp(-plain_curve(n, 1).gain))

    def brute_force(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, line_width(n) + 0.001))  # Qt draws a pen of 1 thinner on the slant.
        for a, b in combinations(mark.points, 2):
            far = (b - a) * 800 / np.hypot(*(b - a))
            painter.drawLine(QLineF(*(a - far), *(a + far)))

    ours, expected = painted(mark), picture(brute_force, depth=QImage.Format.Format_RGBA64_Premultiplied)
    assert_looks_alike(ours, expected)
    assert np.corrcoef(ours[..., 3].ravel(), expected[..., 3].ravel())[0, 1] > 0.99


@pytest.mark.parametrize("weighted", [0, 1])
@pytest.mark.parametrize("n", [7, 30, 100, 300, 3500])
def test_a_drag_and_a_release_equal_a_fresh_drawing(live, n, weighted):
    mark = mark_of(n, weighted=weighted)
    live.at_rest(mark)
    for place in (mark.points[3], (100, 90), (400.5, 420.5)):
        points = mark.points.copy()
        points[3] = place
        mark = replace(mark, points=points, lit=(3,), moving=3)
        dragged = live.frame(mark)
    assert_looks_alike(dragged, painted(mark))
    mark = replace(mark, lit=(), moving=None)
    released, fresh = live.frame(mark), painted(mark)
    assert_looks_alike(released, fresh, 0.3)
    assert np.abs(live.at_rest(mark) - fresh).max() <= 2


@pytest.mark.parametrize("n", [7, 30, 300])
def test_grabbing_a_point_that_is_not_lit_changes_nothing_to_see(live, n):
    mark = mark_of(n)
    before = live.at_rest(mark)
    assert_looks_alike(live.frame(replace(mark, moving=2)), before, 0.5)


@pytest.mark.parametrize("n", [50, 100, 1000])
def test_a_draft_has_the_ink_of_the_refined_picture(live, n):
    mark = mark_of(n)
    draft = live.frame(mark)
    assert not live.pairs.is_final
    assert_looks_alike(draft, live.at_rest(mark), 2.5)


def test_ties_are_drawn_as_often_as_they_occur(live):
    points = np.loadtxt(shared("classic/galton.csv"), delimiter=",", skiprows=1)
    mark = PairLines((points - 68) * 30 + 256, RECT, weighted=1)
    apart = mark.points + np.random.default_rng(0).normal(0, 1e-3, points.shape)
    assert_looks_alike(live.at_rest(mark), painted(replace(mark, points=apart)), 5)


@pytest.mark.parametrize("n", [7, 40, 300, 5000])
def test_a_full_collapse_is_the_least_squares_line(n):
    mark = mark_of(n, collapse=1, lit=(0,))
    mark.points[1, 0] = mark.points[2, 0]
    slope, intercept = np.polyfit(*mark.points.T, 1)
    y, x = np.nonzero(painted(mark)[..., 3] > 8)
    distance = (y + 0.5 - slope * (x + 0.5) - intercept) / np.hypot(1, slope)
    assert np.abs(distance).max() < 2
    assert abs(distance.mean()) < 0.3
    assert np.ptp(x) > 400


def test_a_vertical_line_has_no_weight():
    mark = PairLines(np.array([[100.5, 50], [100.5, 300], [100.5, 300]]), RECT)
    assert set(np.nonzero(painted(mark)[..., 3])[1]) == set(range(98, 103))
    assert not painted(replace(mark, weighted=1)).any()
    assert not painted(replace(mark, collapse=1)).any()


@pytest.mark.parametrize("lit", [(0,), (0, 1), (0, 1, 2, 3, 4)])
@pytest.mark.parametrize("n", [7, 50, 400])
@pytest.mark.parametrize("zoom", [1, 12])
def test_lit_lines_look_on_screen_as_they_do_in_an_export(live, n, lit, zoom):
    mark = mark_of(n, lit=lit)
    mark = replace(mark, points=(mark.points - mark.points[5]) * zoom + 256)
    first = live.at_rest(mark)
    assert_looks_alike(first, painted(mark))
    assert np.abs(live.frame(mark) - first).max() <= 8
    assert (first[..., 0] - first[..., 2]).sum() > 1.05 * np.subtract(
        *painted(replace(mark, lit=())).sum(axis=(0, 1))[[0, 2]]
    )


@pytest.mark.parametrize("n", [7, 50, 300])
@pytest.mark.parametrize("scale", [0.5, 2])
def test_the_look_does_not_depend_on_the_scale(n, scale):
    mark = mark_of(n, lit=(1,))
    assert_looks_alike(painted(mark, scale=scale), painted(mark), 2.5)


@pytest.mark.parametrize("n", [7, STROKED_UP_TO, STROKED_UP_TO + 1])
def test_svg_holds_clipped_lines_or_an_image_for_each_colour(tmp_path, n):
    mark, path = mark_of(n, lit=(1,), opacity=0.8), tmp_path / "pairs.svg"
    svg = QSvgGenerator()
    svg.setFileName(str(path))
    svg.setViewBox(QRect(0, 0, SIDE, SIDE))
    with QPainter(svg) as painter:
        PairLinesPainter().paint(painter, mark, 1, LIGHT, vector=True)
    text = path.read_text(encoding="utf-8")
    expected = (n * (n - 1) // 2, 0) if n <= STROKED_UP_TO else (0, 2)
    assert (text.count("<polyline"), text.count("<image")) == expected

    def unclipped(painter):
        painter.setClipping(False)
        QSvgRenderer(str(path)).render(painter)

    pixels = picture(unclipped, depth=QImage.Format.Format_RGBA64_Premultiplied)
    assert not pixels[:, : RECT[0] - 2].any()
    assert_looks_alike(pixels, painted(mark), 3)


@pytest.mark.parametrize("name", DEGENERATE)
@pytest.mark.parametrize("copies", [1, 100])
def test_degenerate_scenes(live, name, copies):
    points = np.tile(np.array(DEGENERATE[name], float).T * 25 + 40, (copies, 1))
    mark = PairLines(points, RECT, weighted=0.5, collapse=0.5, lit=(0,), moving=0)
    has_a_line = len(np.unique(points, axis=0)) > 1
    assert live.frame(mark).any() == painted(mark).any() == has_a_line


def test_a_change_of_theme_colours_the_kept_lines_anew(live):
    mark = mark_of(100, lit=(1,))
    light = live.at_rest(mark)
    live.frame(mark)
    dark = picture(lambda painter: live.pairs.paint(painter, mark, 1, DARK))
    assert np.array_equal(dark[..., 3], light[..., 3])
    assert dark[..., :3].sum() > 1.2 * light[..., :3].sum()
