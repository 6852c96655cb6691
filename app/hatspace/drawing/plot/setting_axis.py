"""The horizontal axis of a plot of errors, along which one setting varies."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hatspace.drawing.plot.draggable import SettingCursor
from hatspace.drawing.plot.ticks import Ticks
from hatspace.drawing.text.markup import unstyled
from hatspace.drawing.text.numbers import number, power_of_ten
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

_BEFORE_ZERO = 6


@dataclass(frozen=True)
class SettingAxis:
    """The settings along the axis, from left to right; flexible models are always on the right."""

    field: str
    values: tuple[float, ...]
    logarithmic: bool

    def place(self, value: float) -> float:
        """The place of a setting on the axis: 0 at the first and 1 at the last.

        A log axis may end in 0, which then stands a little beyond the setting before it.
        """
        least = 1e-300 if self.values[-1] else self.values[-2] / _BEFORE_ZERO
        warp = (lambda each: math.log(max(each, least))) if self.logarithmic else float
        first, last = warp(self.values[0]), warp(self.values[-1])
        return (warp(value) - first) / (last - first)

    @property
    def places(self) -> Floats:
        return np.array([self.place(value) for value in self.values])

    def nearest(self, place: float) -> int:
        return int(np.abs(self.places - place).argmin())

    def cursor(self, get: Callable[[Scene], float], put: Callable[[Scene, float], Scene]) -> SettingCursor:
        """The cursor for a scene's setting. Its number is an index into the settings along the axis."""

        def with_index(scene: Scene, index: int) -> Scene:
            return put(scene, self.values[min(max(index, 0), len(self.values) - 1)])

        return SettingCursor(
            "setting", lambda scene: self.nearest(self.place(get(scene))), with_index, self.nearest
        )

    def ticks(self, width: float) -> Ticks:
        """The densest round choice of settings whose labels have room."""
        return _ticks(self, width)


@lru_cache(maxsize=8)
def _ticks(axis: SettingAxis, width: float) -> Ticks:
    choices = [[value for value in axis.values if value % step == 0] for step in (1, 2, 5)]
    if axis.logarithmic:
        choices = [
            [value for value in axis.values if _digits(value) in digits] for digits in ("12357", "125", "1")
        ]
        choices.append(choices[-1][1::2])
    for chosen in choices:
        places, labels = [axis.place(value) for value in chosen], [_tick(value) for value in chosen]
        room = 30 + 17 * max((len(unstyled(label)) for label in labels), default=0)
        if (np.diff(places) * width >= room).all():
            break
    return Ticks(tuple(places), tuple(labels))


def _digits(value: float) -> str:
    return f"{value:e}"[:4].rstrip("0.")


def _tick(value: float) -> str:
    return (
        number(value)
        if value >= 0.01 or not value or _digits(value) != "1"
        else power_of_ten(round(math.log10(value)))
    )
