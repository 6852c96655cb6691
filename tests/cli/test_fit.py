import json
import os
import shlex
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from hatspace.cli import main
from support.reference import shared


@pytest.fixture
def table(tmp_path):
    def write(text):
        path = tmp_path / "table.csv"
        path.write_text(text, encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def record(capsys):
    def run(*arguments):
        assert main(["fit", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_json_covers_the_kept_rows(table, record):
    result = record(table("x,y\n0,6\n1,0\n7,NA\n2,0\n"))
    assert [result[key] for key in ("n", "dropped", "rank", "terms")] == [3, 1, 2, ["intercept", "x"]]
    expected = {
        "coefficients": [5, -3],
        "std_errors": [5**0.5, 3**0.5],
        "residual_sd": 6**0.5,
        "r_squared": 0.75,
        "fitted": [5, 2, -1],
        "residuals": [1, -2, 1],
        "leverage": [5 / 6, 2 / 6, 5 / 6],
    }
    for key, value in expected.items():
        assert_allclose(result[key], value)


def test_json_has_the_tests_and_diagnostics_of_statsmodels(record):
    path = shared("classic/mtcars.csv")
    result = record(path, "--y", "mpg", "--x", "wt", "--x", "hp", "--x", "qsec")
    frame = pd.read_csv(path)
    design = sm.add_constant(frame[["wt", "hp", "qsec"]].to_numpy())
    theirs = sm.OLS(frame["mpg"].to_numpy(), design).fit()
    influence = theirs.get_influence()
    expected = {
        "t_values": theirs.tvalues,
        "p_values": theirs.pvalues,
        "conf_int": theirs.conf_int(),
        "f_value": theirs.fvalue,
        "f_p_value": theirs.f_pvalue,
        "vif": [variance_inflation_factor(design, column) for column in (1, 2, 3)],
        "studentized_residuals": influence.resid_studentized_internal,
        "cooks_distance": influence.cooks_distance[0],
        "press": influence.ess_press,
    }
    for key, value in expected.items():
        assert_allclose(result[key], value, rtol=1e-8, err_msg=key)


def test_what_is_not_unique_is_null(table, record):
    result = record(table("x,y\n2,1\n2,3\n2,8\n"))
    assert (result["rank"], result["coefficients"], result["std_errors"]) == (1, None, None)
    assert_allclose(result["fitted"], [4, 4, 4])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Filip", ["--degree", 10]),
        ("Wampler5", ["--degree", 5]),
        ("NoInt1", ["--no-intercept"]),
        ("Longley", [word for column in range(2, 8) for word in ("--x", column)]),
    ],
)
def test_certified_digits_reach_the_command_line(record, name, options):
    certified = json.loads(shared("nist/certified.json").read_text())[name]
    result = record(shared(f"nist/{name}.csv"), *options)
    assert_allclose(result["coefficients"], np.array(certified["estimates"], dtype=float), rtol=1e-7)


@pytest.mark.parametrize("options", [["--degree", "-1"], ["--degree", "2", "--x", "a", "--x", "b"]])
def test_a_bad_model_is_one_line_on_stderr(table, capsys, options):
    assert main(["fit", table("a,b,y\n4,2,3\n2,1,5\n7,7,1\n"), *options]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert "degree" in output.err


def test_the_summary_prints_on_an_ascii_console(table):
    command = [sys.executable, "-m", "hatspace", "fit", table("höhe,größe\n0,6\n4,0\n2,1\n")]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"}, text=True)
    assert "x:    h\\xf6he" in output
    assert "R-squared" in output


def test_the_summary_says_what_was_left_out(table, capsys):
    assert main(["fit", table("x,y\n0,6\n1,0\n7,NA\n2,0\nTotal,6\n")]) == 0
    output = capsys.readouterr().out
    assert "3 used, 1 left out" in output
    assert "Missing values: row 4." in output
    assert "total" in output.lower()


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("x,y\n1,2\n2,-9999\n4,5\n5,7\n", [3, 4]),
        ("n,x,y\nA,120,31\nB,250,47\nC,310,90\nWorld,680,168\n", [3, 4]),
        ("x,y\n1,2\n2,3\n4,5\n\nLater\nx,y\n1,7\n3,9\n", [3, 2, 5]),
        ("x,y\n1,2\n2,not taken\n4,5\n5,7\n", [3, 3]),
    ],
)
def test_a_question_is_one_line_whose_options_can_be_pasted(table, capsys, record, text, counts):
    assert main(["fit", table(text)]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    answers = output.err.partition("; give ")[2].split(" or ")
    assert [record(table(text), *shlex.split(answer))["n"] for answer in answers] == counts


@pytest.mark.parametrize(
    "option", ["--table=0", "--table=2", "--skip-rows=3-2", "--lines-per-row=0", "--encoding=x"]
)
def test_a_bad_reading_option_is_one_line(table, capsys, option):
    assert main(["fit", table("x,y\n1,2\n2,3\n4,5\n"), option]) == 2
    assert capsys.readouterr().err.count("\n") == 1
