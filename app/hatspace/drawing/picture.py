"""What a figure is given besides its scene, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.marks import Mark
from hatspace.drawing.notation import GEOMETRY, Notation
from hatspace.drawing.regions import Anchor, Region
from hatspace.drawing.text.markup import Measure
from hatspace.drawing.text.paragraphs import SetParagraph
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats, Ints
from hatspace.tasks.schedulers import InlineScheduler, Scheduler

GRAB_RADIUS = 32.0


@dataclass(frozen=True)
class Target:
    """One place of one handle. For a handle on the data, `item` is a row id; otherwise an index."""

    handle: str
    item: int
    is_row: bool = False


@dataclass(frozen=True)
class DrawContext:
    """What a figure is drawn for: a panel's size, the moment of an animation, and the pointer."""

    width: float
    height: float
    measure: Measure
    jobs: Scheduler = field(default_factory=InlineScheduler)
    animation: str = ""
    progress: float = 0.0
    hover: Target | None = None
    dragged: Target | None = None
    gliding: bool = False
    """Whether the scene is a frame of a transition between two others."""
    sway: float = 0.0
    """The degrees of a 3D camera's azimuth that are only its sway, and should decide nothing."""
    neighbours: tuple[tuple[str, Rect], ...] = ()
    """While an animation is on show: the other figures, each with its panel in this one's layout units."""
    notation: Notation = GEOMETRY

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def editing(self) -> bool:
        """Whether the data or the model may be changing from frame to frame."""
        return self.dragged is not None or self.gliding

    @property
    def fixed_width(self) -> bool:
        """Whether numbers may be changing, also by an animation, and so must keep their width."""
        return self.editing or (bool(self.animation) and 0 < self.progress < 1)

    def during(self, animation: str) -> float | None:
        """The progress of this animation, from 0 to 1; None unless it is the one on show."""
        return self.progress if self.animation == animation else None

    def touches(self, handle: str) -> int | None:
        """The item of this handle that is dragged, or else hovered."""
        target = self.dragged or self.hover
        return target.item if target and target.handle == handle else None

    @property
    def touched_row(self) -> int | None:
        """The row that is dragged or hovered, in any figure."""
        target = self.dragged or self.hover
        return target.item if target and target.is_row else None


@dataclass(frozen=True)
class Move:
    """A drag so far, in layout units. Along a locked axis `by` is exactly 0."""

    item: int
    to: Point
    by: Point
    nudge: bool = False
    """Whether a key made it. It should then be a round step that the opposite key takes back."""
    outset: Point | None = None
    """The way in which the drag set out, for a handle that can go several ways. None until that is clear."""


@dataclass(frozen=True, eq=False)
class Handle:
    """Places that can be grabbed. Of several handles in reach, the first in the picture wins."""

    name: str
    """What is moved. It also names the undo step: "Move {name}"."""
    at: Floats
    """The places, shape (K, 2)."""
    move: Callable[[Scene, Move], Scene] | None
    """The scene after a move, from the scene at the grab. None if the places can only be selected."""
    rows: Ints | None = None
    """The row that each place stands for; a click then selects it, and a right-click removes it."""
    keep_in: Rect | None = None
    until: Floats | None = None
    """If given, each place is a segment from `at` to here."""
    area: Rect | None = None
    """If given, a press anywhere in it sends the first place to the pointer."""
    remove: Callable[[Scene, int], Scene] | None = None
    """What a right-click does, for places that are not rows."""
    click: Callable[[Scene, int], Scene] | None = None
    """What a click does, for places that are not rows. It is the undo step "Choose {name}"."""


class Navigator(Protocol):
    """What dragging the background and turning the wheel do."""

    def drag(self, scene: Scene, by: Point) -> Scene: ...

    def zoom(self, scene: Scene, at: Point, factor: float) -> Scene: ...


@dataclass(frozen=True, eq=False)
class Picture:
    """What a figure draws: its marks, what can be grabbed, and what the background does."""

    marks: tuple[Mark, ...]
    handles: tuple[Handle, ...] = ()
    navigator: Navigator | None = None
    add: Callable[[Scene, Point], Scene] | None = None
    """What a double-click on the background does."""
    description: str = ""
    """A sentence for screen readers and alt text."""
    paragraphs: tuple[SetParagraph, ...] = ()
    """The running text among the marks, which a deck holds as text that can be edited."""
    regions: tuple[Region, ...] = ()
    """The coordinates in which ink is kept. Of those that hold a stroke, the first has it."""
    anchors: tuple[Anchor, ...] = ()


Draw = Callable[[Scene, DrawContext], Picture]
"""A figure's `draw`."""
