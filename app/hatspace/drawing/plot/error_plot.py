"""A plot of errors against one setting, with a cursor that drags the setting."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.curves import MARKER_SIZE, sample_curve
from hatspace.drawing.labels.obstacles import DATUM, STROKE
from hatspace.drawing.labels.spots import along, around
from hatspace.drawing.marks import (
    LABEL_SIZE,
    NOTE_SIZE,
    TICK_SIZE,
    Curves,
    Label,
    Points,
    Role,
    Segments,
    Shape,
)
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.draggable import SettingCursor
from hatspace.drawing.regions import Anchor
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import significant
from hatspace.maths.arrays import Flags, Floats

NOISE_NAME = rich("noise *σ*^{2}")

_NAMED_AT = 0.82, 0.68, 0.54, 0.4, 0.26, 0.94, 0.12


@dataclass(frozen=True)
class ErrorPlot:
    """Curves of errors in a sketch that is confined to the axes. `finish` writes their names."""

    sketch: Sketch
    axes: Axes
    logarithmic: bool = False
    opacity: float = 1.0
    _named: list[tuple[Label, Floats]] = field(default_factory=list)
    _markers: list[Floats] = field(default_factory=lambda: [np.empty((0, 2))])

    def faded(self, opacity: float) -> "ErrorPlot":
        """The same plot, drawn on at this opacity. What is unseen keeps its room, so names hold still."""
        return replace(self, opacity=opacity)

    def place(self, x: ArrayLike, errors: ArrayLike) -> Floats:
        """Errors on the page, on the plot's scale."""
        heights = np.log10(np.maximum(errors, 1e-300)) if self.logarithmic else np.asarray(errors)
        return self.axes.curve(x, heights)

    def name(self, xy: Floats, text: str, role: Role, aside: bool = False) -> None:
        """Asks for a label on a curve or a point. An aside is smaller, and seldom gets a leader line."""
        rect = self.axes.rect
        size = TICK_SIZE if aside else LABEL_SIZE if min(rect.width, rect.height) > 400 else NOTE_SIZE - 2
        self._named.append((Label((0, 0), text, role, size, opacity=self.opacity), sample_curve(xy, rect)))

    def curve(self, xy: Floats, name: str, role: Role, width: float = 4, dash: float = 0) -> None:
        self.sketch.add(Curves(xy[None], role, width, self.opacity, dash), depth=2 + width / 10)
        self.name(xy, name, role)

    def estimates(self, xy: Floats, sure: Flags, role: Role, shape: Shape, size: float) -> None:
        """Draws estimates as markers, hollow unless they are `sure`. None is cut by the top edge."""
        seen = self.axes.rect._replace(top=self.axes.rect.top + size / 2).holds(xy)
        self._markers.append(xy[seen])
        rings, depth = xy[seen & ~sure], 5 if role == "error" else 4
        self.sketch.add(Points(xy[seen & sure], role, size, shape, self.opacity), depth=depth)
        self.sketch.add(
            Points(rings, "paper", size, opacity=self.opacity),
            Points(rings, role, size, "ring", self.opacity),
            depth=depth,
        )

    def error_bars(self, x: Floats, errors: Floats, spreads: Floats, caps: float = 0) -> None:
        """Draws a bar of ± the spread on each error that is on the scale. `caps` is half a cap's width."""
        seen = (self.place(x, errors)[:, 1] > self.axes.rect.top) & ~np.isnan(spreads)
        low, high = (self.place(x[seen], (errors + sign * spreads)[seen]) for sign in (-1, 1))
        aside = np.array([caps, 0])
        bars = [segments(low, high), *(segments(at - aside, at + aside) for at in (low, high) if caps)]
        self.sketch.add(*(Segments(ends, "error", 3, 0.6 * self.opacity) for ends in bars))

    def mark_off_scale(self, x: Floats, errors: Floats, sure: Flags) -> None:
        """Draws test errors above the plot as arrowheads, and labels each run's highest."""
        rect, tips = self.axes.rect, self.place(x, errors)
        beyond = np.flatnonzero((tips[:, 1] < rect.top + 9) & (tips[:, 0] <= rect.right))
        tips[:, 1] = rect.top + 14
        self.sketch.over(Points(tips[beyond], "error", 20, "triangle", self.opacity))
        self._markers.append(tips[beyond])
        for stretch in np.split(beyond, np.flatnonzero(np.diff(beyond) > 1) + 1) if len(beyond) else ():
            peak = stretch[errors[stretch].argmax()]
            # A little low, so that the value has room beside the arrowhead as well as under it.
            self.name(
                tips[peak, None] + (0, 8),
                ("" if sure[peak] else "≈ ") + significant(errors[peak], 2),
                "error",
                aside=True,
            )

    def mark_best(self, at: Floats, name: str, anchor: str = "best") -> None:
        """Rings and names a point. Its label has the first choice of places."""
        if self.axes.rect.contains(at):
            self.sketch.add(Points(at[None], "ink", 40, "ring", self.opacity, rim=False), depth=9)
            self.sketch.anchors.append(Anchor(anchor, at[None], self.opacity))
            self.name(at[None], name, "ink")
            self._named.insert(0, self._named.pop())

    def cursor(self, cursor: SettingCursor, x: float, knob: bool = False) -> None:
        """Draws the cursor as a pale band, which cannot be taken for a curve and can lie under a name."""
        ends = cursor.add_to(self.sketch, self.axes, x)
        if abs(ends[0, 0] - self.axes.point(x, 0)[0]) < 1:
            width = 22 if self.sketch.context.touches(cursor.name) is None else 30
            self.sketch.add(Segments(ends[None], "slate", width, 0.2))
            if knob:
                self.sketch.over(Points(ends[:1], "slate", width + 2))

    def finish(self) -> None:
        """Places the names, once all the curves are known."""
        rect = self.axes.rect
        floor = rect.bottom if self.logarithmic else min(rect.bottom, self.axes.point(0, 0)[1])
        room = rect._replace(left=rect.left + 4, bottom=floor)
        self.sketch.label_curves(self._named, np.concatenate(self._markers), room)

    def finish_quickly(self) -> None:
        """As `finish`, for a few curves that move with a drag: a short search, and names on patches of paper.

        Training error, which lies lowest, is named below its curve.
        """
        sketch = self.sketch
        sketch.avoid_discs(np.concatenate(self._markers), MARKER_SIZE + 4, 4 * DATUM)
        for label, places in (each for each in self._named if len(each[1])):
            is_point, side = len(places) == 1, -1 if label.role == "fit" else 1
            spots = [(places[0], (0.0, -1.0)), *around(places[0])]
            if not is_point:
                if label.role in ("error", "fit"):  # Lesser curves come and go, and would chase the names.
                    sketch.avoid_points(places, 2 * STROKE)
                spots = along(places, (int(part * len(places)) for part in _NAMED_AT), (side,))
            sketch.label(
                label.text,
                spots,
                label.role,
                gap=28 if is_point and label.size > TICK_SIZE else 22,
                size=label.size,
                backed=True,
                opacity=label.opacity,
                optional=True,
                leader=True,
            )
