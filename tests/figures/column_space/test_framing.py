"""The picture is large, is whole from every side, and opens on a view that hides nothing."""

import itertools
import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Arrow, Label, Lines, Solids
from hatspace.drawing.notation import GEOMETRY
from hatspace.figures.column_space.figure import SETTINGS
from hatspace.figures.column_space.framing.disc import RIM, disc_around
from hatspace.figures.column_space.vectors import NAME, vectors_of
from hatspace.figures.column_space.views import camera_of
from hatspace.figures.scenes import refit_views, with_initial_views
from hatspace.lesson.edits import move_point
from hatspace.lesson.format.file import loads
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson
from support.course_scenes import classic
from support.pictures import FULL, HALF, QUARTER, box, draw, label_faults, marks, scene_of, solids

SETTING = {GEOMETRY.plain(setting.title): setting for setting in SETTINGS}
TITLED = 960, 830
TABLES = {
    "cars": (["speed"], "dist"),
    "faithful": (["eruptions"], "waiting"),
    "galton": (["parent"], "child"),
}
DIRECTIONS = [*itertools.product(range(5, 360, 45), (-50, -12, 25, 65)), (0, 0), (0, 90), (90, -90)]


def named(name):
    return with_initial_views(opening_scene()) if name == "opening" else classic(name, *TABLES[name])


def seeded(seed):
    random = np.random.default_rng(seed)
    x = random.normal(random.choice([0, 1, 3]), 1, random.integers(4, 40)) * 10 ** random.uniform(-2, 2)
    y = random.normal(0, 1.5) * x / x.std() + random.normal(random.choice([0, 2, 20]), 1, len(x))
    return scene_of((x, y))


def seen_from(scene, azimuth, elevation):
    return scene.with_view(NAME, replace(camera_of(scene), azimuth=azimuth, elevation=elevation))


def on_page(picture, arrow):
    tail, tip = picture.navigator.to_page([arrow.tail, arrow.tip])
    return complex(*(tip - tail))


@pytest.mark.parametrize("name", ["opening", *TABLES])
def test_y_is_long_on_half_a_slide_and_longer_on_a_whole_one(name):
    pictures = (draw(named(name), NAME, size) for size in (HALF, TITLED, FULL))
    half, titled, full = (abs(on_page(each, *solids(each, Arrow, "data"))) for each in pictures)
    assert half >= 600 and titled >= 550 and full >= 1.2 * half


@pytest.mark.parametrize("size", [HALF, TITLED, FULL, QUARTER])
@pytest.mark.parametrize("case", ["opening", "galton", 0, 1, 2])
def test_nothing_is_cut_off_and_no_labels_clash_from_any_side(case, size):
    scene = named(case) if isinstance(case, str) else seeded(case)
    if case in (1, 2):
        scene = refit_views(SETTING["Guess line" if case == 1 else "Parts of h: C·1 + m·x"].set(scene, True))
    for direction in DIRECTIONS:
        picture = draw(seen_from(scene, *direction), NAME, size)
        points = [*marks(picture, Solids)[0].plane.outline, *(arrow.tip for arrow in solids(picture, Arrow))]
        assert Rect(0, 0, *size).inset(8).holds(picture.navigator.to_page(points)).all(), direction
        assert not label_faults(picture, size), direction


@pytest.mark.parametrize(("size", "by"), [(HALF, 4), (FULL, 2.7), (QUARTER, 4), ((1582, 656), 4)])
def test_y_has_room_to_grow_in_a_drag(size, by):
    picture = draw(move_point(named("opening"), 4, 3, 1 - by), NAME, size)
    (y,) = solids(picture, Arrow, "data")
    assert Rect(0, 0, *size).contains(picture.navigator.to_page(y.tip))


def test_turning_changes_neither_the_scale_nor_the_place_of_the_planes_name():
    scene = named("opening")
    pictures = [draw(seen_from(scene, azimuth, 25), NAME) for azimuth in range(0, 360, 20)]
    places = [label.at for each in pictures for label in marks(each, Label) if "column space" in label.text]
    assert len(places) == len(pictures) and np.ptp(places, axis=0).max() < 1
    assert len({each.navigator.unit for each in pictures}) == 1


@pytest.mark.parametrize("seed", range(60))
def test_at_home_no_arrow_points_at_the_viewer_or_hides_another(seed):
    picture = draw(seeded(seed), NAME)
    arrows = solids(picture, Arrow)
    lengths = {arrow: math.dist(arrow.tail, arrow.tip) for arrow in arrows}
    for arrow in arrows:
        seen = abs(on_page(picture, arrow))
        assert seen > (0.8 if arrow.role == "data" else 0.45) * lengths[arrow] * picture.navigator.unit
        assert arrow.role != "slate" or seen > 90
    for first, second in itertools.combinations([arrow for arrow in arrows if not arrow.tail.any()], 2):
        cosine = first.tip @ second.tip / (lengths[first] * lengths[second])
        apart = abs(np.angle(on_page(picture, first) / on_page(picture, second), deg=True))
        assert apart >= min(9, 0.3 * math.degrees(math.acos(min(1, max(-1, cosine))))) - 1e-4


@pytest.mark.parametrize("size", [HALF, (960, 905), TITLED])
@pytest.mark.parametrize("name", ["opening", *TABLES])
def test_at_home_no_name_crosses_a_centred_arrow(name, size):
    scene = SETTING["Centred"].set(SETTING["Angle"].set(named(name), True), True)
    picture = draw(scene, NAME, size)
    shafts = picture.navigator.to_page([np.linspace(each.tail, each.tip) for each in solids(picture, Arrow)])
    assert not [label.text for label in marks(picture, Label) if box(label).inset(4).holds(shafts).any()]


@pytest.mark.parametrize("name", TABLES)
def test_a_centred_x_reaches_beyond_h(name):
    picture = draw(named(name), NAME)
    (_, x), (h,) = solids(picture, Arrow, "slate"), solids(picture, Arrow, "fit")
    assert abs(on_page(picture, x)) > abs(on_page(picture, h)) + 50


def test_centring_takes_a_camera_from_home_to_the_new_home_and_leaves_any_other():
    scene = named("opening")
    centred = SETTING["Centred"].set(scene, True)
    assert camera_of(centred) == camera_of(SETTING["Home view"].run(centred))
    turned = camera_of(SETTING["Centred"].set(seen_from(scene, 100, 40), True))
    assert (turned.azimuth, turned.elevation) == (100, 40)


@pytest.mark.parametrize("seed", range(10))
def test_a_new_view_needs_no_mending_and_holds_still_in_a_drag(seed):
    scene = seeded(seed)
    assert refit_views(scene) == scene
    before, during = (draw(each, NAME).navigator for each in (scene, move_point(scene, 0, 1, 50)))
    assert during.project(np.eye(3)) == pytest.approx(before.project(np.eye(3)))


@pytest.mark.parametrize("name", ["figures", "sample"])
def test_a_saved_camera_shows_each_arrow_pointing_as_it_did(name):
    path = Path(__file__).parents[2] / "storage" / "version-1" / f"{name}.hatspace"
    saved = [
        (step.scene, panel["view"])
        for step, record in zip(
            open_lesson(path).steps, json.loads(path.read_text("utf-8"))["steps"], strict=True
        )
        for panel in record["scene"].get("panels", ())
        if panel["figure"] == NAME and "view" in panel
    ]
    assert saved
    for scene, view in saved:
        projection = draw(scene, NAME).navigator
        camera = projection.camera
        assert (camera.azimuth, camera.elevation, camera.heading, camera.zoom) == (
            view["azimuth"],
            view["elevation"],
            view["heading"],
            view.get("zoom", 1),
        )
        # The parallel projection that wrote the file, with its second axis mirrored.
        turn, tilt = math.radians(view["heading"] + view["azimuth"]), math.radians(view["elevation"])
        vectors = vectors_of(scene)
        for first, second, up in (vectors.y, vectors.h, *vectors.columns):
            level = complex(first, -second) * np.exp(-1j * turn)
            was = complex(level.real, -level.imag * math.sin(tilt) - up * math.cos(tilt))
            tip = np.array([first, second, up]) / math.hypot(first, second, up) / 2
            # Perspective turns a foreshortened arrow a little.
            for each, degrees in ((replace(projection, distance=math.inf), 1e-9), (projection, 12)):
                assert abs(np.angle(complex(*(each.to_page(tip) - each.origin)) / was, deg=True)) < degrees


@pytest.mark.parametrize("size", [HALF, TITLED, QUARTER])
@pytest.mark.parametrize("name", ["opening", "galton"])
def test_the_lamp_stays_in_the_panel_and_off_the_lengths(name, size):
    for azimuth in range(0, 360, 30):
        picture = draw(seen_from(named(name), azimuth, 28), NAME, size, animation="projection", progress=0.2)
        bar = np.linspace(*picture.navigator.to_page(solids(picture, Lines, "accent")[-1].ends[0]), 60)
        assert Rect(0, 0, *size).holds(bar).all()
        assert not any(box(label).holds(bar).any() for label in marks(picture, Label)[:2])


@pytest.mark.parametrize("seed", range(20))
def test_the_disc_is_the_least_that_holds_its_points(seed):
    points = np.random.default_rng(seed).normal(size=(6, 2)) @ (1, 1j)
    centre, radius = disc_around(points.tolist())
    nearby = centre + 1e-4 * np.exp(1j * np.arange(0, 6.3, 0.05))
    assert np.abs(points - centre).max() == pytest.approx(radius - RIM)
    assert np.abs(points - nearby[:, None]).max(axis=1).min() > radius - RIM


@pytest.mark.parametrize("size", [HALF, TITLED])
@pytest.mark.parametrize("case", ["opening", "galton"])
def test_the_planes_name_crosses_no_arrow(case, size):
    for direction in DIRECTIONS:
        picture = draw(seen_from(named(case), *direction), NAME, size)
        shafts = picture.navigator.to_page(
            [np.linspace(each.tail, each.tip) for each in solids(picture, Arrow)]
        )
        names = [box(label) for label in marks(picture, Label) if "column space" in label.text]
        assert names or size == TITLED, direction
        assert not any(name.holds(shafts).any() for name in names), direction


def test_a_zoomed_camera_of_version_1_keeps_its_scale_and_its_centre():
    box = [1, 1, 0, 1, -0.5, 1.5, -0.6, 1.2]
    view = {"azimuth": 0, "elevation": 0, "length": 10, "zoom": 2, "heading": -15, "box": box}
    panel = {"figure": NAME, "options": {"centred": False, "lengths": False}, "view": view}
    table = {"columns": [{"name": "x", "values": [0, 1, 2, 4]}, {"name": "y", "values": [1, 4, 2, 6]}]}
    step = {"scene": {"data": {"table": 0}, "panels": [panel], "shown": [NAME]}}
    (scene,) = loads(json.dumps({"hatspace": 1, "steps": [step], "tables": [table]})).scenes()
    projection = draw(scene, NAME).navigator
    # Version 1 fitted the rectangle, two lengths wide, into 936 units, and turned about its middle.
    per_unit = projection.unit * projection.camera.zoom / projection.camera.length
    assert per_unit == pytest.approx(2 * 936 / 2 / 10)
    middle = np.array([5, 0, 3 / math.cos(math.radians(25))]) / projection.camera.length
    across, down = projection.to_page(middle)
    # The words under the picture lift it by less than one line.
    assert across == pytest.approx(480) and down == pytest.approx(12 + 421.2 + 0.3 * (1056 - 842.4), abs=36)
