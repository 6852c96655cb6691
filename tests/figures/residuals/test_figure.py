from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Points
from hatspace.figures.residuals.figure import AGAINST, NAME
from hatspace.figures.scenes import refit_views, showing
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.edits import move_point
from support.pictures import QUARTER, draw, label_faults, marks, scene_of
from support.worked_examples import AWKWARD, EXAMPLES, MODELS, example, ols, printed


@pytest.mark.parametrize("against", ["x", "fitted"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_points_and_numbers_are_those_of_statsmodels(name, against):
    scene = AGAINST.set(showing(replace(example(name), selection=(2,)), [NAME]), against)
    picture, result = draw(scene, NAME), ols(scene)
    across, up = np.array([picture.navigator.to_data(at) for at in picture.handles[0].at]).T
    assert across == pytest.approx(rows_of(scene.data).x if against == "x" else result.fittedvalues)
    assert up == pytest.approx(result.resid)
    assert [result.ssr, np.sqrt(result.scale), result.resid[2]] == [
        printed(picture, s) for s in ("E", "s", "e3")
    ]


def test_a_hidden_fit_hides_its_residuals():
    assert not marks(draw(FIT.set(example("A"), False), NAME), Points)


def test_the_view_follows_a_residual_that_has_left_it():
    picture = draw(refit_views(move_point(showing(example("A"), [NAME]), 2, 3, 40)), NAME)
    assert picture.navigator.rect.holds(picture.handles[0].at).all()


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenes_are_drawn_cleanly(case):
    for model in MODELS:
        for against in AGAINST.choices:
            scene = AGAINST.set(replace(scene_of(AWKWARD[case]).with_model(**model), selection=(0,)), against)
            picture = draw(scene, NAME, QUARTER)
            assert picture.description
            assert not label_faults(picture, QUARTER)
