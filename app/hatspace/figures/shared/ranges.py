"""The ranges of a figure that has several plots, or several stages of one."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import lru_cache

from hatspace.drawing.easing import mix
from hatspace.drawing.geometry import Rect
from hatspace.drawing.plot.axes import Axes, bounds_in, drawable
from hatspace.errors import InputError
from hatspace.figures.settings import FramingOption
from hatspace.figures.shared.time_units import in_time_units
from hatspace.lesson.scene import Bounds, Scene

RANGES = "ranges"
"""The key in a panel's framing."""
_WHOLE = Bounds(0.0, 1.0, 0.0, 1.0)
_MARGIN = 0.05
"""The share at each end of a range that holds no subject."""
_MOST_SLACK = 2.0


class Ranges:
    """Keeps so many ranges in a panel's framing. Its view is the part of them on show, from 0 to 1.

    `choose` gets the scene in time units, and leaves a margin of 0.07 or more around each subject.
    """

    def __init__(self, figure: str, count: int, choose: Callable[[Scene], Sequence[Bounds]]) -> None:
        self.option = FramingOption(figure, RANGES, ())
        self._figure, self._count, self._choose = figure, count, choose

    def whole(self, scene: Scene) -> tuple[Bounds, ...]:
        return _unpacked(self.option.get(scene))

    def shown(self, scene: Scene, index: int) -> Bounds:
        """One of the ranges, as it has been panned and zoomed."""
        whole, part = self.whole(scene)[index], bounds_in(self._figure, scene)
        across = (mix(whole.left, whole.right, end) for end in (part.left, part.right))
        bounds = Bounds(*across, *(mix(whole.bottom, whole.top, end) for end in (part.bottom, part.top)))
        return bounds if drawable(bounds) else whole

    def navigator(self, scene: Scene, rect: Rect) -> Axes:
        """What pans and zooms a plot in this rectangle."""
        return Axes(rect, bounds_in(self._figure, scene), self._figure)

    def initial_view(self, scene: Scene) -> Scene:
        return self._with(scene.with_view(self._figure, _WHOLE), self._chosen(scene))

    def complete_view(self, scene: Scene) -> Scene:
        return scene if self.option.get(scene) else self._with(scene, self._chosen(scene))

    def refit_view(self, scene: Scene) -> Scene:
        """Chooses again each axis that its subject has left or shrunk in, unless the plot was panned."""
        if scene.panel(self._figure).view != _WHOLE:
            return scene
        ranges = (
            Bounds(*_kept(old[:2], new[:2]), *_kept(old[2:], new[2:]))
            for old, new in zip(
                map(astuple, self.whole(scene)), map(astuple, self._chosen(scene)), strict=True
            )
        )
        return self._with(scene, list(ranges))

    def check(self, scene: Scene) -> None:
        ends = self.option.get(scene)
        if ends and not (len(ends) == 4 * self._count and all(map(drawable, self.whole(scene)))):
            raise InputError(f"the figure {self._figure!r} needs {self._count} ranges that can be drawn")

    def _chosen(self, scene: Scene) -> list[Bounds]:
        return [each if drawable(each) else _WHOLE for each in self._choose(in_time_units(scene))]

    def _with(self, scene: Scene, ranges: Sequence[Bounds]) -> Scene:
        return self.option.set(scene, tuple(float(end) for each in ranges for end in astuple(each)))


@lru_cache(maxsize=8)
def _unpacked(ends: tuple[float, ...]) -> tuple[Bounds, ...]:
    return tuple(Bounds(*ends[start : start + 4]) for start in range(0, len(ends), 4))


def _kept(old: tuple[float, ...], new: tuple[float, ...]) -> tuple[float, ...]:
    """The old ends of an axis if they will still do, or else the new."""
    span = new[1] - new[0]
    holds = old[0] <= new[0] + _MARGIN * span and new[1] - _MARGIN * span <= old[1]
    return old if holds and old[1] - old[0] <= _MOST_SLACK * span else new
