"""The picture of the lines that stand still: kept, patched, drafted, and made exact at rest."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.pair_lines.coverage import (
    DRAFT_LINES,
    Coverage,
    DraftCoverage,
    Steps,
    exact_coverage,
    finished,
    quick_coverage,
)
from hatspace.drawing.pair_lines.fan import polar_grid
from hatspace.drawing.pair_lines.geometry import (
    ComplexPoints,
    DistinctPoints,
    LineBatch,
    Raster,
    all_lines,
    sampled_lines,
)
from hatspace.drawing.pair_lines.ink import LineImage, LineStrokes, OpacityCurve

_STROKED_POINTS = 9
_TRACED_IN_A_PATCH = 150
_PATCHED_POINTS = 3


class Refiner(Protocol):
    """What a live host lends a cache, to do its slow work on a thread or a few steps between frames."""

    def run(self, steps: Steps[bool]) -> None:
        """Runs the steps after a short rest, in place of any others. If they return True, repaints."""

    def cancel(self) -> None:
        """Drops the steps."""

    def close(self) -> None:
        """Drops the steps, and waits until none is running."""


@dataclass
class _Refinement:
    """Where one run of the refiner leaves its result, so that no other thread writes to the cache."""

    coverage: Coverage | None = None


class StaticLineCache:
    """The lines among the points that are neither lit nor dragged.

    With a refiner it answers within a frame and catches up at rest; without, it is always exact.
    """

    def __init__(self, refiner: Refiner | None = None) -> None:
        self._refiner = refiner
        self._raster: Raster | None = None
        self._points: ComplexPoints = np.empty(0, complex)
        self._source: Coverage | DraftCoverage | LineBatch
        self._layer: tuple[OpacityCurve, LineImage | LineStrokes] | None = None
        self._refinement: _Refinement | None = None
        self.is_final = True
        """Whether the last layer was exact."""

    @property
    def is_live(self) -> bool:
        return self._refiner is not None

    def layer(
        self, points: ComplexPoints, raster: Raster, curve: OpacityCurve, dragging: bool
    ) -> LineImage | LineStrokes:
        """The lines among `points`. The same object comes back for as long as the picture is the same."""
        if raster != self._raster or not np.array_equal(points, self._points):
            self._redraw(points, raster)
            self._raster, self._points, self._layer, self._refinement = raster, points, None, None
            if self._refiner and len(points) > _STROKED_POINTS:
                self._refiner.run(_prepare_fans(raster))
            elif self._refiner:
                self._refiner.cancel()
        if self._refinement and (exact := self._refinement.coverage):
            self._source, self._layer, self._refinement, self.is_final = exact, None, None, True
        # A patched picture is good enough to drag over, and the drag wants the processor.
        can_wait = self.is_final or (dragging and isinstance(self._source, Coverage))
        if self._refiner and not (can_wait or self._refinement):
            self._refinement = _Refinement()
            self._refiner.run(_refine(points, raster, self._refinement))
        if self._layer is None or self._layer[0] != curve:
            self._layer = curve, self._inked(raster, curve)
        return self._layer[1]

    def close(self) -> None:
        """Stops the refiner. Any later layer is exact."""
        if self._refiner:
            self._refiner.close()
        self._refiner, self._refinement, self._raster, self.is_final = None, None, None, True

    def _inked(self, raster: Raster, curve: OpacityCurve) -> LineImage | LineStrokes:
        if isinstance(self._source, LineBatch):
            return LineStrokes.of(self._source, Rect(0, 0, raster.width, raster.height), curve, raster.pen)
        return LineImage.of(self._source, curve)

    def _redraw(self, points: ComplexPoints, raster: Raster) -> None:
        distinct = DistinctPoints.of(points)
        if len(distinct.points) <= _STROKED_POINTS:
            self._source, self.is_final = next(all_lines(distinct, raster)), True
        elif not self.is_live:
            self._source, self.is_final = finished(exact_coverage(all_lines(distinct, raster), raster)), True
        elif raster == self._raster and self._patch(points, raster):
            self.is_final = False
        else:
            self._source = quick_coverage(sampled_lines(distinct, raster, DRAFT_LINES), raster)
            self.is_final = isinstance(self._source, Coverage) and distinct.pairs <= DRAFT_LINES

    def _patch(self, points: ComplexPoints, raster: Raster) -> bool:
        """Takes away the lines of the points that went and adds those of new ones; False if too many."""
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
            if len(places) > _TRACED_IN_A_PATCH and raster.holds(centre):
                grid = polar_grid(raster)
                self._source.values += grid.spread(grid.coverage_of(centre, others, raster), centre, raster)
            else:
                self._source.trace(LineBatch.between(centre, places, others.counts, raster))
            before[index] += change[index]
        return True


def _prepare_fans(raster: Raster) -> Steps[bool]:
    """Builds the polar grid, so that the first grab finds it ready."""
    polar_grid(raster)
    yield
    return False


def _refine(points: ComplexPoints, raster: Raster, refinement: _Refinement) -> Steps[bool]:
    yield from _prepare_fans(raster)
    refinement.coverage = yield from exact_coverage(all_lines(DistinctPoints.of(points), raster), raster)
    return True
