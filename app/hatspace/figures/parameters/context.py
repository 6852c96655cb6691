"""The context that the layers of the parameters figure draw on."""

import math
from enum import IntEnum
from functools import partial

import numpy as np

from hatspace.drawing.geometry import CIRCLE
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import Spot, around, beside
from hatspace.drawing.marks import Role
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.text.numbers import fixed_format, number, with_room_for_sign
from hatspace.figures.parameters.coefficient_plane import CoefficientPlane
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
)
from hatspace.figures.shared.context import FigureContext
from hatspace.figures.shared.equations import Precision, pixel_of, range_of, stable_range
from hatspace.figures.shared.guessing import natural_steps
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats


class ParametersDepth(IntEnum):
    """The order in which the parameters figure's marks are painted."""

    CONTOURS = 0
    LINES = 1
    DOTS = 2
    ELLIPSES = 3
    ARROWS = 4
    MARKERS = 5


def near_ends(lines: Floats) -> list[Spot]:
    """Spots beside lines that cross the view, away from its crowded middle."""
    return [spot for start, end in lines for spot in beside(start, end, at=(0.12, 0.88, 0.25, 0.75))]


class ParametersContext(FigureContext):
    """The parameters figure's context: the plane of the coefficients, its bowl and its axes."""

    def __init__(
        self, scene: Scene, context: DrawContext, plane: CoefficientPlane, axes: Axes, sliding_rows: float
    ) -> None:
        super().__init__(scene, context, sliding_rows)
        self.plane, self.bowl, self.axes = plane, plane.bowl, axes
        self.sketch.confine(axes.rect)
        # Everything crowds round the bottom of the bowl, so later labels give way to earlier ones.
        self.label = partial(self.sketch.label, backed=True, optional=True, leader=True)
        self.scale = np.array([axes.x_scale, axes.y_scale])
        self.tinted = False
        """Whether an ellipse has been filled, which a second tint would muddy."""

    @property
    def bottom_shown(self) -> float:
        """The opacity of whatever marks the fit's place, which is held back with its coefficients."""
        return self.fit_shown * COEFFICIENTS.amount(self.scene)

    def page(self, places: Floats) -> Floats:
        """Places in the plane, shape (..., 2), on the page."""
        return self.axes.to_page(places[..., 0], places[..., 1])

    def ellipse(self, middle: Floats, radius: float) -> Floats:
        """An ellipse of the contours' shape, on the page."""
        return self.page(middle) + radius * CIRCLE @ (self.bowl.spread.T * self.scale)

    def values(self, place: Floats) -> list[str]:
        """A place's two coordinates as text, good to a pixel here and of its line over the data."""
        fixed_width, values = self.editing or 0 < self.plane.shift < 1, place.tolist()
        steps, bounds = (0.1 / np.abs(self.scale)).tolist(), self.axes.bounds
        if self.plane.is_line:
            data = self.scene.data
            low, high = stable_range(data, data.x_columns[0]) if fixed_width else range_of(rows_of(data).x)
            reach = max(high - self.plane.origin[0], self.plane.origin[0] - low)
            if fixed_width:  # Room for the point to be dragged, and for the mean to move.
                reach = (0 if self.plane.shift == 1 else reach) + high - low
            finer = Precision(pixel_of(data), [reach / self.plane.unit, 1.0], fixed_width).resolutions(values)
            # On equal scales a pixel can be so coarse that a real value would pass for rounding.
            height, slope = natural_steps(self.scene)
            natural = slope * self.plane.unit, height
            steps = [min(filter(None, each)) for each in zip(steps, finer, natural, strict=True)]
        if not fixed_width:
            return [number(value, False, step) for value, step in zip(values, steps, strict=True)]
        sizes = max(-bounds.left, bounds.right), max(-bounds.bottom, bounds.top)
        return [with_room_for_sign(text, True) for text in map(fixed_format, values, sizes, steps)]

    def name(self, at: Floats, text: str, role: Role, other: Floats | None, opacity: float) -> None:
        """Labels a marker, on its far side from another that it could be taken for."""
        self.sketch.avoid_points(at[None], DATUM)
        if not self.axes.rect.contains(at):
            return
        spots = around(at)
        if other is not None and (away := at - self.page(other)).any():
            spots = sorted(spots, key=lambda spot: -(away @ spot[1]) / math.hypot(*spot[1]))[:3]
        self.label(text, spots, role, gap=18, opacity=opacity)
