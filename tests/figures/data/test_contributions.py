import re
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Points
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.points import point_size
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import showing
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from support.metrics import measure
from support.pictures import FULL, marks, text
from support.worked_examples import LINES, example, ols, printed, value


def beside(scene, other="hat-matrix", selection=(0,)):
    scene = showing(replace(scene, selection=selection), ["data", other])
    return figure_named("data").draw(scene, DrawContext(*FULL, measure))


@pytest.mark.parametrize("centred", [False, True])
def test_the_written_terms_add_up_to_the_fitted_value(centred):
    picture = beside(ORIGIN_AT_MEAN.set(example("A"), centred))
    terms = re.findall(r"^(\S+) × \(?([^)\s]+)", text(picture), re.MULTILINE)
    fitted = ols(example("A")).fittedvalues[0] - centred * 25 / 6
    assert len(terms) == 6
    assert sum(value(weight) * value(y) for weight, y in terms) == pytest.approx(fitted, abs=0.06)
    assert fitted == printed(picture, "ŷ′1" if centred else "ŷ1")


@pytest.mark.parametrize("name", LINES)
def test_halos_have_the_areas_of_the_row_of_h(name):
    picture, design = beside(example(name)), ols(example(name)).model.exog
    row = (design[0] @ np.linalg.pinv(design)).round(12)
    sizes = np.concatenate([marks(picture, Points, role)[0].size for role in ("fit", "accent")])
    areas, weights = sizes**2 - point_size(len(row)) ** 2, np.concatenate([row[row > 0], -row[row < 0]])
    assert areas / areas.max() == pytest.approx(weights / weights.max())


def test_it_needs_the_hat_matrix_the_fit_and_one_point():
    scene = example("A")
    for picture in (
        beside(scene, "residuals"),
        beside(FIT.set(scene, False)),
        beside(scene, selection=(0, 1)),
    ):
        assert "Σ" not in text(picture)
