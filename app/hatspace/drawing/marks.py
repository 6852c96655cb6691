"""All that a renderer knows. Positions and sizes are in layout units; the theme colours each role."""

from dataclasses import dataclass
from typing import Literal

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.pair_lines.mark import PairLines
from hatspace.maths.arrays import Floats

Role = Literal[
    "data",  # y and the points
    "fit",  # the fit and h
    "error",  # residuals and e
    "guess",  # the user's guess
    "slate",  # pairwise lines, the plane and its columns
    "accent",  # a second class, light, what is singled out
    "sky",  # bands, clouds and whatever else is resampled
    "ink",  # text, the mean, the truth
    "muted",  # ticks and asides
    "grid",
    "paper",
    "shade",  # black and white in either theme, for lighting
    "shine",
]
Shape = Literal["disc", "ring", "diamond", "square", "triangle", "cross"]

LABEL_SIZE = 36
NOTE_SIZE = 32
TICK_SIZE = 28
MAIN_WIDTH = 5.0


@dataclass(frozen=True, eq=False)
class Points:
    xy: Floats
    """Shape (K, 2)."""
    role: Role
    size: float | Floats = 20.0
    """Diameter: one for all, or one each."""
    shape: Shape = "disc"
    opacity: float = 1.0
    rim: bool = True
    """A paper-coloured edge, which keeps a point apart from what lies under it."""


@dataclass(frozen=True, eq=False)
class Segments:
    ends: Floats
    """Shape (K, 2, 2)."""
    role: Role
    width: float = MAIN_WIDTH
    opacity: float = 1.0
    dash: float = 0.0
    """The length of a dash; 0 is solid."""


@dataclass(frozen=True, eq=False)
class Curves:
    xy: Floats
    """Shape (K, M, 2). NaN breaks a curve. Widths up to 1.5 are many times faster to paint."""
    role: Role
    width: float = MAIN_WIDTH
    opacity: float = 1.0
    dash: float = 0.0


@dataclass(frozen=True, eq=False)
class Polygons:
    corners: Floats
    """Shape (K, M, 2). In a spatial figure each must be convex."""
    role: Role
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Image:
    """A grid of cells. Each value is the opacity of `role` or, below 0, of `negative_role`."""

    values: Floats
    rect: Rect
    role: Role
    negative_role: Role = "error"
    smooth: bool = False
    opacity: float = 1.0


@dataclass(frozen=True)
class Label:
    at: Point
    text: str
    """One line, in the markup of `kit.text`."""
    role: Role = "ink"
    size: float = LABEL_SIZE
    align: float = 0.0
    """0 puts the start of the text at `at`, 0.5 its middle, 1 its end. `at` is half-way up a capital."""
    backed: bool = False
    """On a patch of paper, to be read over lines."""
    upright: bool = True
    """False reads from bottom to top."""
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Group:
    marks: tuple["Mark", ...]
    clip: Rect | None = None
    still: bool = False
    """Promises that this very object is drawn frame after frame, so that a renderer may keep its pixels."""


Mark = Points | Segments | Curves | Polygons | Image | Label | PairLines | Group
