import pytest

from hatspace.figures.equations import line_equation
from hatspace.figures.kit.text import unstyled


@pytest.mark.parametrize(
    ("slope", "intercept", "written"),
    [
        (0.5, 1.5, "0.5x + 1.5"),
        (0, 2, "2"),
        (0, -2, "−2"),
        (1, 0, "x"),
        (-1, 1, "−x + 1"),
        (11, -1, "11x − 1"),
        (1.00001, 0, "1.000x"),
        (0, 0, "0"),
    ],
)
def test_a_line_at_rest_is_written_as_by_hand(slope, intercept, written):
    assert unstyled(line_equation(slope, intercept, steady=False)) == f"ŷ = {written}"


def test_a_moving_line_keeps_every_term_and_its_length():
    lines = [(0, 0), (1, 0), (-1, 2.5), (0.123, -4.567)]
    assert len({len(line_equation(*line, steady=True)) for line in lines}) == 1
