import argparse

import pytest

from hatspace.cli.table_options import add_table_arguments, load_table
from hatspace.errors import InputError
from hatspace.tables.choose import choose_columns, default_columns, describe_choice
from hatspace.tables.reader import read_text


def chosen(header, *choices, rows="1,5,7,2\n2,3,8,6\n3,9,1,4\n"):
    data = choose_columns(read_text(f"{header}\n{rows}"), *choices)
    return [*data.x_names, data.y_name]


def test_defaults():
    assert chosen("id,a,b,c") == ["a", "b"]
    assert chosen("id,Y,b,X") == ["X", "Y"]
    assert chosen("id,a,x,c") == ["x", "a"]
    assert chosen("id,a,b,c", [], "a") == ["b", "a"]
    assert chosen("id,y,b,c", ["y"]) == ["y", "b"]
    assert chosen("day,v", rows="1,5\n2,3\n3,9\n") == ["day", "v"]
    assert chosen("v,day", rows="5,1\n3,2\n9,3\n") == ["v", "day"]
    assert chosen(",a,b", rows="4,5,1\n7,3,3\n8,9,2\n") == ["a", "b"]


def test_a_header_wins_over_a_number():
    assert chosen("id,a,b,'2", ["2", " B "], "1") == ["2", "b", "id"]
    with pytest.raises(InputError, match='no column "5"; the columns are "id", "a"'):
        chosen("id,a,b,c", ["5"])


def test_a_default_does_not_skip_a_column_with_a_problem():
    table = read_text("a,b,c\n5,1,2\n3,oops,4\n9,7,1\n")
    assert default_columns(table) == (0, 1)
    with pytest.raises(InputError, match='row 3, column "b"'):
        choose_columns(table)


def test_the_description_names_the_rows_left_out():
    data = choose_columns(read_text("a,b\n5,1\n\n3,NA\n9,7\n"))
    assert describe_choice(data) == "y: b; x: a; 2 points; 1 left out for a missing value (row 4)"


def test_command_line_options(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("n;a;b\nP;01/02/2024;1,234\nQ;01/03/2024;gone\nR;01/01/2025;2,500\n")
    parser = argparse.ArgumentParser()
    add_table_arguments(parser)
    words = ["--decimal", "comma", "--missing", "gone", "--dates", "mdy", "--label", "n"]
    data = load_table(path, parser.parse_args(words)).data
    assert data.points().x == pytest.approx([2024 + 1 / 366, 2025], abs=1e-11)
    assert (data.points().y.tolist(), data.label(2)) == ([1.234, 2.5], "R")


def test_constants_and_identifiers_serve_only_for_want_of_others():
    assert chosen("a,k,b", rows="5,2,1\n3,2,8\n9,2,4\n") == ["a", "b"]
    for name in "Student ID", "id", "zip_code", "subjectId", "Case no.":
        assert chosen(f"{name},a,b", rows="4711,2,1\n1203,5,8\n9902,3,4\n") == ["a", "b"], name
    assert chosen("paid,a,b", rows="4711,2,1\n1203,5,8\n9902,3,4\n") == ["paid", "a"]
    assert chosen("key,a,b", rows="1001,2,1\n1002,5,8\n1003,3,4\n") == ["a", "b"]
    assert chosen("id,week,b", rows="71,1,1\n12,2,8\n99,3,4\n") == ["week", "b"]
    assert chosen("a,k", rows="5,2\n3,2\n9,2\n") == ["a", "k"]


def test_an_unnamed_column_of_years_will_do_as_x():
    assert chosen(",sales", rows="2001,5\n2002,3\n2003,9\n") == ["column 1", "sales"]
