"""A test as an angle: the triangle, the cone, and their agreement with the test figure."""

import math
import os
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from hatspace.drawing.marks import Arrow, Balls, Lines, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import showing
from hatspace.figures.shared.hypothesis import CONE, LEVEL, hypothesis_test, shows_cone
from hatspace.figures.shared.results import design_of
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from support.hypotheses import SEVERAL, TESTED_SCENES, WITH_A_TEST
from support.metrics import measure
from support.pictures import FULL, HALF, QUARTER, label_faults, marks, solids, text
from support.random_scenes import random_moment
from support.reference import SET_A

NAME = "column-space"
LINE = Scene(from_points(*SET_A))


def beside_test(scene, size=HALF, figure=NAME, **view):
    return figure_named(figure).draw(showing(scene, [figure, "test"]), DrawContext(*size, measure, **view))


def elevation(vector):
    return math.degrees(math.atan2(vector[2], math.hypot(*vector[:2])))


def angles(picture):
    """θ and the critical angle, as they are drawn."""
    top = next(each for each in solids(picture, Lines, "accent") if len(each.ends) == 1)
    return elevation(solids(picture, Arrow, "data")[0].tip), elevation(top.ends[0, 1])


@pytest.fixture
def app(open_app):
    return open_app(showing(LINE, ["data", NAME, "test"]), FULL)


def test_the_angles_of_set_a():
    picture = beside_test(LINE)
    assert angles(picture) == pytest.approx((24.4504, 35.7669), abs=1e-4)
    assert {"θc = 35.77°", "θ = 24.45° < θc: inside the cone", "|t| = √4·cot θ = 4.399"} <= set(
        text(picture).split("\n")
    )


@pytest.mark.parametrize("scene", WITH_A_TEST.values(), ids=WITH_A_TEST)
def test_the_triangle_and_the_cone_are_true_for_any_nested_pair(scene):
    design = design_of(scene)
    root = np.ones(len(design.y)) if design.weights is None else np.sqrt(design.weights)
    larger, y = design.matrix * root[:, None], design.y * root
    smaller = np.delete(larger, hypothesis_test(scene).dropped, axis=1)
    (h, rank), (h0, rank0) = (
        (x @ np.linalg.lstsq(x, y)[0], np.linalg.lstsq(x, y)[2]) for x in (larger, smaller)
    )
    picture, unit = beside_test(LEVEL.set(scene, 0.1)), np.linalg.norm(y - h0)
    for role, side in (("data", y - h0), ("fit", h - h0), ("error", y - h)):
        (arrow,) = solids(picture, Arrow, role)
        assert math.dist(arrow.tail, arrow.tip) == pytest.approx(np.linalg.norm(side) / unit)
    extra, dof = rank - rank0, len(y) - rank
    f = dof / extra / math.tan(math.radians(angles(picture)[1])) ** 2
    assert stats.f.sf(f, extra, dof) == pytest.approx(0.1)


def test_p_crosses_the_level_in_the_frame_in_which_y_leaves_the_cone(app):
    start, inside = app.position_of(5), []
    camera = app.scene.panel(NAME).view
    app.press(start)
    for down in range(4, 240, 2):
        app.move(start + app.point(0, down))
        theta, critical = angles(app.picture(NAME))
        p = stats.linregress(app.rows.x, app.rows.y).pvalue
        inside.append(theta < critical)
        assert inside[-1] == (p < 0.05) == (": reject" in app.text("test")) == ("inside" in app.text(NAME))
    assert inside[0] and not inside[-1]
    assert app.scene.panel(NAME).view == camera


@pytest.mark.parametrize("scene", [SEVERAL, WITH_A_TEST["separate and weighted"]])
def test_dragging_the_tip_of_y_along_the_floor_changes_only_the_tested_side(app, scene):
    app.editor.edit("Other data", lambda _: showing(scene, [NAME, "test"]))
    app.settle()
    before, start = hypothesis_test(app.scene), app.position_of(0, "y", NAME)
    app.drag(start, start + app.point(120, 0))
    after = hypothesis_test(app.scene)
    assert after.run > before.run + 0.1 * before.total_length
    assert after.fit.residuals == pytest.approx(before.fit.residuals)
    assert after.fit.coordinates - after.gain == pytest.approx(before.fit.coordinates - before.gain)


def test_the_cone_comes_and_goes_with_the_test_figure_and_stays_when_maximised(app):
    app.editor.maximise(NAME)
    app.settle()
    assert "cone" in app.text(NAME)
    app.editor.maximise("")
    app.run("figures.show.test")
    assert app.scene.panel(NAME).view == showing(LINE, [NAME]).panel(NAME).view
    assert "cone" not in app.text(NAME)
    app.set(CONE, "always")
    assert "cone" in app.text(NAME) and "p = 0.01170" in app.text(NAME)
    app.set(app.setting("Ridge λ"), 1.0)
    assert not shows_cone(app.scene)
    assert "Ridge has no test" in app.text(NAME)


def test_the_samples_inside_the_cone_are_those_rejected():
    picture = beside_test(LINE, animation="null-samples", progress=1)
    outside, inside = (solids(picture, Balls, role)[0].xyz for role in ("sky", "accent"))
    assert len(outside) + len(inside) == 100
    assert max(map(elevation, inside)) < angles(picture)[1] < min(map(elevation, outside))
    assert f"{len(inside)} rejected" in text(
        beside_test(LINE, figure="test", animation="null-samples", progress=1)
    )


def test_the_data_figure_draws_the_smaller_model():
    picture = beside_test(LINE, figure="data")
    (line,) = marks(picture, Segments, "guess")
    assert [picture.navigator.to_data(end)[1] for end in line.ends[0]] == pytest.approx([25 / 6] * 2)
    picture = beside_test(WITH_A_TEST["separate and weighted"], figure="data")
    lines = [each for each in marks(picture, Segments, "ink") if each.dash == line.dash]
    runs, rises = np.transpose([each.ends[0, 1] - each.ends[0, 0] for each in lines])
    assert rises / runs == pytest.approx([rises[0] / runs[0]] * 3)


@pytest.mark.parametrize("scene", TESTED_SCENES.values(), ids=TESTED_SCENES)
@pytest.mark.parametrize("figure", [NAME, "data"])
def test_labels_are_clear_at_every_size(scene, figure):
    for size in (FULL, HALF, QUARTER, (740, 600)):
        for view in ({}, {"animation": "null-samples", "progress": 0.7}):
            assert (
                label_faults(beside_test(replace(scene, selection=(0,)), size, figure, **view), size) == []
            ), size


def test_labels_are_clear_in_random_scenes_from_any_side():
    faults = []
    for seed in range(int(os.environ.get("HATSPACE_LABEL_SEEDS", 100))):
        scene, context = random_moment("test", seed)
        scene = showing(scene, [NAME, "test"])
        azimuth, height = np.random.default_rng(seed).uniform(-1, 1, 2) * (180, 89)
        if seed % 2:
            scene = scene.with_view(NAME, replace(scene.panel(NAME).view, azimuth=azimuth, elevation=height))
        picture = figure_named(NAME).draw(scene, context)
        faults += [f"seed {seed}: {each}" for each in label_faults(picture, (context.width, context.height))]
    assert not faults


def test_a_saved_lesson_opens_on_the_same_test_and_view(tmp_path):
    scene = showing(LEVEL.set(WITH_A_TEST["two of several"], 0.01), [NAME, "test"])
    scene = scene.with_view(NAME, replace(scene.panel(NAME).view, azimuth=-40.0))
    save_lesson(Lesson((Step(scene),)), tmp_path / "test.hatspace")
    opened = showing(open_lesson(tmp_path / "test.hatspace").steps[0].scene, scene.shown)
    assert opened.panel(NAME).view.azimuth == -40
    assert text(beside_test(opened)) == text(beside_test(scene))
