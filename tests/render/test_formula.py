import pytest
from PySide6.QtCore import QRectF

from hatspace.drawing.text.latex import EM
from hatspace.drawing.text.markup import rich, tex
from hatspace.render.qt.formula import formula_path
from hatspace.render.qt.text import LAYOUT, measure

GOOD = [
    r"\hat{\boldsymbol\beta} = (\mathbf{X}^\top \mathbf{X})^{-1} \mathbf{X}^T \mathbf{y}",
    r"\bar{x} + \overline{xy} + \widehat{xy}",
    r"\|y - h\|^2 = \lVert e \rVert^2",
    r"\frac{\sum_{i=1}^N (x_i-\bar x)(y_i-\bar y)}{\sqrt{\sum_{i=1}^{N} \left(x_{i}-\bar{x}\right)^{2}}}",
    r"\begin{bmatrix} x_1 & 1 \\ x_2 & 1 \end{bmatrix}",
    r"\operatorname{Var}(f) \text{ and } \{ \mathrm{E}[x] \} \in \mathbb{R}^N",
    "f",
]
BAD = {
    "unfinished": r"\frac{1}",
    "unknown": r"\nosuch x",
    "unopened": "x}",
    "unclosed": "{x",
    "no glyph": "中",
    "definition": r"\def\a{\a\a}\a",
    "long": "x+" * 5000 + "x",
    "deep": r"\frac{1}{" * 25 + "x" + "}" * 25,
    "wide": r"x\hspace{1000em}x",
}


def ink(latex):
    return formula_path(latex).boundingRect()


@pytest.mark.parametrize("latex", GOOD)
def test_a_formula_has_the_same_space_on_both_sides(latex):
    (run,) = LAYOUT.runs(tex(latex), 38)
    width = measure(tex(latex), 38).width / run.scale
    assert 0 < ink(latex).left() == pytest.approx(width - ink(latex).right())


@pytest.mark.parametrize("name", BAD)
def test_bad_or_huge_latex_is_shown_as_typed(name):
    assert formula_path(BAD[name]) is None
    assert measure(tex(BAD[name]), 38) == measure(f"${BAD[name]}$", 38)


def test_a_hat_is_no_wider_than_its_letter_and_leaves_a_subscript_in_place():
    assert ink(r"\hat{y}").top() < ink("y").top() - 0.1 * EM
    assert ink(r"\hat{y}").width() < 1.1 * ink("y").width()
    assert ink(r"\hat{y}_i").bottom() == pytest.approx(ink("y_i").bottom(), abs=0.04 * EM)


def test_a_sum_keeps_its_size_beside_a_fraction():
    path = formula_path(r"\dfrac{a}{b} \sum")
    last = QRectF(path.boundingRect().right() - 0.45 * EM, -5 * EM, EM, 10 * EM)
    (height,) = {
        round(part.boundingRect().height())
        for part in path.toSubpathPolygons()
        if part.boundingRect().intersects(last)
    }
    assert height == round(ink(r"\sum").height())


def test_digits_can_be_bold_and_percent_is_no_comment():
    assert formula_path(r"\mathbf{1}") != formula_path("1")
    assert formula_path("83% x") == formula_path(r"83\% x")


def test_a_box_is_not_filled():
    path = formula_path(r"\boxed{x}")
    assert not path.contains(path.boundingRect().adjusted(8, 8, 0, 0).topLeft())


@pytest.mark.parametrize(
    ("latex", "shorthand"), [("mxy", "*mxy*"), ("2025", "2025"), (r"\mathbf{Hy}", "**Hy**")]
)
def test_a_formula_is_set_in_the_letters_of_the_text(latex, shorthand):
    assert measure(tex(latex), 100).width == pytest.approx(measure(rich(shorthand), 100).width, rel=0.06)
