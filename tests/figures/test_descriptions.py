"""What a screen reader is told of a fit, and names that must stay legible."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.api.from_arrays import scene_from
from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import held_back, rich
from hatspace.drawing.text.numbers import number
from hatspace.drawing.text.spoken import spoken
from hatspace.figures.column_space.context import LENGTHS
from hatspace.figures.shared.answers import COST
from hatspace.figures.shared.variables import COLUMN_NAMES
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.pictures import FULL, draw, marks, scene_of, text

X = np.arange(6.0)


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        (f"p = {number(1.171e-13)}", "p = 1.171×10⁻¹³"),
        (rich("*R*^{2} and *H*_{*i*1}"), "R² and Hᵢ₁"),
        (rich("(*μ*_{y})"), "(μ sub y)"),
        (f"p = {held_back(number(1.171e-13), 0)}.", "p = ?."),
    ],
)
def test_superscripts_and_subscripts_survive(markup, words):
    assert spoken(markup) == words


def test_a_curve_is_described_by_its_equation_and_its_quality():
    scene = scene_of((X, 2 * X**2 + 3)).with_model(degree=2)
    assert "with a fitted curve. ŷ = 2x² + 3. E = 0, R² = 1." in draw(scene, "data").description
    assert "E = ?, R² = 1." in draw(COST.set(scene, False), "data").description


def test_each_group_has_its_equation():
    scene = scene_from(X, 2 * X + [3, 3, 3, 7, 7, 7], 1, True, "parallel", group=list("aaabbb"))
    assert "a: ŷ = 2x + 3. b: ŷ = 2x + 7." in draw(scene, "data").description


def test_the_column_space_gives_its_sums_of_squares():
    scene = LENGTHS.set(scene_of(([0, 1, 2, 3], [2, 1, 4, 3]), "column-space"), True)
    assert (
        "‖y − μ sub y ·1‖² = 5. ‖h − μ sub y ·1‖² = 1.8. ‖e‖² = 3.2."
        in draw(scene, "column-space").description
    )
    assert "‖e‖² = ?." in draw(COST.set(scene, False), "column-space").description


def table():
    names = Column("who", np.full(6, np.nan), [f"P{row}" for row in range(6)])
    return Table((Column("education", X), Column("prestige", X**1.5), names, Column("type", X // 3)))


def test_names_do_not_take_the_first_groups_colour():
    data = Data(table(), (0,), 1, 2)
    for each, role in ((data, "data"), (replace(data, group_column=3), "ink")):
        labels = marks(draw(Scene(each), "data"), Label)
        assert {label.role for label in labels if label.text in ("P0", "P5")} == {role}


def test_a_narrow_panel_writes_a_long_equation_in_x_and_y():
    line = COLUMN_NAMES.set(Scene(Data(table(), (0,), 1)), True)
    cubic, narrow = line.with_model(degree=3), (720, 700)
    assert "·education3" in text(draw(cubic, "data", FULL))
    assert "·education" in text(draw(line, "data", narrow))
    assert "ŷ = " in text(draw(cubic, "data", narrow)) and "x3" in text(draw(cubic, "data", narrow))
