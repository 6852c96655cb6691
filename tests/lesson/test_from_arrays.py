from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from hatspace.errors import InputError
from hatspace.lesson.from_arrays import data_from


@pytest.mark.parametrize(
    "x",
    [
        [1, None, 3],
        (1.0, float("nan"), 3.0),
        [Decimal(1), pd.NA, 3],
        np.ma.array([1, 2, 3], mask=[0, 1, 0]),
        pd.Series([1, None, 3], dtype="Int64"),
        pd.DataFrame({"x": [1, None, 3]}),
    ],
)
def test_missing_values_are_left_out(x):
    data = data_from(x, range(3))
    assert (data.points().x.tolist(), data.points().y.tolist()) == ([1, 3], [0, 2])
    assert data.dropped().tolist() == [1]


def test_names_carry_over():
    frame = pd.DataFrame({"age": [1, 2], "tall": [True, False], "pay": [3.0, 5.0]})
    data = data_from(frame[["age", "tall"]], frame.pay)
    assert (data.x_names, data.y_name) == (("age", "tall"), "pay")
    assert data.points().predictors.tolist() == [[1, 1], [2, 0]]
    assert data_from(np.ones((3, 2)), [1, 2, 3]).x_names == ("x1", "x2")


@pytest.mark.parametrize(
    "x", [pd.to_datetime(["2020-01-01", None, "2020-07-02"]), [date(2020, 1, 1), None, date(2020, 7, 2)]]
)
def test_dates_become_decimal_years(x):
    assert data_from(x, [1, 2, 3]).points().x.tolist() == [2020, 2020.5]


def test_later_changes_to_the_array_do_not_reach_the_data():
    x = np.array([1.0, 2.0])
    data = data_from(x, x)
    x[0] = 9
    assert data.points().x.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, 3], [1, 2], "x has 3 rows, but y has 2"),
        ([1, "two"], [1, 2], r"x\[1\] is 'two'"),
        ([1, 2], pd.Series(["a", "b"], name="town"), r"town\[0\] is 'a'"),
        ([1, 2], [1, -np.inf], r"y\[1\] is -inf"),
        ([1e101, 2], [1, 2], r"x\[0\] is 1e\+101"),
        ([10**400, 2], [1, 2], "must lie within"),
        ([1j, 2], [1, 2], "not real numbers"),
        ([[1, 2], [3]], [1, 2], "different lengths"),
        ([1, 2], [[1, 2], [3, 4]], "one column"),
        ("speed", [1], "must be a list"),
        (np.zeros(1_000_001), [1], "limit"),
        (pd.Series([1, 2]), pd.Series([1, 2], index=[1, 0]), "different indexes"),
    ],
)
def test_refusals(x, y, cause):
    with pytest.raises(InputError, match=cause):
        data_from(x, y)
