from dataclasses import replace

import pytest

from hatspace.controller.data.comparison import compared as with_placeholders
from hatspace.controller.data.edits import rescaled, shifted, swapped
from hatspace.drawing.notation import GEOMETRY
from hatspace.lesson.data import from_points
from hatspace.lesson.derivation import LOG, STANDARD
from hatspace.lesson.scene import Scene
from support.reference import SET_A

A = Scene(from_points(*SET_A))


def compared(before, after):
    return GEOMETRY.words(with_placeholders(before, after))


def test_nothing_is_compared_across_a_log_of_y_or_on_the_way_back():
    logged = rescaled(A, (1,), LOG)
    said = "E and R² of y and of its log cannot be compared.  Unchanged: the leverages."
    assert compared(A, logged) == compared(logged, rescaled(logged, (2,), LOG)) == said


def test_a_log_of_x_leaves_the_errors_comparable_but_not_the_slopes():
    said = compared(A, rescaled(A, (0,), LOG))
    assert said.startswith("Changed: E 5.282 → ") and "R² 0.8287 → " in said
    assert "slope" not in said and "intercept" not in said


@pytest.mark.parametrize(
    ("after", "factor"), [(shifted(A, 1, 3, 1), "9"), (rescaled(A, (1,), STANDARD), "0.1622")]
)
def test_another_unit_of_y_only_multiplies_the_error(after, factor):
    said = compared(A, after)
    assert f"E × {factor} (its unit only)" in said and said.endswith("Unchanged: R², the leverages.")


@pytest.mark.parametrize("model", [{}, {"degree": 2}, {"intercept": False}, {"ridge": 1.0}])
def test_a_swap_compares_no_numbers(model):
    scene = A.with_model(**model)
    said = compared(scene, swapped(scene))
    assert "other variable" in said and "→" not in said and "×" not in said


def test_an_uncentred_r_squared_is_not_compared_across_a_shift_of_y():
    scene = replace(A, model=replace(A.model, intercept=False))
    said = compared(scene, shifted(scene, 1, 1, 10))
    assert "uncentred" in said and "R² 0" not in said
