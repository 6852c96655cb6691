import json
import pickle
import subprocess
import sys

import pandas as pd
import pytest

import hatspace
from reference import DEGENERATE, SET_A


def test_a_fit_from_python_prints_as_a_table():
    x, y = SET_A
    result = hatspace.fit(pd.Series([*x, None], name="dose"), pd.Series([*y, 1], name="gain"))
    assert result.coefficients == pytest.approx([125 / 209, 179 / 209])
    assert str(result).splitlines() == [
        "y:    gain",
        "x:    dose",
        "rows: 6 used, 1 left out for a missing value",
        "",
        "term         estimate   std error       t        p",
        "intercept   0.5980861    0.937164   0.638    0.558",
        "dose        0.8564593    0.194708   4.399   0.0117",
        "",
        "R-squared:   0.828682",
        "residual SD: 1.14916 on 4 degrees of freedom",
        "E (sum of squared residuals): 5.2823",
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
