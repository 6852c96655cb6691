"""What can be dragged in a plot: data points, and a cursor that changes a setting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from hatspace.drawing.marks import Points, Role
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.sketch import Sketch
from hatspace.lesson.data import Data, Rows
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats, Ints

_EDGE = 6
"""How far inside the plot a dragged point stays."""
_SMALLEST = 14


class DraggablePoints:
    """Rows of data as a handle, with the marks that single some out: excluded, selected or touched.

    The figure draws the points themselves, at `depth` and with the diameter `size`.
    """

    def __init__(self, sketch: Sketch, xy: Floats, ids: Ints, size: float, depth: float = 0) -> None:
        self._sketch, self._depth, self._included = sketch, depth, len(xy)
        self.xy, self.ids = xy, ids
        self.size = max(_SMALLEST, size)
        self.sizes: Floats | None = None
        """A diameter for each point, in place of `size`."""

    def add_excluded(self, data: Data, place: Callable[[Rows], Floats]) -> None:
        """Adds the rows that are left out of the fit, as hollow points."""
        if data.excluded or data.weight_column is not None:
            rows = data.excluded_points()
            xy = place(rows)
            self._sketch.add(Points(xy, "muted", self.size, "ring"), depth=self._depth)
            self._sketch.avoid_discs(xy, self.size)
            self.xy, self.ids = np.concatenate([self.xy, xy]), np.concatenate([self.ids, rows.ids])

    def add_handle(
        self,
        move: Callable[[Scene, Move], Scene] | None,
        name: str = "point",
        remove: Callable[[Scene, int], Scene] | None = None,
    ) -> None:
        """Makes the points a handle. With `remove` they are not the scene's rows, and go by index."""
        inside, ids = self._sketch.area.inset(_EDGE), None if remove else self.ids
        self._sketch.handles.append(Handle(name, self.xy, move, ids, inside, remove=remove))

    def indices_of(self, rows: Sequence[int]) -> Ints:
        return np.flatnonzero(self.ids == rows[0] if len(rows) == 1 else np.isin(self.ids, rows))

    def ring(self, indices: Ints, gap: float = 16, redraw: bool = True) -> None:
        """Rings selected points. `redraw` draws them again, above any crowd that hides them."""
        if redraw:
            kept = indices[indices < self._included]
            self._sketch.add(Points(self.xy[kept], "data", self._sizes(kept)), depth=self._depth + 1)
        rings = Points(self.xy[indices], "ink", self._sizes(indices) + gap, "ring")
        self._sketch.add(rings, depth=self._depth + 1)
        self._sketch.avoid_discs(rings.xy, rings.size)

    def halo(self, index: int, role: Role = "data", opacity: float = 0.22) -> None:
        """Draws a halo under the point that is hovered or dragged."""
        halo = Points(self.xy[index, None], role, self._sizes(index) + 34, opacity=opacity, rim=False)
        self._sketch.add(halo, depth=self._depth - 0.5)

    def _sizes(self, indices: Ints | int) -> float | Floats:
        return self.size if self.sizes is None else self.sizes[indices]


@dataclass(frozen=True)
class SettingCursor:
    """An upright line that sets a number: a press anywhere in the plot sends it to the pointer."""

    name: str
    get: Callable[[Scene], float]
    set: Callable[[Scene, Any], Scene]
    """The scene with a number, which it must clamp to the setting's range."""
    at: Callable[[float], float] = float
    """The number at a value of x."""
    step: float = 1
    """What an arrow key adds."""

    def add_to(self, sketch: Sketch, axes: Axes, x: float, top: float | None = None) -> Floats:
        """Adds the handle at x, and returns its foot and head on the page for the figure to draw."""
        area = axes.rect if top is None else axes.rect._replace(top=top)
        across = min(max(axes.point(x, 0)[0], area.left), area.right)
        ends = np.array([[across, area.bottom], [across, area.top]])
        sketch.handles.append(
            Handle(self.name, ends[:1], partial(self._move, axes), until=ends[1:], area=area)
        )
        return ends

    def _move(self, axes: Axes, scene: Scene, move: Move) -> Scene:
        if move.nudge:
            return self.set(scene, self.get(scene) + self.step * int(np.sign(move.by[0])))
        return self.set(scene, self.at(axes.to_data(move.to)[0]))
