import pytest

from hatspace.cli import main
from support.experiments import printed_rows as rows


def test_json_has_a_row_for_each_complexity_in_the_order_given(capsys):
    found = rows(capsys, "--learner knn --complexity 15 1 5 --x0 0.26 --trials 20000")
    assert [row["complexity"] for row in found] == [15, 1, 5]
    assert [row["bias2"] for row in found] == pytest.approx(
        [0.152441, 0.000125, 0.003239], rel=0.02, abs=2e-4
    )
    assert [row["variance"] for row in found] == pytest.approx([0.006, 0.09, 0.018], rel=0.04)
    assert [row["noise"] for row in found] == pytest.approx([0.09] * 3)
    assert [row["test_error"] for row in found] == pytest.approx([0.2484, 0.1801, 0.1112], rel=0.03)
    assert found[1]["train_error"] == 0


def test_the_defaults(capsys):
    command = "--learner polynomial --complexity 3"
    spelt_out = f"{command} --truth sine --n 30 --noise 0.3 --trials 500 --design fixed --seed 0"
    assert rows(capsys, command) == rows(capsys, spelt_out) != rows(capsys, f"{command} --seed 1")


def test_linear(capsys):
    (row,) = rows(capsys, "--learner linear --complexity 5 --n 20 --noise 1 --trials 5000")
    assert row["variance"] == pytest.approx(5 / 14, rel=0.05)


def test_knots_shape_the_truth(capsys):
    flat, bent = (
        rows(capsys, f"--learner polynomial --complexity 1 --truth knots --knots 0 {middle} 0")[0]
        for middle in (0, 2)
    )
    assert flat["bias2"] < 1e-3 < 0.3 < bent["bias2"]


def test_the_table_marks_what_has_not_converged(capsys):
    assert main(["simulate", "--learner", "polynomial", "--complexity", "3", "12", "--design", "random"]) == 0
    text = capsys.readouterr().out
    steady, wild = text.splitlines()[4:6]
    assert text.isascii()
    assert (steady.split()[0], steady.endswith("*"), wild.endswith("*")) == ("3", False, True)


@pytest.mark.parametrize(
    "command",
    [
        "--learner svm --complexity 1",
        "--learner linear --complexity 31",
        "--learner knn --complexity 1 --x0 nan",
        "--learner knn --complexity inf",
        "--learner knn --complexity 1 --knots 1 2",
        "--learner knn --complexity 1 --trials 99999999999",
        "--learner bagging --complexity 5 --trials 1000000",
    ],
)
def test_bad_input_is_one_line(capsys, command):
    assert main(["simulate", *command.split()]) == 2
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 1)


def test_the_penalty_of_the_radial_basis_is_stated(capsys):
    assert main(["simulate", "--learner", "rbf", "--complexity", "0.3", "--trials", "20"]) == 0
    assert capsys.readouterr().out.startswith("rbf (ridge lambda = 0.01) on sine")
