"""The evidence on summary rows: what the label says, by what the numbers show."""

import numpy as np
import pytest

from support.table_answers import outcomes, points_of, table_of

X = [14.27, 31.84, 22.09, 18.53, 40.16, 27.71, 35.38, 11.92, 25.45, 29.66]
Y = [63.18, 71.42, 88.07, 52.93, 94.55, 60.31, 79.86, 57.24, 83.69, 68.75]
PLACES = [0, 4, 10]


def table(place, *rows, header="site"):
    lines = [f"P{row},{x},{y}" for row, (x, y) in enumerate(zip(X, Y, strict=True))]
    return "\n".join([f"{header},x,y", *lines[:place], *rows, *lines[place:]])


def summary(label, statistic):
    return f"{label},{statistic(X):.2f},{statistic(Y):.2f}"


def sd(values):
    return np.std(values, ddof=1)


def is_asked_about(place, row):
    return outcomes(table(place, row))[f"--skip-rows {place + 2}"] == Y


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("label", "statistic"),
    [("SD", sd), ("SEM", lambda v: sd(v) / len(v) ** 0.5), ("N", len), ("Range", np.ptp), ("Mean", np.mean)],
)
def test_a_short_label_with_its_statistic_is_left_out(label, statistic, place):
    assert points_of(table(place, summary(label, statistic)))[1] == Y


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("label", ["Wastani", ""])
@pytest.mark.parametrize("statistic", [np.mean, np.median])
def test_a_centre_under_any_name_is_a_question(statistic, label, place):
    assert is_asked_about(place, summary(label, statistic))


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("label", ["Points Possible", "Max. marks", "Out of", "World", "Grand total"])
def test_a_label_that_is_no_name_is_a_question_whatever_its_numbers(label, place):
    assert is_asked_about(place, f"{label},45,100")


@pytest.mark.parametrize("share", [0.95, 1.02, 1.3])
def test_a_whole_whose_parts_are_not_all_listed(share):
    assert is_asked_about(0, summary("Mercia", lambda values: share * sum(values)))


def test_a_whole_beside_a_second_aggregate():
    rows = summary("Union", sum), summary("Core", lambda values: sum(values[:6]))
    assert outcomes(table(0, *rows))["--skip-rows 2-3"] == Y


def test_foreign_statistics_after_a_known_one():
    rows = summary("Mean", np.mean), summary("Lägst", min), summary("Högst", max)
    assert outcomes(table(10, *rows))["--skip-rows 13-14"] == Y


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("label", ["Sum", "Mean", "All", "SD", "N", "United States", "@SUM(A1)", ""])
def test_a_namesake_is_data(label, place):
    assert len(points_of(table(place, f"{label},37.5,55.25"))[1]) == 11


def test_a_side_note_does_not_label_its_row():
    text = table(0).replace("x,y", "x,y,note,value").replace("71.42", "71.42,mean,25.7")
    assert points_of(text, "x", "y") == (X, Y)


def test_the_middle_of_a_series_is_data():
    text = "name,x,y\n" + "".join(f"P{k},{k * 0.3927:.4f},{k * 1.2345:.4f}\n" for k in range(9))
    assert len(points_of(text)[0]) == 9


def test_needless_questions_are_rare():
    rng, asked = np.random.default_rng(8), 0
    for trial in range(600):
        shape = rng.choice([4, 6, 12, 50, 200]), rng.choice([2, 3])
        kinds = (
            rng.integers(0, 11, shape),
            rng.normal(50, 8, shape).round(1),
            (100 * (1 + rng.pareto(1.1, (shape[0], 1))) * rng.lognormal(0, 0.3, shape)).round(),
        )
        lines = [f"P{row}," + ",".join(map(str, values)) for row, values in enumerate(kinds[trial % 3])]
        read = table_of("\n".join(["name," + ",".join("abc"[: shape[1]]), *lines]))
        assert read.rows == shape[0]
        asked += any(column.problem and "summar" in column.problem.text for column in read.columns)
    assert asked <= 3
