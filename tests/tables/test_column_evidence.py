"""What a whole column shows: codes, flags, dates without separators or years, and identifiers."""

import json
from datetime import date, timedelta

import numpy as np
import openpyxl
import pytest

from hatspace.errors import InputError
from hatspace.tables.choose import choose_columns
from support.table_answers import names_of, outcomes, points_of, question, table_of

Y = [41.5, 58, 47.25, 66, 52.5, 79, 61, 73.5]


def with_cells(*cells, y=Y):
    return "x,y\n" + "".join(f"{3 * row + 20},{cell}\n" for row, cell in enumerate([*y[:2], *cells, *y[2:]]))


def first_column(name, cells):
    return f"{name};a;b\n" + "".join(f"{cell};{k * k + 0.5};{k % 3}.25\n" for k, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("codes", "y"),
    [
        ((998, 999), Y),
        ((-7999,), Y),
        ((7999, -6999), Y),
        ((-1, -1), Y),
        ((-9,), Y),
        ((-8, -8, -9, -9), Y),
        ((77, 99), [1, 4, 2, 5, 3, 2]),
        ((-1, -1), [1, 4, 2, 5, 3, 2]),
    ],
)
def test_far_codes_are_asked_about_until_none_is_left(codes, y):
    text, missing = with_cells(*codes, y=y), ()
    for _ in set(codes):
        missing += (question(text, missing=missing).remedies[0].value,)
    assert points_of(text, missing=missing)[1] == y


@pytest.mark.parametrize(
    ("cells", "y"),
    [((-1, -1), [0, 3, 7, 2, 12]), ((-1, -1), [1, 1, 1]), ((98,), [1, 4, 2, 5]), ((-2, -2), Y)],
)
def test_ordinary_numbers_near_a_code_are_data(cells, y):
    assert len(points_of(with_cells(*cells, y=y))[1]) == len(cells) + len(y)


@pytest.mark.parametrize(
    ("remark", "code"),
    [("# Puuttuva arvo: -3", -3), ("# 欠測は0とする", 0), ("# 500 when the probe failed", 500)],
)
def test_a_number_that_a_remark_names_is_a_question_if_it_lies_outside(remark, code):
    assert next(iter(outcomes(f"{remark}\n{with_cells(code)}").values())) == Y


def test_a_legend_names_true_values_too():
    text = "# 1 = ja, 2 = ehkä, 3 = ei, 9 = tyhjä\n" + with_cells(9, y=[1, 3, 2, 2])
    assert outcomes(text)["--missing 9"] == [1, 3, 2, 2]
    assert points_of("# From 41.5 to 79, at 58 sites\n" + with_cells())[1] == Y
    assert points_of("# Fehlwert: -1\n" + with_cells(-1))[1] == Y


@pytest.mark.parametrize("flag", ["*", "#", " p", " ep", "E", " (r)", "†"])
def test_flags_are_one_question(flag):
    text = with_cells(f"50.5{flag}", f"7{flag}")
    assert outcomes(text) == {"--flagged keep": [*Y[:2], 50.5, 7, *Y[2:]], "--flagged skip": Y}


def test_flags_in_the_first_the_last_or_every_row():
    for flagged in [0], [7], range(8):
        text = with_cells(y=[f"{y}{'*' * (row in flagged)}" for row, y in enumerate(Y)])
        assert outcomes(text)["--flagged keep"] == Y
    assert len(question(text).remedies) == 1


def test_a_multiplier_or_a_name_is_no_flag():
    assert "is not a number" in question(with_cells("5k")).text
    names = ["1e", "2p", "3e"]
    assert list(table_of(first_column("class", names), flagged="keep").columns[0].texts) == names


@pytest.mark.parametrize(
    ("name", "values", "is_passed_over"),
    [
        ("ParticipantNo", [36037, 57451, 20333, 97930], True),
        ("Prüfungsnummer", [412, 877, 135, 412], True),
        ("who", [4310877, 4302215, 4417093, 4388121, 4299764, 4401358], True),
        ("StudNr", [104, 2210, 98], True),
        ("atomic number", [3, 11, 19, 37], False),
        ("number of pupils", [412, 877, 135, 506], False),
        ("population", [4299764, 4302215, 4310877, 4388121, 4401358, 4417093], False),
    ],
)
def test_identifiers(name, values, is_passed_over):
    assert choose_columns(table_of(first_column(name, values))).x_names[0] == (
        "a" if is_passed_over else name
    )


def test_compact_dates_need_a_name_that_says_so(tmp_path):
    for cells, written in (
        ([20201231, 20210101, 20210315], ["2020-12-31", "2021-01-01", "2021-03-15"]),
        ([201231, 210101, 210315], ["2020-12-31", "2021-01-01", "2021-03-15"]),
        ([202011, 202012, 202101], ["2020-11", "2020-12", "2021-01"]),
    ):
        expected = points_of(first_column("date", written))[0]
        assert points_of(first_column("ObsDate", cells))[0] == expected
        assert points_of(json.dumps({"date": cells, "y": [4, 1, 7]}))[0] == expected
        assert points_of(first_column("updates", cells))[0] == cells
        assert points_of(first_column("updates", cells), dates="ymd")[0] == expected
    assert points_of(first_column("day", [202013, 195544, 201777]))[0] == [202013, 195544, 201777]


def test_a_month_and_a_number_that_runs_as_days():
    days = [f"{date(2023, 12, 29) + timedelta(step):%b-%d}" for step in range(6)]
    assert np.diff(points_of(first_column("t", days))[0]) * 365 == pytest.approx([1] * 5)
    text = first_column("t", ["Mar-21", "Mar-22", "Mar-23"])
    assert [remedy.value for remedy in question(text).remedies] == ["mdy", "ymd"]
    assert np.diff(points_of(text, dates="mdy")[0]) * 365 == pytest.approx([1, 1])
    assert np.diff(points_of(text, dates="ymd")[0]) == pytest.approx([1, 1])
    assert points_of(first_column("t", ["Nov-23", "Dec-23", "Jan-24"]))[0][2] == 2024


@pytest.mark.parametrize(
    ("name", "cell"), [("d", "1{} ledna 2004"), ("Date", "2020-W0{}"), ("day", "2{}-Mar")]
)
def test_unread_dates_are_not_passed_over(name, cell):
    text = first_column(name, [cell.format(k) for k in range(1, 5)])
    assert "looks like a date" in question(text).text
    assert choose_columns(table_of(text), ["a"], "b", name).label(0) == cell.format(1)


def test_unknown_months_are_told_from_seasons():
    months = [f"{name}kuu 2024" for name in ("tammi", "helmi", "maalis", "huhti", "touko")]
    assert "looks like a date" in question(first_column("kk", months)).text
    assert points_of(first_column("period", ["2019-20", "2020-21", "2021-22"]))[0] == [0.5, 1.5, 4.5]


def test_a_column_of_uncalculated_formulas_has_only_the_cure(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "y"], *([x, f"=A{row}*2"] for row, x in enumerate([2, 3, 7], 2))]:
        book.active.append(row)
    book.save(path := tmp_path / "t.xlsx")
    assert "saving the workbook" in question(path).text
    assert question(path).remedies == ()


def test_arff(tmp_path):
    head = (
        "% Pots\n@RELATION pots\n@attribute 'dry mass' real\n@attribute height numeric\n@attribute k string\n"
    )
    (path := tmp_path / "t.arff").write_text(
        head + "\n@data\n1.5,4,'a, b'\n% gap\n2,?,c\n3,9,'it\\'s'\n7,8,d\n"
    )
    assert names_of(path) == ["dry mass", "height", "k"]
    assert points_of(path) == ([1.5, 3, 7], [4, 9, 8])
    assert table_of(path).file_rows.tolist() == [8, 10, 11, 12]
    assert list(table_of(path).columns[2].texts) == ["a, b", "c", "it's", "d"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.tex", "% Results\n\\begin{tabular}{rr}\n1 & 2\\\\\n", "LaTeX"),
        ("t.txt", "points:\n  - x: 1\n    y: 2\n", "YAML"),
        ("t.yml", "x: [1, 2]\ny: [3, 4]\n", "YAML"),
    ],
)
def test_markup_is_refused_by_name(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"{cause}.*; .*CSV"):
        table_of(tmp_path / name)
