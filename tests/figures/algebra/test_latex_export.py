import re

import pytest

from hatspace.figures.algebra.latex_export import latex_of
from hatspace.figures.algebra.topics import TOPICS
from support.pictures import scene_of
from support.reference import SET_A

# fmt: off
LATEX_AND_AMSMATH = {
    "allowbreak", "approx", "bar", "begin", "beta", "boldsymbol", "cdot", "cdots", "ddots", "ell", "end",
    "frac", "hat", "left", "mathbf", "mathsf", "mu", "nolimits", "operatorname", "partial", "pm", "qquad",
    "right", "Sigma", "sigma", "sum", "text", "textbf", "times", "underbrace", "varepsilon", "vdots",
}
# fmt: on


def latex(topic, points=SET_A, **options):
    return latex_of(scene_of(points, "algebra").with_options("algebra", topic=topic, **options))


@pytest.mark.parametrize("topic", TOPICS)
def test_it_needs_only_amsmath_and_amssymb(topic):
    source = latex(topic, (range(20), [1e-9 * (k % 7) for k in range(20)]))
    assert source.isascii()
    assert not set(source) & set("#%")
    assert set(re.findall(r"\\([A-Za-z]+)", source)) <= LATEX_AND_AMSMATH | {"mathbb"}
    for row in source.splitlines():
        assert row.count("{") == row.count("}")
        assert row.count("$") % 2 == 0
        assert row.count(r"\begin") == row.count(r"\end")


def test_it_has_the_numbers_of_the_picture():
    assert r"\[ 6\,C + 25\,m = 25 \qquad 25\,C + 139\,m = 134 \]" in latex("calculus")
    assert r"\begin{bmatrix} 0.8565 \\ 0.5981 \end{bmatrix}" in latex("matrices")
    assert r"8.565\times 10^{-10}" in latex("calculus", (SET_A[0], [1e-9 * y for y in SET_A[1]]))


def test_it_copies_the_lines_on_show():
    assert latex("calculus", lines=2).count(r"\[") == 2
    assert latex("calculus").count(r"\[") == 7
