"""The points' names from the label column: as many as can be read, the most notable first."""

from functools import lru_cache

import numpy as np

from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import Spot, around, stand_off
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE
from hatspace.figures.data.context import DataContext, PlotContext
from hatspace.figures.shared.groups import are_told_apart
from hatspace.figures.shared.wording import point_name
from hatspace.lesson.table import Column
from hatspace.maths.arrays import Flags, Floats, Ints

FEW = 16
"""The most points among which a name may stand wherever it is clear, on a leader line if need be."""

_MOST_TRIED = 60
_FOREMOST = 3
"""How many of the most outlying points turn a note away to another place."""
_NOT_ALL = "Only the names that fit are shown."
_WAYS = [(0.0, -1.0), *(way for _, way in around((0, 0)) if way != (0, -1))]
_LEAD = 7
"""How much further from a name any other point must be than its own."""
_THINNED_ABOVE, _CELL = 10_000, 4


def add_names(
    context: DataContext, xy: Floats, ids: Ints, drawn: Ints | slice, sizes: Floats, labelled: Flags
) -> None:
    """Names the points at `xy`, but for those that are `labelled` already.

    They are the `drawn` rows of the fit, then the excluded ones.
    """
    sketch, data, measure = context.sketch, context.scene.data, context.measure
    assert data.label_column is not None
    if len(ids) > FEW and context.dragged:
        return  # So many names would hop about, and slow the drag.
    has_name = _has_name(data.table.columns[data.label_column]).take(ids, mode="clip")
    seen = sketch.area.holds(xy)
    wanted = np.flatnonzero(has_name & seen & ~labelled)
    scores = -_outlyingness(context, drawn, len(ids))[wanted]
    if len(wanted) > _MOST_TRIED:
        first = np.argpartition(scores, _MOST_TRIED)[:_MOST_TRIED]
        wanted, scores, all_tried = wanted[first], scores[first], False
    else:
        all_tried = len(context.rows.ids[drawn]) == len(context.rows)
    crowded = np.count_nonzero(seen) > FEW
    size, others = NOTE_SIZE if crowded else LABEL_SIZE, _thinned(xy[seen])
    curve = _fitted_curve(context) if crowded else np.empty((0, 2))
    names: list[tuple[str, list[Spot], float]] = []
    for index in wanted[np.argsort(scores, kind="stable")].tolist():
        text, gap = (
            point_name(context.scene, int(ids[index]), measure),
            sizes[index] / 2 + (5 if crowded else 11),
        )
        spots: list[Spot] = [(xy[index], way) for way in _WAYS]
        if crowded:
            width, above, below = measure(text, size)
            half = np.array([width / 2 + 5, (above + below) / 2])
            clear = _clear_ways(context, xy[index], gap, half, others, curve)
            spots = [spot for spot, free in zip(spots, clear, strict=True) if free]
        if len(names) < _FOREMOST:
            sketch.avoid_discs(xy[index, None], sizes[index], 100 * DATUM / (1 + len(names)))
        names.append((text, spots, gap))
    sketch.names(
        names, "ink" if are_told_apart(data) else "data", size, _NOT_ALL, all_tried, leader=not crowded
    )


@lru_cache(maxsize=2)
def _has_name(column: Column) -> Flags:
    """Whether each row has a name, and a last False that stands for the rows added since."""
    if column.texts is None:
        return np.append(~np.isnan(column.values), False)
    return np.array([*(bool(text.strip()) for text in column.texts), False])


def _outlyingness(context: DataContext, drawn: Ints | slice, count: int) -> Floats:
    """Hᵢᵢ + eᵢ²/E, the leverage in [X y]: how far a point is from the cloud. Rows left out come first."""
    fit = context.fit
    scores = fit.leverage[drawn] + (fit.weighted(fit.residuals)[drawn] / (fit.error_length or 1)) ** 2
    return np.concatenate([scores, np.full(count - len(scores), np.inf)])


def _fitted_curve(context: DataContext) -> Floats:
    """Places along the fit, which a crowd of names would otherwise cut to pieces."""
    if not isinstance(context, PlotContext) or not context.fit_shown or context.fit.layout.has_levels:
        return np.empty((0, 2))
    return context.curve(context.across, context.fit.predict(context.across))


def _thinned(xy: Floats) -> Floats:
    """The points or, of very many, the first and the last in each small cell."""
    if len(xy) <= _THINNED_ABOVE:
        return xy
    across, down = (xy / _CELL).astype(np.intp).T
    cells, rows = across * (down.max() + 1) + down, np.arange(len(xy))
    chosen = np.full((2, cells.max() + 1), -1)
    chosen[0, cells], chosen[1, cells[::-1]] = rows, rows[::-1]
    return xy[chosen[chosen >= 0]]


def _clear_ways(
    context: DataContext, at: Floats, gap: float, half: Floats, others: Floats, curve: Floats
) -> Flags:
    """Whether a name on each of `_WAYS` from `at` is in view, off the curve and nearest to that point."""
    centres = at + np.array([stand_off(way, gap, *half) for way in _WAYS])
    apart = np.abs(others - at)
    near = (apart[:, 0] < 2 * half[0] + 3 * gap) & (apart[:, 1] < 2 * half[1] + 3 * gap)
    rivals = others[near & (apart[:, 0] + apart[:, 1] > 1)]
    beyond = np.maximum(np.abs(rivals - centres[:, None]) - half, 0)
    nearest = np.hypot(beyond[..., 0], beyond[..., 1]).min(axis=1, initial=np.inf)
    area = context.sketch.area
    crossed = (np.abs(curve - centres[:, None]) < half + 3).all(axis=2).any(axis=1)
    return (nearest > gap + _LEAD) & ~crossed & area.holds(centres - half) & area.holds(centres + half)
