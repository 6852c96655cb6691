from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import hatspace
from support.reference import SET_A

WRONG = [object(), [1, 2, 3], np.ones(3), 1j, pd.NA, b"1"]


@pytest.mark.parametrize("name", ["degree", "intercept", "ridge", "rbf_width"])
@pytest.mark.parametrize("value", [*WRONG, "1"])
def test_a_model_argument_of_the_wrong_type_is_named(name, value):
    with pytest.raises(hatspace.InputError, match=name):
        hatspace.fit(*SET_A, **{name: value})


@pytest.mark.parametrize("model", [{"ridge": None}, {"degree": None}, {"intercept": None}, {"intercept": 2}])
def test_none_is_no_model(model):
    with pytest.raises(hatspace.InputError, match=next(iter(model))):
        hatspace.fit(*SET_A, **model)


@pytest.mark.parametrize("ridge", [6, Fraction(6), Decimal(6), np.float32(6), np.array(6)])
def test_numbers_of_any_type(ridge):
    # A penalty of N on a standardised x halves the slope.
    result = hatspace.fit(*SET_A, np.int8(1), np.True_, ridge=ridge)
    assert result.coefficients[1] == pytest.approx(179 / 209 / 2)


@pytest.mark.parametrize(
    "name",
    ["degree", "intercept", "title", "caption", "figures", "size", "theme", "text_size", "transparent"],
)
@pytest.mark.parametrize("value", WRONG)
def test_an_export_argument_of_the_wrong_type_is_named(name, value, tmp_path):
    with pytest.raises(hatspace.InputError, match=name):
        hatspace.export(*SET_A, tmp_path / "a.png", **{name: value})


def test_other_refusals(tmp_path):
    with pytest.raises(hatspace.InputError, match="path"):
        hatspace.export(*SET_A, None)
    with pytest.raises(hatspace.InputError, match="no option called 'dpi'"):
        hatspace.export(*SET_A, tmp_path / "a.png", dpi=300)
    with pytest.raises(hatspace.InputError, match="figures"):
        hatspace.show(*SET_A, figures=3)
    with pytest.raises(hatspace.InputError, match="degree 0"):
        hatspace.show(np.eye(3), [1, 2, 3], degree=0)


def test_an_export_takes_numpy_values(tmp_path):
    path = hatspace.export(*SET_A, tmp_path / "a.png", size=np.array([320.0, 200]), title=None, figures=None)
    with Image.open(path) as image:
        assert image.size == (320, 200)


def test_an_export_takes_a_notation_and_refuses_an_unknown_one(tmp_path):
    path = hatspace.export(*SET_A, tmp_path / "a.svg", title="Least [[cost]]", notation="learning")
    assert "<title>Least RSS</title>" in path.read_text("utf-8")
    with pytest.raises(hatspace.InputError, match="geometry, statistics, learning"):
        hatspace.export(*SET_A, tmp_path / "a.svg", notation="physics")
