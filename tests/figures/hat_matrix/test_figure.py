import re
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Image, Label, Segments
from hatspace.figures.hat_matrix.context import MOST_BANDS, NAME, SORTED
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.results import rows_of
from support.pictures import HALF, QUARTER, draw, label_faults, marks, scene_of, text
from support.reference import SET_B
from support.worked_examples import AWKWARD, EXAMPLES, MODELS, example, ols, printed, value


def numbers(picture, role):
    return [
        value(label.text) for label in marks(picture, Label, role) if re.fullmatch(r"−?[\d.]+", label.text)
    ]


def hat_of(scene):
    design = ols(scene).model.exog
    return design @ np.linalg.pinv(design)


def test_small_matrices_are_written_out():
    assert numbers(draw(scene_of(SET_B), NAME), "ink") == pytest.approx(
        np.array([5, 2, -1, 2, 2, 2, -1, 2, 5]) / 6, abs=0.005
    )
    picture = draw(example("A"), NAME, QUARTER)
    assert numbers(picture, "ink") == pytest.approx(hat_of(example("A")).ravel(), abs=0.005)
    assert numbers(picture, "slate") == [0.455, 0.301, 0.206, 0.187, 0.263, 0.589]


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_heat_map_bars_and_trace(name):
    scene = SORTED.set(example(name), False)
    picture, hat = draw(scene, NAME), hat_of(scene)
    leverage = ols(scene).get_influence().hat_matrix_diag
    ink = marks(picture, Image)[0].values.ravel()
    assert (np.diff(ink[np.argsort(hat.ravel())]) > -1e-6).all()
    assert (np.sign(ink.round(5)) == np.sign(hat.ravel().round(10))).all()
    lengths = np.diff(marks(picture, Segments, "slate")[0].ends[:, :, 0]).ravel()
    assert lengths / lengths.max() == pytest.approx(leverage / leverage.max())
    assert np.trace(hat) == printed(picture, "trace")
    assert value(text(picture).split("mean ")[1].split()[0]) == pytest.approx(leverage.mean(), rel=6e-4)
    if name != "A":
        assert numbers(picture, "muted")[-2:] == pytest.approx([hat.min(), hat.max()], rel=6e-4)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_selected_point_lights_its_row(name):
    scene = replace(example(name), selection=(3,))
    picture, result = draw(scene, NAME), ols(scene)
    assert result.get_influence().hat_matrix_diag[3] == printed(picture, "H4,4")
    assert result.fittedvalues[3] == printed(picture, "yj")
    (handle,) = picture.handles
    level = next(mark for mark in marks(picture, Segments, "ink") if mark.width == 3)
    assert level.ends[:, 0, 1].mean() == pytest.approx(handle.at[handle.rows == 3][0, 1])
    assert "ŷ4" not in text(draw(FIT.set(scene, False), NAME))


def test_h_is_built_row_by_row_and_then_stays():
    scene, fitted = example("A"), ols(example("A")).fittedvalues
    start, middle, end = (draw(scene, NAME, animation="hat", progress=t) for t in (0, 0.25, 1))
    assert numbers(start, "data") == rows_of(scene.data).y.tolist()
    assert numbers(start, "fit") == []
    assert numbers(middle, "fit") == pytest.approx(fitted[:3], rel=6e-4)
    assert numbers(end, "fit") == pytest.approx(np.tile(fitted, 3), rel=6e-4)
    assert "Nothing moves" in text(end)


def test_ridge_is_not_called_a_projection():
    scene = example("A").with_model(ridge=3.0)
    rows = rows_of(scene.data)
    z = (rows.x - rows.x.mean()) / rows.x.std()
    hat = 1 / 6 + np.outer(z, z) / (z @ z + 3)
    still, end = draw(scene, NAME), draw(scene, NAME, animation="hat", progress=1)
    assert np.trace(hat) == printed(still, "trace")
    assert "H2 ≠ H" in text(still)
    assert np.linalg.norm(hat @ hat @ rows.y - hat @ rows.y) == printed(end, "‖Hh − h‖")


def test_many_points_are_binned_and_say_so():
    picture = draw(example("galton"), NAME)
    assert marks(picture, Image)[0].values.shape == (MOST_BANDS, MOST_BANDS)
    assert "Bands of about 7.7 rows" in text(picture)


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenes_are_drawn_cleanly(case):
    for model in MODELS:
        scene = replace(scene_of(AWKWARD[case]).with_model(**model), selection=(0,))
        for size, view in ((QUARTER, {}), (HALF, {"animation": "hat", "progress": 0.8})):
            picture = draw(scene, NAME, size, **view)
            assert picture.description
            assert not label_faults(picture, size)
