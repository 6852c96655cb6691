import numpy as np

from experiments import lab_scene, printed_rows
from hatspace.figures.kit.marks import Curves
from hatspace.figures.kit.numbers import number
from hatspace.figures.lab.tradeoff import FIGURE
from pictures import draw, marks, text

NAME = "tradeoff"


def curve(picture, role):
    return marks(picture, Curves, role)[0].xy[0]


def test_the_curves_and_the_best_setting_are_those_of_the_command_line(capsys):
    rows = printed_rows(capsys, f"--learner polynomial --complexity {' '.join(map(str, range(21)))}")
    picture = draw(lab_scene(NAME, complexity=7), NAME)
    assert f"best: degree {min(rows, key=lambda row: row['test_error'])['complexity']}" in text(picture)
    assert number(rows[7]["test_error"]) in text(picture)
    roles = {"error": "test_error", "data": "train_error", "accent": "bias2", "sky": "variance"}
    heights = np.concatenate([curve(picture, role)[:18, 1] for role in roles])
    values = [row[key] for key in roles.values() for row in rows[:18]]
    assert np.corrcoef(heights, values)[0, 1] < -1 + 1e-12


def test_an_exploding_variance_does_not_flatten_the_rest():
    calm, wild = (draw(lab_scene(NAME, design=design), NAME) for design in ("fixed", "random"))
    assert np.ptp(curve(wild, "data")[1:, 1]) > 0.8 * np.ptp(curve(calm, "data")[1:, 1])
    assert "not converged" in text(wild)


def test_against_n_the_variance_falls(capsys):
    (row,) = printed_rows(capsys, "--learner polynomial --complexity 5 --n 50")
    picture = draw(lab_scene(NAME, complexity=5, n=50, options={"against": "n"}), NAME)
    assert (np.diff(curve(picture, "sky")[:, 1]) > 0).all()
    assert number(row["variance"]) in text(picture)


def test_the_animation_goes_from_stiff_to_flexible():
    (animation,), scene = FIGURE.animations, lab_scene(NAME, "knn")
    assert [animation.at(scene, t).experiment.complexity for t in (0, 1)] == [30, 1]
