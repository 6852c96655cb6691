import numpy as np
import pytest

from hatspace.drawing.marks import Curves
from hatspace.drawing.text.numbers import number
from hatspace.errors import InputError
from hatspace.figures.scenes import check_panels
from hatspace.figures.trials.comparing import COMPARE, KEEP
from hatspace.figures.trials.figure import DRAWN
from hatspace.lesson.scene import KeptLearners
from support.experiments import lab_scene, printed_rows
from support.pictures import FULL, draw, marks, text


def fits(picture):
    return sum(len(curves.xy) for curves in marks(picture, Curves, "sky"))


def test_the_numbers_are_those_of_the_command_line(capsys):
    (row,) = printed_rows(capsys, "--learner rbf --complexity 0.5 --truth dip --design random --seed 4")
    shown = text(draw(lab_scene("trials", "rbf", 0.5, truth="dip", design="random", seed=4), "trials"))
    for name, key in ("bias2", "bias2"), ("variance", "variance"), ("test error", "test_error"):
        assert f"{name} = {number(row[key])}" in shown


def test_the_animation_draws_one_fit_then_another_then_hundreds():
    scene = lab_scene("trials")
    frames = [draw(scene, "trials", animation="trials", progress=t) for t in (0, 0.11, 0.23, 0.7, 1)]
    assert [fits(frame) for frame in frames[:3]] == [0, 1, 2]
    assert 10 < fits(frames[3]) < fits(frames[4]) == 200
    assert "mean fit" not in text(frames[3])
    assert text(frames[4]) == text(draw(scene, "trials"))


def test_one_trial_shows_the_fit_to_its_own_points():
    picture = draw(DRAWN.set(lab_scene("trials", complexity=1), 3), "trials")
    (points,), (fit,) = marks(picture, role="data"), marks(picture, Curves, "fit")
    assert np.polyfit(*fit.xy[0].T, 1) == pytest.approx(np.polyfit(*points.xy.T, 1))


def test_small_multiples():
    widths = draw(COMPARE.set(lab_scene("trials", "rbf"), "range"), "trials", FULL)
    assert [line for line in text(widths).splitlines() if "width" in line] == [
        f"width {width}" for width in (1, 0.6, 0.2, 0.04)
    ]
    trees = text(draw(COMPARE.set(lab_scene("trials", trials=4), "bagging"), "trials", FULL))
    assert "Tree, depth 6" in trees
    assert "Bagged trees, depth 6" in trees


def test_a_kept_setting_stays_beside_the_next():
    scene = KEEP.run(lab_scene("trials", "knn", 7)).with_experiment(learner="ridge", complexity=1e-5)
    check_panels(KEEP.run(scene))
    shown = text(draw(scene, "trials", FULL))
    assert "k = 7" in shown
    assert "Ridge" in shown


@pytest.mark.parametrize(
    "options",
    [
        {"kept": KeptLearners((("svm", 1),))},
        {"kept": "knn"},
        {"kept": KeptLearners((("knn", np.nan),))},
        {"drawn": -1},
    ],
)
def test_bad_options_in_a_file_are_refused(options):
    with pytest.raises(InputError):
        check_panels(lab_scene("trials", options=options))
