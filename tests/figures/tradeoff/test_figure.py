import re

import numpy as np
import pytest

from hatspace.drawing.marks import Curves, Label, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.numbers import number
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import showing
from hatspace.figures.tradeoff.figure import FIGURE
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.like_for_like import comparable_sweep
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import finished
from support.experiments import lab_scene, printed_rows
from support.metrics import measure
from support.pictures import FULL, HALF, box, draw, marks, text

NAME = "tradeoff"


def curve(picture, role):
    return marks(picture, Curves, role)[0].xy[0]


def test_the_curves_and_the_best_setting_are_those_at_the_training_x(capsys):
    rows = finished(comparable_sweep(Sampling(), LEARNERS["polynomial"], range(21)))
    (printed,) = printed_rows(capsys, "--learner polynomial --complexity 7")
    picture = draw(lab_scene(NAME, complexity=7), NAME)
    assert f"best: degree {min(rows, key=lambda row: row.test_error).complexity}" in text(picture)
    assert f"test error = {number(rows[7].test_error)}" in text(picture)
    assert f"training error = {number(printed['train_error'])}" in text(picture)
    assert "at the training x" in text(picture)
    roles = {"error": "test_error", "fit": "train_error", "accent": "bias2", "sky": "variance"}
    heights = np.concatenate([curve(picture, role)[:18, 1] for role in roles])
    values = [getattr(row, key) for key in roles.values() for row in rows[:18]]
    assert np.corrcoef(heights, values)[0, 1] < -1 + 1e-12


@pytest.mark.parametrize("against", ["complexity", "n"])
@pytest.mark.parametrize("learner", ["polynomial", "rbf", "ridge", "knn"])
def test_the_training_error_is_never_above_the_test_error(learner, against):
    picture = draw(lab_scene(NAME, learner, options={"against": against}, seed=3, trials=40), NAME)
    assert (curve(picture, "fit")[:, 1] >= curve(picture, "error")[:, 1]).all()


def test_beside_trials_the_numbers_on_the_slide_add_up():
    scene = showing(lab_scene(NAME, complexity=18), ["trials", NAME])
    shown = "\n".join(
        text(figure_named(name).draw(scene, DrawContext(*HALF, measure))) for name in scene.shown
    )
    bias2, variance, test = (
        float(re.search(rf"{name} [=≈] (0\.\d+|0\b)(?!\d*×)|{name} [=≈] .*×", shown)[1] or 0)
        for name in ("bias2", "variance", "test error")
    )
    assert variance == pytest.approx(0.09 * 19 / 30, rel=0.03)
    assert test == pytest.approx(0.09 + bias2 + variance, rel=0.03)


def test_an_exploding_variance_does_not_flatten_the_rest():
    calm, wild = (draw(lab_scene(NAME, design=design), NAME) for design in ("fixed", "random"))
    assert np.ptp(curve(wild, "fit")[1:, 1]) > 0.8 * np.ptp(curve(calm, "fit")[1:, 1])
    assert "not converged" in text(wild)


def test_against_n_the_variance_falls():
    picture = draw(lab_scene(NAME, complexity=5, n=50, options={"against": "n"}), NAME, FULL)
    assert (np.diff(curve(picture, "sky")[:, 1]) > 0).all()
    variance = float(re.search(r"variance = (\S+)", text(picture))[1])
    assert variance == pytest.approx(0.09 * 6 / 50, rel=0.06)
    assert "best" not in text(picture)


def test_the_animation_goes_from_stiff_to_flexible():
    (animation,), scene = FIGURE.animations, lab_scene(NAME, "knn")
    assert [animation.at(scene, t).experiment.complexity for t in (0, 1)] == [30, 1]


@pytest.mark.parametrize("size", [FULL, HALF, (960, 830)])
@pytest.mark.parametrize("learner", ["polynomial", "rbf", "ridge", "knn"])
def test_a_name_is_nearest_to_its_own_curve_or_has_a_leader(learner, size):
    picture = draw(lab_scene(NAME, learner), NAME, size)
    names = {"training error": "fit", "test error": "error", "variance": "sky"}
    along = np.linspace(0, 1, 60)[:, None, None]
    traces = {
        role: (curve(picture, role)[:-1] + along * np.diff(curve(picture, role), axis=0)).reshape(-1, 2)
        for role in (*names.values(), "accent")
    }
    labels = {label.text: label for label in marks(picture, Label)}
    for name, role in names.items():
        rect = box(labels[name])
        gaps = {key: np.hypot(*(xy - xy.clip(rect[:2], rect[2:])).T).min() for key, xy in traces.items()}
        leaders = [mark for mark in marks(picture, Segments, role) if mark.width == 2]
        assert leaders or min(gaps, key=gaps.get) == role, name


def test_beside_trials_nothing_is_said_twice():
    scene = showing(lab_scene(NAME), ["trials", NAME])
    shown = text(FIGURE.draw(scene, DrawContext(*HALF, measure)))
    assert "training error = " in shown
    assert "variance = " not in shown
    assert "Polynomial" not in shown
