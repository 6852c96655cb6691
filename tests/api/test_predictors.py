from datetime import date

import numpy as np
import pandas as pd
import pytest

import hatspace

FRAME = pd.DataFrame({"age": [1, 2, 4, 7, 8], "dose": [3.0, 1, 4, 1, 5], "town": list("abcde")})
PAY = 1 + 2 * FRAME.age - 10 * FRAME.dose
PLANE = hatspace.fit(FRAME[["age", "dose"]], PAY)
LINE = hatspace.fit(FRAME.age, 3 * FRAME.age)
DAYS = pd.date_range("2021-03-01", periods=5, freq="10D")


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        (FRAME[["dose", "age"]], PAY),
        (FRAME[["town", "dose", "age"]], PAY),
        (pd.DataFrame([[5, 2]]), [-9]),
        (FRAME.iloc[1][::-1], [-5]),
        (pd.Series([5, 2]), [-9]),
        (list(FRAME[["dose", "age"]].itertuples(index=False)), PAY),
        ([row for _, row in FRAME[["dose", "age"]].iterrows()], PAY),
        ({"dose": 2, "age": 5}, [-9]),
        ([5, 2], [-9]),
        (np.array([5, 2]), [-9]),
        ([[5, 2], [None, 1], [pd.NA, 1]], [-9, np.nan, np.nan]),
        (np.ma.array([[5, 2], [5, 2]], mask=[[0, 0], [0, 1]]), [-9, np.nan]),
        ([], []),
    ],
)
def test_several_predictors(x, expected):
    np.testing.assert_allclose(PLANE.predict(x), np.array(expected, float), strict=True)


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        (4, [12]),
        (np.array(4.0), [12]),
        (None, [np.nan]),
        (range(1, 3), [3, 6]),
        ([[1], [2]], [3, 6]),
        (pd.Series([1, None], dtype="Int64", name="other"), [3, np.nan]),
        (np.ma.array([1, 2], mask=[1, 0]), [np.nan, 6]),
        (FRAME, 3 * FRAME.age),
        (FRAME.iloc[2], [12]),
        ([], []),
    ],
)
def test_one_predictor(x, expected):
    np.testing.assert_allclose(LINE.predict(x), np.array(expected, float), strict=True)


def test_numbered_columns_are_matched_by_number_and_unnamed_ones_by_place():
    table = FRAME[["age", "dose"]].to_numpy()
    assert hatspace.fit(pd.DataFrame(table), PAY).predict(pd.DataFrame(table)[[1, 0]]) == pytest.approx(PAY)
    assert hatspace.fit(table, PAY).predict(FRAME[["age", "dose"]]) == pytest.approx(PAY)


@pytest.mark.parametrize("model", [{"degree": 0}, {"degree": 3}, {"rbf_width": 0.3}, {"ridge": 2}])
@pytest.mark.parametrize("x", [DAYS, DAYS.tz_localize("Europe/Paris"), DAYS.to_period("D"), DAYS.date])
def test_the_x_of_the_fit_give_the_fitted_values(x, model):
    result = hatspace.fit(x, [2, 7, 1, 8, 3], **model)
    assert result.predict(x) == pytest.approx(result.fitted)
    assert result.predict([x[1], None]) == pytest.approx([result.fitted[1], np.nan], nan_ok=True)


def test_a_date_in_any_form_or_zone():
    result = hatspace.fit(DAYS, [0, 10, 20, 30, 40])
    for day in date(2021, 3, 6), np.datetime64("2021-03-06", "ns"), 2021 + 64 / 365:
        assert result.predict(day) == pytest.approx([5])
    zoned = hatspace.fit(DAYS.tz_localize("UTC"), [0, 10, 20, 30, 40])
    assert zoned.predict(pd.Timestamp("2021-03-06 09:00", tz="Asia/Tokyo")) == pytest.approx([5])


@pytest.mark.parametrize(
    ("result", "x", "cause"),
    [
        (PLANE, FRAME[["age", "town"]], "no column 'dose'"),
        (PLANE, FRAME[["age", "dose", "age"]], "Several columns"),
        (PLANE, [1, 2, 3], "but has 3"),
        (PLANE, [[1], [2]], "but has 1"),
        (PLANE, 4, "but has 1"),
        (LINE, FRAME[["dose"]], "no column 'age'"),
        (LINE, [[1, 2]], "but has 2"),
        (LINE, "four", "not a number"),
        (LINE, DAYS, "fitted as numbers"),
        (hatspace.fit(DAYS.tz_localize("Asia/Tokyo"), PAY), DAYS, "without a time zone"),
    ],
)
def test_refusals(result, x, cause):
    with pytest.raises(hatspace.InputError, match=cause):
        result.predict(x)
