from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import zscore

from hatspace.api.from_arrays import data_from
from hatspace.errors import InputError
from hatspace.lesson.data import from_points
from hatspace.lesson.derivation import LINEAR, LOG, STANDARD, Derivation, Transform
from hatspace.lesson.edits import add_point, move_point, remove_all_points
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.rescaling import standardise, take_back, take_log
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Table
from hatspace.tables.reader import read_text
from support.reference import SET_A

DATA = from_points(*SET_A)
X = np.array(SET_A[0])


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1, 1e9), (1e-200, 0), (1e90, 0)])
def test_standard_scores_are_scipys(scale, shift):
    scores = standardise(from_points(scale * X + shift, SET_A[1]), 0).points().x
    assert scores == pytest.approx(zscore(X, ddof=1), abs=1e-7)


@pytest.mark.parametrize(
    ("change", "kind", "inverse"),
    [(take_log, LOG, np.exp), (standardise, STANDARD, lambda z: X.mean() + z * X.std(ddof=1))],
)
@pytest.mark.parametrize("by_hand", [False, True])
def test_points_moved_and_added_meanwhile_come_back_in_the_old_units(change, kind, inverse, by_hand):
    scene = Scene(DATA)
    if by_hand:
        scene = remove_all_points(scene)
        for x, y in zip(*SET_A, strict=True):
            scene = add_point(scene, [x], y)
    scene = add_point(move_point(Scene(change(scene.data, 0)), 0, 0.5, 2), [-1], 3)
    saved = loads(dumps(Lesson((Step(scene),)))).steps[0].scene.data
    back = take_back(saved, saved.x_columns[0], kind)
    assert back.x_names == ("x",)
    assert back.points().x[1:6].tolist() == SET_A[0][1:]
    assert back.points().x[[0, 6]] == pytest.approx(inverse(np.array([0.5, -1])))


def test_going_to_and_fro_adds_one_column():
    again = take_log(take_back(take_log(DATA, 0), 2, LOG), 0)
    assert [column.name for column in again.table.columns] == ["x", "y", "ln(x)"]


def test_refusals_name_their_cause():
    data = from_points([3, 0, -2, 5], [0.1] * 4)
    with pytest.raises(InputError, match="x has 0 in row 2 and 1 more"):
        take_log(data, 0)
    with pytest.raises(InputError, match="y cannot be standardised"):
        standardise(data, 1)
    assert take_log(replace(data, excluded=frozenset({1, 2})), 0).points().x == pytest.approx(np.log([3, 5]))


def test_the_way_back_does_not_depend_on_names():
    data = take_log(DATA, 0)
    x, y, log = data.table.columns
    renamed = replace(data, table=Table((x, y, replace(log, name="size"))))
    assert take_back(renamed, 2, LOG).x_names == ("x",)


def test_a_header_declares_how_its_column_was_made():
    columns = read_text("wage,ln(wage),age − 18\n1,0,3\n3,1.1,9\n7,1.9,4\n").columns
    assert [column.derivation for column in columns] == [
        None,
        Derivation("wage", (Transform(LOG),)),
        Derivation("age", (Transform(LINEAR, shift=-18),)),
    ]
    assert data_from({"ln(wage)": [0, 1]}, [1, 2]).table.columns[0].derivation == columns[1].derivation
