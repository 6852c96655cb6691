from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.picture import Move
from hatspace.figures.parameters.settings import CONDITION, LIMIT, NAME, NEEDED, STANDARDISE, STEPPING
from hatspace.figures.parameters.stepping import AUTOMATIC, RATE, STEP_BY_STEP, STEPS
from hatspace.figures.scenes import animations_of, refit_views, showing
from hatspace.figures.shared.guessing import GUESS, guess_error
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from hatspace.figures.shared.results import fit_of, rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, text
from support.worked_examples import AWKWARD

X, Y, W = [1.0, 2, 4, 5, 7, 8], [2.0, 1, 4, 3, 7, 6], [1.0, 3, 0.5, 2, 1, 4]


def descending(*toggles, weighted=False):
    table = Table(tuple(Column(name, np.array(each)) for name, each in zip("xyw", (X, Y, W), strict=True)))
    scene = showing(Scene(Data(table, (0,), 1, weight_column=2 if weighted else None)), [NAME])
    for toggle in (STEPPING, *toggles):
        scene = refit_views(toggle.set(scene, True))
    return scene


def steps_on(picture):
    """The start and the place after each step, in the units of the axes."""
    found = {mark.shape: mark.xy for mark in marks(picture, Points, "guess")}
    return np.array([picture.navigator.axes.to_data(at) for at in (*found["square"], *found["disc"])])


def design(scene):
    """√w·X and √w·y, with x as the switches have it, and the guess in those terms."""
    rows, guess = rows_of(scene.data), scene.model.guess
    w = np.ones(len(rows)) if rows.weights is None else rows.weights
    is_centred = ORIGIN_AT_MEAN.get(scene) or STANDARDISE.get(scene)
    x, y = (each - is_centred * np.average(each, weights=w) for each in (rows.x, rows.y))
    x = x / np.sqrt(np.average(x * x, weights=w)) if STANDARDISE.get(scene) else x
    start = np.polyfit(x, guess.slope * rows.x + guess.intercept - (rows.y - y), 1)
    return np.sqrt(w)[:, None] * np.c_[x, np.ones(len(x))], np.sqrt(w) * y, start


def needed(scene):
    return int(text(draw(scene, NAME)).split("steps to converge: ")[1].split()[0].replace(",", ""))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("toggles", [(), (ORIGIN_AT_MEAN,), (STANDARDISE,)])
def test_the_steps_follow_the_update_rule_from_the_same_guess(toggles, weighted):
    scene = descending(*toggles, weighted=weighted)
    assert scene.model.guess == descending(weighted=weighted).model.guess
    for each in scene, move_point(AUTOMATIC.set(scene, False), 2, 4.1, 4.5):
        (matrix, y, start), picture = design(each), draw(each, NAME)
        path = steps_on(picture)
        assert len(path) > 3 and path[0] == pytest.approx(start, abs=1e-9)
        gradients = 2 * (path[:-1] @ matrix.T - y) @ matrix
        assert np.diff(path, axis=0) == pytest.approx(-RATE.get(each) * gradients, abs=1e-9)
        condition = float(text(picture).split("condition number ")[1].split()[0])
        assert condition == pytest.approx(np.linalg.cond(matrix.T @ matrix), rel=1e-3)


@pytest.mark.parametrize("size", [HALF, FULL, QUARTER, (740, 1080)])
@pytest.mark.parametrize("toggles", [(), (ORIGIN_AT_MEAN,), (STANDARDISE,)])
def test_the_scales_are_equal_and_the_steps_in_view_in_any_panel(toggles, size):
    scene = descending(*toggles)
    picture = draw(scene, NAME, size)
    axes = picture.navigator.axes
    assert axes.x_scale == pytest.approx(-axes.y_scale)
    assert len(steps_on(picture)) == 1 + min(STEPS.get(scene), needed(scene))


def test_centring_helps_and_standardising_cures():
    raw, centred, standard = (needed(descending(*each)) for each in ((), (ORIGIN_AT_MEAN,), (STANDARDISE,)))
    assert raw > 5 * centred > 25 * standard > 0


def test_the_slider_runs_past_the_limit_where_the_steps_diverge():
    scene = descending()
    matrix, span = design(scene)[0], RATE.span_for(scene)
    limit = 2 / np.linalg.eigvalsh(2 * matrix.T @ matrix)[-1]
    assert span.value(5 / 6) == pytest.approx(limit, rel=0.01)
    wild = STEPS.set(RATE.set(scene, 1.1 * limit), 1000)
    assert not AUTOMATIC.get(wild)
    assert "never" in text(draw(wild, NAME)) and "lands 1.2 times as far" in draw(wild, NAME).description
    first, last = (guess_error(wild, STEP_BY_STEP.at(wild, end).model.guess) for end in (0, 1))
    assert 100 * first < last < 2e6 * first
    assert "for ever" in draw(RATE.set(scene, limit), NAME).description
    for answer in NEEDED, CONDITION, LIMIT:
        wild = answer.set(wild, False)
    assert text(draw(wild, NAME)).count("?") == 3 and "Diverges" not in draw(wild, NAME).description


def test_the_animation_rests_on_each_step_and_ends_on_the_fit():
    scene = STEPS.set(descending(), 5)
    assert next(iter(animations_of(scene).values())) is STEP_BY_STEP
    for k, place in enumerate(steps_on(draw(scene, NAME))):
        moved = STEP_BY_STEP.at(scene, max(0, k - 0.2) / 5)
        assert (moved.model.guess.slope, moved.model.guess.intercept) == pytest.approx(place)
    scene = STEPS.set(descending(STANDARDISE), 1000)
    guess = STEP_BY_STEP.at(scene, 1).model.guess
    assert (guess.slope, guess.intercept) == pytest.approx(fit_of(scene).line, abs=0.01)


def test_the_start_follows_a_drag_and_the_view_holds_still():
    scene = descending(STANDARDISE)
    picture = draw(scene, NAME)
    handle = picture.handles[0]
    moved = draw(handle.move(scene, Move(0, tuple(handle.at[0] + 40), (40, 40))), NAME)
    assert moved.navigator.axes == picture.navigator.axes
    assert marks(moved, Segments, "guess")[0].ends[0, 0] == pytest.approx(handle.at[0] + 40)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenes_are_drawn_cleanly_at_any_rate(name):
    scene = refit_views(STEPPING.set(scene_of(AWKWARD[name], NAME), True))
    for each in scene, STANDARDISE.set(scene, True), RATE.set(scene, 1e300), RATE.set(scene, 1e-300):
        each = refit_views(each)
        assert not label_faults(draw(each, NAME))
        if STEP_BY_STEP.applies(each):
            assert not label_faults(draw(STEP_BY_STEP.at(each, 0.9), NAME, animation="descent", progress=0.9))


def test_a_sentence_where_there_is_no_descent():
    scene = descending()
    upright = replace(scene, data=scene_of(([1, 1, 1], [1, 2, 4])).data)
    for other, words in (
        (scene.with_model(ridge=1.0), "no penalty"),
        (scene.with_model(intercept=False), "with an intercept"),
        (GUESS.set(scene, False), "starts from the guess"),
        (upright, "no single bottom"),
    ):
        assert words in draw(refit_views(other), NAME).description
        assert STEP_BY_STEP.name not in animations_of(other)
