"""How a derivation is written down: in a small part of LaTeX, with # for each live number.

The picture and Copy as LaTeX both read these formulas. `\\fit{...}` and the like colour a part by its idea,
`\\lit` before a matrix entry lights it, and `\\qquad` parts the statements of a line. Placeholders
such as [[slope]] are filled once the page is written.
"""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from hatspace.drawing.marks import Role
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.markup import held_back
from hatspace.drawing.text.numbers import FIGURE_SPACE, MINUS, decimals_for, number, operand, power_of_ten

COLOURS: dict[str, Role] = {
    r"\data": "data",
    r"\fit": "fit",
    r"\error": "error",
    r"\noise": "slate",
    r"\bias": "accent",
    r"\variance": "sky",
}
_MACROS = {
    **{f"\\{letter}": rf"\mathbf{{{letter}}}" for letter in "XHUVWIx"},
    **{f"\\{name}": rf"\operatorname{{{name}}}" for name in ("Var", "Bias", "trace", "rank", "se")},
    r"\E": r"\mathbb{E}",
    r"\y": r"\data{\mathbf{y}}",
    r"\h": r"\fit{[[projection]]}",
    r"\e": r"\error{\mathbf{e}}",
    r"\m": r"\fit{[[slope]]}",
    r"\C": r"\fit{[[intercept]]}",
    r"\b": "[[coefficients]]",
    r"\bhat": r"\fit{[[estimate]]}",
    r"\eps": r"\boldsymbol{ε}",
    r"\S": r"\boldsymbol{Σ}",
    r"\T": r"^{\mathsf{T}}",
}
_MACROS[r"\XtX"] = _MACROS[r"\X"] + _MACROS[r"\T"] + _MACROS[r"\X"]
_COMMAND = re.compile(r"\\\\|\\[A-Za-z]+")
_TOKEN = re.compile(r"\\(?:text|operatorname|mathsf|mathbb|begin|end)\{.*?\}|\\[A-Za-z]+|\\.|[\d.]+|.")
_SPACE = r"\s|\\[,;]"
_OPENING = "|".join([_SPACE, *(re.escape(colour + "{") for colour in COLOURS)])
_AFTER_TIMES = re.compile(rf"(?:\\cdot|/)(?:{_OPENING})*$")
_BEFORE_TIMES = re.compile(rf"(?:{_SPACE}|\}})*(?:\^|\\cdot(?![a-z])|/)|\s*(?:\\,)?\s*(?:[A-Za-z(]|\[\[)")
_AFTER_SIGN = re.compile(rf"(?:[-+]|\\pm)(?:{_OPENING})*$")

_ROUNDING = 1e-13
_PLAIN_SIZES = 1e-3, 1e6


Use = Literal["alone", "term", "factor", "addend", "small", "count"]


class Live(NamedTuple):
    """A number that follows the scene."""

    value: float
    scale: float = 0.0
    """Its natural size. Far below it a value is rounding, and passing through 0 does not change its room."""
    resolution: float = 0.0
    """The step that must show, if that takes more than four digits."""
    use: Use = "alone"
    """A term brings its own + or −, and a small number room for a leading 0. `formula` finds the factors and
    addends by their places: both bracket a sign, and a factor, which may take a power, a power of ten too."""
    resting: float | None = None
    """The resolution at rest, if that is another. It may follow the value, since no room is kept for it."""
    shown: float = 1.0
    """Below 1 it is an answer that is held back."""

    def text(self, fixed_width: bool = False) -> str:
        return held_back(self.room() if self.use == "count" else self._written(fixed_width), self.shown)

    def _written(self, fixed_width: bool) -> str:
        value = 0.0 if abs(self.value) < _ROUNDING * self.scale else self.value
        if fixed_width and abs(value) < _PLAIN_SIZES[0] <= self.scale < _PLAIN_SIZES[1]:
            digits = f"{abs(value):.{self._decimals}f}"
            text = MINUS + digits if value < 0 < float(digits) else digits
        else:
            resolution = self.resolution if fixed_width or self.resting is None else self.resting
            text = number(value, fixed_width, resolution).replace(f"{FIGURE_SPACE}×", "×")
        if fixed_width and "×" not in text:
            text = text.ljust(text.count(MINUS) + 2 + self._digits, FIGURE_SPACE)
        if self.use == "term":  # It touches what follows, so it is padded in front.
            sign, digits = text[: text.startswith(MINUS)], text.removeprefix(MINUS)
            text = sign + FIGURE_SPACE * digits.count(FIGURE_SPACE) + digits.rstrip(FIGURE_SPACE)
        return self._in_use(text)

    def room(self) -> str:
        """A text as wide as this number can become in a drag."""
        if self.use == "count":
            return f"{self.value:,.0f}"
        size, digits = max(abs(self.value), self.scale), self._digits
        if not size or _PLAIN_SIZES[0] <= size < max(_PLAIN_SIZES[1], 10.0**digits):
            return self._in_use(f"{MINUS}0.{'0' * max(digits + (self.use == 'small'), self._decimals)}")
        return self._in_use(f"{MINUS}0.{'0' * (digits - (not self.resolution))}×{power_of_ten(-10)}")

    @property
    def _digits(self) -> int:
        """The digits to keep room for: one fewer than it needs, which takes the place of a leading 0."""
        size = max(abs(self.value), self.scale)
        if not size or not self.resolution:
            return 4
        return min(15, max(4, math.floor(math.log10(size)) + decimals_for(self.resolution)))

    @property
    def _decimals(self) -> int:
        return min(17, max(4, decimals_for(self.resolution))) if self.resolution else 4

    def _in_use(self, text: str) -> str:
        negative = text.startswith(MINUS)
        if self.use == "term":
            return f" {MINUS} {text[1:]}" if negative else f" + {text}"
        bracketed = self.use == "factor" or (self.use == "addend" and negative and self.value < 0)
        return operand(text) if bracketed else text


class Formula(NamedTuple):
    """LaTeX with a # for each of its live numbers."""

    latex: str
    numbers: tuple[Live, ...] = ()


Part = Live | Formula | int | str


@lru_cache(maxsize=512)
def _pieces(template: str) -> list[str]:
    return _COMMAND.sub(lambda command: _MACROS.get(command[0], command[0]), template).split("#")


@lru_cache(maxsize=512)
def _operands(latex: str) -> list[tuple[int, Use]]:
    """Which live numbers are multiplied or raised to a power, and which follow a sign."""
    found: list[tuple[int, Use]] = []
    for index, place in enumerate(re.finditer("#", latex)):
        if _BEFORE_TIMES.match(latex, place.end()) or _AFTER_TIMES.search(latex, 0, place.start()):
            found.append((index, "factor"))
        elif _AFTER_SIGN.search(latex, 0, place.start()):
            found.append((index, "addend"))
    return found


def formula(template: str, *parts: Part) -> Formula:
    """Puts a part at each #. Counts and strings become fixed text; a number gets the brackets it needs."""
    first, *pieces = _pieces(template)
    latex, numbers = [first], []
    for part, piece in zip(parts, pieces, strict=True):
        if isinstance(part, Live):
            latex += "#", piece
            numbers.append(part)
        elif isinstance(part, Formula):
            latex += part.latex, piece
            numbers += part.numbers
        else:
            latex += part if isinstance(part, str) else f"{part:,}".replace(",", "{,}"), piece
    whole = "".join(latex)
    for index, use in _operands(whole):
        if numbers[index].use not in ("term", "count", use):
            numbers[index] = numbers[index]._replace(use=use)
    return Formula(whole, tuple(numbers))


def matrix(rows: Sequence[Sequence[Part]]) -> Formula:
    body = r" \\ ".join(" & ".join("#" * len(row)) for row in rows)
    return formula(rf"\begin{{bmatrix}} {body} \end{{bmatrix}}", *(cell for row in rows for cell in row))


def column(*cells: Part) -> Formula:
    return matrix([[cell] for cell in cells])


def tokens(latex: str) -> list[str]:
    return _TOKEN.findall(latex)


class AlgebraLine(NamedTuple):
    """One step of a derivation, which one click reveals."""

    note: str
    """What this step does, in the markup of `text.markup`. It is left out where the panel is small."""
    formula: Formula


def line(note: str, template: str, *parts: Part) -> AlgebraLine:
    return AlgebraLine(note, formula(template, *parts))


class AlgebraPage(NamedTuple):
    """The lines of one topic, worked for the present scene."""

    lines: Sequence[AlgebraLine] = ()
    remark: str = ""
    """A sentence that is always shown: why lines are missing, or what the numbers are of."""

    def in_notation(self, notation: Notation) -> "AlgebraPage":
        """The page with symbols for the placeholders in its formulas, its notes and its remark."""
        lines = [
            AlgebraLine(notation.rich(note), Formula(notation.latex(latex), numbers))
            for note, (latex, numbers) in self.lines
        ]
        return AlgebraPage(lines, notation.rich(self.remark))
