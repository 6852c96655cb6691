"""Places for the labels of curves that run close together, such that none can be taken for another's."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from hatspace.drawing.geometry import Rect, clip_segments, segments
from hatspace.drawing.labels.obstacles import DATUM, Obstacles, shared_area
from hatspace.drawing.marks import TICK_SIZE, Label
from hatspace.drawing.text.markup import Measure
from hatspace.maths.arrays import Flags, Floats

MARKER_SIZE = 14.0

_CELL, _CLEARANCE = 8, 7
_PLACES, _CHECKED = 24, 40
_WAYS = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, 1), (-1, -1), (1, 1)], dtype=float)
# A name touches its curve, or else stands off at the end of a leader line.
_GAPS = np.array([21.0, 50.0, 84.0, 130.0])
_GAP_COSTS = np.array([0.0, 9.0, 13.0, 22.0])


def sample_curve(xy: Floats, rect: Rect) -> Floats:
    """Evenly spaced points along the part of a curve that is in `rect`. One point gives itself."""
    if len(xy) == 1:
        return xy[rect.holds(xy)]
    ends = segments(xy[:-1], xy[1:])
    ends = clip_segments(ends[np.isfinite(ends).all(axis=(1, 2))], rect)
    steps = ends[:, 1] - ends[:, 0]
    counts = np.ceil(np.hypot(*steps.T) / _CELL).astype(int)
    owner = np.repeat(np.arange(len(ends)), counts)
    along = (np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner] + 0.5) / counts[owner]
    return ends[owner, 0] + along[:, None] * steps[owner]


class _PointCounts:
    """A summed-area table of points, which counts those in many boxes at once."""

    def __init__(self, places: Floats, rect: Rect) -> None:
        self._corner = np.array(rect[:2])
        self._cells = np.array([rect.width, rect.height]).astype(int) // _CELL + 1
        across, down = ((places - self._corner) // _CELL).astype(int).clip(0, self._cells - 1).T + 1
        self._sums = np.zeros(self._cells + 1, dtype=np.int32)
        np.add.at(self._sums, (across, down), 1)
        self._sums = self._sums.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    def within(self, centres: Floats, half: Floats | float) -> Floats:
        places, reach = np.ascontiguousarray(centres.T) - self._corner[:, None], np.reshape(half, (-1, 1))
        (left, top), (right, bottom) = (
            np.minimum(np.maximum(edge / _CELL + 0.5, 0), self._cells[:, None]).astype(int)
            for edge in (places - reach, places + reach)
        )
        sums = self._sums
        return sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]


class _Candidates:
    """The places where a label of this half-size might stand: by anchor, gap and direction."""

    def __init__(self, places: Floats, half: Floats) -> None:
        self._anchors = places[np.linspace(0, len(places) - 1, min(_PLACES, len(places))).astype(int)]
        self._anchor, self.gap, self._way = np.indices((len(self._anchors), len(_GAPS), len(_WAYS))).reshape(
            3, -1
        )
        # A single point has a marker or a ring, which the leader stays out of.
        self._half, radius = half, 20 * (len(places) == 1)
        ways = _WAYS[self._way]
        units, feet = ways / np.hypot(*ways.T)[:, None], self._anchors[self._anchor]
        self._starts, self._tips = (
            feet + radius * units,
            feet + (_GAPS[self.gap, None] + 0.4 * radius) * units,
        )
        self.centres = self._tips + ways * (half - (self._way[:, None] > 3) * (0, 8))

    def along(self, part: float) -> Floats:
        return self._starts + part * (self._tips - self._starts)

    def leader(self, index: int) -> Floats | None:
        return np.array([self._starts[index], self._tips[index]]) if self.gap[index] else None

    def cost(self, everything: _PointCounts, own: _PointCounts) -> Floats:
        def rivalled(centres: Floats, half: Floats | float) -> Flags:
            return everything.within(centres, half) > own.within(centres, half)

        # Where two curves run together, a name says nothing about either.
        by_anchor = 60 * rivalled(self._anchors, 20) + 2 * np.abs(np.linspace(-1, 1, len(self._anchors)))
        covered = everything.within(self.centres, self._half + _CLEARANCE)
        cost = by_anchor[self._anchor] + _GAP_COSTS[self.gap] + 0.1 * self._way + 30 * (covered > 0) + covered
        for margin in 18, 30:  # Without a leader, another curve this near could claim the name.
            cost += np.where(self.gap, 1, 11) * rivalled(self.centres, self._half + margin)
        for part in 0.3, 0.55, 0.8:  # A leader should cross nothing.
            cost += 7 * (self.gap > 0) * rivalled(self.along(part), 12)
        return cost


def _is_nearest(centre: Floats, half: Floats, own: Floats, rivals: list[Floats]) -> bool:
    """Whether the box of a name is nearer to its own curve than to any other."""
    gap, *others = (np.hypot(*np.maximum(np.abs(xy - centre) - half, 0).T).min() for xy in (own, *rivals))
    return all(gap + 2 < other for other in others)


def place_on_curves(
    curves: list[tuple[Label, Floats]],
    markers: Floats,
    words: list[Rect],
    plot: Rect,
    room: Rect,
    measure: Measure,
) -> list[tuple[Label, Floats | None]]:
    """Each curve's label with its leader line, if it needs one: inside `room`, off `markers` and `words`.

    Curves come from `sample_curve`, and the earlier choose first. A label with no room is left out.
    """
    key = tuple((label, places.tobytes()) for label, places in curves)
    in_the_way = tuple(box for box in words if shared_area([box], *room))
    return _placed(key, markers.tobytes(), in_the_way, plot, room, measure)


@lru_cache(maxsize=8)
def _placed(
    named: tuple[tuple[Label, bytes], ...],
    markers: bytes,
    words: tuple[Rect, ...],
    plot: Rect,
    room: Rect,
    measure: Measure,
) -> list[tuple[Label, Floats | None]]:
    """The cached part of `place_on_curves`: the curves stand still while a cursor slides along them."""
    curves = [np.frombuffer(raw).reshape(-1, 2) for _, raw in named]
    everything = _PointCounts(np.concatenate(curves), plot)
    marked = Obstacles([(np.frombuffer(markers).reshape(-1, 2), MARKER_SIZE / 2, DATUM)], [])
    placed: list[tuple[Label, Floats | None]] = []
    taken = [(np.array(box.centre), np.array([box.width, box.height]) / 2) for box in words]
    for (label, _), places in zip(named, curves, strict=True):
        if not len(places):
            continue
        width, above, below = measure(label.text, label.size)
        half = np.array([width / 2 + 2, max(above, below)])
        spots = _Candidates(places, half)
        cost = spots.cost(everything, _PointCounts(places, plot))
        if label.size <= TICK_SIZE:  # An aside is worth a leader only to spare a marker.
            cost += 100 * spots.gap
        free = room.holds(spots.centres - half) & room.holds(spots.centres + half)
        free &= marked.hidden_by(spots.centres, *half) == 0
        leaders = np.array([spots.along(part) for part in (0.3, 0.6, 0.85)])
        for centre, reach in taken:
            apart = np.abs(spots.centres - centre) - (half + reach)
            free &= (apart[:, 0] > 10) | (apart[:, 1] > 0)
            cost += 1.5 * ((apart[:, 0] < 70) & (apart[:, 1] < 30))
            off = np.abs(leaders - centre) - reach
            cost += 100 * ((off[..., 0] < 0) & (off[..., 1] < 0)).any(axis=0)
        if not free.any():
            continue
        # The costs count points by cells, so the best few spots are checked exactly.
        ranked = np.flatnonzero(free)[cost[free].argsort(kind="stable")[:_CHECKED]].tolist()
        rivals = [curve for curve in curves if curve is not places and len(curve) > 1 and len(places) > 1]
        plain = (k for k in ranked if spots.gap[k] or _is_nearest(spots.centres[k], half, places, rivals))
        best = next(plain, ranked[0])
        centre, leader = spots.centres[best], spots.leader(best)
        backed = bool(everything.within(centre[None], half + _CLEARANCE)[0])
        placed.append((replace(label, at=tuple(centre.tolist()), align=0.5, backed=backed), leader))
        taken.append((centre, half))
        if leader is not None:
            taken.append((leader.mean(axis=0), np.ptp(leader, axis=0) / 2))
    return placed
