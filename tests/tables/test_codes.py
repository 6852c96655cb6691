"""Numbers and marks that stand for a missing value."""

import pytest

from support.table_answers import outcomes, points_of, question

Y = [12.5, 14, 13.25, 17, 16.5, 19]


def with_cell(*cells, y=Y, name="y"):
    values = [*y[:2], *cells, *y[2:]]
    return f"x,{name}\n" + "".join(f"{3 * row + 20},{value}\n" for row, value in enumerate(values))


@pytest.mark.parametrize("mark", ["*", "***", "*******", ".a", ".Z", "._", "---"])
def test_marks(mark):
    assert points_of(with_cell(mark))[1] == Y


@pytest.mark.parametrize(
    ("remark", "code"),
    [
        ("# Missing data are indicated by -99.99 or -999.", "-999"),
        ("# Missing data are indicated by -99.99 or -999.", "-99.99"),
        ("# Months with no data are denoted by\n# -9.99 in this file.", "-9.99"),
        ("# (-1 = missing)", "-1"),
        ("# _FillValue = 1e20", "1.0E+20"),
        ("# missing values are coded as 0", "0"),
        ("# 9999.9 means not available", "9999.90"),
        ("NODATA_value -32768", "-32768"),
        ("Note: 99 = no answer", "99"),
    ],
)
def test_a_declared_code_is_missing_wherever_it_is_declared(remark, code):
    assert points_of(f"{remark}\n{with_cell(code)}")[1] == Y
    assert points_of(f"{with_cell(code)}\n{remark}\n")[1] == Y


@pytest.mark.parametrize("code", ["-9999", "-99.99", "-99", "9999.9", "999", "-32768", "1e+30", "-8888"])
def test_an_undeclared_code_far_out_is_a_question(code):
    gap = "=" if code.startswith("-") else " "
    kept = [*Y[:2], float(code), *Y[2:]]
    assert outcomes(with_cell(code)) == {f"--missing{gap}{code}": Y, f"--keep-value{gap}{code}": kept}
    assert question(with_cell(code)).row == 4


def test_each_of_two_codes_is_asked_about():
    text = with_cell(-999, 9999)
    assert "9999 lies far" in question(text, missing=("-999",)).text
    assert points_of(text, missing=("-999", "9999"))[1] == Y


def test_a_short_code_needs_more_evidence():
    assert "99 lies far" in question(with_cell(99, y=[1, 5, 3, 4, 2])).text
    assert "-9 lies far" in question(with_cell(-9, -9, y=[20, 35, 61, 44, 80])).text


@pytest.mark.parametrize(
    ("value", "y", "name"),
    [
        (99.99, [4.99, 9.99, 5.49, 7.99], "y"),
        (99.99, [2.5, 3.2, 4.1, 3], "price"),
        (99.99, [12.5, 20, 31, 45], "y"),
        (999, [199, 249, 299, 349], "y"),
        (99.9, [97.1, 97.2, 97.15, 97.3], "y"),
        (99, [45, 60, 52, 58], "y"),
        (9999, [3000, 7400, 8100, 5200], "y"),
        (-99, [-60, 40, 120, -20], "y"),
        (-9, [-2, 0, 3, 1, -1], "y"),
        (4870, Y, "y"),
        (-350.5, Y, "y"),
    ],
)
def test_prices_and_true_outliers_open_with_no_question(value, y, name):
    assert points_of(with_cell(value, y=y, name=name))[1] == [*y[:2], value, *y[2:]]


def test_a_code_in_another_column_stands_in_no_way():
    assert points_of("x,y,z\n1,5,2\n3,6,-9999\n4,9,3\n", "x", "y")[1] == [5, 6, 9]


def test_a_number_that_may_be_a_count_or_a_true_value_is_a_question():
    for remark in "# Missing values: 14", "# 14 = missing":
        assert outcomes(f"{remark}\n{with_cell()}")["--keep-value 14"] == Y
    assert points_of("# 3 of 14 readings are missing\n" + with_cell())[1] == Y


def test_a_declared_code_can_be_kept():
    assert -999 in points_of("# Missing: -999\n" + with_cell(-999), keep_value=("-999",))[1]
