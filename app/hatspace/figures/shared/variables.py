"""The symbols of a scene's columns in an equation: x, ln x, a standard score, 2x + 3, or t for time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

from hatspace.drawing.marks import LABEL_SIZE
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.markup import END, SUB, Measure, elide, rich, tex, unstyled
from hatspace.drawing.text.numbers import MINUS, exact_number
from hatspace.figures.registry import shared_option
from hatspace.figures.settings import Toggle
from hatspace.figures.shared.time_units import scale_of
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG, STANDARD, Transform

TIME = rich("*t*")
COLUMN_NAMES = Toggle(
    "Column names in equations",
    "Writes fitted prestige = 0.28 + 0.9·education, with the columns' names in place of x and y",
    shared_option("names", False),
    applies=lambda scene: len(scene.data.x_columns) <= 2 and any(map(_is_name, _column_names(scene.data))),
)
NAMED, NAMED_IN_WORDS = "named", "named in words"
"""The kinds of a symbol that is a column's name: one word, or anything that needs brackets as a factor."""
_FITTED = "fitted "
"""In place of a hat, which would stand on one letter of a name."""
_ONE_WORD = re.compile(r"[^\W\d][\w.]*")
_WORD_WIDTH, _NUMBER_WIDTH, _FITTED_WIDTH = 200, 150, 100
_MOST_SHRINKING = 1.2
"""How much wider than its room an equation with names may be, before its type is made smaller."""
_TOO_WIDE = 1.6
"""How much wider than its room an equation with names must be for the symbols to come back."""
_MOST_TRANSFORMS = 50
"""A column with more than these is written as a plain letter."""
_BAR = "\u0304"
_HATTED = {"y": rich("*ŷ*"), "x": tex(r"\hat{x}"), "z": rich("*ẑ*")}


@dataclass(frozen=True)
class Symbol:
    """How a column is written in an equation, as markup."""

    text: str
    fitted: str
    """The symbol with its hat."""
    kind: str = ""
    """The last change that made the column; nothing for one that is as it was read."""

    @property
    def factor(self) -> str:
        """The symbol as it is written after a coefficient."""
        forms = {"linear": "({})", "log": " {}", NAMED: "·{}", NAMED_IN_WORDS: "·({})"}
        return forms.get(self.kind, "{}").format(self.text)

    @property
    def base(self) -> str:
        """The symbol as it is written after a coefficient and under a power."""
        if self.kind in (NAMED, NAMED_IN_WORDS):
            return self.factor
        return f"({self.text})" if self.kind in ("linear", "log") else self.text

    @property
    def fitted_base(self) -> str:
        """The hatted symbol as it is written before an index."""
        return f"({self.fitted})" if self.kind in ("linear", "standard") else self.fitted

    def mean(self, notation: Notation) -> str:
        if notation.bars_means:
            return f"mean({self.text})" if self.kind else normalize("NFC", self.text.replace(END, _BAR + END))
        of = unstyled(re.sub(f"{SUB}(.){END}", r"(\1)", self.text))  # Subscripts do not nest.
        return f"{rich('*μ*')}{SUB}{of}{END}"


@lru_cache(maxsize=32)
def _symbol(transforms: tuple[Transform, ...], letter: str) -> Symbol:
    if not 0 < len(transforms) <= _MOST_TRANSFORMS:
        return Symbol(rich(f"*{letter}*"), _HATTED.get(letter, ""))
    made = transforms[-1]
    inner = _symbol(transforms[:-1], letter)
    if made.kind == STANDARD:
        of = f"({inner.text})" if inner.kind else f"{SUB}{letter}{END}"
        return Symbol(rich("*z*") + of, _HATTED["z"] + of, made.kind)
    if made.kind == LOG:
        form = "ln({})" if inner.kind else "ln {}"
    else:
        times = {1.0: "", -1.0: MINUS}.get(made.scale, exact_number(made.scale))
        operand = (
            "({})" if times and inner.kind == "linear" else " {}" if times and inner.kind == "log" else "{}"
        )
        plus = f" {'+' if made.shift > 0 else MINUS} {exact_number(abs(made.shift))}" if made.shift else ""
        form = times + operand + plus
    return Symbol(form.format(inner.text), form.format(inner.fitted), made.kind)


def symbols_of(data: Data) -> tuple[Symbol, Symbol]:
    """The symbols of the first predictor and of y. A column called x or y keeps its letter if swapped."""
    across, up = (data.table.columns[index].lineage for index in (data.x_columns[0], data.y_column))
    crossed = len(data.x_columns) == 1 and (across.original == "y" or up.original == "x")
    x, y = "yx" if crossed else "xy"
    return _symbol(across.transforms, "t" if scale_of(data, data.x_columns[0]) else x), _symbol(
        up.transforms, y
    )


def _column_names(data: Data) -> tuple[str, ...]:
    return *data.x_names, data.y_name


def _is_name(name: str) -> bool:
    return name.strip() not in ("", "x", "y")


def named(symbols: Sequence[Symbol], data: Data, terms: int, width: float, measure: Measure) -> list[Symbol]:
    """The symbols of the predictors and then y, with the columns' names in their place.

    A name is cut short, so that an equation with so many terms besides the intercept fits the width. Where
    that would leave only a stub, the symbol stays. Where the type would still be too small, they all do.
    """
    room = max(_WORD_WIDTH, _MOST_SHRINKING * width / (terms + 1) - _NUMBER_WIDTH)
    result = []
    for symbol, name in zip(symbols, map(str.strip, _column_names(data)), strict=True):
        text = elide(name, room, LABEL_SIZE, measure)
        is_stub = room < 1.3 * _WORD_WIDTH and text != elide(name, width, LABEL_SIZE, measure)
        kind = NAMED if _ONE_WORD.fullmatch(name) else NAMED_IN_WORDS
        fitted = _FITTED + elide(name, max(_WORD_WIDTH, room - _FITTED_WIDTH), LABEL_SIZE, measure)
        result.append(Symbol(text, fitted, kind) if _is_name(name) and not is_stub else symbol)
    *across, up = result
    term = max(measure(each.text, LABEL_SIZE).width for each in across) + _NUMBER_WIDTH
    needed = measure(up.fitted, LABEL_SIZE).width + _NUMBER_WIDTH + terms * term
    return result if needed <= _TOO_WIDE * width else list(symbols)
