"""Ink and callouts, as a scene holds them. `drawing/regions.py` has what they are pinned to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

MAX_STROKES, MAX_STROKE_POINTS = 1_000, 2_000
MAX_CALLOUTS, MAX_CALLOUT_LETTERS = 20, 200

InkColour = Literal["red", "blue", "green", "yellow", "black"]


class Pin(NamedTuple):
    """A place in a region of a figure."""

    figure: str
    region: str
    at: tuple[float, float]


@dataclass(frozen=True)
class InkStroke:
    """One line of the pen or the highlighter. A single point is a dot."""

    points: tuple[tuple[float, float], ...]
    """In the coordinates of the region."""
    figure: str = ""
    """Empty for the slide itself, with its title and caption."""
    region: str = ""
    """Empty for the whole panel or slide, which runs from 0 to 1 across and down."""
    colour: InkColour = "red"
    highlighter: bool = False
    overhang: float = 0.0
    """The layout units by which it reached beyond its plot when it was drawn, and may still."""
    ends: tuple[Pin, ...] = ()
    """In place of a region, the two things that it joins. They are at (0, 0) and (1, 0) of its points."""
    on_data: bool = False
    """Whether it is on a picture of the scene's data, and so goes when those are replaced."""

    def __hash__(self) -> int:
        return hash((len(self.points), self.points[-2:], self.ends))  # all the points would take too long


@dataclass(frozen=True)
class Callout:
    """The lecturer's words in a box, with an arrow to a row, an anchor or a place in a region."""

    text: str
    figure: str
    row: int | None = None
    anchor: str = ""
    region: str = ""
    """With a row, the plot that it is followed in, if that is not the figure's first."""
    at: tuple[float, float] = (0.0, 0.0)
    """The place in the region. On an anchor or a row's line, the first number is the place along it."""
    offset: tuple[float, float] = (160.0, -130.0)
    """From that place to the middle of the box, in layout units."""
    on_data: bool = True
    """As for ink."""
    shown: float = 1.0
    """From 0 to 1, so that a transition can fade it."""

    @property
    def follows(self) -> bool:
        """Whether it is pinned to a thing, and not to a place."""
        return self.row is not None or bool(self.anchor)
