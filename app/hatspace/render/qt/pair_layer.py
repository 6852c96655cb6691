"""Chooses how to turn lines into a picture, by their number and the time there is."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QImage, QPainter

from hatspace.drawing.pair_lines.geometry import LineBatch, Raster, Singles
from hatspace.drawing.pair_lines.raster import Coverage, radon_sum
from hatspace.render.qt.pair_ink import Tone
from hatspace.render.qt.primitives import blank_image

DRAFT_LINES = 20_000
"""A draft holds at most so many lines."""
_DRAFT_SIDE = 420
_TRACED_IN_A_FRAME = 600
_TRACED_AT_REST = 3200


@dataclass(frozen=True)
class Draft:
    """Depth on pixels that are `pixel` times as large as the sheet's."""

    values: Singles
    pixel: float


@dataclass(frozen=True)
class Layer:
    """A picture of the sheet, on pixels that are `pixel` times as large as its own."""

    image: QImage
    pixel: float = 1.0


def exact_depth(
    batches: list[LineBatch], sheet: Raster, cancelled: Callable[[], bool] = lambda: False
) -> Coverage:
    """Every line, at full resolution. It uses no Qt, so a worker may call it."""
    depth = Coverage(sheet)
    count = sum(lines.size for lines in batches)
    if count <= _TRACED_AT_REST:
        for lines in batches:
            depth.trace(lines)
    else:
        strip = 4 if count < 8000 else 16 if count < 100_000 else 32 if count < 1_000_000 else 128
        depth.values[:] = radon_sum(batches, sheet, 1, 2 if sheet.pen < 2 else 1, strip, cancelled)
    return depth


def quick_depth(lines: LineBatch, sheet: Raster) -> Coverage | Draft:
    """The same ink within a frame: exact for few lines, and on coarser pixels for many."""
    if lines.size <= _TRACED_IN_A_FRAME / max(1, sheet.scale) ** 2:
        return exact_depth([lines], sheet)
    pixel = max(1.0, math.sqrt(sheet.width * sheet.height) / _DRAFT_SIDE)
    # While single lines can be told apart they have to be straight; beyond that, number matters more.
    fineness, strip = (2, 4) if lines.size < 2100 else (1, 16) if lines.size < 6000 else (1, 32)
    return Draft(radon_sum([lines], sheet, pixel, fineness, strip), pixel)


def layer_of(source: Coverage | Draft | LineBatch, sheet: Raster, tone: Tone) -> Layer:
    if isinstance(source, LineBatch):
        image = blank_image(sheet.width, sheet.height)
        with QPainter(image) as painter:
            tone.stroke(painter, *source.segments(0, 0, sheet.width, sheet.height), sheet.pen)
        return Layer(image)
    return Layer(tone.image(tone.levels(source.values)), source.pixel if isinstance(source, Draft) else 1)
