"""Where the thing that a callout is pinned to stands on the page."""

from typing import NamedTuple

import numpy as np

from hatspace.drawing.annotations.pictures import Pictures, PlacedPicture, place_of
from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.picture import Handle
from hatspace.drawing.regions import Anchor
from hatspace.lesson.annotations import Callout, Pin
from hatspace.maths.arrays import Floats

_GAP_AT_POINT, _GAP_AT_LINE = 20.0, 10.0


class Subject(NamedTuple):
    """What a callout points at: its place, how far it is shown, and how far short of it an arrow stops."""

    at: Point
    opacity: float = 1.0
    gap: float = 0.0


def subject_of(callout: Callout, pictures: Pictures) -> Subject | None:
    """None while the thing is hidden, out of view or gone."""
    placed = pictures.get(callout.figure)
    if placed is None:
        return None
    if not callout.follows:
        at = place_of(pictures, Pin(callout.figure, callout.region, callout.at))
        return Subject(at) if at else None
    plot = placed.region(callout.region) if callout.region else next(iter(placed.regions.values()))
    if plot is None:
        return None
    seen = plot.rect.inset(-1) if plot.is_plot else placed.rect
    anchor = _anchor(callout, placed, seen)
    if anchor is None or anchor.opacity <= 0:
        return None
    path, along = placed.to_page(anchor.path), callout.at[0]
    if anchor.over_x:
        # It keeps to the part that is in view.
        if not len(path := path[seen.holds(path)]):
            return None
        x = min(max(plot.to_page((along, plot.bounds.top))[0], path[0, 0]), path[-1, 0])
        y = np.interp(x, *path.T)
    else:
        x, y = path[0] + min(max(along, 0), 1) * (path[-1] - path[0])
    gap = _GAP_AT_POINT if len(anchor.path) == 1 else _GAP_AT_LINE
    return Subject((float(x), float(y)), anchor.opacity, gap) if seen.contains((x, y)) else None


def along(anchor: Anchor, placed: PlacedPicture, at: Floats) -> float:
    """The place along an anchor that is nearest to a place on the page."""
    if anchor.over_x:
        return float(next(iter(placed.regions.values())).from_page(at)[0])
    start, end = placed.to_page(anchor.path)[[0, -1]]
    step = end - start
    return round(float(np.clip((at - start) @ step / max(step @ step, 1e-9), 0, 1)), 3)


def row_anchor(handle: Handle, index: int) -> Anchor:
    """The point, or the line, that is one place of a handle."""
    ends = (handle.at,) if handle.until is None else (handle.at, handle.until)
    return Anchor("", np.array([each[index] for each in ends]))


def _anchor(callout: Callout, placed: PlacedPicture, seen: Rect) -> Anchor | None:
    if callout.row is None:
        return next((each for each in placed.picture.anchors if each.name == callout.anchor), None)
    # A figure may show a row in several plots.
    found = (
        row_anchor(handle, index)
        for handle in placed.picture.handles
        if handle.rows is not None
        for index in np.flatnonzero(handle.rows == callout.row).tolist()
    )
    return next((each for each in found if seen.contains(placed.to_page(each.path.mean(axis=0)))), None)
