"""The context that the parts of the column-space figure draw on. Lengths are in units of `Camera.length`."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.labels.spots import Spot, beside
from hatspace.drawing.marks import Arrow, Lines, Plane, Role, Solid, Solids
from hatspace.drawing.picture import DrawContext
from hatspace.figures.column_space.framing.contents import as_complex, parts_shown
from hatspace.figures.column_space.framing.disc import RIM, Disc
from hatspace.figures.column_space.framing.upright import stood_up, upright_amount
from hatspace.figures.column_space.framing.upright_layout import COLUMNS_FROM, upright_layout
from hatspace.figures.column_space.vectors import NAME, vectors_of
from hatspace.figures.column_space.views import (
    camera_of,
    drawn_columns,
    drawn_y,
    extents_of,
    projection_in,
    upwards,
)
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.context import FigureContext
from hatspace.figures.shared.guessing import ERROR_DROPS, GUESS, PROJECTION, SHADOW_GROWS, guess_of
from hatspace.figures.shared.hypothesis import shows_cone
from hatspace.figures.shared.null_sampling import UNDER_THE_NULL
from hatspace.figures.shared.resampling import truth_of
from hatspace.figures.shared.results import has_levels
from hatspace.figures.shared.stack.numbering import axes_shown
from hatspace.figures.shared.stack.timeline import moment_of
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

LENGTHS = Toggle(
    "Lengths",
    "The lengths of y, [[projection]] and e, and Pythagoras",
    Option(NAME, "lengths", True),
    key="L",
)
ANGLE = Toggle(
    "Angle",
    "The angle between y and [[projection]], and what it means",
    Option(NAME, "angle", False),
    key="A",
    applies=lambda scene: not shows_cone(scene),
)
SHOW_Y = Toggle(
    "Vector y", "Hide y, and with it [[projection]] and e, to bring it in later", Option(NAME, "y", True)
)
SHOW_COLUMNS = Toggle(
    "Columns",
    "The columns of X, and the grid that they make",
    Option(NAME, "columns", True),
    applies=lambda scene: not shows_cone(scene),
)
SHOW_PLANE = Toggle(
    "Plane", "Hide the column space, and with it [[projection]] and e", Option(NAME, "plane", True)
)

ORIGIN = np.zeros(3)
UP = np.array([0.0, 0, 1])
SIDE_COLUMN = 330
VECTOR_WIDTH = 13.0
_LOW_PANEL = 1000
NOTE_ROW = 50
_LENGTH_ROW = 54
_LARGEST_RADIUS = 4.0
_FOR_GUESS = 1.2
"""The most that the disc grows to hold a guess, as a factor."""


class ColumnSpaceContext(FigureContext):
    """The column-space figure's context: y, h and the columns in space, and their projection on the page."""

    def __init__(self, scene: Scene, context: DrawContext) -> None:
        super().__init__(scene, context)
        self.vectors, self.camera = vectors_of(scene, context.notation), camera_of(scene)
        self.things: list[Solid] = []
        """What is drawn in space. Flat marks in the sketch go over it."""
        self.markings: list[Solid] = []
        """What is drawn on the plane, under the `things` that lie in it."""
        self.plane: Plane | None = None
        self.markers: list[list[float]] = []
        """Where the markers of the axes y₁, y₂ and y₃ are on the page, once they are drawn."""
        self.y_shown, self.columns_shown = SHOW_Y.amount(scene), SHOW_COLUMNS.amount(scene)
        self.plane_shown = SHOW_PLANE.amount(scene)
        """Opacities, which an animation may scale before the parts are drawn."""
        self.moment = moment_of(scene, context)
        """How far `stack` has come, while it plays."""
        turned = self.moment.turned if self.moment else 1.0
        self.upright = mix(axes_shown(scene), upright_amount(scene), turned)
        """How far ℝ³ stands upright, for three points."""
        self.wide = context.width > 1.5 * context.height
        """Whether the lengths stand beside the picture, and not above it."""
        self.lengths = LENGTHS.amount(scene)
        # The columns of coordinates take the place of the third row.
        rows = 3.0 if self.wide else 3 - upright_amount(scene) if context.height >= _LOW_PANEL else 2.0
        self.length_rows = int(rows + 0.2)
        area = context.rect.inset(12)
        if self.wide:
            area = area._replace(left=mix(area.left, SIDE_COLUMN, self.lengths))
        else:
            area = area._replace(top=mix(area.top, rows * _LENGTH_ROW, self.lengths))
        self.sketch.area = area
        # Only the notes that a setting brings are given room, so that the picture holds still in a drag.
        raw_angle_rows = 2 - self.vectors.centring
        notes = ANGLE.amount(scene) * raw_angle_rows + parts_shown(scene) + 2 * (truth_of(scene) is not None)
        notes += bool(scene.model.ridge) + (self.vectors.floor == "slice" or has_levels(scene))
        is_test = self.vectors.floor == "nested"
        notes = 2 if is_test else notes
        names = 2 * (not self.wide and context.height >= _LOW_PANEL)
        self.foot = area.bottom - min(notes * NOTE_ROW + 10 * min(notes, 1), 0.2 * area.height)
        """Where the room for those notes starts. In a tall panel the plane's names have two rows above it."""
        area = area._replace(bottom=self.foot - names * NOTE_ROW)
        self.projection = projection_in(area, scene, self.vectors, self.camera)
        if self.upright:
            self._stand_up()
        self.plane_named, self.columns_made = 1.0, [1.0, 1.0]
        """Further opacities for an animation to scale: of the plane's name, and of each column."""
        self.y = drawn_y(scene, self.vectors) / self.camera.length
        self.h = self.vectors.h / self.camera.length
        self.columns = drawn_columns(self.vectors, self.camera)
        guess = None if is_test else guess_of(scene)
        self.guess = self.vectors.of_line(guess) / self.camera.length if guess else None

        self.y_name_gap = 0.0
        """How much further from its arrow the name of y stands, to clear the cone."""
        self.crowded = (
            context.during(UNDER_THE_NULL.name) is not None if is_test else truth_of(scene) is not None
        )
        """Whether resamples lie about h, so that labels there need paper behind them."""

        self.playing = context.during(PROJECTION.name)
        self.grown, self.dropped = phase(self.playing, *SHADOW_GROWS), phase(self.playing, *ERROR_DROPS)

    def _stand_up(self) -> None:
        """Turns the projection upright, and makes room for the columns of coordinates."""
        free, extents, lift = self.sketch.area, extents_of(self.camera), 0.0
        if self.moment:
            # The lengths are away, and the camera already stands where the floor is seen best.
            free, lift = self.rect.inset(12), extents.upright_elevation - extents.home_elevation
        self.layout = upright_layout(free, self.foot, self.width > self.height + 40)
        self.projection = stood_up(self.projection, self.vectors, self.upright, self.layout.sphere, lift)
        if self.upright > COLUMNS_FROM:
            self.sketch.area = self.layout.words

    @cached_property
    def disc(self) -> Disc:
        """The part of the plane that is drawn. It grows to hold what a drag takes beyond its rim."""
        extents = extents_of(self.camera)
        centre, tips = complex(extents.centre_1, extents.centre_2), list(self.columns)
        if self.fit_shown:
            tips += [self.h, self.y]
        needed = max((abs(as_complex(tip) - centre) for tip in tips), default=0.0) + RIM / 4
        if self.guess is not None:
            # It gives up on a distant guess by degrees, and would otherwise flood the panel.
            far, most = abs(as_complex(self.guess) - centre) + RIM / 4, _FOR_GUESS * extents.radius
            needed = max(needed, most - abs(far - most))
        return Disc(centre, min(max(extents.radius, needed), _LARGEST_RADIUS))

    @property
    def h_shown(self) -> float:
        """The opacity of the projection, which needs y and the plane."""
        return self.fit_shown * self.y_shown * self.plane_shown

    @property
    def triangle_shown(self) -> float:
        """The opacity of whatever needs both h and e."""
        return self.h_shown * phase(self.playing, ERROR_DROPS[1] - 0.02, 0.97)

    @property
    def guess_shown(self) -> float:
        return GUESS.amount(self.scene) * self.plane_shown * (self.guess is not None)

    def arrow(
        self, tail: Floats, tip: Floats, role: Role, width: float, opacity: float = 1, shadow: float = 0
    ) -> Floats:
        """Draws an arrow in space that labels avoid, and returns its ends on the page."""
        ends = self.projection.to_page([tail, tip])
        if opacity > 0:
            self.things.append(Arrow(tail, tip, role, width, opacity, shadow))
            self.sketch.avoid_segments(ends[None])
        return ends

    def lines(self, ends: ArrayLike, role: Role, width: float, opacity: float = 1, dash: float = 0) -> Floats:
        """Draws lines in space, shape (K, 2, 3), that labels avoid, and returns their ends on the page."""
        page = self.projection.to_page(ends)
        if opacity > 0:
            self.things.append(Lines(np.asarray(ends), role, width, opacity, dash))
            self.sketch.avoid_segments(page)
        return page

    def solids(self) -> Solids:
        return Solids(self.projection, (*self.markings, *self.things), self.plane)

    def beside(self, ends: Floats, away_from: Floats, at: Sequence[float], above: bool = False) -> list[Spot]:
        """Spots along a shaft: first on the side that faces away from a point in space, or else below.

        With `above`, it is that side which is taken when neither faces away.
        """
        (across, down), (right, below) = ends[1] - ends[0], self.projection.to_page(away_from) - ends[0]
        leaning = down * right - across * below
        side = (-1 if (across >= 0) != above else 1) if abs(leaning) < 1 else -1 if leaning > 0 else 1
        return beside(ends[0], ends[1], side, at)

    def placed(self, coordinates: Floats) -> Floats:
        """Where other vectors are drawn, given their coordinates on the plane's axes."""
        space = self.vectors.space
        mean = self.vectors.ones_taken_off * space.y[0], 0, 0
        return (coordinates - mean) * (1, 1, upwards(self.scene, self.vectors)) / self.camera.length
