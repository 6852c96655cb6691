import pytest
from PySide6.QtGui import QFont, QRawFont

from hatspace.drawing.text.layout import FAMILY
from hatspace.drawing.text.markup import TEX, elide, plain, rich, tex, unstyled, with_formulas, wrap
from hatspace.render.qt.text import load_fonts, measure


def test_the_bundled_font_has_the_signs_that_figures_use():
    load_fonts()
    font = QRawFont.fromFont(QFont(FAMILY))
    assert font.familyName().startswith(FAMILY)
    assert all(font.supportsCharacter(ord(sign)) for sign in "μσβŷ‖θλ₁₂ᵢⱼ²−·′")


def test_digits_keep_their_width():
    assert measure("1.111", 36).width == pytest.approx(measure("8.000", 36).width)


@pytest.mark.parametrize("typed", ["<b>bold</b> & *stars*", "$5 or $10", "costs $5", "a_{b} μ", "$ x $"])
def test_users_text_is_not_markup(typed):
    assert with_formulas(typed) == plain(typed) == typed


def test_dollars_set_off_a_formula():
    assert with_formulas(r"so $\hat y$ costs \$3") == "so " + tex(r"\hat y") + " costs $3"
    assert TEX not in plain(tex("x"))


def test_wrapping_keeps_every_word_and_style():
    text = rich("The shadow of **y** on the *column space* is **h**, whatever the points are.")
    lines = wrap(text, 400, 32, measure)
    assert len(lines) > 2
    assert " ".join(lines) == text
    assert all(measure(line, 32).width <= 400 for line in lines)
    assert unstyled(text).startswith("The shadow of y on")


def test_a_long_name_is_shortened_to_fit():
    short = elide("household income " * 40, 300, 36, measure)
    assert short.endswith("…")
    assert 200 < measure(short, 36).width <= 300
