"""The measure with which figures are tested is that with which they are painted."""

import pytest

from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import rich, tex
from hatspace.figures.registry import FIGURES
from hatspace.render.qt.text import measure
from support import metrics
from support.pictures import draw, marks, scene_of
from support.reference import SET_A


def assert_agree(text, size):
    assert metrics.measure(text, size) == pytest.approx(measure(text, size), rel=0.005, abs=0.5), text


@pytest.mark.parametrize("figure", FIGURES)
def test_the_labels_of_a_figure(figure):
    labels = marks(draw(scene_of(SET_A, figure), figure), Label)
    assert labels
    for label in labels:
        assert_agree(label.text, label.size)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "AVATAR, To Wavy 7.4",
        "−1.250\u2007×10",
        rich("**y** ⟂ *ŷ*_{i}^{2}"),
        "So " + tex(r"\hat\beta = \frac{\sum x_i y_i}{\sqrt{N}}"),
        tex(r"\boxed{x}"),
        tex(r"\frac{1}"),
        tex(r"x\hspace{1000em}x"),
    ],
)
def test_kerning_styles_and_formulas(text):
    assert_agree(text, 36)
