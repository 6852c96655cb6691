import numpy as np
import pytest

from hatspace.drawing.notation import GEOMETRY
from hatspace.drawing.picture import Target
from hatspace.figures.shared.wording import degeneracy
from support.pictures import draw, label_faults, scene_of, text
from support.reference import SET_A

X, Y = np.array(SET_A, dtype=float)


@pytest.mark.parametrize("figure", ["data", "column-space", "parameters", "residuals", "algebra"])
@pytest.mark.parametrize(
    ("across", "up", "name"), [(1e-200, 1, "x"), (1, 1e-120, "y"), (1e-320, 1e-320, "x")]
)
def test_tiny_data_get_a_reason_and_no_false_judgement(figure, across, up, name):
    scene = scene_of((across * X, up * Y))
    picture = draw(scene, figure)
    assert f"values of {name} are too small to draw" in picture.description
    assert not degeneracy(scene, GEOMETRY)
    assert not label_faults(picture)


def test_the_reason_gives_the_slope():
    assert "slope 8.565×10¹⁹⁹ and R² = 0.8287" in draw(scene_of((1e-200 * X, Y)), "data").description
    assert "slope 8.565×10¹⁹⁷" in draw(scene_of((1e-99 * X, 1e99 * Y)), "parameters").description


def test_small_data_and_zeros_are_drawn():
    assert "E = 5.282×10−198" in text(draw(scene_of((1e-99 * X, 1e-99 * Y)), "data"))
    assert "All y are equal" in text(draw(scene_of((X, 0 * Y)), "data"))


def test_equal_scales_do_not_round_a_value_to_0():
    scene = scene_of((1e15 * X, Y)).with_options("data", principal=True)
    assert "(3×1015, 4)" in text(draw(scene, "data", hover=Target("point", 2, True)))
    scene = scene_of((1e15 * X, 1e15 * Y)).with_options("parameters", eigenvectors=True, equal=True)
    assert "m = 0.8565" in text(draw(scene, "parameters"))
