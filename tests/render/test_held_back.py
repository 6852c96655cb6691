"""The markup of an answer that is held back."""

import pytest

from hatspace.drawing.text.layout import BlankRun, TextRun
from hatspace.drawing.text.markup import held_back, plain, rich, unstyled, wrap
from hatspace.drawing.text.numbers import number
from hatspace.render.qt.text import LAYOUT, measure


def letters(text):
    return {run.text: run for run in LAYOUT.runs(text, 36) if isinstance(run, TextRun)}


@pytest.mark.parametrize("answer", ["3", number(-1.5e-9), number(0.5, True), "0.41 ± 0.02"])
def test_a_question_mark_takes_just_the_room_of_its_answer(answer):
    shown, held = (rich("*E* = ") + held_back(answer, amount) + rich("*x*") for amount in (1, 0))
    assert measure(held, 36).width == pytest.approx(measure(shown, 36).width, abs=1)
    assert "".join(letters(held)).replace("\u2007", "") == "E = x?"
    assert unstyled(held).replace("\u2007", "") == "E = ?x"
    (patch,) = (run.rect for run in LAYOUT.runs(held, 36) if isinstance(run, BlankRun))
    assert patch.left < letters(held)["?"].x < patch.right < letters(held)["x"].x + 2


def test_the_answer_fades_in_as_the_question_mark_fades_out():
    early, late = (letters(held_back("42", amount)) for amount in (0.25, 0.75))
    assert (early["42"].opacity, early["?"].opacity) == (0.25, 0.5)
    assert late["42"].opacity == 0.75 and "?" not in late


def test_a_line_does_not_break_inside_an_answer():
    lines = wrap(f"It is {held_back('1 or 2 or 3', 0)} here", 120, 36, measure)
    assert " ".join(map(unstyled, lines)) == "It is ? here"


def test_an_answer_within_an_answer_is_one_blank():
    assert unstyled(held_back(f"a {held_back('b', 0)} c", 0)) == "?"


def test_a_users_text_cannot_make_a_blank():
    assert unstyled(plain(held_back("42", 0))).strip() == "42"
