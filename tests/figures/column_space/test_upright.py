"""With three points ℝ³ stands upright: its axes, numbers, markers, views and saved cameras."""

import itertools
import json
import math
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Arrow, Label, Points, Solids
from hatspace.drawing.picture import Target
from hatspace.figures.column_space.figure import SETTINGS
from hatspace.figures.column_space.vectors import NAME
from hatspace.figures.column_space.views import camera_of, refit_keeping_angle
from hatspace.figures.scenes import refit_views, with_initial_views
from hatspace.figures.transition import between
from hatspace.lesson.edits import move_point
from hatspace.maths.rotations import about_axis, part_way
from hatspace.storage.lesson_files import open_lesson
from support.driver import ControllerDriver
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, solids, text
from support.reference import SET_A, SET_B

SETTING = {setting.title: setting for setting in SETTINGS}
POINTS = {
    "ordinary": ([1, 2, 4], [2, 1, 4]),
    "other side": ([-1, 0, 1], [1, 4, 2]),
    "negative": ([1, 3, 4], [-3, 2, -4]),
    "large means": ([1990, 2000, 2020], [170, 176, 172]),
    "on a line": ([1, 2, 3], [2, 4, 6]),
    "equal x": ([2, 2, 2], [1, 4, 2]),
    "zero": ([1, 2, 3], [0, 0, 0]),
    "huge": ([1e12, 2e12, 5e12], [-3e14, 1e14, 2e14]),
}


def arrow(picture, role):
    return max(solids(picture, Arrow, role), key=lambda each: each.width)


def axes(picture):
    return np.array([each.tip / math.hypot(*each.tip) for each in solids(picture, Arrow, "ink")])


def as_seen(picture, vectors):
    """Right, up and towards the viewer."""
    projection = picture.navigator
    return vectors @ projection.matrix.T * (1, -1, 1) / (projection.unit * projection.camera.zoom)


@pytest.mark.parametrize("case", ["ordinary", "other side", "negative", "equal x", "huge"])
def test_the_axes_are_upright_and_right_handed_and_y_and_h_have_their_coordinates(case):
    (x, y), scene = POINTS[case], scene_of(POINTS[case])
    picture, camera = draw(scene, NAME), camera_of(scene)
    seen, tilt = as_seen(picture, axes(picture)), math.radians(camera.elevation)
    assert seen[2] == pytest.approx([0, math.cos(tilt), math.sin(tilt)]) and np.linalg.det(
        seen
    ) == pytest.approx(1)
    design = np.column_stack([np.ones(3), np.divide(x, max(x))])
    fitted = design @ np.linalg.lstsq(design, y)[0]
    for role, values in (("data", y), ("fit", fitted)):
        assert axes(picture) @ arrow(picture, role).tip * camera.length == pytest.approx(values)


def test_ticks_stand_at_their_values():
    scene = scene_of(([1, 2, 4], [20, 10, 40]))
    picture = draw(scene, NAME, FULL)
    ticks = [label for label in marks(picture, Label, "muted") if label.text.lstrip("−").isdigit()]
    assert len(ticks) >= 4
    for tick in ticks:
        places = picture.navigator.to_page(
            axes(picture) * float(tick.text.replace("−", "-")) / camera_of(scene).length
        )
        assert np.hypot(*(places - tick.at).T).min() < 70


def test_the_columns_of_numbers_are_hidden_with_what_they_belong_to():
    scene = scene_of(SET_B).with_options(NAME, lengths=False)
    assert "y\n6\n0\n0\n=\nh\n5\n2\n−1\n+\ne\n1\n−2\n1" in text(draw(scene, NAME))
    unfitted = draw(scene.with_model(fit_shown=0.0), NAME)
    assert "y\n6\n0\n0" in text(unfitted) and not marks(unfitted, role="fit") + marks(unfitted, role="error")
    assert "6\n0\n0" not in text(draw(scene.with_options(NAME, y=False), NAME))


def test_the_numbers_hold_still_in_a_drag():
    scene = scene_of(POINTS["ordinary"])
    pictures = [
        draw(move_point(scene, 1, 2, y), NAME, dragged=Target("point", 1, True)) for y in (0.3, 1, 2.21)
    ]
    firsts = [
        next(each for each in marks(p, Label, "data") if each.text.startswith("4.000")) for p in pictures
    ]
    assert len({label.at for label in firsts}) == 1


def test_a_point_and_its_axis_are_marked_alike_and_light_each_other():
    app = ControllerDriver(scene_of(POINTS["ordinary"]))
    for figure in ("data", NAME):
        assert all(f"y{k}" in app.text(figure) for k in "123")
    app.hover(app.position_of(1))
    assert len(solids(app.picture(NAME), Arrow, "ink")) == 2
    app.click(app.position_of(2, "axis", NAME))
    assert app.scene.selection == (2,)
    assert any(each.shape == "ring" and len(each.xy) for each in marks(app.picture(), Points, "ink"))
    app.close()
    assert "y1" not in text(draw(scene_of(POINTS["ordinary"]), "data"))


@pytest.mark.parametrize("size", [HALF, (960, 830), FULL, QUARTER, (740, 600)])
@pytest.mark.parametrize("case", POINTS)
def test_nothing_is_cut_off_and_no_labels_clash_from_any_side(case, size):
    scene = scene_of(POINTS[case])
    for azimuth, elevation in [*itertools.product(range(5, 360, 72), (-50, 0, 25)), (0, 90)]:
        camera = replace(camera_of(scene), azimuth=azimuth, elevation=elevation)
        picture = draw(scene.with_view(NAME, camera), NAME, size)
        plane = marks(picture, Solids)[0].plane
        points = [*(plane.outline if plane else ()), *(each.tip for each in solids(picture, Arrow))]
        assert Rect(0, 0, *size).inset(8).holds(picture.navigator.to_page(points)).all()
        assert not label_faults(picture, size), (azimuth, elevation)
        if case == "ordinary" and elevation == 25:
            assert {"y1", "y2", "y3"} <= set(text(picture).split())


@pytest.mark.parametrize("seed", range(60))
def test_at_home_no_arrow_or_axis_points_at_the_viewer_or_hides_another(seed):
    random = np.random.default_rng(seed)
    picture = draw(scene_of(random.normal(random.choice([0, 2, -2, 30], (2, 1)), 1, (2, 3))), NAME)
    vectors = np.array([each.tip - each.tail for each in solids(picture, Arrow)])
    vectors /= np.linalg.norm(vectors, axis=1)[:, None]
    seen = as_seen(picture, vectors) @ (1, 1j, 0)
    assert abs(seen).min() > 0.35
    from_origin = [k for k, each in enumerate(solids(picture, Arrow)) if not each.tail.any()]
    for first, second in itertools.combinations(from_origin, 2):
        angle = math.degrees(math.acos(np.clip(vectors[first] @ vectors[second], -1, 1)))
        assert abs(np.angle(seen[first] / seen[second], deg=True)) >= min(6, 0.2 * angle) - 1e-4


@pytest.mark.parametrize("case", ["ordinary", "other side", "negative", "large means"])
def test_edge_on_looks_along_the_plane_and_from_above_down_e(case):
    scene = scene_of(POINTS[case])
    picture = draw(SETTING["Edge-on"].run(scene), NAME)
    y, h = arrow(picture, "data").tip, arrow(picture, "fit").tip
    origin, tip, foot = picture.navigator.to_page([np.zeros(3), y, h]) @ (1, 1j)
    assert abs(np.angle((tip - foot) / (foot - origin), deg=True)) == pytest.approx(90)
    assert abs(tip - foot) / abs(foot - origin) == pytest.approx(math.dist(y, h) / math.hypot(*h))
    rim = picture.navigator.to_page(marks(picture, Solids)[0].plane.outline) @ (1, 1j)
    assert ((rim - origin) / (foot - origin)).imag == pytest.approx(0, abs=1e-6)
    above = draw(SETTING["From above"].run(scene), NAME).navigator
    assert above.to_page(y) == pytest.approx(above.to_page(h)) and above.nearness(y) > above.nearness(h)


@pytest.mark.parametrize("case", ["ordinary", "other side", "equal x"])
def test_the_switch_to_the_floor_is_a_smooth_and_rigid_turn(case):
    upright = scene_of(POINTS[case])
    floor = SETTING["Upright"].set(upright, False)
    pictures = [draw(between(upright, floor, t), NAME) for t in np.linspace(0, 1, 61).tolist()]
    path = np.array([each.navigator.to_page([arrow(each, "data").tip, *axes(each) / 2]) for each in pictures])
    assert np.abs(np.diff(path, axis=0)).max() < 45
    assert [np.linalg.det(as_seen(each, axes(each))) for each in pictures] == pytest.approx([1] * 61)
    error = arrow(pictures[-1], "error")
    assert as_seen(pictures[-1], error.tip - error.tail)[0] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("case", ["ordinary", "other side"])
def test_the_axes_fade_without_a_jump(case, upright):
    start = SETTING["Upright"].set(scene_of(POINTS[case]), upright)
    end = SETTING["Axes y₁, y₂, y₃"].set(start, False)
    pictures = [draw(between(start, end, t), NAME) for t in np.linspace(0, 1, 61).tolist()]
    path = np.array(
        [each.navigator.to_page([arrow(each, role).tip for role in ("data", "fit")]) for each in pictures]
    )
    assert np.abs(np.diff(path, axis=0)).max() < 45


def test_a_refit_keeps_the_axes_where_they_point():
    scene = scene_of(POINTS["ordinary"])
    before, after = draw(scene, NAME), draw(refit_views(move_point(scene, 1, 9, -30)), NAME)
    assert as_seen(after, axes(after)) == pytest.approx(as_seen(before, axes(before)))
    assert Rect(0, 0, *HALF).contains(after.navigator.to_page(arrow(after, "data").tip))


def test_removing_points_until_three_are_left_stands_the_space_up():
    picture = draw(refit_views(scene_of(SET_A).with_data(removed=frozenset({0, 1, 2}))), NAME)
    assert as_seen(picture, axes(picture))[2, 0] == pytest.approx(0, abs=1e-9)


def test_a_camera_saved_without_the_option_keeps_the_plane_as_its_floor(tmp_path):
    view = {"azimuth": 40, "elevation": 30, "length": 6, "heading": 40.9, "box": {"tilt": 0, "side": 1}}
    table = {
        "columns": [{"name": name, "values": list(each)} for name, each in zip("xy", SET_B, strict=True)]
    }
    step = {"scene": {"data": {"table": 0}, "panels": [{"figure": NAME, "view": view}]}}
    path = tmp_path / "three.hatspace"
    path.write_text(json.dumps({"hatspace": 2, "steps": [step], "tables": [table]}))
    opened = with_initial_views(open_lesson(path).steps[0].scene)
    for scene in (opened, refit_keeping_angle(opened), refit_views(move_point(opened, 0, 0, 60))):
        assert draw(scene, NAME).navigator.to_world == pytest.approx(np.diag([1, -1, 1]))
        assert (camera_of(scene).azimuth, camera_of(scene).elevation) == (40, 30)


@pytest.mark.parametrize("angle", [0, 1, -2.5, math.pi])
def test_half_of_a_turn_made_twice_is_the_turn(angle):
    start, turn = about_axis(np.array([0.6, 0, 0.8]), 2), about_axis(np.array([2, -1, 2]) / 3, angle)
    half = part_way(start, turn @ start, 0.5) @ start.T
    assert half @ half == pytest.approx(turn) and np.trace(half) >= 1 - 1e-9


def test_the_lessons_three_points_open_with_y1_on_the_left_and_y2_on_the_right():
    picture = draw(scene_of(([-1, 0, 1], [0, 4, 2])), NAME)
    tips = picture.navigator.to_page([each.tip for each in solids(picture, Arrow, "ink")])
    (left, down), (right, below), (_, up) = tips - picture.navigator.origin
    assert left < 0 < right and up < 0 < min(down, below)


@pytest.mark.parametrize("height", [760, 860, 1080])
def test_a_marker_under_the_lengths_keeps_its_name(height):
    scene = SETTING["Upright"].set(scene_of(([-1, 0, 1], [0, 4, 2])), False)
    assert {"y1", "y2", "y3"} <= set(text(draw(scene, NAME, (960, height))).split("\n"))


def test_the_planes_words_stand_below_an_axis_that_reaches_under_it():
    picture = draw(SETTING["Upright"].set(scene_of(([-1, 0, 1], [0, 4, 2])), False), NAME)
    lowest = next(each for each in picture.handles if each.name == "axis").at[:, 1].max()
    name, key = (each for each in marks(picture, Label) if each.text.startswith(("column space", "one cell")))
    assert lowest < name.at[1] < key.at[1]
