"""Numbers that are put into formulas: their brackets, and digits enough to work the lines out."""

import re

import numpy as np
import pytest

from hatspace.drawing.formula.notation import Live, formula
from hatspace.figures.algebra.latex_export import formula_latex
from hatspace.figures.algebra.topics import TOPICS, page_of
from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Scene
from support.arithmetic import as_typed, work_out

TINY = r"5.5\times 10^{-12}"


@pytest.mark.parametrize(
    ("template", "value", "written"),
    [
        ("#^2", 5.5e-12, f"({TINY})^2"),
        (r"\fit{#}^2", -3, "(-3)^2"),
        ("#^2", 3, "3^2"),
        (r"a \cdot #", 5.5e-12, rf"a \cdot ({TINY})"),
        (r"a / \error{#}", 5.5e-12, f"a / ({TINY})"),
        (r"#\,C", -3, r"(-3)\,C"),
        ("a - #", -3, "a - (-3)"),
        (r"a + \bias{#}", -3, "a + (-3)"),
        ("a - #", 5.5e-12, f"a - {TINY}"),
        (r"\frac{#}{a}", -3, r"\frac{-3}{a}"),
        (r"a = # \cdots", -3, r"a = -3 \cdots"),
    ],
)
def test_a_number_gets_the_brackets_of_its_place(template, value, written):
    assert formula_latex(formula(template, Live(value))) == written
    assert formula_latex(formula(template, formula("#", Live(value)))) == written


def points(seed):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 1, 9)
    y = random.choice([0.05, 1, -2]) * x + random.normal(0, 0.3, 9)
    sizes, offsets = 10.0 ** random.choice([-12, -3, 0, 0, 2, 9], 2), random.choice([0, -1, 4, -12], 2)
    return sizes[0] * (x + offsets[0]), sizes[1] * (y + offsets[1])


def lines(scene, topic):
    return page_of(scene.with_options("algebra", topic=topic)).lines


def values(line, fixed_width=False):
    return [work_out(as_typed(each.text(fixed_width))) for each in line.formula.numbers]


@pytest.mark.parametrize("seed", range(12))
def test_no_topic_has_two_signs_or_two_powers_in_a_row(seed):
    scene = Scene(from_points(*points(seed))).with_experiment(noise=(1e-4, 0.3)[seed % 2])
    for topic in TOPICS:
        for line in lines(scene, topic):
            latex = formula_latex(line.formula)
            assert not re.search(
                r"\^\{-?\d+\} *(\^|\\cdot )|([-+]|\\cdot|\\pm) *-|\\cdot [\d.]+\\times", latex
            )


@pytest.mark.parametrize("seed", range(40))
def test_substituted_lines_work_out_to_their_results(seed):
    x, y = points(seed)
    scene, (slope, intercept) = Scene(from_points(x, y)), np.polyfit(x, y, 1)
    right = pytest.approx(slope, rel=2e-3, abs=0)

    raw_xy, mean_x, mean_y, raw_xx, base, _ = values(lines(scene, "moments")[2])
    assert float((raw_xy - mean_x * mean_y) / (raw_xx - base**2)) == right

    sum_x, sum_y, _, sum_xx, sum_xy = values(lines(scene, "calculus")[4])
    assert float((9 * sum_xy - sum_x * sum_y) / (9 * sum_xx - sum_x**2)) == right

    first, second, low, high = values(lines(scene, "pair")[1])
    assert float((high - low) / (second - first)) == pytest.approx((y[-1] - y[0]) / (x[-1] - x[0]), 3e-3, 0)

    *inverse, cross_x, cross_one = values(lines(scene, "matrices")[2])
    m, c = (float(a * cross_x + b * cross_one) for a, b in (inverse[:2], inverse[2:]))
    assert m == pytest.approx(slope, abs=0.01 * y.std() / x.std())
    assert c == pytest.approx(intercept, abs=0.01 * y.std() * np.hypot(1, x.mean() / x.std()))


@pytest.mark.parametrize("topic", ["calculus", "moments", "matrices"])
def test_a_page_says_so_when_no_digits_would_do(topic):
    x = 3e9 + np.arange(6.0)
    scene = Scene(from_points(x, [2, 1, 4, 4, 7, 7])).with_options("algebra", topic=topic)
    assert "cancel" in page_of(scene).remark
