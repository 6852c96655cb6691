import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.errors import InputError
from hatspace.tables.typed import typed_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2,5", 2.5),
        (" −3 ", -3),
        ("1.234", 1.234),
        ("0,125", 0.125),
        ("1 234,5", 1234.5),
        ("１２", 12),
        ("5.", 5),
    ],
)
def test_what_people_type(text, value):
    assert typed_number(text) == value


@given(st.floats(-1e100, 1e100))
def test_every_digit_comes_back(value):
    assert typed_number(repr(value).replace("-", "−"), ",") == value


def test_the_typists_own_mark_settles_a_doubtful_comma():
    assert typed_number("1,234", ",") == 1.234
    with pytest.raises(InputError, match=r"could be 1\.234 or 1234"):
        typed_number("1,234")


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1.2.3", "=1+1", "2024-01-02"])
def test_the_rest_is_refused(text):
    with pytest.raises(InputError):
        typed_number(text)
