"""How the upright picture and the columns of its coordinates share a panel."""

from typing import NamedTuple

from hatspace.drawing.geometry import Rect
from hatspace.figures.shared.stack.column import PITCH

COLUMNS_FROM = 0.75
"""How far ℝ³ must be upright for the columns to show. A picture that is more level needs their room."""
_BAND, _SIDE = 4 * PITCH, 190
_WIDEST_CELL = 300
_NOTE_ROOM, _MARKER_ROOM = 44, 12


class UprightLayout(NamedTuple):
    """The places of three columns of numbers, and what they leave."""

    cells: tuple[Rect, ...]
    """Each holds a name over three numbers."""
    words: Rect
    """Where labels and notes may stand."""
    sphere: Rect


def upright_layout(free: Rect, foot: float, at_side: bool) -> UprightLayout:
    """The layout in what the lengths leave free, with the columns down its right or across its top.

    Notes that have been given room start at `foot`.
    """
    if at_side:
        pitch = min(_BAND + PITCH, free.height / 3)
        height, top = min(_BAND, pitch - 8), free.centre[1] - 1.5 * pitch
        cells = [
            Rect(free.right - _SIDE, top + k * pitch, free.right, top + k * pitch + height) for k in range(3)
        ]
        words = free._replace(right=free.right - _SIDE)
    else:
        width = min(_WIDEST_CELL, (free.width - 24) / 3)
        left, top = free.centre[0] - 1.5 * width, free.top + 12
        cells = [Rect(left + k * width, top, left + (k + 1) * width, top + _BAND) for k in range(3)]
        words = free._replace(top=top + _BAND + 4)
    return UprightLayout(
        tuple(cells), words, words._replace(bottom=min(foot, words.bottom - _NOTE_ROOM)).inset(_MARKER_ROOM)
    )
