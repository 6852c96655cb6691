"""Capitals stand for Hebrew letters, as in the Unicode standard's own examples."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage, QPainter, QTextLayout, QTextOption

from hatspace.drawing.marks import Label
from hatspace.drawing.text import bidi
from hatspace.drawing.text.markup import elide, unstyled, with_formulas, wrap
from hatspace.drawing.theme import LIGHT
from hatspace.figures.slide_layout import lay_out
from hatspace.render.qt.text import load_fonts, measure, paint_label
from support.pictures import pixels

HEBREW = {ord("A") + index: 0x5D0 + index for index in range(26)}


def from_the_left(text):
    return "".join(text[index] for index in bidi.visual_order(bidi.levels_of(text)))


def ink(*labels, outlined=False):
    image = QImage(900, 80, QImage.Format.Format_RGB32)
    image.fill("white")
    x = 10
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for text in labels:
            paint_label(painter, Label((x, 40), text, size=40), LIGHT, outlined)
            x += measure(text, 40).width
    return pixels(image).astype(int)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("car MEANS CAR.", "car RAC SNAEM."),
        ("CAR means car.", ".means car RAC"),
        ("AB 3.5% CD", "DC 3.5% BA"),
        ("AB (cd) ef", "ef )cd( BA"),
        ("ab (CD) EF", "ab (DC) FE"),
        ("y = 2 \u2068AB 1\u2069 + 3", "y = 2 \u20681 BA\u2069 + 3"),
    ],
)
def test_the_order_of_a_line(typed, shown):
    assert from_the_left(typed.translate(HEBREW)) == shown.translate(HEBREW)


@given(st.text("אבءab12٠+%.,!() ", min_size=1, max_size=14).map(str.strip).filter(bool))
def test_the_order_is_that_of_qt(text):
    layout = QTextLayout(text, QFont(load_fonts()))
    option = QTextOption()
    option.setTextDirection(Qt.LayoutDirection(int(bidi.is_right_to_left(text))))
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(1000)
    layout.endLayout()
    lefts = [line.glyphRuns(index, 1)[0].positions()[0].x() for index in range(len(text))]
    assert bidi.visual_order(bidi.levels_of(text)) == np.argsort(lefts).tolist()


@pytest.mark.parametrize("outlined", [False, True])
@pytest.mark.parametrize(("first", "last"), [("لماذا", "هو الأفضل؟"), ("למה", "טוב (מאוד)!")])
def test_the_words_before_a_formula_stand_to_its_right(first, last, outlined):
    whole = ink(with_formulas(f"{first} $y = Hx$ {last}"), outlined=outlined)
    parts = ink(last, " ", with_formulas("$y = Hx$"), " ", first, outlined=outlined)
    assert whole.min() < 100 and np.abs(whole - parts).mean() < 0.5


def test_a_bracket_keeps_its_side_of_a_space():
    whole = ink("אב (גד 35) ab".translate(HEBREW))
    assert np.abs(whole - ink("ab (35 ", "גד", ") ", "אב")).mean() < 0.5


def test_a_name_does_not_turn_the_numbers_around_it():
    name = elide("גיל", 500, 40, measure)
    assert np.abs(ink(f"{name} = −2.5") - ink("גיל", " = −2.5")).mean() < 0.5
    assert unstyled(name) == "גיל"


def test_wrapped_lines_keep_the_direction_of_their_paragraph():
    for typed, from_right in (("ABC DEF gauss markov GHI.", True), ("abc def GAUSS MARKOV ghi.", False)):
        lines = wrap(typed.translate(HEBREW), 200, 40, measure)
        assert len(lines) > 2 and {bidi.is_right_to_left(line) for line in lines} == {from_right}


def test_a_title_starts_at_the_side_that_it_is_read_from():
    for title, align in (("$x$ למה", 1), ("Why למה", 0)):
        (label,) = lay_out(1920, 1080, 1, measure, title).words
        assert label.align == align and abs(label.at[0] - 1920 * align) < 50
