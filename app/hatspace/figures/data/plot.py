"""What the layers of the data figure draw on."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from hatspace.figures.guessing import FIT
from hatspace.figures.kit.axes import Axes
from hatspace.figures.kit.figure import Animation
from hatspace.figures.kit.geometry import Point
from hatspace.figures.kit.picture import View
from hatspace.figures.kit.settings import Option, Setting, Toggle
from hatspace.figures.kit.sketch import Sketch
from hatspace.figures.results import fit_of, moments_of, rows_of, selected
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats

NAME = "data"

ORIGIN = Toggle(
    "Origin at the mean",
    "Moves the origin to (μx, μy), where the intercept becomes 0",
    Option(NAME, "origin", False),
    key="O",
    applies=lambda scene: scene.model.intercept,
)


class Depth(IntEnum):
    """The order of painting."""

    PAIRS = 0
    AREAS = 1
    GUIDES = 2
    RESIDUALS = 3
    LINES = 4
    POINTS = 5
    MARKERS = 6


class Plot:
    def __init__(self, scene: Scene, view: View, axes: Axes) -> None:
        self.scene, self.view, self.axes = scene, view, axes
        self.sketch = Sketch(view, axes.rect, axes.rect)
        self.rows, self.fit, self.sums = rows_of(scene.data), fit_of(scene), moments_of(scene.data)
        self.xy = axes.to_page(self.rows.x, self.rows.y)
        self.selected = selected(scene)
        self.reveal = FIT.amount(scene) if len(self.rows) and scene.model.features != "learner" else 0.0
        """How visible the least-squares fit is, with all that would give it away."""
        self.shift = ORIGIN.amount(scene)
        self.origin: Point = self.shift * self.sums.mean_x, self.shift * self.sums.mean_y

    @property
    def resolution(self) -> Point:
        """About a tenth of a pixel, in the units of x and of y."""
        return 0.1 / self.axes.x_scale, -0.1 / self.axes.y_scale

    @cached_property
    def across(self) -> Floats:
        """Values of x at which to draw a curve."""
        return np.linspace(self.axes.bounds.left, self.axes.bounds.right, 201)

    def segment(self, line: Line) -> Floats:
        x = self.axes.to_data(self.axes.rect.centre)[0]
        return self.axes.line((x, line.slope * x + line.intercept), (1, line.slope))

    def shifted_intercept(self, line: Line) -> float:
        """The intercept as seen from the origin that is on show."""
        return line.intercept + line.slope * self.origin[0] - self.origin[1]


@dataclass(frozen=True)
class Layer:
    draw: Callable[[Plot], None]
    settings: tuple[Setting, ...] = ()
    animations: tuple[Animation, ...] = ()
