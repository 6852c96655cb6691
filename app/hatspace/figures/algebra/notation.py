"""How a derivation is written down: in a small part of LaTeX, with # for each live number.

The picture and Copy as LaTeX both read these formulas. `\\fit{...}` and the like colour a part by its idea,
`\\lit` before a matrix entry lights it, and `\\qquad` parts the statements of a line.
"""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from hatspace.figures.kit.marks import Role
from hatspace.figures.kit.numbers import FIGURE_SPACE, MINUS, number, power_of_ten

COLOURS: dict[str, Role] = {
    r"\data": "data",
    r"\fit": "fit",
    r"\error": "error",
    r"\noise": "slate",
    r"\bias": "accent",
    r"\variance": "sky",
}
_MACROS = {
    **{f"\\{letter}": rf"\mathbf{{{letter}}}" for letter in "XHUVIx"},
    **{f"\\{name}": rf"\operatorname{{{name}}}" for name in ("E", "Var", "Bias", "trace", "rank", "se")},
    r"\y": r"\data{\mathbf{y}}",
    r"\h": r"\fit{\mathbf{h}}",
    r"\e": r"\error{\mathbf{e}}",
    r"\m": r"\fit{m}",
    r"\C": r"\fit{C}",
    r"\b": r"\boldsymbol{β}",
    r"\bhat": r"\fit{\hat{\boldsymbol{β}}}",
    r"\eps": r"\boldsymbol{ε}",
    r"\S": r"\boldsymbol{Σ}",
    r"\T": r"^{\mathsf{T}}",
}
_MACROS[r"\XtX"] = _MACROS[r"\X"] + _MACROS[r"\T"] + _MACROS[r"\X"]
_COMMAND = re.compile(r"\\\\|\\[A-Za-z]+")
_TOKEN = re.compile(r"\\(?:text|operatorname|mathsf|begin|end)\{.*?\}|\\[A-Za-z]+|\\.|[\d.]+|.")

_ROUNDING = 1e-13
_PLAIN_SIZES = 1e-3, 1e6


class Live(NamedTuple):
    """A number that follows the scene."""

    value: float
    scale: float = 0.0
    """Its natural size. Far below it a value is rounding, and passing through 0 does not change its room."""
    resolution: float = 0.0
    """The step that must show, if that takes more than four digits."""
    use: Literal["alone", "term", "factor", "small"] = "alone"
    """A term brings its own + or −, a negative factor brackets, and a small number room for a leading 0."""

    def text(self, steady: bool = False) -> str:
        value = 0.0 if abs(self.value) < _ROUNDING * self.scale else self.value
        if steady and abs(value) < _PLAIN_SIZES[0] <= self.scale < _PLAIN_SIZES[1]:
            text = f"{MINUS if value <= -5e-5 else ''}{abs(value):.4f}"
        else:
            text = number(value, steady, self.resolution).replace(f"{FIGURE_SPACE}×", "×")
        if self.use in ("term", "factor"):  # These touch what follows, so they are padded in front.
            sign, digits = text[: text.startswith(MINUS)], text.removeprefix(MINUS)
            pad = FIGURE_SPACE * (digits.count(FIGURE_SPACE) if self.use == "term" else 0)
            text = sign + pad + digits.rstrip(FIGURE_SPACE)
        return self._in_use(text)

    def room(self) -> str:
        """A text as wide as this number can become in a drag."""
        size, digits = max(abs(self.value), self.scale), 4
        if size and self.resolution:
            needed = math.floor(math.log10(size)) - math.floor(math.log10(self.resolution))
            digits = min(15, max(4, needed))
        if not size or _PLAIN_SIZES[0] <= size < max(_PLAIN_SIZES[1], 10.0**digits):
            return self._in_use(f"{MINUS}0.{'0' * (digits + (self.use == 'small'))}")
        return self._in_use(f"{MINUS}0.{'0' * (digits - 1)}×{power_of_ten(-10)}")

    def _in_use(self, text: str) -> str:
        negative = text.startswith(MINUS)
        if self.use == "term":
            return f" {MINUS} {text[1:]}" if negative else f" + {text}"
        return f"({text})" if negative and self.use == "factor" else text


class Formula(NamedTuple):
    latex: str
    numbers: tuple[Live, ...] = ()


Part = Live | Formula | int | str


@lru_cache(maxsize=512)
def _pieces(template: str) -> list[str]:
    return _COMMAND.sub(lambda command: _MACROS.get(command[0], command[0]), template).split("#")


def formula(template: str, *parts: Part) -> Formula:
    """Puts a part at each #. Counts and strings become fixed text."""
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
    return Formula("".join(latex), tuple(numbers))


def matrix(rows: Sequence[Sequence[Part]]) -> Formula:
    body = r" \\ ".join(" & ".join("#" * len(row)) for row in rows)
    return formula(rf"\begin{{bmatrix}} {body} \end{{bmatrix}}", *(cell for row in rows for cell in row))


def column(*cells: Part) -> Formula:
    return matrix([[cell] for cell in cells])


def tokens(latex: str) -> list[str]:
    return _TOKEN.findall(latex)


class Line(NamedTuple):
    """One click's worth of a derivation."""

    note: str
    """What this step does, in the markup of `kit.text`. It is left out where the panel is small."""
    formula: Formula


def line(note: str, template: str, *parts: Part) -> Line:
    return Line(note, formula(template, *parts))


class Page(NamedTuple):
    lines: Sequence[Line] = ()
    remark: str = ""
    """A sentence that is always shown: why lines are missing, or what the numbers are of."""
