"""Works out printed formulas exactly, as a reader with a calculator would."""

import math
import re
from fractions import Fraction

from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import END, SUP, unstyled
from support.pictures import marks

NUMBER = r"-?[\d.]+(?:e-?\d+)?"


def as_typed(markup):
    """With e for a power of ten, ^ for any other power, and a plain minus."""
    markup = re.sub(f"×10{SUP}(.+?){END}", r"e\1", markup.replace("\u2007", ""))
    return unstyled(markup.replace(SUP, "^")).replace("−", "-")


def typed_lines(picture, role=None):
    return [as_typed(label.text) for label in marks(picture, Label, role)]


def work_out(expression, **values):
    """Numbers and one-letter names, with products by juxtaposition."""
    source, after_operand = "", False
    for token in re.findall(r"ln [a-z]|[\d.]+(?:e-?\d+)?|\S", expression.replace("′", "")):
        operand = token[0].isalnum()
        source += "*" * (after_operand and (operand or token == "("))
        if token.startswith("ln"):
            source += f"F({math.log(values[token[-1]])!r})"
        elif operand:
            source += f"F({Fraction(values[token]) if token.isalpha() else token!r})"
        else:
            source += token.replace("^", "**").replace("·", "*")
        after_operand = operand or token == ")"
    return eval(source, {"F": Fraction, "Fraction": Fraction})


def numbers_in(line):
    """Those that follow an equals sign."""
    return [Fraction(each) for each in re.findall(f"= ({NUMBER})", line)]
