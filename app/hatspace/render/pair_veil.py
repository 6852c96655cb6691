"""The layer of the lines that stand still: kept, patched, drafted, and refined in the background."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
from PySide6.QtGui import QImage

from hatspace.render.pair_fan import polar_grid
from hatspace.render.pair_geometry import Cloud, Lines, Points, Sheet, Singles, all_lines, sampled_lines
from hatspace.render.pair_ink import Tone
from hatspace.render.pair_raster import Depth, radon_sum

TRACED_LIVE = 500
"""So many lines can be traced one by one within a frame, at scale 1."""
DRAFT_LINES = 20_000
_TRACED_AT_REST = 5500
_TRACED_IN_A_PATCH = 150
_PATCHED_POINTS = 3
_REST_SECONDS = 0.06


def exact_depth(batches: list[Lines], sheet: Sheet, cancelled: Callable[[], bool] = lambda: False) -> Depth:
    """Every line, at full resolution."""
    depth = Depth(sheet)
    count = sum(lines.size for lines in batches)
    if count <= _TRACED_AT_REST:
        for lines in batches:
            depth.trace(lines)
    else:
        strip = 16 if count < 100_000 else 32 if count < 1_000_000 else 128
        depth.values[:] = radon_sum(batches, sheet, 1, 2 if sheet.pen < 2 else 1, strip, cancelled)
    return depth


def draft_depth(lines: Lines, sheet: Sheet) -> Singles:
    """The same ink within a frame, on pixels `draft_pixel` times as large."""
    return radon_sum([lines], sheet, draft_pixel(sheet), 1, 16 if lines.size < 6000 else 32)


def draft_pixel(sheet: Sheet) -> float:
    return max(1.0, math.sqrt(sheet.width * sheet.height) / 420)


@dataclass
class Layer:
    """A picture of the sheet, each of whose pixels covers `pixel` of the sheet's each way."""

    image: QImage
    pixel: float = 1.0


class Veil:
    """With `on_refined` it answers within a frame and catches up at rest; without, it is always exact."""

    def __init__(self, on_refined: Callable[[], None] | None) -> None:
        self._on_refined = on_refined
        self._sheet: Sheet | None = None
        self._points: Points = np.empty(0, complex)
        self._depth: Depth | Singles = np.zeros((1, 1), np.float32)
        """A bare array is a draft."""
        self._toned: tuple[Tone, Layer] | None = None
        self._worker = ThreadPoolExecutor(1, "pair-lines")
        self._refining: Future[Depth | None] | None = None
        self._cancel = threading.Event()
        self.settled = True

    def layer(self, points: Points, sheet: Sheet, tone: Tone, dragging: bool) -> Layer:
        """The lines among `points`. The same object comes back for as long as the picture is the same."""
        if sheet != self._sheet or not np.array_equal(points, self._points):
            self._abandon()
            self._redraw(points, sheet)
            self._sheet, self._points, self._toned = sheet, points, None
        if self._refining and self._refining.done() and (refined := self._refining.result()):
            self._depth, self._toned, self._refining, self.settled = refined, None, None, True
        # A patched picture is good enough to drag over, and the drag wants the processor.
        if not (self.settled or self._refining or (dragging and isinstance(self._depth, Depth))):
            self._refine(points, sheet)
        if self._toned is None or self._toned[0] != tone:
            if isinstance(self._depth, Depth):
                self._toned = tone, Layer(tone.image(tone.levels(self._depth.values)))
            else:
                self._toned = tone, Layer(tone.image(tone.levels(self._depth)), draft_pixel(sheet))
        return self._toned[1]

    def close(self) -> None:
        self._abandon()
        self._worker.shutdown()
        # Anything painted after this is drawn exactly, with no worker.
        self._on_refined, self._sheet, self.settled = None, None, True

    def _redraw(self, points: Points, sheet: Sheet) -> None:
        cloud = Cloud.of(points)
        live, few = self._on_refined is not None, cloud.pairs <= _TRACED_IN_A_PATCH
        if live and not few and sheet == self._sheet and self._patch(points, sheet):
            self.settled = False
        elif live and cloud.pairs > max(TRACED_LIVE / sheet.scale**2, _TRACED_IN_A_PATCH):
            self._depth, self.settled = draft_depth(sampled_lines(cloud, sheet, DRAFT_LINES), sheet), False
        else:
            self._depth, self.settled = exact_depth(list(all_lines(cloud, sheet)), sheet), True

    def _patch(self, points: Points, sheet: Sheet) -> bool:
        """Take away the lines of the points that went and add those of the ones that came, if they are few."""
        if not isinstance(self._depth, Depth):
            return False
        places, which = np.unique(np.concatenate([self._points, points]), return_inverse=True)
        before = np.bincount(which[: len(self._points)], minlength=len(places)).astype(float)
        change = np.bincount(which[len(self._points) :], minlength=len(places)) - before
        changed = np.flatnonzero(change)
        if len(changed) > _PATCHED_POINTS:
            return False
        for index in changed:
            centre, others = places[index], Cloud(places, before * change[index])
            if len(places) > _TRACED_IN_A_PATCH and sheet.holds(centre):
                grid = polar_grid(sheet)
                self._depth.values += grid.spread(grid.depths(centre, others, sheet), centre, sheet)
            else:
                self._depth.trace(Lines.between(centre, places, others.counts, sheet))
            before[index] += change[index]
        return True

    def _refine(self, points: Points, sheet: Sheet) -> None:
        cancel, notify = threading.Event(), self._on_refined

        def work() -> Depth | None:
            if cancel.wait(_REST_SECONDS):
                return None
            batches = [*takewhile(lambda _: not cancel.is_set(), all_lines(Cloud.of(points), sheet))]
            return exact_depth(batches, sheet, cancel.is_set)

        self._cancel, self._refining = cancel, self._worker.submit(work)
        self._refining.add_done_callback(lambda _: notify() if notify and not cancel.is_set() else None)

    def prepare_fans(self, sheet: Sheet) -> None:
        """Build the polar grid in the background, so that the first grab does not have to."""
        self._worker.submit(polar_grid, sheet)

    def _abandon(self) -> None:
        self._cancel.set()
        self._refining = None
