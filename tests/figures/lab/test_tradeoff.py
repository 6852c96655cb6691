import numpy as np
import pytest

from experiments import lab_scene, printed_rows
from hatspace.figures.kit.marks import Curves, Label, Segments
from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.picture import View
from hatspace.figures.lab.tradeoff import FIGURE
from hatspace.figures.scenes import showing
from hatspace.render.text import measure
from pictures import FULL, HALF, box, draw, marks, text

NAME = "tradeoff"


def curve(picture, role):
    return marks(picture, Curves, role)[0].xy[0]


def test_the_curves_and_the_best_setting_are_those_of_the_command_line(capsys):
    rows = printed_rows(capsys, f"--learner polynomial --complexity {' '.join(map(str, range(21)))}")
    picture = draw(lab_scene(NAME, complexity=7), NAME)
    assert f"best: degree {min(rows, key=lambda row: row['test_error'])['complexity']}" in text(picture)
    assert number(rows[7]["test_error"]) in text(picture)
    roles = {"error": "test_error", "fit": "train_error", "accent": "bias2", "sky": "variance"}
    heights = np.concatenate([curve(picture, role)[:18, 1] for role in roles])
    values = [row[key] for key in roles.values() for row in rows[:18]]
    assert np.corrcoef(heights, values)[0, 1] < -1 + 1e-12


def test_an_exploding_variance_does_not_flatten_the_rest():
    calm, wild = (draw(lab_scene(NAME, design=design), NAME) for design in ("fixed", "random"))
    assert np.ptp(curve(wild, "fit")[1:, 1]) > 0.8 * np.ptp(curve(calm, "fit")[1:, 1])
    assert "not converged" in text(wild)


def test_against_n_the_variance_falls(capsys):
    (row,) = printed_rows(capsys, "--learner polynomial --complexity 5 --n 50")
    picture = draw(lab_scene(NAME, complexity=5, n=50, options={"against": "n"}), NAME)
    assert (np.diff(curve(picture, "sky")[:, 1]) > 0).all()
    assert number(row["variance"]) in text(picture)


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
    shown = text(FIGURE.draw(scene, View(*HALF, measure)))
    assert "training error = " in shown
    assert "variance = " not in shown
    assert "Polynomial" not in shown
