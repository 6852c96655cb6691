"""What a click would pin a callout to."""

import numpy as np

from hatspace.controller.display.picking import pick
from hatspace.drawing.annotations.anchors import along, row_anchor
from hatspace.drawing.annotations.pictures import Pictures, figure_at, pin_at
from hatspace.drawing.geometry import Point
from hatspace.drawing.picture import Handle, Picture
from hatspace.drawing.regions import Anchor
from hatspace.lesson.annotations import Callout


def callout_at(pictures: Pictures, at: Point) -> Callout | None:
    """A callout with no words, on the row or the anchor at a place, or else on that place in a figure."""
    figure, place = figure_at(pictures, at), np.array(at)
    if not figure:
        return None
    placed = pictures[figure]
    anchors = {_handle(each): each for each in placed.picture.anchors if each.opacity > 0}
    rows = (each for each in placed.picture.handles if each.rows is not None)
    hit = pick(Picture((), (*rows, *anchors)), (at[0] - placed.rect.left, at[1] - placed.rect.top))
    if hit is None:
        pin = pin_at(pictures, place)
        return Callout("", pin.figure, region=pin.region, at=pin.at) if pin.figure else None
    if not hit.target.is_row:
        anchor = anchors[hit.handle]
        return Callout("", figure, anchor=anchor.name, at=(along(anchor, placed, place), 0.0))
    share, held = along(row_anchor(hit.handle, hit.index), placed, place), placed.to_page(np.array(hit.at))
    later = list(placed.regions.values())[1:]
    plot = next((each.name for each in later if each.is_plot and each.rect.contains(held)), "")
    return Callout("", figure, hit.target.item, region=plot, at=(share, 0.0))


def _handle(anchor: Anchor) -> Handle:
    path = anchor.path
    return (
        Handle(anchor.name, path, None)
        if len(path) == 1
        else Handle(anchor.name, path[:-1], None, until=path[1:])
    )
