"""The marks that pictures are made of. Positions and sizes are in layout units; the theme colours roles."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import Point, Rect
from hatspace.lesson.pages import Page
from hatspace.maths.arrays import Floats, Ints

Role = Literal[
    "data",  # y and the points
    "fit",  # the fit and h
    "error",  # residuals and e
    "guess",  # the user's guess
    "slate",  # pairwise lines, the plane and its columns
    "accent",  # a second class, light, what is singled out
    "sky",  # bands, clouds and whatever else is resampled
    "ink",  # text, the mean, the truth
    "pen",  # the lecturer's red ink
    "highlight",  # the highlighter, and a callout's box
    "muted",  # ticks and asides
    "grid",
    "paper",
    "shadow",  # black, and as much stronger as a theme needs for it to show
    "shade",  # black and white in either theme, for lighting
    "shine",
]
Shape = Literal["disc", "ring", "diamond", "square", "triangle", "cross"]

LABEL_SIZE = 36
NOTE_SIZE = 32
TICK_SIZE = 28
MAIN_WIDTH = 5.0
DASH_GAP = 0.7
"""The gap between dashes, as a part of a dash."""


@dataclass(frozen=True, eq=False)
class Points:
    """Markers of one shape and colour."""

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
    """Straight lines, each between two ends."""

    ends: Floats
    """Shape (K, 2, 2)."""
    role: Role
    width: float = MAIN_WIDTH
    opacity: float = 1.0
    dash: float = 0.0
    """The length of a dash; 0 is solid."""


@dataclass(frozen=True, eq=False)
class Curves:
    """Lines through sequences of points."""

    xy: Floats
    """Shape (K, M, 2). NaN breaks a curve. Widths up to 1.5 are many times faster to paint."""
    role: Role
    width: float = MAIN_WIDTH
    opacity: float = 1.0
    dash: float = 0.0
    rounded: bool = False
    """With round ends and corners, as a pen draws. Not in a spatial figure."""


@dataclass(frozen=True, eq=False)
class Polygons:
    """Filled shapes with the same number of corners."""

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
class PageImage:
    """A page of the lecturer's PDF, or a picture, which the renderer draws at its own resolution."""

    page: Page
    rect: Rect
    outlined: bool = False
    opacity: ClassVar[float] = 1.0


@dataclass(frozen=True)
class Label:
    """A line of text."""

    at: Point
    text: str
    """In the markup of `text.markup`."""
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
class PairLines:
    """The lines through every pair of points.

    Coincident points give no line, and points with equal x a vertical one.
    """

    points: Floats
    """(N, 2) in layout units, y down. They may lie far outside `rect`."""
    rect: tuple[float, float, float, float]
    """Left, top, right, bottom: the lines are clipped to it."""
    weighted: float = 0.0
    """0 to 1: a blend from equal ink to ink by the weight (xi − xj)²."""
    collapse: float = 0.0
    """0 to 1: each slope and intercept moves to its weighted mean, and vertical lines fade out."""
    lit: tuple[int, ...] = ()
    """The points whose lines are highlighted."""
    moving: int | None = None
    """The point that is being dragged."""
    opacity: float = 1.0

    @property
    def is_blank(self) -> bool:
        left, top, right, bottom = self.rect
        return len(self.points) < 2 or self.opacity <= 0 or right <= left or bottom <= top

    def anchors(self, indices: Ints) -> Floats:
        """Where the lines of these points cross.

        Moving every slope and intercept part of the way to its weighted mean is the same as moving every
        point that part of the way to the least-squares line, so collapsed lines are still pairwise lines.
        """
        anchors = self.points.take(indices, axis=0).astype(float)
        if self.collapse and len(anchors):
            x, y = self.points.T
            run = x - x[0]
            mean_run, mean_y = run.mean(), y.mean()
            if (spread := run @ run / len(run) - mean_run**2) > 0:
                slope = (run @ y / len(run) - mean_run * mean_y) / spread
                fitted = mean_y + slope * (anchors[:, 0] - x[0] - mean_run)
                anchors[:, 1] = (1 - self.collapse) * anchors[:, 1] + self.collapse * fitted
        return anchors


@dataclass(frozen=True, eq=False)
class Arrow:
    """An arrow in space: a round shaft with a cone for a head."""

    tail: Floats
    tip: Floats
    role: Role
    width: float
    opacity: float = 1.0
    shadow: float = 0.0
    """The strength of its shadow on the plane, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Lines:
    """Straight lines in space, unlit and of one width at any depth."""

    ends: Floats
    """Shape (K, 2, 3)."""
    role: Role
    width: float = 2.5
    opacity: float = 1.0
    dash: float = 0.0


@dataclass(frozen=True, eq=False)
class Balls:
    """Lit spheres in space."""

    xyz: Floats
    """Shape (K, 3)."""
    role: Role
    size: float | Floats = 20.0
    """Diameter: one for all, or one each."""
    opacity: float = 1.0
    shadow: float = 0.0
    """The strength of their shadows on the plane, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Faces:
    """Translucent convex polygons in space. They tint what is behind them, and hide nothing."""

    corners: Floats
    """Shape (K, M, 3). None may cross the plane."""
    role: Role
    opacity: float = 0.15


Solid = Arrow | Lines | Balls | Faces


@dataclass(frozen=True, eq=False)
class Plane:
    """A convex piece of a plane in space. It dims whatever is behind it, and takes shadows."""

    outline: Floats
    """Shape (M, 3)."""
    normal: Floats
    """A unit vector. It points to the upper side; the underside is tinted darker."""
    role: Role
    opacity: float = 1.0
    light: Floats | None = None
    """The direction along which shadows fall, if it is not the normal."""


@dataclass(frozen=True, eq=False)
class Solids:
    """Things in space, with the camera that sees them. Widths and sizes are those at the camera's pivot.

    OpenGL lights them and tests their depth. Any other renderer paints `drawing.solids.flatten.flat_marks`.
    Things that lie in the plane are painted in the order given.
    """

    projection: Projection
    things: tuple[Solid, ...]
    plane: Plane | None = None
    opacity: ClassVar[float] = 1.0


@dataclass(frozen=True, eq=False)
class Group:
    """Marks that are clipped together, or that stay the same from frame to frame."""

    marks: tuple["Mark", ...]
    clip: Rect | None = None
    still: bool = False
    """Promises that this very object is drawn frame after frame, so that a renderer may keep its pixels."""


Mark = Points | Segments | Curves | Polygons | Image | PageImage | Label | PairLines | Solids | Group
