import numpy as np
import pytest

from hatspace.figures.settings import Span


@pytest.mark.parametrize("centre", [0, 68, 2000, -123456, 1.7e9])
def test_a_slider_has_fine_steps_however_far_from_zero(centre):
    span, fractions = Span(centre - 5, centre + 5), np.linspace(0, 1, 101)
    assert [span.fraction(span.value(each)) for each in fractions] == pytest.approx(fractions, abs=1e-3)


def test_an_ordinary_slider_gives_four_digits():
    assert Span(0, 1).value(1 / 3) == 0.3333
    assert Span(0.01, 1000, log=True).value(0.5) == 3.162
    assert Span(2, 2).value(0.5) == 2
