"""The `stack` animation, in both figures."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Arrow, Label, Segments, Solids
from hatspace.drawing.picture import DrawContext
from hatspace.figures.column_space.vectors import NAME
from hatspace.figures.column_space.views import camera_of
from hatspace.figures.scenes import animations_of, showing, with_initial_views
from hatspace.figures.shared.guessing import with_guess
from hatspace.figures.shared.stack.heights import Heights
from hatspace.figures.shared.stack.timeline import ADD, LAY, STACK, SWEEP, TRAVEL, progress_at
from hatspace.figures.slide import Slide, compose
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import opening_scene
from support.course_scenes import classic
from support.driver import ControllerDriver
from support.metrics import measure
from support.pictures import label_faults, marks, scene_of, solids, text
from support.reference import SET_A

THREE = [1, 2, 4], [2, 1, 4]
SCENES = {
    "three": lambda: scene_of(THREE),
    "three with a guess": lambda: with_guess(scene_of(([1, 3, 4], [-3, 2, -4]))),
    "three, centred": lambda: scene_of(([1990, 2000, 2020], [170, 176, 172])),
    "three equal x": lambda: scene_of(([2, 2, 2], [1, 4, 2])),
    "three zeros": lambda: scene_of(([0, 0, 0], [0, 0, 0])),
    "opening": lambda: with_initial_views(opening_scene()),
    "galton": lambda: classic("galton", ["parent"], "child"),
    "huge": lambda: scene_of(np.array(SET_A) * [[1e12], [-1e15]]),
    "many": lambda: scene_of(np.random.default_rng(0).normal(1, 1, (2, 6000))).with_options(
        "data", pairs=False
    ),
}


def panels(scene, progress, size=(1920, 1080)):
    slide = Slide(with_initial_views(STACK.prepare(scene)), animation="stack", progress=progress)
    return compose(slide, DrawContext(*size, measure)).panels


def test_it_applies_to_a_line_with_an_intercept_and_is_not_the_default():
    scene = scene_of(SET_A)
    assert list(animations_of(scene)).index("stack") > 0
    assert all("stack" in animations_of(showing(scene, [name])) for name in scene.shown)
    for other in (scene.with_model(intercept=False), scene.with_model(degree=2), scene_of(([1, 2], [1, 3]))):
        assert "stack" not in animations_of(other)


@pytest.mark.parametrize(
    "shown", [("data", NAME), (NAME, "data", "residuals", "parameters"), ("data",), (NAME,)]
)
@pytest.mark.parametrize("case", SCENES)
def test_no_label_clashes_and_nothing_is_cut_off_in_any_frame(case, shown):
    scene = showing(SCENES[case](), shown)
    for progress in np.linspace(0, 1, 38).tolist():
        for name, panel in panels(scene, progress, (1920, 860)).items():
            size = panel.rect.width / panel.scale, panel.rect.height / panel.scale
            assert not label_faults(panel.picture, size), (name, progress)
            if name == NAME and progress > SWEEP[0]:
                plane = marks(panel.picture, Solids)[0].plane
                points = [np.zeros(3), *(plane.outline if plane else ())]
                points += [each.tip for each in solids(panel.picture, Arrow)]
                assert Rect(0, 0, *size).holds(panel.picture.navigator.to_page(points)).all(), progress


@pytest.mark.parametrize("size", [(1920, 1080), (900, 1600)])
@pytest.mark.parametrize("shown", [("data", NAME), (NAME, "data")])
@pytest.mark.parametrize("case", ["three", "galton"])
def test_both_panels_draw_the_heights_at_the_same_place_on_the_page(case, shown, size):
    lengths = []
    for built in np.linspace(TRAVEL[0], LAY[0], 5)[:-1].tolist():
        first, second = (
            marks(panel.picture, Segments, "data")[-1].ends * panel.scale + panel.rect[:2]
            for panel in panels(showing(SCENES[case](), shown), progress_at(0, built + 1e-6), size).values()
        )
        assert first == pytest.approx(second)
        lengths.append(first[:, 1] - first[:, 0])
    assert np.ptp(lengths, axis=0).max() < 1e-6


@pytest.mark.parametrize("index", [0, 1, 2])
def test_three_heights_add_up_tip_to_tail(index):
    scene = scene_of(THREE)
    picture = panels(scene, progress_at(index, ADD[1]))[NAME].picture
    parts = [each for each in solids(picture, Arrow) if each.width == 9]
    axes = np.array([each.tip / np.linalg.norm(each.tip) for each in solids(picture, Arrow, "ink")])
    camera = camera_of(scene)
    wanted = (THREE[1], [camera.box.first_factor] * 3, np.multiply(THREE[0], camera.box.second_factor))[index]
    assert np.array([axes @ (each.tip - each.tail) for each in parts]) * camera.length == pytest.approx(
        np.diag(wanted)
    )
    assert all(first.tip == pytest.approx(second.tail) for first, second in itertools.pairwise(parts))


def test_a_long_column_lists_its_first_and_last_heights():
    scene = scene_of((np.arange(100), np.arange(100) - 50))
    words = text(panels(scene, progress_at(0, ADD[0] + 0.03))[NAME].picture)
    assert "−50\n−49\n−48\n−47\n48\n49" in words


@pytest.mark.parametrize("swept", [0.2, 0.5, 0.7])
def test_the_mixture_is_the_heights_of_the_line_in_the_plot(swept):
    scene = scene_of(THREE)
    drawn = panels(scene, SWEEP[0] + swept * (SWEEP[1] - SWEEP[0]))
    plot, space = drawn["data"].picture, drawn[NAME].picture
    (line,) = (each.ends[0] for each in marks(plot, Segments, "guess") if len(each.ends) == 1)
    heights = np.polyval(
        np.polyfit(*np.transpose([plot.navigator.to_data(end) for end in line]), 1), THREE[0]
    )
    axes = np.array([each.tip / np.linalg.norm(each.tip) for each in solids(space, Arrow, "ink")])
    assert axes @ solids(space, Arrow, "guess")[0].tip * camera_of(scene).length == pytest.approx(heights)


@pytest.mark.parametrize("case", ["three", "opening"])
def test_a_hidden_fit_stays_hidden(case):
    scene = SCENES[case]().with_model(fit_shown=0.0)
    for progress in np.linspace(0, 1, 26).tolist():
        for panel in panels(scene, progress).values():
            assert not marks(panel.picture, role="fit") + marks(panel.picture, role="error")


def test_the_mixtures_path_does_not_depend_on_the_slope():
    rising, falling = (Heights(scene_of(([1, 2, 3], y), "data")) for y in ([1, 2, 6], [6, 2, 1]))
    for swept in (0.3, 0.6, 1):
        assert rising.mixture(swept).slope == pytest.approx(falling.mixture(swept).slope)


@pytest.mark.parametrize("case", ["three", "three with a guess", "three, centred", "opening", "galton"])
def test_it_comes_to_rest_on_the_picture_that_stays(case):
    scene = SCENES[case]()
    for ending, still in zip(*(panels(scene, each).values() for each in (0.9999, None)), strict=True):
        first, second = (
            {
                (each.text, *np.round(each.at, -1))
                for each in marks(panel.picture, Label)
                if each.opacity > 0.1
            }
            for panel in (ending, still)
        )
        assert {label[0] for label in first} == {label[0] for label in second}
        for one, other in zip(ending.picture.handles[:1], still.picture.handles, strict=False):
            assert one.at == pytest.approx(other.at, abs=0.5)
        if still.figure == NAME:
            assert ending.picture.navigator.matrix == pytest.approx(still.picture.navigator.matrix, abs=0.5)


def test_it_ends_with_the_plane_as_the_floor_after_a_drag_has_tilted_it_and_undo_stands_it_up_again():
    app = ControllerDriver(move_point(scene_of(THREE), 1, 2.4, 1))
    before = app.scene
    app.editor.play("stack", 1.0, playing=False)
    app.settle()
    assert abs(app.picture(NAME).navigator.to_world[2]) == pytest.approx([0, 0, 1])
    assert STACK.prepare(app.scene) == app.scene
    app.run("edit.undo")
    assert replace(app.scene, selection=()) == before
    app.close()
