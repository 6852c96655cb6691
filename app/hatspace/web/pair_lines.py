"""Pairwise lines as operations of the painter, which keeps the picture of those that stand still."""

import time
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from hatspace.drawing.marks import PairLines
from hatspace.drawing.pair_lines.cache import StaticLineCache
from hatspace.drawing.pair_lines.coverage import Steps
from hatspace.drawing.pair_lines.ink import LineStrokes, level_alphas
from hatspace.drawing.pair_lines.layers import FanImage, LineLayer, PairLayers
from hatspace.drawing.theme import Theme
from hatspace.web.packet import Operation, Packet, shades

_FINEST_SCALE = 1.25
"""Pixels for each layout unit. A finer image of lines costs more than it shows."""
_REST_SECONDS, _STEP_SECONDS = 0.06, 0.012
_LEVELS = np.arange(256, dtype=np.uint8)


class SteppedRefiner:
    """A `Refiner` whose steps are made between frames, once they have not been replaced for a moment."""

    def __init__(self) -> None:
        self.steps: Steps[bool] | None = None
        self._rested = 0.0

    def run(self, steps: Steps[bool]) -> None:
        self.steps, self._rested = steps, 0.0

    def cancel(self) -> None:
        self.steps = None

    close = cancel

    def advance(self, seconds: float) -> bool:
        """Works for part of a frame, and says whether the lines are to be painted again."""
        self._rested += seconds
        deadline = time.monotonic() + _STEP_SECONDS
        while self.steps and self._rested >= _REST_SECONDS and time.monotonic() < deadline:
            try:
                next(self.steps)
            except StopIteration as end:
                self.steps = None
                return bool(end.value)
        return False


class PairLinesEncoder:
    """The encoder of one panel's pairwise lines."""

    def __init__(self) -> None:
        self.refiner = SteppedRefiner()
        self._cache = StaticLineCache(self.refiner)
        self._sent: object = None

    def operations(self, mark: PairLines, scale: float, theme: Theme, packet: Packet) -> Iterator[Operation]:
        if mark.is_blank:
            return
        fine = min(scale, _FINEST_SCALE)
        layers = PairLayers.of(mark, fine)
        static = self._cache.layer(layers.static, layers.raster, layers.plain, mark.moving is not None)
        fresh, self._sent = (static, theme) != self._sent, (static, theme)
        parts = [_operation("static", static, theme, packet, fresh)]
        parts += [_operation("fan", fan, theme, packet) for fan in layers.fans(quick=True)]
        yield "raster", layers.left, layers.top, scale / fine, mark.opacity, parts


def _operation(name: str, layer: LineLayer, theme: Theme, packet: Packet, fresh: bool = True) -> Operation:
    if isinstance(layer, LineStrokes):
        rows = np.column_stack([layer.ends.reshape(-1, 4), layer.opacities, layer.widths])
        return "strokes", theme.colours[layer.role], packet.floats(rows)
    levels, pixel = (
        (layer.pixels(_LEVELS), 1.0) if isinstance(layer, FanImage) else (layer.levels, layer.pixel)
    )
    height, width = levels.shape
    operation = "image", name, (0, 0, width * pixel, height * pixel), True
    if not fresh:
        return operation
    palette = _palette(theme.colours[layer.curve.role], layer.curve.ceiling)
    return *operation, (packet.raw(levels.tobytes()), packet.raw(palette), width)


@lru_cache(maxsize=8)
def _palette(colour: str, ceiling: float) -> bytes:
    return shades(colour, level_alphas(ceiling))
