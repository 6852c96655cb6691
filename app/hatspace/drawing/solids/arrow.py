"""The shape of an arrow in space as the viewer sees it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.marks import Arrow

Place = tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class ArrowPart(Arrow):
    """The part of an arrow that is on one side of the plane. `tail` and `tip` are those of the whole."""

    start: float = 0.0
    end: float = 1.0
    """From 0 at the tail to 1 at the tip. The head goes with the part that holds its middle."""


class SeenArrow(NamedTuple):
    """An arrow's measures on the page. Each place is (x, y, depth), with depth as in `with_depth`."""

    tail: Place
    neck: Place
    """The end of the shaft, and the centre of the cone's base."""
    tip: Place
    tail_radius: float
    neck_radius: float
    """Of the shaft, at either end."""
    head_radius: float
    """0 for a part that has no head."""
    head_length: float
    """Before foreshortening."""
    towards: float
    """The cosine of the angle between the arrow and the way to the viewer."""


def seen_arrow(arrow: Arrow, projection: Projection) -> SeenArrow | None:
    """None if the arrow is too short to see."""
    step = arrow.tip - arrow.tail
    length = math.hypot(*(projection.matrix @ step).tolist())
    if not 1 <= length < math.inf:
        return None
    head = min(2.6 * arrow.width + 14, 0.55 * length)
    start, end = (arrow.start, arrow.end) if isinstance(arrow, ArrowPart) else (0.0, 1.0)
    neck_at = 1 - head / length
    has_head = start <= (1 + neck_at) / 2 < end
    if not has_head and start > neck_at:
        return None
    along = np.array([[min(start, neck_at)], [neck_at if has_head else min(end, neck_at)], [1.0]])
    seen = projection.with_depth(arrow.tail + along * step).tolist()
    tail, neck, tip = ((x, y, depth) for x, y, depth, _ in seen)
    radius, head_length = min(arrow.width / 2, 0.22 * head), max(math.dist(neck, tip), 1e-6)
    return SeenArrow(
        tail,
        neck,
        tip,
        radius * seen[0][3],
        radius * seen[1][3],
        0.37 * head * seen[1][3] * has_head,
        head_length,
        (tip[2] - neck[2]) / head_length,
    )
