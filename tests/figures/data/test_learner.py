import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from hatspace.drawing.marks import Curves
from hatspace.drawing.text.numbers import number
from hatspace.maths.lab.learners import LEARNERS
from hatspace.tasks.schedulers import SteppedScheduler
from support.pictures import draw, label_faults, marks, scene_of, text
from support.reference import DEGENERATE, SET_A


def learning(points, learner, complexity):
    scene = scene_of(points, "data").with_model(features="learner")
    return scene.with_experiment(learner=learner, complexity=complexity)


def test_the_curve_and_its_error_are_the_learners():
    x, y = (np.array(values, dtype=float) for values in SET_A)
    model = DecisionTreeRegressor(max_depth=1).fit(x[:, None], y)
    picture = draw(learning(SET_A, "tree", 1), "data")
    at, heights = np.array([picture.navigator.to_data(xy) for xy in marks(picture, Curves, "fit")[0].xy[0]]).T
    assert heights == pytest.approx(model.predict(at[:, None]))
    assert f"training error = {number(np.mean((y - model.predict(x[:, None])) ** 2))}" in text(picture)


@pytest.mark.parametrize("name", LEARNERS)
def test_any_points_can_be_drawn(name):
    far = [1e9 + x for x in SET_A[0]], [1e-12 * y for y in SET_A[1]]
    for points in *DEGENERATE.values(), far:
        assert not label_faults(draw(learning(points, name, LEARNERS[name].default), "data"))


def test_a_hidden_fit_stays_hidden():
    assert not marks(draw(learning(SET_A, "knn", 2).with_model(fit_shown=0.0), "data"), Curves, "fit")


def test_during_a_drag_the_last_curve_stays_until_the_next_is_ready():
    scene, jobs = learning(SET_A, "network", 5), SteppedScheduler(budget=0)
    while "Fitting…" in text(draw(scene, "data", jobs=jobs)):
        jobs.advance()
    assert marks(draw(scene, "data", jobs=jobs), Curves, "fit")
    for height in range(20):
        moved = scene.with_data(edits=((0, 1, float(height)),))
        assert marks(draw(moved, "data", jobs=jobs), Curves, "fit")
        jobs.sweep()
    while "Fitting…" in (shown := text(draw(moved, "data", jobs=jobs))):
        jobs.advance()
    assert shown == text(draw(moved, "data"))
    jobs.close()
