"""The order in which to paint things in space without a depth buffer."""

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.marks import Arrow, Faces, Lines, Solid
from hatspace.maths.arrays import Floats

_ALONG = np.linspace(0, 1, 48)[:, None]
_MOST_COMPARED = 24


def painting_order(things: list[Solid], projection: Projection) -> list[Solid]:
    """Faces, then lines, then round things from far to near.

    Of two arrows that overlap on the page, the one that is nearer there comes later.
    """

    def rank(thing: Solid) -> tuple[int, float]:
        if isinstance(thing, Faces | Lines):
            return isinstance(thing, Lines), 0.0
        middle = (thing.tail + thing.tip) / 2 if isinstance(thing, Arrow) else thing.xyz.mean(axis=0)
        return 2, float(projection.nearness(middle))

    ordered = sorted(things, key=rank)
    arrows = [thing for thing in ordered if isinstance(thing, Arrow)]
    if not 1 < len(arrows) <= _MOST_COMPARED:
        return ordered
    hides, waiting = _hidden_areas(arrows, projection), list(range(len(arrows)))
    for place, thing in enumerate(ordered):
        if isinstance(thing, Arrow):
            ordered[place] = arrows[waiting.pop(int(hides[waiting][:, waiting].sum(axis=1).argmin()))]
    return ordered


def _hidden_areas(arrows: list[Arrow], projection: Projection) -> Floats:
    """About how much more each arrow hides of each other one than the reverse, shape (K, K)."""
    ends = projection.with_depth([(arrow.tail, arrow.tip) for arrow in arrows])[..., :3]
    tails, steps = ends[:, 0], ends[:, 1] - ends[:, 0]
    radii = np.array([arrow.width / 2 for arrow in arrows])
    # From samples along each arrow (first two axes) to the closest place on the page of each other one.
    offsets = (tails[:, None] + _ALONG * steps[:, None])[:, :, None] - tails
    squares = np.vecdot(steps[:, :2], steps[:, :2]) + 1e-9
    offsets -= (np.vecdot(offsets[..., :2], steps[:, :2]) / squares).clip(0, 1)[..., None] * steps
    overlaps = np.maximum(radii[:, None, None] + radii + 4 - np.hypot(offsets[..., 0], offsets[..., 1]), 0)
    rises = (offsets[..., 2] + radii[:, None, None] - radii).round()
    areas = (overlaps * np.sign(rises)).sum(axis=1) * np.sqrt(squares)[:, None]
    return np.maximum(np.nan_to_num(areas - areas.T), 0)
