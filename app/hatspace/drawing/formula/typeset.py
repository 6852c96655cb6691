"""Sets a formula in the font of the labels, quickly enough to follow a drag."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from hatspace.drawing.formula import boxes
from hatspace.drawing.formula.boxes import MathBox, Slot, Text
from hatspace.drawing.formula.notation import COLOURS, tokens
from hatspace.drawing.marks import Role
from hatspace.drawing.text.markup import BOLD, END, ITALIC, Measure, tex
from hatspace.drawing.text.numbers import MINUS

EM = 100
"""The size at which text is measured."""

_SCRIPT = 0.72
_RELATIONS = {"=": "=", "<": "<", ">": ">", r"\approx": "≈", r"\ne": "≠"}
_OPERATORS = {"+": "+", "-": MINUS, r"\cdot": "·", r"\pm": "±"}
_SIGNS = {r"\partial": "∂", r"\infty": "∞", r"\ell": "ℓ", "'": "′", r"\ldots": "…"}
_SPELLINGS = _RELATIONS | _OPERATORS | _SIGNS
_SPACES = {r"\,": 0.14, r"\;": 0.3}
_ELLIPSES = {r"\cdots": (1, 0), r"\vdots": (0, 1), r"\ddots": (1, 1)}
_SHORT_LETTERS = "wxy"
_CLOSERS = {"}", "&", "\\\\", r"\end{bmatrix}", r"\right", ""}


class Break(IntEnum):
    """What a line may break at, from the most welcome."""

    STATEMENT = 0
    RELATION = 1
    TERM = 2


class Piece(NamedTuple):
    """A part of a formula that stays on one row."""

    box: MathBox
    start: Break


class _Style(NamedTuple):
    """The colour, size and weight that hold within a group."""

    role: Role = "ink"
    size: float = 1.0
    bold: bool = False
    nested: bool = False


class _FormulaParser:
    """Reads the tokens of one formula into boxes, by recursive descent."""

    def __init__(self, latex: str, numbers: tuple[str, ...], measure: Measure) -> None:
        self._tokens = ["", *(token for token in reversed(tokens(latex)) if token != " ")]
        self._numbers, self._measure = enumerate(numbers), measure

    def atoms(self, style: _Style) -> Iterator[tuple[MathBox, Break | None]]:
        """The boxes up to the end of the group, each with its spacing and any break before it."""
        operand = False
        while (token := self._tokens[-1]) not in _CLOSERS:
            if token in (r"\qquad", r"\allowbreak"):
                self._tokens.pop()
                operand = operand and token != r"\qquad"
                yield MathBox(0), Break.STATEMENT if token == r"\qquad" else Break.TERM
                continue
            box = self._scripted(style)
            before = after = 0.0
            if token in _RELATIONS:
                before = after = 0.28
            elif token in _OPERATORS and operand:
                before = after = 0.2
            elif token == ",":
                after = 0.22
            elif token == r"\sum" or (token.startswith(r"\operatorname") and self._tokens[-1] not in "(["):
                before, after = 0.12 * operand, 0.12 if token == r"\sum" else 0.25
            if style.size == 1 and after:
                box = boxes.row([MathBox(before), box, MathBox(after)])
            operand = not (token in _RELATIONS or token in _OPERATORS or token in "([,")
            yield box, Break.RELATION if token in _RELATIONS else None

    def _row(self, style: _Style) -> MathBox:
        return boxes.row(box for box, _ in self.atoms(style))

    def _scripted(self, style: _Style) -> MathBox:
        stacked = self._tokens[-1] in (r"\sum", r"\underbrace")
        base, found = self._atom(style), {}
        if self._tokens[-1] == r"\nolimits":
            self._tokens.pop()
            stacked = False
        while self._tokens[-1] in ("_", "^"):
            place = self._tokens.pop()
            found[place] = self._atom(style._replace(size=_SCRIPT, bold=False, nested=True))
        attach = boxes.limits if stacked else boxes.scripts
        return attach(base, found.get("_"), found.get("^")) if found else base

    def _atom(self, style: _Style) -> MathBox:
        token, role = self._tokens.pop(), style.role
        match token:
            case "{":
                box = self._row(style)
                self._tokens.pop()
                return box
            case "#":
                index, text = next(self._numbers)
                return boxes.lettering(self._width(text, style), Slot(index, style.size, role))
            case r"\mathbf" | r"\boldsymbol":
                return self._atom(style._replace(bold=True))
            case r"\frac":
                inner = style._replace(nested=True)
                return boxes.fraction(self._atom(inner), self._atom(inner), role)
            case r"\hat" | r"\bar":
                letter = next(each for each in reversed(self._tokens) if each not in ("{", r"\mathbf"))
                tall = letter not in _SHORT_LETTERS
                return boxes.accented(self._atom(style), token == r"\hat", tall, role)
            case r"\underbrace":
                return boxes.underbraced(self._atom(style))
            case r"\sum":
                return boxes.summation(1.3 if self._tokens[-1] == "_" else 1.02, role)
            case r"\|":
                return boxes.double_bar(role)
            case r"\left":
                square, inside = self._tokens.pop() == "[", self._row(style)
                del self._tokens[-2:]
                return boxes.bracketed(inside, square, role)
            case r"\begin{bmatrix}":
                return boxes.bracketed(self._grid(style._replace(nested=True)), True, role)
        if token in COLOURS:
            return self._atom(style._replace(role=COLOURS[token]))
        if token in _SPACES:
            return MathBox(_SPACES[token])
        if token in _ELLIPSES:
            return boxes.ellipsis(*_ELLIPSES[token], role)
        text = _spelled(token, style.bold)
        return boxes.lettering(self._width(text, style), Text(text, style.size, role))

    def _grid(self, style: _Style) -> MathBox:
        cells: list[list[tuple[MathBox, float, bool]]] = [[]]
        while True:
            if lit := self._tokens[-1] == r"\lit":
                self._tokens.pop()
            align = 1.0 if self._tokens[-1] == "#" else 0.5
            cells[-1].append((self._row(style), align, lit))
            closer = self._tokens.pop()
            if closer == r"\end{bmatrix}":
                return boxes.grid(cells)
            if closer != "&":
                cells.append([])

    def _width(self, text: str, style: _Style) -> float:
        return self._measure(text, EM).width * style.size / EM


def _spelled(token: str, bold: bool) -> str:
    if token.startswith(r"\mathbb"):  # The font of the labels has no such letters.
        return tex(token)
    if token.endswith("}"):
        return token[token.index("{") + 1 : -1]
    token = _SPELLINGS.get(token, token)
    return f"{BOLD}{token}{END}" if bold else f"{ITALIC}{token}{END}" if token.isalpha() else token


@lru_cache(maxsize=256)
def typeset(latex: str, numbers: tuple[str, ...], measure: Measure) -> tuple[Piece, ...]:
    """A formula as pieces between breaks. Each live number gets the width of its text in `numbers`."""
    pieces: list[tuple[list[MathBox], Break]] = [([], Break.STATEMENT)]
    for box, start in _FormulaParser(latex, numbers, measure).atoms(_Style()):
        if start is not None and any(each.width for each in pieces[-1][0]):
            pieces.append(([], start))
        pieces[-1][0].append(box)
    return tuple(Piece(boxes.row(atoms), start) for atoms, start in pieces)
