"""Whether two paintings of a slide differ, where one is Qt's and the other a browser's.

The two smooth edges differently, so a pixel is compared with the range of colours around it in the other
picture. What lies outside that range is unmatched, in levels of 255.
"""

import numpy as np
from PIL import Image
from scipy.ndimage import uniform_filter

from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from support.browser.page import CANVAS

ROUNDING = 2
"""Levels by which the same flat colour may differ."""
STROKE = 5, 45
"""The side of a square, and the most that may be unmatched in it on average. One wrong letter has more."""
FAINT = 41, 1.0
"""The same, counting only what lies where the other picture is flat. A layer of faint lines has more."""


def _around(values, extreme):
    """The least or greatest value within one pixel."""
    padded = np.pad(values, ((0, 0), (1, 1), (1, 1)), mode="edge")
    rows = extreme(extreme(padded[:, :-2], padded[:, 1:-1]), padded[:, 2:])
    return extreme(extreme(rows[..., :-2], rows[..., 1:-1]), rows[..., 2:])


def _means(first, second):
    """Each test, with its mean around every pixel, from both sides."""
    a, b = (np.array(each.split(), np.int16) for each in (first, second))
    for values, other in ((a, b), (b, a)):
        low, high = _around(other, np.minimum), _around(other, np.maximum)
        unmatched = (np.maximum(low - values, values - high).max(axis=0) - ROUNDING).clip(0)
        flat = (high - low).max(axis=0) <= ROUNDING
        for test, counted in ((STROKE, unmatched), (FAINT, unmatched * flat)):
            yield test, uniform_filter(counted.astype(np.float32), test[0])


def mismatch(first, second):
    """Says where two RGB pictures differ; "" if nowhere."""
    for (side, most), means in _means(first, second):
        if means.max() > most:
            y, x = np.unravel_index(means.argmax(), means.shape)
            return f"{means.max():.1f} of 255 over {side} pixels around ({x}, {y})"
    return ""


def png_of(slide, folder, theme="light"):
    export(ExportRequest((slide,), folder / "step.png", ExportOptions(CANVAS, theme)))
    with Image.open(folder / "step.png") as image:
        return image.convert("RGB")
