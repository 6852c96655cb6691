from datetime import UTC, date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

from hatspace.api.from_arrays import data_from
from hatspace.errors import InputError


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


def year_of(moment: datetime) -> float:
    start, end = (datetime(moment.year + k, 1, 1, tzinfo=moment.tzinfo) for k in (0, 1))
    return moment.year + (moment - start) / (end - start)


HOURS = pd.date_range("2025-11-01 22:00", periods=8, freq="h", tz="America/Chicago")


@pytest.mark.parametrize(
    "x",
    [
        HOURS,
        HOURS.array,
        pd.Series(HOURS),
        pd.Series(HOURS).astype("category"),
        pd.DataFrame({"when": HOURS, "flag": [True, False] * 4}),
        list(HOURS),
        [moment.astimezone(ZoneInfo("America/Chicago")) for moment in HOURS.tz_convert(UTC).to_pydatetime()],
        [moment.tz_convert(zone) for moment, zone in zip(HOURS, ["Asia/Kathmandu", UTC] * 4, strict=True)],
    ],
)
def test_times_with_a_zone_are_read_in_utc_across_a_clock_change(x):
    data = data_from(x, range(8))
    expected = [year_of(datetime(2025, 11, 2, 3 + hour)) for hour in range(8)]
    assert data.points().x == pytest.approx(expected, abs=1e-12, rel=0)
    assert [column.time for column in data.table.columns][:2] == [True, False]


@pytest.mark.parametrize(
    "x",
    [
        [np.datetime64("1500-01-01"), None, np.datetime64("2020-07-02", "ns")],
        [np.datetime64("1500"), np.datetime64("NaT", "s"), np.datetime64("2020-07-02", "ns")],
        [[np.datetime64("1500-01")], [np.nan], np.array(["2020-07-02"], "M8[ns]")],
        [date(1500, 1, 1), np.ma.masked, pd.Timestamp("2020-07-02")],
        np.ma.array(np.array(["1500-01-01", "1999-01-01", "2020-07-02"], "M8[D]"), mask=[0, 1, 0]),
        pd.PeriodIndex(["1500-01-01", None, "2020-07-02"], freq="D"),
    ],
)
def test_dates_in_any_unit_with_gaps(x):
    assert data_from(x, [1, 2, 3]).points().x.tolist() == [1500, 2020.5]


def test_each_column_of_a_frame_keeps_its_type():
    frame = pd.DataFrame(
        {
            "day": pd.to_datetime(["2020-07-02", "2021-01-01", "2022-01-01"]),
            "count": pd.array([4, None, 6], "UInt8"),
            "yes": pd.array([True, False, False], "boolean"),
            "dose": pd.Categorical([2.5, 10, 10]),
            "quarter": pd.period_range("2019Q1", periods=3, freq="4Q"),
        }
    )
    assert data_from(frame, [1, 2, 3]).points().predictors.tolist() == [
        [2020.5, 4, 1, 0, 2019],
        [2022, 6, 0, 1, 2021],
    ]


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_other_tables():
    rows = [[1, 5], [2, 7], [4, 6]]
    fields = np.array([*map(tuple, rows)], [("a", int), ("b", float)])
    for x in np.matrix(rows), np.ma.array(np.matrix(rows)), fields, {"a": [1, 2, 4], "b": (5, 7, 6)}:
        points = data_from(x, np.matrix([[1], [2], [3]])).points()
        assert (points.predictors.tolist(), points.y.tolist()) == (rows, [1, 2, 3])


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        (np.array([1, 2], "m8[ns]"), "duration"),
        ([np.timedelta64(1, "ns"), None], "duration"),
        (pd.Series(pd.to_timedelta([1, 2], "h")), "duration"),
        ([datetime(2020, 1, 1), datetime(2020, 1, 2, tzinfo=UTC)], "without a time zone.*with a time zone"),
        ([np.datetime64("2020"), 3], "mixes dates"),
        (np.array([0, 500], "M8[ns]"), "too little"),
        (np.array([0, 10**9], "M8[Y]"), "years must lie"),
        (pd.Categorical(["low", "high"]), "2 levels in 2 rows"),
        (pd.cut([1, 2], 2), "not a number"),
        ([np.complex64(1), None], "not real"),
        ([Decimal("sNaN"), 1], "not a number"),
        ([1, [2, 3]], "not a number"),
        ([{"a": 1}, {"a": 2}], "DataFrame"),
        ({"a": [1, 2], "b": [1]}, "different lengths"),
        ({1, 2}, "must be a list"),
        (None, "must be a list"),
        (pd.DataFrame, "must be a list"),
        (np.zeros((2, 2, 2)), "must be a list"),
        (pd.DataFrame(index=[0, 1]), "must be a list"),
    ],
)
def test_columns_that_cannot_be_fitted(x, cause):
    with pytest.raises(InputError, match=cause):
        data_from(x, [1, 2])
