"""A plot of errors against one setting, with a cursor that drags the setting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hatspace.figures.kit.axes import Axes
from hatspace.figures.kit.marks import LABEL_SIZE, NOTE_SIZE, Curves, Points, Role, Segments
from hatspace.figures.kit.picture import Handle, Move
from hatspace.figures.kit.sketch import Sketch
from hatspace.figures.lab.stage import on_page, spots_on
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats


@dataclass(frozen=True)
class ErrorPlot:
    """`sketch` is clipped to the axes."""

    sketch: Sketch
    axes: Axes
    logarithmic: bool = False

    @property
    def text_size(self) -> float:
        return LABEL_SIZE if min(self.axes.rect.width, self.axes.rect.height) > 450 else NOTE_SIZE

    def place(self, x: ArrayLike, errors: ArrayLike) -> Floats:
        heights = np.log10(np.maximum(errors, 1e-300)) if self.logarithmic else np.asarray(errors)
        return on_page(self.axes, heights, np.asarray(x))

    def curve(
        self,
        xy: Floats,
        name: str,
        role: Role,
        places: Sequence[float],
        *,
        width: float = 4,
        dash: float = 0,
        side: int = 1,
        opacity: float = 1.0,
    ) -> None:
        """Named in place: at one of these fractions of the part that is seen, above it for `side` 1."""
        self.sketch.add(Curves(xy[None], role, width, opacity, dash), depth=2)
        steps = np.linspace(0, len(xy) - 1, 60)
        dense = np.column_stack([np.interp(steps, np.arange(len(xy)), values) for values in xy.T])
        seen = dense[self.axes.rect.holds(dense)]
        self.sketch.avoid_points(seen)
        if len(seen) > 2:
            spots = [spot for way in (side, -side) for spot in spots_on(self.axes, seen, way, tuple(places))]
            self.sketch.label(name, spots, role, size=self.text_size, opacity=opacity, optional=True)

    def mark_best(self, at: Floats, name: str) -> None:
        if self.axes.rect.contains(at):
            self.sketch.add(Points(at[None], "ink", 36, "ring", rim=False), depth=9)
            spots = [(at, way) for way in ((0, -1), (1, -1), (-1, -1), (0, 1), (1, 1), (-1, 1))]
            self.sketch.label(name, spots, size=self.text_size, gap=24, optional=True)

    def cursor(self, name: str, x: float, move: Callable[[Scene, Move], Scene]) -> None:
        rect = self.axes.rect
        across = min(max(self.axes.point(x, 0)[0], rect.left), rect.right)
        ends = np.array([[across, rect.bottom], [across, rect.top]])
        width = 22 if self.sketch.view.touches(name) is None else 30
        self.sketch.add(Segments(ends[None], "slate", width, 0.2))
        self.sketch.handles.append(Handle(name, ends[:1], move, until=ends[1:], area=rect))
