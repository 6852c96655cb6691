import pytest

from hatspace.drawing.marks import Points
from hatspace.drawing.text.numbers import number
from support.experiments import lab_scene, printed_rows
from support.pictures import FULL, draw, marks, text

NAME = "decomposition"


@pytest.mark.parametrize("x0", [0.26, 0.777])
def test_the_numbers_are_those_of_the_command_line(capsys, x0):
    (row,) = printed_rows(capsys, f"--learner tree --complexity 2 --trials 150 --x0 {x0}")
    shown = text(draw(lab_scene(NAME, "tree", 2, trials=150, x0=x0), NAME))
    assert f"{number(row['bias2'])}\n+\n{number(row['variance'])}" in shown
    assert number(row["test_error"]) in shown
    assert "none for this learner" in shown


def test_the_closed_form_for_neighbours_has_its_numbers_and_they_light_up():
    picture = draw(lab_scene(NAME, "knn", 5), NAME, FULL)
    assert "closed form\n0.1112\n=\n0.09\n+\n0.003239\n+\n0.018" in text(picture)
    assert "ESL 7.10" in text(picture)
    everyone, lit = (points for points in marks(picture, Points, "data") if len(points.xy))
    assert lit.xy == pytest.approx(everyone.xy[6:11])


def test_a_true_line_shows_the_least_squares_formula_and_its_negative_weights():
    picture = draw(lab_scene(NAME, complexity=1, truth="line", x0=0.0), NAME)
    assert "ESL 2.27" in text(picture)
    assert number(0.09 * 2 * 59 / (30 * 31)) in text(picture)
    assert any(points.shape == "ring" and len(points.xy) for points in marks(picture, Points, "data"))


def test_wild_fits_are_said_not_to_have_converged():
    shown = text(draw(lab_scene(NAME, complexity=12, design="random", x0=1.0), NAME))
    assert "not converged" in shown
    assert "fall outside" in shown
