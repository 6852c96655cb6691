"""The words in which a host tells of its pointer, and is told which cursor to show."""

from collections.abc import Collection
from typing import Literal

PointerKind = Literal[
    "hover", "press", "drag", "release", "double-click", "right-click", "right-drag", "erase", "leave"
]
"""A move is a `drag` or a `right-drag` while that button is down, and else a `hover`.

The eraser end of a stylus sends `erase` as it touches and moves, and `release` as it lifts.
"""
TouchPhase = Literal["begin", "move", "end", "cancel"]
Modifiers = Collection[Literal["shift", "control"]]
Cursor = Literal["", "grab", "grabbing", "pointer", "pen", "highlighter", "eraser", "callout"]
