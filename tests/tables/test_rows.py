"""Summaries, second tables and records of several lines."""

import numpy as np
import pytest

from hatspace.errors import InputError
from support.table_answers import names_of, outcomes, points_of, question, table_of

ROWS = ["Ash,123,40.5", "Elm,251,71.5", "Fir,87,33.0", "Oak,340,95.0", "Yew,199,62.5"]
Y = [40.5, 71.5, 33, 95, 62.5]


def with_rows(place, *rows):
    return "\n".join(["name,x,y", *ROWS[:place], *rows, *ROWS[place:]])


@pytest.mark.parametrize("place", [0, 2, 5])
@pytest.mark.parametrize(
    "row",
    [
        "Total,1000,302.5",
        "....Total,1000,60.5",
        "All trees,1000,302.5",
        "Gesamt,1000,-",
        "Class average,200,60.5",
        "Std. dev.,101.1,24.9",
        "Median,199,62.5",
    ],
)
def test_label_and_numbers_together_leave_a_row_out(row, place):
    assert points_of(with_rows(place, row))[1] == Y
    assert f"Left out as a total or a summary: row {place + 2}." in table_of(with_rows(place, row)).notes


@pytest.mark.parametrize(
    ("place", "row"),
    [
        (0, "Wessex,1000,302.5"),
        (2, "World,1000,58.0"),
        (5, "Kaikki,1000,302.5"),
        (5, "Typical tree,200,60.5"),
        (2, "County average,210,58.0"),
        (5, "Total,1130,410.0"),
        (5, "All woods,181,66.0"),
        (5, "Total,204,61.0"),
    ],
)
def test_either_alone_is_a_question(place, row):
    kept = [*Y[:place], float(row.split(",")[2]), *Y[place:]]
    assert outcomes(with_rows(place, row)) == {
        f"--skip-rows {place + 2}": Y,
        f"--keep-rows {place + 2}": kept,
    }


@pytest.mark.parametrize("place", [0, 2, 5])
@pytest.mark.parametrize(
    "row",
    [
        "Total,310,88.0",
        "Total,420,99.0",
        "Total Recall,150,80.0",
        "Mean Girls,90,50.0",
        "Max,340,95.0",
        "Giant,5200,870.0",
    ],
)
def test_namesakes_and_outliers_open_with_no_question(row, place):
    assert len(points_of(with_rows(place, row))[1]) == 6


def test_a_namesake_is_no_mean_of_a_group_for_sharing_its_dummies():
    text = (
        "panel,size,a,b,c\nRules,13,1,0,0\nBudget,42,1,0,0\nAudit,58,1,0,0\n"
        "Ways_and_Means,25,1,0,0\nBanking,51,0,1,0\nTrade,44,0,1,0\nParks,19,0,0,1\n"
    )
    assert len(points_of(text)[1]) == 7


def test_a_firm_called_total_may_be_typical_or_have_two_words():
    assert len(points_of(with_rows(5, "Total,204,61.0").replace("name", "company"))[1]) == 6
    assert len(points_of(with_rows(2, "Total SA,150,80").replace(",", " "))[1]) == 6


def test_a_mean_without_any_label():
    assert outcomes("x,y\n1,2\n2,4.5\n3,5\n4,9\n2.5,5.125\n")["--skip-rows 6"] == [2, 4.5, 5, 9]


def test_prose_with_numbers_under_spaced_columns():
    text = "t a b c\n1 5 2 8\n2 7 1 9\n4 8 3 3\n\nDivide by 100 to get degrees.\nExample gives 0.40 degrees\n"
    assert points_of(text, "t", "a")[1] == [5, 7, 8]


def test_a_closing_block_of_statistics():
    assert points_of(with_rows(5, "Min,87,33", "Max,340,95"))[1] == Y
    assert points_of(with_rows(5, "Max,340,95", "Mean,200,60.5", "N,5,5", "SD,101.1,24.9"))[1] == Y
    assert outcomes(with_rows(5, "Mean,200,60.5", "Spread,101.1,24.9"))["--skip-rows 8"] == Y


def test_a_row_that_was_left_out_can_be_kept():
    assert len(points_of(with_rows(5, "Total,1000,302.5"), keep_rows=(7,))[1]) == 6


def test_subtotals_by_any_name():
    north, south = "North,461,145.0", "South,539,157.5"
    below = "\n".join(["name,x,y", *ROWS[:3], north, *ROWS[3:], south])
    above = "\n".join(["name,x,y", north, *ROWS[:3], south, *ROWS[3:]])
    census = "\n".join(["name,x,y", "Wessex,1000,302.5", north, south, *ROWS])
    assert outcomes(below)["--skip-rows 5,8"] == outcomes(above)["--skip-rows 2,6"] == Y
    assert outcomes(census)["--skip-rows 2-4"] == Y


def test_summaries_among_years():
    text = "year,y\nAverage,4\n2030,3\n2031,5\nMean 2030-31,4\n2032,4\nStd dev,1\nMax,5\n"
    assert points_of(text) == ([2030, 2031, 2032], [3, 5, 4])


def test_ordinary_tables_raise_no_question():
    rng = np.random.default_rng(3)
    for trial in range(300):
        count, scale = rng.choice([4, 6, 12, 40]), rng.choice([10, 100, 5000])
        x = np.round(scale * rng.lognormal(0, rng.choice([0.2, 0.7]), count), trial % 2)
        y = np.round(0.4 * x + scale * rng.random(count), trial % 3)
        text = "name,x,y\n" + "".join(
            f"P{row},{a},{b}\n" for row, (a, b) in enumerate(zip(x, y, strict=True))
        )
        assert points_of(text) == (x.tolist(), y.tolist()), text


FIRST = "x,y\n1,2.5\n2,3.5\n4,8.0\n"


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize(
    "between", ["\nx,y\n", "\nSecond run\nx,y\n", "\n\nRun 2\n\nx,y\n", "\nWinter\n", "\n\n", "u,v\n"]
)
def test_a_second_table_is_a_question(between, separator):
    text = f"A title\n\n{FIRST}{between}1,7.5\n3,9.5\n".replace(",", separator)
    first, second = [2.5, 3.5, 8], [7.5, 9.5]
    assert outcomes(text) == {"--table 1": first, "--table 2": second, "--table all": first + second}
    assert names_of(text, table=2) == (["u", "v"] if "u,v" in between else ["x", "y"])


def test_tables_of_other_widths_far_down_share_the_files_codes():
    long = "".join(f"{row},{row % 7}.5\n" for row in range(30_000))
    text = (
        f"Missing: -99.99\n\nx,y\n{long}\nYearly\n,a,b,c\n2030,1,2,3\n2031,4,-99.99,6\n2032,7,9,8\n\n{FIRST}"
    )
    assert "3 tables" in question(text).text
    assert len(points_of(text, table=1)[0]) == 30_000
    assert points_of(text, "a", "b", table=2) == ([1, 7], [2, 9])
    assert table_of(text, table=3).file_rows.tolist() == [30_012, 30_013, 30_014]
    with pytest.raises(InputError, match="no table 4; the file holds 3"):
        table_of(text, table=4)


def test_a_longer_second_table_does_not_hide_the_first():
    text = FIRST + "\na,b,c\n" + "".join(f"{row},{row * row},{row % 3}\n" for row in range(20))
    assert list(outcomes(text)) == ["--table 1", "--table 2"]


def test_gaps_and_the_header_of_a_new_page_do_not_part_a_table():
    assert len(points_of(FIRST + "\n5,9\n6,9.5\n")[0]) == 5
    assert len(points_of("year,y\n2030,1\n2031,3\n2032,2\n\nyear,y\n2033,5\n2034,4\n")[0]) == 5
    assert len(points_of(FIRST + "\nsetting,value\nheight,12\nwidth,3\n")[0]) == 3


def wrapped(count):
    return "".join(
        f" {row}.5  {row * row}  7.25  {row % 3}\n  {row + 40}  {2 * row}.75\n" for row in range(count)
    )


def test_records_of_two_lines_are_joined_on_good_evidence():
    assert points_of("Houses in town\n\n" + wrapped(9), "1", "6")[1] == [2 * row + 0.75 for row in range(9)]
    for header in "a b c d\ne f\n", "a b c d e f\n":
        assert points_of(header + wrapped(3), "b", "e") == ([0, 1, 4], [40, 41, 42])
    assert table_of(wrapped(9)).file_rows.tolist() == list(range(1, 18, 2))


def test_a_short_pattern_of_two_lines_is_a_question():
    assert [remedy.value for remedy in question(wrapped(3)).remedies] == [2, 1]
    assert points_of(wrapped(3), "2", "5", lines_per_row=2) == ([0, 1, 4], [40, 41, 42])
    hanging = "".join(f"{row} {row * row}\n     {row + 7} {row % 2}\n" for row in range(12))
    assert len(outcomes(hanging, "1", "2")["--lines-per-row 1"]) == 24
    with pytest.raises(InputError, match="last record has only 1 of its 2 lines"):
        points_of(wrapped(3) + "1 2 3 4\n", lines_per_row=2)


def test_a_name_on_a_line_of_its_own_can_be_joined_to_its_numbers():
    text = "Ayr\n12 3.5\nSt Ives\n15 2.5\nEly\n11 4.5\n"
    assert points_of(text, lines_per_row=2) == ([12, 15, 11], [3.5, 2.5, 4.5])
