"""The layer of the lines that stand still: kept, patched, drafted, and refined in the background."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import takewhile

import numpy as np

from hatspace.drawing.pair_lines.fan import polar_grid
from hatspace.drawing.pair_lines.geometry import (
    ComplexPoints,
    DistinctPoints,
    LineBatch,
    Raster,
    all_lines,
    sampled_lines,
)
from hatspace.drawing.pair_lines.raster import Coverage
from hatspace.render.qt.pair_ink import Tone
from hatspace.render.qt.pair_layer import DRAFT_LINES, Draft, Layer, exact_depth, layer_of, quick_depth

_STROKED_POINTS = 9
_TRACED_IN_A_PATCH = 150
_PATCHED_POINTS = 3
_REST_SECONDS = 0.06


class Veil:
    """With `on_refined` it answers within a frame and catches up at rest; without, it is always exact."""

    def __init__(self, on_refined: Callable[[], None] | None) -> None:
        self._on_refined = on_refined
        self._sheet: Raster | None = None
        self._points: ComplexPoints = np.empty(0, complex)
        self._source: Coverage | Draft | LineBatch
        self._toned: tuple[Tone, Layer] | None = None
        self._worker = ThreadPoolExecutor(1, "pair-lines")
        self._refining: Future[Coverage | None] | None = None
        self._cancel = threading.Event()
        self.is_final = True

    def layer(self, points: ComplexPoints, sheet: Raster, tone: Tone, dragging: bool) -> Layer:
        """The lines among `points`. The same object comes back for as long as the picture is the same."""
        if sheet != self._sheet or not np.array_equal(points, self._points):
            self._abandon()
            if self._on_refined and sheet != self._sheet and len(points) > _STROKED_POINTS:
                self._worker.submit(polar_grid, sheet)  # So that the first grab finds it ready.
            self._redraw(points, sheet)
            self._sheet, self._points, self._toned = sheet, points, None
        if self._refining and self._refining.done() and (refined := self._refining.result()):
            self._source, self._toned, self._refining, self.is_final = refined, None, None, True
        # A patched picture is good enough to drag over, and the drag wants the processor.
        if not (self.is_final or self._refining or (dragging and isinstance(self._source, Coverage))):
            self._refine(points, sheet)
        if self._toned is None or self._toned[0] != tone:
            self._toned = tone, layer_of(self._source, sheet, tone)
        return self._toned[1]

    def close(self) -> None:
        self._abandon()
        self._worker.shutdown()
        # Anything painted after this is drawn exactly, with no worker.
        self._on_refined, self._sheet, self.is_final = None, None, True

    def _redraw(self, points: ComplexPoints, sheet: Raster) -> None:
        cloud = DistinctPoints.of(points)
        if len(cloud.points) <= _STROKED_POINTS:
            self._source, self.is_final = next(all_lines(cloud, sheet)), True
        elif self._on_refined is None:
            self._source, self.is_final = exact_depth(list(all_lines(cloud, sheet)), sheet), True
        elif sheet == self._sheet and self._patch(points, sheet):
            self.is_final = False
        else:
            self._source = quick_depth(sampled_lines(cloud, sheet, DRAFT_LINES), sheet)
            self.is_final = isinstance(self._source, Coverage) and cloud.pairs <= DRAFT_LINES

    def _patch(self, points: ComplexPoints, sheet: Raster) -> bool:
        """Take away the lines of the points that went and add those of the new ones, if they are few."""
        if not isinstance(self._source, Coverage):
            return False
        places, which = np.unique(np.concatenate([self._points, points]), return_inverse=True)
        before = np.bincount(which[: len(self._points)], minlength=len(places)).astype(float)
        change = np.bincount(which[len(self._points) :], minlength=len(places)) - before
        changed = np.flatnonzero(change)
        if len(changed) > _PATCHED_POINTS:
            return False
        for index in changed:
            centre, others = places[index], DistinctPoints(places, before * change[index])
            if len(places) > _TRACED_IN_A_PATCH and sheet.holds(centre):
                grid = polar_grid(sheet)
                self._source.values += grid.spread(grid.coverage_of(centre, others, sheet), centre, sheet)
            else:
                self._source.trace(LineBatch.between(centre, places, others.counts, sheet))
            before[index] += change[index]
        return True

    def _refine(self, points: ComplexPoints, sheet: Raster) -> None:
        cancel, notify = threading.Event(), self._on_refined

        def work() -> Coverage | None:
            if cancel.wait(_REST_SECONDS):
                return None
            batches = [*takewhile(lambda _: not cancel.is_set(), all_lines(DistinctPoints.of(points), sheet))]
            return exact_depth(batches, sheet, cancel.is_set)

        self._cancel, self._refining = cancel, self._worker.submit(work)
        self._refining.add_done_callback(lambda _: notify() if notify and not cancel.is_set() else None)

    def _abandon(self) -> None:
        self._cancel.set()
        self._refining = None
