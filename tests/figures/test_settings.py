import math

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.figures.algebra.topics import REVEALED
from hatspace.figures.classes.sample import MIXTURE
from hatspace.figures.estimator.settings import TOP
from hatspace.figures.parameters.settings import PIVOT
from hatspace.figures.scenes import check_panels
from hatspace.figures.settings import Span
from hatspace.figures.shared.lab.inputs import INPUTS
from hatspace.lesson.scene import opening_scene


@pytest.mark.parametrize("centre", [0, 68, 2000, -123456, 1.7e9])
def test_a_slider_has_fine_steps_however_far_from_zero(centre):
    span, fractions = Span(centre - 5, centre + 5), np.linspace(0, 1, 101)
    assert [span.fraction(span.value(each)) for each in fractions] == pytest.approx(fractions, abs=1e-3)


def test_an_ordinary_slider_gives_four_digits():
    assert Span(0, 1).value(1 / 3) == 0.3333
    assert Span(0.01, 1000, log=True).value(0.5) == 3.162
    assert Span(2, 2).value(0.5) == 2


@pytest.mark.parametrize(
    ("option", "good", "bad"),
    [
        (REVEALED, 3, -1),
        (INPUTS.store, 50, 51),
        (MIXTURE, 0, 10**18),
        (TOP, 0.0, 1e-200),
        (TOP, 0.5, math.nan),
        (PIVOT, -4.0, math.inf),
    ],
)
def test_a_number_from_a_file_must_be_within_the_limits_of_its_option(option, good, bad):
    check_panels(option.set(opening_scene(), good))
    with pytest.raises(InputError, match=repr(option.name)):
        check_panels(option.set(opening_scene(), bad))
