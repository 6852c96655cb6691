"""Every figure is drawn for every awkward scene."""

import numpy as np
import pytest

from hatspace.drawing.marks import Label
from hatspace.figures.algebra.topics import TOPICS
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import animations_of, showing, uses_points
from support.every_figure import CASES, EXPERIMENTS, POINTS
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, text
from support.reference import SET_A
from support.worked_examples import scene_from


@pytest.mark.parametrize(("figure", "name"), CASES)
def test_labels_are_clear_of_each_other_at_every_size(figure, name):
    scene = scene_of(POINTS[name], figure)
    for size in (FULL, HALF, QUARTER, (740, 600)):
        picture = draw(scene, figure, size)
        assert marks(picture, Label)
        assert label_faults(picture, size) == [], size


def test_animations_keep_the_names_that_saved_lessons_use():
    assert {name: [each.name for each in figure_named(name).animations] for name in FIGURES}.items() >= {
        "data": ["projection", "collapse", "guess", "stack"],
        "column-space": ["projection", "guess", "flatten", "stack", "null-samples"],
        "test": ["null-samples"],
        "parameters": ["descent", "downhill", "centring", "collapse", "guess"],
        "hat-matrix": ["hat"],
        "validation": ["folds"],
        "added-variable": ["take-out"],
        "trials": ["trials"],
        "decomposition": ["x0"],
        "tradeoff": ["complexity"],
        "dimension": ["inputs"],
        "estimator": ["shrink"],
        "classes": ["resample-classes"],
    }.items()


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
    x, y = np.array(SET_A, dtype=float)
    plane = showing(scene_from(x, x**2, y), [figure])
    left_over = plane.with_model(features="learner")
    assert text(draw(left_over, figure)) == text(draw(plane, figure))
    assert animations_of(left_over) == animations_of(plane)
    assert all(each.applies(left_over) == each.applies(plane) for each in figure_named(figure).settings)
