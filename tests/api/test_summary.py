import json
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import hatspace
from support.reference import DEGENERATE, SET_A


def test_a_fit_from_python_prints_as_a_table():
    x, y = SET_A
    result = hatspace.fit(pd.Series([*x, None], name="dose"), pd.Series([*y, 1], name="gain"))
    assert result.coefficients == pytest.approx([125 / 209, 179 / 209])
    assert str(result).splitlines() == [
        "y:    gain",
        "x:    dose",
        "rows: 6 used, 1 left out for a missing value",
        "",
        "term         estimate   std error       t        p   95% from       to",
        "intercept   0.5980861    0.937164   0.638    0.558    -2.0039   3.2001",
        "dose        0.8564593    0.194708   4.399   0.0117    0.31586   1.3971",
        "",
        "R-squared:   0.828682",
        "residual SD: 1.14916 on 4 degrees of freedom",
        "E (sum of squared residuals): 5.2823",
        "PRESS (the same, leaving each point out): 10.9257",
        "F against the mean alone: 19.3484 on 1 and 4 degrees of freedom, p = 0.0117",
        "largest |studentized residual|: 1.365; largest Cook's distance: 0.402",
    ]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        ("no points", "no complete rows"),
        ("one point", "not unique"),
        ("all x equal", "the rank is 1"),
        ("all y equal", "y does not vary"),
        ("two points", "no degrees of freedom"),
        ("on a line", "perfect"),
    ],
)
def test_what_is_undefined_is_explained(scene, reason):
    result = hatspace.fit(*DEGENERATE[scene])
    assert reason in str(result)
    assert "nan" not in str(result) + json.dumps(result.record()).lower()


@pytest.mark.parametrize("model", [{}, {"degree": 2, "ridge": 1}, {"rbf_width": 0.2}])
def test_a_result_can_be_pickled(model):
    result = hatspace.fit(*SET_A, **model)
    assert pickle.loads(pickle.dumps(result)).predict(4) == result.predict(4)


def test_importing_loads_neither_numpy_nor_qt():
    script = """
import sys, hatspace
assert not {"numpy", "PySide6"} & set(sys.modules)
hatspace.fit([1, 2, 3], [1, 3, 2])
assert "PySide6" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def printed_estimates(result):
    rows = str(result).split("\n\n")[1].splitlines()[1:]
    return [Fraction(row.split()[1]) for row in rows]


@pytest.mark.parametrize("seed", range(60))
def test_the_printed_polynomial_gives_the_fitted_values(seed):
    random = np.random.default_rng(seed)
    x = random.choice([0, 2020, 1.7e9, -1.7e12]) + random.uniform(0, random.choice([0.5, 600]), 15)
    y = random.choice([0, 1e6]) + random.normal(0, 1, 15)
    intercept, ridge = bool(seed % 3), 0 if seed % 4 else 0.1
    result = hatspace.fit(x, y, 1 + seed % 5, intercept, ridge=ridge)
    terms = list(enumerate(printed_estimates(result), not intercept))
    curve = [float(sum(value * Fraction(at) ** power for power, value in terms)) for at in x]
    assert curve == pytest.approx(result.fitted, rel=0, abs=1e-4 * np.ptp(y))


def test_the_printed_plane_gives_the_fitted_values():
    table = np.random.default_rng(0).normal([1.7e9, 3, 0], 1, (12, 3))
    result = hatspace.fit(table[:, :2], table[:, 2])
    intercept, *slopes = map(float, printed_estimates(result))
    assert intercept + table[:, :2] @ slopes == pytest.approx(result.fitted, abs=1e-4)


def test_a_distant_curve_is_also_written_about_its_middle():
    u = np.arange(-3.0, 4)
    lines = str(hatspace.fit(u + 1e9, 5 - 2 * u + 0.3 * u**2, 2)).splitlines()
    assert lines[lines.index("5 - 2*u + 0.3*u^2") - 1].endswith("With u = x - 1000000000, the fit is")


def test_an_error_too_small_for_a_float_is_still_printed():
    x, y = SET_A
    assert "residuals): 5.28230e-400" in str(hatspace.fit(x, 1e-200 * np.array(y)))


def test_ridge_gets_no_test_and_says_so():
    result = hatspace.fit(*SET_A, ridge=1)
    assert [result.p_values, result.conf_int, result.f_value, result.f_p_value] == [None] * 4
    assert "do not apply" in str(result)


def test_a_point_of_leverage_1_is_null_in_the_record():
    record = json.loads(json.dumps(hatspace.fit([1, 1, 1, 5], [1, 2, 4, 9]).record(), allow_nan=False))
    for key in ("studentized_residuals", "cooks_distance"):
        assert [value is None for value in record[key]] == [False, False, False, True]
    assert record["press"] is None


def test_the_ends_of_a_narrow_interval_differ():
    x = np.arange(8.0)
    row = str(hatspace.fit(x, 1e7 + x + np.cos(x))).splitlines()[5].split()
    assert float(row[-2]) < float(row[1]) < float(row[-1])
