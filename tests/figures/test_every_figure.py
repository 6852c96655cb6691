"""Every figure is drawn for every awkward scene, with settings chosen at random."""

import random

import numpy as np
import pytest

from hatspace.drawing.marks import Label
from hatspace.figures.algebra.topics import TOPICS
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import animations_of, check_panels, refit_views, showing, uses_points
from hatspace.figures.slide import Slide
from hatspace.render.qt.page import PageStyle, page_image
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, text
from support.reference import DEGENERATE, SET_A, SET_B
from support.wandering import change_a_setting
from support.worked import scene_from

_X, _Y = np.array(SET_A, dtype=float)
POINTS = DEGENERATE | {
    "A": SET_A,
    "B": SET_B,
    "time stamps": (_X + 1e9, _Y),
    "huge": (_X * 1e12, _Y * 1e12),
    "tiny": (_X * 1e-12, _Y * 1e-12),
    "steep": (_X * 1e-12, -_Y * 1e12),
}
# These draw the experiment, whatever the points are.
EXPERIMENTS = "trials", "decomposition", "tradeoff", "dimension", "estimator"
CASES = [(figure, name) for figure in FIGURES for name in (["A"] if figure in EXPERIMENTS else POINTS)]


@pytest.mark.parametrize(("figure", "name"), CASES)
def test_labels_are_clear_of_each_other_at_every_size(figure, name):
    scene = scene_of(POINTS[name], figure)
    for size in (FULL, HALF, QUARTER, (740, 600)):
        picture = draw(scene, figure, size)
        assert marks(picture, Label)
        assert label_faults(picture, size) == [], size


@pytest.mark.parametrize(("figure", "name"), CASES)
def test_any_settings_and_animation_can_be_painted_and_saved(figure, name):
    chance = random.Random(f"{figure} {name}")
    scene = scene_of(POINTS[name], figure).with_experiment(trials=20)
    for _ in range(6):
        scene = refit_views(change_a_setting(scene, chance))
        check_panels(scene)
        animation = chance.choice([None, *animations_of(scene).values()])
        slide = (
            Slide(refit_views(animation.prepare(scene)), "", "", animation.name, chance.random())
            if animation
            else Slide(scene)
        )
        assert not page_image(slide, PageStyle(480, 270)).isNull()
        assert not [fault for fault in label_faults(draw(scene, figure)) if "not a number" in fault]


def test_animations_have_names_of_their_own():
    animations = {animation for name in FIGURES for animation in figure_named(name).animations}
    assert len({animation.name for animation in animations}) == len(animations)


@pytest.mark.parametrize(
    ("figure", "options"),
    [*((name, {}) for name in FIGURES), *(("algebra", {"topic": each}) for each in TOPICS)],
)
def test_a_figure_says_whether_it_uses_the_points(figure, options):
    first, second = (
        scene_of(POINTS[name], figure).with_options(figure, **options) for name in ("A", "no points")
    )
    assert uses_points(first) == (text(draw(first, figure)) != text(draw(second, figure)))


@pytest.mark.parametrize("figure", [name for name in FIGURES if name not in EXPERIMENTS])
def test_a_learner_chosen_earlier_plays_no_part_with_two_predictors(figure):
    plane = showing(scene_from(_X, _X**2, _Y), [figure])
    left_over = plane.with_model(features="learner")
    assert text(draw(left_over, figure)) == text(draw(plane, figure))
    assert animations_of(left_over) == animations_of(plane)
    assert all(each.applies(left_over) == each.applies(plane) for each in figure_named(figure).settings)
