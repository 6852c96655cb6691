"""Text measured without a toolkit, from the widths and formulas that the export took from the desktop."""

from functools import lru_cache
from itertools import pairwise
from typing import TypedDict

from hatspace.drawing.geometry import Rect
from hatspace.drawing.text.layout import TextFont, TextLayout

UNITS = 2048
"""Widths are whole numbers of which an em has so many."""
_UNKNOWN = 0.7 * UNITS


class Face(TypedDict):
    """The widths of one face."""

    letters: dict[str, int]
    kerning: dict[str, int]
    """What two letters together are wider than apart."""
    words: dict[str, int]
    """The texts of the lesson that are not the sum of their parts, as in a script whose letters join."""


class Formula(TypedDict):
    """A typeset formula at size `EM`."""

    ink: list[float]
    path: str
    """Its outlines as an SVG path, to be filled by the nonzero rule."""


def face_name(font: TextFont) -> str:
    return "code" if font.code else "bold" if font.bold else "italic" if font.italic else "medium"


def width_in(face: Face, text: str) -> float:
    if text in face["words"]:
        return face["words"][text]
    letters, kerning = face["letters"], face["kerning"]
    apart = sum([letters.get(letter, _UNKNOWN) for letter in text])
    return apart + sum([kerning.get(first + second, 0) for first, second in pairwise(text)])


def layout_from(faces: dict[str, Face], formulas: dict[str, Formula]) -> TextLayout:
    @lru_cache(maxsize=4096)
    def advance(text: str, font: TextFont) -> float:
        return width_in(faces[face_name(font)], text) * font.size / UNITS

    return TextLayout(advance, lambda latex: Rect(*formulas[latex]["ink"]) if latex in formulas else None)
