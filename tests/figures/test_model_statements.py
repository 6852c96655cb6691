"""What slides say about models with groups, weights and logs, and that figures agree with each other."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from hatspace.api.from_arrays import scene_from
from hatspace.drawing.marks import Curves, Label, Points
from hatspace.drawing.text.numbers import number
from hatspace.figures.algebra.topics import CHOSEN, page_of
from hatspace.figures.data import x0
from hatspace.figures.scenes import animations_of, showing
from hatspace.figures.shared.folds import HELD_OUT
from hatspace.figures.shared.groups import groups_of, usual_weight
from hatspace.figures.shared.hypothesis import VERDICT
from hatspace.figures.shared.linked_layers import with_original_axes
from hatspace.figures.shared.null_sampling import UNDER_THE_NULL
from hatspace.figures.shared.row_names import row_name
from hatspace.lesson.rescaling import take_log
from hatspace.lesson.scene import Scene
from hatspace.tables.choose import choose_columns, describe_choice
from hatspace.tables.reader import read_file
from support.metrics import measure
from support.pictures import FULL, draw, label_faults, marks, text
from support.reference import SET_A, shared

WEIGHTS = [1, 2, 1, 3, 1, 2]


def classic(name, x, y, **columns):
    data = choose_columns(read_file(shared(f"classic/{name}.csv")), x, y, **columns)
    return with_original_axes(Scene(data)) if "log" in columns else Scene(data)


def test_a_point_is_named_by_its_place_among_the_fitted():
    data = classic("duncan", ["income"], "prestige").data
    assert row_name(data, 5, 200, 36, measure) == "6"
    assert row_name(replace(data, removed=frozenset({0})), 5, 200, 36, measure) == "5"


def test_the_table_of_coefficients_keeps_the_estimable_rows_and_whole_names():
    x, y = pd.Series([1, 2, 3, 4, 5, 6, 7], name="dose"), [2, 3, 5, 4, 7, 6, 9]
    site = pd.Series([1, 10, 1, 10, 1, 10, 7], name="site")
    picture = draw(scene_from(x, y, 1, True, "separate", group=site), "test")
    lines = text(picture).splitlines()
    assert lines.count("not unique") == 2
    assert {"1.250", "dose:site[10]"} <= {line[:5] if line[0].isdigit() else line for line in lines}
    assert not label_faults(picture)


def test_algebra_has_the_weighted_hat_matrix():
    scene = CHOSEN.set(showing(scene_from(*SET_A, 1, True, weights=WEIGHTS), ["algebra"]), "hat")
    x, w = np.column_stack([np.ones(6), SET_A[0]]), np.diag(WEIGHTS)
    hat, page = x @ np.linalg.solve(x.T @ w @ x, x.T @ w), page_of(scene)
    assert [each.value for each in page.lines[1].formula.numbers][:2] == pytest.approx(hat[0, :2])
    assert "weights" in page.lines[0].note
    assert "√" not in page.remark


@pytest.mark.parametrize("intercept", [True, False])
def test_algebra_says_which_levels_have_columns(intercept):
    scene = CHOSEN.set(showing(scene_from(*SET_A, 1, intercept, group=list("aabbab")), ["algebra"]), "hat")
    assert ("but the first" in page_of(scene).remark) == intercept


def test_an_excluded_zero_stays_on_the_original_axes_and_is_not_called_missing():
    data = replace(scene_from([1, 2, 3, 4, 5], [0, 2, 3, 5, 9], 1, True).data, excluded=frozenset({0}))
    data = take_log(data, 1)
    assert describe_choice(data).endswith("4 points; 1 excluded, with no log of 0 or less (row 1)")
    picture = draw(with_original_axes(Scene(data)), "data", FULL)
    (ring,) = np.vstack([each.xy for each in marks(picture, Points, "muted")])
    assert FULL[0] / 2 < ring[0] < FULL[0]
    assert ring[1] < FULL[1] - 80


def test_the_prediction_is_written_in_the_original_units():
    scene = showing(classic("cars", ["speed"], "dist", log=["speed", "dist"]), ["data"])
    scene = x0.PLACES[0].set(x0.INTERVALS.set(scene, True), 3.0)
    fit = smf.ols("np.log(dist) ~ np.log(speed)", pd.read_csv(shared("classic/cars.csv"))).fit()
    expected = np.exp(
        fit.get_prediction(pd.DataFrame({"speed": [np.exp(3)]})).summary_frame().drop(columns="mean_se")
    )
    shown, held = (text(draw(x0.ANSWER.set(scene, on), "data", FULL)) for on in (True, False))
    for value in expected.iloc[0]:
        assert number(value) in shown
        assert number(value) not in held


def test_validation_with_groups():
    scene = showing(classic("mtcars", ["hp"], "mpg", log=["hp"], group="cyl"), ["validation"])
    roles = {group.role for group in groups_of(scene.data)}
    picture = draw(scene, "validation", FULL)
    assert "From degree 5 the error" in text(picture)
    assert roles <= {each.role for each in marks(picture, Curves)}
    held = draw(HELD_OUT.set(scene, 2), "validation", FULL)
    assert [each.role for each in marks(held, Label) if each.text == "held out"] == ["ink"]


def test_the_added_variable_plot_plays_its_own_animation_first():
    scene = showing(classic("duncan", ["income", "education"], "prestige"), ["data", "added-variable"])
    assert next(iter(animations_of(scene))) == "take-out"


def test_narrow_diagnostics_have_a_scale_for_the_fitted_values():
    picture = draw(classic("duncan", ["income"], "prestige", group="type"), "diagnostics")
    assert {"40", "60", "80"} <= set(text(picture).splitlines())
    assert not label_faults(picture)


def test_six_groups_have_one_blue():
    data = scene_from(range(12), range(12), 1, True, group=list("abcdef") * 2).data
    assert "sky" not in {group.role for group in groups_of(data)}


def test_rows_that_saving_drops_do_not_change_the_usual_weight():
    data = scene_from([1, 2, 3, None], [1, 3, 2, 4], 1, True, weights=[1, 3, 50, 90]).data
    assert usual_weight(replace(data, removed=frozenset({2}))) == 2


def test_the_count_of_rejections_is_held_back_with_the_verdict():
    scene = VERDICT.set(showing(scene_from(*SET_A, 1, True), ["test"]), False)
    words = text(draw(scene, "test", animation=UNDER_THE_NULL.name, progress=1.0))
    assert "? rejected" in words
    assert "? of 100 intervals" in words
