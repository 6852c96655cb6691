"""The context that the parts of the column-space figure draw on. Lengths are in units of `Camera.length`."""

from collections.abc import Sequence

import numpy as np

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.labels.spots import Spot, beside
from hatspace.drawing.marks import Role
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.arrows import solid_arrow
from hatspace.drawing.plot.heading import ROW
from hatspace.drawing.sketch import MARGIN
from hatspace.figures.column_space.vectors import NAME, vectors_of
from hatspace.figures.column_space.views import (
    camera_of,
    drawn_columns,
    drawn_y,
    plane_extent,
    projection_in,
    to_world,
    upwards,
)
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.context import FigureContext
from hatspace.figures.shared.guessing import ERROR_DROPS, PROJECTION, SHADOW_GROWS, guess_of
from hatspace.figures.shared.resampling import truth_of
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

LENGTHS = Toggle(
    "Lengths", "The lengths of y, h and e, and Pythagoras", Option(NAME, "lengths", True), key="L"
)

ORIGIN = np.zeros(3)
UP = np.array([0.0, 0, 1])
SIDE_COLUMN = 330
VECTOR_WIDTH = 9.0
PLANE_DEPTH, LYING_DEPTH = 0.0, 1.0


class ColumnSpaceContext(FigureContext):
    """The column-space figure's context: y, h and the columns in space, and their projection on the page."""

    def __init__(self, scene: Scene, context: DrawContext) -> None:
        super().__init__(scene, context)
        self.vectors, self.camera = vectors_of(scene), camera_of(scene)
        self.wide = context.width > 1.5 * context.height
        """Whether the lengths stand beside the picture, and not above it."""
        self.lengths = LENGTHS.amount(scene)
        area = words = context.rect.inset(12)
        if self.wide:
            area = words = area._replace(left=mix(area.left, SIDE_COLUMN, self.lengths))
        else:
            area = area._replace(top=mix(area.top, MARGIN + ROW, self.lengths))
            words = words._replace(top=mix(words.top, MARGIN + 3 * ROW, self.lengths))
        self.sketch.area = words
        self.projection = projection_in(
            area, self.camera, tuple(to_world(scene, self.vectors, self.camera).flat)
        )
        self.y = drawn_y(scene, self.vectors) / self.camera.length
        self.h = self.vectors.h / self.camera.length
        self.columns = drawn_columns(self.vectors, self.camera)
        guess = guess_of(scene)
        self.guess = self.vectors.of_line(guess) / self.camera.length if guess else None

        self.crowded = truth_of(scene) is not None
        """Whether resamples lie about h, so that labels there need paper behind them."""

        self.playing = context.during(PROJECTION.name)
        self.grown, self.dropped = phase(self.playing, *SHADOW_GROWS), phase(self.playing, *ERROR_DROPS)
        self.triangle_shown = self.fit_shown * phase(self.playing, ERROR_DROPS[1] - 0.02, 0.97)
        """The opacity of whatever needs both h and e."""
        tips = [self.columns * (1 - self.vectors.as_directions), self.h * bool(self.fit_shown)]
        self.extent = plane_extent(
            np.vstack(tips if self.guess is None else [*tips, self.guess]), self.camera
        )

    def depth(self, point: Floats) -> float:
        """The depth of what stands on the plane and reaches this point: behind or before it."""
        if not point[2]:
            return LYING_DEPTH
        return 10.0 if point[2] * self.projection.matrix[2, 2] >= 0 else -10.0

    def arrow(
        self, tail: Floats, tip: Floats, role: Role, width: float, depth: float, opacity: float = 1
    ) -> Floats:
        """Draws an arrow in space, and returns its ends on the page."""
        self.sketch.add(*solid_arrow(self.projection, tail, tip, role, width, opacity), depth=depth)
        ends = self.projection.to_page([tail, tip])
        self.sketch.avoid_segments(ends[None])
        return ends

    def beside(self, ends: Floats, away_from: Floats, at: Sequence[float]) -> list[Spot]:
        """Spots along a shaft: first on the side that faces away from a point in space, or else below."""
        (across, down), (right, below) = ends[1] - ends[0], self.projection.to_page(away_from) - ends[0]
        leaning = down * right - across * below
        side = (-1 if across >= 0 else 1) if abs(leaning) < 1 else -1 if leaning > 0 else 1
        return beside(ends[0], ends[1], side, at)

    def placed(self, coordinates: Floats) -> Floats:
        """Where other vectors are drawn, given their coordinates on the plane's axes."""
        space = self.vectors.space
        mean = self.vectors.as_directions * space.y[0], 0, 0
        return (coordinates - mean) * (1, 1, upwards(self.scene, self.vectors)) / self.camera.length
