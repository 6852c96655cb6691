import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.drawing.plot.ticks import linear_ticks, log_ticks
from hatspace.drawing.text.markup import unstyled
from hatspace.drawing.text.numbers import leading, number, signed


def read(text):
    return float(unstyled(text).replace("−", "-").replace("×10", "e").replace("\u2007", ""))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.5, "0.5"),
        (0.50001, "0.5000"),
        (-3, "−3"),
        (0, "0"),
        (-0.0, "0"),
        (179 / 209, "0.8565"),
        (0.65625, "0.6563"),
        (9.99996, "10.00"),
        (117762.55, "117763"),
        (-0.00036227, "−3.623×10−4"),
        (2e12, "2×1012"),
        (None, "undefined"),
        (float("nan"), "undefined"),
    ],
)
def test_numbers_read_as_in_a_textbook(value, text):
    assert unstyled(number(value)) == text


def test_a_time_stamp_keeps_the_digits_that_tell_it_apart():
    assert number(1_000_000_012.25, resolution=0.01) == "1000000012.3"


@given(st.floats(1e-90, 1e90), st.sampled_from([1, -1]))
def test_four_digits_are_right_at_any_size(size, sign):
    assert read(number(sign * size)) == pytest.approx(sign * size, rel=5.01e-4, abs=0)


@given(st.floats(0.001, 9999), st.sampled_from([1, -1]))
def test_steady_numbers_keep_their_length(size, sign):
    assert len(leading(sign * size, fixed_width=True)) == 7
    assert len(signed(sign * size, fixed_width=True)) in (8, 7)


@given(st.floats(-1e9, 1e9), st.floats(1e-2, 1e6), st.integers(-12, 12))
def test_tick_labels_with_their_suffix_are_true(start, span, power):
    low, high = start * 10.0**power, (start + span) * 10.0**power
    ticks = linear_ticks(low, high, 8)
    offset, _, factor = unstyled(ticks.suffix).partition("(×10")
    offset = -read(offset.replace(" ", "")) if offset.strip() else 0
    factor = 10 ** read(factor[:-1]) if factor else 1
    assert 3 <= len(ticks.values) <= 9
    assert max(map(len, ticks.labels)) <= 9
    for value, label in zip(ticks.values, ticks.labels, strict=True):
        assert read(label) * factor + offset == pytest.approx(value, abs=(high - low) / 1000)


def test_log_ticks_fall_on_round_values():
    assert log_ticks(-1, 1, 8).labels == ("0.1", "0.2", "0.5", "1", "2", "5", "10")
