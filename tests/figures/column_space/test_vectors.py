"""The 3D picture is exact."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.drawing.marks import Lines
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.vectors import CENTRED, vectors_of
from hatspace.figures.scenes import without_views
from hatspace.figures.shared.guessing import with_guess
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.scene import Line
from support.course_scenes import classic, course, each_course, xy
from support.pictures import FULL, draw, scene_of, solids, text
from support.reference import SET_A, SET_B
from support.worked_examples import ols, scene_from

NAME = "column-space"
MODELS = [
    {},
    {"degree": 0},
    {"degree": 4},
    {"intercept": False},
    {"intercept": False, "degree": 2},
    {"intercept": False, "degree": 3},
    {"features": "rbf"},
    {"features": "rbf", "intercept": False, "ridge": 0.3},
    {"features": "learner"},
    {"ridge": 2.0},
    {"ridge": 2.0, "degree": 5},
]


def said(scene, **options):
    return draw(without_views(scene).with_options(NAME, **options), NAME).description


def test_sets_a_and_b():
    a = vectors_of(CENTRED.set(scene_of(SET_A), False))
    assert a.columns[1] == pytest.approx([10.206207, 5.901977, 0])
    assert (a.y, a.h) == (
        pytest.approx([10.206207, 5.054803, 2.298325]),
        pytest.approx([10.206207, 5.054803, 0]),
    )
    b = vectors_of(scene_of(SET_B))
    assert b.h[:2] @ np.array(b.space.floor) == pytest.approx([5, 2, -1])
    assert b.space.rest == pytest.approx([1, -2, 1])


def test_the_angles_of_set_a_say_which_they_are():
    assert "Raw angle θ = 11.41°" in said(scene_of(SET_A), angle=True, centred=False)
    assert "Raw angle θ = 0.5160°" in said(
        scene_of((SET_A[0], np.add(SET_A[1], 100))), angle=True, centred=False
    )
    assert "Centred angle θ = 24.45°:  cos²θ = 0.8287 = R²" in said(scene_of(SET_A), angle=True, centred=True)


@pytest.mark.parametrize("model", MODELS, ids=str)
@given(
    seed=st.integers(0, 10**6),
    n=st.integers(1, 25),
    predictors=st.sampled_from([1, 1, 2, 3]),
    centred=st.booleans(),
)
def test_lengths_and_angles_are_those_in_n_dimensions(model, seed, n, predictors, centred):
    columns = np.random.default_rng(seed).normal(1, 1, size=(predictors + 1, n))
    scene = CENTRED.set(scene_from(*columns).with_model(**model), centred)
    vectors, fit = vectors_of(scene), fit_of(scene)
    true = np.array([columns[-1], fit.fitted]) - vectors.centring * columns[-1].mean()
    drawn = np.array([vectors.y, vectors.h])
    assert drawn @ drawn.T == pytest.approx(true @ true.T, abs=1e-8)
    assert vectors.h[2] == 0 and vectors.y[2] >= 0


@each_course
@pytest.mark.parametrize("size", [(960, 1080), FULL])
def test_pythagoras_is_statsmodels(name, size):
    scene, answer = course(name), ols(course(name))
    shown = text(draw(CENTRED.set(scene, True), NAME, size))
    for squared in (answer.centered_tss, answer.ess, answer.ssr):
        assert f"\n{number(squared)}\nlength {number(squared**0.5)}" in shown
    x, y = xy(scene)
    shown = text(draw(with_guess(scene).with_model(guess=Line(0.5, 1.0)), NAME, size))
    for miss in (y - 0.5 * x - 1, answer.fittedvalues - 0.5 * x - 1):
        assert f"\n{number(miss @ miss)}\n" in shown


def test_ridge_drops_the_right_angle_and_pythagoras():
    scene = course("A")
    assert solids(draw(scene, NAME), Lines, "ink")
    picture = draw(scene.with_model(ridge=3.0), NAME)
    assert not solids(picture, Lines, "ink")
    assert "≠" in text(picture) and "not the orthogonal projection" in picture.description


def test_a_slice_and_a_learner_are_captioned():
    assert "span(1, h): 2 dimensions of 4" in said(course("A").with_model(degree=3))
    assert "slice" not in said(course("A").with_model(degree=2, intercept=False))
    assert "not the learner's fit" in said(course("A").with_model(features="learner"))


def test_two_predictors_span_the_plane_and_their_multiples_add_up_to_h():
    scene = classic("duncan", ["income", "education"], "prestige")
    vectors, (_, first, second) = vectors_of(scene), ols(scene).params
    assert (first, second) @ vectors.columns == pytest.approx(vectors.h)
    assert f"= {number(first)}·x₁′ + {number(second)}·x₂′" in said(scene)
